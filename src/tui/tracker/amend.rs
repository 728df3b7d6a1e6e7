//! Amending an earlier step: picking it, changing it, answering what is new, and looking the outcome over.

use crossterm::event::{KeyCode, KeyEvent};

use super::{CommandLine, LogView, Mode, OpenForm, Tracker};
use crate::{
    encounter::{Amended, Encounter, Proposal, StepEntry},
    engine::{
        Section, Text, Tone,
        language::{Amendment, Shape, is_blank},
    },
    session::Failure,
    tui::{keymap, typeset::hint},
};

/// An amendment on its way through the tracker. The fight does not change until the last key.
pub struct Amending {
    pub entries: Vec<StepEntry>,
    /// This is the index of the entry that is picked.
    pub picked: usize,
    pub stage: Stage,
}

pub enum Stage {
    Picking,
    /// The step is being changed, in the fight as it was just before it.
    Editing(Encounter, Editor),
    /// A new question is open in this fight, and this much of a typed answer has been given.
    Asking(Amendment, Encounter, String),
    /// A choice that was put off is open in this fight.
    Settling(Encounter),
    Reviewing(Review),
}

pub enum Editor {
    Form(OpenForm),
    Line(CommandLine),
}

pub struct Review {
    pub amendment: Amendment,
    amended: Amended,
    pub changes: Vec<Section>,
    pub scroll: usize,
}

impl Amending {
    fn back(&self) -> usize {
        self.entries.len() - self.picked
    }

    /// Moves to the next major step in one direction, if there is one.
    fn leap(&mut self, by: isize) {
        let major = self.entries.iter().enumerate().filter(|(_, entry)| entry.is_major).map(|(index, _)| index);
        let found = match by {
            ..0 => major.rev().filter(|&index| index < self.picked).take(by.unsigned_abs()).last(),
            _ => major.filter(|&index| index > self.picked).take(by.unsigned_abs()).last(),
        };
        self.picked = found.unwrap_or(self.picked);
    }

    pub fn paste(&mut self, text: &str) {
        match &mut self.stage {
            Stage::Editing(before, Editor::Form(open)) => open.paste(text, before.view()),
            Stage::Editing(_, Editor::Line(line)) => line.paste(text),
            _ => {}
        }
    }

    pub fn hints(&self) -> Vec<Text> {
        let keys: &[_] = match &self.stage {
            Stage::Picking => &[
                ("Enter", "change it"),
                ("+1 -2", "modifier"),
                ("↑↓", "pick"),
                ("←→", "any step"),
                ("Del", "strike out"),
                ("Esc", "back"),
            ],
            Stage::Editing(_, Editor::Form(_)) => {
                &[("Enter", "see what differs"), ("Tab", "field"), (";", "jump"), ("←→", "change"), ("Esc", "back")]
            }
            Stage::Editing(..) => &[("Enter", "see what differs"), ("Tab", "complete"), ("Esc", "back")],
            Stage::Asking(..) => &[("Esc", "back")],
            Stage::Settling(_) => &[("Tab", "the next one owed"), ("Esc", "back")],
            Stage::Reviewing(_) => &[("Enter", "amend"), ("↑↓", "scroll"), ("Esc", "back")],
        };
        keys.iter().map(|(key, does)| hint(key, does)).collect()
    }
}

impl Tracker {
    /// Starts picking a step: the one with this index, or else the latest major one.
    pub(super) fn start_amending(&mut self, step: Option<usize>) {
        let entries = self.session.encounter().step_entries();
        let latest = entries.iter().rposition(|entry| entry.is_major).or(entries.len().checked_sub(1));
        match step.or(latest) {
            Some(picked) => self.mode = Mode::Amend(Box::new(Amending { entries, picked, stage: Stage::Picking })),
            None => self.complain("there is no step to amend yet"),
        }
    }

    /// Starts picking at the line that a search of the log has found, or else at the last line in view.
    pub(super) fn amend_from_log(&mut self, log: &LogView) {
        let line = log.found.or((log.below > 0).then(|| log.lines.len().saturating_sub(log.below + 1)));
        let step = line.and_then(|line| self.session.encounter().log().nth(line)).map(|(step, _)| step);
        self.start_amending(step);
    }

