//! The abilities on one combatant's sheet.

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use super::{
    Automation, Book, Category, Definition, Figures, Found, Topics, Vocabulary, Whose, definition::key_of,
    rule::TopicOf, sparse,
};
use crate::engine::{Name, Result, items, printable, refuse};

const LONGEST_ENTRY: usize = 200;
const LONGEST_TEXT: usize = 2000;
const MOST_HELD: usize = 200;

sparse! {
    /// An ability as it is saved. All else about it follows from this and the fight's book.
    struct Written {
        /// This is the entry as a sheet has it: `Hardy`, `Poison (-2 lethal)` or `Ice Lance = Bolt (cold)`.
        name: String,
        /// This is the name of its definition, if it has one that fits its figures.
        defined_as: Option<Name>,
        /// These are the stat block's own words on it.
        text: Option<Arc<str>>,
    }
}

/// One ability that someone has, whether or not the tracker knows it.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(bound = "", from = "Written")]
pub struct Held<V: Vocabulary> {
    written: Written,
    /// This is what the log calls it: a name of its own, or else its name without the figures.
    pub title: Name,
    pub figures: Figures,
    pub definition: Option<Arc<Definition<V>>>,
    /// Its owner also has an improvement, which takes its place.
    pub replaced: bool,
}

/// The parts of `Ice Lance = Bolt (cold)`. Figures may also follow with no brackets, as in `Fear -2`.
struct Parts<'a> {
    own_name: Option<&'a str>,
    whole: &'a str,
    base: &'a str,
    figures: String,
}

impl<'a> Parts<'a> {
    fn of(entry: &'a str) -> Self {
        let (own_name, whole) = match entry.split_once('=') {
            Some((own_name, whole)) => (Some(own_name.trim()), whole.trim()),
            None => (None, entry),
        };
        let (before, brackets) = whole.split_once(['(', '[']).unwrap_or((whole, ""));
        let is_figure = |word: &str| word.chars().all(|c| c.is_ascii_digit() || "+-−–/".contains(c));
        let trailing = before.trim().rsplit_once(' ').filter(|(_, last)| is_figure(last));
        let (base, number) = trailing.unwrap_or((before.trim(), ""));
        Self { own_name, whole, base, figures: format!("{number} {}", brackets.replace(['(', ')', '[', ']'], " ")) }
    }

    /// Finds a definition by the whole entry, as `Frenzy (Imp)` needs, or else by the name before the figures.
    fn look_up<V: Vocabulary>(&self, category: Category, book: &Book<V>) -> Option<Arc<Definition<V>>> {
        book.find(category, self.whole).or_else(|| book.find(category, self.base)).cloned()
    }

    fn figures_for<V: Vocabulary>(&self, definition: &Definition<V>) -> Option<Figures> {
        let is_all_name =
            [&definition.name].into_iter().chain(&definition.also).any(|name| key_of(name) == key_of(self.whole));
        definition.takes().read(if is_all_name { "" } else { &self.figures })
    }
}

impl<V: Vocabulary> From<Written> for Held<V> {
    fn from(written: Written) -> Self {
        let parts = Parts::of(&written.name);
        let title = Name::nearest_to(parts.own_name.unwrap_or(&written.name));
        Self { written, title, figures: Figures::default(), definition: None, replaced: false }
    }
}

impl<V: Vocabulary> Held<V> {
    /// Makes an entry that has a definition and is on nobody's sheet.
    pub fn of(entry: &str, category: Category, book: &Book<V>) -> Self {
        let mut held = Self::from(Written { name: entry.into(), defined_as: None, text: None });
        held.define(Parts::of(entry).look_up(category, book));
        held
    }

    fn define(&mut self, definition: Option<Arc<Definition<V>>>) {
        *self = Self::from(Written { defined_as: None, ..self.written.clone() });
        let parts = Parts::of(&self.written.name);
        let Some(definition) = definition else { return };
        let Some(figures) = parts.figures_for(&definition) else { return };
        if parts.own_name.is_none() {
            self.title = definition.name.clone();
            // A name with no figures of its own is spelled as its definition spells it.
            if Some(&figures) == definition.takes().read("").as_ref() {
                self.written.name = definition.name.to_string();
            }
        }
        self.written.defined_as = Some(definition.name.clone());
        self.figures = figures;
        self.definition = Some(definition);
    }

