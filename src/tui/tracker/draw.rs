//! Where each pane goes.

use ratatui::{
    Frame,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
};

use super::{Mode, Page, Source, Tracker};
use crate::{
    encounter::Typing,
    store::Status,
    table::{EntryKind, Text, Tone},
    tui::{
        keymap::{Action, BINDINGS},
        panes::{
            command_line, forecast, form, header, help, key_bar, log, page, picker, question, queue, recap, rescue,
            roster::Roster, sheet,
        },
        theme::Theme,
        typeset::{cells, hint, put_text, wrap},
    },
};

/// From this width on, the log stands beside the board instead of under it.
const WIDE: u16 = 150;
/// A question never leaves the log less than this.
const LEAST_LOG: u16 = 5;

/// What stands between the board and the key bar.
enum Dock<'a> {
    None,
    Question(question::Pane),
    Form(form::Pane<'a>),
    Line(command_line::Pane<'a>),
}

impl Tracker {
    pub fn draw(&mut self, frame: &mut Frame, theme: Theme, status: &Status) {
        let area = frame.area();
        let room = usize::from(area.width).saturating_sub(2);
        // A form says for itself why it was refused.
        let quiet = self.notice.is_empty() || matches!(self.mode, Mode::Form(_));
        let said = [(!quiet).then_some(&self.notice), (!self.alert.is_empty()).then_some(&self.alert)];
        let notice: Vec<_> = said.into_iter().flatten().flat_map(|text| wrap(text, room, 0)).collect();
        let key_rows =
            if matches!(self.mode, Mode::Board | Mode::Label(_)) && self.view().stop().is_none() { 2 } else { 1 };
        let heights = [Length(1), Fill(1), Length(cells(notice.len()).min(4)), Length(key_rows)];
        let [top, body, foot, keys] = Layout::vertical(heights).areas(area);

        header::draw(frame, top, theme, &self.encounter, self.header_notes(), status);
        put_text(frame, foot, theme, notice.into_iter().map(|line| Text::new().plain(" ").then(line)));
        let (hints, pinned) = self.hints();
        key_bar::draw(frame, keys, theme, hints, pinned);

        self.page_height = body.height.saturating_sub(2).into();
        let view = self.encounter.view();
        match &mut self.mode {
            Mode::Log(open) => log::draw_whole(frame, body, theme, open),
            Mode::Page(Page::Help, scroll) => {
                page::draw(frame, body, theme, &Text::of(Tone::Strong, "Help"), help::lines(view, room - 2), scroll)
            }
            Mode::Page(Page::Sheet, scroll) => sheet::draw(frame, body, theme, view, self.selected, scroll),
            Mode::Page(Page::Aftermath, scroll) => {
                let last = self.encounter.steps().saturating_sub(1);
                let tally = self
                    .encounter
                    .log()
                    .skip_while(|(step, _)| *step < last)
                    .flat_map(|(_, line)| wrap(&line, room - 2, 4));
                page::draw(frame, body, theme, &Text::of(Tone::Strong, &self.encounter.title), tally.collect(), scroll)
            }
            Mode::Page(Page::Forecast, scroll) => {
                let lines = self.forecast.iter().flat_map(|job| forecast::lines(job, room - 2)).collect();
                page::draw(frame, body, theme, &Text::of(Tone::Strong, "Forecast"), lines, scroll)
            }
            Mode::Recap(draft) => recap::draw(frame, body, theme, draft, &self.encounter),
            Mode::Rescue(open) => rescue::draw(frame, body, theme, open),
            Mode::Pick(open) => picker::draw(frame, body, theme, open),
            _ => self.draw_board(frame, body, theme),
        }
    }

    fn draw_board(&mut self, frame: &mut Frame, area: Rect, theme: Theme) {
        let view = self.encounter.view();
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
        let roster = Roster::plan(view, shown, main.width.saturating_sub(queue_width), allotted);
        let reserved = if matches!(dock, Dock::Question(_)) && !wide { LEAST_LOG } else { 0 };
        let wanted = if wide { main.height } else { roster.height().max(queue::height(view)).min(allotted) };
        let board_height = wanted.min(main.height.saturating_sub(dock_height + reserved));

        let rows = [Length(board_height), Fill(1), Length(dock_height)];
        let [board, under, docked] = Layout::vertical(rows).areas(main);
        let [left, right] = Layout::horizontal([Length(queue_width), Fill(1)]).areas(board);
        queue::draw(frame, left, theme, view);
        let mut scroll = self.roster_scroll;
        let spare = roster.draw(frame, right, theme, &mut scroll);
        if wide && spare.height >= 8 {
            sheet::draw(frame, spare, theme, view, self.selected, &mut 0);
        }
        log::draw_latest(frame, if wide { side } else { under }, theme, &self.encounter);
        match dock {
            Dock::None => {}
            Dock::Question(pane) => pane.draw(frame, docked, theme),
            Dock::Form(pane) => pane.draw(frame, docked, theme),
            Dock::Line(pane) => pane.draw(frame, docked, theme),
        }
        self.roster_scroll = scroll;
    }

    fn dock(&self, width: u16) -> Dock<'_> {
        let preview = |line: &str| self.encounter.preview(line, self.driver());
        match (&self.mode, self.view().prompt()) {
            (Mode::Form(open), _) => {
                let form = self.view().form(&open.draft);
                let preview = if form.lacking().is_some() { Ok(Vec::new()) } else { preview(&form.line) };
                Dock::Form(form::Pane::new(open, form, preview, &self.notice, width))
            }
            (Mode::Confirm(prompt, _), _) => Dock::Question(question::Pane::open(prompt, false, false, width)),
            (Mode::Line(line), prompt) => Dock::Line(command_line::Pane::new(line, self.view(), prompt, width)),
            (Mode::Entry(entry, text), Some(prompt)) => {
                let asked = if prompt.entry.is_some() { None } else { self.encounter.leads_to_typing(self.driver()) };
                // Half a card is no mistake yet.
                let outcome = if entry.kind == EntryKind::Card { Ok(Vec::new()) } else { preview(&entry.line(text)) };
                Dock::Question(question::Pane::typing(&asked.unwrap_or(prompt), text, outcome, width))
            }
            (_, Some(prompt)) => {
                Dock::Question(question::Pane::open(&prompt, self.entry_ahead().is_some(), self.is_guarded(), width))
            }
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

    /// The keys that work now, and those that must be shown even if others are dropped.
    fn hints(&self) -> (Vec<Text>, Vec<Text>) {
        let listed = |keys: &[(&str, &str)]| keys.iter().map(|(key, does)| hint(key, does)).collect::<Vec<_>>();
        let keys = match &self.mode {
            Mode::Board => return (self.board_hints(), listed(&[(":", "command"), ("?", "help")])),
            Mode::Label(digits) => vec![Text::of(Tone::Strong, format_args!("Select {digits}…")), hint("Esc", "back")],
            Mode::Entry(entry, _) if entry.kind == EntryKind::Card => listed(&[("s h d c", "suit"), ("Esc", "back")]),
            Mode::Entry(..) => listed(&[("Enter", "that's it"), ("+", "add another die"), ("Esc", "back")]),
            Mode::Form(open) if open.jumping => listed(&[("a-z", "the marked letter of a field"), ("Esc", "back")]),
            Mode::Form(open) if open.may_roll() => listed(&[
                ("Enter", "roll"),
                ("=", "type the dice"),
                ("Tab", "field"),
                (";", "jump"),
                ("←→", "change"),
                ("Esc", "cancel"),
            ]),
            Mode::Form(_) => {
                listed(&[("Enter", "done"), ("Tab", "field"), (";", "jump"), ("←→", "change"), ("Esc", "cancel")])
            }
            Mode::Line(_) => listed(&[("Enter", "run"), ("Tab", "complete"), ("↑↓", "history"), ("Esc", "cancel")]),
            Mode::Log(log) if log.searching => listed(&[("Enter", "done"), ("Esc", "cancel")]),
            Mode::Log(log) if log.found.is_some() => {
                listed(&[("n", "older"), ("N", "newer"), ("↑↓", "scroll"), ("/", "search"), ("Esc", "back")])
            }
            Mode::Log(_) => {
                listed(&[("↑↓ PgUp PgDn", "scroll"), ("g G", "start, end"), ("/", "search"), ("Esc", "back")])
            }
            Mode::Recap(_) => listed(&[
                ("Enter", "copy"),
                ("w", "write a file"),
                ("←→", "stretch"),
                ("p", "readers"),
                ("f", "format"),
                ("Esc", "back"),
            ]),
            Mode::Rescue(_) => listed(&[
                ("Enter", "save there and leave"),
                ("Esc", "play on"),
                ("Ctrl-x", "leave and lose the changes"),
            ]),
            Mode::Confirm(..) => listed(&[("y", "yes"), ("Enter", "no")]),
            Mode::Pick(picker) => match picker.source {
                Source::Library => listed(&[
                    ("Enter", "add"),
                    ("↑↓", "choose"),
                    ("←→", "how many"),
                    ("Tab", "side"),
                    ("Esc", "back"),
                    ("Delete", "remove"),
                    ("PgDn", "more"),
                ]),
                Source::Fights => {
                    listed(&[("Enter", "bring"), ("↑↓", "choose"), ("Tab", "party or foes"), ("Esc", "back")])
                }
                Source::Read => {
                    let flag = self.view().hero_flags().first().map(|flag| hint("w", flag));
                    let several = (picker.found().len() > 1).then(|| hint("a", "all"));
                    let keys = listed(&[
                        ("Enter", "add"),
                        ("0-9", "how many"),
                        ("Tab", "side"),
                        ("s", "to library"),
                        ("Esc", "back"),
                    ]);
                    keys.into_iter().chain(flag).chain(several).chain([hint("PgDn", "more")]).collect()
                }
            },
            Mode::Page(Page::Aftermath, _) => {
                listed(&[("Enter", "back"), ("u", "undo"), ("O", "fights"), ("q", "quit")])
            }
            Mode::Page(Page::Forecast, _) if self.forecast.as_ref().is_some_and(|job| job.outcome().is_none()) => {
                listed(&[("Enter", "play on meanwhile"), ("Esc", "cancel")])
            }
            Mode::Page(Page::Help | Page::Forecast, _) => listed(&[("↑↓ PgUp PgDn", "scroll"), ("Esc", "back")]),
            Mode::Page(Page::Sheet, _) => {
                listed(&[("↑↓", "others"), ("e", "edit"), ("w", "weapon"), ("N", "note"), ("Esc", "back")])
            }
        };
        (keys, Vec::new())
    }

    fn board_hints(&self) -> Vec<Text> {
        let (view, prompt) = (self.view(), self.view().prompt());
        let taken = |key: char| prompt.iter().any(|prompt| prompt.takes(key));
        let offers =
            self.encounter.offer().into_iter().flat_map(|offer| offer.choices).filter(|choice| !taken(choice.key));
        let mut keys: Vec<_> = offers.map(|choice| (2, choice.key.to_string(), choice.label)).collect();
        for shortcut in view.shortcuts(self.selected) {
            let key = shortcut.key.to_string();
            if shortcut.line.is_ok()
                && self.is_free(&shortcut)
                && !taken(shortcut.key)
                && keys.iter().all(|(_, other, _)| *other != key)
            {
                keys.push((shortcut.rank, key, shortcut.label.into()));
            }
        }
        let fixed = BINDINGS.iter().filter(|binding| match binding.action {
            Action::Undo => self.encounter.steps() > 0,
            Action::Redo => self.encounter.can_redo(),
            Action::Sheet => self.selected.is_some(),
            Action::ToggleDeck => view.specs().iter().any(|spec| spec.name == "card"),
            Action::Quit => !taken('q'),
            _ => true,
        });
        keys.extend(fixed.filter_map(|binding| {
            Some((
                if binding.action == Action::Library && !view.round().has_begun() { 2 } else { binding.rank? },
                (*binding.keys.first()?).into(),
                binding.label.into(),
            ))
        }));
        keys.sort_by_key(|(rank, ..)| *rank);
        keys.into_iter().map(|(_, key, label)| hint(key, label)).collect()
    }
}
