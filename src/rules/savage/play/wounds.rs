//! What comes of a blow: Shaken, Wounds, Soak, and the abilities that follow.

use std::sync::Arc;

use crate::{
    dice::{Dice, Die},
    engine,
    engine::{Answer, Id, Name, Result, Rules, Stats, refuse},
    rules::savage::{
        Log, Savage,
        model::{
            Action, Ask, Blow, CalledRoll, Check, DamageResult, DealtDamage, DiceTable, Did, Event, Feature, Firing,
            Harm, Health, Hit, Hours, Inches, Lasts, Means, Moment, Outcome, Purpose, Quantity, Row, Spend, Task,
            Trait, Wounds, count_of, stepped,
        },
    },
};

impl Savage {
    pub fn hurt(&mut self, blow: Blow, log: &mut Log) -> Result {
        self.table.last_damage = Some(blow.total);
        let who = blow.target;
        let fighter = &self.get(who)?.stats;
        if !fighter.takes_turns() {
            log.note(who, "is already out, so the damage changes nothing");
            return Ok(());
        } else if let Some(name) = self.strikes_item(&blow) {
            return self.hold_on_to_weapon(name, &blow, log);
        }
        let impact = self.impact(&blow)?;
        let result = impact.result;
        log.push(Event::Hurt(who, impact));
        let ace = self.ace_of(self.get(who)?);
        let may_soak = match &ace {
            Some((driver, _)) => result.wounds() > Wounds(0) && self.purse(*driver).is_some(),
            None => (fighter.sheet.wild || blow.soak && !fighter.is_vehicle()) && self.purse(who).is_some(),
        };
        match result {
            DamageResult::None | DamageResult::Immune => {}
            DamageResult::Shaken | DamageResult::Hardy | DamageResult::Unwounded => {
                if !fighter.is_out() {
                    self.stats_mut(who)?.shake();
                    self.agenda.plan(Task::AfterHarm(blow));
                }
            }
            _ => {
                let joker = blow.by.is_some_and(|by| self.has_joker(by));
                let harm = Harm { target: who, wounds: result.wounds(), joker, blow: Some(blow.into()), ace };
                if may_soak { self.agenda.ask(Ask::Soak(harm)) } else { self.wound(harm, Wounds(0), log)? }
            }
        }
        Ok(())
    }

    /// Has someone whose weapon was struck roll Strength against the damage.
    fn hold_on_to_weapon(&mut self, name: Name, blow: &Blow, log: &mut Log) -> Result {
        let firing = Firing {
            rolled: Some((Trait::STRENGTH, blow.total)),
            ..Firing::new(name, blow.by.unwrap_or(blow.target)).on(blow.target)
        };
        let roll = CalledRoll {
            using: vec![Trait::STRENGTH],
            opposed: true,
            failure: vec![Action::Drop],
            ..CalledRoll::default()
        };
        self.call_for(firing, roll.into(), log)
    }

    pub fn soak(&mut self, typed: Option<Answer>, log: &mut Log) -> Result {
        let Ask::Soak(harm) = self.agenda.take_question()? else { refuse!("there are no Wounds to Soak") };
        self.spend_benny(harm.soaker(), Spend::Soak, log)?;
        let check = Check::soak(harm);
        let Some(dice) = typed else { return self.attempt(check, log) };
        self.agenda.ask(Ask::Roll(check));
        engine::step(self, engine::Command::Answer(dice), log)
    }

    pub fn finish_soak(&mut self, harm: Harm, outcome: Outcome, log: &mut Log) -> Result {
        let soaked = outcome.soaks().min(harm.wounds);
        log.push(Event::Soaked { who: harm.target, soaked, of: harm.wounds });
        if soaked < harm.wounds || harm.ace.is_some() {
            return self.wound(harm, soaked, log);
        }
        self.stats_mut(harm.target)?.shaken = false;
        Ok(())
    }

    /// Gives what is left of some harm after Soak, and then after Unstoppable.
    pub fn would_take(&self, harm: &Harm, soaked: Wounds) -> Wounds {
        let left = harm.wounds - soaked;
        let is_capped = left > Wounds(1)
            && !harm.joker
            && self.situation(harm.target).is_ok_and(|one| one.has(Feature::Unstoppable));
        if is_capped { Wounds(1) } else { left }
    }

