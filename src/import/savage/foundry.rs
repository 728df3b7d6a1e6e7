//! An actor of Foundry VTT's SWADE system.

use serde_json::Value;

use super::{
    super::{
        Reading, pattern,
        reading::key_from,
        text::{clean, first},
    },
    ATTRIBUTES, RULES,
    json::{Loose, die, power},
    weapon::{figures_in, opens_with_figures},
};

/// Gives a document's `system` object, which old files call `data`.
fn system(document: &Value) -> &Value {
    document.get("system").or(document.get("data")).unwrap_or(&Value::Null)
}

fn is_worn(item: &Value) -> bool {
    system(item).number("equipStatus").map_or(system(item).is_set("equipped"), |status| status > 1)
}

struct Actor<'a> {
    document: &'a Value,
    system: &'a Value,
}

pub fn read(document: &Value) -> Option<Reading> {
    let actor = Actor { document, system: system(document) };
    let is_swade = actor.system.at("attributes.agility.die").is_object();
    (is_swade && document.text("type") != "vehicle").then(|| actor.read())
}

impl<'a> Actor<'a> {
    fn items(&self, kind: &'a str) -> impl Iterator<Item = &'a Value> {
        self.document.each("items").iter().filter(move |item| item.text("type") == kind)
    }

    /// Sums what the effects that are always on add to a value.
    fn added_to(&self, key: &str) -> i64 {
        let carried = self
            .document
            .each("items")
            .iter()
            .filter(|item| system(item).get("equipStatus").is_none() || is_worn(item));
        let passed_on = carried.flat_map(|item| item.each("effects")).filter(|effect| effect.at("transfer") != false);
        // Old files copy an item's effects to the actor, and keep them on the item too.
        let own = self.document.each("effects");
        let is_copied = |effect: &&Value| {
            own.iter().any(|copy| !copy.at("changes").is_null() && copy.at("changes") == effect.at("changes"))
        };
        let effects = own.iter().chain(passed_on.filter(|effect| !is_copied(effect)));
        let enabled = effects.filter(|effect| !effect.is_set("disabled") && !effect.is_set("system.conditionalEffect"));
        let changes = enabled.flat_map(|effect| effect.each("changes").iter().chain(effect.each("system.changes")));
        let adds = |change: &&Value| change.number("mode") == Some(2) || change.text("type") == "add";
        let about = changes
            .filter(adds)
            .filter(|change| change.text("key").split_once('.').is_some_and(|(_, path)| path == key));
        about.filter_map(|change| change.number("value")).sum()
    }

    fn read(&self) -> Reading {
        let mut reading = Reading::new(RULES, Some(self.document.text("name")));
        if self.document.text("type") == "character" || self.system.is_set("wildcard") {
            reading.set("wild", "yes");
        }
        self.read_traits(&mut reading);
        for item in ["edge", "hindrance", "ability"].into_iter().flat_map(|kind| self.items(kind)) {
            let name = item.text("name");
            let about = system(item).text("description");
            let is_natural_weapon = opens_with_figures(&clean(about)) && reading.arm_from(name, about);
            if !is_natural_weapon {
                reading.list("edges", name);
            }
        }
        for item in self.items("power") {
            reading.list("powers", &power(item.text("name"), system(item).given("pp"), system(item).at("duration")));
        }
        let pools = self.system.at("powerPoints").as_object().into_iter().flat_map(|pools| pools.values());
        let points = pools
            .chain([self.system.at("powerPoints")])
            .filter_map(|pool| pool.given("max").or(pool.given("value")))
            .max();
        if let Some(points) = points {
            reading.set("power_points", points);
        }

        let mut weapons: Vec<_> = self.items("weapon").collect();
        weapons.sort_by_key(|item| !is_worn(item));
        for item in weapons {
            read_weapon(&mut reading, item);
        }
        self.read_derived(&mut reading);
        reading.finish_savage();
        reading
    }

    fn read_traits(&self, reading: &mut Reading) {
        for name in ATTRIBUTES {
            let [sides, modifier] = ["sides", "modifier"].map(|part| format!("attributes.{name}.die.{part}"));
            let Some(stated) = self.system.given(&sides) else { continue };
            let stated_modifier = self.system.number(&modifier).unwrap_or(0);
            reading.set(name, die(stated, stated_modifier));
            if (self.added_to(&sides), self.added_to(&modifier)) != (0, 0) {
                let changed = die(stated + self.added_to(&sides), stated_modifier + self.added_to(&modifier));
                reading.guess(format!("{name} is as stated, though an effect in Foundry makes it {changed}"));
            }
        }
        for skill in self.items("skill").filter(|skill| !skill.text("name").to_lowercase().contains("unskilled")) {
            match system(skill).given("die.sides") {
                Some(sides) => reading
                    .set(&key_from(skill.text("name")), die(sides, system(skill).number("die.modifier").unwrap_or(0))),
                None => reading.skip(skill.text("name")),
            }
        }
    }

    /// Reads Pace, Size, Toughness, Armor and Parry. Foundry stores 0 for what it works out by itself.
    fn read_derived(&self, reading: &mut Reading) {
        let number = |path| self.system.number(path).unwrap_or(0);
        let gait =
            format!("pace.{}", Some(self.system.text("pace.base")).filter(|base| !base.is_empty()).unwrap_or("ground"));
        let pace = self.system.number(&gait).or(self.system.number("stats.speed.value"));
        if let Some(pace) = pace {
            reading.set("pace", pace);
        }
        let size = number("stats.size") + self.added_to("stats.size");
        if size != 0 {
            reading.set("size", size);
        }

        let covering = self.items("armor").filter(|item| is_worn(item) && system(item).at("locations.torso") != false);
        let (natural, worn): (Vec<_>, Vec<_>) = covering.map(system).partition(|armor| armor.is_set("isNaturalArmor"));
        let best = |layers: Vec<&Value>| layers.iter().filter_map(|armor| armor.number("armor")).max().unwrap_or(0);
        let derived_armor = best(natural) + best(worn) + self.added_to("stats.toughness.armor");
        let bracketed = first(pattern!(r"\((\d{1,2})\)"), self.system.text("stats.toughness.value"))
            .and_then(|armor| armor.parse().ok());
        let stated_armor = self.system.given("stats.toughness.armor").or(bracketed);

        let half = |reading: &Reading, key| {
            let rating = pattern!(r"^d(\d+)(?:\+(\d+))?").captures(reading.get(key).unwrap_or_default());
            let part =
                |index| rating.as_ref().and_then(|rating| rating.get(index)?.as_str().parse::<i64>().ok()).unwrap_or(0);
            part(1) / 2 + if part(1) == 12 { part(2) / 2 } else { 0 }
        };
        let armor = match self.system.given("stats.toughness.value") {
            Some(toughness) => {
                reading.set("toughness", toughness);
                stated_armor.unwrap_or(if self.system.is_set("details.autoCalcToughness") { derived_armor } else { 0 })
            }
            None => {
                let armor = stated_armor.unwrap_or(derived_armor);
                let added = number("stats.toughness.modifier") + self.added_to("stats.toughness.value");
                let toughness = (2 + half(reading, "vigor") + size + added).max(1) + armor;
                reading.set("toughness", toughness);
                reading.guess(format!(
                    "Toughness {toughness} ({armor}) is worked out from Vigor, Size, worn armor and effects"
                ));
                armor
            }
        };
        reading.set("armor", armor);

        if let Some(parry) = self.system.given("stats.parry.value") {
            return reading.set_total_parry(parry);
        }
        let shield =
            self.items("shield").filter(|item| is_worn(item)).filter_map(|item| system(item).number("parry")).max();
        let parry = 2
            + half(reading, "fighting")
            + shield.unwrap_or(0)
            + number("stats.parry.modifier")
            + self.added_to("stats.parry.value");
        reading.set("parry", parry);
        reading.guess(format!("Parry {parry} is worked out from Fighting, a shield and effects"));
    }
}

fn read_weapon(reading: &mut Reading, item: &Value) {
    let name = item.text("name");
    let stats = system(item);
    // A shotgun's damage is in its actions, one for each range.
    let actions = stats.at("actions.additional").as_object().into_iter().flat_map(|actions| actions.values());
    let overrides = actions
        .filter(|action| action.text("type") == "damage")
        .flat_map(|action| [action.text("override"), action.text("dmgOverride")]);
    let damage =
        [stats.text("damage")].into_iter().chain(overrides).find(|damage| !damage.is_empty()).unwrap_or_default();
    let damage = damage.to_lowercase().replace(['@', 'x', ' '], "");
    if damage.is_empty() {
        return reading.skip(&format!("{name}, which has no damage"));
    }
    let mut values = figures_in(&format!("{} {}", stats.text("range"), stats.text("notes")));
    for key in ["ap", "rof", "shots", "parry"] {
        values.extend(stats.given(key).map(|number| (key.into(), number.to_string())));
    }
    let skill = [stats.text("actions.trait"), stats.text("actions.skill")].into_iter().find(|skill| !skill.is_empty());
    let usual = if values.contains_key("range") { "shooting" } else { "fighting" };
    values.extend(
        skill.map(key_from).filter(|skill| skill != usual && skill != "fighting").map(|skill| ("skill".into(), skill)),
    );
    let bonus = stats.given("actions.dmgMod").map(|bonus| format!("{bonus:+}")).unwrap_or_default();
    let damage = if damage.starts_with('d') { format!("1{damage}") } else { damage };
    reading.arm_with(name, &format!("{damage}{bonus}"), values);
}
