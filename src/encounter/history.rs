//! Undo and redo.
//!
//! Each step holds the way to the state on its other side. At first that is the state itself, which
//! costs a key press nothing. Saving seals it into a JSON patch: snapshots would be too big, and
//! replaying commands would break when a rule is corrected.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use json_patch::PatchOperation;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::fight::{Entry, Fight};
use crate::table::{Refusal, Result};

/// A long script that is never saved would otherwise keep every state in memory.
const MOST_UNSEALED: usize = 256;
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
    link: Mutex<Link>,
    line: OnceLock<String>,
}

#[derive(Debug, Clone)]
enum Link {
    States { from: Arc<Fight>, to: Arc<Fight> },
    Patch(Box<RawValue>),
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
        Self::new(saved.command, saved.log, Link::Patch(saved.patch))
    }
}

impl Step {
    fn new(command: String, log: Vec<Entry>, link: Link) -> Self {
        Self { command, log, link: Mutex::new(link), line: OnceLock::new() }
    }

    fn link(&self) -> std::sync::MutexGuard<'_, Link> {
        self.link.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn seal(&self) -> serde_json::Result<Box<RawValue>> {
        // Cloned, so that an undo never waits for the diff.
        let link = self.link().clone();
        let patch = match link {
            Link::Patch(patch) => return Ok(patch),
            Link::States { from, to } => {
                to_raw_value(&json_patch::diff(&serde_json::to_value(from)?, &serde_json::to_value(to)?))?
            }
        };
        *self.link() = Link::Patch(patch.clone());
        Ok(patch)
    }

    /// The step as one line of JSON, made only once.
    pub fn json(&self) -> serde_json::Result<&str> {
        if let Some(line) = self.line.get() {
            return Ok(line);
        }
        let line = serde_json::to_string(&Saved { command: &self.command, log: &self.log, patch: self.seal()? })?;
        Ok(self.line.get_or_init(|| line))
    }

    pub fn other_side(&self, present: &Fight) -> std::result::Result<Arc<Fight>, Box<dyn std::error::Error>> {
        let link = self.link().clone();
        match link {
            Link::States { to, .. } => Ok(to),
            Link::Patch(patch) => {
                let mut state = serde_json::to_value(present)?;
                let patch: json_patch::Patch = serde_json::from_str(patch.get())?;
                // We write neither, and a few of them could double the state again and again, or nest it without end.
                if patch.iter().any(|change| {
                    matches!(change, PatchOperation::Copy(_) | PatchOperation::Move(_))
                        || change.path().count() > DEEPEST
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
        let link = Link::States { from: Arc::clone(after), to: Arc::clone(before) };
        self.done.push(Arc::new(Step::new(command, log, link)));
        self.undone.clear();
        if let Some(old) = self.done.iter().nth_back(MOST_UNSEALED) {
            // A step that cannot be sealed keeps its states, and saving reports why.
            old.seal().ok();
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
    let back = Link::States { from: Arc::clone(&other), to: std::mem::replace(present, other) };
    from.pop();
    to.push(Arc::new(Step::new(step.command.clone(), step.log.clone(), back)));
    Ok(step)
}
