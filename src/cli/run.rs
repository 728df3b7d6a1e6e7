//! `highcard run`: a script of commands.

use std::{
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Result, anyhow};
use unicode_width::UnicodeWidthStr;

use super::show;
use crate::{
    encounter::{Applied, Driver},
    engine::{Refusal, language::is_blank, printable},
    session,
    session::{Failure, Outcome, Session},
    store,
    store::{Home, paths},
};

#[derive(clap::Args)]
pub struct RunOptions {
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

pub fn run(options: &RunOptions, out: &mut impl Write) -> Result<()> {
    let (source, script) = match options.script.as_deref().filter(|path| path.as_os_str() != "-") {
        Some(path) => (path.display().to_string(), store::read_any(&paths::expanded(path))?),
        None => ("<stdin>".into(), store::read_stdin()?),
    };
    let mut commands = script.lines().zip(1..).filter(|(line, _)| !is_blank(line));
    let failed = |(line, number): (&str, usize), failure| match failure {
        Failure::Refused(refusal) => anyhow!("{source}:{number}: {refusal}{}", pointer(line, &refusal)),
        other => anyhow!("{source}:{number}: {other}"),
    };

    let home = Home::find().ok();
    let mut is_new = false;
    let mut start = || {
        is_new = true;
        let first =
            commands.next().ok_or_else(|| anyhow!("{source}: there is no fight: start one with `new RULES`"))?;
        let seed = options.seed.unwrap_or_else(rand::random);
        session::new_fight(first.0, seed, home.as_ref()).map_err(|failure| failed(first, failure))
    };
    let mut session = match &options.fight {
        Some(path) => Session::open_or_start(&paths::expanded(path), home.clone(), start)?,
        None => Session::without_file(start()?, home.clone()),
    };
    session.recall_offers(Driver::Script);

    let mut first_new_step = if is_new { 0 } else { session.encounter().steps() };
    for (line, number) in commands {
        let outcome = session.apply(line, Driver::Script).map_err(|failure| failed((line, number), failure))?;
        if let Outcome::Applied(Applied::Amended(from)) = outcome {
            first_new_step = first_new_step.min(from);
        }
        if let Outcome::Notes(notes) = outcome {
            for note in notes {
                writeln!(io::stderr(), "{source}:{number}: {}", printable(&note))?;
            }
        }
        first_new_step = first_new_step.min(session.encounter().steps());
    }

    // Saving comes last, so a script that fails leaves its file as it was.
    let saved = session.save_and_wait(Duration::MAX);
    saved.map_err(|why| anyhow!("{}: {why}", printable(&session.path().to_string_lossy())))?;
    if let Some(news) = session.take_news() {
        writeln!(io::stderr(), "highcard: {}", printable(&news))?;
    }
    let encounter = session.encounter();
    if options.json {
        return show::json(&encounter.report(), out);
    }
    for (_, line) in encounter.log().filter(|(step, _)| *step >= first_new_step) {
        writeln!(out, "{line}")?;
    }
    show::question(encounter, out)
}

/// Gives the line, with the word to blame underlined.
fn pointer(line: &str, refusal: &Refusal) -> String {
    let width = |part: Option<&str>| printable(part.unwrap_or_default()).width();
    match refusal.blamed() {
        _ if line.len() > 400 => String::new(),
        Some(at) => {
            let before = width(line.get(..at.start));
            let word = width(line.get(at.clone()));
            format!("\n    {line}\n    {}{}", " ".repeat(before), "^".repeat(word.max(1)))
        }
        None => format!("\n    {line}"),
    }
}
