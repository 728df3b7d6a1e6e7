//! The combatants: a panel each where there is room, and a row each where there is not.

mod folded;
mod panels;

use ratatui::{Frame, layout::Rect};

use crate::{
    table::{Id, Panel, Progress, Seat, Side, Text, Token, Tone, View},
    tui::{
        theme::Theme,
        typeset::{clip, flow, pad, width},
    },
};

/// A larger group is listed by state, which takes far fewer rows.
const LARGEST_GRID: usize = 9;

/// Everyone in the order shown: the party, then the foes.
pub fn seated(view: &dyn View) -> Vec<Seat> {
    let mut seats = view.seats();
    seats.sort_by_key(|seat| seat.side != Side::Party);
    seats
}

/// One combatant, with all that is shown of them.
struct Member {
    seat: Seat,
    panel: Panel,
    token: Token,
    acting: bool,
    selected: bool,
}

/// A lone combatant, or a group that is alike enough to share its figures.
type Block<'a> = &'a [Member];

pub struct Roster {
    members: Vec<Member>,
    width: u16,
    plan: Option<panels::Plan>,
}

impl Roster {
    /// Chooses how to show everyone in `width` by `height`.
    pub fn plan(view: &dyn View, selected: &[Id], width: u16, height: u16) -> Self {
        let queue = view.queue();
        let member = |seat: Seat| {
            let slot = queue.iter().find(|slot| slot.members.contains(&seat.id));
            let (token, acting) =
                slot.map_or((Token::None, false), |slot| (slot.token, slot.progress == Progress::Acting));
            Member { panel: view.panel(seat.id), token, acting, selected: selected.contains(&seat.id), seat }
        };
        let members: Vec<_> = seated(view).into_iter().map(member).collect();
        Self { plan: panels::Plan::fit(&blocks(&members), width, height), members, width }
    }

    pub fn height(&self) -> u16 {
        self.plan.as_ref().map_or_else(|| folded::height(&blocks(&self.members), self.width), panels::Plan::height)
    }

    /// Gives back the part of `area` that it did not need.
    pub fn draw(&self, frame: &mut Frame, area: Rect, theme: Theme, scroll: &mut usize) -> Rect {
        let blocks = blocks(&self.members);
        let used = match self.plan.as_ref().filter(|plan| plan.height() <= area.height) {
            Some(plan) => plan.draw(&blocks, frame, area, theme),
            None => folded::draw(&blocks, frame, area, theme, scroll),
        };
        Rect { y: area.y + used, height: area.height.saturating_sub(used), ..area }
    }
}

fn blocks(members: &[Member]) -> Vec<Block<'_>> {
    let together = |a: &Member, b: &Member| {
        let one_group = a.seat.group.is_some() && a.seat.group == b.seat.group && a.seat.side == b.seat.side;
        one_group && a.panel.badge.is_empty() && b.panel.badge.is_empty()
    };
    members.chunk_by(together).collect()
}

impl Member {
    /// `►» 3`: whose turn it is and who is selected differ by a character, not only by a colour.
    fn marks(&self, label_width: usize) -> Text {
        Text::of(Tone::Good, if self.acting { "►" } else { " " }).accent(if self.selected { "»" } else { " " }).toned(
            if self.selected { Tone::Accent } else { Tone::Plain },
            format_args!("{:>label_width$}", self.seat.label),
        )
    }

    fn tone(&self) -> Tone {
        match (self.selected, self.seat.standing) {
            (true, _) => Tone::Selected,
            (_, true) => self.seat.side.tone(),
            _ => Tone::Dim,
        }
    }

    fn name(&self) -> Text {
        Text::join([Text::of(self.tone(), &self.seat.name), self.panel.badge.clone()], " ")
    }

    /// `#3` for Raider 3, where the group's name stands above.
    fn short_name(&self) -> Text {
        let number =
            self.seat.group.as_ref().and_then(|group| self.seat.name.strip_prefix(&*group.name)?.strip_prefix(' '));
        number.map_or_else(|| clip(self.name(), 12), |number| Text::of(self.tone(), format_args!("#{number}")))
    }
}

