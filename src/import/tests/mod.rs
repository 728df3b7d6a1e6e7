//! Each quirk that real stat blocks and exports have, in blocks of our own.

mod abilities;
mod foundry;
mod languages;
mod net;
mod pages;
mod saga;
mod shapes;
mod vehicles;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::{Reading, read};
use crate::{encounter::CharacterPreview, engine::Side, testing::seeded};

const TRAITS: &str = "Attributes: Agility d8, Smarts d4, Spirit d6, Strength d10, Vigor d8\n";

fn only(text: &str) -> Reading {
    let mut found = read(text, "from-the_file").unwrap();
    assert_eq!(found.len(), 1, "{found:?}");
    found.remove(0)
}

/// Checks fields of the report, by paths with slashes.
#[track_caller]
fn reads(text: &str, wanted: Value) {
    let preview = CharacterPreview::of(&only(text).profile, Side::Foe).unwrap();
    assert_eq!(preview.left_out, [""; 0]);
    for (path, value) in wanted.as_object().unwrap() {
        assert_eq!(
            preview.report.pointer(&format!("/{path}")).unwrap_or(&Value::Null),
            value,
            "{path} in {}",
            preview.report
        );
    }
}

#[track_caller]
fn warns(text: &str, words: &str) {
    let reading = only(text);
    let warnings: Vec<_> =
        reading.warnings().chain(CharacterPreview::of(&reading.profile, Side::Foe).unwrap().left_out).collect();
    assert!(warnings.iter().any(|warning| warning.contains(words)), "{warnings:?}");
}

const PDF: &str = "W Salt Hag\nShe sells the tide back to the fisher-\nmen.\nAttributes: Agility d6, Smarts d10, Spirit\nd12+1, Strength d4\u{2212}1, \
    Vigor\u{a0}d8\nSkills: Faith d10, Fight-\ning d6, Knowledge (Sea\nLore) d8, Stealth d8 (+2 in\nfog)\n212\nPace: 5; Parry: 6; Toughness:\n9 (2)\n\
    Edges: Level-headed, Frenzy (Imp), Combat Re\u{fb02}exes, Arcane Background (Brine, Weed)\nPowers: Undertow, sea fret. Power Points: 20\n\
    Gear: Gaff (Str+d6, Reach 1, Parry+1), harpoon gun (Range 5/10/20, Damage 2d6+1, RoF 1, AP 2, Shots 3).\nSpecial Abilities:\n\
    \u{84} Aquatic: Pace 10.\n\u{84} Armor +2: Barnacles.\n\u{84} Bite/Nails: Str+d4, AP 1.\n\u{84} Hardy: Does not flinch.\n\u{84} Size \u{2013}1 (Small): Bent.";

#[test]
fn a_block_pasted_from_a_pdf() {
    reads(
        PDF,
        json!({
            "name": "Salt Hag", "wild": true, "attributes/spirit": "d12+1", "attributes/strength": "d4-1", "attributes/vigor": "d8",
            "skills/fighting": "d6", "skills/knowledge-sea-lore": "d8", "skills/stealth": "d8", "pace": 5, "parry": 6, "toughness": 9,
            "armor": 2, "size": -1, "power_points": 20, "powers": ["Undertow", "sea fret"], "weapons/Gaff/reach": 1,
            "weapons/harpoon gun/ap": 2, "weapons/harpoon gun/shots": 3, "weapons/Bite~1Nails/damage": "Str+d4",
            "edges": ["Level Headed", "Improved Frenzy", "Combat Reflexes", "Arcane Background (Brine, Weed)", "Aquatic", "Hardy"],
        }),
    );
    warns(PDF, "not understood: (+2 in fog)");
}

#[test]
fn line_ends_and_escape_sequences_change_nothing() {
    for text in [
        PDF.replace('\n', "\r\n"),
        PDF.replace('\n', "\r"),
        format!("\u{feff}{}", PDF.replace("Hag", "\x1b[31mHag\x07")),
    ] {
        assert_eq!(only(&text), only(PDF));
    }
}

