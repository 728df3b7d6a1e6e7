//! A Jedi's turn and a Jedi's defense, by keys.

use serde_json::json;

use super::Gm;

const DUEL: &str = "new saga Duel
    add Jedi party level=5 hp=50 reflex=18 fortitude=16 will=18 initiative=9 use-the-force=12 action_dice=0
    set Jedi feats=\"Block,Deflect,Point Blank Shot\" powers=\"Force Lightning,Surge\"
    arm Jedi Lightsaber attack=8 damage=2d8+3 kind=lightsaber
    add Trooper x3 level=0 hp=40 reflex=15 fortitude=30 will=10 feats=\"Point Blank Shot\"
    arm Trooper Rifle attack=5 damage=3d8 kind=rifle
    deal
    rolled 15
    rolled 2";

#[test]
fn a_power_with_its_roll_and_damage_typed_takes_thirteen_keys() {
    let mut gm = Gm::at(DUEL);
    let keys = "p⇥72⏎14⏎25⏎";
    assert!(keys.chars().count() <= 13);
    gm.press("T").press(keys);
    assert_eq!(
        (gm.of_one("Trooper 2", "hp"), &gm.report()["question"]),
        (json!(15), &json!(null)),
        "{}",
        gm.screen_at((80, 24))
    );
}

#[test]
fn a_hit_on_a_jedi_stops_before_its_damage_and_shows_the_running_penalty() {
    let mut gm = Gm::at(&format!("{DUEL}\nnext\ndice 15 19 15"));
    gm.press("a⏎").sees("Deflect").press("R");
    assert_eq!(gm.of_one("Jedi", "hp"), 50, "{}", gm.log());
    gm.press("a⏎").sees("+7");
    assert_eq!(gm.report()["question"], "react");
}

#[test]
fn point_blank_shot_takes_no_key() {
    let mut gm = Gm::at(&format!("{DUEL}\nnext\ndice 2"));
    gm.press("a⏎");
    assert!(gm.log().contains("+1 Point Blank Shot"), "{}", gm.log());
}

#[test]
fn the_turn_pane_counts_the_uses_of_each_power() {
    Gm::at(DUEL).sees("Force Lightning").sees("1/1");
}

#[test]
fn an_option_that_is_not_in_use_does_not_look_as_if_it_were() {
    let mut gm = Gm::at(&format!("{DUEL}\nset Jedi feats=\"Rapid Strike\""));
    gm.press("a").sees("off: rapid");
    gm.press(";u→").sees("-2 Rapid Strike");
}

#[test]
fn a_power_is_found_by_a_later_word_of_its_name() {
    let mut gm = Gm::at(DUEL);
    gm.press("plight⇥72⏎");
    assert!(gm.log().contains("Jedi uses Force Lightning"), "{}", gm.log());
}

#[test]
fn the_key_for_a_second_wind_passes_over_someone_who_has_none() {
    let mut gm = Gm::at(&format!("{DUEL}\ndamage \"Trooper 1\" 25\nok"));
    gm.press("71s").sees("(second wind) needs");
    assert_eq!(gm.of_one("Trooper 1", "hp"), 15);
}

#[test]
fn each_error_has_its_price() {
    Gm::at(DUEL).press("Ta⏎1⏎").sees("costs as many dice as its number");
}
