//! The `:` line, with what could come next above it, or what is wrong below it.

use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
};
use unicode_width::UnicodeWidthStr;

use crate::{
    engine::{Prompt, Text, Tone, View},
    tui::{
        outline::Outline,
        theme::Theme,
        tracker::{CommandLine, sentence},
        typeset::{cells, clip, flow, put_input, put_text, wrap},
    },
};

pub struct CommandPane<'a> {
    line: &'a CommandLine,
    title: Text,
    below: Vec<Text>,
}

impl<'a> CommandPane<'a> {
    pub fn new(line: &'a CommandLine, view: &dyn View, question: Option<Prompt>, outer: u16) -> Self {
        let room = usize::from(outer).saturating_sub(4);
        let (completion, shown) = line.completion(view);
        let title = match (completion.spec, question) {
            (Some(spec), _) => Text::of(Tone::Strong, spec.name).plain(format_args!(": {}", spec.doc)),
            (None, Some(question)) => question.title,
            (None, None) => Text::of(Tone::Strong, "Command"),
        };
        let below = if let Some(refusal) = &line.refusal {
            let columns = |range| line.input.value().get(range).unwrap_or("").width();
            let carets = refusal.blamed().map(|at| {
                let before =
                    (columns(0..at.start) + 1).saturating_sub(line.input.visual_scroll(room.saturating_sub(2)));
                Text::of(Tone::Bad, format_args!("{}{}", " ".repeat(before), "^".repeat(columns(at.clone()).max(1))))
            });
            let fix = if refusal.suggestion().is_some() {
                Text::of(Tone::Accent, "  Tab").plain(" takes it")
            } else {
                Text::new()
            };
            carets.into_iter().chain(wrap(&Text::of(Tone::Bad, sentence(refusal)).then(fix), room, 0)).take(4).collect()
        } else {
            let usage = Text::of(Tone::Dim, completion.spec.map(|spec| spec.usage()).unwrap_or_default());
            // The candidate that Tab has chosen stays in sight.
            let candidates =
                completion.candidates.iter().enumerate().skip(shown.map_or(0, |shown| shown.saturating_sub(2)));
            let candidates = candidates
                .map(|(index, word)| Text::of(if Some(index) == shown { Tone::Accent } else { Tone::Plain }, word));
            let mut rows = flow(candidates.take(room), room, "  ");
            rows.resize(if usage.is_empty() { 2 } else { 1 }, Text::new());
            rows.extend((!usage.is_empty()).then_some(usage));
            rows
        };
        Self { line, title: clip(title, room), below }
    }

    pub fn height(&self) -> u16 {
        cells(self.below.len().max(2) + 3)
    }

    pub fn draw(self, frame: &mut Frame, area: Rect, theme: Theme) {
        let inner = Outline::new(Tone::Accent, self.title).draw(frame, area, theme);
        let [first, rest] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(inner);
        let [colon, field] = Layout::horizontal([Constraint::Length(1), Constraint::Fill(1)]).areas(first);
        put_text(frame, colon, theme, [Text::of(Tone::Accent, ":")]);
        put_input(frame, field, &self.line.input, theme.line(&Text::new().plain(self.line.input.value())));
        put_text(frame, rest, theme, self.below);
    }
}
