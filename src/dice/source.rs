//! The one source of chance in a fight.
//!
//! rand's ranges and shuffles may change between versions, and a saved fight must roll the same
//! dice in every release. So both are built here on `next_u32`, and a test pins them.

use std::{collections::VecDeque, fmt, str::FromStr};

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::{BadNotation, Die, Throw};

/// A source is a seeded generator, behind a queue of faces that the GM has dictated.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    generator: Generator,
    queued: VecDeque<u8>,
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
        Self { generator: Generator(Pcg32::seed_from_u64(seed)), queued: VecDeque::new() }
    }

    /// Starts a new sequence. Queued faces stay.
    pub fn reseed(&mut self, seed: u64) {
        self.generator = Self::new(seed).generator;
    }

    /// Adds to the faces that the next dice will show. With none, empties the queue.
    pub fn queue(&mut self, faces: &[u8]) {
        if faces.is_empty() {
            self.queued.clear();
        }
        self.queued.extend(faces);
    }

    pub fn roll(&mut self, die: Die) -> Result<Throw, BadFace> {
        match self.queued.pop_front() {
            Some(face) if (1..=die.sides()).contains(&face) => Ok(Throw { die, total: face.into() }),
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
        Throw { die, total: self.below(die.sides().into()) as u16 + 1 }
    }

    /// Picks one of so many things, past the queue.
    pub fn pick(&mut self, among: usize) -> usize {
        self.below(u32::try_from(among).unwrap_or(u32::MAX).max(1)) as usize
    }

    /// Shuffles by the Fisher-Yates method.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    /// Gives a random number below a bound. It rejects the top of the range, which would favour low results.
    fn below(&mut self, bound: u32) -> u32 {
        let fair = u32::MAX - u32::MAX % bound;
        loop {
            let drawn = self.generator.0.next_u32();
            if drawn < fair {
                return drawn % bound;
            }
        }
    }
}

/// The generator is saved as text, since many JSON tools round 64-bit numbers.
#[derive(Debug, Clone, PartialEq, SerializeDisplay, DeserializeFromStr)]
struct Generator(Pcg32);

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
