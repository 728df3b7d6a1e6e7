//! The part of carrying out a command that is the same in every game.

use std::sync::Arc;

use super::{arrival, typed};
use crate::engine::{
    Answer, Combatant, Command, Effect, Game, Hook, Id, Log, Name, Progress, Question, QuestionKind, Result, Role,
    Round, Rounds, Stats, TableEvent, Weapon, WeaponOf,
    abilities::Per,
    is_fatal,
    players::{Awaited, players_choice},
    refuse, run_agenda, sort_short,
};

/// Carries out one command. After a refusal the state may be half changed.
pub fn step<G: Game>(game: &mut G, command: Command<G>, log: &mut Log<G::Event>) -> Result {
    let roster = &mut game.table_mut().roster;
    match command {
        Command::Add(newcomer) => {
            let ids = roster.add(*newcomer)?;
            log.table(TableEvent::Added(ids.clone()));
            notify(game, Hook::Added(ids), log)?;
        }
        Command::Enlist(newcomers) => arrival::enlist(game, newcomers, log)?,
        Command::Bring(from, side) => arrival::bring(game, *from, side, log)?,
        Command::Set { edited, values } => set(game, edited, values, log)?,
        Command::Remove(who) => {
            for &id in &who {
                roster.remove(id);
            }
            log.table(TableEvent::Removed(who.clone()));
            notify(game, Hook::Left(who), log)?;
        }
        Command::Arm(armed, None) => arm(game, armed, log)?,
        Command::Arm(armed, Some(name)) => rename_weapon(game, armed, &name, log)?,
        Command::Disarm { who, weapon } => {
            for &id in &who {
                Arc::make_mut(&mut roster.get_mut(id)?.weapons).retain(|held| held.name != weapon);
            }
            log.table(TableEvent::Disarmed { who, weapon });
        }
        Command::Wield { who, weapon } => {
            for &id in &who {
                let one = roster.get_mut(id)?;
                sort_short(Arc::make_mut(&mut one.weapons).as_mut_slice(), |held| held.name != weapon);
                if let Some(last) = &mut one.last_attack {
                    last.weapon = weapon.clone();
                }
            }
            log.table(TableEvent::Wields { who, weapon });
        }
        Command::Note { who, text } => {
            roster.get_mut(who)?.note = text;
            log.table(TableEvent::NoteWritten(who));
        }
        Command::Away(who) => {
            let one = roster.get_mut(who)?;
            one.away = !one.away;
            let away = one.away;
            log.table(TableEvent::Away { who, away });
            notify(game, if away { Hook::Left(vec![who]) } else { Hook::Returned(who) }, log)?;
        }
        Command::Mark { who, state, rounds } => {
            for id in who {
                mark(game, id, &state, rounds, log)?;
                run_agenda(game, log)?;
            }
        }
        Command::Clear { who, state } => {
            for id in who {
                clear(game, id, &state, log)?;
                run_agenda(game, log)?;
            }
        }
        Command::QueueDice(faces) => {
            game.table_mut().source.queue(&faces);
            log.table(TableEvent::DiceQueued(faces));
        }
        Command::Toss(toss) => game.agenda_mut().ask_toss(toss),
        Command::Odds { by, attack } => {
            let mut trial = game.clone();
            step_to_roll(&mut trial, *attack, &mut Log::default())?;
            let Some(odds) = trial.open_odds() else { refuse!("that attack leaves nothing to chance") };
            game.table_mut().odds = Some(odds.clone());
            log.table(TableEvent::Odds { by, odds });
        }
        Command::Ok => {
            while game.question().is_some() {
                answer(game, Answer::Default, log)?;
            }
        }
        Command::Answer(given) => answer(game, given, log)?,
        Command::Later => {
            let Some(Awaited { who, what }) = players_choice(game) else {
                refuse!("no choice is waiting for a player")
            };
            if is_fatal(game) {
                refuse!("a hero's life hangs on this, so play must wait for the answer");
            }
            log.table(TableEvent::Deferred { who, what: what.into() });
            answer(game, Answer::Default, log)?;
        }
        Command::Value(text) => {
            let Some(unknown) = game.agenda_mut().take_unknown() else { refuse!("no value is being asked for") };
            let command = unknown.entered(game, &text)?;
            step(game, command, log)?;
        }
        Command::Next if game.table().round.has_begun() => notify(game, Hook::TurnEnds, log)?,
        Command::Deal | Command::Next => deal(game, log)?,
        Command::End => end(game, log)?,
        Command::Session => {
            log.table(TableEvent::Session);
            notify(game, Hook::SessionStarts, log)?;
        }
        Command::Own(command) => {
            game.carry_out(command, log)?;
            run_agenda(game, log)?;
        }
    }
    Ok(())
}

