//! The five kinds of rule that a definition is made of.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Amount, Figures, Vocabulary, sparse};
use crate::engine::{Id, Name, words};

/// One thing that an ability does. It applies when all its `when` facts hold, and none of its `unless` facts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", rename_all = "kebab-case")]
pub enum Rule<V: Vocabulary> {
    Add(Add<V>),
    Ignore(Ignore<V>),
    Feature(Switch<V>),
    On(Trigger<V>),
    Remind(Reminder<V>),
}

words! {
    /// Whose quantity a rule changes.
    pub enum Whose {
        Owner,
        /// The rule changes what others do to its owner.
        Opponent,
        /// The rule reaches those whom its owner leads.
        Followers,
    }
}

sparse! {
    /// A rule that adds to a quantity.
    pub struct Add<V: Vocabulary> {
        pub to: V::Quantity,
        pub by: Amount,
        pub of: Option<Whose>,
        pub when: Vec<V::Fact>,
        pub unless: Vec<V::Fact>,
        /// A stat block's figure has this in it already, so it counts only in a figure that is derived.
        pub printed: bool,
        /// Of the abilities in one group, only the one that adds most counts.
        pub group: Option<Name>,
        /// Another rule can ignore it under this reason.
        pub reason: Option<V::Reason>,
        /// It counts only as far as it is larger than the modifiers that have this reason.
        pub overlaps: Option<V::Reason>,
    }
}

impl<V: Vocabulary> Add<V> {
    /// Makes a rule that always adds.
    pub fn plain(to: V::Quantity, by: Amount) -> Self {
        Self {
            to,
            by,
            of: None,
            when: Vec::new(),
            unless: Vec::new(),
            printed: false,
            group: None,
            reason: None,
            overlaps: None,
        }
    }
}

sparse! {
    /// A rule that cancels some of the modifiers to a quantity.
    pub struct Ignore<V: Vocabulary> {
        pub to: V::Quantity,
        /// With no reasons, it cancels any.
        pub reasons: Vec<V::Reason>,
        /// It cancels bonuses, and not penalties.
        pub bonuses: bool,
        pub up_to: Option<Amount>,
        /// It cancels at most half of each modifier, rounded down.
        pub half: bool,
        /// It is worth this much even when there is less to cancel.
        pub at_least: Option<u8>,
        pub of: Option<Whose>,
        pub when: Vec<V::Fact>,
        pub unless: Vec<V::Fact>,
        /// Of the abilities in one group, only the first counts.
        pub group: Option<Name>,
    }
}

sparse! {
    /// A rule that switches on a part of a procedure.
    pub struct Switch<V: Vocabulary> {
        pub is: V::Feature,
        pub of: Option<Whose>,
        pub when: Vec<V::Fact>,
        pub unless: Vec<V::Fact>,
    }
}

sparse! {
    /// A rule that does something at a moment.
    pub struct Trigger<V: Vocabulary> {
        pub moment: V::Moment,
        pub when: Vec<V::Fact>,
        pub unless: Vec<V::Fact>,
        pub limit: Option<Limit>,
        /// The owner is offered the ability's use, and nothing happens unless they take it up.
        pub offer: bool,
        pub then: Vec<V::Action>,
    }
}

sparse! {
    /// A rule that the tracker leaves to the GM, and shows at a moment.
    pub struct Reminder<V: Vocabulary> {
        pub moment: V::Moment,
        pub when: Vec<V::Fact>,
        pub unless: Vec<V::Fact>,
        /// Without a text, the ability's own is shown.
        pub text: Option<Arc<str>>,
        /// It needs a map or the GM's judgement, so no tracker could apply it.
        pub judgement: bool,
    }
}

/// What a rule is about, which is how the rules are looked up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic<Q, F, M> {
    Quantity(Q),
    Feature(F),
    Moment(M),
}

pub(super) type TopicOf<V> = Topic<<V as Vocabulary>::Quantity, <V as Vocabulary>::Feature, <V as Vocabulary>::Moment>;

impl<V: Vocabulary> Rule<V> {
    pub fn topic(&self) -> TopicOf<V> {
        match self {
            Self::Add(Add { to, .. }) | Self::Ignore(Ignore { to, .. }) => Topic::Quantity(*to),
            Self::Feature(switch) => Topic::Feature(switch.is),
            Self::On(Trigger { moment, .. }) | Self::Remind(Reminder { moment, .. }) => Topic::Moment(*moment),
        }
    }

    pub fn whose(&self) -> Whose {
        match self {
            Self::Add(Add { of, .. }) | Self::Ignore(Ignore { of, .. }) | Self::Feature(Switch { of, .. }) => {
                of.unwrap_or_default()
            }
            Self::On(_) | Self::Remind(_) => Whose::Owner,
        }
    }

    /// Gives its `when` facts, and its `unless` facts.
    pub fn facts(&self) -> (&[V::Fact], &[V::Fact]) {
        let (Self::Add(Add { when, unless, .. })
        | Self::Ignore(Ignore { when, unless, .. })
        | Self::Feature(Switch { when, unless, .. })
        | Self::On(Trigger { when, unless, .. })
        | Self::Remind(Reminder { when, unless, .. })) = self;
        (when, unless)
    }

    /// Says whether the rule applies, given a way to tell whether a fact holds.
    pub fn applies(&self, holds: impl Fn(&V::Fact) -> bool) -> bool {
        let (when, unless) = self.facts();
        when.iter().all(&holds) && !unless.iter().any(&holds)
    }

    pub fn is_printed(&self) -> bool {
        matches!(self, Self::Add(Add { printed: true, .. }))
    }
}

/// A rule, with the ability, effect or option that it came from.
#[derive(Debug, Clone)]
pub struct Found<'a, V: Vocabulary> {
    pub rule: &'a Rule<V>,
    pub name: &'a Name,
    pub figures: &'a Figures,
    /// What the ability does, in words.
    pub text: Option<&'a Arc<str>>,
    /// If the rule is a lasting effect's, this combatant bears that effect.
    pub bearer: Option<Id>,
}

words! {
    /// The span over which uses are counted.
    pub enum Per { Turn, Round, Fight }
}

/// How often something may be used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limit {
    pub times: u8,
    pub per: Per,
}

/// The uses that one combatant has made of abilities with a [`Limit`].
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimesUsed(Vec<(Name, Per)>);

impl TimesUsed {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn count(&self, name: &Name) -> usize {
        self.0.iter().filter(|(used, _)| used == name).count()
    }

    pub fn allows(&self, name: &Name, limit: Option<Limit>) -> bool {
        limit.is_none_or(|limit| self.count(name) < limit.times.into())
    }

    pub fn record(&mut self, name: &Name, per: Per) {
        self.0.push((name.clone(), per));
    }

    /// Forgets the uses that are counted over a span that has ended, or over a shorter one.
    #[inline]
    pub fn reset(&mut self, ended: Per) {
        if !self.is_empty() {
            self.0.retain(|(_, per)| *per > ended);
        }
    }
}
