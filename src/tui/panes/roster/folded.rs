//! One row a combatant. The selected one opens, and the list scrolls to keep it in sight.

use std::ops::Range;

use ratatui::{
    Frame,
    layout::{Constraint, Layout, Margin, Rect},
};

use super::{Block, Member, grid, group_title, group_token, label_width, spokesman};
use crate::{
    table::{Text, Tone},
    tui::{
        theme::Theme,
        typeset::{cells, flow, hint, pad, put_text, width},
    },
};

const LEAST_WIDTH: u16 = 56;
/// What opening someone usually adds. It is always allowed for, so that selecting moves no pane.
const OPENED: usize = 3;

/// Every row, and those that belong to the selected one.
fn rows(blocks: &[Block], room: usize) -> (Vec<Text>, Range<usize>) {
    let title = |block: &Block| if let [one] = block { one.name() } else { group_title(block) };
    let lone = || blocks.iter().filter_map(|block| if let [one] = block { Some(one) } else { None });
    let labels = blocks.iter().filter(|block| block.len() == 1).map(|block| label_width(block)).max().unwrap_or(1);
    let names = blocks.iter().map(|block| width(&title(block))).max().unwrap_or(0).min(room * 3 / 10);
    let tokens =
        blocks.iter().map(|block| width(&group_token(block))).max().map_or(0, |widest| if widest > 0 { 3 } else { 0 });
    let vitals = lone().map(|one| width(&one.panel.vitals)).max().unwrap_or(0);
    let defences =
        blocks.iter().filter_map(|block| spokesman(block)).map(|one| width(&one.panel.defences)).max().unwrap_or(0);
    let indent = |line: Text| Text::new().plain(" ".repeat(labels + 3)).then(line);
    let inside = room.saturating_sub(labels + 3);

    let (mut rows, mut selected) = (Vec::new(), 0..0);
    for block in blocks {
        let Some(member) = spokesman(block) else { continue };
        let Member { panel, .. } = member;
        let (start, is_lone) = (rows.len(), block.len() == 1);
        let tags = Text::join(panel.tags.iter().cloned(), " ");
        let columns = [
            if is_lone {
                member.marks(labels)
            } else {
                pad(Text::of(Tone::Good, if block.iter().any(|one| one.acting) { "►" } else { "" }), labels + 2)
            },
            pad(title(block), names),
            pad(group_token(block), tokens),
            pad(if is_lone { panel.vitals.clone() } else { Text::new() }, vitals),
            pad(panel.defences.clone(), defences),
        ];
        let row = Text::join(columns, " ").plain(" ");
        let tags_hidden = if is_lone { width(&row) + width(&tags) > room } else { panel.tags.len() > 1 };
        rows.push(if is_lone { row.then(tags) } else { row });

        if !is_lone {
            let cells = grid(block, room.saturating_sub(2));

            rows.extend(cells.into_iter().map(|line| Text::new().plain("  ").then(line)));
        }
        if member.selected {
            let name = (!is_lone).then(|| member.name());
            let details = name
                .into_iter()
                .chain(panel.tags.iter().filter(|_| tags_hidden).chain(&panel.details).chain(&panel.lines).cloned());
            let beside = inside.saturating_sub(panel.figure.first().map_or(0, |row| width(row) + 2));
            let opened: Vec<_> = panel.beside_figure(flow(details, beside, "  ")).into_iter().map(indent).collect();
            rows.extend(opened);
            selected = start..rows.len();
        }
    }
    (rows, selected)
}

pub fn height(blocks: &[Block], outer: u16) -> u16 {
    let (rows, selected) = rows(blocks, outer.saturating_sub(2).into());
    cells(rows.len() + 2 + (OPENED + 1).saturating_sub(selected.len()).min(OPENED))
}

/// Gives the height used.
pub fn draw(blocks: &[Block], frame: &mut Frame, area: Rect, theme: Theme, scroll: &mut usize) -> u16 {
    let inner = area.inner(Margin::new(1, 1));
    let tall = usize::from(inner.height);
    let one_column = rows(blocks, inner.width.into());
    let across = if one_column.0.len() > tall { (inner.width / LEAST_WIDTH).max(1) } else { 1 };
    let (mut rows, selected) = if across == 1 { one_column } else { rows(blocks, (inner.width / across).into()) };
    if rows.is_empty() {
        rows.push(Text::new().plain(" ").then(hint("+", "adds someone. A name is enough.")));
        rows.push(Text::new().plain(" ").then(hint("L", "opens the library and the bestiary.")));
        rows.push(Text::new().plain(" Or paste a stat block."));
    }

    let shown = tall * usize::from(across);
    *scroll =
        (*scroll).max(selected.end.saturating_sub(shown)).min(selected.start).min(rows.len().saturating_sub(shown));
    let mut outline = theme.block(Tone::Dim, &Text::new().plain("Combatants"));
    let more = |words: &str| theme.caption(&Text::of(Tone::Warn, words)).right_aligned();
    if *scroll > 0 {
        outline = outline.title(more("↑ more"));
    }
    if *scroll + shown < rows.len() {
        outline = outline.title_bottom(more("↓ more"));
    }
    frame.render_widget(outline, area);

    let mut rows = rows.into_iter().skip(*scroll);
    for column in Layout::horizontal((0..across).map(|_| Constraint::Fill(1))).split(inner).iter() {
        put_text(frame, *column, theme, rows.by_ref().take(tall).collect::<Vec<_>>());
    }
    area.height
}
