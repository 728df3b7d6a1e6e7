//! The words that abilities are written in, and each roll in those words.

use super::{Check, Purpose, RangeBand, State, Strike, WeaponKind};
use crate::engine::{
    Id, Name,
    abilities::basic::{self, vocabulary},
    words,
};

pub type Situation = basic::Situation<Case>;

vocabulary!(include_str!("../../../../assets/abilities/saga.json"));

words! {
    /// What a rule can change.
    pub enum Quantity {
        Attack,
        /// Every d20 that is no attack.
        Check,
        Damage,
        /// The owner's Reflex against one attack.
        Reflex,
    }
}

words! {
    /// A penalty that a rule can ignore.
    pub enum Reason { Range, Condition }
}

words! {
    /// What sort of attack it is.
    pub enum Case { PointBlank, Short, Medium, Long, Area, Stun }
}

impl Strike {
    pub fn situation(&self, by: Id, target: Id) -> Situation {
        let kind = self.weapon.stats.kind;
        let shoots = matches!(kind, WeaponKind::Pistol | WeaponKind::Rifle | WeaponKind::Heavy | WeaponKind::Area);
        let range = match self.range {
            RangeBand::PointBlank => Case::PointBlank,
            RangeBand::Short => Case::Short,
            RangeBand::Medium => Case::Medium,
            RangeBand::Long => Case::Long,
        };
        // Any other weapon that is given a range has been thrown.
        Situation::attack(by, target, shoots || self.range != RangeBand::PointBlank)
            .using([self.weapon.name.clone(), Name::fixed(kind.into())])
            .case(true, range)
            .case(self.area, Case::Area)
            .case(self.stun, Case::Stun)
    }

    /// Gives the situation against its first target, which stands for all where one roll serves them all.
    pub fn against_first(&self, by: Id) -> Situation {
        self.situation(by, self.targets.first().copied().unwrap_or(by))
    }
}

impl Check {
    pub fn situation(&self) -> Situation {
        let own = Situation::of(self.who);
        match &self.purpose {
            Purpose::Attack(strike) => strike.against_first(self.who),
            Purpose::Skill { skill, .. } => own.using(skill.clone()),
            Purpose::Initiative(_) => own.using([Name::fixed("initiative")]),
            Purpose::Crisis => own.using([Name::fixed("constitution")]),
        }
    }
}
