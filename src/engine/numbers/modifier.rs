//! What is added to a roll, and why.

use std::{borrow::Cow, fmt};

use serde::{Deserialize, Serialize};

use crate::engine::narrow;

/// Amounts with their reasons, so that the log can show the whole sum.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifiers(Vec<(i16, Cow<'static, str>)>);

impl Modifiers {
    /// This is the reason for an amount that the GM gives by hand.
    pub const BY_HAND: &str = "situational";

    /// Adds one, unless it is zero.
    #[inline]
    pub fn with(mut self, amount: impl Into<i32>, reason: impl Into<Cow<'static, str>>) -> Self {
        match amount.into() {
            0 => {}
            amount => self.0.push((narrow(amount), reason.into())),
        }
        self
    }

    pub fn when(self, applies: bool, amount: impl Into<i32>, reason: &'static str) -> Self {
        if applies { self.with(amount, reason) } else { self }
    }

    #[inline]
    pub fn and(mut self, more: &Self) -> Self {
        for term in &more.0 {
            self.0.push(term.clone());
        }
        self
    }

    /// Turns each bonus into a penalty, and each penalty into a bonus.
    pub fn negated(self) -> Self {
        Self(self.0.into_iter().map(|(amount, reason)| (amount.saturating_neg(), reason)).collect())
    }

    /// Gives what must be added to the others to make these.
    pub fn beyond(&self, others: &Self) -> Self {
        let only_in =
            |one: &Self, other: &Self| one.0.iter().filter(|term| !other.0.contains(term)).cloned().collect::<Vec<_>>();
        let undone = only_in(others, self).into_iter().map(|(amount, label)| (amount.saturating_neg(), label));
        Self(only_in(self, others).into_iter().chain(undone).collect())
    }

    pub fn labelled(&self) -> impl Iterator<Item = (i16, &Cow<'static, str>)> {
        self.0.iter().map(|(amount, label)| (*amount, label))
    }

    pub fn iter(&self) -> impl Iterator<Item = (i32, &str)> {
        self.0.iter().map(|(amount, reason)| (i32::from(*amount), &**reason))
    }

    #[inline]
    pub fn total(&self) -> i32 {
        self.0.iter().fold(0_i16, |sum, (amount, _)| sum.saturating_add(*amount)).into()
    }

    /// With their total, where there are several to add up.
    pub fn summed(&self) -> String {
        if self.0.len() > 1 { format!("{self} ({:+} in all)", self.total()) } else { self.to_string() }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl FromIterator<(i32, Cow<'static, str>)> for Modifiers {
    fn from_iter<I: IntoIterator<Item = (i32, Cow<'static, str>)>>(terms: I) -> Self {
        Self(terms.into_iter().map(|(amount, reason)| (narrow(amount), reason)).collect())
    }
}

/// Each with a space before it: ` -1 Wound -2 cover`.
impl fmt::Display for Modifiers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(amount, reason)| {
            write!(f, " {amount:+}{}{reason}", if reason.is_empty() { "" } else { " " })
        })
    }
}
