//! This game's fields of the JSON report.

use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::super::{
    Combatant, Savage,
    traits::{Attribute, Trait},
};
use crate::engine::fields;

pub fn report(game: &Savage) -> Map<String, Value> {
    fields(json!({ "deck": game.deck.left(), "options": game.switches, "gm": { "bennies": game.gm_bennies } }))
}

pub fn report_on(game: &Savage, one: &Combatant) -> Map<String, Value> {
    let (fighter, sheet, now) = (&one.stats, &one.stats.sheet, game.seen(one));
    let attributes = Attribute::VARIANTS.iter().map(|&of| (<&str>::from(of).to_owned(), json!(now.attribute(of))));
    let skills = sheet
        .skills
        .keys()
        .filter_map(|name| Some((name.to_string(), json!(now.rating(&Trait::Skill(name.clone()))?))));
    fields(json!({
        "wild": sheet.wild,
        "attributes": attributes.collect::<Map<_, _>>(),
        "skills": skills.collect::<Map<_, _>>(),
        "pace": fighter.pace(),
        "parry": now.parry(),
        "toughness": now.toughness(),
        "armor": now.armor(),
        "size": sheet.size,
        "edges": sheet.edges.names(),
        "powers": sheet.power_names().collect::<Vec<_>>(),
        "wounds": fighter.wounds,
        "fatigue": fighter.fatigue,
        "injuries": fighter.injuries.iter().map(|injury| injury.kind).collect::<Vec<_>>(),
        "conviction": fighter.conviction,
        "bennies": fighter.bennies,
        "power_points": fighter.power_points,
        "card": game.card_of(one.id),
    }))
}
