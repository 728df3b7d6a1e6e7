//! The contract between the engine and a game.
//!
//! A game implements one small trait for each of its jobs, in the file that does that job. A type that has them all is
//! a [`Game`].

use strum::VariantArray;

use crate::engine::{
    Agenda, Answer, Cause, Combatant, Command, Disclose, Hook, Id, Log, Name, Narrate, Odds, Peril, Present, Prompts,
    Question, Report, Result, Role, Roster, Saved, Side, Stats, Table, Toss, TypedRolls, Unknown,
    abilities::{Abilities, Automation, Found},
    language::{Grammar, Topic},
    step,
};

/// A complete game. Nothing implements this by hand.
pub trait Game:
    Commands + Procedure + TypedRolls + Language + Present + Prompts + Narrate + Disclose + Report + Chances + Autoplay
{
}

impl<G> Game for G where
    G: Commands
        + Procedure
        + TypedRolls
        + Language
        + Present
        + Prompts
        + Narrate
        + Disclose
        + Report
        + Chances
        + Autoplay
{
}

/// One way to play a game, as `new` names it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RuleSet {
    pub word: &'static str,
    pub title: &'static str,
    /// The built-in JSON of the tables that a GM may edit, if there are any.
    pub tables: Option<&'static str>,
    /// The name of its game, which is the same for rule sets that share their characters.
    pub game: &'static str,
    /// The built-in characters, as JSON.
    pub bestiary: &'static str,
}

/// A game's saved state, and the types that its rules are written in. It touches no terminal, file or clock.
pub trait Rules: Saved {
    /// A combatant's own values.
    type Stats: Stats;
    /// The commands that only this game has.
    type Command: Clone;
    /// The questions that play can stop at.
    type Ask: Saved;
    /// The work that can wait on the agenda.
    type Task: Saved;
    type Event: Saved;
    /// The states that `mark` and `clear` leave to the game. Any other word is a named effect.
    type State: Copy + PartialEq + Into<&'static str> + VariantArray;

    const RULE_SETS: &[RuleSet];
    /// A fight that is begun in the tracker starts with this command. A script's does not.
    const USUAL_OPTIONS: Option<&str> = None;

    fn new(rules: RuleSet, seed: u64) -> Result<Self>;
    fn rule_set(&self) -> RuleSet;
    fn table(&self) -> &Table<Self::Stats>;
    fn table_mut(&mut self) -> &mut Table<Self::Stats>;
    fn agenda(&self) -> &Agenda<Self::Ask, Self::Task>;
    fn agenda_mut(&mut self) -> &mut Agenda<Self::Ask, Self::Task>;

    /// Refuses a state that the rules could not have led to.
    fn validate(&self) -> Result;

    /// Says whether someone is in a state, by itself or as implied by another.
    fn has_state(&self, who: &Combatant<Self::Stats>, state: Self::State) -> bool;

    /// Lists the rules that someone's effects give them, in their dealings with `opponent`.
    fn lent_rules<'a>(
        &'a self,
        _who: &'a Combatant<Self::Stats>,
        _opponent: Option<Id>,
    ) -> Vec<Found<'a, <Self::Stats as Stats>::Words>> {
        Vec::new()
    }

    /// Takes over what goes with the party from fight to fight, such as the GM's pool.
    fn inherit(&mut self, _earlier: &Self) {}

    #[inline]
    fn roster(&self) -> &Roster<Self::Stats> {
        &self.table().roster
    }

    #[inline]
    fn get(&self, id: Id) -> Result<&Combatant<Self::Stats>> {
        self.roster().get(id)
    }

    #[inline]
    fn stats_mut(&mut self, id: Id) -> Result<&mut Self::Stats> {
        self.table_mut().roster.stats_mut(id)
    }

    /// Has the tracker first ask for a party member's value, if nobody entered it. `key` is what `set` calls it.
    #[inline]
    fn need(&mut self, who: Id, key: impl Into<Name>) {
        if self.agenda().is_attended() && self.roster().side(who) == Side::Party {
            self.agenda_mut().need(Unknown::new(who, key.into()));
        }
    }

    fn state_named(word: &str) -> Option<Self::State> {
        Self::State::VARIANTS.iter().copied().find(|&state| word.eq_ignore_ascii_case(state.into()))
    }

    /// Lists someone's states, as lower-case words.
    fn states(&self, who: &Combatant<Self::Stats>) -> Vec<&'static str> {
        Self::State::VARIANTS.iter().filter(|&&state| self.has_state(who, state)).map(|&state| state.into()).collect()
    }
}

