//! Fate Chips, and who can hold them.

use std::{collections::BTreeMap, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::engine::{Id, Refusal, Result, refuse, words};

words! {
    pub enum ChipColour { White, Red, Blue, Legend }
}

impl ChipColour {
    pub const ALL: [Self; 4] = [Self::White, Self::Red, Self::Blue, Self::Legend];

    pub fn letter(self) -> char {
        match self {
            Self::White => 'W',
            Self::Red => 'R',
            Self::Blue => 'B',
            Self::Legend => 'L',
        }
    }
}

/// A hand of chips.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chips(BTreeMap<ChipColour, u8>);

impl Chips {
    pub fn of(&self, colour: ChipColour) -> u8 {
        self.0.get(&colour).copied().unwrap_or(0)
    }

    pub fn change(&mut self, colour: ChipColour, by: i8) {
        match self.of(colour).saturating_add_signed(by) {
            0 => self.0.remove(&colour),
            count => self.0.insert(colour, count),
        };
    }

    /// Lists the colour of each chip.
    pub fn each(&self) -> impl Iterator<Item = ChipColour> {
        self.0.iter().flat_map(|(&colour, &count)| std::iter::repeat_n(colour, count.into()))
    }
}

/// A hand is typed as `white,white,red`, `w,w,r` or `none`.
impl FromStr for Chips {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self> {
        let mut chips = Self::default();
        for word in text.to_lowercase().split(',').map(str::trim).filter(|word| !["none", ""].contains(word)) {
            let Some(colour) = ChipColour::ALL.into_iter().find(|colour| colour.to_string().starts_with(word)) else {
                refuse!("a chip is white, red, blue or legend, not `{word}`");
            };
            chips.change(colour, 1);
        }
        Ok(chips)
    }
}

/// Whose chips are spent or drawn: a combatant's own, or the Marshal's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ChipHolder {
    Of(Id),
    Marshal,
}

impl ChipHolder {
    pub fn owner(self) -> Option<Id> {
        if let Self::Of(who) = self { Some(who) } else { None }
    }
}
