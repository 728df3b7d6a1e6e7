//! This game's fields of the JSON report.

use serde_json::{Map, Value, json};

use super::{
    super::{Combatant, RiskGame},
    panel::abilities,
};
use crate::engine::{Game, fields};

pub fn report(game: &RiskGame) -> Map<String, Value> {
    fields(json!({ "gm": {}, "stand_in": game.figures.stand_in }))
}

pub fn report_on(game: &RiskGame, one: &Combatant) -> Map<String, Value> {
    let (character, sheet, (actions, minor_actions)) = (&one.stats, &one.stats.sheet, game.left(one));
    fields(json!({
        "abilities": abilities().map(|of| (of.to_string(), json!(sheet.ability(of)))).collect::<Map<_, _>>(),
        "skills": sheet.skills,
        "defense": sheet.defense(),
        "soak": sheet.soak,
        "wound_capacity": sheet.wound_capacity(),
        "wounds": character.wounds,
        "step": character.step,
        "condition": game.figures.condition(character.step).map(|condition| condition.name.lowercase()),
        "actions": actions,
        "minor_actions": minor_actions,
        "reaction": character.reaction,
        "cover": character.cover,
        "aim": character.aim.and_then(|target| game.roster().find(target)).map(|target| &target.name),
    }))
}
