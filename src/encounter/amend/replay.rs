//! Playing past steps again, one move at a time.
//!
//! A question that was met before is settled as it was, with the same dice. A new one gets the GM's next answer. Without
//! one, a script takes its default, and the tracker asks.

use std::{collections::VecDeque, mem, sync::Arc};

use super::{
    past::{PastStep, Turn},
    seen::{Scope, Seen},
};
use crate::{
    dice::{Queues, Tape},
    encounter::{
        BadHouseRules, Driver, Encounter, Step, StepKind,
        fight::{Fight, LogEntry},
        record::{Input, Move, Part, Record},
    },
    engine::{Name, QuestionKind, Refusal, TableEvent, Wanted, language::Amendment},
};

const DEFAULT: &str = "ok once";
/// The GM's own answers and added turns have this in the place of a past step's index.
const ADDED: usize = usize::MAX;

/// A halt is why a replay did not reach its end.
pub enum Halt {
    Refused(Refusal),
    /// The tracker must ask the question that is open in this fight.
    Asks(Box<Encounter>),
}

impl From<Refusal> for Halt {
    fn from(why: Refusal) -> Self {
        Self::Refused(why)
    }
}

type Outcome<T = ()> = Result<T, Halt>;

/// A change is what takes the place of the amended step.
pub struct Change {
    pub kind: StepKind,
    pub command: String,
    pub input: Input,
}

pub struct Replay<'a> {
    /// The story has the steps that are finished.
    story: Encounter,
    /// The fight, the log and the moves are those of the step under way.
    fight: Fight,
    log: Vec<LogEntry>,
    moves: Vec<Move>,
    seen: Seen,
    recast: Vec<(Name, Name)>,
    scope: Scope,
    /// This is the index of the past step that is being played, and its driver.
    index: usize,
    played_by: Driver,
    /// This driver is making the amendment.
    amended_by: Driver,
    amendment: &'a Amendment,
    answers: VecDeque<&'a str>,
    cautions: Vec<LogEntry>,
}

impl<'a> Replay<'a> {
    /// Prepares to play `past` from `earlier`. Fresh dice go on from `present`.
    pub fn new(
        earlier: Encounter,
        present: &Fight,
        past: &[PastStep],
        change: &Change,
        amendment: &'a Amendment,
        driver: Driver,
    ) -> Self {
        let old = past.first().map_or("", |old| &old.step.command);
        // If it is a queue that is amended, the later rolls are meant to follow it.
        let dictates = |line| {
            let log = earlier.fight.play(line, Driver::Script).map(|played| played.log).unwrap_or_default();
            matches!(log.as_slice(), [LogEntry::Table(TableEvent::DiceQueued(_) | TableEvent::CardsQueued(_))])
        };
        let is_redictated = old != change.command && (dictates(old) || dictates(&change.command));
        let queues = if is_redictated { Queues::Live } else { Queues::Spent };
        let recast = stand_ins(&earlier.fight.named_in(old), &earlier.fight.named_in(&change.command));
        let mut fight = Fight::clone(&earlier.fight);
        fight.continue_from(present, queues);
        Self {
            story: earlier,
            fight,
            log: Vec::new(),
            moves: Vec::new(),
            seen: Seen::new(past, &recast, queues),
            recast,
            scope: Scope::Earlier,
            index: 0,
            played_by: driver,
            amended_by: driver,
            amendment,
            answers: amendment.answers.iter().map(String::as_str).collect(),
            cautions: Vec::new(),
        }
    }

    /// Plays the change in the place of the first past step, and then the others. It also gives what the GM must check.
    pub fn run(mut self, past: &[PastStep], change: Change) -> Outcome<(Encounter, Vec<LogEntry>)> {
        let first = self.story.steps();
        let mut change = Some(change);
        // This has each past step's index in the story.
        let mut places = Vec::new();
        for (index, old) in past.iter().enumerate() {
            self.index = index;
            self.played_by = old.record.driver;
            let changed = change.take().filter(|new| new.command != old.step.command || new.input != old.record.input);
            match (changed, &old.record.input) {
                (Some(change), _) => self.play_changed(old, change).map_err(|halt| self.at_own_line(halt))?,
                (None, &Input::Amendment(distance)) => {
                    let place = match index.checked_sub(distance) {
                        Some(amended) => places.get(amended).copied().unwrap_or(first),
                        None => (first + index).saturating_sub(distance),
                    };
                    self.log.extend_from_slice(old.step.log());
                    let input = Input::Amendment(self.story.steps().saturating_sub(place));
                    self.finish(StepKind::Amendment, &old.step.command, Record::bare(input, Part::Aside));
                }
                (None, _) => self.play_again(old).map_err(|halt| blame(halt, old, past.len() - index))?,
            }
            places.push(self.story.steps() - 1);
            if old.record.part == Part::Turn && index > 0 {
                self.pass_unplayed_turns(old)?;
            }
        }
        while let Some(answer) = self.answers.front() {
            if self.fight.occasion().is_none() {
                return Err(Refusal::new(format!("`{answer}` answers no new question")).into());
            }
            self.settle()?;
        }
        Ok((self.story, self.cautions))
    }

