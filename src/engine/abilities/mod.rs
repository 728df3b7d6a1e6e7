//! Abilities as data: Edges, feats, powers, attack options and lasting effects.
//!
//! A [`Definition`] is a name and some [`Rule`]s, written in JSON in a game's own [`Vocabulary`]. A combatant's
//! [`Abilities`] point at definitions in the fight's [`Book`]. When the game needs a number, it collects the rules on
//! that [`Topic`] whose facts hold, and a [`Tally`] turns them into named modifiers. `docs/abilities.md` shows the JSON.

pub mod basic;
mod book;
mod definition;
mod figures;
mod held;
mod lines;
mod listing;
mod rule;
mod tally;
#[cfg(test)]
mod tests;
mod topics;

use std::fmt::Debug;

pub use book::{Book, Catalogue};
pub use definition::{Automation, Category, Definition, key_of};
pub use figures::{Amount, Figures};
pub use held::{Abilities, Held};
pub use lines::{applied, reminders};
pub use listing::Listing;
pub use rule::{Add, Found, Limit, Per, Rule, TimesUsed, Topic, Whose};
pub use tally::Tally;
pub use topics::Topics;

use super::{Result, Saved, Word};

/// The words that one game's abilities are written in. Each is a closed enum, so a typo is refused.
pub trait Vocabulary: Debug + Clone + Default + PartialEq + Send + Sync + 'static {
    /// What a rule can change, such as a roll or Toughness.
    type Quantity: Saved + Word;
    /// Why a modifier applies, as far as a rule may want to ignore it.
    type Reason: Saved + Copy;
    /// What a rule can ask about the situation.
    type Fact: Saved;
    /// When a trigger fires, or a reminder is shown.
    type Moment: Saved + Word;
    /// What a trigger does. The game turns it into tasks of its own.
    type Action: Saved;
    /// A switch on a procedure that stays code.
    type Feature: Saved + Word;
    /// How an ability is used when its owner chooses to, and what that costs.
    type Usage: Saved;

    /// Gives the definitions that come with the program.
    fn built_in() -> &'static Catalogue<Self>;

    /// Refuses an entry that is well formed, and would not do what it says in this game.
    fn check(_definition: &Definition<Self>) -> Result {
        Ok(())
    }
}

/// Declares a struct or an enum that people write in JSON, where an empty list, `false` or `None` is left out.
macro_rules! sparse {
    ($item:item) => {
        #[serde_with::apply(
                                            Vec => #[serde(default, skip_serializing_if = "Vec::is_empty")],
                                            Option => #[serde(default, skip_serializing_if = "Option::is_none")],
                                            bool => #[serde(default, skip_serializing_if = "std::ops::Not::not")],
                                        )]
        #[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(bound = "", rename_all = "kebab-case", deny_unknown_fields)]
        $item
    };
}
pub(crate) use sparse;
