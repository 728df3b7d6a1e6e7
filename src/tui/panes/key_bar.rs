//! The bottom lines: as many of the keys that work now as there is room for.

use ratatui::{Frame, layout::Rect};

use crate::{
    engine::Text,
    tui::{
        theme::Theme,
        typeset::{flow, put_text, width},
    },
};

const GAP: &str = "  ";

/// `keys` are dropped from the end, and `pinned` always follow those that are left.
pub fn draw(frame: &mut Frame, area: Rect, theme: Theme, mut keys: Vec<Text>, pinned: Vec<Text>) {
    let room = usize::from(area.width).saturating_sub(1);
    // Those that would not fit even with no room lost at the lines' ends need not be tried.
    let (all_room, mut needed) = ((room + GAP.len()) * usize::from(area.height), 0);
    let fitting = pinned.iter().chain(&keys).take_while(|key| {
        needed += width(key) + GAP.len();
        needed <= all_room
    });
    keys.truncate(fitting.count().saturating_sub(pinned.len()));
    let lines = loop {
        let lines = flow(keys.iter().chain(&pinned).cloned(), room, GAP);
        if lines.len() <= area.height.into() || keys.pop().is_none() {
            break lines;
        }
    };
    put_text(frame, area, theme, lines.into_iter().map(|line| Text::new().plain(" ").then(line)));
}
