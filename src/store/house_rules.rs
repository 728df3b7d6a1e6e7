//! The GM's own files of tables and of abilities. Rule sets of one game share them.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use super::{At, Home, Result, failure, file};
use crate::{
    encounter::{BadHouseRules, Encounter, definitions},
    engine::{RuleSet, abilities::Listing},
};

const NO_ABILITIES: &str = "[\n]\n";

fn read_if_there(path: &Path) -> Result<Option<String>> {
    path.exists().then(|| super::read_own(path)).transpose()
}

/// Writes a file unless it is there already, and says whether it is new.
fn write_if_absent(path: &Path, text: &str) -> Result<bool> {
    if path.exists() {
        return Ok(false);
    }
    fs::create_dir_all(file::folder_of(path)).at(path)?;
    fs::File::create_new(path).and_then(|mut new| new.write_all(text.as_bytes())).at(path)?;
    Ok(true)
}

impl Home {
    fn tables_path(&self, rules: RuleSet) -> PathBuf {
        self.config.join("tables").join(format!("{}.json", rules.game))
    }

    fn abilities_path(&self, rules: RuleSet) -> PathBuf {
        self.config.join("abilities").join(format!("{}.json", rules.game))
    }

    /// Writes the built-in tables for the GM to edit, unless there is a copy already. Gives its path,
    /// and whether it is new.
    pub fn copy_tables(&self, rules: RuleSet) -> Result<(PathBuf, bool)> {
        let path = self.tables_path(rules);
        let Some(text) = rules.tables else {
            return failure(rules.word.as_ref(), "these rules have no tables to edit");
        };
        let is_new = write_if_absent(&path, text)?;
        Ok((path, is_new))
    }

    /// Writes an empty file of abilities, unless the GM has one. Gives its path.
    pub fn start_abilities(&self, rules: RuleSet) -> Result<PathBuf> {
        let path = self.abilities_path(rules);
        write_if_absent(&path, NO_ABILITIES)?;
        Ok(path)
    }

    /// Reads the JSON of the GM's abilities, if there is any, and refuses a mistake in it.
    pub fn own_abilities(&self, rules: RuleSet) -> Result<Option<String>> {
        self.definitions(rules)?;
        read_if_there(&self.abilities_path(rules))
    }

    /// Lists the definitions that a new fight would play by.
    pub fn definitions(&self, rules: RuleSet) -> Result<Vec<Listing>> {
        let path = self.abilities_path(rules);
        definitions(rules, read_if_there(&path)?.as_deref()).or_else(|why| failure(&path, why))
    }

    /// Gives a new fight the GM's tables and abilities, if there are any.
    pub fn house_rule(&self, encounter: &mut Encounter) -> Result<()> {
        let rules = encounter.view().rule_set();
        let has_tables = rules.tables.is_some() && self.tables_path(rules).exists();
        if has_tables || self.abilities_path(rules).exists() { self.reload_house_rules(encounter) } else { Ok(()) }
    }

    /// Brings a fight up to date with the built-in tables and abilities, and with the GM's own.
    pub fn reload_house_rules(&self, encounter: &mut Encounter) -> Result<()> {
        let rules = encounter.view().rule_set();
        let tables_path = self.tables_path(rules);
        let abilities_path = self.abilities_path(rules);
        let tables = if rules.tables.is_some() { read_if_there(&tables_path)? } else { None };
        let abilities = read_if_there(&abilities_path)?;
        match encounter.load_house_rules(tables.as_deref(), abilities.as_deref()) {
            Ok(()) => Ok(()),
            Err(BadHouseRules::Tables(why)) => failure(&tables_path, why),
            Err(BadHouseRules::Abilities(why)) => failure(&abilities_path, why),
        }
    }
}
