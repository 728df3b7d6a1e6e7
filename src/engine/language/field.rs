//! The values of a combatant or a weapon that `add`, `set` and `arm` can give.

use std::{fmt, ops::Deref};

use super::{Arg, Args, Param, Shape, Topic};
use crate::engine::{
    Game, Id, Name, Names, Result, Side, Stats, Values,
    abilities::{Abilities, Book, Held},
    language::Kind,
    refuse, values_of,
};

/// One value being given, and what a field may need to know to take it.
pub struct Edit<'a> {
    arg: &'a Arg<'a>,
    /// Whether the thing is new, as in `add`, where a pool's value is also its maximum.
    pub fresh: bool,
    pub side: Side,
    /// Whether its key is not declared, and is close to one that is.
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

    /// Reads words of the fight's own tables, with commas between.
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
pub struct Showing<'a> {
    pub key: &'a str,
    pub names: &'a dyn Names,
}

/// What a field holds now, as it would be typed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum FieldValue {
    Entered(String),
    /// Nobody entered a value, and this one applies meanwhile.
    Assumed(String),
    /// A [`Shape::Others`] field holds several values, each under its own key.
    Several(Values),
}

impl From<String> for FieldValue {
    fn from(value: String) -> Self {
        Self::Entered(value)
    }
}

impl fmt::Display for FieldValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Entered(value) => f.write_str(value),
            Self::Assumed(value) => write!(f, "{value}?"),
            Self::Several(values) => {
                let each: Vec<_> = values.iter().map(|(key, value)| format!("{key}={value}")).collect();
                f.write_str(&each.join(" "))
            }
        }
    }
}

/// How the tracker asks for a field's value when nobody has entered it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Asked {
    /// The question names the key, and shows the field's doc.
    ByKey,
    /// The question calls it this.
    As(&'static str),
    /// The question is for a die, whose `d` may be left out.
    AsDie,
}

type Set<T, C> = Box<dyn Fn(&mut T, &Edit, &C) -> Result + Send + Sync>;
type Show<T> = Box<dyn Fn(&T, Showing) -> FieldValue + Send + Sync>;

/// One value of a `T`: its parameter, how it is shown, and how it is set.
pub struct Field<T, C = ()> {
    pub param: Param,
    pub asked: Asked,
    show: Show<T>,
    set: Set<T, C>,
    passing: bool,
}

impl<T: 'static, C: 'static> Field<T, C> {
    pub fn new<V: Into<FieldValue> + 'static>(
        param: Param,
        show: fn(&T, Showing) -> V,
        set: fn(&mut T, &Edit) -> Result,
    ) -> Self {
        let show = Box::new(move |of: &T, showing: Showing| show(of, showing).into());
        Self { param, asked: Asked::ByKey, show, set: Box::new(move |of, edit, _| set(of, edit)), passing: false }
    }

    /// Makes a field that consults the fight's book as it is set.
    pub fn by_book(param: Param, show: fn(&T, Showing) -> String, set: fn(&mut T, &Edit, &C) -> Result) -> Self {
        Self { set: Box::new(set), ..Self::new(param, show, |_, _| Ok(())) }
    }

    /// Marks a value that a fight changes, and that is no part of who someone is.
    pub fn passing(self) -> Self {
        Self { passing: true, ..self }
    }

    pub fn asked(self, asked: Asked) -> Self {
        Self { asked, ..self }
    }
}

/// All the fields of a `T`. They are applied in the order listed, whatever the order typed.
pub struct Fields<T, C = ()> {
    pub list: Vec<Field<T, C>>,
    /// Refuses values that are each fine but do not fit together.
    pub check: fn(&T) -> Result,
}

/// The fields of a game's combatants.
pub type StatFields<S> = Fields<S, Book<<S as Stats>::Words>>;

impl<T, C> Fields<T, C> {
    pub(super) fn params(&self) -> impl Iterator<Item = Param> {
        self.list.iter().map(|field| field.param)
    }

    pub(super) fn apply(
        &self,
        to: &mut T,
        args: &Args,
        (fresh, side): (bool, Side),
        fight: &dyn Lookup,
        book: &C,
    ) -> Result {
        for field in &self.list {
            for arg in args.all().filter(|arg| arg.param.name == field.param.name) {
                let slip = (field.param.shape == Shape::Others)
                    .then(|| args.unknown(&arg.key))
                    .filter(|slip| slip.suggestion().is_some());
                let done = arg.blame((field.set)(
                    to,
                    &Edit { arg, fresh, side, looks_like_slip: slip.is_some(), fight },
                    book,
                ));
                // An undeclared key that cannot be used is more often a slip than a bad value.
                done.map_err(|refusal| slip.map_or(refusal, |slip| arg.blame_key(slip)))?;
            }
        }
        (self.check)(to)
    }

