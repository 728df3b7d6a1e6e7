//! What keys do.

use std::{
    cell::{Cell, RefCell},
    collections::HashSet,
    mem,
};

use proptest::{prelude::*, test_runner::TestRunner};
use serde_json::json;

use super::{Gm, THIRTY, colour};
use crate::{
    session::Session,
    testing::{SAMPLES, played, seeded},
    tui::{keymap::BINDINGS, tracker::Tracker},
};

#[test]
fn a_stray_key_points_at_a_soak_and_passes_over_a_reroll() {
    let mut gm = Gm::at(THIRTY);
    gm.press("d13⏎n").sees("Answer this first").press(":next⏎").sees("needs its answer first");
    assert_eq!(gm.report()["question"], "soak");
    gm.press("⎋ur").press("notice⏎⏎").sees("R reroll").press("n");
    assert_eq!(gm.report()["turn"], "Orc 1");
}

#[test]
fn an_extras_reroll_is_an_offer_that_rewinds_to_the_same_dice() {
    let mut gm = Gm::at(&format!("{THIRTY}\nnext\ndice 2 5 3"));
    gm.press("a2⏎").sees("vs Parry 5: miss").sees("R reroll");
    assert_eq!(gm.report()["question"], json!(null));
    gm.press("R").sees("R reroll damage");
    assert!(
        gm.log().contains("d6[2] → 2 vs Parry 5: miss\nOrc 1 spends a GM Benny to reroll (4 left)"),
        "{}",
        gm.log()
    );
    assert_eq!(gm.report()["last_damage"], 3);
}

#[test]
fn in_a_groups_turn_attack_means_the_next_yet_to_act() {
    let mut gm = Gm::at(&format!("{THIRTY}\nnext"));
    let log = gm.press("a2⏎a⏎77a2⏎a⏎").log();
    let attackers: Vec<_> = log.lines().filter_map(|line| line.split_once(" attacks Bo")).map(|(who, _)| who).collect();
    assert_eq!(attackers, ["Orc 1", "Orc 2", "Orc 7", "Orc 3"]);
}

#[test]
fn the_attack_form_shows_what_applies_and_remembers_the_last_shot() {
    let mut gm = Gm::at(&format!("{THIRTY}\nset Ana wounds=1"));
    gm.press("a6⇥⇥m⇥→").sees("-1 Wound -2 range -2").sees("cover (-5 in all)");
    let before = gm.0.session.encounter().steps();
    gm.press("⎋");
    assert_eq!(gm.0.session.encounter().steps(), before);
    gm.press(":dice 2 2⏎a6⇥⇥m⏎⏎a").sees("-2 range").press("71").sees("Wild Die -1 Wound vs 4");
}

#[test]
fn a_semicolon_and_a_letter_jump_to_a_field_and_tick_a_box() {
    let mut gm = Gm::at(&format!("{THIRTY}\nnext"));
    gm.press("a2;w;g3").sees("+3 Gang Up +2 Wild Attack").press("⏎71").sees("»71 Vulnerable");
    assert!(gm.screen_at((100, 30)).contains("Vulnerable (Wild Attack) thru next turn"));
}

#[test]
fn a_groups_keys_leave_another_wave_of_its_name_alone() {
    let mut gm = Gm::at("new swade\nadd Ana party\nadd Orc x2\nadd Orc x3");
    gm.press("82!");
    let hidden: Vec<_> = gm.0.session.encounter().view().combatants().iter().map(|info| info.hidden).collect();
    assert_eq!(hidden, [false, false, false, true, true, true]);
}

#[test]
fn a_turn_starts_with_a_word_on_what_may_have_been_overlooked() {
    Gm::at("new swade\nadd Ana\nadd Orc").press("n").sees("Everyone here is a foe");
    Gm::at("new swade\nadd Ana party\nadd Orc hidden\ncards 2C AS").press("n").sees("cannot see whose turn");
}

#[test]
fn a_missing_value_is_asked_for_with_its_meaning() {
    Gm::at("new saga\nadd Dean party").press("n").sees("What is Dean's initiative?").sees("modifier");
}

