//! The header at the top of the screen, and the key bar at the bottom.

use ratatui::{Frame, layout::Rect};

use crate::{
    encounter::Encounter,
    engine::{Text, Tone},
    store::Status,
    tui::{
        theme::Theme,
        typeset::{clip, flow, pad, put_text, width},
    },
};

const LEAST_TITLE: usize = 10;
const GAP: &str = "  ";

/// Draws which fight it is, which round, and whether it is saved.
pub fn header(frame: &mut Frame, area: Rect, theme: Theme, encounter: &Encounter, dice: Text, status: &Status) {
    let view = encounter.view();
    let room = usize::from(area.width).saturating_sub(2);
    let round = Text::of(Tone::Strong, if view.round().has_begun() { view.round().to_string() } else { String::new() });
    // Both words take the same room, so the figures beside them hold still.
    let saved = match status {
        Status::Saved => Text::of(Tone::Good, "saved "),
        Status::Saving => Text::of(Tone::Dim, "saving"),
        Status::Failed(why) => Text::of(Tone::Bad, format_args!("NOT SAVED: {why}")),
    };
    let mut figures: Vec<_> = [round].into_iter().chain(view.status()).chain([dice]).collect();
    let right = loop {
        let right = Text::join(figures.iter().cloned().chain([saved.clone()]), " · ");
        if width(&right) + LEAST_TITLE <= room || figures.pop().is_none() {
            break clip(right, room);
        }
    };
    let left_room = room.saturating_sub(width(&right) + 1);
    let title = Text::of(Tone::Strong, &encounter.title);
    let with_rules = title.clone().dim(format_args!(" · {}", view.rule_set().title));
    let left = if width(&with_rules) <= left_room { with_rules } else { title };
    put_text(frame, area, theme, [Text::new().plain(" ").then(pad(left, left_room)).plain("  ").then(right)]);
}

/// Draws the key bar. `keys` are dropped from the end, and `pinned` always follow those that are left.
pub fn key_bar(frame: &mut Frame, area: Rect, theme: Theme, keys: &[Text], pinned: &[Text]) {
    let room = usize::from(area.width).saturating_sub(1);
    // Most keys could not fit even if no room were lost at the ends of lines.
    let mut left = ((room + GAP.len()) * usize::from(area.height)).saturating_sub(pinned.iter().map(width).sum());
    let fitting =
        keys.iter().take_while(|key| left.checked_sub(width(key) + GAP.len()).map(|rest| left = rest).is_some());
    let mut keys: Vec<_> = fitting.collect();
    let lines = loop {
        let lines = flow(keys.iter().copied().chain(pinned).cloned(), room, GAP);
        if lines.len() <= area.height.into() || keys.pop().is_none() {
            break lines;
        }
    };
    put_text(frame, area, theme, lines.into_iter().map(|line| Text::new().plain(" ").then(line)));
}
