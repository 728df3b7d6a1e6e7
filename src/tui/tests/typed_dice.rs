//! Typing the table's dice at the tracker.

use serde_json::json;

use super::{Gm, THIRTY};
use crate::testing::assert_is_every_game;

const ANA: &str = "new swade\nadd Ana wild party notice=d8\nroll Ana notice +1";
const ADA: &str = "new deadlands\nadd Ada party vigor=3d8\nroll Ada vigor";

#[test]
fn the_total_is_shown_as_each_die_is_typed() {
    let mut gm = Gm::at(ANA);
    gm.press("3").sees("rolled 3 +1").press(",").sees("rolled 3 +1").press("5").sees("rolled 3, 5 → 5 +1");
    assert_eq!(gm.press("⏎").report()["last_roll"]["total"], 6);
    Gm::at(ADA).press("13,1").sees("success").press(",1").sees("bust");
}

#[test]
fn a_space_parts_two_dice_unless_it_is_beside_a_sign() {
    assert_eq!(Gm::at(ANA).press("5 3⏎").report()["last_roll"]["total"], 6);
    assert_eq!(Gm::at(ANA).press("8 + 5, 3⏎").report()["last_roll"]["total"], 14);
}

#[test]
fn the_programs_part_is_not_shown_before_it_is_rolled() {
    let mut gm = Gm::at(&format!("{ANA}\ndice 3"));
    gm.press("11+d4").sees("11+d4: the program rolls the rest");
    assert!(!gm.screen_at((80, 24)).contains("d4[3]"));
    assert_eq!(gm.press("⏎").report()["last_roll"]["total"], 15);
}

#[test]
fn dice_that_look_like_a_slip_are_queried_once() {
    let saga = "new saga\nadd Droid hp=99\ndamage Droid 2d6";
    let risk = "new risk\nadd Hulk soak=20\ndamage Hulk 2d6";
    for (fight, typed, query) in [
        (ANA, "77", "77 on d8 and d6 is under one in a thousand"),
        (ANA, "24", "24 on d8 and d6 is an Ace"),
        (ANA, "3,55", "55 on a d6 or a d8"),
        ("new swade\nadd Orc notice=d8\nroll Orc notice", "8", "8 on d8 is an Ace"),
        ("new swade\nadd Ana wild party toughness=5 vigor=d6\ndamage Ana 9", "66", "is an Ace"),
        (ADA, "137", "137 on 3d8"),
        (ADA, "13,7", "only 2 dice of 3d8"),
        (saga, "13", "2d6 cannot show 13"),
        (saga, "1", "2d6 cannot show 1"),
        (saga, "7,2", "d6 cannot show 7"),
        (risk, "13", "2d6 cannot show 13"),
        ("new risk\nroll d20", "21", "20 cannot show 21"),
    ] {
        let mut gm = Gm::at(fight);
        let before = gm.log();
        gm.press(typed).press("⏎").sees(query).sees(&format!("› {typed}"));
        assert_eq!(gm.log(), before);
        assert!(gm.press("⏎").log().contains(&format!("rolled {}", typed.replace(',', ", "))), "{}", gm.log());
    }
}

#[test]
fn a_queried_total_can_be_mended_and_a_likely_one_is_not_queried() {
    assert_eq!(Gm::at(ANA).press("77⏎⌫⏎").report()["last_roll"]["total"], 8);
    assert_eq!(Gm::at(ANA).press("21⏎").report()["last_roll"]["total"], 22);
    assert_eq!(Gm::at(ANA).press(":rolled 77⏎").sees("Is that right?").press("⏎").report()["last_roll"]["total"], 78);
}

#[test]
fn a_risk_pool_is_typed_after_an_equals_sign_and_digits_are_still_bands() {
    let fight = "new risk\nadd Kira party agility=2\nroll Kira agility risk=1";
    let mut gm = Gm::at(fight);
    gm.sees("= type each of the 2 dice, then the 1 for Risk")
        .press("=6 5")
        .sees("this needs 3")
        .press(" 2")
        .sees("2 Successes");
    assert_eq!(gm.press("⏎").report()["last_roll"]["outcome"], "costly");
    assert_eq!(Gm::at(fight).press("4").report()["last_roll"]["outcome"], "success");
}

