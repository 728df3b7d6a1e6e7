//! Where the panes of the board go.
//!
//! The queue and the combatants are at the top. Under them are the log and the dock, which is the turn pane, or else
//! the question, form or list that has the keyboard. Each part's share grows with the terminal, and never shrinks.

use ratatui::{
    Frame,
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect,
    },
};

use super::{Menu, Mode, Tracker};
use crate::{
    engine::{AnswerKind, Track},
    tui::{
        panes::{
            command_line::CommandPane, form::FormPane, log, menu, pages, question::QuestionPane, queue,
            roster::RosterPane, track, track::TrackPane, turn::TurnPane,
        },
        theme::Theme,
    },
};

/// From this width on, the log stands beside the dock instead of above it. Each is then as wide as a small terminal.
const WIDE: u16 = 160;
const LEAST_QUEUE: u16 = 21;
const LEAST_LOG: u16 = 7;
const LEAST_TURN: u16 = 5;
/// A question never leaves the log fewer rows than this.
const LOG_AT_QUESTION: u16 = 5;
/// A pane with fewer rows than this is all frame.
const SMALLEST_PANE: u16 = 3;
/// From this height on, a chase has whole cards.
const TALL_FOR_CARDS: u16 = 34;
const LEAST_MENU: u16 = 12;
/// The selected one's sheet fills a gap that is at least this tall.
const LEAST_SHEET: u16 = 6;

