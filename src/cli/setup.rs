//! `highcard settings`, `tables` and `completions`: making the program the GM's own.

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::{encounter::rule_sets, engine::printable, store::Home};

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

pub fn tables(of: &str, out: &mut impl Write) -> Result<()> {
    for rules in rule_sets().into_iter().filter(|known| known.word == of) {
        let (path, new) = Home::find()?.copy_tables(rules)?;
        writeln!(out, "{} {}", if new { "Wrote" } else { "Left your own copy as it is:" }, path.display())?;
        writeln!(out, "New fights use it, and the command `tables` reloads it into an old one.")?;
    }
    Ok(())
}

pub fn completions(shell: Shell, out: &mut impl Write) -> Result<()> {
    // The generator panics if it cannot write, as to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut super::Arguments::command(), "highcard", &mut script);
    Ok(out.write_all(&script)?)
}
