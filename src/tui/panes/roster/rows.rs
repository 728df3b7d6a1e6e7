//! One row a combatant or group, which grows to more lines as far as there is room.

use std::rc::Rc;

use ratatui::{
    Frame,
    layout::{Constraint, Layout, Margin, Rect},
};

use super::{Member, Unit, group, label_width, selected_in, spokesman};
use crate::{
    engine::{Side, Text, Token, Tone, sort_short},
    import,
    tui::{
        outline::Outline,
        theme::Theme,
        typeset::{cells, flow, flow_after, hint, pad, put_text, width},
    },
};

/// Rows stand in two or more columns only if each can be this wide.
const LEAST_WIDTH: usize = 57;
/// Narrower rows leave the cards to the queue, and keep the room for states.
const WITH_TOKENS: usize = 70;
/// The columns are as wide as this many of the first rows need, so that a crowd costs little more than a few do.
const MEASURED: usize = 24;
/// This many lines are always allowed for the selected one's further figures, so that selecting moves no pane.
const OPENED: usize = 1;
const GAP: &str = "  ";

/// How much of a unit is shown, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Depth {
    /// The states that do not fit on the row are counted.
    OneLine,
    /// Every state is named.
    States,
    /// The states are explained, and any note is shown.
    Details,
    /// All the figures of a panel are there.
    Whole,
}

/// A shape is all that a unit's lines depend on, but for the unit.
#[derive(PartialEq)]
pub struct RowShape(Columns, Depth);

/// These are the widths of a row's columns.
#[derive(Clone, Copy, PartialEq)]
struct Columns {
    room: usize,
    labels: usize,
    names: usize,
    tokens: usize,
    vitals: usize,
    defences: usize,
}

fn title(unit: Unit) -> Text {
    if let [one] = unit { one.name() } else { group::title(unit) }
}

impl Columns {
    fn of(units: &[Unit], room: usize) -> Self {
        let lone = || units.iter().filter(|unit| unit.len() == 1);
        let has_token = units.iter().flat_map(|unit| unit.iter()).any(|member| member.token != Token::None);
        let measured = || lone().take(MEASURED).filter_map(|unit| unit.first());
        Self {
            room,
            labels: lone().map(|unit| label_width(unit)).max().unwrap_or(1),
            names: units.iter().map(|unit| width(&title(unit))).max().unwrap_or(0).min(room * 3 / 10),
            tokens: if has_token && room >= WITH_TOKENS { 3 } else { 0 },
            vitals: measured().map(|one| width(&one.panel().vitals)).max().unwrap_or(0),
            defences: measured().map(|one| width(&one.summary.defences)).max().unwrap_or(0),
        }
    }

    fn kept_lines(&self, unit: Unit, depth: Depth) -> Rc<Vec<Text>> {
        let kept =
            |first: &Member| first.rows.get((selected_in(unit), RowShape(*self, depth)), || self.lines(unit, depth));
        unit.first().map(kept).unwrap_or_default()
    }

    /// Words a unit. Its first line has the figures in their columns, and the rest follows as there is room.
    fn lines(&self, unit: Unit, depth: Depth) -> Vec<Text> {
        let Some(member) = spokesman(unit) else { return Vec::new() };
        let panel = member.panel();
        let at_least = |text: &Text, room: usize| pad(text.clone(), room.max(width(text)));
        let named = |marks| [marks, pad(title(unit), self.names), pad(group::token(unit), self.tokens)];
        let indent = self.labels + 3;

        let mut lines = if let [one] = unit {
            let (name, tags) = (Text::join(named(one.marks(self.labels)), " "), &one.summary.tags);
            if depth == Depth::OneLine && !one.info.standing {
                // How badly someone is down matters more than the figures that they had.
                return vec![as_many_as_fit(name, tags.clone(), self.room)];
            }
            let head = Text::join(
                [name, at_least(&panel.vitals, self.vitals), at_least(&one.summary.defences, self.defences)],
                " ",
            );
            let mut states = tags.clone();
            states.insert(tags.iter().take_while(|tag| is_urgent(tag)).count(), panel.pool.clone());
            if depth == Depth::OneLine {
                return vec![as_many_as_fit(head, states, self.room)];
            }
            flow_after(head, states, self.room, indent, GAP)
        } else {
            let marks = pad(Text::when(unit.iter().any(|one| one.acting), Tone::Good, "►"), self.labels + 2);
            let head = Text::join(
                named(marks).into_iter().chain(group::typical(unit).map(|one| one.summary.defences.clone())),
                " ",
            );
            let members = group::members(unit);
            if width(&head) + members.iter().map(|cell| GAP.len() + width(cell)).sum::<usize>() <= self.room {
                flow_after(head, members, self.room, indent, GAP)
            } else {
                [head].into_iter().chain(self.under(members)).collect()
            }
        };
        if depth == Depth::Whole && unit.len() > 1 {
            lines.extend(self.under(panel.rest.clone()));
        } else if depth == Depth::Whole {
            let last = lines.pop().unwrap_or_default();
            lines.extend(flow_after(last, panel.rest.iter().cloned(), self.room, indent, GAP));
        }
        if depth >= Depth::Details && (unit.len() == 1 || member.selected) {
            lines.extend(self.under(member.details()));
        }
        lines
    }

