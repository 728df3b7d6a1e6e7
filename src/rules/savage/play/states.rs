//! States: gaining them, their timers, and the rolls that end them.

use crate::{
    engine::{Id, Result, Rounds, Rules, refuse},
    rules::savage::{
        Log, Savage,
        model::{Cause, Check, Event, Fatigue, Health, Outcome, Purpose, Restraint, State, TimedState, Timer, Trait},
    },
};

const ESCAPING_BY_STRENGTH: i32 = -2;

impl Savage {
    /// Until the end of their next turn. A turn that is held or interrupted counts as that one.
    pub fn lapse(&mut self, who: Id, lapse: TimedState, cause: Cause, log: &mut Log) -> Result {
        let timer = Timer { lapse, cause, turns: self.turns_to_next(who)? };
        log.push(Event::Lapsed(who, timer));
        self.start_timer(who, timer)
    }

    fn turns_to_next(&self, who: Id) -> Result<u8> {
        Ok((!self.get(who)?.stats.turn.started || self.is_acting(who)).into())
    }

    fn start_timer(&mut self, who: Id, timer: Timer) -> Result {
        let timers = &mut self.stats_mut(who)?.states.timers;
        match timers.iter_mut().find(|old| (old.lapse, old.cause) == (timer.lapse, timer.cause)) {
            Some(old) => old.turns = old.turns.max(timer.turns),
            None => timers.push(timer),
        }
        Ok(())
    }

    /// Call it when their turn ends.
    pub fn run_out_timers(&mut self, who: Id, log: &mut Log) -> Result {
        let ended: Vec<_> = self.stats_mut(who)?.states.timers.extract_if(.., |timer| timer.turns == 0).collect();
        for lapse in [TimedState::Distracted, TimedState::Vulnerable] {
            if ended.iter().any(|timer| timer.lapse == lapse) && !self.current(who)?.is(lapse.into()) {
                log.push(Event::Recovered(who, lapse.into()));
            }
        }
        Ok(())
    }

    /// The roll to end a state that a turn starts with, if they are still in it.
    pub fn roll_to_recover(&mut self, who: Id, from: State) -> Result {
        let one = self.current(who)?;
        if one.is(from) && !one.is(State::Dead) {
            self.attempt(match from {
                State::BleedingOut => Check::free(who, Trait::VIGOR, Purpose::BleedingOut),
                State::Stunned => Check::free(who, Trait::VIGOR, Purpose::Unstun),
                _ => Check::free(who, Trait::SPIRIT, Purpose::Unshake),
            });
        }
        Ok(())
    }

    pub fn unshake(&mut self, who: Id, log: &mut Log) -> Result {
        self.stats_mut(who)?.shaken = false;
        log.push(Event::Recovered(who, State::Shaken));
        Ok(())
    }

    pub fn unstun(&mut self, who: Id, outcome: Outcome, log: &mut Log) -> Result {
        if !outcome.is_success() {
            log.push(Event::Remains(who, State::Stunned));
            return Ok(());
        }
        self.stats_mut(who)?.states.stunned = false;
        let timer = Timer { lapse: TimedState::Vulnerable, cause: Cause::Stun, turns: (!outcome.has_raise()).into() };
        log.push(Event::Recovered(who, State::Stunned));
        log.push(Event::Lapsed(who, timer));
        self.start_timer(who, timer)
    }

    pub fn escape(&mut self, who: Id, by_strength: bool, modifier: i16, log: &mut Log) -> Result {
        let one = self.get(who)?;
        if one.stats.states.restraint == Restraint::Free {
            refuse!("{} is neither Entangled nor Bound", one.name);
        }
        self.spend_action(who, log)?;
        let check =
            Check::action(who, if by_strength { Trait::STRENGTH } else { Trait::ATHLETICS }, Purpose::Escape, modifier);
        self.attempt(Check { modifiers: check.modifiers.when(by_strength, ESCAPING_BY_STRENGTH, "by force"), ..check });
        Ok(())
    }

