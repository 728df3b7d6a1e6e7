//! Where each pane goes.

use ratatui::{
    Frame,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
};

use super::{Mode, Page, Tracker};
use crate::{
    encounter::Typing,
    engine::{AnswerKind, Text, Tone},
    tui::{
        panes::{
            bars, command_line::CommandPane, form::FormPane, help, log, pages, picker, question::QuestionPane, queue,
            roster::RosterPane,
        },
        theme::Theme,
        typeset::{cells, hint, put_text, wrap},
    },
};

/// From this width on, the log stands beside the board instead of under it.
const WIDE: u16 = 150;
/// A question never leaves the log fewer rows than this.
const LEAST_LOG: u16 = 5;

/// The dock is what stands between the board and the key bar.
enum Dock<'a> {
    None,
    Question(QuestionPane),
    Form(FormPane<'a>),
    Line(CommandPane<'a>),
}

impl Tracker {
    pub fn draw(&mut self, frame: &mut Frame, theme: Theme) {
        let area = frame.area();
        let room = usize::from(area.width).saturating_sub(2);
        // A form says for itself why it was refused.
        let quiet = self.notice.is_empty() || matches!(self.mode, Mode::Form(_));
        let said = [if quiet { &self.advice() } else { &self.notice }, &self.alert];
        let notice: Vec<_> =
            said.into_iter().filter(|text| !text.is_empty()).flat_map(|text| wrap(text, room, 0)).collect();
        let key_rows =
            if matches!(self.mode, Mode::Board | Mode::Label(_)) && self.view().question().is_none() { 2 } else { 1 };
        let heights = [Length(1), Fill(1), Length(cells(notice.len()).min(4)), Length(key_rows)];
        let [top, body, foot, keys] = Layout::vertical(heights).areas(area);

        bars::header(frame, top, theme, self.session.encounter(), self.header_notes(), &self.session.status());
        put_text(frame, foot, theme, notice.into_iter().map(|line| Text::new().plain(" ").then(line)));
        let (hints, pinned) = self.hints();
        bars::key_bar(frame, keys, theme, hints, pinned);

        self.page_height = body.height.saturating_sub(2).into();
        let view = self.session.encounter().view();
        match &mut self.mode {
            Mode::Log(open) => log::draw_whole(frame, body, theme, open),
            Mode::Page(Page::Help, scroll) => pages::page(
                frame,
                body,
                theme,
                &Text::of(Tone::Strong, "Help"),
                help::lines(view, &self.keys, room - 2),
                scroll,
            ),
            Mode::Page(Page::Sheet, scroll) => pages::sheet(frame, body, theme, view, self.selected, scroll),
            Mode::Page(Page::Aftermath, scroll) => {
                let last = self.session.encounter().steps().saturating_sub(1);
                let tally = self
                    .session
                    .encounter()
                    .log()
                    .skip_while(|(step, _)| *step < last)
                    .flat_map(|(_, line)| wrap(&line, room - 2, 4));
                pages::page(
                    frame,
                    body,
                    theme,
                    &Text::of(Tone::Strong, &self.session.encounter().title),
                    tally.collect(),
                    scroll,
                )
            }
            Mode::Page(Page::Forecast, scroll) => {
                let lines = self.forecast.iter().flat_map(|job| pages::forecast_lines(job, room - 2)).collect();
                pages::page(frame, body, theme, &Text::of(Tone::Strong, "Forecast"), lines, scroll)
            }
            Mode::Recap(draft) => pages::recap(frame, body, theme, draft, self.session.encounter()),
            Mode::Rescue(open) => pages::rescue(frame, body, theme, open),
            Mode::Pick(open) => picker::draw(frame, body, theme, open, self.session.encounter()),
            _ => self.draw_board(frame, body, theme),
        }
    }

    fn draw_board(&mut self, frame: &mut Frame, area: Rect, theme: Theme) {
        let view = self.session.encounter().view();
        let wide = area.width >= WIDE;
        let [main, side] =
            Layout::horizontal([Fill(1), Length(if wide { area.width / 20 * 9 } else { 0 })]).areas(area);
        let dock = self.dock(main.width);
        let dock_height = match &dock {
            Dock::None => 0,
            Dock::Question(pane) => pane.height(),
            Dock::Form(pane) => pane.height(),
            Dock::Line(pane) => pane.height(),
        };

        // The board keeps its size while docks come and go, unless one needs more than the log had.
        let queue_width = if area.width >= 100 { 26 } else { 21 };
        let usual = frame.area().height.saturating_sub(2);
        let allotted = if wide { usual.saturating_sub(8) } else { usual - (usual * 3 / 10).max(LEAST_LOG + 3) };
        // While aiming, it is the target that the GM needs to see.
        let shown = match &dock {
            Dock::Form(pane) if !pane.targets().is_empty() => pane.targets(),
            _ => self.selected.as_slice(),
        };
        let slots = view.queue();
        let roster = RosterPane::new(view, &slots, shown, main.width.saturating_sub(queue_width), allotted);
        let reserved = if matches!(dock, Dock::Question(_)) && !wide { LEAST_LOG } else { 0 };
        let wanted = if wide { main.height } else { roster.height().max(queue::height(&slots)).min(allotted) };
        let board_height = wanted.min(main.height.saturating_sub(dock_height + reserved));

        let rows = [Length(board_height), Fill(1), Length(dock_height)];
        let [board, under, docked] = Layout::vertical(rows).areas(main);
        let [left, right] = Layout::horizontal([Length(queue_width), Fill(1)]).areas(board);
        queue::draw(frame, left, theme, view, &slots);
        let mut scroll = self.roster_scroll;
        let spare = roster.draw(frame, right, theme, &mut scroll);
        if wide && spare.height >= 8 {
            pages::sheet(frame, spare, theme, view, self.selected, &mut 0);
        }
        log::draw_latest(frame, if wide { side } else { under }, theme, self.session.encounter());
        match dock {
            Dock::None => {}
            Dock::Question(pane) => pane.draw(frame, docked, theme),
            Dock::Form(pane) => pane.draw(frame, docked, theme),
            Dock::Line(pane) => pane.draw(frame, docked, theme),
        }
        self.roster_scroll = scroll;
    }

    fn dock(&self, width: u16) -> Dock<'_> {
        let preview = |line: &str| self.session.encounter().preview(line, self.driver());
        match (&self.mode, self.view().prompt()) {
            (Mode::Form(open), _) => {
                let form = self.view().form(&open.draft);
                let preview = if form.lacking().is_some() { Ok(Vec::new()) } else { preview(&form.line) };
                Dock::Form(FormPane::new(open, form, preview, &self.notice, width))
            }
            (Mode::Confirm(prompt, _), _) => Dock::Question(QuestionPane::open(prompt, false, false, width)),
            (Mode::Line(line), prompt) => Dock::Line(CommandPane::new(line, self.view(), prompt, width)),
            (Mode::Answer(entry, text), Some(prompt)) => {
                let asked =
                    if prompt.entry.is_some() { None } else { self.session.encounter().leads_to_typing(self.driver()) };
                // Half a card is no mistake yet.
                let outcome = if entry.kind == AnswerKind::Card { Ok(Vec::new()) } else { preview(&entry.line(text)) };
                Dock::Question(QuestionPane::typing(&asked.unwrap_or(prompt), text, outcome, width))
            }
            (_, Some(prompt)) => Dock::Question(QuestionPane::open(
                &prompt,
                self.typed_answer_ahead().is_some(),
                self.is_guarded(),
                width,
            )),
            (_, None) => Dock::None,
        }
    }

    fn header_notes(&self) -> Text {
        let typed = match self.table.typed {
            _ if self.typing_now => "typing dice",
            Typing::Nobody => "",
            Typing::Party => "party's dice",
            Typing::Everyone => "table's dice",
        };
        let forecast = self.forecast.as_ref().filter(|_| !matches!(self.mode, Mode::Page(Page::Forecast, _)));
        let forecast = forecast.map(|job| match job.outcome() {
            Some(_) => hint("F", "is ready"),
            None => hint("F", format_args!("{:.0}%", job.progress() * 100.0)),
        });
        Text::join(
            [
                forecast.unwrap_or_default(),
                Text::of(Tone::Accent, typed),
                Text::of(Tone::Accent, if self.table.real_deck { "real deck" } else { "" }),
            ],
            " · ",
        )
    }
}
