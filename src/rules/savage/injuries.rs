//! The Injury Table.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    Event, Log, Savage,
    agenda::Ask,
    fighter::Hours,
    traits::{Attribute, Trait},
};
use crate::engine::{Id, Result, Rules, Typed, words};

pub const A_DAY: Hours = Hours(24);

words! {
    pub enum Kind { Groin, Arm, Agility, Vigor, Strength, Leg, Scar, Blinded, Smarts }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lasts {
    Forever,
    /// Until every Wound is healed.
    UntilHealed,
    /// As long, but no longer than this.
    AtMost(Hours),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Injury {
    pub kind: Kind,
    pub lasts: Lasts,
}

/// An injury that is still being rolled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InjuryRoll {
    pub who: Id,
    pub lasts: Lasts,
    /// The 2d6, once it has landed on the guts or the head, which take a further d6.
    pub first: Option<i16>,
}

impl Kind {
    /// `None` while the second roll is needed.
    fn rolled(first: i16, second: Option<i16>) -> Option<Self> {
        Some(match first {
            ..=2 => Self::Groin,
            3..=4 => Self::Arm,
            5..=9 => match second? {
                ..=2 => Self::Agility,
                3..=4 => Self::Vigor,
                _ => Self::Strength,
            },
            10..=11 => Self::Leg,
            _ => match second? {
                ..=3 => Self::Scar,
                4..=5 => Self::Blinded,
                _ => Self::Smarts,
            },
        })
    }

    /// The attribute that is a die type lower for it.
    pub fn lowers(self) -> Option<Trait> {
        <&str>::from(self).parse::<Attribute>().ok().map(Trait::Attribute)
    }

    pub fn describe(self) -> String {
        match (self, self.lowers()) {
            (Self::Smarts, _) => "head, Smarts down a die".into(),
            (_, Some(attribute)) => format!("guts, {attribute} down a die"),
            (Self::Scar | Self::Blinded, _) => format!("head, {self}"),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Lasts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Forever => f.write_str("permanent"),
            Self::UntilHealed => f.write_str("until healed"),
            Self::AtMost(hours) => write!(f, "{hours} at most"),
        }
    }
}

impl Savage {
    pub(super) fn injure(&mut self, who: Id, lasts: Lasts) {
        self.agenda.ask(Ask::Injury(InjuryRoll { who, lasts, first: None }));
    }

    pub(super) fn roll_injury(&mut self, roll: InjuryRoll, typed: Option<Typed>, log: &mut Log) -> Result {
        let (first, second) = match roll.first {
            None => (self.plain_d6s(2, typed)?, None),
            Some(first) => (first, Some(self.plain_d6s(1, typed)?)),
        };
        let Some(kind) = Kind::rolled(first, second) else {
            self.agenda.ask(Ask::Injury(InjuryRoll { first: Some(first), ..roll }));
            return Ok(());
        };
        let injury = Injury { kind, lasts: roll.lasts };
        self.stats_mut(roll.who)?.injuries.push(injury);
        log.push(Event::Injured { who: roll.who, first, second, injury });
        Ok(())
    }

    /// Ends the injuries that healing or `hours` of rest have seen off.
    pub(super) fn mend_injuries(&mut self, who: Id, hours: Hours, log: &mut Log) -> Result {
        let fighter = self.stats_mut(who)?;
        let healed = fighter.wounds.0 == 0;
        let is_over = |injury: &mut Injury| match &mut injury.lasts {
            Lasts::Forever => false,
            Lasts::UntilHealed => healed,
            Lasts::AtMost(left) => {
                *left -= hours;
                healed || *left == Hours(0)
            }
        };
        fighter.injuries.extract_if(.., is_over).for_each(|injury| log.push(Event::Mended(who, injury.kind)));
        Ok(())
    }
}
