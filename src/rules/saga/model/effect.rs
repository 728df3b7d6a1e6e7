//! Effects with numbers, and abilities while they are being used.

use std::sync::Arc;

use super::{Action, Concealment, Cover, Ends, Fact, Held, Quantity, Rule, Usage};
use crate::{
    engine,
    engine::{
        Id, Name,
        abilities::{Add, Amount, Figures, basic, sparse},
    },
};

/// An effect that has no [`Lasting`] is only a name.
pub type Effect = engine::Effect<Option<Lasting>>;

sparse! {
    /// What an effect does, and what ends it.
    #[derive(Default)]
    pub struct Lasting {
        #[serde(default)]
        pub rules: Arc<[Rule]>,
        #[serde(default)]
        pub figures: Figures,
        #[serde(default)]
        pub ends: Ends,
        /// It counts only in its bearer's dealings with this one.
        pub against: Option<Id>,
        pub giver: Option<Id>,
        /// It counts only while its giver is conscious.
        pub led: bool,
    }
}

impl Lasting {
    /// Makes one that adds plain amounts.
    pub fn adding(amounts: impl IntoIterator<Item = (Quantity, i16)>) -> Self {
        let rule = |(to, by)| Rule::Add(Add::plain(to, Amount::Fixed(by)));
        Self { rules: amounts.into_iter().filter(|(_, by)| *by != 0).map(rule).collect(), ..Self::default() }
    }

    /// Lists what it adds, leaving out what counts only in a special case.
    pub fn amounts(&self) -> Vec<(Quantity, i32)> {
        let is_broad = |fact: &Fact| matches!(fact, basic::Fact::Melee | basic::Fact::Ranged);
        let each = self.rules.iter().filter_map(|rule| match rule {
            Rule::Add(add) if add.when.iter().all(is_broad) => Some((add.to, add.by.of(&self.figures))),
            _ => None,
        });
        each.filter(|(_, amount)| *amount != 0).collect()
    }
}

sparse! {
    /// An activation is an ability or a power on its way from its owner to its targets.
    pub struct Activation {
        pub owner: Id,
        pub name: Name,
        #[serde(default)]
        pub figures: Figures,
        #[serde(default)]
        pub usage: Usage,
        pub kinds: Vec<Name>,
        #[serde(default)]
        pub rules: Arc<[Rule]>,
        pub text: Option<Arc<str>>,
        pub targets: Vec<Id>,
        /// A Force Point was paid for its last column.
        pub force: bool,
        /// Its owner chose no row above this DC.
        pub highest_dc: Option<i16>,
        /// This is the row of its table that the check reached.
        #[serde(default)]
        pub row: u8,
        pub cover: Option<Cover>,
        pub concealment: Option<Concealment>,
        /// A Rebuke with this total has turned it on its owner.
        pub turned_by: Option<(Id, i16)>,
    }
}

impl Activation {
    pub fn new(owner: Id, name: Name, figures: Figures, targets: Vec<Id>) -> Self {
        Self {
            owner,
            name,
            figures,
            usage: Usage::default(),
            kinds: Vec::new(),
            rules: Arc::default(),
            text: None,
            targets,
            force: false,
            highest_dc: None,
            row: 0,
            cover: None,
            concealment: None,
            turned_by: None,
        }
    }

    /// Starts the use of something on a sheet.
    pub fn of(owner: Id, held: &Held, targets: Vec<Id>) -> Self {
        let mut activation = Self::new(owner, held.title.clone(), held.figures.clone(), targets);
        activation.text = held.text().cloned();
        if let Some(definition) = &held.definition {
            activation.usage = definition.usage.as_deref().cloned().unwrap_or_default();
            activation.kinds = definition.kinds.clone();
            activation.rules = Arc::clone(&definition.rules);
        }
        activation
    }

    /// Lists the actions of its own triggers.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.rules.iter().flat_map(|rule| if let Rule::On(trigger) = rule { trigger.then.as_slice() } else { &[] })
    }

    pub fn halves_on_miss(&self) -> bool {
        self.actions().any(|action| matches!(action, Action::Damage(harm) if harm.half_on_miss))
    }

    pub fn is(&self, kind: &str) -> bool {
        self.kinds.iter().any(|own| own.is(kind))
    }
}
