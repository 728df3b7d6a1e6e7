//! The bottom lines: as many of the keys that work now as there is room for.

use ratatui::{Frame, layout::Rect};

use crate::{
    table::Text,
    tui::{
        theme::Theme,
        typeset::{flow, put_text},
    },
};

/// `keys` are dropped from the end, and `pinned` always follow those that are left.
pub fn draw(frame: &mut Frame, area: Rect, theme: Theme, mut keys: Vec<Text>, pinned: Vec<Text>) {
    let room = usize::from(area.width).saturating_sub(1);
    // No key takes fewer cells than this, so the rest need not be tried.
    keys.truncate(room * usize::from(area.height) / 7);
    let lines = loop {
        let lines = flow(keys.iter().chain(&pinned).cloned(), room, "  ");
        if lines.len() <= area.height.into() || keys.pop().is_none() {
            break lines;
        }
    };
    put_text(frame, area, theme, lines.into_iter().map(|line| Text::new().plain(" ").then(line)));
}
