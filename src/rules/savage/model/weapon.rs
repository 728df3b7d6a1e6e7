//! Weapons, ammunition, range and cover.

use std::{collections::BTreeSet, fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};
use strum::VariantArray;

use super::{Attribute, Trait, TraitDie};
use crate::{
    dice::{Dice, Die},
    engine,
    engine::{Name, Refusal, Result, refuse, words},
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

/// A thrown weapon's Short range is no longer than this.
const LONGEST_THROW: Inches = Inches(5);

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
    pub damage: WeaponDamage,
    pub ap: u8,
    /// A weapon without one is for melee.
    pub range: Option<Brackets>,
    pub reach: Inches,
    pub parry: i8,
    pub skill: Option<Trait>,
    pub rof: u8,
    /// This much is left in it, if anyone is counting.
    pub shots: Option<Shots>,
    pub capacity: Shots,
    /// Every attack with it is an area attack.
    pub area: bool,
    /// These are the kinds of its damage, such as silver.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kinds: Vec<Name>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub qualities: BTreeSet<Quality>,
    /// This is added to its attack rolls.
    #[serde(default)]
    pub hit: i8,
    /// A raise adds this die, and not a d6.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub raise: Option<Die>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min_strength: Option<TraitDie>,
    /// This many fire as one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub linked: Option<u8>,
}

words! {
    pub enum Quality {
        Heavy,
        TwoHanded,
        OffHand,
        /// It is a part of its owner's body.
        Natural,
        /// It is lying on the ground.
        Dropped,
        /// A Critical Hit has put it out of action.
        Destroyed,
        /// It fires only the way that its vehicle faces.
        Fixed,
        /// An unstable platform is only -1 to it.
        Stabilizer,
        /// An unstable platform does not hinder it.
        ImprovedStabilizer,
        /// It may shoot back, once a round.
        ReactionFire,
    }
}

/// Damage such as `2d6+1`, `str+d6`, `spi+d4`, or a shotgun's `1-3d6`.
#[derive(Debug, Clone, Default, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct WeaponDamage {
    /// The wielder's die of this attribute is rolled first.
    pub attribute: Option<Attribute>,
    pub dice: Dice,
    /// It loses a die with each range beyond Short.
    pub shotgun: bool,
}

impl WeaponDamage {
    pub fn strength_and(dice: Dice) -> Self {
        Self { attribute: Some(Attribute::Strength), dice, shotgun: false }
    }
}

impl From<Dice> for WeaponDamage {
    fn from(dice: Dice) -> Self {
        Self { dice, ..Self::default() }
    }
}

impl fmt::Display for WeaponDamage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(attribute) = self.attribute else {
            return write!(f, "{}{}", if self.shotgun { "1-" } else { "" }, self.dice);
        };
        write!(f, "{:.3}", Trait::Attribute(attribute).to_string())?;
        match (self.dice.is_fixed(), self.dice.bonus()) {
            (true, 0) => Ok(()),
            (true, bonus) => write!(f, "{bonus:+}"),
            (false, _) => write!(f, "+{}", self.dice),
        }
    }
}

impl FromStr for WeaponDamage {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.trim().to_lowercase().replace(['−', '–'], "-");
        for &attribute in Attribute::VARIANTS {
            let name: &str = attribute.into();
            let Some(rest) = lower.strip_prefix(name).or_else(|| lower.strip_prefix(name.get(..3)?)) else { continue };
            let dice = match rest.trim() {
                "" => Dice::default(),
                rest if rest.starts_with(['+', '-']) => rest.parse().map_err(Refusal::new)?,
                _ => refuse!("`{text}` is not damage such as 2d6+1 or str+d6"),
            };
            return Ok(Self { attribute: Some(attribute), dice, shotgun: false });
        }
        match lower.strip_prefix("1-").filter(|nearest| nearest.contains('d')) {
            Some(nearest) => Ok(Self { attribute: None, dice: nearest.parse().map_err(Refusal::new)?, shotgun: true }),
            None => Ok(text.parse::<Dice>().map_err(Refusal::new)?.into()),
        }
    }
}

/// The default is bare hands.
impl Default for WeaponStats {
    fn default() -> Self {
        Self {
            damage: WeaponDamage::strength_and(Dice::default()),
            ap: 0,
            range: None,
            reach: Inches(0),
            parry: 0,
            skill: None,
            rof: 1,
            shots: None,
            capacity: Shots(0),
            area: false,
            kinds: Vec::new(),
            qualities: BTreeSet::new(),
            hit: 0,
            raise: None,
            min_strength: None,
            linked: None,
        }
    }
}

impl WeaponStats {
    pub fn is_ranged(&self) -> bool {
        self.range.is_some()
    }

    pub fn skill(&self) -> Trait {
        match &self.skill {
            Some(skill) => skill.clone(),
            None if self.is_thrown() => Trait::ATHLETICS,
            None if self.is_ranged() => Trait::SHOOTING,
            None => Trait::FIGHTING,
        }
    }

    /// Says whether it is thrown by hand, which a short range and Strength damage show.
    pub fn is_thrown(&self) -> bool {
        self.damage.attribute == Some(Attribute::Strength)
            && self.range.is_some_and(|range| range.start_of(Range::Medium) <= LONGEST_THROW)
    }

    #[inline]
    pub fn is(&self, quality: Quality) -> bool {
        !self.qualities.is_empty() && self.qualities.contains(&quality)
    }

    #[inline]
    pub fn is_usable(&self) -> bool {
        !self.is(Quality::Dropped) && !self.is(Quality::Destroyed)
    }

    /// Gives what linked weapons add to hit. They add twice that to damage.
    #[inline]
    pub fn link_bonus(&self) -> i32 {
        self.linked.map_or(0, |count| count.min(4) / 2).into()
    }

    /// Says whether it is fit for a free attack.
    pub fn is_plain_melee(&self) -> bool {
        !self.is_ranged() && !self.area && self.shots.is_none() && self.is_usable()
    }

    pub fn can_reload(&self) -> bool {
        self.shots.is_some_and(|left| left < self.capacity)
    }
}

pub const UNARMED: &str = "unarmed";

pub fn unarmed() -> Weapon {
    Weapon { name: Name::fixed(UNARMED), stats: WeaponStats::default() }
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

    /// Gives the distance beyond which a range begins.
    pub fn start_of(self, range: Range) -> Inches {
        let [short, medium, long] = self.0;
        match range {
            Range::Short => Inches(0),
            Range::Medium => short,
            Range::Long => medium,
            Range::Extreme => long,
        }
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
