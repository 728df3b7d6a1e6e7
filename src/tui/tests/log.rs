//! What the log pane folds and sums up, and the words that it uses.

use super::Gm;
use crate::testing::{SAMPLES, assert_is_every_game, played};

/// Gives the digest's lines, oldest first, with each summary in place of its passage.
fn digest(script: &str) -> Vec<String> {
    let mut passages: Vec<_> = played(script).digest().collect();
    passages.reverse();
    let lines = passages.into_iter().flat_map(|passage| match passage.summary {
        Some(summary) => [vec![summary.headline], summary.results, summary.kept].concat(),
        None => passage.lines.into_iter().map(|line| line.text).collect(),
    });
    lines.map(|line| line.to_string()).collect()
}

#[track_caller]
fn ends_with(script: &str, wanted: &[&str]) {
    let lines = digest(script);
    assert_eq!(lines[lines.len().saturating_sub(wanted.len())..], *wanted, "{lines:#?}");
}

#[test]
fn preparation_is_one_line_in_the_pane_and_whole_in_the_record() {
    let games = ["swade", "saga", "risk", "deadlands"];
    assert_is_every_game(games);
    for game in games {
        let script =
            format!("new {game}\nadd Ana party\narm Ana Knife\nadd Orc x3\nhide Orc\narm Orc Axe\nnote Ana Tired");
        assert_eq!(digest(&script), ["Joining the fight: Ana, Orc ×3 · 2 weapons, 1 note"]);
        let mut gm = Gm::at(&script);
        assert!(!gm.sees("Joining the fight: Ana, Orc ×3").screen_at((80, 24)).contains("Armed"));
        gm.press("l").sees("Armed Ana: Knife").sees("Hidden from the players: Orc ×3");
    }
}

#[test]
fn a_change_is_not_folded_while_it_is_the_latest_or_if_it_is_to_someone_already_fighting() {
    ends_with("new swade\nadd Ana party\nset Ana parry=7", &["Joining the fight: Ana", "Set Ana: Parry 7"]);
    let lines = digest("new swade\nadd Ana party\ndeal\nok\nadd Orc\nset Ana parry=7\nadd Wolf");
    assert!(lines.contains(&"Set Ana: Parry 7".into()), "{lines:#?}");
}

#[test]
fn the_digest_has_every_line_that_is_not_preparation_in_order() {
    for sample in SAMPLES.iter() {
        let mut passages: Vec<_> = sample.digest().collect();
        passages.reverse();
        let from_round_one = |lines: Vec<String>| lines.into_iter().skip_while(|line| !line.contains("Round 1"));
        let digest = passages.iter().flat_map(|passage| &passage.lines).map(|line| line.text.to_string());
        let record = sample.log().map(|(_, line)| line.to_string());
        assert!(from_round_one(digest.collect()).eq(from_round_one(record.collect())), "{}", sample.title);
    }
}

const ORCS: &str = "new swade\nadd Ana wild party parry=5 toughness=6 bennies=0\nadd Bo wild party parry=5 toughness=6 vigor=d6\n\
    add Orc x5 fighting=d8 strength=d8\narm Orc Axe damage=2d8\nset gm bennies=0";

#[test]
fn a_savage_mob_is_summed_up_across_its_questions() {
    let mob = format!("{ORCS}\ndice 5 5 5 2 5 2 2 6 7 7 4 5 3\nmob Orc Ana,Bo");
    ends_with(
        &format!("{mob}\nok once\nok once\nok once\nok once\nok once\nok once\nok once\nsoak\nok"),
        &[
            "Orc ×5 → Ana, Bo: 3 of 5 attacks hit",
            "Ana: hit 2 times, 1 Wound, Shaken",
            "Bo: hit once, 1 Benny spent, 1 Wound, Shaken",
        ],
    );
}

#[test]
fn the_attack_that_a_question_is_about_keeps_its_lines() {
    let mut gm = Gm::at(&format!("{ORCS}\ndice 2 2 2 6 7 7"));
    gm.press(":mob Orc Bo⏎").sees("Soak").sees("14 damage vs Toughness 6");
    let summary = gm.0.session.encounter().digest().find_map(|passage| passage.summary).unwrap();
    assert_eq!(summary.headline.to_string(), "Orc ×3 → Bo: 0 of 3 attacks hit");
}

#[test]
fn a_saga_mob_is_summed_up() {
    ends_with(
        "new saga\nadd Ana party hp=40 reflex=15 fortitude=8\nadd Thug x3\narm Thug Club attack=0 damage=1d10\n\
         dice 16 3 5 17 9\nmob Thug Ana\nok",
        &["Thug ×3 → Ana: 2 of 3 attacks hit", "Ana: hit 2 times, 12 damage, down the track to -1"],
    );
}

#[test]
fn a_risk_mob_is_summed_up() {
    ends_with(
        "new risk\nadd Ana party will=3 reaction=no\nadd Thug x3\narm Thug Gun damage=1\nmob Thug Ana band=success\nok",
        &["Thug ×3 → Ana: 3 of 3 attacks hit", "Ana: hit 3 times, 9 steps, 2 Wounds, Impaired"],
    );
}

