//! Playing a fight to its end by the game's own policy, with no history and no text.

use super::{Encounter, fight::Fight};
use crate::engine::{
    Answer, Combatant, Command, Game, Hook, Id, Log, Refusal, Result, Roster, Rounds, Side, Stats, answer, notify, step,
};

/// The number of rounds after which a trial is called off.
pub const ROUND_LIMIT: Rounds = Rounds(50);
/// The most moves in a trial, for each combatant. It only ends a trial whose round cannot be counted any higher.
const MOST_MOVES: usize = 20_000;

/// A fight to play again and again. It shares no memory with another, so threads do not slow each other.
pub struct Simulation(Fight);

/// The worst that befell someone in a trial.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Standing,
    /// They were down at some time, though they may have got up again.
    Down,
    Dead,
}

/// How one trial ended.
pub struct Ending {
    /// The side left standing. If both sides fall, the party has lost.
    pub winner: Option<Side>,
    /// How many rounds it took, counting the one under way at the start.
    pub rounds: Rounds,
    pub fates: Vec<Fate>,
}

impl Encounter {
    /// Copies the fight for trials. Dictated dice and cards are dropped, since they were meant for the GM's next
    /// command.
    pub fn simulation(&self) -> Result<Simulation> {
        let copy = serde_json::to_string(&self.fight).and_then(|state| serde_json::from_str::<Fight>(&state));
        Ok(Simulation(copy.map_err(Refusal::new)?.without_queues()))
    }
}

impl Simulation {
    /// Plays one trial. `watched` are those whose fates are wanted.
    pub fn play(&self, seed: u64, watched: &[Id]) -> Result<Ending> {
        self.0.play_out(seed, watched)
    }
}

/// Gives the side that is left standing, once the other has fallen. Foes are mostly added last.
fn winner_of<S: Stats>(roster: &Roster<S>) -> Option<Side> {
    let stands = |one: &Combatant<S>, side| one.side == side && one.is_standing();
    if !roster.iter().any(|one| stands(one, Side::Party)) {
        return Some(Side::Foe);
    }
    (!roster.iter().rev().any(|one| stands(one, Side::Foe))).then_some(Side::Party)
}

pub fn play_out<G: Game>(mut game: G, seed: u64, watched: &[Id]) -> Result<Ending> {
    let log = &mut Log::unread();
    let first = game.table().round;
    game.agenda_mut().leave_unattended();
    game.table_mut().source.reseed(seed);
    notify(&mut game, Hook::Reseeded, log)?;
    let mut fates: Vec<_> = watched.iter().map(|&who| (who, Fate::Standing)).collect();
    let mut winner = None;

    for _ in 0..MOST_MOVES * game.roster().iter().len() {
        if game.agenda().is_asking() {
            // The engine's own questions are no matter for a game's policy.
            match game.agenda().asking().and_then(|ask| game.choice_at(ask)) {
                Some(choice) => step(&mut game, Command::Own(choice), log)?,
                None => answer(&mut game, Answer::Default, log)?,
            }
            continue;
        }
        for (who, fate) in &mut fates {
            let one = game.get(*who)?;
            if !one.is_standing() {
                *fate = if one.stats.is_dead() { Fate::Dead } else { Fate::Down };
            }
        }
        winner = winner_of(game.roster());
        let round = game.table().round;
        if winner.is_some() || first.through(round) > ROUND_LIMIT {
            break;
        } else if round.has_begun() {
            let command = game.next_move();
            step(&mut game, command, log)?;
        } else {
            game.deal(log)?;
        }
    }
    let last = game.table().round;
    let rounds = if last.has_begun() { first.through(last).min(ROUND_LIMIT) } else { Rounds(0) };
    Ok(Ending { winner, rounds, fates: fates.into_iter().map(|(_, fate)| fate).collect() })
}