/// The dock is what stands between the log and the key bar.
enum Dock<'a> {
    Turn,
    Question(QuestionPane),
    Form(FormPane<'a>),
    Line(CommandPane<'a>),
    Menu(&'a Menu),
}

impl Tracker {
    pub(super) fn draw_board(&self, frame: &mut Frame, area: Rect, theme: Theme) {
        let encounter = self.session.encounter();
        let view = encounter.view();
        let (area, track_height) = draw_track(frame, area, theme, &view.track());
        let is_wide = area.width >= WIDE;
        let dock_width = if is_wide { area.width / 2 } else { area.width };
        let dock = self.dock(dock_width);
        let dock_height = match &dock {
            Dock::Turn => 0,
            Dock::Question(pane) => pane.height(),
            Dock::Form(pane) => pane.height(),
            Dock::Line(pane) => pane.height(),
            Dock::Menu(_) => LEAST_MENU,
        };

        // The top keeps its size while docks and notices come and go, unless they need more than all the rest.
        let usual = frame.area().height.saturating_sub(2 + track_height);
        let log_share = (usual / 4).max(if track_height > 0 { LOG_AT_QUESTION } else { LEAST_LOG });
        let turn_share = (usual / 6).max(LEAST_TURN + u16::from(track_height > 0));
        let top_share = usual.saturating_sub(if is_wide { log_share.max(usual / 3) } else { log_share + turn_share });
        let kept_for_log = if matches!(dock, Dock::Question(_)) && !is_wide { LOG_AT_QUESTION } else { 0 };
        let most_top = top_share.max(LEAST_TURN).min(area.height.saturating_sub(dock_height + kept_for_log));

        let slots = self.slots();
        let queue_width = self.queue_width().clamp(LEAST_QUEUE, (area.width / 4).max(LEAST_QUEUE));
        // While aiming, it is the target that the GM needs to see.
        let selected = match &dock {
            Dock::Form(pane) if !pane.targets().is_empty() => pane.targets(),
            _ => self.selected.as_slice(),
        };
        let room = (area.width.saturating_sub(queue_width), most_top);
        let roster = RosterPane::new(view, self.cast(), selected, self.in_focus(), room);
        let mut top_height = roster.height().max(queue::height(slots)).min(most_top);
        let under_top = area.height.saturating_sub(top_height + dock_height);
        if under_top < SMALLEST_PANE && !is_wide {
            top_height += under_top;
        }
        let [top, rest] = Layout::vertical([Length(top_height), Fill(1)]).areas(area);
        let [left, right] = Layout::horizontal([Length(queue_width), Fill(1)]).areas(top);
        self.shown.queue.show(frame, left, theme, (), |frame, ()| queue::draw(frame, left, theme, view, slots));
        roster.draw(frame, right, theme, &self.drawings.roster);

        let [column, beside] = Layout::horizontal([Length(dock_width), Fill(1)]).areas(rest);
        let most_turn = if is_wide { rest.height } else { rest.height.saturating_sub(log_share).max(LEAST_TURN) };
        let turn = matches!(dock, Dock::Turn).then(|| self.turn_pane((dock_width, most_turn))).flatten();
        let dock_height = match (&dock, &turn) {
            (_, Some(pane)) => pane.height(),
            (Dock::Menu(_), _) => most_turn.max(dock_height),
            _ => dock_height,
        };
        let [above, docked] = Layout::vertical([Fill(1), Length(dock_height)]).areas(column);
        let for_log = if is_wide { beside } else { above };
        self.shown.log.show(frame, for_log, theme, (), |frame, ()| log::draw_latest(frame, for_log, theme, encounter));
        if is_wide && above.height >= LEAST_SHEET {
            pages::sheet(frame, above, theme, view, selected.first().copied(), &mut 0);
        }
        match (dock, turn) {
            (_, Some(pane)) => {
                self.drawings.turn.show(frame, docked, theme, pane, |frame, pane| pane.draw(frame, docked, theme))
            }
            (Dock::Turn, None) => {}
            (Dock::Question(pane), _) => pane.draw(frame, docked, theme),
            (Dock::Form(pane), _) => pane.draw(frame, docked, theme),
            (Dock::Line(pane), _) => pane.draw(frame, docked, theme),
            (Dock::Menu(open), _) => menu::draw(frame, docked, theme, open),
        }
    }

    fn turn_pane(&self, size: (u16, u16)) -> Option<TurnPane> {
        let menu = self.own_hint("Space", "chooses");
        Some(TurnPane::new(self.view(), Option::as_ref(&self.outlook())?, self.slots(), menu, size))
    }

    fn dock(&self, width: u16) -> Dock<'_> {
        let preview = |line: &str| self.session.encounter().preview(line, self.driver());
        match (&self.mode, self.view().prompt()) {
            (Mode::Form(open), _) => {
                let form = self.form(&open.draft);
                let preview = if form.lacking().is_some() { Ok(Vec::new()) } else { preview(&form.line) };
                Dock::Form(FormPane::new(open, form, preview, &self.notice, width))
            }
            (Mode::Menu(open), _) => Dock::Menu(open),
            (Mode::Confirm(prompt, _), _) => Dock::Question(QuestionPane::open(prompt, false, false, width)),
            (Mode::Line(line), prompt) => Dock::Line(CommandPane::new(line, self.view(), prompt, width)),
            (Mode::Answer(entry, text), Some(prompt)) => {
                let asked =
                    if prompt.entry.is_some() { None } else { self.session.encounter().leads_to_typing(self.driver()) };
                // Half a card is no mistake yet.
                let outcome = if entry.kind == AnswerKind::Card || text.is_empty() {
                    Ok(Vec::new())
                } else {
                    preview(&entry.line(text))
                };
                Dock::Question(QuestionPane::typing(&asked.unwrap_or(prompt), text, outcome, width))
            }
            (_, Some(prompt)) => Dock::Question(QuestionPane::open(
                &prompt,
                self.typed_answer_ahead().is_some(),
                self.is_guarded(),
                width,
            )),
            (_, None) => Dock::Turn,
        }
    }
}

/// Draws a chase across the top, if there is one. It gives the rest of the area, and the rows that it took.
fn draw_track(frame: &mut Frame, area: Rect, theme: Theme, track: &Track) -> (Rect, u16) {
    let (face, name_rows) = if frame.area().height >= TALL_FOR_CARDS { (track::SMALL, 3) } else { (track::FLAT, 2) };
    let pane = TrackPane::new(track, face, area.width.saturating_sub(2), name_rows);
    let [top, rest] = Layout::vertical([Length(pane.height()), Fill(1)]).areas(area);
    pane.draw(frame, top.inner(Margin::new(1, 0)), theme);
    (rest, top.height)
}
