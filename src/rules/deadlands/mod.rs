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
use serde_json::{Map, Value};

use self::{
    agenda::{Ask, Task},
    cards::Decks,
    character::{Character, State},
    chips::{Chips, Colour, Hand},
    command::Command,
    event::Event,
    tables::Charts,
};
use crate::{
    engine,
    engine::{
        Agenda, Cue, Game, Id, Name, Names, Odds, Panel, Prompt, Question, Result, Role, RuleSet, Section, Slot,
        Spending, Summary, Table, Tables, Text,
        language::{Grammar, Topic},
        players::{Disclosure, VisibleState},
        words,
    },
};

type Combatant = engine::Combatant<Character>;
type Log = engine::Log<Event>;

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

impl Game for Deadlands {
    type Stats = Character;
    type Command = Command;
    type Event = Event;
    type State = State;

    const RULE_SETS: &[RuleSet] = &[DEADLANDS];
    const HABITS: &str = policy::HABITS;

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

    fn grammar() -> &'static Grammar<Self> {
        &language::GRAMMAR
    }

    fn play(&mut self, cue: Cue<Self>, log: &mut Log) -> Result {
        self.take_cue(cue, log)?;
        self.run_agenda(log)
    }

    fn role(command: &Command) -> Role {
        command.role()
    }

    fn answers(&self, command: &Command) -> bool {
        self.is_answered_by(command)
    }

    fn question(&self) -> Option<Question> {
        self.agenda.asking().map(|ask| self.describe(ask))
    }

    fn validate(&self) -> Result {
        self.charts.validate()?;
        self.agenda.validate()?;
        self.check_cards()?;
        self.check_pot()?;
        self.acting.iter().try_for_each(|action| self.get(action.who).map(drop))?;
        self.roster().check_each(|one| one.stats.check())
    }

    fn odds(&self) -> Option<Odds> {
        self.odds_of(self.agenda.asking()?).ok()?
    }

    fn by_policy(&mut self) -> Cue<Self> {
        self.next_move()
    }

    fn prompt(&self) -> Option<Prompt> {
        show::prompt(self, self.agenda.asking()?).ok()
    }

    fn narrate(event: &Event, names: &dyn Names) -> Text {
        show::narrate(event, names)
    }

    fn tell(event: &Event) -> Disclosure {
        show::tell(event)
    }

    fn visible_states(&self, who: &Combatant) -> Vec<VisibleState> {
        show::visible_states(who)
    }

    fn status(&self) -> Vec<Text> {
        show::status(self)
    }

    fn queue(&self) -> Vec<Slot> {
        show::queue(self)
    }

    fn order(&self) -> Vec<Id> {
        let mut placed: Vec<_> = self.roster().iter().filter_map(|one| Some((one.stats.start?, one.id))).collect();
        placed.sort_by_key(|&(start, _)| std::cmp::Reverse(start));
        placed.into_iter().map(|(_, id)| id).collect()
    }

    fn actor(&self, _: Option<Id>) -> Option<Id> {
        self.acting.map(|action| action.who)
    }

    fn summary(&self, who: &Combatant) -> Summary {
        show::summary(self, who)
    }

    fn panel(&self, who: &Combatant) -> Panel {
        show::panel(self, who)
    }

    fn sheet(&self, who: &Combatant) -> Vec<Section> {
        show::sheet(self, who)
    }

    fn words(&self, topic: Topic, who: Option<&Combatant>) -> Vec<Name> {
        language::words(self, topic, who)
    }

    fn report(&self) -> Map<String, Value> {
        show::report(self)
    }

    /// The Fate Pot is what nobody holds, so it follows from the hands.
    fn inherit(&mut self, earlier: &Self) {
        self.marshals_chips = earlier.marshals_chips.clone();
    }

    fn spending(event: &Event) -> Option<Spending> {
        let Event::ChipSpent { hand, colour, .. } = *event else { return None };
        let what = match colour {
            Colour::White => ["white chip", "white chips"],
            Colour::Red => ["red chip", "red chips"],
            Colour::Blue => ["blue chip", "blue chips"],
            Colour::Legend => ["Legend chip", "Legend chips"],
        };
        Some(Spending { who: if let Hand::Of(who) = hand { Some(who) } else { None }, what, amount: 1 })
    }

    fn has_state(&self, who: &Combatant, state: State) -> bool {
        who.stats.is(state)
    }

    fn report_on(&self, who: &Combatant) -> Map<String, Value> {
        show::report_on(self, who)
    }
}
