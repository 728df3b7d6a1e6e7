//! The party's panels and the foes' visible states.

use ratatui::{
    Frame,
    layout::{
        Constraint::{Fill, Length},
        Layout, Rect,
    },
};

use super::banner;
use crate::{
    engine::{
        Text, Tone,
        players::{Foe, Hero, PublicBoard, Reading},
        sort_short,
    },
    tui::{
        outline::Outline,
        theme::Theme,
        typeset::{cells, flow, pad, put_text, width, wrap},
    },
};

const PANEL_WIDTH: u16 = 36;
const LEAST_FOES: u16 = 26;
const LETTERING: u16 = 4;
const TALL: u16 = 24;
/// A frame takes this many columns: its border, and one inside it on each side.
const FRAME: u16 = 4;

/// Divides the room. The foes get what their rows need, up to a share, and the party's rows come first where it is short.
fn halves(board: &PublicBoard, area: Rect) -> [Rect; 2] {
    let needs = |rows: Vec<Text>| cells(rows.iter().map(width).max().unwrap_or(0)).saturating_add(FRAME);
    let unbounded = Rect { width: u16::MAX, ..Rect::ZERO };
    let spare = area.width.saturating_sub(needs(hero_rows(&board.party, unbounded)));
    let foes = needs(foe_rows(&board.foes, unbounded)).min(area.width / 9 * 4).min(spare).max(LEAST_FOES);
    Layout::horizontal([Fill(1), Length(foes)]).areas(area)
}

/// Gives the height that both sides would like, up to `most`.
pub fn height(board: &PublicBoard, outer: u16, most: u16) -> u16 {
    let [party, foes] = halves(board, Rect::new(0, 0, outer, most));
    let heroes =
        panel_grid(&board.party, party).map_or(cells(hero_rows(&board.party, party).len() + 2), |grid| grid.height);
    heroes.max(cells(foe_rows(&board.foes, foes).len() + 2)).min(most)
}

pub fn draw(frame: &mut Frame, area: Rect, theme: Theme, board: &PublicBoard) {
    let [party, foes] = halves(board, area);
    list(frame, foes, theme, "Foes", foe_rows(&board.foes, foes));
    let Some(Grid { across, room, lettered, .. }) = panel_grid(&board.party, party) else {
        return list(frame, party, theme, "Party", hero_rows(&board.party, party));
    };
    let (rows, columns) = (board.party.chunks(across), Layout::horizontal(vec![Fill(1); across]));
    let places = Layout::vertical(rows.clone().map(|row| Length(row_height(row, room, lettered)))).split(party);
    for (heroes, row) in rows.zip(places.iter()) {
        for (hero, &place) in heroes.iter().zip(columns.split(*row).iter()) {
            let inner =
                Outline::new(if hero.acting { Tone::Good } else { Tone::Dim }, name(hero)).draw(frame, place, theme);
            let [head, rest] = Layout::vertical([Length(if lettered { LETTERING } else { 0 }), Fill(1)]).areas(inner);
            let first_word = hero.name.split(' ').next().unwrap_or_default();
            let letters = banner::letter(first_word, head.as_size(), theme.ascii).unwrap_or_default();
            put_text(frame, head, theme, letters.into_iter().map(|row| Text::of(Tone::Party, row)));
            put_text(frame, rest, theme, body(hero, room));
        }
    }
}

fn list(frame: &mut Frame, area: Rect, theme: Theme, title: &str, rows: Vec<Text>) {
    let cut = rows.len().saturating_sub(area.height.saturating_sub(2).into());
    let bottom_right = Text::when(cut > 0, Tone::Dim, format_args!("{cut} more"));
    let inner = Outline { bottom_right, ..Outline::titled(title) }.draw(frame, area, theme);
    put_text(frame, inner, theme, rows);
}

fn name(hero: &Hero) -> Text {
    Text::when(hero.acting, Tone::Good, "► ").toned(Tone::Party, &hero.name)
}

fn named(name: &str, reading: &Reading) -> Text {
    if reading.value.is_empty() {
        Text::new()
    } else {
        Text::join([Text::of(Tone::Dim, name), reading.value.clone()], " ")
    }
}

