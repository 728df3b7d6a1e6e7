//! Reading one word of a command as a typed value.

use std::{fmt::Display, ops::Range, str::FromStr};

use super::{Param, words::split_partial};
use crate::engine::{Combatant, Id, Name, Refusal, Result, Roster, Stats, Typed, Weapon};

const LARGEST: i16 = 9999;
const LONGEST_LISTING: usize = 16;

/// One value as typed. Whatever reads it blames its place in the line.
#[derive(Debug, Clone)]
pub struct Arg<'a> {
    pub param: &'a Param,
    /// The key as it was typed, which matters only for [`Shape::Others`].
    pub key: String,
    pub value: String,
    pub(super) at: Range<usize>,
    pub(super) key_at: Range<usize>,
}

impl Arg<'_> {
    pub fn blame<T>(&self, result: Result<T>) -> Result<T> {
        result.map_err(|refusal| refusal.at(&self.at))
    }

    pub fn refusal(&self, why: impl Display) -> Refusal {
        Refusal::new(why).at(&self.at)
    }

    pub fn blame_key(&self, refusal: Refusal) -> Refusal {
        refusal.at(&self.key_at)
    }

    pub fn parse<T: FromStr<Err: Display>>(&self) -> Result<T> {
        self.value.parse().map_err(|why| self.refusal(why))
    }

    /// Reads a number within limits, or gives `None` for `?`, which takes an entered value back.
    pub fn parse_or_unknown_within<T: FromStr + PartialOrd + Display>(&self, least: T, most: T) -> Result<Option<T>> {
        if self.value == "?" { Ok(None) } else { self.within(least, most).map(Some) }
    }

    /// Reads one of the known words by a unique prefix, or else a new word, in lower case.
    pub fn known_or_new(&self, kind: &str, known: &[Name]) -> Result<Name> {
        let typed = self.parse::<Name>()?.lowercase();
        // With no letter in it, it is more likely dice that were typed too soon than a new word.
        if typed.contains(char::is_alphabetic) && !known.iter().any(|name| name.starts_with(&*typed)) {
            return Ok(typed);
        }
        self.pick(&typed, kind, known)
    }

    /// Reads one of the known words, by a unique prefix.
    pub fn one_of(&self, kind: &str, known: &[Name]) -> Result<Name> {
        self.pick(&self.value, kind, known)
    }

    /// Reads known words with commas between.
    pub fn each_of(&self, kind: &str, known: &[Name]) -> Result<Vec<Name>> {
        self.value.split(',').map(|word| self.pick(word.trim(), kind, known)).collect()
    }

    /// Reads choices with commas between.
    pub fn choices<T: FromStr<Err: Display> + strum::VariantNames>(&self, kind: &str) -> Result<Vec<T>> {
        let known: Vec<_> = T::VARIANTS.iter().map(|word| Name::fixed(word)).collect();
        self.each_of(kind, &known)?.iter().map(|word| word.parse().map_err(|why| self.refusal(why))).collect()
    }

    /// Picks a known word by a prefix, or else by a later part: `malfunction` for `weapon-malfunction`.
    pub fn pick(&self, word: &str, kind: &str, known: &[Name]) -> Result<Name> {
        let word = word.replace('_', "-").to_lowercase();
        Name::pick(&word, kind, known.iter().map(|name| (name, name.clone()))).or_else(|mut refusal| {
            let ending: Vec<_> = known.iter().filter(|name| name.ends_with(&format!("-{word}"))).collect();
            if let [only] = ending.as_slice() {
                return Ok((*only).clone());
            } else if refusal.suggestion().is_none() && (1..=LONGEST_LISTING).contains(&known.len()) {
                refusal = Refusal::new(format!("{refusal}; there are {}", super::listing(known).replace(',', ", ")));
            }
            self.blame(Err(refusal))
        })
    }

    /// Reads the value, or gives `None` for the word `none`.
    pub fn unless_none<T>(&self, read: impl FnOnce(&Self) -> Result<T>) -> Result<Option<T>> {
        if self.value.eq_ignore_ascii_case("none") { Ok(None) } else { read(self).map(Some) }
    }

    /// Reads a roll's final result at the table.
    pub fn total(&self) -> Result<Typed> {
        let botched = ["crit", "bust"].iter().any(|word| word.eq_ignore_ascii_case(&self.value));
        Ok(if botched { Typed::Botch } else { Typed::Total(self.number()?) })
    }

    pub fn weapon_of<'c, S: Stats>(&self, one: &'c Combatant<S>) -> Result<&'c Weapon<S::Weapon>> {
        let kind = format!("weapon of {}", one.name);
        self.blame(Name::pick(&self.value, &kind, one.weapons.iter().map(|weapon| (&weapon.name, weapon))))
    }

    pub fn within<T: FromStr + PartialOrd + Display>(&self, least: T, most: T) -> Result<T> {
        let number = self.value.replace(['−', '–'], "-").parse().ok().filter(|n| least <= *n && *n <= most);
        number.ok_or_else(|| {
            self.refusal(format!("{} must be a number from {least} to {most}, not `{}`", self.param.name, self.value))
        })
    }

    pub fn number(&self) -> Result<i16> {
        self.within(-LARGEST, LARGEST)
    }

    /// Splits a value at its commas. Each item is blamed on the whole.
    pub fn each_item(&self) -> impl Iterator<Item = Self> {
        self.value.split(',').map(|item| Self { value: item.trim().into(), ..self.clone() })
    }

    /// Splits a [`Shape::Rest`] into its words, each blamed on its own.
    pub fn each_word(&self) -> impl Iterator<Item = Self> {
        split_partial(&self.value.replace(',', " ")).into_iter().map(|word| Self {
            value: self.value.get(word.at.clone()).unwrap_or_default().into(),
            at: self.at.start + word.at.start..self.at.start + word.at.end,
            key_at: self.key_at.clone(),
            key: String::new(),
            param: self.param,
        })
    }

    pub fn yes(&self) -> Result<bool> {
        match self.value.to_lowercase().as_str() {
            "yes" | "on" | "true" => Ok(true),
            "no" | "off" | "false" => Ok(false),
            _ => Err(self.refusal(format!("{} is yes or no, not `{}`", self.param.name, self.value))),
        }
    }

    pub fn who<'r, S: Stats>(&self, roster: &'r Roster<S>) -> Result<&'r Combatant<S>> {
        self.blame(roster.pick(&self.value))
    }

    /// Reads one combatant, or a whole group.
    pub fn group<S: Stats>(&self, roster: &Roster<S>) -> Result<Vec<Id>> {
        self.blame(roster.pick_all(&self.value))
    }

    pub fn several<S: Stats>(&self, roster: &Roster<S>) -> Result<Vec<Id>> {
        self.blame(roster.pick_several(&self.value))
    }
}
