//! Powers, and the named modifiers that they and the GM give.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Trait;
use crate::engine::{Id, Name, Rounds, count};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Power {
    pub name: Name,
    pub cost: PowerPoints,
    /// `None` for an instant one.
    pub duration: Option<Rounds>,
    /// What it gives whomever it is on, while it lasts.
    pub bonus: Bonus,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Casting {
    pub power: Power,
    pub on: Option<Id>,
}

/// `Bolt 1`, or `Ward 2/5` with its duration.
impl std::fmt::Display for Power {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.name, self.cost.0)?;
        self.duration.map_or(Ok(()), |rounds| write!(f, "/{}", rounds.0))
    }
}

/// What a timed effect does.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EffectRules {
    /// For a power, how long maintaining it makes it last.
    pub power: Option<Rounds>,
    pub bonus: Bonus,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bonus {
    /// The one Trait that `rolls` and `die` are about. Without it, `rolls` is for all.
    pub only: Option<Trait>,
    pub rolls: i8,
    /// Die types, up or down.
    pub die: i8,
    pub parry: i8,
    pub toughness: i8,
    pub armor: i8,
    pub damage: i8,
}

impl Bonus {
    pub fn is_empty(&self) -> bool {
        *self == Self { only: self.only.clone(), ..Self::default() }
    }

    pub fn to_roll(&self, of: &Trait) -> i8 {
        if self.only.as_ref().is_none_or(|only| only == of) { self.rolls } else { 0 }
    }

    pub fn to_die(&self, of: &Trait) -> i8 {
        if self.only.as_ref() == Some(of) { self.die } else { 0 }
    }
}

/// `+1 Fighting die, +2 Armor`
impl fmt::Display for Bonus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rated = self.only.as_ref().map_or("rolls".into(), Trait::to_string);
        let parts = [
            (self.rolls, &*rated),
            (self.die, &format!("{rated} die")),
            (self.parry, "Parry"),
            (self.toughness, "Toughness"),
            (self.armor, "Armor"),
            (self.damage, "damage"),
        ];
        let given = parts.iter().filter(|(amount, _)| *amount != 0).map(|(amount, what)| format!("{amount:+} {what}"));
        f.write_str(&given.collect::<Vec<_>>().join(", "))
    }
}

count!(PowerPoints, "Power Point", "Power Points");
