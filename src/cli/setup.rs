//! `highcard settings`, `tables`, `abilities` and `completions`: making the program the GM's own.

use std::io::Write;

use anyhow::{Context, Result, bail};
use clap::CommandFactory;
use clap_complete::Shell;

use crate::{
    encounter::rule_sets,
    engine::{Refusal, RuleSet, printable, terminal_safe},
    store::Home,
};

pub fn settings(out: &mut impl Write) -> Result<()> {
    let home = Home::find()?;
    if home.settings_file().exists() {
        home.settings().map(drop)?
    } else {
        home.change_settings(|_| ())?
    }
    Ok(writeln!(out, "{}", printable(&home.settings_file().to_string_lossy()))?)
}

pub fn editable_rules() -> Vec<&'static str> {
    rule_sets().iter().filter(|rules| rules.tables.is_some()).map(|rules| rules.word).collect()
}

pub fn all_rules() -> Vec<&'static str> {
    rule_sets().iter().map(|rules| rules.word).collect()
}

fn rules_called(word: &str) -> Result<RuleSet> {
    rule_sets().into_iter().find(|rules| rules.word == word).context("there are no such rules")
}

pub fn tables(of: &str, out: &mut impl Write) -> Result<()> {
    let (path, new) = Home::find()?.copy_tables(rules_called(of)?)?;
    writeln!(out, "{} {}", if new { "Wrote" } else { "Left your own copy as it is:" }, path.display())?;
    Ok(writeln!(out, "New fights use it, and the command `tables` reloads it into an old one.")?)
}

/// Prints the path of the GM's file and a line for each entry, or else the JSON of the entries that have a name.
pub fn abilities(of: &str, name: &str, out: &mut impl Write) -> Result<()> {
    let home = Home::find()?;
    let rules = rules_called(of)?;
    let all = home.definitions(rules)?;
    if name.is_empty() {
        writeln!(out, "{}", printable(&home.start_abilities(rules)?.to_string_lossy()))?;
        for entry in all {
            let whose = if entry.own { "yours" } else { "built in" };
            writeln!(out, "{:<32} {:<8} {:<9} {whose}", entry.name, entry.category, entry.automation)?;
        }
        return Ok(());
    }
    let named: Vec<_> = all.iter().filter(|entry| entry.is_called(name)).map(|entry| entry.json.as_str()).collect();
    if named.is_empty() {
        let why = Refusal::new(format!("{} has no entry called `{name}`", rules.title));
        bail!(why.suggesting(name, all.iter().map(|entry| &*entry.name)));
    }
    Ok(writeln!(
        out,
        "{}",
        terminal_safe(&named.join(
            ",
"
        ))
    )?)
}

pub fn completions(shell: Shell, out: &mut impl Write) -> Result<()> {
    // The generator panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut super::Arguments::command(), "highcard", &mut script);
    Ok(out.write_all(&script)?)
}
