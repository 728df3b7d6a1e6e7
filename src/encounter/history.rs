//! Undo and redo.
//!
//! Each step holds the way to the state on its other side. While it is recent that is the state itself,
//! which costs a key press nothing. What is saved is a JSON patch: snapshots would be too big, and
//! replaying commands would break when a rule is corrected.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use json_patch::PatchOperation;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::fight::{Entry, Fight};
use crate::engine::{Refusal, Result};

/// So many steps keep their states. All would take too much memory.
const RECENT: usize = 32;
const DEEPEST: usize = 40;

#[derive(Debug, Clone, Default)]
pub struct History {
    done: Vec<Arc<Step>>,
    /// The next to redo is last.
    undone: Vec<Arc<Step>>,
}

#[derive(Debug, Deserialize)]
#[serde(from = "Saved<Box<RawValue>, String, Vec<Entry>>")]
pub struct Step {
    pub command: String,
    pub log: Vec<Entry>,
    /// This side and the other, for as long as the step is recent.
    states: Mutex<Option<[Arc<Fight>; 2]>>,
    patch: OnceLock<Box<RawValue>>,
}

/// A step as it is in a file, owned when read and borrowed when written.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved<Patch, Command, Log> {
    command: Command,
    log: Log,
    patch: Patch,
}

impl From<Saved<Box<RawValue>, String, Vec<Entry>>> for Step {
    fn from(saved: Saved<Box<RawValue>, String, Vec<Entry>>) -> Self {
        Self { patch: saved.patch.into(), ..Self::new(saved.command, saved.log, None) }
    }
}

impl Step {
    fn new(command: String, log: Vec<Entry>, states: Option<[Arc<Fight>; 2]>) -> Self {
        Self { command, log, states: Mutex::new(states), patch: OnceLock::new() }
    }

    fn states(&self) -> MutexGuard<'_, Option<[Arc<Fight>; 2]>> {
        self.states.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn patch(&self) -> serde_json::Result<&RawValue> {
        // Cloned, so that an undo never waits for the diff. They are let go only once there is a patch.
        let states = self.states().clone();
        if let (None, Some([from, to])) = (self.patch.get(), states) {
            let patch = to_raw_value(&json_patch::diff(&serde_json::to_value(from)?, &serde_json::to_value(to)?))?;
            self.patch.get_or_init(|| patch);
        }
        Ok(self.patch.get().map_or(RawValue::NULL, |patch| patch))
    }

    /// On one line.
    pub fn json(&self) -> serde_json::Result<String> {
        serde_json::to_string(&Saved { command: &self.command, log: &self.log, patch: self.patch()? })
    }

    pub fn other_side(&self, present: &Fight) -> std::result::Result<Arc<Fight>, Box<dyn std::error::Error>> {
        if let Some([_, other]) = self.states().clone() {
            return Ok(other);
        }
        let mut state = serde_json::to_value(present)?;
        let patch: json_patch::Patch = serde_json::from_str(self.patch()?.get())?;
        // We write neither, and a few of them could double the state again and again, or nest it without end.
        if patch.iter().any(|change| {
            matches!(change, PatchOperation::Copy(_) | PatchOperation::Move(_)) || change.path().count() > DEEPEST
        }) {
            return Err("its patch copies, moves or reaches too deep".into());
        }
        json_patch::patch(&mut state, &patch)?;
        // Through text, since a second deserialiser would add a tenth to the program and its build.
        let fight: Fight = serde_json::from_str(&state.to_string())?;
        fight.validate()?;
        Ok(Arc::new(fight))
    }
}

impl History {
    pub fn new(done: Vec<Arc<Step>>, undone: Vec<Arc<Step>>) -> Self {
        Self { done, undone }
    }

    pub fn done(&self) -> &[Arc<Step>] {
        &self.done
    }

    pub fn undone(&self) -> &[Arc<Step>] {
        &self.undone
    }

    pub fn without_undone(&self) -> Self {
        Self::new(self.done.clone(), Vec::new())
    }

    pub fn record(&mut self, command: String, log: Vec<Entry>, before: &Arc<Fight>, after: &Arc<Fight>) {
        self.done.push(Arc::new(Step::new(command, log, Some([after, before].map(Arc::clone)))));
        self.undone.clear();
        // A step that cannot be made a patch keeps its states, and saving reports why.
        if let Some(old) = self.done.iter().nth_back(RECENT).filter(|old| old.patch().is_ok()) {
            *old.states() = None;
        }
    }

    pub fn forget(&mut self, latest: usize) {
        self.done.truncate(self.done.len().saturating_sub(latest));
    }

    /// Gives the step that was undone.
    pub fn undo(&mut self, present: &mut Arc<Fight>) -> Result<Arc<Step>> {
        cross(&mut self.done, &mut self.undone, present, "undo")
    }

    pub fn redo(&mut self, present: &mut Arc<Fight>) -> Result<Arc<Step>> {
        cross(&mut self.undone, &mut self.done, present, "redo")
    }
}

/// Moves the latest step from one stack to the other, and the present with it.
fn cross(
    from: &mut Vec<Arc<Step>>,
    to: &mut Vec<Arc<Step>>,
    present: &mut Arc<Fight>,
    verb: &str,
) -> Result<Arc<Step>> {
    let step = from.last().cloned().ok_or_else(|| Refusal::new(format!("there is nothing to {verb}")))?;
    let damaged =
        |why| Refusal::new(format!("cannot {verb} `{}`, since its saved step is damaged: {why}", step.command));
    let other = step.other_side(present).map_err(damaged)?;
    let back = Some([Arc::clone(&other), std::mem::replace(present, other)]);
    from.pop();
    to.push(Arc::new(Step::new(step.command.clone(), step.log.clone(), back)));
    Ok(step)
}