#[test]
fn while_dice_are_typed_it_still_says_which() {
    Gm::at(THIRTY).press("a73=5").sees("ype the better die");
}

#[test]
fn dice_typed_too_soon_are_not_taken_for_a_new_skill() {
    Gm::at(THIRTY).press("r8+5⏎").sees("`8+5`").sees("Trait");
    assert_eq!(Gm::at(THIRTY).press("r8+5⏎").report()["question"], json!(null));
}

#[test]
fn a_skill_with_a_field_of_its_own_is_not_among_the_others() {
    let screen = Gm::at("new swade\nadd Ana fighting=d8 stealth=d6").press("e").screen_at((160, 48));
    assert!(screen.contains("stealth=d6") && !screen.contains("fighting=d8"), "{screen}");
}

#[test]
fn before_the_deal_one_key_starts_a_session() {
    assert!(Gm::at("new deadlands\nadd Luke party").sees("$ new session").press("$").log().contains("A new session"));
}

#[test]
fn a_clipped_name_keeps_its_number_in_the_queue() {
    Gm::at("new swade\nadd \"Corpse Candle Bearer\" x3\nadd Ana party\ncards AS 2C\ndeal\nnext").sees("…×3");
}

#[test]
fn one_key_rolls_a_whole_groups_recovery() {
    let mut gm = Gm::at(&format!("{THIRTY}\nmark 71-75 shaken"));
    gm.press("TTn").sees("A roll for all 5").press("A");
    assert_eq!((gm.log().matches("is Shaken: Spirit").count(), &gm.report()["question"]), (5, &json!(null)));
}

#[test]
fn the_options_form_shows_and_changes_the_switches() {
    let mut gm = Gm::at(THIRTY);
    gm.press(",").sees("agility").press("→;w⏎");
    let options = &gm.report()["options"];
    assert_eq!((&options["interrupt"], &options["wound_cap"]), (&json!("athletics"), &json!(true)));
}

#[test]
fn a_name_is_enough_and_a_party_members_value_is_asked_for_once() {
    let mut gm = Gm::at("new astrabound");
    gm.press("+Old Tom⇥⇥ ⏎").sees("Old Tom ★").sees("Tough 5?").press("d9⏎").sees("What is Old Tom's Toughness");
    gm.press("8⏎").sees("Tough 8 ").press("d2⏎");
    assert_eq!((gm.of_one("Old Tom", "states"), &gm.report()["question"]), (json!(["shaken"]), &json!(null)));
    gm.press("+Rat⇥3⏎d5⏎");
    assert_eq!(gm.of_one("Rat 1", "states"), json!(["shaken"]));
}

#[test]
fn forms_edit_a_group_and_a_weapon() {
    let mut gm = Gm::at(THIRTY);
    gm.press("71EGoblin⇥⇥⇥6⏎wSpear⇥str+d6⇥⇥⇥1⇥1⏎");
    assert_eq!(
        (gm.of_one("Goblin 20", "parry"), &gm.of_one("Goblin 20", "weapons")["Spear"]["reach"]),
        (json!(7), &json!(1))
    );
    gm.press("1w→⇥⇥⇥3⏎");
    let rifle = &gm.of_one("Ana", "weapons")["Rifle"];
    assert_eq!((&rifle["ap"], &rifle["damage"]), (&json!(3), &json!("2d8")));
}

#[test]
fn typed_dice_show_their_total_and_follow_the_setting() {
    let mut gm = Gm::at(&format!("{THIRTY}\nset Ana wounds=1"));
    gm.press("Ta6⏎").sees("type the better die").press("8+3").sees("rolled 11 -1 Wound = 10 vs 4: hit with a raise");
    gm.press("⎋una2⏎");
    assert_eq!(gm.report()["question"], json!(null));
    gm.press("Ta2⏎");
    assert_eq!(gm.report()["question"], "roll");
}

#[test]
fn a_real_deck_asks_for_each_card() {
    let mut gm = Gm::at("new astrabound\nadd Ana wild party\nadd Orc x2");
    gm.press("Dn")
        .sees("Card for Ana")
        .press("10h⏎")
        .sees("Card for Orc ×2")
        .press("th")
        .sees("10H is already in play")
        .press("qs");
    assert_eq!(gm.report()["order"], json!(["Orc 1", "Orc 2", "Ana"]));
}

