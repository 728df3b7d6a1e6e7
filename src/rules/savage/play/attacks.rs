//! Attacks, up to the moment that damage is rolled.

use std::sync::Arc;

use smallvec::SmallVec;

use super::attack_plan::PlannedAttack;
use crate::{
    dice::{Dice, Die},
    engine::{Id, Ids, Name, Result, Rules, abilities::Amount, narrow, refuse},
    rules::savage::{
        Log, Savage,
        model::{
            Action, Actions, AttackOptions, Blow, CalledRoll, Cards, Check, DealtDamage, Deed, Did, Event, Feature,
            Firing, Hit, Means, Moment, Outcome, Pattern, Quality, Quantity, Raises, RollKind, Script, Strike, Task,
            TimedState, TimerCause, Topic, Trait, TraitRoll, Weapon, WeaponDamage, WeaponStats, unarmed,
        },
    },
};

const SLUGS: (u8, Die) = (2, Die::D10);

impl Savage {
    pub fn attack(&mut self, by: Id, targets: &[Id], options: &AttackOptions, log: &mut Log) -> Result {
        let owner = options.mounted_on.unwrap_or(by);
        let weapon = options.weapon(self.get(owner)?);
        let (name, ranged) = (weapon.name.clone(), weapon.stats.is_ranged());
        let is_fixed = weapon.stats.is(Quality::Fixed);
        let PlannedAttack { checks, range, shots, choices } = self.plan_attack(by, targets, weapon, options)?;
        let Some(first) = checks.first() else { return Ok(()) };
        self.spend_attack(first, log)?;
        for (name, usage) in &choices.0 {
            self.count_use(by, name, usage)?;
        }
        for &target in targets {
            if !self.get(target)?.is_standing() {
                log.note(target, "is down or away");
            } else if is_fixed && self.get(target)?.stats.course.position < self.get(by)?.stats.course.position {
                log.note(target, format!("is behind, and {name} fires only the way that it faces"));
            }
        }
        let own_turn = self.is_acting(by);
        // The off hand's weapon does not take the place of the one that they parry with.
        let in_hand =
            if first.means.uses("off-hand") { self.get(by)?.wielded().map(|held| held.name.clone()) } else { None };
        if let Some(&target) = targets.first() {
            self.table.roster.remember_attack(by, target, in_hand.as_ref().unwrap_or(&name))?;
            if owner != by {
                self.table.roster.remember_attack(owner, target, &name)?;
            }
        }
        let attacker = self.stats_mut(by)?;
        attacker.last_shot = (range, options.cover.first().copied().unwrap_or_default());
        attacker.stance.aim = None;
        attacker.turn.used_limited_action |= own_turn && checks.len() > 1 && !ranged;
        if self
            .get(owner)?
            .weapon(&name)
            .is_some_and(|used| used.stats.shots.is_some() || used.stats.is(Quality::Dropped))
            && let Some(used) = self.table.roster.get_mut(owner)?.weapon_mut(&name)
        {
            used.shots = used.shots.map(|left| left - shots);
            if used.qualities.remove(&Quality::Dropped) {
                log.note(by, format!("had dropped {name}, and picks it up"));
            }
        }
        self.light = options.light.unwrap_or(self.switches.light);
        self.roll_attack(checks, log)
    }

    /// Counts an attack as an action, unless an ability makes it part of the one before.
    fn spend_attack(&mut self, check: &Check, log: &mut Log) -> Result {
        let attacker = self.rolling(check)?;
        let turn = attacker.one.stats.turn;
        if check.means.uses("reaction") {
            return Ok(());
        } else if turn.taken == Actions(0) || i32::from(turn.extra_attacks) >= attacker.amount(Quantity::ExtraAttacks) {
            return self.spend_action(check.who, log);
        }
        self.stats_mut(check.who)?.turn.extra_attacks = turn.extra_attacks.saturating_add(1);
        Ok(())
    }

    /// Records that someone is in melee with a target this round.
    pub fn engage(&mut self, by: Id, target: Id) -> Result {
        let engaged = &mut self.stats_mut(by)?.engaged;
        if !engaged.contains(&target) {
            engaged.push(target);
        }
        Ok(())
    }

