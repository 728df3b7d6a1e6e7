//! Keys on the board: answers first, then labels, the fixed keys and the game's own.

use crossterm::event::{KeyCode, KeyEvent};

use super::{CommandLine, LogView, Mode, OpenForm, OpenHelp, Page, PickFrom, Request, Tracker};
use crate::{
    encounter::Typing,
    engine::{Shortcut, Text, Tone},
    tui::{keymap, keymap::KeyAction},
};

impl Tracker {
    pub(super) fn board_key(&mut self, key: KeyEvent) -> Option<Request> {
        if self.answer_key(key) {
            return None;
        }
        let letter = keymap::typed(key);
        let follows_digit =
            std::mem::replace(&mut self.after_digit, letter.is_some_and(|letter| letter.is_ascii_digit()));
        // Dice that are typed one question too early, such as `6+5`, must not add someone called 5.
        if follows_digit && letter == Some('+') && self.table.typed != Typing::Nobody {
            self.complain("no dice are being asked for; `+` again adds someone");
            return None;
        }
        let usual = self.keys.meaning(&keymap::name(key)).to_owned();
        self.usual_key(&usual, key)
    }

    /// Does the job that a key has when the GM has changed none.
    pub(super) fn usual_key(&mut self, usual: &str, key: KeyEvent) -> Option<Request> {
        match (keymap::action(usual), usual.parse().ok()) {
            (Some(action), _) => return self.act(action),
            (_, Some(digit @ '0'..='9')) => self.select_label(digit.into()),
            (_, Some(letter)) => self.game_key(letter),
            _ if key.code != KeyCode::Esc => {}
            _ if self.view().question().is_some() => self.leave_question(),
            _ => self.typing_now = false,
        }
        None
    }

    pub(super) fn label_key(&mut self, digits: String, key: KeyEvent) -> Option<Request> {
        match keymap::typed(key) {
            Some(digit @ '0'..='9') => self.select_label(format!("{digits}{digit}")),
            // Half a label has selected nobody, so the next key must not act on the wrong one.
            _ if key.code != KeyCode::Esc => self.complain(format_args!("{digits} is only the start of a label")),
            _ => {}
        }
        None
    }

    fn select_label(&mut self, digits: String) {
        let combatants = self.view().combatants();
        if let Some(info) = combatants.iter().find(|info| info.label.to_string() == digits) {
            self.selected = Some(info.id);
        } else if combatants.iter().any(|info| info.label.to_string().starts_with(&digits)) {
            self.mode = Mode::Label(digits);
        } else {
            self.complain(format_args!("nobody has the label {digits}"));
        }
    }

    pub(super) fn act(&mut self, action: KeyAction) -> Option<Request> {
        match action {
            KeyAction::Menu => self.open_menu(),
            KeyAction::Down => self.move_selection(1),
            KeyAction::Up => self.move_selection(-1),
            KeyAction::SelectActor => self.selected = self.view().actor().or(self.selected),
            KeyAction::Undo => self.give_or_complain("undo"),
            KeyAction::Redo => self.give_or_complain("redo"),
            KeyAction::Amend => self.start_amending(None),
            KeyAction::Settle => self.start_settling(),
            KeyAction::CommandLine => self.mode = Mode::Line(CommandLine::default()),
            KeyAction::Sheet if self.selected.is_none() => self.complain("there is nobody in the fight yet"),
            KeyAction::Sheet => self.mode = Mode::Page(Page::Sheet, 0),
            KeyAction::Help => self.mode = Mode::Help(OpenHelp::default()),
            KeyAction::Log | KeyAction::Search => {
                let mut log = LogView::new(self.session.encounter());
                log.searching = action == KeyAction::Search;
                self.mode = Mode::Log(log);
            }
            KeyAction::TypeNext => self.typing_now = !self.typing_now,
            KeyAction::CycleTyping => {
                let (typed, says) = match self.table.typed {
                    Typing::Nobody => (Typing::Party, "The party's rolls are typed in. Enter still rolls for you"),
                    Typing::Party => (Typing::Everyone, "Everyone's rolls are typed in. Enter still rolls for you"),
                    Typing::Everyone => (Typing::Nobody, "The program rolls. Press = to type one action's dice"),
                };
                self.table.typed = typed;
                self.notice = Text::of(Tone::Plain, says);
                return Some(Request::Remember(self.table));
            }
            KeyAction::ToggleDeck => {
                self.table.real_deck = !self.table.real_deck;
                let says = if self.table.real_deck { "You deal, and type each card" } else { "The program deals" };
                self.notice = Text::of(Tone::Plain, says);
                return Some(Request::Remember(self.table));
            }
            KeyAction::Forecast => {
                self.mode = Mode::Page(Page::Forecast, 0);
                return self.forecast.is_none().then_some(Request::Forecast);
            }
            KeyAction::Recap => return Some(Request::Recap),
            KeyAction::Show => return Some(Request::Show),
            KeyAction::Library => return Some(Request::Browse(PickFrom::Library)),
            KeyAction::Bring => return Some(Request::Browse(PickFrom::Fights)),
            KeyAction::Fights => return Some(Request::Close),
            KeyAction::Quit => return Some(Request::Quit),
        }
        None
    }

