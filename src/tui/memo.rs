//! Remembering what has been worked out or drawn, so that a key costs only what it changes.

use std::{cell::RefCell, rc::Rc};

use ratatui::{
    Frame,
    buffer::{Buffer, Cell},
    layout::Rect,
};

use super::theme::Theme;

const MOST_REMEMBERED: usize = 8;

/// A memo holds the latest few results of one piece of work, each under all that it depends on.
pub struct Memo<K, V>(RefCell<Vec<(K, Rc<V>)>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    pub fn get(&self, key: K, work: impl FnOnce() -> V) -> Rc<V> {
        if let Some((_, known)) = self.0.borrow().iter().find(|(known, _)| *known == key) {
            return Rc::clone(known);
        }
        let result = Rc::new(work());
        let mut all = self.0.borrow_mut();
        all.truncate(MOST_REMEMBERED - 1);
        all.insert(0, (key, Rc::clone(&result)));
        result
    }
}

/// A drawing holds the cells of one pane, for as long as its place and what it shows stay the same.
pub struct Drawing<K>(RefCell<Option<Drawn<K>>>);

struct Drawn<K> {
    of: (Rect, Theme, K),
    cells: Vec<Cell>,
}

impl<K> Default for Drawing<K> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: PartialEq> Drawing<K> {
    /// Puts the pane in the frame. `draw` must stay within the area, and must not place the cursor.
    pub fn show(&self, frame: &mut Frame, area: Rect, theme: Theme, shows: K, draw: impl FnOnce(&mut Frame, &K)) {
        let of = (area, theme, shows);
        let area = area.intersection(frame.area());
        let mut drawn = self.0.borrow_mut();
        match drawn.as_ref().filter(|drawn| drawn.of == of && drawn.cells.len() == area.area() as usize) {
            Some(drawn) => paste(&drawn.cells, frame.buffer_mut(), area),
            None => {
                draw(frame, &of.2);
                *drawn = Some(Drawn { of, cells: copy(frame.buffer_mut(), area) });
            }
        }
    }
}

fn cells_of(buffer: &mut Buffer, row: Rect) -> &mut [Cell] {
    let start = usize::from(row.y) * usize::from(buffer.area.width) + usize::from(row.x);
    buffer.content.get_mut(start..start + usize::from(row.width)).unwrap_or_default()
}

fn copy(buffer: &mut Buffer, area: Rect) -> Vec<Cell> {
    let mut cells = Vec::with_capacity(area.area() as usize);
    for row in area.rows() {
        cells.extend_from_slice(cells_of(buffer, row));
    }
    cells
}

fn paste(cells: &[Cell], buffer: &mut Buffer, area: Rect) {
    for (row, kept) in area.rows().zip(cells.chunks(area.width.max(1).into())) {
        for (cell, kept) in cells_of(buffer, row).iter_mut().zip(kept) {
            cell.clone_from(kept);
        }
    }
}