    fn roll_attack(&mut self, mut checks: Vec<Check>, log: &mut Log) -> Result {
        let Some(first) = checks.first() else { return Ok(()) };
        let (by, in_melee) = (first.who, first.means.is_ranged() == Some(false) && !first.means.area);
        let mut targets = Ids::new();
        for strike in checks.iter().filter_map(Check::strike) {
            for &target in strike.targets() {
                if targets.last() != Some(&target) {
                    targets.push(target);
                }
            }
        }
        let fired = self.rolling(first)?.fire_attacking(&targets);
        let is_parried = first.strike().is_some_and(Strike::is_parried);

        if checks.len() > 1 {
            self.attempt_volley(checks);
        } else if let Some(check) = checks.pop() {
            self.attempt(check, log)?;
        }
        for &target in targets.iter().rev() {
            if in_melee {
                self.engage(by, target)?;
            }
            if is_parried {
                self.need(target, "parry");
            }
        }
        self.set_off(fired, log)
    }

    pub fn withdraw(&mut self, who: Id, foes: &[Id], log: &mut Log) -> Result {
        self.start_moving(who, log)?;
        log.push(Event::Withdraws(who));
        let leaver = self.situation(who)?;
        let (mut spared, escape) =
            (leaver.amount(Quantity::SparedFoes), leaver.giver(Topic::Quantity(Quantity::SparedFoes)));
        let mut attackers = Vec::new();
        for &id in foes {
            let foe = self.get(id)?;
            if id == who {
                refuse!("{} cannot withdraw from themselves", foe.name);
            } else if foe.away || !foe.can_act() {
                log.push(Event::NoFreeAttack(id));
            } else if let Some(name) = escape.clone().filter(|_| spared > 0) {
                spared -= 1;
                log.push(Event::Ability { who, name, did: Did::Spared(Name::fixed("a free attack")) });
            } else if !attackers.contains(&id) {
                attackers.push(id);
            }
        }
        self.agenda.plan_each(attackers.into_iter().map(|by| Task::FreeAttack { by, target: who }));
        Ok(())
    }

    /// Makes one plain attack, with the given weapon or else the one that is readiest for melee.
    pub fn free_attack(&mut self, by: Id, target: Id, weapon: Option<Weapon>, log: &mut Log) -> Result {
        if !self.get(target)?.is_standing() || self.get(by)?.is_vehicle() || self.gap(by, target)? > Cards(0) {
            return Ok(());
        }
        let readiest = self.get(by)?.by_readiness().find(|weapon| weapon.stats.is_plain_melee());
        let weapon = weapon.or(readiest.cloned()).unwrap_or_else(unarmed);
        let plan =
            self.plan_attack(by, &[target], weapon, &AttackOptions { dice: Some(1), ..AttackOptions::default() })?;
        let plain = |check: Check| {
            let means = Means { options: Vec::new(), ..Means::clone(&check.means) }.into();
            Check { is_action: false, means, ..check }
        };
        self.roll_attack(plan.checks.into_iter().map(plain).collect(), log)
    }

    /// Makes the free attack that an ability gives. Its dice make a weapon of it, as does a weapon that it lists.
    pub fn free_attack_by(&mut self, firing: &Firing, log: &mut Log) -> Result {
        let own = firing.figures.dice.clone().filter(|dice| !dice.is_fixed()).map(|dice| {
            let stats = WeaponStats {
                damage: WeaponDamage::strength_and(dice),
                qualities: [Quality::Natural].into(),
                ..WeaponStats::default()
            };
            Weapon { name: firing.name.clone(), stats }
        });
        let is_meant = |weapon: &&Weapon| {
            weapon.stats.is_plain_melee()
                && (firing.figures.names(&weapon.name) || firing.name.folded().contains(&weapon.name.folded()))
        };
        let weapon = own.or(self.get(firing.owner)?.weapons.iter().find(is_meant).cloned());
        self.free_attack(firing.owner, firing.subject, weapon, log)
    }

    /// Settles the dice of an attack. Each hit is damaged and Soaked in the order given.
    pub fn hit_or_miss(&mut self, results: &[(&Check, Outcome)], log: &mut Log) -> Result {
        let mut landed = SmallVec::<[_; 4]>::new();
        for &(check, outcome) in results {
            for &target in check.strike().map(Strike::targets).unwrap_or_default() {
                landed.push((check, target, outcome));
            }
        }
        self.land(&landed, log)
    }

    /// Settles one roll against several, each of whom is judged alone.
    pub fn hit_each(&mut self, check: &Check, roll: &TraitRoll, log: &mut Log) -> Result {
        let Some(strike) = check.strike() else { return Ok(()) };
        let mut landed = Vec::new();
        for (target, own, tn) in self.each_target(check)? {
            let roll = roll.for_one(own);
            let outcome = roll.against(tn);
            if strike.pattern == Pattern::Sweep {
                let deed = Deed::Attacks { targets: vec![target], weapon: strike.weapon.name.clone(), melee: true };
                log.push(Event::Shot { deed, roll, tn: narrow(tn) });
                landed.push((check, target, outcome));
                continue;
            }
            log.push(Event::Reached { target, roll, tn: narrow(tn) });
            if outcome.is_success() {
                self.lapse(target, TimedState::Distracted, TimerCause::By(Name::fixed("Suppressive Fire")), log)?;
            }
            if outcome.has_raise() && landed.len() < strike.weapon.stats.rof.into() {
                landed.push((check, target, Outcome::Success(Raises(0))));
            }
        }
        self.land(&landed, log)
    }

