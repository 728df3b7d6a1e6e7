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
        players::{Foe, Hero, PublicBoard},
    },
    tui::{
        outline::Outline,
        theme::Theme,
        typeset::{cells, flow, pad, put_text, width, wrap},
    },
};

const PANEL_WIDTH: u16 = 38;
const LETTERING: u16 = 4;
const TALL: u16 = 24;
/// A frame takes this many columns: its border, and one inside it on each side.
const FRAME: u16 = 4;

fn halves(area: Rect) -> [Rect; 2] {
    Layout::horizontal([Fill(if area.width > 100 { 7 } else { 5 }), Fill(4)]).areas(area)
}

/// Gives the height that both sides would like, up to `most`.
pub fn height(board: &PublicBoard, outer: u16, most: u16) -> u16 {
    let [party, foes] = halves(Rect::new(0, 0, outer, most));
    let heroes =
        panel_grid(&board.party, party).map_or(cells(hero_rows(&board.party, party).len() + 2), |grid| grid.height);
    heroes.max(cells(foe_rows(&board.foes, foes).len() + 2)).min(most)
}

pub fn draw(frame: &mut Frame, area: Rect, theme: Theme, board: &PublicBoard) {
    let [party, foes] = halves(area);
    list(frame, foes, theme, "Foes", foe_rows(&board.foes, foes));
    let Some(Grid { across, lettered, .. }) = panel_grid(&board.party, party) else {
        return list(frame, party, theme, "Party", hero_rows(&board.party, party));
    };
    let (rows, columns) = (board.party.chunks(across), Layout::horizontal(vec![Fill(1); across]));
    let places = Layout::vertical(rows.clone().map(|row| Length(row_height(row, lettered)))).split(party);
    for (heroes, row) in rows.zip(places.iter()) {
        for (hero, &place) in heroes.iter().zip(columns.split(*row).iter()) {
            let inner =
                Outline::new(if hero.acting { Tone::Good } else { Tone::Dim }, name(hero)).draw(frame, place, theme);
            let [head, rest] = Layout::vertical([Length(if lettered { LETTERING } else { 0 }), Fill(1)]).areas(inner);
            let first_word = hero.name.split(' ').next().unwrap_or_default();
            let letters = banner::letter(first_word, head.as_size(), theme.ascii).unwrap_or_default();
            put_text(frame, head, theme, letters.into_iter().map(|row| Text::of(Tone::Party, row)));
            put_text(frame, rest, theme, body(hero));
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

fn body(hero: &Hero) -> Vec<Text> {
    let states = flow(hero.summary.tags.iter().cloned(), (PANEL_WIDTH - FRAME).into(), "  ");
    [hero.panel.beside_figure(hero.panel.lines.clone()), states].concat()
}

fn row_height(heroes: &[Hero], lettered: bool) -> u16 {
    cells(heroes.iter().map(|hero| body(hero).len()).max().unwrap_or(0) + 2)
        .saturating_add(LETTERING * u16::from(lettered))
}

struct Grid {
    across: usize,
    /// The names are in large letters.
    lettered: bool,
    height: u16,
}

/// Lays the party's panels out, unless there is no room for panels.
fn panel_grid(party: &[Hero], area: Rect) -> Option<Grid> {
    let across = Some(usize::from(area.width / PANEL_WIDTH)).filter(|&across| across > 0)?;
    let grid = |lettered| {
        let height = party.chunks(across).fold(0_u16, |sum, row| sum.saturating_add(row_height(row, lettered)));
        Grid { across, lettered, height }
    };
    [area.height >= TALL, false].map(grid).into_iter().find(|grid| grid.height <= area.height)
}

fn hero_rows(party: &[Hero], area: Rect) -> Vec<Text> {
    let names = party.iter().map(|hero| width(&Text::new().plain(&hero.name))).max().unwrap_or(0).min(14) + 2;
    let row = |hero: &Hero| {
        let name = pad(Text::when(!hero.acting, Tone::Plain, "  ").then(name(hero)), names);
        Text::join([name, hero.panel.vitals.clone()].into_iter().chain(hero.summary.tags.iter().cloned()), " ")
    };
    let wrapped: Vec<_> =
        party.iter().flat_map(|hero| wrap(&row(hero), area.width.saturating_sub(FRAME).into(), 4)).collect();
    if wrapped.len() + 2 <= area.height.into() { wrapped } else { party.iter().map(row).collect() }
}

/// Lists the foes. Those of a kind who look alike share a row, as in `Orc 1 3-5: shaken`. The fallen come last.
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
    kinds.sort_by_key(|(foe, _)| !foe.standing);
    let row = |(foe, numbers): (&Foe, Vec<u16>)| {
        let runs = numbers.chunk_by(|a, b| a.checked_add(1) == Some(*b)).map(|run| match run {
            [first, _, .., last] => format!(" {first}-{last}"),
            _ => run.iter().map(|number| format!(" {number}")).collect(),
        });
        let names = runs.fold(foe.name.numbered().0.to_owned(), |names, run| names + &run);
        let names = Text::of(if foe.standing { Tone::Foe } else { Tone::Dim }, names);
        Text::when(foe.acting, Tone::Good, "► ").then(Text::join([names, foe.state()], ": "))
    };
    kinds.into_iter().flat_map(|kind| wrap(&row(kind), area.width.saturating_sub(FRAME).into(), 2)).collect()
}
