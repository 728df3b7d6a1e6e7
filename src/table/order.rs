//! The order of turns in one round.

use serde::{Deserialize, Serialize};

use super::{Id, Progress, Result, Roster, Stats, refuse};

/// Places from first to last, ranked by `R`: a card, or an initiative count.
///
/// The turn belongs to a place, so inserting or removing another never moves it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order<R> {
    places: Vec<Place<R>>,
    /// How many places have had their turn. The one after them is acting.
    done: u16,
}

/// Those who take one turn together.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place<R> {
    pub rank: R,
    pub members: Vec<Id>,
    /// Set once the turn has started, so that an interrupted turn does not start twice.
    pub begun: bool,
    /// It stands where it was put, whatever its rank.
    pinned: bool,
}

impl<R> Place<R> {
    pub fn new(rank: R, members: Vec<Id>) -> Self {
        Self { rank, members, begun: false, pinned: false }
    }
}

impl<R> Default for Order<R> {
    fn default() -> Self {
        Self { places: Vec::new(), done: 0 }
    }
}

impl<R: Ord + Clone> Order<R> {
    fn now(&self) -> usize {
        usize::from(self.done).min(self.places.len())
    }

    pub fn current(&self) -> Option<&Place<R>> {
        self.places.get(self.now())
    }

    /// Those whose turn it is.
    pub fn acting(&self) -> &[Id] {
        self.current().map_or(&[], |place| &place.members)
    }

    pub fn places(&self) -> impl Iterator<Item = (Progress, &Place<R>)> {
        self.places.iter().enumerate().map(|(index, place)| (self.progress_at(index), place))
    }

    pub fn members(&self) -> impl Iterator<Item = Id> {
        self.places.iter().flat_map(|place| place.members.iter().copied())
    }

    fn progress_at(&self, index: usize) -> Progress {
        match index.cmp(&self.now()) {
            std::cmp::Ordering::Less => Progress::Done,
            std::cmp::Ordering::Equal => Progress::Acting,
            std::cmp::Ordering::Greater => Progress::Waiting,
        }
    }

    fn index_of(&self, id: Id) -> Option<usize> {
        self.places.iter().position(|place| place.members.contains(&id))
    }

    pub fn place_of(&self, id: Id) -> Option<&Place<R>> {
        self.places.get(self.index_of(id)?)
    }

    pub fn place_of_mut(&mut self, id: Id) -> Option<&mut Place<R>> {
        self.index_of(id).and_then(|index| self.places.get_mut(index))
    }

    pub fn progress(&self, id: Id) -> Option<Progress> {
        self.index_of(id).map(|index| self.progress_at(index))
    }

    /// Starts the current turn and gives its members, unless it has started already.
    pub fn begin(&mut self) -> Option<Vec<Id>> {
        let now = self.now();
        let place = self.places.get_mut(now).filter(|place| !place.begun)?;
        place.begun = true;
        Some(place.members.clone())
    }

    pub fn advance(&mut self) {
        self.done = (self.now() + 1).min(self.places.len()) as u16;
    }

    /// Adds a place by its rank. It never takes a turn that has begun: if its rank has passed, it
    /// is next.
    pub fn join(&mut self, place: Place<R>) {
        let waiting = self.now() + usize::from(self.current().is_some_and(|current| current.begun));
        // An interrupted turn is resumed before anyone new acts.
        let ahead = self
            .places
            .iter()
            .skip(waiting)
            .take_while(|other| other.begun || other.pinned || other.rank >= place.rank);
        self.places.insert(waiting + ahead.count(), place);
    }

    /// Takes the turn. The one interrupted has it again afterwards.
    pub fn cut_in(&mut self, place: Place<R>) {
        self.places.insert(self.now(), place);
    }

    /// After the current turn, and after any that were put there before.
    pub fn put_next(&mut self, place: Place<R>) {
        let next = (self.now() + 1).min(self.places.len());
        let earlier = self.places.iter().skip(next).take_while(|other| other.pinned && !other.begun).count();
        self.places.insert(next + earlier, Place { pinned: true, ..place });
    }

    /// Orders the places that have not finished by their ranks, after a rank has changed.
    pub fn sort_remaining(&mut self) {
        let now = self.now();
        self.places.split_at_mut(now).1.sort_by(|a, b| b.rank.cmp(&a.rank));
    }

    /// Takes combatants out of their places. An emptied place goes too.
    pub fn leave(&mut self, ids: &[Id]) {
        self.places.iter_mut().for_each(|place| place.members.retain(|id| !ids.contains(id)));
        self.done = self.places.iter().take(self.now()).filter(|place| !place.members.is_empty()).count() as u16;
        self.places.retain(|place| !place.members.is_empty());
    }

    pub fn validate<S: Stats>(&self, roster: &Roster<S>) -> Result {
        if usize::from(self.done) > self.places.len() {
            refuse!("{} turns are done in an order of {}", self.done, self.places.len());
        } else if self.places.iter().any(|place| place.members.is_empty()) {
            refuse!("a place in the order has no members");
        }
        self.members().try_for_each(|id| roster.get(id).map(drop))
    }
}
