//! Answering a roll with the table's own dice.

use crate::engine::{Answer, Command, Game, Id, Present, Result, Said, Side, Wanted, refuse};

/// How a game's rolls are made at the table.
pub trait TypedRolls: Present {
    /// Gives the dice that could be typed at a question, if there are any.
    fn wanted(&self, ask: &Self::Ask) -> Result<Option<Wanted>>;

    /// Gives the dice that are typed in one of the game's own commands.
    fn said(_command: &Self::Command) -> Option<&Said> {
        None
    }

    /// Says whose dice to expect for damage that the GM gives by hand. It names no attacker, so they are the party's
    /// if it hurts a foe, or anyone else on a hero's turn.
    fn likely_dealer(&self, target: Id) -> Side {
        let is_hero = |who| self.roster().side(who) == Side::Party;
        let by_hero = !is_hero(target) || self.actor(None).is_some_and(|actor| actor != target && is_hero(actor));
        if by_hero { Side::Party } else { Side::Foe }
    }
}

impl<G: Game> Command<G> {
    /// Gives the dice that are typed in it, if there are any.
    pub fn said(&self) -> Option<&Said> {
        match self {
            Self::Answer(Answer::Said(said)) => Some(said),
            Self::Own(command) => G::said(command),
            _ => None,
        }
    }

    /// Gives the dice that it is typed for at the open question, if it has any typed.
    pub fn typed_for(&self, game: &G) -> Option<Wanted> {
        self.said().and_then(|_| wanted(game).ok())
    }

    /// Says why its dice look like a slip at the open question, if they do.
    pub fn doubt(&self, game: &G) -> Option<String> {
        self.typed_for(game)?.doubt(self.said()?)
    }
}

fn wanted<G: Game>(game: &G) -> Result<Wanted> {
    if let Some(toss) = game.agenda().toss() {
        return Ok(Wanted::sum(&toss.dice));
    }
    let wanted = game.agenda().asking().map(|ask| game.wanted(ask)).transpose()?;
    let Some(wanted) = wanted.flatten() else { refuse!("no roll is waiting to be made") };
    Ok(wanted)
}

/// Reads what the table said against the open question's dice. Any other answer stays as it is.
#[inline]
pub(super) fn read<G: Game>(game: &mut G, answer: Answer) -> Result<Answer> {
    let Answer::Said(said) = &answer else { return Ok(answer) };
    wanted(game)?.read(said, &mut game.table_mut().source).map(Answer::Dice)
}
