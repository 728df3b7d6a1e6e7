//! What can happen in Savage Worlds.

use serde::{Deserialize, Serialize};

use super::{
    bennies::{Bennies, Purse, Spend},
    fighter::{Actions, Health, Hours, Wounds},
    harm::Impact,
    powers::{Power, PowerPoints},
    roll::{Outcome, TraitRoll},
    traits::Trait,
};
use crate::{
    dice::Card,
    table::{Id, Name, Round, Sum},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Event {
    Dealt(Vec<(Vec<Id>, Card)>),
    Joker(Vec<Id>),
    Redrew {
        who: Id,
        drawn: Card,
        kept: Card,
    },
    Shuffled {
        for_joker: bool,
    },
    Holds(Vec<Id>),
    ActsNext(Vec<Id>),
    Declared {
        who: Id,
        actions: Actions,
        penalty: i16,
    },
    Ran {
        who: Id,
        pace: i16,
        die: i16,
    },
    Withdraws(Id),
    NoFreeAttack(Id),
    Mob {
        attackers: Vec<Id>,
        targets: Vec<Id>,
    },
    MobDone {
        attacks: u16,
        hits: u16,
    },

    Rolled {
        who: Id,
        deed: Deed,
        using: Trait,
        roll: TraitRoll,
        tn: i16,
    },
    KeptEarlier {
        who: Id,
        total: i16,
    },
    /// `fell_short` when the actor lacked a success of their own.
    Contest {
        actor: Id,
        defender: Id,
        outcome: Outcome,
        fell_short: bool,
    },

    /// Damage from no attack.
    Struck(Id),
    DamageRolled(Sum),
    Hurt(Id, Impact),
    Soaked {
        who: Id,
        soaked: Wounds,
        of: Wounds,
    },
    Wounded {
        who: Id,
        taken: Wounds,
        now: Wounds,
    },
    Health(Id, Health),
    Unshaken(Id),
    StillShaken(Id),

    BennySpent {
        who: Purse,
        from: Purse,
        on: Spend,
        left: Bennies,
    },
    BennyGiven {
        to: Purse,
        now: Bennies,
    },
    GmPool(Bennies),

    Cast {
        who: Id,
        power: Power,
        on: Option<Id>,
        outcome: Outcome,
        paid: PowerPoints,
        left: PowerPoints,
    },
    Fading {
        who: Id,
        power: Name,
    },
    Maintained {
        who: Id,
        power: Name,
        until: Round,
        left: PowerPoints,
    },
    Regained {
        who: Id,
        gained: PowerPoints,
        now: PowerPoints,
    },
    Rested(Hours),
}

/// What a Trait roll was for, as far as the log needs to know.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Deed {
    Rolls,
    Attacks { target: Id, weapon: Name, melee: bool },
    Casts(Name),
    Unshakes,
    Soaks,
    Falls,
    Bleeds,
    Tends(Id),
    Opposes(Id),
    Interrupts(Id),
    Resists,
}
