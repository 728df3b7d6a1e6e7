//! A roll that is a plain sum: dice that the program or the table threw, and modifiers.

use serde::{Deserialize, Serialize};

use crate::{
    dice::{BadFace, Throws},
    engine::{Modifiers, Result, Text, Tone, Typed, refuse},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sum {
    dice: Shown,
    pub modifiers: Modifiers,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Shown {
    Thrown(Throws),
    Rolled(i16),
    Total(i16),
}

impl Sum {
    /// The table's dice if they were typed, and otherwise what `throw` gives.
    pub fn of(
        typed: Option<Typed>,
        modifiers: Modifiers,
        throw: impl FnOnce() -> std::result::Result<Throws, BadFace>,
    ) -> Result<Self> {
        let (dice, modifiers) = match typed {
            None => (Shown::Thrown(throw()?), modifiers),
            Some(Typed::Rolled(showing)) => (Shown::Rolled(showing), modifiers),
            Some(Typed::Total(total)) => (Shown::Total(total), Modifiers::default()),
            Some(Typed::Botch) => refuse!("this roll needs a number"),
        };
        Ok(Self { dice, modifiers })
    }

    pub fn throws(&self) -> Option<&Throws> {
        if let Shown::Thrown(throws) = &self.dice { Some(throws) } else { None }
    }

    /// What the dice showed, unless only a final total was given.
    pub fn natural(&self) -> Option<i32> {
        match &self.dice {
            Shown::Thrown(throws) => Some(throws.total()),
            Shown::Rolled(showing) => Some((*showing).into()),
            Shown::Total(_) => None,
        }
    }

    pub fn total(&self) -> i32 {
        let base = if let Shown::Total(total) = self.dice { total.into() } else { self.natural().unwrap_or(0) };
        base + self.modifiers.total()
    }

    /// `2d8[7, 4] +1 = 12`
    pub fn text(&self) -> Text {
        let (mark, dice) = match &self.dice {
            Shown::Thrown(throws) => ("", throws.to_string()),
            Shown::Rolled(showing) => ("rolled ", showing.to_string()),
            Shown::Total(total) => ("total ", total.to_string()),
        };
        let sum = format!("{dice}{}", self.modifiers);
        let working =
            if sum.trim_start_matches([' ', '+']) == self.total().to_string() { String::new() } else { sum + " = " };
        Text::of(Tone::Dim, mark).plain(working).strong(self.total())
    }
}
