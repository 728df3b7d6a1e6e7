//! The list of what can be done now, and the help.

use serde_json::json;

use super::{Gm, THIRTY, turn::DRAKE};
use crate::{testing::SAMPLES, tui::tracker::Mode};

fn listed(gm: &Gm) -> Vec<String> {
    let Mode::Menu(menu) = &gm.0.mode else { panic!("the list is not open") };
    menu.found().map(|entry| format!("{} {}", entry.whose, entry.name).trim().into()).collect()
}

fn line_of_form(gm: &Gm) -> String {
    let Mode::Form(open) = &gm.0.mode else { panic!("no form is open") };
    gm.0.session.encounter().view().form(&open.draft).line
}

#[test]
fn the_acting_ones_own_things_come_first_and_then_the_selected_ones() {
    assert_eq!(listed(Gm::at(DRAKE).press("1 "))[..5], ["Bite", "Horn", "Breath Weapon", "Ana unarmed", "next"]);
}

#[test]
fn any_of_many_powers_is_four_keys_from_its_form() {
    let powers = [
        "Barrier",
        "Blast",
        "Blind",
        "Bolt",
        "Burst",
        "Confusion",
        "Deflection",
        "Dispel",
        "Entangle",
        "Fear",
        "Havoc",
        "Healing",
        "Protection",
        "Smite",
        "Stun",
    ];
    let script =
        format!("new swade\nadd Ana wild party arcane=focus powers={}\nadd Orc\ncards KS 5C\ndeal", powers.join(","));
    for power in powers {
        let mut gm = Gm::at(&script);
        let place = listed(gm.press(" ").press(power.split_at(1).0)).iter().position(|name| name == power).unwrap();
        gm.press(&(place + 1).to_string());
        assert!(line_of_form(&gm).starts_with(&format!("cast Ana {power}")), "{power}");
    }
}

#[test]
fn the_selected_one_acts_out_of_turn() {
    let mut gm = Gm::at(DRAKE);
    assert!(line_of_form(gm.press("1 4")).starts_with("attack Ana Drake"));
    gm.press("⎋ defend↓⏎⏎");
    assert_eq!(gm.of_one("Ana", "parry"), json!(10));
}

#[test]
fn at_a_question_that_must_be_answered_it_lists_the_answers_and_no_action() {
    let mut gm = Gm::at(&format!("{THIRTY}\ndamage Ana 9"));
    let names = listed(gm.press(" "));
    assert!(
        names[0].contains("Soak") && !names.iter().any(|name| ["Rifle", "next", "rolled"].contains(&&**name)),
        "{names:?}"
    );
    assert_eq!(gm.press("1").of_one("Ana", "bennies"), json!(2));
}

#[test]
fn a_command_with_no_key_is_found_by_what_it_does() {
    assert!(line_of_form(Gm::at(DRAKE).press(" fallen⏎")).starts_with("fall"));
}

#[test]
fn every_entry_in_every_game_can_be_chosen() {
    for sample in SAMPLES.iter() {
        let count = listed(Gm::of(sample.clone()).press(" ")).len();
        assert!(count > 30);
        for place in 0..count {
            let mut gm = Gm::of(sample.clone());
            gm.press(" ").press(&"↓".repeat(place)).press("⏎");
            assert!(!matches!(gm.0.mode, Mode::Menu(_)));
        }
    }
}

#[test]
fn help_starts_with_one_screen_and_can_be_searched() {
    let mut gm = Gm::at(DRAKE);
    gm.press("?").sees("Space ").sees("Every key and command follows");
    let screen = gm.press("/grapple").screen_at((80, 24));
    assert!(screen.contains("&  grapple") && screen.contains("grapple NAME") && !screen.contains("Quits"), "{screen}");
    gm.press("⎋").sees("Quits").press("⎋").sees("Drake's turn");
}

#[test]
fn changing_sides_is_found_by_its_word() {
    let mut gm = Gm::at("new swade\nadd Ana");
    gm.press(" side").sees("edit").press("⏎").sees("›party").press("y⏎");
    assert_eq!(gm.of_one("Ana", "side"), "party");
}

#[test]
fn a_power_from_the_menu_starts_at_its_targets() {
    let mut gm = Gm::at("new swade\nadd Ana wild party spellcasting=d8 power_points=10 powers=Blast\nadd Orc x3");
    assert_eq!(line_of_form(gm.press("1 blast⏎Orc 2")), "cast Ana Blast on=\"Orc 2\"");
}
