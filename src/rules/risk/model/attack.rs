//! Attacks and other rolls, as they are declared.

use serde::{Deserialize, Serialize};

use super::{Ability, RangeBand, ResultBand, Weapon};
use crate::engine::{Id, Name, words};

words! {
    /// How the target of an attack contests it.
    pub enum Reaction { None, Dodge, Parry }
}

/// An attack as the GM declares it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub by: Id,
    pub target: Id,
    pub weapon: Option<Name>,
    pub range: Option<RangeBand>,
    pub stakes: RollOptions,
    /// The ally who is tangled up with the target.
    pub into_melee: Option<Id>,
    /// The target's Reaction. If it is left open, the tracker asks a party member who could react.
    pub reaction: Option<Reaction>,
}

/// What the GM can say about any roll.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RollOptions {
    pub more_risk: i16,
    /// The Risk that the GM has set, in place of the sum.
    pub ruled: Option<u8>,
    /// The result of the table's own dice.
    pub band: Option<ResultBand>,
    #[serde(default)]
    pub successes: Option<Successes>,
}

/// What the table has counted on its own dice.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Successes {
    pub own: u8,
    /// These are the defender's, in a contest.
    pub against: Option<u8>,
    pub trouble: u8,
}

/// An attack whose weapon and range have been settled.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strike {
    pub attack: Attack,
    pub weapon: Weapon,
    pub range: RangeBand,
}

/// A roll that is no attack.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    pub who: Id,
    pub ability: Ability,
    pub skill: Option<Name>,
    pub stakes: RollOptions,
}

impl Strike {
    pub fn reaction(&self) -> Reaction {
        self.attack.reaction.unwrap_or_default()
    }
}
