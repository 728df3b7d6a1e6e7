//! An attack: what the GM says about it, and its dice on their way to the target.

use serde::{Deserialize, Serialize};

use super::{Check, Cover, Deed, Inches, Range, TraitRoll, Weapon};
use crate::{
    dice::{Throw, Throws},
    engine::{Id, Modifiers, Name, narrow, words},
};

impl Called {
    pub fn penalty(self) -> i32 {
        match self {
            Self::None => 0,
            Self::Limb => -2,
            Self::Hand | Self::Head | Self::Vitals => -4,
        }
    }
}

impl Light {
    pub fn penalty(self) -> i32 {
        match self {
            Self::Lit => 0,
            Self::Dim => -2,
            Self::Dark => -4,
            Self::Pitch => -6,
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AttackOptions {
    pub weapon: Option<Name>,
    pub range: Option<Range>,
    pub distance: Option<Inches>,
    pub cover: Cover,
    pub light: Light,
    pub called: Called,
    /// The Armor of the spot that is hit, if it differs from the rest.
    pub armor: Option<u8>,
    /// How many dice: the Rate of Fire, or Frenzy's.
    pub dice: Option<u8>,
    /// Other attackers in melee with the target.
    pub gang: u8,
    pub wild: bool,
    pub drop: bool,
    pub unarmed_defender: bool,
    pub unstable: bool,
    /// Counts as Aimed, though no turn was seen to be spent on it.
    pub aimed: bool,
    pub area: bool,
    pub modifier: i16,
    /// Lets an Extra Soak.
    pub soak: bool,
}

/// One die of an attack whose weapon has been settled.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strike {
    pub by: Id,
    pub target: Id,
    /// Everyone caught, if it is an area attack.
    pub area: Vec<Id>,
    pub weapon: Weapon,
    /// What the tactics add to damage.
    pub damage: Modifiers,
    pub armor: Option<u8>,
    pub soak: bool,
}

impl Strike {
    /// Whether it must reach the target's Parry, and not the usual Target Number.
    pub fn is_parried(&self) -> bool {
        !self.weapon.stats.is_ranged() && self.area.is_empty()
    }

    pub fn targets(&self) -> &[Id] {
        if self.area.is_empty() { std::slice::from_ref(&self.target) } else { &self.area }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Volley {
    pub who: Id,
    /// One for each die.
    pub checks: Vec<Check>,
    /// The best that they have been rolled so far.
    pub rolls: Vec<TraitRoll>,
}

impl Volley {
    pub fn deed(&self) -> Deed {
        let mut targets: Vec<_> = self.checks.iter().filter_map(Check::strike).map(|strike| strike.target).collect();
        targets.sort();
        targets.dedup();
        match self.checks.first().map(Check::deed) {
            Some(Deed::Attacks { weapon, melee, .. }) => Deed::Attacks { targets, weapon, melee },
            _ => Deed::Rolls,
        }
    }
}

/// All the dice of one throw.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Handful {
    Thrown { dice: Throws, wild: Option<Throw> },
    Typed { dice: Vec<i16>, wild: Option<i16> },
}

impl Handful {
    pub fn totals(&self) -> (Vec<i16>, Option<i16>) {
        let total = |throw: Throw| narrow(throw.total());
        match self {
            Self::Thrown { dice, wild } => (dice.iter().map(total).collect(), wild.map(total)),
            Self::Typed { dice, wild } => (dice.clone(), *wild),
        }
    }

    /// The Wild Die takes the place of the lowest die, if it is better.
    pub fn kept(&self) -> Vec<i16> {
        let (mut dice, wild) = self.totals();
        dice.iter_mut().min().into_iter().for_each(|lowest| *lowest = wild.unwrap_or(0).max(*lowest));
        dice
    }

    pub fn is_botched(&self) -> bool {
        let (dice, wild) = self.totals();
        is_botch(dice.iter().filter(|&&face| face == 1).count(), dice.len(), wild.map(|wild| wild == 1))
    }
}

/// More than half of all the dice show 1, and the Wild Die, if there is one, is among them.
pub fn is_botch(ones: usize, dice: usize, wild_one: Option<bool>) -> bool {
    let wild = usize::from(wild_one.is_some());
    wild_one != Some(false) && (ones + wild) * 2 > dice + wild
}

/// The attacks that are still to be made.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mob {
    /// The next is last.
    pub attackers: Vec<Id>,
    /// The next is first.
    pub targets: Vec<Id>,
    pub tactics: AttackOptions,
    pub attacks: u16,
    pub hits: u16,
}

words! {
    pub enum Called { None, Limb, Hand, Head, Vitals }
}

words! {
    pub enum Light { Lit, Dim, Dark, Pitch }
}