#[test]
fn the_command_line_completes_recalls_and_corrects() {
    let mut gm = Gm::at(THIRTY);
    gm.press(":dam⇥ch⇥").sees(":damage Chief").press("2⏎:↑").sees(":damage Chief 2").press("⎋");
    gm.press(":attack Ana Chief covr=light⏎").sees("                  ^^^^ ").sees("did you mean `cover=`?");
    gm.press("⇥").sees(":attack Ana Chief cover=light").press("⎋:roll Bo⏎").sees("›trait");
}

#[test]
fn the_log_is_searched_from_the_newest_match() {
    let mut gm = Gm::at(&format!("{THIRTY}\n{}", "next\n".repeat(80)));
    gm.press("/armed").sees("Armed Ana: Rifle").sees("1 of 1").press("⎋/round⏎n").sees("── Round 10 ──");
}

#[test]
fn no_game_takes_a_fixed_key_or_gives_one_key_two_commands() {
    for sample in SAMPLES.iter() {
        let shortcuts = sample.view().shortcuts(None);
        for shortcut in &shortcuts {
            assert!(BINDINGS.iter().all(|fixed| !fixed.keys.contains(&&*shortcut.key.to_string())), "{}", shortcut.key);
            // These give whichever of two commands for one job applies: start or next, say.
            let same = shortcuts.iter().filter(|other| other.key == shortcut.key && !"nAHU!".contains(other.key));
            assert!(same.into_iter().all(|other| other.spec == shortcut.spec), "{}", shortcut.key);
        }
        for (key, command) in [('n', "next"), ('a', "attack"), ('d', "damage"), ('r', "roll")] {
            assert!(shortcuts.iter().any(|shortcut| (shortcut.key, shortcut.spec.name) == (key, command)), "{key}");
        }
    }
}

fn keys() -> impl Strategy<Value = char> {
    let among = |keys: &str| prop::sample::select(keys.chars().collect::<Vec<_>>());
    prop_oneof![4 => among("⏎⏎⏎⏎⎋⎋⇥⇥⌫↑↓←→⟳"), 2 => among("nnaad1237"), 4 => prop::char::range(' ', '~'), 1 => among("é侍🎲\u{301}\u{1b}İ")]
}

#[test]
fn no_keys_panic_or_leave_the_screen_stale_or_unsafe() {
    for sample in SAMPLES.iter() {
        let changes = Cell::new(0);
        let modes = RefCell::new(HashSet::new());
        let cases = (prop::collection::vec(keys(), 100..160), (80..170_u16, 24..40_u16));
        let outcome = TestRunner::new(seeded(3)).run(&cases, |(keys, size)| {
            let mut gm = Gm::of(sample.clone());
            for (count, key) in keys.into_iter().enumerate() {
                let steps = gm.0.session.encounter().steps();
                let size = if count / 16 % 3 == 0 { size } else { (80, 24) };
                let frame = gm.press(&key.to_string()).frame(size, colour());
                prop_assert!(frame.content.iter().all(|cell| !cell.symbol().contains(char::is_control)));
                if count % 4 == 0 {
                    gm.0.forget_what_is_shown();
                    prop_assert_eq!(&frame, &gm.frame(size, colour()), "a part of the screen was stale");
                }
                changes.set(changes.get() + usize::from(gm.0.session.encounter().steps() != steps));
                modes.borrow_mut().insert(mem::discriminant(&gm.0.mode));
            }
            Ok(())
        });
        outcome.unwrap_or_else(|why| panic!("{}: {why}", sample.title));
        let changes = changes.get();
        let modes = modes.take().len();
        assert!(changes >= 8 && modes >= 3, "{}: only {changes} changes, in {modes} modes", sample.title);
    }
}

