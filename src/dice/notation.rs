//! Dice expressions such as `2d6+1` or `d8!+d6!-2`, where `!` makes a die Ace.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};
use smallvec::{SmallVec, smallvec};

use super::{BadFace, BadNotation, Die, Source, Spread, Throw};

const MOST_DICE: u32 = 100;
const LARGEST_NUMBER: i32 = 9999;

/// This is a sum of dice and a number.
#[derive(Debug, Clone, Default, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct Dice {
    terms: SmallVec<[Term; 4]>,
    bonus: i16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Term {
    count: u8,
    die: Die,
    aces: bool,
}

impl Dice {
    pub fn of(count: u8, die: Die) -> Self {
        Self { terms: smallvec![Term { count, die, aces: false }], bonus: 0 }
    }

    /// Makes a number with no dice.
    pub fn fixed(bonus: i16) -> Self {
        Self { bonus, ..Self::default() }
    }

    /// Gives these dice, followed by the others.
    pub fn and(mut self, other: &Self) -> Self {
        self.terms.extend_from_slice(&other.terms);
        self.bonus = self.bonus.saturating_add(other.bonus);
        self
    }

    /// Gives these dice with so many more of a kind.
    pub fn plus(self, count: i32, die: Die) -> Self {
        let count = count.clamp(0, 40) as u8;
        match self.of_one_kind() {
            _ if count == 0 => self,
            Some((own, kind)) if kind == die => {
                Self::of(own.saturating_add(count), die).and(&Self::fixed(self.bonus()))
            }
            _ => self.and(&Self::of(count, die)),
        }
    }

    pub fn bonus(&self) -> i16 {
        self.bonus
    }

    /// Lists every die, from left to right.
    pub fn each(&self) -> impl Iterator<Item = Die> {
        self.each_term().map(|term| term.die)
    }

    /// Lists every die, and whether it is marked to Ace.
    pub fn each_with_aces(&self) -> impl Iterator<Item = (Die, bool)> {
        self.each_term().map(|term| (term.die, term.aces))
    }

    /// Gives the number of dice and their kind, if they are all alike.
    pub fn of_one_kind(&self) -> Option<(u8, Die)> {
        if let [term] = self.terms.as_slice() { Some((term.count, term.die)) } else { None }
    }

    /// Says whether this is a plain number, which needs no roll.
    pub fn is_fixed(&self) -> bool {
        self.terms.is_empty()
    }

    /// Rolls from left to right. Only dice marked `!` Ace.
    pub fn roll(&self, source: &mut Source) -> Result<Throws, BadFace> {
        self.throw(source, false)
    }

    /// Rolls from left to right, and every die Aces.
    pub fn roll_acing(&self, source: &mut Source) -> Result<Throws, BadFace> {
        self.throw(source, true)
    }

    /// Adds these dice to a spread, as the exact counterpart of [`Self::roll`]. As there, the number is left to the
    /// caller.
    pub fn added_to(&self, start: Spread) -> Spread {
        self.each_term().fold(start, |sum, term| sum.plus(term.die, term.aces))
    }

    pub fn added_acing(&self, start: Spread) -> Spread {
        self.each().fold(start, |sum, die| sum.plus(die, true))
    }

    fn each_term(&self) -> impl Iterator<Item = &Term> {
        self.terms.iter().flat_map(|term| std::iter::repeat_n(term, term.count.into()))
    }

    fn throw(&self, source: &mut Source, all_ace: bool) -> Result<Throws, BadFace> {
        let mut throws = SmallVec::new();
        for term in &self.terms {
            for _ in 0..term.count {
                throws.push(if all_ace || term.aces { source.roll_acing(term.die) } else { source.roll(term.die) }?);
            }
        }
        Ok(Throws(throws))
    }
}

impl FromIterator<Die> for Dice {
    fn from_iter<I: IntoIterator<Item = Die>>(dice: I) -> Self {
        let mut terms = SmallVec::<[Term; 4]>::new();
        for die in dice {
            match terms.last_mut().filter(|last| last.die == die && last.count < u8::MAX) {
                Some(last) => last.count += 1,
                None => terms.push(Term { count: 1, die, aces: false }),
            }
        }
        Self { terms, bonus: 0 }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, Term { count, die, aces }) in self.terms.iter().enumerate() {
            let plus = if index > 0 { "+" } else { "" };
            let count = if *count == 1 { String::new() } else { count.to_string() };
            write!(f, "{plus}{count}{die}{}", if *aces { "!" } else { "" })?;
        }
        match self.bonus {
            bonus if self.is_fixed() => write!(f, "{bonus}"),
            0 => Ok(()),
            bonus => write!(f, "{bonus:+}"),
        }
    }
}

impl FromStr for Dice {
    type Err = BadNotation;

