//! The players' view of a fight, and the stretches of its log that can be asked for.

use std::ops::Range;

use super::{Encounter, fight::Entry};
use crate::engine::{
    Name, Result, Round, TableEvent, Text,
    players::{Link, PublicBoard},
    refuse,
};

/// All that the players are ever shown.
#[derive(Debug, Clone, PartialEq)]
pub struct PlayerView {
    pub title: Name,
    pub board: PublicBoard,
    pub log: Vec<Text>,
}

/// A stretch of the log.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LogRange {
    /// Leaving out so many steps.
    After(usize),
    /// So many of the last entries.
    Latest(usize),
    /// If the fight was ended and dealt again, the later one.
    Round(Round),
}

impl LogRange {
    pub const WHOLE: Self = Self::After(0);
}

impl Encounter {
    fn entries(&self) -> Vec<&Entry> {
        self.history.done().iter().flat_map(|step| step.log()).collect()
    }

    fn span(&self, entries: &[&Entry], range: LogRange) -> Result<Range<usize>> {
        Ok(match range {
            LogRange::After(steps) => {
                self.history.done().iter().take(steps).map(|step| step.log().len()).sum()..entries.len()
            }
            LogRange::Latest(count) => entries.len().saturating_sub(count)..entries.len(),
            LogRange::Round(round) => {
                let Some(start) = entries.iter().rposition(|entry| entry.round() == Some(round)) else {
                    refuse!("this fight has had no {}", round.to_string().to_lowercase());
                };
                start..start + 1 + entries.iter().skip(start + 1).take_while(|entry| entry.round().is_none()).count()
            }
        })
    }

    /// The latest round that the log has, even if the fight has ended since.
    pub fn last_round(&self) -> Round {
        self.entries().into_iter().rev().find_map(Entry::round).unwrap_or_default()
    }

    pub fn lines(&self, range: LogRange) -> Result<Vec<Text>> {
        let entries = self.entries();
        let within = entries.get(self.span(&entries, range)?).unwrap_or_default();
        Ok(within.iter().map(|entry| entry.narrate(self.view().names())).collect())
    }

    pub fn player_view(&self, range: LogRange) -> Result<PlayerView> {
        let (entries, mut audience) = (self.entries(), self.view().audience());
        let span = self.span(&entries, range)?;
        // The line that opened what the stretch starts within decides whether the rest of that is told.
        let before = entries.get(..span.start).unwrap_or_default();
        let start = before.iter().rposition(|entry| entry.tell().link == Link::Opens).unwrap_or(span.start);
        // Backwards, so that what someone did unseen stays untold after they are revealed.
        let mut lines = Vec::new();
        for (index, entry) in entries.into_iter().enumerate().skip(start).rev() {
            if index == start || span.contains(&index) {
                let told = entry.tell();
                lines.push((index, told.link, told.text(&audience, |names| entry.narrate(names))));
            }
            match entry {
                Entry::Table(TableEvent::Revealed(who)) => audience.unseen.extend(who),
                Entry::Table(TableEvent::Hidden(who)) => audience.unseen.retain(|id| !who.contains(id)),
                _ => {}
            }
        }
        let (mut is_open, mut is_orphan) = (false, false);
        let log = lines.into_iter().rev().filter_map(|(index, link, line)| {
            if link == Link::Opens {
                (is_open, is_orphan) = (line.is_some(), line.is_none());
            }
            let line = line.filter(|_| span.contains(&index) && (is_open || link != Link::Follows))?;
            // Indented, it would seem to follow from whatever was last told.
            Some(if std::mem::take(&mut is_orphan) { line.trim_start() } else { line })
        });
        Ok(PlayerView { title: self.title.clone(), board: self.view().board(), log: log.collect() })
    }

    /// Gives each step's mark, which tells it from any other step that could have been taken there.
    pub fn step_marks(&self) -> impl Iterator<Item = &str> {
        self.history.done().iter().map(|step| step.mark.as_str())
    }
}

impl Entry {
    fn round(&self) -> Option<Round> {
        if let Self::Table(TableEvent::Round(round)) = self { Some(*round) } else { None }
    }
}
