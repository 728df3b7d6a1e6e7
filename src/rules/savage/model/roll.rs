//! The arithmetic of a Trait roll.

use serde::{Deserialize, Serialize};

use super::Wounds;
use crate::{
    dice::{Die, Source, Throw},
    engine::{Modifiers, Result, Typed, count, narrow},
};

count!(Raises, "raise", "raises");

/// The usual Target Number.
pub const TN: i32 = 4;
const RAISE: i32 = 4;

impl Raises {
    pub fn in_margin(margin: i32) -> Self {
        Self((margin / RAISE).clamp(0, u8::MAX.into()) as u8)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    CriticalFailure,
    Failure,
    Success(Raises),
}

impl Outcome {
    pub fn is_success(self) -> bool {
        matches!(self, Self::Success(_))
    }

    pub fn raises(self) -> Raises {
        if let Self::Success(raises) = self { raises } else { Raises(0) }
    }

    pub fn has_raise(self) -> bool {
        self.raises() > Raises(0)
    }

    /// Counts the Wounds that it Soaks: one for the success and one for each raise.
    pub fn soaks(self) -> Wounds {
        Wounds(u8::from(self.is_success())) + Wounds(self.raises().0)
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::CriticalFailure => "critical-failure",
            Self::Failure => "failure",
            Self::Success(_) => "success",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TraitRoll {
    pub dice: TraitDice,
    pub modifiers: Modifiers,
    /// This is set when the dice came up 1.
    pub fumble: Option<Fumble>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum TraitDice {
    Thrown {
        die: Throw,
        wild: Option<Throw>,
    },
    Typed(Typed),
    /// What one die of a volley counts as.
    OneOfSeveral(i16),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fumble {
    Critical,
    /// An Extra's 1, which fails, and what the confirming d6 showed.
    Confirmed(i16),
    /// The same, where the total is what counts unless the d6 shows 1 too.
    Survived(i16),
    /// An Extra's 1 among several dice, which fails.
    One,
}

impl TraitDice {
    pub fn throw(die: Die, wild: Option<Die>, source: &mut Source) -> Result<Self> {
        let die = source.roll_acing(die)?;
        Ok(Self::Thrown { die, wild: wild.map(|wild| source.roll_acing(wild)).transpose()? })
    }

    /// The better die, before modifiers.
    #[inline]
    pub fn natural(&self) -> Option<i32> {
        match self {
            Self::Thrown { die, wild } => Some(die.total().max(wild.map_or(0, Throw::total))),
            Self::OneOfSeveral(showing) => Some((*showing).into()),
            Self::Typed(Typed::Botch) => Some(1),
            Self::Typed(typed) => typed.natural().map(i32::from),
        }
    }
}

impl TraitRoll {
    #[inline]
    pub fn total(&self) -> i32 {
        match self.dice {
            TraitDice::Typed(Typed::Total(total)) => total.into(),
            _ => self.dice.natural().unwrap_or(0) + self.modifiers.total(),
        }
    }

    pub fn is_critical(&self) -> bool {
        matches!(self.fumble, Some(Fumble::Critical | Fumble::Confirmed(1)))
    }

    /// Fails whatever its total.
    fn is_spoiled(&self) -> bool {
        !matches!(self.fumble, None | Some(Fumble::Survived(_)))
    }

    pub fn ties_with(&self, other: &Self) -> bool {
        self.total() == other.total() && !self.is_spoiled() && !other.is_spoiled()
    }

    pub fn against(&self, tn: i32) -> Outcome {
        match self.total() - tn {
            _ if self.is_critical() => Outcome::CriticalFailure,
            margin if margin < 0 || self.is_spoiled() => Outcome::Failure,
            margin => Outcome::Success(Raises::in_margin(margin)),
        }
    }

    /// The actor needs a success of their own, and the defender wins a tie.
    pub fn opposed_by(&self, defence: &Self) -> Outcome {
        match self.against(TN) {
            Outcome::Success(_) if self.total() > defence.total() || defence.is_spoiled() => {
                Outcome::Success(Raises::in_margin(self.total() - defence.total()))
            }
            Outcome::Success(_) => Outcome::Failure,
            failed => failed,
        }
    }

    /// After a reroll the better roll stands, unless the new one is a Critical Failure.
    pub fn gives_way_to(&self, earlier: &Self) -> bool {
        let worth = |roll: &Self| (!roll.is_spoiled(), roll.total());
        !self.is_critical() && worth(earlier) >= worth(self)
    }
}

impl TraitRoll {
    /// Gives this roll as it counts against one of several targets, who has modifiers of their own.
    pub fn for_one(&self, own: Modifiers) -> Self {
        Self { dice: TraitDice::OneOfSeveral(narrow(self.total())), modifiers: own, fumble: self.fumble }
    }
}
