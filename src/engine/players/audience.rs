//! Whom the players can see, and what they call them.

use std::{
    cell::Cell,
    collections::{BTreeMap, BTreeSet},
};

use crate::engine::{Id, Name, Names, Roster, Side, Stats, Text};

/// Someone as the players know them.
#[derive(Debug, Clone)]
struct Face {
    name: Name,
    side: Side,
    /// The first of their group.
    group: Id,
}

/// Everyone whom the players can see, under the names that they know.
#[derive(Debug, Clone)]
pub struct Audience {
    /// Everyone who is not hidden.
    faces: BTreeMap<Id, Face>,
    /// Those who had yet to be revealed at the time being told of.
    pub unseen: BTreeSet<Id>,
    /// Whether the line being worded has asked for a name that must not be given.
    spoiled: Cell<bool>,
}

impl Audience {
    pub fn of<S: Stats>(roster: &Roster<S>) -> Self {
        let present = roster.iter().filter_map(|one| {
            Some((one.id, Face { name: one.public_name()?.clone(), side: one.side, group: one.first_of_group() }))
        });
        let gone = roster
            .removed()
            .filter_map(|one| Some((one.id, Face { name: one.public_name.clone()?, side: one.side, group: one.id })));
        let mut faces = BTreeMap::new();
        faces.extend(present.chain(gone));
        Self { faces, unseen: BTreeSet::new(), spoiled: Cell::new(false) }
    }

    fn face(&self, id: Id) -> Option<&Face> {
        self.faces.get(&id).filter(|_| !self.unseen.contains(&id))
    }

    pub fn sees(&self, id: Id) -> bool {
        self.face(id).is_some()
    }

    pub fn is_hero(&self, id: Id) -> bool {
        self.face(id).is_some_and(|face| face.side == Side::Party)
    }

    /// Words a line, or gives `None` if it would have to name someone unseen.
    pub fn word(&self, line: impl FnOnce(&Self) -> Text) -> Option<Text> {
        self.spoiled.set(false);
        Some(line(self)).filter(|_| !self.spoiled.get())
    }
}

impl Names for Audience {
    fn name(&self, id: Id) -> Text {
        self.names(&[id])
    }

    /// Names several. The unseen are left out, and are not counted.
    fn names(&self, ids: &[Id]) -> Text {
        let seen: Vec<_> = ids.iter().filter_map(|&id| self.face(id)).collect();
        self.spoiled.set(self.spoiled.get() || seen.is_empty());
        let alike = seen.chunk_by(|a, b| a.group == b.group && a.name.numbered().0 == b.name.numbered().0);
        let each = alike.map(|run| match run {
            [one] => Text::of(one.side.tone(), &one.name),
            [first, ..] => Text::of(first.side.tone(), first.name.numbered().0).plain(format_args!(" ×{}", run.len())),
            [] => Text::new(),
        });
        Text::join(each, ", ")
    }
}
