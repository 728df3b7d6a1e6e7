//! Turning Edges and special abilities into entries that play as their own words say.
//!
//! The [`table`] says which rule an ability is, and its reader takes the figures from the words. The rule is used only
//! if the words make no [`claims`] beyond it. Otherwise the entry keeps just its text.

mod claims;
mod readers;
mod said;
mod table;

use said::Creature;
pub use said::Said;

use super::{
    super::{Reading, pattern},
    catalogue, weapon,
};
use crate::engine::abilities::Automation;

pub const AS_WRITTEN: &str = "as written";
/// These rules follow from harming someone, so a text of one of their names is shown then.
const AFTER_HARM: [&str; 8] = ["Poison", "Paralysis", "Stun", "Infection", "Energy Drain", "Rending", "Bleed", "Grab"];

/// One item of a sheet's `edges`, with its text.
struct Entry {
    written: String,
    text: String,
}

/// What an ability's words came to.
#[derive(Default)]
struct Outcome {
    written: Vec<String>,
    /// These entries stand for what the words say in passing, so they have no text of their own.
    asides: Vec<String>,
    /// Its name is a rule's, and some or all of its words say something else.
    differs: bool,
}

impl Said {
    /// Makes an Edge or a Hindrance. A known one is taken to be the book's, and the text of another is kept only if it
    /// bears on a fight.
    pub fn edge(name: &str, text: &str) -> Self {
        let bare = Self::new(name, "");
        let in_fights =
            pattern!(r"(?i)\b(attack|damage|parry|toughness|shaken|wound|soak|fighting|shooting|round|foe)");
        let is_known = catalogue::ability(&bare.name).definition.is_some();
        if is_known || !in_fights.is_match(text) { bare } else { Self::new(name, text) }
    }

    /// Writes its entry as one of a rule, under its own name if that is not the rule's.
    fn as_rule(&self, rule: &str, figures: &str) -> String {
        let entry = if figures.is_empty() { rule.into() } else { format!("{rule} ({figures})") };
        let is_rules_name =
            [&self.base, &self.name].iter().any(|name| catalogue::core_name(name).as_deref() == Some(rule));
        if is_rules_name { entry } else { format!("{} = {entry}", self.base) }
    }

    fn as_written(&self) -> String {
        match self.name.strip_suffix(')') {
            Some(open) => format!("{open}, {AS_WRITTEN})"),
            None => format!("{} ({AS_WRITTEN})", self.name),
        }
    }

    /// Says whether an attack's text has a sentence in it, and not only figures and names.
    fn has_prose(&self) -> bool {
        self.words.split([';', ',', '.']).any(|item| item.split_whitespace().count() > 5)
    }
}

/// Accepts entries of one rule if it takes their figures, and the words say no more than it and `allows` do.
fn accept(said: &Said, mut written: Vec<String>, allows: &str) -> Option<Outcome> {
    let differs = written.iter().any(|entry| entry.contains(AS_WRITTEN));
    let mut rules =
        written.iter().filter(|entry| !entry.contains(AS_WRITTEN)).map(|entry| catalogue::ability(entry).definition);
    let rule = rules.next()?.filter(|_| rules.all(|other| other.is_some()))?;
    if allows == table::ANYTHING || rule.automation() == Automation::None {
        return Some(Outcome { written, asides: Vec::new(), differs });
    }
    let says = rule.says.as_deref().unwrap_or_default();
    let asides = claims::asides(&said.words, &rule.name, says);
    // An attack's own damage is on its weapon.
    let damage = weapon::damage_in(&said.words).filter(|_| said.is_attack).unwrap_or_default();
    if !claims::agree(&asides.rest, &format!("{says} {allows} {damage} {}", written.join(" "))) {
        return None;
    }
    written.dedup();
    let immunity = (!asides.immunities.is_empty()).then(|| format!("Immunity ({})", asides.immunities.join(" ")));
    Some(Outcome { written, asides: asides.entries.into_iter().map(String::from).chain(immunity).collect(), differs })
}

