//! Weapons, range and cover.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::traits::Trait;
use crate::table::{self, Damage, Name, Refusal, Result, words};

pub type Weapon = table::Weapon<Profile>;

/// A distance on the tabletop, where an inch is two yards.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Inches(pub u16);

impl fmt::Display for Inches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\"", self.0)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub damage: Damage,
    pub ap: u8,
    /// A weapon without one is for melee.
    pub range: Option<Brackets>,
    pub reach: Inches,
    pub parry: i8,
    pub skill: Option<Trait>,
}

/// Bare hands.
impl Default for Profile {
    fn default() -> Self {
        Self { damage: Damage::strength_alone(), ap: 0, range: None, reach: Inches(0), parry: 0, skill: None }
    }
}

impl Profile {
    pub fn is_ranged(&self) -> bool {
        self.range.is_some()
    }

    pub fn skill(&self) -> Trait {
        self.skill.clone().unwrap_or_else(|| Trait::skill(if self.is_ranged() { "shooting" } else { "fighting" }))
    }
}

pub fn unarmed() -> Weapon {
    Weapon { name: Name::fixed("unarmed"), stats: Profile::default() }
}

/// Where Short, Medium and Long range end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct Brackets([Inches; 3]);

impl Brackets {
    pub fn at(self, distance: Inches) -> Option<Range> {
        let mut each = self.0.into_iter().zip([Range::Short, Range::Medium, Range::Long]);
        each.find(|(limit, _)| distance <= *limit).map(|(_, range)| range)
    }

    pub fn longest(self) -> Inches {
        self.0[2]
    }
}

impl fmt::Display for Brackets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [short, medium, long] = self.0;
        write!(f, "{}/{}/{}", short.0, medium.0, long.0)
    }
}

impl FromStr for Brackets {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self> {
        let each: Option<Vec<_>> = text.split('/').map(|limit| limit.trim().parse().ok().map(Inches)).collect();
        let three = each.and_then(|each| <[Inches; 3]>::try_from(each).ok()).filter(|three| three.is_sorted());
        three.map(Self).ok_or_else(|| Refusal::new(format!("`{text}` is not three rising ranges such as 12/24/48")))
    }
}

words! {
    pub enum Range { Short, Medium, Long }
}

impl Range {
    pub fn penalty(self) -> i32 {
        match self {
            Self::Short => 0,
            Self::Medium => -2,
            Self::Long => -4,
        }
    }
}

words! {
    pub enum Cover { None, Light, Medium, Substantial, Heavy, NearTotal }
}

impl Cover {
    pub fn penalty(self) -> i32 {
        match self {
            Self::None => 0,
            Self::Light => -2,
            Self::Medium => -4,
            Self::Substantial | Self::Heavy => -6,
            Self::NearTotal => -8,
        }
    }
}
