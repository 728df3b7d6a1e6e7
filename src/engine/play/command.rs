//! Typed commands.

use std::sync::Arc;

use crate::{
    dice::Card,
    engine::{Combatant, Game, Id, Name, Newcomer, QuestionKind, Rounds, Side, Stats, Typed, Weapon},
};

pub type WeaponOf<G> = Weapon<<<G as Game>::Stats as Stats>::Weapon>;

/// A parsed command. It carries ids and values, never text to be looked up.
#[derive(Clone)]
pub enum Command<G: Game> {
    Add(Newcomer<G::Stats>),
    /// From a file or the library.
    Enlist(Vec<Newcomer<G::Stats>>),
    /// One side of another fight.
    Bring(Box<G>, Side),
    /// Replaces combatants with edited copies. `values` says what changed.
    Set {
        edited: Vec<Combatant<G::Stats>>,
        values: String,
    },
    Remove(Vec<Id>),
    Arm(Vec<(Id, WeaponOf<G>)>),
    Disarm {
        who: Vec<Id>,
        weapon: Name,
    },
    Wield {
        who: Vec<Id>,
        weapon: Name,
    },
    Note {
        who: Id,
        text: Option<Arc<str>>,
    },
    Away(Id),
    Mark {
        who: Vec<Id>,
        state: Name,
        rounds: Option<Rounds>,
    },
    Clear {
        who: Vec<Id>,
        state: Name,
    },
    QueueDice(Vec<u8>),
    /// The chances of an attack, which is not made.
    Odds {
        by: Id,
        attack: Box<Self>,
    },
    /// Takes defaults until no question is open.
    Ok,
    /// Goes to the game more or less as it is.
    Cue(Cue<G>),
}

/// What a game must respond to.
#[derive(Clone)]
pub enum Cue<G: Game> {
    Own(G::Command),
    /// Start round 1.
    Deal,
    /// End the turn. A round has begun.
    Next,
    /// The round is 0 again and timed effects are gone.
    End,
    Session,
    /// Take the open question's default.
    Default,
    /// Answers a [`QuestionKind::Roll`].
    Typed(Typed),
    /// Answers a [`QuestionKind::Card`].
    Card(Card),
    /// Answers a [`QuestionKind::Value`].
    Value(String),
    Added(Vec<Id>),
    /// Back from being away.
    Returned(Id),
    /// Removed, or away.
    Left(Vec<Id>),
    /// Changed by hand.
    Edited(Id),
    /// Put on or take off a state.
    State {
        who: Id,
        state: G::State,
        on: bool,
        rounds: Option<Rounds>,
    },
    /// The source has a new seed, so anything else that foretells the future must be shuffled.
    Reseeded,
    /// Replace the tables of a rule set that has any with this JSON.
    Tables(String),
}

/// How a command stands to an open question.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Waits until no question is open.
    Action,
    /// Needs its own question to be open. With what that takes, to say when it is not.
    Answer(&'static str),
    /// Leaves the question open.
    Aside,
}

impl<G: Game> Command<G> {
    pub fn own(command: G::Command) -> Self {
        Self::Cue(Cue::Own(command))
    }

    pub fn is_own(&self) -> bool {
        matches!(self, Self::Cue(Cue::Own(_)))
    }

    pub fn role(&self) -> Role {
        match self {
            Self::Add(_)
            | Self::Enlist(_)
            | Self::Set { .. }
            | Self::Note { .. }
            | Self::QueueDice(_)
            | Self::Odds { .. } => Role::Aside,
            Self::Cue(Cue::Typed(_)) => Role::Answer("no roll is waiting to be made"),
            Self::Cue(Cue::Card(_)) => Role::Answer("no card is waiting to be drawn"),
            Self::Ok | Self::Cue(Cue::Default | Cue::Value(_)) => Role::Answer("nothing is being asked"),
            Self::Cue(Cue::Own(command)) => G::role(command),
            _ => Role::Action,
        }
    }

    pub fn answers(&self, game: &G) -> bool {
        game.question().is_some_and(|question| match self {
            Self::Ok | Self::Cue(Cue::Default) => true,
            Self::Cue(Cue::Typed(_)) => matches!(question.kind, QuestionKind::Roll(_)),
            Self::Cue(Cue::Card(_)) => question.kind == QuestionKind::Card,
            Self::Cue(Cue::Value(_)) => question.kind == QuestionKind::Value,
            Self::Cue(Cue::Own(command)) => game.answers(command),
            _ => false,
        })
    }
}
