//! A recap as it would be posted.

use ratatui::{Frame, layout::Rect};

use super::page;
use crate::{
    encounter::Encounter,
    engine::{Text, Tone},
    export::Readers,
    tui::{theme::Theme, tracker::Draft, typeset::wrap},
};

pub fn draw(frame: &mut Frame, area: Rect, theme: Theme, draft: &mut Draft, encounter: &Encounter) {
    let readers = match draft.taste.readers {
        Readers::Players => Text::of(Tone::Good, "for the players"),
        Readers::Gm => Text::of(Tone::Bad, "with your secrets"),
    };
    let title = [Text::of(Tone::Strong, draft.stretch_name(encounter)), readers, Text::new().plain(draft.taste.format)];
    let lines = draft.lines().flat_map(|line| wrap(&line, area.width.saturating_sub(4).into(), 4)).collect();
    page::draw(frame, area, theme, &Text::join(title, " · "), lines, &mut draft.scroll);
}
