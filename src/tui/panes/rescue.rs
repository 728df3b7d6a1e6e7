//! The offer of another place for a fight that cannot be saved.

use ratatui::{
    Frame,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
};

use crate::{
    engine::{Text, Tone},
    tui::{
        outline::Outline,
        theme::Theme,
        tracker::Rescue,
        typeset::{cells, put_input, put_text, wrap},
    },
};

pub fn draw(frame: &mut Frame, area: Rect, theme: Theme, rescue: &Rescue) {
    let inner =
        Outline::new(Tone::Bad, Text::of(Tone::Bad, "The latest changes are NOT SAVED")).draw(frame, area, theme);
    let mut lines = wrap(&Text::new().plain(&rescue.why), inner.width.into(), 0);
    lines.extend([Text::new(), Text::of(Tone::Strong, "Save the fight in another folder, or as another .json file:")]);
    let [words, field, _] = Layout::vertical([Length(cells(lines.len())), Length(1), Fill(1)]).areas(inner);
    put_text(frame, words, theme, lines);
    put_input(frame, field, &rescue.place, theme.line(&Text::of(Tone::Accent, rescue.place.value())));
}
