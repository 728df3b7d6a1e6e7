//! Damage and what comes of it: Shaken, Wounds and Soak.

use super::{checks::JOKER_BONUS, current::Current};
use crate::{
    dice::{Dice, Die},
    engine::{Id, Modifiers, Result, Rules, Stats, Sum, Typed, narrow, refuse},
    rules::savage::{
        Log, Savage,
        model::{
            Ask, Attribute, Blow, Check, DamageResult, Edge, Event, Harm, Health, Hit, Impact, Lasts, Outcome, Purpose,
            Raises, Spend, Task, Trait, WOUND_CAP, Wounds,
        },
    },
};

impl Savage {
    pub fn damage(&mut self, hit: Box<Hit>, log: &mut Log) -> Result {
        log.push(Event::Struck(hit.blow.target));
        match hit.damage.dice.bonus() {
            _ if !hit.damage.dice.is_fixed() => self.start_damage(hit),
            ..0 => refuse!("damage cannot be negative; `heal` takes Wounds away"),
            total => {
                self.agenda.plan(Task::Hurt(Blow { total, ..hit.blow }));
                self.need(hit.blow.target, "toughness");
            }
        }
        Ok(())
    }

    pub fn start_damage(&mut self, hit: Box<Hit>) {
        let (target, wielder) = (hit.blow.target, hit.blow.by.filter(|_| hit.damage.strength));
        self.agenda.ask(Ask::RollDamage(hit));
        self.need(target, "toughness");
        if let Some(by) = wielder {
            self.need(by, "strength");
        }
    }

    /// Strength, then the weapon's dice, then a raise's bonus die; and what is added to them.
    pub fn damage_dice(&self, hit: &Hit) -> Result<(Dice, Modifiers)> {
        let attacker = hit.blow.by.map(|by| self.current(by)).transpose()?;
        let strength = attacker.filter(|_| hit.damage.strength).map(|one| one.attribute(Attribute::Strength));
        let dice = strength
            .map(|strength| strength.die)
            .into_iter()
            .chain(hit.damage.dice.each())
            .chain(hit.raise.then_some(Die::D6));
        let modifiers = Modifiers::default()
            .with(hit.damage.dice.bonus(), "")
            .with(strength.map_or(0, |strength| strength.bonus), "Strength")
            .when(hit.blow.by.is_some_and(|by| self.has_joker(by)), JOKER_BONUS, "Joker")
            .and(&hit.modifiers);
        let named = attacker.into_iter().fold(modifiers, |sum, one| one.add_bonuses(sum, |bonus| bonus.damage));
        Ok((dice.collect(), named))
    }

    pub fn roll_damage(&mut self, mut hit: Box<Hit>, typed: Option<Typed>, log: &mut Log) -> Result {
        let (dice, modifiers) = self.damage_dice(&hit)?;
        let mut roll = Sum::of(typed, modifiers, || dice.roll_acing(&mut self.table.source))?;
        if let Some(by) = hit.blow.by {
            roll.modifiers = roll.modifiers.and(&self.conviction_die(by, typed.is_none())?);
        }
        log.push(Event::DamageRolled {
            by: hit.blow.by,
            target: hit.blow.target,
            roll: roll.clone(),
            doubled: hit.doubled,
        });
        match hit.best.as_ref().map(Sum::total).zip(hit.blow.by) {
            Some((total, who)) if total > roll.total() => {
                log.push(Event::KeptEarlier { who, total: Some(narrow(total)) })
            }
            _ => hit.best = Some(roll),
        }
        self.table.last_damage = Some(hit.rolled_blow().total);
        if hit.blow.by.and_then(|by| self.purse(by)).is_some() {
            self.agenda.ask(Ask::RerollDamage(hit));
        } else {
            self.agenda.plan(Task::Hurt(hit.rolled_blow()));
        }
        Ok(())
    }

    /// AP, then Wounds from raises, then a second Shaken, then the Wound Cap.
    pub fn impact(&self, blow: Blow, target: Current) -> Impact {
        let (fighter, armor) = (&target.one.stats, blow.armor.unwrap_or(target.armor()));
        let toughness = target.toughness() - i32::from(target.armor()) + i32::from(armor);
        let pierced = blow.ap.min(armor);
        let over = i32::from(blow.total) - (toughness - i32::from(pierced));
        let toll = match Raises::in_margin(over) {
            _ if over < 0 => DamageResult::None,
            Raises(0) if !fighter.shaken => DamageResult::Shaken,
            Raises(0) if fighter.sheet.edges.has(Edge::Hardy) => DamageResult::Hardy,
            Raises(0) => DamageResult::ShakenAgain,
            Raises(raises) if self.switches.wound_cap && Wounds(raises) > WOUND_CAP => DamageResult::Capped,
            Raises(raises) => DamageResult::Wounded(Wounds(raises)),
        };
        Impact { total: blow.total, toughness: narrow(toughness), pierced, toll }
    }

