//! A combatant's sheet, and the figures that are derived from it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Abilities, Attribute, Fact, Found, Power, PowerPoints, Quantity, Tally, Topic, Trait, TraitDie, Vehicle, Wounds,
    count_of,
};
use crate::engine::{Name, Result, abilities::Whose};

const USUAL_PACE: u8 = 6;

/// The part of a combatant that changes rarely. `None`, or no entry, is a value that nobody entered.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    pub wild: bool,
    pub attributes: BTreeMap<Attribute, TraitDie>,
    /// A skill without a die is known to be lacking.
    pub skills: BTreeMap<Name, Option<TraitDie>>,
    pub pace: Option<u8>,
    /// This is before any weapon's modifier.
    pub parry: Option<u8>,
    /// This includes Armor and Size.
    pub toughness: Option<u8>,
    pub armor: u8,
    pub size: i8,
    /// These are their Edges, Hindrances and special abilities.
    pub edges: Abilities,
    pub arcane: Option<Trait>,
    pub most_power_points: PowerPoints,
    /// Powers cast before, so that their figures need not be typed again.
    pub powers: Vec<Power>,
    /// These are their other powers, which play by their definitions if they have any.
    pub spells: Abilities,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vehicle: Option<Vehicle>,
}

/// A value that may not have been entered.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Stat {
    Trait(Trait),
    Parry,
    Toughness,
}

impl Sheet {
    pub fn attribute(&self, attribute: Attribute) -> TraitDie {
        self.attributes.get(&attribute).copied().unwrap_or(TraitDie::AVERAGE)
    }

    /// Gives a Trait's die, or `None` when they are unskilled.
    #[inline]
    pub fn rating(&self, of: &Trait) -> Option<TraitDie> {
        match of {
            Trait::Attribute(attribute) => Some(self.attribute(*attribute)),
            Trait::Skill(skill) => self.skills.get(skill).copied().flatten(),
        }
    }

    pub fn base_parry(&self) -> i32 {
        let fighting = || self.skills.get("fighting").copied().flatten();
        self.parry.map_or_else(|| 2 + fighting().map_or(0, TraitDie::half) + self.printed(Quantity::Parry), i32::from)
    }

    pub fn toughness(&self) -> i32 {
        let body =
            || 2 + self.attribute(Attribute::Vigor).half() + i32::from(self.size) + self.printed(Quantity::Toughness);
        self.toughness.map_or_else(|| body().max(1) + i32::from(self.armor), i32::from)
    }

    pub fn base_pace(&self) -> i32 {
        self.pace.map_or_else(|| i32::from(USUAL_PACE) + self.printed(Quantity::Pace), i32::from)
    }

    /// Lists the rules on a quantity that hold whatever is going on in the fight.
    fn standing_rules(&self, of: Quantity) -> impl Iterator<Item = Found<'_>> {
        self.edges.rules(Topic::Quantity(of), Whose::Owner).filter(|found| {
            found.rule.applies(|fact| match fact {
                Fact::WildCard => self.wild,
                Fact::Given(word) => found.figures.has_word(word),
                _ => false,
            })
        })
    }

    /// Adds up what their abilities give to a figure that is derived.
    fn printed(&self, of: Quantity) -> i32 {
        if !self.edges.topics().may_have(Topic::Quantity(of)) {
            return 0;
        }
        Tally::total_of(&self.standing_rules(of).filter(|found| found.rule.is_printed()).collect::<Vec<_>>())
    }

    /// Adds up what their abilities always give to a quantity.
    pub fn always(&self, of: Quantity) -> i32 {
        if !self.edges.topics().may_have(Topic::Quantity(of)) {
            return 0;
        }
        Tally::total_of(&self.standing_rules(of).collect::<Vec<_>>())
    }

    /// Names the abilities that always give to a quantity.
    pub fn giver(&self, of: Quantity) -> Option<Name> {
        let mut names: Vec<_> = self.standing_rules(of).map(|found| &**found.name).collect();
        names.dedup();
        (!names.is_empty()).then(|| Name::nearest_to(&names.join(", ")))
    }

    /// Says whether a value was entered, or follows from something that was.
    pub fn knows(&self, stat: &Stat) -> bool {
        match stat {
            Stat::Trait(Trait::Attribute(attribute)) => self.attributes.contains_key(attribute),
            Stat::Trait(Trait::Skill(skill)) => self.skills.contains_key(skill),
            Stat::Parry if self.vehicle.is_some() => true,
            Stat::Parry => self.parry.is_some() || matches!(self.skills.get("fighting"), Some(Some(_))),
            Stat::Toughness => self.toughness.is_some() || self.attributes.contains_key(&Attribute::Vigor),
        }
    }

    /// Sets a Trait from text, which is a die, or `none` for a skill that is lacking.
    pub fn rate(&mut self, of: Trait, text: &str) -> Result {
        match of {
            Trait::Attribute(attribute) => drop(self.attributes.insert(attribute, text.parse()?)),
            Trait::Skill(skill) if ["none", "unskilled"].contains(&&*text.to_lowercase()) => {
                self.skills.insert(skill, None);
            }
            Trait::Skill(skill) => drop(self.skills.insert(skill, Some(text.parse()?))),
        }
        Ok(())
    }

    /// The one last cast is first.
    pub fn power_names(&self) -> impl Iterator<Item = &Name> {
        self.powers.iter().rev().map(|power| &power.name).chain(self.spells.iter().map(|spell| &spell.title))
    }

    /// Counts the Wounds that they can take and stay up.
    pub fn most_wounds(&self) -> Wounds {
        let by_size = i32::from(self.size / 4).clamp(0, 3);
        let usual = if self.wild || self.vehicle.is_some() { 3 } else { 0 };
        Wounds(count_of(usual + by_size + self.always(Quantity::Wounds)))
    }
}
