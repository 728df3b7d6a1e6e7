//! Weapons, what can go wrong with them, and range.

use serde::{Deserialize, Serialize};

use super::turns::Action;
use crate::{
    dice::{Dice, Die},
    engine,
    engine::{Name, Round, words},
};

pub type Weapon = engine::Weapon<WeaponStats>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WeaponStats {
    pub attack: i8,
    pub damage: Dice,
    pub kind: Kind,
    pub condition: Condition,
    /// The last round of being [`Condition::Shaky`].
    pub shaky_until: Option<Round>,
}

impl Default for WeaponStats {
    fn default() -> Self {
        Self {
            attack: 0,
            damage: Dice::of(1, Die::D4),
            kind: Kind::Simple,
            condition: Condition::Ready,
            shaky_until: None,
        }
    }
}

pub fn unarmed() -> Weapon {
    Weapon { name: Name::fixed("unarmed"), stats: WeaponStats { kind: Kind::Unarmed, ..WeaponStats::default() } }
}

words! {
    /// Picks the error table.
    pub enum Kind { Simple, AdvancedMelee, Area, Exotic, Heavy, Lightsaber, Pistol, Rifle, Unarmed }
}

words! {
    pub enum Condition {
        Ready,
        Fumbled,
        Jammed,
        /// Jammed, and empty.
        Clogged,
        Dropped,
        Broken,
        /// Useless until the encounter ends.
        Exhausted,
        /// Unstable for a round.
        Shaky,
        Unstable,
    }
}

impl Condition {
    pub fn is_unstable(self) -> bool {
        matches!(self, Self::Shaky | Self::Unstable)
    }

    pub fn can_attack(self) -> bool {
        self == Self::Ready || self.is_unstable()
    }

    /// The action that mends it, unless it needs a repair or time.
    pub fn mended_by(self) -> Option<Action> {
        match self {
            Self::Fumbled | Self::Jammed | Self::Dropped => Some(Action::Move),
            Self::Clogged => Some(Action::FullRound),
            _ => None,
        }
    }
}

words! {
    pub enum Range { PointBlank, Short, Medium, Long }
}

impl Range {
    pub fn penalty(self) -> i32 {
        match self {
            Self::PointBlank => 0,
            Self::Short => -2,
            Self::Medium => -5,
            Self::Long => -10,
        }
    }
}
