//! A framed panel for each combatant or group, in columns.

use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
};

use super::{Unit, grid, group_title, group_token, spokesman};
use crate::{
    engine::{Side, Text, Tone},
    tui::{
        outline::Outline,
        theme::Theme,
        typeset::{cells, clip, flow, put_text, width},
    },
};

const LEAST_WIDTH: u16 = 36;
/// A panel shows at least this many lines, since below that rows tell as much in less room.
const LEAST_LINES: usize = 2;

/// The contents are the lines inside a panel, and the states for its lower border.
type Contents = (Vec<Text>, Text);

pub struct PanelLayout {
    /// These are the heights of the panels in each column.
    columns: Vec<Vec<u16>>,
    bodies: Vec<Contents>,
}

impl PanelLayout {
    /// Finds the fullest layout that fits, if any does.
    pub fn fit(units: &[Unit], outer: u16, height: u16) -> Option<Self> {
        let across = usize::from(outer / LEAST_WIDTH);
        if units.is_empty() || units.len() > across * usize::from(height / 4) {
            return None;
        }
        let most = units.iter().filter_map(|unit| spokesman(unit)).map(|member| member.panel().lines.len()).max()?;
        let ways = (LEAST_LINES.min(most)..=most).rev().flat_map(|lines| {
            (across.min(2)..=across).flat_map(move |columns| [(lines, columns, true), (lines, columns, false)])
        });
        ways.into_iter().find_map(|(lines, columns, by_side)| {
            let room = usize::from(outer) / columns - 4;
            let mut layout =
                Self { columns: vec![Vec::new()], bodies: units.iter().map(|unit| body(unit, lines, room)).collect() };
            let mut last_side: Option<Side> = None;
            for (unit, (inside, _)) in units.iter().zip(&layout.bodies) {
                let needs = cells(inside.len() + 2);
                let side = unit.first()?.info.side;
                let column = layout.columns.last_mut()?;
                let turns = by_side && last_side.replace(side).is_some_and(|last| last != side);
                if !column.is_empty() && (turns || column.iter().sum::<u16>().saturating_add(needs) > height) {
                    layout.columns.push(vec![needs]);
                } else {
                    column.push(needs);
                }
            }
            let fits = layout.columns.len() <= columns && layout.height() <= height;
            layout.columns.resize(columns, Vec::new());
            fits.then_some(layout)
        })
    }

    pub fn height(&self) -> u16 {
        self.columns
            .iter()
            .map(|column| column.iter().fold(0_u16, |sum, &height| sum.saturating_add(height)))
            .max()
            .unwrap_or(0)
    }

    pub fn draw(self, units: &[Unit], frame: &mut Frame, area: Rect, theme: Theme) {
        let areas = Layout::horizontal(self.columns.iter().map(|_| Constraint::Fill(1))).split(area);
        let places = self.columns.iter().zip(areas.iter()).flat_map(|(heights, column)| {
            heights.iter().scan(column.y, |top, &height| {
                Some(Rect { y: std::mem::replace(top, *top + height), height, ..*column })
            })
        });
        for ((unit, body), place) in units.iter().zip(self.bodies).zip(places) {
            panel(unit, body, frame, place, theme);
        }
    }
}

/// Fills a panel with so many of the game's lines. States that the border has no room for go inside.
fn body(unit: Unit, lines: usize, room: usize) -> Contents {
    let Some(member) = spokesman(unit) else { return Default::default() };
    let tags = Text::join(member.summary.tags.iter().cloned(), "  ");
    match unit {
        [_] => {
            let mut body = member.panel().beside_figure(
                member.panel().lines.iter().take(lines.max(member.panel().figure.len())).cloned().collect(),
            );
            body.extend(flow(member.panel().details.iter().cloned(), room, "  "));
            if width(&tags) <= room {
                return (body, tags);
            }
            body.extend(flow(member.summary.tags.iter().cloned(), room, "  "));
            (body, Text::new())
        }
        _ => {
            let shared = member.panel().shared.iter().take(lines.saturating_sub(1)).cloned();
            let rest = if member.selected && member.summary.tags.len() > 1 { tags } else { Text::new() };
            let details = flow(member.panel().details.iter().filter(|_| member.selected).cloned(), room, "  ");
            (shared.chain(grid(unit, room)).chain(details).collect(), rest)
        }
    }
}

fn panel(unit: Unit, (body, tags): Contents, frame: &mut Frame, area: Rect, theme: Theme) {
    let acting = unit.iter().any(|member| member.acting);
    let selected = unit.iter().any(|member| member.selected);
    let (title, token) = match unit {
        [one] => {
            let marks = Text::of(Tone::Good, if acting { "► " } else { "" }).accent(if selected { "» " } else { "" });
            (marks.plain(format_args!("{} ", one.info.label)).then(one.name()), one.token.text())
        }
        _ => (Text::of(Tone::Good, if acting { "► " } else { "" }).then(group_title(unit)), group_token(unit)),
    };
    let border = if selected {
        Tone::Accent
    } else if acting {
        Tone::Good
    } else {
        Tone::Dim
    };
    let room = usize::from(area.width).saturating_sub(4);
    let top_right = token;
    let bottom_left = clip(tags, room);
    let outline = Outline::new(border, clip(title, room.saturating_sub(6)));
    let inner = Outline { thick: acting, top_right, bottom_left, ..outline }.draw(frame, area, theme);
    put_text(frame, inner, theme, body);
}
