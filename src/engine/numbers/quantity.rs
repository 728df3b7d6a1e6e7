//! Small counted things, each with a type of its own.
//!
//! Every stored number has at most 16 bits and sums are taken in `i32`, so no file can cause an
//! overflow.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Declares a count from 0 to 255 that saturates, parses, and prints with its noun.
macro_rules! count {
    ($(#[$doc:meta])* $name:ident, $one:literal, $many:literal) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub u8);

        impl std::ops::Add for $name {
            type Output = Self;
            fn add(self, more: Self) -> Self {
                Self(self.0.saturating_add(more.0))
            }
        }

        impl std::ops::Sub for $name {
            type Output = Self;
            fn sub(self, less: Self) -> Self {
                Self(self.0.saturating_sub(less.0))
            }
        }

        impl std::ops::AddAssign for $name {
            fn add_assign(&mut self, more: Self) {
                *self = *self + more;
            }
        }

        impl std::ops::SubAssign for $name {
            fn sub_assign(&mut self, less: Self) {
                *self = *self - less;
            }
        }

        impl std::str::FromStr for $name {
            type Err = String;
            fn from_str(text: &str) -> std::result::Result<Self, String> {
                text.parse().map(Self).map_err(|_| format!("`{text}` is not a number of {} from 0 to 255", $many))
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{} {}", self.0, if self.0 == 1 { $one } else { $many })
            }
        }
    };
}
pub(crate) use count;

count!(
    /// A length of time in a fight.
    Rounds, "round", "rounds"
);

/// Which round it is. 0 is before the first deal.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Round(pub u16);

impl Round {
    pub fn has_begun(self) -> bool {
        self.0 > 0
    }

    pub fn next(self) -> Self {
        self.after(Rounds(1))
    }

    pub fn after(self, span: Rounds) -> Self {
        Self(self.0.saturating_add(span.0.into()))
    }

    /// Gives the last round of a span that starts with this one, or with round 1 if none has begun.
    pub fn last_of(self, span: Rounds) -> Self {
        self.max(Self(1)).after(span - Rounds(1))
    }

    /// Counts the rounds from this one to `last`, both included.
    #[inline]
    pub fn through(self, last: Self) -> Rounds {
        Rounds(u8::try_from(last.0.saturating_sub(self.0.max(1))).unwrap_or(u8::MAX)) + Rounds(1)
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Round {}", self.0)
    }
}

/// Brings a sum back to a size that can be stored.
#[inline]
pub fn narrow(sum: i32) -> i16 {
    sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}
