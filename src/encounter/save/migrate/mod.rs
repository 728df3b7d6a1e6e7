//! Bringing a format-1 save up to today's format, once, as it is opened.
//!
//! No type of the old format is kept. This file walks the history, and the others change one state or
//! one event, as JSON. They are given whatever the file holds, so they pass over what they do not
//! recognise, and leave it to today's types to refuse.

mod deadlands;
mod savage;
mod shared;

use std::{error::Error, sync::Arc};

use serde::Deserialize;
use serde_json::{
    Value, json,
    value::{RawValue, to_raw_value},
};

use super::{
    Step, StepKind,
    format::Save,
    log::{self, StepLog},
    step::{SavedStep, apply_patch},
    summary::{Member, Overview},
};
use crate::{
    encounter::fight::Fight,
    engine::{BadJson, Round, from_value, parse_changed_json, parse_json, to_value},
};

/// Changes a whole state, which is under its game's name. A game goes first, and so sees format 1 as it was.
fn migrate_state(state: &mut Value) {
    for (game, state) in state.as_object_mut().into_iter().flatten() {
        if game == "savage" {
            savage::state(state);
        }
        shared::state(state);
    }
}

/// Changes one entry of a log, which is under its game's name.
fn migrate_entry(entry: &mut Value) {
    for (game, event) in entry.as_object_mut().into_iter().flatten() {
        match game.as_str() {
            "savage" => savage::event(event),
            "saga" => {
                shared::name_field(event, "damage-rolled", "sum");
                shared::name_field(event, "action-dice", "sum");
            }
            "deadlands" => deadlands::event(event),
            "risk" => shared::name_field(event, "damage", "parts"),
            _ => {}
        }
    }
}

/// This is a step of format 1, with its log and its patch unread.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OldStep {
    command: String,
    log: Box<RawValue>,
    patch: Box<RawValue>,
}

/// Reads a format-1 save as if today's release had written it.
pub(super) fn from_format_1(text: &str) -> Result<Save<Fight, Arc<Step>>, BadJson> {
    #[derive(Deserialize)]
    struct Present {
        state: Fight,
    }

    let Save::<Value, OldStep> { _format, title, _summary, state: old_state, history, undone } = parse_json(text)?;
    let mut state = old_state.clone();
    migrate_state(&mut state);
    let Present { state } = parse_changed_json(&json!({ "state": state }), text)?;
    let history = migrate_steps(history, &old_state, &state);
    let undone = migrate_steps(undone, &old_state, &state);
    Ok(Save { _format, title, _summary, state, history, undone })
}

/// A walk goes through the states of a history, and holds the one it is at in both formats.
struct Walk {
    old: Value,
    new: Value,
}

impl Walk {
    /// Follows an old patch, and gives the new patch that makes the same move.
    fn follow(&mut self, old_patch: &RawValue) -> Result<Box<RawValue>, Box<dyn Error>> {
        apply_patch(&mut self.old, old_patch)?;
        let mut migrated = self.old.clone();
        migrate_state(&mut migrated);
        // A patch is applied to what today's types write, which has their defaults and their spelling.
        let next = to_value(&from_value::<Fight>(&migrated)?)?;
        let patch = to_raw_value(&json_patch::diff(&self.new, &next))?;
        self.new = next;
        Ok(patch)
    }
}

/// Migrates the steps to undo, or those to redo. From a damaged one on, they keep their logs and have no patch.
fn migrate_steps(steps: Vec<OldStep>, old_present: &Value, present: &Fight) -> Vec<Arc<Step>> {
    let mut walk = to_value(present).ok().map(|new| Walk { old: old_present.clone(), new });
    let mut migrated = Vec::new();
    for step in steps.into_iter().rev() {
        let patch = walk.as_mut().and_then(|walk| walk.follow(&step.patch).ok());
        if patch.is_none() {
            walk = None;
        }
        migrated.push(Arc::new(Step::from(SavedStep {
            kind: kind_of(&step.command),
            command: step.command,
            // Format 1 saved no mark, and its bookmarks hashed the log in just this way.
            mark: log::mark_of(&serde_json::from_str::<Value>(step.log.get()).ok()),
            log: migrate_log(step.log),
            patch: patch.unwrap_or_else(|| RawValue::NULL.to_owned()),
            record: None,
            swap: None,
        })));
    }
    migrated.reverse();
    migrated
}

/// Tells a step's kind from its command, which is all that format 1 saved of it.
fn kind_of(command: &str) -> StepKind {
    match command.split_whitespace().next().unwrap_or_default().to_lowercase().as_str() {
        "ok" => StepKind::Default,
        "recruit" => StepKind::Recruit,
        "party" => StepKind::Party,
        "reinforce" => StepKind::Reinforce,
        "tables" => StepKind::Tables,
        _ => StepKind::Line,
    }
}

/// Migrates each entry of a log. One that cannot be read even then is kept as it was.
fn migrate_log(old: Box<RawValue>) -> StepLog {
    let migrate = |old: &RawValue| {
        let mut entry = serde_json::from_str(old.get()).ok()?;
        migrate_entry(&mut entry);
        to_raw_value(&entry).ok().filter(|new| log::read_entry(new).is_some())
    };
    let Some(entries) = log::split(&old) else { return old.into() };
    let entries: Vec<_> = entries.into_iter().map(|old| migrate(old).unwrap_or_else(|| old.to_owned())).collect();
    to_raw_value(&entries).unwrap_or(old).into()
}

/// Reads an overview from a format-1 state as it stands, since that format saved none.
pub(super) fn overview(state: &Value) -> Option<Overview> {
    let (game, state) = state.as_object()?.iter().next()?;
    let rules = state.get("edition").and_then(Value::as_str).unwrap_or(game);
    let round = Round::deserialize(state.pointer("/table/round")?).ok()?;
    let fought = state.pointer("/table/fought")?.as_bool()?;
    let members = Vec::<Member>::deserialize(state.pointer("/table/roster/present")?).ok()?;
    Some(Overview::new(rules, round, fought, &members))
}
