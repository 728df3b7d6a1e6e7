//! Where a fight stops for the GM.

use serde::{Deserialize, Serialize};

use crate::engine::{Id, Modifiers, Shown, Side, Text};

/// An open question, as far as is needed to decide whether to wait at it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Question {
    /// Its name in the report, such as `soak`.
    pub word: &'static str,
    pub kind: QuestionKind,
    /// Whose panel to show with it.
    pub about: Id,
}

/// What sort of question it is, which decides who waits at it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum QuestionKind {
    /// This side's dice are about to be rolled, and could be typed instead.
    Roll(Side),
    /// A card is about to be drawn, and could come from a real deck instead.
    Card,
    /// A party member's value that nobody entered is about to decide a result.
    Value,
    /// A choice that a script gives up front or not at all, and that the tracker asks lest it be missed.
    Reminder,
    /// A choice that the rules only permit. Nothing waits for it, but it can be taken up after.
    Offer,
    /// A choice that the rules give but that is hardly ever wanted. The tracker makes it an offer.
    RarelyWanted,
    /// A choice that the next command may pass over.
    Choice,
    /// A choice whose default harms someone.
    MustAnswer,
}

/// An open question in words.
#[derive(Debug, Clone, PartialEq)]
pub struct Prompt {
    pub title: Text,
    /// The working behind it, a line an item.
    pub detail: Vec<Text>,
    /// The chances that hang on it, if they are known.
    pub odds: Text,
    /// What the default does.
    pub default: String,
    /// The command that Enter gives, where that does more than take the default.
    pub enter: Option<String>,
    /// The default would cost a hero's life, so it is among the choices and Enter does not take it.
    pub is_fatal: bool,
    pub choices: Vec<Choice>,
    pub former_key: Option<FormerKey>,
    pub entry: Option<TypedAnswer>,
}

/// An answer that takes one key.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choice {
    pub key: char,
    pub label: String,
    /// What it spends, if anything.
    pub price: Option<String>,
    pub line: String,
}

/// A key that a choice had in an earlier release. It is not listed, and works only where it could mean nothing else.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FormerKey {
    pub key: char,
    /// The key that the choice has now.
    pub now: char,
    /// The next question may give the key another meaning.
    pub clashes: bool,
}

/// An answer that is typed, and becomes a command when `prefix` is put before it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TypedAnswer {
    pub kind: AnswerKind,
    pub label: String,
    pub prefix: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AnswerKind {
    Number,
    Card,
    /// These are dice at a question whose digits are choices, so `=` starts them.
    Faces,
}

const ROLLED: &str = "rolled ";

impl TypedAnswer {
    /// Makes the command. In place of dice, `22t` is a total with its modifiers already added.
    pub fn line(&self, typed: &str) -> String {
        match typed.strip_suffix('t').filter(|_| self.prefix == ROLLED) {
            Some(total) => format!("total {total}"),
            None => format!("{}{typed}", self.prefix),
        }
    }

    pub fn takes_dice(&self) -> bool {
        self.prefix == ROLLED || self.kind == AnswerKind::Faces
    }

    /// Says whether a key starts typing it.
    pub fn starts_with(&self, key: char) -> bool {
        match self.kind {
            AnswerKind::Number => key.is_ascii_digit(),
            AnswerKind::Card => key.is_ascii_digit() || "akqjtrb".contains(key.to_ascii_lowercase()),
            AnswerKind::Faces => key == '=',
        }
    }

    /// Names the keys that start typing it.
    pub fn keys(&self) -> &'static str {
        match self.kind {
            AnswerKind::Number => "0-9",
            AnswerKind::Card => "type",
            AnswerKind::Faces => "=",
        }
    }
}

impl Prompt {
    /// In every game, this key accepts the worst: a bust, or a hero's death.
    pub const WORST: char = 'x';

    /// Moves the default from Enter to a key of its own.
    pub fn fatal(self) -> Self {
        let default = self.default.clone();
        Self { is_fatal: true, ..self.choice(Self::WORST, default, "ok once") }
    }

    /// Says whether a key belongs to the question while it is open.
    pub fn takes(&self, key: char) -> bool {
        self.choices.iter().any(|choice| choice.key == key) || self.entry.iter().any(|entry| entry.starts_with(key))
    }

    pub fn new(title: Text, default: impl Into<String>) -> Self {
        Self {
            title,
            detail: Vec::new(),
            odds: Text::new(),
            default: default.into(),
            enter: None,
            is_fatal: false,
            choices: Vec::new(),
            former_key: None,
            entry: None,
        }
    }

    /// Asks for a roll. `typed` says which dice to type.
    pub fn roll(title: Text, typed: &str) -> Self {
        Self::new(title, "roll it for me").number(typed, ROLLED)
    }

    /// Asks for the card that someone is about to draw.
    pub fn card(whose: Text) -> Self {
        let entry =
            TypedAnswer { kind: AnswerKind::Card, label: "the card, such as kh, 10s or rj".into(), prefix: "card " };
        Self { entry: Some(entry), ..Self::new(Text::new().plain("Card for ").then(whose), "draw it for me") }
    }

    /// Asks for a value that nobody entered. Enter confirms `assumed`, so it is not asked again.
    pub fn value(whose: Text, what: &str, assumed: impl std::fmt::Display) -> Self {
        let title = Text::new().plain("What is ").then(whose).plain(format_args!("'s {what}?"));
        let prompt = Self::new(title, assumed.to_string()).number("type it, and it is remembered", "value ");
        Self { enter: Some(format!("value {assumed}")), ..prompt }
    }

    pub fn choice(mut self, key: char, label: impl Into<String>, line: impl Into<String>) -> Self {
        self.choices.push(Choice { key, label: label.into(), price: None, line: line.into() });
        self
    }

    pub fn priced_choice(
        mut self,
        key: char,
        label: impl Into<String>,
        price: String,
        line: impl Into<String>,
    ) -> Self {
        self.choices.push(Choice { key, label: label.into(), price: Some(price), line: line.into() });
        self
    }

    pub fn number(mut self, label: &str, prefix: &'static str) -> Self {
        self.entry = Some(TypedAnswer { kind: AnswerKind::Number, label: label.into(), prefix });
        self
    }
}

/// A roll made with the table's own dice.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Typed {
    /// What the dice showed. Modifiers are still to be added.
    Rolled(i16),
    /// The final result.
    Total(i16),
    /// The game's worst result, such as a Critical Failure.
    Botch,
    /// What each die showed, or dice of which the program rolled a part. Modifiers are still to be added.
    Shown(Box<Shown>),
}

impl Typed {
    /// Gives what the dice count as before any modifier, if that was said.
    pub fn natural(&self) -> Option<i16> {
        match self {
            Self::Rolled(showing) => Some(*showing),
            Self::Shown(shown) => Some(shown.counts),
            Self::Total(_) | Self::Botch => None,
        }
    }

    /// Gives the dice that are added to that.
    pub fn added(&self) -> Modifiers {
        if let Self::Shown(shown) = self { shown.added.clone() } else { Modifiers::default() }
    }
}