/// Carries out a command, and passes the questions on the way to its first roll.
pub fn step_to_roll<G: Game>(game: &mut G, command: Command<G>, log: &mut Log<G::Event>) -> Result {
    let open = game.question().filter(|_| command.role() != Role::Action);
    step(game, command, log)?;
    let is_in_the_way = |question: Question| {
        matches!(question.kind, QuestionKind::Value | QuestionKind::Reminder | QuestionKind::Offer)
    };
    while game.question().is_some_and(|question| is_in_the_way(question) && Some(question) != open) {
        answer(game, Answer::Default, log)?;
    }
    Ok(())
}

/// Has the game respond to a hook, and plays on to the next question.
pub fn notify<G: Game>(game: &mut G, hook: Hook<G::State>, log: &mut Log<G::Event>) -> Result {
    if matches!(hook, Hook::Added(_) | Hook::Edited(_) | Hook::Left(_)) {
        game.table_mut().keep_definitions();
    }
    game.on(hook, log)?;
    run_agenda(game, log)
}

/// Answers the open question, and plays on to the next.
pub fn answer<G: Game>(game: &mut G, answer: Answer, log: &mut Log<G::Event>) -> Result {
    let answer = typed::read(game, answer)?;
    if game.agenda().asking().is_some() {
        let ask = game.agenda_mut().take_question()?;
        game.answer(ask, answer, log)?;
    } else if let Some(toss) = game.agenda_mut().take_toss() {
        let sum = toss.roll(answer.dice(), &mut game.table_mut().source)?;
        log.table(TableEvent::Tossed(toss, sum));
    } else if game.agenda_mut().take_unknown().is_some() {
        // A missing value that is passed over keeps its default.
    } else {
        refuse!("no question is open");
    }
    run_agenda(game, log)
}

fn deal<G: Game>(game: &mut G, log: &mut Log<G::Event>) -> Result {
    let table = game.table();
    if table.round.has_begun() {
        refuse!("{} is under way: `next` goes on, and `end` stops the fight", table.round);
    } else if table.roster.iter().all(|one| one.away) {
        refuse!("there is nobody in the fight yet: `add` someone first");
    }
    notify(game, Hook::FightStarts, log)
}

fn end<G: Game>(game: &mut G, log: &mut Log<G::Event>) -> Result {
    let table = game.table_mut();
    table.round = Round(0);
    table.roster.reset_uses(Per::Fight);
    for one in table.roster.iter_mut() {
        one.effects.retain(|effect| G::Stats::outlasts_fight(&effect.does));
    }
    log.table(TableEvent::Ended);
    notify(game, Hook::FightEnds, log)
}

fn set<G: Game>(game: &mut G, edited: Vec<Combatant<G::Stats>>, values: String, log: &mut Log<G::Event>) -> Result {
    let roster = &mut game.table_mut().roster;
    let who = edited.iter().map(|one| one.id).collect::<Vec<_>>();
    let mut hidden = Vec::new();
    let mut revealed = Vec::new();
    let mut turned = Vec::new();
    for one in edited {
        roster.check_name(&one.name, one.id)?;
        let old = roster.get_mut(one.id)?;
        if one.hidden != old.hidden {
            if one.hidden { &mut hidden } else { &mut revealed }.push(one.id);
        }
        if one.side != old.side {
            turned.push(one.id);
        }
        *old = one;
    }
    if !values.is_empty() {
        log.table(TableEvent::Set { who: who.clone(), values });
    }
    if !hidden.is_empty() {
        log.table(TableEvent::Hidden(hidden));
    }
    if !revealed.is_empty() {
        log.table(TableEvent::Revealed(revealed));
    }
    if let Some(&first) = turned.first().filter(|_| !game.table().fought) {
        log.note(first, "has changed sides, which refills nothing: `session` does");
    }
    for id in who {
        notify(game, Hook::Edited(id), log)?;
    }
    Ok(())
}

