//! The frame around a pane, with words on its edges.
//!
//! ratatui's `Block` restyles every cell inside it, which took a tenth of a frame's time.

use ratatui::{
    Frame,
    layout::{Margin, Rect},
};

use super::{
    theme::Theme,
    typeset::{clip, put_text, width},
};
use crate::table::{Text, Tone};

/// The corners clockwise from the top left, and then the two kinds of side.
const ROUNDED: [char; 6] = ['╭', '╮', '╯', '╰', '─', '│'];
const THICK: [char; 6] = ['┏', '┓', '┛', '┗', '━', '┃'];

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
        let [first, second, third, fourth, across, down] = if self.thick { THICK } else { ROUNDED };
        let (style, buffer) = (theme.style(self.tone), frame.buffer_mut());
        for row in area.inner(Margin::new(0, 1)).rows() {
            for x in [row.left(), row.right().saturating_sub(1)] {
                buffer.cell_mut((x, row.y)).into_iter().for_each(|cell| _ = cell.set_char(down).set_style(style));
            }
        }
        let edge = |start: char, left: Text, right: Text, end: char| {
            let room = usize::from(area.width).saturating_sub(2);
            let left = clip(spaced(left), room);
            let right = clip(spaced(right), room - width(&left));
            let line: String = std::iter::repeat_n(across, room - width(&left) - width(&right)).collect();
            Text::of(self.tone, start).then(left).toned(self.tone, line).then(right).toned(self.tone, end)
        };
        let edges =
            [edge(first, self.title, self.top_right, second), edge(fourth, self.bottom_left, self.bottom_right, third)];
        for (row, edge) in [area.rows().next(), area.rows().skip(1).last()].into_iter().flatten().zip(edges) {
            put_text(frame, row, theme, [edge]);
        }
        area.inner(Margin::new(2, 1))
    }
}

fn spaced(words: Text) -> Text {
    if words.is_empty() { words } else { Text::new().plain(" ").then(words).plain(" ") }
}
