//! An ability in mid-course: who is doing what to whom, and with what.

use std::sync::Arc;

use super::{Action, Adjustment, CalledRoll, PowerPoints, Raises, Row, Rule, Shot, Trait, Weapon};
use crate::{
    dice::Dice,
    engine::{
        Id, Modifiers, Name, Rounds,
        abilities::{Figures, sparse},
        narrow,
    },
};

sparse! {
    /// How a roll or some damage comes about, as far as a rule may ask.
    #[derive(Default)]
    pub struct Means {
        pub weapon: Option<Arc<Weapon>>,
        pub shot: Option<Shot>,
        /// These are the kinds of damage or hazard, in lower case.
        pub kinds: Vec<Name>,
        pub options: Vec<Chosen>,
        pub area: bool,
        pub heavy: bool,
        pub power: bool,
        /// Only half of the damage counts.
        pub halved: bool,
    }
}

impl Means {
    pub fn of_kinds(kinds: Vec<Name>) -> Self {
        Self { kinds, ..Self::default() }
    }

    pub fn of_attack(weapon: Arc<Weapon>, shot: Shot, area: bool) -> Self {
        let (kinds, options) = (weapon.stats.kinds.clone(), Vec::new());
        Self { weapon: Some(weapon), shot: Some(shot), kinds, options, area, heavy: false, power: false, halved: false }
    }

    /// Says whether it is an attack at range or in melee, if it is an attack.
    pub fn is_ranged(&self) -> Option<bool> {
        self.shot.map(|shot| shot.ranged).or(self.weapon.as_ref().map(|weapon| weapon.stats.is_ranged()))
    }

    pub fn uses(&self, word: &str) -> bool {
        self.options.iter().any(|chosen| chosen.word.is(word))
    }
}

sparse! {
    /// An option that was chosen. One that an Edge gives has no rules here, since they are on the sheet.
    pub struct Chosen {
        pub word: Name,
        pub name: Name,
        #[serde(default)]
        pub figures: Figures,
        pub rules: Arc<[Rule]>,
    }
}

sparse! {
    /// One firing of an ability, on one subject.
    pub struct Firing {
        pub name: Name,
        pub owner: Id,
        pub subject: Id,
        /// This is the other party, who is the subject too at a moment that has a target.
        pub other: Option<Id>,
        pub figures: Figures,
        pub text: Option<Arc<str>>,
        pub means: Arc<Means>,
        /// The owner rolled this Trait, for this total.
        pub rolled: Option<(Trait, i16)>,
        pub raises: Raises,
        /// This is the total of the dice last thrown for it.
        pub thrown: Option<i16>,
        /// If the rule is a lasting effect's, this combatant bears that effect.
        pub bearer: Option<Id>,
        /// If it is a power that lasts, its effects are timed by this.
        pub running: Option<RunningPower>,
    }
}

impl Firing {
    /// Starts a firing that concerns only its owner.
    pub fn new(name: Name, owner: Id) -> Self {
        Self {
            name,
            owner,
            subject: owner,
            other: None,
            figures: Figures::default(),
            text: None,
            means: Arc::default(),
            rolled: None,
            raises: Raises(0),
            thrown: None,
            bearer: None,
            running: None,
        }
    }

    pub fn on(self, target: Id) -> Self {
        Self { subject: target, other: (target != self.owner).then_some(target), ..self }
    }

    /// Records the owner's raises, which a rule asks for with the word `raise`.
    pub fn with_raises(mut self, raises: Raises) -> Self {
        self.raises = raises;
        self.figures.words.retain(|word| !word.is("raise"));
        if raises > Raises(0) {
            self.figures.words.push(Name::fixed("raise"));
        }
        self
    }

    pub fn with_figure(mut self, number: i32) -> Self {
        self.figures.numbers = vec![narrow(number)];
        self
    }

    /// Gives whom the subject is dealing with.
    pub fn counterpart(&self) -> Option<Id> {
        if self.subject == self.owner { self.other } else { Some(self.owner) }
    }

    /// Lists the adjustments that count, each with the word that makes it so.
    pub fn adjusted<'a>(&'a self, all: &'a [Adjustment]) -> impl Iterator<Item = (i32, &'a Name)> {
        let counts =
            |adjustment: &&Adjustment| adjustment.given.as_ref().is_none_or(|word| self.figures.has_word(word));
        all.iter().filter(counts).map(|one| (one.by.of(&self.figures), one.given.as_ref().unwrap_or(&self.name)))
    }
}

sparse! {
    /// One casting of a power that lasts.
    #[derive(Copy)]
    pub struct RunningPower {
        /// Maintaining it adds this long. With 0 rounds, it outlasts the fight's rounds by itself.
        pub duration: Rounds,
        /// This is the same on each recipient, and tells them from those of the caster's other castings.
        pub casting: u16,
    }
}

sparse! {
    /// The actions that a firing has still to do. The next is first.
    pub struct Script {
        pub firing: Firing,
        pub actions: Vec<Action>,
    }
}

sparse! {
    /// An ability or a power that its owner is rolling for.
    pub struct Activation {
        pub script: Script,
        pub targets: Vec<Id>,
        pub hostile: bool,
        /// Only a power has one.
        pub price: Option<Price>,
    }
}

sparse! {
    /// What one casting costs.
    #[derive(Copy)]
    pub struct Price {
        pub points: PowerPoints,
        /// Some of the cost was left unpaid, so any failure is critical.
        pub shorted: bool,
    }
}

sparse! {
    /// A roll that a rule has called for.
    pub struct Challenge {
        pub firing: Firing,
        pub roll: Arc<CalledRoll>,
        pub tn: i16,
    }
}

sparse! {
    /// Dice that are about to be rolled on a table.
    pub struct TableRoll {
        pub firing: Firing,
        pub dice: Dice,
        pub modifiers: Modifiers,
        pub rows: Vec<Row>,
        /// The subject rolls them, and not the GM.
        pub own: bool,
    }
}

sparse! {
    /// An ability that its owner could use now, until the turn ends.
    pub struct Offer {
        pub name: Name,
        pub on: Option<Id>,
    }
}

impl Challenge {
    /// Gives the firing as it goes on after the roll. In an opposed roll, the owner's raises are by the margin.
    pub fn firing_after(self, total: i32) -> Firing {
        if self.roll.opposed {
            self.firing.with_raises(Raises::in_margin(i32::from(self.tn) - total))
        } else {
            self.firing
        }
    }
}
