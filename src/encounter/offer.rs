//! Choices that play does not stop at, but that can be taken up just afterwards.
//!
//! Nothing of this is saved. The dice are part of the state, so playing the latest step again always
//! comes to the same choice.

use std::sync::Arc;

use super::{
    Applied, Driver, Encounter,
    fight::{Entry, Fight},
};
use crate::engine::{Prompt, Result};

/// A step, as far as the last choice that it passed.
#[derive(Debug, Clone)]
pub struct Offer {
    before: Arc<Fight>,
    command: String,
    log: Vec<Entry>,
    at: Arc<Fight>,
    /// Given since. They would have left the question open, so they leave the offer open too.
    pub asides: Vec<String>,
}

impl Offer {
    pub fn new(before: &Arc<Fight>, command: &str, log: &[Entry], (at, logged): (Fight, usize)) -> Self {
        let log = log.iter().take(logged).cloned().collect();
        Self { before: Arc::clone(before), command: command.into(), log, at: Arc::new(at), asides: Vec::new() }
    }
}

impl Encounter {
    /// The choice that can still be taken up, if there is one.
    pub fn offer(&self) -> Option<Prompt> {
        self.offer.as_ref()?.at.view().prompt_without_odds()
    }

    /// Finds the latest step's offer again, after a load or an undo.
    pub fn recall_offer(&mut self, driver: Driver) {
        self.offer = self.history.done().last().and_then(|step| {
            let before = step.other_side(&self.fight).ok()?;
            let again = before.play(&step.command, driver).ok().filter(|again| again.fight == *self.fight)?;
            Some(Offer::new(&before, &step.command, &again.log, again.offer?))
        });
    }

    pub(super) fn offer_taken_by(&self, line: &str) -> Option<&Offer> {
        self.offer.as_ref().filter(|offer| !self.fight.is_answered_by(line) && offer.at.takes_up(line))
    }

    /// If the line takes up the offer, goes back to that choice and answers it there.
    pub(super) fn take_up_offer(&mut self, line: &str, driver: Driver) -> Option<Result<Applied>> {
        let offer = self.offer_taken_by(line)?.clone();
        let mut rewound = Self { fight: Arc::clone(&offer.at), offer: None, ..self.clone() };
        rewound.history.forget(1 + offer.asides.len());
        rewound.history.record(offer.command, offer.log, &offer.before, &offer.at);
        let asides = offer.asides.iter().try_for_each(|aside| rewound.play(aside, driver).map(drop));
        Some(asides.and_then(|()| rewound.play(line, driver)).inspect(|_| *self = rewound))
    }
}
