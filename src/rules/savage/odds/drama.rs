//! The chance of finishing a Dramatic Task in time.
//!
//! It is worked backwards from the last roll. Each worker rolls once a round as they last did, with no Benny or
//! Support. Each later card comes from a whole deck, and a Club is sat out whenever that is the better bet.

use crate::{
    engine::{Order, Progress, Result, Rounds, Rules, Weighted, sort_short},
    rules::savage::{
        Savage,
        model::{Check, Drama, Outcome, Purpose, TN, Tokens, Worker},
        play::{drama::CLUB_PENALTY, modifiers::JOKER_BONUS},
    },
};

const CLUB_CHANCE: f64 = 13.0 / 54.0;
const JOKER_CHANCE: f64 = 2.0 / 54.0;

/// The chance of finishing from each number of tokens short of the goal.
struct Prospects(Vec<f64>);

impl Prospects {
    fn of(&self, tokens: Tokens) -> f64 {
        self.0.get(usize::from(tokens.0)).copied().unwrap_or(1.0)
    }

    fn rolling(&self, tokens: Tokens, roll: &Weighted<Outcome>, on_club: bool) -> f64 {
        roll.mean(|outcome| if on_club && !outcome.is_success() { 0.0 } else { self.of(tokens.after(outcome)) })
    }

    fn rolling_or_waiting(&self, tokens: Tokens, roll: &Weighted<Outcome>, on_club: bool) -> f64 {
        self.rolling(tokens, roll, on_club).max(self.of(tokens))
    }

    /// Goes back by one roll. `chance` gives the chance from before it, for a number of tokens.
    fn before(&self, chance: impl Fn(Tokens) -> f64) -> Self {
        Self((0..=u8::MAX).take(self.0.len()).map(Tokens).map(chance).collect())
    }
}

impl Worker {
    fn check(&self) -> Check {
        Check::action(self.who, self.using.clone(), Purpose::Drama, self.modifier)
    }
}

impl Savage {
    /// Gives the chance of reaching the goal, once someone has shown how they go about it.
    pub fn chance_of_drama(&self) -> Option<f64> {
        let drama = self.open_drama().filter(|drama| !drama.workers.is_empty())?;
        Some(self.prospects(drama, None).ok()?.of(drama.tokens))
    }

    /// Gives the chance of reaching the goal if this roll is made now.
    pub(super) fn chance_of_drama_with(&self, check: &Check, roll: &Weighted<Outcome>) -> Result<f64> {
        let Some(drama) = self.open_drama() else { return Ok(0.0) };
        Ok(self.prospects(drama, Some(check))?.rolling(drama.tokens, roll, self.has_club(check.who)))
    }

    /// Works out the prospects with every roll that is to come, besides one that is being made.
    fn prospects(&self, drama: &Drama, being_made: Option<&Check>) -> Result<Prospects> {
        let is_working = |worker: &&Worker| self.roster().is(worker.who, |one| one.is_standing());
        let mut workers: Vec<_> = drama.workers.iter().filter(is_working).collect();
        sort_short(&mut workers, |worker| self.card_of(worker.who));

        let mut later = Self { order: Order::default(), ..self.clone() };
        later.table.roster.iter_mut().for_each(|one| one.stats.calm_down());
        let mut later_rolls = Vec::new();
        for worker in &workers {
            let with = |bonus| later.rolls(&worker.check(), |roll| roll.against(TN - bonus));
            later_rolls.push([with(0)?, with(CLUB_PENALTY)?, with(JOKER_BONUS)?]);
        }

        let in_rounds = self.table.round.has_begun();
        let mut prospects = Prospects(vec![0.0; drama.goal.0.into()]);
        for _ in 0..(drama.rounds_left - Rounds(in_rounds.into())).0 {
            for [plain, club, joker] in &later_rolls {
                prospects = prospects.before(|tokens| {
                    (1.0 - CLUB_CHANCE - JOKER_CHANCE) * prospects.rolling_or_waiting(tokens, plain, false)
                        + CLUB_CHANCE * prospects.rolling_or_waiting(tokens, club, true)
                        + JOKER_CHANCE * prospects.rolling_or_waiting(tokens, joker, false)
                });
            }
        }
        for worker in workers {
            let has_turn = matches!(self.order.progress(worker.who), Some(Progress::Acting | Progress::Waiting))
                || self.get(worker.who)?.stats.hold;
            if has_turn && !worker.has_rolled && being_made.is_none_or(|check| check.who != worker.who) {
                let roll = self.rolls(&worker.check(), |roll| roll.against(TN))?;
                let on_club = self.has_club(worker.who);
                prospects = prospects.before(|tokens| prospects.rolling_or_waiting(tokens, &roll, on_club));
            }
        }
        Ok(prospects)
    }
}
