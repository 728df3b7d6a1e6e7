//! A d20 roll from start to finish: the roll, any boosts, an error, then the verdict.

use crate::{
    dice::{Dice, Die, Throw},
    engine::{
        Id, LastRoll, Modifiers, Name, Result, Rules, Sum, Typed,
        abilities::{Per, Tally},
        narrow, refuse,
    },
    rules::saga::{
        Log, Saga,
        model::{
            ActionDice, Ask, Check, DieUse, Effect, Event, Feature, PaidDice, Purpose, Quantity, Reaction, Reason,
            Roll, Sheet, SpentOn, Stakes, Task, USE_THE_FORCE, Words, modifier_of,
        },
    },
};

const CRISIS_DC: i32 = 10;

impl Saga {
    /// Puts a check on the agenda.
    pub fn attempt(&mut self, check: Check) {
        let who = check.who;
        self.agenda.ask(Ask::D20(check));
        // The level decides the Action Dice that could boost it.
        self.need(who, "level");
    }

    /// Puts a check on the agenda whose skill a party member's sheet ought to have.
    pub fn try_skill(&mut self, check: Check) {
        let (who, purpose) = (check.who, check.purpose.clone());
        self.attempt(check);
        if let Purpose::Skill { skill: Some(skill), .. } = purpose {
            self.need(who, skill);
        }
    }

    /// Gives a skill's bonus, or that of Use the Force if a talent lets it stand in and it is better.
    fn skill_tally(&self, check: &Check, sheet: &Sheet, skill: &Name) -> Tally<Words> {
        let own = if skill.is("initiative") { sheet.initiative } else { sheet.skill(skill) };
        let force = sheet.skill(USE_THE_FORCE).filter(|&force| Some(force) > own);
        match force.zip(self.situation_of(check).source_of(self, Feature::UsesForce)) {
            Some((force, talent)) => Tally::default().with(force, talent.to_string()),
            None => Tally::default().with(own.unwrap_or(0), ""),
        }
    }

    pub fn modifiers_for(&self, check: &Check) -> Result<Modifiers> {
        let character = &self.get(check.who)?.stats;
        let sheet = &character.sheet;
        let own = match &check.purpose {
            Purpose::Skill { skill: Some(skill), .. } => self.skill_tally(check, sheet, skill),
            Purpose::Skill { skill: None, .. } => Tally::default(),
            Purpose::Attack(strike) => self.attack_tally(check.who, strike)?,
            Purpose::Initiative(_) => self.skill_tally(check, sheet, &Name::fixed("initiative")),
            Purpose::Crisis => Tally::default().with(modifier_of(sheet.constitution), "Constitution"),
        };
        // The track's last step has no figure, and the Constitution check is how one leaves it.
        let penalty = if check.purpose == Purpose::Crisis { 0 } else { character.step.penalty() };
        let all = own.and(&check.modifiers).because(Reason::Condition, penalty, "condition");
        let quantity = if matches!(check.purpose, Purpose::Attack(_)) { Quantity::Attack } else { Quantity::Check };
        Ok(self.situation_of(check).modify(self, quantity, all))
    }

    fn throw_d20(&mut self, check: &Check, typed: Option<Typed>, log: &mut Log) -> Result<Sum> {
        if let Some(total) = typed.as_ref().and_then(Typed::natural).filter(|face| !(1..=20).contains(face)) {
            refuse!("a d20 shows 1 to 20; if that is the final result, give the command `total {total}`");
        } else if matches!(typed, Some(Typed::Botch)) {
            refuse!("say what the d20 showed: `rolled 20` or `rolled 1`");
        }
        let sum = Sum::of(typed, self.modifiers_for(check)?, || Dice::of(1, Die::D20).roll(&mut self.table.source))?;
        log.push(Event::Rolled { who: check.who, deed: check.deed(), sum: sum.clone() });
        Ok(sum)
    }

    pub fn roll_d20(&mut self, check: Check, typed: Option<Typed>, log: &mut Log) -> Result {
        let sum = self.throw_d20(&check, typed, log)?;
        self.offer_boost(Roll::new(check, sum));
        Ok(())
    }

    /// Finds the ability that lets a roll be made again, and says whether the better of the two would stand.
    pub fn reroll_for(&self, roll: &Roll) -> Option<(Name, bool)> {
        let one = self.roster().find(roll.check.who)?;
        let is_skill = matches!(roll.check.purpose, Purpose::Skill { .. } | Purpose::Initiative(_));
        let situation = Some(self.situation_of(&roll.check)).filter(|_| is_skill && !roll.rerolled && !roll.forced)?;
        let is_initiative = matches!(roll.check.purpose, Purpose::Initiative(_));
        let plain = situation
            .source_of(self, Feature::Rerolls)
            .filter(|name| !is_initiative || one.times_used.count(name) == 0);
        let daily =
            situation.source_of(self, Feature::RerollsDaily).filter(|name| one.stats.passing.times_today(name) == 0);
        plain.map(|name| (name.clone(), false)).or(daily.map(|name| (name.clone(), true)))
    }

