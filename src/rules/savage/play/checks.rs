//! A Trait roll from start to finish: the roll, any rerolls, then what it was for.

use super::situation::Situation;
use crate::{
    dice::{Dice, Die},
    engine::{Id, LastRoll, Result, Rules, Typed, narrow, refuse},
    rules::savage::{
        Log, Savage,
        model::{
            Ask, Check, Edition, Event, Fumble, Interrupt, Moment, Outcome, Purpose, Raises, Stake, State, TN,
            TraitDice, TraitRoll,
        },
    },
};

impl Savage {
    /// Asks for a roll, after any value that it needs and whatever fires as it is about to be made.
    pub fn attempt(&mut self, check: Check, log: &mut Log) -> Result {
        let (who, using, fired) = (check.who, check.using.name(), self.rolling(&check)?.fire(Moment::Rolls));
        self.agenda.ask(Ask::Roll(check));
        self.need(who, using);
        self.set_off(fired, log)
    }

    pub fn judge(&self, check: &Check, roll: &TraitRoll) -> Outcome {
        roll.against(self.tn_for(check))
    }

    pub fn roll_check(&mut self, check: Check, typed: Option<Typed>, log: &mut Log) -> Result {
        let (die, modifiers) = self.dice_for(&check)?;
        let wild = self.wild_die_for(&check)?;
        let modifiers = match &typed {
            Some(typed) => typed.added().and(&modifiers),
            None => modifiers,
        };
        let dice = match typed.clone() {
            Some(Typed::Rolled(0)) => refuse!("a die shows at least 1; `total 0` gives a final result"),
            Some(typed) => TraitDice::Typed(typed),
            None => TraitDice::throw(die, wild, &mut self.table.source)?,
        };
        let fumble = match (dice.natural(), &typed) {
            (Some(1), _) if wild.is_some() => Some(Fumble::Critical),
            (_, Some(Typed::Botch)) => Some(Fumble::Critical),
            // If the program rolled any of it, it rolls the confirming die too.
            (Some(1), None | Some(Typed::Shown(_))) => Some(self.confirming_die(None)?),
            (Some(1), Some(_)) => {
                self.agenda.ask(Ask::Confirm(check));
                return Ok(());
            }
            _ => None,
        };
        let modifiers = self.add_conviction(modifiers, check.who, typed.is_none())?;
        self.rolled(check, TraitRoll { dice, modifiers, fumble }, log)
    }

    pub fn confirm(&mut self, check: Check, typed: Option<Typed>, log: &mut Log) -> Result {
        let fumble = Some(self.confirming_die(typed)?);
        let (_, modifiers) = self.dice_for(&check)?;
        self.rolled(check, TraitRoll { dice: TraitDice::Typed(Typed::Rolled(1)), modifiers, fumble }, log)
    }

    fn confirming_die(&mut self, typed: Option<Typed>) -> Result<Fumble> {
        self.plain_dice(1, Die::D6, typed).map(|face| self.confirmed_by(face))
    }

    pub fn confirmed_by(&self, face: i16) -> Fumble {
        if face > 1 && self.edition == Edition::Swade { Fumble::Survived(face) } else { Fumble::Confirmed(face) }
    }

    /// Gives the sum of dice that cannot Ace.
    pub fn plain_dice(&mut self, count: u8, die: Die, typed: Option<Typed>) -> Result<i16> {
        let (dice, least) = (Dice::of(count, die), i16::from(count));
        let most = least * i16::from(die.sides());
        match typed {
            None => Ok(narrow(dice.roll(&mut self.table.source)?.total())),
            Some(Typed::Botch) => Ok(least),
            Some(Typed::Rolled(sum) | Typed::Total(sum)) if (least..=most).contains(&sum) => Ok(sum),
            Some(Typed::Shown(shown)) => {
                let sum = narrow(i32::from(shown.counts) + shown.added.total());
                self.plain_dice(count, die, Some(Typed::Rolled(sum)))
            }
            Some(_) => refuse!("this is a {dice} that cannot Ace, so it shows {least} to {most}"),
        }
    }

    fn rolled(&mut self, mut check: Check, mut roll: TraitRoll, log: &mut Log) -> Result {
        let is_shorted = matches!(&check.purpose, Purpose::Use(used) if used.price.is_some_and(|price| price.shorted));
        if is_shorted && check.earlier.is_none() && !roll.against(TN).is_success() {
            roll.fumble = Some(Fumble::Critical);
        }
        let (who, earlier) = (check.who, check.earlier.take());
        if log.is_read() {
            let tn = narrow(self.tn_for(&check));
            log.push(Event::Rolled { who, deed: check.deed(), using: check.using.clone(), roll: roll.clone(), tn });
        }
        if let Some(earlier) = earlier.filter(|earlier| roll.gives_way_to(earlier)) {
            if earlier.total() != roll.total() {
                log.push(Event::KeptEarlier { who, total: Some(narrow(earlier.total())) });
            }
            roll = *earlier;
        }
        self.offer_reroll(check, roll, log)
    }

    /// Stops at a roll if anything could still change it, and otherwise lets it stand.
    pub fn offer_reroll(&mut self, check: Check, roll: TraitRoll, log: &mut Log) -> Result {
        let can_change = || {
            self.purse(check.who).is_some()
                || self.free_reroll(&check).is_some()
                || !self.boosts(&check, &roll).is_empty()
        };
        let is_wanted = if self.agenda.is_attended() { can_change() } else { self.would_reroll(&check, &roll) };
        if roll.is_critical() || !is_wanted {
            return self.settle(check, &roll, log);
        }
        self.record(&check, &roll, self.judge(&check, &roll));
        self.agenda.ask(Ask::Reroll(check, roll.into()));
        Ok(())
    }

