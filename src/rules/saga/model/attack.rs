//! An attack, from its declaration to its result against each target.

use serde::{Deserialize, Serialize};

use super::{DamageShare, RangeBand, Roll, Weapon};
use crate::engine::{Id, Name};

/// The least total at which an area attack does anything.
const LEAST_AREA_TOTAL: i32 = 10;

/// An attack as the GM declares it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub by: Id,
    pub targets: Vec<Id>,
    pub weapon: Option<Name>,
    pub range: RangeBand,
    pub modifier: i16,
    pub area: bool,
    pub stun: bool,
}

/// An attack whose weapon has been settled.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strike {
    pub targets: Vec<Id>,
    pub weapon: Weapon,
    #[serde(default)]
    pub range: RangeBand,
    pub area: bool,
    pub stun: bool,
}

impl Strike {
    fn does_nothing(&self, roll: &Roll) -> bool {
        self.area && roll.sum.total() < LEAST_AREA_TOTAL && roll.sum.natural() != Some(20)
    }

    pub fn hits(&self, roll: &Roll, reflex: i32) -> bool {
        roll.hits(reflex) && !self.does_nothing(roll)
    }

    pub fn result_against(&self, roll: &Roll, reflex: i32) -> AttackResult {
        match (self.hits(roll, reflex), self.area) {
            (true, false) if roll.sum.natural() == Some(20) => AttackResult::Critical,
            (true, _) => AttackResult::Hit,
            (false, true) if !self.does_nothing(roll) => AttackResult::Half,
            (false, _) => AttackResult::Miss,
        }
    }
}

/// What an attack roll comes to against one target.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AttackResult {
    Miss,
    Half,
    Hit,
    Critical,
}

impl AttackResult {
    pub fn share(self) -> Option<DamageShare> {
        match self {
            Self::Miss => None,
            Self::Half => Some(DamageShare::Splash),
            Self::Hit => Some(DamageShare::Full),
            Self::Critical => Some(DamageShare::Double),
        }
    }
}
