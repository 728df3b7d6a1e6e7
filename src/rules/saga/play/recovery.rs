//! Getting better: healing, second wind, Recover, and waking from 0 hit points.

use crate::{
    dice::{Dice, Die},
    engine::{Id, Modifiers, Name, Result, Rules, Stats, Sum, Typed, abilities::Per, narrow, refuse},
    rules::saga::{
        Log, Saga,
        model::{
            ActionDice, ActionKind, Ask, Combatant, Defense, DieUse, Event, Feature, HitPoints, Level, PaidDice,
            Quantity, Situation, SpentOn, Task, TrackStep, score,
        },
    },
};

const SECOND_WIND: &str = "second wind";
const EXTRA_WIND: &str = "extra second wind";
const MOST_FORCE_DICE: u8 = 10;
const MOST_DICE_IN_COMBAT: ActionDice = ActionDice(2);

impl Combatant {
    fn check_conscious(&self) -> Result {
        if self.stats.is_out() {
            refuse!("{} is {}", self.name, if self.stats.dead { "dead" } else { "unconscious" });
        }
        Ok(())
    }

    pub fn check_recover(&self) -> Result {
        self.check_conscious()?;
        if self.stats.step == TrackStep::NORMAL {
            refuse!("{} is at the top of the Condition Track", self.name);
        } else if self.stats.persistent {
            refuse!("{} has a persistent condition, which must be cured first", self.name);
        }
        Ok(())
    }
}

impl Saga {
    /// Says whether the rules give someone a second wind now. The GM may give one to a nonheroic character too.
    pub fn is_due_second_wind(&self, one: &Combatant) -> bool {
        self.has_second_wind(one) && self.check_second_wind(one).is_ok()
    }

    fn has_second_wind(&self, one: &Combatant) -> bool {
        one.stats.sheet.level != Some(Level(0)) || Situation::of(one.id).bonus(self, Quantity::SecondWinds).total() > 0
    }

    pub fn check_second_wind(&self, one: &Combatant) -> Result {
        one.check_conscious()?;
        let (hp, most) = (one.stats.hp, one.stats.sheet.most_hp());
        let extra = Situation::of(one.id).bonus(self, Quantity::SecondWinds).total();
        let extra_used = i32::try_from(one.stats.passing.times_today(EXTRA_WIND)).unwrap_or(i32::MAX);
        if one.stats.used_second_wind && extra_used >= extra {
            refuse!("{} has already had today's second wind", one.name);
        } else if one.times_used.count(&Name::fixed(SECOND_WIND)) > 0 {
            refuse!("{} has already had a second wind in this fight", one.name);
        } else if hp.get() * 2 > most.get() {
            refuse!("a second wind needs half hit points or fewer, and {} has {} of {}", one.name, hp.0, most.0);
        }
        Ok(())
    }

    /// Counts the swift actions that someone's Recover takes.
    pub fn recover_swifts(&self, who: Id) -> u8 {
        (3 + Situation::of(who).bonus(self, Quantity::RecoverSwifts).total()).clamp(1, 6) as u8
    }

    /// Gives hit points back. Any healing wakes the unconscious, one step up.
    pub fn regain(&mut self, who: Id, points: i32, log: &mut Log) -> Result {
        let character = self.stats_mut(who)?;
        let before = character.hp;
        character.hp = HitPoints::of(before.get() + points.max(0)).min(character.sheet.most_hp());
        log.push(Event::Healed { who, gained: HitPoints::of(character.hp.get() - before.get()), now: character.hp });
        if points > 0 && character.step == TrackStep::UNCONSCIOUS { self.step_up(who, 1, log) } else { Ok(()) }
    }

    pub fn step_up(&mut self, who: Id, steps: u8, log: &mut Log) -> Result {
        let character = self.stats_mut(who)?;
        let step = TrackStep(character.step.0.saturating_sub(steps));
        if step != character.step && character.hp > HitPoints(0) {
            character.move_to(step);
            log.push(Event::Track { who, step, worse: false });
        }
        Ok(())
    }

    /// Heals from outside, as a medpac does.
    pub fn heal_by_amount(&mut self, who: Id, amount: Dice, log: &mut Log) -> Result {
        let one = self.get(who)?;
        match amount.bonus() {
            _ if one.stats.dead => refuse!("{} is dead; `clear` that first", one.name),
            _ if !amount.is_fixed() => self.agenda.ask(Ask::Heal(who, amount)),
            ..0 => refuse!("healing cannot be negative"),
            points => self.regain(who, points.into(), log)?,
        }
        Ok(())
    }

