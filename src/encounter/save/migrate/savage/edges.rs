//! The Edges that format 1 applied in code, which an old fight now keeps as definitions.

use std::{collections::BTreeMap, sync::LazyLock};

use serde_json::{Value, json};

use crate::encounter::save::migrate::shared::{insert, items};

/// Each definition does what its Edge did in format 1, and is never brought up to date. They are sorted by name, as a
/// fight's book is.
static DEFINITIONS: LazyLock<Vec<Value>> =
    LazyLock::new(|| serde_json::from_str(include_str!("edges.json")).unwrap_or_default());

/// Finds an Edge by any spelling that format 1 knew, such as `hard-to-kill`, `Frenzy (Imp)` or `Hesitant (Minor)`.
fn definition_of(name: &str) -> Option<&'static Value> {
    static BY_KEY: LazyLock<BTreeMap<String, &Value>> = LazyLock::new(|| {
        DEFINITIONS.iter().filter_map(|definition| Some((key_of(definition["name"].as_str()?), definition))).collect()
    });
    BY_KEY.get(&key_of(name)).copied()
}

fn key_of(name: &str) -> String {
    let lower = name.to_lowercase().replace('é', "e");
    let words: Vec<_> = lower.split(|c: char| !c.is_alphanumeric()).collect();
    let is_improved = words.contains(&"imp") || words.contains(&"improved");
    let rest = words.into_iter().filter(|word| !["imp", "improved", "minor", "major"].contains(word));
    is_improved.then_some("improved").into_iter().chain(rest).collect()
}

/// Turns an Edge as an event saved it, such as `hard-to-kill`, into its name.
pub fn spell_out(edge: &mut Value) {
    if let Some(definition) = edge.as_str().and_then(definition_of) {
        *edge = definition["name"].clone();
    }
}

/// Points each Edge that was automated at its definition, and gives the fight a book of those. The others stay names.
pub fn define(table: &mut Value) {
    let mut held = Vec::new();
    for one in items(table, "/roster/present") {
        for edge in items(one, "/stats/sheet/edges") {
            let Some(name) = edge.as_str() else { continue };
            *edge = match definition_of(name) {
                Some(definition) => {
                    held.push(&definition["name"]);
                    json!({ "name": definition["name"], "defined-as": definition["name"] })
                }
                None => json!({ "name": name }),
            };
        }
    }
    let kept: Vec<_> = DEFINITIONS.iter().filter(|definition| held.contains(&&definition["name"])).collect();
    insert(table, "book", json!({ "own": [], "kept": kept }));
}
