//! This game's fields of the JSON report.

use serde_json::{Map, Value, json};

use super::panel::abilities;
use crate::{
    engine::{Report, Rules, fields},
    rules::risk::{RiskGame, model::Combatant},
};

impl Report for RiskGame {
    fn report(&self) -> Map<String, Value> {
        fields(json!({ "gm": {}, "stand_in": self.figures.stand_in }))
    }

    fn report_on(&self, one: &Combatant) -> Map<String, Value> {
        let character = &one.stats;
        let sheet = &one.stats.sheet;
        let (actions, minor_actions) = self.actions_left(one);
        fields(json!({
            "abilities": abilities().map(|of| (of.to_string(), json!(sheet.ability(of)))).collect::<Map<_, _>>(),
            "skills": sheet.skills,
            "defense": sheet.defense(),
            "soak": sheet.soak,
            "wound_capacity": sheet.wound_capacity(),
            "wounds": character.wounds,
            "step": character.step,
            "condition": self.figures.track_row(character.step).map(|condition| condition.name.lowercase()),
            "actions": actions,
            "minor_actions": minor_actions,
            "reaction": character.reaction,
            "cover": character.cover,
            "aim": character.aim.and_then(|target| self.roster().find(target)).map(|target| &target.name),
        }))
    }
}