fn read(said: &Said, creature: &Creature) -> Outcome {
    let candidates = table::candidates(said);
    let by_form = candidates.fitting.iter().filter(|_| !said.is_attack || said.has_prose() || said.number.is_some());
    let mut by_form = by_form.filter_map(|form| {
        let write =
            |figures: &String| if figures == AS_WRITTEN { said.as_written() } else { said.as_rule(form.rule, figures) };
        accept(said, (form.read)(said, creature)?.iter().map(write).collect(), form.allows)
    });
    if let Some(outcome) = by_form.next() {
        return outcome;
    }
    let only = |written, differs| Outcome { written: vec![written], asides: Vec::new(), differs };
    if said.is_attack {
        let reminder = said.as_rule("Attack Reminder", &said.weapon_words().join(", "));
        return if said.has_prose() { only(reminder, false) } else { Outcome::default() };
    }
    let has_rule = catalogue::ability(&said.name).definition.is_some();
    if said.text.is_empty() {
        // A rule that lists kinds takes any word for one, so a bracket that was not read must not reach it.
        let is_misread = has_rule && !candidates.by_name.is_empty() && !candidates.fitting.is_empty();
        return only(if is_misread { said.as_written() } else { said.name.clone() }, is_misread);
    }
    if let Some(outcome) = accept(said, vec![said.name.clone()], "").filter(|_| candidates.by_name.is_empty()) {
        return outcome;
    }
    let differs = !candidates.by_name.is_empty() || catalogue::core_name(&said.base).is_some();
    let weapons = creature.weapons_of(said);
    let follows_harm = candidates.by_name.iter().any(|rule| AFTER_HARM.contains(rule)) && !weapons.is_empty();
    if follows_harm || !creature.attacks_with(said).is_empty() {
        only(said.as_rule("Harm Reminder", &weapons), differs)
    } else {
        only(if differs { said.as_written() } else { said.name.clone() }, differs)
    }
}

impl Reading {
    /// Sets `edges` and `texts` from all that a source lists. Size must have been read first.
    pub(super) fn set_abilities(&mut self, all: &[Said]) {
        let size = self.get("size").and_then(|size| size.parse().ok()).unwrap_or(0);
        let creature = Creature { name: self.profile.name.to_lowercase(), size, all };
        let mut entries = Vec::new();
        let mut asides = Vec::new();
        for said in all.iter().filter(|said| !said.base.is_empty() && !said.name.eq_ignore_ascii_case("none")) {
            let is_described = |other: &Said| !other.text.is_empty() && other.name.eq_ignore_ascii_case(&said.name);
            if said.text.is_empty() && all.iter().any(is_described) {
                continue;
            }
            let outcome = read(said, &creature);
            if outcome.differs {
                self.guess(format!("{} could not all be read as a rule, so its text is a reminder", said.name));
            }
            let is_prose = said.bracket.split_whitespace().count() > 4;
            let text = if said.text.is_empty() && is_prose && outcome.written != [said.name.clone()] {
                &said.name
            } else {
                &said.text
            };
            entries.extend(outcome.written.into_iter().map(|written| Entry { written, text: text.clone() }));
            asides.extend(outcome.asides.into_iter().map(|written| Entry { written, text: String::new() }));
        }

        let mut listed = Vec::new();
        let mut texts = Vec::new();
        for Entry { written, text } in entries.into_iter().chain(asides) {
            // The text is found by the entry as the sheet will spell it.
            let Some(entry) = super::list_item(&written).map(|item| catalogue::ability(&item).entry().to_owned())
            else {
                continue;
            };
            if !listed.contains(&entry) {
                texts.extend((!text.is_empty()).then(|| format!("{entry}: {text}")));
                listed.push(entry);
            }
        }
        for (key, value) in [("edges", listed.join(",")), ("texts", texts.join(" | "))] {
            if !value.is_empty() {
                self.set(key, value);
            }
        }
    }
}
