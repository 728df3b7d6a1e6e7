//! Attacks, up to the moment that damage is rolled.

use super::attack_plan::PlannedAttack;
use crate::{
    engine::{Id, Result, Rules, refuse},
    rules::savage::{
        Log, Savage,
        model::{
            AttackOptions, Cause, Check, Combatant, Edge, Event, Hit, Mob, Outcome, Strike, Task, TimedState, unarmed,
        },
    },
};

impl Savage {
    pub fn attack(&mut self, by: Id, targets: &[Id], tactics: &AttackOptions, log: &mut Log) -> Result {
        let weapon = tactics.weapon(self.get(by)?);
        let PlannedAttack { checks, range, uses } = self.plan_attack(by, targets, &weapon, tactics)?;
        self.spend_action(by, log)?;
        for &target in targets.iter().filter(|&&id| !self.roster().is(id, |one| one.is_standing())) {
            log.note(target, "is down or away");
        }
        let own_turn = self.is_acting(by);
        let attacker = self.table.roster.get_mut(by)?;
        targets.first().into_iter().for_each(|&target| attacker.remember_attack(target, &weapon.name));
        (attacker.stats.last_shot, attacker.stats.stance.aim) = ((range, tactics.cover), None);
        attacker.stats.turn.frenzied |= own_turn && checks.len() > 1 && !weapon.stats.is_ranged();
        if let Some(left) = weapon.stats.shots {
            attacker.weapon_mut(&weapon.name).into_iter().for_each(|fired| fired.shots = Some(left - uses));
        }
        self.light = tactics.light;
        if tactics.wild {
            self.lapse(by, TimedState::Vulnerable, Cause::WildAttack, log)?;
        }
        self.roll_attack(checks);
        Ok(())
    }

    fn roll_attack(&mut self, mut checks: Vec<Check>) {
        let strikes = checks.iter().filter_map(Check::strike).filter(|strike| strike.is_parried());
        let parrying: Vec<_> = strikes.map(|strike| strike.target).collect();
        match checks.len() {
            1 => checks.pop().into_iter().for_each(|check| self.attempt(check)),
            _ => self.attempt_volley(checks),
        }
        for target in parrying.into_iter().rev() {
            self.need(target, "parry");
        }
    }

    pub fn withdraw(&mut self, who: Id, foes: &[Id], log: &mut Log) -> Result {
        self.start_moving(who, log)?;
        log.push(Event::Withdraws(who));
        let mut attackers = Vec::new();
        for foe in foes.iter().map(|&id| self.get(id)) {
            let foe = foe?;
            if foe.id == who {
                refuse!("{} cannot withdraw from themselves", foe.name);
            } else if foe.away || !foe.stats.can_act() {
                log.push(Event::NoFreeAttack(foe.id));
            } else if !attackers.contains(&foe.id) {
                attackers.push(foe.id);
            }
        }
        self.agenda.plan_each(attackers.into_iter().map(|by| Task::FreeAttack { by, target: who }));
        Ok(())
    }

    pub fn free_attack(&mut self, by: Id, target: Id) -> Result {
        if !self.get(target)?.is_standing() {
            return Ok(());
        }
        let foe = self.get(by)?;
        let mut held = foe.in_hand().into_iter().chain(foe.weapons.iter());
        let weapon = held.find(|weapon| weapon.stats.is_plain_melee()).cloned().unwrap_or_else(unarmed);
        let plan =
            self.plan_attack(by, &[target], &weapon, &AttackOptions { dice: Some(1), ..AttackOptions::default() })?;
        self.roll_attack(plan.checks.into_iter().map(|check| Check { is_action: false, ..check }).collect());
        Ok(())
    }

    /// Each hit is damaged and Soaked in the order given.
    pub fn hit_or_miss<'a>(&mut self, results: impl Iterator<Item = (&'a Strike, Outcome)>) -> Result {
        let mut hits = Vec::new();
        for (strike, outcome) in results.filter(|(_, outcome)| outcome.is_success()) {
            let mut doubled = self.doubling(strike)?;
            self.stats_mut(strike.by)?.struck_with_joker |= doubled.is_some();
            hits.extend(
                strike.targets().iter().map(|&target| Hit::of(strike, target, outcome.has_raise(), doubled.take())),
            );
        }
        self.count_mob_hit(!hits.is_empty());
        self.agenda.plan_each(hits.into_iter().map(|hit| Task::Hit(hit.into())));
        Ok(())
    }

    /// The Edge that would double this hit's damage.
    pub fn doubling(&self, strike: &Strike) -> Result<Option<Edge>> {
        let fighter = &self.get(strike.by)?.stats;
        let edge = if strike.weapon.stats.is_ranged() { Edge::DeadShot } else { Edge::MightyBlow };
        Ok((fighter.sheet.edges.has(edge) && !fighter.struck_with_joker && self.has_joker(strike.by)).then_some(edge))
    }

    pub fn mob(&mut self, group: &[Id], targets: Vec<Id>, tactics: AttackOptions, log: &mut Log) -> Result {
        let ready = |one: &Combatant| !one.away && one.stats.can_act() && !one.stats.hold && !one.stats.turn.is_spent();
        let mut attackers: Vec<_> = group.iter().copied().filter(|&id| self.roster().is(id, ready)).collect();
        let Some(&target) = targets.iter().find(|&&id| self.roster().is(id, Combatant::is_standing)) else {
            refuse!("none of the targets is standing");
        };
        match attackers.iter().map(|&by| self.check_attack(by, target, &tactics)).min_by_key(Result::is_err) {
            Some(best) => best?,
            None => refuse!("none of them is ready: each is down, Shaken, Stunned, on Hold or has acted"),
        }
        log.push(Event::Mob { attackers: attackers.clone(), targets: targets.clone() });
        attackers.reverse();
        self.agenda.plan(Task::Mob(Mob { attackers, targets, tactics, attacks: 0, hits: 0 }.into()));
        Ok(())
    }

    fn check_attack(&self, by: Id, target: Id, tactics: &AttackOptions) -> Result {
        self.plan_attack(by, &[target], &tactics.weapon(self.get(by)?), tactics).map(drop)
    }

    /// The targets take the attacks in turn, for as long as they stand.
    pub fn continue_mob(&mut self, mut mob: Box<Mob>, log: &mut Log) -> Result {
        mob.targets.retain(|&id| self.roster().is(id, Combatant::is_standing));
        let (Some(&target), Some(by)) = (mob.targets.first(), mob.attackers.pop()) else {
            log.push(Event::MobDone { attacks: mob.attacks, hits: mob.hits });
            return Ok(());
        };
        // A refusal halfway through could not be answered, so whoever cannot attack is passed over.
        if let Err(why) = self.check_attack(by, target, &mob.tactics) {
            log.note(by, format!("cannot attack: {why}"));
            self.agenda.plan(Task::Mob(mob));
            return Ok(());
        }
        mob.attacks = mob.attacks.saturating_add(1);
        mob.targets.rotate_left(1);
        let tactics = mob.tactics.clone();
        self.agenda.plan(Task::Mob(mob));
        self.attack(by, &[target], &tactics, log)
    }

    pub fn count_mob_hit(&mut self, hit: bool) {
        if let Some(Task::Mob(mob)) = self.agenda.next_task() {
            mob.hits = mob.hits.saturating_add(hit.into());
        }
    }
}
