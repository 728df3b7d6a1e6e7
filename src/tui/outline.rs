//! The frame around a pane, with words on its edges.
//!
//! ratatui's `Block` restyles every cell inside it, which took a tenth of a frame's time.

use ratatui::{
    Frame,
    layout::{Margin, Rect},
};

use super::{
    theme::Theme,
    typeset::{cells, cells_of, clip, put_text, width},
};
use crate::engine::{Text, Tone};

/// The top corners, the bottom ones, and the two kinds of side.
const ROUNDED: [[&str; 2]; 3] = [["╭", "╮"], ["╰", "╯"], ["─", "│"]];
const THICK: [[&str; 2]; 3] = [["┏", "┓"], ["┗", "┛"], ["━", "┃"]];

/// Any of its words may be empty.
#[derive(Debug, Default)]
pub struct Outline {
    pub tone: Tone,
    pub thick: bool,
    pub title: Text,
    pub top_right: Text,
    pub bottom_left: Text,
    pub bottom_right: Text,
}

impl Outline {
    pub fn new(tone: Tone, title: Text) -> Self {
        Self { tone, title, ..Self::default() }
    }

    pub fn titled(title: &str) -> Self {
        Self::new(Tone::Dim, Text::new().plain(title))
    }

    /// Gives the room inside, with a column to spare on each side.
    pub fn draw(self, frame: &mut Frame, area: Rect, theme: Theme) -> Rect {
        let area = area.intersection(frame.area());
        let ([top, bottom, [across, down]], style) = (if self.thick { THICK } else { ROUNDED }, theme.style(self.tone));
        let ends = |frame: &mut Frame, row: Rect, [start, end]: [&str; 2]| {
            if let [first, .., last] = cells_of(frame, row) {
                first.set_symbol(start).set_style(style);
                last.set_symbol(end).set_style(style);
            }
        };
        area.inner(Margin::new(0, 1)).rows().for_each(|row| ends(frame, row, [down; 2]));

        let edges = [(top, self.title, self.top_right), (bottom, self.bottom_left, self.bottom_right)];
        for (row, (corners, left, right)) in area.rows().take(1).chain(area.rows().skip(1).last()).zip(edges) {
            ends(frame, row, corners);
            let row = row.inner(Margin::new(1, 0));
            let left = clip(spaced(left), row.width.into());
            let right = clip(spaced(right), usize::from(row.width) - width(&left));
            let (start, end) = (row.left() + cells(width(&left)), row.right() - cells(width(&right)));
            for cell in cells_of(frame, Rect { x: start, width: end - start, ..row }) {
                cell.set_symbol(across).set_style(style);
            }
            put_text(frame, row, theme, [left]);
            put_text(frame, Rect { x: end, width: row.right() - end, ..row }, theme, [right]);
        }
        area.inner(Margin::new(2, 1))
    }
}

fn spaced(words: Text) -> Text {
    if words.is_empty() { words } else { Text::new().plain(" ").then(words).plain(" ") }
}
