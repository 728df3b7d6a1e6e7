//! This game's fields of the JSON report.

use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::super::{Combatant, Savage, traits::Attribute};
use crate::table::fields;

pub fn report(game: &Savage) -> Map<String, Value> {
    fields(json!({  "deck": game.deck.left(), "gm": { "bennies": game.gm_bennies } }))
}

pub fn report_on(game: &Savage, one: &Combatant) -> Map<String, Value> {
    let (fighter, sheet) = (&one.stats, &one.stats.sheet);
    let attributes = Attribute::VARIANTS.iter().map(|&of| (<&str>::from(of).to_owned(), json!(sheet.attribute(of))));
    let skills = sheet.skills.iter().filter_map(|(name, rating)| Some((name.to_string(), json!((*rating)?))));
    fields(json!({
        "wild": sheet.wild,
        "attributes": attributes.collect::<Map<_, _>>(),
        "skills": skills.collect::<Map<_, _>>(),
        "pace": fighter.pace(),
        "parry": one.parry(),
        "toughness": sheet.toughness(),
        "armor": sheet.armor,
        "size": sheet.size,
        "wounds": fighter.wounds,
        "bennies": fighter.bennies,
        "power_points": fighter.power_points,
        "card": game.card_of(one.id),
    }))
}
