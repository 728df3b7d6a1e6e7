//! A framed panel for each combatant or group, in columns.

use std::rc::Rc;

use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
};

use super::{RosterDrawings, Unit, group, selected_in, spokesman};
use crate::{
    engine::{Side, Text, Tone},
    tui::{
        outline::Outline,
        theme::Theme,
        typeset::{cells, clip, flow, put_text, width, wrap},
    },
};

const LEAST_WIDTH: u16 = 36;
/// No panel is shorter than this, with its frame.
const LEAST_HEIGHT: u16 = 4;

#[derive(Default, PartialEq)]
pub struct Contents {
    lines: Vec<Text>,
    /// These are the states on its lower border.
    tags: Text,
}

pub struct PanelLayout {
    /// These are the heights of the panels in each column.
    columns: Vec<Vec<u16>>,
    bodies: Vec<Rc<Contents>>,
}

impl PanelLayout {
    /// Finds a layout in which every panel is whole, if there is one. It is best if no column mixes the sides, and
    /// then if it is short.
    pub fn fit(units: &[Unit], outer: u16, height: u16) -> Option<Self> {
        let most = usize::from(outer / LEAST_WIDTH);
        if units.is_empty() || units.len() > most * usize::from(height / LEAST_HEIGHT) {
            return None;
        }
        let sides: Vec<_> = units.iter().filter_map(|unit| unit.first()).map(|first| first.info.side).collect();
        let mut fitting = Vec::new();
        for across in 1..=most {
            let room = usize::from(outer) / across - 4;
            let bodies: Vec<_> = units.iter().filter_map(|unit| kept_body(unit, room)).collect();
            let heights: Vec<_> = bodies.iter().map(|body| cells(body.lines.len() + 2)).collect();
            let share = cells(heights.iter().copied().map(usize::from).sum::<usize>().div_ceil(across));
            let least = heights.iter().copied().fold(share, u16::max);
            for mixed in [false, true] {
                let mut stacks = (least..=height).map(|limit| stacked(&heights, &sides, limit, mixed));
                if let Some(mut columns) = stacks.find(|columns| columns.len() <= across) {
                    columns.resize(across, Vec::new());
                    fitting.push((mixed, Self { columns, bodies: bodies.clone() }));
                    break;
                }
            }
        }
        let best = fitting.into_iter().min_by_key(|(mixed, layout)| (*mixed, layout.height()));
        best.map(|(_, layout)| layout)
    }

    pub fn height(&self) -> u16 {
        self.columns
            .iter()
            .map(|column| column.iter().fold(0_u16, |sum, &height| sum.saturating_add(height)))
            .max()
            .unwrap_or(0)
    }

    pub fn draw(self, units: &[Unit], frame: &mut Frame, area: Rect, theme: Theme, drawings: &RosterDrawings) {
        let areas = Layout::horizontal(self.columns.iter().map(|_| Constraint::Fill(1))).split(area);
        let places = self.columns.iter().zip(areas.iter()).flat_map(|(heights, column)| {
            heights.iter().scan(column.y, |top, &height| {
                Some(Rect { y: std::mem::replace(top, *top + height), height, ..*column })
            })
        });
        let mut drawings = drawings.0.borrow_mut();
        drawings.resize_with(units.len(), Default::default);
        for (((unit, body), place), drawing) in units.iter().zip(self.bodies).zip(places).zip(drawings.iter()) {
            let shows = (outline(unit, &body.tags, place), body);
            drawing.show(frame, place, theme, shows, |frame, (outline, body)| {
                let inner = outline.clone().draw(frame, place, theme);
                put_text(frame, inner, theme, &body.lines);
            });
        }
    }
}

/// Stacks panels in columns no taller than `limit`. Unless the sides may be mixed, each starts a column of its own.
fn stacked(heights: &[u16], sides: &[Side], limit: u16, mixed: bool) -> Vec<Vec<u16>> {
    let mut columns: Vec<Vec<u16>> = Vec::new();
    let mut last_side = None;
    for (&height, &side) in heights.iter().zip(sides) {
        let may_follow = mixed || last_side == Some(side);
        match columns.last_mut() {
            Some(column) if may_follow && column.iter().sum::<u16>().saturating_add(height) <= limit => {
                column.push(height)
            }
            _ => columns.push(vec![height]),
        }
        last_side = Some(side);
    }
    columns
}

fn kept_body(unit: Unit, room: usize) -> Option<Rc<Contents>> {
    Some(unit.first()?.bodies.get((selected_in(unit), room), || body(unit, room)))
}

/// Fills a panel. States that the border has no room for go inside.
fn body(unit: Unit, room: usize) -> Contents {
    let Some(member) = spokesman(unit) else { return Default::default() };
    let wrapped = |lines: &[Text]| lines.iter().flat_map(|line| wrap(line, room, 2)).collect::<Vec<_>>();
    if unit.len() > 1 {
        let details = if member.selected { member.details() } else { Vec::new() };
        let shared = &group::typical(unit).unwrap_or(member).panel().shared;
        let parts = [wrapped(shared), flow(group::members(unit), room, "   "), flow(details, room, "  ")];
        return Contents { lines: parts.concat(), tags: Text::new() };
    }
    let panel = member.panel();
    let mut body = wrapped(&panel.beside_figure(panel.lines.clone()));
    let mut tags = Text::join(member.summary.tags.iter().cloned(), "  ");
    if width(&tags) > room {
        body.extend(flow(member.summary.tags.iter().cloned(), room, "  "));
        tags = Text::new();
    }
    body.extend(flow(member.details(), room, "  "));
    Contents { lines: body, tags }
}

fn outline(unit: Unit, tags: &Text, area: Rect) -> Outline {
    let acting = unit.iter().any(|member| member.acting);
    let selected = unit.iter().any(|member| member.selected);
    let (title, token) = match unit {
        [one] => {
            let marks = Text::of(Tone::Good, if acting { "► " } else { "" }).accent(if selected { "» " } else { "" });
            (marks.plain(format_args!("{} ", one.info.label)).then(one.name()), one.token.text())
        }
        _ => (Text::of(Tone::Good, if acting { "► " } else { "" }).then(group::title(unit)), group::token(unit)),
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
    let bottom_left = clip(tags.clone(), room);
    let outline = Outline::new(border, clip(title, room.saturating_sub(6)));
    Outline { thick: acting, top_right, bottom_left, ..outline }
}
