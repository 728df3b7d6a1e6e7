//! A test that fails when the saved shape changes, so that nobody forgets the migration.
//!
//! The shape is found by acting as a file: serde asks a [`Probe`] for each field and variant, and the
//! probe notes what was asked for, under its path. No saved type needs to know of this.

use std::{
    any::type_name,
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    env, fs,
};

use serde::de::{
    DeserializeOwned, DeserializeSeed, Deserializer, EnumAccess, Error as _, IntoDeserializer, VariantAccess, Visitor,
    value::{Error, MapDeserializer, SeqDeserializer},
};

use crate::encounter::{
    fight::{Fight, LogEntry},
    record::Record,
    save::{
        format::{FORMAT, Save},
        step::{SavedStep, Swap},
        summary::Overview,
    },
};

/// Each type that is saved as text must accept one of these.
const EXAMPLES: &[&str] = &["Some name", "AS", "d6", "d6=1", "2d6", "1/2/4", "71", "a:b", "figure"];
/// A path with this many parts belongs to a type whose first variant holds the type itself.
const DEEPEST: usize = 80;

/// The notes are what has been learnt so far, over many attempts to build a value.
#[derive(Default)]
struct Notes {
    /// This map says what is at each path.
    shape: BTreeMap<String, String>,
    /// Each struct and enum is described only at the path where it was first met.
    first_met: BTreeMap<String, String>,
    /// This map has the index of the example that each text type is given.
    examples: BTreeMap<&'static str, usize>,
    /// These are the paths of the variants that have yet to be built.
    goals: BTreeSet<String>,
    /// This attempt failed only because an example did not fit.
    try_again: bool,
}

/// A probe stands for the value at one path.
#[derive(Clone)]
struct Probe<'a> {
    notes: &'a RefCell<Notes>,
    /// This is the path of the variant that this attempt must reach.
    goal: &'a str,
    path: String,
    /// A type that is described elsewhere is built as small as can be, and nothing in it is noted.
    is_repeat: bool,
}

impl Probe<'_> {
    fn inner(&self, part: &str) -> Self {
        assert!(self.path.split('.').count() < DEEPEST, "put a variant that is not recursive first: {}", self.path);
        Self { path: format!("{}{part}", self.path), ..self.clone() }
    }

    fn note(&self, what: &str) {
        if !self.is_repeat {
            self.notes.borrow_mut().shape.insert(self.path.clone(), what.into());
        }
    }

    /// Enters a struct or an enum, which is told from others by the type of its visitor, its name and its parts.
    fn enter<V>(mut self, name: &str, parts: &[&str]) -> Self {
        if !self.is_repeat {
            let identity = format!("{} {name} {parts:?}", type_name::<V>());
            let first = self.notes.borrow_mut().first_met.entry(identity).or_insert(self.path.clone()).clone();
            if first != self.path {
                self.note(&format!("as {first}"));
                self.is_repeat = true;
            }
        }
        self
    }

    fn parts<'de, V: Visitor<'de>>(&self, parts: impl Iterator<Item = String>, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(SeqDeserializer::new(parts.map(|part| self.inner(&part))))
    }
}

