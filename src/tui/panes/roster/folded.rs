//! One row a combatant. The selected one opens, and the list scrolls to keep it in sight.
//!
//! Only the rows in sight are worded, so a crowd costs little more than a few do.

use std::ops::Range;

use ratatui::{
    Frame,
    layout::{Constraint, Layout, Margin, Rect},
};

use super::{Block, Member, grid, group_title, group_token, label_width, spokesman};
use crate::{
    engine::{Text, Token, Tone},
    tui::{
        outline::Outline,
        theme::Theme,
        typeset::{cells, flow, hint, pad, put_text, width},
    },
};

const LEAST_WIDTH: u16 = 56;
/// What opening someone usually adds. It is always allowed for, so that selecting moves no pane.
const OPENED: usize = 3;
/// The columns are as wide as so many of the first rows need, so that scrolling does not shift them.
const MEASURED: usize = 24;

/// The widths of a row's columns.
struct Columns {
    labels: usize,
    names: usize,
    tokens: usize,
    vitals: usize,
    defences: usize,
}

pub struct Plan {
    columns: Columns,
    room: usize,
    /// For each block, what stands under its own row.
    under: Vec<Vec<Text>>,
    /// The rows of the selected one's block.
    selected: Range<usize>,
}

fn title(block: Block) -> Text {
    if let [one] = block { one.name() } else { group_title(block) }
}

impl Columns {
    fn of(blocks: &[Block], room: usize) -> Self {
        let measured = || blocks.iter().take(MEASURED);
        let lone = || blocks.iter().filter(|block| block.len() == 1);
        let has_token = blocks.iter().flat_map(|block| block.iter()).any(|member| member.token != Token::None);
        let vitals =
            measured().filter_map(|block| if let [one] = block { Some(width(&one.panel().vitals)) } else { None });
        let defences = measured().filter_map(|block| spokesman(block)).map(|one| width(&one.panel().defences));
        Self {
            labels: lone().map(|block| label_width(block)).max().unwrap_or(1),
            names: blocks.iter().map(|block| width(&title(block))).max().unwrap_or(0).min(room * 3 / 10),
            tokens: if has_token { 3 } else { 0 },
            vitals: vitals.max().unwrap_or(0),
            defences: defences.max().unwrap_or(0),
        }
    }

    fn row(&self, block: Block) -> Text {
        let Some(member) = spokesman(block) else { return Text::new() };
        let (panel, is_lone) = (member.panel(), block.len() == 1);
        let at_least = |text: &Text, room: usize| pad(text.clone(), room.max(width(text)));
        let marks = match block {
            [_] => member.marks(self.labels),
            _ => pad(Text::when(block.iter().any(|one| one.acting), Tone::Good, "►"), self.labels + 2),
        };
        let columns = [
            marks,
            pad(title(block), self.names),
            pad(group_token(block), self.tokens),
            if is_lone { at_least(&panel.vitals, self.vitals) } else { pad(Text::new(), self.vitals) },
            at_least(&panel.defences, self.defences),
        ];
        Text::join(columns.into_iter().chain(member.summary.tags.iter().filter(|_| is_lone).cloned()), " ")
    }

    /// The selected one's panel, with whatever their row has no room for.
    fn opened(&self, block: Block, member: &Member, room: usize) -> Vec<Text> {
        let (panel, is_lone) = (member.panel(), block.len() == 1);
        let tags_hidden = if is_lone { width(&self.row(block)) > room } else { member.summary.tags.len() > 1 };
        let rest =
            member.summary.tags.iter().filter(|_| tags_hidden).chain(&panel.details).chain(&panel.lines).cloned();
        let details = (!is_lone).then(|| member.name()).into_iter().chain(rest);
        let beside = room.saturating_sub(self.labels + 3 + panel.figure.first().map_or(0, |row| width(row) + 2));
        let lines = panel.beside_figure(flow(details, beside, "  "));
        lines.into_iter().map(|line| pad(Text::new(), self.labels + 3).then(line)).collect()
    }
}

impl Plan {
    pub fn new(blocks: &[Block], outer: u16) -> Self {
        let room = usize::from(outer.saturating_sub(2));
        let (columns, mut selected, mut rows) = (Columns::of(blocks, room), 0..0, 0);
        let under = blocks.iter().map(|&block| {
            let members = if block.len() > 1 { grid(block, room.saturating_sub(2)) } else { Vec::new() };
            let mut under: Vec<_> = members.into_iter().map(|line| Text::new().plain("  ").then(line)).collect();
            if let Some(member) = spokesman(block).filter(|member| member.selected) {
                under.extend(columns.opened(block, member, room));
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

    pub fn draw(self, blocks: &[Block], frame: &mut Frame, area: Rect, theme: Theme, scroll: &mut usize) {
        let inner = area.inner(Margin::new(1, 1));
        let tall = usize::from(inner.height);
        let across = if self.rows() > tall { (inner.width / LEAST_WIDTH).max(1) } else { 1 };
        let plan = if self.room == usize::from(inner.width / across) {
            self
        } else {
            Self::new(blocks, inner.width / across + 2)
        };

        let (shown, rows, selected) = (tall * usize::from(across), plan.rows(), &plan.selected);
        *scroll = (*scroll).max(selected.end.saturating_sub(shown)).min(selected.start).min(rows.saturating_sub(shown));
        let top_right = Text::when(*scroll > 0, Tone::Warn, "↑ more");
        let bottom_right = Text::when(*scroll + shown < rows, Tone::Warn, "↓ more");
        Outline { top_right, bottom_right, ..Outline::titled("Combatants") }.draw(frame, area, theme);
        if blocks.is_empty() {
            let ways = [
                hint("+", "adds someone. A name is enough."),
                hint("L", "opens the library and the bestiary."),
                Text::new().plain("Or paste a stat block."),
            ];
            return put_text(frame, inner.inner(Margin::new(1, 0)), theme, ways);
        }

        let each = blocks
            .iter()
            .zip(plan.under)
            .flat_map(|(&block, under)| [Err(block)].into_iter().chain(under.into_iter().map(Ok)));
        let mut rows = each.skip(*scroll).map(|row| row.unwrap_or_else(|block| plan.columns.row(block)));
        for column in Layout::horizontal((0..across).map(|_| Constraint::Fill(1))).split(inner).iter() {
            put_text(frame, *column, theme, rows.by_ref().take(tall));
        }
    }
}
