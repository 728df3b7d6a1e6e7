//! A Trait roll that is still to be settled, and what it is for.

use serde::{Deserialize, Serialize};

use super::{Casting, Deed, Edge, Fighter, Harm, State, Strike, TimedState, Trait, TraitRoll};
use crate::engine::{Id, Modifiers};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    pub who: Id,
    pub using: Trait,
    pub purpose: Purpose,
    /// Those of the situation. The roller's own are added when the dice are rolled.
    pub modifiers: Modifiers,
    /// An action takes the Multi-Action and running penalties; a free or resisting roll does not.
    pub is_action: bool,
    /// The roll that a Benny is trying to better.
    pub earlier: Option<Box<TraitRoll>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Purpose {
    Plain {
        tn: i16,
    },
    /// The large ones are boxed, since a check is moved many times on its way.
    Attack(Box<Strike>),
    Cast(Box<Casting>),
    Unshake,
    Unstun,
    Escape,
    /// To be dealt in despite an ambush.
    Notice,
    Support(Id),
    Heal(Id),
    Soak(Harm),
    Incapacitation,
    BleedingOut,
    Stabilize(Id),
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
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stake {
    Story,
    Interrupt,
    Test(TimedState),
}

impl Check {
    pub fn free(who: Id, using: Trait, purpose: Purpose) -> Self {
        Self { who, using, purpose, modifiers: Modifiers::default(), is_action: false, earlier: None }
    }

    pub fn action(who: Id, using: Trait, purpose: Purpose, modifier: i16) -> Self {
        Self {
            modifiers: Modifiers::default().with(modifier, "GM"),
            is_action: true,
            ..Self::free(who, using, purpose)
        }
    }

    pub fn deed(&self) -> Deed {
        match &self.purpose {
            Purpose::Plain { .. } => Deed::Rolls,
            Purpose::Attack(strike) => Deed::Attacks {
                targets: strike.targets().to_vec(),
                weapon: strike.weapon.name.clone(),
                melee: strike.is_parried(),
            },
            Purpose::Cast(casting) => Deed::Casts(casting.power.name.clone()),
            Purpose::Unshake => Deed::Recovers(State::Shaken),
            Purpose::Unstun => Deed::Recovers(State::Stunned),
            Purpose::Escape => Deed::Escapes,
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

    /// Whom it is an action against. An attack has counted its target in already.
    pub fn opponent(&self) -> Option<Id> {
        match &self.purpose {
            Purpose::Oppose { other, stake: Stake::Story | Stake::Test(_), .. } => Some(*other),
            Purpose::Cast(casting) => casting.on,
            _ => None,
        }
    }

    /// Adds the Edges that help with a roll of this purpose.
    pub fn add_edges(&self, to: Modifiers, fighter: &Fighter) -> Modifiers {
        let has = |edge| fighter.sheet.edges.has(edge);
        let with = |sum: Modifiers, edge: Edge| sum.when(has(edge), EDGE_BONUS, edge.name());
        match self.purpose {
            Purpose::Unshake => {
                with(with(to, Edge::CombatReflexes), if has(Edge::Undead) { Edge::Undead } else { Edge::Construct })
            }
            Purpose::Unstun => with(to, Edge::CombatReflexes),
            Purpose::Soak(_) => with(to, Edge::IronJaw),
            Purpose::Incapacitation | Purpose::BleedingOut => {
                to.when(has(Edge::HardToKill), -fighter.wound_penalty(), Edge::HardToKill.name())
            }
            _ => to,
        }
    }
}

/// What most Edges add.
pub const EDGE_BONUS: i32 = 2;

impl Check {
    pub fn strike(&self) -> Option<&Strike> {
        if let Purpose::Attack(strike) = &self.purpose { Some(strike) } else { None }
    }
}

impl Check {
    /// The target resists with the attribute that the skill is linked to.
    pub fn test(who: Id, using: Trait, target: Id, against: Option<Trait>, lapse: TimedState, modifier: i16) -> Self {
        let with = against.unwrap_or_else(|| Trait::Attribute(using.linked()));
        Self::action(who, using, Purpose::Oppose { other: target, with, stake: Stake::Test(lapse) }, modifier)
    }
}
