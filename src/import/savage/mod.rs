//! Savage Worlds characters, and what their three formats have in common.

pub mod block;
pub mod foundry;
mod json;
pub mod savaged_us;
mod weapon;

use super::{Reading, reading::name_from};

const RULES: &str = "swade";
const ATTRIBUTES: [&str; 5] = ["agility", "smarts", "spirit", "strength", "vigor"];
const ARCANE_SKILLS: [&str; 7] = ["spellcasting", "faith", "psionics", "weird-science", "focus", "alchemy", "magic"];

impl Reading {
    /// Adds to a value that is a list.
    fn list(&mut self, key: &str, item: &str) {
        // Only inside balanced brackets is a comma part of an item.
        let balanced = item.matches(['(', '[']).count() == item.matches([')', ']']).count();
        let item = if balanced { item.into() } else { item.replace(['(', ')', '[', ']'], " ") };
        let item = crate::engine::items(&item, &[',', ';']).collect::<Vec<_>>().join(" ");
        if let Some(item) =
            name_from(item.trim_start_matches(|c: char| !c.is_alphanumeric())).filter(|item| !item.is("none"))
        {
            let list = self.profile.values.entry(key.into()).or_default();
            list.extend((!list.is_empty()).then_some(',').into_iter().chain(item.chars()));
        }
    }

    /// Sets Parry from a printed total. `parry` is the total with the usual weapon in hand, whose bonus the tracker
    /// adds by itself.
    fn set_total_parry(&mut self, parry: i64) {
        let usual = self.profile.weapons.first().and_then(|weapon| weapon.stats.get("parry")?.parse::<i8>().ok());
        self.set("parry", parry.saturating_sub(usual.unwrap_or(0).into()).max(0));
    }

    fn finish_savage(&mut self) {
        for attribute in ATTRIBUTES.into_iter().filter(|attribute| self.get(attribute).is_none()).collect::<Vec<_>>() {
            self.guess(format!("no die for {attribute}, so it counts as d6"));
        }
        let casts = self.get("powers").or(self.get("power_points")).is_some();
        match ARCANE_SKILLS.into_iter().find(|skill| self.get(skill).is_some()) {
            Some(skill) => self.set("arcane", skill),
            None if casts && self.get("arcane").is_none() => self.guess("no arcane skill was found; `arcane` sets one"),
            None => {}
        }
        let throws =
            ["throwing", "athletics"].into_iter().find(|skill| self.get(skill).is_some()).unwrap_or("athletics");
        let skills = self.profile.weapons.iter_mut().filter_map(|weapon| weapon.stats.get_mut("skill"));
        for skill in skills.filter(|skill| *skill == "athletics" || *skill == "throwing") {
            *skill = throws.into();
        }
    }
}
