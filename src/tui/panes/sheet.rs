//! Everything about the selected combatant.

use ratatui::{Frame, layout::Rect};

use super::page;
use crate::{
    engine::{Id, Section, Text, Tone, View},
    tui::{
        theme::Theme,
        typeset::{pad, wrap},
    },
};

const HEADING: usize = 12;

/// For a frame that is `outer` wide.
pub fn lines(sections: Vec<Section>, outer: u16) -> Vec<Text> {
    let mut lines = Vec::new();
    for section in sections {
        for (index, line) in section.lines.into_iter().enumerate() {
            let heading = pad(Text::of(Tone::Strong, if index == 0 { section.heading } else { "" }), HEADING);
            lines.extend(wrap(&heading.then(line), outer.saturating_sub(4).into(), HEADING));
        }
    }
    if lines.iter().any(|line| line.spans().iter().any(|span| span.text == "?")) {
        lines.extend([Text::new(), Text::of(Tone::Warn, "?").dim(" marks a value that nobody entered")]);
    }
    lines
}

pub fn draw(frame: &mut Frame, area: Rect, theme: Theme, view: &dyn View, who: Option<Id>, scroll: &mut usize) {
    let Some(who) = who else { return };
    let lines = lines(view.sheet(who), area.width);
    page::draw(frame, area, theme, &Text::join([view.names().name(who), view.summary(who).badge], " "), lines, scroll);
}