macro_rules! plain_values {
    ($($asked:ident $given:ident $value:expr, $what:literal;)+) => {
        $(fn $asked<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            self.note($what);
            visitor.$given($value)
        })+
    };
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = Error;

    plain_values! {
        deserialize_bool visit_bool false, "bool";
        deserialize_u8 visit_u8 1, "u8";
        deserialize_u16 visit_u16 1, "u16";
        deserialize_u32 visit_u32 1, "u32";
        deserialize_u64 visit_u64 1, "u64";
        deserialize_i8 visit_i8 1, "i8";
        deserialize_i16 visit_i16 1, "i16";
        deserialize_i32 visit_i32 1, "i32";
        deserialize_i64 visit_i64 1, "i64";
        deserialize_f32 visit_f32 1.0, "f32";
        deserialize_f64 visit_f64 1.0, "f64";
    }

    serde::forward_to_deserialize_any!(char str string bytes byte_buf identifier);

    /// Answers with text. An untagged enum comes here too, and its inside is not seen.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let index = *self.notes.borrow_mut().examples.entry(type_name::<V>()).or_default();
        let example = EXAMPLES.get(index).ok_or_else(|| Error::custom(format!("add an example for {}", self.path)))?;
        self.note(&format!("text, such as {example}"));
        visitor.visit_str(example).inspect_err(|_| {
            let mut notes = self.notes.borrow_mut();
            notes.examples.insert(type_name::<V>(), index + 1);
            notes.try_again = true;
        })
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        self.note("null");
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.is_repeat { visitor.visit_none() } else { visitor.visit_some(self.inner("?")) }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.parts((!self.is_repeat).then(|| "[]".into()).into_iter(), visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.parts((0..length).map(|index| format!("[{index}]")), visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let entry = (!self.is_repeat).then(|| (self.inner("{key}"), self.inner("{value}")));
        visitor.visit_map(MapDeserializer::new(entry.into_iter()))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, fields: &[&str], visitor: V) -> Result<V::Value, Error> {
        self.enter::<V>("", fields).parts(fields.iter().map(|field| format!(".{field}")), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let probe = self.enter::<V>(name, variants);
        let path_of = |variant: &str| format!("{}:{variant}", probe.path);
        if !probe.is_repeat {
            probe.notes.borrow_mut().goals.extend(variants.iter().map(|variant| path_of(variant)));
        }
        let leads_to_goal = |variant: &&&str| {
            let rest = probe.goal.strip_prefix(&path_of(variant));
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', ':', '?', '[', '{']))
        };
        let variant = variants.iter().find(leads_to_goal).unwrap_or(&variants[0]);
        visitor.visit_enum(Variant(variant, probe.inner(&format!(":{variant}"))))
    }
}

impl<'de> IntoDeserializer<'de> for Probe<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// This is the name of the variant that was chosen, and a probe for what it holds.
struct Variant<'a>(&'static str, Probe<'a>);

impl<'de, 'a> EnumAccess<'de> for Variant<'a> {
    type Error = Error;
    type Variant = Probe<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Probe<'a>), Error> {
        Ok((seed.deserialize(self.0.into_deserializer())?, self.1))
    }
}

impl<'de> VariantAccess<'de> for Probe<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        self.note("word");
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: &'static [&'static str], visitor: V) -> Result<V::Value, Error> {
        // The visitors of one enum's variants share a type name, so these are never entered as repeats.
        self.parts(fields.iter().map(|field| format!(".{field}")), visitor)
    }
}

/// Builds a `T` again and again, until every variant in it has been built.
fn explore<T: DeserializeOwned>(root: &str, notes: &RefCell<Notes>) {
    let mut reached = BTreeSet::new();
    let mut next = Some(String::new());
    while let Some(goal) = next {
        while let Err(why) = T::deserialize(Probe { notes, goal: &goal, path: root.into(), is_repeat: false }) {
            assert!(std::mem::take(&mut notes.borrow_mut().try_again), "cannot build {root} as far as {goal}: {why}");
        }
        reached.insert(goal);
        next = notes.borrow().goals.difference(&reached).next().cloned();
    }
    notes.borrow_mut().goals.clear();
}

fn saved_shape() -> String {
    let notes = RefCell::default();
    explore::<Fight>("state", &notes);
    explore::<LogEntry>("entry", &notes);
    explore::<Record>("record", &notes);
    explore::<Swap<()>>("swap", &notes);
    explore::<Overview>("summary", &notes);
    explore::<Save<(), SavedStep<(), ()>>>("file", &notes);
    notes.into_inner().shape.iter().map(|(path, what)| format!("{path} = {what}\n")).collect()
}

#[test]
fn the_saved_shape_is_the_one_on_record() {
    let (path, shape) = (format!("tests/fixtures/format-{FORMAT}.shape.txt"), saved_shape());
    // `BLESS=1` is run without a thought for migrations, so it is not enough.
    if env::var("BLESS").is_ok_and(|what| what == "shape") {
        fs::write(&path, &shape).unwrap();
    }
    let on_record = fs::read_to_string(&path).unwrap_or_default();
    let [old, new] = [&on_record, &shape].map(|text| text.lines().collect::<BTreeSet<_>>());
    let gone = old.difference(&new).map(|line| format!("- {line}\n"));
    let added = new.difference(&old).map(|line| format!("+ {line}\n"));
    assert!(
        old == new,
        "The saved shape has changed:\n{}\n\
         Fights that are already saved must still open. Write the migration in src/encounter/save/migrate, as\n\
         \"Changing what is saved\" in docs/saves.md describes, and then run `BLESS=shape cargo test --lib saved_shape`.",
        gone.chain(added).collect::<String>()
    );
}
