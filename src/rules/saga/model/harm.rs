//! Damage on its way to a target.

use serde::{Deserialize, Serialize};

use super::{Character, HitPoints};
use crate::{
    dice::Dice,
    engine::{Id, Modifiers, narrow},
};

/// Damage that is still to be rolled, once for all who take it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hit {
    /// The attacker, who may boost it.
    pub by: Option<Id>,
    pub first: (Id, DamageShare),
    pub others: Vec<(Id, DamageShare)>,
    pub dice: Dice,
    /// What the attacker's abilities add.
    #[serde(default)]
    pub bonus: Modifiers,
    pub stun: bool,
}

/// Rolled damage on its way to one target.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blow {
    pub target: Id,
    pub rolled: i16,
    pub share: DamageShare,
    pub stun: bool,
}

/// A blow on its way through its target's protection.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Impact {
    pub blow: Blow,
    pub protection: Modifiers,
    /// The damage that gets through, and is set against the threshold.
    pub through: i16,
    pub threshold: i16,
    pub hp_left: HitPoints,
}

impl Hit {
    pub fn direct(target: Id, share: DamageShare, dice: Dice, stun: bool) -> Self {
        Self { by: None, first: (target, share), others: Vec::new(), dice, bonus: Modifiers::default(), stun }
    }

    /// Gives all that is added to the dice.
    pub fn modifiers(&self) -> Modifiers {
        Modifiers::default().with(self.dice.bonus(), "").and(&self.bonus)
    }

    pub fn first_target(&self) -> Id {
        self.first.0
    }
}

impl Impact {
    pub fn reaches_threshold(&self) -> bool {
        self.through > 0 && self.through >= self.threshold
    }

    pub fn takes_last_hp(&self) -> bool {
        self.through > 0 && self.hp_left == HitPoints(0)
    }
}

impl Character {
    /// Takes a blow through their shields, and then their Damage Reduction.
    pub fn impact(&self, blow: Blow) -> Impact {
        let damage = blow.share.of(blow.rolled.into());
        let shielded = damage.min(self.sr.into());
        let reduced = (damage - shielded).min(self.sheet.dr.into());
        let through = damage - shielded - reduced;
        Impact {
            blow,
            protection: Modifiers::default().with(-shielded, "shields").with(-reduced, "DR"),
            through: narrow(through),
            threshold: narrow(self.threshold()),
            hp_left: HitPoints::of(self.hp.get() - if blow.stun { through / 2 } else { through }),
        }
    }
}

/// How much of a damage roll someone takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DamageShare {
    Full,
    Double,
    /// Half of the roll, and at least 1.
    Half,
    /// Half of the roll, from an area attack that missed.
    Splash,
}

impl DamageShare {
    pub fn of(self, total: i32) -> i32 {
        match self {
            Self::Full => total,
            Self::Double => total * 2,
            Self::Half => (total / 2).max(1),
            Self::Splash => total / 2,
        }
    }
}
