//! The values of a combatant or a weapon that `add`, `set` and `arm` can give.

use std::ops::Deref;

use super::{Arg, Args, Param, Shape, Topic};
use crate::engine::{Game, Id, Name, Names, Result, Side, Values};

/// One value being given, and what a field may need to know to take it.
pub struct Edit<'a> {
    arg: &'a Arg<'a>,
    /// True for `add`, where a pool's value is also its maximum.
    pub fresh: bool,
    pub side: Side,
    /// Its key is not declared, and is close to one that is.
    pub looks_like_slip: bool,
    fight: &'a dyn Lookup,
}

/// What a field may ask of the fight.
pub(super) trait Lookup {
    fn id_of(&self, name: &str) -> Result<Id>;
    fn words_for(&self, topic: Topic) -> Vec<Name>;
}

impl<G: Game> Lookup for G {
    fn id_of(&self, name: &str) -> Result<Id> {
        Ok(self.roster().pick(name)?.id)
    }

    fn words_for(&self, topic: Topic) -> Vec<Name> {
        self.words(topic, None)
    }
}

impl Edit<'_> {
    pub fn combatant(&self) -> Result<Id> {
        self.fight.id_of(&self.value)
    }

    pub fn words(&self, topic: Topic) -> Vec<Name> {
        self.fight.words_for(topic)
    }

    /// Words of the fight's own tables, with commas between.
    pub fn listed(&self, topic: Topic) -> Result<Vec<Name>> {
        self.arg.each_of(topic.0, &self.words(topic))
    }
}

impl<'a> Deref for Edit<'a> {
    type Target = Arg<'a>;

    fn deref(&self) -> &Arg<'a> {
        self.arg
    }
}

/// Which field is being shown.
pub struct Shown<'a> {
    pub key: &'a str,
    pub names: &'a dyn Names,
}

pub struct Field<T> {
    param: Param,
    /// The present value, with a `?` if nobody entered it.
    show: fn(&T, Shown) -> String,
    set: fn(&mut T, &Edit) -> Result,
    passing: bool,
}

impl<T> Field<T> {
    pub fn new(param: Param, show: fn(&T, Shown) -> String, set: fn(&mut T, &Edit) -> Result) -> Self {
        Self { param, show, set, passing: false }
    }

    /// Marks a value that a fight changes, and that is no part of who someone is.
    pub fn passing(self) -> Self {
        Self { passing: true, ..self }
    }
}

/// Fields are applied in the order listed, whatever the order typed.
pub struct Fields<T> {
    pub list: Vec<Field<T>>,
    /// Refuses values that are each fine but do not fit together.
    pub check: fn(&T) -> Result,
}

impl<T> Fields<T> {
    pub(super) fn params(&self) -> impl Iterator<Item = Param> {
        self.list.iter().map(|field| field.param)
    }

    pub(super) fn apply(&self, to: &mut T, args: &Args, (fresh, side): (bool, Side), fight: &dyn Lookup) -> Result {
        for field in &self.list {
            for arg in args.all().filter(|arg| arg.param.name == field.param.name) {
                let slip = (field.param.shape == Shape::Others)
                    .then(|| args.unknown(&arg.key))
                    .filter(|slip| slip.instead.is_some());
                let done =
                    arg.blame((field.set)(to, &Edit { arg, fresh, side, looks_like_slip: slip.is_some(), fight }));
                // An undeclared key that cannot be used is more often a slip than a bad value.
                done.map_err(|refusal| slip.map_or(refusal, |slip| arg.blame_key(slip)))?;
            }
        }
        (self.check)(to)
    }

    pub(super) fn show_all(&self, of: &T, names: &dyn Names) -> Vec<String> {
        self.list.iter().map(|field| (field.show)(of, Shown { key: field.param.name, names })).collect()
    }

    /// The values that were entered and are not passing.
    pub(super) fn lasting(&self, of: &T, names: &dyn Names) -> Values {
        let mut values = Values::new();
        for (field, shown) in self.list.iter().zip(self.show_all(of, names)).filter(|(field, _)| !field.passing) {
            if field.param.shape == Shape::Others {
                values.extend(
                    shown
                        .split(' ')
                        .filter_map(|pair| pair.split_once('='))
                        .map(|(key, value)| (key.into(), value.into())),
                );
            } else if !shown.is_empty() && !shown.ends_with('?') {
                values.entry(field.param.name.into()).or_insert(shown);
            }
        }
        values
    }

    pub(super) fn show(&self, of: &T, key: &str, names: &dyn Names) -> Option<String> {
        let named = |key: &str| self.list.iter().find(|field| field.param.name == key);
        let field = named(key)?;
        let shown = (field.show)(of, Shown { key, names });
        if field.param.shape != Shape::Others {
            return Some(shown);
        }
        let is_other = |pair: &&str| pair.split_once('=').is_none_or(|(key, _)| named(key).is_none());
        Some(shown.split(' ').filter(is_other).collect::<Vec<_>>().join(" "))
    }
}

/// A value, with a `?` if nobody entered it.
pub fn assumed(value: impl std::fmt::Display, entered: bool) -> String {
    format!("{value}{}", if entered { "" } else { "?" })
}

pub fn yes_no(yes: bool) -> String {
    if yes { "yes" } else { "no" }.into()
}

/// Values as they are typed in a list.
pub fn listing(values: impl IntoIterator<Item: std::fmt::Display>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(",")
}

/// How a [`Shape::Others`] field shows its values.
pub fn pairs<'a, V: std::fmt::Display>(values: impl IntoIterator<Item = (&'a Name, V)>) -> String {
    values.into_iter().map(|(key, value)| format!("{}={value}", key.replace(' ', "-"))).collect::<Vec<_>>().join(" ")
}
