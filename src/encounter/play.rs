//! One line's way through a game: past the questions before it, and on to the next one after it.

use super::{
    Driver,
    fight::{Fight, Listed, LogEntry},
};
use crate::engine::{
    Answer, Command, Event, Game, Log, Newcomer, Profile, QuestionKind, Result, Role, Text, View, language::Joining,
    refuse, step, step_to_roll,
};

/// What came of a line, before it is committed.
pub struct Played {
    pub fight: Fight,
    pub log: Vec<LogEntry>,
    /// The state at the last offer passed, and the length of the log there.
    pub offer: Option<(Fight, usize)>,
    /// Whether a guarded question came up before the command could be given.
    pub interrupted: bool,
    /// Whether the step did nothing but take the defaults of open questions.
    pub took_defaults: bool,
    pub role: Role,
}

pub fn parse<G: Game>(game: &G, line: &str) -> Result<Command<G>> {
    G::grammar().parse(game, line)
}

/// Plays one command on a copy of the game, as far as the next question that the driver waits at. `read` makes the
/// command that `line` stands for.
pub fn play<G: Listed>(
    before: &G,
    line: &str,
    read: impl Fn(&G) -> Result<Command<G>>,
    driver: Driver,
) -> Result<Played> {
    let mut game = before.clone();
    let mut log = Log::default();
    let mut offer = None;
    let command = make_way(&mut game, line, read, driver, &mut log)?;
    let role = command.as_ref().map_or(Role::Action, Command::role);
    let interrupted = command.is_none();
    let took_defaults = matches!(command, None | Some(Command::Ok | Command::Answer(Answer::Default)));
    // An aside leaves the open question alone, even one that this driver would not have waited at.
    let left_open = before.question().filter(|_| role == Role::Aside);
    match command {
        Some(command) => step(&mut game, command, &mut log)?,
        None if game == *before => refuse!("the open question needs its answer first"),
        None => {}
    }
    while let Some(question) =
        game.question().filter(|&question| !driver.waits_at(question.kind) && Some(question) != left_open)
    {
        if matches!(question.kind, QuestionKind::Offer | QuestionKind::RarelyWanted | QuestionKind::Reminder) {
            offer = Some((game.clone().into(), log.0.len()));
        }
        step(&mut game, Command::Answer(Answer::Default), &mut log)?;
    }
    game.roster().check_limits()?;
    let entry = |event| match event {
        Event::Table(event) => LogEntry::Table(event),
        Event::Own(event) => G::entry(event),
    };
    Ok(Played {
        fight: game.into(),
        log: log.0.into_iter().map(entry).collect(),
        offer,
        interrupted,
        took_defaults,
        role,
    })
}

pub fn enlist<G: Listed>(
    game: &G,
    profiles: &[Profile],
    joining: Joining,
    driver: Driver,
) -> Result<(Played, Vec<String>)> {
    let mut newcomers = Vec::new();
    let mut left_out = Vec::new();
    for profile in profiles {
        let (newcomer, faults) = G::grammar().newcomer(game, profile, joining.side)?;
        let count = (joining.count > 1).then_some(joining.count);
        newcomers.push(Newcomer { count, hidden: joining.hidden, ..newcomer });
        left_out.extend(faults);
    }
    Ok((play(game, "", |_| Ok(Command::Enlist(newcomers.clone())), driver)?, left_out))
}

/// Refuses an agenda that names someone who is not here. It names combatants in many places, so it is checked by
/// playing it out.
pub fn check_pending<G: Game>(game: &G) -> Result {
    let Some(question) = game.question() else { return Ok(()) };
    let subject = if game.agenda().toss().is_some() { Ok(()) } else { game.get(question.about).map(drop) };
    let played = subject.and_then(|()| step(&mut game.clone(), Command::Ok, &mut Log::default()));
    match played {
        Err(why) if why.is_unknown_id => Err(why.within("agenda")),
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
    read: impl Fn(&G) -> Result<Command<G>>,
    driver: Driver,
    log: &mut Log<G::Event>,
) -> Result<Option<Command<G>>> {
    loop {
        // A default may bring about what the line names, such as a power, so it is read after each.
        match (read(game), game.question()) {
            (Ok(command), _) if command.role() == Role::Aside || command.answers(game) => return Ok(Some(command)),
            (_, Some(question)) if !driver.guards(question.kind) => step(game, Command::Answer(Answer::Default), log)?,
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

/// Words a command's own events and the question that it stops at. Chance is always behind a question, so no die is
/// given away.
pub fn preview<G: Game>(before: &G, line: &str, driver: Driver) -> Result<Vec<Text>> {
    let mut game = before.clone();
    let mut log = Log::default();
    let Some(command) = make_way(&mut game, line, |game| parse(game, line), driver, &mut Log::default())? else {
        return Ok(vec![Text::new().warn("The open question comes first")]);
    };
    let open = game.question();
    let is_answer = matches!(command.role(), Role::Answer(_));
    step_to_roll(&mut game, command, &mut log)?;
    let lines = log.0.iter().map(|event| match event {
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
