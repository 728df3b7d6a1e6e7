//! A forecast: its progress, and then its result.

use crate::{
    engine::{Text, Tone},
    forecast::Job,
    tui::{
        tracker::sentence,
        typeset::{pad, width, wrap},
    },
};

const LEFT_COLUMN: usize = 38;

pub fn lines(job: &Job, room: usize) -> Vec<Text> {
    let forecast = match job.outcome() {
        Some(Ok(forecast)) => forecast,
        Some(Err(why)) => return wrap(&Text::of(Tone::Bad, sentence(why)), room, 0),
        None => {
            let percent = (job.progress() * 100.0) as i32;
            let bar = Text::new().bar(job.progress(), 50);
            let bar = bar.clone().dim("▁".repeat(50 - width(&bar)));
            return vec![
                Text::new().plain("Playing the fight out from here…"),
                Text::new(),
                bar.plain(format_args!(" {percent}%")),
            ];
        }
    };
    let (lengths, heroes) = (forecast.lengths(), forecast.heroes());
    let cell = |column: &[Text], row: usize| column.get(row).cloned().unwrap_or_default();
    let columns =
        (0..lengths.len().max(heroes.len())).map(|row| pad(cell(&lengths, row), LEFT_COLUMN).then(cell(&heroes, row)));
    let wrapped = |lines: Vec<Text>| lines.iter().flat_map(|line| wrap(line, room.min(100), 0)).collect::<Vec<_>>();
    [wrapped(forecast.verdict()), columns.collect(), wrapped(forecast.method())].join(&Text::new())
}
