//! What can happen in Saga Edition.

use serde::{Deserialize, Serialize};

use super::{
    ActionDice, ActionKind, AttackResult, Ends, ForcePoints, HitPoints, Impact, Quantity, Resistance, TrackStep,
    WeaponCondition,
};
use crate::{
    dice::Throws,
    engine::{Id, Name, Purse, Rounds, Sum},
};

/// Something that happened, as the log keeps it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Event {
    Surprised(Vec<Id>),
    SurpriseRound,
    Placed(Vec<Id>, i16),
    Delays(Vec<Id>),
    Acted(Id, ActionKind),

    Rolled {
        who: Id,
        deed: Deed,
        sum: Sum,
    },
    Checked {
        total: i16,
        dc: Option<i16>,
        success: bool,
        decided: bool,
    },
    Landed {
        target: Id,
        total: i16,
        natural: Option<i16>,
        reflex: i16,
        landing: AttackResult,
    },
    Error(String),
    Bystander {
        victim: Id,
        sum: Sum,
    },
    Scenery,
    Weapon {
        who: Id,
        weapon: Name,
        condition: WeaponCondition,
    },

    /// Someone takes damage that comes from no attack.
    Struck(Id),
    DamageRolled {
        by: Option<Id>,
        sum: Sum,
    },
    Hurt(Impact),
    Shields {
        who: Id,
        now: u8,
    },
    Track {
        who: Id,
        step: TrackStep,
        worse: bool,
    },
    Died(Id),
    Spared(Id),

    Healing(Sum),
    HealingDoubled {
        fortitude: i16,
    },
    Healed {
        who: Id,
        gained: HitPoints,
        now: HitPoints,
    },
    SecondWind {
        who: Id,
        quarter: i16,
        constitution: i16,
    },
    Recovers {
        who: Id,
        swifts: u8,
    },

    Spent {
        from: Purse,
        dice: ActionDice,
        on: SpentOn,
        left: ActionDice,
    },
    Gained {
        to: Purse,
        awarded: bool,
        now: ActionDice,
    },
    /// In this and the next, `by` is whose dice they are. Format 1 did not say.
    ActionDice {
        #[serde(default)]
        by: Option<Id>,
        sum: Sum,
    },
    ForceDice {
        #[serde(default)]
        by: Option<Id>,
        throws: Throws,
        best: i16,
    },
    ForceRecovered {
        who: Id,
        now: ForcePoints,
    },
    Guarded {
        who: Id,
        bonus: i16,
        rounds: Rounds,
    },
    GuardEnded(Id),
    GmPool(ActionDice),

    /// Someone uses a maneuver, a feat or a power. Of a power, they have so many uses left.
    Uses {
        who: Id,
        name: Name,
        on: Vec<Id>,
        left: Option<u8>,
    },
    Reached {
        target: Id,
        total: i16,
        against: Resistance,
        defense: i16,
        /// A total that only equals the defense misses.
        #[serde(default)]
        exceeds: bool,
        hit: bool,
    },
    /// A reaction or a feat has stopped all of something, or half of it.
    Stopped {
        who: Id,
        by: Name,
        wholly: bool,
    },
    Affected {
        who: Vec<Id>,
        name: Name,
        amounts: Vec<(Quantity, i16)>,
        ends: Ends,
    },
    BonusHitPoints(Id, HitPoints),
    /// A healer has paid with their own hit points.
    Drained {
        who: Id,
        lost: HitPoints,
        now: HitPoints,
    },
    /// Someone has a use of a power back, or else their whole suite.
    Regained(Id, Option<Name>),
    DarkSide(Id, u8),
    Provokes(Id, Vec<Id>),
    Reloaded(Id, Name),
    StandsUp(Id),
    Scattered {
        sum: Sum,
        squares: u8,
    },
}

/// What a d20 was rolled for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Deed {
    Skill(Option<Name>),
    /// The check of a Force power or a reaction, whose use has just been logged.
    Force,
    /// The grapple check that opposes a hold or a power.
    Resist,
    Attack {
        targets: Vec<Id>,
        weapon: Name,
    },
    Initiative(Vec<Id>),
    Crisis,
}

/// What Action Dice were spent on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SpentOn {
    Boost,
    Damage,
    Guard,
    /// A Force Point, with the points left this level.
    Force(ForcePoints),
    Threat,
    Error,
    Heal,
    Recover,
    Request,
    HailMary,
}