    /// Gives the entry as a sheet has it, with its figures.
    pub fn entry(&self) -> &str {
        &self.written.name
    }

    /// Gives what follows its name on the sheet, such as `3d6 fire`.
    pub fn written_figures(&self) -> String {
        Parts::of(self.entry()).figures.trim().into()
    }

    /// Gives the stat block's own words on it.
    pub fn own_text(&self) -> Option<&Arc<str>> {
        self.written.text.as_ref()
    }

    /// Says what it does, in the stat block's words or else the definition's.
    pub fn text(&self) -> Option<&Arc<str>> {
        self.own_text().or(self.definition.as_ref().and_then(|definition| definition.says.as_ref()))
    }

    pub fn usage(&self) -> Option<&V::Usage> {
        self.definition.as_ref().filter(|_| !self.replaced)?.usage.as_deref()
    }

    /// Says whether the tracker has only its text, to show on its owner's turn.
    pub fn is_only_text(&self) -> bool {
        self.text().is_some() && self.definition.as_ref().is_none_or(|known| known.automation() == Automation::None)
    }

    pub fn automation(&self) -> Automation {
        match &self.definition {
            _ if self.is_only_text() => Automation::Reminder,
            Some(definition) => definition.automation(),
            None => Automation::None,
        }
    }

    /// Says whether a name is its whole entry, its title or its definition's name, however that is spelled.
    pub fn is_called(&self, name: &str) -> bool {
        let names = [self.entry(), &self.title, Parts::of(self.entry()).base];
        names.into_iter().chain(self.written.defined_as.as_deref()).any(|own| key_of(own) == key_of(name))
    }
}

/// A sheet's list of abilities, indexed by what their rules are about, since a forecast asks millions of times.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(bound = "", from = "Vec<Held<V>>")]
pub struct Abilities<V: Vocabulary> {
    held: Vec<Held<V>>,
    /// Each rule is here under its topic and whose it is, with the places of its ability and of itself.
    index: Vec<((TopicOf<V>, Whose), usize, usize)>,
    topics: Topics,
    /// Some rule is for followers.
    leads: bool,
}

impl<V: Vocabulary> From<Vec<Held<V>>> for Abilities<V> {
    fn from(held: Vec<Held<V>>) -> Self {
        Self { held, index: Vec::new(), topics: Topics::default(), leads: false }
    }
}

impl<V: Vocabulary> Serialize for Abilities<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(|held| &held.written))
    }
}

