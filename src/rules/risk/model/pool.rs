//! Risk, its cancellation by Skill, and the dice that give a result band.

use serde::{Deserialize, Serialize};

use super::{DiceFigures, Figures, Successes};
use crate::{
    dice::{Dice, Source, Throw, Throws},
    engine::{LastRoll, Modifiers, Name, Result, narrow, refuse, words},
};

/// The number of uncancelled Risk dice at which a thing cannot be tried.
const HARD_LIMIT: i32 = 6;

words! {
    /// How well a roll went, from worst to best.
    pub enum ResultBand { CriticalFailure, Failure, Costly, Success, Critical }
}

impl ResultBand {
    pub fn hits(self) -> bool {
        self >= Self::Costly
    }

    /// Reads a roll's result. `net` is the Successes that are left.
    pub fn of(net: u8, trouble: bool, dice: &DiceFigures) -> Self {
        match (net, trouble) {
            (0, true) => Self::CriticalFailure,
            (0, false) => Self::Failure,
            (_, true) => Self::Costly,
            (net, false) if net >= dice.successes_for_critical => Self::Critical,
            (_, false) => Self::Success,
        }
    }
}

impl DiceFigures {
    pub fn is_success(&self, face: i32) -> bool {
        face >= self.success_from.into()
    }

    pub fn is_trouble(&self, face: i32) -> bool {
        face <= self.trouble_up_to.into()
    }
}

/// How Risk was built up, and what Skill takes off it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Risk {
    pub parts: Modifiers,
    /// The GM's last word, in place of the parts.
    pub ruled: Option<u8>,
    pub skill: Name,
    pub cancels: u8,
}

impl Risk {
    pub fn total(&self) -> i32 {
        self.ruled.map_or(self.parts.total().max(0), i32::from)
    }

    pub fn uncancelled(&self) -> i32 {
        (self.total() - i32::from(self.cancels)).max(0)
    }

    pub fn dice(&self) -> u8 {
        self.uncancelled().min(u8::MAX.into()) as u8
    }

    /// Words how the Risk adds up, as in `+3 Defense -1 aim = 2`.
    pub fn working(&self) -> String {
        match self.ruled {
            Some(risk) => format!("{risk}, by the GM's word"),
            None if self.parts.is_empty() => "0".into(),
            None => format!("{} = {}", self.parts.to_string().trim_start(), self.total()),
        }
    }

    pub fn check_limit(&self) -> Result {
        if self.uncancelled() >= HARD_LIMIT {
            let skill = self.skill.capitalised();
            let left = self.uncancelled();
            refuse!(
                "Risk {}; {skill} cancels {}, leaving {left}, and the Hard Limit is {HARD_LIMIT}",
                self.working(),
                self.cancels
            );
        }
        Ok(())
    }
}

/// Dice that were rolled, and how many of them count.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CountedDice {
    pub throws: Throws,
    pub count: u8,
}

/// All the dice of one roll.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PoolRoll {
    pub successes: CountedDice,
    pub trouble: CountedDice,
    /// The defender's Successes, in a contest.
    pub against: Option<CountedDice>,
    pub stand_in: bool,
    /// These are the table's own dice.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub typed: bool,
}

impl PoolRoll {
    /// Rolls the pool, then the uncancelled Risk, then the defender's pool.
    pub fn throw(pool: u8, risk: &Risk, against: Option<u8>, figures: &Figures, source: &mut Source) -> Result<Self> {
        Self::count(pool, risk, against, figures, |count| Ok(Dice::of(count, figures.dice.die).roll(source)?))
    }

    /// Counts the table's dice, which are in that same order.
    pub fn typed(pool: u8, risk: &Risk, against: Option<u8>, figures: &Figures, dice: Vec<Throw>) -> Result<Self> {
        let mut dice = dice.into_iter();
        let counted =
            Self::count(pool, risk, against, figures, |count| Ok(dice.by_ref().take(count.into()).collect()))?;
        Ok(Self { typed: true, ..counted })
    }

    /// Takes the table's word for what its dice came to.
    pub fn counted(successes: Successes, is_contest: bool, figures: &Figures) -> Self {
        let of = |count| CountedDice { throws: Throws::default(), count };
        Self {
            successes: of(successes.own),
            trouble: of(successes.trouble),
            against: successes.against.filter(|_| is_contest).map(of),
            stand_in: figures.stand_in,
            typed: true,
        }
    }

    fn count(
        pool: u8,
        risk: &Risk,
        against: Option<u8>,
        figures: &Figures,
        mut next: impl FnMut(u8) -> Result<Throws>,
    ) -> Result<Self> {
        let Figures { ref dice, stand_in, .. } = *figures;
        let mut roll = |count: u8, counts: &dyn Fn(i32) -> bool| -> Result<CountedDice> {
            let throws = next(count)?;
            Ok(CountedDice { count: throws.iter().filter(|throw| counts(throw.total())).count() as u8, throws })
        };
        let succeeds = |face| dice.is_success(face);
        let successes = roll(pool, &succeeds)?;
        let trouble = roll(risk.dice(), &|face| dice.is_trouble(face))?;
        Ok(Self {
            successes,
            trouble,
            against: against.map(|pool| roll(pool, &succeeds)).transpose()?,
            stand_in,
            typed: false,
        })
    }

    /// Gives the Successes that are left once the defender's have cancelled them, one for one.
    pub fn net(&self) -> u8 {
        self.successes.count.saturating_sub(self.against.as_ref().map_or(0, |against| against.count))
    }

    pub fn band(&self, dice: &DiceFigures) -> ResultBand {
        ResultBand::of(self.net(), self.trouble.count > 0, dice)
    }
}

/// Describes a roll for the report. Its total is the Successes left, which is 0 when the table gave only the band.
pub fn last_roll(risk: &Risk, rolled: Option<&PoolRoll>, band: ResultBand) -> LastRoll {
    let more = vec![("risk".into(), narrow(risk.total())), ("uncancelled".into(), narrow(risk.uncancelled()))];
    LastRoll { more, ..LastRoll::new(rolled.map_or(0, PoolRoll::net).into(), band.into(), 0) }
}