    fn at_own_line(&self, halt: Halt) -> Halt {
        match halt {
            Halt::Refused(why) => why.shifted(self.amendment.starts).into(),
            asks => asks,
        }
    }

    /// Plays the new line as any line is played: past the questions in its way, and on to the next.
    fn play_changed(&mut self, old: &PastStep, Change { kind, command, input }: Change) -> Outcome {
        let part = self.give(&input, &command)?;
        if part == Part::Defaults {
            self.settle_as_far_as(old)?;
        }
        self.play_on(Some(old), part, true)?;
        // The dice that it no longer needs are kept, in case it is amended back.
        let spare = self.seen.left_of(0).filter(|seen| seen.scope == self.scope && !seen.made.given);
        self.moves.extend(spare.map(|seen| seen.made.clone()));
        self.finish(part.step_kind(kind), &command, self.record(input, part));
        Ok(())
    }

    fn play_again(&mut self, old: &PastStep) -> Outcome {
        let Record { input, part, .. } = &old.record;
        let line = &old.step.command;
        let applies = match part {
            Part::Default | Part::Defaults => self.take_defaults_again(old)?,
            Part::Typed | Part::Choice | Part::Deferral => self.answer_again(old)?,
            Part::Turn if self.is_turn_over(old) => false,
            Part::Action if self.is_actor_down(old) => false,
            Part::Action if (self.amendment.drop || old.record.lapsed) && self.is_refused(old)? => false,
            _ => self.give(input, line).map(|_| true)?,
        };
        if applies {
            self.play_on(Some(old), *part, false)?;
        } else {
            self.lapse(old)?;
        }
        self.finish(old.step.kind, line, Record { lapsed: !applies, ..self.record(input.clone(), *part) });
        Ok(())
    }

    /// Settles the questions in a command's way, and gives it.
    fn give(&mut self, input: &Input, line: &str) -> Outcome<Part> {
        if let Input::HouseRules { tables, abilities } = input {
            self.settle_all()?;
            let ruled = self.fight.with_house_rules(tables.as_deref(), abilities.as_deref());
            let (fight, log) = ruled.map_err(|(BadHouseRules::Tables(why) | BadHouseRules::Abilities(why))| why)?;
            self.fight = fight;
            self.log.extend(log);
            return Ok(Part::Action);
        }
        loop {
            match (self.fight.stance(input, line), self.fight.occasion()) {
                (Ok((part @ Part::Aside, _) | (part, true)), _)
                | (Ok((part @ (Part::Action | Part::Turn), _)), None) => {
                    self.make(input, line, true, self.index)?;
                    self.scope = self.scope.after(part, self.index);
                    return Ok(part);
                }
                (_, Some(_)) => self.settle()?,
                (Err(why), None) => return Err(why.into()),
                // This strikes the step out.
                (Ok((part @ (Part::Default | Part::Defaults), _)), None) => return Ok(part),
                (Ok(_), None) => return Err(Refusal::new(format!("`{line}` answers no question there")).into()),
            }
        }
    }

    /// Settles questions until one is open that the step under way met before. Says whether there is one.
    fn reach_own_question(&mut self) -> Outcome<bool> {
        while let Some(at) = self.fight.occasion()
            && self.seen.left_of(self.index).any(|seen| seen.scope == self.scope)
        {
            match self.seen.find(&at, self.scope, self.index) {
                Some(seen) if seen.step >= self.index => return Ok(seen.step == self.index),
                _ => self.settle()?,
            }
        }
        Ok(false)
    }

    fn take_defaults_again(&mut self, old: &PastStep) -> Outcome<bool> {
        let before = self.moves.len();
        if old.record.part == Part::Defaults {
            self.settle_as_far_as(old)?;
        } else if self.reach_own_question()? {
            self.make(&Input::Line, DEFAULT, true, self.index)?;
        }
        Ok(self.moves.len() > before)
    }

    /// Gives an answer at the question that it was for, and at no other. Says whether that question came up.
    fn answer_again(&mut self, old: &PastStep) -> Outcome<bool> {
        while self.seen.left_of(self.index).any(|seen| seen.made.given) && self.reach_own_question()? {
            let seen = self.fight.occasion().and_then(|at| self.seen.find(&at, self.scope, self.index));
            if seen.is_some_and(|seen| seen.made.given) {
                let (_, answers) = self.fight.stance(&Input::Line, &old.step.command)?;
                if answers {
                    self.check_dice(old);
                    self.make(&Input::Line, &old.step.command, true, self.index)?;
                }
                return Ok(answers);
            }
            self.settle()?;
        }
        Ok(false)
    }

