//! The architecture's rules, checked against the source.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// The floors are listed from the lowest up. Folders in one entry share a floor.
const FLOORS: [&[&str]; 7] = [
    &["dice"],
    &["engine"],
    &["rules"],
    &["encounter"],
    &["store", "import", "export", "forecast"],
    &["session"],
    &["tui", "cli"],
];

/// Gives the words of each file under a folder, without comments and tests.
fn sources(folder: &Path) -> Vec<(PathBuf, Vec<String>)> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries.filter(|path| path.file_stem().unwrap() != "tests").flat_map(|path| {
        if path.is_dir() {
            return sources(&path);
        }
        let text = fs::read_to_string(&path).unwrap();
        let code = text
            .split("#[cfg(test)]\nmod tests {")
            .next()
            .unwrap()
            .lines()
            .filter(|line| !line.trim().starts_with("//"));
        let words = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':'));
        vec![(path.clone(), words.map(str::to_owned).collect())]
    });
    files.collect()
}

/// Fails if any path in the folder's code passes through one of the modules.
fn forbid(folder: &str, modules: &[&str]) {
    for (file, words) in sources(&Path::new("src").join(folder)) {
        for path in words.iter().filter(|word| word.contains("::")) {
            let used = path.split("::").find(|part| modules.contains(part));
            assert_eq!(used, None, "{} uses {path}", file.display());
        }
    }
}

fn folders(under: &str) -> Vec<String> {
    let entries = fs::read_dir(under).unwrap().map(|entry| entry.unwrap()).filter(|entry| entry.path().is_dir());
    entries.map(|entry| entry.file_name().into_string().unwrap()).collect()
}

#[test]
fn each_floor_uses_only_those_below() {
    assert!(folders("src").iter().all(|folder| FLOORS.concat().contains(&folder.as_str())), "a folder has no floor");
    for (height, floor) in FLOORS.iter().enumerate() {
        for folder in *floor {
            forbid(folder, &FLOORS[height + 1..].concat());
        }
    }
}

#[test]
fn the_lower_floors_touch_no_terminal_file_or_clock() {
    let outside = ["fs", "io", "env", "time", "thread", "process", "random", "crossterm", "ratatui"];
    for folder in FLOORS[..4].concat() {
        forbid(folder, &outside);
    }
}

#[test]
fn no_game_uses_another() {
    let games = folders("src/rules");
    for game in &games {
        let others: Vec<_> = games.iter().filter(|other| *other != game).map(String::as_str).collect();
        forbid(&format!("rules/{game}"), &others);
    }
}

#[test]
fn the_top_floor_leaves_file_commands_house_rules_and_saving_to_the_session() {
    for folder in FLOORS[6] {
        for (file, words) in sources(&Path::new("src").join(folder)) {
            let mut parts = words.iter().flat_map(|word| word.split("::"));
            let used = parts.find(|part| ["FileCommand", "house_rule", "FightFile", "Saver"].contains(part));
            assert_eq!(used, None, "in {}", file.display());
        }
    }
}

#[test]
fn each_game_keeps_its_nouns_apart_from_its_verbs() {
    for game in folders("src/rules") {
        let root = Path::new("src/rules").join(&game);
        for folder in ["model", "play"] {
            assert!(root.join(folder).is_dir(), "{game} has no {folder} folder");
        }
        // A file of the model reaches the others through `super`, so a path through `rules` leads out of it.
        forbid(&format!("rules/{game}/model"), &["play", "language", "show", "odds", "rules"]);

        let module = fs::read_to_string(root.join("mod.rs")).unwrap();
        let state = module.split_once("impl Rules for ").and_then(|(_, rest)| rest.split(' ').next()).unwrap();
        for (file, words) in sources(&root.join("model")) {
            let implements = |pair: &[String]| ["impl", "for"].contains(&pair[0].as_str()) && pair[1].ends_with(state);
            assert!(!words.windows(2).any(implements), "{} has an impl for {state}", file.display());
            let climbs = words.iter().find(|word| word.starts_with("super::super"));
            assert_eq!(climbs, None, "{} reaches into the game's root", file.display());
        }
    }
}

#[test]
fn the_top_floor_names_no_game() {
    let games = folders("src/rules");
    for folder in FLOORS[6] {
        forbid(folder, &["rules"]);
        for (file, words) in sources(&Path::new("src").join(folder)) {
            let named = words.iter().find(|word| games.contains(&word.to_lowercase()));
            assert_eq!(named, None, "in {}", file.display());
        }
    }
}

/// Lists what is between backticks in some Markdown.
fn quoted(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

#[test]
fn every_path_on_the_architecture_page_exists() {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let paths: Vec<_> = quoted(&page).filter(|code| code.contains('/') || code.ends_with(".rs")).collect();
    assert!(!paths.is_empty(), "the page names no path");
    for path in paths {
        assert!(Path::new(path).exists(), "docs/architecture.md names {path}, which does not exist");
    }
}

#[test]
fn every_function_of_the_attack_on_the_architecture_page_is_in_its_file() {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let attack = page.split("\n## ").find(|section| section.starts_with("One attack")).unwrap();
    let rows: Vec<_> = attack.lines().filter(|line| line.starts_with("| `")).collect();
    assert!(!rows.is_empty(), "the attack has no steps");
    for row in rows {
        let cells: Vec<_> = row.split('|').collect();
        let file = quoted(cells[1]).next().unwrap();
        let source = fs::read_to_string(file).unwrap();
        for function in quoted(cells[2]) {
            let is_there = ['(', '<'].iter().any(|next| source.contains(&format!("fn {function}{next}")));
            assert!(is_there, "docs/architecture.md says that {file} has `{function}`");
        }
    }
}
