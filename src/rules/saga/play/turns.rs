//! Surprise, delay, and the actions of a turn.

use std::sync::Arc;

use crate::{
    engine::{
        Id, Order, Place, Result, Round, Rules, Side, TableEvent,
        abilities::{Per, basic},
        refuse,
    },
    rules::saga::{
        Log, Saga,
        model::{
            ActionKind, ActionsLeft, Check, Combatant, Event, Feature, Moment, Passing, Purpose, Situation, Task,
            TrackStep, WeaponCondition,
        },
    },
};

/// Says whether someone has a turn this round. A fallen foe's is skipped, until the check that may wake them.
fn takes_turn(one: &Combatant, now: Round, surprise: bool) -> bool {
    let matters = one.is_standing() || one.side == Side::Party || one.stats.crisis.is_some_and(|crisis| crisis <= now);
    let sits_out = one.away || one.stats.dead || surprise && one.stats.surprised;
    matters && !sits_out
}

impl Saga {
    pub fn takes_turn(&self, who: Id) -> bool {
        self.roster().is(who, |one| takes_turn(one, self.table.round, self.surprise_round))
    }

    pub fn acting(&self) -> impl Iterator<Item = &Combatant> {
        let members = self.order.acting().iter().filter_map(|&id| self.roster().find(id));
        members.filter(|one| !(one.stats.delaying || one.away || self.surprise_round && one.stats.surprised))
    }

    pub fn is_out_of_turn(&self, who: Id) -> bool {
        self.table.round.has_begun() && self.acting().all(|one| one.id != who)
    }

    pub fn start_fight(&mut self, log: &mut Log) {
        self.table.start_round(log);
        self.surprise_round = self.roster().iter().any(|one| one.stats.surprised && !one.away);
        if self.surprise_round {
            log.push(Event::SurpriseRound);
        }
        self.agenda.plan(Task::Proceed);
        self.agenda.plan(Task::OfferInitiatives);
        self.roll_initiative(self.roster().ids());
    }

    pub fn begin_turn(&mut self, log: &mut Log) -> bool {
        let takes = |id| self.table.roster.is(id, |one| takes_turn(one, self.table.round, self.surprise_round));
        let Some(members) = self.order.begin(takes, log) else { return false };
        self.agenda.plan_each(members.into_iter().map(Task::StartTurn));
        true
    }

    pub fn start_turn(&mut self, who: Id, log: &mut Log) -> Result {
        let now = self.table.round;
        let surprise = self.surprise_round;
        let character = self.stats_mut(who)?;
        character.delaying = false;
        character.flat_footed = false;
        character.surprised = false;
        character.actions.refill(surprise);
        character.passing.parries = 0;
        if character.guard.take_if(|guard| guard.ends <= now).is_some() {
            log.push(Event::GuardEnded(who));
        }
        self.expire_at_turn_start(who, log)?;
        if self.has(who, Feature::OneSwift) {
            let actions = &mut self.stats_mut(who)?.actions;
            actions.standard = false;
            actions.movement = false;
        }
        self.table.roster.reset_uses(Per::Turn);
        basic::show_texts(self, who, log)?;
        self.fire(&Situation::of(who), Moment::TurnStart, log)?;
        if self.stats_mut(who)?.crisis.take_if(|crisis| *crisis <= now).is_some() {
            self.attempt(Check::new(who, Purpose::Crisis));
            self.need(who, "con");
        }
        Ok(())
    }

    pub fn end_turn(&mut self, log: &mut Log) -> Result {
        for who in self.acting().map(|one| one.id).collect::<Vec<_>>() {
            self.stats_mut(who)?.actions.forfeit();
            self.table.expire(who, log)?;
            self.expire_at_turn_end(who, log)?;
            let now = self.table.round;
            self.restore_weapons(who, |_, until| until.is_some_and(|last| last <= now), log)?;
        }
        for who in self.roster().ids() {
            let passing = &mut self.stats_mut(who)?.passing;
            passing.provoked_by = None;
            passing.stood_still = false;
            if passing.suite_returns {
                self.regain_suite(who, log)?;
            }
        }
        self.order.advance();
        self.agenda.plan(Task::Proceed);
        Ok(())
    }

