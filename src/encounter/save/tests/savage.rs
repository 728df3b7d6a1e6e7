//! How a format-1 fight of Savage Worlds plays on.

use std::fs;

use serde_json::{Value, json};

use super::{edited, gms_log, reopened};
use crate::encounter::{Driver, Encounter};

const ANAS_EDGES: &str = "/state/savage/table/roster/present/0/stats/sheet/edges";

/// Gives a save in which the first of two Orcs is about to roll a mob attack that has every option.
fn old_save() -> String {
    fs::read_to_string("tests/fixtures/format-1/swade-mob.json").unwrap()
}

fn played_on(script: &str) -> Encounter {
    let mut fight = reopened(&Encounter::from_json(&old_save()).unwrap());
    for line in script.lines() {
        fight.apply(line, Driver::Script).unwrap();
    }
    fight
}

fn saved_at(fight: &Encounter, pointer: &str) -> Value {
    serde_json::from_str::<Value>(&fight.to_json().unwrap()).unwrap().pointer(pointer).unwrap().clone()
}

fn kept(fight: &Encounter) -> Vec<Value> {
    saved_at(fight, "/state/savage/table/book/kept").as_array().unwrap().clone()
}

#[test]
fn a_mob_under_way_counts_each_option_once() {
    let uses = saved_at(&played_on(""), "/state/savage/agenda/0/do/mob/options/uses");
    assert_eq!(uses, json!(["wild", "drop", "unarmed", "unstable"]));

    // The second attack is declared by today's rules, in which an unarmed defender adds nothing to the Drop.
    let log = gms_log(&played_on("rolled 5\nrolled 4\nrolled 7\nrolled 4"));
    for ending in ["= 5 vs Parry 5: hit", "= 14", "is Vulnerable (Wild Attack) through their next turn"] {
        assert_eq!(log.iter().filter(|line| line.ends_with(ending)).count(), 2, "{ending}: {log:#?}");
    }
}

#[test]
fn a_thrown_weapon_keeps_the_skill_that_it_was_used_with() {
    let log = gms_log(&played_on("ok\nattack Ana \"Orc 1\"\nrolled 2"));
    assert!(log.iter().any(|line| line.contains("(Knife): Shooting rolled 2")), "{log:#?}");
}

#[test]
fn edges_do_what_they_did_until_the_tables_are_reloaded() {
    let old = kept(&played_on(""));
    assert_eq!(old.iter().map(|definition| &definition["name"]).collect::<Vec<_>>(), ["Block", "Undead"]);

    let mut fight = played_on("ok\nset Ana parry=? toughness=?\nadd Bo edges=Undead");
    let defences = |fight: &Encounter| ["parry", "toughness"].map(|key| fight.report()["combatants"][0][key].clone());
    assert_eq!(kept(&fight), old);
    assert_eq!(saved_at(&fight, ANAS_EDGES)[2], json!({ "name": "Brawny" }));
    assert_eq!(defences(&fight), [2, 5]);

    fight.load_house_rules(None, None).unwrap();
    assert!(kept(&fight).iter().all(|definition| !old.contains(definition)));
    assert_eq!(saved_at(&fight, ANAS_EDGES)[2], json!({ "name": "Brawny", "defined-as": "Brawny" }));
    assert!(defences(&fight)[0] == 3 && defences(&fight)[1].as_u64() > Some(5), "{:?}", defences(&fight));

    fight.apply("undo", Driver::Script).unwrap();
    assert_eq!(kept(&fight), old);
}

#[test]
fn an_edge_is_known_by_any_spelling_that_format_1_knew() {
    let spellings = json!(["level-headed", "Frenzy (Imp)", "Hesitant (Minor)", "Élan", "Quick Draw"]);
    let names: Vec<_> =
        kept(&edited(&old_save(), ANAS_EDGES, spellings)).iter().map(|one| one["name"].clone()).collect();
    assert_eq!(names, ["Elan", "Hesitant", "Improved Frenzy", "Level Headed"]);
}
