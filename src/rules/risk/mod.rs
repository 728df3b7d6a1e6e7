//! A game of dice pools and Risk dice, known from a single page of its rules.
//!
//! What that page states is in the code. All the rest is a stand-in, and is in [`figures`].

mod agenda;
mod attack;
mod character;
mod command;
mod consequence;
mod event;
mod figures;
mod harm;
mod language;
mod odds;
mod policy;
mod pool;
mod show;
mod turns;
mod weapon;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use self::{
    agenda::{Ask, Task},
    character::{Character, State},
    command::Command,
    event::Event,
    figures::Figures,
};
use crate::{
    engine,
    engine::{
        Agenda, Cue, Game, Id, Name, Names, Odds, Order, Panel, Prompt, Question, Result, Role, RuleSet, Section, Slot,
        Summary, Table, Tables, Text,
        language::{Grammar, Topic},
        players::{Disclosure, VisibleState},
    },
};

type Combatant = engine::Combatant<Character>;
type Log = engine::Log<Event>;

const STAND_INS: &str = include_str!("../../../assets/risk.json");
const RISK: RuleSet = RuleSet {
    word: "risk",
    title: "Risk dice",
    tables: Some(STAND_INS),
    game: "risk",
    bestiary: include_str!("../../../assets/bestiary/risk.json"),
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RiskGame {
    table: Table<Character>,
    order: Order<i16>,
    agenda: Agenda<Ask, Task>,
    figures: Arc<Figures>,
}

impl Game for RiskGame {
    type Stats = Character;
    type Command = Command;
    type Event = Event;
    type State = State;

    const RULE_SETS: &[RuleSet] = &[RISK];
    const HABITS: &str = policy::HABITS;

    fn new(_: RuleSet, seed: u64) -> Result<Self> {
        let (order, agenda) = Default::default();
        Ok(Self { table: Table::new(seed), order, agenda, figures: Figures::read(STAND_INS)?.into() })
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
        self.figures.validate()?;
        self.order.validate(self.roster())?;
        self.agenda.validate()?;
        self.roster().check_each(|one| self.figures.admit(one))
    }

    fn odds(&self) -> Option<Odds> {
        self.odds_of(self.agenda.asking()?).ok()?
    }

    fn by_policy(&mut self) -> Cue<Self> {
        self.next_move()
    }

    /// Initiative is not rolled, so a tie would always go to whoever was added first.
    fn deal_by_policy(&mut self, log: &mut Log) -> Result {
        self.play(Cue::Deal, log)?;
        engine::step(self, engine::Command::Ok, log)?;
        self.order.shuffle_ties(&mut self.table.source);
        self.proceed(log)?;
        self.run_agenda(log)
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
        self.order.members().collect()
    }

    fn actor(&self, preferred: Option<Id>) -> Option<Id> {
        let readiness = |one: &&Combatant| (!one.is_standing(), one.stats.actions.0 == 0, Some(one.id) != preferred);
        self.acting().min_by_key(readiness).map(|one| one.id)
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

    fn has_state(&self, who: &Combatant, state: State) -> bool {
        match state {
            State::Prone => who.stats.prone,
            State::Out => who.stats.out,
            State::Overextended => who.stats.overextended,
        }
    }

    fn report_on(&self, who: &Combatant) -> Map<String, Value> {
        show::report_on(self, who)
    }
}
