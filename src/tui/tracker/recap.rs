//! Choosing a recap: which stretch, for whom, and in what format.

use crossterm::event::KeyEvent;

use super::{Mode, Request, Tracker, around};
use crate::{
    encounter::{Encounter, LogRange},
    engine::{Round, Text},
    export::{Format, Readers, Recap},
    tui::keymap,
};

/// What the GM chose last time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Taste {
    pub format: Format,
    pub readers: Readers,
}

impl Default for Taste {
    fn default() -> Self {
        Self { format: Format::default(), readers: Readers::Players }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Draft {
    pub taste: Taste,
    /// What the GM, and the players, have not been given yet.
    unexported: [LogRange; 2],
    /// What is new, then the whole fight, then each round from the last.
    choice: usize,
    pub text: String,
    pub scroll: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    Clipboard,
    File,
}

impl Draft {
    fn round(&self, encounter: &Encounter) -> Option<Round> {
        let back = u16::try_from(self.choice.checked_sub(2)?).ok()?;
        Some(Round(encounter.last_round().0.saturating_sub(back)))
    }

    /// Whether it brings its readers up to date.
    pub fn is_latest(&self) -> bool {
        self.choice < 2
    }

    pub fn stretch_name(&self, encounter: &Encounter) -> String {
        let unnumbered = if self.choice == 0 { "Since the last recap" } else { "The whole fight" };
        self.round(encounter).map_or(unnumbered.into(), |round| round.to_string())
    }

    fn rewritten(self, encounter: &Encounter) -> Self {
        let [gm, players] = self.unexported;
        let range = match self.round(encounter) {
            Some(round) => LogRange::Round(round),
            None if self.choice == 1 => LogRange::WHOLE,
            None if self.taste.readers == Readers::Gm => gm,
            None => players,
        };
        let recap = Recap::new(encounter, self.taste.readers, range);
        Self {
            text: recap.map_or_else(|why| why.to_string(), |recap| recap.write(self.taste.format)),
            scroll: 0,
            ..self
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = Text> {
        self.text.lines().map(|line| Text::new().plain(line))
    }
}

impl Tracker {
    pub fn draft_recap(&mut self, unexported: impl Fn(&Encounter, Readers) -> LogRange) {
        let unexported = [Readers::Gm, Readers::Players].map(|readers| unexported(self.session.encounter(), readers));
        let draft = Draft { taste: self.taste, unexported, choice: 0, text: String::new(), scroll: 0 };
        self.mode = Mode::Recap(draft.rewritten(self.session.encounter()));
    }

    pub(super) fn recap_key(&mut self, mut draft: Draft, key: KeyEvent) -> Option<Request> {
        let (choices, before) = (2 + usize::from(self.session.encounter().last_round().0), (draft.taste, draft.choice));
        match keymap::name(key).as_str() {
            "Esc" | "q" => return None,
            "Enter" => return Some(Request::Export(draft, Destination::Clipboard)),
            "w" => return Some(Request::Export(draft, Destination::File)),
            "Left" => draft.choice = around(draft.choice, -1, choices),
            "Right" => draft.choice = around(draft.choice, 1, choices),
            "f" => {
                let mut after = Format::ALL.into_iter().skip_while(|&format| format != draft.taste.format);
                draft.taste.format = after.nth(1).unwrap_or_default();
            }
            "p" => {
                draft.taste.readers = if draft.taste.readers == Readers::Gm { Readers::Players } else { Readers::Gm }
            }
            _ => draft.scroll = draft.scroll.saturating_add_signed(keymap::scroll(key, self.page_height).unwrap_or(0)),
        }
        self.taste = draft.taste;
        self.mode = Mode::Recap(if (draft.taste, draft.choice) == before {
            draft
        } else {
            draft.rewritten(self.session.encounter())
        });
        None
    }
}
