//! `highcard watch`: the players' screen. All that it draws comes from a [`PlayerView`](crate::encounter::PlayerView).

mod banner;
mod sides;
mod spotlight;

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    time::Duration,
};

use anyhow::Result;
use ratatui::{
    Frame,
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect,
    },
};

use super::{
    Message, input, keymap, layouts,
    panes::{log, track, track::TrackPane},
    terminal::Screen,
    theme::Theme,
    typeset::{pad, put_text, width},
};
use crate::{
    encounter::PlayerView,
    engine::{Text, Tone, players::PublicBoard},
    store::{Feed, Freshness},
};

const LOOK_EVERY: Duration = Duration::from_millis(100);
/// From this width on, the log stands beside the combatants instead of under them.
const WIDE: u16 = 150;
/// From this height on, a chase has large cards, under the name of the one acting.
const TALL: u16 = 32;
const NAME_ROWS: usize = 3;
const LEAST_LOG: u16 = 5;

pub fn run(mut feed: Feed, theme: Theme) -> Result<()> {
    let (sender, messages) = mpsc::channel();
    let mut screen = Screen::enter(sender)?;
    let mut disturbed = true;
    loop {
        if feed.refresh() || disturbed {
            screen.draw(|frame| draw(frame, theme, feed.player_view.as_ref(), feed.freshness))?;
        }
        disturbed = true;
        match messages.recv_timeout(LOOK_EVERY) {
            Err(RecvTimeoutError::Timeout) => disturbed = false,
            Ok(Message::Stop) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
            Ok(Message::Resumed) => screen.retake()?,
            Ok(Message::Input(_)) => screen.measure()?,
            Ok(Message::Keys(keys)) if keys.len() < input::SHORTEST_PASTE => {
                for key in keys {
                    match keymap::name(layouts::in_latin(key)).as_str() {
                        "q" | "Ctrl-c" => return Ok(()),
                        "Ctrl-z" => screen.suspend()?,
                        "Ctrl-l" => screen.clear()?,
                        _ => {}
                    }
                }
            }
            Ok(_) => {}
        }
    }
}

pub fn draw(frame: &mut Frame, theme: Theme, player_view: Option<&PlayerView>, freshness: Freshness) {
    let area = frame.area();
    if let Some(player_view) = player_view {
        let face = if area.height >= TALL { track::LARGE } else { track::SMALL };
        let row = TrackPane::new(&player_view.board.track, face, area.width.saturating_sub(2), NAME_ROWS);
        // On a short screen a chase takes the place of the large name.
        let is_crowded = row.height() > 0 && area.height < TALL;
        let lit_height = if is_crowded {
            spotlight::LEAST
        } else {
            spotlight::height(Rect { height: area.height - row.height(), ..area })
        };
        let heights = [Length(1), Length(lit_height), Length(row.height()), Fill(1)];
        let [top, lit, chase, rest] = Layout::vertical(heights).areas(area);
        row.draw(frame, chase.inner(Margin::new(1, 0)), theme);
        header(frame, top, theme, player_view, freshness);
        spotlight::draw(frame, lit, theme, &player_view.board);
        let [people, lines] = if area.width >= WIDE {
            Layout::horizontal([Fill(3), Fill(2)]).areas(rest)
        } else {
            let wanted = sides::height(&player_view.board, rest.width, rest.height.saturating_sub(LEAST_LOG));
            Layout::vertical([Length(wanted), Fill(1)]).areas(rest)
        };
        sides::draw(frame, people, theme, &player_view.board);
        log::draw_plain(frame, lines, theme, player_view.log.get(player_view.preparation..).unwrap_or_default());
    } else {
        let lines =
            [Text::of(Tone::Strong, "Waiting for the GM to deal or show a fight"), Text::of(Tone::Dim, "q quits")];
        put_text(frame, area.centered(Length(42), Length(2)), theme, lines);
    }
    theme.finish(frame.buffer_mut());
}

fn header(frame: &mut Frame, area: Rect, theme: Theme, player_view: &PlayerView, freshness: Freshness) {
    let stale = |why| Text::of(Tone::Alert, format_args!(" STALE: {why} "));
    let state = match freshness {
        Freshness::Live => Text::of(Tone::Good, "live"),
        Freshness::Unattended => stale("the tracker is not on this fight"),
        Freshness::Unsaved => stale("the tracker cannot save"),
        Freshness::Unreadable => stale("the fight cannot be read"),
    };
    let PublicBoard { round, status, .. } = &player_view.board;
    let figures = [Text::when(round.has_begun(), Tone::Strong, round)]
        .into_iter()
        .chain(status.iter().filter(|_| freshness == Freshness::Live).cloned());
    let right = Text::join(figures.chain([state]), " · ");
    let title = Text::of(Tone::Strong, &player_view.title).dim(format_args!(" · {}", player_view.board.rules));
    let left = pad(title, usize::from(area.width).saturating_sub(width(&right) + 3));
    put_text(frame, area, theme, [Text::new().plain(" ").then(left).plain(" ").then(right)]);
}
