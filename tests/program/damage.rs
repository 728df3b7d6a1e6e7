//! Saves that are damaged, and input that is past a limit or would steer a terminal.

use std::fs;

use crate::{cli::saved, home::Home};

#[test]
fn a_damaged_save_names_its_line_and_field_and_is_left_alone() {
    let (home, good) = saved();
    let line = |words: &str| good.lines().position(|line| line.contains(words)).unwrap() + 1;
    let edited = |from: &str, to: &str| good.replacen(from, to, 1);
    let wounds = "\"wounds\": 0";
    for (text, cause) in [
        (
            edited(wounds, "\"wounds\": \"two\""),
            format!("line {}, in state.savage.table.roster.present[0].stats.wounds", line(wounds)),
        ),
        (
            edited(wounds, "\"wounds\": 9"),
            format!("line {}, in Zoë's wounds: this Wild Card can carry 3 Wounds", line(wounds)),
        ),
        (
            edited("\"leader\": null", "\"leader\": 44"),
            format!("line {}, in Zoë's leader: no combatant has the id 44", line("\"leader\"")),
        ),
        (
            edited("\"target\": 1", "\"target\": 44"),
            format!("line {}, in agenda: no combatant has the id 44", line("\"agenda\"")),
        ),
        (
            edited("\"discards\": \"", "\"discards\": \"AS "),
            format!("line {}, in undealt: the deck holds 2 of AS", line("\"undealt\"")),
        ),
        (edited("\"Raider 2\"", "\"Raider 1\""), "another combatant has this name".into()),
        (good.chars().take(900).collect(), "the file ends too soon".into()),
        (String::new(), "the file ends too soon".into()),
        ("[".repeat(100_000), "line 1".into()),
        ("{\"name\": \"x\"}".into(), "not a highcard fight".into()),
    ] {
        fs::write(home.path("f.json"), &text).unwrap();
        let message = home.refusal(&["run", "--fight", "f.json"], "next\n");
        assert!(message.contains("f.json: ") && message.contains(&cause), "{message}");
        assert!(message.contains("highcard restore f.json"), "{message}");
        assert_eq!(fs::read_to_string(home.path("f.json")).unwrap(), text);
    }
    home.stdout(&["restore", "f.json"], "");
    assert_eq!(
        home.json(&["run", "--fight", "fights/café-raid-recovered.json", "--json"], "undo\nredo")["question"],
        "soak"
    );
}

#[test]
fn a_stray_byte_in_a_save_is_reported_and_nothing_is_written_back() {
    let (home, good) = saved();
    let (before, after) = good.split_once("Raider 2").unwrap();
    let damaged = [before.as_bytes(), b"Raider \xff", after.as_bytes()].concat();
    fs::write(home.path("f.json"), &damaged).unwrap();
    for arguments in [&["run", "--fight", "f.json"][..], &["show", "f.json"]] {
        let message = home.refusal(arguments, "ok\n");
        assert!(message.contains(&format!("f.json: line {}, column", before.lines().count())), "{message}");
        assert!(message.contains("highcard restore f.json"), "{message}");
    }
    assert_eq!(fs::read(home.path("f.json")).unwrap(), damaged);
}

#[test]
fn an_own_file_in_another_encoding_is_to_be_saved_as_utf8() {
    let windows = b"{\n\"Zo\xeb\": 1}";
    for (file, arguments, input) in [
        ("settings.json", &["settings"][..], ""),
        ("tables/risk.json", &["run"], "new risk"),
        ("library.json", &["run"], "new swade\nadd Ana\nshelve Ana"),
    ] {
        let home = Home::new();
        fs::create_dir(home.path("tables")).unwrap();
        fs::write(home.path(file), windows).unwrap();
        let message = home.refusal(arguments, input);
        assert!(message.contains(".json: line 2, column 4") && message.contains("save the file as UTF-8"), "{message}");
        assert_eq!(fs::read(home.path(file)).unwrap(), windows);
    }
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let (home, good) = saved();
    fs::write(home.path("f.json"), good.replacen("\"format\": 2", "\"format\": 7, \"more\": 1", 1)).unwrap();
    let message = home.refusal(&["show", "f.json"], "");
    assert!(message.contains("format 7, from a newer highcard") && !message.contains("restore"), "{message}");
}

