//! Adding up a quantity from the rules of the game and the rules of abilities.

use std::borrow::Cow;

use super::{
    Found, Rule, Vocabulary,
    rule::{Add, Ignore},
};
use crate::engine::{Modifiers, Name, narrow};

/// Modifiers that are being collected, each with the reason under which a rule may ignore it.
#[derive(Debug, Clone)]
pub struct Tally<V: Vocabulary>(Vec<Term<V::Reason>>);

impl<V: Vocabulary> Default for Tally<V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

#[derive(Debug, Clone)]
struct Term<R> {
    amount: i32,
    label: Cow<'static, str>,
    reason: Option<R>,
    overlaps: Option<R>,
    /// This much of it has not been ignored.
    left: i32,
}

/// What one ability adds, over all its rules.
struct Contribution<'a, V: Vocabulary> {
    found: &'a Found<'a, V>,
    first_rule: &'a Add<V>,
    amount: i32,
}

impl<V: Vocabulary> Contribution<'_, V> {
    fn group(&self) -> &Name {
        self.first_rule.group.as_ref().unwrap_or(self.found.name)
    }
}

impl<V: Vocabulary> Tally<V> {
    fn push(&mut self, amount: i32, label: Cow<'static, str>, reason: Option<V::Reason>) {
        self.0.push(Term { amount, label, reason, overlaps: None, left: amount });
    }

    /// Adds a modifier, unless it is zero.
    #[inline]
    pub fn with(mut self, amount: impl Into<i32>, label: impl Into<Cow<'static, str>>) -> Self {
        match amount.into() {
            0 => {}
            amount => self.push(amount, label.into(), None),
        }
        self
    }

    #[inline]
    pub fn when(self, applies: bool, amount: impl Into<i32>, label: &'static str) -> Self {
        if applies { self.with(amount, label) } else { self }
    }

    /// Adds a modifier that a rule can ignore by its reason.
    #[inline]
    pub fn because(mut self, reason: V::Reason, amount: impl Into<i32>, label: &'static str) -> Self {
        match amount.into() {
            0 => {}
            amount => self.push(amount, label.into(), Some(reason)),
        }
        self
    }

    #[inline]
    pub fn and(mut self, more: &Modifiers) -> Self {
        for (amount, label) in more.labelled() {
            self = self.with(amount, label.clone());
        }
        self
    }

    /// Applies rules whose facts hold: first those that add, and then those that ignore.
    pub fn apply(mut self, rules: &[Found<'_, V>]) -> Self {
        for contribution in best_of_each_group(rules) {
            self.add(&contribution);
        }
        let mut groups = Vec::new();
        for found in rules {
            let Rule::Ignore(ignore) = found.rule else { continue };
            let group = (ignore.group.as_ref().unwrap_or(found.name), &ignore.reasons);
            if !groups.contains(&group) {
                groups.push(group);
                self.ignore(found, ignore);
            }
        }
        self
    }

    fn add(&mut self, contribution: &Contribution<'_, V>) {
        let Add { reason, overlaps, .. } = *contribution.first_rule;
        let is_overlapped =
            |term: &&Term<_>| overlaps.is_some() && (term.reason == overlaps || term.overlaps == overlaps);
        let covered: i32 = self.0.iter().filter(is_overlapped).map(|term| term.amount.abs()).sum();
        let amount = contribution.amount.signum() * (contribution.amount.abs() - covered).max(0);
        if amount != 0 {
            self.0.push(Term {
                amount,
                label: contribution.found.name.to_string().into(),
                reason,
                overlaps,
                left: amount,
            });
        }
    }

    /// Adds a term that makes up for others, straight after the last of them.
    fn ignore(&mut self, found: &Found<'_, V>, ignore: &Ignore<V>) {
        let sign = if ignore.bonuses { 1 } else { -1 };
        let most = ignore.up_to.map_or(i32::MAX, |most| most.of(found.figures).abs());
        let mut cancelled = 0;
        let mut place = self.0.len();
        for (index, term) in self.0.iter_mut().enumerate() {
            let is_meant = ignore.reasons.is_empty() || term.reason.is_some_and(|own| ignore.reasons.contains(&own));
            let open = if ignore.half { term.left / 2 } else { term.left };
            let part = (open * sign).clamp(0, most - cancelled);
            if is_meant && part > 0 {
                term.left -= part * sign;
                cancelled += part;
                place = index + 1;
            }
        }
        let amount = -sign * cancelled.max(ignore.at_least.unwrap_or(0).into());
        if amount != 0 {
            self.0.insert(
                place,
                Term { amount, label: found.name.to_string().into(), reason: None, overlaps: None, left: 0 },
            );
        }
    }

    /// Gives what some rules come to by themselves.
    pub fn total_of(rules: &[Found<'_, V>]) -> i32 {
        match rules {
            [] => 0,
            [Found { rule: Rule::Add(add), figures, .. }] => narrow(add.by.of(figures)).into(),
            several => Self::default().apply(several).total(),
        }
    }

    pub fn total(&self) -> i32 {
        self.0.iter().fold(0_i16, |sum, term| sum.saturating_add(narrow(term.amount))).into()
    }

    #[inline]
    pub fn modifiers(self) -> Modifiers {
        if self.0.is_empty() {
            return Modifiers::default();
        }
        self.0.into_iter().map(|term| (term.amount, term.label)).collect()
    }
}

/// Sums each ability's rules. An ability never adds to another of its name or its group, and the largest counts.
fn best_of_each_group<'a, V: Vocabulary>(rules: &'a [Found<'a, V>]) -> Vec<Contribution<'a, V>> {
    let mut best: Vec<Contribution<V>> = Vec::new();
    // The rules of one ability stand together, and share its very figures.
    for own in rules.chunk_by(|a, b| std::ptr::eq(a.figures, b.figures)) {
        let mut adds =
            own.iter().filter_map(|found| if let Rule::Add(add) = found.rule { Some((found, add)) } else { None });
        let Some((found, first_rule)) = adds.next() else { continue };
        let amount =
            adds.fold(first_rule.by.of(found.figures), |sum, (_, add)| sum.saturating_add(add.by.of(found.figures)));
        let new = Contribution { found, first_rule, amount };
        match best.iter_mut().find(|old| old.group() == new.group()) {
            Some(old) if new.amount.abs() > old.amount.abs() => *old = new,
            Some(_) => {}
            None => best.push(new),
        }
    }
    best
}
