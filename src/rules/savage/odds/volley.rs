//! The chances that an attack with several dice has against its first target.
//!
//! The Wild Die replaces the lowest die, so the dice are not independent. They are once it is known
//! which is the lowest and what it shows, and so each such case is followed by itself.

use super::{
    super::{
        Savage,
        check::Check,
        roll::{Outcome, Raises, TraitDice, TraitRoll},
        volley::is_botch,
    },
    damage::{Sequel, Stakes},
};
use crate::{
    dice::{Die, Spread},
    table::{Game, Odds, Result, Weighted, narrow},
};

/// Whether a die shows 1, and its outcome, in which one raise is as good as several.
type Shot = (bool, Outcome);

struct Throw<'a> {
    die: &'a Spread,
    /// An Extra's is a 1, which replaces nothing.
    wild_die: &'a Spread,
    wild: bool,
    /// For each die, whether it is aimed at the target.
    aimed: &'a [bool],
    stakes: &'a Stakes,
    judge: &'a dyn Fn(i32) -> Outcome,
}

impl Throw<'_> {
    fn sequels(&self) -> Weighted<Sequel> {
        // From here up every die is a raise, so it no longer matters which is the lowest.
        let sure = self.die.iter().map(|(total, _)| total).find(|&total| total > 1 && (self.judge)(total).has_raise());
        let showing = |die: &Spread| -> Weighted<i32> {
            die.iter().map(|(total, chance)| (total.min(sure.unwrap_or(total)), chance)).collect()
        };
        let (die, wild_die) = (showing(self.die), showing(self.wild_die));
        let cases = die.then(|lowest| (0..self.aimed.len()).map(move |place| ((lowest, place), 1.0)));
        cases.then(|(lowest, place)| self.given(lowest, place, &die, &wild_die).iter().collect::<Vec<_>>())
    }

    /// `place` is that of the first die to show `lowest`.
    fn given(&self, lowest: i32, place: usize, die: &Weighted<i32>, wild_die: &Weighted<i32>) -> Weighted<Sequel> {
        let from = |least: i32| -> Weighted<Shot> {
            die.then(|total| (total >= least).then(|| ((total == 1, (self.judge)(total)), 1.0)))
        };
        let (before, after) = (from(lowest + 1), from(lowest));
        let replaced = wild_die.then(|wild| [((wild == 1, (self.judge)(wild.max(lowest))), 1.0)]);
        replaced.then(|(wild_one, outcome)| {
            let own = Weighted::certain((lowest == 1, outcome));
            let mut so_far = Weighted::certain((0, Sequel::default()));
            for (index, &aimed) in self.aimed.iter().enumerate() {
                let shots =
                    [&before, &own, &after].into_iter().nth((index.cmp(&place) as i8 + 1) as usize).unwrap_or(&own);
                so_far = so_far.then(|(ones, sequel)| {
                    shots.iter().flat_map(move |((one, outcome), chance)| {
                        let next = self.stakes.after(sequel, if aimed { outcome } else { Outcome::Failure });
                        next.map(|(sequel, then)| ((ones + usize::from(one), sequel), chance * then))
                    })
                });
            }
            let ended = so_far.then(|(ones, sequel)| {
                let botched = is_botch(ones, self.aimed.len(), self.wild.then_some(wild_one));
                // An Extra's must be confirmed by a d6.
                let critical = f64::from(botched) / if self.wild { 1.0 } else { 6.0 };
                [(Sequel::default(), critical), (sequel, 1.0 - critical)]
            });
            ended.iter().collect::<Vec<_>>()
        })
    }
}

impl Savage {
    pub(super) fn odds_of_volley(&self, checks: &[Check]) -> Result<Odds> {
        let Some((first, strike)) = checks.first().and_then(|first| Some((first, first.strike()?))) else {
            return Ok(Odds::default());
        };
        let ((die, modifiers), wild) = (self.dice_for(first)?, self.get(first.who)?.is_wild());
        let aimed: Vec<_> =
            checks.iter().map(|die| die.strike().is_some_and(|own| own.target == strike.target)).collect();
        let (die, wild_die) = (Spread::acing(die), if wild { Spread::acing(Die::D6) } else { Spread::fixed(1) });
        let (stakes, tn) = (self.stakes_of(strike)?, self.tn_for(first) - modifiers.total());

        // With this much from Conviction, even a 1 is a raise.
        let conviction = self.with_conviction(Some(first.who), Spread::capped(0, (tn + 3).max(0)));
        let sequels = conviction.iter().flat_map(|(more, chance)| {
            let judge = |natural: i32| {
                let (dice, fumble) =
                    (TraitDice::OneOfSeveral(narrow(natural)), self.fumble_among_several(natural, wild));
                TraitRoll { dice, modifiers: Default::default(), fumble }
                    .against(tn - more)
                    .min(Outcome::Success(Raises(1)))
            };
            let throw = Throw { die: &die, wild_die: &wild_die, wild, aimed: &aimed, stakes: &stakes, judge: &judge };
            throw.sequels().iter().map(|(sequel, then)| (sequel, chance * then)).collect::<Vec<_>>()
        });
        Ok(Sequel::odds(&sequels.collect()))
    }
}
