//! Shootin' and fightin', as far as whether it hits.

use super::{attack_plan::BEAD, attack_plan::PlannedAttack};
use crate::{
    dice::Die,
    engine::{Id, Modifiers, Name, Result, Rules, Stats, Typed, abilities::basic::Moment, narrow, refuse, sort_short},
    rules::deadlands::{
        Deadlands, Log,
        model::{
            ActionPoints, Ask, Attack, BestDie, Combatant, Event, Manner, Purpose, Raises, Roll, Shots, Stray, Strike,
            Task, UnplacedHit, WeaponStats,
        },
    },
};

const LONGEST_BEAD: u8 = 3;

impl Deadlands {
    /// Starts an attack. If its weapon needs a roll for each target, the others follow.
    pub fn attack(&mut self, mut attack: Attack, log: &mut Log) -> Result {
        let weapon = self.get(attack.by)?.weapon_for(attack.weapon.as_ref()).stats;
        if !attack.is_one_roll(&weapon) && attack.targets.len() > 1 {
            if attack.post.is_some() {
                refuse!("a post is one roll, so give each target's in a post of its own");
            }
            let later = attack.targets.split_off(1).into_iter();
            let further = |target| Attack { targets: vec![target], boost: ActionPoints(0), ..attack.clone() };
            self.agenda.plan_each(later.map(further).map(Box::new).map(Task::Attack));
        }
        self.check_post(&self.plan_attack(&attack)?)?;
        self.take_action_for(&attack, &weapon, log)?;
        self.pay(attack.by, attack.boost)?;
        if weapon.reliability.is_some() && self.attacks_made(attack.by) == 0 {
            self.agenda.ask(Ask::Reliability(attack.into()));
            return Ok(());
        }
        self.fire(&attack, log)
    }

    /// Makes an attack that is one of several, or says why it can no longer be made.
    pub fn further_attack(&mut self, attack: Attack, log: &mut Log) -> Result {
        let is_standing = |id: &Id| self.roster().is(*id, Combatant::is_standing);
        match self.plan_attack(&attack) {
            _ if !is_standing(&attack.by) || !attack.targets.iter().all(is_standing) => {}
            Ok(_) => self.attack(attack, log)?,
            Err(why) => log.note(attack.by, format!("cannot attack: {why}")),
        }
        Ok(())
    }

    /// Has each ready member of a group pay for an action and attack. The targets take turns.
    pub fn mob(&mut self, group: &[Id], template: &Attack) -> Result {
        let has_action = |one: &Combatant| {
            let has_paid = self.acting.is_some_and(|action| action.who == one.id && !action.used);
            !self.table.round.has_begun() || has_paid || one.stats.has_action()
        };
        let is_ready = |one: &Combatant| one.is_standing() && !one.stats.stunned && has_action(one);
        let mut ready: Vec<_> = group.iter().copied().filter(|&id| self.roster().is(id, is_ready)).collect();
        // Whoever has the action goes first if it is unused, and otherwise last, so that nobody pays twice.
        if let Some(action) = self.acting {
            sort_short(&mut ready, |&id| (id == action.who) == action.used);
        }
        let each = ready.into_iter().zip(template.targets.iter().cycle());
        let attacks: Vec<_> =
            each.map(|(by, &target)| Attack { by, targets: vec![target], pays: true, ..template.clone() }).collect();
        let Some(first) = attacks.first() else {
            refuse!("none of them is ready: each is down, stunned or out of actions")
        };
        if attacks.iter().all(|attack| self.plan_attack(attack).is_err()) {
            self.plan_attack(first)?;
        }
        self.agenda.plan_each(attacks.into_iter().map(Box::new).map(Task::Attack));
        Ok(())
    }

    /// Uses the action under way for an attack, or pays for one if the attack may. Anything amiss is only noted.
    fn take_action_for(&mut self, attack: &Attack, weapon: &WeaponStats, log: &mut Log) -> Result {
        let by = attack.by;
        if attack.pays && !self.has_room_for(attack, weapon) && self.can_pay(by) {
            self.act(by, log)?;
        }
        let one = self.get(by)?;
        log.note_standing(one, false);
        if one.stats.stunned {
            log.note(by, "is stunned, and could only try to recover");
        }
        if self.table.round.has_begun() && one.is_standing() && !self.has_room_for(attack, weapon) {
            let has_fired = self.attacks_made(by) > 0;
            let what = if has_fired {
                "has made all the attacks that one action allows"
            } else {
                "has not paid for this action"
            };
            log.note(by, what);
        }
        self.use_action(by)
    }

    /// Spends an attack's ammunition, and asks for its roll.
    pub fn fire(&mut self, attack: &Attack, log: &mut Log) -> Result {
        let PlannedAttack { check, strike, shots } = self.plan_attack(attack)?;
        let by = attack.by;
        let attacker = self.table.roster.get_mut(by)?;
        attacker.remember_attack(strike.target, &strike.weapon.name);
        attacker.stats.bead = 0;
        attacker.stats.last_yards = strike.yards;
        if let Some(weapon) = attacker.weapon_mut(&strike.weapon.name) {
            weapon.shots = weapon.shots.map(|left| left - shots);
        }
        if let Some(action) = self.acting.as_mut().filter(|action| action.who == by) {
            action.attacks = action.attacks.saturating_add(1);
        }
        strike.situation(by).fire_both(self, [Moment::Attacks, Moment::Attacked], log)?;
        self.attempt(check);
        if !strike.weapon.stats.shoots() {
            self.need(strike.target, "fightin");
        }
        Ok(())
    }

