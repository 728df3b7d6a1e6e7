//! The generic JSON export of Savaged.us.

use serde_json::Value;

use super::{
    super::{Reading, json::Loose, page::prose, pattern, reading::key_from, text::unspaced},
    ATTRIBUTES, RULES,
    abilities::Said,
    fields::{least_strength, rounds, shield},
    powers::StatedPower,
    weapon::{damage_in, figures_in},
};
use crate::engine::sort_short;

pub fn read(export: &Value) -> Option<Reading> {
    export.each("attributes").first()?.get("value")?;
    let mut reading = Reading::new(RULES, Some(export.text("name")));
    if export.is_set("wildcard") {
        reading.set("wild", "yes");
    }
    let traits = export.each("attributes").iter().chain(export.each("skills"));
    for rated in traits.filter(|rated| !rated.text("name").to_lowercase().contains("unskilled")) {
        // The modifier is in the value or beside it, and sometimes both.
        let die = unspaced(rated.text("value")).replace("(a)", "");
        let key = key_from(rated.text("name"));
        let mut modifier = rated.given("mod").filter(|_| !die.contains(['+', '-']));
        // An attribute's is a penalty to its rolls, as for a heavy load, and no part of its die.
        if let Some(penalty) = modifier.take_if(|modifier| *modifier < 0 && ATTRIBUTES.contains(&&*key)) {
            reading.guess(format!("{key} rolls are at {penalty} in the export, which was left out; `bonus` gives it"));
        }
        reading.set(&key, die + &modifier.map(|modifier| format!("{modifier:+}")).unwrap_or_default());
    }
    read_powers(&mut reading, export);
    read_weapons(&mut reading, export);
    for (key, path) in
        [("pace", "paceTotal"), ("toughness", "toughnessTotal"), ("armor", "armorValue"), ("size", "size")]
    {
        if let Some(number) = export.number(path) {
            reading.set(key, number);
        }
    }
    read_abilities(&mut reading, export);
    if let Some(parry) = export.given("parryTotal") {
        reading.set_total_parry(parry);
    }
    reading.finish_savage();
    Some(reading)
}

fn read_abilities(reading: &mut Reading, export: &Value) {
    let edges = export.each("edges").iter().chain(export.each("hindrances"));
    let mut abilities: Vec<_> =
        edges.map(|edge| Said::edge(edge.text("name"), &prose(edge.text("description")))).collect();
    abilities.extend(
        export.each("abilities").iter().map(|one| Said::new(one.text("name"), &prose(one.text("description")))),
    );
    let in_hand = export.each("shields").iter().find(|one| one.is_set("equipped"));
    abilities.extend(in_hand.map(|one| match one.number("cover") {
        Some(cover) => Said::new(shield(cover), ""),
        None => Said::new(one.text("name"), ""),
    }));
    reading.set_abilities(&abilities);
}

fn read_powers(reading: &mut Reading, export: &Value) {
    for background in export.each("abs") {
        if let Some(points) = background.given("powerPointsMax") {
            reading.set("power_points", points);
        }
        if !background.text("arcaneSkill").is_empty() {
            reading.set("arcane", key_from(background.text("arcaneSkill")));
        }
        for power in background.each("powers") {
            let first_of = |keys: [&str; 2]| keys.map(|key| power.text(key)).into_iter().find(|name| !name.is_empty());
            reading.add_power(&StatedPower {
                name: first_of(["customName", "name"]).unwrap_or_default(),
                book_name: first_of(["bookPowerName", "originalName"]).unwrap_or(power.text("name")),
                trapping: power.text("trappings"),
                cost: power.given("powerPoints"),
                rounds: rounds(power.at("duration")),
                is_other: false,
            });
        }
    }
}

fn read_weapons(reading: &mut Reading, export: &Value) {
    let is_power = |weapon: &&Value| pattern!(r"(?i)^power\b.*power points").is_match(weapon.text("notes"));
    let (powers, mut weapons): (Vec<_>, Vec<_>) = export.each("weapons").iter().partition(is_power);
    if reading.get("powers").is_none() {
        for power in powers {
            reading.add_power(&StatedPower { name: power.text("name"), ..StatedPower::default() });
        }
    }
    // Bare hands go last, so that they are not the usual weapon.
    sort_short(&mut weapons, |weapon| (weapon.text("name") == "Unarmed", !weapon.is_set("equipped")));
    for weapon in weapons {
        let mut values = figures_in(&format!("{}; {}", weapon.text("range"), weapon.text("notes")));
        for key in ["ap", "rof", "shots", "reach"] {
            values.extend(weapon.given(key).map(|number| (key.into(), number.to_string())));
        }
        values.extend(least_strength(weapon.text("minStr")));
        let profile = weapon.each("profiles").first().unwrap_or(&Value::Null);
        values.extend(profile.given("parry_modifier").map(|parry| ("parry".into(), parry.to_string())));
        values.extend(profile.given("toHitMod").map(|hit| ("hit".into(), hit.to_string())));
        for (key, path) in [("two-handed", "requires_2_hands"), ("heavy", "heavy_weapon")] {
            values.extend(profile.is_set(path).then(|| (key.into(), "yes".into())));
        }
        match damage_in(weapon.text("damage")) {
            Some(damage) => reading.arm_with(weapon.text("name"), &damage, values),
            None => reading.skip(&format!("{}, whose damage is `{}`", weapon.text("name"), weapon.text("damage"))),
        }
    }
}
