//! The rules on which the two rule sets, or two tables, differ.

use serde::{Deserialize, Serialize};

use super::{Light, STOCK_TABLES, Trait};
use crate::engine::{RuleSet, words};

pub const ASTRABOUND: RuleSet = RuleSet { word: "astrabound", title: "Astrabound", ..SWADE };
pub const SWADE: RuleSet = RuleSet {
    word: "swade",
    title: "Savage Worlds",
    tables: Some(STOCK_TABLES),
    game: "savage-worlds",
    bestiary: include_str!("../../../../assets/bestiary/savage-worlds.json"),
};

words! {
    pub enum Edition { Astrabound, Swade }
}

words! {
    /// With Athletics, a tie is simultaneous.
    pub enum Interrupt { Agility, Athletics }
}

words! {
    /// Whom a foe's Joker pays.
    pub enum JokerBennies { Party, OwnSide }
}

words! {
    /// What surviving a fall leaves behind.
    pub enum Incapacitation { Unconscious, Injury }
}

words! {
    pub enum Backlash { LoseTurn, Fatigue }
}

words! {
    /// How long the penalty for running lasts.
    pub enum Running { Round, Turn }
}

words! {
    /// The state that being Entangled brings.
    pub enum Entangled { Vulnerable, Distracted }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Switches {
    pub interrupt: Interrupt,
    pub joker_bennies: JokerBennies,
    pub incapacitation: Incapacitation,
    pub backlash: Backlash,
    pub running: Running,
    pub entangled: Entangled,
    pub wound_cap: bool,
    pub gritty_damage: bool,
    pub conviction: bool,
    /// Powers cost nothing, and are harder to cast instead.
    #[serde(default)]
    pub no_power_points: bool,
    /// An attack is made in this light unless it names another.
    #[serde(default)]
    pub light: Light,
}

impl Edition {
    pub fn of(rules: RuleSet) -> Self {
        if rules.word == SWADE.word { Self::Swade } else { Self::Astrabound }
    }

    pub fn rule_set(self) -> RuleSet {
        match self {
            Self::Astrabound => ASTRABOUND,
            Self::Swade => SWADE,
        }
    }

    pub fn switches(self) -> Switches {
        match self {
            Self::Astrabound => Switches::default(),
            Self::Swade => Switches {
                interrupt: Interrupt::Athletics,
                joker_bennies: JokerBennies::OwnSide,
                incapacitation: Incapacitation::Injury,
                backlash: Backlash::Fatigue,
                running: Running::Turn,
                ..Switches::default()
            },
        }
    }
}

impl Interrupt {
    pub fn rolled(self) -> Trait {
        match self {
            Self::Agility => Trait::AGILITY,
            Self::Athletics => Trait::ATHLETICS,
        }
    }
}
