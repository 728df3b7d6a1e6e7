//! Matching a line's words to a command's parameters.

use std::{fmt::Display, str::FromStr};

use super::{Arg, Kind, Param, Shape, Spec, words::Word};
use crate::engine::{Combatant, Name, Refusal, Result, Roster, Stats, refuse};

/// A line's words, each matched to its parameter.
#[derive(Debug)]
pub struct Args<'a> {
    pub spec: &'a Spec,
    given: Vec<Arg<'a>>,
    end: usize,
}

impl<'a> Args<'a> {
    /// Matches the words after a command's name to its parameters. A required one may be missing.
    pub(super) fn bind(spec: &'a Spec, words: &[Word], line: &str) -> Result<Self> {
        let mut args = Self { spec, given: Vec::new(), end: line.trim_end().len() };
        for (index, word) in words.iter().enumerate() {
            if let Some(rest) = spec.shaped(Shape::Rest).next().filter(|_| args.missing().is_none()) {
                let at = word.at.start..words.last().map_or(word.at.end, |last| last.at.end);
                let alone = index + 1 == words.len() && word.key.is_none();
                let value = if alone { &word.value } else { line.get(at.clone()).unwrap_or_default() };
                args.given.push(Arg { param: rest, key: String::new(), value: value.into(), key_at: at.clone(), at });
                break;
            }
            let arg = args.match_word(word)?;
            if !matches!(arg.param.shape, Shape::Modifier | Shape::Others) && args.get(arg.param.name).is_some() {
                return Err(Refusal::new(format!("{} is given twice", arg.param.name)).at(&word.at));
            }
            args.given.push(arg);
        }
        Ok(args)
    }

    fn match_word(&self, word: &Word) -> Result<Arg<'a>> {
        let spec = self.spec;
        let mut value = word.value.clone();
        let key_at = word.at.start..word.value_starts.saturating_sub(1).max(word.at.start);
        let digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        let prefixed =
            |shape, signs: &[char]| spec.shaped(shape).find(|_| word.value.strip_prefix(signs).is_some_and(digits));

        let param = if let Some(key) = &word.key {
            spec.keyed(key).or(spec.shaped(Shape::Others).next()).ok_or_else(|| self.unknown(key).at(&key_at))?
        } else if let Some(param) = prefixed(Shape::Modifier, &['+', '-', '−', '–']).or(self.missing()) {
            param
        } else if let Some(flag) = spec.shaped(Shape::Flag).find(|flag| flag.is_called(&value)) {
            value = "yes".into();
            flag
        } else if let Some(count) = prefixed(Shape::Count, &['x', 'X', '×']) {
            value.remove(0);
            count
        } else {
            let free = spec.shaped(Shape::Optional).find(|param| self.get(param.name).is_none());
            free.ok_or_else(|| self.unknown(&value).at(&word.at))?
        };

        let at = if value.is_empty() { word.at.clone() } else { word.value_starts..word.at.end };
        if let Kind::Choice(choices) = param.kind {
            value = value.to_lowercase().replace('_', "-");
            if !choices.contains(&value.as_str()) {
                let why = format!("{} is one of {}, not `{}`", param.name, choices.join(", "), word.value);
                return Err(Refusal::new(why).at(&at).suggesting(&value, choices));
            }
        }
        Ok(Arg { param, key: word.key.clone().unwrap_or_default(), value, at, key_at })
    }

    /// Makes the refusal for a word that fits no parameter.
    pub fn unknown(&self, word: &str) -> Refusal {
        let known = self.spec.params.iter().flat_map(|param| match (param.shape, param.kind) {
            (Shape::Keyed, Kind::Choice(choices)) if choices.contains(&word) => Some(format!("{}={word}", param.name)),
            _ => None,
        });
        let split_name = word.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit());
        let advice = if split_name { "; a name with a space needs quotes" } else { "" };
        let refusal = Refusal::new(format!("`{}` takes no `{word}`{advice}", self.spec.name));
        let meant = known.into_iter().next().or_else(|| {
            let named = self.spec.params.iter().filter(|param| matches!(param.shape, Shape::Keyed | Shape::Flag));
            let near = self.spec.keyed(&Refusal::nearest(word, named.map(|param| param.name))?)?;
            Some(format!("{}{}", near.name, if near.shape == Shape::Keyed { "=" } else { "" }))
        });
        refusal.with_suggestion(meant)
    }

    /// Finds the first required parameter that was not given.
    pub fn missing(&self) -> Option<&'a Param> {
        self.spec.shaped(Shape::Required).find(|param| self.get(param.name).is_none())
    }

    pub fn all(&self) -> impl Iterator<Item = &Arg<'a>> {
        self.given.iter()
    }

    pub fn get(&self, name: &str) -> Option<&Arg<'a>> {
        self.all().find(|arg| arg.param.name == name)
    }

    pub fn need(&self, name: &str) -> Result<&Arg<'a>> {
        self.get(name).ok_or_else(|| {
            let doc = self.spec.params.iter().find(|param| param.name == name).map_or("", |param| param.doc);
            let why = format!("`{}` needs its {name}: {}", self.spec.name, lower_first(doc));
            Refusal::new(why).at(&(self.end..self.end))
        })
    }

    /// Reads a parameter that may be absent.
    pub fn maybe<T>(&self, name: &str, read: impl FnOnce(&Arg<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(name).map(read).transpose()
    }

    pub fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        self.maybe(name, Arg::parse)
    }

    pub fn flag(&self, name: &str) -> Result<bool> {
        Ok(self.maybe(name, Arg::yes)?.unwrap_or(false))
    }

    /// Finds the combatant whom the command is about.
    pub fn subject<'r, S: Stats>(&self, roster: &'r Roster<S>) -> Result<&'r Combatant<S>> {
        self.need("name")?.who(roster)
    }

    /// Finds the combatant named, or the first of the group named, who stands for them all.
    pub fn first_named<'r, S: Stats>(&self, roster: &'r Roster<S>) -> Result<&'r Combatant<S>> {
        self.need("name")?.group(roster)?.first().map_or_else(|| self.subject(roster), |id| roster.get(*id))
    }

    /// Finds the weapon that `with=` names.
    pub fn weapon<S: Stats>(&self, of: &Combatant<S>) -> Result<Option<Name>> {
        self.maybe("with", |with| Ok(with.weapon_of(of)?.name.clone()))
    }

    /// Does as [`Self::weapon`], where anyone may also name their bare hands by this word.
    pub fn weapon_or<S: Stats>(&self, of: &Combatant<S>, bare_hands: &'static str) -> Result<Option<Name>> {
        let is_bare = self.get("with").is_some_and(|with| with.value.eq_ignore_ascii_case(bare_hands));
        if is_bare { Ok(Some(Name::fixed(bare_hands))) } else { self.weapon(of) }
    }

    /// Adds up every bare `+N` and `-N`.
    pub fn modifier(&self) -> Result<i16> {
        let mut sum: i16 = 0;
        for arg in self.all().filter(|arg| arg.param.shape == Shape::Modifier) {
            sum = sum.saturating_add(arg.number()?);
        }
        Ok(sum)
    }

    /// Refuses when both of two parameters are given.
    pub fn either(&self, one: &str, other: &str) -> Result {
        if self.get(one).is_some() && self.get(other).is_some() {
            refuse!("give {one} or {other}, not both");
        }
        Ok(())
    }
}

fn lower_first(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
