//! Properties of every game, under commands made at random from its own command table.

mod abilities;
mod amend;
mod frozen;
mod keys;
mod odds;
mod random;
mod scenes;
mod secrets;

use proptest::{prelude::*, sample::Index};

use self::random::{Effort, check, check_with};
use super::*;
use crate::{
    engine::{Side, language::Joining},
    testing::SAMPLES,
};

const USUAL: Effort = Effort { fights: 16, least_accepted: 380, least_kinds_of_event: 28 };

/// Everything that can be shown of a fight, so that wording it is tested too.
fn shown(encounter: &Encounter) -> (Value, Option<Prompt>, Vec<String>) {
    (encounter.report(), encounter.view().prompt(), encounter.log().map(|(_, line)| line.to_string()).collect())
}

/// Validity includes that every card, and every chip, is in exactly one place.
#[test]
fn every_state_is_valid_and_a_refusal_changes_nothing() {
    check(USUAL, |random| {
        while let Some(line) = random.next_line() {
            let before = random.encounter.clone();
            let refused = random.apply(&line).is_err();
            let after = &random.encounter;
            prop_assert!(!refused || (after.fight == before.fight && after.steps() == before.steps()), "{line}");
            prop_assert_eq!(after.fight.validate(), Ok(()), "{}", line);
            prop_assert_eq!(after.view().question().is_some(), after.view().prompt().is_some(), "{}", line);
        }
        Ok(())
    });
}

#[test]
fn no_question_is_a_dead_end() {
    check(USUAL, |random| {
        while let Some(line) = random.next_line() {
            // A dictated die or card may be refused when reached, which emptying the queue mends.
            if !line.starts_with("dice") && !line.starts_with("cards") {
                random.apply(&line).ok();
                prop_assert_eq!(random.encounter.clone().apply("ok", random.driver).err(), None, "after {}", line);
            }
        }
        Ok(())
    });
}

#[test]
fn a_forecast_can_play_on_from_any_state() {
    check(USUAL, |random| {
        random.play(usize::MAX);
        if random.encounter.view().unplayable().is_some() {
            return Ok(());
        }
        let played = random.encounter.simulation().unwrap().play(1, &[]);
        prop_assert_eq!(played.err().filter(|why| !why.to_string().contains("all 54 cards")), None);
        Ok(())
    });
}

#[test]
fn undo_restores_and_the_same_command_rolls_the_same_dice() {
    check(USUAL, |random| {
        while let Some(line) = random.next_line() {
            let before = random.encounter.clone();
            let rewinds = before.offer_taken_by(&line, random.driver).is_some();
            if random.apply(&line) == Ok(Applied::Done) && !rewinds {
                let mut again = random.encounter.clone();
                again.apply("undo", random.driver).unwrap();
                prop_assert!(again.fight == before.fight, "{line}");
                again.apply(&line, random.driver).unwrap();
                prop_assert!(again.fight == random.encounter.fight, "{line}");
            }
        }
        Ok(())
    });
}

#[test]
fn a_loaded_fight_is_the_same_and_so_is_its_history() {
    check(Effort { fights: 4, least_accepted: 110, least_kinds_of_event: 24 }, |random| {
        let mut states = vec![Arc::clone(&random.encounter.fight)];
        let first = random.encounter.steps();
        while let Some(line) = random.next_line() {
            if line != "undo"
                && random.encounter.offer_taken_by(&line, random.driver).is_none()
                && random.apply(&line).is_ok()
            {
                states.resize(random.encounter.steps() - first + 1, Arc::clone(&random.encounter.fight));
            }
        }
        let (encounter, driver) = (&random.encounter, random.driver);
        let text = encounter.to_json().unwrap();
        let mut loaded = Encounter::from_json(&text).unwrap();
        prop_assert_eq!(shown(&loaded), shown(encounter));
        prop_assert_eq!(loaded.to_json().unwrap(), text);
        for state in states.iter().rev() {
            prop_assert!(loaded.fight == *state);
            loaded.apply("undo", driver).unwrap();
        }
        let mut loaded = Encounter::from_json(&loaded.to_json().unwrap()).unwrap();
        for _ in &states {
            loaded.apply("redo", driver).unwrap();
        }
        prop_assert!(loaded.fight == encounter.fight);
        Ok(())
    });
}

/// Every number, word and list of a save, by its JSON pointer.
fn places(value: &Value, at: String, all: &mut Vec<String>) {
    match value {
        Value::Object(fields) => fields.iter().for_each(|(key, inner)| places(inner, format!("{at}/{key}"), all)),
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(index, inner)| places(inner, format!("{at}/{index}"), all))
        }
        _ => {}
    }
    all.push(at);
}

