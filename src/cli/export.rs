//! `highcard export`: a recap to post.

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

use crate::{
    encounter::LogRange,
    engine::{Round, printable},
    export::{Format, Readers, Recap},
    store::Home,
};

#[derive(clap::Args)]
pub struct ExportOptions {
    /// By path or by saved name
    fight: PathBuf,
    /// The markup of the place where it will be posted
    #[arg(long, default_value_t, value_parser = PossibleValuesParser::new(Format::VARIANTS).try_map(|word| word.parse::<Format>()))]
    format: Format,
    /// Leave out what the players must not know
    #[arg(long)]
    players: bool,
    /// Only this round of the log
    #[arg(long, value_name = "N")]
    round: Option<u16>,
    /// Only what has happened since the last export for the same readers
    #[arg(long, conflicts_with = "round")]
    new: bool,
}

pub fn run(options: &ExportOptions, out: &mut impl Write) -> Result<()> {
    let home = Home::find()?;
    let readers = if options.players { Readers::Players } else { Readers::Gm };
    let path = home.locate(&options.fight)?;
    let encounter = super::load(&path)?;
    let range = match options.round {
        Some(round) => LogRange::Round(Round(round)),
        None if options.new => home.unexported(&path, &encounter, readers),
        None => LogRange::WHOLE,
    };
    out.write_all(Recap::new(&encounter, readers, range)?.write(options.format).as_bytes())?;
    out.flush()?;
    if let Some(Err(why)) = options.round.is_none().then(|| home.mark_exported(&path, &encounter, readers)) {
        writeln!(std::io::stderr(), "highcard: the next --new will repeat this. {}", printable(&why.to_string()))?;
    }
    Ok(())
}
