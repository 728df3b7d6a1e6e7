//! Powers, and the named modifiers that they and the GM give.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Held, Moment, PowerFigures, Rule, State, Topic, Trait, Usage};
use crate::{
    engine,
    engine::{
        Id, Name, Rounds,
        abilities::{Figures, sparse},
        count,
    },
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Power {
    pub name: Name,
    pub cost: PowerPoints,
    /// An instant one has none.
    pub duration: Option<Rounds>,
    /// It gives this to whomever it is on, while it lasts.
    pub bonus: Bonus,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Casting {
    pub power: Power,
    pub on: Option<Id>,
}

/// A power is written as `Spark 1`, or with its duration as `Ward 2/5`.
impl std::fmt::Display for Power {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.name, self.cost.0)?;
        self.duration.map_or(Ok(()), |rounds| write!(f, "/{}", rounds.0))
    }
}

sparse! {
    /// What a lasting effect does.
    #[derive(Default)]
    pub struct EffectRules {
        /// If it is a power, maintaining it makes it last this much longer.
        pub power: Option<Rounds>,
        /// The recipients of one casting share this number.
        pub casting: Option<u16>,
        /// The GM gave it these figures.
        pub bonus: Bonus,
        /// Its subject is in this state while it lasts.
        pub state: Option<State>,
        #[serde(default)]
        pub rules: Arc<[Rule]>,
        #[serde(default)]
        pub figures: Figures,
        pub text: Option<Arc<str>>,
        pub usage: Option<Arc<Usage>>,
        /// This is who put it there.
        pub by: Option<Id>,
        pub harmful: bool,
        pub outlasts: bool,
        /// This many of its bearer's turns have ended since it began.
        #[serde(default)]
        pub age: u8,
        /// It ends at this age.
        pub lifespan: Option<u8>,
        /// These have tried to treat it.
        pub treated_by: Vec<Id>,
    }
}

pub type Effect = engine::Effect<EffectRules>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bonus {
    /// The one Trait that `rolls` and `die` are about. Without it, `rolls` is for all.
    pub only: Option<Trait>,
    pub rolls: i8,
    /// The die is so many types higher or lower.
    pub die: i8,
    pub parry: i8,
    pub toughness: i8,
    pub armor: i8,
    pub damage: i8,
}

impl Bonus {
    pub fn is_empty(&self) -> bool {
        *self == Self { only: self.only.clone(), ..Self::default() }
    }

    pub fn to_roll(&self, of: &Trait) -> i8 {
        if self.only.as_ref().is_none_or(|only| only == of) { self.rolls } else { 0 }
    }

    pub fn to_die(&self, of: &Trait) -> i8 {
        if self.only.as_ref() == Some(of) { self.die } else { 0 }
    }
}

/// A bonus is written as `+1 Fighting die, +2 Armor`.
impl fmt::Display for Bonus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rated = self.only.as_ref().map_or("rolls".into(), Trait::to_string);
        let parts = [
            (self.rolls, &*rated),
            (self.die, &format!("{rated} die")),
            (self.parry, "Parry"),
            (self.toughness, "Toughness"),
            (self.armor, "Armor"),
            (self.damage, "damage"),
        ];
        let given = parts.iter().filter(|(amount, _)| *amount != 0).map(|(amount, what)| format!("{amount:+} {what}"));
        f.write_str(&given.collect::<Vec<_>>().join(", "))
    }
}

count!(PowerPoints, "Power Point", "Power Points");

impl Effect {
    pub fn can_be_treated(&self) -> bool {
        self.does.rules.iter().any(|rule| rule.topic() == Topic::Moment(Moment::Treated))
    }

    /// Says whether an hour's rest sees the end of it.
    pub fn ends_with_rest(&self) -> bool {
        let is_rules_doing = self.does.by.is_some() && self.does.state != Some(State::Apart);
        self.until.is_some() || is_rules_doing && !self.does.outlasts
    }

    /// Says whether it has lasted its number of its bearer's turns.
    pub fn has_run_out(&self) -> bool {
        self.does.lifespan.is_some_and(|lifespan| self.does.age >= lifespan)
    }
}

impl Held {
    /// Says whether this is a healing power.
    pub fn heals(&self) -> bool {
        self.definition.as_ref().is_some_and(|known| known.kinds.iter().any(|kind| kind.is("healing")))
    }

    /// Gives its cost, its duration and its modifiers, if it is defined as a power.
    pub fn power_figures(&self) -> Option<&PowerFigures> {
        self.usage()?.power.as_ref()
    }
}