    /// Records a roll for the report. An opposed roll is the actor's.
    fn record(&mut self, check: &Check, roll: &TraitRoll, judged: Outcome) {
        let (total, outcome) = match &check.purpose {
            Purpose::Resist { roll: actors, .. } => (actors.total(), actors.opposed_by(roll)),
            Purpose::Called(called) if called.roll.opposed => {
                let margin = i32::from(called.tn) - roll.total();
                let won = !judged.is_success();
                (called.tn.into(), if won { Outcome::Success(Raises::in_margin(margin)) } else { Outcome::Failure })
            }
            _ => (roll.total(), judged),
        };
        self.table.last_roll = Some(LastRoll::new(total, outcome.word(), outcome.raises().0));
    }

    /// Lets a roll stand, and applies what it was for.
    pub fn settle(&mut self, check: Check, roll: &TraitRoll, log: &mut Log) -> Result {
        let (who, outcome) = (check.who, self.judge(&check, roll));
        if log.is_read() {
            self.record(&check, roll, outcome);
        }
        if outcome == Outcome::CriticalFailure {
            self.set_off(self.rolling(&check)?.fire(Moment::Fumbles), log)?;
        }
        if check.takes_support() {
            self.stats_mut(who)?.stance.support = 0;
        }
        match check.purpose {
            Purpose::Plain { .. } => {}
            Purpose::Attack(ref strike) if !strike.shots.is_empty() => self.hit_each(&check, roll, log)?,
            Purpose::Attack(_) => self.hit_or_miss(&[(&check, outcome)], log)?,
            Purpose::Cast(casting) => self.finish_casting(who, *casting, outcome, log)?,
            Purpose::Use(activation) => self.finish_use(*activation, check.using, roll, log)?,
            Purpose::Called(called) => self.finish_called(*called, roll.total(), outcome, log)?,
            Purpose::Unshake if outcome.is_success() => self.unshake(who, log)?,
            Purpose::Unshake => log.push(Event::Remains(who, State::Shaken)),
            Purpose::Unstun => self.unstun(who, outcome, log)?,
            Purpose::Drama => self.finish_attempt(who, outcome, log),
            Purpose::Steer(steer) => self.finish_steering(steer, outcome, log)?,
            Purpose::Repair(vehicle) => self.finish_repair(vehicle, outcome, log)?,
            Purpose::Escape => self.finish_escape(who, outcome, log)?,
            Purpose::Notice => self.finish_surprise(who, outcome, log)?,
            Purpose::Support(ally) => self.finish_support(ally, outcome, log)?,
            Purpose::Heal(patient) => self.finish_healing(&check, patient, outcome, log)?,
            Purpose::Soak(harm) => self.finish_soak(*harm, outcome, log)?,
            Purpose::Incapacitation => self.survive(who, outcome, log)?,
            Purpose::BleedingOut => self.bleed(who, outcome, log)?,
            Purpose::Stabilize(patient) => self.finish_tending(patient, outcome, log)?,
            Purpose::Oppose { .. } => self.attempt(self.resistance_to(&check, roll)?, log)?,
            Purpose::Resist { actor, roll: ref actors, stake, .. } => {
                self.finish_contest(&check, actor, [actors, roll], stake, log)?
            }
        }
        Ok(())
    }

    /// Makes the defender's half of an opposed roll, from the actor's check and its result.
    pub fn resistance_to(&self, check: &Check, roll: &TraitRoll) -> Result<Check> {
        let Purpose::Oppose { other, ref with, stake } = check.purpose else { refuse!("nobody opposes this roll") };
        let against = Some(check.using.clone());
        let purpose = Purpose::Resist { actor: check.who, roll: roll.clone().into(), stake, against };
        Ok(match stake {
            Stake::Maneuver(duel) => self.maneuvering_roll(self.get(duel.target)?, purpose),
            _ => Check::free(other, with.clone(), purpose),
        })
    }

    /// Settles an opposed roll, whose two rolls are the actor's and then the defender's.
    fn finish_contest(
        &mut self,
        defence: &Check,
        actor: Id,
        [actors, roll]: [&TraitRoll; 2],
        stake: Stake,
        log: &mut Log,
    ) -> Result {
        let (defender, outcome) = (defence.who, actors.opposed_by(roll));
        if stake == Stake::Interrupt && self.switches.interrupt == Interrupt::Athletics && actors.ties_with(roll) {
            log.push(Event::Simultaneous(actor, defender));
            return self.take_held_turn(actor, false, log);
        }
        log.push(Event::Contest { actor, defender, outcome, fell_short: !actors.against(TN).is_success() });
        match stake {
            Stake::Story => Ok(()),
            Stake::Interrupt => self.take_held_turn(actor, outcome.is_success(), log),
            Stake::Test(state) if outcome.is_success() => self.win_test(defence, actor, state, outcome, log),
            Stake::Test(_) => {
                let resister = Situation { raise: roll.against(actors.total()).has_raise(), ..self.rolling(defence)? };
                self.set_off(resister.fire(Moment::ResistsTest), log)
            }
            Stake::Maneuver(duel) => self.finish_clash(duel, actor, [actors, roll], log),
            Stake::Grapple => self.finish_grapple(actor, defender, outcome, log),
            Stake::Push => self.finish_push(actor, defender, outcome, log),
            Stake::BreakPin => {
                self.finish_escape(actor, if outcome.has_raise() { outcome } else { Outcome::Failure }, log)
            }
        }
    }
}
