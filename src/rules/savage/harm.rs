//! Damage and what comes of it: Shaken, Wounds, Soak, Incapacitation and Bleeding Out.

use serde::{Deserialize, Serialize};

use super::{
    Event, Log, Savage,
    agenda::{Ask, Task},
    bennies::Spend,
    check::{Check, Purpose},
    fighter::{Fighter, Health, Hours, Stat, Wounds},
    roll::{Outcome, Raises},
    traits::Trait,
};
use crate::{
    dice::{Dice, Die},
    table::{Damage, Game, Id, Result, Stats, Sum, Typed, narrow, refuse},
};

/// Damage that is still being rolled.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hit {
    pub by: Option<Id>,
    pub target: Id,
    pub damage: Damage,
    /// Earns the bonus die.
    pub raise: bool,
    pub ap: u8,
    /// Lets an Extra Soak.
    pub soak: bool,
    pub best: Option<Sum>,
}

/// Damage whose total is settled.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blow {
    pub target: Id,
    pub total: i16,
    pub ap: u8,
    pub soak: bool,
}

/// Wounds that have not taken effect, since they may yet be Soaked.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Harm {
    pub target: Id,
    pub wounds: Wounds,
}

/// A blow set against its target's Toughness.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Impact {
    pub total: i16,
    pub toughness: i16,
    /// The Armor that AP removed.
    pub pierced: u8,
    pub result: Injury,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Injury {
    None,
    Shaken,
    ShakenAgain,
    Wounded(Wounds),
}

impl Injury {
    pub fn wounds(self) -> Wounds {
        match self {
            Self::None | Self::Shaken => Wounds(0),
            Self::ShakenAgain => Wounds(1),
            Self::Wounded(wounds) => wounds,
        }
    }
}

impl Hit {
    pub fn direct(target: Id, dice: Dice, ap: u8, soak: bool) -> Self {
        Self { by: None, target, damage: Damage { strength: false, dice }, raise: false, ap, soak, best: None }
    }

    pub fn blow(&self) -> Blow {
        let total = narrow(self.best.as_ref().map_or(0, Sum::total).max(0));
        Blow { target: self.target, total, ap: self.ap, soak: self.soak }
    }
}

impl Blow {
    pub fn against(self, target: &Fighter) -> Impact {
        let (toughness, pierced) = (target.sheet.toughness(), self.ap.min(target.sheet.armor));
        let over = i32::from(self.total) - (toughness - i32::from(pierced));
        let result = match Raises::in_margin(over) {
            _ if over < 0 => Injury::None,
            Raises(0) if target.shaken => Injury::ShakenAgain,
            Raises(0) => Injury::Shaken,
            Raises(raises) => Injury::Wounded(Wounds(raises)),
        };
        Impact { total: self.total, toughness: narrow(toughness), pierced, result }
    }
}

impl Fighter {
    pub fn would_fall_to(&self, wounds: Wounds) -> bool {
        self.wounds + wounds > self.sheet.most_wounds()
    }
}

impl Savage {
    pub(super) fn damage(&mut self, hit: Hit, log: &mut Log) -> Result {
        log.push(Event::Struck(hit.target));
        match hit.damage.dice.bonus() {
            _ if !hit.damage.dice.is_fixed() => self.start_damage(hit),
            ..0 => refuse!("damage cannot be negative; to heal, `set` the wounds"),
            total => {
                self.agenda.plan(Task::Hurt(Blow { total, ..hit.blow() }));
                self.agenda.plan(Task::Need(hit.target, Stat::Toughness));
            }
        }
        Ok(())
    }

    pub(super) fn start_damage(&mut self, hit: Hit) {
        let need = Task::Need(hit.target, Stat::Toughness);
        self.agenda.ask(Ask::RollDamage(hit));
        self.agenda.plan(need);
    }

    pub(super) fn roll_damage(&mut self, mut hit: Hit, typed: Option<Typed>, log: &mut Log) -> Result {
        let (dice, modifiers) = self.damage_dice(&hit)?;
        let roll = Sum::of(typed, modifiers, || dice.roll_acing(&mut self.table.source))?;
        log.push(Event::DamageRolled(roll.clone()));
        match hit.best.as_ref().map(Sum::total).zip(hit.by) {
            Some((total, who)) if total > roll.total() => log.push(Event::KeptEarlier { who, total: narrow(total) }),
            _ => hit.best = Some(roll),
        }
        self.table.last_damage = Some(hit.blow().total);
        if hit.by.and_then(|by| self.purse(by)).is_some() {
            self.agenda.ask(Ask::RerollDamage(hit));
        } else {
            self.land(&hit);
        }
        Ok(())
    }

