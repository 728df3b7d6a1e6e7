//! Asking for a party member's value that nobody entered.

use serde::{Deserialize, Serialize};

use crate::engine::{
    Command, Game, Id, Name, Names, Prompt, Question, QuestionKind, Refusal, Result, Side, Text, Tone,
    language::{Asked, FieldValue},
};

/// One of a combatant's values, by the key that `set` gives it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unknown {
    who: Id,
    key: Name,
}

impl Unknown {
    pub fn new(who: Id, key: Name) -> Self {
        Self { who, key }
    }

    fn value<G: Game>(&self, game: &G) -> Option<FieldValue> {
        G::grammar().stats.value(&game.roster().find(self.who)?.stats, &self.key, game.roster())
    }

    /// Says whether the value is a party member's, and is still only assumed.
    pub fn is_missing<G: Game>(&self, game: &G) -> bool {
        game.roster().side(self.who) == Side::Party && matches!(self.value(game), Some(FieldValue::Assumed(_)))
    }

    pub fn question(&self) -> Question {
        Question { word: "value", kind: QuestionKind::Value, about: self.who }
    }

    pub fn prompt<G: Game>(&self, game: &G) -> Option<Prompt> {
        let field = G::grammar().stats.taking(&self.key)?;
        let (FieldValue::Assumed(value) | FieldValue::Entered(value)) = self.value(game)? else { return None };
        let (what, detail) = match field.asked {
            Asked::ByKey => (self.key.replace('_', " "), vec![Text::of(Tone::Dim, field.param.doc)]),
            Asked::As(what) => (what.into(), Vec::new()),
            Asked::AsDie => (format!("{} die", self.key.capitalised()), Vec::new()),
        };
        Some(Prompt { detail, ..Prompt::value(game.roster().name(self.who), &what, value) })
    }

    /// Builds the command that enters the GM's answer.
    pub fn entered<G: Game>(&self, game: &G, answer: &str) -> Result<Command<G>> {
        let is_die = G::grammar().stats.taking(&self.key).is_some_and(|field| field.asked == Asked::AsDie);
        let value = if is_die && answer.parse::<u8>().is_ok() { format!("d{answer}") } else { answer.into() };
        // A refusal is made anew, since it points into a command that the GM never saw.
        G::grammar().set_one(game, game.get(self.who)?, &self.key, &value).map_err(Refusal::new)
    }
}