#[test]
fn a_byte_order_mark_or_crlf_changes_nothing_in_a_save() {
    let (home, good) = saved();
    let undone = || home.json(&["run", "--fight", "f.json", "--json"], "undo\nundo\n");
    let wanted = undone();
    fs::write(home.path("f.json"), format!("\u{feff}{}", good.replace('\n', "\r\n"))).unwrap();
    assert_eq!(undone(), wanted);
    assert!(!home.path("f-2.json").exists());
}

#[test]
fn a_damaged_step_stops_undo_and_nothing_else() {
    let (home, good) = saved();
    let (before, last) = good.rsplit_once("\"patch\":[").unwrap();
    let doubling = r#"{"op":"copy","from":"/savage","path":"/savage/again"},"#.repeat(60);
    fs::write(home.path("f.json"), format!("{before}\"patch\":[{doubling}{last}")).unwrap();
    assert!(home.refusal(&["run", "--fight", "f.json"], "undo").contains("its saved step is damaged"));
    assert!(home.stdout(&["run", "--fight", "f.json"], "ok").contains("takes 2 Wounds"));
}

#[test]
fn each_limit_is_a_clear_refusal() {
    let home = Home::new();
    let effects: String = (0..201).map(|number| format!("mark Orc e{number}\n")).collect();
    for (script, cause) in [
        ("add Rat x500", "at most 500 combatants"),
        ("add Rat x99999999999999999999", "from 1 to 500"),
        (&format!("add {}", "n".repeat(81)), "at most 80 characters"),
        (&format!("note Orc {}", "n".repeat(10_000)), "at most 10000 bytes"),
        ("damage Orc 101d6", "1 to 100 dice"),
        ("damage Orc d101", "d2 to d100"),
        ("damage Orc 10000", "over 9999"),
        ("damage Orc ((((1))))", "not a number or dice"),
        ("set Orc bennies=256", "from 0 to 255"),
        (&effects, "at most 200 weapons, and as many effects"),
    ] {
        let message = home.refusal(&["run"], format!("new swade\nadd Orc\n{script}"));
        assert!(message.contains(cause), "{message}");
    }
    fs::File::create(home.path("huge.json")).unwrap().set_len(257 << 20).unwrap();
    assert!(home.refusal(&["show", "huge.json"], "").contains("larger than 256 MB"));
}

#[test]
fn a_save_is_small_and_grows_with_its_steps() {
    for rules in ["swade", "saga", "risk", "deadlands"] {
        let home = Home::new();
        let size = |script: &str| {
            home.stdout(&["run", "--seed", "1", "--fight", "f.json"], script);
            fs::metadata(home.path("f.json")).unwrap().len()
        };
        size(&format!("new {rules}\nadd Hero x5 party\nadd Foe x10\ndeal"));
        let steps = "attack 71 81\nok\nnext\n".repeat(100);
        let first = size(&steps);
        let second = size(&steps);
        println!("{rules}: {first} bytes, and {second} with twice the steps");
        assert!(first < 1_000_000 && second < first * 2 + first / 10, "{rules}: {first}, then {second}");
    }
}

#[test]
fn no_escape_sequence_reaches_the_terminal() {
    let home = Home::new();
    let is_clean = |bytes: &[u8]| !String::from_utf8_lossy(bytes).contains(|c: char| c.is_control() && c != '\n');
    home.stdout(&["run", "--fight", "f.json"], "new swade\nadd Orc\nnote Orc \x1b]0;x\x07 \u{9b}2J\nshelve Orc");
    let hostile = fs::read_to_string(home.path("f.json")).unwrap().replace("\"side\"", "\"\\u001b[2J\"");
    fs::write(home.path("\x1b[2J.json"), hostile).unwrap();
    for (arguments, input) in [
        (&["show", "f.json", "--json"][..], ""),
        (&["show", "f.json"], ""),
        (&["library", "orc", "--json"], ""),
        (&["import", "library.json", "--dry-run"], ""),
        (&["show", "\x1b[2J.json"], ""),
        (&["run"], "new swade\nadd \x1b[31mOrc"),
        (&["roll", "\x1b[2J"], ""),
    ] {
        let output = home.call(arguments, input);
        assert!(
            is_clean(&output.stdout) && is_clean(&output.stderr) && output.stdout.len() + output.stderr.len() > 0,
            "{arguments:?}"
        );
    }
}
