//! A place in the initiative order, and the actions of a turn.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::engine::words;

/// A rank in the initiative order. The higher acts first, and the modifier breaks a tie.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InitiativeCount {
    pub total: i16,
    pub modifier: i8,
}

words! {
    /// A kind of action that a turn allows.
    pub enum ActionKind { Move, Swift, Standard, FullRound }
}

/// The actions that are left of a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActionsLeft {
    pub standard: bool,
    pub movement: bool,
    pub swift: bool,
    /// The swift actions that a Recover still needs from the next turn.
    owed: u8,
}

impl Default for ActionsLeft {
    fn default() -> Self {
        Self { standard: true, movement: true, swift: true, owed: 0 }
    }
}

impl ActionsLeft {
    /// Gives up whatever is left, at the end of a turn. What is owed stays owed.
    pub fn forfeit(&mut self) {
        *self = Self { standard: false, movement: false, swift: false, owed: self.owed };
    }

    /// Spends an action, and says whether it was there. A greater one is traded down when the one asked for is gone.
    pub fn spend(&mut self, action: ActionKind) -> bool {
        use std::mem::take;
        match action {
            ActionKind::Swift => take(&mut self.swift) || self.spend(ActionKind::Move),
            ActionKind::Move => take(&mut self.movement) || self.spend(ActionKind::Standard),
            ActionKind::Standard => take(&mut self.standard),
            ActionKind::FullRound => {
                let had_all = self.standard && self.movement && self.swift;
                self.forfeit();
                had_all
            }
        }
    }

    pub fn owe_swifts(&mut self, count: u8) {
        self.owed = self.owed.saturating_add(count);
        while self.owed > 0 && self.spend(ActionKind::Swift) {
            self.owed -= 1;
        }
    }

    /// Gives the actions of a new turn. A surprise round has one, which trades down like any other.
    pub fn refill(&mut self, surprise: bool) {
        *self = Self { standard: true, movement: !surprise, swift: !surprise, owed: self.owed };
        self.owe_swifts(0);
    }
}

impl fmt::Display for ActionsLeft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let left = [(self.standard, "std"), (self.movement, "mv"), (self.swift, "swift")];
        let left: Vec<_> = left.into_iter().filter_map(|(has, word)| has.then_some(word)).collect();
        f.write_str(&if left.is_empty() { "has acted".into() } else { left.join(" ") })
    }
}
