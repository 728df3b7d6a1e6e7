//! The manual's list of the words of Savage Worlds abilities, which is made from the comments on their types.

use std::{env, fs};

const PAGE: &str = "docs/savage-words.md";
const SOURCES: [&str; 2] = ["src/rules/savage/model/vocabulary.rs", "src/rules/savage/model/action.rs"];
const HEAD: &str = "# The words of Savage Worlds abilities

These are the words that an [entry](abilities.md#savage-worlds) may use. A word with a value is written as
`{\"word\": value}`, and `[…]` is a list. This page is made from the comments in the source.
";

fn kebab(name: &str) -> String {
    let mut word = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !word.is_empty() {
            word.push('-');
        }
        word.push(if letter == '_' { '-' } else { letter.to_ascii_lowercase() });
    }
    word
}

/// Words a Rust type for someone who writes JSON.
fn value_of(kind: &str) -> String {
    let inside = |wrapper: &str| kind.strip_prefix(wrapper).and_then(|rest| rest.strip_suffix('>'));
    if let Some(inner) = ["Box<", "Option<", "Arc<"].into_iter().find_map(inside) {
        return value_of(inner);
    } else if let Some(item) = inside("Vec<") {
        return format!("[{}…]", value_of(item));
    }
    match kind {
        "u8" | "i8" | "i16" | "PowerPoints" | "Rounds" => "number".into(),
        "Name" | "str" => "text".into(),
        "bool" => "true".into(),
        "[Rule]" => "[Rule…]".into(),
        other => other.into(),
    }
}

/// Makes a table of each type that is declared inside `words!` or `sparse!`.
fn tables_in(source: &str) -> String {
    let (mut page, mut comment, mut renamed, mut is_listing) = (String::new(), Vec::new(), None, false);
    for line in source.lines() {
        let text = line.trim();
        let declared = ["    pub enum ", "    pub struct "].into_iter().find_map(|start| line.strip_prefix(start));
        if let Some(words) = text.strip_prefix("/// ") {
            comment.push(words);
            continue;
        } else if text.starts_with("#[") {
            renamed = text.strip_prefix("#[serde(rename = \"").map(|rest| rest.trim_end_matches("\")]"));
            continue;
        } else if let Some((name, rest)) = declared.and_then(|declared| declared.split_once(" {")) {
            page += &format!("\n## {name}\n\n{}\n\n| Word | Value | Means |\n|---|---|---|\n", comment.join(" "));
            page.extend(rest.split([',', ' ', '}']).filter(|word| !word.is_empty()).map(|word| row(word, "", "")));
            is_listing = rest.is_empty();
        } else if text == "}" {
            is_listing = false;
        } else if is_listing {
            let member = text.trim_start_matches("pub ").trim_end_matches([',', ')']);
            let (name, kind) = member.split_once(": ").or(member.split_once('(')).unwrap_or((member, ""));
            page += &row(renamed.take().unwrap_or(name), kind, &comment.join(" "));
        }
        comment.clear();
    }
    page
}

fn row(name: &str, kind: &str, means: &str) -> String {
    format!("| `{}` | {} | {means} |\n", kebab(name), value_of(kind))
}

#[test]
fn the_page_of_words_is_current() {
    let page = HEAD.to_owned() + &SOURCES.map(|path| tables_in(&fs::read_to_string(path).unwrap())).concat();
    if env::var_os("BLESS").is_some() {
        fs::write(PAGE, &page).unwrap();
    }
    assert!(fs::read_to_string(PAGE).unwrap() == page, "it is stale: run `BLESS=1 cargo test`");
}
