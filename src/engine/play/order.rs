//! The order of turns in one round.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::{
    dice::Source,
    engine::{Id, Ids, Log, Progress, Result, Roster, Slot, Stats, TableEvent, Text, Token, refuse, sort_short},
};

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
    pub members: Ids,
    /// Whether the turn has started, so that an interrupted turn does not start twice.
    pub begun: bool,
    /// Whether it stands where it was put, whatever its rank.
    pinned: bool,
}

impl<R> Place<R> {
    pub fn new(rank: R, members: &[Id]) -> Self {
        Self { rank, members: Ids::from_slice(members), begun: false, pinned: false }
    }

    #[inline]
    fn has(&self, id: Id) -> bool {
        match self.members.as_slice() {
            [only] => *only == id,
            several => several.contains(&id),
        }
    }
}

impl<R> Default for Order<R> {
    fn default() -> Self {
        Self { places: Vec::new(), done: 0 }
    }
}

impl<R: Ord + Clone> Order<R> {
    #[inline]
    fn now(&self) -> usize {
        usize::from(self.done).min(self.places.len())
    }

    #[inline]
    pub fn current(&self) -> Option<&Place<R>> {
        self.places.get(self.now())
    }

    /// Lists those whose turn has begun.
    #[inline]
    pub fn acting(&self) -> &[Id] {
        self.current().filter(|place| place.begun).map_or(&[], |place| &place.members)
    }

    pub fn places(&self) -> impl Iterator<Item = (Progress, &Place<R>)> {
        self.places.iter().enumerate().map(|(index, place)| (self.progress_at(index), place))
    }

    pub fn members(&self) -> impl Iterator<Item = Id> {
        self.places.iter().flat_map(|place| place.members.iter().copied())
    }

    #[inline]
    fn progress_at(&self, index: usize) -> Progress {
        match index.cmp(&self.now()) {
            std::cmp::Ordering::Less => Progress::Done,
            std::cmp::Ordering::Equal => Progress::Acting,
            std::cmp::Ordering::Greater => Progress::Waiting,
        }
    }

