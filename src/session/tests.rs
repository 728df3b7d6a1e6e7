use std::{fs, time::Duration};

use tempfile::TempDir;

use super::*;
use crate::{encounter::TableDice, store::Status, testing::played};

const LIMIT: Duration = Duration::from_secs(60);

fn names(encounter: &Encounter) -> Vec<String> {
    encounter.view().combatants().iter().map(|info| info.name.to_string()).collect()
}

#[test]
fn what_a_file_command_changes_is_saved_and_only_when_asked() {
    let folder = TempDir::new().unwrap();
    let mut session = Session::create(played("new swade\nadd Ana"), &Home::at(folder.path()), || ()).unwrap();
    session.apply("shelve Ana", Driver::Script).unwrap();
    assert_eq!(session.status(), Status::Saved);

    session.apply("recruit Ana", Driver::Script).unwrap();
    assert_eq!(session.status(), Status::Saving);
    assert_eq!(names(&store::load(&session.path()).unwrap()), ["Ana"]);

    session.save_and_wait(LIMIT).unwrap();
    assert_eq!(names(&store::load(&session.path()).unwrap()).len(), 2);
}

#[test]
fn an_import_joins_at_once_in_a_script_and_waits_in_the_tracker() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("rat.txt");
    fs::write(&file, "Rat\nAttributes: Agility d8, Smarts d4, Spirit d4, Strength d4, Vigor d6").unwrap();
    let line = format!("import {}", crate::engine::language::quote(&file.to_string_lossy()));
    let mut session = Session::without_file(played("new swade"), Some(Home::at(folder.path())));

    let outcome = session.apply(&line, Driver::Tracker(TableDice::default())).unwrap();
    assert!(matches!(outcome, Outcome::Read(readings, _) if readings.len() == 1));
    assert!(names(session.encounter()).is_empty());

    session.apply(&line, Driver::Script).unwrap();
    assert_eq!(names(session.encounter()), ["Rat"]);
}

#[test]
fn a_file_that_stops_being_unicode_is_left_and_the_fight_moves_beside_it() {
    let folder = TempDir::new().unwrap();
    let mut session = Session::create(played("new swade"), &Home::at(folder.path()), || ()).unwrap();
    let first = session.path();
    fs::write(&first, b"Zo\xeb").unwrap();
    session.apply("add Zoë", Driver::Script).unwrap();
    session.save_and_wait(LIMIT).unwrap();

    assert!(session.take_news().unwrap().contains("changed by another program"));
    assert_eq!(fs::read(&first).unwrap(), b"Zo\xeb");
    assert_eq!(names(&store::load(&session.path()).unwrap()), ["Zoë"]);
}
