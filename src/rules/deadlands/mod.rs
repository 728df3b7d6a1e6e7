//! Deadlands Classic, with Action Points as a house rule.

mod agenda;
mod attack;
mod body;
mod cards;
mod character;
mod check;
mod chips;
mod command;
mod event;
mod harm;
mod language;
mod odds;
mod policy;
mod rounds;
mod show;
mod tables;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::{
    agenda::{Ask, Task},
    cards::Decks,
    character::{Character, State},
    chips::Chips,
    command::Command,
    event::Event,
    tables::Charts,
};
use crate::{
    engine,
    engine::{Agenda, Result, RuleSet, Rules, Table, Tables, words},
};

pub type Combatant = engine::Combatant<Character>;
pub type Log = engine::Log<Event>;

const CHARTS: &str = include_str!("../../../assets/deadlands.json");
const DEADLANDS: RuleSet = RuleSet {
    word: "deadlands",
    title: "Deadlands Classic",
    tables: Some(CHARTS),
    game: "deadlands",
    bestiary: include_str!("../../../assets/bestiary/deadlands.json"),
};

words! {
    pub enum Initiative { Points, Cards }
}

words! {
    /// When a hit on which chips were spent still calls for a stun roll.
    pub enum StunRule { Skipped, Remaining }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deadlands {
    table: Table<Character>,
    initiative: Initiative,
    stun_rule: StunRule,
    marshals_chips: Chips,
    /// Whose action it is, which is also who acted last.
    acting: Option<rounds::Action>,
    decks: Decks,
    agenda: Agenda<Ask, Task>,
    charts: Arc<Charts>,
}

impl Rules for Deadlands {
    type Stats = Character;
    type Command = Command;
    type Ask = Ask;
    type Task = Task;
    type Event = Event;
    type State = State;

    const RULE_SETS: &[RuleSet] = &[DEADLANDS];

    fn new(_: RuleSet, seed: u64) -> Result<Self> {
        let mut table = Table::new(seed);
        let (decks, charts) = (Decks::shuffled(&mut table.source), Charts::read(CHARTS)?.into());
        let (initiative, stun_rule) = (Initiative::Points, StunRule::Skipped);
        let (marshals_chips, agenda) = Default::default();
        Ok(Self { table, initiative, stun_rule, marshals_chips, acting: None, decks, agenda, charts })
    }

    fn rule_set(&self) -> RuleSet {
        DEADLANDS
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
        self.charts.validate()?;
        self.agenda.validate()?;
        self.check_cards()?;
        self.check_pot()?;
        self.acting.iter().try_for_each(|action| self.get(action.who).map(drop))?;
        self.roster().check_each(|one| one.stats.check())
    }

    /// The Fate Pot is what nobody holds, so it follows from the hands.
    fn inherit(&mut self, earlier: &Self) {
        self.marshals_chips = earlier.marshals_chips.clone();
    }

    fn has_state(&self, who: &Combatant, state: State) -> bool {
        who.stats.is(state)
    }
}
