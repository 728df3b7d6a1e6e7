//! Damage: shields, Damage Reduction, the threshold, the Condition Track and death.

use crate::{
    dice::Throws,
    engine::{Id, Result, Round, Rounds, Rules, Stats, Sum, Typed, narrow, refuse},
    rules::saga::{
        Log, Saga,
        model::{
            ActionDice, Ask, Blow, DamageShare, DieUse, Event, Feature, Hit, HitPoints, Impact, PaidDice, SpentOn,
            Task, TrackStep,
        },
    },
};

const CONCENTRATION_DC: i32 = 15;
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
                log.push(Event::DamageRolled { by: hit.by, sum });
            }
            ..0 if hit.by.is_none() => refuse!("damage cannot be negative; `heal` gives hit points back"),
            total => self.plan_blows(&hit, total.into()),
        }
        Ok(())
    }

    pub fn roll_damage(&mut self, hit: Hit, typed: Option<Typed>, log: &mut Log) -> Result {
        let sum = Sum::of(typed, hit.modifiers(), || hit.dice.roll(&mut self.table.source))?;
        log.push(Event::DamageRolled { by: hit.by, sum: sum.clone() });
        self.table.last_damage = Some(narrow(hit.first.1.of(sum.total())));
        if self.damage_booster(&hit).is_some()
            || hit.by.is_none() && self.roster().iter().any(|one| self.has_die(one.id))
        {
            self.agenda.ask(Ask::BoostDamage(hit, sum));
        } else {
            self.plan_blows(&hit, sum.total());
        }
        Ok(())
    }

    /// Picks who would boost some damage. If no attack rolled it, that is a foe of its target, and best the one acting.
    pub fn damage_booster(&self, hit: &Hit) -> Option<Id> {
        let side = self.roster().side(hit.first_target());
        let foes = self.acting().chain(self.roster().iter()).filter(|one| one.side != side && !one.away);
        let mut likely = hit.by.into_iter().chain(foes.map(|one| one.id).filter(|_| hit.by.is_none()));
        likely.find(|&id| self.has_die(id))
    }

    pub fn boost_damage(&mut self, by: Option<Id>, log: &mut Log) -> Result {
        let Ask::BoostDamage(hit, sum) = self.agenda.take_question()? else {
            refuse!("no damage is waiting to be boosted")
        };
        let Some(who) = by.or(self.damage_booster(&hit)) else { refuse!("say who pays, with `by=`") };
        if hit.by.is_some_and(|dealer| dealer != who) {
            refuse!("an Action Die boosts only its owner's own damage");
        }
        self.pay_one(who, SpentOn::Damage, log)?;
        self.agenda.ask(Ask::DamageDie(hit, sum, PaidDice { who, dice: ActionDice::ONE, used: DieUse::Damage }));
        Ok(())
    }

    pub fn plan_blows(&mut self, hit: &Hit, total: i32) {
        let rolled = narrow(total.max(0));
        // For an area the report has the whole roll, before anyone's half.
        self.table.last_damage =
            Some(if hit.first.1 == DamageShare::Splash { rolled } else { narrow(hit.first.1.of(rolled.into())) });
        for (target, share) in hit.shares().rev() {
            let blow = hit.blow((target, share), total);
            self.agenda.plan(if blow.nature.energy { Task::Strike(blow) } else { Task::Hurt(blow) });
            if !self.roster().is(target, |one| one.stats.sheet.knows_threshold()) {
                self.need(target, "fortitude");
            }
            self.need(target, "hp");
        }
    }

    /// Works out what a blow would do to its target, unless they are immune to it.
    pub fn impact_of(&self, blow: Blow) -> Result<Option<Impact>> {
        let one = self.get(blow.target)?;
        let is_immune = blow.stun && self.has(one.id, Feature::Unstunnable);
        Ok((!is_immune).then(|| one.stats.impact(blow, self.threshold(one))))
    }

    /// Counts the steps that an impact moves its target, if it leaves them hit points.
    pub fn steps_from(&self, impact: &Impact) -> u8 {
        let Blow { target, stun, nature, .. } = impact.blow;
        let steps = match impact.reaches_threshold() {
            true if nature.ion && !self.has(target, Feature::Electronic) => return 0,
            true if nature.ion || stun => 2,
            true => 1,
            false => return 0,
        };
        nature.steps.unwrap_or(0).saturating_add(steps)
    }

    pub fn hurt(&mut self, blow: Blow, log: &mut Log) -> Result {
        let who = blow.target;
        let was_out = self.get(who)?.stats.is_out();
        if self.get(who)?.stats.dead {
            log.note(who, "is already dead");
            return Ok(());
        }
        let Some(impact) = self.impact_of(blow)? else {
            log.note(who, "takes nothing from stun damage");
            return Ok(());
        };
        let steps = self.steps_from(&impact);
        let is_unmoved = steps == 0 && impact.reaches_threshold();
        let is_lethal = !blow.stun && !blow.nature.ion;
        let is_floored = impact.takes_last_hp();
        let is_killed =
            is_floored && is_lethal && impact.reaches_threshold() || blow.nature.finishing && (is_floored || was_out);
        let target = self.stats_mut(who)?;
        target.hp = impact.hp_left;
        target.passing.bonus_hp = HitPoints::of(target.passing.bonus_hp.get() - impact.cushioned.get());
        log.push(Event::Hurt(impact.clone()));
        if let Some(power) = target.passing.maintaining.as_ref().filter(|_| impact.through > 0 && !is_floored) {
            let dc = CONCENTRATION_DC + i32::from(impact.through);
            log.note(who, format!("needs Use the Force against {dc} if they mean to keep {power} up"));
        }
        if blow.nature.ion && is_unmoved && !is_floored {
            log.note(who, "is no machine, so ion damage does not move them down the track");
        }
        if target.sr > 0 && blow.amount() > target.sr.into() {
            target.sr = target.sr.saturating_sub(SHIELD_LOSS);
            log.push(Event::Shields { who, now: target.sr });
        }

        if !is_floored && !is_killed {
            return self.step_down(who, steps, log);
        }
        self.collapse(who, log)?;
        match is_killed {
            true if self.check_force(who, true).is_ok() => self.agenda.ask(Ask::Death(who)),
            true => self.die(who, log)?,
            // The check after ten rounds could kill, and stun and ion damage never do.
            false if !is_lethal => self.stats_mut(who)?.crisis = None,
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
        let now = self.table.round;
        let character = self.stats_mut(who)?;
        character.passing.died_in = now.has_begun().then_some(now);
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
