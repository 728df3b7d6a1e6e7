//! A list to choose from, beside a preview of the one under the cursor.

use ratatui::{
    Frame,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
};

use tui_input::Input;

use super::pages;
use crate::{
    encounter::Encounter,
    engine::{Side, Text, Tone},
    tui::{
        outline::Outline,
        theme::Theme,
        tracker::{Item, PickFrom, Picker, sentence},
        typeset::{put_input, put_text, wrap},
    },
};

pub fn draw(frame: &mut Frame, area: Rect, theme: Theme, picker: &mut Picker, encounter: &Encounter) {
    let [area, foot] = Layout::vertical([Fill(1), Length(picker.correction.is_some().into())]).areas(area);
    if let Some(line) = &picker.correction {
        correction(frame, foot, theme, line);
    }
    let alone = picker.source == PickFrom::Read && picker.found().len() == 1;
    let [left, right] =
        Layout::horizontal([Length(if alone { 0 } else { (area.width / 3).min(44) }), Fill(1)]).areas(area);
    if !alone {
        list(frame, left, theme, picker);
    }
    let side = picker.joining.side;
    let count = picker.joining.count;
    let name = picker.chosen().map(Item::name).unwrap_or_default();
    let has_no_party = encounter.view().combatants().iter().all(|info| info.side == Side::Foe);
    let title = match (picker.source, side) {
        _ if name.is_empty() => Text::of(Tone::Dim, "Nothing fits"),
        (PickFrom::Fights, Side::Party) => {
            Text::new().plain("Bring the ").toned(side.tone(), "party").plain(" from ").strong(name)
        }
        (PickFrom::Fights, Side::Foe) => {
            Text::new().plain("Bring the ").toned(side.tone(), "foes").plain(" from ").strong(name)
        }
        _ => Text::new()
            .plain("Add ")
            .strong(name)
            .accent(format_args!(" ×{count}"))
            .plain(" to the ")
            .toned(side.tone(), if side == Side::Party { "party" } else { "foes" })
            .then(Text::when(picker.joining.hidden, Tone::Warn, ", hidden"))
            .then(Text::when(side == Side::Foe && has_no_party, Tone::Warn, " · Tab: to the party")),
    };
    let lines = match picker.preview(encounter) {
        Ok(sections) => pages::sheet_lines(sections, right.width),
        Err(why) => wrap(&Text::of(Tone::Bad, sentence(why)), right.width.saturating_sub(4).into(), 0),
    };
    pages::page(frame, right, theme, &title, lines, &mut picker.scroll);
}

fn correction(frame: &mut Frame, area: Rect, theme: Theme, line: &Input) {
    const PROMPT: &str = " Correct: ";
    let [prompt, typed] = Layout::horizontal([Length(PROMPT.len() as u16), Fill(1)]).areas(area);
    put_text(frame, prompt, theme, [Text::of(Tone::Strong, PROMPT)]);
    let shown = match line.value() {
        "" => Text::of(Tone::Dim, "such as size=2 name=\"Old Tom\" axe.damage=str+d8"),
        typed => Text::of(Tone::Accent, typed),
    };
    put_input(frame, typed, line, theme.line(&shown));
}

fn list(frame: &mut Frame, area: Rect, theme: Theme, picker: &Picker) {
    let title = match picker.source {
        PickFrom::Library => "Library",
        PickFrom::Read => "Read",
        PickFrom::Fights => "Fights",
    };
    let title = Text::of(Tone::Strong, title).dim(format_args!(" {}", picker.found().len()));
    let inner = Outline::new(Tone::Accent, title).draw(frame, area, theme);
    let [query, rows] = Layout::vertical([Length((picker.source != PickFrom::Read).into()), Fill(1)]).areas(inner);
    if picker.source != PickFrom::Read {
        let typed = picker.query.value();
        let line = if typed.is_empty() { Text::of(Tone::Dim, "type to search") } else { Text::of(Tone::Accent, typed) };
        put_input(frame, query, &picker.query, theme.line(&line));
    }
    let first = (picker.cursor + 2).saturating_sub(rows.height.into());
    let shown = picker.found().enumerate().skip(first).take(rows.height.into()).filter_map(|(index, item)| {
        let item = item?;
        let chosen = index == picker.cursor;
        let about = if matches!(item, Item::Character { own: true, .. }) { "yours" } else { item.tags() };
        let name = Text::of(Tone::Accent, if chosen { "»" } else { " " })
            .toned(if chosen { Tone::Selected } else { Tone::Plain }, item.name());
        Some(name.dim(format_args!(" {about}")))
    });
    put_text(frame, rows, theme, shown);
}
