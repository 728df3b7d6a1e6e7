//! What is true of a whole roster, remembered between changes.
//!
//! A forecast asks millions of times for the effects, leaders and rules that reach someone, and mostly there are none.

use std::sync::OnceLock;

use crate::engine::{Combatant, Id, Stats, abilities::Topics};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Findings {
    /// Each id that an effect is on sets a bit. In a large fight two ids may share one.
    affected: u64,
    /// Some effect is borne by one combatant and is on another.
    pub any_on_others: bool,
    pub any_leaders: bool,
    pub any_summoned: bool,
    /// These are the topics of the rules on every sheet and in every effect.
    pub topics: Topics,
}

fn bit(id: Id) -> u64 {
    1 << (u32::from(id.0) % u64::BITS)
}

impl Findings {
    fn of<S: Stats>(everyone: &[Combatant<S>]) -> Self {
        let mut found = Self::default();
        for one in everyone {
            found.any_leaders |= one.stats.leads();
            found.any_summoned |= one.stats.is_summoned();
            found.topics = found.topics.and(S::topics(one));
            for effect in &one.effects {
                found.affected |= bit(effect.subject(one.id));
                found.any_on_others |= effect.subject(one.id) != one.id;
            }
        }
        found
    }

    #[inline]
    pub fn may_affect(&self, id: Id) -> bool {
        self.affected & bit(id) != 0
    }
}

#[derive(Debug, Clone, Default)]
pub struct Census(OnceLock<Findings>);

impl Census {
    #[inline]
    pub fn of<S: Stats>(&self, everyone: &[Combatant<S>]) -> &Findings {
        self.0.get_or_init(|| Findings::of(everyone))
    }

    /// Says whether what is remembered is still so.
    pub fn is_true_of<S: Stats>(&self, everyone: &[Combatant<S>]) -> bool {
        self.0.get().is_none_or(|known| *known == Findings::of(everyone))
    }

    /// This must be called before anyone's effects or abilities are changed.
    pub fn forget(&mut self) {
        self.0.take();
    }
}

/// A census follows from its roster, so it never makes two rosters differ.
impl PartialEq for Census {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