fn body(hero: &Hero, room: usize) -> Vec<Text> {
    let beside = room.saturating_sub(hero.panel.figure.first().map_or(0, |row| width(row) + 2));
    let figures = flow(hero.readings.iter().map(|reading| named(reading.name, reading)), beside, "  ");
    [hero.panel.beside_figure(figures), flow(hero.summary.tags.iter().cloned(), room, "  ")].concat()
}

fn row_height(heroes: &[Hero], room: usize, lettered: bool) -> u16 {
    cells(heroes.iter().map(|hero| body(hero, room).len()).max().unwrap_or(0) + 2)
        .saturating_add(LETTERING * u16::from(lettered))
}

struct Grid {
    across: usize,
    /// A panel has this many columns inside its frame.
    room: usize,
    /// The names are in large letters.
    lettered: bool,
    height: u16,
}

/// Lays the party's panels out, unless there is no room for panels.
fn panel_grid(party: &[Hero], area: Rect) -> Option<Grid> {
    let across = Some(usize::from(area.width / PANEL_WIDTH)).filter(|&across| across > 0)?;
    let room = usize::from(area.width) / across - usize::from(FRAME);
    let grid = |lettered| {
        let height = party.chunks(across).fold(0_u16, |sum, row| sum.saturating_add(row_height(row, room, lettered)));
        Grid { across, room, lettered, height }
    };
    [area.height >= TALL, false].map(grid).into_iter().find(|grid| grid.height <= area.height)
}

fn hero_rows(party: &[Hero], area: Rect) -> Vec<Text> {
    let names = party.iter().map(|hero| width(&Text::new().plain(&hero.name))).max().unwrap_or(0).min(14) + 2;
    let figure = |hero: &Hero, column: usize| {
        let reading = hero.readings.get(column)?;
        Some(named(reading.in_row?, reading))
    };
    let widest = |column| party.iter().filter_map(|hero| figure(hero, column)).map(|text| width(&text)).max();
    let row = |hero: &Hero| {
        let name = pad(Text::when(!hero.acting, Tone::Plain, "  ").then(name(hero)), names);
        let columns = (0..hero.readings.len()).filter_map(|column| Some(pad(figure(hero, column)?, widest(column)?)));
        Text::join([name].into_iter().chain(columns).chain(hero.summary.tags.iter().cloned()), " ").trim_end()
    };
    let wrapped: Vec<_> =
        party.iter().flat_map(|hero| wrap(&row(hero), area.width.saturating_sub(FRAME).into(), 4)).collect();
    if wrapped.len() + 2 <= area.height.into() { wrapped } else { party.iter().map(row).collect() }
}

/// Lists the foes. Those of a kind who look alike share a row, as in `Orc 1, 3-5: shaken`. The fallen come last.
fn foe_rows(foes: &[Foe], area: Rect) -> Vec<Text> {
    let look = |foe: &Foe| (foe.name.numbered().0.to_owned(), foe.acting, foe.state());
    let mut kinds: Vec<(&Foe, Vec<u16>)> = Vec::new();
    for foe in foes {
        let number = foe.name.numbered().1;
        match kinds.iter_mut().find(|(first, numbers)| !numbers.is_empty() && look(first) == look(foe)).zip(number) {
            Some(((_, numbers), number)) => numbers.push(number),
            None => kinds.push((foe, number.into_iter().collect())),
        }
    }
    sort_short(&mut kinds, |(foe, _)| !foe.standing);
    let row = |(foe, numbers): (&Foe, Vec<u16>)| {
        let runs = numbers.chunk_by(|a, b| a.checked_add(1) == Some(*b)).flat_map(|run| match run {
            [first, _, .., last] => vec![format!("{first}-{last}")],
            _ => run.iter().map(u16::to_string).collect(),
        });
        let names = format!("{} {}", foe.name.numbered().0, runs.collect::<Vec<_>>().join(", "));
        let names = names.trim_end();
        let names = Text::of(if foe.standing { Tone::Foe } else { Tone::Dim }, names);
        Text::when(foe.acting, Tone::Good, "► ").then(Text::join([names, foe.state()], ": "))
    };
    kinds.into_iter().flat_map(|kind| wrap(&row(kind), area.width.saturating_sub(FRAME).into(), 2)).collect()
}
