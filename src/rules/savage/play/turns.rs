//! Taking turns: starting and ending one, actions, running, Hold and interrupts.

use crate::{
    dice::Die,
    engine::{Id, Ids, Place, Progress, Result, Rules, TableEvent, Typed, abilities::Per, narrow, refuse, sort_short},
    rules::savage::{
        Log, Savage,
        model::{
            Actions, Ask, Check, Combatant, Event, Incident, Purpose, Quantity, Restraint, Running, Shuffle, Stake,
            State, States, Task, Trait, Turn, stepped,
        },
    },
};

pub const MOST_ACTIONS: Actions = Actions(3);

#[inline]
fn takes_turn(one: &Combatant) -> bool {
    one.stats.takes_turns() && !one.stats.hold && !one.has_escaped()
}

impl Savage {
    /// Lists those whose turn it is, less any who have put it off.
    pub fn acting(&self) -> impl Iterator<Item = &Combatant> {
        self.order.acting().iter().filter_map(|&id| self.roster().find(id).filter(|one| !one.stats.hold))
    }

    /// Records that someone has acted this round.
    fn note_action(&mut self) {
        self.anyone_acted = self.table.round.has_begun();
    }

    pub fn is_acting(&self, who: Id) -> bool {
        self.order.acting().contains(&who) && self.roster().is(who, |one| !one.stats.hold)
    }

    pub fn next_to_act(&self, preferred: Option<Id>) -> Option<Id> {
        let readiness = |one: &&Combatant| {
            (!one.is_standing(), !one.can_act(), one.stats.turn.is_spent(), Some(one.id) != preferred)
        };
        self.acting().min_by_key(readiness).map(|one| one.id)
    }

    /// Starts the current place's turn, if it has not started. Says whether it did.
    pub fn begin_turn(&mut self, log: &mut Log) -> bool {
        let members = self.order.begin(|id| self.table.roster.is(id, takes_turn), log);
        let Some(members) = members else { return false };
        if self.chase.is_some() {
            self.agenda.plan_each(members.iter().copied().map(Task::Complication));
        }
        self.agenda.plan_each(members.iter().copied().map(Task::StartTurn));
        true
    }

    pub fn start_turn(&mut self, who: Id, log: &mut Log) -> Result {
        let one = self.get(who)?;
        if log.is_read() {
            for power in one.running_powers().into_iter().filter(|power| power.is_due(self.table.round)) {
                log.push(Event::Fading { who, power: power.name.clone() });
            }
        }
        let is_in = |state| (state, self.seen(one).is(state));
        let due = [is_in(State::BleedingOut), is_in(State::Stunned), is_in(State::Shaken)];
        let fighter = self.table.roster.stats_mut(who)?;
        // This goes backwards, since the last to be planned is the first to happen.
        for ((state, is_due), rolled) in due.into_iter().zip(&mut fighter.turn.rolled).rev() {
            if is_due && !*rolled {
                *rolled = true;
                self.agenda.plan(Task::Recover(who, state));
            }
        }
        // A held turn is the same turn, taken up again.
        if std::mem::replace(&mut fighter.turn.started, true) {
            return Ok(());
        }
        fighter.states.count_turn();
        fighter.turn.had = fighter.stance;
        if let Some(aim) = &mut fighter.stance.aim {
            aim.due = true;
        }
        fighter.stance.defending = false;
        let conviction_is_due = fighter.stance.convinced && !fighter.turn.extended_conviction;
        let is_first_start = !std::mem::replace(&mut fighter.turn.triggered, true);
        if is_first_start && let Some(vehicle) = self.vehicle_driven_by(who) {
            self.stats_mut(vehicle)?.states.count_turn();
        }
        if is_first_start && self.chase.is_some() {
            self.steer_unit(who, |course| course.bearing = None)?;
        }
        if is_first_start {
            self.fire_turn_start(who, log)?;
        }
        if conviction_is_due { self.conviction_runs_out(who, true, log) } else { Ok(()) }
    }

