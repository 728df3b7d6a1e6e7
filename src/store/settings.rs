//! What the GM prefers, across all fights.

use std::{fs, io, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::{At, Home, Result, file};
use crate::{encounter::TableDice, table::parse_json};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub table: TableDice,
}

fn path(home: &Home) -> PathBuf {
    home.config.join("settings.json")
}

impl Settings {
    pub fn load(home: &Home) -> Result<Self> {
        let path = path(home);
        if path.exists() { parse_json(&file::read_text(&path)?).at(&path) } else { Ok(Self::default()) }
    }

    /// A file with a mistake in it is left for the GM to mend.
    pub fn save(&self, home: &Home) -> Result<()> {
        Self::load(home)?;
        let text = serde_json::to_string_pretty(self).map_err(io::Error::from);
        let written = text.and_then(|text| {
            fs::create_dir_all(&home.config).and_then(|()| file::replace(&path(home), &(text + "\n")))
        });
        written.at(&path(home))
    }
}
