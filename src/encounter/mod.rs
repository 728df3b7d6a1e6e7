//! Floor 4: the one state machine. [`Encounter::apply`] is the only way that a fight changes.

mod amend;
mod campaign;
mod digest;
mod driver;
mod fight;
mod history;
mod house_rules;
mod mentions;
mod offer;
mod owed;
mod play;
mod player_view;
mod record;
mod save;
mod simulation;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use amend::{Amended, Proposal, StepEntry};
pub use campaign::CharacterPreview;
pub use digest::{AssaultSummary, LogLine, Passage};
pub use driver::{Driver, TableDice, Typing};
use fight::Fight;
pub use fight::rule_sets;
use history::History;
pub use house_rules::{BadHouseRules, definitions};
use offer::Offers;

use play::Played;
pub use player_view::{LogRange, PlayerView};
use record::Part;
pub use save::{BadSave, FightSummary, lasting_hash, older_format};
use save::{Step, StepKind};
use serde_json::{Value, json};
pub use simulation::{Ending, Fate, ROUND_LIMIT};

use crate::engine::{
    Name, Prompt, QuestionKind, Refusal, Result, Text, View,
    language::{Amendment, FileCommand, Outer},
    refuse,
};

/// A fight with its log and its undo history. A clone shares nearly everything.
#[derive(Debug, Clone)]
pub struct Encounter {
    pub title: Name,
    fight: Arc<Fight>,
    history: History,
    offers: Option<Offers>,
}

/// What a line did.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Applied {
    Done,
    /// It had nothing to do, so there is no new step.
    Nothing,
    /// On the way to it, a question came up that only the GM may answer. The line was not given.
    Interrupted,
    /// It needs a file, which the caller must see to.
    FileCommand(FileCommand),
    /// It amends a step into a command that needs a file, which the caller must see to.
    AmendByFile(Amendment),
    /// The log is new from the step with this index on.
    Amended(usize),
    Undid(Text),
    Redid(Text),
}

fn outer(line: &str) -> Result<Option<Outer>> {
    Outer::parse(line, &rule_sets().iter().map(|rules| rules.word).collect::<Vec<_>>())
}

impl Encounter {
    /// Starts a fight from its `new` command.
    pub fn start(line: &str, seed: u64) -> Result<Self> {
        let Some(Outer::New { rules, title }) = outer(line)? else {
            refuse!("there is no fight yet: start one with `new RULES`, such as `new astrabound`");
        };
        let fight =
            Fight::new(rules, seed).ok_or_else(|| Refusal::new(format!("there are no rules called {rules}")))??;
        let title = title.unwrap_or_else(|| Name::fixed("Untitled fight"));
        Ok(Self { title, fight: Arc::new(fight), history: History::default(), offers: None })
    }

    /// Carries out one line, whole or not at all.
    pub fn apply(&mut self, line: &str, driver: Driver) -> Result<Applied> {
        let applied = match outer(line)? {
            Some(Outer::New { .. }) => refuse!("`new` would replace the fight \"{}\"", self.title),
            Some(Outer::FileCommand(FileCommand::Tables)) if self.view().question().is_some() => {
                refuse!("answer the open question first, or give `ok`")
            }
            Some(Outer::FileCommand(command)) => return Ok(Applied::FileCommand(command)),
            Some(Outer::Undo) => self.history.undo(&mut self.fight).map(|step| Applied::Undid(self.gist(&step)))?,
            Some(Outer::Redo) => self.history.redo(&mut self.fight).map(|step| Applied::Redid(self.gist(&step)))?,
            Some(Outer::Amend(amendment)) => return self.amend(amendment, driver),
            None => return self.take_up_offer(line, driver).unwrap_or_else(|| self.play(line, driver)),
        };
        self.recall_offers(driver);
        Ok(applied)
    }

    fn play(&mut self, line: &str, driver: Driver) -> Result<Applied> {
        Ok(self.commit(StepKind::Line, line, self.fight.play(line.trim_end(), driver)?))
    }

