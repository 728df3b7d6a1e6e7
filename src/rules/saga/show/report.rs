//! This game's fields of the JSON report.

use serde_json::{Map, Value, json};

use crate::{
    engine::{Report, Side, fields},
    rules::saga::{
        Saga,
        model::{Combatant, GM_DIE, score},
    },
};

impl Report for Saga {
    fn report(&self) -> Map<String, Value> {
        fields(json!({ "gm": { "action_dice": self.gm_dice, "action_die": GM_DIE }, "surprise": self.surprise_round }))
    }

    fn report_on(&self, one: &Combatant) -> Map<String, Value> {
        let character = &one.stats;
        let sheet = &one.stats.sheet;
        let actions = character.actions;
        fields(json!({
            "level": sheet.level(),
            "hp": character.hp,
            "max_hp": sheet.most_hp(),
            "step": character.step,
            "penalty": character.step.penalty(),
            "reflex": character.reflex(),
            "fortitude": character.fortitude(),
            "will": character.will(),
            "threshold": character.threshold(),
            "initiative": sheet.initiative.unwrap_or(0),
            "count": self.order.place_of(one.id).map(|place| place.rank.total),
            "con": score(sheet.constitution),
            "sr": character.sr,
            "dr": sheet.dr,
            "skills": sheet.skills,
            "actions": { "standard": actions.standard, "move": actions.movement, "swift": actions.swift },
            "action_dice": if one.side == Side::Party { character.action_dice.0 } else { 0 },
            "action_die": one.action_die(),
            "force_points": character.force_points,
        }))
    }
}
