//! A framed page of text that scrolls.

use ratatui::{Frame, layout::Rect};

use super::framed;
use crate::{
    table::{Text, Tone},
    tui::{theme::Theme, typeset::put_text},
};

pub fn draw(frame: &mut Frame, area: Rect, theme: Theme, title: &Text, lines: Vec<Text>, scroll: &mut usize) {
    let hidden = lines.len().saturating_sub(area.height.saturating_sub(2).into());
    *scroll = (*scroll).min(hidden);
    let mut block = theme.block(Tone::Dim, title);
    if *scroll < hidden {
        block = block.title_bottom(
            theme.caption(&Text::of(Tone::Dim, format_args!("↓ {} more", hidden - *scroll))).right_aligned(),
        );
    }
    let inner = framed(frame, area, block);
    put_text(frame, inner, theme, lines.into_iter().skip(*scroll));
}
