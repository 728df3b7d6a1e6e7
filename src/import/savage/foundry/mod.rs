//! An actor of Foundry VTT's SWADE system.

mod derived;
mod effects;
mod vehicle;
mod weapon;

use effects::{Effects, MOST_CHANGES};
use serde_json::Value;

use super::{
    ATTRIBUTES, RULES,
    abilities::Said,
    catalogue,
    fields::{die, rounds, shield},
    lists::read_attack,
    powers::StatedPower,
    weapon::opens_with_figures,
};
use crate::{
    engine::sort_short,
    import::{Reading, json::Loose, language::Language, page::prose, pattern, reading::key_from},
};

/// These are the skills that Foundry knows by their `swid`, whatever they are called.
const CORE_SKILLS: &str = "academics athletics battle boating common-knowledge driving electronics faith fighting focus gambling \
    hacking healing intimidation notice occult performance persuasion piloting psionics repair research riding science shooting \
    spellcasting stealth survival taunt thievery weird-science";

/// No character has so many skills, and each is compared with the others.
const MOST_SKILLS: usize = 250;

fn is_worn(item: &Value) -> bool {
    item.system().number("equipStatus").map_or(item.system().is_set("equipped"), |status| status > 1)
}

fn description(item: &Value) -> String {
    // A link to another document is written `@UUID[…]{its name}`.
    let text = pattern!(r"@\w+\[[^\]]*\]\{([^}]*)\}").replace_all(item.system().text("description"), "$1");
    prose(&text)
}

struct Actor<'a> {
    document: &'a Value,
    system: &'a Value,
    effects: Effects<'a>,
    /// The skills are named in this language, unless it is English.
    language: Option<&'static Language>,
}

pub fn read(document: &Value) -> Option<Reading> {
    let is_vehicle = document.text("type") == "vehicle";
    let system = document.system();
    let is_of_this_system =
        if is_vehicle { system.get("handling").is_some() } else { system.at("attributes.agility.die").is_object() };
    if !is_of_this_system {
        return None;
    }
    let language = Language::of_terms(document.items("skill").map(|skill| skill.text("name")))
        .filter(|_| document.items("skill").all(|skill| !["Fighting", "Notice"].contains(&skill.text("name"))));
    let actor = Actor { document, system, effects: Effects::of(document), language };
    Some(if is_vehicle { actor.read_vehicle() } else { actor.read() })
}

