//! The JSON report: the fields that every game has, around each game's own.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::engine::{
    Combatant, Game, Odds, Progress, Stats,
    abilities::{Abilities, Automation},
};

/// The latest roll that was not damage.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LastRoll {
    pub total: i16,
    pub outcome: Cow<'static, str>,
    pub raises: u8,
    /// Figures that only one game has.
    pub more: Vec<(Cow<'static, str>, i16)>,
}

impl LastRoll {
    pub fn new(total: i32, outcome: &'static str, raises: u8) -> Self {
        Self { total: crate::engine::narrow(total), outcome: outcome.into(), raises, more: Vec::new() }
    }

    fn report(&self) -> Map<String, Value> {
        let mut report = fields(json!({ "total": self.total, "outcome": self.outcome, "raises": self.raises }));
        report.extend(self.more.iter().map(|(key, value)| (key.to_string(), json!(value))));
        report
    }
}

/// Gives the fields of a `json!({…})`.
pub fn fields(object: Value) -> Map<String, Value> {
    if let Value::Object(fields) = object { fields } else { Map::new() }
}

pub(super) fn report<G: Game>(game: &G) -> Map<String, Value> {
    let table = game.table();
    let roster = game.roster();
    let acting = game.queue().into_iter().filter(|slot| slot.progress == Progress::Acting);
    let acting: Vec<_> = acting.flat_map(|slot| slot.members).filter_map(|id| roster.find(id)).collect();
    let turn = acting.iter().find(|one| one.is_standing()).or(acting.first());
    let mut report = fields(json!({
        "rules": game.rule_set().word,
        "round": table.round,
        "turn": turn.map(|one| &one.name),
        "order": game.order().into_iter().filter_map(|id| roster.find(id)).filter(|one| !one.away).map(|one| &one.name).collect::<Vec<_>>(),
        "question": game.question().map(|question| question.word),
        "last_roll": table.last_roll.as_ref().map(LastRoll::report),
        "last_damage": table.last_damage,
        "odds": table.odds.as_ref().map(Odds::report),
    }));
    report.extend(game.report());
    report.insert("combatants".into(), roster.iter().map(|one| combatant(game, one)).collect());
    report
}

fn combatant<G: Game>(game: &G, one: &Combatant<G::Stats>) -> Value {
    let weapons = one.weapons.iter().map(|weapon| (weapon.name.to_string(), json!(weapon.stats)));
    let mut report = fields(json!({
        "name": one.name,
        "label": one.label,
        "side": one.side,
        "group": one.group.as_ref().map(|group| &group.name),
        "hidden": one.hidden,
        "alias": one.alias,
        "away": one.away,
        "note": one.note,
        "states": game.states(one),
        "effects": one.effects.iter().map(|effect| &effect.name).collect::<Vec<_>>(),
        "automation": automation(one),
        "weapons": weapons.collect::<Map<_, _>>(),
    }));
    report.extend(game.report_on(one));
    report.into()
}

/// Says how much of each ability is applied. Two of one name are told apart by their figures.
fn automation<S: Stats>(one: &Combatant<S>) -> Map<String, Value> {
    let mut levels = Map::new();
    for held in one.stats.abilities().into_iter().flat_map(Abilities::iter) {
        let key = [held.title.to_string(), held.entry().into()].into_iter().find(|key| !levels.contains_key(key));
        levels.insert(key.unwrap_or_else(|| format!("{} (power)", held.title)), json!(held.automation()));
    }
    for name in one.stats.homemade() {
        levels.entry(name.to_string()).or_insert(json!(Automation::None));
    }
    levels
}
