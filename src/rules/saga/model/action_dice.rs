//! Action Dice and Force Points, and how many a level gives.

use serde::{Deserialize, Serialize};

use super::{Character, Combatant};
use crate::{
    dice::Die,
    engine::{Id, Purse, Round, Side, count, words},
};

count!(
    /// A number of Action Dice.
    ActionDice, "Action Die", "Action Dice"
);

count!(
    /// A number of Force Points.
    ForcePoints, "Force Point", "Force Points"
);

/// The GM's Action Die. The house rules give the GM no pool, so this die and the size of that pool are stand-ins.
pub const GM_DIE: Die = Die::D12;

impl ActionDice {
    pub const ONE: Self = Self(1);
}

/// A character's level, which decides their Action Dice and Force Points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Level(pub u8);

impl Level {
    pub const FIRST: Self = Self(1);

    fn pool(self) -> (u8, Die) {
        match self.0 {
            0 => (2, Die::D4),
            1..=5 => (3, Die::D4),
            6..=10 => (4, Die::D6),
            11..=15 => (5, Die::D8),
            16..=20 => (6, Die::D10),
            21..=25 => (7, Die::D12),
            26..=28 => (8, Die::D20),
            level => (level.div_ceil(5) + 2, Die::D20),
        }
    }

    pub fn action_dice(self) -> ActionDice {
        ActionDice(self.pool().0)
    }

    pub fn force_points(self) -> ForcePoints {
        ForcePoints(5 + self.0 / 2)
    }

    /// Gives the number of d6 rolled for a Force Point, of which the best is added.
    pub fn force_dice(self) -> u8 {
        match self.0 {
            0..=7 => 1,
            8..=14 => 2,
            _ => 3,
        }
    }
}

words! {
    /// What an Action Die is rolled for.
    pub enum DieUse { Attack, Skill, Damage, Defense, Heal }
}

/// A boost to all defenses, bought with an Action Die.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guard {
    pub bonus: i16,
    /// The round in which it ends, as its owner's turn starts.
    pub ends: Round,
}

/// Action Dice that are paid for and about to be rolled.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PaidDice {
    pub who: Id,
    pub dice: ActionDice,
    pub used: DieUse,
}

impl Combatant {
    pub fn purse(&self) -> Purse {
        if self.side == Side::Party { Purse::Of(self.id) } else { Purse::Gm }
    }

    pub fn action_die(&self) -> Die {
        if self.side == Side::Party { self.stats.sheet.level().pool().1 } else { GM_DIE }
    }
}

impl Character {
    /// Sets how many Action Dice they hold. Dice that were not awarded are lost first.
    pub fn hold_dice(&mut self, dice: ActionDice) {
        self.action_dice = dice;
        self.awarded = self.awarded.min(dice);
    }
}
