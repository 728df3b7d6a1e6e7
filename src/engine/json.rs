//! Reading JSON that a person may have edited.
//!
//! Each parser or writer that a fight's types pass through compiles all their code again, which is much of a first
//! build. So they are only ever read from text and written as text, and a [`Value`] is made by way of that.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, value::RawValue};
use serde_path_to_error::{Path, Segment};

use super::printable;

/// This is a mistake in a JSON file, with its line and field.
#[derive(Debug, thiserror::Error)]
#[error("line {line}{}: {why}", if field.is_empty() { String::new() } else { format!(", in {field}") })]
pub struct BadJson {
    line: usize,
    field: String,
    why: String,
}

impl BadJson {
    fn new(error: &serde_json::Error, path: Option<&Path>) -> Self {
        let why = if error.is_eof() { "the file ends too soon".into() } else { error.to_string() };
        let why = why.rsplit_once(" at line ").map_or(&*why, |(why, _)| why);
        // The root's path is `.`, and a key that could not be read is `?`.
        let path = path.map(Path::to_string).unwrap_or_default();
        let field = path.trim_end_matches(['.', '?']);
        Self { line: error.line().max(1), field: printable(field).into(), why: printable(&with_suggestion(why)).into() }
    }

    /// Reports a state that cannot be. The mistake is placed at its field, after the name of whomever it is about.
    pub fn at_fault(text: &str, refusal: &super::Refusal) -> Self {
        let fault = refusal.fault().clone();
        let named = fault
            .who
            .as_ref()
            .and_then(|who| text.find(&serde_json::to_string(who).ok().map(|name| format!("\"name\": {name}"))?));
        // The summary comes before the state, and has some of the same keys.
        let from = named.or(text.find("\"state\":")).unwrap_or(0);
        let key = fault.field.unwrap_or(if named.is_some() { "name" } else { "state" });
        let at = text.get(from..).and_then(|rest| rest.find(&format!("\"{key}\""))).map_or(from, |at| from + at);
        let field = fault.who.map_or(key.into(), |who| format!("{who}'s {}", fault.field.unwrap_or("values")));
        Self {
            line: text.get(..at).map_or(0, |before| before.matches('\n').count()) + 1,
            field,
            why: refusal.to_string(),
        }
    }

    /// Reports a value that is well formed and still wrong. The mistake is placed at the first line with its key.
    pub(super) fn at_key(text: &str, key: &str, why: impl std::fmt::Display) -> Self {
        let line = text.lines().position(|line| line.contains(&format!("\"{key}\""))).unwrap_or(0) + 1;
        Self { line, field: key.into(), why: printable(&why.to_string()).into() }
    }
}

/// Puts the word that was probably meant in place of serde's list of all words, which it gives only as text.
fn with_suggestion(why: &str) -> String {
    let Some((mistake, expected)) = why.split_once(", expected ").filter(|_| why.starts_with("unknown ")) else {
        return why.into();
    };
    let typed = mistake.split('`').nth(1).unwrap_or_default();
    match super::Refusal::nearest(typed, expected.split('`').skip(1).step_by(2)) {
        Some(meant) => format!("{mistake}; did you mean `{meant}`?"),
        None => why.into(),
    }
}

/// Parses JSON, and gives a mistake its line and the path of its field, as in `state.present[2].wounds`.
pub fn parse_json<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, BadJson> {
    serde_json::from_str(text).map_err(|error| BadJson::new(&error, path_of(&error, text).as_ref()))
}

/// Reads a value by way of its text.
pub fn from_value<T: DeserializeOwned>(value: &Value) -> serde_json::Result<T> {
    serde_json::from_str(&value.to_string())
}

/// Makes a value by way of its text.
pub fn to_value(thing: &impl Serialize) -> serde_json::Result<Value> {
    serde_json::from_str(&serde_json::to_string(thing)?)
}

/// Writes indented JSON.
pub fn pretty_json(thing: &impl Serialize) -> serde_json::Result<String> {
    serde_json::to_string_pretty(&to_value(thing)?)
}

/// Parses JSON that was read from `text` and then changed. A mistake is placed in `text`, as nearly as it can be.
pub fn parse_changed_json<T: DeserializeOwned>(changed: &Value, text: &str) -> Result<T, BadJson> {
    let changed = changed.to_string();
    serde_json::from_str(&changed).map_err(|error| {
        let path = path_of(&error, &changed);
        BadJson { line: path.as_ref().map_or(1, |path| line_of(path, text)), ..BadJson::new(&error, path.as_ref()) }
    })
}

/// Finds the field that a mistake is in. The text is cut short inside it, and a parser is asked where it ran out.
fn path_of(error: &serde_json::Error, text: &str) -> Option<Path> {
    let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let before = text.as_bytes().get(..line_start + error.column().saturating_sub(1))?;
    // What is left of a number would still be a number.
    let end = before.iter().rposition(|byte| !byte.is_ascii_digit())? + 1;
    let cut =
        serde_path_to_error::deserialize::<_, Value>(&mut serde_json::Deserializer::from_slice(before.get(..end)?));
    Some(cut.err()?.path().clone())
}

/// Finds the line of the value at `path`, or of the nearest value around it that `text` has.
fn line_of(path: &Path, text: &str) -> usize {
    let mut found = text;
    for segment in path {
        let inner = match segment {
            Segment::Seq { index } => {
                serde_json::from_str::<Vec<&RawValue>>(found).ok().and_then(|items| items.get(*index).copied())
            }
            Segment::Map { key } | Segment::Enum { variant: key } => {
                serde_json::from_str::<BTreeMap<String, &RawValue>>(found)
                    .ok()
                    .and_then(|mut fields| fields.remove(key))
            }
            Segment::Unknown => None,
        };
        let Some(inner) = inner else { break };
        found = inner.get();
    }
    // What was found is a slice of the text, so their addresses tell where it starts.
    let start = found.as_ptr().addr() - text.as_ptr().addr();
    text.bytes().take(start).filter(|&byte| byte == b'\n').count() + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_is_placed_whatever_the_strings_before_it_hold() {
        let text = r#"{"a": [{"é}": "\"],{\\"}],
            "b": [{}, {"c": "x", "d": 5}]}"#;
        let why = parse_json::<BTreeMap<String, Vec<BTreeMap<String, String>>>>(text).unwrap_err();
        assert_eq!(why.to_string(), "line 2, in b[1].d: invalid type: integer `5`, expected a string");
    }
}
