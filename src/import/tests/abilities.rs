//! What the words of Savage Worlds abilities, weapons and powers come to.

use serde_json::{Value, json};

use super::{TRAITS, actor, only, reads, warns};
use crate::{
    encounter::{CharacterPreview, Driver},
    engine::{Side, language::Joining},
    testing::played,
};

fn beast(abilities: &str) -> String {
    format!(
        "Frost Hound\n{TRAITS}Pace: 6; Parry: 5; Toughness: 7\nSpecial Abilities:\n- {}",
        abilities.replace('\n', "\n- ")
    )
}

fn automation(text: &str) -> Value {
    let preview = CharacterPreview::of(&only(text).profile, Side::Foe).unwrap();
    assert_eq!(preview.left_out, [""; 0]);
    preview.report["automation"].clone()
}

#[test]
fn figures_are_read_from_an_abilitys_own_words() {
    for (abilities, edges) in [
        (
            "Breath Weapon: Those in a Cone roll Agility at -4 or take 2d10 lightning damage.",
            "Breath Weapon (2d10 electricity -4 no-roll)",
        ),
        (
            "Rime Breath: Frost hounds fill a Cone Template with flame. Make an Agility roll or take 2d6 damage.",
            "Rime Breath = Breath Weapon (2d6 fire 0 no-roll)",
        ),
        (
            "Breath Weapon: 4d6 acid damage, which may be Evaded. It does this as an action.",
            "Breath Weapon (4d6 acid one-action)",
        ),
        (
            "Spit: All in a Small Blast Template roll Agility or suffer 2d4 acid damage.",
            "Spit = Breath Weapon (2d4 acid 0 no-roll)",
        ),
        ("Spore Puff: Cone Template; a Vigor roll at -1 or Fatigue.", "Spore Puff = Spores (-1)"),
        ("Immunities: Heat, sleep and Gang Up bonuses.", "Immunity (fire sleep),No Gang Up"),
        ("Immunity: Frost hounds are immune to electrical attacks, and can swim in ice.", "Immunity (electricity)"),
        ("Immunity: Immune to non-magical weapons.", "Immunity = Harmed Only By (magic)"),
        (
            "Resistances: -2 damage from acid and cold; half damage from fire.",
            "Resistance (2 acid cold),Resistance (half fire)",
        ),
        ("Environmental Resistance (Flame)", "Environmental Resistance (fire)"),
        ("Weakness: Sound (double damage).", "Weakness (x2 sonic)"),
        (
            "Vulnerability: Frost hounds are vulnerable to flame, which does +6 damage.",
            "Vulnerability = Weakness (6 fire)",
        ),
        (
            "Invulnerability: Other blows leave it Shaken at worst.\nWeakness (Cold Iron): It takes normal damage.",
            "Invulnerability (cold-iron),Weakness (0 cold-iron)",
        ),
        ("Bite: Str+d4\nSting: Str+d6; Venom\nVenom (-2): Lethal.", "Poison (-2 lethal sting)"),
        (
            "Claws: Str+d4\nParalysis: Its claws call for Vigor at -1, or 1d4 rounds of stillness.",
            "Paralysis (-1 1d4 claws)",
        ),
        (
            "Coils: Str+d4; Constrict\nConstrict: A raise pins, for Str+d8 a round until a raise on Strength.",
            "Constrict = Crushing Grab (d8 coils)",
        ),
        ("Fear \u{2212}2 (Fear -4 by night)", "Fear (-2)"),
        ("Fear: All who see it make a Fear check at -1.", "Fear (-1)"),
        (
            "Regeneration: It rolls Vigor each round, except for Wounds from acid or flame.",
            "Regeneration = Fast Regeneration (acid fire)",
        ),
        ("Darkvision: Out to 24\".", "Darkvision (24)"),
        ("Arcane Resistance: +3 to resist powers, and +3 Armor against them.", "Arcane Resistance (3 resist)"),
        (
            "Swarm: It hits automatically for 2d6.\nSplit: It may part into two, each with -1 Toughness.",
            "Swarm (2d6),Split = Willing Split (-1)",
        ),
        (
            "Construct: No additional damage from Called Shots, and no Wound penalties.",
            "Construct,No Wound Penalties,No Vitals",
        ),
        ("Fearless: Immune to Fear and Taunts.", "Fearless,Immunity (taunt)"),
        ("Immunity: Magical sleep, and mind-affecting magic.", "Immunity (sleep mind)"),
        ("Swarm\nPoison: Its stings are lethal.", "Swarm,Poison = Swarm Poison (lethal)"),
        ("Swoop: It has +2 to its attack and +4 to its damage, but -2 Parry.", "Swoop = Leaping Attack (2 hard)"),
        ("Horns: Str+d6, and +3 damage after it runs 5\" or more.", "Horns (3)"),
        ("Regeneration: Fast, but stopped by acid.", "Regeneration = Fast Regeneration (acid)"),
        ("Thorny: Whoever attacks it unarmed takes 2d4 damage.", "Thorny = Harmful Hide (2d4)"),
        ("Loping: It rolls a d10 for running.", "Loping = Running Die (+2)"),
        ("Size 5\nLarge: Foes hit it at +2.", "Large = Size"),
        ("Armor +6: This is Heavy Armor.", "Heavy Armor"),
    ] {
        let text = beast(abilities);
        assert_eq!(only(&text).get("edges"), Some(edges), "{abilities}");
        let automation = automation(&text);
        assert!(automation.as_object().unwrap().values().all(|level| level == "full"), "{abilities}: {automation}");
    }
}

