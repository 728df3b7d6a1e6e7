//! Typed commands.

use std::sync::Arc;

use crate::{
    dice::Card,
    engine::{
        Combatant, Game, Id, Name, Newcomer, QuestionKind, Rounds, Rules, Said, Side, Stats, Toss, Typed, Weapon,
        players::players_choice,
    },
};

pub type WeaponOf<G> = Weapon<<<G as Rules>::Stats as Stats>::Weapon>;

/// A parsed command. It carries ids and values, never text to be looked up.
#[derive(Clone)]
pub enum Command<G: Rules> {
    Add(Box<Newcomer<G::Stats>>),
    /// Adds characters from a file or the library.
    Enlist(Vec<Newcomer<G::Stats>>),
    /// Adds one side of another fight.
    Bring(Box<G>, Side),
    /// Replaces combatants with edited copies. `values` says what changed.
    Set {
        edited: Vec<Combatant<G::Stats>>,
        values: String,
    },
    Remove(Vec<Id>),
    /// Adds or changes a weapon for each, and then gives it the new name if there is one.
    Arm(Vec<(Id, WeaponOf<G>)>, Option<Name>),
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
    Toss(Toss),
    /// Works out the chances of an attack, which is not made.
    Odds {
        by: Id,
        attack: Box<Self>,
    },
    /// Takes defaults until no question is open.
    Ok,
    Answer(Answer),
    /// Takes the default of a player's choice, and notes that their answer is owed.
    Later,
    /// Answers a [`QuestionKind::Value`].
    Value(String),
    Deal,
    Next,
    End,
    Session,
    /// A command that only this game has.
    Own(G::Command),
}

/// How a question is settled, unless by a command of the game's own.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Answer {
    /// The default spends nothing, and lets the program roll or draw.
    Default,
    /// The table's dice answer a [`QuestionKind::Roll`].
    Dice(Typed),
    /// The same as the table said them. The engine reads them, so a game only sees [`Self::Dice`].
    Said(Said),
    /// A card from a real deck answers a [`QuestionKind::Card`].
    Card(Card),
}

impl Answer {
    #[inline]
    pub fn dice(&self) -> Option<Typed> {
        if let Self::Dice(typed) = self { Some(typed.clone()) } else { None }
    }

    #[inline]
    pub fn card(self) -> Option<Card> {
        if let Self::Card(card) = self { Some(card) } else { None }
    }
}

/// Something that the engine has done its part of, and that a game with the states `S` must respond to.
#[derive(Debug, Clone)]
pub enum Hook<S> {
    /// Round 1 is to start.
    FightStarts,
    /// The turn is over, in a round that is under way.
    TurnEnds,
    /// The round is 0 again, and timed effects are gone.
    FightEnds,
    SessionStarts,
    Added(Vec<Id>),
    /// Someone is back from being away.
    Returned(Id),
    /// Some were removed, or are away.
    Left(Vec<Id>),
    /// Someone's values were changed by hand.
    Edited(Id),
    /// A state is to be put on someone, or taken off.
    State {
        who: Id,
        state: S,
        on: bool,
        rounds: Option<Rounds>,
    },
    /// A word that is no state has been put on someone as an effect.
    Marked {
        who: Id,
        effect: Name,
    },
    /// The source has a new seed, so anything else that foretells the future must be shuffled.
    Reseeded,
    /// This JSON is to replace the tables of a rule set that has any.
    Tables(String),
}

/// How a command stands to an open question.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It waits until no question is open.
    Action,
    /// It needs its own question to be open. The words say what that takes, for when it is not.
    Answer(&'static str),
    /// It leaves the question open.
    Aside,
}

impl<G: Game> Command<G> {
    pub fn is_own(&self) -> bool {
        matches!(self, Self::Own(_))
    }

    pub fn role(&self) -> Role {
        match self {
            Self::Add(_)
            | Self::Enlist(_)
            | Self::Set { .. }
            | Self::Note { .. }
            | Self::QueueDice(_)
            | Self::Odds { .. } => Role::Aside,
            Self::Answer(Answer::Dice(_) | Answer::Said(_)) => Role::Answer("no roll is waiting to be made"),
            Self::Answer(Answer::Card(_)) => Role::Answer("no card is waiting to be drawn"),
            Self::Later => Role::Answer("no choice is waiting for a player"),
            Self::Ok | Self::Answer(Answer::Default) | Self::Value(_) => Role::Answer("nothing is being asked"),
            Self::Own(command) => G::role(command),
            _ => Role::Action,
        }
    }

    /// Says whether this answers the game's open question.
    pub fn answers(&self, game: &G) -> bool {
        game.question().is_some_and(|question| match self {
            Self::Ok | Self::Answer(Answer::Default) => true,
            Self::Answer(Answer::Dice(_) | Answer::Said(_)) => matches!(question.kind, QuestionKind::Roll(_)),
            Self::Answer(Answer::Card(_)) => question.kind == QuestionKind::Card,
            Self::Later => players_choice(game).is_some(),
            Self::Value(_) => question.kind == QuestionKind::Value,
            Self::Own(command) => game.agenda().asking().is_some_and(|ask| game.is_answered_by(ask, command)),
            _ => false,
        })
    }
}