    pub fn would_drop_extra(&self, hit: &Hit) -> bool {
        let drops = |target: Current| {
            !target.one.is_wild()
                && target.one.stats.would_fall_to(self.impact(hit.rolled_blow(), target).toll.wounds())
        };
        !hit.blow.soak && self.current(hit.blow.target).is_ok_and(drops)
    }

    pub fn hurt(&mut self, blow: Blow, log: &mut Log) -> Result {
        self.table.last_damage = Some(blow.total);
        let (who, target) = (blow.target, self.current(blow.target)?);
        let fighter = &target.one.stats;
        if !fighter.takes_turns() {
            log.note(who, "is already out, so the damage changes nothing");
            return Ok(());
        }
        let impact = self.impact(blow, target);
        log.push(Event::Hurt(who, impact));
        let harm =
            Harm { target: who, wounds: impact.toll.wounds(), joker: blow.by.is_some_and(|by| self.has_joker(by)) };
        match impact.toll {
            DamageResult::None | DamageResult::Hardy => {}
            DamageResult::Shaken if fighter.is_out() => {}
            DamageResult::Shaken => self.stats_mut(who)?.shake(),
            _ if (fighter.sheet.wild || blow.soak) && self.purse(who).is_some() => self.agenda.ask(Ask::Soak(harm)),
            _ => self.wound(harm, Wounds(0), log)?,
        }
        Ok(())
    }

    pub fn soak(&mut self, typed: Option<Typed>, log: &mut Log) -> Result {
        let Ask::Soak(harm) = self.agenda.take_question()? else { refuse!("there are no Wounds to Soak") };
        self.spend_benny(harm.target, Spend::Soak, log)?;
        let check = Check::free(harm.target, Trait::VIGOR, Purpose::Soak(harm));
        if typed.is_some() {
            return self.roll_check(check, typed, log);
        }
        self.attempt(check);
        Ok(())
    }

    pub fn finish_soak(&mut self, harm: Harm, outcome: Outcome, log: &mut Log) -> Result {
        let soaked = outcome.soaks().min(harm.wounds);
        log.push(Event::Soaked { who: harm.target, soaked, of: harm.wounds });
        if soaked < harm.wounds {
            return self.wound(harm, soaked, log);
        }
        self.stats_mut(harm.target)?.shaken = false;
        Ok(())
    }

    pub fn wound(&mut self, harm: Harm, soaked: Wounds, log: &mut Log) -> Result {
        let fighter = self.stats_mut(harm.target)?;
        let wounds = fighter.would_take(harm, soaked);
        if wounds < harm.wounds - soaked {
            log.push(Event::Unstoppable(harm.target));
        }
        if !fighter.is_out() {
            fighter.shake();
        }
        self.add_wounds(harm.target, wounds, log)
    }

    pub fn add_wounds(&mut self, who: Id, wounds: Wounds, log: &mut Log) -> Result {
        let gritty = self.switches.gritty_damage;
        let fighter = self.stats_mut(who)?;
        let (falls, wild) = (fighter.would_fall_to(wounds), fighter.sheet.wild);
        fighter.wounds = (fighter.wounds + wounds).min(fighter.sheet.most_wounds());
        if !falls {
            log.push(Event::Wounded { who, taken: wounds, now: fighter.wounds });
            if fighter.wounds > Wounds(if wild { 3 } else { 0 }) {
                log.push(Event::StaysUp(who, fighter.sheet.sturdy_by()));
            }
            if gritty && wild {
                self.injure(who, Lasts::UntilHealed);
            }
        } else if matches!(fighter.health, Health::BleedingOut | Health::Dead) {
            log.push(Event::Health(who, fighter.health));
        } else {
            self.set_health(who, Health::Incapacitated, log)?;
            if wild {
                self.attempt(Check::free(who, Trait::VIGOR, Purpose::Incapacitation));
            }
        }
        Ok(())
    }
}
