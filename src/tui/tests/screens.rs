//! What the screen looks like.

use std::collections::BTreeSet;

use insta::assert_snapshot;
use ratatui::style::Color;

use super::{Gm, THIRTY, plain, text, watched, watched_in};
use crate::{encounter::LogRange, testing::SAMPLES};

#[test]
fn a_sample_of_each_rule_set_at_three_sizes() {
    let mut seen = BTreeSet::new();
    let begun = SAMPLES.iter().filter(|sample| sample.view().round().has_begun());
    for sample in begun.filter(|sample| seen.insert(sample.view().rule_set().word)) {
        for (width, height) in [(80, 24), (120, 40), (200, 60)] {
            let name = format!("{}_{width}x{height}", sample.view().rule_set().word);
            assert_snapshot!(name, Gm::of(sample.clone()).screen_at((width, height)));
        }
    }
}

#[test]
fn thirty_combatants() {
    assert_snapshot!(Gm::at(THIRTY).press("72d7⏎75d11⏎").screen_at((80, 24)));
}

#[test]
fn a_question() {
    assert_snapshot!(Gm::at(THIRTY).press("3d14⏎").screen_at((80, 24)));
}

#[test]
fn the_attack_form() {
    assert_snapshot!(Gm::at(THIRTY).press("a6⇥⇥m").screen_at((80, 24)));
}

#[test]
fn the_sheet() {
    assert_snapshot!(Gm::at(THIRTY).press("NOwes the Chief money⏎v").screen_at((80, 24)));
}

#[test]
fn the_plain_themes_have_no_colour_and_only_ascii() {
    for sample in SAMPLES.iter() {
        for (keys, size) in
            [("", (80, 24)), ("", (160, 48)), ("a", (80, 24)), ("?", (80, 200)), ("l", (80, 60)), ("v", (80, 24))]
        {
            let frame = Gm::of(sample.clone()).press(keys).frame(size, plain());
            assert!(text(&frame).is_ascii(), "{}", text(&frame));
            assert!(frame.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
        }
    }
}

#[test]
fn the_players_view() {
    let player_view = Gm::at(THIRTY).press("72d7⏎75d11⏎").0.session.encounter().player_view(LogRange::WHOLE).unwrap();
    assert_snapshot!(watched(&player_view, (80, 24)));
}

#[test]
fn the_players_view_fits_any_terminal_and_has_a_plain_theme() {
    for player_view in SAMPLES.iter().map(|sample| sample.player_view(LogRange::WHOLE).unwrap()) {
        for size in [(1, 1), (7, 30), (30, 5), (80, 24), (139, 44), (200, 60)] {
            let screen = watched_in(plain(), &player_view, size);
            assert!(
                screen.is_ascii() && (size.0 < 80 || screen.contains(&*player_view.board.party[0].name)),
                "{screen}"
            );
        }
    }
}
