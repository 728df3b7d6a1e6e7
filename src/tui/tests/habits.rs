//! A key that is pressed out of habit does no harm.

use crossterm::event::{KeyCode, KeyEvent};
use serde_json::json;

use super::Gm;
use crate::tui::tracker::Request;

fn is_dead(gm: &Gm) -> bool {
    gm.of_one("Ana", "states").as_array().unwrap().contains(&json!("dead"))
}

const SAGA: &str = "new saga\nadd Ana party level=6 hp=10 fortitude=10";
const SAVAGE: &str = "new swade\nadd Ana wild party toughness=5 vigor=d6";
const DEADLANDS: &str = "new deadlands\nadd Ana party size=6 vigor=2d4 spirit=2d4 quickness=2d6 chips=blue";

#[test]
fn neither_enter_nor_another_command_kills_a_hero_who_could_be_saved() {
    let bleeding = "set Ana wounds.guts=4 wind=-7\ndice 3 3";
    for (fight, before, keys, saves) in [
        (SAGA, "", "d30⏎", "P"),
        (SAVAGE, "dice 1 1", "d25⏎", "s"),
        (SAVAGE, "dice 2 2 1 1", "d25⏎s", "R"),
        (SAVAGE, "mark Ana bleeding-out\ndice 2 2", "n", "R"),
        (DEADLANDS, "", "d30⏎", "B"),
        (DEADLANDS, "set Ana wounds.guts=4 wind=-7\ndice 3", "d1⏎", "B"),
        (DEADLANDS, bleeding, "n", "B"),
    ] {
        let mut gm = Gm::at(&format!("{fight}\n{before}"));
        let asked = gm.press(keys).log();
        gm.press("⏎⏎n⏎").sees("A hero's life hangs on this").sees(&format!("{saves} "));
        assert_eq!(gm.press(":next⏎⎋").log(), asked, "{fight} {keys}");
        assert!(is_dead(gm.press("x")), "{fight} {keys}: {}", gm.log());
        assert_ne!(gm.press("u").press(saves).log(), asked);
    }
}

#[test]
fn taking_every_default_stops_short_of_a_death() {
    let mut gm = Gm::at(SAGA);
    gm.press("d9d20=:ok⏎").sees("takes a killing blow");
    assert!(!is_dead(&gm));
}

#[test]
fn enter_still_takes_harm_that_kills_no_hero_and_a_script_keeps_its_default() {
    assert_eq!(Gm::at(SAVAGE).press("d13⏎⏎").of_one("Ana", "wounds"), 2);
    assert_eq!(Gm::at("new swade\nadd Boss wild toughness=5").press("d25⏎⏎").of_one("Boss", "wounds"), 3);
    assert!(is_dead(&Gm::at(&format!("{SAGA}\ndamage Ana 30\nok"))));
    assert!(is_dead(&Gm::at(&format!("{DEADLANDS}\nset Ana wounds.guts=4 wind=-7\ndeal"))));
}

#[test]
fn q_quits_at_a_card_once_esc_has_left_it() {
    let q = KeyEvent::from(KeyCode::Char('q'));
    for (keys, request) in [("", None), ("⎋", Some(Request::Quit)), ("q⎋", Some(Request::Quit)), ("k⎋", None)] {
        assert_eq!(Gm::at(SAVAGE).press("Dn").sees("Card for Ana").press(keys).0.key(q), request, "{keys}");
    }
    assert_eq!(Gm::at(SAVAGE).press("Dn⎋").sees("q quits").press("kh").of_one("Ana", "card"), "KH");
}

#[test]
fn passing_a_jokers_turn_says_that_it_could_be_held() {
    let fight = format!("{SAVAGE} fighting=d6\nadd Orc\ncards RJ 5S\ndeal");
    Gm::at(&fight).press("n").sees("Ana had a Joker, which could be held");
    for (before, keys) in [("", "h"), ("defend Ana", "n"), ("next", "n")] {
        let screen = Gm::at(&format!("{fight}\n{before}")).press(keys).screen_at((80, 24));
        assert!(!screen.contains("could be held"), "{screen}");
    }
}

