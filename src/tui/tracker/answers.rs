//! Answering a question by keys, in such a way that a key pressed out of habit does no harm.

use crossterm::event::{KeyCode, KeyEvent};

use super::{Mode, Tracker};
use crate::{
    dice::Card,
    engine::{AnswerKind, Choice, Prompt, QuestionKind, Refusal, Result, Text, Tone, TypedAnswer},
    tui::{keymap, keymap::KeyAction, typeset::hint},
};

const LONGEST_ANSWER: usize = 60;

/// What the tracker remembers of the last keys and questions, to tell a slip from an intent.
#[derive(Default)]
pub struct Recent {
    /// This line's dice have been queried, so it is accepted if it is given again.
    queried: Option<String>,
    /// These were the keys of the question before this one.
    keys: Vec<char>,
    /// Esc has left the question, so the key that quits is not the start of a card.
    has_left: bool,
    /// The form of the step just undone has been brought back.
    pub has_reopened: bool,
}

impl Tracker {
    /// Says whether the key answered the open question, or took up an offer.
    pub(super) fn answer_key(&mut self, key: KeyEvent) -> bool {
        if std::mem::take(&mut self.recent.has_left) && self.is_quit(&keymap::name(key)) {
            return false;
        }
        let prompt = self.prompt().cloned();
        let letter = keymap::typed(key);
        if let Some(choice) = self.choices().iter().find(|choice| Some(choice.key) == letter) {
            self.give_or_complain(&choice.line);
            return true;
        }
        let Some(prompt) = prompt else { return false };
        if key.code == KeyCode::Enter {
            self.take_default(&prompt);
            return true;
        }
        if let Some(former) = prompt.former_key.filter(|former| Some(former.key) == letter) {
            let Some(choice) = prompt.choices.iter().find(|choice| choice.key == former.now) else { return false };
            if former.clashes || self.recent.keys.contains(&former.key) {
                let why = format_args!("`{}` could mean two things here, so it did nothing. ", former.key);
                self.notice = Text::of(Tone::Warn, why).then(hint(choice.key, &choice.label));
            } else {
                self.give_or_complain(&choice.line);
            }
            return true;
        }
        let starts = |entry: &TypedAnswer| letter.is_some_and(|letter| entry.starts_with(letter));
        let Some(entry) = prompt.entry.or_else(|| self.typed_answer_ahead()).filter(starts) else { return false };
        self.typing_key(entry, String::new(), key);
        true
    }

    fn is_quit(&self, key: &str) -> bool {
        keymap::action(self.keys.meaning(key)) == Some(KeyAction::Quit)
    }

    /// Lists the open question's choices, and those of an offer whose keys the question does not take.
    pub(super) fn choices(&self) -> Vec<Choice> {
        let prompt = self.prompt();
        let mut offered = self.offers().to_vec();
        offered.retain(|choice| !prompt.is_some_and(|prompt| prompt.takes(choice.key)));
        offered.extend(prompt.iter().flat_map(|prompt| prompt.choices.clone()));
        offered
    }

    /// Lists the keys of the choices that are open now.
    pub(super) fn choice_keys(&self) -> Vec<char> {
        self.choices().iter().map(|choice| choice.key).collect()
    }

    /// Notes that a line was accepted at a question with these keys.
    pub(super) fn answered(&mut self, keys: Vec<char>) {
        self.recent = Recent { keys, ..Recent::default() };
    }

    fn take_default(&mut self, prompt: &Prompt) {
        if prompt.is_fatal {
            let keys = prompt.choices.iter().map(|choice| hint(choice.key, &choice.label));
            self.notice = Text::of(Tone::Warn, "A hero's life hangs on this: ").then(Text::join(keys, " · "));
        } else {
            self.give_or_complain(prompt.enter.as_deref().unwrap_or("ok once"));
        }
    }

    /// Says what can be done instead of answering, after Esc.
    pub(super) fn leave_question(&mut self) {
        self.recent.has_left = true;
        let ways = [("u", "takes back the step that led to this question"), ("q", "quits")];
        let ways = ways.iter().filter_map(|(usual, does)| Some(hint(self.keys.for_job(usual)?, does)));
        self.notice = Text::join(ways, " · ");
    }

    /// Refuses a line whose dice look like a slip, but only the first time.
    pub(super) fn query(&mut self, line: &str) -> Result {
        if self.recent.queried.take().is_some_and(|queried| queried == line) {
            return Ok(());
        }
        let Some(doubt) = self.session.encounter().doubt(line, self.driver()) else { return Ok(()) };
        self.recent.queried = Some(line.into());
        Err(Refusal::new(format!("is that right? {doubt}. Enter again takes it")))
    }

    /// Finds the typed answer of the roll after this choice. At a reroll, digits keep the roll and start typing the
    /// next, which saves a key.
    pub(super) fn typed_answer_ahead(&self) -> Option<TypedAnswer> {
        self.view().question().filter(|question| question.kind == QuestionKind::Choice && !self.is_guarded())?;
        self.session.encounter().leads_to_typing(self.driver())?.entry.filter(|entry| entry.kind == AnswerKind::Number)
    }

    pub(super) fn typing_key(&mut self, entry: TypedAnswer, mut text: String, key: KeyEvent) {
        let is_card = entry.kind == AnswerKind::Card;
        match (key.code, keymap::typed(key)) {
            // The key that quits starts a Queen, so that Esc was most likely on the way out.
            (KeyCode::Esc, _) if is_card && self.is_quit(&text) => return self.leave_question(),
            (KeyCode::Esc, _) => return,
            (KeyCode::Backspace, _) => drop(text.pop()),
            _ if keymap::name(key) == "Ctrl-u" => text.clear(),
            (_, Some(letter)) if text.len() < LONGEST_ANSWER => append(&mut text, letter, is_card),
            _ => {}
        }
        // No card is the start of another, so its last key sends it.
        let is_sent = key.code == KeyCode::Enter || is_card && text.parse::<Card>().is_ok();
        let mut goes_on = !text.is_empty() || key.code != KeyCode::Backspace;
        if is_sent {
            self.card_just_sent = key.code != KeyCode::Enter;
            let line = if text.is_empty() { "ok once".into() } else { entry.line(&text) };
            let is_refused = self.give(&line).map_err(|why| self.complain(why)).is_err();
            // Several dice stay to be mended, since a digit that was meant to add one would be a whole answer.
            let is_list = text.contains(',') || entry.kind == AnswerKind::Faces;
            goes_on = self.recent.queried.is_some() || is_refused && is_list;
        }
        if goes_on {
            self.mode = Mode::Answer(entry, text);
        }
    }
}

/// Adds a key to an answer. A space parts two dice as a comma does, unless it stands beside a sign.
fn append(text: &mut String, letter: char, is_card: bool) {
    match letter {
        ' ' | ',' if is_card || text.is_empty() || text.ends_with([',', '+', '-']) => {}
        ' ' | ',' => text.push(','),
        '+' | '-' => {
            text.truncate(text.trim_end_matches(',').len());
            text.push(letter);
        }
        _ if letter.is_ascii_alphanumeric() => text.push(letter),
        _ => {}
    }
}
