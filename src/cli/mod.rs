//! Floor 7: the program's arguments and subcommands.

mod characters;
mod export;
mod roll;
mod run;
mod setup;
mod show;
mod simulate;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::{
    encounter::Encounter,
    engine::{language::quote, printable},
    store,
    store::Home,
    tui,
};

const EXAMPLES: &str = "\
Examples:
  highcard                          resume, or pick a sample or a saved fight
  highcard dock                     open the saved fight whose title starts so
  highcard run prep.txt --fight ambush.json
  highcard import orcs.txt --dry-run
  highcard show ambush.json --json
  highcard simulate ambush.json
  highcard watch                    the players' view, in a second terminal
  highcard export ambush.json --players --new
  highcard roll '2d6!+1' --odds
  source <(highcard completions bash)

HIGHCARD_HOME replaces the folders for saved fights and settings. NO_COLOR turns colour off.";

#[derive(Parser)]
#[command(version, about, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// A fight to open, by path or by saved name
    fight: Option<PathBuf>,
    /// Draw without suit and box characters
    #[arg(long)]
    ascii: bool,
    #[command(subcommand)]
    command: Option<Invocation>,
}

#[derive(Subcommand)]
enum Invocation {
    /// Run commands from a script or standard input, and print the log
    Run(run::RunOptions),
    /// Print a fight
    Show(show::ShowOptions),
    /// Show the players the running fight, live and without secrets
    Watch {
        /// Follow only this one, instead of whichever the GM last dealt or showed
        fight: Option<PathBuf>,
        /// Draw without suit and box characters
        #[arg(long)]
        ascii: bool,
    },
    /// Print a recap to post on a forum or in a chat
    Export(export::ExportOptions),
    /// Play a fight to its end many times, and say how it tends to go
    Simulate(simulate::SimulateOptions),
    /// Get back a deleted fight, or a damaged one's last good save
    Restore {
        /// By path or by saved name
        fight: PathBuf,
    },
    /// Read characters into your library
    Import(characters::ImportOptions),
    /// List or export the characters in your library and the bestiary
    Library(characters::LibraryOptions),
    /// Write a copy of a game's tables for you to edit; new fights then use it
    Tables {
        #[arg(value_parser = setup::editable_rules())]
        rules: String,
    },
    /// Check your file of a game's abilities, or write one, and list the entries
    Abilities {
        #[arg(value_parser = setup::all_rules())]
        rules: String,
        /// Print this entry as JSON instead, to copy into your file and change
        name: Vec<String>,
    },
    /// Roll dice, such as 2d6+1; a `!` after a die makes it Ace
    Roll(roll::RollOptions),
    /// Check the settings file for keys, theme and table dice, or write one, and print its path
    Settings,
    /// Print a script that makes a shell complete these arguments
    Completions { shell: clap_complete::Shell },
}

pub fn main() -> ExitCode {
    // A file size limit should fail the write, as a full disk does, and not end the process.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default()).ok();
    match dispatch(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever closed the pipe has read all that they wanted.
        Err(error) if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            let mut lines: Vec<_> = error.to_string().lines().map(|line| printable(line).into_owned()).collect();
            if let Some(damaged) = error.downcast_ref::<store::Error>().filter(|error| error.has_backup) {
                let path = printable(&damaged.path().to_string_lossy()).into_owned();
                lines.push(format!(
                    "The file is untouched. To get its last good save: highcard restore {}",
                    quote(&path)
                ));
            }
            writeln!(io::stderr(), "highcard: {}", lines.join("\n")).ok();
            ExitCode::FAILURE
        }
    }
}

fn load(fight: &Path) -> Result<Encounter> {
    let home = Home::find()?;
    Ok(store::load(&home.locate(fight)?).map_err(|error| home.offering_backup(error))?)
}

fn dispatch(arguments: Arguments) -> Result<()> {
    let out = &mut io::BufWriter::new(io::stdout());
    match arguments.command {
        None => tui::run(Home::find()?, arguments.fight.as_deref(), arguments.ascii)?,
        Some(Invocation::Run(options)) => run::run(&options, out)?,
        Some(Invocation::Show(options)) => show::run(&options, out)?,
        Some(Invocation::Watch { fight, ascii }) => {
            let home = Home::find()?;
            let fight = fight.map(|fight| home.locate(&fight)).transpose()?;
            // A fight that cannot be read is refused before the screen is taken over.
            if let Some(fight) = &fight {
                load(fight)?;
            }
            tui::watch(home, fight, ascii)?;
        }
        Some(Invocation::Export(options)) => export::run(&options, out)?,
        Some(Invocation::Restore { fight }) => {
            writeln!(out, "Restored as {}", printable(&Home::find()?.restore(&fight)?.to_string_lossy()))?;
        }
        Some(Invocation::Import(options)) => characters::import(&options, out)?,
        Some(Invocation::Library(options)) => characters::library(&options, out)?,
        Some(Invocation::Tables { rules }) => setup::tables(&rules, out)?,
        Some(Invocation::Abilities { rules, name }) => setup::abilities(&rules, &name.join(" "), out)?,
        Some(Invocation::Settings) => setup::settings(out)?,
        Some(Invocation::Completions { shell }) => setup::completions(shell, out)?,
        Some(Invocation::Simulate(options)) => simulate::run(&options, out)?,
        Some(Invocation::Roll(options)) => roll::run(&options, out)?,
    }
    Ok(out.flush()?)
}
