//! Attributes, skills and their dice.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::{
    dice::Die,
    engine::{Name, Refusal, Result},
};

/// These skills are offered for completion. Any other word is a skill too.
pub const COMMON_SKILLS: &[&str] = &[
    "athletics",
    "boating",
    "driving",
    "electronics",
    "faith",
    "fighting",
    "focus",
    "hacking",
    "healing",
    "intimidation",
    "notice",
    "persuasion",
    "piloting",
    "repair",
    "riding",
    "shooting",
    "spellcasting",
    "stealth",
    "survival",
    "taunt",
    "thievery",
];

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Attribute {
    Agility,
    Smarts,
    Spirit,
    Strength,
    Vigor,
}

#[derive(Debug, Clone, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub enum Trait {
    Attribute(Attribute),
    /// A skill's name is in lower case.
    Skill(Name),
}

impl Trait {
    pub const SMARTS: Self = Self::Attribute(Attribute::Smarts);
    pub const AGILITY: Self = Self::Attribute(Attribute::Agility);
    pub const SPIRIT: Self = Self::Attribute(Attribute::Spirit);
    pub const STRENGTH: Self = Self::Attribute(Attribute::Strength);
    pub const VIGOR: Self = Self::Attribute(Attribute::Vigor);

    pub const ATHLETICS: Self = Self::Skill(Name::fixed("athletics"));
    pub const BOATING: Self = Self::Skill(Name::fixed("boating"));
    pub const DRIVING: Self = Self::Skill(Name::fixed("driving"));
    pub const PILOTING: Self = Self::Skill(Name::fixed("piloting"));
    pub const REPAIR: Self = Self::Skill(Name::fixed("repair"));
    pub const RIDING: Self = Self::Skill(Name::fixed("riding"));
    pub const FIGHTING: Self = Self::Skill(Name::fixed("fighting"));
    pub const HEALING: Self = Self::Skill(Name::fixed("healing"));
    pub const NOTICE: Self = Self::Skill(Name::fixed("notice"));
    pub const SHOOTING: Self = Self::Skill(Name::fixed("shooting"));

    /// The attribute that resists a Test made with it. Most skills go with Smarts.
    pub fn linked(&self) -> Attribute {
        match self {
            Self::Attribute(attribute) => *attribute,
            Self::Skill(skill) => match &**skill {
                "athletics" | "boating" | "driving" | "fighting" | "piloting" | "riding" | "shooting" | "stealth"
                | "thievery" | "throwing" => Attribute::Agility,
                "faith" | "focus" | "intimidation" | "performance" | "persuasion" => Attribute::Spirit,
                _ => Attribute::Smarts,
            },
        }
    }

    pub fn name(&self) -> Name {
        match self {
            Self::Attribute(attribute) => Name::fixed(attribute.into()),
            Self::Skill(name) => name.clone(),
        }
    }
}

impl fmt::Display for Trait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name().capitalised())
    }
}

impl FromStr for Trait {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self> {
        text.parse().map(Self::Attribute).or_else(|_| Ok(Self::Skill(text.parse::<Name>()?.lowercase())))
    }
}

/// A Trait's rating: d4 to d12, perhaps with a bonus, as in d12+3.
#[derive(Debug, Clone, Copy, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct TraitDie {
    pub die: Die,
    pub bonus: i8,
}

impl TraitDie {
    pub const AVERAGE: Self = Self { die: Die::D6, bonus: 0 };
    pub const LOWEST: Self = Self { die: Die::D4, bonus: 0 };

    /// Gives it so many die types higher or lower. Past d12 each step is +1, and none goes below d4.
    #[inline]
    pub fn stepped(self, steps: i32) -> Self {
        if steps == 0 {
            return self;
        }
        let above_d12 = if self.die == Die::D12 { self.bonus.max(0) } else { 0 };
        let step = (i32::from(self.die.sides() / 2) + i32::from(above_d12) + steps).max(2);
        let die = Die::with_sides(step.min(6) as usize * 2).unwrap_or(Die::D12);
        let bonus = i32::from(self.bonus - above_d12) + (step - 6).max(0);
        Self { die, bonus: bonus.clamp(i8::MIN.into(), i8::MAX.into()) as i8 }
    }

    /// Counts the die types from d4, which is 0. Past d12 each +1 is one more.
    pub fn rank(self) -> i32 {
        i32::from(self.die.sides() / 2) - 2 + if self.die == Die::D12 { self.bonus.max(0).into() } else { 0 }
    }

    /// Gives what it adds to Parry or Toughness.
    #[inline]
    pub fn half(self) -> i32 {
        let above_d12 = if self.die == Die::D12 { self.bonus.max(0) } else { 0 };
        i32::from(self.die.sides() / 2) + i32::from(above_d12 / 2)
    }
}

impl fmt::Display for TraitDie {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.bonus == 0 { write!(f, "{}", self.die) } else { write!(f, "{}{:+}", self.die, self.bonus) }
    }
}

impl FromStr for TraitDie {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self> {
        let plain = text.replace(['−', '–'], "-");
        let plain = plain.strip_prefix('1').unwrap_or(&plain);
        let (die, bonus) = plain.split_at(plain.find(['+', '-']).unwrap_or(plain.len()));
        let die = die.parse().ok().filter(|die| [Die::D4, Die::D6, Die::D8, Die::D10, Die::D12].contains(die));
        let bonus = if bonus.is_empty() { Some(0) } else { bonus.parse().ok() };
        let rating = die.zip(bonus).map(|(die, bonus)| Self { die, bonus });
        rating.ok_or_else(|| Refusal::new(format!("`{text}` is not a Trait die: d4, d6, d8, d10, d12 or d12+N")))
    }
}

/// Gives the die that is so many types from another, between d4 and d12.
#[inline]
pub fn stepped(die: Die, steps: i32) -> Die {
    TraitDie { die, bonus: 0 }.stepped(steps).die
}

impl Attribute {
    pub fn title(self) -> &'static str {
        match self {
            Self::Agility => "Agility",
            Self::Smarts => "Smarts",
            Self::Spirit => "Spirit",
            Self::Strength => "Strength",
            Self::Vigor => "Vigor",
        }
    }
}
