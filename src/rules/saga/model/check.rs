//! A d20 roll, before and after the die is rolled.

use serde::{Deserialize, Serialize};

use super::{Deed, Stakes, Strike};
use crate::engine::{Id, Modifiers, Name, Sum, narrow};

pub const USE_THE_FORCE: &str = "use-the-force";

/// A d20 roll that is still to be made.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    pub who: Id,
    pub purpose: Purpose,
    /// The modifiers of the situation. The roller's own are added when the die is rolled.
    pub modifiers: Modifiers,
}

/// What a check is for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Purpose {
    Skill {
        skill: Option<Name>,
        dc: Option<i16>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        stakes: Option<Box<Stakes>>,
    },
    Attack(Strike),
    /// An initiative roll, which counts for everyone in the roller's group.
    Initiative(Vec<Id>),
    /// The Constitution check after ten rounds at 0 hit points.
    Crisis,
}

/// A check whose d20 has been rolled.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roll {
    pub check: Check,
    pub sum: Sum,
    /// Whether a Force Point has been added.
    pub forced: bool,
    /// The success or failure that a threat or an error has decided, whatever the total.
    pub decided: Option<bool>,
    /// Whether it has been rolled again, which is allowed once.
    #[serde(default)]
    pub rerolled: bool,
}

impl Check {
    pub fn new(who: Id, purpose: Purpose) -> Self {
        Self { who, purpose, modifiers: Modifiers::default() }
    }

    /// Makes a skill check that something hangs on.
    pub fn staking(who: Id, skill: Name, dc: Option<i32>, stakes: Stakes) -> Self {
        Self::new(who, Purpose::Skill { skill: Some(skill), dc: dc.map(narrow), stakes: Some(stakes.into()) })
    }

    pub fn with(self, amount: impl Into<i32>, reason: &'static str) -> Self {
        Self { modifiers: self.modifiers.with(amount, reason), ..self }
    }

    pub fn stakes(&self) -> Option<&Stakes> {
        if let Purpose::Skill { stakes, .. } = &self.purpose { stakes.as_deref() } else { None }
    }

    pub fn deed(&self) -> Deed {
        match &self.purpose {
            Purpose::Skill { skill, .. } => match self.stakes() {
                Some(Stakes::Cast(_) | Stakes::React(..) | Stakes::Negate { .. }) => Deed::Force,
                Some(Stakes::Withstand(..) | Stakes::Resist { .. }) => Deed::Resist,
                _ => Deed::Skill(skill.clone()),
            },
            Purpose::Attack(strike) => {
                Deed::Attack { targets: strike.targets.clone(), weapon: strike.weapon.name.clone() }
            }
            Purpose::Initiative(members) => Deed::Initiative(members.clone()),
            Purpose::Crisis => Deed::Crisis,
        }
    }
}

impl Roll {
    pub fn new(check: Check, sum: Sum) -> Self {
        Self { check, sum, forced: false, decided: None, rerolled: false }
    }

    pub fn is_threat(&self) -> bool {
        matches!(self.check.purpose, Purpose::Skill { .. }) && self.sum.natural() == Some(20)
    }

    pub fn is_error(&self) -> bool {
        matches!(self.check.purpose, Purpose::Skill { .. } | Purpose::Attack(_)) && self.sum.natural() == Some(1)
    }

    pub fn hits(&self, reflex: i32) -> bool {
        match self.sum.natural() {
            Some(1) => false,
            Some(20) => true,
            _ => self.sum.total() >= reflex,
        }
    }
}
