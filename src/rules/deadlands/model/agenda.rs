//! The questions that play can stop at, and the tasks that can wait on the agenda.

use serde::{Deserialize, Serialize};

use super::{Check, ChipColour, Harm, Hit, Roll, UnplacedHit, WindLoss, WoundTrack};
use crate::engine::Id;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Ask {
    Roll(Check),
    RollChip(Roll),
    ChipDie(Roll, ChipColour),
    Vamoose(Roll),
    Location(UnplacedHit),
    Raise(UnplacedHit),
    Side(UnplacedHit),
    Strength(Hit),
    Damage(Hit),
    WoundChip(Harm),
    Wind { who: Id, dice: u8 },
    WindChip(WindLoss),
    Draw(Id),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Task {
    Quickness(Id),
    Draw(Id),
    Settle(Roll),
    Place(UnplacedHit),
    Damage(Hit),
    Hurt { target: Id, track: WoundTrack, total: i16 },
    Stun { who: Id, tn: i16 },
}