    fn land(&mut self, landed: &[(&Check, Id, Outcome)], log: &mut Log) -> Result {
        let (mut tasks, mut fired) = (SmallVec::<[Task; 4]>::new(), Vec::new());
        for &(check, target, outcome) in landed {
            let attacker = self.rolling(check)?;
            if !outcome.is_success() {
                fired.append(&mut Self::fire_between(attacker.with(Some(target)), [Moment::Misses, Moment::Missed]));
                continue;
            }
            let Some(mut hit) = self.hit_of(check, target, outcome.has_raise())? else { continue };
            if let Some(name) = attacker.feature(Feature::Evadable) {
                tasks.push(Task::Script(evasion_of(name, hit).into()));
                continue;
            }
            hit.doubled = self.doubling(&hit);
            let may_follow = self.may_await(Moment::Hits) || !check.means.options.is_empty();
            let after = may_follow.then(|| Task::AfterHit(hit.blow.clone()));
            self.stats_mut(check.who)?.struck_with_joker |= hit.doubled.is_some();
            tasks.push(Task::Hit(hit.into()));
            if let Some(after) = after {
                tasks.push(after);
            }
        }
        self.count_mob_hit(!tasks.is_empty());
        self.set_off(fired, log)?;
        self.agenda.plan_each(tasks);
        Ok(())
    }

    /// Builds the damage of one die of an attack.
    pub fn hit_of(&self, check: &Check, target: Id, raise: bool) -> Result<Option<Hit>> {
        let Some(strike) = check.strike() else { return Ok(None) };
        let blow = Blow {
            by: Some(strike.by),
            ap: strike.weapon.stats.ap,
            armor: strike.armor,
            soak: strike.soak,
            raise,
            ..Blow::on(target, Arc::clone(&check.means))
        };
        let mut damage = strike.weapon.stats.damage.clone();
        if damage.shotgun {
            let lost = check.means.shot.map_or(0, |shot| shot.range as usize);
            let kept = damage.dice.each().count().saturating_sub(lost).max(1);
            let pellets = damage.dice.each().take(kept).collect::<Dice>().and(&Dice::fixed(damage.dice.bonus()));
            damage = if self.rolling(check)?.has(Feature::Slugs) { Dice::of(SLUGS.0, SLUGS.1) } else { pellets }.into();
        }
        Ok(Some(Hit { raise, ..Hit::new(damage, self.with_attackers_rules(blow)) }))
    }

    /// Names the Edge that would double this hit's damage.
    pub fn doubling(&self, hit: &Hit) -> Option<Name> {
        self.dealing(&hit.blow)
            .filter(|attacker| !attacker.one.stats.struck_with_joker)?
            .feature(Feature::DoublesDamage)
    }

    pub fn drop_weapon(&mut self, who: Id, log: &mut Log) -> Result {
        let one = self.table.roster.get_mut(who)?;
        let held = one.wielded().filter(|weapon| !weapon.stats.is(Quality::Natural)).map(|weapon| weapon.name.clone());
        match held.as_ref().and_then(|name| Some((name, one.weapon_mut(name)?))) {
            Some((name, weapon)) => {
                weapon.qualities.insert(Quality::Dropped);
                log.push(Event::Dropped(who, name.clone()));
            }
            None => log.note(who, "holds no weapon to drop"),
        }
        Ok(())
    }
}

/// Puts an Evasion roll before a hit, which lands only if that fails.
pub fn evasion_of(name: Name, Hit { damage, blow, raise, .. }: Hit) -> Script {
    const EVADING: i16 = -2;
    let lands = Action::Damage(DealtDamage { dice: Some(damage), bonus_die: true, ..DealtDamage::default() }.into());
    let roll = CalledRoll {
        using: vec![Trait::AGILITY],
        by: Some(Amount::Fixed(EVADING)),
        kind: Some(RollKind::Evade),
        failure: vec![lands],
        ..CalledRoll::default()
    };
    let firing = Firing { means: blow.means, ..Firing::new(name, blow.by.unwrap_or(blow.target)) };
    Script {
        firing: firing.on(blow.target).with_raises(Raises(raise.into())),
        actions: vec![Action::Roll(roll.into())],
    }
}