impl<V: Vocabulary> Abilities<V> {
    pub fn iter(&self) -> std::slice::Iter<'_, Held<V>> {
        self.held.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.held.is_empty()
    }

    /// Says whether any of their rules is for those whom they lead.
    pub fn leads(&self) -> bool {
        self.leads
    }

    pub fn has(&self, name: &str) -> bool {
        self.iter()
            .any(|held| held.title.is(name) || held.written.defined_as.as_ref().is_some_and(|known| known.is(name)))
    }

    /// Gives the topics of all their rules.
    #[inline]
    pub fn topics(&self) -> &Topics {
        &self.topics
    }

    /// Lists the rules on a topic, whether or not their facts hold.
    pub fn rules(&self, topic: TopicOf<V>, whose: Whose) -> impl Iterator<Item = Found<'_, V>> {
        self.index.iter().filter_map(move |&(key, ability, rule)| {
            let held = self.held.get(ability).filter(|_| key == (topic, whose))?;
            let rule = held.definition.as_ref()?.rules.get(rule)?;
            Some(Found { rule, name: &held.title, figures: &held.figures, text: held.text(), bearer: None })
        })
    }

    /// Replaces the list with a typed one, or amends it if that starts with `+` or `-`.
    pub fn edit(&mut self, list: &str, category: Category, book: &Book<V>) -> Result {
        let given: Vec<_> = items(list, &[',', ';']).filter(|item| !item.eq_ignore_ascii_case("none")).collect();
        let before = self.held.clone();
        if !given.first().is_some_and(|first| first.starts_with(['+', '-'])) {
            self.held.clear();
        }
        for item in given {
            match item.strip_prefix('-') {
                Some(name) if !self.remove(name.trim()) => refuse!("they have nothing called {}", name.trim()),
                Some(_) => {}
                None => self.add(item.trim_start_matches('+'), category, book)?,
            }
        }
        for held in self.held.iter_mut().filter(|held| held.written.text.is_none()) {
            held.written.text =
                before.iter().find(|old| old.title == held.title).and_then(|old| old.written.text.clone());
        }
        self.reindex();
        Ok(())
    }

    pub fn add(&mut self, entry: &str, category: Category, book: &Book<V>) -> Result {
        let entry = entry.split_whitespace().collect::<Vec<_>>().join(" ");
        if entry.is_empty() {
            refuse!("a name cannot be empty");
        } else if entry.chars().count() > LONGEST_ENTRY || self.held.len() >= MOST_HELD {
            refuse!("a sheet can list {MOST_HELD} abilities, of at most {LONGEST_ENTRY} characters each");
        } else if printable(&entry) != entry {
            refuse!("a name cannot hold control characters");
        }
        let new = Held::of(&entry, category, book);
        if !self.iter().any(|held| held.entry().to_lowercase() == new.entry().to_lowercase()) {
            self.held.push(new);
            self.reindex();
        }
        Ok(())
    }

    /// Removes the entry that is written so, or else all of that name. It says whether there was any.
    pub fn remove(&mut self, name: &str) -> bool {
        let is_exact = |held: &Held<V>| key_of(held.entry()) == key_of(name);
        let has_exact = self.iter().any(is_exact);
        let removed =
            self.held.extract_if(.., |held| if has_exact { is_exact(held) } else { held.is_called(name) }).count();
        self.reindex();
        removed > 0
    }

    /// Gives the entry of this name a stat block's own words, and says whether there is such an entry.
    pub fn describe(&mut self, name: &str, text: &str) -> bool {
        let exact = self.iter().position(|held| key_of(held.entry()) == key_of(name));
        let place = exact.or_else(|| self.iter().position(|held| held.is_called(name)));
        let Some(held) = place.and_then(|place| self.held.get_mut(place)) else { return false };
        let text: String = printable(text.trim()).replace('|', "/").chars().take(LONGEST_TEXT).collect();
        held.written.text = (!text.is_empty()).then(|| text.into());
        true
    }

    /// Points each entry at the definition that it was saved with.
    pub(in crate::engine) fn restore(&mut self, category: Category, book: &Book<V>) {
        for held in &mut self.held {
            let definition = held.written.defined_as.as_ref().and_then(|name| book.find(category, name));
            held.define(definition.cloned());
        }
        self.reindex();
    }

    /// Looks each entry up afresh.
    pub(in crate::engine) fn look_up(&mut self, category: Category, book: &Book<V>) {
        for held in &mut self.held {
            held.define(Parts::of(held.entry()).look_up(category, book));
        }
        self.reindex();
    }

    fn reindex(&mut self) {
        let replaced: Vec<_> =
            self.iter().flat_map(|held| &held.definition).flat_map(|known| known.replaces.clone()).collect();
        self.index.clear();
        for (ability, held) in self.held.iter_mut().enumerate() {
            let Some(definition) = &held.definition else { continue };
            held.replaced = replaced.iter().any(|name| name.is(&definition.name));
            let rules = definition.rules.iter().enumerate().filter(|_| !held.replaced);
            self.index.extend(rules.map(|(place, rule)| ((rule.topic(), rule.whose()), ability, place)));
        }
        self.topics = Topics::default();
        for &((topic, _), ..) in &self.index {
            self.topics.insert(topic);
        }
        self.leads = self.index.iter().any(|((_, whose), ..)| *whose == Whose::Followers);
    }
}
