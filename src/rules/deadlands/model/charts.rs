//! The game's tables and its rule switches, which a GM may change.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{ActionPoints, ChipColour, Spot, Trait, Wounds};
use crate::engine::{Name, Tables, words};

/// The game's tables, which a GM may house-rule. The built-in ones are `assets/deadlands.json`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Charts {
    action_points: Vec<PointsRow>,
    /// The points for any Quickness roll that is no bust.
    least_action_points: ActionPoints,
    locations: Vec<LocationRow>,
    pub extra_dice: BTreeMap<Spot, u8>,
    pub location_when_fightin: i8,
    pub location_at_point_blank: i8,
    pub location_by_height: BTreeMap<Name, i8>,
    pub shootin: Situations,
    pub fightin: Situations,
    pub partial_light: Vec<Name>,
    pub partial_light_beyond_yards: u16,
    pub called_shots: BTreeMap<Name, CalledShot>,
    /// The wound levels, from one wound to five.
    wounds: [WoundRow; 5],
    chips: BTreeMap<ChipColour, ChipRow>,
    pub chips_a_session: u8,
    pub aptitudes: BTreeMap<Trait, Vec<Name>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PointsRow {
    from: i16,
    points: ActionPoints,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct LocationRow {
    up_to: u8,
    spot: Spot,
}

/// The modifiers to one kind of attack, by the names that the GM types.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Situations {
    pub moving: BTreeMap<Name, i8>,
    pub light: BTreeMap<Name, i8>,
    pub also: BTreeMap<Name, i8>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CalledShot {
    pub modifier: i8,
    pub spot: Spot,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WoundRow {
    pub name: Name,
    pub penalty: i8,
    pub bleeds: u8,
    pub stun_tn: u8,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChipRow {
    pub wounds: Wounds,
    pub wind: u16,
    /// How many the Fate Pot has. With none, the colour is the Marshal's to award, and is gone once spent.
    pub in_pot: u8,
}

impl Charts {
    pub fn action_points(&self, quickness: i32) -> ActionPoints {
        self.action_points
            .iter()
            .rfind(|row| quickness >= row.from.into())
            .map_or(self.least_action_points, |row| row.points)
    }

    pub fn spot(&self, location: i32) -> Spot {
        self.locations.iter().find(|row| location <= row.up_to.into()).map_or(Spot::Noggin, |row| row.spot)
    }

    /// Gives the row of a wound level. There is none for no wounds.
    pub fn wound(&self, level: Wounds) -> Option<&WoundRow> {
        self.wounds.get(usize::from(level.min(Wounds::MAIMED).0).checked_sub(1)?)
    }

    pub fn chip(&self, colour: ChipColour) -> ChipRow {
        self.chips.get(&colour).copied().unwrap_or_default()
    }

    pub fn trait_of(&self, aptitude: &Name) -> Option<Trait> {
        self.aptitudes.iter().find(|(_, all)| all.contains(aptitude)).map(|(of, _)| *of)
    }
}

impl Tables for Charts {
    fn check(&self) -> Result<(), (&'static str, String)> {
        let most = self.action_points.iter().map(|row| row.points).chain([self.least_action_points]).max();
        let faults = [
            (
                "action_points",
                !self.action_points.is_sorted_by(|a, b| a.from < b.from),
                "each row's `from` must be higher than the last",
            ),
            ("action_points", most > Some(ActionPoints(20)), "a row can give at most 20 points"),
            (
                "locations",
                !self.locations.is_sorted_by(|a, b| a.up_to < b.up_to),
                "each row's `up_to` must be higher than the last",
            ),
            ("locations", self.locations.last().is_none_or(|row| row.up_to != 20), "the last row must go up to 20"),
            ("chips", self.chips.len() != ChipColour::ALL.len(), "it needs white, red, blue and legend"),
        ];
        faults.into_iter().find(|(_, wrong, _)| *wrong).map_or(Ok(()), |(key, _, why)| Err((key, why.into())))
    }
}

words! {
    /// What actions are paid with: Action Points, or the book's cards.
    pub enum InitiativeRule { Points, Cards }
}

words! {
    /// Whether a hit on which chips were spent skips the stun roll, or has one for the wounds that remain.
    pub enum StunRule { Skipped, Remaining }
}
