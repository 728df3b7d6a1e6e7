//! The `:` line, with completion and history.

use crossterm::event::{KeyCode, KeyEvent};
use tui_input::Input;

use super::{Mode, OpenHelp, Request, Tracker, around};
use crate::{
    engine::{
        Refusal, View,
        language::{Completion, is_blank, quote, unfinished_path},
    },
    store::paths,
    tui::keymap,
};

#[derive(Default)]
pub struct CommandLine {
    pub input: Input,
    /// This is why the line as it stands was refused.
    pub refusal: Option<Refusal>,
    /// While Tab goes through candidates, this holds the line before them, the candidates, and which is shown.
    cycling: Option<(String, Completion, usize)>,
    /// This holds how far back in the history the line is from, and what had been typed before going there.
    recalled: Option<(usize, String)>,
}

impl CommandLine {
    pub fn starting(text: &str) -> Self {
        Self { input: Input::new(text.into()), ..Self::default() }
    }

    /// Takes a key that neither sends the line nor leaves it.
    pub fn edit_key(&mut self, key: KeyEvent, view: &dyn View, history: &[String]) {
        match key.code {
            KeyCode::Tab => self.complete(1, view),
            KeyCode::BackTab => self.complete(-1, view),
            KeyCode::Up => self.recall(1, history),
            KeyCode::Down => self.recall(-1, history),
            _ => {
                if keymap::edit(&mut self.input, key) {
                    self.refusal = None;
                    self.cycling = None;
                }
            }
        }
    }

    /// Gives the candidates, and which one Tab has put in the line.
    pub fn completion(&self, view: &dyn View) -> (Completion, Option<usize>) {
        match &self.cycling {
            Some((_, completion, shown)) => (completion.clone(), Some(*shown)),
            None => (completed(self.input.value(), view), None),
        }
    }

    pub fn paste(&mut self, text: &str) {
        self.refusal = None;
        self.cycling = None;
        keymap::paste(&mut self.input, text);
    }

    fn complete(&mut self, by: isize, view: &dyn View) {
        let line = self.input.value();
        // After a refusal, Tab takes its suggestion.
        if let Some(refusal) = self.refusal.take()
            && let Some((at, word)) = refusal.blamed().zip(refusal.suggestion())
        {
            let before = line.get(..at.start).unwrap_or("");
            let after = line.get(at.end..).unwrap_or("");
            let word = if word.contains(' ') { format!("\"{word}\"") } else { word.into() };
            let word = if after.starts_with('=') { word.trim_end_matches('=') } else { &word };
            self.input = Input::new(format!("{before}{word}{after}"));
            return;
        }
        let (before, completion, shown) = match self.cycling.take() {
            Some((before, completion, shown)) => {
                let next = around(shown, by, completion.candidates.len());
                (before, completion, next)
            }
            None => {
                let completion = completed(line, view);
                let first = around(0, by.min(0), completion.candidates.len());
                (line.get(..completion.at.start).unwrap_or("").to_owned(), completion, first)
            }
        };
        match (completion.candidates.get(shown), completion.candidates.len()) {
            (None, _) => {}
            (Some(only), 1) => {
                self.input = Input::new(format!(
                    "{before}{only}{}",
                    if only.trim_end_matches('"').ends_with(['=', '/', '\\']) { "" } else { " " }
                ))
            }
            (Some(one), _) => {
                self.input = Input::new(format!("{before}{one}"));
                self.cycling = Some((before, completion, shown));
            }
        }
    }

    fn recall(&mut self, by: isize, history: &[String]) {
        let (depth, own) = self.recalled.take().unwrap_or_else(|| (0, self.input.value().to_owned()));
        let depth = depth.saturating_add_signed(by).min(history.len());
        self.input = Input::new(history.get(history.len() - depth).unwrap_or(&own).clone());
        self.refusal = None;
        self.cycling = None;
        self.recalled = (depth > 0).then_some((depth, own));
    }
}

/// Completes the word at the end of a line. The fight knows every kind of word but a path.
fn completed(line: &str, view: &dyn View) -> Completion {
    let completion = view.complete(line);
    let Some((typed, at)) = unfinished_path(line) else { return completion };
    let found = paths::completions(&typed).into_iter().map(|path| quote(&path).into_owned());
    Completion { at, candidates: completion.candidates.into_iter().chain(found).collect(), spec: completion.spec }
}

impl Tracker {
    pub(super) fn line_key(&mut self, mut line: CommandLine, key: KeyEvent) -> Option<Request> {
        match key.code {
            KeyCode::Esc => return None,
            KeyCode::Backspace if line.input.value().is_empty() => return None,
            KeyCode::Enter => return self.enter_line(line),
            _ => line.edit_key(key, self.view(), &self.history),
        }
        self.mode = Mode::Line(line);
        None
    }

    fn enter_line(&mut self, mut line: CommandLine) -> Option<Request> {
        let text = line.input.value().to_owned();
        if is_blank(&text) {
            return None;
        }
        self.history.retain(|old| *old != text);
        self.history.push(text.clone());
        match text.trim() {
            "q" | "quit" | "wq" => return Some(Request::Quit),
            "amend" => self.start_amending(None),
            "help" => self.mode = Mode::Help(OpenHelp::default()),
            // A command that is left unfinished opens its form.
            _ if self.view().draft(&text, self.selected).is_some_and(|draft| draft.lacks_required()) => {
                self.open_form(&text, None)
            }
            _ => {
                if let Err(refusal) = self.give(&text) {
                    // A long line scrolls to show the word at fault.
                    if let Some(before) = refusal.blamed().and_then(|at| text.get(..at.end)) {
                        line.input = line.input.with_cursor(before.chars().count());
                    }
                    line.refusal = Some(refusal);
                    line.cycling = None;
                    line.recalled = None;
                    self.mode = Mode::Line(line);
                }
            }
        }
        None
    }
}