#[test]
fn labels_in_any_order_case_and_markup() {
    let note = "---\ntype: npc\n---\n## Lamp Thief [WC]\n> - **PACE**: 7; **parry:** 4 or 6 (cloak); __Toughness__ 5\n\
        > - **Attributes** agility d10, smarts d6 (A), spirit d6, strength d4, vigor d6\n> - **skills:** Thievery d10; Notice: d8\n\
        > - Edges : —\n##### Special Abilities\n- **[[rules|Quick]]**\n* *Knife*: Str+d4";
    reads(
        note,
        json!({ "name": "Lamp Thief", "wild": true, "pace": 7, "parry": 4, "toughness": 5, "skills/notice": "d8", "edges": ["Quick"], "weapons/Knife/ap": 0 }),
    );
    warns(note, "parry reads `4 or 6 (cloak)`");
}

#[test]
fn a_block_on_one_line_or_without_a_name() {
    let line = "BELL RINGER Deaf, and proud of it. Attributes: Agility d6, Smarts d6, Spirit d6, Strength d8, Vigor d6 Skills: Fighting d6 \
        Charisma: -; Pace: 6; Parry: 5 (1); Toughness: 5 Gear: Musket (Shooting; range 10/20/40; 2d8; AP 2) Special Abilities: •Size 1: Tall.";
    reads(
        line,
        json!({ "name": "BELL RINGER", "wild": false, "parry": 5, "armor": 0, "size": 1, "weapons/Musket/range": "10/20/40" }),
    );
    reads(TRAITS, json!({ "name": "From The File", "toughness": 6 }));
    warns(TRAITS, "no toughness is given");
    reads(&format!("Ogre\nWild Card\n{TRAITS}"), json!({ "name": "Ogre", "wild": true }));
}

#[test]
fn what_is_only_mentioned_is_not_taken_for_a_value() {
    let text = format!(
        "Eel\nIts hide gives it Toughness 30 in tales.\n{TRAITS}Pace: -; Parry: 5; Toughness: 8 (6 without its slime)\nSpecial Abilities:\n- Aquatic: Pace 12.\n- Coil: A Strength roll escapes it."
    );
    reads(&text, json!({ "pace": 0, "toughness": 8, "armor": 0, "weapons": {} }));
    warns(&text, "toughness reads");
}

#[test]
fn weapons_as_books_give_them() {
    let text = format!(
        "Raider\n{TRAITS}Skills: Throwing d6\nGear: hatchet (Str+d6, 3/6/12), SMG (12/24/48, 2d6, RoF 3), fowler (12/24/48, 1-3d6), bomb (5/10/20, 3d6, MBT), club (Min Str d6)"
    );
    reads(
        &text,
        json!({
            "weapons/hatchet/range": null, "weapons/hatchet (thrown)/skill": "Throwing", "weapons/SMG/rof": 3,
            "weapons/fowler/damage": "3d6", "weapons/fowler/shotgun": true, "weapons/bomb/area": true, "weapons/club": null,
        }),
    );
}

#[test]
fn a_value_that_cannot_be_is_left_out_with_a_warning() {
    warns(
        "Odd\nAgility d7, Smarts n/a, Spirit d6, Strength d6, Vigor d6",
        "agility was left out: `d7` is not a Trait die",
    );
    warns("Odd\nAgility d6, Smarts n/a, Spirit d6, Strength d6, Vigor d6", "no die for smarts");
    warns(&format!("Odd\n{TRAITS}Toughness: 900"), "toughness was left out");
}

#[test]
fn many_blocks_keep_their_own_values() {
    let text = format!(
        "Rat\n{TRAITS}Pace: 4; Parry: 2; Toughness: 3\nSpecial Abilities:\n• Bite: Str\nRat King (WC)\nHe is several rats.\n{TRAITS}Pace: 6; Parry: 7; Toughness: 9\n\n# Cat\n\n{TRAITS}"
    );
    let found = read(&text, "").unwrap();
    let each: Vec<_> = found
        .iter()
        .map(|one| (&*one.profile.name, one.get("wild"), one.get("parry"), one.profile.weapons.len()))
        .collect();
    assert_eq!(each, [("Rat", None, Some("2"), 1), ("Rat King", Some("yes"), Some("7"), 0), ("Cat", None, None, 0)]);
}

