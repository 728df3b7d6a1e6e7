//! What has changed since format 1 in Savage Worlds.

mod agenda;
mod edges;

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::shared::{insert, items, rename};
use crate::encounter::rule_sets;

/// Format 1 had the Injury Table in code and no Fear Table, so an old fight gets the stock tables.
static CHARTS: LazyLock<Option<Value>> = LazyLock::new(|| {
    let swade = rule_sets().into_iter().find(|rules| rules.word == "swade")?;
    serde_json::from_str(swade.tables?).ok()
});
/// A weapon that does Strength damage is now taken to be thrown if its Short range is no longer than this.
const LONGEST_THROW: u16 = 5;

/// Changes the state, which is what a save holds under `state.savage`.
pub fn state(state: &mut Value) {
    rename(state, "stirred", "anyone_acted");
    rename(state, "tactics", "tactician_cards");
    insert(state, "charts", json!(*CHARTS));
    if let Some(table) = state.get_mut("table") {
        edges::define(table);
    }
    for one in items(state, "/table/roster/present") {
        combatant(one);
    }
    for item in items(state, "/agenda") {
        agenda::item(item);
    }
}

fn combatant(one: &mut Value) {
    if let Some(sheet) = one.pointer_mut("/stats/sheet") {
        rename(sheet, "unpriced", "spells");
        for power in items(sheet, "/spells") {
            *power = json!({ "name": power });
        }
    }
    if let Some(turn) = one.pointer_mut("/stats/turn") {
        rename(turn, "frenzied", "used_limited_action");
    }
    for running in items(one, "/stats/states/timers") {
        timer(running);
    }
    for weapon in items(one, "/weapons") {
        if let Some(stats) = weapon.get_mut("stats") {
            keep_skill(stats);
        }
    }
}

/// Names Shooting on a weapon that was used with it for want of a skill, and would now be thrown with Athletics.
fn keep_skill(weapon: &mut Value) {
    let uses_strength = weapon["damage"].as_str().is_some_and(|damage| damage.to_lowercase().starts_with("str"));
    let short = weapon["range"].as_str().and_then(|range| range.split('/').next()?.parse::<u16>().ok());
    if weapon["skill"].is_null() && uses_strength && short.is_some_and(|short| short <= LONGEST_THROW) {
        insert(weapon, "skill", "Shooting".into());
    }
}

fn timer(timer: &mut Value) {
    rename(timer, "lapse", "state");
    if timer["cause"] == "wild-attack" {
        insert(timer, "cause", json!({ "by": "Wild Attack" }));
    }
}

/// Changes an event, which is what an entry of the log holds under `savage`.
pub fn event(event: &mut Value) {
    for edge in items(event, "/drew/edges") {
        edges::spell_out(edge);
    }
    for place in ["/volley/frenzy", "/damage-rolled/doubled", "/stays-up/1", "/luck/edge"] {
        if let Some(edge) = event.pointer_mut(place) {
            edges::spell_out(edge);
        }
    }
    if let Some(impact) = event.pointer_mut("/hurt/1") {
        rename(impact, "toll", "result");
    }
    if let Some(started) = event.pointer_mut("/lapsed/1") {
        timer(started);
    }
    if let Some(ran) = event.get_mut("ran") {
        insert(ran, "sides", 6.into());
    }
    if let Some(maintained) = event.get_mut("maintained") {
        insert(maintained, "paid", 1.into());
    }
}