    fn index_of(&self, id: Id) -> Option<usize> {
        self.places.iter().position(|place| place.has(id))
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
    pub fn begin<E>(&mut self, takes_turn: impl Fn(Id) -> bool, log: &mut Log<E>) -> Option<Ids> {
        let now = self.now();
        let place = self.places.get_mut(now).filter(|place| !place.begun)?;
        place.begun = true;
        let mut members = Ids::new();
        for &id in &place.members {
            if takes_turn(id) {
                members.push(id);
            }
        }
        if log.is_read() && !members.is_empty() {
            log.table(TableEvent::Turn(members.to_vec()));
        }
        Some(members)
    }

    /// Skips places in which nobody takes a turn, and says whether the round goes on.
    pub fn seek<E>(&mut self, takes_turn: impl Fn(Id) -> bool, log: &mut Log<E>) -> bool {
        while let Some(place) = self.current() {
            let members = || place.members.iter().copied().filter(|&id| takes_turn(id));
            if members().next().is_some() {
                if place.begun {
                    log.table(TableEvent::Turn(members().collect()));
                }
                return true;
            }
            self.advance();
        }
        false
    }

    /// Starts another round with the same ranks.
    pub fn restart(&mut self) {
        self.done = 0;
        self.sort_remaining();
        for place in &mut self.places {
            place.begun = false;
            place.pinned = false;
        }
    }

    /// Puts a place, new or not, at its rank in an order that lasts. If that has passed, it waits for
    /// the next round. The turn stays where it is, so the one acting only moves when the round ends.
    pub fn move_lasting(&mut self, mut place: Place<R>) {
        if self.turn_is_only(&place.members) {
            let now = self.now();
            if let Some(current) = self.places.get_mut(now) {
                current.rank = place.rank;
            }
            return;
        }
        let has_acted = place.members.iter().any(|&id| self.progress(id) == Some(Progress::Done));
        self.leave(&place.members);
        let at = self.places.iter().position(|other| other.rank < place.rank).unwrap_or(self.places.len());
        let passed = at < self.now() || at == self.now() && self.current().is_some_and(|current| current.begun);
        place.begun = has_acted;
        self.places.insert(if has_acted { at.min(self.now()) } else { at }, place);
        self.done += u16::from(passed || has_acted);
    }

    /// Lets some leave an order that lasts, and says whether that has ended the turn. The removed lose their places,
    /// and the absent keep them.
    pub fn excuse<S: Stats>(&mut self, who: &[Id], roster: &Roster<S>) -> bool {
        let ends_turn = self.turn_is_only(who);
        let removed: Vec<_> = who.iter().copied().filter(|&id| roster.find(id).is_none()).collect();
        if ends_turn {
            self.advance();
        }
        self.leave(&removed);
        ends_turn
    }

    /// Builds the queue. `standing` says how each member is shown, if at all, given their place's progress.
    pub fn slots(&self, token: impl Fn(&R) -> Token, standing: impl Fn(Id, Progress) -> Option<Progress>) -> Vec<Slot> {
        let mut slots = Vec::new();
        for (progress, place) in self.places() {
            let progress = if progress == Progress::Acting && !place.begun { Progress::Waiting } else { progress };
            for shown in [progress, Progress::Held] {
                let members: Vec<_> =
                    place.members.iter().copied().filter(|&id| standing(id, progress) == Some(shown)).collect();
                if !members.is_empty() {
                    slots.push(Slot { token: token(&place.rank), members, progress: shown, remark: Text::new() });
                }
            }
        }
        slots
    }

    /// Takes everyone out.
    pub fn clear(&mut self) {
        self.places.clear();
        self.done = 0;
    }

    #[inline]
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

    /// Gives a new place the turn. The one interrupted has it again afterwards.
    pub fn cut_in(&mut self, place: Place<R>) {
        self.places.insert(self.now(), place);
    }

    /// Puts a place after the current turn, and after any that were put there before.
    pub fn put_next(&mut self, place: Place<R>) {
        let next = (self.now() + 1).min(self.places.len());
        let earlier = self.places.iter().skip(next).take_while(|other| other.pinned && !other.begun).count();
        self.places.insert(next + earlier, Place { pinned: true, ..place });
    }

    /// Starts the round again, with places of one rank in any order.
    pub fn shuffle_ties(&mut self, source: &mut Source) {
        source.shuffle(&mut self.places);
        self.restart();
    }

    /// Orders the places that have not finished by their ranks, after a rank has changed.
    pub fn sort_remaining(&mut self) {
        let now = self.now();
        sort_short(self.places.split_at_mut(now).1, |place| Reverse(place.rank.clone()));
    }

    /// Says whether the turn is theirs and nobody else's.
    pub fn turn_is_only(&self, ids: &[Id]) -> bool {
        !self.acting().is_empty() && self.acting().iter().all(|id| ids.contains(id))
    }

    /// Takes combatants out of their places. An emptied place goes too.
    pub fn leave(&mut self, ids: &[Id]) {
        if !ids.iter().any(|&id| self.index_of(id).is_some()) {
            return;
        }
        for place in &mut self.places {
            place.members.retain(|id| !ids.contains(id));
        }
        self.done = self.places.iter().take(self.now()).filter(|place| !place.members.is_empty()).count() as u16;
        self.places.retain(|place| !place.members.is_empty());
    }

    pub fn validate<S: Stats>(&self, roster: &Roster<S>) -> Result {
        if usize::from(self.done) > self.places.len() {
            refuse!(in "done", "{} turns are done in an order of {}", self.done, self.places.len());
        } else if self.places.iter().any(|place| place.members.is_empty()) {
            refuse!(in "places", "a place in the order has no members");
        }
        let mut placed = std::collections::BTreeSet::new();
        for id in self.members() {
            let one = roster.get(id).map_err(|refusal| refusal.within("places"))?;
            if !placed.insert(id) {
                refuse!(in "places", "{} is in the order twice", one.name);
            }
        }
        Ok(())
    }
}