    /// Gives the Wounds that were not Soaked, with Shaken.
    pub fn wound(&mut self, harm: Harm, soaked: Wounds, log: &mut Log) -> Result {
        let wounds = self.would_take(&harm, soaked);
        if wounds < harm.wounds - soaked {
            log.push(Event::Unstoppable(harm.target));
        }
        let fighter = self.stats_mut(harm.target)?;
        if fighter.is_vehicle() {
            return self.jolt(harm.target, wounds, harm.blow.as_deref(), log);
        } else if !fighter.is_out() {
            fighter.shake();
        }
        if let Some(blow) = &harm.blow {
            self.agenda.plan(Task::AfterHarm(Blow::clone(blow)));
        }
        self.add_wounds(harm.target, wounds, harm.blow.as_deref(), log)
    }

    /// Gives Wounds that no damage caused and that cannot be Soaked.
    pub fn wound_outright(&mut self, who: Id, wounds: Wounds, blow: Option<&Blow>, log: &mut Log) -> Result {
        let fighter = self.stats_mut(who)?;
        if !fighter.takes_turns() {
            log.note(who, "is already out, so the Wounds change nothing");
            return Ok(());
        } else if fighter.is_vehicle() {
            return self.jolt(who, wounds, None, log);
        } else if !fighter.is_out() {
            fighter.shake();
        }
        self.add_wounds(who, wounds, blow, log)
    }

    pub fn wound_by(&mut self, firing: &Firing, wounds: Wounds, log: &mut Log) -> Result {
        let blow = Blow::on(firing.subject, Arc::clone(&firing.means));
        if let Some(name) = self.taking(&blow)?.feature(Feature::Unwoundable) {
            log.push(Event::Ability { who: firing.subject, name, did: Did::Spared(Name::fixed("a Wound")) });
            return Ok(());
        }
        self.wound_outright(firing.subject, wounds, Some(&blow), log)
    }

    pub fn add_wounds(&mut self, who: Id, wounds: Wounds, blow: Option<&Blow>, log: &mut Log) -> Result {
        let is_nonlethal =
            blow.and_then(|blow| self.dealing(blow)).is_some_and(|attacker| attacker.has(Feature::Nonlethal));
        let gritty = self.switches.gritty_damage;
        self.fire(who, Moment::Wounded, log)?;
        let fighter = self.stats_mut(who)?;
        let (falls, wild, before) = (fighter.would_fall_to(wounds), fighter.sheet.wild, fighter.wounds);
        fighter.wounds = (before + wounds).min(fighter.sheet.most_wounds());
        if let Some(kinds) = blow.map(|blow| &blow.means.kinds).filter(|kinds| !kinds.is_empty()) {
            let marked = usize::from((fighter.wounds - before).0) + usize::from(falls);
            fighter.wound_kinds.extend(std::iter::repeat_n(kinds.clone(), marked));
        } else if falls && !fighter.is_out() && !fighter.wound_kinds.is_empty() {
            fighter.wound_kinds.push(Vec::new());
        }
        if !falls {
            log.push(Event::Wounded { who, taken: wounds, now: fighter.wounds });
            if fighter.wounds > Wounds(if wild { 3 } else { 0 }) {
                log.push(Event::StaysUp(who, fighter.sheet.giver(Quantity::Wounds)));
            }
            if gritty && wild {
                self.injure(who, Lasts::UntilHealed);
            }
        } else if matches!(fighter.health, Health::BleedingOut | Health::Dead) {
            log.push(Event::Health(who, fighter.health));
        } else if is_nonlethal {
            let hours = Hours(count_of(self.table.source.roll_aside(Die::D6).total()));
            self.set_health(who, Health::Stable(Some(hours)), log)?;
        } else {
            self.set_health(who, Health::Incapacitated, log)?;
            if wild {
                self.attempt(Check::free(who, Trait::VIGOR, Purpose::Incapacitation), log)?;
            }
        }
        Ok(())
    }

    /// Fires what follows from being Shaken or wounded: the attacker's abilities, and then the victim's.
    pub fn after_harm(&mut self, blow: &Blow, log: &mut Log) -> Result {
        if self.get(blow.target)?.stats.is_out() {
            return Ok(());
        }
        if let Some(by) = blow.by.filter(|_| self.chase.is_some()) {
            self.bump_for_harm(by, blow.target, log)?;
        }
        let mut fired = self.dealing(blow).map(|attacker| attacker.fire(Moment::Harms)).unwrap_or_default();
        fired.extend(self.taking(blow)?.fire(Moment::Harmed));
        self.set_off(fired, log)
    }

