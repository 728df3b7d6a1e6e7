//! A character outside any fight: the values that `add` and `arm` would take. `docs/importing.md` describes the format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::{Name, Result, Weapon, refuse};

const FORMAT: u64 = 1;

pub type Values = BTreeMap<String, String>;

/// Gathers values. Each `collect` into a map would compile a sort of its own.
pub fn values_of(pairs: impl IntoIterator<Item = (String, String)>) -> Values {
    let mut values = Values::new();
    values.extend(pairs);
    values
}

/// A character as a file keeps it, outside any fight.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub name: Name,
    /// A rule set's word. It fits any rule set of the same game.
    pub rules: String,
    /// More words to find it by.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub tags: String,
    #[serde(default)]
    pub values: Values,
    #[serde(default)]
    pub weapons: Vec<Weapon<Values>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

impl Profile {
    pub fn new(rules: &str, name: Name) -> Self {
        Self { name, rules: rules.into(), tags: String::new(), values: Values::new(), weapons: Vec::new(), note: None }
    }
}

/// A file of characters: an export, the library or a bestiary.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profiles {
    format: u64,
    characters: Vec<Profile>,
}

impl Profiles {
    pub fn checked(self) -> Result<Vec<Profile>> {
        if self.format != FORMAT {
            refuse!("these characters are in format {}, and this highcard reads format {FORMAT}", self.format);
        }
        Ok(self.characters)
    }

    /// Writes a file of characters, one a line.
    pub fn to_json<'a>(characters: impl IntoIterator<Item = &'a Profile>) -> serde_json::Result<String> {
        let lines = characters.into_iter().map(serde_json::to_string).collect::<serde_json::Result<Vec<_>>>()?;
        Ok(format!(
            "{{\"format\": {FORMAT}, \"characters\": [\n{}\n]}}\n",
            crate::engine::terminal_safe(&lines.join(",\n"))
        ))
    }
}
