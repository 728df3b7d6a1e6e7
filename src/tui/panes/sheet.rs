//! Everything about the selected combatant.

use ratatui::{Frame, layout::Rect};

use super::page;
use crate::{
    table::{Id, Text, Tone, View},
    tui::{
        theme::Theme,
        typeset::{pad, wrap},
    },
};

const HEADING: usize = 12;

pub fn draw(frame: &mut Frame, area: Rect, theme: Theme, view: &dyn View, who: Option<Id>, scroll: &mut usize) {
    let Some(who) = who else { return };
    let mut lines = Vec::new();
    for section in view.sheet(who) {
        for (index, line) in section.lines.into_iter().enumerate() {
            let heading = pad(Text::of(Tone::Strong, if index == 0 { section.heading } else { "" }), HEADING);
            lines.extend(wrap(&heading.then(line), area.width.saturating_sub(4).into(), HEADING));
        }
    }
    if lines.iter().any(|line| line.spans().iter().any(|span| span.text == "?")) {
        lines.extend([Text::new(), Text::of(Tone::Warn, "?").dim(" marks a value that nobody entered")]);
    }
    page::draw(frame, area, theme, &Text::join([view.cast().name(who), view.panel(who).badge], " "), lines, scroll);
}
