//! The one source of chance in a fight.
//!
//! rand's ranges and shuffles may change between versions, and a saved fight must roll the same
//! dice in every release. So both are built here on `next_u32`, and a test pins them.

use std::{collections::VecDeque, fmt, str::FromStr};

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::{BadNotation, Card, Die, Draw, Queues, Tape, Throw};

/// A source is a seeded generator, behind a queue of faces that the GM has dictated.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    generator: Generator,
    queued: VecDeque<u8>,
    #[serde(skip)]
    tape: Option<Box<Tape>>,
}

/// A queued face came up on a die that lacks it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the next queued face is {face}, which a {die} lacks; `dice` alone empties the queue")]
pub struct BadFace {
    face: u8,
    die: Die,
}

impl Source {
    pub fn new(seed: u64) -> Self {
        Self { generator: Generator(Pcg32::seed_from_u64(seed)), queued: VecDeque::new(), tape: None }
    }

    /// Notes every draw from now on, and gives those that the tape has seen before any fresh ones.
    pub fn insert(&mut self, tape: Tape) {
        self.tape = Some(Box::new(tape));
    }

    /// Takes the tape out, and gives what was drawn while it was in.
    pub fn eject(&mut self) -> Vec<Draw> {
        self.tape.take().map(|tape| tape.drawn).unwrap_or_default()
    }

    /// Goes on from where a later source stands, so that no fresh die is one that has been seen.
    pub fn continue_from(&mut self, later: &Self, queues: Queues) {
        self.generator = later.generator.clone();
        if queues == Queues::Spent {
            self.queued.clone_from(&later.queued);
        }
    }

    fn note(&mut self, draw: impl FnOnce() -> Draw) {
        if let Some(tape) = &mut self.tape {
            tape.drawn.push(draw());
        }
    }

    fn queues(&self) -> Queues {
        self.tape.as_ref().map_or(Queues::Live, |tape| tape.queues)
    }

    fn throw_again(&mut self, die: Die) -> Option<Throw> {
        Some(Throw { die, total: self.tape.as_mut()?.face_again(die)?.into() })
    }

    /// Starts a new sequence. Queued faces stay.
    pub fn reseed(&mut self, seed: u64) {
        self.generator = Self::new(seed).generator;
    }

    /// Adds to the faces that the next dice will show. With none, empties the queue.
    pub fn queue(&mut self, faces: &[u8]) {
        if self.queues() == Queues::Spent {
            return;
        }
        if faces.is_empty() {
            self.queued.clear();
        }
        self.queued.extend(faces);
    }

    #[inline]
    pub fn roll(&mut self, die: Die) -> Result<Throw, BadFace> {
        if self.tape.is_none() && self.queued.is_empty() {
            return Ok(Throw { die, total: self.generator.face(die).into() });
        }
        self.roll_foreseen(die)
    }

    /// Rolls a die whose face may be on the tape or in the queue.
    fn roll_foreseen(&mut self, die: Die) -> Result<Throw, BadFace> {
        if self.queues() == Queues::Spent
            && let Some(throw) = self.throw_again(die)
        {
            return Ok(throw);
        }
        match self.queued.pop_front() {
            Some(face) if (1..=die.sides()).contains(&face) => {
                self.note(|| Draw::QueuedDie(die.sides(), face));
                Ok(Throw { die, total: face.into() })
            }
            Some(face) => Err(BadFace { face, die }),
            None => Ok(self.roll_aside(die)),
        }
    }

    /// Rolls again and adds, for as long as the die shows its highest face.
    pub fn roll_acing(&mut self, die: Die) -> Result<Throw, BadFace> {
        let mut total: u16 = 0;
        loop {
            let face = self.roll(die)?.total;
            total = total.saturating_add(face);
            if face < die.sides().into() {
                return Ok(Throw { die, total });
            }
        }
    }

    /// Rolls past the queue, for a die that only colours the story and that no script foresees.
    pub fn roll_aside(&mut self, die: Die) -> Throw {
        self.throw_again(die).unwrap_or_else(|| {
            let face = self.generator.face(die);
            self.note(|| Draw::Die(die.sides(), face));
            Throw { die, total: face.into() }
        })
    }

    /// Names the next card, if it was seen before or is in `queue`. Otherwise it is for [`Self::top_card`] to give.
    pub fn known_card(&mut self, queue: &mut Vec<Card>) -> Option<Card> {
        if (self.queues() == Queues::Spent || queue.is_empty())
            && let Some(card) = self.tape.as_mut().and_then(|tape| tape.again(Draw::card))
        {
            if let Some(at) = queue.iter().position(|&queued| queued == card)
                && self.tape.as_ref().and_then(|tape| tape.drawn.last()).is_some_and(Draw::is_queued)
            {
                queue.remove(at);
            }
            return Some(card);
        }
        let at = queue.iter().position(|&card| self.queues() == Queues::Live || !self.is_reserved(card))?;
        let card = queue.remove(at);
        self.note(|| Draw::QueuedCard(card));
        Some(card)
    }

