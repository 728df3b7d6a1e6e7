//! One row a combatant. The selected one opens, and the list scrolls to keep it in sight.
//!
//! Only the rows in sight are worded, so a crowd costs little more than a few do.

use std::ops::Range;

use ratatui::{
    Frame,
    layout::{Constraint, Layout, Margin, Rect},
};

use super::{Member, Unit, grid, group_title, group_token, label_width, spokesman};
use crate::{
    engine::{Text, Token, Tone},
    tui::{
        outline::Outline,
        theme::Theme,
        typeset::{cells, flow, hint, pad, put_text, width},
    },
};

const LEAST_WIDTH: u16 = 56;
/// Opening someone usually adds this many rows. They are always allowed for, so that selecting moves no pane.
const OPENED: usize = 3;
/// The columns are as wide as this many of the first rows need, so that scrolling does not shift them.
const MEASURED: usize = 24;

/// These are the widths of a row's columns.
struct Columns {
    labels: usize,
    names: usize,
    tokens: usize,
    vitals: usize,
    defences: usize,
}

pub struct FoldedLayout {
    columns: Columns,
    room: usize,
    /// These lines stand under each unit's own row.
    under: Vec<Vec<Text>>,
    /// These rows belong to the selected one's unit.
    selected: Range<usize>,
}

fn title(unit: Unit) -> Text {
    if let [one] = unit { one.name() } else { group_title(unit) }
}

impl Columns {
    fn of(units: &[Unit], room: usize) -> Self {
        let measured = || units.iter().take(MEASURED);
        let lone = || units.iter().filter(|unit| unit.len() == 1);
        let has_token = units.iter().flat_map(|unit| unit.iter()).any(|member| member.token != Token::None);
        let vitals =
            measured().filter_map(|unit| if let [one] = unit { Some(width(&one.panel().vitals)) } else { None });
        let defences = measured().filter_map(|unit| spokesman(unit)).map(|one| width(&one.panel().defences));
        Self {
            labels: lone().map(|unit| label_width(unit)).max().unwrap_or(1),
            names: units.iter().map(|unit| width(&title(unit))).max().unwrap_or(0).min(room * 3 / 10),
            tokens: if has_token { 3 } else { 0 },
            vitals: vitals.max().unwrap_or(0),
            defences: defences.max().unwrap_or(0),
        }
    }

    fn row(&self, unit: Unit) -> Text {
        let Some(member) = spokesman(unit) else { return Text::new() };
        let panel = member.panel();
        let is_lone = unit.len() == 1;
        let at_least = |text: &Text, room: usize| pad(text.clone(), room.max(width(text)));
        let marks = match unit {
            [_] => member.marks(self.labels),
            _ => pad(Text::when(unit.iter().any(|one| one.acting), Tone::Good, "►"), self.labels + 2),
        };
        let columns = [
            marks,
            pad(title(unit), self.names),
            pad(group_token(unit), self.tokens),
            if is_lone { at_least(&panel.vitals, self.vitals) } else { pad(Text::new(), self.vitals) },
            at_least(&panel.defences, self.defences),
        ];
        Text::join(columns.into_iter().chain(member.summary.tags.iter().filter(|_| is_lone).cloned()), " ")
    }

    /// Gives the selected one's panel, with whatever their row has no room for.
    fn opened(&self, unit: Unit, member: &Member, room: usize) -> Vec<Text> {
        let panel = member.panel();
        let is_lone = unit.len() == 1;
        let tags_hidden = if is_lone { width(&self.row(unit)) > room } else { member.summary.tags.len() > 1 };
        let rest =
            member.summary.tags.iter().filter(|_| tags_hidden).chain(&panel.details).chain(&panel.lines).cloned();
        let details = (!is_lone).then(|| member.name()).into_iter().chain(rest);
        let beside = room.saturating_sub(self.labels + 3 + panel.figure.first().map_or(0, |row| width(row) + 2));
        let lines = panel.beside_figure(flow(details, beside, "  "));
        lines.into_iter().map(|line| pad(Text::new(), self.labels + 3).then(line)).collect()
    }
}

impl FoldedLayout {
    pub fn new(units: &[Unit], outer: u16) -> Self {
        let room = usize::from(outer.saturating_sub(2));
        let columns = Columns::of(units, room);
        let mut selected = 0..0;
        let mut rows = 0;
        let under = units.iter().map(|&unit| {
            let members = if unit.len() > 1 { grid(unit, room.saturating_sub(2)) } else { Vec::new() };
            let mut under: Vec<_> = members.into_iter().map(|line| Text::new().plain("  ").then(line)).collect();
            if let Some(member) = spokesman(unit).filter(|member| member.selected) {
                under.extend(columns.opened(unit, member, room));
                selected = rows..rows + 1 + under.len();
            }
            rows += 1 + under.len();
            under
        });
        Self { under: under.collect(), columns, room, selected }
    }

    fn rows(&self) -> usize {
        self.under.iter().map(|under| 1 + under.len()).sum()
    }

    pub fn height(&self) -> u16 {
        cells(self.rows() + 2 + (OPENED + 1).saturating_sub(self.selected.len()).min(OPENED))
    }

    pub fn draw(self, units: &[Unit], frame: &mut Frame, area: Rect, theme: Theme, scroll: &mut usize) {
        let inner = area.inner(Margin::new(1, 1));
        let tall = usize::from(inner.height);
        let across = if self.rows() > tall { (inner.width / LEAST_WIDTH).max(1) } else { 1 };
        let layout = if self.room == usize::from(inner.width / across) {
            self
        } else {
            Self::new(units, inner.width / across + 2)
        };

        let shown = tall * usize::from(across);
        let rows = layout.rows();
        let selected = &layout.selected;
        *scroll = (*scroll).max(selected.end.saturating_sub(shown)).min(selected.start).min(rows.saturating_sub(shown));
        let top_right = Text::when(*scroll > 0, Tone::Warn, "↑ more");
        let bottom_right = Text::when(*scroll + shown < rows, Tone::Warn, "↓ more");
        Outline { top_right, bottom_right, ..Outline::titled("Combatants") }.draw(frame, area, theme);
        if units.is_empty() {
            let ways = [
                hint("+", "adds someone. A name is enough."),
                hint("L", "opens the library and the bestiary."),
                Text::new().plain("Or paste a stat block."),
            ];
            return put_text(frame, inner.inner(Margin::new(1, 0)), theme, ways);
        }

        let each = units
            .iter()
            .zip(layout.under)
            .flat_map(|(&unit, under)| [Err(unit)].into_iter().chain(under.into_iter().map(Ok)));
        let mut rows = each.skip(*scroll).map(|row| row.unwrap_or_else(|unit| layout.columns.row(unit)));
        for column in Layout::horizontal((0..across).map(|_| Constraint::Fill(1))).split(inner).iter() {
            put_text(frame, *column, theme, rows.by_ref().take(tall));
        }
    }
}