    pub fn reroll(&mut self, by: Option<Id>, log: &mut Log) -> Result {
        let roll = self.take_roll(by)?;
        let who = roll.check.who;
        let Some((name, keeps_better)) = self.reroll_for(&roll) else {
            refuse!("{} has nothing that rerolls this", self.get(who)?.name)
        };
        let one = self.table.roster.get_mut(who)?;
        if keeps_better {
            one.stats.passing.used_today.push(name.clone());
        } else if matches!(roll.check.purpose, Purpose::Initiative(_)) {
            one.times_used.record(&name, Per::Fight);
        }
        Self::log_use(who, name, &[], log);
        self.agenda.ask(Ask::Reroll(roll, keeps_better));
        Ok(())
    }

    pub fn roll_again(&mut self, first: Roll, keeps_better: bool, typed: Option<Typed>, log: &mut Log) -> Result {
        let second = self.throw_d20(&first.check, typed, log)?;
        let sum = if keeps_better && first.sum.total() > second.total() { first.sum } else { second };
        self.offer_boost(Roll { rerolled: true, ..Roll::new(first.check, sum) });
        Ok(())
    }

    fn offer_boost(&mut self, roll: Roll) {
        self.record_last_roll(&roll);
        if self.has_die(roll.check.who) || self.reroll_for(&roll).is_some() {
            self.agenda.ask(Ask::Boost(roll))
        } else {
            self.keep_roll(roll)
        }
    }

    pub fn add_to(&mut self, mut roll: Roll, amount: i32, reason: &'static str) {
        roll.sum.modifiers = roll.sum.modifiers.with(amount, reason);
        self.offer_boost(roll);
    }

    /// Ends the boosting of a roll, which goes on to its error or its verdict.
    pub fn keep_roll(&mut self, roll: Roll) {
        if roll.is_error() && self.error_payer(&roll).is_some() {
            self.agenda.ask(Ask::Error(roll));
        } else {
            self.agenda.plan(Task::Verdict(roll));
        }
    }

    /// Takes the roll that is waiting. `by` says whose, where there are several.
    fn take_roll(&mut self, by: Option<Id>) -> Result<Roll> {
        match self.agenda.take_question()? {
            Ask::Boost(roll) => Ok(roll),
            Ask::Initiatives => self.reopen_initiative(by),
            _ => refuse!("no roll is waiting for its verdict"),
        }
    }

    pub fn boost(&mut self, dice: ActionDice, by: Option<Id>, log: &mut Log) -> Result {
        let roll = self.take_roll(by)?;
        let who = roll.check.who;
        let used = if matches!(roll.check.purpose, Purpose::Attack(_)) { DieUse::Attack } else { DieUse::Skill };
        self.pay(self.get(who)?.purse(), dice, SpentOn::Boost, log)?;
        self.agenda.ask(Ask::BoostDice(roll, PaidDice { who, dice, used }));
        Ok(())
    }

    pub fn force_roll(&mut self, log: &mut Log) -> Result {
        let roll = self.take_roll(None)?;
        if roll.forced {
            refuse!("a Force Point has already been added to this roll");
        } else if let Some(bar) = self.bar_to_force(&roll.check) {
            refuse!("no Force Point may be added to the check for {bar}");
        }
        self.spend_force(roll.check.who, false, log)?;
        self.agenda.ask(Ask::ForceDice(Roll { forced: true, ..roll }));
        Ok(())
    }

    pub fn roll_force(&mut self, roll: Roll, typed: Option<Typed>, log: &mut Log) -> Result {
        let dice = Dice::of(self.get(roll.check.who)?.stats.sheet.level().force_dice(), Die::D6);
        let showing = typed.as_ref().and_then(Typed::natural);
        let sum = Sum::of(typed, Modifiers::default(), || dice.roll(&mut self.table.source))?;
        let best = sum.throws().and_then(|throws| throws.iter().map(Throw::total).max()).unwrap_or(sum.total());
        if showing.is_some_and(|showing| !(1..=6).contains(&showing)) {
            refuse!("give the best d6, which shows 1 to 6");
        }
        let throws = sum.throws().cloned().unwrap_or_default();
        log.push(Event::ForceDice { by: Some(roll.check.who), throws, best: narrow(best) });
        self.add_to(roll, best, "Force");
        Ok(())
    }

    pub fn threat(&mut self, log: &mut Log) -> Result {
        let roll = self.take_roll(None)?;
        self.pay_one(roll.check.who, SpentOn::Threat, log)?;
        self.agenda.plan(Task::Verdict(Roll { decided: Some(true), ..roll }));
        Ok(())
    }

