//! Weapons, what can go wrong with them, and range.

use serde::{Deserialize, Serialize};

use super::ActionKind;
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
    pub kind: WeaponKind,
    pub condition: WeaponCondition,
    /// The last round of being [`WeaponCondition::Shaky`].
    pub shaky_until: Option<Round>,
}

impl Default for WeaponStats {
    fn default() -> Self {
        Self {
            attack: 0,
            damage: Dice::of(1, Die::D4),
            kind: WeaponKind::Simple,
            condition: WeaponCondition::Ready,
            shaky_until: None,
        }
    }
}

pub fn unarmed() -> Weapon {
    Weapon { name: Name::fixed("unarmed"), stats: WeaponStats { kind: WeaponKind::Unarmed, ..WeaponStats::default() } }
}

words! {
    /// A kind of weapon, which picks the error table.
    pub enum WeaponKind { Simple, AdvancedMelee, Area, Exotic, Heavy, Lightsaber, Pistol, Rifle, Unarmed }
}

words! {
    /// What an error has done to a weapon.
    pub enum WeaponCondition {
        Ready,
        Fumbled,
        Jammed,
        /// It is jammed and empty.
        Clogged,
        Dropped,
        Broken,
        /// It is useless until the encounter ends.
        Exhausted,
        /// It is unstable for a round.
        Shaky,
        Unstable,
    }
}

impl WeaponCondition {
    pub fn is_unstable(self) -> bool {
        matches!(self, Self::Shaky | Self::Unstable)
    }

    pub fn can_attack(self) -> bool {
        self == Self::Ready || self.is_unstable()
    }

    /// Gives the action that mends it, unless it needs a repair or time.
    pub fn mended_by(self) -> Option<ActionKind> {
        match self {
            Self::Fumbled | Self::Jammed | Self::Dropped => Some(ActionKind::Move),
            Self::Clogged => Some(ActionKind::FullRound),
            _ => None,
        }
    }
}

words! {
    /// How far off a target is, for the weapon used.
    pub enum RangeBand { PointBlank, Short, Medium, Long }
}

impl RangeBand {
    pub fn penalty(self) -> i32 {
        match self {
            Self::PointBlank => 0,
            Self::Short => -2,
            Self::Medium => -5,
            Self::Long => -10,
        }
    }
}
