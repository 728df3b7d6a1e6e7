//! Properties of every game, under commands made at random from its own command table.

mod odds;
mod secrets;

use proptest::{prelude::*, sample::Index};

use super::*;
use crate::{
    engine::{
        Side,
        language::{Joining, Kind, Shape},
    },
    testing::{SAMPLES, seeded},
};

/// Values for the parameters that have no choices to offer.
const WORDS: &[&str] = &[
    "1", "2", "3", "5", "9", "14", "23", "0", "-3", "9999", "2d6", "3d8", "d12+3", "str+d6", "5/10/20", "KH", "RJ",
    "2C", "crit", "Echo",
];
/// Given more often than the rest, so that fights get somewhere.
const COMMON: &[&str] = &["next", "next", "next", "attack", "attack", "attack", "damage", "ok", "rolled"];

type Choices = Vec<Index>;

fn command(encounter: &Encounter, choices: &Choices) -> String {
    let view = encounter.view();
    let mut choices = choices.iter().cycle();
    let mut pick = |count: usize| choices.next().unwrap().index(count);
    let answers: Vec<_> =
        view.prompt().into_iter().chain(encounter.offer()).flat_map(|prompt| prompt.choices).collect();
    let specs = view.specs();
    let name = match pick(4) {
        0 if !answers.is_empty() => return answers[pick(answers.len())].line.clone(),
        0 | 1 => COMMON[pick(COMMON.len())],
        _ => specs[pick(specs.len())].name,
    };
    let Some(mut draft) = view.draft(name, None) else { return name.into() };
    for param in &draft.spec.params {
        if matches!(param.shape, Shape::Required | Shape::Rest) || pick(draft.spec.params.len() + 1) == 0 {
            draft.set(param.name, "");
            let offered =
                view.form(&draft).fields.into_iter().find(|field| field.param == param).map(|field| field.choices);
            let value = match offered.filter(|offered| !offered.is_empty()) {
                Some(offered) => offered[pick(offered.len())].clone(),
                None => WORDS[pick(if param.kind == Kind::Number { 9 } else { WORDS.len() })].into(),
            };
            draft.set(param.name, value);
        }
    }
    view.form(&draft).line
}

fn drivers() -> impl Strategy<Value = Driver> {
    let tracker = |typed, real_deck| Driver::Tracker(TableDice { typed, real_deck });
    prop::sample::select(vec![Driver::Script, tracker(Typing::Nobody, false), tracker(Typing::Party, true)])
}

fn fights() -> impl Strategy<Value = (Index, Driver, Vec<Choices>)> {
    (any::<Index>(), drivers(), prop::collection::vec(prop::collection::vec(any::<Index>(), 24), 1..120))
}

/// Everything that can be shown of a fight, so that wording it is tested too.
fn shown(encounter: &Encounter) -> (Value, Option<Prompt>, Vec<String>) {
    (encounter.report(), encounter.view().prompt(), encounter.log().map(|(_, line)| line.to_string()).collect())
}

