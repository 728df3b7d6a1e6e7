//! Dice that the GM rolls for anything at all. No rule reads them, and the players are not told.

use serde::{Deserialize, Serialize};

use crate::{
    dice::{Dice, Source},
    engine::{Id, Modifiers, Name, Prompt, Question, QuestionKind, Result, Side, Sum, Text, Tone, Typed},
};

/// A toss is some dice, and what they are for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Toss {
    pub dice: Dice,
    pub purpose: Option<Name>,
}

impl Toss {
    pub const QUESTION: Question = Question { word: "roll", kind: QuestionKind::Roll(Side::Foe), about: Id::NOBODY };

    /// Words it, as in `The GM rolls d20 for the wind`.
    pub fn title(&self) -> Text {
        let purpose = self.purpose.as_ref().map(|purpose| format!(" {purpose}")).unwrap_or_default();
        Text::of(Tone::Foe, "The GM").plain(format_args!(" rolls {}{purpose}", self.dice))
    }

    pub fn prompt(&self) -> Prompt {
        Prompt::roll(self.title(), "type the dice's sum")
    }

    pub fn roll(&self, typed: Option<Typed>, source: &mut Source) -> Result<Sum> {
        Sum::of(typed, Modifiers::default().with(self.dice.bonus(), ""), || self.dice.roll(source))
    }
}
