//! `highcard run`: a script of commands.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, anyhow, bail};
use unicode_width::UnicodeWidthStr;

use super::show;
use crate::{
    encounter::{Applied, Driver, Encounter},
    engine::{Refusal, language::is_blank, printable},
    store,
    store::{FightFile, Home},
};

#[derive(clap::Args)]
pub struct Options {
    /// One command a line; without it, standard input
    script: Option<PathBuf>,
    /// Load this file if it exists, and save to it
    #[arg(long, value_name = "FILE")]
    fight: Option<PathBuf>,
    /// The same seed rolls the same dice in a new fight; a saved one keeps its own
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print the report instead of the log
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<()> {
    let (source, script) = match options.script.as_deref().filter(|path| path.as_os_str() != "-") {
        Some(path) => (path.display().to_string(), store::read_any(path)?),
        None => ("<stdin>".into(), store::read_stdin()?),
    };
    let mut file =
        options.fight.as_deref().map(|path| FightFile::hold(path, Home::find().ok().as_ref())).transpose()?;
    let mut encounter = file.as_mut().filter(|file| file.path().exists()).map(FightFile::load).transpose()?;

    encounter.iter_mut().for_each(|loaded| loaded.recall_offer(Driver::Script));
    let mut first_new_step = encounter.as_ref().map_or(0, Encounter::steps);
    let commands: Vec<_> = script.lines().zip(1..).filter(|(line, _)| !is_blank(line)).collect();
    for &(line, number) in &commands {
        let refused = |refusal: Refusal| anyhow!("{source}:{number}: {refusal}{}", pointer(line, &refusal));
        match &mut encounter {
            Some(encounter) => {
                if let Applied::FileCommand(command) = encounter.apply(line, Driver::Script).map_err(refused)? {
                    let told = Home::find()?
                        .run(&command, encounter, Driver::Script)
                        .map_err(|why| anyhow!("{source}:{number}: {why}"))?;
                    told.iter()
                        .try_for_each(|note| writeln!(io::stderr(), "{source}:{number}: {}", printable(note)))?;
                }
            }
            None => {
                let new = encounter
                    .insert(Encounter::start(line, options.seed.unwrap_or_else(rand::random)).map_err(refused)?);
                // A script needs no home folder, and without one there are no house rules.
                Home::find().map_or(Ok(()), |home| home.house_rule(new))?;
            }
        }
        first_new_step = first_new_step.min(encounter.as_ref().map_or(0, Encounter::steps));
    }
    let Some(encounter) = encounter else { bail!("{source}: there is no fight: start one with `new RULES`") };

    if let Some(file) = file.as_mut().filter(|_| !commands.is_empty()) {
        file.save(&encounter)?
            .into_iter()
            .try_for_each(|news| writeln!(io::stderr(), "highcard: {}", printable(&news)))?;
    }
    if options.json {
        return show::json(&encounter.report(), out);
    }
    for (_, line) in encounter.log().filter(|(step, _)| *step >= first_new_step) {
        writeln!(out, "{line}")?;
    }
    show::question(&encounter, out)
}

/// The line, with the word to blame underlined.
fn pointer(line: &str, refusal: &Refusal) -> String {
    let width = |part: Option<&str>| printable(part.unwrap_or_default()).width();
    match &refusal.at {
        _ if line.len() > 400 => String::new(),
        Some(at) => {
            let (before, word) = (width(line.get(..at.start)), width(line.get(at.clone())));
            format!("\n    {line}\n    {}{}", " ".repeat(before), "^".repeat(word.max(1)))
        }
        None => format!("\n    {line}"),
    }
}
