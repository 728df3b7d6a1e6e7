//! The words that the games with a small vocabulary share, and all that those words do.
//!
//! Such a game adds only its own quantities, reasons, states and cases. It describes each roll as a [`Situation`], and
//! asks that for modifiers or has it fire a [`Moment`]. An ability changes only its owner's figures, so no line about a
//! hero's roll can give a foe's ability away.

mod check;
mod moments;
mod situation;

pub use check::{check, check_amount, check_fact, unused};
pub use moments::{show_texts, start_turn};
use serde::{Deserialize, Serialize, de::IgnoredAny};
pub use situation::Situation;

use super::{Amount, sparse};
use crate::engine::{Name, words};

/// A fact is what a rule can ask, in a game that has the states `S` and the cases `C`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fact<S, C> {
    Melee,
    Ranged,
    /// The roll is made with this skill or weapon.
    Using(Name),
    /// The roll is made with a skill or a weapon that is listed in the ability's brackets.
    UsingListed,
    /// This word is in the ability's brackets.
    Given(Name),
    Is(S),
    OpponentIs(S),
    /// The owner bears an effect of this name.
    Marked(Name),
    OpponentMarked(Name),
    /// The roll is of a sort that only this game has.
    Case(C),
}

words! {
    /// When a trigger fires, or a reminder is shown.
    pub enum Moment {
        TurnStart,
        /// The owner has declared an attack, and no die is rolled yet.
        Attacks,
        Attacked,
        /// The owner's attack has hit, and its damage is dealt.
        Hits,
        IsHit,
    }
}

/// An action is what a trigger does. Each is the command of the same name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    Mark(Mark),
    Clear(Clear),
}

words! {
    /// Whom an action is done to.
    pub enum Recipient {
 Owner,
 /// This is the other one in an attack, or each one whom a power or an ability reaches.
 Opponent,
 }
}

sparse! {
    /// An action that gives a state of the game, or any other word as an effect.
    pub struct Mark {
        pub state: Name,
        pub who: Option<Recipient>,
        pub rounds: Option<Amount>,
    }
}

sparse! {
    /// An action that takes a state or an effect away.
    pub struct Clear {
        pub state: Name,
        pub who: Option<Recipient>,
    }
}

/// This stands for the features and usages that these games lack. It reads anything, so that [`check`] can say why not.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "IgnoredAny")]
pub struct Unused;

impl crate::engine::Word for Unused {
    fn place(self) -> usize {
        0
    }
}

impl From<IgnoredAny> for Unused {
    fn from(_: IgnoredAny) -> Self {
        Self
    }
}

/// Declares a game's `Words`, from its `Quantity`, `Reason`, `State` and `Case` and the JSON of its built-in entries. A
/// game that has features names their type.
macro_rules! vocabulary {
    ($built_in:expr) => {
        vocabulary!($built_in, basic::Unused, false);
    };
    ($built_in:expr, $feature:ty) => {
        vocabulary!($built_in, $feature, true);
    };
    ($built_in:expr, $feature:ty, $has_features:literal) => {
        /// The vocabulary of this game's abilities.
        #[derive(Debug, Clone, Default, PartialEq)]
        pub struct Words;

        const _: () = {
            use std::sync::LazyLock;

            use $crate::engine::abilities::{Catalogue, Definition, Vocabulary, basic};

            impl Vocabulary for Words {
                type Quantity = Quantity;
                type Reason = Reason;
                type Fact = basic::Fact<State, Case>;
                type Moment = basic::Moment;
                type Action = basic::Action;
                type Feature = $feature;
                type Usage = basic::Unused;

                fn built_in() -> &'static Catalogue<Self> {
                    static ALL: LazyLock<Catalogue<Words>> = LazyLock::new(|| Catalogue::of_files(&[$built_in]));
                    &ALL
                }

                fn check(definition: &Definition<Self>) -> $crate::engine::Result {
                    basic::check(definition, $has_features)
                }
            }
        };
    };
}
pub(crate) use vocabulary;
