//! What earlier releases saved, which every later one must open. The fixtures are never rewritten.

use std::fs;

use serde_json::Value;

use crate::home::Home;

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

#[test]
fn a_library_opens_whole() {
    let home = Home::new();
    fs::copy("tests/fixtures/format-1/library.json", home.path("library.json")).unwrap();
    let read = home.json(&["import", "library.json", "--json"], "");
    let wanted = serde_json::from_slice(&fs::read("tests/fixtures/format-1/library.report.json").unwrap()).unwrap();
    assert!(holds(&read, &wanted) && read["combatants"].as_array().unwrap().len() == 5, "{read}");
}