    /// Takes back the start of a turn that a new card has overtaken. Its rolls stand.
    pub fn unstart_turn(&mut self, members: &[Id]) {
        if let Some(place) = members.first().and_then(|&first| self.order.place_of_mut(first)) {
            place.begun = false;
        }
        let started = self.table.roster.iter_mut().filter(|one| members.contains(&one.id) && one.stats.turn.started);
        for fighter in started.map(|one| &mut one.stats) {
            fighter.turn.started = false;
            fighter.stance = fighter.turn.had;
            for timer in &mut fighter.states.timers {
                timer.turns = timer.turns.saturating_add(1);
            }
        }
    }

    /// Fires what waits for the turn to end, and closes the turn after that.
    pub fn end_turn(&mut self, log: &mut Log) -> Result {
        self.agenda.plan(Task::CloseTurn);
        self.chase.iter_mut().for_each(|chase| chase.bumps.clear());
        if self.has_offers() {
            self.table.roster.all_stats_mut().for_each(|fighter| fighter.offers.clear());
        }
        let mut acting = Ids::new();
        for one in self.acting() {
            acting.push(one.id);
            if let Some(vehicle) = self.vehicle_driven_by(one.id) {
                acting.push(vehicle);
            }
        }
        acting.iter().rev().try_for_each(|&who| self.age_effects(who, log))
    }

    pub fn close_turn(&mut self, log: &mut Log) -> Result {
        let running_lasts = self.switches.running == Running::Round;
        for &who in &Ids::from_slice(self.order.acting()) {
            if !self.roster().is(who, |one| !one.stats.hold) {
                continue;
            }
            let fighter = self.stats_mut(who)?;
            fighter.turn = Turn::default();
            fighter.stance.support = 0;
            fighter.stance.aim.take_if(|aim| aim.due);
            fighter.ran &= running_lasts;
            fighter.kept_options.clear();
            self.table.roster.times_used_mut(who)?.reset(Per::Turn);
            let vehicle = self.vehicle_driven_by(who);
            self.run_out(who, log)?;
            if let Some(vehicle) = vehicle {
                self.run_out(vehicle, log)?;
            }
        }
        self.order.advance();
        self.note_action();
        self.agenda.plan(Task::Proceed);
        Ok(())
    }

    /// Ends the states and effects that last until the end of this turn.
    fn run_out(&mut self, who: Id, log: &mut Log) -> Result {
        self.run_out_timers(who, log)?;
        self.end_aged_effects(who, log)?;
        self.table.expire(who, log)
    }

    pub fn proceed(&mut self, log: &mut Log) -> Result {
        if self.order.seek(|id| self.table.roster.is(id, takes_turn), log) {
            return Ok(());
        }
        self.tick_drama(log);
        // A parked vehicle has nobody's turns to count by.
        for parked in self.roster().those(|one| one.is_vehicle() && self.driver_of(one).is_none()) {
            self.stats_mut(parked)?.states.count_turn();
            self.run_out_timers(parked, log)?;
        }
        self.table.end_round(|one| one.stats.hold, log)?;
        self.deal_round(log)
    }

    /// Takes combatants out of the round. If it was their turn alone, play moves on.
    pub fn leave_round(&mut self, who: &[Id]) {
        let had_turn = self.order.turn_is_only(who);
        // Someone who is only away keeps a turn that they have used, or coming back would give a second.
        let keeps = |id: &Id| self.roster().find(*id).is_some() && self.order.progress(*id) == Some(Progress::Done);
        self.order.leave(&who.iter().copied().filter(|id| !keeps(id)).collect::<Vec<_>>());
        self.discard_unheld();
        if had_turn && self.roster().iter().any(|one| !one.away) {
            self.agenda.plan(Task::Proceed);
        }
    }