proptest! {
    #![proptest_config(seeded(64))]

    /// Validity includes that every card, and every chip, is in exactly one place.
    #[test]
    fn every_state_is_valid_and_a_refusal_changes_nothing((sample, driver, commands) in fights()) {
        let mut encounter = sample.get(&SAMPLES).clone();
        for choices in &commands {
            let (line, before) = (command(&encounter, choices), encounter.clone());
            if encounter.apply(&line, driver).is_err() {
                prop_assert!(encounter.fight == before.fight && encounter.steps() == before.steps(), "{line}");
            }
            prop_assert_eq!(encounter.fight.validate(), Ok(()), "{}", line);
            prop_assert_eq!(encounter.view().question().is_some(), encounter.view().prompt().is_some(), "{}", line);
        }
    }

    #[test]
    fn no_question_is_a_dead_end((sample, driver, commands) in fights()) {
        let mut encounter = sample.get(&SAMPLES).clone();
        for line in commands.iter().map(|choices| command(sample.get(&SAMPLES), choices)) {
            // A dictated die or card may be refused when reached, which emptying the queue mends.
            if !line.starts_with("dice") && !line.starts_with("cards") {
                encounter.apply(&line, driver).ok();
                prop_assert_eq!(encounter.clone().apply("ok", driver).err(), None, "after {}", line);
            }
        }
    }

    #[test]
    fn a_forecast_can_play_on_from_any_state((sample, driver, commands) in fights()) {
        let mut encounter = sample.get(&SAMPLES).clone();
        commands.iter().for_each(|choices| _ = encounter.apply(&command(&encounter, choices), driver));
        let played = encounter.simulation().unwrap().play(1, &[]);
        prop_assert_eq!(played.err().filter(|why| !why.to_string().contains("all 54 cards")), None);
    }

    #[test]
    fn undo_restores_and_the_same_command_rolls_the_same_dice((sample, driver, commands) in fights()) {
        let mut encounter = sample.get(&SAMPLES).clone();
        for choices in &commands {
            let (line, before) = (command(&encounter, choices), encounter.clone());
            let rewinds = encounter.offer_taken_by(&line).is_some();
            if encounter.apply(&line, driver) == Ok(Applied::Done) && !rewinds {
                let mut again = encounter.clone();
                again.apply("undo", driver).unwrap();
                prop_assert!(again.fight == before.fight, "{line}");
                again.apply(&line, driver).unwrap();
                prop_assert!(again.fight == encounter.fight, "{line}");
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_loaded_fight_is_the_same_and_so_is_its_history((sample, driver, commands) in fights()) {
        let mut encounter = sample.get(&SAMPLES).clone();
        let mut states = vec![Arc::clone(&encounter.fight)];
        let first = encounter.steps();
        for choices in &commands {
            let line = command(&encounter, choices);
            if line != "undo" && encounter.offer_taken_by(&line).is_none() && encounter.apply(&line, driver).is_ok() {
                states.resize(encounter.steps() - first + 1, Arc::clone(&encounter.fight));
            }
        }
        let text = encounter.to_json().unwrap();
        let mut loaded = Encounter::from_json(&text).unwrap();
        prop_assert_eq!(shown(&loaded), shown(&encounter));
        prop_assert_eq!(loaded.to_json().unwrap(), text);
        for state in states.iter().rev() {
            prop_assert!(loaded.fight == *state);
            loaded.apply("undo", driver).unwrap();
        }
        let mut loaded = Encounter::from_json(&loaded.to_json().unwrap()).unwrap();
        states.iter().for_each(|_| _ = loaded.apply("redo", driver).unwrap());
        prop_assert!(loaded.fight == encounter.fight);
    }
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

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_tampered_save_is_refused_or_plays_without_a_panic(
        (sample, driver, commands) in fights(),
        edits in prop::collection::vec((any::<Index>(), any::<Index>()), 1..4),
    ) {
        let mut encounter = sample.get(&SAMPLES).clone();
        let (before, after) = commands.split_at(commands.len().min(8) / 2);
        before.iter().for_each(|choices| _ = encounter.apply(&command(&encounter, choices), Driver::Script));
        let (mut save, mut all) = (serde_json::from_str::<Value>(&encounter.to_json().unwrap()).unwrap(), Vec::new());
        places(&save["state"], "/state".into(), &mut all);
        places(&save["history"][encounter.steps() - 1], format!("/history/{}", encounter.steps() - 1), &mut all);
        for (place, choice) in edits {
            save.pointer_mut(all[place.index(all.len())].as_str()).into_iter().for_each(|value| *value = tampered(value, choice));
        }
        let Ok(mut loaded) = Encounter::from_json(&save.to_string()) else { return Ok(()) };
        for choices in after.iter().take(25) {
            let view = loaded.view();
            let sheets = view.combatants().into_iter().filter(|info| !view.sheet(info.id).is_empty());
            prop_assert!(sheets.count() == view.combatants().len() && shown(&loaded).0.is_object());
            loaded.apply(&command(&loaded, choices), driver).ok();
        }
    }

    #[test]
    fn no_line_panics_and_a_refusal_points_inside_it(
        (sample, driver, commands) in fights(),
        noise in prop::collection::vec((any::<Index>(), r#"[-+=,x"\\#!/ d0-9é侍\u{301}\x1b]{0,3}|99999999999999999999|\PC"#), 1..3),
    ) {
        let mut encounter = sample.get(&SAMPLES).clone();
        for choices in commands.iter().take(20) {
            let mut letters: Vec<_> = command(&encounter, choices).chars().collect();
            for (at, put) in &noise {
                let at = at.index(letters.len() + 1);
                letters.splice(at..at, put.chars());
            }
            let line: String = letters.into_iter().collect();
            prop_assert!(line.get(encounter.view().complete(&line).at).is_some());
            if let Err(Refusal { at: Some(at), .. }) = encounter.apply(&line, driver) {
                prop_assert!(at.start <= at.end && at.end <= line.len(), "{line}");
            }
        }
    }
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
                (CharacterPreview::of(&foe, Side::Foe).unwrap().left_out, foe.weapons.is_empty()),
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
