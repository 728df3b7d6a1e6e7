//! The generic JSON export of Savaged.us.

use serde_json::Value;

use super::{
    super::{Reading, reading::key_from, text::unspaced},
    ATTRIBUTES, RULES,
    json::{Loose, power},
    weapon::{damage_in, figures_in},
};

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
    for item in ["edges", "hindrances", "abilities"].into_iter().flat_map(|list| export.each(list)) {
        reading.list("edges", item.text("name"));
    }
    for background in export.each("abs") {
        if let Some(points) = background.given("powerPointsMax") {
            reading.set("power_points", points);
        }
        if !background.text("arcaneSkill").is_empty() {
            reading.set("arcane", key_from(background.text("arcaneSkill")));
        }
        for known in background.each("powers") {
            reading.list("powers", &power(known.text("name"), known.given("powerPoints"), known.at("duration")));
        }
    }
    // Bare hands go last, so that they are not the usual weapon.
    let mut weapons: Vec<_> = export.each("weapons").iter().collect();
    weapons.sort_by_key(|weapon| weapon.text("name") == "Unarmed");
    for weapon in weapons {
        let mut values = figures_in(&format!("{} {}", weapon.text("range"), weapon.text("notes")));
        for key in ["ap", "rof", "shots", "reach"] {
            values.extend(weapon.given(key).map(|number| (key.into(), number.to_string())));
        }
        match damage_in(weapon.text("damage")) {
            Some(damage) => reading.arm_with(weapon.text("name"), &damage, values),
            None => reading.skip(&format!("{}, whose damage is `{}`", weapon.text("name"), weapon.text("damage"))),
        }
    }
    for (key, path) in
        [("pace", "paceTotal"), ("toughness", "toughnessTotal"), ("armor", "armorValue"), ("size", "size")]
    {
        if let Some(number) = export.number(path) {
            reading.set(key, number);
        }
    }
    if let Some(parry) = export.given("parryTotal") {
        reading.set_total_parry(parry);
    }
    reading.finish_savage();
    Some(reading)
}
