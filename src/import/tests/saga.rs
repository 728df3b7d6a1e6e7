//! The attack lines, feats and Force powers of Saga Edition blocks.

use serde_json::{Value, json};

use super::{only, reads, warns};
use crate::{encounter::CharacterPreview, engine::Side};

fn block(lines: &str) -> String {
    format!(
        "Gate Sentry CL 4\nMedium Human soldier 4\nInit +7\nDefenses Ref 18, Fort 17, Will 14\nhp 44; Threshold 17\n{lines}"
    )
}

fn weapon_names(lines: &str) -> Vec<String> {
    let report = CharacterPreview::of(&only(&block(lines)).profile, Side::Foe).unwrap().report;
    report["weapons"].as_object().unwrap().keys().cloned().collect()
}

fn weapon_has(lines: &str, name: &str, wanted: Value) {
    let fields =
        wanted.as_object().unwrap().iter().map(|(key, value)| (format!("weapons/{name}/{key}"), value.clone()));
    reads(&block(lines), Value::Object(fields.collect()));
}

#[test]
fn a_manner_is_in_the_name_and_the_behaviour() {
    let lines = "Ranged blaster carbine +7 (3d8+2)\nRanged blaster carbine +2 (3d8+2) with autofire\n\
        Ranged blaster carbine +5 (3d8+2) when braced";
    assert_eq!(weapon_names(lines), ["blaster carbine", "blaster carbine (autofire)", "blaster carbine (braced)"]);
    weapon_has(lines, "blaster carbine (autofire)", json!({"attack": 2, "qualities": ["autofire"]}));
    weapon_has(lines, "blaster carbine (braced)", json!({"attack": 5, "qualities": ["autofire", "braced"]}));
}

#[test]
fn a_grenade_keeps_its_kind_of_damage_and_its_burst() {
    let stun = "Ranged stun grenade +6 (4d6+2 stun, 2-square burst)";
    weapon_has(stun, "stun grenade", json!({"qualities": ["burst", "stun"]}));
    let ion = "Ranged ion pistol +6 (3d6+2)";
    weapon_has(ion, "ion pistol", json!({"qualities": ["ion"]}));
    warns(&block(ion), "taken to deal ion damage");
}

#[test]
fn both_hands_and_a_printed_feat_are_weapons_of_their_own() {
    let lines = "Melee lightsaber +8 (2d8+4) or\nMelee lightsaber +8 (2d8+6) with both hands\n\
        Melee lightsaber +10 (2d8+4) with Flurry";
    weapon_has(lines, "lightsaber (two-handed)", json!({"damage": "2d8+6", "qualities": ["two-handed"]}));
    weapon_has(lines, "lightsaber (flurry)", json!({"attack": 10, "includes": ["Flurry"]}));
}

#[test]
fn the_usual_weapon_is_the_best_plain_one() {
    let lines =
        "Melee unarmed +6 (1d4+4)\nRanged frag grenade +6 (4d6+2, 2-square burst)\nRanged blaster pistol +6 (3d6+2)";
    assert_eq!(weapon_names(lines)[0], "blaster pistol");
}

#[test]
fn feats_talents_and_powers_come_along() {
    let lines = "Ranged blaster rifle +7 (3d8+2)\n\
        Force Powers Known (Use the Force +11): battle strike ×2, farseeing (2), force slam, surge Ã—3\n\
        Abilities Str 10, Dex 14\nTalents Block and Deflect, Devastating Attack\nFeats Point Blank Shot, Rapid Shot";
    let feats = ["Block", "Deflect", "Devastating Attack (rifle)", "Point Blank Shot", "Rapid Shot (weak)"];
    let powers = json!({"Battle Strike": 2, "Farseeing": 2, "Force Slam": 1, "Surge": 3});
    reads(&block(lines), json!({"feats": feats, "powers": powers, "skills/use-the-force": 11}));
    warns(&block(lines), "names no weapons");
}

#[test]
fn the_note_has_only_what_is_no_feat() {
    let lines = "Atk Options autofire (carbine), Point Blank Shot, trip mine\nFeats Point Blank Shot";
    reads(&block(lines), json!({"note": "trip mine."}));
}

#[test]
fn of_several_lines_with_one_name_the_first_is_the_usual_weapon() {
    let lines = "Pistol:\nRanged: +4 (3d6)\nRifle:\nRanged: +5 (3d8+2)\nRanged: +6 (3d8+3)";
    assert_eq!(weapon_names(lines), ["Rifle", "Pistol", "Rifle 2"]);
    weapon_has(lines, "Rifle", json!({"attack": 5}));
}

#[test]
fn block_and_deflect_work_when_they_are_only_special_actions() {
    let feats = |lines| only(&block(lines)).profile.values["feats"].clone();
    assert_eq!(feats("Special Actions: Block/Deflect\nFeats Dodge"), "Dodge,Block,Deflect");
    assert_eq!(feats("Special Actions Block\nTalents Block"), "Block");
    warns(&block("Special Actions Deflect"), "Deflect is only among the special actions");
}

#[test]
fn a_footnotes_letter_is_no_part_of_a_feat() {
    assert_eq!(only(&block("Feats Cleave(H), Martial Arts (I)")).profile.values["feats"], "Cleave,Martial Arts (I)");
}

#[test]
fn someone_with_no_heroic_level_has_only_the_force_points_stated() {
    let porter = block("").replace("soldier", "nonheroic");
    reads(&porter, json!({"level": 0, "force_points": 0}));
    reads(&porter.replace("Init", "Force Points 2\nInit"), json!({"level": 0, "force_points": 2}));
}

#[test]
fn each_field_of_knowledge_is_a_skill_of_its_own() {
    let reading = only(&block("Skills Knowledge: Tactics +9, Knowledge (galactic lore) + 7, Pilot +6"));
    let skills = ["knowledge-tactics", "knowledge-galactic-lore", "pilot"].map(|key| reading.get(key));
    assert_eq!(skills, [Some("9"), Some("7"), Some("6")]);
}

#[test]
fn a_weapon_too_large_for_one_hand_is_held_in_both() {
    weapon_has("Melee vibro-ax +7 (2d10+10)", "vibro-ax", json!({"qualities": ["two-handed"]}));
}

#[test]
fn an_option_that_is_applied_is_not_also_left_as_a_note() {
    let lines = "Atk Options Sneak Attack +2d6, rage\nTalents Sneak Attack (+2d6)";
    assert_eq!(only(&block(lines)).profile.note.as_deref(), Some("rage."));
}
