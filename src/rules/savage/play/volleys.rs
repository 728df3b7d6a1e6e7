//! An attack with several dice and one Wild Die: Rate of Fire, and Frenzy.

use crate::{
    dice::{Dice, Die},
    engine::{LastRoll, Modifiers, Result, Rules, narrow},
    rules::savage::{
        Log, Savage,
        model::{
            Ask, Check, Edition, Event, Fumble, Handful, Moment, Outcome, Purpose, Quantity, Topic, TraitDice,
            TraitRoll, Volley,
        },
    },
};

impl Savage {
    pub fn attempt_volley(&mut self, checks: Vec<Check>) {
        let Some((who, using)) = checks.first().map(|check| (check.who, check.using.clone())) else { return };
        self.agenda.ask(Ask::RollVolley(Volley { who, checks, rolls: Vec::new() }));
        self.need(who, using.name());
    }

    /// Rolls a volley. `typed` is each die in order, and then the Wild Die, with what is added to them.
    pub fn roll_volley(&mut self, volley: Volley, typed: Option<(Vec<i16>, Modifiers)>, log: &mut Log) -> Result {
        let Some(first) = volley.checks.first() else { return Ok(()) };
        let (who, count, by_program) = (volley.who, volley.checks.len(), typed.is_none());
        let (wild_die, die) = (self.wild_die_for(first)?, self.trait_die_for(first)?);
        let wild = wild_die.is_some();
        let (typed, added) = typed.unzip();
        let handful = match typed {
            Some(mut dice) => Handful::Typed { wild: dice.pop_if(|_| wild), dice },
            None => Handful::Thrown {
                dice: Dice::of(u8::try_from(count).unwrap_or(u8::MAX), die).roll_acing(&mut self.table.source)?,
                wild: wild_die.map(|die| self.table.source.roll_acing(die)).transpose()?,
            },
        };
        let is_botched = handful.is_botched();
        let confirming = (is_botched && !wild && by_program).then(|| self.plain_dice(1, Die::D6, None)).transpose()?;
        let critical = is_botched && wild || confirming == Some(1);
        let conviction = self.add_conviction(Modifiers::default(), who, by_program)?.and(&added.unwrap_or_default());

        let roll = |(check, natural): (&Check, i16)| {
            let fumble =
                if critical { Some(Fumble::Critical) } else { self.fumble_among_several(natural.into(), wild) };
            Ok(TraitRoll {
                dice: TraitDice::OneOfSeveral(natural),
                modifiers: self.dice_for(check)?.1.and(&conviction),
                fumble,
            })
        };
        let rolls = volley.checks.iter().zip(handful.kept()).map(roll).collect::<Result<Vec<_>>>()?;

        if log.is_read() {
            let melee = first.means.is_ranged() == Some(false);
            let frenzy = self.rolling(first)?.giver(Topic::Quantity(Quantity::MeleeDice)).filter(|_| melee);
            log.push(Event::Volley {
                who,
                deed: volley.deed(),
                using: first.using.clone(),
                frenzy,
                handful,
                confirming,
            });
            for (check, roll) in volley.checks.iter().zip(&rolls) {
                log.push(Event::Shot { deed: check.deed(), roll: roll.clone(), tn: narrow(self.tn_for(check)) });
            }
        }
        self.keep_better_volley(volley, rolls, log)
    }

    pub fn fumble_among_several(&self, natural: i32, wild: bool) -> Option<Fumble> {
        (natural == 1 && !wild && self.edition == Edition::Astrabound).then_some(Fumble::One)
    }

    /// Takes the table's word that a volley was a Critical Failure.
    pub fn botch_volley(&mut self, volley: Volley, log: &mut Log) -> Result {
        let ones = volley.checks.len() + usize::from(self.get(volley.who)?.is_wild());
        self.roll_volley(volley, Some((vec![1; ones], Modifiers::default())), log)
    }

    pub fn outcomes(&self, checks: &[Check], rolls: &[TraitRoll]) -> Vec<Outcome> {
        checks.iter().zip(rolls).map(|(check, roll)| self.judge(check, roll)).collect()
    }

    /// Keeps the better of two volleys. More hits are better, and then more raises. A Critical Failure stands.
    fn keep_better_volley(&mut self, mut volley: Volley, rolls: Vec<TraitRoll>, log: &mut Log) -> Result {
        let worth = |rolls: &[TraitRoll]| {
            let outcomes = self.outcomes(&volley.checks, rolls);
            let count = |test: fn(Outcome) -> bool| outcomes.iter().filter(|&&outcome| test(outcome)).count();
            (count(Outcome::is_success), count(Outcome::has_raise), rolls.iter().map(TraitRoll::total).max())
        };
        let critical = rolls.iter().any(TraitRoll::is_critical);
        if critical || volley.rolls.is_empty() || worth(&rolls) > worth(&volley.rolls) {
            volley.rolls = rolls;
        } else {
            log.push(Event::KeptEarlier { who: volley.who, total: None });
        }
        if log.is_read() {
            let outcomes = self.outcomes(&volley.checks, &volley.rolls);
            let best = outcomes.into_iter().zip(volley.rolls.iter().map(TraitRoll::total)).max();
            self.table.last_roll =
                best.map(|(outcome, total)| LastRoll::new(total, outcome.word(), outcome.raises().0));
        }
        let is_free = volley.checks.first().is_some_and(|first| self.free_reroll(first).is_some());
        if critical || !self.agenda.is_attended() || self.purse(volley.who).is_none() && !is_free {
            return self.settle_volley(&volley, log);
        }
        self.agenda.ask(Ask::RerollVolley(volley));
        Ok(())
    }

    pub fn settle_volley(&mut self, volley: &Volley, log: &mut Log) -> Result {
        self.stats_mut(volley.who)?.stance.support = 0;
        let judged = |(check, roll)| (check, self.judge(check, roll));
        let results: Vec<_> = volley.checks.iter().zip(&volley.rolls).map(judged).collect();
        for &(check, outcome) in &results {
            if let Purpose::Support(ally) = check.purpose {
                self.finish_support(ally, outcome, log)?;
            }
        }
        if let Some((first, Outcome::CriticalFailure)) = results.first() {
            self.set_off(self.rolling(first)?.fire(Moment::Fumbles), log)?;
        }
        self.hit_or_miss(&results, log)
    }
}
