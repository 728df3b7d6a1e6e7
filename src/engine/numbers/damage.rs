//! A weapon's damage, which may draw on its wielder's Strength.

use std::{fmt, str::FromStr};

use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::{
    dice::Dice,
    engine::{Refusal, Result},
};

/// Damage such as `2d6+1`, `str` or `str+d6`. Each game says what Strength adds.
#[derive(Debug, Clone, Default, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct Damage {
    pub strength: bool,
    pub dice: Dice,
}

impl Damage {
    pub fn strength_alone() -> Self {
        Self { strength: true, dice: Dice::default() }
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.strength, self.dice.is_fixed(), self.dice.bonus()) {
            (false, ..) => write!(f, "{}", self.dice),
            (true, true, 0) => f.write_str("Str"),
            (true, true, bonus) => write!(f, "Str{bonus:+}"),
            (true, false, _) => write!(f, "Str+{}", self.dice),
        }
    }
}

impl FromStr for Damage {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.trim().to_lowercase();
        match lower.strip_prefix("strength").or(lower.strip_prefix("str")).map(str::trim) {
            None => Ok(Self { strength: false, dice: text.parse().map_err(Refusal::new)? }),
            Some("") => Ok(Self::strength_alone()),
            Some(rest) if rest.starts_with(['+', '-']) => {
                Ok(Self { strength: true, dice: rest.parse().map_err(Refusal::new)? })
            }
            Some(_) => Err(Refusal::new(format!("`{text}` is not damage such as 2d6+1 or str+d6"))),
        }
    }
}
