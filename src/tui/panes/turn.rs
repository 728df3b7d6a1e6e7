//! The turn pane: what the one acting can do, and what the GM might forget.

use ratatui::{
    Frame,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
};

use super::queue::{CARD, big_token};
use crate::{
    engine::{Progress, ShownHand, Slot, Text, Token, Tone, View},
    tui::{
        outline::Outline,
        theme::Theme,
        tracker::{Outlook, Prospect, sentence},
        typeset::{cells, clip, flow, pad, put_text, width, wrap},
    },
};

const LONGEST_NAME: usize = 24;
/// With this much room, a row has two chances and not one.
const ROOMY: usize = 100;

#[derive(PartialEq)]
pub struct TurnPane {
    outline: Outline,
    /// This is laid out above the lines.
    hand: Option<ShownHand>,
    lines: Vec<Text>,
}

/// The table is the capabilities, in columns.
struct Table<'a> {
    view: &'a dyn View,
    keys: usize,
    names: usize,
    room: usize,
}

impl TurnPane {
    /// Lays out as much as fits in `outer` by `height`. `menu` is the hint for the key that lists the rest.
    pub fn new(view: &dyn View, outlook: &Outlook, queue: &[Slot], menu: Text, (outer, height): (u16, u16)) -> Self {
        let room = usize::from(outer).saturating_sub(4);
        let hand = outlook.hand.clone();
        let tall = usize::from(height.saturating_sub(2 + hand_height(hand.as_ref())));
        let prospects = &outlook.prospects;
        let widest = |of: fn(&Prospect) -> Text| prospects.iter().map(|one| width(&of(one))).max().unwrap_or(0);
        let table = Table { view, keys: widest(key).max(1), names: widest(name).min(LONGEST_NAME), room };
        let reminders = flow(outlook.reminders.iter().cloned(), room.saturating_sub(table.keys + 1), "   ");
        let marked = |(at, line)| pad(Text::when(at == 0, Tone::Warn, "!"), table.keys + 1).then(line);
        let mut reminders: Vec<_> = reminders.into_iter().enumerate().map(marked).collect();

        // The reminders get at least a third of the pane, and whatever the capabilities do not need.
        let for_reminders = reminders.len().min((tall / 3).max(tall.saturating_sub(prospects.len())));
        let mut lines = table.lines(prospects, tall - for_reminders);
        let is_cut = reminders.len() > tall - lines.len().min(tall);
        reminders.truncate(tall.saturating_sub(lines.len()));
        lines.extend(reminders);
        if !outlook.applied.is_empty() && lines.len() < tall {
            let applied = pad(Text::new(), table.keys + 1).dim("Applied: ").then(outlook.applied.clone());
            lines.extend(wrap(&applied, room, table.keys + 1).into_iter().take(tall - lines.len()));
        }

        let acting = queue.iter().find(|slot| slot.progress == Progress::Acting && slot.members.contains(&outlook.who));
        let who = view.names().name(outlook.who);
        let outline = Outline {
            bottom_left: Text::when(is_cut, Tone::Dim, "more on the sheet"),
            bottom_right: menu,
            ..match acting {
                Some(slot) => Outline::new(Tone::Good, Text::join([who.plain("'s turn"), slot.remark.clone()], " · ")),
                None => Outline::new(Tone::Dim, who),
            }
        };
        Self { outline, hand, lines }
    }

    pub fn height(&self) -> u16 {
        cells(self.lines.len() + 2) + hand_height(self.hand.as_ref())
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect, theme: Theme) {
        let inner = self.outline.clone().draw(frame, area, theme);
        let [cards, rest] = Layout::vertical([Length(hand_height(self.hand.as_ref())), Fill(1)]).areas(inner);
        if let Some(hand) = self.hand.clone() {
            draw_hand(frame, cards, theme, hand);
        }
        put_text(frame, rest, theme, &self.lines);
    }
}

fn hand_height(hand: Option<&ShownHand>) -> u16 {
    if hand.is_some() { CARD.1 } else { 0 }
}

fn draw_hand(frame: &mut Frame, mut area: Rect, theme: Theme, hand: ShownHand) {
    for card in hand.cards {
        let [face, rest] = Layout::horizontal([Length(CARD.0), Fill(1)]).spacing(1).areas(area);
        big_token(frame, face, theme, Token::Card(card));
        area = rest;
    }
    put_text(frame, area, theme, wrap(&hand.worth, area.width.into(), 0));
}

fn key(prospect: &Prospect) -> Text {
    Text::of(Tone::Accent, prospect.key.as_deref().unwrap_or_default())
}

fn name(prospect: &Prospect) -> Text {
    Text::of(Tone::Strong, &prospect.capability.name)
}

impl Table<'_> {
    /// Gives each its own row, and further rows while there are any to spare. If there are too many for that, the
    /// last are only named.
    fn lines(&self, prospects: &[Prospect], tall: usize) -> Vec<Text> {
        let named = |rest: &[Prospect]| {
            let names = rest.iter().map(|one| Text::join([key(one), name(one)], " "));
            let lines = flow(names, self.room.saturating_sub(self.keys + 1), " · ");
            lines.into_iter().map(|line| pad(Text::new(), self.keys + 1).then(line)).collect::<Vec<_>>()
        };
        let splits = (1..=prospects.len().min(tall)).rev().filter_map(|count| prospects.split_at_checked(count));
        let fits = |(first, rest): &(&[Prospect], &[Prospect])| first.len() + named(rest).len() <= tall;
        let (first, rest) = splits.into_iter().find(fits).unwrap_or((&[], prospects));

        let mut spare = tall.saturating_sub(first.len() + named(rest).len());
        let mut lines = Vec::new();
        for prospect in first {
            let whole = self.rows(prospect, true);
            if whole.len() <= spare + 1 {
                spare = spare + 1 - whole.len();
                lines.extend(whole);
            } else {
                lines.extend(self.rows(prospect, false));
            }
        }
        lines.extend(named(rest));
        lines.truncate(tall);
        lines
    }

    /// Words one capability, with its chances at the right. Its figures are wrapped, or else cut.
    fn rows(&self, prospect: &Prospect, wrapped: bool) -> Vec<Text> {
        let figures = prospect.capability.figures.clone();
        let (figures, chances) = match prospect.odds(self.view) {
            Ok(None) => (figures, Text::new()),
            Ok(Some(odds)) => {
                let whom = self.view.names().names(&prospect.targets);
                let whom = if whom.is_empty() { whom } else { clip(whom, LONGEST_NAME).dim(":") };
                let shown = odds.each().take(if self.room >= ROOMY { 2 } else { 1 });
                (figures, Text::join([whom, Text::join(shown, "  ")], " "))
            }
            Err(why) => (Text::join([Text::of(Tone::Warn, sentence(why)), figures], " · "), Text::new()),
        };
        let start = pad(key(prospect), self.keys + 1).then(pad(name(prospect), self.names)).plain("  ");
        let indent = width(&start);
        let room = self.room.saturating_sub(indent + width(&chances) + 2 * usize::from(!chances.is_empty())).max(1);
        let mut parts = if wrapped { wrap(&figures, room, 0) } else { vec![figures] }.into_iter();
        let first = start.then(pad(parts.next().unwrap_or_default(), room));
        let under = parts.map(|part| pad(Text::new(), indent).then(part));
        [Text::join([first, chances], "  ")].into_iter().chain(under).collect()
    }
}
