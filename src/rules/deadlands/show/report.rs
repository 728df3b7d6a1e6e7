//! This game's fields of the JSON report.

use serde_json::{Map, Value, json};

use super::panel::traits;
use crate::{
    engine::{Report, fields},
    rules::deadlands::{
        Deadlands,
        model::{ChipColour, Combatant, WoundTrack},
    },
};

fn by_colour(count: impl Fn(ChipColour) -> usize) -> Map<String, Value> {
    ChipColour::ALL.into_iter().map(|colour| (colour.to_string(), json!(count(colour)))).collect()
}

impl Report for Deadlands {
    fn report(&self) -> Map<String, Value> {
        fields(json!({
            "gm": { "chips": by_colour(|colour| self.marshals_chips.of(colour).into()) },
            "pot": by_colour(|colour| self.in_pot(colour)),
            "options": { "initiative": self.initiative, "stun": self.stun_rule },
        }))
    }

    fn report_on(&self, one: &Combatant) -> Map<String, Value> {
        let character = &one.stats;
        let sheet = &one.stats.sheet;
        fields(json!({
            "traits": traits().map(|of| (of.to_string(), json!(sheet.pool(of)))).collect::<Map<_, _>>(),
            "aptitudes": sheet.aptitudes.iter().map(|(name, aptitude)| (name.to_string(), json!(aptitude.level))).collect::<Map<_, _>>(),
            "size": sheet.size(),
            "armor": sheet.armor,
            "action_points": usize::from(character.points.0) + character.cards.len(),
            "cards": character.cards,
            "sleeve": character.sleeve,
            "wounds": WoundTrack::ALL.into_iter().map(|track| (track.to_string(), json!(character.body.at(track)))).collect::<Map<_, _>>(),
            "penalty": self.wound_penalty(one.id),
            "wind": character.wind(),
            "chips": by_colour(|colour| character.chips.of(colour).into()),
        }))
    }
}
