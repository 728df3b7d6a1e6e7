//! Initiative, surprise, delay, and the actions of a turn.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{
    Combatant, Event, Log, Saga,
    agenda::Task,
    check::{Check, Purpose},
    weapon::Condition,
};
use crate::engine::{Id, Order, Place, Result, Round, Rules, Side, TableEvent, refuse, words};

/// Higher acts first, and the modifier breaks a tie.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Count {
    pub total: i16,
    modifier: i8,
}

words! {
    pub enum Action { Move, Swift, Standard, FullRound }
}

/// What is left of a turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Actions {
    pub standard: bool,
    pub movement: bool,
    pub swift: bool,
    /// Swift actions that a Recover still needs from the next turn.
    owed: u8,
}

impl Default for Actions {
    fn default() -> Self {
        Self { standard: true, movement: true, swift: true, owed: 0 }
    }
}

impl Actions {
    const NONE: Self = Self { standard: false, movement: false, swift: false, owed: 0 };

    /// A greater action is traded down when the one asked for is gone. Says whether it was there.
    fn spend(&mut self, action: Action) -> bool {
        use std::mem::take;
        match action {
            Action::Swift => take(&mut self.swift) || self.spend(Action::Move),
            Action::Move => take(&mut self.movement) || self.spend(Action::Standard),
            Action::Standard => take(&mut self.standard),
            Action::FullRound => [&mut self.standard, &mut self.movement, &mut self.swift].map(take) == [true; 3],
        }
    }

    pub fn owe_swifts(&mut self, count: u8) {
        self.owed = self.owed.saturating_add(count);
        while self.owed > 0 && self.spend(Action::Swift) {
            self.owed -= 1;
        }
    }

    /// In a surprise round there is one action, which trades down like any other.
    fn refill(&mut self, surprise: bool) {
        *self = Self { standard: true, movement: !surprise, swift: !surprise, owed: self.owed };
        self.owe_swifts(0);
    }
}

impl fmt::Display for Actions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let left = [(self.standard, "std"), (self.movement, "mv"), (self.swift, "swift")];
        let left: Vec<_> = left.into_iter().filter_map(|(has, word)| has.then_some(word)).collect();
        f.write_str(&if left.is_empty() { "has acted".into() } else { left.join(" ") })
    }
}

/// A fallen foe's turn is skipped, until the check that may wake them.
fn takes_turn(one: &Combatant, now: Round, surprise: bool) -> bool {
    let matters = one.is_standing() || one.side == Side::Party || one.stats.crisis.is_some_and(|crisis| crisis <= now);
    let sits_out = one.away || one.stats.dead || surprise && one.stats.surprised;
    matters && !sits_out
}

impl Saga {
    pub(super) fn takes_turn(&self, who: Id) -> bool {
        self.roster().is(who, |one| takes_turn(one, self.table.round, self.surprise_round))
    }

    pub(super) fn acting(&self) -> impl Iterator<Item = &Combatant> {
        let members = self.order.acting().iter().filter_map(|&id| self.roster().find(id));
        members.filter(|one| !(one.stats.delaying || one.away || self.surprise_round && one.stats.surprised))
    }

    pub(super) fn is_out_of_turn(&self, who: Id) -> bool {
        self.table.round.has_begun() && self.acting().all(|one| one.id != who)
    }

    pub(super) fn start_fight(&mut self, log: &mut Log) {
        self.table.start_round(log);
        self.surprise_round = self.roster().iter().any(|one| one.stats.surprised && !one.away);
        if self.surprise_round {
            log.push(Event::SurpriseRound);
        }
        self.agenda.plan(Task::Proceed);
        self.roll_initiative(self.roster().ids());
    }

    /// For those of `ids` who have no place. A group rolls once.
    pub(super) fn roll_initiative(&mut self, mut ids: Vec<Id>) {
        ids.retain(|&id| self.table.round.has_begun() && self.order.place_of(id).is_none());
        for members in self.roster().by_group(ids).into_iter().rev() {
            if let Some(&first) = members.first() {
                self.attempt(Check::new(first, Purpose::Initiative(members)));
                self.need(first, "initiative");
            }
        }
    }

    pub(super) fn take_place(&mut self, members: &[Id], total: i16) {
        let first = members.first().and_then(|&id| self.roster().find(id));
        let modifier = first.and_then(|one| one.stats.sheet.initiative).unwrap_or(0);
        self.order.move_lasting(Place::new(Count { total, modifier }, members.to_vec()));
    }

    pub(super) fn begin_turn(&mut self, log: &mut Log) -> bool {
        let takes = |id| self.table.roster.is(id, |one| takes_turn(one, self.table.round, self.surprise_round));
        let members = self.order.begin(takes, log);
        members.map(|members| self.agenda.plan_each(members.into_iter().map(Task::StartTurn))).is_some()
    }