    fn from_str(text: &str) -> Result<Self, BadNotation> {
        let bad = |why: &str| BadNotation(format!("`{text}` {why}"));
        let not_dice = || bad("is not a number or dice such as 2d6+1");
        let number = |digits: &str| match digits.parse::<i32>() {
            _ if digits.is_empty() || !digits.bytes().all(|b| b.is_ascii_digit()) => Err(not_dice()),
            Ok(number @ 0..=LARGEST_NUMBER) => Ok(number),
            _ => Err(bad(&format!("has a number over {LARGEST_NUMBER}"))),
        };

        let signed = text.to_lowercase().replace(['−', '–'], "-").replace('-', "+-");
        let mut terms = SmallVec::new();
        let mut bonus = 0;
        let mut all = 0;
        for part in signed.trim().strip_prefix('+').unwrap_or(&signed).split('+').map(str::trim) {
            let (minus, part) = part.strip_prefix('-').map_or((false, part), |rest| (true, rest.trim()));
            let Some((count, sides)) = part.split_once('d') else {
                bonus += if minus { -number(part)? } else { number(part)? };
                if bonus.abs() > LARGEST_NUMBER {
                    return Err(bad(&format!("adds up to more than {LARGEST_NUMBER}")));
                }
                continue;
            };
            let count = if count.is_empty() { 1 } else { number(count)? };
            let (aces, sides) = sides.strip_suffix('!').map_or((false, sides), |sides| (true, sides));
            let die = format!("d{}", number(sides)?).parse()?;
            all += count.unsigned_abs();
            if minus {
                return Err(bad("subtracts dice; only numbers can be subtracted"));
            } else if count == 0 || all > MOST_DICE {
                return Err(bad(&format!("must roll 1 to {MOST_DICE} dice")));
            }
            terms.push(Term { count: count as u8, die, aces });
        }
        Ok(Self { terms, bonus: bonus as i16 })
    }
}

/// These are the dice of one roll, in the order thrown.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Throws(SmallVec<[Throw; 4]>);

impl Throws {
    pub fn iter(&self) -> impl Iterator<Item = Throw> {
        self.0.iter().copied()
    }

    pub fn total(&self) -> i32 {
        // Capped, so that no later sum can overflow on a hand-edited file.
        self.0.iter().fold(0, |sum, throw| (sum + throw.total()).min(1_000_000))
    }
}

impl FromIterator<Throw> for Throws {
    fn from_iter<I: IntoIterator<Item = Throw>>(throws: I) -> Self {
        Self(throws.into_iter().collect())
    }
}

/// Dice of one size stand together: `2d8[8+2, 4] d6[3]`.
impl fmt::Display for Throws {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, run) in self.0.chunk_by(|a, b| a.die == b.die).enumerate() {
            let faces: Vec<_> = run.iter().map(|throw| throw.faces()).collect();
            let dice = run.first().map(|throw| Dice::of(run.len() as u8, throw.die)).unwrap_or_default();
            write!(f, "{}{dice}[{}]", if index > 0 { " " } else { "" }, faces.join(", "))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notation_is_read_and_written_back() {
        for (text, canonical) in
            [("2d6+1", "2d6+1"), ("1D8 + d6 − 2", "d8+d6-2"), ("3+d4!", "d4!+3"), ("9", "9"), ("-2", "-2")]
        {
            assert_eq!(text.parse::<Dice>().unwrap().to_string(), canonical);
        }
    }

    #[test]
    fn bad_notation_names_its_cause() {
        for (text, cause) in [
            ("lots", "not a number or dice"),
            ("", "not a number or dice"),
            ("2d6+", "not a number or dice"),
            ("2d6--1", "not a number or dice"),
            ("0d6", "1 to 100 dice"),
            ("60d6+60d4", "1 to 100 dice"),
            ("2d1", "d2 to d100"),
            ("d8-d4", "subtracts dice"),
            ("99999999999", "over 9999"),
            ("9999+1", "more than 9999"),
        ] {
            let why = text.parse::<Dice>().unwrap_err().to_string();
            assert!(why.contains(cause), "{text}: {why}");
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::testing::seeded(512))]

        #[test]
        fn whatever_is_read_as_dice_is_written_back_and_rolls(text in r"[-+−d!D 0-9]{0,12}|([0-9]{0,3}d[0-9]{1,3}!?[-+]){0,5}[0-9]{1,5}|\PC{0,6}") {
            if let Ok(dice) = text.parse::<Dice>() {
                proptest::prop_assert_eq!(dice.to_string().parse::<Dice>(), Ok(dice.clone()));
                proptest::prop_assert_eq!(dice.roll(&mut Source::new(1)).unwrap().iter().count(), dice.each().count());
            }
        }
    }

    #[test]
    fn only_marked_dice_ace() {
        let mut source = Source::new(1);
        source.queue(&[8, 2, 4, 6]);
        let throws = "2d8!+d6".parse::<Dice>().unwrap().roll(&mut source).unwrap();
        assert_eq!((throws.to_string().as_str(), throws.total()), ("2d8[8+2, 4] d6[6]", 20));
    }
}
