//! Reading and searching the whole log.

use crossterm::event::{KeyCode, KeyEvent};
use tui_input::Input;

use crate::{encounter::Encounter, engine::Text, tui::keymap};

/// This many lines are shown below a match, since what came of a roll follows it.
const CONTEXT: usize = 4;

pub struct LogView {
    pub lines: Vec<Text>,
    /// This many lines are scrolled off the bottom.
    pub below: usize,
    pub query: Input,
    pub searching: bool,
    /// The search is at this line.
    pub found: Option<usize>,
}

impl LogView {
    pub fn new(encounter: &Encounter) -> Self {
        let lines = encounter.log().map(|(_, line)| line).collect();
        Self { lines, below: 0, query: Input::default(), searching: false, found: None }
    }

    /// Finds the lines that hold the query, oldest first.
    pub fn matches(&self) -> Vec<usize> {
        let query = self.query.value().to_lowercase();
        let holds = |line: &Text| !query.is_empty() && line.to_string().to_lowercase().contains(&query);
        self.lines.iter().enumerate().filter(|(_, line)| holds(line)).map(|(index, _)| index).collect()
    }

    fn clear_search(&mut self, searching: bool) {
        self.searching = searching;
        self.query = Input::default();
        self.found = None;
    }

    fn go_to(&mut self, line: Option<&usize>) {
        self.found = line.copied();
        self.below = line.map_or(self.below, |line| self.lines.len().saturating_sub(line + 1 + CONTEXT));
    }

    pub fn paste(&mut self, text: &str) {
        if self.searching {
            keymap::paste(&mut self.query, text);
            self.go_to(self.matches().last());
        }
    }

    /// Takes a key, and says whether the log stays open.
    pub fn key(&mut self, key: KeyEvent, height: usize) -> bool {
        match (self.searching, key.code) {
            (true, KeyCode::Enter) => self.searching = false,
            (true, KeyCode::Esc) => self.clear_search(false),
            (true, _) => {
                if keymap::edit(&mut self.query, key) {
                    self.go_to(self.matches().last());
                }
            }
            (false, KeyCode::Esc | KeyCode::Char('q' | 'l')) => return false,
            (false, KeyCode::Char('/')) => self.clear_search(true),
            (false, KeyCode::Char('n')) => {
                let matches = self.matches();
                self.go_to(matches.iter().rfind(|&&line| Some(line) < self.found).or(matches.last()));
            }
            (false, KeyCode::Char('N')) => {
                let matches = self.matches();
                self.go_to(matches.iter().find(|&&line| Some(line) > self.found).or(matches.first()));
            }
            (false, _) => {
                self.below = self.below.saturating_add_signed(-keymap::scroll(key, height * 2 / 3).unwrap_or(0))
            }
        }
        true
    }
}
