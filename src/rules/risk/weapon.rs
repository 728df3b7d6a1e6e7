//! Weapons: their qualities, their ranges, and what can go wrong with them.

use serde::{Deserialize, Serialize};

use super::{
    character::Ability,
    figures::{Figures, Range},
};
use crate::{
    engine,
    engine::{Name, Result, words},
};

pub type Weapon = engine::Weapon<WeaponStats>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WeaponStats {
    pub damage: u8,
    pub kind: Kind,
    /// By name, so that they outlast a change of tables. The first is the usual one.
    pub optimal: Vec<Name>,
    /// For melee. Without it, the nearest optimal range.
    pub minimum: Option<Name>,
    pub qualities: Vec<Quality>,
    pub skill: Option<Name>,
    pub condition: Condition,
}

words! {
    pub enum Kind { Melee, Ranged }
}

words! {
    pub enum Quality { Accurate, Inaccurate, Light, Finesse }
}

words! {
    pub enum Condition {
        Ready,
        Empty,
        Dropped,
        /// At Short range.
        KnockedAway,
        Jammed,
    }
}

pub fn unarmed() -> Weapon {
    Weapon { name: Name::fixed("unarmed"), stats: WeaponStats::default() }
}

impl WeaponStats {
    pub fn has(&self, quality: Quality) -> bool {
        self.qualities.contains(&quality)
    }

    pub fn skill(&self) -> Name {
        self.skill.clone().unwrap_or(Name::fixed(if self.kind == Kind::Ranged { "firearms" } else { "melee" }))
    }

    /// Never empty.
    pub fn optimal(&self, figures: &Figures) -> Result<Vec<Range>> {
        match (self.optimal.as_slice(), self.kind) {
            ([], Kind::Melee) => Ok(vec![Range::POINT_BLANK]),
            ([], Kind::Ranged) => Ok(vec![Range::SHORT]),
            (names, _) => names.iter().map(|name| figures.range(name)).collect(),
        }
    }

    /// The Ability that adds to its damage.
    pub fn driven_by(&self) -> Option<Ability> {
        let ability = if self.has(Quality::Finesse) { Ability::Agility } else { Ability::Strength };
        (self.kind == Kind::Melee && !self.has(Quality::Light)).then_some(ability)
    }

    /// What aiming it does to Risk.
    pub fn aim(&self) -> i32 {
        if self.has(Quality::Inaccurate) { 0 } else { -1 - i32::from(self.has(Quality::Accurate)) }
    }
}
