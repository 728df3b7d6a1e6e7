//! What has changed since format 1 in Savage Worlds.

use serde_json::{Value, json};

use super::shared::items;

/// Changes the state, which is what a save holds under `state.savage`.
pub fn state(state: &mut Value) {
    for item in items(state, "/agenda") {
        for place in ["/do/need", "/ask/value"] {
            if let Some(unknown) = item.pointer_mut(place) {
                key_the_unknown(unknown);
            }
        }
    }
}

/// Changes an event, which is what an entry of the log holds under `savage`. None has changed.
pub fn event(_event: &mut Value) {}

/// Turns `[0, "parry"]` or `[0, {"trait": "Fighting"}]` into the `who` and `key` that other games saved.
fn key_the_unknown(unknown: &mut Value) {
    if let Some([who, stat]) = unknown.as_array().map(Vec::as_slice)
        && let Some(word) = stat.get("trait").unwrap_or(stat).as_str()
    {
        *unknown = json!({ "who": who, "key": word.to_lowercase() });
    }
}
