//! Falling and getting up again: Incapacitation, Bleeding Out, healing and rest.

use crate::{
    dice::Die,
    engine::{Id, Result, Rules, TableEvent, Typed, refuse},
    rules::savage::{
        Log, Savage,
        model::{
            A_DAY, Ask, Check, Event, Fatigue, Health, Hours, Incapacitation, Injury, InjuryKind, InjuryRoll, Lasts,
            Outcome, Purpose, Raises, State, Trait, Wounds,
        },
    },
};

impl Savage {
    pub fn set_health(&mut self, who: Id, health: Health, log: &mut Log) -> Result {
        self.stats_mut(who)?.fall(health);
        log.push(Event::Health(who, health));
        Ok(())
    }

    /// Ends Incapacitation, unless Fatigue keeps them down.
    pub fn revive(&mut self, who: Id, log: &mut Log) -> Result {
        let spent = self.get(who)?.stats.fatigue >= Fatigue::COLLAPSE;
        self.set_health(who, if spent { Health::Collapsed } else { Health::Up }, log)?;
        self.deal_in(&[who]);
        Ok(())
    }

    pub fn survive(&mut self, who: Id, outcome: Outcome, log: &mut Log) -> Result {
        let lasts = match outcome {
            Outcome::CriticalFailure => return self.set_health(who, Health::Dead, log),
            Outcome::Failure => self.set_health(who, Health::BleedingOut, log).map(|()| Lasts::Forever)?,
            Outcome::Success(Raises(0)) => self.stabilize(who, log).map(|()| Lasts::UntilHealed)?,
            Outcome::Success(_) => self.stabilize(who, log).map(|()| Lasts::AtMost(A_DAY))?,
        };
        if self.switches.incapacitation == Incapacitation::Injury {
            self.injure(who, lasts);
        } else if self.switches.gritty_damage {
            self.injure(who, Lasts::UntilHealed);
        }
        Ok(())
    }

    pub fn bleed(&mut self, who: Id, outcome: Outcome, log: &mut Log) -> Result {
        match outcome {
            Outcome::Success(Raises(0)) => {
                log.push(Event::Remains(who, State::BleedingOut));
                Ok(())
            }
            Outcome::Success(_) => self.stabilize(who, log),
            _ => self.set_health(who, Health::Dead, log),
        }
    }

    pub fn stabilize(&mut self, who: Id, log: &mut Log) -> Result {
        let hours = (self.switches.incapacitation == Incapacitation::Unconscious)
            .then(|| Hours([Die::D6; 2].map(|die| self.table.source.roll_aside(die).total() as u8).iter().sum()));
        self.set_health(who, Health::Stable(hours), log)
    }

    pub fn tend(&mut self, healer: Id, patient: Id, modifier: i16, log: &mut Log) -> Result {
        let one = self.get(patient)?;
        if one.stats.health != Health::BleedingOut {
            refuse!("{} is not Bleeding Out", one.name);
        }
        self.spend_action(healer, log)?;
        self.attempt(Check::action(healer, Trait::HEALING, Purpose::Stabilize(patient), modifier));
        Ok(())
    }

    pub fn check_healable(&self, patient: Id) -> Result {
        let one = self.get(patient)?;
        match one.stats.health {
            Health::Dead => refuse!("{} is dead; `clear` takes that back", one.name),
            _ if !one.stats.needs_healing() => refuse!("{} has no Wounds", one.name),
            _ => Ok(()),
        }
    }

    pub fn finish_healing(&mut self, patient: Id, outcome: Outcome, log: &mut Log) -> Result {
        match outcome {
            Outcome::CriticalFailure => self.add_wounds(patient, Wounds(1), log),
            Outcome::Failure => Ok(()),
            Outcome::Success(_) => self.heal(patient, Wounds(1 + u8::from(outcome.has_raise())), log),
        }
    }

    pub fn heal(&mut self, who: Id, wounds: Wounds, log: &mut Log) -> Result {
        let fighter = self.stats_mut(who)?;
        let healed = wounds.min(fighter.wounds);
        fighter.wounds -= healed;
        if healed > Wounds(0) {
            log.push(Event::Healed { who, healed, now: fighter.wounds });
        }
        if !matches!(fighter.health, Health::Up | Health::Collapsed | Health::Dead) {
            self.revive(who, log)?;
        }
        self.mend_injuries(who, Hours(0), log)
    }

    /// Hours pass: Power Points return, Fatigue lifts, whatever is timed in turns runs out, and the stable wake.
    pub fn rest(&mut self, hours: Hours, log: &mut Log) -> Result {
        log.push(Event::Rested(hours));
        for who in self.roster().ids() {
            self.recharge(who, hours, log)?;
            self.mend_injuries(who, hours, log)?;
            let one = self.table.roster.get_mut(who)?;
            for effect in one.effects.extract_if(.., |effect| effect.until.is_some()) {
                log.table(TableEvent::Expired { who, effect: effect.name });
            }
            one.stats.calm_down();
            let (fatigue, health) = (one.stats.fatigue, one.stats.health);
            if fatigue > Fatigue(0) {
                self.tire(who, fatigue - Fatigue(hours.0), log)?;
            }
            match health {
                Health::Stable(Some(left)) if left > hours => {
                    self.set_health(who, Health::Stable(Some(left - hours)), log)?
                }
                Health::Stable(Some(_)) => self.revive(who, log)?,
                _ => {}
            }
        }
        Ok(())
    }

    pub fn injure(&mut self, who: Id, lasts: Lasts) {
        self.agenda.ask(Ask::Injury(InjuryRoll { who, lasts, first: None }));
    }

    pub fn roll_injury(&mut self, roll: InjuryRoll, typed: Option<Typed>, log: &mut Log) -> Result {
        let (first, second) = match roll.first {
            None => (self.plain_d6s(2, typed)?, None),
            Some(first) => (first, Some(self.plain_d6s(1, typed)?)),
        };
        let Some(kind) = InjuryKind::rolled(first, second) else {
            self.agenda.ask(Ask::Injury(InjuryRoll { first: Some(first), ..roll }));
            return Ok(());
        };
        let injury = Injury { kind, lasts: roll.lasts };
        self.stats_mut(roll.who)?.injuries.push(injury);
        log.push(Event::Injured { who: roll.who, first, second, injury });
        Ok(())
    }

    /// Ends the injuries that healing or `hours` of rest have seen off.
    pub fn mend_injuries(&mut self, who: Id, hours: Hours, log: &mut Log) -> Result {
        let fighter = self.stats_mut(who)?;
        let healed = fighter.wounds.0 == 0;
        let is_over = |injury: &mut Injury| match &mut injury.lasts {
            Lasts::Forever => false,
            Lasts::UntilHealed => healed,
            Lasts::AtMost(left) => {
                *left -= hours;
                healed || *left == Hours(0)
            }
        };
        fighter.injuries.extract_if(.., is_over).for_each(|injury| log.push(Event::Mended(who, injury.kind)));
        Ok(())
    }
}
