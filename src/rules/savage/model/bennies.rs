//! Bennies, and what they can buy.

use serde::{Deserialize, Serialize};

use super::{Combatant, Health, Quantity, Sheet, count_of};
use crate::engine::{Side, count};

impl Bennies {
    pub const ONE: Self = Self(1);

    /// Gives what a combatant starts a session with.
    pub fn allowance(sheet: &Sheet, side: Side) -> Self {
        let usual = match (sheet.wild, side) {
            (false, _) => return Self(0),
            (true, Side::Party) => Self(3),
            (true, Side::Foe) => Self(2),
        };
        Self(count_of(i32::from(usual.0) + sheet.always(Quantity::Bennies)))
    }
}

/// The uses of a Benny.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Spend {
    Reroll,
    Unshake,
    Soak,
    Redraw,
    RerollDamage,
    Power,
    Story,
    Conviction,
}

impl Combatant {
    /// A player character who is at the table.
    pub fn is_hero(&self) -> bool {
        self.side == Side::Party && self.is_present_wild_card()
    }

    pub fn is_present_wild_card(&self) -> bool {
        self.is_wild() && !self.away && self.stats.health != Health::Dead
    }
}

count!(Bennies, "Benny", "Bennies");
