//! A Trait roll from start to finish: the roll, any rerolls, then what it was for.

use super::{attack_plan::VULNERABLE, current::PRONE_IN_MELEE};
use crate::{
    dice::{Dice, Die},
    engine::{LastRoll, Modifiers, Result, Rules, Typed, narrow, refuse},
    rules::savage::{
        Log, Savage,
        model::{
            Ask, Check, Edition, Event, Fumble, Health, Interrupt, Outcome, Purpose, Stake, State, TN, Trait,
            TraitDice, TraitRoll,
        },
    },
};

pub const JOKER_BONUS: i32 = 2;
const UNSKILLED: i32 = -2;
const RUNNING: i32 = -2;
const DISTRACTED: i32 = -2;

impl Savage {
    pub fn attempt(&mut self, check: Check) {
        let (who, using) = (check.who, check.using.name());
        self.agenda.ask(Ask::Roll(check));
        self.need(who, using);
    }

    /// The Trait die, and everything that is added to whichever die is kept.
    pub fn dice_for(&self, check: &Check) -> Result<(Die, Modifiers)> {
        let roller = self.current(check.who)?;
        let (fighter, rating) = (&roller.one.stats, roller.rating(&check.using));
        let opponent =
            check.opponent().and_then(|id| self.current(id).ok()).filter(|other| other.one.side != roller.one.side);
        let own = Modifiers::default().with(rating.map_or(0, |rating| rating.bonus), "Trait").when(
            rating.is_none(),
            UNSKILLED,
            "unskilled",
        );
        let modifiers = check
            .add_edges(fighter.add_wound_penalty(own), fighter)
            .with(fighter.fatigue.penalty(), "Fatigue")
            .when(roller.is(State::Distracted), DISTRACTED, "Distracted")
            .when(roller.is(State::Prone) && check.using == Trait::FIGHTING, PRONE_IN_MELEE, "Prone")
            .when(self.has_joker(check.who), JOKER_BONUS, "Joker")
            .when(check.is_action, fighter.turn.multi_action_penalty(), "Multi-Action")
            .when(check.is_action && fighter.ran, RUNNING, "running")
            .when(check.takes_support(), fighter.stance.support_bonus(), "Support")
            .when(opponent.is_some_and(|other| other.is(State::Vulnerable)), VULNERABLE, "Vulnerable");
        let modifiers = roller.add_bonuses(modifiers, |bonus| bonus.to_roll(&check.using)).and(&check.modifiers);
        Ok((rating.map_or(Die::D4, |rating| rating.die), modifiers))
    }

    /// The total to reach. A resisting roll has the actor's.
    pub fn tn_for(&self, check: &Check) -> i32 {
        match &check.purpose {
            Purpose::Plain { tn } => (*tn).into(),
            Purpose::Attack(strike) if strike.is_parried() => {
                self.current(strike.target).map_or(TN, |target| target.parry())
            }
            Purpose::Resist { roll, .. } => roll.total(),
            _ => TN,
        }
    }

    pub fn judge(&self, check: &Check, roll: &TraitRoll) -> Outcome {
        roll.against(self.tn_for(check))
    }

    pub fn roll_check(&mut self, check: Check, typed: Option<Typed>, log: &mut Log) -> Result {
        let (die, modifiers) = self.dice_for(&check)?;
        let wild = self.get(check.who)?.is_wild();
        let dice = match typed {
            Some(Typed::Rolled(0)) => refuse!("a die shows at least 1; `total 0` gives a final result"),
            Some(typed) => TraitDice::Typed(typed),
            None => TraitDice::throw(die, wild, &mut self.table.source)?,
        };
        let fumble = match (dice.natural(), typed) {
            (Some(1), _) if wild => Some(Fumble::Critical),
            (_, Some(Typed::Botch)) => Some(Fumble::Critical),
            (Some(1), None) => Some(self.confirming_die(None)?),
            (Some(1), Some(_)) => {
                self.agenda.ask(Ask::Confirm(check));
                return Ok(());
            }
            _ => None,
        };
        let modifiers = modifiers.and(&self.conviction_die(check.who, typed.is_none())?);
        self.rolled(check, TraitRoll { dice, modifiers, fumble }, log)
    }

    pub fn confirm(&mut self, check: Check, typed: Option<Typed>, log: &mut Log) -> Result {
        let fumble = Some(self.confirming_die(typed)?);
        let (_, modifiers) = self.dice_for(&check)?;
        self.rolled(check, TraitRoll { dice: TraitDice::Typed(Typed::Rolled(1)), modifiers, fumble }, log)
    }

    fn confirming_die(&mut self, typed: Option<Typed>) -> Result<Fumble> {
        self.plain_d6s(1, typed).map(|face| self.confirmed_by(face))
    }