#[test]
fn words_that_say_something_else_are_only_a_reminder() {
    for (abilities, entry) in [
        ("Breath Weapon: A Cone of gas. Roll Vigor or sleep for 2d6 rounds.", "Breath Weapon (as written)"),
        ("Immunity: Immune to everything except fire.", "Immunity (as written)"),
        ("Immunity: While wet, it is immune to fire.", "Immunity (as written)"),
        ("Weakness (Sunlight): It takes 2d4 damage each round.", "Weakness (Sunlight, as written)"),
        ("Invulnerability: It cannot be wounded by fire.", "Invulnerability (as written)"),
        ("Weakness (Flattery)", "Weakness (Flattery, as written)"),
        ("Pounce: +3 to its attack, and -1 Parry.", "Pounce (as written)"),
        ("Berserk: It always rages, at -3 Parry.", "Berserk (as written)"),
        ("Size 2\nHuge: Foes hit it at +4.", "Huge (as written)"),
        (
            "Bite: Str+d4\nPoison: Whom it bites rolls Vigor or takes 3d4 damage and Fatigue.",
            "Poison = Harm Reminder (bite)",
        ),
    ] {
        let text = beast(abilities);
        assert_eq!(only(&text).get("edges"), Some(entry));
        assert!(automation(&text).as_object().unwrap().values().all(|level| level != "full"), "{abilities}");
        warns(&text, "its text is a reminder");
    }
}

#[test]
fn a_list_that_is_partly_read_is_applied_and_shown() {
    let text = beast("Immunities: Fire and bad news.");
    assert_eq!(automation(&text), json!({ "Immunity": "full", "Immunities (as written)": "reminder" }));
}

#[test]
fn each_ability_keeps_its_own_text() {
    let reading = only(&beast(
        "Darkvision: Out to 12\".\nHowl: Dogs answer.\nBite: Str+d4. It lets go of nothing that it has once bitten.",
    ));
    assert_eq!(
        reading.get("texts"),
        Some(
            "Darkvision: Out to 12\". | Howl: Dogs answer. | Bite = Attack Reminder (bite): Str+d4. It lets go of nothing that it has once bitten."
        )
    );
    assert_eq!(reading.profile.note, None);
}

#[test]
fn weapons_keep_their_kinds_and_qualities() {
    let text = format!(
        "Warden\n{TRAITS}Gear: silver maul (Str+d10, two hands, Min Str d10), fire axe (Str+d6), mortar (20/40/80, 3d8, Heavy Weapon), \
         medium shield (+2 Parry)\nSpecial Abilities:\n- Bite: Str+d4; Flame.\n- Ghost Blade: Spirit+d6."
    );
    let reading = only(&text);
    let weapons: Vec<_> = reading.profile.weapons.iter().map(|weapon| json!(weapon.stats)).collect();
    let wanted = [
        json!({ "damage": "str+d10", "min-str": "d10", "two-handed": "yes", "type": "silver" }),
        json!({ "damage": "str+d6" }),
        json!({ "damage": "3d8", "heavy": "yes", "range": "20/40/80" }),
        json!({ "damage": "str+d4", "natural": "yes", "type": "fire" }),
        json!({ "damage": "spirit+d6" }),
    ];
    assert_eq!(weapons, wanted);
    assert_eq!(automation(&text), json!({ "Medium Shield": "full" }));
}

#[test]
fn a_printed_parry_has_a_trademark_weapon_in_it_already() {
    let duelist = |edge| {
        format!("Duelist\n{TRAITS}Pace: 6; Parry: 8; Toughness: 6\nEdges: {edge}\nGear: sabre (Str+d6), dirk (Str+d4)")
    };
    for edge in ["Trademark Weapon", "Trademark Weapon (dirk)", "Improved Trademark Weapon (Sabre)"] {
        reads(&duelist(edge), json!({ "parry": 8 }));
    }
}

