//! An actor of any of Foundry VTT's three Deadlands Classic systems.

use serde_json::Value;

use super::TRAITS;
use crate::{
    engine::values_of,
    import::{
        Reading,
        json::Loose,
        pattern,
        reading::key_from_camel,
        text::{first, unspaced},
    },
};

const WEAPON_TYPES: [&str; 5] = ["weapon", "gun", "firearm", "otherRanged", "melee"];

/// Finds a Trait, which one system keeps at the top and with a capital.
fn trait_in<'a>(system: &'a Value, name: &str) -> Option<&'a Value> {
    let mut fields = system.fields("traits").chain(system.as_object().into_iter().flatten());
    fields.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, rated)| rated)
}

fn sum(rated: &Value, paths: &[&str]) -> i64 {
    paths.iter().filter_map(|path| rated.number(path)).sum()
}

/// Gives a Trait's Coordination or an Aptitude's level. One system keeps what was drawn, bought and earned apart.
fn level(rated: &Value) -> i64 {
    rated
        .any_given(&["dieCount", "level"])
        .unwrap_or(sum(rated, &["cardRanks", "defaultRanks", "startRanks", "bountyRanks"]))
}

fn pool(rated: &Value) -> Option<String> {
    let named =
        ["dieType", "die_type"].iter().find_map(|path| first(pattern!(r"(\d+)"), rated.text(path))?.parse().ok());
    let sides = named.unwrap_or(2 * sum(rated, &["cardDieSize", "startDieSize", "bountyDieSize"]));
    let bonus = rated.any_given(&["modifier", "dieBoost"]).map(|bonus| format!("{bonus:+}")).unwrap_or_default();
    (sides > 0 && level(rated) > 0).then(|| format!("{}d{sides}{bonus}", level(rated)))
}

pub fn read(actor: &Value) -> Option<Reading> {
    let system = actor.system();
    trait_in(system, "deftness")?;
    let mut reading = Reading::new("deadlands", Some(actor.text("name")));
    for (name, rated) in TRAITS.into_iter().filter_map(|name| Some((name, trait_in(system, name)?))) {
        pool(rated).into_iter().for_each(|pool| reading.set(name, pool));
        for (name, aptitude) in rated.fields("aptitudes").chain(rated.fields("skills")) {
            read_aptitude(&mut reading, name, aptitude);
        }
    }
    for (name, aptitude) in system
        .as_object()?
        .iter()
        .filter(|(_, field)| field.text("valueType") == "aptitude" || field.get("level").is_some())
    {
        read_aptitude(&mut reading, name, aptitude);
    }
    reading.finish_traits();
    for (key, paths) in
        [("wind", ["wind.max", "wind"]), ("size", ["size", "size.value"]), ("grit", ["grit", "grit.value"])]
    {
        system.any_given(&paths).into_iter().for_each(|figure| reading.set(key, figure));
    }
    for item in WEAPON_TYPES.into_iter().flat_map(|kind| actor.items(kind)) {
        read_weapon(&mut reading, item);
    }
    reading.set_edges(actor.items("edge").map(|edge| edge.text("name")));
    Some(reading)
}

fn read_aptitude(reading: &mut Reading, name: &str, aptitude: &Value) {
    if level(aptitude) > 0 {
        reading.add_aptitude(&key_from_camel(name), &level(aptitude).to_string());
    }
}

fn read_weapon(reading: &mut Reading, item: &Value) {
    let (name, stats) = (item.text("name"), item.system());
    let damage = unspaced(stats.text("damage"));
    if damage.is_empty() {
        return reading.skip(&format!("{name}, which has no damage"));
    }
    let is_melee = item.text("type") == "melee" || [stats.text("category"), stats.text("rangeType")].contains(&"melee");
    let damage = if is_melee && !damage.starts_with("str") { format!("str+{damage}") } else { damage };
    let figures: [(&str, &[&str]); 4] = [
        ("increment", &["rangeIncrement", "range"]),
        ("shots", &["shots", "shots.max", "max"]),
        ("rof", &["rof"]),
        ("defensive", &["defense", "db"]),
    ];
    let given = figures.into_iter().filter(|(key, _)| !is_melee || *key == "defensive");
    let mut values =
        values_of(given.filter_map(|(key, paths)| Some((key.into(), stats.any_given(paths)?.to_string()))));
    values.insert("damage".into(), damage);
    reading.arm_in_the_west(name, values);
}