#[test]
fn b_is_a_bust_only_where_it_could_not_be_a_blue_chip() {
    let outcome = |gm: &mut Gm| gm.report()["last_roll"]["outcome"].clone();
    let mut gm = Gm::at(&format!("{DEADLANDS}\nroll Ana vigor"));
    assert_eq!(outcome(gm.press("B").sees("could mean two things")), json!(null));
    assert_eq!(outcome(gm.press("x")), "bust");
    assert_eq!(outcome(Gm::at("new deadlands\nadd Ana party\nroll Ana vigor").press("B")), "bust");
    // The last blue chip has just gone on Wind, and the stun roll is next.
    let mut gm = Gm::at(&format!("{DEADLANDS}\ndamage Ana 6\nok once\nrolled 9"));
    gm.press("TBB").sees("could mean two things");
}

#[test]
fn a_jokers_letter_spends_no_chip_at_a_card() {
    let mut gm = Gm::at(&format!("{DEADLANDS}\noption initiative=cards\ndice 3 3"));
    gm.press("Dn").sees("Card for Ana").press("B").sees("› B");
    assert_eq!(gm.of_one("Ana", "chips")["blue"], 1);
}

#[test]
fn dice_typed_when_none_are_asked_for_add_nobody() {
    let mut gm = Gm::at("new swade\nadd Ana wild party\nadd Orc");
    gm.press("T1+").sees("No dice are being asked for").press("5,3⏎");
    assert_eq!(gm.report()["combatants"].as_array().unwrap().len(), 2);
}

#[test]
fn an_attack_on_ones_own_side_is_pointed_out_in_every_game() {
    for game in ["swade", "saga", "risk", "deadlands"] {
        let mut gm = Gm::at(&format!("new {game}\nadd Ana party\nadd Bo party\nadd Orc\narm Ana Knife"));
        assert!(!gm.press("1a").sees("Orc").screen_at((80, 24)).contains("own side"), "{game}");
        gm.press("Bo").sees("on the attacker's own side");
    }
}

#[test]
fn a_paste_into_a_fight_with_no_party_says_how_to_start_one() {
    let block =
        "Ana\nAttributes: Agility d8, Smarts d6, Spirit d6, Strength d6, Vigor d6\nPace: 6; Parry: 5; Toughness: 5";
    let mut gm = Gm::at("new swade");
    gm.paste(block);
    gm.sees("to the foes · Tab: to the party").press("⇥⏎").paste(block);
    assert!(!gm.sees("to the foes").screen_at((80, 24)).contains("Tab: to the party"));
}

#[test]
fn an_empty_fight_invites_a_paste_only_if_its_game_has_stat_blocks() {
    for (rules, invites) in
        [("swade", true), ("astrabound", true), ("saga", true), ("deadlands", true), ("risk", false)]
    {
        let screen = Gm::at(&format!("new {rules}")).screen_at((80, 24));
        assert_eq!(screen.contains("paste a stat block"), invites, "{screen}");
    }
}

#[test]
fn a_construct_is_not_said_to_be_about_to_bleed() {
    let mut gm = Gm::at("new swade\nadd Golem wild party bennies=1 toughness=5 vigor=d6 edges=Construct\ndice 3 3");
    gm.press(":damage Golem 25⏎x").sees("fights for life").sees("keep it");
}

#[test]
fn a_sheet_has_the_rule_that_is_applied_beside_a_blocks_own_words() {
    let mut gm = Gm::at("new swade");
    gm.paste(
        "Clay Man\nAttributes: Agility d4, Smarts d4, Spirit d6, Strength d8, Vigor d8\nSkills: Fighting d6\n\
         Pace: 5; Parry: 5; Toughness: 6\nSpecial Abilities:\n• Construct: +2 to recover from being Shaken.",
    );
    gm.press("⏎v").sees("recover from being Shaken").sees("one Wound ignored");
}
