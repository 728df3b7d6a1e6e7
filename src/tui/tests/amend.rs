//! Amending by keys.

use proptest::{prelude::*, sample::select};

use super::Gm;
use crate::testing::{SAMPLES, seeded};

const TABLE: &str = "new swade
    add Ana party shooting=d8 parry=5
    arm Ana Pistol damage=2d6 range=12/24/48
    add Orc wild toughness=5 bennies=2
    add Wolf toughness=30
    cards AS KS QS
    deal";

#[test]
fn the_form_comes_back_filled_in_and_nothing_changes_until_the_end() {
    let mut gm = Gm::at(&format!("{TABLE}\ndamage Wolf 7 ap=2\nnext"));
    let log = gm.log();
    gm.press("✎").sees("damage Wolf 7 ap=2").press("⏎9⏎").sees("What will differ  damage Wolf 9 ap=2");
    assert_eq!(gm.log(), log);
    gm.press("⎋⎋⎋");
    assert_eq!(gm.log(), log);
    gm.press("✎⏎9⏎⏎");
    assert_eq!(gm.report()["last_damage"], 9);
    gm.press("u");
    assert_eq!(gm.log(), log);
}

#[test]
fn a_new_soak_and_its_typed_roll_are_asked_for() {
    let mut gm = Gm::at(&format!("{TABLE}\ndamage Orc 2\ndamage Wolf 3"));
    gm.press("TT✎k⏎9⏎").sees("this question comes up").press("s8⏎").sees("What will differ").press("⏎");
    assert_eq!((gm.of_one("Orc", "wounds"), gm.of_one("Orc", "bennies")), (0.into(), 1.into()));
}

#[test]
fn a_step_is_picked_from_a_search_of_the_log_and_struck_out() {
    let mut gm = Gm::at(&format!("{TABLE}\nmark Wolf muddy\ndamage Wolf 3"));
    gm.press("/muddy⏎a").sees("mark Wolf muddy").press("⌫⏎");
    assert_eq!(gm.of_one("Wolf", "effects"), serde_json::json!([]));
}

#[test]
fn after_an_undo_the_same_key_brings_the_form_back_filled_in() {
    let mut gm = Gm::at(&format!("{TABLE}\ndice 2\nattack Ana Wolf -1"));
    gm.press("ua⏎");
    assert!(gm.log().contains("Wolf") && gm.log().contains(" -1"), "{}", gm.log());
    gm.press("u");
    assert_eq!(gm.0.session.encounter().undone_line(), Some("attack Ana Wolf -1"));
}

#[test]
fn an_undone_form_says_what_it_is_and_esc_forgets_it() {
    let mut gm = Gm::at(TABLE);
    gm.press("1eOops⏎ue").sees("Oops").sees("Filled in from the step undone");
    assert!(!gm.press("⎋e").screen_at((80, 24)).contains("Oops"));
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn no_keys_panic_while_amending(keys in prop::collection::vec(select("✎✎⏎⏎⏎⏎⎋⇥⌫kk←→+:;s27é".chars().collect::<Vec<_>>()), 25)) {
        for sample in SAMPLES.iter() {
            let mut gm = Gm::of(sample.clone());
            gm.press("✎").sees("Amend a step");
            for key in &keys {
                prop_assert!(!gm.press(&key.to_string()).screen_at((80, 24)).is_empty());
            }
        }
    }
}

#[test]
fn damage_that_was_typed_before_a_hit_became_a_raise_is_pointed_out() {
    let mut gm = Gm::at(&format!("{TABLE}\nattack Ana Wolf\nrolled 7\nrolled 9"));
    gm.press(":amend 2 rolled 6⏎");
    assert!(!gm.log().contains("amend it too"));
    gm.press(":amend 3 rolled 9⏎");
    assert!(gm.log().contains("had `rolled 9` typed for 2d6, and that roll is now 3d6"), "{}", gm.log());
}