fn actor(root: &str, parry: Value, toughness: Value) -> Value {
    let die = |sides| json!({ "die": { "sides": sides, "modifier": "" } });
    let item = |kind: &str, name: &str, system: Value| json!({ "type": kind, "name": name, root: system });
    json!({
        "name": "Lock Keeper", "type": "npc",
        root: {
            "wildcard": true, "pace": { "base": "fly", "fly": 9 }, "powerPoints": { "general": { "max": 10 } },
            "attributes": { "agility": die(6), "smarts": die(8), "spirit": die(6), "strength": die(16), "vigor": die(10) },
            "stats": { "parry": { "value": parry }, "toughness": { "value": toughness, "armor": null }, "size": 1 },
        },
        "effects": [
            { "changes": [{ "key": format!("{root}.stats.toughness.value"), "mode": 2, "value": "2" }] },
            { "disabled": true, "system": { "changes": [{ "key": "system.stats.parry.value", "type": "add", "value": 4 }] } },
        ],
        "items": [
            item("skill", "Fighting", die(8)), item("skill", "Unskilled Attempt", die(4)), item("skill", "Faith", die(6)),
            item("action", "Push", json!({})), item("edge", "Quick", json!({})),
            item("power", "Sluice", json!({ "pp": 2, "duration": "5" })),
            item("armor", "Oilskin", json!({ "armor": 2, "equipStatus": 3 })), item("armor", "Plate", json!({ "armor": 4, "equipStatus": 1 })),
            item("weapon", "Windlass", json!({ "damage": "@str+d6", "ap": "1", "rof": 0, "range": "" })),
        ],
    })
}

#[test]
fn a_foundry_actor_new_or_old() {
    for root in ["system", "data"] {
        let derived = actor(root, json!(0), json!(0)).to_string();
        reads(
            &derived,
            json!({
                "wild": true, "pace": 9, "attributes/strength": "d12+2", "parry": 6, "toughness": 12, "armor": 2, "edges": ["Quick"],
                "skills": { "faith": "d6", "fighting": "d8" }, "weapons/Windlass/ap": 1, "powers": ["Sluice"], "power_points": 10,
            }),
        );
        warns(&derived, "Toughness 12 (2) is worked out");
        reads(&actor(root, json!("7"), json!("14(4)")).to_string(), json!({ "parry": 7, "toughness": 14, "armor": 4 }));
    }
    let one = actor("system", json!(0), json!(0));
    assert_eq!(only(&format!("```json\n{one}\n```\n")).profile, only(&one.to_string()).profile);
    assert_eq!(read(&format!("{one}\n{}\n{one}", json!({ "type": "vehicle" })), "").unwrap().len(), 2);
}

#[test]
fn a_savaged_us_export() {
    let export = json!({
        "name": "Tin Marshal", "wildcard": true, "paceTotal": 5, "parryTotal": 6, "toughnessTotal": 8, "armorValue": 1,
        "attributes": [{ "name": "agility", "value": "d8", "mod": -1 }, { "name": "vigor", "value": "d10", "mod": 0 }],
        "skills": [{ "name": "(Unskilled)", "value": "d4-2" }, { "name": "Healing", "value": "d8+2", "mod": 2 }, { "name": "Notice", "value": "d6", "mod": 1 }],
        "weapons": [{ "name": "Unarmed", "damage": "Str", "range": "Melee", "profiles": [{ "skillName": "Shooting" }] }, { "name": "Iron", "damage": "2d6", "range": "12/24/48", "shots": 6 }],
        "abs": [{ "arcaneSkill": "Grit", "powerPointsMax": 15, "powers": [{ "name": "Glare", "powerPoints": 1, "duration": "Instant" }] }],
    }).to_string();
    reads(
        &export,
        json!({
            "wild": true, "attributes/agility": "d8", "skills": { "healing": "d8+2", "notice": "d6+1" }, "toughness": 8,
            "weapons/Unarmed/skill": null, "weapons/Iron/shots": 6, "power_points": 15,
        }),
    );
    warns(&export, "agility rolls are at -1");
}

const SAGA: &str = "Dock Boss CL 5\nLarge Human scout 2/soldier 3\nForce 4\nInit +9; Senses Perception +8\n-----\n\
    Defenses Ref 19 (FF 17), Fort 18(21), Will 15\nHP 41/52; DR 2; Threshold 23\nSpeed 6 squares\nMelee vibro-hook +7 (2d6+4) or\n\
    Ranged slug rifle -1 2d8 dmg\nAbilities Str 15, Con 13\nSkills Climb +9, Use the Force +3";