    /// Cautions the GM if the table's dice were typed for other dice than the open roll now has.
    fn check_dice(&mut self, old: &PastStep) {
        let line = &old.step.command;
        let then = old.typed_for.as_ref().map(Wanted::name);
        let now = self.fight.typed_for(line, self.played_by).as_ref().map(Wanted::name);
        if let (Some(then), Some(now), Some(question)) = (then, now, self.fight.view().question())
            && then != now
        {
            let what = format!("had `{line}` typed for {then}, and that roll is now {now}: amend it too");
            self.cautions.push(LogEntry::Table(TableEvent::Noted { who: question.about, what }));
        }
    }

    /// Says whether the turn that a `next` ended is over already, since whoever had it is now down.
    fn is_turn_over(&self, old: &PastStep) -> bool {
        let now = Turn::of(&self.fight);
        now.is(&old.turn_after) && (old.record.lapsed || !old.turn_before.is(&old.turn_after))
    }

    /// Says whether an action is by someone who was standing then, and is down now.
    fn is_actor_down(&self, old: &PastStep) -> bool {
        let notes_it = |log: &[LogEntry]| {
            log.iter().any(|entry| matches!(entry, LogEntry::Table(event) if event.is_act_of_fallen()))
        };
        (old.record.lapsed || Turn::of(&self.fight).has_lost_someone_since(&old.turn_before))
            && !notes_it(old.step.log())
            && self.fight.play(&old.step.command, Driver::Script).is_ok_and(|played| notes_it(&played.log))
    }

    /// Settles the questions in an action's way, and says whether the rules then refuse it, as they do a Benny to
    /// recover for someone who is no longer Shaken.
    fn is_refused(&mut self, old: &PastStep) -> Outcome<bool> {
        let line = &old.step.command;
        if old.record.input != Input::Line || matches!(self.fight.stance(&Input::Line, line), Ok((_, true))) {
            return Ok(false);
        }
        self.settle_all()?;
        Ok(self.fight.clone().make_move(&Input::Line, line, true, Tape::default()).is_err())
    }

    /// Leaves a step with nothing to do. The GM must have allowed that for a choice or an action.
    fn lapse(&mut self, old: &PastStep) -> Outcome {
        let part = old.record.part;
        let why = match part {
            _ if self.amendment.drop || old.record.lapsed => None,
            Part::Choice => Some("its question no longer comes up"),
            Part::Action => Some("whoever acted is now down"),
            _ => None,
        };
        if let Some(why) = why {
            return Err(Refusal::new(format!("{why}; `drop` after the step's number gives it up")).into());
        }
        if matches!(part, Part::Typed | Part::Choice | Part::Action) {
            self.log.push(LogEntry::Table(TableEvent::Lapsed(old.step.command.clone())));
        }
        if part == Part::Turn {
            // Its draws are made by the `next` that now leads to them.
            self.moves.push(Move { at: None, given: true, drawn: Vec::new() });
        } else {
            self.moves.extend(self.seen.left_of(self.index).map(|seen| seen.made.clone()));
        }
        Ok(())
    }

    /// Ends the turns of those who were down and now are not, so that the later steps fall in the turns that they had.
    fn pass_unplayed_turns(&mut self, old: &PastStep) -> Outcome {
        let index = mem::replace(&mut self.index, ADDED);
        for _ in 0..self.fight.view().queue().len() {
            if !Turn::of(&self.fight).was_skipped_at(&old.turn_after) {
                break;
            }
            self.log.push(LogEntry::Table(TableEvent::TurnUnplayed(self.fight.view().actor().into_iter().collect())));
            self.give(&Input::Line, "next")?;
            self.index = index;
            self.play_on(Some(old), Part::Turn, false)?;
            self.index = ADDED;
            self.finish(StepKind::Line, "next", self.record(Input::Line, Part::Turn));
        }
        self.index = index;
        Ok(())
    }

    /// Takes defaults after a command, as far as the question where its step ends.
    fn play_on(&mut self, old: Option<&PastStep>, part: Part, is_changed: bool) -> Outcome {
        let mut left_open = old.and_then(|old| old.left_open.clone());
        if let (Some(at), Scope::Action(0)) = (&mut left_open, self.scope) {
            at.recast(&self.recast);
        }
        let open_before = self.story.fight.occasion().filter(|_| part == Part::Aside);
        while let (Some(at), Some(question)) = (self.fight.occasion(), self.fight.view().question()) {
            let waited = self.played_by.waits_at(question.kind);
            let stops = match self.seen.find(&at, self.scope, self.index) {
                Some(seen) if seen.step == self.index && old.is_some() => is_changed && waited,
                _ if [&left_open, &open_before].contains(&&Some(at)) => true,
                Some(seen) => waited || seen.made.given && seen.step >= self.index,
                None if self.amended_by == Driver::Script => waited,
                None => self.asks_at(question.kind),
            };
            if stops {
                break;
            }
            self.make(&Input::Line, DEFAULT, false, self.index)?;
        }
        Ok(())
    }