    pub(super) fn start_turn(&mut self, who: Id, log: &mut Log) -> Result {
        let (now, surprise) = (self.table.round, self.surprise_round);
        let character = self.stats_mut(who)?;
        (character.delaying, character.flat_footed, character.surprised) = (false, false, false);
        character.actions.refill(surprise);
        if character.guard.take_if(|guard| guard.ends <= now).is_some() {
            log.push(Event::GuardEnded(who));
        }
        if character.crisis.take_if(|crisis| *crisis <= now).is_some() {
            self.attempt(Check::new(who, Purpose::Crisis));
            self.need(who, "con");
        }
        Ok(())
    }

    pub(super) fn end_turn(&mut self, log: &mut Log) -> Result {
        for who in self.acting().map(|one| one.id).collect::<Vec<_>>() {
            let actions = &mut self.stats_mut(who)?.actions;
            *actions = Actions { owed: actions.owed, ..Actions::NONE };
            self.table.expire(who, log)?;
            let now = self.table.round;
            self.restore_weapons(who, |_, until| until.is_some_and(|last| last <= now), log)?;
        }
        self.order.advance();
        self.agenda.plan(Task::Proceed);
        Ok(())
    }

    fn restore_weapons(
        &mut self,
        who: Id,
        is_over: impl Fn(Condition, Option<Round>) -> bool,
        log: &mut Log,
    ) -> Result {
        let weapons = std::sync::Arc::clone(&self.get(who)?.weapons);
        let mut restored = weapons.iter().filter(|weapon| is_over(weapon.stats.condition, weapon.stats.shaky_until));
        restored.try_for_each(|weapon| self.set_condition(who, &weapon.name, Condition::Ready, log))
    }

    fn seek(&mut self, log: &mut Log) -> bool {
        self.order
            .seek(|id| self.table.roster.is(id, |one| takes_turn(one, self.table.round, self.surprise_round)), log)
    }

    pub(super) fn proceed(&mut self, log: &mut Log) -> Result {
        if !self.seek(log) {
            self.table.end_round(|one| one.stats.delaying, log)?;
            self.table.start_round(log);
            self.surprise_round = false;
            self.order.restart();
            self.seek(log);
        }
        Ok(())
    }

    /// Having no such action left is noted, not refused. Before the fight nothing is counted.
    pub(super) fn spend_action(&mut self, who: Id, action: Action, log: &mut Log) -> Result {
        let out_of_turn = self.is_out_of_turn(who);
        log.note_standing(self.get(who)?, out_of_turn);
        if self.table.round.has_begun() && !out_of_turn && !self.stats_mut(who)?.actions.spend(action) {
            log.note(who, format!("has no {action} action left"));
        }
        Ok(())
    }

    pub(super) fn delay(&mut self, log: &mut Log) -> Result {
        let who: Vec<_> = self.acting().filter(|one| one.is_standing()).map(|one| one.id).collect();
        if who.is_empty() {
            refuse!("nobody who could delay has the turn");
        }
        who.iter().try_for_each(|&id| self.stats_mut(id).map(|character| character.delaying = true))?;
        log.push(Event::Delays(who));
        self.end_turn(log)
    }

    /// Takes the turn now, and keeps this place from here on.
    pub(super) fn act(&mut self, who: Id, log: &mut Log) -> Result {
        let one = self.get(who)?;
        let (Some(own), Some(current)) = (self.order.place_of(who), self.order.current()) else {
            refuse!("{} has no place in a round under way", one.name);
        };
        if self.order.acting().contains(&who) {
            refuse!("it is already {}'s turn", one.name);
        }
        let (mut place, delayed) = (Place::new(current.rank, own.members.clone()), one.stats.delaying);
        if delayed {
            // Their turn started when they delayed, and goes on with what was left of it.
            place.begun = true;
            place.members.iter().try_for_each(|&id| self.stats_mut(id).map(|character| character.delaying = false))?;
            log.table(TableEvent::Turn(place.members.clone()));
        } else {
            log.note(who, "had not delayed, and acts out of turn");
        }
        self.order.leave(&place.members);
        self.order.cut_in(place);
        Ok(())
    }

    pub(super) fn end_fight(&mut self, log: &mut Log) -> Result {
        (self.order, self.surprise_round) = (Order::default(), false);
        for who in self.roster().ids() {
            let character = self.stats_mut(who)?;
            (character.guard, character.used_force_in, character.actions) = Default::default();
            (character.delaying, character.surprised, character.flat_footed) = (false, false, false);
            character.crisis = character.crisis.map(|_| Round(1));
            character.prone &= character.step == super::character::Step::UNCONSCIOUS;
            self.restore_weapons(
                who,
                |condition, _| !matches!(condition, Condition::Ready | Condition::Broken | Condition::Unstable),
                log,
            )?;
        }
        Ok(())
    }
}
