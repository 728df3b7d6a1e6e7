//! States: gaining them, their timers, and the rolls that end them.

use crate::{
    engine::{Id, Name, Result, Rounds, Rules, Stats, abilities::Amount, refuse},
    rules::savage::{
        Log, Savage,
        model::{
            Bearing, Check, Event, Fatigue, Firing, Health, Lasting, Outcome, Purpose, Restraint, State, TimedState,
            Timer, TimerCause, Trait,
        },
    },
};

impl Savage {
    /// Makes someone Distracted or Vulnerable until the end of their next turn. A turn that is held or interrupted counts as that one.
    pub fn lapse(&mut self, who: Id, lapse: TimedState, cause: TimerCause, log: &mut Log) -> Result {
        let timer = Timer { state: lapse, cause, turns: self.turns_to_next(who)? };
        log.push(Event::Lapsed(who, timer.clone()));
        self.start_timer(who, timer)
    }

    fn turns_to_next(&self, who: Id) -> Result<u8> {
        Ok((!self.get(who)?.stats.turn.started || self.is_acting(who)).into())
    }

    fn start_timer(&mut self, who: Id, timer: Timer) -> Result {
        let timers = &mut self.stats_mut(who)?.states.timers;
        match timers.iter_mut().find(|old| old.state == timer.state && old.cause == timer.cause) {
            Some(old) => old.turns = old.turns.max(timer.turns),
            None => timers.push(timer),
        }
        Ok(())
    }

    /// Ends the timed states that are due as someone's turn ends.
    pub fn run_out_timers(&mut self, who: Id, log: &mut Log) -> Result {
        let timers = &mut self.stats_mut(who)?.states.timers;
        if timers.is_empty() {
            return Ok(());
        }
        let ended: Vec<_> = timers.extract_if(.., |timer| timer.turns == 0).collect();
        for lapse in [TimedState::Distracted, TimedState::Vulnerable] {
            if ended.iter().any(|timer| timer.state == lapse) && !self.current(who)?.is(lapse.into()) {
                log.push(Event::Recovered(who, lapse.into()));
            }
        }
        Ok(())
    }

    /// Asks for the roll to end a state that a turn starts with, if they are still in it.
    pub fn roll_to_recover(&mut self, who: Id, from: State, log: &mut Log) -> Result {
        let one = self.current(who)?;
        let is_helpless = from != State::BleedingOut
            && [State::Paralyzed, State::Unconscious, State::Asleep].into_iter().any(|state| one.is(state));
        if one.is(from) && !one.is(State::Dead) && !is_helpless {
            self.attempt(
                match from {
                    State::BleedingOut => Check::free(who, Trait::VIGOR, Purpose::BleedingOut),
                    State::Stunned => Check::free(who, Trait::VIGOR, Purpose::Unstun),
                    _ => Check::free(who, Trait::SPIRIT, Purpose::Unshake),
                },
                log,
            )?;
        }
        Ok(())
    }

    pub fn unshake(&mut self, who: Id, log: &mut Log) -> Result {
        self.stats_mut(who)?.shaken = false;
        log.push(Event::Recovered(who, State::Shaken));
        self.lift(who, State::Panicked, log)
    }

    pub fn unstun(&mut self, who: Id, outcome: Outcome, log: &mut Log) -> Result {
        if !outcome.is_success() {
            log.push(Event::Remains(who, State::Stunned));
            return Ok(());
        }
        self.stats_mut(who)?.states.stunned = false;
        let timer =
            Timer { state: TimedState::Vulnerable, cause: TimerCause::Stun, turns: (!outcome.has_raise()).into() };
        log.push(Event::Recovered(who, State::Stunned));
        log.push(Event::Lapsed(who, timer.clone()));
        self.start_timer(who, timer)
    }

