//! Foundry's Active Effects: changes that an actor or an item that it carries makes to the stored values.

use std::cell::Cell;

use serde_json::Value;

use super::is_worn;
use crate::{
    engine::sort_short,
    import::{
        json::Loose,
        pattern,
        savage::catalogue,
        text::{group, one_line, plain},
    },
};

/// No character has so many changes, and each is compared with every item.
pub const MOST_CHANGES: usize = 500;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Multiply,
    Add,
    Downgrade,
    Upgrade,
    Override,
}

struct Change<'a> {
    /// This is the name of the item that it changes. Without one, it changes the actor.
    item: Option<&'a str>,
    path: &'a str,
    mode: Mode,
    change: &'a Value,
    source: &'a str,
    /// It comes from an Edge or ability whose rule the tracker applies by itself.
    is_in_rules: bool,
    was_applied: Cell<bool>,
}

/// These are the changes of the effects that are always on.
pub struct Effects<'a> {
    changes: Vec<Change<'a>>,
    pub are_too_many: bool,
}

impl<'a> Change<'a> {
    fn new(change: &'a Value, source: &'a Value) -> Option<Self> {
        let key = pattern!(r"^(?:@\w+\{(.*)\}\[)?(?:system|data)\.([\w.]+)\]?$").captures(change.text("key"))?;
        let mode = match (change.number("mode"), change.text("type")) {
            (Some(1), _) | (_, "multiply") => Mode::Multiply,
            (Some(2), _) | (_, "add") => Mode::Add,
            (Some(3), _) | (_, "downgrade") => Mode::Downgrade,
            (Some(4), _) | (_, "upgrade") => Mode::Upgrade,
            (Some(5), _) | (_, "override") => Mode::Override,
            _ => return None,
        };
        let name = [source.text("name"), source.text("label")]
            .into_iter()
            .find(|name| !name.is_empty())
            .unwrap_or("an effect");
        let is_in_rules =
            [name, source.system().text("swid")].into_iter().any(|name| catalogue::ability(name).definition.is_some());
        let item = key.get(1).map(|item| item.as_str());
        Some(Self {
            item,
            path: group(&key, 2),
            mode,
            change,
            source: name,
            is_in_rules,
            was_applied: Cell::new(false),
        })
    }

    fn apply(&self, to: i64) -> i64 {
        let Some(value) = self.change.number("value") else { return to };
        self.was_applied.set(true);
        let changed = match self.mode {
            Mode::Multiply => to * value,
            Mode::Add => to + value,
            Mode::Downgrade => to.min(value),
            Mode::Upgrade => to.max(value),
            Mode::Override => value,
        };
        changed.clamp(-1_000_000, 1_000_000)
    }
}

impl<'a> Effects<'a> {
    pub fn of(actor: &'a Value) -> Self {
        let carried =
            actor.each("items").iter().filter(|item| item.system().get("equipStatus").is_none() || is_worn(item));
        let passed_on = carried.flat_map(|item| item.each("effects").iter().map(move |effect| (effect, item)));
        let count = actor.each("effects").len().max(passed_on.clone().count());
        // Old files copy an item's effects to the actor, and keep them on the item too.
        let own = || actor.each("effects").iter().take(MOST_CHANGES);
        let is_copied = |effect: &Value| {
            own().any(|copy| !copy.at("changes").is_null() && copy.at("changes") == effect.at("changes"))
        };
        let passed_on =
            passed_on.take(MOST_CHANGES).filter(|(effect, _)| effect.at("transfer") != false && !is_copied(effect));
        let all = own().map(|effect| (effect, effect)).chain(passed_on);
        let enabled =
            all.filter(|(effect, _)| !effect.is_set("disabled") && !effect.is_set("system.conditionalEffect"));
        let changes = enabled.flat_map(|(effect, source)| {
            effect
                .each("changes")
                .iter()
                .chain(effect.each("system.changes"))
                .filter_map(move |change| Change::new(change, source))
        });
        let mut changes: Vec<_> = changes.collect();
        let are_too_many = changes.len().max(count) > MOST_CHANGES;
        changes.truncate(MOST_CHANGES);
        sort_short(&mut changes, |change| change.mode as u8);
        Self { changes, are_too_many }
    }

    /// Gives one of the actor's values as the effects on any of its paths leave it.
    pub fn on_actor(&self, paths: &[&str], stored: i64) -> i64 {
        let about = self.changes.iter().filter(|change| change.item.is_none() && paths.contains(&change.path));
        about.fold(stored, |value, change| change.apply(value))
    }

    /// Lists the changes to an item. A bonus that the tracker's own rule gives would count twice, so it is left out.
    fn about(&self, item: &Value, path: &str) -> impl Iterator<Item = &Change<'a>> {
        let names = [item.text("name"), item.system().text("swid")];
        let is_about =
            move |change: &&Change| change.path == path && change.item.is_some_and(|name| names.contains(&name));
        self.changes.iter().filter(is_about).filter(move |change| path == "die.sides" || !change.is_in_rules)
    }

    pub fn on_item(&self, item: &Value, path: &str, stored: i64) -> i64 {
        self.about(item, path).fold(stored, |value, change| change.apply(value))
    }

    pub fn added_to_item(&self, item: &Value, path: &str) -> i64 {
        self.about(item, path).filter(|change| change.mode == Mode::Add).fold(0, |value, change| change.apply(value))
    }

    pub fn replaced_on_item(&self, item: &Value, path: &str) -> Option<&'a Value> {
        let change = self.about(item, path).filter(|change| change.mode == Mode::Override).last()?;
        change.was_applied.set(true);
        Some(change.change.at("value"))
    }

    /// Describes each change that was not applied, and that no rule of the tracker stands for.
    pub fn unapplied(&self) -> impl Iterator<Item = String> {
        self.changes.iter().filter(|change| !change.was_applied.get() && !change.is_in_rules).map(|change| {
            let value = change.change.at("value").to_string().replace('"', "");
            one_line(&plain(&format!("{}: {} {} {value}", change.source, change.item.unwrap_or_default(), change.path)))
        })
    }
}