    /// Says whether a roll succeeds. One without a DC does, and an area attack does if it hits anyone.
    pub fn succeeds(&self, roll: &Roll) -> bool {
        let total = roll.sum.total();
        roll.decided.unwrap_or_else(|| match &roll.check.purpose {
            Purpose::Skill { dc, .. } => dc.is_none_or(|dc| total >= dc.into()),
            Purpose::Attack(strike) => {
                let mut targets = strike.targets.iter().filter_map(|&id| self.roster().find(id));
                targets.any(|one| strike.hits(roll, self.reflex_against(roll.check.who, strike, one)))
            }
            Purpose::Initiative(_) => true,
            Purpose::Crisis => total >= CRISIS_DC && roll.sum.natural() != Some(1),
        })
    }

    fn record_last_roll(&mut self, roll: &Roll) {
        let success = self.succeeds(roll) && self.reaches_anyone(roll);
        self.table.last_roll = Some(LastRoll::new(roll.sum.total(), if success { "success" } else { "failure" }, 0));
    }

    /// Applies what a finished roll was for.
    pub fn verdict(&mut self, roll: Roll, log: &mut Log) -> Result {
        self.record_last_roll(&roll);
        let who = roll.check.who;
        let total = narrow(roll.sum.total());
        let success = self.succeeds(&roll);
        match &roll.check.purpose {
            Purpose::Skill { skill, dc, stakes } => {
                if dc.is_some() || stakes.is_none() || roll.decided.is_some() {
                    log.push(Event::Checked { total, dc: *dc, success, decided: roll.decided.is_some() });
                }
                let is_aid = |effect: &Effect| {
                    effect
                        .does
                        .as_ref()
                        .zip(skill.as_ref())
                        .is_some_and(|(aid, skill)| effect.name.is("Aided check") && aid.figures.lists(skill))
                };
                self.end_effects(who, is_aid)?;
                if let Some((stakes, skill)) = stakes.as_deref().zip(skill.as_ref()) {
                    self.settle_stakes(&roll, stakes.clone(), skill, log)?;
                }
            }
            Purpose::Attack(strike) => self.hit_or_miss(&roll, strike, log)?,
            Purpose::Initiative(members) => {
                let was_placed = self.order.place_of(who).is_some();
                self.place_in_order(members, total);
                if was_placed {
                    log.push(Event::Placed(members.clone(), total));
                }
            }
            Purpose::Crisis => {
                log.push(Event::Checked { total, dc: Some(narrow(CRISIS_DC)), success, decided: false });
                let fatal = roll.sum.natural() == Some(1) || roll.sum.total() <= CRISIS_DC - 5;
                self.end_crisis(who, success, fatal, log)?;
            }
        }
        Ok(())
    }
}

impl Saga {
    /// Says whether a power's check reaches any target's defense. Any other roll has none to reach.
    pub fn reaches_anyone(&self, roll: &Roll) -> bool {
        let Some(Stakes::Cast(power)) = roll.check.stakes().filter(|_| roll.decided.is_none()) else { return true };
        let mut defenses =
            (0..power.targets.len()).filter_map(|place| self.resistance(power, place).ok().flatten()).peekable();
        defenses.peek().is_none() || defenses.any(|(_, defense)| roll.sum.total() >= defense)
    }

    /// Applies whatever hung on a skill check.
    fn settle_stakes(&mut self, roll: &Roll, stakes: Stakes, skill: &Name, log: &mut Log) -> Result {
        let (who, total, success) = (roll.check.who, narrow(roll.sum.total()), self.succeeds(roll));
        let is_power = matches!(stakes, Stakes::Cast(_) | Stakes::Negate { .. } | Stakes::React(Reaction::Rebuke, _));
        if is_power && roll.sum.natural() == Some(20) {
            self.reward_natural_twenty(who, log)?;
        }
        match stakes {
            Stakes::Cast(power) => self.finish_cast(roll, power, log)?,
            Stakes::Withstand(power, total) => self.finish_withstanding(roll, power, total),
            Stakes::React(reaction, incoming) => self.finish_reaction(roll, reaction, incoming, log)?,
            Stakes::Negate { blow, heals } => self.finish_negation(blow, heals, success, log)?,
            Stakes::Resist { by, total, hold, strike } if !success => {
                self.take_hold(by, who, total, hold, &strike, log)?
            }
            Stakes::Resist { .. } => {}
            _ if !success => {}
            Stakes::Grapple(hold, strike) => self.oppose_grapple(who, total, hold, strike),
            Stakes::Focus(power) => self.regain_use(who, power, log)?,
            Stakes::Escape => self.break_free(who, log)?,
            Stakes::FirstAid(patient) => self.finish_first_aid(patient, total, log)?,
            Stakes::Revivify(patient) => self.finish_revivify(patient, log)?,
            Stakes::Aid(ally) => self.finish_aid(ally, skill.clone(), log)?,
        }
        Ok(())
    }
}
