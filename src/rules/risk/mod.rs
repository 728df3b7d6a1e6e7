//! A game of dice pools and Risk dice, known from a single page of its rules.
//!
//! What that page states is in the code. All the rest is a stand-in, and is in [`Figures`].

mod language;
mod model;
mod odds;
mod play;
mod show;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    engine,
    engine::{Agenda, Order, Result, RuleSet, Rules, Table, Tables},
    rules::risk::{
        model::{Ask, Character, Combatant, Event, Figures, State, Task},
        play::commands::Command,
    },
};

pub type Log = engine::Log<Event>;

const STAND_INS: &str = include_str!("../../../assets/risk.json");
const RISK: RuleSet = RuleSet {
    word: "risk",
    title: "Risk dice",
    tables: Some(STAND_INS),
    game: "risk",
    bestiary: include_str!("../../../assets/bestiary/risk.json"),
};

/// The whole state of a fight in the Risk game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RiskGame {
    table: Table<Character>,
    order: Order<i16>,
    agenda: Agenda<Ask, Task>,
    figures: Arc<Figures>,
}

impl Rules for RiskGame {
    type Stats = Character;
    type Command = Command;
    type Ask = Ask;
    type Task = Task;
    type Event = Event;
    type State = State;

    const RULE_SETS: &[RuleSet] = &[RISK];

    fn new(_: RuleSet, seed: u64) -> Result<Self> {
        Ok(Self {
            table: Table::new(seed),
            order: Order::default(),
            agenda: Agenda::default(),
            figures: Figures::read(STAND_INS)?.into(),
        })
    }

    fn rule_set(&self) -> RuleSet {
        RISK
    }

    fn table(&self) -> &Table<Character> {
        &self.table
    }

    fn table_mut(&mut self) -> &mut Table<Character> {
        &mut self.table
    }

    fn agenda(&self) -> &Agenda<Ask, Task> {
        &self.agenda
    }

    fn agenda_mut(&mut self) -> &mut Agenda<Ask, Task> {
        &mut self.agenda
    }

    fn validate(&self) -> Result {
        self.figures.validate()?;
        self.order.validate(self.roster())?;
        self.agenda.validate()?;
        self.roster().check_each(|one| self.figures.check_fits(one))
    }

    fn has_state(&self, who: &Combatant, state: State) -> bool {
        match state {
            State::Prone => who.stats.prone,
            State::Out => who.stats.out,
            State::Overextended => who.stats.overextended,
        }
    }
}