    /// Says whether a key's command could be given, or its form opened, without answering first.
    pub(super) fn is_free(&self, shortcut: &Shortcut) -> bool {
        !self.is_guarded() || shortcut.aside
    }

    /// Lists the game's keys that would do something now, by rank.
    pub(super) fn working_shortcuts(&self) -> Vec<Shortcut> {
        let is_guarded = self.is_guarded();
        let works = |shortcut: &&Shortcut| shortcut.line.is_ok() && (shortcut.aside || !is_guarded);
        self.shortcuts().iter().filter(works).cloned().collect()
    }

    /// Finds what a key stands for now. Of several, that is the first that applies.
    pub(super) fn shortcut_on(&self, letter: char) -> Option<Shortcut> {
        let shortcuts = self.shortcuts();
        shortcuts
            .iter()
            .filter(|shortcut| shortcut.key == letter)
            .min_by_key(|shortcut| shortcut.line.is_err())
            .cloned()
    }

    /// Says whether the open question or an offer has taken a key from its usual job.
    pub(super) fn is_taken(&self, key: char) -> bool {
        self.prompt().is_some_and(|prompt| prompt.takes(key)) || self.offers().iter().any(|choice| choice.key == key)
    }

    /// Says whether one of the tracker's own keys would do something now.
    pub(super) fn works(&self, action: KeyAction) -> bool {
        match action {
            KeyAction::Undo | KeyAction::Amend => self.session.encounter().steps() > 0,
            KeyAction::Settle => !self.owing().is_empty(),
            KeyAction::Redo => self.session.encounter().can_redo(),
            KeyAction::Sheet => self.selected.is_some(),
            KeyAction::ToggleDeck => self.view().specs().iter().any(|spec| spec.name == "card"),
            _ => true,
        }
    }

    fn game_key(&mut self, letter: char) {
        match self.shortcut_on(letter).as_ref().map(|shortcut| (shortcut, &shortcut.line)) {
            None => self.complain(format_args!("`{letter}` does nothing here; Space lists what can be done")),
            Some((shortcut, _)) if !self.is_free(shortcut) => self.complain("answer this first ↑"),
            Some((shortcut, Err(needs))) => {
                self.complain(format_args!("`{letter}` ({}) needs {needs}", shortcut.label))
            }
            Some((shortcut, Ok(line))) if shortcut.form => self.open_form(line, Some(shortcut.label)),
            Some((_, Ok(line))) => self.give_or_complain(line),
        }
    }

    pub(super) fn open_form(&mut self, line: &str, title: Option<&'static str>) {
        if title.is_some_and(|title| self.reopen_undone(line, title)) {
            return;
        }
        if let Some(draft) = self.view().draft(line, self.selected) {
            self.mode = Mode::Form(OpenForm::new(title.unwrap_or(draft.spec.name), &self.form(&draft), draft));
        }
    }
}
