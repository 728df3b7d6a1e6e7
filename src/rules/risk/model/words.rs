//! The words that special abilities are written in, and each roll in those words.

use super::{Check, RangeBand, State, Strike, WeaponKind};
use crate::engine::{
    Id,
    abilities::basic::{self, vocabulary},
    words,
};

pub type Situation = basic::Situation<Case>;

vocabulary!(include_str!("../../../../assets/abilities/risk.json"));

words! {
    /// What a rule can change. As in every game a bonus helps its owner, so one to a roll takes Risk away.
    pub enum Quantity {
        Attack,
        /// Every roll that is no attack.
        Check,
        Damage,
        /// The Risk of an attack on the owner, whether or not it is in melee.
        Defense,
    }
}

words! {
    /// A part of a roll's Risk that a rule can ignore.
    pub enum Reason { Range, Cover, IntoMelee, Overextended }
}

words! {
    /// What sort of attack it is.
    pub enum Case { PointBlank, IntoMelee }
}

impl Strike {
    /// Gives the situation against its target, or against whomever it hits instead.
    pub fn situation(&self, victim: Id) -> Situation {
        Situation::attack(self.attack.by, victim, self.weapon.stats.kind == WeaponKind::Ranged)
            .using([self.weapon.name.clone(), self.weapon.stats.skill()])
            .case(self.range == RangeBand::POINT_BLANK, Case::PointBlank)
            .case(self.attack.into_melee.is_some(), Case::IntoMelee)
    }
}

impl Check {
    pub fn situation(&self) -> Situation {
        Situation::of(self.who).using([self.ability.into()]).using(self.skill.clone())
    }
}
