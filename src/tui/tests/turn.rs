//! The turn pane.

use super::Gm;
use crate::testing::SAMPLES;

pub const DRAKE: &str = "new swade
    add Ana wild party parry=6 toughness=7 athletics=d6 agility=d6 spirit=d6
    add Drake wild fighting=d10 strength=d12 athletics=d8 edges=\"Breath Weapon (2d8 cold),Hardy,Smells of Pine\"
    arm Drake Bite damage=str+d8
    arm Drake Horn damage=str+d4 ap=2
    note Drake Flees at two Wounds
    cards 5C KS
    deal";

#[test]
fn it_shows_figures_chances_and_what_the_gm_must_apply() {
    let screen = Gm::at(DRAKE).screen_at((120, 40));
    let row = |name: &str| screen.lines().rfind(|line| line.contains(name)).unwrap().to_owned();
    // A d10 or the Wild Die reaches 6 unless both fail: 1 - 5/10 * 5/6.
    assert!(
        ["a Bite", "Fighting d10 · Str+d8", "Ana: hit 58%"].iter().all(|part| row("Bite").contains(part)),
        "{screen}"
    );
    assert!(row("Breath Weapon").contains("2d8 cold · whole turn"), "{screen}");
    for words in
        ["Drake's turn", "Note: Flees at two Wounds", "Not applied: Smells of Pine", "Applied: Hardy", "Agility at -2"]
    {
        assert!(screen.contains(words), "no `{words}` in\n{screen}");
    }
}

#[test]
fn its_chances_follow_the_selection_and_the_fight() {
    let mut gm = Gm::at(&format!("{DRAKE}\nadd Bo wild party parry=4"));
    gm.sees("Ana: hit 58%").press("99").sees("Bo: hit 85%").press(":set Bo parry=6⏎").sees("Bo: hit 58%");
}

#[test]
fn it_says_why_something_cannot_be_used() {
    Gm::at("new swade\nadd Ana shooting=d6\narm Ana Gun damage=2d6 range=5/10/20 shots=1\nadd Bo party\nattack Ana Bo -20\nok")
        .press("1")
        .sees("That takes 1 shot");
}

#[test]
fn everything_listed_for_anyone_in_any_sample_opens_a_form() {
    for sample in SAMPLES.iter() {
        let view = sample.view();
        for info in view.combatants() {
            let capabilities = view.turn(info.id).capabilities;
            assert!(info.out || !capabilities.is_empty(), "{}", info.name);
            for capability in capabilities {
                assert!(view.draft(&capability.line, None).is_some(), "{}", capability.line);
            }
        }
    }
}

#[test]
fn every_game_shows_the_chances_of_a_weapon() {
    for rules in crate::encounter::rule_sets() {
        Gm::at(&format!("new {}\nadd Ana\nadd Bo party", rules.word)).press("1").sees("Bo: hit ");
    }
}

#[test]
fn an_area_is_aimed_at_those_of_a_group_who_stand() {
    let script = "new swade
        add Mage wild party spellcasting=d8 arcane=spellcasting power_points=10 powers=Blast
        add Orc x3
        mark 71 incapacitated
        cards AS KS
        deal";
    Gm::at(script).press("c").sees("72,73");
}

#[test]
fn the_dead_have_no_attacks_and_do_not_bleed() {
    let screen = Gm::at("new deadlands\nadd Thug wounds.guts=3\narm Thug Knife").screen_at((80, 24));
    assert!(screen.contains("Bleeding:") && screen.contains("Fightin "), "{screen}");
    let screen = Gm::at("new deadlands\nadd Thug wounds.guts=5\narm Thug Knife").screen_at((80, 24));
    assert!(screen.contains("DEAD") && !screen.contains("Bleeding:") && !screen.contains("Fightin "), "{screen}");
}