    pub fn confirmed_by(&self, face: i16) -> Fumble {
        if face > 1 && self.edition == Edition::Swade { Fumble::Survived(face) } else { Fumble::Confirmed(face) }
    }

    /// The sum of d6s that cannot Ace.
    pub fn plain_d6s(&mut self, count: u8, typed: Option<Typed>) -> Result<i16> {
        let (dice, least) = (Dice::of(count, Die::D6), i16::from(count));
        match typed {
            None => Ok(narrow(dice.roll(&mut self.table.source)?.total())),
            Some(Typed::Botch) => Ok(least),
            Some(Typed::Rolled(sum) | Typed::Total(sum)) if (least..=least * 6).contains(&sum) => Ok(sum),
            Some(_) => refuse!("this is a {dice} that cannot Ace, so it shows {least} to {}", least * 6),
        }
    }

    fn rolled(&mut self, mut check: Check, roll: TraitRoll, log: &mut Log) -> Result {
        let (who, tn, earlier) = (check.who, narrow(self.tn_for(&check)), check.earlier.take());
        let deed = check.deed();
        log.push(Event::Rolled { who, deed, using: check.using.clone(), roll: roll.clone(), tn });
        let total = roll.total();
        let kept = earlier.filter(|earlier| roll.gives_way_to(earlier)).map_or(roll, |earlier| *earlier);
        if kept.total() != total {
            log.push(Event::KeptEarlier { who, total: Some(narrow(kept.total())) });
        }
        self.record(&check, &kept);
        if kept.is_critical() || self.purse(who).is_none() {
            return self.settle(check, &kept, log);
        }
        self.agenda.ask(Ask::Reroll(check, kept));
        Ok(())
    }

    /// For the report. An opposed roll is the actor's.
    fn record(&mut self, check: &Check, roll: &TraitRoll) {
        let (total, outcome) = match &check.purpose {
            Purpose::Resist { roll: actors, .. } => (actors.total(), actors.opposed_by(roll)),
            _ => (roll.total(), self.judge(check, roll)),
        };
        self.table.last_roll = Some(LastRoll::new(total, outcome.word(), outcome.raises().0));
    }

    /// The roll stands: applies what it was for.
    pub fn settle(&mut self, check: Check, roll: &TraitRoll, log: &mut Log) -> Result {
        self.record(&check, roll);
        let (who, outcome) = (check.who, self.judge(&check, roll));
        if check.takes_support() {
            self.stats_mut(who)?.stance.support = 0;
        }
        match check.purpose {
            Purpose::Plain { .. } => {}
            Purpose::Attack(strike) => self.hit_or_miss([(&*strike, outcome)].into_iter())?,
            Purpose::Cast(casting) => self.finish_casting(who, *casting, outcome, log)?,
            Purpose::Unshake if outcome.is_success() => self.unshake(who, log)?,
            Purpose::Unshake => log.push(Event::Remains(who, State::Shaken)),
            Purpose::Unstun => self.unstun(who, outcome, log)?,
            Purpose::Escape => self.finish_escape(who, outcome, log)?,
            Purpose::Notice => self.stats_mut(who)?.states.surprised = !outcome.is_success(),
            Purpose::Support(ally) => self.finish_support(ally, outcome, log)?,
            Purpose::Heal(patient) => self.finish_healing(patient, outcome, log)?,
            Purpose::Soak(harm) => self.finish_soak(harm, outcome, log)?,
            Purpose::Incapacitation => self.survive(who, outcome, log)?,
            Purpose::BleedingOut => self.bleed(who, outcome, log)?,
            Purpose::Stabilize(patient) if outcome.is_success() => self.stabilize(patient, log)?,
            Purpose::Stabilize(patient) => log.push(Event::Health(patient, Health::BleedingOut)),
            Purpose::Oppose { other, with, stake } => {
                self.attempt(Check::free(
                    other,
                    with,
                    Purpose::Resist { actor: who, roll: roll.clone().into(), stake },
                ));
            }
            Purpose::Resist { actor, roll: actors, stake: Stake::Interrupt }
                if self.switches.interrupt == Interrupt::Athletics && actors.ties_with(roll) =>
            {
                log.push(Event::Simultaneous(actor, who));
                self.take_held_turn(actor, false, log)?;
            }
            Purpose::Resist { actor, roll: actors, stake } => {
                let outcome = actors.opposed_by(roll);
                log.push(Event::Contest {
                    actor,
                    defender: who,
                    outcome,
                    fell_short: !actors.against(TN).is_success(),
                });
                match stake {
                    Stake::Story => {}
                    Stake::Interrupt => self.take_held_turn(actor, outcome.is_success(), log)?,
                    Stake::Test(lapse) => self.finish_test(who, lapse, outcome, log)?,
                }
            }
        }
        Ok(())
    }
}