#[test]
fn a_shelved_character_keeps_its_powers_and_texts() {
    let text = format!(
        "Seer\n{TRAITS}Skills: Faith d8\nPowers: Ice Lance (Bolt), Fear, Hum (2 PP)\nSpecial Abilities:\n- Fear -2: Her eyes.\n- Wail: Glass breaks."
    );
    let read = only(&text).profile;
    let mut fight = played("new swade");
    fight.enlist(std::slice::from_ref(&read), Joining::alone(Side::Foe), Driver::Script).unwrap();
    let shelved = fight.view().profile("Seer").unwrap();
    let sheet = |profile| CharacterPreview::of(profile, Side::Foe).unwrap().sheet;
    assert_eq!(sheet(&shelved), sheet(&read));
    assert_eq!(shelved.values["texts"], "Fear (-2): Her eyes. | Wail: Glass breaks.");
    assert_eq!(shelved.values.get("max_power_points"), None);
}

#[test]
fn a_caster_from_text() {
    let listed = format!(
        "Seer\n{TRAITS}Skills: Faith d8\nPowers: Bolt (lightning), Bolt (hailstone), Ice Lance (Bolt), Stun (3 PP), Obscure"
    );
    let reading = only(&listed);
    assert_eq!(
        reading.get("powers"),
        Some("Bolt (electricity),hailstone = Bolt,Ice Lance = Bolt (cold),Stun 3,Darkness")
    );
    assert_eq!((reading.get("arcane"), reading.get("power_points")), (Some("faith"), None));
    assert_eq!(automation(&listed)["Ice Lance"], "full");

    let told = only(&beast("Spells: It has 20 Power Points, and knows the Burst and Blast spells (as flame)."));
    assert_eq!(told.get("powers"), Some("Burst (fire),Blast (fire)"));
    assert_eq!((told.get("arcane"), told.get("power_points")), (Some("spellcasting"), Some("20")));
}

#[test]
fn a_foundry_actors_powers_weapons_and_abilities() {
    let mut actor = actor("system", json!(0), json!(0));
    actor["system"]["powerPoints"] = json!({ "general": { "max": 0, "value": 0 } });
    actor["items"].as_array_mut().unwrap().extend([
        json!({ "type": "power", "name": "Weir Spike", "system": { "swid": "bolt", "pp": 1, "duration": "Instant", "trapping": "Ice" } }),
        json!({ "type": "power", "name": "Growth", "system": { "pp": 14 } }),
        json!({ "type": "hindrance", "name": "Slow", "system": { "major": true } }),
        json!({ "type": "ability", "name": "Immunity", "system": { "description": "<p>Immune to <b>cold</b>.</p>" } }),
        json!({ "type": "shield", "name": "Gate", "system": { "cover": -4, "equipStatus": 3 } }),
        json!({ "type": "weapon", "name": "Shotgun", "system": { "range": "12/24/48", "minStr": "d6", "equipStatus": 5, "actions": { "traitMod": "+2" } } }),
    ]);
    let reading = only(&actor.to_string());
    assert_eq!(reading.get("powers"), Some("Sluice 2/5,Weir Spike = Bolt 1 (cold),Growth (as written) 14"));
    assert_eq!(reading.get("edges"), Some("Quick,Slow (major),Immunity (cold),Large Shield"));
    assert_eq!(reading.get("power_points"), None);
    assert_eq!(
        json!(reading.profile.weapons[0].stats),
        json!({ "damage": "1-3d6", "min-str": "d6", "range": "12/24/48", "two-handed": "yes" })
    );
    assert_eq!(automation(&actor.to_string())["Weir Spike"], "full");
}

#[test]
fn a_savaged_us_power_is_no_weapon() {
    let export = json!({
        "name": "Lamplighter", "attributes": [{ "name": "agility", "value": "d8" }], "skills": [{ "name": "Focus", "value": "d8" }],
        "weapons": [{ "name": "Spark", "damage": "2d6", "range": "Smarts x2", "notes": "Power, Power Points: 1" }],
        "abs": [{ "arcaneSkill": "Focus", "powerPointsMax": 10, "powers": [
            { "name": "Spark (Bolt)", "customName": "Spark", "bookPowerName": "Bolt", "powerPoints": "1", "trappings": "Flame" },
        ] }],
    })
    .to_string();
    assert_eq!(only(&export).get("powers"), Some("Spark = Bolt 1 (fire)"));
    reads(&export, json!({ "weapons": {}, "power_points": 10, "automation/Spark": "full" }));
}
