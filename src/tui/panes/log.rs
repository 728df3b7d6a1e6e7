//! The log: its latest lines beside the board, or the whole of it.

use ratatui::{
    Frame,
    layout::{Margin, Position, Rect},
    style::Style,
};
use unicode_width::UnicodeWidthStr;

use crate::{
    encounter::Encounter,
    table::{Text, Tone},
    tui::{
        outline::Outline,
        theme::Theme,
        tracker::LogView,
        typeset::{cells, put_text, wrap},
    },
};

/// The rows that end with the first of `newest_first`, top to bottom. A marked line gets a bar.
fn rows(newest_first: impl Iterator<Item = (bool, Text)>, area: Rect) -> Vec<Text> {
    let wrapped = newest_first.flat_map(|(marked, line)| {
        let rows = wrap(&line, area.width.saturating_sub(1).into(), 4);
        rows.into_iter().rev().map(move |row| Text::of(Tone::Accent, if marked { "▌" } else { " " }).then(row))
    });
    let mut rows: Vec<_> = wrapped.take(area.height.into()).collect();
    rows.reverse();
    rows
}

pub fn draw_latest(frame: &mut Frame, area: Rect, theme: Theme, encounter: &Encounter) {
    if area.height < 3 {
        return;
    }
    let inner = area.inner(Margin::new(1, 1));
    let is_latest = |step: usize| step + 1 == encounter.steps();
    let mut outline = Outline::titled("Log");
    let shown = rows(encounter.log().rev().map(|(step, line)| (is_latest(step), line)), inner);
    // A long step must not lose its start unnoticed.
    let latest = encounter.log().rev().take_while(|(step, _)| is_latest(*step)).map(|(_, line)| (true, line));
    let unseen = rows(latest, Rect { height: u16::MAX, ..inner }).len().saturating_sub(inner.height.into());
    if unseen > 0 {
        outline.top_right = Text::of(Tone::Warn, format_args!("↑ {unseen} more")).plain(": ").accent("l");
    }
    outline.draw(frame, area, theme);
    put_text(frame, inner, theme, shown);
}

/// The last of some lines, with nothing marked.
pub fn draw_plain(frame: &mut Frame, area: Rect, theme: Theme, lines: &[Text]) {
    let inner = area.inner(Margin::new(1, 1));
    Outline::titled("Log").draw(frame, area, theme);
    put_text(frame, inner, theme, rows(lines.iter().rev().map(|line| (false, line.clone())), inner));
}

pub fn draw_whole(frame: &mut Frame, area: Rect, theme: Theme, log: &mut LogView) {
    let inner = area.inner(Margin::new(1, 1));
    // Scrolling stops once the first line is at the top.
    let first_page = log.lines.iter().scan(0, |used, line| {
        *used += wrap(line, inner.width.saturating_sub(1).into(), 4).len();
        (*used <= inner.height.into()).then_some(())
    });
    log.below = log.below.min(log.lines.len().saturating_sub(first_page.count().max(1)));

    let mut outline = Outline::new(Tone::Dim, Text::of(Tone::Strong, "Log"));
    outline.bottom_right = Text::when(log.below > 0, Tone::Dim, format_args!("↓ {} more", log.below));
    let query = log.query.value();
    if log.searching || !query.is_empty() {
        let matches = log.matches();
        let count = match matches.iter().position(|&line| Some(line) == log.found) {
            Some(at) => Text::of(Tone::Dim, format_args!("  {} of {}", at + 1, matches.len())),
            None => Text::of(Tone::Bad, if query.is_empty() { "" } else { "  not found" }),
        };
        outline.bottom_left = Text::of(Tone::Accent, "/").strong(query).then(count);
    }
    if log.searching {
        frame.set_cursor_position((
            area.x.saturating_add(cells(log.query.visual_cursor() + 3)),
            area.bottom().saturating_sub(1),
        ));
    }
    outline.draw(frame, area, theme);

    let lines = log.lines.iter().enumerate().rev().skip(log.below);
    let rows = rows(lines.map(|(index, line)| (Some(index) == log.found, line.clone())), inner);
    put_text(frame, inner, theme, rows.clone());
    for (row, text) in inner.rows().zip(rows).filter(|_| !query.is_empty()) {
        let text = text.to_string().to_lowercase();
        for (at, found) in text.match_indices(&query.to_lowercase()) {
            let start = Position::new(row.x.saturating_add(cells(text.get(..at).unwrap_or("").width())), row.y);
            frame.buffer_mut().set_style(
                Rect::new(start.x, start.y, cells(found.width()), 1).intersection(row),
                Style::new().reversed(),
            );
        }
    }
}