    pub(super) fn show_all(&self, of: &T, names: &dyn Names) -> Vec<FieldValue> {
        self.list.iter().map(|field| (field.show)(of, Showing { key: field.param.name, names })).collect()
    }

    /// Collects the values that were entered and are not passing.
    pub(super) fn lasting(&self, of: &T, names: &dyn Names) -> Values {
        let mut values = Values::new();
        for (field, value) in self.list.iter().zip(self.show_all(of, names)).filter(|(field, _)| !field.passing) {
            match value {
                FieldValue::Several(several) => values.extend(several),
                FieldValue::Entered(value) if !value.is_empty() => {
                    values.entry(field.param.name.into()).or_insert(value);
                }
                _ => {}
            }
        }
        values
    }

    fn declared(&self, key: &str) -> Option<&Field<T, C>> {
        self.list.iter().find(|field| field.param.name == key)
    }

    /// Finds the field that takes a key, which for an undeclared one is the field of all others.
    pub fn taking(&self, key: &str) -> Option<&Field<T, C>> {
        self.declared(key).or_else(|| self.list.iter().find(|field| field.param.shape == Shape::Others))
    }

    pub fn value(&self, of: &T, key: &str, names: &dyn Names) -> Option<FieldValue> {
        self.taking(key).map(|field| (field.show)(of, Showing { key, names }))
    }

    /// Words a declared field's value for a form.
    pub(super) fn show(&self, of: &T, key: &str, names: &dyn Names) -> Option<String> {
        let mut value = (self.declared(key)?.show)(of, Showing { key, names });
        if let FieldValue::Several(several) = &mut value {
            several.retain(|key, _| self.declared(key).is_none());
        }
        Some(value.to_string())
    }
}

/// Wraps a value that may be only the default.
pub fn assumed(value: impl fmt::Display, entered: bool) -> FieldValue {
    if entered { FieldValue::Entered(value.to_string()) } else { FieldValue::Assumed(value.to_string()) }
}

pub fn yes_no(yes: bool) -> String {
    if yes { "yes" } else { "no" }.into()
}

/// Writes values as they are typed in a list.
pub fn listing(values: impl IntoIterator<Item: std::fmt::Display>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(",")
}

/// Wraps the values of a [`Shape::Others`] field.
pub fn pairs<'a, V: fmt::Display>(values: impl IntoIterator<Item = (&'a Name, V)>) -> FieldValue {
    FieldValue::Several(values_of(values.into_iter().map(|(key, value)| (key.replace(' ', "-"), value.to_string()))))
}

/// Makes the field of a sheet's first list of abilities.
pub fn abilities_field<S: Stats>(doc: &'static str) -> Field<S, Book<S::Words>> {
    Field::by_book(
        Param::keyed("abilities", Kind::Text, doc),
        |stats: &S, _| listing(stats.abilities().into_iter().take(1).flat_map(Abilities::iter).map(Held::entry)),
        |stats, edit, book| match stats.abilities_mut().first_mut() {
            Some((category, abilities)) => abilities.edit(&edit.value, *category, book),
            None => refuse!("this game has no abilities"),
        },
    )
}

/// Makes the field that gives abilities a stat block's own words.
pub fn texts_field<S: Stats>() -> Field<S, Book<S::Words>> {
    let doc = "What abilities do, in a sheet's own words: `Name: text | Name: text`";
    Field::by_book(Param::keyed("texts", Kind::Text, doc).typed_only(), show_texts, set_texts)
}

fn show_texts<S: Stats>(stats: &S, _: Showing) -> String {
    let held = stats.abilities().into_iter().flat_map(Abilities::iter);
    let each: Vec<_> = held
        .filter_map(|held| Some(format!("{}: {}", held.entry().replace([':', '|'], " "), held.own_text()?)))
        .collect();
    each.join(" | ")
}

/// A text for an ability that they lack gives them that ability.
fn set_texts<S: Stats>(stats: &mut S, edit: &Edit, book: &Book<S::Words>) -> Result {
    for item in edit.value.split('|').filter(|item| !item.trim().is_empty()) {
        let Some((name, text)) = item.split_once(':') else { refuse!("write `{}` as `Name: text`", item.trim()) };
        let mut lists = stats.abilities_mut();
        if !lists.iter_mut().any(|(_, abilities)| abilities.describe(name, text))
            && let Some((category, abilities)) = lists.first_mut()
        {
            abilities.add(name, *category, book)?;
            abilities.describe(name, text);
        }
    }
    Ok(())
}
