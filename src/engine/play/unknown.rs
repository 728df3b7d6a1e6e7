//! Asking for a party member's value that nobody entered, by the name of its field.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::engine::{Game, Id, Log, Names, Prompt, Question, QuestionKind, Result, Side, Text, Tone, step};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unknown {
    who: Id,
    key: Cow<'static, str>,
}

impl Unknown {
    pub fn new(who: Id, key: &'static str) -> Self {
        Self { who, key: key.into() }
    }

    /// Whether the value is a party member's, and is still marked with a `?`.
    pub fn is_missing<G: Game>(&self, game: &G) -> bool {
        game.roster().side(self.who) == Side::Party && self.shown(game).ends_with('?')
    }

    fn shown<G: Game>(&self, game: &G) -> String {
        game.roster().find(self.who).and_then(|one| G::grammar().show(game, one, &self.key)).unwrap_or_default()
    }

    pub fn question(&self) -> Question {
        Question { word: "value", kind: QuestionKind::Value, about: self.who }
    }

    pub fn prompt<G: Game>(&self, game: &G) -> Prompt {
        let (whose, what) = (game.roster().name(self.who), self.key.replace('_', " "));
        let detail = G::grammar().doc_of(&self.key).map(|doc| Text::of(Tone::Dim, doc)).into_iter().collect();
        Prompt { detail, ..Prompt::value(whose, &what, self.shown(game).trim_end_matches('?')) }
    }

    /// Sets it, as `set` would.
    pub fn enter<G: Game>(&self, game: &mut G, text: &str, log: &mut Log<G::Event>) -> Result {
        let name = crate::engine::language::keys::name_of(game.roster().get(self.who)?);
        let line = format!("set {name} {}={}", self.key, crate::engine::language::quote(text));
        // The place of a mistake would be in this line, which the GM never saw.
        let command = G::grammar().parse(game, &line).map_err(crate::engine::Refusal::new)?;
        step(game, command, log)
    }
}
