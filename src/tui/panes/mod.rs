//! One file a pane. A pane draws what it is given, and changes nothing but its own scroll.

pub mod command_line;
pub mod forecast;
pub mod form;
pub mod header;
pub mod help;
pub mod key_bar;
pub mod log;
pub mod page;
pub mod picker;
pub mod question;
pub mod queue;
pub mod recap;
pub mod rescue;
pub mod roster;
pub mod sheet;

use ratatui::{
    Frame,
    layout::{Margin, Rect},
    widgets::Block,
};

/// Draws a frame, and gives the room inside it, with a column to spare on each side.
pub fn framed(frame: &mut Frame, area: Rect, block: Block) -> Rect {
    let inner = block.inner(area).inner(Margin::new(1, 0));
    frame.render_widget(block, area);
    inner
}