    fn restore_weapons(
        &mut self,
        who: Id,
        is_over: impl Fn(WeaponCondition, Option<Round>) -> bool,
        log: &mut Log,
    ) -> Result {
        let weapons = Arc::clone(&self.get(who)?.weapons);
        for weapon in weapons.iter().filter(|weapon| is_over(weapon.stats.condition, weapon.stats.shaky_until)) {
            self.set_condition(who, &weapon.name, WeaponCondition::Ready, log)?;
        }
        Ok(())
    }

    fn seek_turn(&mut self, log: &mut Log) -> bool {
        self.order
            .seek(|id| self.table.roster.is(id, |one| takes_turn(one, self.table.round, self.surprise_round)), log)
    }

    /// Moves on to the next turn that anyone takes, in a new round if this one is over.
    pub fn proceed(&mut self, log: &mut Log) -> Result {
        if !self.seek_turn(log) {
            self.table.end_round(|one| one.stats.delaying, log)?;
            self.table.start_round(log);
            self.surprise_round = false;
            self.order.restart();
            self.seek_turn(log);
        }
        Ok(())
    }

    pub fn spend_action(&mut self, who: Id, action: ActionKind, log: &mut Log) -> Result {
        self.spend_actions(who, &[action], log)
    }

    /// Spends some of someone's actions, which spoils their aim. Having none left is noted, not refused, and before the
    /// fight nothing is counted.
    pub fn spend_actions(&mut self, who: Id, actions: &[ActionKind], log: &mut Log) -> Result {
        let out_of_turn = self.is_out_of_turn(who);
        let is_counted = self.table.round.has_begun() && !out_of_turn;
        if !actions.is_empty() {
            if let Some(hold) = Situation::of(who).source_of(self, Feature::CannotAct) {
                log.note(who, format!("is {hold}, and can only try to escape"));
            }
            log.note_standing(self.get(who)?, out_of_turn);
            self.stats_mut(who)?.passing.aiming = false;
        }
        if actions.iter().any(|action| matches!(action, ActionKind::Standard | ActionKind::FullRound)) {
            self.stats_mut(who)?.passing.maintaining = None;
        }
        for &action in actions {
            if is_counted && !self.stats_mut(who)?.actions.spend(action) {
                log.note(who, format!("has no {action} action left"));
                break;
            }
        }
        Ok(())
    }

    pub fn delay(&mut self, log: &mut Log) -> Result {
        let who: Vec<_> = self.acting().filter(|one| one.is_standing()).map(|one| one.id).collect();
        if who.is_empty() {
            refuse!("nobody who could delay has the turn");
        }
        for &id in &who {
            self.stats_mut(id)?.delaying = true;
        }
        log.push(Event::Delays(who));
        self.end_turn(log)
    }

    /// Gives someone the turn now. They keep this place from here on.
    pub fn act(&mut self, who: Id, log: &mut Log) -> Result {
        let one = self.get(who)?;
        let (Some(own), Some(current)) = (self.order.place_of(who), self.order.current()) else {
            refuse!("{} has no place in a round under way", one.name);
        };
        if self.order.acting().contains(&who) {
            refuse!("it is already {}'s turn", one.name);
        }
        let mut place = Place::new(current.rank, &own.members);
        let delayed = one.stats.delaying;
        if delayed {
            // Their turn started when they delayed, and goes on with what was left of it.
            place.begun = true;
            for &id in &place.members {
                self.stats_mut(id)?.delaying = false;
            }
            log.table(TableEvent::Turn(place.members.to_vec()));
        } else {
            log.note(who, "had not delayed, and acts out of turn");
        }
        self.order.leave(&place.members);
        self.order.cut_in(place);
        Ok(())
    }

    pub fn end_fight(&mut self, log: &mut Log) -> Result {
        self.order = Order::default();
        self.surprise_round = false;
        for who in self.roster().ids() {
            let character = self.stats_mut(who)?;
            character.guard = None;
            character.used_force_in = None;
            character.actions = ActionsLeft::default();
            character.delaying = false;
            character.surprised = false;
            character.flat_footed = false;
            let Passing { dark_side, used_today, spent_powers, .. } = std::mem::take(&mut character.passing);
            character.passing = Passing { dark_side, used_today, spent_powers, ..Passing::default() };
            character.crisis = character.crisis.map(|_| Round(1));
            character.prone &= character.step == TrackStep::UNCONSCIOUS;
            self.regain_suite(who, log)?;
            self.restore_weapons(
                who,
                |condition, _| {
                    !matches!(condition, WeaponCondition::Ready | WeaponCondition::Broken | WeaponCondition::Unstable)
                },
                log,
            )?;
        }
        Ok(())
    }
}
