//! A fight as plain text, or as its report.

use std::io::Write;

use anyhow::Result;

use crate::{
    encounter::Encounter,
    table::{Progress, Text, terminal_safe},
};

const LOG_LINES: usize = 12;

pub fn report(encounter: &Encounter, out: &mut impl Write) -> Result<()> {
    Ok(writeln!(out, "{}", terminal_safe(&format!("{:#}", encounter.report())))?)
}

pub fn fight(encounter: &Encounter, out: &mut impl Write) -> Result<()> {
    let view = encounter.view();
    let round = if view.round().has_begun() { view.round().to_string() } else { "not started".into() };
    writeln!(out, "{} · {} · {round} · {}", encounter.title, view.rule_set().title, Text::join(view.status(), " · "))?;

    let queue = view.queue().into_iter().map(|slot| {
        let progress = match slot.progress {
            Progress::Acting => " (acting)",
            Progress::Waiting => "",
            Progress::Held => " (held)",
            Progress::Done => " (done)",
        };
        format!("{:>4} {}{progress}", slot.token.text().to_string(), view.cast().names(&slot.members))
    });
    section("Order", queue, out)?;

    let combatants = view.seats().into_iter().map(|seat| {
        let panel = view.panel(seat.id);
        let name =
            Text::join([Text::new().plain(&seat.name), panel.badge], " ").plain(format_args!(" ({})", seat.side));
        format!(
            "{:>4} {}",
            seat.label,
            Text::join([name].into_iter().chain(panel.lines).chain(panel.tags).chain(panel.details), "  ")
        )
    });
    section("Combatants", combatants, out)?;

    let latest: Vec<_> = encounter.log().rev().take(LOG_LINES).collect();
    section("Latest", latest.iter().rev().map(|(_, line)| format!("  {line}")), out)?;
    question(encounter, out)
}

fn section(heading: &str, lines: impl Iterator<Item = String>, out: &mut impl Write) -> Result<()> {
    for (index, line) in lines.enumerate() {
        if index == 0 {
            writeln!(out, "\n{heading}")?;
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// The open question, with the commands that answer it.
pub fn question(encounter: &Encounter, out: &mut impl Write) -> Result<()> {
    let Some(prompt) = encounter.view().prompt() else { return Ok(()) };
    let choices = prompt.choices.iter().map(|choice| format!("`{}`", choice.line));
    let entry = prompt.entry.iter().map(|entry| format!("`{}…`", entry.prefix));
    let answers: Vec<_> = [format!("`ok` to {}", prompt.default)].into_iter().chain(choices).chain(entry).collect();
    Ok(writeln!(out, "? {}\n  {}", prompt.title, Text::new().plain(answers.join(", ")))?)
}
