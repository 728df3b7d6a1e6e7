//! Powers and Power Points.

use crate::{
    engine,
    engine::{Effect, Id, Name, Result, Rounds, Rules, TableEvent, refuse},
    rules::savage::{
        Log, Savage,
        model::{Backlash, Bonus, Casting, Check, EffectRules, Event, Fatigue, Hours, Outcome, PowerPoints, Purpose},
    },
};

const FAILING: PowerPoints = PowerPoints(1);
const MAINTAINING: PowerPoints = PowerPoints(1);
const REGAINED_AN_HOUR: u8 = 5;

impl Savage {
    pub fn cast(&mut self, who: Id, casting: Casting, modifier: i16, log: &mut Log) -> Result {
        let (caster, power) = (self.get(who)?, &casting.power);
        let Some(skill) = caster.stats.sheet.arcane.clone() else {
            refuse!("{} has no arcane skill: `set` their arcane and power_points first", caster.name);
        };
        if power.cost > caster.stats.power_points {
            refuse!("{} costs {}, and {} has {}", power.name, power.cost, caster.name, caster.stats.power_points.0);
        }
        if !caster.stats.sheet.powers.contains(power) {
            let sheet = self.stats_mut(who)?.sheet_mut();
            sheet.unpriced.retain(|other| !other.is(&power.name));
            sheet.powers.retain(|other| !other.name.is(&power.name));
            sheet.powers.push(power.clone());
        }
        self.spend_action(who, log)?;
        self.attempt(Check::action(who, skill, Purpose::Cast(casting.into()), modifier));
        Ok(())
    }

    pub fn finish_casting(&mut self, who: Id, casting: Casting, outcome: Outcome, log: &mut Log) -> Result {
        let (Casting { power, on }, now, own_turn) = (casting, self.table.round, self.is_acting(who));
        let caster = self.table.roster.get_mut(who)?;
        let paid = if outcome.is_success() { power.cost } else { FAILING }.min(caster.stats.power_points);
        caster.stats.power_points -= paid;
        let lost_turn = outcome == Outcome::CriticalFailure && self.switches.backlash == Backlash::LoseTurn;
        if let Some(duration) = power.duration.filter(|_| outcome.is_success()) {
            let renewed = |effect: &Effect<EffectRules>| {
                effect.name.is(&power.name) && (effect.does.power.is_none() || effect.on == on)
            };
            caster.effects.retain(|effect| !renewed(effect));
            let does = EffectRules { power: Some(duration), bonus: power.bonus.clone() };
            caster.effects.push(Effect { name: power.name.clone(), until: Some(now.last_of(duration)), on, does });
        } else if lost_turn && own_turn {
            caster.stats.turn.taken = caster.stats.turn.declared;
        }
        log.push(Event::Cast { who, power, on, outcome, lost_turn, paid, left: caster.stats.power_points });
        if outcome != Outcome::CriticalFailure || lost_turn {
            return Ok(());
        }
        for ended in caster.effects.extract_if(.., |effect| effect.does.power.is_some()) {
            log.table(TableEvent::Expired { who, effect: ended.name });
        }
        let fatigue = caster.stats.fatigue + Fatigue(1);
        self.tire(who, fatigue, log)
    }

    /// Of two castings of one power, the one that would end first.
    pub fn maintain(&mut self, who: Id, power: &Name, log: &mut Log) -> Result {
        let now = self.table.round;
        let caster = self.table.roster.get_mut(who)?;
        let named = caster.effects.iter_mut().filter(|effect| effect.name == *power);
        let running = named.filter_map(|effect| Some((effect.until.as_mut()?, effect.does.power?)));
        let Some((until, duration)) = running.min_by_key(|(until, _)| **until) else {
            refuse!("{}'s {power} is no longer running", caster.name);
        };
        if caster.stats.power_points < MAINTAINING {
            refuse!("maintaining {power} costs {MAINTAINING}, and {} has none", caster.name);
        }
        // A Hold can carry a power past its last round.
        *until = now.max(*until).after(duration);
        caster.stats.power_points -= MAINTAINING;
        log.push(Event::Maintained { who, power: power.clone(), until: *until, left: caster.stats.power_points });
        Ok(())
    }

    pub fn regain_power_points(&mut self, who: Id, points: PowerPoints, log: &mut Log) -> Result {
        let fighter = self.stats_mut(who)?;
        let gained = points.min(fighter.sheet.most_power_points - fighter.power_points);
        fighter.power_points += gained;
        if gained > PowerPoints(0) {
            log.push(Event::Regained { who, gained, now: fighter.power_points });
        }
        Ok(())
    }

    pub fn recharge(&mut self, who: Id, hours: Hours, log: &mut Log) -> Result {
        self.regain_power_points(who, PowerPoints(hours.0.saturating_mul(REGAINED_AN_HOUR)), log)
    }

    /// It is timed as any named effect is.
    pub fn grant(&mut self, who: Vec<Id>, name: Name, bonus: Bonus, rounds: Option<Rounds>, log: &mut Log) -> Result {
        if Self::state_named(&name).is_some() {
            refuse!("{name} is a state of the game, which `mark` gives");
        }
        engine::step(
            self,
            engine::Command::Mark { who: who.clone(), state: name.clone(), rounds },
            &mut Log::default(),
        )?;
        for &id in &who {
            let named = self.table.roster.get_mut(id)?.effects.iter_mut().find(|effect| effect.name.is(&name));
            named.into_iter().for_each(|effect| effect.does.bonus = bonus.clone());
        }
        log.push(Event::Granted { who, name, bonus, rounds });
        Ok(())
    }
}