    /// Counts an action, and notes what the rules would say against it.
    pub fn spend_action(&mut self, who: Id, log: &mut Log) -> Result {
        let (in_rounds, own_turn) = (self.table.round.has_begun(), self.is_acting(who));
        self.note_action();
        let one = self.get(who)?;
        log.note_standing(one, in_rounds && !own_turn);
        if one.stats.states.stunned {
            log.note(who, "is Stunned, and could take no action");
        } else if one.effects.iter().any(|effect| effect.does.state == Some(State::Paralyzed)) {
            log.note(who, "is Paralyzed, and could take no action");
        } else if one.stats.shaken {
            log.note(who, "is Shaken, and could take only free actions");
        } else if own_turn && one.stats.turn.is_spent() {
            log.note(
                who,
                format!(
                    "has used the {} declared; `actions` declares more, before the first roll",
                    one.stats.turn.declared
                ),
            );
        }
        self.stats_mut(who)?.turn.taken += Actions(own_turn.into());
        Ok(())
    }

    pub fn lose_turn(&mut self, who: Id, log: &mut Log) -> Result {
        if self.is_acting(who) {
            let turn = &mut self.stats_mut(who)?.turn;
            turn.taken = turn.taken.max(turn.declared);
            let in_chase = self.chase.is_some();
            self.steer_unit(who, |course| course.has_lost_turn = in_chase)?;
        }
        log.push(Incident::LosesTurn(who).into());
        Ok(())
    }

    pub fn declare_actions(&mut self, who: Id, count: Actions, log: &mut Log) -> Result {
        let turn = &mut self.stats_mut(who)?.turn;
        if turn.taken > Actions(0) {
            log.note(who, "has already rolled this turn");
        }
        turn.declared = count;
        log.push(Event::Declared { who, actions: count, penalty: narrow(turn.multi_action_penalty()) });
        Ok(())
    }

    pub fn run(&mut self, who: Id, log: &mut Log) -> Result {
        if self.get(who)?.stats.ran {
            log.note(who, "has already run this round");
        }
        self.start_moving(who, log)?;
        self.agenda.ask(Ask::Run(who));
        Ok(())
    }

    /// Records that someone moves, which spoils an Aim.
    pub fn start_moving(&mut self, who: Id, log: &mut Log) -> Result {
        self.note_action();
        let fighter = self.stats_mut(who)?;
        fighter.stance.aim = None;
        if fighter.states.stunned || fighter.states.restraint != Restraint::Free {
            log.note(who, "is Stunned, Entangled or Bound, and could not move");
        }
        Ok(())
    }

    pub fn running_die(&self, who: Id) -> Result<Die> {
        Ok(stepped(Die::D6, self.situation(who)?.amount(Quantity::RunningDie)))
    }

    pub fn roll_running(&mut self, who: Id, typed: Option<Typed>, log: &mut Log) -> Result {
        let (running, pace) = (self.running_die(who)?, narrow(self.current(who)?.pace()));
        let die = self.plain_dice(1, running, typed)?;
        self.stats_mut(who)?.ran = true;
        log.push(Event::Ran { who, pace, die, sides: running.sides(), lasts: self.switches.running });
        Ok(())
    }

    /// Puts one of those acting on Hold, or else all of them who can and have not acted.
    pub fn hold(&mut self, only: Option<Id>, log: &mut Log) -> Result {
        let meant: Vec<_> = self.acting().filter(|one| only.is_none_or(|id| id == one.id)).collect();
        let able: Vec<_> = meant.iter().filter(|one| one.can_act()).collect();
        let fresh: Vec<_> = able.iter().filter(|one| !one.stats.turn.is_spent()).map(|one| one.id).collect();
        let holders = match (meant.iter().find(|one| one.is_standing()).or(meant.first()), able.first()) {
            (None, _) if only.is_some() => refuse!("only someone whose turn it is can go on Hold"),
            (None, _) => refuse!("it is nobody's turn"),
            (Some(one), None) if one.stats.states.stunned => refuse!("{} is Stunned, and cannot go on Hold", one.name),
            (Some(one), None) if one.stats.shaken => refuse!("{} is Shaken, and cannot go on Hold", one.name),
            (Some(one), None) => refuse!("{} is Incapacitated or helpless, and cannot go on Hold", one.name),
            (_, Some(one)) if fresh.is_empty() => {
                log.note(one.id, "has already acted this turn");
                able.iter().map(|one| one.id).collect()
            }
            _ => fresh,
        };
        holders.iter().try_for_each(|&id| self.stats_mut(id).map(|fighter| fighter.hold = true))?;
        log.push(Event::Holds(holders));
        self.note_action();
        if only.is_none() || !self.acting().any(Combatant::is_standing) {
            self.end_turn(log)?;
        }
        Ok(())
    }

