//! Plays the fights under `tests/scenarios`.
//!
//! `== Title` starts a case. `#? NAME: key=value +state -state` checks the report so far, where NAME
//! may also be `fight`, `roll`, `gm` or `odds`. `#! COMMAND` must be refused, with the words after
//! `=>` in its message if there are any. `#> TEXT` must be in the log so far.

use std::fs;

use serde_json::Value;

use crate::home::Home;

const RUN: [&str; 3] = ["run", "--seed", "1"];

#[test]
fn every_scenario_has_its_known_answer() {
    let mut failures = Vec::new();
    let mut cases = 0;
    for file in fs::read_dir("tests/scenarios").unwrap().map(|entry| entry.unwrap().path()) {
        for case in fs::read_to_string(&file).unwrap().split("\n== ").skip(1) {
            let (title, body) = case.split_once('\n').unwrap();
            cases += 1;
            failures.extend(play(body).err().map(|why| format!("{}: {title}: {why}", file.display())));
        }
    }
    assert!(cases > 0 && failures.is_empty(), "{} of {cases} failed:\n{}", failures.len(), failures.join("\n"));
}

fn play(body: &str) -> Result<(), String> {
    let home = Home::new();
    let run = |script: &str, json: bool| {
        let output = home.call(&[&RUN[..], if json { &["--json"] } else { &[] }].concat(), script);
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err((output.status.code(), text(output.stderr))) }
    };
    let (mut script, mut checked) = (String::new(), false);
    for line in body.lines() {
        let (mark, rest) = line.split_once(' ').unwrap_or_default();
        let held = match mark {
            "#?" => check(&serde_json::from_str(&run(&script, true).map_err(|(_, why)| why)?).unwrap(), rest),
            "#>" => run(&script, false)
                .map_err(|(_, why)| why)
                .and_then(|log| if log.contains(rest) { Ok(()) } else { Err(log) }),
            "#!" => {
                let (command, cause) = rest.split_once(" => ").unwrap_or((rest, ""));
                let place = format!("<stdin>:{}:", script.lines().count() + 1);
                match run(&format!("{script}{command}\n"), false) {
                    Err((Some(1), why)) if why.contains(&place) && why.contains(cause) => Ok(()),
                    other => Err(format!("{other:?}")),
                }
            }
            _ => {
                script += &format!("{line}\n");
                continue;
            }
        };
        held.map_err(|why| format!("`{line}`: {why}"))?;
        checked = true;
    }
    run(&script, false).map_err(|(_, why)| why)?;
    if checked { Ok(()) } else { Err("it checks nothing".into()) }
}

fn check(report: &Value, line: &str) -> Result<(), String> {
    let (name, terms) = line.split_once(':').unwrap();
    let subject = match name {
        "fight" => report,
        "roll" => &report["last_roll"],
        "gm" | "odds" => &report[name],
        _ => report["combatants"]
            .as_array()
            .unwrap()
            .iter()
            .find(|one| one["name"] == name)
            .ok_or("nobody has that name")?,
    };
    let field =
        |path: &str| path.split('.').try_fold(subject, |value, key| value.get(key)).ok_or(format!("no field {path}"));
    // Every second piece is inside quotes.
    let terms = terms
        .split('"')
        .enumerate()
        .flat_map(|(at, piece)| if at % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() });
    for term in terms {
        let (got, holds) = if let Some(state) = term.strip_prefix(['+', '-']) {
            let states = field("states")?;
            (states, states.as_array().unwrap().contains(&state.into()) == term.starts_with('+'))
        } else if let Some((path, wanted)) = term.split_once('~') {
            (field(path)?, (field(path)?.as_f64().unwrap() - wanted.parse::<f64>().unwrap()).abs() <= 1e-6)
        } else {
            let (path, wanted) = term.split_once('=').unwrap();
            (field(path)?, spelled(field(path)?) == wanted)
        };
        if !holds {
            return Err(format!("wanted {term}, got {got}"));
        }
    }
    Ok(())
}

fn spelled(value: &Value) -> String {
    match value {
        Value::Array(items) => items.iter().map(spelled).collect::<Vec<_>>().join(","),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