#[test]
fn risk_is_built_up_in_the_form_and_a_band_takes_one_key() {
    let mut gm = Gm::at(
        "new risk\nadd Ada party agility=3 perception=1 firearms=1\nadd Thug cover=light\narm Ada Gun damage=3 optimal=close kind=ranged",
    );
    gm.press("a⇥⇥sh").sees("+1 range").sees("+1 cover").sees("= Risk 2, Firearms cancels 1: 4d6 and 1 Risk dice");
    gm.press("=3").sees("What does it cost?").press("1");
    assert_eq!(
        (gm.of_one("Thug", "step"), &gm.of_one("Ada", "weapons")["Gun"]["condition"]),
        (json!(3), &json!("empty"))
    );
    gm.press("2a⏎").sees("React?").press("P");
    assert!(gm.log().contains("against a parry") && gm.log().contains("(stand-in)"), "{}", gm.log());
}

#[test]
fn the_attack_form_shows_the_odds_as_modifiers_change() {
    let mut gm = Gm::at(THIRTY);
    gm.press("a6").sees("Odds: hit 81%  raise 25%").press("⇥⇥l⇥l").sees("Odds: hit 18%  raise 7%");
}

#[test]
fn a_soak_and_a_reroll_show_what_the_benny_would_buy() {
    // Two d6 miss 4 a quarter of the time, and both show 1 once in 36.
    let mut gm = Gm::at(&format!("{THIRTY}\ndice 2 3"));
    gm.press("d9⏎").sees("If you try: soak all 75%").press("s").sees("soak all 75%  crit fail 3%");
}

#[test]
fn a_changed_key_does_the_job_and_is_the_one_shown() {
    let settings = serde_json::from_str(r#"{"keys": {"Space": "n", "u": "d", "U": "u"}}"#).unwrap();
    let mut gm = Gm(Tracker::new(Session::without_file(played(THIRTY), None), &settings));
    gm.sees("Space next").sees("u damage").sees("U undo").press(" ").sees("Turn: Orc").press("U").sees("Undid: next");
    assert_eq!(gm.press("u5⏎").report()["last_damage"], 5);
    gm.press("?").sees("Space    Starts the fight");
}

#[test]
fn the_first_sample_says_which_keys_to_try_and_they_work() {
    let mut gm = Gm::of(crate::store::SAMPLES[0].copy(1).unwrap());
    gm.0.coached = true;
    let advice = gm.sees("Try it: n deals the cards").press("n").screen_at((80, 24));
    let label = advice.split_once("Try it: a ").unwrap().1.split(' ').next().unwrap();
    assert!(gm.press(&format!("a{label}⏎")).log().contains(" vs "), "{}", gm.log());
}

#[test]
fn any_dice_are_rolled_from_their_form_or_the_line_and_can_be_typed() {
    let mut gm = Gm::at("new swade\ndice 3 4 5");
    gm.press("%2d6⇥for rain").sees("The GM rolls 2d6 for rain").press("⏎").sees("for rain: 2d6[3, 4] = 7");
    gm.press(":roll d8⏎").sees("d8[5] = 5");
    gm.press("=%d20+1⏎").sees("type the dice's sum").press("12⏎").sees("rolled 12 +1 = 13");
}

#[test]
fn a_pasted_character_is_previewed_with_the_fights_own_abilities() {
    let mut fight = crate::testing::played("new saga");
    let own = r#"[{"name": "Keen", "rules": [{"add": {"to": "check", "by": 1}}]}]"#;
    fight.load_house_rules(None, Some(own)).unwrap();
    let mut gm = Gm::of(fight);
    gm.paste(r#"{"format": 1, "characters": [{"name": "Vex", "rules": "saga", "values": {"abilities": "Keen,Odd"}}]}"#);
    gm.sees("Keen (applied)").sees("Odd (not applied)");
}

#[test]
fn a_pasted_character_is_corrected_in_its_preview() {
    let mut gm = Gm::at("new swade");
    gm.paste("Imp\nAgility d8, Smarts d4, Spirit d6, Strength d4, Vigor d4\nParry: 4; Toughness: 31; Luck: 2\nGear: dart (4/8/16, 2d41)");
    gm.sees("dart has 2d41").sees("Not used    Luck: 2");
    gm.press("etoughness=999⏎").sees("Toughness: ").press("⌫⌫⌫3 dart.damage=2d4-1⏎").sees("dart 2d4-1").press("⏎");
    assert_eq!(gm.of_one("Imp", "toughness"), 3);
}