    pub(super) fn amend_key(&mut self, mut open: Box<Amending>, key: KeyEvent) {
        let back = open.back();
        open.stage = match std::mem::replace(&mut open.stage, Stage::Picking) {
            Stage::Picking if matches!(key.code, KeyCode::Esc | KeyCode::Char('q')) => return,
            Stage::Picking => self.pick_key(&mut open, key),
            Stage::Editing(before, editor) => self.edit_key(back, before, editor, key),
            Stage::Asking(amendment, at, typed) => self.ask_key(amendment, at, typed, key),
            Stage::Settling(_) if key.code == KeyCode::Esc => return,
            Stage::Settling(_) if key.code == KeyCode::Tab => return self.settle_after(Some(back)),
            Stage::Settling(at) => self.settle_key(back, &at, key).unwrap_or(Stage::Settling(at)),
            Stage::Reviewing(review) if key.code == KeyCode::Enter => return self.accept(review),
            Stage::Reviewing(review) if key.code == KeyCode::Esc => self.go_back(&review.amendment),
            Stage::Reviewing(mut review) => {
                review.scroll = review.scroll.saturating_add_signed(keymap::scroll(key, self.page_height).unwrap_or(0));
                Stage::Reviewing(review)
            }
        };
        self.mode = Mode::Amend(open);
    }

    fn pick_key(&mut self, open: &mut Amending, key: KeyEvent) -> Stage {
        let back = open.back();
        match key.code {
            KeyCode::Enter => return self.edit(back, None, false),
            KeyCode::Char(':') => return self.edit(back, None, true),
            KeyCode::Char(sign @ ('+' | '-')) => return self.add_modifier(back, sign),
            KeyCode::Delete | KeyCode::Backspace => return self.try_line(back, "ok").unwrap_or(Stage::Picking),
            KeyCode::Left => open.picked = open.picked.saturating_sub(1),
            KeyCode::Right if back > 1 => open.picked += 1,
            _ => open.leap(keymap::scroll(key, self.page_height / 3).unwrap_or(0)),
        }
        Stage::Picking
    }

    /// Opens a step's form, or its line if no form can hold it. `line` is a change that was begun.
    fn edit(&mut self, back: usize, line: Option<&str>, as_line: bool) -> Stage {
        let encounter = self.session.encounter();
        let (before, own) = match encounter.before(back).and_then(|before| Ok((before, encounter.line_of(back)?))) {
            Ok(found) => found,
            Err(why) => {
                self.complain(why);
                return Stage::Picking;
            }
        };
        let line = line.unwrap_or(&own);
        let view = before.view();
        let editor = match view.whole_draft(line).filter(|_| !as_line && !before.is_answered_by(line)) {
            Some(draft) => Editor::Form(OpenForm::new(draft.spec.name, &view.form(&draft), draft).past_first(view)),
            None => Editor::Line(CommandLine::starting(line)),
        };
        Stage::Editing(before, editor)
    }

    /// Goes back to where an amendment was made: the question that is owed, or else the step's form or line.
    fn go_back(&mut self, amendment: &Amendment) -> Stage {
        let encounter = self.session.encounter();
        let is_owed = encounter.owed().iter().any(|owed| owed.back == amendment.back);
        if is_owed && let Ok(at) = encounter.before(amendment.back) {
            return Stage::Settling(at);
        }
        self.edit(amendment.back, Some(&amendment.line), false)
    }

    /// Opens a step's line with a sign at its end, since a second modifier adds to the first.
    fn add_modifier(&mut self, back: usize, sign: char) -> Stage {
        let line = self.session.encounter().line_of(back).unwrap_or_default();
        let draft = self.view().draft(&line, None);
        if !line.is_empty() && draft.is_none_or(|draft| draft.spec.shaped(Shape::Modifier).next().is_none()) {
            self.complain(format_args!("`{line}` takes no modifier; Enter changes it"));
            return Stage::Picking;
        }
        self.edit(back, Some(&format!("{line} {sign}")), true)
    }

