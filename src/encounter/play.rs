//! One line's way through a game: past the questions before it, and on to the next one after it.

use super::{
    Driver,
    fight::{Entry, Fight, Listed},
};
use crate::table::{Command, Cue, Event, Game, Log, Manner, Result, Role, Text, refuse, step};

pub struct Played {
    pub fight: Fight,
    pub log: Vec<Entry>,
    /// The state at the last offer passed, and the length of the log there.
    pub offer: Option<(Fight, usize)>,
    /// A guarded question came up before the command could be given.
    pub interrupted: bool,
}

pub fn parse<G: Game>(game: &G, line: &str) -> Result<Command<G>> {
    G::grammar().parse(game, line)
}

pub fn play<G: Listed>(before: &G, line: &str, driver: Driver) -> Result<Played> {
    let (mut game, mut log, mut offer) = (before.clone(), Log::default(), None);
    let command = parse(before, line)?;
    // An aside leaves the open question alone, even one that this driver would not have waited at.
    let left_open = before.stop().filter(|_| command.role() == Role::Aside);
    let interrupted = !make_way(&mut game, &command, line, driver, &mut log)?;
    if interrupted && game == *before {
        refuse!("the open question needs its answer first");
    } else if !interrupted {
        step(&mut game, command, &mut log)?;
    }
    while let Some(stop) = game.stop().filter(|&stop| !driver.waits_at(stop.manner) && Some(stop) != left_open) {
        if matches!(stop.manner, Manner::Offer | Manner::Formality) {
            offer = Some((game.clone().into(), log.0.len()));
        }
        game.play(Cue::Default, &mut log)?;
    }
    let entry = |event| match event {
        Event::Table(event) => Entry::Table(event),
        Event::Own(event) => G::entry(event),
    };
    Ok(Played { fight: game.into(), log: log.0.into_iter().map(entry).collect(), offer, interrupted })
}

/// Takes defaults until the command can be given. False if a guarded question is in the way.
fn make_way<G: Game>(
    game: &mut G,
    command: &Command<G>,
    line: &str,
    driver: Driver,
    log: &mut Log<G::Event>,
) -> Result<bool> {
    let role = command.role();
    while role != Role::Aside && !command.answers(game) {
        match (game.stop(), role) {
            (Some(stop), _) if !driver.guards(stop.manner) => game.play(Cue::Default, log)?,
            (None, _) if matches!(command, Command::Ok) => break,
            (_, Role::Answer) => refuse!("`{}` answers no question here: {}", line.trim(), command.needs()),
            (Some(_), _) => return Ok(false),
            (None, _) => break,
        }
    }
    Ok(true)
}

/// The command's own events and the question that it stops at. Chance is always behind a question,
/// so no die is given away.
pub fn preview<G: Game>(before: &G, line: &str, driver: Driver) -> Result<Vec<Text>> {
    let (mut game, mut log, command) = (before.clone(), Log::default(), parse(before, line)?);
    if !make_way(&mut game, &command, line, driver, &mut Log::default())? {
        return Ok(vec![Text::new().warn("The open question comes first")]);
    }
    let (open, is_answer) = (game.stop(), command.role() == Role::Answer);
    step(&mut game, command, &mut log)?;
    while game.stop().is_some_and(|stop| stop.manner == Manner::Value && Some(stop) != open) {
        game.play(Cue::Default, &mut log)?;
    }
    let lines = log.0.iter().map(|event| match event {
        Event::Table(event) => event.narrate(game.roster()),
        Event::Own(event) => game.narrate(event),
    });
    let next = game.stop().filter(|&stop| Some(stop) != open && !is_answer && matches!(stop.manner, Manner::Roll(_)));
    Ok(lines.chain(next.and_then(|_| game.prompt()).map(|prompt| prompt.title)).collect())
}
