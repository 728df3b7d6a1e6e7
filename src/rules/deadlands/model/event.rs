//! What can happen in Deadlands.

use serde::{Deserialize, Serialize};

use super::{ActionPoints, BestDie, ChipColour, ChipHolder, Chips, RaiseUse, Raises, Spot, WoundTrack, Wounds};
use crate::{
    dice::Card,
    engine::{Id, Name, Side, Sum},
};

/// Something that happened, as the log keeps it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Event {
    Points {
        who: Id,
        points: ActionPoints,
    },
    Acts {
        who: Id,
        cost: ActionPoints,
        left: ActionPoints,
    },
    Passes(Id),
    Bead {
        who: Id,
        bonus: i16,
    },
    Dealt {
        who: Id,
        card: Card,
    },
    BlackJoker {
        who: Id,
        sleeved: Option<Card>,
    },
    Plays {
        who: Id,
        card: Card,
    },
    Sleeved {
        who: Id,
        card: Card,
    },
    Discards {
        who: Id,
        card: Card,
    },
    Shuffled(Side),

    Rolled {
        who: Id,
        deed: Deed,
        using: Name,
        dice: BestDie,
        tn: Option<i16>,
    },
    ChipDie {
        who: Id,
        attacking: bool,
        sum: Sum,
        total: i16,
        tn: Option<i16>,
    },
    Vamoosed {
        total: i16,
        tn: i16,
        raises: Option<Raises>,
    },
    Location {
        sum: Sum,
        spot: Spot,
    },
    Raise {
        raise: RaiseUse,
        location: i8,
        spot: Spot,
    },
    Side {
        sum: Sum,
        track: WoundTrack,
    },
    /// The hit is on a spot that is worth extra dice.
    Tender {
        spot: Spot,
        dice: u8,
    },

    /// Someone takes damage that comes from no attack.
    Struck(Id),
    Strength(BestDie),
    DamageRolled {
        sum: Sum,
        armor: i8,
    },
    Hurt {
        who: Id,
        track: WoundTrack,
        total: i16,
        light_armor: i8,
        size: u8,
        wounds: Wounds,
    },
    Wounded {
        who: Id,
        track: WoundTrack,
        level: Wounds,
        name: Name,
    },
    WindLost {
        who: Id,
        sum: Sum,
        now: i16,
    },
    Bled {
        who: Id,
        lost: i16,
        now: i16,
    },
    Winded(Id),
    Stun {
        who: Id,
        stunned: bool,
        unconscious: bool,
    },

    ChipSpent {
        hand: ChipHolder,
        colour: ChipColour,
        on: SpentOn,
    },
    /// A chip is drawn. It has no colour if the pot was empty.
    ChipDrawn {
        hand: ChipHolder,
        colour: Option<ChipColour>,
    },
    MarshalsChips(Chips),
}

/// What a roll was for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Deed {
    Rolls,
    Attacks { target: Id, weapon: Name },
    Vamooses,
    ResistsStun,
    Recovers,
}

/// What a chip was spent on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SpentOn {
    Die,
    Reroll,
    Wounds(Wounds),
    Wind(u16),
}
