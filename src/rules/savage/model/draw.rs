//! Action Cards on their way from the deck.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{
    dice::Card,
    engine::{Id, Ids},
};

/// A card about to be drawn.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draw {
    pub who: Id,
    /// These others share it.
    pub others: Vec<Id>,
    pub reason: DrawnFor,
    /// An Edge has had them draw these before it.
    pub drawn: SmallVec<[Card; 8]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DrawnFor {
    Round,
    Newcomer,
    Benny,
    Tactician,
}

/// A card that someone drew this round and does not act on.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spare {
    pub who: Id,
    pub card: Card,
}

impl Draw {
    pub fn new(who: Id, others: Vec<Id>, reason: DrawnFor) -> Self {
        Self { who, others, reason, drawn: SmallVec::new() }
    }

    pub fn members(&self) -> Ids {
        let mut members = Ids::from_slice(&self.others);
        members.insert(0, self.who);
        members
    }
}
