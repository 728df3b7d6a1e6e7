//! `highcard show`: a fight as plain text, or as its report.

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use serde_json::Value;

use crate::{
    encounter::{Encounter, LogRange},
    engine::{Text, terminal_safe},
    export,
    export::{Format, Readers, Recap},
};

const LATEST: LogRange = LogRange::Latest(20);

#[derive(clap::Args)]
pub struct ShowOptions {
    /// By path or by saved name
    fight: PathBuf,
    /// Print the report instead
    #[arg(long)]
    json: bool,
    /// Leave out what the players must not know
    #[arg(long)]
    players: bool,
}

pub fn run(options: &ShowOptions, out: &mut impl Write) -> Result<()> {
    let encounter = super::load(&options.fight)?;
    match (options.json, options.players) {
        (true, true) => json(&export::report(&encounter.player_view(LATEST)?), out),
        (true, false) => json(&encounter.report(), out),
        (false, true) => Ok(write!(out, "{}", Recap::new(&encounter, Readers::Players, LATEST)?.write(Format::Text))?),
        (false, false) => {
            write!(out, "{}", Recap::new(&encounter, Readers::Gm, LATEST)?.write(Format::Text))?;
            question(&encounter, out)
        }
    }
}

pub fn json(report: &Value, out: &mut impl Write) -> Result<()> {
    Ok(writeln!(out, "{}", terminal_safe(&format!("{report:#}")))?)
}

/// Prints the open question, with the commands that answer it.
pub fn question(encounter: &Encounter, out: &mut impl Write) -> Result<()> {
    let Some(prompt) = encounter.view().prompt() else { return Ok(()) };
    let choices = prompt.choices.iter().map(|choice| format!("`{}`", choice.line));
    let entry = prompt.entry.iter().map(|entry| format!("`{}…`", entry.prefix));
    let answers: Vec<_> = [format!("`ok` to {}", prompt.default)].into_iter().chain(choices).chain(entry).collect();
    Ok(writeln!(out, "? {}\n  {}", prompt.title, Text::new().plain(answers.join(", ")))?)
}
