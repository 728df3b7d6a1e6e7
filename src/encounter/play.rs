//! One line's way through a game: past the questions before it, and on to the next one after it.

use std::sync::Arc;

use super::{
    Driver,
    fight::{Fight, Listed, LogEntry},
    record::{Input, Move, Part, Record},
};
use crate::{
    dice::Tape,
    engine::{
        Answer, Command, Event, Game, Log, Newcomer, Occasion, Profile, QuestionKind, Result, Role, Text, View, Wanted,
        language::Joining, refuse, step, step_to_roll,
    },
};

/// What came of a line, before it is committed.
pub struct Played {
    pub fight: Fight,
    pub log: Vec<LogEntry>,
    /// The last offer of each sort that was passed.
    pub offers: Vec<Passed>,
    /// Whether a guarded question came up before the command could be given.
    pub interrupted: bool,
    pub record: Record,
}

/// This is a step as it stood at a question that it then passed.
#[derive(Debug, Clone)]
pub struct Passed {
    pub at: Arc<Fight>,
    /// This is the sort of question, such as a reroll.
    sort: &'static str,
    /// These are the lengths that the log and the record's moves had there.
    pub logged: usize,
    pub moved: usize,
}

/// A course is what has happened so far within a step.
struct Course<G: Game> {
    log: Log<G::Event>,
    moves: Vec<Move>,
}

impl<G: Game> Course<G> {
    fn new() -> Self {
        Self { log: Log::default(), moves: Vec::new() }
    }

    /// Carries out one command or answer, and notes what it drew. `ok` takes only one default here.
    fn make(&mut self, game: &mut G, command: Command<G>, given: bool, tape: Tape) -> Result {
        let at = if command.answers(game) { Occasion::of(game) } else { None };
        let command = match command {
            Command::Ok if at.is_some() => Command::Answer(Answer::Default),
            other => other,
        };
        game.table_mut().source.insert(tape);
        step(game, command, &mut self.log)?;
        self.moves.push(Move { at, given, drawn: game.table_mut().source.eject() });
        Ok(())
    }

    fn take_default(&mut self, game: &mut G) -> Result {
        self.make(game, Command::Answer(Answer::Default), false, Tape::default())
    }
}

fn entries<G: Listed>(log: Log<G::Event>) -> Vec<LogEntry> {
    let entry = |event| match event {
        Event::Table(event) => LogEntry::Table(event),
        Event::Own(event) => G::entry(event),
    };
    log.events.into_iter().map(entry).collect()
}

/// Makes a single move with a tape, and passes no question before or after it.
pub fn make_move<G: Listed>(
    game: &mut G,
    command: Command<G>,
    given: bool,
    tape: Tape,
) -> Result<(Vec<LogEntry>, Vec<Move>)> {
    let mut course = Course::new();
    course.make(game, command, given, tape)?;
    game.roster().check_limits()?;
    Ok((entries::<G>(course.log), course.moves))
}

pub fn parse<G: Game>(game: &G, line: &str) -> Result<Command<G>> {
    G::grammar().parse(game, line)
}

/// Plays one command on a copy of the game, as far as the next question that the driver waits at. `read` makes the
/// command that `line` stands for.
pub fn play<G: Listed>(
    before: &G,
    line: &str,
    read: &dyn Fn(&G) -> Result<Command<G>>,
    driver: Driver,
) -> Result<Played> {
    let mut game = before.clone();
    let mut course = Course::new();
    let mut offers: Vec<Passed> = Vec::new();
    let command = make_way(&mut game, line, read, driver, &mut course)?;
    let part = command.as_ref().map_or(Part::Default, Part::of);
    let interrupted = command.is_none();
    // An aside leaves the open question alone, even one that this driver would not have waited at.
    let left_open = before.question().filter(|_| part == Part::Aside);
    match command {
        Some(command) => course.make(&mut game, command, true, Tape::default())?,
        None if game == *before => refuse!("the open question needs its answer first"),
        None => {}
    }
    while part == Part::Defaults && game.question().is_some() && !driver.spares(&game) {
        course.take_default(&mut game)?;
    }
    while let Some(question) = game
        .question()
        .filter(|&question| !driver.waits_at(question.kind) && !driver.spares(&game) && Some(question) != left_open)
    {
        if matches!(question.kind, QuestionKind::Offer | QuestionKind::RarelyWanted | QuestionKind::Reminder) {
            let sort = game.agenda().asking().map_or(question.word, |ask| G::cause(ask).ask);
            offers.retain(|earlier| earlier.sort != sort);
            let at = Arc::new(game.clone().into());
            offers.push(Passed { at, sort, logged: course.log.events.len(), moved: course.moves.len() });
        }
        course.take_default(&mut game)?;
    }
    game.roster().check_limits()?;
    let record = Record { input: Input::Line, driver, part, moves: course.moves, lapsed: false };
    Ok(Played { fight: game.into(), log: entries::<G>(course.log), offers, interrupted, record })
}

/// Builds the command that adds characters, and lists the values that had to be left out.
pub fn enlisting<G: Game>(game: &G, profiles: &[Profile], joining: Joining) -> Result<(Command<G>, Vec<String>)> {
    let mut newcomers = Vec::new();
    let mut left_out = Vec::new();
    for profile in profiles {
        let (newcomer, faults) = G::grammar().newcomer(game, profile, joining.side)?;
        let count = (joining.count > 1).then_some(joining.count);
        newcomers.push(Newcomer { count, hidden: joining.hidden, ..newcomer });
        left_out.extend(faults);
    }
    Ok((Command::Enlist(newcomers), left_out))
}

