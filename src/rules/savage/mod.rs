//! Savage Worlds.

mod agenda;
mod attack;
mod bennies;
mod bonus;
mod cards;
mod check;
mod command;
mod current;
mod drawing;
mod edges;
mod event;
mod fighter;
mod harm;
mod injuries;
mod language;
mod maneuvers;
mod mob;
mod odds;
mod policy;
mod powers;
mod roll;
mod show;
mod states;
mod survival;
mod switches;
mod tactics;
mod traits;
mod turns;
mod volley;
mod weapon;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use self::event::Event;
use self::{
    agenda::{Ask, Task},
    bennies::{Bennies, Purse},
    command::Command,
    drawing::Spare,
    fighter::Fighter,
    states::State,
    switches::{ASTRABOUND, Edition, SWADE, Switches},
    tactics::Light,
};
use crate::{
    dice::{Card, Deck},
    engine,
    engine::{
        Agenda, Cue, Game, Id, Name, Names, Odds, Order, Panel, Prompt, Question, Result, Role, RuleSet, Section, Slot,
        Spending, Summary, Table, Text,
        language::{Grammar, Topic},
        players::{Disclosure, VisibleState},
        refuse,
    },
};

type Combatant = engine::Combatant<Fighter>;
type Log = engine::Log<Event>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Savage {
    edition: Edition,
    switches: Switches,
    table: Table<Fighter>,
    gm_bennies: Bennies,
    deck: Deck,
    /// A held turn from an earlier round has no card.
    order: Order<Option<Card>>,
    /// Cards that were drawn this round and discarded, which could be kept instead.
    passed: Vec<Spare>,
    /// Cards that Tacticians hold for their Extras.
    tactics: Vec<Spare>,
    /// As it was for the last attack, for the next one's form.
    light: Light,
    /// Someone has acted this round, so it is too late for a new card.
    stirred: bool,
    agenda: Agenda<Ask, Task>,
}

impl Game for Savage {
    type Stats = Fighter;
    type Command = Command;
    type Event = Event;
    type State = State;

    const RULE_SETS: &[RuleSet] = &[ASTRABOUND, SWADE];
    const HABITS: &str = policy::HABITS;

    fn new(rules: RuleSet, seed: u64) -> Result<Self> {
        let mut table = Table::new(seed);
        let deck = Deck::shuffled(&mut table.source);
        let edition = Edition::of(rules);
        Ok(Self {
            edition,
            switches: edition.switches(),
            table,
            gm_bennies: Bennies(0),
            deck,
            order: Order::default(),
            passed: Vec::new(),
            tactics: Vec::new(),
            light: Light::default(),
            stirred: false,
            agenda: Agenda::default(),
        })
    }

    fn rule_set(&self) -> RuleSet {
        self.edition.rule_set()
    }

    fn table(&self) -> &Table<Fighter> {
        &self.table
    }

    fn table_mut(&mut self) -> &mut Table<Fighter> {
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
        self.deck.validate()?;
        self.order.validate(self.roster())?;
        if let Some(card) = self.cards_held().find(|card| !self.deck.in_play().contains(card)) {
            refuse!(in "in_play", "{card} is held, but the deck does not have it in play");
        }
        self.agenda.validate()?;
        self.roster().check_each(|one| {
            one.stats
                .leader
                .into_iter()
                .try_for_each(|leader| self.get(leader).map(drop))
                .map_err(|why| why.within("leader"))?;
            one.stats.check()
        })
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
        self.order.members().collect()
    }

    fn actor(&self, preferred: Option<Id>) -> Option<Id> {
        self.next_to_act(preferred)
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

    fn inherit(&mut self, earlier: &Self) {
        self.gm_bennies = earlier.gm_bennies;
    }

    fn spending(event: &Event) -> Option<Spending> {
        let (who, what, amount) = match *event {
            Event::BennySpent { from: Purse::Of(who), .. } => (Some(who), ["Benny", "Bennies"], 1),
            Event::BennySpent { from: Purse::Gm, .. } => (None, ["Benny", "Bennies"], 1),
            Event::Cast { who, paid, .. } => (Some(who), ["Power Point", "Power Points"], paid.0),
            Event::Maintained { who, .. } => (Some(who), ["Power Point", "Power Points"], 1),
            Event::Convinced(who) => (Some(who), ["Conviction"; 2], 1),
            _ => return None,
        };
        Some(Spending { who, what, amount })
    }

    fn has_state(&self, who: &Combatant, state: State) -> bool {
        self.seen(who).is(state)
    }

    fn report_on(&self, who: &Combatant) -> Map<String, Value> {
        show::report_on(self, who)
    }
}
