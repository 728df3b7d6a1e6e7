//! Several attacks from one side, summed up for a screen that has no room for every roll.

use std::mem;

use crate::engine::{Id, Names, Text, Tone};

/// A part that an event plays in an assault. An event that plays none is never summed up, and keeps its line.
#[derive(Debug, Clone, PartialEq)]
pub enum Beat {
    /// Attacks are announced.
    Begins,
    /// An attack is rolled. If it has several targets, this is the first.
    Attack { by: Id, target: Id },
    /// The latest attack hits the target that it named, or misses. A later verdict replaces this one.
    Judged { hits: bool },
    /// The latest attack hits this target.
    Hits(Id),
    /// The latest roll is about to be made again. This says by whom, if the event does.
    Reroll(Option<Id>),
    /// Someone takes or spends an amount of something, which has these words for one and for several.
    Count { who: Id, amount: i32, what: [&'static str; 2] },
    /// So much of the latest count does not take effect after all.
    Cancels(i32),
    /// Someone is left in this state, which replaces any earlier one. It may be empty.
    Left { who: Id, state: Text },
    /// The event shows only how a result came about.
    Working,
    /// Something else begins, and what follows is not the assault's doing.
    Break,
}

#[derive(Debug)]
struct Attempt {
    by: Id,
    target: Id,
    hit: Vec<Id>,
}

/// What an assault has done to one combatant.
#[derive(Debug)]
struct Toll {
    who: Id,
    counts: Vec<(i32, [&'static str; 2])>,
    state: Text,
}

/// The running total of an assault's beats.
#[derive(Debug, Default)]
pub struct Assault {
    attempts: Vec<Attempt>,
    tolls: Vec<Toll>,
    /// The next attack replaces the latest.
    rerolling: bool,
    /// The latest count was theirs, and had these words.
    counted: Option<(Id, [&'static str; 2])>,
}

impl Assault {
    pub fn take(&mut self, beat: &Beat) {
        match *beat {
            Beat::Attack { by, target } => {
                if mem::take(&mut self.rerolling) {
                    self.attempts.pop_if(|latest| latest.by == by);
                }
                self.attempts.push(Attempt { by, target, hit: Vec::new() });
            }
            Beat::Judged { hits } => {
                let Some(latest) = self.attempts.last_mut() else { return };
                let target = latest.target;
                latest.hit.clear();
                if hits {
                    self.take(&Beat::Hits(target));
                }
            }
            Beat::Hits(who) => {
                if let Some(latest) = self.attempts.last_mut() {
                    latest.hit.push(who);
                }
                self.change(who, |_| {});
            }
            Beat::Reroll(who) => {
                self.rerolling = self.attempts.last().is_some_and(|latest| who.is_none_or(|who| latest.by == who))
            }
            Beat::Cancels(amount) => {
                if let Some((who, what)) = self.counted {
                    self.take(&Beat::Count { who, amount: -amount, what });
                }
            }
            Beat::Count { who, amount, what } => {
                self.counted = Some((who, what));
                self.change(who, |toll| match toll.counts.iter_mut().find(|(_, words)| *words == what) {
                    Some((sum, _)) => *sum = sum.saturating_add(amount),
                    None => toll.counts.push((amount, what)),
                });
            }
            Beat::Left { who, ref state } => self.change(who, |toll| toll.state = state.clone()),
            Beat::Begins | Beat::Working | Beat::Break => {}
        }
    }

    fn change(&mut self, who: Id, change: impl FnOnce(&mut Toll)) {
        if self.tolls.iter().all(|toll| toll.who != who) {
            self.tolls.push(Toll { who, counts: Vec::new(), state: Text::new() });
        }
        if let Some(toll) = self.tolls.iter_mut().find(|toll| toll.who == who) {
            change(toll);
        }
    }

    /// Lists those who have attacked, each once.
    pub fn attackers(&self) -> Vec<Id> {
        distinct(self.attempts.iter().map(|attempt| attempt.by))
    }

    /// Words the total, as in `Orc ×20 → Ana, Bo: 7 of 20 attacks hit`.
    pub fn headline(&self, names: &dyn Names) -> Text {
        let targets = distinct(self.attempts.iter().map(|attempt| attempt.target));
        let hits = self.attempts.iter().filter(|attempt| !attempt.hit.is_empty()).count();
        let who = names.names(&self.attackers()).plain(" → ").then(names.names(&targets));
        who.plain(": ").strong(format_args!("{hits} of {} attacks hit", self.attempts.len()))
    }

    /// Words what came of it for each one whom it touched, as in `Bo: hit 3 times, 2 Wounds, Shaken`.
    pub fn results(&self, names: &dyn Names) -> Vec<Text> {
        let result = |toll: &Toll| {
            let hits = match self.hits_on(toll.who) {
                0 => Text::new(),
                1 => Text::new().plain("hit once"),
                hits => Text::new().plain(format_args!("hit {hits} times")),
            };
            let counts = toll.counts.iter().filter(|(sum, _)| *sum > 0).map(|&(sum, [one, several])| {
                Text::of(Tone::Strong, format_args!("{sum} {}", if sum == 1 { one } else { several }))
            });
            let harm = Text::join(counts.chain([toll.state.clone()]), ", ");
            let harm = if harm.is_empty() { Text::of(Tone::Dim, "no harm") } else { harm };
            names.name(toll.who).plain(": ").then(Text::join([hits, harm], ", "))
        };
        // A hit that was then dodged has touched nobody.
        let is_touched = |toll: &&Toll| self.hits_on(toll.who) > 0 || !toll.counts.is_empty() || !toll.state.is_empty();
        self.tolls.iter().filter(is_touched).map(result).collect()
    }

    fn hits_on(&self, who: Id) -> usize {
        self.attempts.iter().filter(|attempt| attempt.hit.contains(&who)).count()
    }
}

fn distinct(ids: impl Iterator<Item = Id>) -> Vec<Id> {
    let mut ids: Vec<_> = ids.collect();
    ids.sort();
    ids.dedup();
    ids
}
