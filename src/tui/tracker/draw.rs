//! The whole screen: the header, the board or a page, any notice, and the key bar.

use ratatui::{
    Frame,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
    widgets::Clear,
};

use super::{Mode, Page, Tracker};
use crate::{
    encounter::Typing,
    engine::{Text, Tone},
    tui::{
        memo::Drawing,
        panes::{amend, bars, help, log, pages, picker, roster::RosterDrawings, turn::TurnPane},
        theme::Theme,
        typeset::{cells, hint, put_text, wrap},
    },
};

/// From this height on, the key bar has two rows during a fight, as it always has before one.
const TALL: u16 = 32;

/// These are the panes that often stay as they are when the fight changes.
#[derive(Default)]
pub struct Drawings {
    pub roster: RosterDrawings,
    pub turn: Drawing<TurnPane>,
    key_bar: Drawing<(Vec<Text>, Vec<Text>)>,
}

impl Tracker {
    pub fn draw(&mut self, frame: &mut Frame, theme: Theme) {
        let area = frame.area();
        let room = usize::from(area.width).saturating_sub(2);
        // A form says for itself why it was refused.
        let quiet = self.notice.is_empty() || matches!(self.mode, Mode::Form(_));
        let said = [if quiet { &self.advice() } else { &self.notice }, &self.alert, &self.owed()];
        let notice: Vec<_> =
            said.into_iter().filter(|text| !text.is_empty()).flat_map(|text| wrap(text, room, 0)).collect();
        let is_at_rest = matches!(self.mode, Mode::Board | Mode::Label(_)) && self.view().question().is_none();
        let key_rows = if is_at_rest && (area.height >= TALL || !self.view().round().has_begun()) { 2 } else { 1 };
        let heights = [Length(1), Fill(1), Length(cells(notice.len()).min(4)), Length(key_rows)];
        let [_, body, foot, keys] = Layout::vertical(heights).areas(area);

        self.draw_header(frame, theme);
        put_text(frame, foot, theme, notice.into_iter().map(|line| Text::new().plain(" ").then(line)));
        self.drawings.key_bar.show(frame, keys, theme, self.hints(), |frame, (hints, pinned)| {
            bars::key_bar(frame, keys, theme, hints, pinned);
        });

        let driver = self.driver();
        self.page_height = body.height.saturating_sub(2).into();
        let view = self.session.encounter().view();
        match &mut self.mode {
            Mode::Amend(open) => amend::draw(frame, body, theme, open, driver),
            Mode::Log(open) => log::draw_whole(frame, body, theme, open),
            Mode::Help(open) => help::draw(frame, body, theme, open, view, &self.keys),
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

    pub fn draw_header(&self, frame: &mut Frame, theme: Theme) {
        let top = Rect { height: 1, ..frame.area() };
        self.shown.header.show(
            frame,
            top,
            theme,
            (self.header_notes(), self.session.status()),
            |frame, (notes, status)| {
                frame.render_widget(Clear, top);
                bars::header(frame, top, theme, self.session.encounter(), notes.clone(), status);
            },
        );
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
