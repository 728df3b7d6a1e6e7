//! A framed page of text that scrolls.

use ratatui::{Frame, layout::Rect};

use crate::{
    engine::{Text, Tone},
    tui::{outline::Outline, theme::Theme, typeset::put_text},
};

pub fn draw(frame: &mut Frame, area: Rect, theme: Theme, title: &Text, lines: Vec<Text>, scroll: &mut usize) {
    let hidden = lines.len().saturating_sub(area.height.saturating_sub(2).into());
    *scroll = (*scroll).min(hidden);
    let bottom_right = Text::when(hidden > *scroll, Tone::Dim, format_args!("↓ {} more", hidden - *scroll));
    let inner = Outline { bottom_right, ..Outline::new(Tone::Dim, title.clone()) }.draw(frame, area, theme);
    put_text(frame, inner, theme, lines.into_iter().skip(*scroll));
}