impl Actor<'_> {
    fn read(&self) -> Reading {
        let mut reading = Reading::new(RULES, Some(self.document.text("name")));
        if self.document.text("type") == "character" || self.system.is_set("wildcard") {
            reading.set("wild", "yes");
        } else if self.document.text("type") != "npc" {
            reading.guess("its type is neither `character` nor `npc`, so it is an Extra");
        }
        self.read_traits(&mut reading);
        self.read_powers(&mut reading);
        let mut weapons: Vec<_> = self.document.items("weapon").collect();
        sort_short(&mut weapons, |item| !is_worn(item));
        for item in weapons {
            self.read_weapon(&mut reading, item);
        }
        if self.size() != 0 {
            reading.set("size", self.size());
        }
        self.read_abilities(&mut reading);
        self.read_derived(&mut reading);
        reading.unused.extend(self.effects.unapplied());
        if self.effects.are_too_many {
            reading.guess(format!("its effects make over {MOST_CHANGES} changes, and the rest were not read"));
        }
        reading.finish_savage();
        reading
    }

    fn size(&self) -> i64 {
        self.effects.on_actor(&["stats.size"], self.system.number("stats.size").unwrap_or(0))
    }

    fn read_abilities(&self, reading: &mut Reading) {
        let mut abilities = Vec::new();
        for item in self.document.items("edge").chain(self.document.items("hindrance")) {
            abilities.push(Said::edge(&self.edge_name(reading, item), &description(item)));
        }
        for item in self.document.items("ability") {
            let (name, text) = (item.text("name"), description(item));
            let name = self.language.and_then(|language| language.term(name)).unwrap_or(name);
            if !(opens_with_figures(&text) && read_attack(reading, &mut abilities, name, &text)) {
                abilities.push(Said::new(name, &text));
            }
        }
        abilities.extend(
            self.document.items("weapon").map(|item| Said::attack(item.text("name"), item.system().text("notes"))),
        );
        let in_hand = self.document.items("shield").filter(|item| is_worn(item));
        let cover = in_hand.map(|item| item.system().number("cover").unwrap_or(0).abs()).max();
        abilities.extend(cover.map(|cover| Said::new(shield(cover), "")));
        abilities.extend(self.extra_wounds(reading, &abilities));
        reading.set_abilities(&abilities);
    }

    /// Gives an Edge's or a Hindrance's name, with the figures that Foundry keeps apart from it.
    fn edge_name(&self, reading: &mut Reading, item: &Value) -> String {
        let own = item.text("name");
        let translated = self.language.and_then(|language| language.term(own)).map(String::from);
        let in_book = catalogue::core_name(item.system().text("swid")).or(translated);
        let in_book =
            in_book.filter(|_| catalogue::ability(own).definition.is_none() && catalogue::core_name(own).is_none());
        let name = in_book.as_deref().unwrap_or(own);
        if in_book.is_some() && !own.contains(name) {
            reading.guess(format!("{own} is taken to be {name}"));
        }
        let Some(known) = catalogue::core_name(name) else { return name.into() };
        let trademark = self.document.items("weapon").find(|weapon| weapon.system().given("trademark").is_some());
        match trademark.filter(|_| known.ends_with("Trademark Weapon")) {
            Some(weapon) => format!("{name} ({})", Said::new(weapon.text("name"), "").weapon_words().join(", ")),
            None if item.system().is_set("major") => format!("{name} (major)"),
            None => name.into(),
        }
    }

    fn read_powers(&self, reading: &mut Reading) {
        for item in self.document.items("power") {
            let power = item.system();
            let has_any =
                |keys: [&str; 3]| keys.into_iter().any(|key| !power.text(key).is_empty() || power.given(key).is_some());
            reading.add_power(&StatedPower {
                name: item.text("name"),
                book_name: power.text("swid"),
                trapping: power.text("trapping"),
                cost: power.given("pp"),
                rounds: rounds(power.at("duration")),
                // A super power has a price, which is what it cost to buy, and none of a spell's other figures.
                is_other: power.given("pp").is_some() && !has_any(["duration", "rank", "source"]),
            });
        }
        let skills = self
            .document
            .items("power")
            .flat_map(|item| [item.system().text("actions.trait"), item.system().text("actions.skill")]);
        let is_arcane =
            |skill: &String| reading.get(skill).is_some() && !["fighting", "shooting", "athletics"].contains(&&**skill);
        if let Some(skill) = skills.map(|name| self.skill_key(name)).find(is_arcane) {
            reading.set("arcane", skill);
        }
        let pools = self.system.at("powerPoints").as_object().into_iter().flat_map(|pools| pools.values());
        let points = pools
            .chain([self.system.at("powerPoints")])
            .filter_map(|pool| pool.given("max").or(pool.given("value")))
            .max();
        if let Some(points) = points {
            reading.set("power_points", points);
        }
    }

    /// Gives the key of the skill of this name, which is in English if the skill is a core one.
    fn skill_key(&self, name: &str) -> String {
        let is_core = |key: &str| CORE_SKILLS.split(' ').any(|core| core == key);
        let skills = || self.document.items("skill");
        let swid = skills().find(|skill| skill.text("name") == name).map_or("", |skill| skill.system().text("swid"));
        // A skill that was copied from another and renamed keeps its `swid`.
        let is_its_own = is_core(swid) && skills().all(|skill| key_from(skill.text("name")) != swid);
        match self.language.and_then(|language| language.term(name)) {
            _ if is_its_own && !is_core(&key_from(name)) => swid.into(),
            english => key_from(english.unwrap_or(name)),
        }
    }

    fn read_traits(&self, reading: &mut Reading) {
        for name in ATTRIBUTES {
            let [sides, modifier] = ["sides", "modifier"].map(|part| format!("attributes.{name}.die.{part}"));
            let Some(stated) = self.system.given(&sides) else { continue };
            let stated_modifier = self.system.number(&modifier).unwrap_or(0);
            let changed =
                die(self.effects.on_actor(&[&sides], stated), self.effects.on_actor(&[&modifier], stated_modifier));
            reading.set(name, die(stated, stated_modifier));
            if changed != die(stated, stated_modifier) {
                reading.guess(format!("{name} is as stated, though an effect in Foundry makes it {changed}"));
            }
        }
        let is_unskilled = |skill: &Value| {
            format!("{} {}", skill.text("name"), skill.system().text("swid")).to_lowercase().contains("unskilled")
        };
        let skills: Vec<_> = self.document.items("skill").filter(|skill| !is_unskilled(skill)).collect();
        if skills.len() > MOST_SKILLS {
            reading.guess(format!("it has {} skills, and only the first {MOST_SKILLS} were read", skills.len()));
        }
        for skill in skills.into_iter().take(MOST_SKILLS) {
            let Some(sides) = skill.system().given("die.sides") else {
                reading.skip(skill.text("name"));
                continue;
            };
            let modifier = skill.system().number("die.modifier").unwrap_or(0);
            let rating = die(
                self.effects.on_item(skill, "die.sides", sides),
                self.effects.on_item(skill, "die.modifier", modifier),
            );
            if rating != die(sides, modifier) {
                reading.guess(format!(
                    "{} is {rating} by an effect, and {} without it",
                    skill.text("name"),
                    die(sides, modifier)
                ));
            }
            reading.set(&self.skill_key(skill.text("name")), rating);
        }
    }
}