fn arm<G: Game>(game: &mut G, armed: Vec<(Id, WeaponOf<G>)>, log: &mut Log<G::Event>) -> Result {
    if let Some((_, weapon)) = armed.first() {
        log.table(TableEvent::Armed { who: armed.iter().map(|(id, _)| *id).collect(), weapon: weapon.name.clone() });
    }
    for (id, weapon) in armed {
        let weapons = Arc::make_mut(&mut game.table_mut().roster.get_mut(id)?.weapons);
        match weapons.iter_mut().find(|held| held.name.is(&weapon.name)) {
            Some(held) => *held = weapon,
            None => weapons.push(weapon),
        }
    }
    Ok(())
}

fn rename_weapon<G: Game>(game: &mut G, armed: Vec<(Id, WeaponOf<G>)>, name: &Name, log: &mut Log<G::Event>) -> Result {
    if let Some((_, weapon)) = armed.first() {
        let who = armed.iter().map(|(id, _)| *id).collect();
        log.table(TableEvent::Set { who, values: format!("{} is now called {name}", weapon.name) });
    }
    for (id, weapon) in armed {
        let one = game.table_mut().roster.get_mut(id)?;
        if one.weapon(name).is_some() && !weapon.name.is(name) {
            refuse!("{} already has a weapon called {name}", one.name);
        }
        let Some(held) = Arc::make_mut(&mut one.weapons).iter_mut().find(|held| held.name == weapon.name) else {
            refuse!("{} has no weapon called {}", one.name, weapon.name);
        };
        *held = Weapon { name: name.clone(), stats: weapon.stats };
        if let Some(last) = one.last_attack.as_mut().filter(|last| last.weapon == weapon.name) {
            last.weapon = name.clone();
        }
    }
    Ok(())
}

/// Gives someone a state or an effect. What follows from that is left on the agenda.
pub(in crate::engine) fn mark<G: Game>(
    game: &mut G,
    who: Id,
    state: &Name,
    rounds: Option<Rounds>,
    log: &mut Log<G::Event>,
) -> Result {
    log.table(TableEvent::Marked { who, state: state.clone(), rounds });
    if let Some(state) = G::state_named(state) {
        return game.on(Hook::State { who, state, on: true, rounds }, log);
    }
    let until = rounds.map(|rounds| last_round(game, who, rounds));
    let effects = &mut game.table_mut().roster.get_mut(who)?.effects;
    match effects.iter_mut().find(|effect| effect.name.is(state)) {
        Some(effect) => effect.until = until.or(effect.until),
        None => effects.push(Effect { name: state.clone(), until, on: None, does: Default::default() }),
    }
    game.on(Hook::Marked { who, effect: state.clone() }, log)
}

/// Gives the round in which an effect ends. Its rounds are the bearer's own turns, so one that is over does not count.
pub fn last_round<G: Game>(game: &G, bearer: Id, rounds: Rounds) -> Round {
    let has_acted = game.queue().iter().any(|slot| slot.progress == Progress::Done && slot.members.contains(&bearer));
    let now = game.table().round;
    if has_acted { now.next() } else { now }.last_of(rounds)
}

/// Takes a state or an effect away. What follows from that is left on the agenda.
pub(in crate::engine) fn clear<G: Game>(game: &mut G, who: Id, state: &Name, log: &mut Log<G::Event>) -> Result {
    log.table(TableEvent::Cleared { who, state: state.clone() });
    game.table_mut().roster.get_mut(who)?.effects.retain(|effect| !effect.name.is(state));
    if let Some(state) = G::state_named(state) {
        game.on(Hook::State { who, state, on: false, rounds: None }, log)?;
    }
    Ok(())
}
