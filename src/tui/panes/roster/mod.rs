//! The combatants: a panel each where there is room, and a row each where there is not.

mod cast;
mod group;
mod panels;
mod rows;

use std::{cell::RefCell, ops::Deref, rc::Rc};

use ratatui::{Frame, layout::Rect};

pub use self::cast::Cast;
use self::{cast::Portrait, panels::Contents};
use crate::{
    engine::{Id, Panel, Text, Tone, View},
    tui::{memo::Drawing, outline::Outline, theme::Theme, typeset::clip},
};

/// A longer note is cut here. The sheet and the turn pane have all of it.
const LONGEST_NOTE: usize = 160;

/// These are the panels as they were last drawn, in their order.
#[derive(Default)]
pub struct RosterDrawings(RefCell<Vec<PanelDrawing>>);

type PanelDrawing = Drawing<(Outline, Rc<Contents>)>;

/// A member is one combatant's portrait, with how much they matter in this frame.
struct Member<'a> {
    view: &'a dyn View,
    portrait: &'a Portrait,
    selected: bool,
    /// If they matter just now, this is their place among those who do.
    focus: Option<usize>,
}

/// A unit is a lone combatant, or a group that is alike enough to share its figures.
type Unit<'a> = &'a [Member<'a>];

enum Arrangement {
    Panels(panels::PanelLayout),
    Rows(rows::RowLayout),
}

pub struct RosterPane<'a> {
    members: Vec<Member<'a>>,
    layout: Arrangement,
    game: &'static str,
}

impl<'a> RosterPane<'a> {
    /// Chooses how to show everyone in `width` by `height`. Those `in_focus` stay in view first, after the selected.
    pub fn new(
        view: &'a dyn View,
        cast: &'a Cast,
        selected: &[Id],
        in_focus: &[Id],
        (width, height): (u16, u16),
    ) -> Self {
        let member = |portrait: &'a Portrait| Member {
            view,
            portrait,
            selected: selected.contains(&portrait.info.id),
            focus: selected.iter().chain(in_focus).position(|&id| id == portrait.info.id),
        };
        let members: Vec<_> = cast.0.iter().map(member).collect();
        let units = units(&members);
        let layout = match panels::PanelLayout::fit(&units, width, height) {
            Some(panels) => Arrangement::Panels(panels),
            None => Arrangement::Rows(rows::RowLayout::fit(&units, width, height)),
        };
        Self { members, layout, game: view.rule_set().game }
    }

    pub fn height(&self) -> u16 {
        match &self.layout {
            Arrangement::Panels(layout) => layout.height(),
            Arrangement::Rows(layout) => layout.height(),
        }
    }

    pub fn draw(self, frame: &mut Frame, area: Rect, theme: Theme, drawings: &RosterDrawings) {
        let units = units(&self.members);
        match self.layout {
            Arrangement::Panels(layout) => layout.draw(&units, frame, area, theme, drawings),
            Arrangement::Rows(layout) => layout.draw(&units, frame, area, theme, self.game),
        }
    }
}

fn units<'a>(members: &'a [Member<'a>]) -> Vec<Unit<'a>> {
    let together = |a: &Member, b: &Member| {
        let one_group = a.info.group.is_some() && a.info.group == b.info.group && a.info.side == b.info.side;
        one_group && a.summary.badge.is_empty() && b.summary.badge.is_empty()
    };
    members.chunk_by(together).collect()
}

impl Deref for Member<'_> {
    type Target = Portrait;

    fn deref(&self) -> &Portrait {
        self.portrait
    }
}

impl Member<'_> {
    fn panel(&self) -> &Panel {
        self.panel.get_or_init(|| self.view.panel(self.info.id))
    }

    /// Writes marks and a label, as in `►» 3`. Whose turn it is and who is selected differ by a character, not only
    /// by a colour.
    fn marks(&self, label_width: usize) -> Text {
        Text::of(Tone::Good, if self.acting { "►" } else { " " }).accent(if self.selected { "»" } else { " " }).toned(
            if self.selected { Tone::Accent } else { Tone::Plain },
            format_args!("{:>label_width$}", self.info.label),
        )
    }

    fn tone(&self) -> Tone {
        match (self.selected, self.info.standing) {
            (true, _) => Tone::Selected,
            (_, true) => self.info.side.tone(),
            _ => Tone::Dim,
        }
    }

    fn name(&self) -> Text {
        Text::join([Text::of(self.tone(), &self.info.name), self.summary.badge.clone()], " ")
    }

    /// Lists what explains their states, and then the GM's note.
    fn details(&self) -> Vec<Text> {
        let note = self.info.note.iter().map(|note| clip(Text::of(Tone::Dim, note), LONGEST_NOTE));
        self.panel().details.iter().cloned().chain(note).collect()
    }
}

fn selected_in(unit: Unit) -> Vec<Id> {
    unit.iter().filter(|member| member.selected).map(|member| member.info.id).collect()
}

fn label_width(unit: Unit) -> usize {
    unit.iter().map(|member| member.info.label).max().map_or(1, |label| label.to_string().len())
}

/// Picks the member whose details a group shows: the selected one, or else the first standing.
fn spokesman<'a>(unit: Unit<'a>) -> Option<&'a Member<'a>> {
    unit.iter().min_by_key(|member| (!member.selected, !member.info.standing))
}