#[test]
fn a_deadlands_summary_counts_each_attack_as_it_ended() {
    let start = "new deadlands\nadd Ana party dodge=2 size=60 wind=40\nadd Thug x2 shootin=2 deftness=2d8\n\
        set \"Thug 1\" chips=red,legend\narm Thug Gun damage=2d6\ndeal\ntotal 20\ntotal 20\ntotal 20\nok\nattack \"Thug 1\" Ana";
    for (first, headline) in [
        ("total 3", "0 of 2"),
        ("total 3\nchip red\nrolled 4", "1 of 2"),
        ("total 3\nchip legend reroll\ntotal 7", "1 of 2"),
        ("total 7\nvamoose\ntotal 9", "0 of 2"),
    ] {
        let lines = digest(&format!("{start}\n{first}\nok\nattack \"Thug 2\" Ana\ntotal 2\nok\nnote Ana Done"));
        assert!(lines.contains(&format!("Thug ×2 → Ana: {headline} attacks hit")), "{first}: {lines:#?}");
        let has_result = lines.iter().any(|line| line.starts_with("Ana: ") && !line.contains("Quickness"));
        assert_eq!(has_result, headline == "1 of 2", "{lines:#?}");
    }
}

#[test]
fn a_mob_is_summed_up_only_where_its_lines_do_not_fit() {
    let mut gm = Gm::at(&format!("{ORCS}\nadd Imp x20 fighting=d4\ndice {}\nmob Imp Ana,Bo\nok", "2 ".repeat(20)));
    gm.sees("Imp ×20 → Ana, Bo: 0 of 20 attacks hit").sees("every roll: l");
    let tall = gm.screen_at((200, 90));
    assert_eq!(tall.matches("Fighting d4[2]").count(), 20, "{tall}");
}

#[test]
fn a_change_is_logged_in_the_games_own_words() {
    for (game, command, wanted) in [
        (
            "swade",
            "set Ana max_power_points=15 wild edges=Quick,Brave",
            "Set Ana: maximum Power Points 15; a Wild Card; Edges Quick, Brave",
        ),
        (
            "swade",
            "set Ana parry=? common-knowledge=d8 cover=near-total",
            "Set Ana: Parry not known; Common Knowledge d8; Cover near total",
        ),
        ("swade", "option wound-cap joker-bennies=own-side", "Set Wound Cap on; a Joker pays its own side"),
        (
            "saga",
            "set Ana max_hp=30 dr=2 action_dice=3",
            "Set Ana: maximum hit points 30; Damage Reduction 2; Action Dice 3",
        ),
        ("risk", "set Ana minor_actions=1 reaction=no party=no", "Set Ana: Minor Actions 1; Reaction spent; a foe"),
        ("deadlands", "set Ana wounds.left-arm=2 max_wind=9", "Set Ana: wounds in the left arm 2; maximum Wind 9"),
        ("deadlands", "option initiative=cards", "Set initiative by cards; no stun roll after a chip"),
    ] {
        let log = Gm::at(&format!("new {game}\nadd Ana party\n{command}")).log();
        assert!(log.lines().any(|line| line == wanted), "{log}");
    }
    let log = Gm::at("new swade\nadd Orc\nset Orc hidden").log();
    assert_eq!(log, "Joining the fight: Orc\nHidden from the players: Orc\n");
}

#[test]
fn a_modifier_given_by_hand_is_situational_in_every_game() {
    for game in ["swade", "saga", "risk", "deadlands"] {
        let log = Gm::at(&format!("new {game}\nadd Ana\nadd Orc party\nattack Ana Orc +2\nok")).log();
        assert!(log.contains("+2 situational"), "{log}");
    }
}

#[test]
fn a_note_on_each_of_a_mob_is_said_once() {
    let script = format!("{ORCS}\ncards AS 9S 2S\ndeal\ndice 2 2 2 2 2\nmob Orc Ana\nok");
    ends_with(&script, &["Orc ×5 → Ana: 0 of 5 attacks hit", "Note: Orc ×5: acts out of turn"]);
}

#[test]
fn a_wound_that_a_chip_cancels_is_not_summed_up() {
    let script = "new deadlands
        add Ada party size=6 wind=30 chips=white
        add Thug x2 shootin=2
        arm Thug Colt damage=3d6 increment=10
        mob Thug Ada
        rolled 6
        rolled 7
        rolled 13
        chip white
        rolled 2
        ok
        note Ada Winged";
    let lines = digest(script);
    assert!(lines.iter().any(|line| line.starts_with("Ada: hit") && line.contains("1 wound,")), "{lines:#?}");
}

#[test]
fn a_rename_keeps_the_old_name() {
    ends_with("new swade\nadd Ana party\nset Ana rename=Bo", &["Set Bo: renamed Bo; was called Ana"]);
}