    /// Puts a firing's subject in a state, unless they are immune to it.
    pub fn inflict(&mut self, firing: &Firing, state: State, log: &mut Log) -> Result {
        let (who, by) = (firing.subject, firing.name.clone());
        let victim = self.current(who)?;
        let is_down = victim.one.stats.is_out();
        match state {
            _ if victim.one.is_vehicle() && !state.can_befall_vehicle() => return Ok(()),
            State::Wrecked if !victim.one.is_vehicle() => return Ok(()),
            State::Evading | State::Steady if self.chase.is_none() => return Ok(()),
            State::Incapacitated => return self.set_health(who, Health::Incapacitated, log),
            State::BleedingOut => return self.start_bleeding(who, log),
            State::Dead => return self.set_health(who, Health::Dead, log),
            _ if is_down && !victim.one.stats.takes_turns() => return Ok(()),
            State::Shaken if is_down || victim.is(state) => return Ok(()),
            State::Entangled if victim.is(State::Bound) => return Ok(()),
            State::Hold if !victim.one.can_act() => return Ok(()),
            State::Stunned if self.is_spared(who, &[Name::fixed("stun")], &Name::fixed("being Stunned"), log) => {
                return Ok(());
            }
            State::Distracted => return self.lapse(who, TimedState::Distracted, TimerCause::By(by), log),
            State::Vulnerable => return self.lapse(who, TimedState::Vulnerable, TimerCause::By(by), log),
            State::Wrecked => return self.wreck(who, log),
            _ if state.is_effect() => return self.leave_effect(firing, Lasting::of(state), log),
            _ => {}
        }
        log.push(Event::Gained { who, state, by });
        if state == State::Stunned && self.chase.is_some() {
            self.bump_for_harm(firing.owner, who, log)?;
        }
        self.mark(who, state, None, log)
    }

    /// Takes someone out of a state if they are in it, and says so.
    pub fn lift(&mut self, who: Id, state: State, log: &mut Log) -> Result {
        if self.current(who)?.is(state) {
            self.clear(who, state, log)?;
            if !self.current(who)?.is(state) {
                log.push(Event::Recovered(who, state));
            }
        }
        Ok(())
    }

    /// Ends up to so many states, the worst first. Stunned is among them only with the word `stunned`.
    pub fn relieve(&mut self, firing: &Firing, most: u8, log: &mut Log) -> Result {
        let now = self.current(firing.subject)?;
        let can_end = |state: &State| match state {
            State::Stunned => firing.figures.has_word("stunned") && now.is(*state),
            State::Distracted => now.timed(TimedState::Distracted).next().is_some(),
            State::Vulnerable => now.timed(TimedState::Vulnerable).next().is_some(),
            _ => now.is(*state),
        };
        let ended: Vec<_> = [State::Stunned, State::Shaken, State::Distracted, State::Vulnerable]
            .into_iter()
            .filter(can_end)
            .take(most.into())
            .collect();
        if ended.is_empty() {
            log.note(firing.subject, format!("has nothing that {} could end", firing.name));
        }
        ended.into_iter().try_for_each(|state| self.lift(firing.subject, state, log))
    }

    pub fn tire(&mut self, who: Id, to: Fatigue, log: &mut Log) -> Result {
        let fighter = self.stats_mut(who)?;
        if fighter.is_vehicle() {
            log.note(who, "is a vehicle, and takes no Fatigue");
            return Ok(());
        }
        fighter.fatigue = to.min(Fatigue::COLLAPSE);
        log.push(Event::Fatigued(who, fighter.fatigue));
        self.heed_fatigue(who, log)
    }

    /// Keeps someone Incapacitated for as long as they have the third level of Fatigue.
    pub fn heed_fatigue(&mut self, who: Id, log: &mut Log) -> Result {
        let fighter = &self.get(who)?.stats;
        match (fighter.health, fighter.fatigue >= Fatigue::COLLAPSE) {
            (Health::Up, true) => self.set_health(who, Health::Collapsed, log),
            (Health::Collapsed, false) => self.revive(who, log),
            _ => Ok(()),
        }
    }

