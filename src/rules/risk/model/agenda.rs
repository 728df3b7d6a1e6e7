//! The questions that play can stop at, and the tasks that can wait on the agenda.

use serde::{Deserialize, Serialize};

use super::{Attack, Check, ResultBand, Strike, Weapon};
use crate::{dice::Dice, engine::Id};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Ask {
    React(Strike),
    Attack(Strike),
    Check(Check),
    Consequence(Strike, ResultBand),
    Damage(Id, Dice),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Task {
    /// One of a mob's.
    Attack(Attack),
    Strike(Strike),
    Hit {
        by: Id,
        victim: Id,
        weapon: Weapon,
        band: ResultBand,
    },
    /// Damage from no attack.
    Damage(Id, Dice),
    CountWounds(Id),
    Seat(Vec<Id>),
    Proceed,
}