#[test]
fn saga_blocks_of_the_book_and_the_wiki() {
    reads(
        SAGA,
        json!({
            "name": "Dock Boss", "level": 5, "initiative": 9, "reflex": 19, "fortitude": 18, "will": 15, "hp": 41, "threshold": 23,
            "force_points": 4, "weapons/vibro-hook/kind": "advanced-melee", "weapons/slug rifle/attack": -1,
        }),
    );
    warns(SAGA, "two values");
    let wiki = "Gate Droid Statistics (CL 1)\nMedium Droid Nonheroic 3\nInitiative: -1\nReflex Defense: 12 (Flat-Footed: 11), Fortitude Defense: 11, Will Defense: 9\nHit Points: 13, Damage Threshold: 14\nRanged: Blaster Pistol +3 (3d6)";
    reads(
        wiki,
        json!({ "name": "Gate Droid", "level": 0, "initiative": -1, "reflex": 12, "hp": 13, "threshold": 14, "weapons/Blaster Pistol/damage": "3d6" }),
    );
    assert_eq!(
        read(&format!("{SAGA}\n\n{wiki}"), "").unwrap().iter().map(|one| one.get("will")).collect::<Vec<_>>(),
        [Some("15"), Some("9")]
    );
}

const DEADLANDS: &str = "Claim Jumper\nCorporeal: D:3d8, N:2d6, S:3d10, Q:2d10, V:2d8\nFightin’: brawlin’ 3d6, shootin’: pistol, rifle 4d8, horse ridin' 2d6\n\
    Mental: C:2d6, K:1d4, M:2d8, Sm:2d6, Sp:1d12\nGuts 2d12\nPace: 6\nSize: 7\nWind: 22\nGear: Army pistol (3d6, Range 10), pick (STR+2d6, DB +1), a mule.";

#[test]
fn a_deadlands_profile() {
    let values = only(DEADLANDS).profile.values;
    for (key, value) in [
        ("strength", "3d10"),
        ("smarts", "2d6"),
        ("spirit", "1d12"),
        ("fightin", "3d6"),
        ("shootin", "4d8"),
        ("horse-ridin", "2d6"),
        ("guts", "2d12"),
        ("size", "7"),
    ] {
        assert_eq!(values.get(key).map(String::as_str), Some(value), "{values:?}");
    }
    reads(
        DEADLANDS,
        json!({ "name": "Claim Jumper", "wind": 22, "weapons/Army pistol/increment": 10, "weapons/pick/defensive": 1 }),
    );
}

#[test]
fn hexslingin_among_the_special_abilities_makes_a_huckster_and_terror_is_noted() {
    let traits = "Card Sharp\nCorporeal: D:2d8, N:1d6, S:2d6, Q:3d8, V:2d6\nTerror: 7\nSpecial Abilities:";
    for line in ["Hexslingin' 4: Soul blast, shadow man", "Huckster: Hexslingin' 4; Hexes: Soul blast"] {
        let block = format!("{traits}\n{line}");
        reads(&block, json!({ "aptitudes/hexslingin": 4 }));
        assert!(only(&block).profile.note.unwrap().starts_with("Terror 7."));
    }
}

#[test]
fn what_is_no_character_is_called_so() {
    for (text, cause) in [
        ("Two eggs, and a d6 of flour.", "no character was found"),
        ("", "no character was found"),
        ("{\"name\": \"Orc\"", "damaged"),
        ("{\"name\": \"Orc\"}", "holds no Savage Worlds character"),
        ("{\"attribute_assignments\": {}}", "use its generic JSON export"),
        ("{\"format\": 9, \"characters\": []}", "format 9"),
    ] {
        let why = read(text, "").unwrap_err().to_string();
        assert!(why.contains(cause), "{text}: {why}");
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn no_mangled_block_panics_or_lets_a_control_character_through(
        which in 0..4_usize,
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..12_usize, r#"[-+():;,./\n •é侍\x1b\x00"\[\]{}0-9d]{0,4}|99999999999999999999"#), 1..8),
    ) {
        let foundry = actor("system", json!(0), json!(0)).to_string();
        let mut letters: Vec<_> = [PDF, SAGA, DEADLANDS, &foundry][which].chars().collect();
        for (at, cut, put) in edits {
            let at = at.index(letters.len());
            letters.splice(at..(at + cut).min(letters.len()), put.chars());
        }
        for reading in read(&letters.into_iter().collect::<String>(), "x").unwrap_or_default() {
            let preview = CharacterPreview::of(&reading.profile, Side::Party).unwrap();
            prop_assert!(reading.warnings().chain(preview.left_out).chain(reading.profile.note.clone()).all(|text| !text.contains(char::is_control)));
        }
    }
}
