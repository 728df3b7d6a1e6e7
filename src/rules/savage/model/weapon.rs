//! Weapons, ammunition, range and cover.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::Trait;
use crate::{
    engine,
    engine::{Damage, Name, Refusal, Result, words},
};

pub type Weapon = engine::Weapon<WeaponStats>;

/// A distance on the tabletop, where an inch is two yards.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Inches(pub u16);

impl fmt::Display for Inches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\"", self.0)
    }
}

/// The highest Rate of Fire.
pub const MOST_ROF: u8 = 6;

/// Rounds of ammunition.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Shots(pub u16);

impl Shots {
    pub fn for_rate(rate: u8) -> Self {
        Self(match rate {
            ..=1 => 1,
            2 => 5,
            3 => 10,
            4 => 20,
            5 => 40,
            _ => 50,
        })
    }
}

impl std::ops::Sub for Shots {
    type Output = Self;

    fn sub(self, less: Self) -> Self {
        Self(self.0.saturating_sub(less.0))
    }
}

impl fmt::Display for Shots {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} shot{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WeaponStats {
    pub damage: Damage,
    pub ap: u8,
    /// A weapon without one is for melee.
    pub range: Option<Brackets>,
    pub reach: Inches,
    pub parry: i8,
    pub skill: Option<Trait>,
    pub rof: u8,
    /// What is left in it. `None` if nobody counts.
    pub shots: Option<Shots>,
    pub capacity: Shots,
    /// Every attack with it is an area attack.
    pub area: bool,
}

/// Bare hands.
impl Default for WeaponStats {
    fn default() -> Self {
        Self {
            damage: Damage::strength_alone(),
            ap: 0,
            range: None,
            reach: Inches(0),
            parry: 0,
            skill: None,
            rof: 1,
            shots: None,
            capacity: Shots(0),
            area: false,
        }
    }
}

impl WeaponStats {
    pub fn is_ranged(&self) -> bool {
        self.range.is_some()
    }

    pub fn skill(&self) -> Trait {
        self.skill.clone().unwrap_or(if self.is_ranged() { Trait::SHOOTING } else { Trait::FIGHTING })
    }

    /// Fit for a free attack.
    pub fn is_plain_melee(&self) -> bool {
        !self.is_ranged() && !self.area && self.shots.is_none()
    }

    pub fn can_reload(&self) -> bool {
        self.shots.is_some_and(|left| left < self.capacity)
    }
}

pub fn unarmed() -> Weapon {
    Weapon { name: Name::fixed("unarmed"), stats: WeaponStats::default() }
}

/// Where Short, Medium and Long range end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct Brackets([Inches; 3]);

impl Brackets {
    pub fn at(self, distance: Inches) -> Option<Range> {
        let mut each =
            self.0.into_iter().chain([self.extreme()]).zip([Range::Short, Range::Medium, Range::Long, Range::Extreme]);
        each.find(|(limit, _)| distance <= *limit).map(|(_, range)| range)
    }

    pub fn extreme(self) -> Inches {
        Inches(self.0[2].0.saturating_mul(4))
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
    pub enum Range { Short, Medium, Long, Extreme }
}

impl Range {
    pub fn penalty(self) -> i32 {
        match self {
            Self::Short => 0,
            Self::Medium => -2,
            Self::Long => -4,
            Self::Extreme => -8,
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
