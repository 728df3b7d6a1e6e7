//! The contract between the table and a game.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use strum::VariantArray;

use super::{
    Combatant, Cue, Id, LastRoll, Log, Name, Names, Odds, Panel, Prompt, Question, Result, Role, Roster, Round, Saved,
    Section, Slot, Stats, Summary, TableEvent, Text,
    language::{Grammar, Topic},
    players::{Disclosure, VisibleState},
};
use crate::dice::Source;

/// One way to play a game, as `new` names it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct RuleSet {
    pub word: &'static str,
    pub title: &'static str,
    /// The built-in JSON of the tables that a GM may edit, if there are any.
    pub tables: Option<&'static str>,
    /// The same for rule sets that share their characters.
    pub game: &'static str,
    /// The built-in characters, as JSON.
    pub bestiary: &'static str,
}

/// Something used up, for the tally at the end of a fight.
pub struct Spending {
    /// `None` for the GM.
    pub who: Option<Id>,
    /// The words for one, and for several.
    pub what: [&'static str; 2],
    pub amount: u8,
}

/// The part of a fight's state that every game has.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Table<S: Stats> {
    pub round: Round,
    /// It has been dealt at some time, and so is no longer only prepared.
    pub fought: bool,
    pub roster: Roster<S>,
    pub source: Source,
    pub last_roll: Option<LastRoll>,
    pub last_damage: Option<i16>,
    /// From the latest `odds`.
    pub odds: Option<Odds>,
}

impl<S: Stats> Table<S> {
    pub fn new(seed: u64) -> Self {
        let (roster, last_roll, last_damage, odds) = Default::default();
        Self { round: Round(0), fought: false, roster, source: Source::new(seed), last_roll, last_damage, odds }
    }

    /// For a forecast: their last target while that one stands, and then any enemy. Says whether it is the last.
    pub fn target_for(&mut self, who: Id) -> Option<(Id, bool)> {
        let one = self.roster.find(who)?;
        let is_enemy = |other: &Combatant<S>| other.side != one.side && other.is_standing();
        if let Some(last) = one.last_attack.as_ref().filter(|last| self.roster.is(last.target, is_enemy)) {
            return Some((last.target, true));
        }
        let enemies = || self.roster.iter().filter(|other| is_enemy(other));
        enemies().nth(self.source.pick(enemies().count())).map(|enemy| (enemy.id, false))
    }

    pub fn start_round<E>(&mut self, log: &mut Log<E>) {
        (self.round, self.fought) = (self.round.next(), true);
        log.table(TableEvent::Round(self.round));
    }

    /// Ends the effects that no turn of their bearer's was left to end, except for those `holding` one.
    pub fn end_round<E>(&mut self, holding: impl Fn(&Combatant<S>) -> bool, log: &mut Log<E>) -> Result {
        let turnless: Vec<_> = self.roster.iter().filter(|one| !holding(one)).map(|one| one.id).collect();
        turnless.into_iter().try_for_each(|who| self.expire(who, log))
    }

    /// Ends the effects of `who` that last no longer than this round. Call it when their turn ends.
    pub fn expire<E>(&mut self, who: Id, log: &mut Log<E>) -> Result {
        for effect in self.roster.get_mut(who)?.effects.extract_if(.., |effect| effect.is_due(self.round)) {
            log.table(TableEvent::Expired { who, effect: effect.name });
        }
        Ok(())
    }
}

/// A game: its state, and the rules that change it. It touches no terminal, file or clock.
pub trait Game: Saved {
    type Stats: Stats;
    /// The commands that only this game has.
    type Command: Clone;
    type Event: Saved;
    /// The states that `mark` and `clear` leave to the game. Any other word is a named effect.
    type State: Copy + PartialEq + Into<&'static str> + strum::VariantArray;

    const RULE_SETS: &[RuleSet];
    /// What [`Self::by_policy`] does, for whoever reads a forecast.
    const HABITS: &str;

