//! Undo and redo.

use std::sync::Arc;

use super::{fight::Fight, save::Step};
use crate::engine::{Refusal, Result};

/// This many steps keep their states. Keeping them all would take too much memory.
const RECENT: usize = 32;

/// The history holds the steps that can be undone and those that can be redone. The nearest of each is last.
#[derive(Debug, Clone, Default)]
pub struct History {
    done: Vec<Arc<Step>>,
    undone: Vec<Arc<Step>>,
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

    /// Adds a step that has just been taken, after which nothing can be redone.
    pub fn record(&mut self, step: Step) {
        self.done.push(Arc::new(step));
        self.undone.clear();
        if let Some(old) = self.done.iter().nth_back(RECENT) {
            old.drop_states();
        }
    }

    /// Drops the latest steps without undoing them.
    pub fn forget(&mut self, latest: usize) {
        self.done.truncate(self.done.len().saturating_sub(latest));
    }

    /// Takes `present` back one step, and gives that step.
    pub fn undo(&mut self, present: &mut Arc<Fight>) -> Result<Arc<Step>> {
        cross(&mut self.done, &mut self.undone, present, "undo")
    }

    /// Takes `present` forward one step, and gives that step.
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
    let left = std::mem::replace(present, other);
    from.pop();
    to.push(Arc::new(step.turned(Arc::clone(present), left)));
    Ok(step)
}
