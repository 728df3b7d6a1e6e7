//! Who acts and who is next, as large as the screen allows, and then the rest of the order.

use ratatui::{
    Frame,
    layout::{
        Constraint::{Fill, Length},
        Layout, Margin, Rect,
    },
    style::Style,
    text::Line,
    widgets::Block,
};

use super::banner;
use crate::{
    engine::{
        Progress, Text, Token, Tone,
        players::{PublicBoard, Turn},
    },
    tui::{
        theme::Theme,
        typeset::{cells, flow, put, put_text, wrap},
    },
};

/// These are the columns and rows of a card.
const SMALL: (u16, u16) = (12, 9);
const LARGE: (u16, u16) = (24, 18);
/// These words are the same whether nobody acts or someone hidden does.
const IDLE: &str = "Stand by";

pub fn height(screen: Rect) -> u16 {
    if screen.width >= 140 && screen.height >= 44 { LARGE.1 + 4 } else { SMALL.1 + 2 }
}

pub fn draw(frame: &mut Frame, area: Rect, theme: Theme, board: &PublicBoard) {
    let area = area.inner(Margin::new(1, 0));
    let with = |progress| board.order.iter().filter(move |turn| turn.progress == progress);
    if board.order.is_empty() {
        let is_beaten = !board.foes.is_empty() && board.foes.iter().all(|foe| !foe.standing);
        let words = if is_beaten { "Victory" } else { IDLE };
        return big(frame, area.inner(Margin::new(0, 1)), theme, &Text::of(Tone::Strong, words));
    }
    let acting = with(Progress::Acting).next();
    let next = with(Progress::Waiting).next();
    let large = area.height > LARGE.1;
    let (columns, rows) = if large { LARGE } else { SMALL };
    let [_, main, _, order] = Layout::vertical([Length(1), Length(rows), Length(large.into()), Fill(1)]).areas(area);
    let [face, beside] = Layout::horizontal([Length(columns), Fill(1)]).spacing(2).areas(main);
    let [now, later] = Layout::vertical([Fill(1), Length(if large { SMALL.1 } else { 4 })]).areas(beside);
    if let Some(turn) = acting {
        card(frame, face, theme, turn.token);
    }
    big(frame, now, theme, acting.map_or(&Text::of(Tone::Dim, IDLE), |turn| &turn.who));
    next_up(frame, later, theme, next, large);

    let entry = |turn: &Turn| Text::join([turn.token.text(), turn.who.clone()], " ");
    let listed = |heading, turns: Vec<Text>| {
        let heading = (!turns.is_empty()).then(|| Text::of(Tone::Dim, heading));
        heading.into_iter().chain(turns)
    };
    let rest = listed("Then", with(Progress::Waiting).skip(1).map(entry).collect())
        .chain(listed("Holding", with(Progress::Held).map(entry).collect()));
    put_text(frame, order, theme, flow(rest, order.width.into(), "  "));
}

fn next_up(frame: &mut Frame, area: Rect, theme: Theme, next: Option<&Turn>, large: bool) {
    let Some(turn) = next else {
        return put_text(frame, area, theme, [Text::new(), Text::of(Tone::Dim, "Next: a new round")]);
    };
    let widths = [Length(4), Length(if large { SMALL.0 } else { 5 }), Fill(1)];
    let [label, face, name] = Layout::horizontal(widths).spacing(1).areas(area);
    let middle = |area: Rect, rows| area.centered_vertically(Length(rows));
    put_text(frame, middle(label, 1), theme, [Text::of(Tone::Strong, "Next")]);
    card(frame, if large { face } else { middle(face, 3) }, theme, turn.token);
    big(frame, middle(name, 4), theme, &turn.who);
}

/// Draws a name in large letters. A name too long to letter is cut to its first word or two, with the whole of it
/// underneath.
fn big(frame: &mut Frame, area: Rect, theme: Theme, who: &Text) {
    let whole = who.to_string();
    let tone = who.spans().first().map_or(Tone::Plain, |span| span.tone);
    let starts = whole.match_indices(' ').rev().filter_map(|(at, _)| whole.get(..at));
    let mut names = [whole.as_str()].into_iter().chain(starts.map(|start| start.trim_end_matches(',')));
    let lettered = names.find_map(|name| Some((name, banner::letter(name, area.as_size(), theme.ascii)?)));
    let lines = match lettered {
        Some((name, rows)) if name == whole || rows.len() < area.height.into() => {
            rows.into_iter().map(|row| Text::of(tone, row)).chain([who.clone()]).collect()
        }
        _ => [vec![Text::new(); usize::from(area.height.saturating_sub(1) / 2)], wrap(who, area.width.into(), 0)]
            .concat(),
    };
    put_text(frame, area, theme, lines);
}

fn card(frame: &mut Frame, area: Rect, theme: Theme, token: Token) {
    let style = theme.card(token.is_red());
    frame.render_widget(Block::new().style(style), area);
    let marks: Vec<String> = match token {
        Token::Card(card) if card.is_joker() => vec!["★".into(), "JOKER".into()],
        Token::Card(card) => {
            let mut rank = card.pretty();
            let suit = rank.pop().into_iter().collect();
            vec![rank, suit]
        }
        Token::Count(count) => vec![count.to_string()],
        Token::None => vec!["?".into()],
    };
    let inner = area.centered_vertically(Length(area.height / 8 * 8)).inner(Margin::new(1, 0));
    if inner.is_empty() {
        let small = if token == Token::None { "?".into() } else { token.text().to_string() };
        return centred(frame, area, style, vec![small]);
    }
    for (mark, place) in marks.iter().zip(Layout::vertical(marks.iter().map(|_| Fill(1))).split(inner).iter()) {
        let rows = banner::letter(mark, place.as_size(), theme.ascii);
        centred(frame, *place, style, rows.unwrap_or_else(|| vec![mark.clone()]));
    }
}

fn centred(frame: &mut Frame, area: Rect, style: Style, rows: Vec<String>) {
    let area = area.centered_vertically(Length(cells(rows.len())));
    put(frame, area, rows.into_iter().map(|row| Line::styled(row, style).centered()));
}
