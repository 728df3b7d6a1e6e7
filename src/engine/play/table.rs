//! The part of a fight that is the same in every game.

use serde::{Deserialize, Serialize};

use crate::{
    dice::Source,
    engine::{Combatant, Id, LastRoll, Log, Odds, Result, Roster, Round, Stats, TableEvent},
};

/// The part of a fight's state that every game has.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Table<S: Stats> {
    pub round: Round,
    /// It has been dealt at some time, and so is no longer only prepared.
    pub fought: bool,
    pub roster: Roster<S>,
    pub source: Source,
    pub last_roll: Option<LastRoll>,
    pub last_damage: Option<i16>,
    /// The chances that the latest `odds` gave.
    pub odds: Option<Odds>,
}

impl<S: Stats> Table<S> {
    pub fn new(seed: u64) -> Self {
        Self {
            round: Round(0),
            fought: false,
            roster: Roster::default(),
            source: Source::new(seed),
            last_roll: None,
            last_damage: None,
            odds: None,
        }
    }

    /// Picks a forecast's target: their last one while it stands, and then any enemy. The flag says that it is the last.
    pub fn target_for(&mut self, who: Id) -> Option<(Id, bool)> {
        let one = self.roster.find(who)?;
        let is_enemy = |other: &Combatant<S>| other.side != one.side && other.is_standing();
        if let Some(last) = one.last_attack.as_ref().filter(|last| self.roster.is(last.target, is_enemy)) {
            return Some((last.target, true));
        }
        let enemies = || self.roster.iter().filter(|other| is_enemy(other));
        enemies().nth(self.source.pick(enemies().count())).map(|enemy| (enemy.id, false))
    }

    pub fn start_round<E>(&mut self, log: &mut Log<E>) {
        self.round = self.round.next();
        self.fought = true;
        log.table(TableEvent::Round(self.round));
    }

    /// Ends the effects that no turn of their bearer's was left to end, except for those `holding` one.
    pub fn end_round<E>(&mut self, holding: impl Fn(&Combatant<S>) -> bool, log: &mut Log<E>) -> Result {
        let turnless: Vec<_> = self.roster.iter().filter(|one| !holding(one)).map(|one| one.id).collect();
        turnless.into_iter().try_for_each(|who| self.expire(who, log))
    }

    /// Ends the effects of `who` that last no longer than this round. Call it when their turn ends.
    pub fn expire<E>(&mut self, who: Id, log: &mut Log<E>) -> Result {
        for effect in self.roster.get_mut(who)?.effects.extract_if(.., |effect| effect.is_due(self.round)) {
            log.table(TableEvent::Expired { who, effect: effect.name });
        }
        Ok(())
    }
}
