//! What is under way in a game: a stack of questions `A` to ask and tasks `T` to do.
//!
//! A command pushes items, the last to happen first, and play runs until a question is on top or
//! nothing is left. A question should hold only what was decided before it, and look the rest up when
//! it is shown or answered, so that it follows any change made meanwhile.

use serde::{Deserialize, Serialize};

use crate::engine::{Game, Log, Result, Toss, Unknown, refuse};

/// The stack of what is under way. Its top is what happens next.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Agenda<A, T> {
    items: Vec<Item<A, T>>,
    /// Nobody is there to enter a missing value or to choose a reroll, as in a forecast.
    #[serde(skip)]
    is_unattended: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Item<A, T> {
    Ask(A),
    Do(T),
    /// A value that is about to decide a result. It becomes a question if nobody has entered it by then.
    Need(Unknown),
    /// The question that asks for such a value.
    Value(Unknown),
    /// The question before dice that belong to no rule.
    Toss(Toss),
}

impl<A, T> Default for Agenda<A, T> {
    fn default() -> Self {
        Self { items: Vec::new(), is_unattended: false }
    }
}

impl<A, T> Agenda<A, T> {
    #[inline]
    pub fn ask(&mut self, ask: A) {
        self.items.push(Item::Ask(ask));
    }

    #[inline]
    pub fn plan(&mut self, task: T) {
        self.items.push(Item::Do(task));
    }

    /// Plans a task for after everything that is under way.
    pub fn plan_last(&mut self, task: T) {
        self.items.insert(0, Item::Do(task));
    }

    /// Plans tasks to be done in the order given.
    pub fn plan_each(&mut self, tasks: impl IntoIterator<Item = T, IntoIter: DoubleEndedIterator>) {
        for task in tasks.into_iter().rev() {
            self.plan(task);
        }
    }

    pub fn leave_unattended(&mut self) {
        self.is_unattended = true;
    }

    #[inline]
    pub fn is_attended(&self) -> bool {
        !self.is_unattended
    }

    pub(in crate::engine) fn need(&mut self, unknown: Unknown) {
        self.items.push(Item::Need(unknown));
    }

    /// Gives the missing value that the open question asks for, if it is such a question.
    #[inline]
    pub fn unknown(&self) -> Option<&Unknown> {
        if let Item::Value(unknown) = self.items.last()? { Some(unknown) } else { None }
    }

    pub(super) fn take_unknown(&mut self) -> Option<Unknown> {
        let unknown = self.unknown().cloned()?;
        self.items.pop();
        Some(unknown)
    }

    pub(super) fn ask_toss(&mut self, toss: Toss) {
        self.items.push(Item::Toss(toss));
    }

    /// Gives the toss that the open question is about, if it is such a question.
    #[inline]
    pub fn toss(&self) -> Option<&Toss> {
        if let Item::Toss(toss) = self.items.last()? { Some(toss) } else { None }
    }

    pub(super) fn take_toss(&mut self) -> Option<Toss> {
        let toss = self.toss().cloned()?;
        self.items.pop();
        Some(toss)
    }

    /// Says whether a question is open, without working out what kind.
    #[inline]
    pub fn is_asking(&self) -> bool {
        matches!(self.items.last(), Some(Item::Ask(_) | Item::Value(_) | Item::Toss(_)))
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Gives the open question, if it is one of the game's own.
    #[inline]
    pub fn asking(&self) -> Option<&A> {
        if let Item::Ask(ask) = self.items.last()? { Some(ask) } else { None }
    }

    /// Lists the open question and all that wait behind it.
    pub fn questions(&self) -> impl DoubleEndedIterator<Item = &A> {
        self.items.iter().filter_map(|item| if let Item::Ask(ask) = item { Some(ask) } else { None })
    }

    /// Lists the tasks that are planned, the next first.
    pub fn tasks(&self) -> impl Iterator<Item = &T> {
        self.items.iter().rev().filter_map(|item| if let Item::Do(task) = item { Some(task) } else { None })
    }

    #[inline]
    pub fn take_question(&mut self) -> Result<A> {
        let Some(Item::Ask(ask)) = self.items.pop() else { refuse!("no question is open") };
        Ok(ask)
    }

    /// Gives the item on top, if that is a task.
    pub fn next_task(&mut self) -> Option<&mut T> {
        if let Item::Do(task) = self.items.last_mut()? { Some(task) } else { None }
    }

    /// Says whether more is planned behind the open question.
    pub fn has_tasks(&self) -> bool {
        self.items.len() > 1
    }

    pub fn validate(&self) -> Result {
        if matches!(self.items.last(), Some(Item::Do(_) | Item::Need(_))) {
            refuse!(in "agenda", "the agenda must end with a question");
        }
        Ok(())
    }
}

/// Works through the agenda until a question is on top, or nothing is left to do.
pub fn run_agenda<G: Game>(game: &mut G, log: &mut Log<G::Event>) -> Result {
    while !game.agenda().is_asking() {
        match game.agenda_mut().items.pop() {
            Some(Item::Do(task)) => game.perform(task, log)?,
            Some(Item::Need(unknown)) if unknown.is_missing(game) => {
                game.agenda_mut().items.push(Item::Value(unknown));
            }
            None if !game.when_idle(log)? => break,
            _ => {}
        }
    }
    Ok(())
}
