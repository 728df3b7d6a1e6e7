//! Amending: the steps to pick from, the picked one's form or a new question, and what will differ.

use ratatui::{
    Frame,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
};

use super::{command_line::CommandPane, form::FormPane, log, pages, question::QuestionPane};
use crate::{
    encounter::{Driver, StepEntry},
    engine::{Prompt, Text, Tone},
    tui::{
        outline::Outline,
        theme::Theme,
        tracker::{Amending, Editor, Review, Stage},
        typeset::{cells, clip, hint, put_text, wrap},
    },
};

pub fn draw(frame: &mut Frame, area: Rect, theme: Theme, open: &mut Amending, driver: Driver) {
    let split = |dock| Layout::vertical([Fill(1), Length(dock)]).areas::<2>(area);
    match &mut open.stage {
        Stage::Picking => draw_steps(frame, area, theme, &open.entries, open.picked),
        Stage::Editing(before, Editor::Form(draft)) => {
            let form = std::rc::Rc::new(before.view().form(&draft.draft));
            let preview = if form.lacking().is_some() { Ok(Vec::new()) } else { before.preview(&form.line, driver) };
            let pane = FormPane::new(draft, form, preview, &Text::new(), area.width);
            let [above, dock] = split(pane.height());
            draw_steps(frame, above, theme, &open.entries, open.picked);
            pane.draw(frame, dock, theme);
        }
        Stage::Editing(before, Editor::Line(line)) => {
            let pane = CommandPane::new(line, before.view(), None, area.width);
            let question = before.view().prompt_without_odds().map(|prompt| answers_to(&prompt, area.width));
            let question = question.unwrap_or_default();
            let [above, asked, dock] =
                Layout::vertical([Fill(1), Length(cells(question.len())), Length(pane.height())]).areas(area);
            draw_steps(frame, above, theme, &open.entries, open.picked);
            put_text(frame, asked, theme, question);
            pane.draw(frame, dock, theme);
        }
        Stage::Asking(_, at, typed) => {
            let Some(prompt) = at.view().prompt() else { return };
            let pane = match &prompt.entry {
                Some(entry) if !typed.is_empty() => {
                    QuestionPane::typing(&prompt, typed, at.preview(&entry.line(typed), driver), area.width)
                }
                _ => QuestionPane::open(&prompt, false, true, area.width),
            };
            let [above, dock] = split(pane.height());
            let mut lines: Vec<_> = at.log().rev().take(above.height.into()).map(|(_, line)| line).collect();
            lines.reverse();
            lines.push(Text::of(Tone::Warn, "With the amendment, this question comes up:"));
            log::draw_plain(frame, above, theme, &lines);
            pane.draw(frame, dock, theme);
        }
        Stage::Settling(at) => {
            let Some(prompt) = at.view().prompt() else { return };
            let pane = QuestionPane::open(&prompt, false, true, area.width);
            let [above, dock] = split(pane.height());
            draw_steps(frame, above, theme, &open.entries, open.picked);
            pane.draw(frame, dock, theme);
        }
        Stage::Reviewing(review) => draw_review(frame, area, theme, review),
    }
}

/// Words the question that was open at a step, with the lines that answer it.
fn answers_to(prompt: &Prompt, width: u16) -> Vec<Text> {
    let choices = prompt.choices.iter().map(|choice| hint(&choice.line, &choice.label));
    let answers = Text::join([hint("ok", &prompt.default)].into_iter().chain(choices), " · ");
    let lines = [prompt.title.clone(), answers];
    lines
        .iter()
        .flat_map(|line| wrap(line, usize::from(width).saturating_sub(2), 2))
        .map(|row| Text::new().plain(" ").then(row))
        .collect()
}

/// Draws the log by its steps, with the picked one marked and as near the middle as can be.
fn draw_steps(frame: &mut Frame, area: Rect, theme: Theme, entries: &[StepEntry], picked: usize) {
    let mut outline = Outline::new(Tone::Dim, Text::of(Tone::Strong, "Amend a step"));
    outline.top_right = Text::of(Tone::Dim, format_args!("{} back", entries.len() - picked));
    let inner = outline.draw(frame, area, theme);
    let height = usize::from(inner.height);
    let room = usize::from(inner.width).saturating_sub(2);
    let mut rows = Vec::new();
    let mut start = 0;
    for (index, entry) in entries.iter().enumerate().skip(picked.saturating_sub(height)).take(height * 3) {
        let is_picked = index == picked;
        if is_picked {
            start = rows.len();
            rows.push(Text::of(Tone::Accent, "▌ ").toned(Tone::Selected, clip(Text::new().plain(&entry.line), room)));
        }
        for row in entry.log.iter().flat_map(|line| wrap(line, room, 4)) {
            rows.push(Text::of(Tone::Accent, if is_picked { "▌ " } else { "  " }).then(row));
        }
    }
    let first = start.saturating_sub(height / 3).min(rows.len().saturating_sub(height));
    put_text(frame, inner, theme, rows.into_iter().skip(first));
}

fn draw_review(frame: &mut Frame, area: Rect, theme: Theme, review: &mut Review) {
    let room = usize::from(area.width).saturating_sub(4);
    let mut lines = Vec::new();
    for section in &review.changes {
        lines.push(Text::of(Tone::Strong, section.heading));
        lines.extend(section.lines.iter().flat_map(|line| wrap(line, room, 4)));
        lines.push(Text::new());
    }
    if lines.is_empty() {
        lines.push(Text::of(Tone::Dim, "Nothing will differ"));
    }
    let title = Text::of(Tone::Strong, "What will differ").dim(format_args!("  {}", review.amendment.line));
    pages::page(frame, area, theme, &title, lines, &mut review.scroll);
}