    /// Takes the top card of a pile, passing over any that a later draw is known to have.
    pub fn top_card(&mut self, pile: &mut Vec<Card>) -> Option<Card> {
        let at = pile.iter().rposition(|&card| !self.is_reserved(card)).or(pile.len().checked_sub(1))?;
        let card = pile.remove(at);
        self.note(|| Draw::Card(card));
        Some(card)
    }

    fn is_reserved(&self, card: Card) -> bool {
        self.tape.as_ref().is_some_and(|tape| tape.reserved.contains(&card))
    }

    /// Takes one thing from a bag, unless the bag is empty.
    pub fn take<T: Copy + fmt::Display>(&mut self, mut bag: Vec<T>) -> Option<T> {
        let in_bag = |draw: &Draw| match draw {
            Draw::Taken(name) => bag.iter().copied().find(|thing| thing.to_string() == *name),
            _ => None,
        };
        if let Some(thing) = self.tape.as_mut().and_then(|tape| tape.again(in_bag)) {
            return Some(thing);
        }
        self.generator.shuffle(&mut bag);
        let thing = bag.pop()?;
        self.note(|| Draw::Taken(thing.to_string()));
        Some(thing)
    }

    /// Picks one of so many things, past the queue.
    pub fn pick(&mut self, among: usize) -> usize {
        self.generator.below(u32::try_from(among).unwrap_or(u32::MAX).max(1)) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        let shuffler = |draw: &Draw| if let Draw::Shuffle(generator) = draw { Some(generator.clone()) } else { None };
        if let Some(mut generator) = self.tape.as_mut().and_then(|tape| tape.again(shuffler)) {
            return generator.shuffle(items);
        }
        let generator = self.generator.clone();
        self.note(|| Draw::Shuffle(generator));
        self.generator.shuffle(items);
    }
}

impl Generator {
    #[inline]
    fn face(&mut self, die: Die) -> u8 {
        self.below(die.sides().into()) as u8 + 1
    }

    /// Shuffles by the Fisher-Yates method.
    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    /// Gives a random number below a bound. It rejects the top of the range, which would favour low results.
    #[inline]
    fn below(&mut self, bound: u32) -> u32 {
        loop {
            let drawn = self.0.next_u32();
            let result = drawn % bound;
            // A draw is fair if the whole run of results that it is in fits the range.
            if (drawn - result).checked_add(bound).is_some() {
                return result;
            }
        }
    }
}

/// The generator is saved as text, since many JSON tools round 64-bit numbers.
#[derive(Debug, Clone, PartialEq, SerializeDisplay, DeserializeFromStr)]
pub struct Generator(Pcg32);

impl fmt::Display for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}:{:016x}", self.0.state(), self.0.stream())
    }
}

impl FromStr for Generator {
    type Err = BadNotation;

    fn from_str(text: &str) -> Result<Self, BadNotation> {
        let hex = |digits| u64::from_str_radix(digits, 16).ok();
        text.split_once(':')
            .and_then(|(state, stream)| Some(Self(Pcg32::from_state(hex(state)?, hex(stream)?))))
            .ok_or_else(|| BadNotation(format!("`{text}` is not two hexadecimal numbers around a colon")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faces(source: &mut Source, count: usize) -> Vec<i32> {
        (0..count).map(|_| source.roll(Die::D12).unwrap().total()).collect()
    }

    #[test]
    fn a_seed_gives_the_same_dice_and_shuffle_in_every_release() {
        let mut source = Source::new(1);
        let mut items = [1, 2, 3, 4, 5, 6, 7, 8];
        let rolled = faces(&mut source, 8);
        source.shuffle(&mut items);
        assert_eq!(format!("{rolled:?} {items:?}"), "[7, 3, 2, 9, 12, 9, 1, 5] [1, 3, 8, 4, 6, 7, 2, 5]");
    }

    #[test]
    fn a_saved_source_goes_on_where_it_was() {
        let mut source = Source::new(7);
        faces(&mut source, 3);
        let mut loaded: Source = serde_json::from_str(&serde_json::to_string(&source).unwrap()).unwrap();
        assert_eq!(faces(&mut loaded, 20), faces(&mut source, 20));
    }

    #[test]
    fn every_face_is_about_as_likely() {
        let rolled = faces(&mut Source::new(3), 12_000);
        for face in 1..=12 {
            let count = rolled.iter().filter(|&&f| f == face).count();
            assert!((880..1120).contains(&count), "{face} came up {count} times");
        }
    }

    #[test]
    fn queued_faces_ace_and_must_fit_the_die() {
        let mut source = Source::new(1);
        source.queue(&[6, 6, 1, 7]);
        assert_eq!(source.roll_acing(Die::D6).unwrap().total(), 13);
        assert_eq!(source.roll(Die::D6), Err(BadFace { face: 7, die: Die::D6 }));
    }
}