/// A value of the same type, since any other is simply refused.
fn tampered(old: &Value, choice: Index) -> Value {
    match old {
        Value::Number(_) | Value::Null => {
            serde_json::json!(choice.get(&[0, 1, 2, 7, 99, 127, 255, 32_767, 65_535, -1, -128, -32_768]))
        }
        Value::Bool(was) => (!was).into(),
        Value::String(_) => (*choice.get(&[
            "",
            "AS",
            "RJ RJ",
            "d100",
            "d12+127",
            "d2=65535",
            "100d100+9999",
            "-9999",
            "0/0/0",
            "71",
            "foe",
        ]))
        .into(),
        Value::Array(items) if choice.index(2) == 0 => [&items[..], &items[..]].concat().into(),
        Value::Array(_) => Value::Array(Vec::new()),
        Value::Object(_) => Value::Null,
    }
}

#[test]
fn a_tampered_save_is_refused_or_plays_without_a_panic() {
    let edits = prop::collection::vec((any::<Index>(), any::<Index>()), 1..4);
    check_with(Effort { fights: 24, least_accepted: 110, least_kinds_of_event: 22 }, edits, |random, edits| {
        random.play(4);
        let mut save: Value = serde_json::from_str(&random.encounter.to_json().unwrap()).unwrap();
        let (last, mut all) = (random.encounter.steps() - 1, Vec::new());
        places(&save["state"], "/state".into(), &mut all);
        places(&save["history"][last], format!("/history/{last}"), &mut all);
        for (place, choice) in edits {
            if let Some(value) = save.pointer_mut(place.get::<String>(&all)) {
                *value = tampered(value, choice);
            }
        }
        let Ok(loaded) = Encounter::from_json(&save.to_string()) else { return Ok(()) };
        random.encounter = loaded;
        for _ in 0..25 {
            let view = random.encounter.view();
            prop_assert!(view.combatants().iter().all(|info| !view.sheet(info.id).is_empty()));
            prop_assert!(shown(&random.encounter).0.is_object());
            random.play(1);
        }
        Ok(())
    });
}

#[test]
fn no_line_panics_and_a_refusal_points_inside_it() {
    let letters = r#"[-+=,x"\\#!/ d0-9é侍\u{301}\x1b]{0,3}|99999999999999999999|\PC"#;
    let noise = prop::collection::vec((any::<Index>(), letters), 1..3);
    check_with(Effort { fights: 24, least_accepted: 220, least_kinds_of_event: 25 }, noise, |random, noise| {
        for _ in 0..20 {
            let Some(line) = random.next_line() else { break };
            let mut letters: Vec<_> = line.chars().collect();
            for (at, put) in &noise {
                let at = at.index(letters.len() + 1);
                letters.splice(at..at, put.chars());
            }
            let noisy: String = letters.into_iter().collect();
            prop_assert!(noisy.get(random.encounter.view().complete(&noisy).at).is_some());
            if let Err(refusal) = random.apply(&noisy) {
                prop_assert!(refusal.blamed().is_none_or(|at| at.start <= at.end && at.end <= noisy.len()), "{noisy}");
                random.apply(&line).ok();
            }
        }
        Ok(())
    });
}

#[test]
fn every_rule_set_has_a_sample() {
    for rules in rule_sets() {
        assert!(SAMPLES.iter().any(|sample| sample.view().rule_set() == rules), "{}", rules.word);
    }
}

#[test]
fn a_copy_is_the_same_fight_with_other_dice() {
    for sample in SAMPLES.iter() {
        let copy = sample.copy(9).unwrap();
        assert_eq!(shown(&copy), shown(sample));
        assert!(copy.fight != sample.fight);
    }
}

#[test]
fn a_combatant_that_is_exported_and_imported_is_the_same_character() {
    for sample in SAMPLES.iter() {
        for info in sample.view().combatants() {
            let profile = sample.view().profile(&info.name).unwrap();
            let mut fresh = Encounter::start(&format!("new {}", profile.rules), 0).unwrap();
            let left_out =
                fresh.enlist(std::slice::from_ref(&profile), Joining::alone(Side::Foe), Driver::Script).unwrap();
            assert!(left_out.is_empty() && profile.values.len() > 2, "{profile:?} {left_out:?}");
            assert_eq!(fresh.view().profile(&profile.name).unwrap(), profile);
        }
    }
}

#[test]
fn every_foe_of_the_bestiaries_is_whole_and_armed() {
    for rules in rule_sets() {
        let foes = crate::store::library::bestiary(rules).unwrap();
        assert!(foes.len() >= 8);
        for foe in foes {
            assert_eq!(
                (
                    CharacterPreview::of(&foe, Side::Foe).unwrap().left_out,
                    foe.weapons.is_empty() && !foe.values.contains_key("vehicle")
                ),
                (vec![], false),
                "{}",
                foe.name
            );
        }
    }
}

#[test]
fn a_replay_starts_before_the_deal() {
    for sample in SAMPLES.iter() {
        let replay = sample.replay(1).unwrap();
        assert!(!replay.view().fought() && replay.view().combatants().iter().all(|info| info.standing));
        assert_eq!(replay.view().combatants().len(), sample.view().combatants().len());
    }
}

#[test]
fn a_question_mark_in_an_edge_is_kept_when_its_owner_is_shelved() {
    let fight = crate::testing::played("new swade\nadd Ana edges=Quick,Cursed?");
    assert_eq!(fight.view().profile("Ana").unwrap().values["edges"], "Quick,Cursed?");
}