    /// Makes what was played the present state, and records the step so that it can be undone.
    fn commit(&mut self, kind: StepKind, line: &str, played: Played) -> Applied {
        let Played { fight, mut log, offers, interrupted, record } = played;
        if log.is_empty() && fight == *self.fight {
            return Applied::Nothing;
        }
        let before = std::mem::replace(&mut self.fight, Arc::new(fight));
        self.add_aftermath(&before, &mut log);
        let command = if interrupted { "ok once" } else { line.trim() }.to_owned();
        let kind = record.part.step_kind(kind);
        match &mut self.offers {
            // Taking up an offer gives its asides again, which only a line can be.
            Some(open) if record.part == Part::Aside && kind.is_line() => open.asides.push(command.clone()),
            _ => self.offers = Offers::new(&before, kind, &command, &log, &record, offers),
        }
        self.history.record(Step::new(kind, command, log, &record, &before, &self.fight));
        if interrupted { Applied::Interrupted } else { Applied::Done }
    }

    /// Names a step in the GM's terms: by its command, or by its first line if it only took defaults.
    fn gist(&self, step: &Step) -> Text {
        match (step.kind, step.log().first()) {
            (StepKind::Default, Some(entry)) => entry.narrate(self.view().names()).trim_start(),
            (StepKind::Default, None) => Text::new().plain("the last answer"),
            _ => Text::new().plain(&step.command),
        }
    }

    /// Words what a line would lead to, as far as the next die or card. It foretells no roll.
    pub fn preview(&self, line: &str, driver: Driver) -> Result<Vec<Text>> {
        self.fight.preview(line.trim_end(), driver)
    }

    /// Says why the dice typed in a line look like a slip, if they do. The line is accepted all the same.
    pub fn doubt(&self, line: &str, driver: Driver) -> Option<String> {
        self.fight.doubt(line.trim_end(), driver)
    }

    /// Says whether a line would lead straight to a roll.
    pub fn leads_to_roll(&self, line: &str) -> bool {
        let driver = Driver::Tracker(TableDice { typed: Typing::Everyone, real_deck: false });
        let next = self.fight.play(line, driver).ok().and_then(|played| played.fight.view().question());
        next.is_some_and(|question| matches!(question.kind, QuestionKind::Roll(_)))
    }

    /// Gives the roll that the open question's default would lead straight to, if its dice are to be typed.
    pub fn leads_to_typing(&self, driver: Driver) -> Option<Prompt> {
        let next = self.fight.play("ok once", driver).ok()?.fight;
        next.view().question().filter(|question| matches!(question.kind, QuestionKind::Roll(_)))?;
        next.view().prompt()
    }

    /// Copies the fight with a future of its own: a new seed, and the undealt cards reshuffled.
    pub fn copy(&self, seed: u64) -> Result<Self> {
        let fight = Arc::new(self.fight.reseeded(seed)?);
        Ok(Self { title: self.title.clone(), fight, history: self.history.without_undone(), offers: None })
    }

    /// Says whether one is a clone of the other, and neither has changed since.
    pub fn is_at_same_state(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.fight, &other.fight) && self.steps() == other.steps()
    }

    pub fn view(&self) -> &dyn View {
        self.fight.view()
    }

    pub fn report(&self) -> Value {
        let mut report = self.view().report();
        report.insert("title".into(), self.title.to_string().into());
        let owed = self.owed().into_iter().map(|owed| {
            json!({ "name": self.view().names().name(owed.who).to_string(), "what": owed.what, "back": owed.back })
        });
        report.insert("owed".into(), owed.collect());
        report.into()
    }

    /// Counts the steps that can be undone.
    pub fn steps(&self) -> usize {
        self.history.done().len()
    }

    pub fn can_redo(&self) -> bool {
        !self.history.undone().is_empty()
    }

    /// Lists the log's lines, oldest first, each with the index of its step. They are worded as they are taken.
    pub fn log(&self) -> impl DoubleEndedIterator<Item = (usize, Text)> {
        let steps = self.history.done().iter().enumerate();
        steps.flat_map(move |(index, step)| {
            step.log().iter().map(move |entry| (index, entry.narrate(self.view().names())))
        })
    }
}