    /// Puts someone in a state, as the GM says.
    pub fn mark(&mut self, who: Id, state: State, rounds: Option<Rounds>, log: &mut Log) -> Result {
        let under_way = self.get(who)?.stats.turn.started;
        let turns = rounds.map_or(self.turns_to_next(who)?, |rounds| rounds.0.saturating_sub(under_way.into()));
        let timer = |state| Timer { state, cause: TimerCause::Gm, turns };
        let acting = self.is_acting(who);
        let one = self.table.roster.get_mut(who)?;
        let can_act = one.can_act();
        let fighter = &mut one.stats;
        match state {
            _ if fighter.is_vehicle() && !state.can_befall_vehicle() => {
                refuse!("{} is a vehicle, and cannot be {}; it can be wrecked", one.name, state.title())
            }
            State::Wrecked if !fighter.is_vehicle() => refuse!("{} is no vehicle, and cannot be wrecked", one.name),
            State::Evading | State::Steady => {
                self.chase()?;
                let bearing = if state == State::Steady { Bearing::Steady } else { Bearing::Evading };
                self.steer_unit(who, |course| course.bearing = Some(bearing))?;
            }
            State::Wrecked => self.wreck(who, &mut Log::default())?,
            State::Distracted => return self.start_timer(who, timer(TimedState::Distracted)),
            State::Vulnerable => return self.start_timer(who, timer(TimedState::Vulnerable)),
            State::Shaken => fighter.shake(),
            State::Stunned => {
                fighter.states.stunned = true;
                fighter.states.prone = true;
                fighter.hold = false;
            }
            State::Prone => fighter.states.prone = true,
            State::Entangled => fighter.states.restraint = Restraint::Entangled,
            State::Bound => fighter.states.restraint = Restraint::Bound,
            State::Surprised => fighter.states.surprised = true,
            State::Hold if acting => self.hold(Some(who), log)?,
            State::Hold if !can_act => {
                refuse!("{} cannot go on Hold while Shaken, Stunned or down", one.name)
            }
            State::Hold => fighter.hold = true,
            State::Incapacitated => fighter.fall(Health::Incapacitated),
            State::BleedingOut => fighter.fall(Health::BleedingOut),
            State::Dead => fighter.fall(Health::Dead),
            State::Berserk
            | State::Panicked
            | State::Apart
            | State::Poisoned
            | State::Unconscious
            | State::Paralyzed
            | State::Asleep
            | State::Escaped => {
                let lasting =
                    Lasting { turns: rounds.map(|rounds| Amount::Fixed(rounds.0.into())), ..Lasting::of(state) };
                self.leave_effect(&Firing::new(Name::fixed("the GM"), who), lasting, &mut Log::default())?;
                self.loosen_holds(log);
                return Ok(());
            }
        }
        self.loosen_holds(log);
        self.unseat_from_fallen();
        log.note_untimed(who, state, rounds);
        Ok(())
    }

    /// Takes someone out of a state, as the GM says.
    pub fn clear(&mut self, who: Id, state: State, log: &mut Log) -> Result {
        if !self.current(who)?.is(state) {
            return Ok(());
        }
        let fighter = self.stats_mut(who)?;
        match state {
            State::Shaken => fighter.shaken = false,
            State::Distracted | State::Vulnerable => fighter.states.timers.retain(|timer| state != timer.state.into()),
            State::Stunned => fighter.states.stunned = false,
            State::Prone => fighter.states.prone = false,
            State::Entangled | State::Bound => {
                fighter.states.restraint = Restraint::Free;
                fighter.states.held_by = None;
            }
            State::Berserk
            | State::Panicked
            | State::Apart
            | State::Poisoned
            | State::Unconscious
            | State::Paralyzed
            | State::Asleep
            | State::Escaped => {
                self.table.roster.get_mut(who)?.effects.retain(|effect| effect.does.state != Some(state));
            }
            State::Hold => fighter.hold = false,
            State::BleedingOut | State::Dead => fighter.fall(Health::Incapacitated),
            State::Surprised => {
                fighter.states.surprised = false;
                self.deal_in(&[who]);
            }
            State::Evading | State::Steady => self.steer_unit(who, |course| course.bearing = None)?,
            State::Wrecked => {
                fighter.health = Health::Up;
                self.deal_in(&[who]);
            }
            State::Incapacitated => {
                fighter.fatigue = fighter.fatigue.min(Fatigue::COLLAPSE - Fatigue(1));
                self.revive(who, log)?;
            }
        }
        if self.current(who)?.is(state) {
            log.note(who, format!("stays {} while the state that causes it lasts", state.title()));
        }
        Ok(())
    }
}
