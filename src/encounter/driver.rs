//! Which questions a fight waits at, which depends on who is giving the commands.

use serde::{Deserialize, Serialize};

use crate::table::{Manner, Side};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Driver {
    Script,
    Tracker(TableDice),
}

/// How much of the chance comes from the table instead of the program.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TableDice {
    pub typed: Typing,
    pub real_deck: bool,
}

/// Whose rolls are typed in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Typing {
    #[default]
    Nobody,
    Party,
    Everyone,
}

impl Driver {
    /// Otherwise the default is taken at once, as part of the same step.
    pub fn waits_at(self, manner: Manner) -> bool {
        match (self, manner) {
            (_, Manner::Choice | Manner::Grave) => true,
            (_, Manner::Offer) | (Self::Script, Manner::Card | Manner::Value | Manner::Reminder) => false,
            (Self::Script, Manner::Roll(_) | Manner::Formality)
            | (Self::Tracker(_), Manner::Value | Manner::Reminder) => true,
            (Self::Tracker(_), Manner::Formality) => false,
            (Self::Tracker(table), Manner::Card) => table.real_deck,
            (Self::Tracker(table), Manner::Roll(side)) => {
                table.typed == Typing::Everyone || (table.typed, side) == (Typing::Party, Side::Party)
            }
        }
    }

    /// Whether a command that is no answer must not take this question's default.
    pub fn guards(self, manner: Manner) -> bool {
        self != Self::Script && manner != Manner::Choice && self.waits_at(manner)
    }
}
