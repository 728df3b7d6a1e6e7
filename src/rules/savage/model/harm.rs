//! Damage on its way from the dice to Wounds.

use serde::{Deserialize, Serialize};

use super::{Edge, Fighter, Strike, Wounds};
use crate::{
    dice::Dice,
    engine::{Damage, Id, Modifiers, Sum, narrow},
};

pub const WOUND_CAP: Wounds = Wounds(4);

/// Damage that is still being rolled.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hit {
    pub damage: Damage,
    pub modifiers: Modifiers,
    /// Earns the bonus die.
    pub raise: bool,
    pub doubled: Option<Edge>,
    pub best: Option<Sum>,
    /// All but its total.
    pub blow: Blow,
}

/// Damage whose total is settled.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blow {
    pub by: Option<Id>,
    pub target: Id,
    pub total: i16,
    pub ap: u8,
    /// The Armor of the spot that is hit, if it differs from the rest.
    pub armor: Option<u8>,
    /// Lets an Extra Soak.
    pub soak: bool,
}

/// Wounds that have not taken effect, since they may yet be Soaked.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Harm {
    pub target: Id,
    pub wounds: Wounds,
    /// From an attacker with a Joker, which even the Unstoppable feel in full.
    pub joker: bool,
}

/// A blow set against its target's Toughness.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Impact {
    pub total: i16,
    pub toughness: i16,
    /// The Armor that AP removed.
    pub pierced: u8,
    pub toll: DamageResult,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DamageResult {
    None,
    Shaken,
    ShakenAgain,
    /// Shaken again, which is no Wound to them.
    Hardy,
    Wounded(Wounds),
    /// By more than the Wound Cap lets through.
    Capped,
}

impl DamageResult {
    pub fn wounds(self) -> Wounds {
        match self {
            Self::None | Self::Shaken | Self::Hardy => Wounds(0),
            Self::ShakenAgain => Wounds(1),
            Self::Wounded(wounds) => wounds,
            Self::Capped => WOUND_CAP,
        }
    }
}

impl Hit {
    pub fn direct(target: Id, dice: Dice, ap: u8, soak: bool) -> Self {
        let blow = Blow { by: None, target, total: 0, ap, armor: None, soak };
        let damage = Damage { strength: false, dice };
        Self { damage, modifiers: Modifiers::default(), raise: false, doubled: None, best: None, blow }
    }

    pub fn of(strike: &Strike, target: Id, raise: bool, doubled: Option<Edge>) -> Self {
        let Strike { by, ref weapon, armor, soak, .. } = *strike;
        let blow = Blow { by: Some(by), target, total: 0, ap: weapon.stats.ap, armor, soak };
        Self { damage: weapon.stats.damage.clone(), modifiers: strike.damage.clone(), raise, doubled, best: None, blow }
    }

    /// The blow that a damage roll of `total` would be.
    pub fn blow_of(&self, total: i32) -> Blow {
        Blow { total: narrow(total.max(0) * if self.doubled.is_some() { 2 } else { 1 }), ..self.blow }
    }

    pub fn rolled_blow(&self) -> Blow {
        self.blow_of(self.best.as_ref().map_or(0, Sum::total))
    }
}

impl Fighter {
    pub fn would_fall_to(&self, wounds: Wounds) -> bool {
        self.wounds + wounds > self.sheet.most_wounds()
    }

    /// What is left of some harm after Soak, and then after Unstoppable.
    pub fn would_take(&self, harm: Harm, soaked: Wounds) -> Wounds {
        let unstoppable = self.sheet.edges.has(Edge::Unstoppable) && !harm.joker;
        (harm.wounds - soaked).min(if unstoppable { Wounds(1) } else { harm.wounds })
    }
}
