//! One entry of a catalogue: what an ability is called, and what it does.

use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::{
    Rule, Vocabulary,
    figures::{List, Takes},
    sparse,
};
use crate::engine::{Name, words};

words! {
    /// What sort of thing an entry is. Two of different sorts may share a name.
    pub enum Category {
        /// It is written on a sheet, as an Edge, a feat or a creature's ability is.
        Ability,
        Power,
        /// Anyone may choose it for one attack or casting.
        Option,
        /// Anyone may use it.
        Action,
        /// It lasts on someone for a while.
        Effect,
    }
}

words! {
    /// How much of an ability the tracker sees to, from least to most.
    pub enum Automation {
        None,
        /// Its text is shown at the moment when it matters.
        Reminder,
        /// All of it that needs no map or judgement is applied.
        Full,
    }
}

sparse! {
    /// An ability as a catalogue defines it.
    pub struct Definition<V: Vocabulary> {
        pub name: Name,
        pub category: Option<Category>,
        /// Sheets also call it by these names.
        pub also: Vec<Name>,
        /// What it does, in a sentence.
        pub says: Option<Arc<str>>,
        /// Someone who has it gets nothing more from these.
        pub replaces: Vec<Name>,
        pub takes: Option<Takes>,
        /// What it does is of these kinds, which an immunity may name.
        pub kinds: Vec<Name>,
        #[serde(rename = "use")]
        pub usage: Option<Arc<V::Usage>>,
        #[serde(default)]
        pub rules: Arc<[Rule<V>]>,
        /// All that it does is in a sheet's figures already.
        pub printed: bool,
        /// Its rules leave a part of it to the GM that a tracker could have applied.
        pub partly: bool,
        /// The rule could not be checked against a book.
        pub unconfirmed: bool,
    }
}

impl<V: Vocabulary> Definition<V> {
    pub fn category(&self) -> Category {
        self.category.unwrap_or_default()
    }

    /// Gives the figures that it accepts. Any power may have a cost, a duration and kinds of its own.
    pub(super) fn takes(&self) -> Takes {
        let takes = self.takes.clone().unwrap_or_default();
        if self.category() == Category::Power {
            Takes { any_number: true, list: Some(List::Kinds), ..takes }
        } else {
            takes
        }
    }

    pub fn automation(&self) -> Automation {
        let is_reminder = |rule: &Rule<V>| matches!(rule, Rule::Remind(_));
        let leaves_work = |rule: &Rule<V>| matches!(rule, Rule::Remind(reminder) if !reminder.judgement);
        if self.rules.is_empty() && self.usage.is_none() {
            if self.printed { Automation::Full } else { Automation::None }
        } else if self.partly
            || self.rules.iter().any(leaves_work)
            || self.usage.is_none() && self.rules.iter().all(is_reminder)
        {
            Automation::Reminder
        } else {
            Automation::Full
        }
    }
}

/// Reduces a name to what is the same however a sheet spells it, as in `Level-headed` or `Frenzy (Imp)`.
pub fn key_of(name: &str) -> String {
    let lower = if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        name.nfc().collect::<String>().to_lowercase().replace('é', "e")
    };
    let lower = lower.replace("armour", "armor");
    let mut words: Vec<_> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let improved = words.extract_if(.., |word| ["imp", "improved"].contains(word)).count() > 0;
    format!("{}{}", if improved { "improved" } else { "" }, words.concat())
}
