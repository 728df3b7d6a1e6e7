//! A framed panel for each combatant or group, in columns.

use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
};

use super::{Block, grid, group_title, group_token, spokesman};
use crate::{
    engine::{Side, Text, Tone},
    tui::{
        outline::Outline,
        theme::Theme,
        typeset::{cells, clip, flow, put_text, width},
    },
};

const LEAST_WIDTH: u16 = 36;
/// With less than this of each panel, rows tell as much in less room.
const LEAST_LINES: usize = 2;

/// The lines inside a panel, and the states for its lower border.
type Body = (Vec<Text>, Text);

pub struct Plan {
    /// The heights of the panels in each column.
    columns: Vec<Vec<u16>>,
    bodies: Vec<Body>,
}

impl Plan {
    /// The fullest plan that fits, if any does.
    pub fn fit(blocks: &[Block], outer: u16, height: u16) -> Option<Self> {
        let across = usize::from(outer / LEAST_WIDTH);
        if blocks.is_empty() || blocks.len() > across * usize::from(height / 4) {
            return None;
        }
        let most = blocks.iter().filter_map(|block| spokesman(block)).map(|member| member.panel().lines.len()).max()?;
        let ways = (LEAST_LINES.min(most)..=most).rev().flat_map(|lines| {
            (across.min(2)..=across).flat_map(move |columns| [(lines, columns, true), (lines, columns, false)])
        });
        ways.into_iter().find_map(|(lines, columns, by_side)| {
            let room = usize::from(outer) / columns - 4;
            let mut plan = Self {
                columns: vec![Vec::new()],
                bodies: blocks.iter().map(|block| body(block, lines, room)).collect(),
            };
            let mut last_side: Option<Side> = None;
            for (block, (inside, _)) in blocks.iter().zip(&plan.bodies) {
                let (needs, side) = (cells(inside.len() + 2), block.first()?.info.side);
                let column = plan.columns.last_mut()?;
                let turns = by_side && last_side.replace(side).is_some_and(|last| last != side);
                if !column.is_empty() && (turns || column.iter().sum::<u16>().saturating_add(needs) > height) {
                    plan.columns.push(vec![needs]);
                } else {
                    column.push(needs);
                }
            }
            let fits = plan.columns.len() <= columns && plan.height() <= height;
            plan.columns.resize(columns, Vec::new());
            fits.then_some(plan)
        })
    }

    pub fn height(&self) -> u16 {
        self.columns
            .iter()
            .map(|column| column.iter().fold(0_u16, |sum, &height| sum.saturating_add(height)))
            .max()
            .unwrap_or(0)
    }

    pub fn draw(self, blocks: &[Block], frame: &mut Frame, area: Rect, theme: Theme) {
        let areas = Layout::horizontal(self.columns.iter().map(|_| Constraint::Fill(1))).split(area);
        let places = self.columns.iter().zip(areas.iter()).flat_map(|(heights, column)| {
            heights.iter().scan(column.y, |top, &height| {
                Some(Rect { y: std::mem::replace(top, *top + height), height, ..*column })
            })
        });
        for ((block, body), place) in blocks.iter().zip(self.bodies).zip(places) {
            panel(block, body, frame, place, theme);
        }
    }
}

/// With so many of the game's lines. States that the border has no room for go inside.
fn body(block: Block, lines: usize, room: usize) -> Body {
    let Some(member) = spokesman(block) else { return Default::default() };
    let tags = Text::join(member.summary.tags.iter().cloned(), "  ");
    match block {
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
            (shared.chain(grid(block, room)).chain(details).collect(), rest)
        }
    }
}

fn panel(block: Block, (body, tags): Body, frame: &mut Frame, area: Rect, theme: Theme) {
    let (acting, selected) = (block.iter().any(|member| member.acting), block.iter().any(|member| member.selected));
    let (title, token) = match block {
        [one] => {
            let marks = Text::of(Tone::Good, if acting { "► " } else { "" }).accent(if selected { "» " } else { "" });
            (marks.plain(format_args!("{} ", one.info.label)).then(one.name()), one.token.text())
        }
        _ => (Text::of(Tone::Good, if acting { "► " } else { "" }).then(group_title(block)), group_token(block)),
    };
    let border = if selected {
        Tone::Accent
    } else if acting {
        Tone::Good
    } else {
        Tone::Dim
    };
    let room = usize::from(area.width).saturating_sub(4);
    let (top_right, bottom_left) = (token, clip(tags, room));
    let outline = Outline::new(border, clip(title, room.saturating_sub(6)));
    let inner = Outline { thick: acting, top_right, bottom_left, ..outline }.draw(frame, area, theme);
    put_text(frame, inner, theme, body);
}
