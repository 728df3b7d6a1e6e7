//! What is under way in a game: a stack of questions `A` to ask and tasks `T` to do.
//!
//! A command pushes steps, the last to happen first, and play runs until a question is on top or
//! nothing is left. A question should hold only what was decided before it, and look the rest up when
//! it is shown or answered, so that it follows any change made meanwhile.

use serde::{Deserialize, Serialize};

use crate::engine::{Result, refuse};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Agenda<A, T>(Vec<Step<A, T>>);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Step<A, T> {
    Ask(A),
    Do(T),
}

impl<A, T> Default for Agenda<A, T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<A, T> Agenda<A, T> {
    pub fn ask(&mut self, ask: A) {
        self.0.push(Step::Ask(ask));
    }

    pub fn plan(&mut self, task: T) {
        self.0.push(Step::Do(task));
    }

    /// Plans a task for after everything that is under way.
    pub fn plan_last(&mut self, task: T) {
        self.0.insert(0, Step::Do(task));
    }

    /// Plans tasks to be done in the order given.
    pub fn plan_each(&mut self, tasks: impl IntoIterator<Item = T, IntoIter: DoubleEndedIterator>) {
        self.0.extend(tasks.into_iter().rev().map(Step::Do));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn asking(&self) -> Option<&A> {
        if let Step::Ask(ask) = self.0.last()? { Some(ask) } else { None }
    }

    /// The open question and all that wait behind it.
    pub fn questions(&self) -> impl Iterator<Item = &A> {
        self.0.iter().filter_map(|step| if let Step::Ask(ask) = step { Some(ask) } else { None })
    }

    pub fn take_question(&mut self) -> Result<A> {
        let Some(Step::Ask(ask)) = self.0.pop() else { refuse!("no question is open") };
        Ok(ask)
    }

    /// The task on top, if it is not a question that is.
    pub fn next_task(&mut self) -> Option<&mut T> {
        if let Step::Do(task) = self.0.last_mut()? { Some(task) } else { None }
    }

    pub fn take_task(&mut self) -> Option<T> {
        if let Step::Do(task) = self.0.pop_if(|step| matches!(step, Step::Do(_)))? { Some(task) } else { None }
    }

    pub fn validate(&self) -> Result {
        if !self.is_empty() && self.asking().is_none() {
            refuse!(in "agenda", "the agenda must end with a question");
        }
        Ok(())
    }
}
