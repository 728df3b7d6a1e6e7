//! Falling and getting up again: Incapacitation, Bleeding Out, healing and rest.

use super::situation::Situation;
use crate::{
    dice::Die,
    engine::{Id, Name, Result, Rules, TableEvent, Typed, refuse},
    rules::savage::{
        Log, Savage,
        model::{
            A_DAY, Ask, Check, Did, Event, Fatigue, Feature, Firing, Health, Hours, Incapacitation, Injury, InjuryRoll,
            Lasts, Moment, Outcome, Purpose, Raises, State, Trait, Wounds,
        },
    },
};

impl Savage {
    pub fn set_health(&mut self, who: Id, health: Health, log: &mut Log) -> Result {
        let fighter = self.stats_mut(who)?;
        if fighter.is_vehicle() && health != Health::Up {
            return self.wreck(who, log);
        }
        let before = fighter.health;
        fighter.fall(health);
        log.push(Event::Health(who, health));
        self.loosen_holds(log);
        self.unseat_from_fallen();
        if health == Health::Dead && before != Health::Dead {
            self.fire(who, Moment::Dies, log)?;
        }
        if before == Health::Up && health != Health::Up {
            self.fire(who, Moment::Falls, log)?;
        }
        Ok(())
    }

    pub fn can_bleed(&self, who: Id) -> bool {
        self.situation(who).is_ok_and(|situation| situation.feature(Feature::Bloodless).is_none())
    }

    /// Has someone start Bleeding Out, unless they have no blood to lose.
    pub fn start_bleeding(&mut self, who: Id, log: &mut Log) -> Result {
        let Some(name) = self.situation(who)?.feature(Feature::Bloodless) else {
            return self.set_health(who, Health::BleedingOut, log);
        };
        log.push(Event::Ability { who, name, did: Did::Spared(Name::fixed("Bleeding Out")) });
        self.stats_mut(who)?.fall(Health::Stable(None));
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
            Outcome::Failure => self.start_bleeding(who, log).map(|()| Lasts::Forever)?,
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

    /// Rolls Healing to stop someone Bleeding Out, or else to treat a poison or the like.
    pub fn tend(&mut self, healer: Id, patient: Id, modifier: i16, log: &mut Log) -> Result {
        let one = self.table.roster.get_mut(patient)?;
        let is_bleeding = one.stats.health == Health::BleedingOut;
        match one.effects.iter_mut().find(|effect| effect.can_be_treated()) {
            _ if is_bleeding => {}
            None => refuse!("{} is not Bleeding Out, and has nothing else that Healing could stop", one.name),
            Some(ailment) if ailment.does.treated_by.contains(&healer) => refuse!("each healer gets one try at that"),
            Some(ailment) => ailment.does.treated_by.push(healer),
        }
        self.spend_action(healer, log)?;
        self.attempt(Check::action(healer, Trait::HEALING, Purpose::Stabilize(patient), modifier), log)
    }

    pub fn finish_tending(&mut self, patient: Id, outcome: Outcome, log: &mut Log) -> Result {
        match (self.get(patient)?.stats.health, outcome.is_success()) {
            (Health::BleedingOut, true) => self.stabilize(patient, log)?,
            (Health::BleedingOut, false) => log.push(Event::Health(patient, Health::BleedingOut)),
            (_, true) => self.fire(patient, Moment::Treated, log)?,
            (_, false) => {}
        }
        Ok(())
    }

    pub fn check_healable(&self, patient: Id) -> Result {
        let one = self.get(patient)?;
        match one.stats.health {
            _ if one.is_vehicle() => refuse!("{} is a vehicle; `repair` mends it", one.name),
            Health::Dead => refuse!("{} is dead; `clear` takes that back", one.name),
            _ if !one.stats.needs_healing() => refuse!("{} has no Wounds", one.name),
            _ => Ok(()),
        }
    }

    pub fn finish_healing(&mut self, check: &Check, patient: Id, outcome: Outcome, log: &mut Log) -> Result {
        let treated = Situation { using: Some(&check.using), ..self.situation(patient)? };
        if let Some(name) = treated.feature(Feature::Unmended) {
            log.push(Event::Ability {
                who: patient,
                name,
                did: Did::Spared(Name::nearest_to(&format!("the good of {}", check.using))),
            });
            return Ok(());
        }
        match outcome {
            Outcome::CriticalFailure => self.add_wounds(patient, Wounds(1), None, log),
            Outcome::Failure => Ok(()),
            Outcome::Success(_) => self.heal(patient, Wounds(1 + u8::from(outcome.has_raise())), log),
        }
    }

    pub fn heal_by(&mut self, firing: &Firing, wounds: Wounds, log: &mut Log) -> Result {
        let (who, patient) = (firing.subject, self.subject_of(firing)?);
        if let Some(name) = patient.feature(Feature::Unmended) {
            log.push(Event::Ability { who, name, did: Did::Spared(firing.name.clone()) });
        } else if patient.one.stats.needs_healing() {
            self.heal(who, wounds, log)?;
        } else {
            log.note(who, "has no Wound that could be healed");
        }
        Ok(())
    }

    /// Ends Incapacitation or else heals a Wound, so many times, but never one of a kind that the ability lists.
    pub fn regenerate(&mut self, firing: &Firing, times: u8, log: &mut Log) -> Result {
        let who = firing.subject;
        let fighter = self.stats_mut(who)?;
        let mut left = Wounds(times.min(u8::try_from(fighter.regenerable(&firing.figures)).unwrap_or(u8::MAX)));
        fighter.wound_kinds.retain(|kinds| kinds.iter().any(|kind| firing.figures.lists(kind)));
        let lasting = fighter.wound_kinds.clone();
        if left > Wounds(0) && !matches!(fighter.health, Health::Up | Health::Collapsed) {
            left -= Wounds(1);
            self.revive(who, log)?;
        }
        if left > Wounds(0) {
            self.heal(who, left, log)?;
        }
        self.stats_mut(who)?.wound_kinds = lasting;
        Ok(())
    }

    pub fn heal(&mut self, who: Id, wounds: Wounds, log: &mut Log) -> Result {
        let fighter = self.stats_mut(who)?;
        if fighter.is_vehicle() {
            return self.mend_vehicle(who, wounds, log);
        }
        let healed = wounds.min(fighter.wounds);
        fighter.wounds -= healed;
        fighter.wound_kinds.truncate(fighter.wounds.0.into());
        if healed > Wounds(0) {
            log.push(Event::Healed { who, healed, now: fighter.wounds });
        }
        if !matches!(fighter.health, Health::Up | Health::Collapsed | Health::Dead) {
            self.revive(who, log)?;
        }
        self.mend_injuries(who, Hours(0), log)
    }

    /// Lets hours pass: Power Points return, Fatigue lifts, whatever is timed in turns runs out, and the stable wake.
    pub fn rest(&mut self, hours: Hours, log: &mut Log) -> Result {
        log.push(Event::Rested(hours));
        for who in self.roster().ids() {
            self.recharge(who, hours, log)?;
            self.mend_injuries(who, hours, log)?;
            let one = self.table.roster.get_mut(who)?;
            for effect in one.effects.extract_if(.., |effect| effect.ends_with_rest()) {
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
            None => (self.plain_dice(2, Die::D6, typed)?, None),
            Some(first) => (first, Some(self.plain_dice(1, Die::D6, typed)?)),
        };
        let Some(kind) = self.charts.injury(first, second) else {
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
        for injury in fighter.injuries.extract_if(.., is_over) {
            log.push(Event::Mended(who, injury.kind));
        }
        Ok(())
    }
}