    fn new(rules: RuleSet, seed: u64) -> Result<Self>;
    fn rule_set(&self) -> RuleSet;
    fn table(&self) -> &Table<Self::Stats>;
    fn table_mut(&mut self) -> &mut Table<Self::Stats>;
    fn grammar() -> &'static Grammar<Self>;

    /// Plays on to the next question, or until nothing is pending. After a refusal the state may be
    /// half changed, so callers work on a copy.
    fn play(&mut self, cue: Cue<Self>, log: &mut Log<Self::Event>) -> Result;
    fn role(command: &Self::Command) -> Role;
    /// Whether the command answers the open question.
    fn answers(&self, command: &Self::Command) -> bool;
    fn question(&self) -> Option<Question>;
    /// Refuses a state that the rules could not have led to.
    fn validate(&self) -> Result;

    /// The chances that hang on the open question: of its roll, or of what spending would buy.
    fn odds(&self) -> Option<Odds>;
    /// What a forecast does next, in a round under way. It may draw on the source, and is never refused.
    fn by_policy(&mut self) -> Cue<Self>;

    fn prompt(&self) -> Option<Prompt>;
    fn narrate(event: &Self::Event, names: &dyn Names) -> Text;
    /// What the players are told of it.
    fn tell(event: &Self::Event) -> Disclosure;
    /// What the players can see of a foe who is standing, besides their states.
    fn visible_states(&self, who: &Combatant<Self::Stats>) -> Vec<VisibleState>;
    /// Figures for the header, such as the GM's pool.
    fn status(&self) -> Vec<Text>;
    /// This round's places, first to last.
    fn queue(&self) -> Vec<Slot>;
    /// Everyone with a place in this round, first to last.
    fn order(&self) -> Vec<Id>;
    /// Of those whose turn it is, the one who should act next: `preferred`, if they are as ready as any.
    fn actor(&self, preferred: Option<Id>) -> Option<Id>;
    fn summary(&self, who: &Combatant<Self::Stats>) -> Summary;
    fn panel(&self, who: &Combatant<Self::Stats>) -> Panel;
    fn sheet(&self, who: &Combatant<Self::Stats>) -> Vec<Section>;
    /// Words to complete, such as someone's skills.
    fn words(&self, topic: Topic, who: Option<&Combatant<Self::Stats>>) -> Vec<Name>;
    /// The game's own fields of the report, with `gm` among them.
    fn report(&self) -> Map<String, Value>;
    /// Implied states count too.
    fn has_state(&self, who: &Combatant<Self::Stats>, state: Self::State) -> bool;
    /// The game's own fields of one combatant in the report.
    fn report_on(&self, who: &Combatant<Self::Stats>) -> Map<String, Value>;

    /// Takes over what goes with the party from fight to fight, such as the GM's pool.
    fn inherit(&mut self, _earlier: &Self) {}

    /// Starts a forecast's first round.
    fn deal_by_policy(&mut self, log: &mut Log<Self::Event>) -> Result {
        self.play(Cue::Deal, log)
    }

    fn spending(_event: &Self::Event) -> Option<Spending> {
        None
    }

    fn roster(&self) -> &Roster<Self::Stats> {
        &self.table().roster
    }

    fn get(&self, id: Id) -> Result<&Combatant<Self::Stats>> {
        self.roster().get(id)
    }

    fn stats_mut(&mut self, id: Id) -> Result<&mut Self::Stats> {
        Ok(&mut self.table_mut().roster.get_mut(id)?.stats)
    }

    fn state_named(word: &str) -> Option<Self::State> {
        Self::State::VARIANTS.iter().copied().find(|&state| word.eq_ignore_ascii_case(state.into()))
    }

    /// Their states, as lower-case words.
    fn states(&self, who: &Combatant<Self::Stats>) -> Vec<&'static str> {
        Self::State::VARIANTS.iter().filter(|&&state| self.has_state(who, state)).map(|&state| state.into()).collect()
    }
}
