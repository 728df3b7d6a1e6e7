//! Floor 1: the seeded source, dice notation and the deck. Knows no game.

mod card;
mod deck;
mod die;
mod notation;
mod source;

pub use card::Card;
pub use deck::{Deck, DeckError, Origin};
pub use die::{Die, Throw};
pub use notation::{Dice, Throws};
pub use source::{BadFace, Source};

/// Text that is not the die, dice or card it should be. The message names the cause.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadNotation(String);
