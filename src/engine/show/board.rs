//! A game's description of what to show. The screen decides where and how.

use std::{fmt::Display, sync::Arc};

use crate::{
    dice::Card,
    engine::{Group, Id, Label, Name, Side, Text, Tone},
};

/// How far a place in the order has come this round.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Progress {
    Acting,
    Waiting,
    /// It has put off its turn, and may take it at any time.
    Held,
    Done,
}

/// What ranks a place in the queue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Card(Card),
    /// An initiative count.
    Count(i16),
    /// The Action Points that are left.
    Points(i16),
    None,
}

impl Token {
    pub fn is_red(self) -> bool {
        matches!(self, Self::Card(card) if card.is_red())
    }

    pub fn text(self) -> Text {
        match self {
            Self::Card(card) => Text::new().card(card),
            Self::Count(count) | Self::Points(count) => Text::of(Tone::Strong, count),
            Self::None => Text::new(),
        }
    }
}

/// One place in the queue.
#[derive(Debug, Clone, PartialEq)]
pub struct Slot {
    pub token: Token,
    pub members: Vec<Id>,
    pub progress: Progress,
    /// A few words under the name, such as `2 actions`.
    pub remark: Text,
}

impl Slot {
    /// Words the remark for those whose turn it is. `left` words what a lone one may still do.
    pub fn acting_remark<T, D: Display>(able: &[T], is_ready: impl Fn(&T) -> bool, left: impl Fn(&T) -> D) -> Text {
        match (able, able.iter().filter(|one| is_ready(one)).count()) {
            ([], _) => Text::of(Tone::Warn, "cannot act"),
            ([one], _) => Text::of(Tone::Dim, left(one)),
            (_, 0) => Text::of(Tone::Dim, "have acted"),
            (_, ready) => Text::of(Tone::Dim, format_args!("{ready} to act")),
        }
    }
}

/// What is known of a combatant without asking the game.
#[derive(Debug, Clone, PartialEq)]
pub struct CombatantInfo {
    pub id: Id,
    pub label: Label,
    pub name: Name,
    pub side: Side,
    pub group: Option<Group>,
    pub standing: bool,
    /// Whether they are down, as against merely away.
    pub out: bool,
    pub hidden: bool,
    pub armed: bool,
    /// Whether one of their main figures was never entered.
    pub guessed: bool,
    pub note: Option<Arc<str>>,
}

/// The least that is shown of a combatant. It is made for everyone in every frame, so it must be cheap.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Summary {
    /// A mark after the name, such as a Wild Card's star.
    pub badge: Text,
    /// The harm taken, in a few columns, for a member of a group.
    pub brief: Text,
    /// What an attack must beat, in about 12 columns.
    pub defences: Text,
    /// States and effects, most urgent first.
    pub tags: Vec<Text>,
}

impl Summary {
    /// Makes a summary, leaving out the empty tags.
    pub fn new(brief: Text, defences: Text, tags: impl IntoIterator<Item = Text>) -> Self {
        Self { badge: Text::new(), brief, defences, tags: tags.into_iter().filter(|tag| !tag.is_empty()).collect() }
    }
}

/// One combatant's figures.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Panel {
    /// The harm taken and tokens held, in about 14 columns. It is empty for one who is simply up or down.
    pub vitals: Text,
    /// What they have to spend besides, such as Power Points.
    pub pool: Text,
    /// What the open panel has and the figures of a row lack, the most wanted first.
    pub rest: Vec<Text>,
    /// What causes the tags and when they end, where that is not plain.
    pub details: Vec<Text>,
    /// The open panel, in about 34 columns a line. The tags follow it.
    pub lines: Vec<Text>,
    /// A small picture, such as a body, to stand left of the first lines. Its rows are equally wide.
    pub figure: Vec<Text>,
    /// What the picture shows, for a recap.
    pub figure_in_words: Text,
    /// The lines that hold for a whole group of the same kind.
    pub shared: Vec<Text>,
}

impl Panel {
    /// Drops the lines that a game left empty.
    pub fn tidied(mut self) -> Self {
        self.lines.retain(|text| !text.is_empty());
        self.rest.retain(|text| !text.is_empty());
        self.shared.retain(|text| !text.is_empty());
        self
    }

    /// Sets the figure beside some lines of text.
    pub fn beside_figure(&self, lines: Vec<Text>) -> Vec<Text> {
        let mut lines = lines.into_iter();
        let mut rows: Vec<_> =
            self.figure.iter().map(|row| row.clone().plain("  ").then(lines.next().unwrap_or_default())).collect();
        rows.extend(lines);
        rows
    }
}

/// A part of a combatant's full sheet.
#[derive(Debug, Clone, PartialEq)]
pub struct Section {
    pub heading: &'static str,
    pub lines: Vec<Text>,
}

impl Section {
    pub fn new(heading: &'static str, lines: impl IntoIterator<Item = Text>) -> Self {
        Self { heading, lines: lines.into_iter().filter(|line| !line.is_empty()).collect() }
    }
}

impl Text {
    /// Words a statistic as `Parry 6`, or as `Parry 2?` when nobody entered the value.
    pub fn stat(name: &str, value: impl std::fmt::Display, entered: bool) -> Self {
        Self::of(Tone::Dim, name).plain(value).warn(if entered { "" } else { "?" })
    }
}