    /// Says whether the GM is asked a new question: if the tracker waits at it now, or did for that step.
    fn asks_at(&self, kind: QuestionKind) -> bool {
        let tracker_waits = |driver: Driver| driver != Driver::Script && driver.waits_at(kind);
        self.amended_by != Driver::Script && (tracker_waits(self.amended_by) || tracker_waits(self.played_by))
    }

    fn settle_all(&mut self) -> Outcome {
        while self.fight.occasion().is_some() {
            self.settle()?;
        }
        Ok(())
    }

    /// Settles every question, short of one where the past step's `ok` stopped to spare a hero.
    fn settle_as_far_as(&mut self, old: &PastStep) -> Outcome {
        let spared = old.left_open.as_ref().filter(|_| old.record.part == Part::Defaults);
        while let Some(at) = self.fight.occasion() {
            let was_passed = self.seen.find(&at, self.scope, self.index).is_some_and(|seen| seen.step <= self.index);
            if spared == Some(&at) && !was_passed {
                break;
            }
            self.settle()?;
        }
        Ok(())
    }

    /// Settles the open question, which no past step answers from here.
    fn settle(&mut self) -> Outcome {
        let (Some(at), Some(question)) = (self.fight.occasion(), self.fight.view().question()) else { return Ok(()) };
        if self.seen.find(&at, self.scope, self.index).is_none() {
            let is_asked = self.asks_at(question.kind);
            match self.answers.front().map(|&line| (line, self.fight.stance(&Input::Line, line))) {
                Some((line, Ok((part, true)))) if is_asked || self.amended_by == Driver::Script => {
                    return self.answer(line, part);
                }
                Some((line, stance)) if is_asked => {
                    let why = stance.map_or_else(|why| why.to_string(), |_| "it is no answer to this question".into());
                    return Err(Refusal::new(format!("`{line}` was refused: {why}")).into());
                }
                None if is_asked => {
                    self.finish(StepKind::Default, DEFAULT, self.record(Input::Line, Part::Default));
                    return Err(Halt::Asks(Box::new(self.story.clone())));
                }
                _ => {}
            }
        }
        self.make(&Input::Line, DEFAULT, false, self.index)
    }

    /// Gives one of the GM's new answers, as a step of its own.
    fn answer(&mut self, line: &str, part: Part) -> Outcome {
        self.answers.pop_front();
        let (line, part) = if part == Part::Defaults { (DEFAULT, Part::Default) } else { (line, part) };
        self.make(&Input::Line, line, true, ADDED)?;
        self.play_on(None, part, false)?;
        self.finish(part.step_kind(StepKind::Line), line, self.record(Input::Line, part));
        Ok(())
    }

    /// Makes one move, with what the same move drew in the past step with this index or at the same question.
    fn make(&mut self, input: &Input, line: &str, given: bool, index: usize) -> Outcome {
        let (_, answers) = self.fight.stance(input, line)?;
        let at = self.fight.occasion().filter(|_| answers);
        let tape = self.seen.tape(at.as_ref(), self.scope, index);
        let (log, moves) = self.fight.make_move(input, line, given, tape)?;
        self.log.extend(log);
        self.moves.extend(moves);
        Ok(())
    }

    fn record(&self, input: Input, part: Part) -> Record {
        Record { input, driver: self.played_by, part, moves: Vec::new(), lapsed: false }
    }

    /// Adds the step under way to the story.
    fn finish(&mut self, kind: StepKind, command: &str, record: Record) {
        let record = Record { moves: mem::take(&mut self.moves), ..record };
        let mut log = mem::take(&mut self.log);
        let before = mem::replace(&mut self.story.fight, Arc::new(self.fight.clone()));
        self.story.add_aftermath(&before, &mut log);
        self.story.history.record(Step::new(kind, command.into(), log, &record, &before, &self.story.fight));
    }
}

/// Pairs each one who has left a line with the one who has come into it, and so takes over their dice.
fn stand_ins(old: &[Name], new: &[Name]) -> Vec<(Name, Name)> {
    let gone = old.iter().filter(|name| !new.contains(name)).cloned();
    gone.zip(new.iter().filter(|name| !old.contains(name)).cloned()).collect()
}

/// Names the later step that was refused, and how far back it is.
fn blame(halt: Halt, old: &PastStep, back: usize) -> Halt {
    match halt {
        Halt::Refused(why) => {
            Refusal::new(format!("`{}`, {back} back, could no longer be played: {why}", old.step.command)).into()
        }
        asks => asks,
    }
}