    fn check_may_cut_in(&self, who: Id) -> Result<&Combatant> {
        let one = self.get(who)?;
        if !self.table.round.has_begun() {
            refuse!("no round is under way: `deal` starts one");
        } else if self.is_acting(who) {
            refuse!("it is already {}'s turn", one.name);
        } else if one.away {
            refuse!("{} is away", one.name);
        }
        Ok(one)
    }

    pub fn act(&mut self, who: Id, log: &mut Log) -> Result {
        if !self.check_may_cut_in(who)?.stats.hold && !self.has_joker_turn(who) {
            log.note(who, "is not on Hold, and acts out of turn");
        }
        self.take_held_turn(who, true, log)
    }

    /// Says whether someone holds a Joker, and has not used its turn.
    fn has_joker_turn(&self, who: Id) -> bool {
        let unused = self.order.progress(who) == Some(Progress::Waiting) || self.roster().is(who, |one| one.stats.hold);
        self.has_joker(who) && unused
    }

    pub fn interrupt(&mut self, who: Id, log: &mut Log) -> Result {
        let (one, joker) = (self.check_may_cut_in(who)?, self.has_joker_turn(who));
        if !one.stats.hold && !joker {
            refuse!("{} is not on Hold; `act` gives them the turn anyway", one.name);
        }
        let Some(other) = self.next_to_act(None).filter(|_| !joker) else { return self.take_held_turn(who, true, log) };
        let skill = |who| {
            let mount = self.roster().find(who).and_then(|one| one.stats.aboard).filter(|_| self.chase.is_some());
            let is_riding = mount.is_some_and(|mount| self.roster().is(mount, |mount| !mount.is_vehicle()));
            if is_riding { Trait::RIDING } else { self.switches.interrupt.rolled() }
        };
        self.attempt(
            Check::free(who, skill(who), Purpose::Oppose { other, with: skill(other), stake: Stake::Interrupt }),
            log,
        )
    }

    /// Gives `who` and those who share their turn a place: now, or straight after the one acting.
    pub fn take_held_turn(&mut self, who: Id, now: bool, log: &mut Log) -> Result {
        let one = self.get(who)?;
        let (held, unit, own) = (one.stats.hold, self.unit_of(one), self.order.place_of(who));
        let place = match own {
            Some(place) if !held && self.order.progress(who) == Some(Progress::Waiting) => place.clone(),
            _ => {
                let together =
                    |other: &&Combatant| other.id == who || held && other.stats.hold && self.unit_of(other) == unit;
                let mut members: Vec<_> = self.roster().iter().filter(together).collect();
                sort_short(&mut members, |member| self.chain_of_command(member).count());
                Place::new(self.card_of(who), &members.iter().map(|member| member.id).collect::<Ids>())
            }
        };
        place.members.iter().try_for_each(|&id| self.stats_mut(id).map(|fighter| fighter.hold = false))?;
        self.order.leave(&place.members);
        self.note_action();
        if !now {
            log.push(Event::ActsNext(place.members.to_vec()));
            self.order.put_next(place);
        } else {
            if place.begun {
                log.table(TableEvent::Turn(place.members.to_vec()));
            }
            self.order.cut_in(place);
        }
        Ok(())
    }

    pub fn end_fight(&mut self, log: &mut Log) {
        self.clear_order();
        self.shuffle(Shuffle::FightOver, log);
        self.drama = None;
        self.end_chase(log);
        for fighter in self.table.roster.all_stats_mut() {
            fighter.shaken = false;
            fighter.hold = false;
            fighter.states = States::default();
            fighter.calm_down();
        }
    }
}
