//! Where definitions are found: the GM's own, those that a fight has kept, and the built-in ones.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize, Serializer};

use super::{Category, Definition, Listing, Vocabulary, definition::key_of};
use crate::engine::{BadJson, Name, Refusal, Result, parse_json};

/// A list of definitions that can be looked up by any of their names.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(bound = "", from = "Vec<Arc<Definition<V>>>")]
pub struct Catalogue<V: Vocabulary> {
    entries: Vec<Arc<Definition<V>>>,
    places: BTreeMap<(Category, String), usize>,
    /// This has the category of each entry, so that listing a few does not read hundreds.
    categories: Vec<Category>,
}

impl<V: Vocabulary> From<Vec<Arc<Definition<V>>>> for Catalogue<V> {
    fn from(entries: Vec<Arc<Definition<V>>>) -> Self {
        let mut places = BTreeMap::new();
        for (place, entry) in entries.iter().enumerate() {
            for alias in &entry.also {
                places.entry((entry.category(), key_of(alias))).or_insert(place);
            }
            places.insert((entry.category(), key_of(&entry.name)), place);
        }
        Self { categories: entries.iter().map(|entry| entry.category()).collect(), entries, places }
    }
}

impl<V: Vocabulary> Serialize for Catalogue<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.entries.serialize(serializer)
    }
}

impl<V: Vocabulary> Catalogue<V> {
    /// Reads the files that come with the program. A test reads each with [`Self::read`], so none has a mistake.
    pub fn of_files(files: &[&str]) -> Self {
        let each = files.iter().filter_map(|text| parse_json::<Vec<Arc<Definition<V>>>>(text).ok());
        each.flatten().collect::<Vec<_>>().into()
    }

    /// Reads a list of definitions, and refuses a mistake with its line.
    pub fn read(text: &str) -> Result<Self> {
        let catalogue: Self = parse_json(text).map_err(Refusal::new)?;
        for entry in catalogue.iter() {
            let mistake = |at: &str, why: Refusal| Refusal::new(BadJson::at_key(text, at, why));
            let is_namesake = |other: &&Arc<Definition<V>>| {
                other.category() == entry.category() && key_of(&other.name) == key_of(&entry.name)
            };
            if catalogue.iter().filter(is_namesake).count() > 1 {
                return Err(mistake(&entry.name, Refusal::new("two entries have this name")));
            }
            V::check(entry).map_err(|why| mistake(&entry.name, why))?;
            let known = || catalogue.iter().chain(V::built_in().iter()).map(|other| &*other.name);
            if let Some(unknown) = entry.replaces.iter().find(|name| !known().any(|other| name.is(other))) {
                let why = Refusal::new(format!("{} replaces an ability that nothing defines", entry.name));
                return Err(mistake(unknown, why.suggesting(unknown, known())));
            }
        }
        Ok(catalogue)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Definition<V>>> {
        self.entries.iter()
    }

    fn of_category(&self, category: Category) -> impl Iterator<Item = &Arc<Definition<V>>> {
        self.iter().zip(&self.categories).filter_map(move |(entry, own)| (*own == category).then_some(entry))
    }

    pub fn find(&self, category: Category, name: &str) -> Option<&Arc<Definition<V>>> {
        // The GM's own catalogue is asked about every name, and is mostly empty.
        if self.entries.is_empty() {
            return None;
        }
        self.entries.get(*self.places.get(&(category, key_of(name)))?)
    }
}

/// The definitions that one fight plays by. It keeps its own copy, so a new release never changes a fight under way.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Book<V: Vocabulary> {
    /// The GM's own entries, which add to the built-in ones or take their place.
    own: Arc<Catalogue<V>>,
    /// The built-in entries that someone in the fight has.
    kept: Arc<Catalogue<V>>,
}

impl<V: Vocabulary> Book<V> {
    /// Starts afresh from the built-in definitions, and the GM's own JSON if there is any.
    pub fn new(own: Option<&str>) -> Result<Self> {
        let own = own.map(Catalogue::read).transpose()?.unwrap_or_default();
        Ok(Self { own: own.into(), kept: Arc::default() })
    }

    pub fn find(&self, category: Category, name: &str) -> Option<&Arc<Definition<V>>> {
        let stock = self.kept.find(category, name).or_else(|| V::built_in().find(category, name));
        // The GM's entry also answers to the other names of the one that it replaces.
        let own = self.own.find(category, name).or_else(|| self.own.find(category, &stock?.name));
        own.or(stock)
    }

    /// Lists the definitions of one category, the GM's own first.
    pub fn all(&self, category: Category) -> impl Iterator<Item = &Arc<Definition<V>>> {
        let stock =
            V::built_in().of_category(category).filter(move |entry| self.own.find(category, &entry.name).is_none());
        self.own.of_category(category).chain(stock)
    }

    pub fn names(&self, category: Category) -> Vec<Name> {
        self.all(category).map(|entry| entry.name.clone()).collect()
    }

    /// Describes every definition, the GM's own first.
    pub fn listings(&self) -> Result<Vec<Listing>> {
        let own = self.own.iter().map(|entry| Listing::of(entry, true));
        let stock = V::built_in().iter().filter(|entry| self.own.find(entry.category(), &entry.name).is_none());
        own.chain(stock.map(|entry| Listing::of(entry, false))).collect()
    }

    /// Keeps a copy of exactly these definitions.
    pub(in crate::engine) fn keep<'a>(&mut self, in_use: impl Iterator<Item = &'a Arc<Definition<V>>>) {
        let stock = in_use.filter(|entry| self.own.find(entry.category(), &entry.name).is_none());
        let mut by_name: Vec<Arc<Definition<V>>> = Vec::new();
        for entry in stock {
            let place = by_name.partition_point(|kept| (kept.category(), &kept.name) < (entry.category(), &entry.name));
            match by_name.get_mut(place).filter(|kept| kept.category() == entry.category() && kept.name == entry.name) {
                Some(kept) => *kept = Arc::clone(entry),
                None => by_name.insert(place, Arc::clone(entry)),
            }
        }
        if by_name != self.kept.entries {
            self.kept = Arc::new(by_name.into());
        }
    }
}
