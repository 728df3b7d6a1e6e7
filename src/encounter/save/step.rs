//! One step of a fight's history, and the way to the state on its other side.
//!
//! While a step is recent, that way is the state itself, which costs a key press nothing. What is saved
//! is a JSON patch: snapshots would be too big, and replaying commands would break when a rule is corrected.

use std::{
    error::Error,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
};

use json_patch::{Patch, PatchOperation};
use serde::{Deserialize, Serialize};
use serde_json::{
    Value,
    value::{RawValue, to_raw_value},
};

use super::log::{StepLog, mark_of};
use crate::{
    encounter::{
        fight::{Fight, LogEntry},
        record::Record,
    },
    engine::{from_value, to_value},
};

/// No path in a state is longer than this.
const DEEPEST: usize = 40;

/// This says what made a step, since its `command` is only there to be shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StepKind {
    /// The GM gave a line of the command language.
    Line,
    /// The GM gave a line that only took defaults.
    Default,
    /// The GM put a player's choice off.
    Deferral,
    /// Characters came from the library, the bestiary or a file.
    Recruit,
    /// The party came from another fight.
    Party,
    /// Foes came from another fight.
    Reinforce,
    /// The game's tables were loaded.
    Tables,
    /// Steps before this one were played again, with one of them changed.
    Amendment,
}

impl StepKind {
    /// Says whether the step's command can be given again, to the same effect.
    pub fn is_line(self) -> bool {
        matches!(self, Self::Line | Self::Default | Self::Deferral)
    }
}

/// A step is one command or answer, which one `undo` takes back.
#[derive(Debug, Deserialize)]
#[serde(from = "SavedStep<StepLog, Box<RawValue>>")]
pub struct Step {
    pub kind: StepKind,
    pub command: String,
    /// A recap's bookmark knows the step by this mark. It is made once, and no migration changes it.
    pub mark: String,
    log: StepLog,
    /// This is the text of its [`Record`], which only an amendment reads. Format 1 kept none.
    record: Option<Box<RawValue>>,
    /// This is the text of an amendment's [`Swap`].
    swap: Option<Box<RawValue>>,
    /// These are the states on this side and on the other, for as long as the step is recent.
    states: Mutex<Option<[Arc<Fight>; 2]>>,
    patch: OnceLock<Box<RawValue>>,
}

/// This is a step as it is in a file. Its log and its other JSON are owned when read, and borrowed when written.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedStep<Log, Json> {
    pub kind: StepKind,
    pub command: String,
    pub mark: String,
    pub log: Log,
    /// The patch is null if a migration found the step damaged, or could not reach it.
    pub patch: Json,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub swap: Option<Json>,
}

/// A swap is what crossing an amendment does to the history: the latest `count` steps give way to `steps`.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Swap<S> {
    pub count: usize,
    pub steps: Vec<S>,
}

impl From<SavedStep<StepLog, Box<RawValue>>> for Step {
    fn from(SavedStep { kind, command, mark, log, patch, record, swap }: SavedStep<StepLog, Box<RawValue>>) -> Self {
        Self { kind, command, mark, log, record, swap, states: Mutex::default(), patch: patch.into() }
    }
}

impl Step {
    /// Makes a step that has just been taken, and so leads back from `after` to `before`.
    pub fn new(
        kind: StepKind,
        command: String,
        log: Vec<LogEntry>,
        record: &Record,
        before: &Arc<Fight>,
        after: &Arc<Fight>,
    ) -> Self {
        let states = Mutex::new(Some([after, before].map(Arc::clone)));
        let record = to_raw_value(record).ok();
        Self { kind, command, mark: mark_of(&log), log: log.into(), record, swap: None, states, patch: OnceLock::new() }
    }

    /// Makes this an amendment, which when crossed puts `steps` in the place of the latest `count`.
    pub fn swapping(self, count: usize, steps: &[Arc<Self>]) -> serde_json::Result<Self> {
        let steps = steps.iter().map(|step| RawValue::from_string(step.json()?)).collect::<Result<_, _>>()?;
        Ok(Self { swap: Some(to_raw_value(&Swap { count, steps })?), ..self })
    }

    pub fn swap(&self) -> serde_json::Result<Option<Swap<Arc<Self>>>> {
        self.swap.as_ref().map(|swap| serde_json::from_str(swap.get())).transpose()
    }

    pub fn record(&self) -> serde_json::Result<Option<Record>> {
        self.record.as_ref().map(|record| serde_json::from_str(record.get())).transpose()
    }

    /// Makes the same step as seen from `here`, now that it has been crossed from `there`.
    pub fn turned(&self, here: Arc<Fight>, there: Arc<Fight>) -> Self {
        Self {
            kind: self.kind,
            command: self.command.clone(),
            mark: self.mark.clone(),
            log: self.log.clone(),
            record: self.record.clone(),
            swap: None,
            states: Mutex::new(Some([here, there])),
            patch: OnceLock::new(),
        }
    }

    pub fn log(&self) -> &[LogEntry] {
        self.log.entries()
    }

    fn states(&self) -> MutexGuard<'_, Option<[Arc<Fight>; 2]>> {
        self.states.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps only the patch. A step that cannot be made a patch keeps its states, and saving reports why.
    pub fn drop_states(&self) {
        if self.patch().is_ok() {
            *self.states() = None;
        }
    }

    fn patch(&self) -> serde_json::Result<&RawValue> {
        // The states are cloned out of the lock, so that an undo never waits for the diff.
        let states = self.states().clone();
        if let (None, Some([from, to])) = (self.patch.get(), states) {
            let patch = to_raw_value(&json_patch::diff(&to_value(&*from)?, &to_value(&*to)?))?;
            self.patch.get_or_init(|| patch);
        }
        Ok(self.patch.get().map_or(RawValue::NULL, |patch| patch))
    }

    /// Writes the step as one line of JSON.
    pub(super) fn json(&self) -> serde_json::Result<String> {
        serde_json::to_string(&SavedStep {
            kind: self.kind,
            command: self.command.clone(),
            mark: self.mark.clone(),
            log: &self.log,
            patch: self.patch()?,
            record: self.record.as_deref(),
            swap: self.swap.as_deref(),
        })
    }

    /// Gives the state that the step leads to from `present`.
    pub fn other_side(&self, present: &Fight) -> Result<Arc<Fight>, Box<dyn Error>> {
        if let Some([_, other]) = self.states().clone() {
            return Ok(other);
        }
        let mut state = to_value(present)?;
        apply_patch(&mut state, self.patch()?)?;
        let fight = from_value::<Fight>(&state)?;
        fight.validate()?;
        Ok(Arc::new(fight))
    }
}

/// Applies a patch that came from a file.
pub(super) fn apply_patch(state: &mut Value, patch: &RawValue) -> Result<(), Box<dyn Error>> {
    let Some(patch) = serde_json::from_str::<Option<Patch>>(patch.get())? else {
        return Err("it has no patch that could be read".into());
    };
    // No save has such a change, and a few of them could double the state again and again, or nest it without end.
    let is_unsafe = |change: &PatchOperation| {
        matches!(change, PatchOperation::Copy(_) | PatchOperation::Move(_)) || change.path().count() > DEEPEST
    };
    if patch.iter().any(is_unsafe) {
        return Err("its patch copies, moves or reaches too deep".into());
    }
    Ok(json_patch::patch(state, &patch)?)
}
