//! The questions and tasks of a format-1 fight.
//!
//! Format 1 worked out an attack's modifiers as it was declared, and saved only their sum and reasons. They stay as
//! they are, except for those that an Edge's rule now adds as the dice are rolled.

use serde_json::{Value, json};

use super::edges;
use crate::encounter::save::migrate::shared::{insert, items, rename, take};

/// Changes one item of the agenda.
pub fn item(item: &mut Value) {
    for (_, kinds) in item.as_object_mut().into_iter().flatten() {
        for (kind, inner) in kinds.as_object_mut().into_iter().flatten() {
            match (kind.as_str(), inner) {
                ("need" | "value", unknown) => key_the_unknown(unknown),
                ("roll" | "confirm", inner) => check(inner),
                ("reroll", Value::Array(check_and_roll)) => {
                    if let Some(first) = check_and_roll.first_mut() {
                        check(first);
                    }
                }
                ("roll-volley" | "reroll-volley", volley) => {
                    for die in items(volley, "/checks") {
                        check(die);
                    }
                }
                ("roll-damage" | "reroll-damage" | "hit" | "damage", inner) => hit(inner),
                ("mob", inner) => mob(inner),
                _ => {}
            }
        }
    }
}

/// Turns `[0, "parry"]` or `[0, {"trait": "Fighting"}]` into the `who` and `key` that other games saved.
fn key_the_unknown(unknown: &mut Value) {
    if let Some([who, stat]) = unknown.as_array().map(Vec::as_slice)
        && let Some(word) = stat.get("trait").unwrap_or(stat).as_str()
    {
        *unknown = json!({ "who": who, "key": word.to_lowercase() });
    }
}

/// Takes the modifier with this reason out of a check or a hit, and says whether it was there.
fn take_modifier(of: &mut Value, reason: &str) -> bool {
    let Some(modifiers) = of.get_mut("modifiers").and_then(Value::as_array_mut) else { return false };
    modifiers.extract_if(.., |modifier| modifier[1] == reason).count() > 0
}

fn check(check: &mut Value) {
    let by_benny = take_modifier(check, "Elan");
    insert(check, "rerolls", json!({ "by_benny": by_benny, "free_used": false }));

    let Some(strike) = check.pointer_mut("/purpose/attack") else { return };
    let Some(Value::Array(damage)) = take(strike, "damage") else { return };
    let options: Vec<_> = damage.iter().map(damage_option).collect();
    // The means have no `shot`, since range, cover and the like are among the modifiers already.
    let means = json!({ "weapon": strike["weapon"], "options": options });
    insert(check, "means", means);
    take_modifier(check, "Dodge");
}

/// Makes an option that adds one modifier to an attack's damage, and does nothing else.
fn damage_option(modifier: &Value) -> Value {
    let (amount, reason) = (&modifier[0], &modifier[1]);
    json!({ "word": reason, "name": reason, "rules": [{ "add": { "to": "damage", "by": amount } }] })
}

fn hit(hit: &mut Value) {
    let rerolled = take_modifier(hit, "No Mercy");
    insert(hit, "rerolled", rerolled.into());
    if let Some(edge) = hit.get_mut("doubled") {
        edges::spell_out(edge);
    }
}

fn mob(mob: &mut Value) {
    rename(mob, "tactics", "options");
    let Some(options) = mob.get_mut("options") else { return };
    let mut uses = Vec::new();
    for (flag, word) in [("wild", "wild"), ("drop", "drop"), ("unarmed_defender", "unarmed"), ("unstable", "unstable")]
    {
        if take(options, flag) == Some(true.into()) {
            uses.push(word);
        }
    }
    insert(options, "uses", uses.into());
    if let Some(cover) = options.get_mut("cover") {
        *cover = json!([cover]);
    }
    if let Some(gang) = options.get_mut("gang") {
        *gang = if *gang == 0 { json!("nobody") } else { json!({ "count": gang }) };
    }
}