    /// Sets items in lines under a row, in line with its name.
    fn under(&self, items: Vec<Text>) -> impl Iterator<Item = Text> {
        let indent = self.labels + 3;
        let lines = flow(items, self.room.saturating_sub(indent), GAP);
        lines.into_iter().map(move |line| pad(Text::new(), indent).then(line))
    }
}

/// Says whether a state has a better claim to a row than a pool such as Power Points has.
fn is_urgent(state: &Text) -> bool {
    state.spans().first().is_some_and(|first| matches!(first.tone, Tone::Bad | Tone::Alert))
}

/// Puts states after the start of a row, and counts those that have no room.
fn as_many_as_fit(head: Text, mut states: Vec<Text>, room: usize) -> Text {
    states.retain(|state| !state.is_empty());
    let all = states.len();
    loop {
        let more = Text::when(states.len() < all, Tone::Warn, format_args!("{} more", all - states.len()));
        let tail = Text::join(states.iter().cloned().chain([more]), GAP);
        let row = Text::join([head.clone(), tail], GAP);
        if width(&row) <= room || states.pop().is_none() {
            return row;
        }
    }
}

pub struct RowLayout {
    across: usize,
    /// These are the lines of each unit. One that has no room has none.
    lines: Vec<Rc<Vec<Text>>>,
}

impl RowLayout {
    /// Shows as much as fits. Units get their first line, and then each further depth, in the order of their claims.
    pub fn fit(units: &[Unit], outer: u16, height: u16) -> Self {
        let (room, tall) = (usize::from(outer.saturating_sub(2)), usize::from(height.saturating_sub(2)));
        let across = units.len().div_ceil(tall.max(1)).clamp(1, (room / LEAST_WIDTH).max(1));
        let columns = Columns::of(units, room / across);
        let mut by_claim: Vec<_> = units.iter().copied().enumerate().collect();
        sort_short(&mut by_claim, |&(_, unit)| claim(unit));

        let mut lines = vec![Rc::<Vec<Text>>::default(); units.len()];
        let mut left = tall * across;
        let mut grow = |(place, unit): (usize, Unit), depth| {
            let Some(own) = lines.get_mut(place).filter(|own| left + own.len() > 0) else { return };
            let mut fuller = columns.kept_lines(unit, depth);
            if own.is_empty() && fuller.len() > left {
                Rc::make_mut(&mut fuller).truncate(left);
            }
            if (own.is_empty() == (depth == Depth::OneLine)) && fuller.len() <= left + own.len() {
                left = left + own.len() - fuller.len();
                *own = fuller;
            }
        };
        let selected: Vec<_> =
            by_claim.iter().copied().filter(|(_, unit)| unit.iter().any(|one| one.selected)).collect();
        let passes = [
            (&by_claim, Depth::OneLine),
            (&by_claim, Depth::States),
            (&selected, Depth::Details),
            (&selected, Depth::Whole),
        ];
        for (whose, depth) in passes {
            for &unit in whose {
                grow(unit, depth);
            }
        }
        for depth in [Depth::Details, Depth::Whole] {
            for &unit in by_claim.iter().filter(|(_, unit)| !unit.iter().any(|one| one.selected)) {
                grow(unit, depth);
            }
        }
        Self { across, lines }
    }

    pub fn height(&self) -> u16 {
        let lines: usize = self.lines.iter().map(|lines| lines.len()).sum();
        cells(lines.div_ceil(self.across).max(2) + 2 + OPENED)
    }

    pub fn draw(self, units: &[Unit], frame: &mut Frame, area: Rect, theme: Theme, game: &str) {
        let inner = area.inner(Margin::new(1, 1));
        let unseen = units.iter().zip(&self.lines).filter(|(_, lines)| lines.is_empty());
        let unseen: Vec<_> = unseen.map(|(unit, _)| labelled(unit)).collect();
        let count = Text::when(!unseen.is_empty(), Tone::Warn, format_args!("{} more: ", unseen.len()));
        let bottom_left = count.then(Text::join(unseen, ", "));
        Outline { bottom_left, ..Outline::titled("Combatants") }.draw(frame, area, theme);
        if units.is_empty() {
            let ways = [
                hint("+", "adds someone. A name is enough."),
                hint("L", "opens the library and the bestiary."),
                Text::when(import::reads_blocks_of(game), Tone::Plain, "Or paste a stat block."),
            ];
            return put_text(frame, inner.inner(Margin::new(1, 0)), theme, ways);
        }
        let mut lines = self.lines.iter().flat_map(|lines| lines.iter());
        for column in Layout::horizontal((0..self.across).map(|_| Constraint::Fill(1))).split(inner).iter() {
            put_text(frame, *column, theme, lines.by_ref().take(inner.height.into()));
        }
    }
}

/// Ranks a unit's claim to room, the best lowest: those who matter just now, then those standing, then the party.
fn claim(unit: Unit) -> (usize, bool, bool) {
    let focus = unit.iter().filter_map(|member| member.focus).min().unwrap_or(usize::MAX);
    (focus, unit.iter().all(|member| !member.info.standing), unit.iter().all(|member| member.info.side == Side::Foe))
}

/// Names a unit that has no row, with the label that selects it.
fn labelled(unit: Unit) -> Text {
    let label = unit.first().map(|first| Text::new().plain(first.info.label)).unwrap_or_default();
    Text::join([label, Text::of(Tone::Dim, title(unit))], " ")
}
