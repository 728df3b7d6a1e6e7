//! A form: its fields in columns, the focused one's help, and what sending it would do.

use std::rc::Rc;

use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
};

use crate::{
    engine::{
        Id, Result, Text, Tone,
        language::{Form, FormField, Kind, Shape},
    },
    tui::{
        outline::Outline,
        theme::Theme,
        tracker::{OpenForm, sentence},
        typeset::{cells, clip, pad, put_input, put_text, wrap},
    },
};

const LEAST_COLUMN: usize = 25;
const MOST_FOOT: usize = 9;

pub struct FormPane<'a> {
    open: &'a OpenForm,
    form: Rc<Form>,
    rows: usize,
    /// The foot is the focused field's help, then the preview or the refusal.
    foot: Vec<Text>,
}

impl<'a> FormPane<'a> {
    /// Lays the form out. `refused` is why sending it has just failed, if it has.
    pub fn new(open: &'a OpenForm, form: Rc<Form>, preview: Result<Vec<Text>>, refused: &Text, outer: u16) -> Self {
        let room = usize::from(outer).saturating_sub(4);
        let columns = match form.fields.len() {
            0..=2 => 1,
            3..=10 => 2,
            _ => (room / LEAST_COLUMN).clamp(1, 4),
        };
        let help = form.fields.get(open.focused(&form)).map(help).unwrap_or_default();
        let outcome = match preview {
            _ if !refused.is_empty() => vec![refused.clone()],
            Ok(lines) => lines
                .iter()
                .enumerate()
                .map(|(at, line)| Text::of(Tone::Dim, if at == 0 { "→ " } else { "  " }).then(line.trim_start()))
                .collect(),
            Err(refusal) => vec![Text::of(Tone::Warn, sentence(refusal))],
        };
        let caution = form.is_friendly_fire.then(|| Text::of(Tone::Warn, "That target is on the attacker's own side"));
        let mut foot: Vec<_> =
            [help].into_iter().chain(caution).chain(outcome.iter().flat_map(|line| wrap(line, room, 2))).collect();
        // The last line has the odds.
        if foot.len() > MOST_FOOT {
            foot.drain(MOST_FOOT - 1..foot.len() - 1);
        }
        // Room for two lines of preview, so that the fields hold still while it changes.
        foot.resize(foot.len().max(3), Text::new());
        Self { open, rows: form.fields.len().div_ceil(columns).max(1), form, foot }
    }

    pub fn targets(&self) -> &[Id] {
        &self.form.targets
    }

    pub fn height(&self) -> u16 {
        cells(self.rows + self.foot.len() + 2)
    }

    pub fn draw(self, frame: &mut Frame, area: Rect, theme: Theme) {
        let spec = self.open.draft.spec;
        let title = Text::of(Tone::Strong, sentence(self.open.title)).plain("  ");
        let title = if self.open.is_undone {
            title.warn("Filled in from the step undone; Esc forgets it")
        } else {
            title.dim(spec.doc)
        };
        let inner =
            Outline::new(Tone::Accent, clip(title, area.width.saturating_sub(4).into())).draw(frame, area, theme);
        let [grid, foot] = Layout::vertical([Constraint::Length(cells(self.rows)), Constraint::Fill(1)]).areas(inner);
        let columns =
            Layout::horizontal(self.form.fields.chunks(self.rows).map(|_| Constraint::Fill(1))).spacing(1).split(grid);
        let focused = self.form.fields.get(self.open.focused(&self.form));
        let letters = if self.open.jumping { self.open.letters() } else { Vec::new() };
        for (fields, column) in self.form.fields.chunks(self.rows).zip(columns.iter()) {
            let label_width = fields.iter().map(|field| label_of(field).len()).max().unwrap_or(0) + 2;
            for (field, row) in fields.iter().zip(column.rows()) {
                let is_focused = focused.is_some_and(|focused| std::ptr::eq(focused, field));
                let label = Rect { width: cells(label_width).min(row.width), ..row };
                let value = Rect { x: label.right(), width: row.width - label.width, ..row };
                let name = label_of(field);
                let letter = letters.iter().find(|(name, _)| *name == field.param.name).map(|(_, letter)| letter);
                let name = if let Some(letter) = letter {
                    let (before, after) = name.split_once(letter.to_ascii_lowercase()).unwrap_or((&name, ""));
                    Text::of(Tone::Dim, format_args!(" {before}")).toned(Tone::Selected, letter).dim(after)
                } else if is_focused {
                    Text::of(Tone::Accent, format_args!("›{name}"))
                } else {
                    Text::of(Tone::Dim, format_args!(" {name}"))
                };
                put_text(frame, label, theme, [name]);
                if is_focused {
                    self.draw_focused(frame, value, theme, field);
                } else {
                    put_text(frame, value, theme, [value_of(field)]);
                }
            }
        }
        put_text(frame, foot, theme, self.foot);
    }

    fn draw_focused(&self, frame: &mut Frame, area: Rect, theme: Theme, field: &FormField) {
        let room = usize::from(area.width);
        let shown = value_of(field);
        let mut line = theme.line(&if field.value.len() < room {
            pad(shown, room.min(28).max(field.value.len() + 1))
        } else {
            shown
        });
        // Reversed while the first key would replace it.
        let selected = self.open.untouched && !field.value.is_empty() && field.param.shape != Shape::Rest;
        for (index, span) in line.spans.iter_mut().enumerate() {
            span.style = if selected && index == 0 { span.style.reversed() } else { span.style.underlined() };
        }
        if field.param.kind == Kind::YesNo {
            frame.render_widget(line, area);
        } else {
            put_input(frame, area, &self.open.input, line);
        }
    }
}

/// Words a field's label, so that `wounds.left-arm` reads as `left arm`.
fn label_of(field: &FormField) -> String {
    field.param.name.rsplit('.').next().unwrap_or_default().replace(['_', '-'], " ")
}

fn value_of(field: &FormField) -> Text {
    match field.param.kind {
        Kind::YesNo if field.shown() == "yes" => Text::of(Tone::Strong, "[x]"),
        Kind::YesNo => Text::new().plain("[ ]"),
        _ if field.value.is_empty() => Text::of(Tone::Dim, &field.hint),
        _ if field.meaning.is_empty() => Text::of(Tone::Strong, &field.value),
        _ => Text::of(Tone::Strong, &field.value).dim(" → ").then(field.meaning.clone()),
    }
}

fn help(field: &FormField) -> Text {
    let typed = field.value.to_lowercase();
    let fitting: Vec<_> =
        field.choices.iter().filter(|choice| choice.to_lowercase().starts_with(&typed)).cloned().collect();
    let more = match field.param.kind {
        Kind::YesNo => "Space ticks it".into(),
        Kind::Who | Kind::Group => "a label, a name, or ←→".into(),
        Kind::Several => "such as 2 or 1,3 or 71-74".into(),
        Kind::Die => "4 · 6 · 8 · 10 · 12".into(),
        _ if fitting.len() > 1 => fitting.join(" · "),
        _ => field.choices.join(" · "),
    };
    Text::join([Text::of(Tone::Dim, field.param.doc), Text::of(Tone::Dim, more)], ": ")
}
