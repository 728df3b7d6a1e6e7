//! The players' view of a fight, and the stretches of its log that can be asked for.

use std::ops::Range;

use super::{Encounter, fight::Entry};
use crate::table::{
    Name, Result, Round, TableEvent, Text,
    public::{Link, Stage},
    refuse,
};

/// All that the players are ever shown.
#[derive(Debug, Clone, PartialEq)]
pub struct Scene {
    pub title: Name,
    pub stage: Stage,
    pub log: Vec<Text>,
}

/// A stretch of the log.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stretch {
    /// Leaving out so many steps.
    After(usize),
    /// So many of the last entries.
    Latest(usize),
    /// If the fight was ended and dealt again, the later one.
    Round(Round),
}

impl Stretch {
    pub const WHOLE: Self = Self::After(0);
}

impl Encounter {
    fn entries(&self) -> Vec<&Entry> {
        self.history.done().iter().flat_map(|step| &step.log).collect()
    }

    fn span(&self, entries: &[&Entry], stretch: Stretch) -> Result<Range<usize>> {
        Ok(match stretch {
            Stretch::After(steps) => {
                self.history.done().iter().take(steps).map(|step| step.log.len()).sum()..entries.len()
            }
            Stretch::Latest(count) => entries.len().saturating_sub(count)..entries.len(),
            Stretch::Round(round) => {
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

    pub fn lines(&self, stretch: Stretch) -> Result<Vec<Text>> {
        let entries = self.entries();
        let within = entries.get(self.span(&entries, stretch)?).unwrap_or_default();
        Ok(within.iter().map(|entry| entry.narrate(self.view().cast())).collect())
    }

    pub fn scene(&self, stretch: Stretch) -> Result<Scene> {
        let (entries, mut audience) = (self.entries(), self.view().audience());
        let span = self.span(&entries, stretch)?;
        // Backwards, so that what someone did unseen stays untold after they are revealed.
        let mut lines = Vec::new();
        for (index, entry) in entries.into_iter().enumerate().skip(span.start).rev() {
            if span.contains(&index) {
                let told = entry.tell();
                lines.push((told.link, told.text(&audience, |cast| entry.narrate(cast))));
            }
            match entry {
                Entry::Table(TableEvent::Revealed(who)) => audience.unseen.extend(who),
                Entry::Table(TableEvent::Hidden(who)) => audience.unseen.retain(|id| !who.contains(id)),
                _ => {}
            }
        }
        let mut is_open = false;
        let log = lines.into_iter().rev().filter_map(|(link, line)| {
            is_open = if link == Link::Opens { line.is_some() } else { is_open };
            line.filter(|_| is_open || link != Link::Follows)
        });
        Ok(Scene { title: self.title.clone(), stage: self.view().stage(), log: log.collect() })
    }

    /// Something that tells each step from any other that could have been taken there.
    pub fn step_marks(&self) -> impl Iterator<Item = String> {
        self.history.done().iter().map(|step| serde_json::to_string(&step.log).unwrap_or_default())
    }
}

impl Entry {
    fn round(&self) -> Option<Round> {
        if let Self::Table(TableEvent::Round(round)) = self { Some(*round) } else { None }
    }
}