    pub fn after_hit(&mut self, blow: &Blow, log: &mut Log) -> Result {
        let is_up = !self.get(blow.target)?.stats.is_out();
        let fired = self.dealing(blow).filter(|_| is_up).map(|attacker| attacker.fire(Moment::Hits));
        self.set_off(fired.unwrap_or_default(), log)
    }

    /// Rolls a hit's damage, unless an earlier one has dropped its target. Damage that lingers leaves its second dose.
    pub fn land_hit(&mut self, hit: Box<Hit>, log: &mut Log) -> Result {
        if !self.get(hit.blow.target)?.stats.takes_turns() {
            return Ok(());
        }
        let attacker = self.dealing(&hit.blow).filter(|_| !hit.blow.means.options.is_empty());
        if let Some((name, by)) = attacker.and_then(|attacker| attacker.feature(Feature::Lingers)).zip(hit.blow.by) {
            let dice = hit.damage.dice.each().skip(hit.damage.dice.each().all(|die| die == Die::D4).into());
            let mut firing = Firing::new(name.clone(), by).on(hit.blow.target);
            firing.figures.dice = Some(dice.map(|die| stepped(die, -1)).collect());
            firing.figures.listed = hit.blow.means.kinds.clone();
            self.plan_script(firing, vec![Action::Apply(name)]);
        }
        if hit.damage.dice.is_fixed() && hit.damage.attribute.is_none() && hit.blow.by.is_none() {
            return self.damage(Hit { damage: Dice::fixed(hit.damage.dice.bonus().max(0)).into(), ..*hit }.into(), log);
        }
        self.start_damage(hit);
        Ok(())
    }

    /// Deals a fall's damage, which is 1d6+1 for each 2 inches. Snow softens it, and a dive into water may.
    pub fn fall(&mut self, who: &[Id], height: Inches, snow: u8, into_water: bool) {
        const MOST_DICE: u16 = 10;
        const HIGHEST_DIVE: Inches = Inches(10);
        let count = count_of((height.0 / 2).clamp(1, MOST_DICE).into());
        let dice = Dice::of(count, Die::D6).and(&Dice::fixed(i16::from(count) - i16::from(snow)));
        let hurt = |halved| {
            Action::Damage(
                DealtDamage { dice: Some(dice.clone().into()), hazard: true, halved, ..DealtDamage::default() }.into(),
            )
        };
        let dive = CalledRoll {
            using: vec![Trait::ATHLETICS],
            success: vec![hurt(true)],
            raise: vec![Action::Say("a clean dive does no harm".into())],
            failure: vec![hurt(false)],
            ..CalledRoll::default()
        };
        let action = if into_water && height <= HIGHEST_DIVE { Action::Roll(dive.into()) } else { hurt(false) };
        for &id in who.iter().rev() {
            let means = Means::of_kinds(vec![Name::fixed("falling")]).into();
            self.plan_script(Firing { means, ..Firing::new(Name::fixed("the fall"), id) }, vec![action.clone()]);
        }
    }

    /// Sets each alight if a d6 reaches `needs`, at this many d6 of damage. Whoever catches takes that at once.
    pub fn ignite(&mut self, who: &[Id], level: u8, needs: u8) {
        let name = Name::fixed("On Fire");
        let burn = DealtDamage { dice: Some(Dice::of(level, Die::D6).into()), hazard: true, ..DealtDamage::default() };
        let catches = vec![Action::Apply(name.clone()), Action::Damage(burn.into())];
        let rows = vec![
            Row { from: 0, says: Some("it does not catch".into()), then: Vec::new() },
            Row { from: needs.into(), says: Some("it catches".into()), then: catches.clone() },
        ];
        let actions = if needs > 1 {
            vec![Action::Throw(DiceTable { dice: Some(Dice::of(1, Die::D6)), rows }.into())]
        } else {
            catches
        };
        for &id in who.iter().rev() {
            let mut firing = Firing::new(name.clone(), id).with_figure(level.into());
            firing.figures.listed = vec![Name::fixed("fire")];
            self.plan_script(firing, actions.clone());
        }
    }
}