    pub fn draw_bead(&mut self, who: Id, log: &mut Log) -> Result {
        let one = self.get(who)?;
        if one.stats.bead >= LONGEST_BEAD {
            refuse!("{}'s bead can get no better", one.name);
        }
        self.take_own_action(who, log)?;
        let character = self.stats_mut(who)?;
        character.bead += 1;
        log.push(Event::Bead { who, bonus: narrow(BEAD * i32::from(character.bead)) });
        Ok(())
    }

    /// Asks whether the target vamooses, if they can. Only a hit is worth an action to avoid.
    pub fn offer_vamoose(&mut self, roll: Roll, log: &mut Log) -> Result {
        let Purpose::Attack(strike) = &roll.check.purpose else { return Ok(()) };
        let target = &self.get(strike.target)?.stats;
        let able = !target.is_out() && !target.stunned && (!self.table.round.has_begun() || target.has_action());
        if able && self.succeeds(&roll).is_some() {
            self.agenda.ask(Ask::Vamoose(roll))
        } else {
            self.hit_or_miss(roll, log)
        }
        Ok(())
    }

    pub fn vamoose(&mut self, modifier: i16, log: &mut Log) -> Result {
        let Ask::Vamoose(roll) = self.agenda.take_question()? else { refuse!("no hit is waiting") };
        let Purpose::Attack(strike) = &roll.check.purpose else { return Ok(()) };
        let who = strike.target;
        let aptitude = Name::fixed(if strike.weapon.stats.shoots() { "dodge" } else { "fightin" });
        let in_melee = if strike.manner.into_melee { self.charts.attacks.vamoose_in_melee } else { 0 };
        self.give_up_action(who, log)?;
        let check = self.aptitude_check(who, aptitude, Purpose::Vamoose(Box::new(roll)));
        self.attempt(check.with(in_melee, "in melee").with(modifier, Modifiers::BY_HAND));
        Ok(())
    }

    pub fn finish_vamoose(&mut self, mut attack: Roll, dice: &BestDie, log: &mut Log) -> Result {
        if let Purpose::Attack(strike) = &mut attack.check.purpose {
            strike.dodged = (!dice.bust).then(|| narrow(dice.total()));
        }
        self.record_last_roll(&attack);
        let tn = narrow(self.tn_for(&attack.check).unwrap_or_default());
        log.push(Event::Vamoosed { total: narrow(attack.dice.total()), tn, raises: self.succeeds(&attack) });
        self.hit_or_miss(attack, log);
        Ok(())
    }

    /// Plans an attack's hits, and the bullets that miss.
    pub fn hit_or_miss(&mut self, roll: Roll, log: &mut Log) {
        let (by, raises) = (roll.check.who, self.succeeds(&roll));
        let Purpose::Attack(strike) = roll.check.purpose else { return };
        let strike = *strike;
        if strike.weapon.stats.burst.is_some() {
            return self.land_throw(by, &strike, raises.is_some());
        }
        let bullets = strike.manner.bullets.unwrap_or(Shots(1));
        let hits = raises.map_or(Shots(0), |raises| Shots(raises.0) + Shots(1)).min(bullets);
        for _ in hits.0..bullets.0 {
            self.pass_by(by, &strike, &strike.manner.bystanders);
        }
        let Some(raises) = raises else { return };
        if strike.manner.bullets.is_none() {
            return self.agenda.plan(Task::Land(UnplacedHit::new(by, strike, raises)));
        }
        log.push(Event::Sprayed { hits, of: bullets });
        let further = (1..usize::from(hits.0)).map(|bullet| {
            let others = &strike.manner.others;
            let target = others.get(bullet - 1).or(others.last()).copied().unwrap_or(strike.target);
            let cover = strike.manner.cover.clone();
            Strike { target, called: None, left: None, manner: Manner { cover, ..Manner::default() }, ..strike.clone() }
        });
        let all = [strike.clone()].into_iter().chain(further);
        self.agenda.plan_each(all.map(|strike| Task::Land(UnplacedHit::new(by, strike, Raises(0)))));
    }

    /// Sends a bullet that has missed past the first of these.
    fn pass_by(&mut self, by: Id, strike: &Strike, bystanders: &[Id]) {
        if let Some((&near, beyond)) = bystanders.split_first() {
            let strike = Strike { target: near, called: None, left: None, manner: Manner::default(), ..strike.clone() };
            self.agenda.ask(Ask::Stray(Stray { by, strike, near, beyond: beyond.into() }));
        }
    }

    pub fn stray_hits_on(&self, stray: &Stray) -> u8 {
        let charts = &self.charts.attacks;
        if stray.strike.weapon.stats.shotgun { charts.stray_buckshot_hits } else { charts.stray_bullet_hits }
    }

    pub fn roll_stray(&mut self, stray: Stray, typed: Option<Typed>, log: &mut Log) -> Result {
        let sum = self.one_die(Die::D6, typed, Modifiers::default())?;
        let hits = sum.total() <= self.stray_hits_on(&stray).into();
        log.push(Event::Stray { near: stray.near, sum, hits });
        if hits {
            self.agenda.plan(Task::Land(UnplacedHit::new(stray.by, stray.strike, Raises(0))));
        } else {
            self.pass_by(stray.by, &stray.strike, &stray.beyond);
        }
        Ok(())
    }
}
