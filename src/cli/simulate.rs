//! `highcard simulate`: how a fight tends to end.

use std::{
    io::Write,
    num::{NonZeroU32, NonZeroUsize},
    path::PathBuf,
};

use anyhow::Result;

use crate::{
    forecast,
    forecast::{ForecastPlan, TrialCounter},
};

#[derive(clap::Args)]
pub struct SimulateOptions {
    /// By path or by saved name
    fight: PathBuf,
    /// How many times to play it
    #[arg(long, value_name = "N", default_value_t = ForecastPlan::USUAL_TRIALS)]
    trials: NonZeroU32,
    /// The same seed gives the same result, on any number of threads
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Without it, one for each core
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &SimulateOptions, out: &mut impl Write) -> Result<()> {
    let threads =
        options.threads.and_then(|threads| NonZeroUsize::new(threads.into())).unwrap_or_else(ForecastPlan::all_cores);
    // A short seed, since it is printed to be given again.
    let plan = ForecastPlan {
        trials: options.trials,
        seed: options.seed.unwrap_or_else(|| rand::random::<u32>().into()),
        threads,
    };
    let forecast = forecast::run(&super::load(&options.fight)?, plan, &TrialCounter::default())?;
    if options.json {
        return super::show::json(&forecast.report(), out);
    }
    let parts = [forecast.verdict(), forecast.lengths(), forecast.heroes(), forecast.method()];
    let parts =
        parts.map(|lines| lines.iter().map(|line| format!("{}\n", line.clone().trim_end())).collect::<String>());
    Ok(write!(out, "{}", parts.join("\n"))?)
}
