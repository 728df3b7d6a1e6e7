//! The frame around a pane, with words on its edges.

use ratatui::{
    Frame,
    layout::Rect,
    style::Style,
    widgets::{Block, BorderType, Padding},
};

use super::{
    theme::Theme,
    typeset::{clip, width},
};
use crate::engine::{Text, Tone};

/// An outline is a pane's frame, with words at its corners. Any of them may be empty.
#[derive(Debug, Clone, Default, PartialEq)]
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

    /// Draws the frame, and gives the room inside, with a column to spare on each side.
    pub fn draw(self, frame: &mut Frame, area: Rect, theme: Theme) -> Rect {
        // Words on the left have the first claim to an edge.
        let room = usize::from(area.width).saturating_sub(2);
        let fit = |left, right| {
            let left = clip(spaced(left), room);
            let right = clip(spaced(right), room.saturating_sub(width(&left)));
            // Without the reset, plain words would take on the border's style.
            [left, right].map(|words| theme.line(&words).style(Style::reset()))
        };
        let [top_left, top_right] = fit(self.title, self.top_right);
        let [bottom_left, bottom_right] = fit(self.bottom_left, self.bottom_right);
        let block = Block::bordered()
            .border_type(if self.thick { BorderType::Thick } else { BorderType::Rounded })
            .border_style(theme.style(self.tone))
            .padding(Padding::horizontal(1))
            .title_top(top_left)
            .title_top(top_right.right_aligned())
            .title_bottom(bottom_left)
            .title_bottom(bottom_right.right_aligned());
        frame.render_widget(&block, area);
        block.inner(area)
    }
}

fn spaced(words: Text) -> Text {
    if words.is_empty() { words } else { Text::new().plain(" ").then(words).plain(" ") }
}