    pub fn roll_heal_amount(&mut self, who: Id, dice: &Dice, typed: Option<Typed>, log: &mut Log) -> Result {
        let sum = Sum::of(typed, Modifiers::default().with(dice.bonus(), ""), || dice.roll(&mut self.table.source))?;
        log.push(Event::Healing(sum.clone()));
        self.regain(who, sum.total(), log)
    }

    pub fn heal_with_dice(&mut self, who: Id, dice: ActionDice, log: &mut Log) -> Result {
        self.get(who)?.check_conscious()?;
        if self.table.round.has_begun() && dice > MOST_DICE_IN_COMBAT {
            refuse!("in combat, healing takes at most {MOST_DICE_IN_COMBAT}");
        }
        self.pay(self.get(who)?.purse(), dice, SpentOn::Heal, log)?;
        self.spend_action(who, ActionKind::FullRound, log)?;
        self.agenda.ask(Ask::HealDice(PaidDice { who, dice, used: DieUse::Heal }));
        self.need(who, "fortitude");
        Ok(())
    }

    pub fn roll_healing(&mut self, paid: PaidDice, typed: Option<Typed>, log: &mut Log) -> Result {
        let total = self.roll_action_dice(paid, typed, log)?.total();
        let fortitude = self.defense(self.get(paid.who)?, Defense::Fortitude);
        let doubled = self.table.round.has_begun() && paid.dice == MOST_DICE_IN_COMBAT && total > fortitude;
        if doubled {
            log.push(Event::HealingDoubled { fortitude: narrow(fortitude) });
        }
        self.regain(paid.who, if doubled { total * 2 } else { total }, log)
    }

    pub fn second_wind(&mut self, who: Id, log: &mut Log) -> Result {
        self.check_second_wind(self.get(who)?)?;
        if !self.has_second_wind(self.get(who)?) {
            log.note(who, "has no heroic level, and would need Extra Second Wind");
        }
        self.spend_action(who, ActionKind::Swift, log)?;
        self.agenda.plan(Task::SecondWind(who));
        self.need(who, "con");
        Ok(())
    }

    pub fn heal_second_wind(&mut self, who: Id, log: &mut Log) -> Result {
        let force_points = self.get(who)?.stats.force_points.0.min(MOST_FORCE_DICE);
        if self.has(who, Feature::ForceWind) && force_points > 0 {
            self.agenda.ask(Ask::Heal(who, Dice::of(force_points, Die::D6)));
        }
        let Combatant { stats: character, times_used, .. } = self.table.roster.get_mut(who)?;
        if std::mem::replace(&mut character.used_second_wind, true) {
            character.passing.used_today.push(Name::fixed(EXTRA_WIND));
        }
        if self.table.round.has_begun() {
            times_used.record(&Name::fixed(SECOND_WIND), Per::Fight);
        }
        let quarter = character.sheet.most_hp().get() / 4;
        let constitution = score(character.sheet.constitution);
        log.push(Event::SecondWind { who, quarter: narrow(quarter), constitution: narrow(constitution) });
        self.regain(who, quarter.max(constitution), log)
    }

    pub fn recover(&mut self, who: Id, with_die: bool, log: &mut Log) -> Result {
        self.get(who)?.check_recover()?;
        if with_die {
            self.pay_one(who, SpentOn::Recover, log)?;
        }
        let swifts = self.recover_swifts(who).min(if with_die { 2 } else { u8::MAX });
        if self.table.round.has_begun() {
            self.stats_mut(who)?.actions.owe_swifts(swifts);
        }
        log.push(Event::Recovers { who, swifts });
        self.step_up(who, 1, log)
    }

    /// Applies the Constitution check of someone who has been at 0 hit points for ten rounds.
    pub fn end_crisis(&mut self, who: Id, success: bool, fatal: bool, log: &mut Log) -> Result {
        if success {
            let level = self.get(who)?.stats.sheet.level().0;
            self.regain(who, level.max(1).into(), log)
        } else if fatal {
            self.die(who, log)
        } else {
            log.push(Event::Spared(who));
            Ok(())
        }
    }
}