/// How a game carries out commands. After a refusal the state may be half changed, so callers work on a copy.
pub trait Commands: Rules {
    /// Says how a command stands to an open question.
    fn role(command: &Self::Command) -> Role;

    /// Carries out one of the game's own commands. What takes dice or choices goes on the agenda.
    fn carry_out(&mut self, command: Self::Command, log: &mut Log<Self::Event>) -> Result;

    /// Does the game's part of something that the engine has done.
    fn on(&mut self, hook: Hook<Self::State>, log: &mut Log<Self::Event>) -> Result;
}

/// How a game works through its agenda.
pub trait Procedure: Rules {
    /// Does one task, which may plan more.
    fn perform(&mut self, task: Self::Task, log: &mut Log<Self::Event>) -> Result;

    /// Starts the turn that is due, once the agenda is empty. It says whether there was one.
    fn when_idle(&mut self, _log: &mut Log<Self::Event>) -> Result<bool> {
        Ok(false)
    }

    /// Settles a question that has just been taken off the agenda.
    fn answer(&mut self, ask: Self::Ask, answer: Answer, log: &mut Log<Self::Event>) -> Result;

    /// Says whether one of the game's own commands answers a question.
    fn is_answered_by(&self, ask: &Self::Ask, command: &Self::Command) -> bool;

    /// Says who rolls at a question and for what, so that an amendment can give it the dice that it had.
    fn cause(ask: &Self::Ask) -> Cause;

    /// Describes a question, so that the engine can decide whether to wait at it.
    fn describe(&self, ask: &Self::Ask) -> Question;

    /// Says how near to death a party member is, so that a habit never takes a default that kills them.
    fn peril(&self, who: &Combatant<Self::Stats>) -> Peril;

    /// Describes the open question, if there is one.
    fn question(&self) -> Option<Question> {
        match self.agenda().unknown() {
            Some(unknown) => Some(unknown.question()),
            None if self.agenda().toss().is_some() => Some(Toss::QUESTION),
            None => self.agenda().asking().map(|ask| self.describe(ask)),
        }
    }
}

/// A game's commands as they are typed.
pub trait Language: Rules {
    /// These are the log's words for a key, or for a whole `key=value`, where the key's own will not do.
    const SPOKEN: &[(&str, &str)];

    fn grammar() -> &'static Grammar<Self>;

    /// Lists words to complete, such as someone's skills.
    fn words(&self, topic: Topic, who: Option<&Combatant<Self::Stats>>) -> Vec<Name>;
}

/// A game's exact chances.
pub trait Chances: Rules {
    /// Works out the chances that hang on a question: of its roll, or of what spending would buy.
    fn odds(&self, ask: &Self::Ask) -> Result<Option<Odds>>;

    /// Works out the chances that hang on the open question.
    fn open_odds(&self) -> Option<Odds> {
        self.odds(self.agenda().asking()?).ok()?
    }
}

/// How a forecast plays a game.
pub trait Autoplay: Rules {
    /// What [`Self::next_move`] does, in words for whoever reads a forecast.
    const HABITS: &str;

    /// Chooses how to answer a question, unless it is by its default. The choice is never refused.
    fn choice_at(&self, ask: &Self::Ask) -> Option<Self::Command>;

    /// Chooses what to do next in a round with no question open. It may draw on the source, and is never refused.
    fn next_move(&mut self) -> Command<Self>;

    /// Says whether one of the figures that decide how long someone lasts was never entered.
    fn is_guessed(who: &Combatant<Self::Stats>) -> bool;

    /// Says why the fight cannot be played out as it stands, if it cannot.
    fn unplayable(&self) -> Option<&'static str> {
        None
    }

    /// Lists someone's abilities that [`Self::next_move`] leaves out, wholly or in part.
    fn left_out(&self, who: &Combatant<Self::Stats>) -> Vec<Name> {
        let all = who.stats.abilities().into_iter().flat_map(Abilities::iter);
        all.filter(|held| held.automation() != Automation::Full).map(|held| held.title.clone()).collect()
    }

    /// Starts the first round.
    fn deal(&mut self, log: &mut Log<Self::Event>) -> Result
    where
        Self: Game,
    {
        step(self, Command::Deal, log)
    }

    /// Drops the cards that the GM has dictated, in a game that has a deck.
    fn forget_queued_cards(&mut self) {}
}