    pub fn finish_escape(&mut self, who: Id, outcome: Outcome, log: &mut Log) -> Result {
        let restraint = &mut self.stats_mut(who)?.states.restraint;
        let was = if *restraint == Restraint::Bound { State::Bound } else { State::Entangled };
        if !outcome.is_success() {
            log.push(Event::Remains(who, was));
            return Ok(());
        }
        log.push(Event::Recovered(who, was));
        *restraint = if was == State::Bound && !outcome.has_raise() { Restraint::Entangled } else { Restraint::Free };
        if *restraint == Restraint::Entangled {
            log.push(Event::Remains(who, State::Entangled));
        }
        Ok(())
    }

    pub fn tire(&mut self, who: Id, to: Fatigue, log: &mut Log) -> Result {
        let fighter = self.stats_mut(who)?;
        fighter.fatigue = to.min(Fatigue::COLLAPSE);
        log.push(Event::Fatigued(who, fighter.fatigue));
        self.heed_fatigue(who, log)
    }

    /// The third level Incapacitates, for as long as it lasts.
    pub fn heed_fatigue(&mut self, who: Id, log: &mut Log) -> Result {
        let fighter = &self.get(who)?.stats;
        match (fighter.health, fighter.fatigue >= Fatigue::COLLAPSE) {
            (Health::Up, true) => self.set_health(who, Health::Collapsed, log),
            (Health::Collapsed, false) => self.revive(who, log),
            _ => Ok(()),
        }
    }

    /// `mark`
    pub fn mark(&mut self, who: Id, state: State, rounds: Option<Rounds>, log: &mut Log) -> Result {
        let under_way = self.get(who)?.stats.turn.started;
        let turns = rounds.map_or(self.turns_to_next(who)?, |rounds| rounds.0.saturating_sub(under_way.into()));
        let timer = |lapse| Timer { lapse, cause: Cause::Gm, turns };
        let acting = self.is_acting(who);
        let one = self.table.roster.get_mut(who)?;
        let fighter = &mut one.stats;
        match state {
            State::Distracted => return self.start_timer(who, timer(TimedState::Distracted)),
            State::Vulnerable => return self.start_timer(who, timer(TimedState::Vulnerable)),
            State::Shaken => fighter.shake(),
            State::Stunned => (fighter.states.stunned, fighter.states.prone, fighter.hold) = (true, true, false),
            State::Prone => fighter.states.prone = true,
            State::Entangled => fighter.states.restraint = Restraint::Entangled,
            State::Bound => fighter.states.restraint = Restraint::Bound,
            State::Surprised => fighter.states.surprised = true,
            State::Hold if acting => self.hold(Some(who), log)?,
            State::Hold if !fighter.can_act() => {
                refuse!("{} cannot go on Hold while Shaken, Stunned or down", one.name)
            }
            State::Hold => fighter.hold = true,
            State::Incapacitated => fighter.fall(Health::Incapacitated),
            State::BleedingOut => fighter.fall(Health::BleedingOut),
            State::Dead => fighter.fall(Health::Dead),
        }
        log.note_untimed(who, state, rounds);
        Ok(())
    }

    /// `clear`
    pub fn clear(&mut self, who: Id, state: State, log: &mut Log) -> Result {
        if !self.current(who)?.is(state) {
            return Ok(());
        }
        let fighter = self.stats_mut(who)?;
        match state {
            State::Shaken => fighter.shaken = false,
            State::Distracted | State::Vulnerable => fighter.states.timers.retain(|timer| state != timer.lapse.into()),
            State::Stunned => fighter.states.stunned = false,
            State::Prone => fighter.states.prone = false,
            State::Entangled | State::Bound => fighter.states.restraint = Restraint::Free,
            State::Hold => fighter.hold = false,
            State::BleedingOut | State::Dead => fighter.fall(Health::Incapacitated),
            State::Surprised => {
                fighter.states.surprised = false;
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
