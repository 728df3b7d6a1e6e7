//! Drawing the start screen.

use std::time::SystemTime;

use ratatui::{
    Frame,
    layout::{Constraint, Layout, Margin, Rect},
    text::Line,
};

use super::{Asking, StartRow, StartScreen};
use crate::{
    dice::Card,
    encounter::FightSummary,
    engine::{Text, Token, Tone},
    tui::{
        outline::Outline,
        panes,
        theme::Theme,
        typeset,
        typeset::{cells, hint, pad, put, put_text},
    },
};

impl StartScreen {
    pub fn draw(&self, frame: &mut Frame, theme: Theme) {
        let page = frame.area().centered_horizontally(Constraint::Max(100));
        let message = typeset::wrap(&self.message(), page.width.saturating_sub(2).into(), 0);
        let heights = [
            Constraint::Length(4),
            Constraint::Fill(1),
            Constraint::Length(cells(message.len()).min(4)),
            Constraint::Length(1),
        ];
        let [banner, list, foot, keys] = Layout::vertical(heights).areas(page);
        self.banner(frame, banner, theme);
        self.list(frame, list, theme);

        let foot = Rect { x: foot.x + 1, width: foot.width.saturating_sub(2), ..foot };
        match &self.asking {
            Some(Asking::Title(input)) if self.notice.is_empty() => {
                let asked = match self.rows.get(self.cursor) {
                    Some(StartRow::New(rules)) => {
                        Text::new().plain("Title of the new ").strong(rules.title).plain(" fight: ")
                    }
                    _ => Text::of(Tone::Strong, "Title: "),
                };
                let widths = [Constraint::Length(cells(typeset::width(&asked))), Constraint::Fill(1)];
                let [label, field] = Layout::horizontal(widths).areas(foot);
                put_text(frame, label, theme, [asked]);
                typeset::put_input(frame, field, input, Line::raw(input.value()));
            }
            _ => put_text(frame, foot, theme, message),
        }
        panes::bars::key_bar(frame, keys, theme, &self.keys(), &[]);
    }

    fn banner(&self, frame: &mut Frame, area: Rect, theme: Theme) {
        let [_, hand, words] =
            Layout::horizontal([Constraint::Length(2), Constraint::Length(20), Constraint::Fill(1)]).areas(area);
        for (card, x) in
            ["AS", "KH", "RJ"].iter().filter_map(|card| card.parse::<Card>().ok()).zip((hand.x..).step_by(6))
        {
            panes::queue::big_token(frame, Rect::new(x, hand.y + 1, 5, 3), theme, Token::Card(card));
        }
        let lines = [
            Text::new(),
            Text::new(),
            Text::of(Tone::Strong, "highcard"),
            Text::of(Tone::Dim, "a combat tracker for the game master"),
        ];
        put_text(frame, words, theme, lines);
    }

    fn list(&self, frame: &mut Frame, area: Rect, theme: Theme) {
        Outline::titled("").draw(frame, area, theme);
        let inner = area.inner(Margin::new(1, 1));
        let mut lines = Vec::new();
        let mut heading = "";
        let mut at = 0;
        for (index, row) in self.rows.iter().enumerate() {
            if section(row, index) != heading {
                heading = section(row, index);
                lines.extend((index > 0).then_some(ListLine::Heading("")));
                lines.push(ListLine::Heading(heading));
            }
            if index == self.cursor {
                at = lines.len();
            }
            lines.push(ListLine::Row(row, index == self.cursor));
        }
        let shown = lines.into_iter().skip((at + 2).saturating_sub(inner.height.into()));
        put(frame, inner, shown.map(|line| line.styled(theme, inner.width.into())));
    }

    fn message(&self) -> Text {
        match (&self.asking, self.rows.get(self.cursor)) {
            _ if !self.notice.is_empty() => self.notice.clone(),
            (Some(Asking::Delete), Some(StartRow::Saved(fight))) => {
                Text::of(Tone::Warn, format_args!("Delete {}?", fight.title()))
            }
            (Some(_), _) | (_, None) => Text::new(),
            (_, Some(StartRow::Saved(fight))) => match fight.summary() {
                Ok(_) => Text::of(Tone::Dim, fight.path.display()),
                Err(error) => Text::of(Tone::Bad, error),
            },
            (_, Some(StartRow::Sample(..))) => Text::of(Tone::Dim, "Opening a sample makes your own copy of it."),
            (_, Some(StartRow::Deleted(fight))) => Text::of(Tone::Dim, fight.path.display()),
            (_, Some(StartRow::New(_))) => {
                Text::of(Tone::Dim, "An empty fight. A name is enough to add someone to it.")
            }
        }
    }

