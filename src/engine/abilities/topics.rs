//! Which topics some rules are about.

use super::Topic;
use crate::engine::Word;

/// A set of topics that is quick to ask, since a forecast asks millions of times and mostly hears no.
///
/// In a list of more than 64 words two share a bit, so it is sure only when it says no.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Topics {
    quantities: u64,
    features: u64,
    moments: u64,
}

#[inline]
fn bit(word: impl Word) -> u64 {
    1 << (word.place() % u64::BITS as usize)
}

impl Topics {
    pub fn insert(&mut self, topic: Topic<impl Word, impl Word, impl Word>) {
        match topic {
            Topic::Quantity(quantity) => self.quantities |= bit(quantity),
            Topic::Feature(feature) => self.features |= bit(feature),
            Topic::Moment(moment) => self.moments |= bit(moment),
        }
    }

    #[inline]
    pub fn may_have(&self, topic: Topic<impl Word, impl Word, impl Word>) -> bool {
        match topic {
            Topic::Quantity(quantity) => self.quantities & bit(quantity) != 0,
            Topic::Feature(feature) => self.features & bit(feature) != 0,
            Topic::Moment(moment) => self.moments & bit(moment) != 0,
        }
    }

    pub fn and(self, more: Self) -> Self {
        Self {
            quantities: self.quantities | more.quantities,
            features: self.features | more.features,
            moments: self.moments | more.moments,
        }
    }
}
