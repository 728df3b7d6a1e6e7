//! The GM's own copies of the tables that a game lets them change.

use std::{fs, io::Write, path::PathBuf};

use super::{At, Home, Result, failure, file};
use crate::{encounter::Encounter, engine::RuleSet};

impl Home {
    fn tables_path(&self, rules: RuleSet) -> PathBuf {
        self.config.join("tables").join(format!("{}.json", rules.word))
    }

    /// Writes the built-in tables for the GM to edit, unless there is a copy already. Gives its path,
    /// and whether it is new.
    pub fn copy_tables(&self, rules: RuleSet) -> Result<(PathBuf, bool)> {
        let path = self.tables_path(rules);
        let Some(text) = rules.tables else {
            return failure(rules.word.as_ref(), "these rules have no tables to edit");
        };
        if path.exists() {
            return Ok((path, false));
        }
        let made = fs::create_dir_all(file::folder_of(&path)).and_then(|()| fs::File::create_new(&path));
        made.and_then(|mut copy| copy.write_all(text.as_bytes())).at(&path).map(|()| (path, true))
    }

    /// Gives a new fight the GM's tables, if there are any.
    pub fn house_rule(&self, encounter: &mut Encounter) -> Result<()> {
        let rules = encounter.view().rule_set();
        if rules.tables.is_some() && self.tables_path(rules).exists() { self.reload_tables(encounter) } else { Ok(()) }
    }

    /// Replaces a fight's tables with the GM's, or with the built-in ones if there are none.
    pub fn reload_tables(&self, encounter: &mut Encounter) -> Result<()> {
        let rules = encounter.view().rule_set();
        let path = self.tables_path(rules);
        let own = path.exists().then(|| super::read_own(&path)).transpose()?;
        encounter.load_tables(own.as_deref()).or_else(|why| failure(&path, why))
    }
}