    fn keys(&self) -> Vec<Text> {
        let keys: &[_] = match (&self.asking, self.rows.get(self.cursor)) {
            (Some(Asking::Delete), _) => &[("y", "delete"), ("Esc", "keep")],
            (Some(Asking::Recover(_)), _) => &[("y", "open it as a new fight"), ("Esc", "back")],
            (None, Some(StartRow::Deleted(_))) => &[("Enter", "get it back"), ("↑↓", "move"), ("q", "quit")],
            (Some(Asking::Title(_)), Some(StartRow::New(_))) => {
                &[("Enter", "start"), ("↑↓", "another game"), ("Esc", "back")]
            }
            (Some(Asking::Title(_)), _) => &[("Enter", "rename"), ("Esc", "back")],
            (None, Some(StartRow::Saved(_))) => &[
                ("Enter", "open"),
                ("p", "play a copy"),
                ("n", "new fight"),
                ("r", "rename"),
                ("c", "copy"),
                ("d", "delete"),
                ("q", "quit"),
            ],
            (None, _) => &[("Enter", "open"), ("↑↓", "move"), ("n", "new fight"), ("q", "quit")],
        };
        keys.iter().map(|(key, does)| hint(key, does)).collect()
    }
}

/// A line of the list is worded only if it is shown, since that reads a fight's file.
enum ListLine<'a> {
    Heading(&'static str),
    /// The row may be the one under the cursor.
    Row(&'a StartRow, bool),
}

impl ListLine<'_> {
    fn styled(self, theme: Theme, room: usize) -> Line<'static> {
        let (row, is_chosen) = match self {
            Self::Heading(heading) => return theme.line(&Text::new().plain(" ").accent(heading)),
            Self::Row(row, is_chosen) => (row, is_chosen),
        };
        let (title, details) = describe(row);
        let title =
            pad(Text::new().plain(if is_chosen { " » " } else { "   " }).strong(title), room.saturating_sub(50));
        let mut line = theme.line(&typeset::clip(title.plain(" ").then(details), room));
        for span in line.spans.iter_mut().take(3).filter(|_| is_chosen) {
            span.style = span.style.reversed();
        }
        line
    }
}

fn section(row: &StartRow, index: usize) -> &'static str {
    match row {
        StartRow::Saved(_) if index == 0 => "Resume",
        StartRow::Saved(_) => "Saved fights",
        StartRow::Sample(..) => "Samples",
        StartRow::New(_) => "New fight",
        StartRow::Deleted(_) => "Deleted",
    }
}

/// Gives a row's title and details.
fn describe(row: &StartRow) -> (String, Text) {
    match row {
        StartRow::Saved(fight) | StartRow::Deleted(fight) => match fight.summary() {
            Ok(summary) => (fight.title(), facts(summary).dim(age(fight.modified))),
            Err(_) => (fight.title(), Text::of(Tone::Bad, "cannot be opened")),
        },
        StartRow::Sample(_, summary) => (summary.title.to_string(), facts(summary)),
        StartRow::New(rules) => (rules.title.into(), Text::new()),
    }
}

fn facts(summary: &FightSummary) -> Text {
    let idle = if summary.fought { "ended" } else { "prepared" };
    let round = if summary.round.has_begun() { summary.round.to_string() } else { idle.into() };
    let sides = format!("{} v {}", summary.party, summary.foes);
    Text::new().plain(format_args!("{:<19}{round:<11}{sides:<8}", summary.rules.title))
}

fn age(modified: SystemTime) -> String {
    match modified.elapsed().map_or(0, |age| age.as_secs() / 60) {
        0 => "just now".into(),
        minutes @ 1..60 => format!("{minutes} min ago"),
        minutes @ 60..2880 => format!("{} h ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
