//! A Trait roll that is still to be settled, and what it is for.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Activation, Casting, Challenge, Deed, Duel, Harm, Means, RollKind, State, Steer, Strike, TimedState, Trait,
    TraitRoll,
};
use crate::engine::{Id, Modifiers};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    pub who: Id,
    pub using: Trait,
    pub purpose: Purpose,
    /// These are the GM's and the purpose's. All others are added when the dice are rolled.
    pub modifiers: Modifiers,
    /// An action takes the Multi-Action and running penalties; a free or resisting roll does not.
    pub is_action: bool,
    /// The roll that a Benny is trying to better.
    pub earlier: Option<Box<TraitRoll>>,
    #[serde(default)]
    pub means: Arc<Means>,
    /// It is one roll for a group of Extras, and so has a Wild Die.
    #[serde(default)]
    pub group: bool,
    #[serde(default)]
    pub rerolls: Rerolls,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Purpose {
    Plain {
        tn: i16,
    },
    /// The large ones are boxed, since a check is moved many times on its way.
    Attack(Box<Strike>),
    /// It casts a power of the GM's own.
    Cast(Box<Casting>),
    /// It uses an ability, or casts a power that has a definition.
    Use(Box<Activation>),
    /// A rule has called for it.
    Called(Box<Challenge>),
    Unshake,
    Unstun,
    Escape,
    /// It is to be dealt in despite an ambush.
    Notice,
    Support(Id),
    Heal(Id),
    Soak(Box<Harm>),
    Incapacitation,
    BleedingOut,
    Stabilize(Id),
    /// It is for the Dramatic Task.
    Drama,
    Steer(Steer),
    Repair(Id),
    /// The first half of an opposed roll.
    Oppose {
        other: Id,
        with: Trait,
        stake: Stake,
    },
    /// The second half.
    Resist {
        actor: Id,
        roll: Box<TraitRoll>,
        stake: Stake,
        /// The actor rolled this.
        #[serde(default)]
        against: Option<Trait>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stake {
    Story,
    Interrupt,
    Test(TimedState),
    Grapple,
    Push,
    /// Someone who is pinned needs a raise to get free.
    BreakPin,
    Maneuver(Duel),
}

impl Check {
    pub fn free(who: Id, using: Trait, purpose: Purpose) -> Self {
        Self::by_means(who, using, purpose, Arc::default())
    }

    pub fn by_means(who: Id, using: Trait, purpose: Purpose, means: Arc<Means>) -> Self {
        Self {
            who,
            using,
            purpose,
            modifiers: Modifiers::default(),
            is_action: false,
            earlier: None,
            means,
            group: false,
            rerolls: Rerolls::default(),
        }
    }

    pub fn action(who: Id, using: Trait, purpose: Purpose, modifier: i16) -> Self {
        Self::free(who, using, purpose).into_action(modifier)
    }

    /// Makes it an action, with the GM's modifier.
    pub fn into_action(self, modifier: i16) -> Self {
        Self { modifiers: self.modifiers.with(modifier, Modifiers::BY_HAND), is_action: true, ..self }
    }

    pub fn soak(harm: Harm) -> Self {
        let using = harm.ace.as_ref().map_or(Trait::VIGOR, |(_, skill)| skill.clone());
        Self::free(harm.soaker(), using, Purpose::Soak(harm.into()))
    }

    pub fn deed(&self) -> Deed {
        match &self.purpose {
            Purpose::Plain { .. } => Deed::Rolls,
            Purpose::Attack(strike) if !strike.shots.is_empty() => {
                Deed::Sprays { targets: strike.area.clone(), weapon: strike.weapon.name.clone() }
            }
            Purpose::Attack(strike) => Deed::Attacks {
                targets: strike.targets().to_vec(),
                weapon: strike.weapon.name.clone(),
                melee: strike.is_parried(),
            },
            Purpose::Cast(casting) => Deed::Casts(casting.power.name.clone()),
            Purpose::Use(activation) => Deed::Uses {
                name: activation.script.firing.name.clone(),
                targets: activation.targets.iter().copied().filter(|&id| id != self.who).collect(),
                power: activation.price.is_some(),
            },
            Purpose::Called(called) => Deed::Faces {
                name: called.firing.name.clone(),
                kind: self.kind(),
                own: called.firing.owner == self.who,
            },
            Purpose::Oppose { other, stake: Stake::Grapple, .. } => Deed::Grapples(*other),
            Purpose::Oppose { other, stake: Stake::Push, .. } => Deed::Pushes(*other),
            Purpose::Oppose { other, stake: Stake::BreakPin, .. } => Deed::Opposes(*other),
            Purpose::Oppose { stake: Stake::Maneuver(duel), .. } => Deed::Clashes(duel.clash, duel.target),
            Purpose::Unshake => Deed::Recovers(State::Shaken),
            Purpose::Unstun => Deed::Recovers(State::Stunned),
            Purpose::Escape => Deed::Escapes,
            Purpose::Drama => Deed::Attempts,
            Purpose::Steer(steer) => Deed::Steers(steer.aim),
            Purpose::Repair(vehicle) => Deed::Repairs(*vehicle),
            Purpose::Notice => Deed::Notices,
            Purpose::Support(ally) => Deed::Supports(*ally),
            Purpose::Heal(patient) => Deed::Heals(*patient),
            Purpose::Oppose { other, stake: Stake::Test(_), .. } => Deed::Tests(*other),
            Purpose::Soak(_) => Deed::Soaks,
            Purpose::Incapacitation => Deed::Falls,
            Purpose::BleedingOut => Deed::Recovers(State::BleedingOut),
            Purpose::Stabilize(patient) => Deed::Tends(*patient),
            Purpose::Oppose { other, stake: Stake::Story, .. } => Deed::Opposes(*other),
            Purpose::Oppose { other, stake: Stake::Interrupt, .. } => Deed::Interrupts(*other),
            Purpose::Resist { .. } => Deed::Resists,
        }
    }

    pub fn takes_support(&self) -> bool {
        self.is_action || matches!(self.purpose, Purpose::Plain { .. })
    }

    /// Gives the one whom the roll is against, or who called for it.
    #[inline]
    pub fn other(&self) -> Option<Id> {
        match &self.purpose {
            Purpose::Attack(strike) => strike.area.is_empty().then_some(strike.target),
            Purpose::Oppose { other, .. } | Purpose::Resist { actor: other, .. } => Some(*other),
            Purpose::Heal(other) | Purpose::Stabilize(other) | Purpose::Support(other) => Some(*other),
            Purpose::Cast(casting) => casting.on,
            Purpose::Use(activation) => match activation.targets.as_slice() {
                [only] if activation.hostile && !self.means.area => Some(*only),
                _ => None,
            },
            Purpose::Called(called) => called.firing.counterpart(),
            _ => None,
        }
    }

    /// Says whether a Vulnerable foe makes the roll easier. An attack counts that among its circumstances.
    pub fn is_action_on_other(&self) -> bool {
        match &self.purpose {
            Purpose::Oppose { stake, .. } => *stake != Stake::Interrupt,
            Purpose::Cast(_) => true,
            Purpose::Use(_) => self.means.shot.is_none(),
            _ => false,
        }
    }

    pub fn kind(&self) -> RollKind {
        match &self.purpose {
            Purpose::Plain { .. } if !self.means.kinds.is_empty() => RollKind::Resist,
            Purpose::Plain { .. } | Purpose::Drama | Purpose::Repair(_) => RollKind::Plain,
            Purpose::Steer(_) => RollKind::Maneuver,
            Purpose::Attack(_) => RollKind::Attack,
            Purpose::Cast(_) => RollKind::Cast,
            Purpose::Use(activation) => {
                if activation.price.is_some() {
                    RollKind::Cast
                } else {
                    RollKind::Plain
                }
            }
            Purpose::Called(called) => called.roll.kind.unwrap_or(RollKind::Resist),
            Purpose::Unshake => RollKind::Unshake,
            Purpose::Unstun => RollKind::Unstun,
            Purpose::Escape => RollKind::Grapple,
            Purpose::Notice => RollKind::Surprise,
            Purpose::Support(_) => RollKind::Support,
            Purpose::Heal(_) | Purpose::Stabilize(_) => RollKind::Heal,
            Purpose::Soak(_) => RollKind::Soak,
            Purpose::Incapacitation | Purpose::BleedingOut => RollKind::Survive,
            Purpose::Resist { stake: Stake::Test(_), .. } => RollKind::ResistTest,
            Purpose::Oppose { stake, .. } | Purpose::Resist { stake, .. } => match stake {
                Stake::Story => RollKind::Opposed,
                Stake::Interrupt => RollKind::Interrupt,
                Stake::Test(_) => RollKind::Test,
                Stake::Grapple | Stake::BreakPin => RollKind::Grapple,
                Stake::Push => RollKind::Push,
                Stake::Maneuver(_) => RollKind::Maneuver,
            },
        }
    }

    /// Gives the Trait that the other side of an opposed roll uses.
    pub fn against(&self) -> Option<&Trait> {
        match &self.purpose {
            Purpose::Oppose { with, .. } => Some(with),
            Purpose::Resist { against, .. } => against.as_ref(),
            Purpose::Called(called) if called.roll.opposed => called.firing.rolled.as_ref().map(|(using, _)| using),
            _ => None,
        }
    }
}

impl Check {
    pub fn strike(&self) -> Option<&Strike> {
        if let Purpose::Attack(strike) = &self.purpose { Some(strike) } else { None }
    }
}

/// The ways in which a roll has been made again.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rerolls {
    /// A Benny bought the latest reroll.
    pub by_benny: bool,
    /// The one free reroll has been used.
    pub free_used: bool,
}