    pub(super) fn land(&mut self, hit: &Hit) {
        self.agenda.plan(Task::Hurt(hit.blow()));
    }

    pub(super) fn would_drop_extra(&self, hit: &Hit) -> bool {
        let drops = |target: &Fighter| target.would_fall_to(hit.blow().against(target).result.wounds());
        !hit.soak && self.roster().is(hit.target, |target| !target.is_wild() && drops(&target.stats))
    }

    pub(super) fn hurt(&mut self, blow: Blow, log: &mut Log) -> Result {
        self.table.last_damage = Some(blow.total);
        let (who, target) = (blow.target, &self.get(blow.target)?.stats);
        if !target.takes_turns() {
            log.note(who, "is already out, so the damage changes nothing");
            return Ok(());
        }
        let impact = blow.against(target);
        log.push(Event::Hurt(who, impact));
        let may_soak = (target.sheet.wild || blow.soak) && self.purse(who).is_some();
        match impact.result {
            Injury::None => {}
            Injury::Shaken if target.is_out() => {}
            Injury::Shaken => self.stats_mut(who)?.shake(),
            worse if may_soak => self.agenda.ask(Ask::Soak(Harm { target: who, wounds: worse.wounds() })),
            worse => self.wound(who, worse.wounds(), log)?,
        }
        Ok(())
    }

    pub(super) fn soak(&mut self, typed: Option<Typed>, log: &mut Log) -> Result {
        let Ask::Soak(harm) = self.agenda.take_question()? else { refuse!("there are no Wounds to Soak") };
        self.spend_benny(harm.target, Spend::Soak, log)?;
        let check = Check::free(harm.target, Trait::VIGOR, Purpose::Soak(harm));
        if typed.is_some() {
            return self.roll_check(check, typed, log);
        }
        self.attempt(check);
        Ok(())
    }

    pub(super) fn finish_soak(&mut self, harm: Harm, outcome: Outcome, log: &mut Log) -> Result {
        let Harm { target, wounds } = harm;
        let soaked = outcome.soaks().min(wounds);
        log.push(Event::Soaked { who: target, soaked, of: wounds });
        if soaked < wounds {
            return self.wound(target, wounds - soaked, log);
        }
        self.stats_mut(target)?.shaken = false;
        Ok(())
    }

    pub(super) fn wound(&mut self, who: Id, wounds: Wounds, log: &mut Log) -> Result {
        let fighter = self.stats_mut(who)?;
        let falls = fighter.would_fall_to(wounds);
        fighter.wounds = (fighter.wounds + wounds).min(fighter.sheet.most_wounds());
        if !falls {
            if !fighter.is_out() {
                fighter.shake();
            }
            log.push(Event::Wounded { who, taken: wounds, now: fighter.wounds });
        } else if matches!(fighter.health, Health::BleedingOut | Health::Dead) {
            log.push(Event::Health(who, fighter.health));
        } else {
            let wild = fighter.sheet.wild;
            self.set_health(who, Health::Incapacitated, log)?;
            if wild {
                self.attempt(Check::free(who, Trait::VIGOR, Purpose::Incapacitation));
            }
        }
        Ok(())
    }

    pub(super) fn unshake(&mut self, who: Id, log: &mut Log) -> Result {
        self.stats_mut(who)?.shaken = false;
        log.push(Event::Unshaken(who));
        Ok(())
    }

    pub(super) fn survive(&mut self, who: Id, outcome: Outcome, log: &mut Log) -> Result {
        match outcome {
            Outcome::CriticalFailure => self.set_health(who, Health::Dead, log),
            Outcome::Failure => self.set_health(who, Health::BleedingOut, log),
            Outcome::Success(_) => self.stabilize(who, log),
        }
    }

    pub(super) fn bleed(&mut self, who: Id, outcome: Outcome, log: &mut Log) -> Result {
        match outcome {
            Outcome::Success(Raises(0)) => self.set_health(who, Health::BleedingOut, log),
            Outcome::Success(_) => self.stabilize(who, log),
            _ => self.set_health(who, Health::Dead, log),
        }
    }

    pub(super) fn stabilize(&mut self, who: Id, log: &mut Log) -> Result {
        let hours: i32 = [Die::D6; 2].map(|die| self.table.source.roll_aside(die).total()).iter().sum();
        self.set_health(who, Health::Stable(Hours(hours as u8)), log)
    }

    fn set_health(&mut self, who: Id, health: Health, log: &mut Log) -> Result {
        self.stats_mut(who)?.fall(health);
        log.push(Event::Health(who, health));
        Ok(())
    }
}