fn label_width(block: Block) -> usize {
    block.iter().map(|member| member.seat.label.to_string().len()).max().unwrap_or(1)
}

/// `Raider 3/5`: how many of a group still stand.
fn group_title(block: Block) -> Text {
    let Some((first, group)) = block.first().and_then(|first| Some((first, first.seat.group.as_ref()?))) else {
        return Text::new();
    };
    let standing = block.iter().filter(|member| member.seat.standing).count();
    let count = if standing == block.len() { format!(" ×{standing}") } else { format!(" {standing}/{}", block.len()) };
    Text::of(if standing > 0 { first.seat.side.tone() } else { Tone::Dim }, &group.name).plain(count)
}

/// The member whose figures stand for the group's: the selected one, or else the first standing.
fn spokesman<'a>(block: Block<'a>) -> Option<&'a Member> {
    block.iter().min_by_key(|member| (!member.selected, !member.seat.standing))
}

fn group_token(block: Block) -> Text {
    block.iter().map(|member| member.token.text()).find(|token| !token.is_empty()).unwrap_or_default()
}

/// A group's members side by side, each with what is most urgent about them.
fn grid(block: Block, room: usize) -> Vec<Text> {
    if block.len() > LARGEST_GRID || block.iter().all(|member| !member.seat.standing) {
        return by_state(block, room);
    }
    let labels = label_width(block);
    let names = block.iter().map(|member| width(&member.short_name())).max().unwrap_or(0);
    let cell = |member: &Member| {
        let state =
            Text::join([member.panel.brief.clone(), member.panel.tags.first().cloned().unwrap_or_default()], " ");
        let more = Text::of(Tone::Dim, if member.panel.tags.len() > 1 { "+" } else { "" });
        Text::join([member.marks(labels), pad(member.short_name(), names), state.then(more)], " ")
    };
    let cells: Vec<_> = block.iter().map(cell).collect();
    // Room for one short state is always kept, so that the grid does not shift at the first one.
    let widest = cells.iter().map(width).max().unwrap_or(0).max(labels + names + 10).min(room).max(1);
    let across = room / widest;
    if across < 2 {
        return flow(cells, room, " ");
    }
    let rows = cells
        .chunks(across)
        .map(|row| row.iter().fold(Text::new(), |line, cell| line.then(pad(cell.clone(), room / across))));
    rows.collect()
}

/// `ready 71-74 76   SHAKEN 75`: a mob's labels, gathered by how they stand.
fn by_state(block: Block, room: usize) -> Vec<Text> {
    let mut states: Vec<(Text, Vec<&Member>)> = Vec::new();
    for member in block {
        let state = Text::join([member.panel.brief.clone()].into_iter().chain(member.panel.tags.iter().cloned()), " ");
        match states.iter_mut().find(|(known, _)| *known == state) {
            Some((_, members)) => members.push(member),
            None => states.push((state, vec![member])),
        }
    }
    states.sort_by_key(|(state, _)| !state.is_empty());
    let items = states.into_iter().map(|(state, members)| {
        if state.is_empty() { Text::of(Tone::Dim, "ready") } else { state }.plain(" ").then(label_runs(&members))
    });
    flow(items, room.saturating_sub(2), "   ").into_iter().map(|line| Text::new().plain("  ").then(line)).collect()
}

/// `71-74 »75 76`: runs are written as a command takes them.
fn label_runs(members: &[&Member]) -> Text {
    let label =
        |member: &Member| Text::when(member.selected, Tone::Accent, "»").toned(member.tone(), member.seat.label);
    let runs = members.chunk_by(|a, b| a.seat.label.precedes(b.seat.label) && !a.selected && !b.selected);
    let each = runs.map(|run| match run {
        [first, _, .., last] => label(first).toned(first.tone(), "-").then(label(last)),
        _ => Text::join(run.iter().map(|member| label(member)), " "),
    });
    Text::join(each, " ")
}