#[test]
fn damage_by_hand_is_asked_for_when_it_is_the_partys_or_the_form_is_sent_with_equals() {
    let games = ["swade", "saga", "deadlands", "risk"];
    assert_is_every_game(games);
    for game in games {
        let fight = format!("new {game}\nadd Ana party\nadd Orc");
        for keys in ["Tjd2d6⏎", "jd2d6="] {
            let mut gm = Gm::at(&fight);
            assert_eq!(gm.press(keys).sees("Damage to Orc").press("3,4⏎").report()["last_damage"], 7, "{game} {keys}");
        }
    }
    // Damage to a hero, when no hero is acting, is the GM's to roll.
    assert!(Gm::at(THIRTY).press("nT2d2d6⏎").log().contains("2d6["));
}

/// Presses keys under "party's dice", of which there may be no more than `most`.
fn within(most: usize, fight: &str, keys: &str) -> Gm {
    assert!(keys.chars().count() <= most, "{keys} is more than {most} keys");
    let mut gm = Gm::at(fight);
    gm.press("T").press(keys);
    assert_eq!(gm.report()["question"], json!(null), "{}", gm.screen_at((80, 24)));
    gm
}

#[test]
fn an_attack_with_both_dice_and_its_damage_typed_takes_eleven_keys() {
    let gm = within(11, THIRTY, "a73⏎5,3⏎9⏎⏎");
    assert_eq!(gm.of_one("Orc 3", "states"), json!(["shaken"]));
}

#[test]
fn a_fear_check_for_five_heroes_takes_sixteen_keys() {
    let spirited = ["Ana", "Bo", "Cy", "Di", "Ed"].map(|hero| format!("\nset {hero} spirit=d8")).concat();
    let gm = within(16, &format!("{THIRTY}{spirited}"), "^⏎5⏎4⏎7⏎13⏎6⏎");
    assert_eq!(gm.log().matches("rolled ").count(), 5, "{}", gm.log());
}

#[test]
fn a_bolt_with_its_roll_and_damage_typed_takes_thirteen_keys() {
    let caster = "set Ana spellcasting=d8 arcane=spellcasting power_points=10 powers=Bolt";
    let gm = within(13, &format!("{THIRTY}\n{caster}"), "c⇥⇥73⏎7⏎10⏎⏎");
    assert_eq!(gm.of_one("Orc 3", "states"), json!(["shaken"]), "{}", gm.log());
}

#[test]
fn an_evasion_for_five_heroes_takes_sixteen_keys() {
    let agile = ["Ana", "Bo", "Cy", "Di", "Ed"].map(|hero| format!("\nset {hero} agility=d8")).concat();
    let fight = format!(
        "{THIRTY}{agile}\nset Chief athletics=d8 edges=\"Breath Weapon (2d6)\"\nuse Chief Breath on=Ana,Bo,Cy,Di,Ed\nrolled 5"
    );
    let gm = within(16, &fight, "7⏎8⏎7⏎13⏎6⏎");
    assert_eq!(gm.log().matches(" evades ").count(), 5, "{}", gm.log());
}

#[test]
fn a_list_that_is_refused_stays_to_be_mended() {
    let mut gm = Gm::at(ANA);
    gm.press("5,3,2⏎").sees("this needs 2").press("⌫⌫⏎");
    assert_eq!(gm.report()["last_roll"]["total"], 6);
}

#[test]
fn a_total_that_is_typed_for_a_d20_is_told_its_command() {
    Gm::at("new saga\nadd Ana party\nroll Ana perception").press("22⏎").sees("`total 22`");
}

#[test]
fn a_t_after_a_number_makes_it_the_total() {
    let saga = "new saga\nadd Ana party stealth=9\nroll Ana stealth";
    for fight in [ANA, ADA, saga] {
        let mut gm = Gm::at(fight);
        gm.press("22t").sees("t it's the total  Esc back").press("⏎");
        assert_eq!(gm.report()["last_roll"]["total"], 22, "{fight}");
    }
}

#[test]
fn a_heros_dodge_waits_for_the_partys_dice() {
    let mut gm = Gm::at("new risk\nadd Imre party agility=3\nadd Guard agility=4\narm Guard Baton damage=1");
    gm.press("T:attack Guard Imre react=dodge⏎");
    while gm.report()["question"] == "value" {
        gm.press("⏎");
    }
    gm.sees("type the Successes").press("=2,2⏎");
    assert!(gm.log().contains("against 2 Successes"), "{}", gm.log());
}