pub fn enlist<G: Listed>(
    game: &G,
    profiles: &[Profile],
    joining: Joining,
    driver: Driver,
) -> Result<(Played, Vec<String>)> {
    let (command, left_out) = enlisting(game, profiles, joining)?;
    let mut played = play(game, "", &|_| Ok(command.clone()), driver)?;
    played.record.input = Input::Enlist(profiles.into(), joining);
    Ok((played, left_out))
}

/// Builds the command that a step's input stands for.
pub fn command_of<G: Listed>(game: &G, input: &Input, line: &str) -> Result<Command<G>> {
    match input {
        Input::Line => parse(game, line),
        Input::Enlist(profiles, joining) => Ok(enlisting(game, profiles, *joining)?.0),
        Input::Bring(from, side) => match G::within(from) {
            Some(from) => Ok(Command::Bring(Box::new(from.clone()), *side)),
            None => refuse!("that fight is of another game"),
        },
        _ => refuse!("`{line}` is not a command of this game"),
    }
}

/// Refuses an agenda that names someone who is not here. It names combatants in many places, so it is checked by
/// playing it out.
pub fn check_pending<G: Game>(game: &G) -> Result {
    let Some(question) = game.question() else { return Ok(()) };
    let subject = if game.agenda().toss().is_some() { Ok(()) } else { game.get(question.about).map(drop) };
    let played = subject.and_then(|()| step(&mut game.clone(), Command::Ok, &mut Log::default()));
    match played {
        Err(why) if why.is_unknown_id() => Err(why.within("agenda")),
        _ if View::prompt_without_odds(game).is_none() => {
            refuse!(in "agenda", "the open question is about someone who is not here")
        }
        _ => Ok(()),
    }
}

/// Takes defaults until the line can be given, and gives its command, or `None` if a guarded question is in the way.
fn make_way<G: Game>(
    game: &mut G,
    line: &str,
    read: &dyn Fn(&G) -> Result<Command<G>>,
    driver: Driver,
    course: &mut Course<G>,
) -> Result<Option<Command<G>>> {
    loop {
        // A default may bring about what the line names, such as a power, so it is read after each.
        match (read(game), game.question()) {
            (Ok(command), _) if command.role() == Role::Aside || command.answers(game) => return Ok(Some(command)),
            (_, Some(question)) if !driver.guards(question.kind) && !driver.spares(game) => {
                course.take_default(game)?
            }
            (Err(refusal), _) => return Err(refusal),
            (Ok(command), question) => match command.role() {
                Role::Answer(needs) if !matches!(command, Command::Ok) => {
                    refuse!("`{}` answers no question here: {needs}", line.trim())
                }
                _ => return Ok(question.is_none().then_some(command)),
            },
        }
    }
}

/// Gives the fight at the roll that a line has dice for, and the line's command.
fn at_typed_roll<G: Game>(before: &G, line: &str, driver: Driver) -> Option<(G, Command<G>)> {
    parse(before, line).ok()?.said()?;
    let mut game = before.clone();
    let command = make_way(&mut game, line, &|game| parse(game, line), driver, &mut Course::new()).ok()??;
    Some((game, command))
}

/// Gives the dice of the roll that a line is typed for, if it is such a line.
pub fn typed_for<G: Game>(before: &G, line: &str, driver: Driver) -> Option<Wanted> {
    let (game, command) = at_typed_roll(before, line, driver)?;
    command.typed_for(&game)
}

/// Says why the dice in a line look like a slip, if they do and the line would be accepted.
pub fn doubt<G: Game>(before: &G, line: &str, driver: Driver) -> Option<String> {
    let (mut game, command) = at_typed_roll(before, line, driver)?;
    let doubt = command.doubt(&game)?;
    step(&mut game, command, &mut Log::default()).ok().map(|()| doubt)
}

/// Words a command's own events and the question that it stops at. Chance is always behind a question, so no die is
/// given away.
pub fn preview<G: Game>(before: &G, line: &str, driver: Driver) -> Result<Vec<Text>> {
    let mut game = before.clone();
    let mut log = Log::default();
    let Some(command) = make_way(&mut game, line, &|game| parse(game, line), driver, &mut Course::new())? else {
        return Ok(vec![Text::new().warn("The open question comes first")]);
    };
    let open = game.question();
    // The program's part of a typed roll is not thrown until the line is given.
    if let Some(said) = command.said().filter(|said| said.leaves_dice()) {
        return Ok(vec![Text::new().plain(said).dim(": the program rolls the rest")]);
    }
    let is_answer = matches!(command.role(), Role::Answer(_));
    step_to_roll(&mut game, command, &mut log)?;
    let lines = log.events.iter().map(|event| match event {
        Event::Table(event) => event.narrate(game.roster()),
        Event::Own(event) => G::narrate(event, game.roster()),
    });
    let next = game
        .question()
        .filter(|&question| Some(question) != open && !is_answer && matches!(question.kind, QuestionKind::Roll(_)));
    let prompt = next.and_then(|_| View::prompt(&game));
    let asked = prompt.into_iter().flat_map(|prompt| [vec![prompt.title], prompt.detail, vec![prompt.odds]].concat());
    Ok(lines.chain(asked).filter(|line| !line.is_empty()).collect())
}
