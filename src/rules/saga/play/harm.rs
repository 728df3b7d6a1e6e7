//! Damage: shields, Damage Reduction, the threshold, the Condition Track and death.

use crate::{
    dice::Throws,
    engine::{Id, Result, Round, Rounds, Rules, Sum, Typed, narrow, refuse},
    rules::saga::{
        Log, Saga,
        model::{ActionDice, Ask, Blow, DamageShare, DieUse, Event, Hit, PaidDice, SpentOn, Task, TrackStep},
    },
};

const SHIELD_LOSS: u8 = 5;
const UNTIL_CRISIS: Rounds = Rounds(10);

impl Saga {
    pub fn start_damage(&mut self, hit: Hit, log: &mut Log) -> Result {
        if hit.by.is_none() {
            log.push(Event::Struck(hit.first_target()));
        }
        match hit.dice.bonus() {
            _ if !hit.dice.is_fixed() => self.agenda.ask(Ask::Damage(hit)),
            _ if !hit.bonus.is_empty() => {
                let sum = Sum::of(None, hit.modifiers(), || Ok(Throws::default()))?;
                self.plan_blows(&hit, sum.total());
                log.push(Event::DamageRolled(sum));
            }
            ..0 if hit.by.is_none() => refuse!("damage cannot be negative; `heal` gives hit points back"),
            total => self.plan_blows(&hit, total.into()),
        }
        Ok(())
    }

    pub fn roll_damage(&mut self, hit: Hit, typed: Option<Typed>, log: &mut Log) -> Result {
        let sum = Sum::of(typed, hit.modifiers(), || hit.dice.roll(&mut self.table.source))?;
        log.push(Event::DamageRolled(sum.clone()));
        self.table.last_damage = Some(narrow(hit.first.1.of(sum.total())));
        if hit.by.is_some_and(|by| self.has_die(by)) {
            self.agenda.ask(Ask::BoostDamage(hit, sum));
        } else {
            self.plan_blows(&hit, sum.total());
        }
        Ok(())
    }

    pub fn boost_damage(&mut self, log: &mut Log) -> Result {
        let Ask::BoostDamage(hit @ Hit { by: Some(who), .. }, sum) = self.agenda.take_question()? else {
            refuse!("no damage is waiting to be boosted");
        };
        self.pay_one(who, SpentOn::Damage, log)?;
        self.agenda.ask(Ask::DamageDie(hit, sum, PaidDice { who, dice: ActionDice::ONE, used: DieUse::Damage }));
        Ok(())
    }

    pub fn plan_blows(&mut self, hit: &Hit, total: i32) {
        let rolled = narrow(total.max(0));
        // For an area the report has the whole roll, before anyone's half.
        self.table.last_damage =
            Some(if hit.first.1 == DamageShare::Splash { rolled } else { narrow(hit.first.1.of(rolled.into())) });
        for &(target, share) in hit.others.iter().rev().chain([&hit.first]) {
            self.agenda.plan(Task::Hurt(Blow { target, rolled, share, stun: hit.stun }));
            if !self.roster().is(target, |one| one.stats.sheet.knows_threshold()) {
                self.need(target, "fortitude");
            }
            self.need(target, "hp");
        }
    }

    pub fn hurt(&mut self, blow: Blow, log: &mut Log) -> Result {
        let who = blow.target;
        let damage = blow.share.of(blow.rolled.into());
        let target = self.stats_mut(who)?;
        if target.dead {
            log.note(who, "is already dead");
            return Ok(());
        }
        let impact = target.impact(blow);
        target.hp = impact.hp_left;
        let severe = impact.reaches_threshold();
        let floored = impact.takes_last_hp();
        log.push(Event::Hurt(impact));
        if target.sr > 0 && damage > target.sr.into() {
            target.sr = target.sr.saturating_sub(SHIELD_LOSS);
            log.push(Event::Shields { who, now: target.sr });
        }

        if !floored {
            let steps = match (severe, blow.stun) {
                (false, _) => 0,
                (true, false) => 1,
                (true, true) => 2,
            };
            return self.step_down(who, steps, log);
        }
        self.collapse(who, log)?;
        match severe && !blow.stun {
            true if self.check_force(who, true).is_ok() => self.agenda.ask(Ask::Death(who)),
            true => self.die(who, log)?,
            // The check after ten rounds could kill, and stun damage never does.
            false if blow.stun => self.stats_mut(who)?.crisis = None,
            false => {}
        }
        Ok(())
    }

    pub fn step_down(&mut self, who: Id, steps: u8, log: &mut Log) -> Result {
        let character = self.stats_mut(who)?;
        let step = character.step.down(steps);
        if step != character.step {
            character.move_to(step);
            log.push(Event::Track { who, step, worse: true });
        }
        Ok(())
    }

    /// Knocks out someone who has no hit points, and sets the round of their Constitution check.
    pub fn collapse(&mut self, who: Id, log: &mut Log) -> Result {
        let crisis = self.table.round.max(Round(1)).after(UNTIL_CRISIS);
        self.stats_mut(who)?.crisis.get_or_insert(crisis);
        self.step_down(who, TrackStep::UNCONSCIOUS.0, log)
    }

    pub fn die(&mut self, who: Id, log: &mut Log) -> Result {
        let character = self.stats_mut(who)?;
        character.move_to(TrackStep::UNCONSCIOUS);
        character.dead = true;
        character.crisis = None;
        log.push(Event::Died(who));
        Ok(())
    }

    pub fn cheat_death(&mut self, who: Id, log: &mut Log) -> Result {
        self.agenda.take_question()?;
        self.spend_force(who, true, log)?;
        log.push(Event::Spared(who));
        Ok(())
    }
}
