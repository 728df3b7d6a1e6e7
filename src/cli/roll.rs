//! `highcard roll`: dice, or their odds.

use std::io::Write;

use anyhow::Result;

use crate::{
    dice::{Dice, Source, Spread},
    engine::Text,
};

const MOST_ROWS: usize = 40;
/// This share of the chance, at either end, takes one row when there are too many totals for a row each.
const TAIL: f64 = 0.001;

#[derive(clap::Args)]
pub struct RollOptions {
    #[arg(required = true, allow_negative_numbers = true)]
    expression: Vec<String>,
    /// The same seed rolls the same dice
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print the chance of each total instead
    #[arg(long, conflicts_with = "seed")]
    odds: bool,
}

pub fn run(options: &RollOptions, out: &mut impl Write) -> Result<()> {
    let dice: Dice = options.expression.join(" ").parse()?;
    if options.odds {
        return histogram(&dice, out);
    }
    let throws = dice.roll(&mut Source::new(options.seed.unwrap_or_else(rand::random)))?;
    let bonus = if dice.bonus() == 0 { String::new() } else { format!(" {:+}", dice.bonus()) };
    Ok(writeln!(out, "{} = {}", format!("{throws}{bonus}").trim(), throws.total() + i32::from(dice.bonus()))?)
}

fn histogram(dice: &Dice, out: &mut impl Write) -> Result<()> {
    let spread = dice.added_to(Spread::fixed(dice.bonus().into()));
    let all: Vec<_> = spread.iter().map(|(total, _)| total).collect();
    let is_usual = |total: &i32| spread.at_least(*total) >= TAIL && spread.at_least(total + 1) <= 1.0 - TAIL;
    let usual: Vec<_> = all.iter().copied().filter(|total| all.len() <= MOST_ROWS || is_usual(total)).collect();

    let runs =
        usual.chunks(usual.len().div_ceil(MOST_ROWS).max(1)).filter_map(|run| Some((*run.first()?, *run.last()?)));
    let mut rows: Vec<_> = runs
        .map(|(from, to)| (if from == to { from.to_string() } else { format!("{from} to {to}") }, from, to + 1))
        .collect();
    if let (Some(&least), Some(&first), Some(&last), Some(&most)) =
        (all.first(), usual.first(), usual.last(), all.last())
    {
        rows.splice(..0, (least < first).then(|| (format!("under {first}"), least, first)));
        rows.extend((last < most).then(|| (format!("over {last}"), last + 1, most + 1)));
    }
    let chance = |from, beyond| (spread.at_least(from) - spread.at_least(beyond)).max(0.0);
    let tallest = rows.iter().map(|&(_, from, beyond)| chance(from, beyond)).fold(0.0, f64::max);
    let width = rows.iter().map(|(totals, ..)| totals.len()).fold("total".len(), usize::max);

    writeln!(out, "{dice}: {:.2} on average\n\n{:>width$}     chance   at least", spread.mean(), "total")?;
    for (totals, from, beyond) in rows {
        let chance = chance(from, beyond);
        let at_least = spread.at_least(from);
        let figures = format!("{totals:>width$}  {:>8.4}%  {:>8.4}%  ", chance * 100.0, at_least * 100.0);
        writeln!(out, "{}", Text::new().plain(figures).bar(chance / tallest, 40).trim_end())?;
    }
    Ok(())
}
