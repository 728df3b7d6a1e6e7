//! What earlier releases saved, which every later one must open. The fixtures are never rewritten.

use std::fs;

use serde_json::Value;

use crate::home::Home;
#[cfg(unix)]
use crate::terminal::Terminal;

const OLD_SAVE: &str = "tests/fixtures/format-1/swade.json";

/// Whether all that `old` says is in `new`, which may have more fields.
fn holds(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| holds(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn each_games_save_opens_whole_with_its_history() {
    for rules in ["astrabound", "swade", "saga", "risk", "deadlands"] {
        let (home, fixture) = (Home::new(), format!("tests/fixtures/format-1/{rules}"));
        let save: Value = serde_json::from_slice(&fs::read(format!("{fixture}.json")).unwrap()).unwrap();
        let report: Value = serde_json::from_slice(&fs::read(format!("{fixture}.report.json")).unwrap()).unwrap();
        let steps = save["history"].as_array().unwrap().len();
        assert!(steps > 10 && !report["question"].is_null() && !save["undone"].as_array().unwrap().is_empty());
        fs::copy(format!("{fixture}.json"), home.path("f.json")).unwrap();
        let run = |script: &str| home.json(&["run", "--fight", "f.json", "--json"], script);

        assert!(holds(&run(""), &report), "{rules}");
        assert!(home.stdout(&["export", "f.json", "--players"], "").contains("Round 1"));
        assert_eq!(run(&"undo\n".repeat(steps))["combatants"], serde_json::json!([]));
        assert!(holds(&run(&"redo\n".repeat(steps)), &report), "{rules}");
        assert!(run("redo\nok\nnext")["round"].as_u64() >= report["round"].as_u64());
    }
}

/// Gives a home whose only fight is the old save, as `fights/old.json`.
fn home_with_an_old_fight() -> Home {
    let home = Home::new();
    fs::create_dir(home.path("fights")).unwrap();
    fs::copy(OLD_SAVE, home.path("fights/old.json")).unwrap();
    home
}

/// Names the files in `fights` that hold the old save, byte for byte.
fn originals(home: &Home) -> Vec<String> {
    let files = fs::read_dir(home.path("fights")).unwrap().map(|entry| entry.unwrap());
    let same = files.filter(|file| fs::read(file.path()).unwrap() == fs::read(OLD_SAVE).unwrap());
    let mut names: Vec<_> = same.map(|file| file.file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn an_old_fight_is_left_alone_until_it_is_saved_and_is_then_kept() {
    let home = home_with_an_old_fight();
    home.stdout(&["show", "old"], "");
    home.stdout(&["export", "old"], "");
    home.stdout(&["simulate", "old", "--trials", "10"], "");
    home.stdout(&["run", "--fight", "fights/old.json"], "");
    home.stdout(&["run"], "new swade\nparty old");
    assert_eq!(originals(&home), ["old.json"]);

    for _ in 0..2 {
        home.stdout(&["run", "--fight", "fights/old.json"], "undo");
        assert_eq!(originals(&home), ["old.json.format-1"]);
    }
    // A title finds a fight only while no other has it.
    let title = home.json(&["show", "old", "--json"], "")["title"].as_str().unwrap().to_owned();
    home.stdout(&["show", &title], "");
}

#[test]
fn a_kept_original_is_exact_and_is_never_written_over() {
    let home = Home::new();
    let old = fs::read_to_string(OLD_SAVE).unwrap();
    let from_windows = format!("\u{feff}{}", old.replace('\n', "\r\n"));
    for original in [&from_windows, &old] {
        fs::write(home.path("f.json"), original).unwrap();
        home.stdout(&["run", "--fight", "f.json"], "undo");
    }
    assert_eq!(fs::read_to_string(home.path("f.json.format-1")).unwrap(), from_windows);
    assert_eq!(fs::read_to_string(home.path("f.json-2.format-1")).unwrap(), old);
}

#[cfg(unix)]
#[test]
fn renaming_an_old_fight_keeps_its_original() {
    let home = home_with_an_old_fight();
    Terminal::open(&home, &[]).sees("Resume").press("rFord\r").sees("ford.json");
    assert_eq!(originals(&home), ["old.json.format-1"]);
}

#[cfg(unix)]
#[test]
fn a_fight_damaged_below_its_head_is_listed_and_then_offers_its_backup() {
    let home = Home::new();
    home.stdout(&["run", "--fight", "fights/f.json"], "new swade Ford\nadd Orc\ndeal");
    let save = fs::read_to_string(home.path("fights/f.json")).unwrap();
    fs::write(home.path("fights/f.json"), save.split("\"history\"").next().unwrap()).unwrap();
    assert!(home.refusal(&["show", "Ford"], "").contains("highcard restore"));
    let mut terminal = Terminal::open(&home, &[]);
    terminal.sees("0 v 1").press("\r").sees("open it as a new fight").press("y").sees("Ford (recovered)");
}

/// The first release wrote the bookmark, five steps before the end of the old save.
#[test]
fn an_old_bookmark_means_the_same_steps_after_a_migration() {
    let home = home_with_an_old_fight();
    home.stdout(&["export", "old"], "");
    let bookmark = fs::read_dir(home.path("exported")).unwrap().next().unwrap().unwrap().path();
    // The second round of the loop reads the fight as format 2.
    for _ in 0..2 {
        fs::copy("tests/fixtures/format-1/swade.bookmark", &bookmark).unwrap();
        let recap = home.stdout(&["export", "old", "--new", "--format", "text"], "");
        assert!(recap.contains("Log\n  Maud takes a hit\n"), "{recap}");
        home.stdout(&["run", "--fight", "fights/old.json"], "undo\nredo");
    }
}

#[test]
fn a_library_opens_whole() {
    let home = Home::new();
    fs::copy("tests/fixtures/format-1/library.json", home.path("library.json")).unwrap();
    let read = home.json(&["import", "library.json", "--json"], "");
    let wanted = serde_json::from_slice(&fs::read("tests/fixtures/format-1/library.report.json").unwrap()).unwrap();
    assert!(holds(&read, &wanted) && read["combatants"].as_array().unwrap().len() == 5, "{read}");
}