    fn edit_key(&mut self, back: usize, before: Encounter, mut editor: Editor, key: KeyEvent) -> Stage {
        let view = before.view();
        let mut sent = None;
        match (&mut editor, key.code) {
            (Editor::Form(open), _) if open.jumping => open.edit_key(key, &view.form(&open.draft)),
            (_, KeyCode::Esc) => return Stage::Picking,
            (Editor::Form(open), KeyCode::Enter) => sent = Some(view.form(&open.draft).line),
            (Editor::Form(open), _) => open.edit_key(key, &view.form(&open.draft)),
            (Editor::Line(line), KeyCode::Enter) => sent = Some(line.input.value().trim().to_owned()),
            (Editor::Line(line), _) => line.edit_key(key, view, &[]),
        }
        let next = sent.filter(|line| !is_blank(line)).and_then(|line| self.try_line(back, &line));
        next.unwrap_or(Stage::Editing(before, editor))
    }

    fn ask_key(&mut self, amendment: Amendment, at: Encounter, mut typed: String, key: KeyEvent) -> Stage {
        let Some(prompt) = at.view().prompt_without_odds() else { return Stage::Picking };
        let letter = keymap::typed(key);
        let choice = prompt.choices.iter().find(|choice| typed.is_empty() && Some(choice.key) == letter);
        let answer = match (key.code, choice, &prompt.entry) {
            (KeyCode::Esc, ..) => return self.go_back(&amendment),
            (_, Some(choice), _) => Some(choice.line.clone()),
            (KeyCode::Enter, _, Some(entry)) if !typed.is_empty() => Some(entry.line(&typed)),
            (KeyCode::Enter, ..) => Some(prompt.enter.clone().unwrap_or_else(|| "ok once".into())),
            (KeyCode::Backspace, ..) => {
                typed.pop();
                None
            }
            (_, _, entry) => {
                typed.extend(
                    letter.filter(|&letter| entry.iter().any(|entry| !typed.is_empty() || entry.starts_with(letter))),
                );
                None
            }
        };
        let answered = answer.and_then(|answer| {
            let mut further = amendment.clone();
            further.answers.push(answer);
            self.try_amendment(further)
        });
        answered.unwrap_or(Stage::Asking(amendment, at, typed))
    }

    pub(super) fn try_line(&mut self, back: usize, line: &str) -> Option<Stage> {
        // Whatever is dropped is shown before the amendment is made.
        self.try_amendment(Amendment { back, line: line.into(), answers: Vec::new(), drop: true, starts: 0 })
    }

    /// Works out an amendment and gives the stage that it leads to, or else complains.
    fn try_amendment(&mut self, amendment: Amendment) -> Option<Stage> {
        self.stage_for(amendment).map_err(|why| self.complain(why)).ok()
    }

    fn stage_for(&self, amendment: Amendment) -> Result<Stage, Failure> {
        Ok(match self.session.propose(&amendment, self.driver())? {
            Proposal::Asks(at) => Stage::Asking(amendment, at, String::new()),
            Proposal::Ready(amended) => {
                let changes = amended.changes(self.session.encounter())?;
                Stage::Reviewing(Review { amendment, amended, changes, scroll: 0 })
            }
        })
    }

    fn accept(&mut self, review: Review) {
        let before = self.moment();
        self.changing().accept(review.amended);
        self.follow(Some(before));
        self.notice = Text::of(Tone::Dim, "Amended. ").then(self.own_hint("u", "takes that back"));
    }

    /// Opens the form of the command that was just undone, if `line` starts the same one for the same combatant.
    /// It does so only once, so that leaving the form gives a clean one.
    pub(super) fn reopen_undone(&mut self, line: &str, title: &'static str) -> bool {
        let view = self.view();
        let Some(undone) = self.session.encounter().undone_line().filter(|_| !self.recent.has_reopened) else {
            return false;
        };
        let Some(fresh) = view.draft(line, self.selected) else { return false };
        let is_same_verb = view.draft(undone, None).is_some_and(|undone| undone.spec.name == fresh.spec.name);
        let Some(undone) = is_same_verb.then(|| view.whole_draft(undone)).flatten() else { return false };
        let subject = |draft| {
            let first = view.form(draft).fields.into_iter().next()?;
            Some(if first.meaning.is_empty() { first.value } else { first.meaning.to_string() })
        };
        let is_same = subject(&undone) == subject(&fresh);
        if is_same {
            let open = OpenForm::new(title, &view.form(&fresh), fresh).holding_undone(undone, view);
            self.recent.has_reopened = true;
            self.mode = Mode::Form(open);
        }
        is_same
    }
}
