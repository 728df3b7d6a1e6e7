//! Saga Edition, with Action Dice in place of most Force Points.

mod action_dice;
mod agenda;
mod attack;
mod character;
mod check;
mod command;
mod errors;
mod event;
mod harm;
mod language;
mod odds;
mod policy;
mod recovery;
mod show;
mod turns;
mod weapon;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use self::{
    action_dice::{ActionDice, Purse},
    agenda::{Ask, Task},
    character::{Character, State},
    command::Command,
    event::{Event, Spent},
    turns::Count,
};
use crate::{
    engine,
    engine::{
        Agenda, Cue, Game, Id, Name, Names, Odds, Order, Panel, Prompt, Question, Result, Role, RuleSet, Section, Slot,
        Spending, Summary, Table, Text,
        language::{Grammar, Topic},
        players::{Disclosure, VisibleState},
    },
};

type Combatant = engine::Combatant<Character>;
type Log = engine::Log<Event>;

const SAGA: RuleSet = RuleSet {
    word: "saga",
    title: "Saga Edition",
    tables: None,
    game: "saga",
    bestiary: include_str!("../../../assets/bestiary/saga.json"),
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Saga {
    table: Table<Character>,
    gm_dice: ActionDice,
    order: Order<Count>,
    surprise_round: bool,
    agenda: Agenda<Ask, Task>,
}

impl Game for Saga {
    type Stats = Character;
    type Command = Command;
    type Event = Event;
    type State = State;

    const RULE_SETS: &[RuleSet] = &[SAGA];
    const HABITS: &str = policy::HABITS;

    fn new(_: RuleSet, seed: u64) -> Result<Self> {
        let (order, agenda) = Default::default();
        Ok(Self { table: Table::new(seed), gm_dice: ActionDice(0), order, surprise_round: false, agenda })
    }

    fn rule_set(&self) -> RuleSet {
        SAGA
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
        self.order.validate(self.roster())?;
        self.agenda.validate()?;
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
        self.order
            .members()
            .filter(|&id| !(self.surprise_round && self.roster().is(id, |one| one.stats.surprised)))
            .collect()
    }

    fn actor(&self, preferred: Option<Id>) -> Option<Id> {
        let readiness = |one: &&Combatant| (!one.is_standing(), !one.stats.actions.standard, Some(one.id) != preferred);
        self.acting().min_by_key(readiness).map(|one| one.id)
    }

    fn summary(&self, who: &Combatant) -> Summary {
        show::summary(self, who)
    }

    fn panel(&self, who: &Combatant) -> Panel {
        show::panel(who)
    }

    fn sheet(&self, who: &Combatant) -> Vec<Section> {
        show::sheet(who)
    }

    fn words(&self, _: Topic, who: Option<&Combatant>) -> Vec<Name> {
        language::skills(who)
    }

    fn report(&self) -> Map<String, Value> {
        show::report(self)
    }

    fn inherit(&mut self, earlier: &Self) {
        self.gm_dice = earlier.gm_dice;
    }

    fn spending(event: &Event) -> Option<Spending> {
        let Event::Spent { from, dice, ref on, .. } = *event else { return None };
        let what = match on {
            Spent::Force(_) => ["Action Die as a Force Point", "Action Dice as Force Points"],
            _ => ["Action Die", "Action Dice"],
        };
        Some(Spending { who: if let Purse::Of(who) = from { Some(who) } else { None }, what, amount: dice.0 })
    }

    fn has_state(&self, who: &Combatant, state: State) -> bool {
        who.stats.is(state)
    }

    fn report_on(&self, who: &Combatant) -> Map<String, Value> {
        show::report_on(self, who)
    }
}
