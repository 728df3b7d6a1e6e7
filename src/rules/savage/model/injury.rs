//! Injuries, and the table that gives them.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Attribute, Hours, Trait};
use crate::engine::{Id, words};

pub const A_DAY: Hours = Hours(24);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lasts {
    Forever,
    /// It lasts until every Wound is healed.
    UntilHealed,
    /// It lasts as long, but no longer than this.
    AtMost(Hours),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Injury {
    pub kind: InjuryKind,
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

impl InjuryKind {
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

words! {
    pub enum InjuryKind { Groin, Arm, Agility, Vigor, Strength, Leg, Scar, Blinded, Smarts }
}
