//! The nouns of the Risk game: all that is saved. Nothing here knows how a fight is played.

mod agenda;
mod attack;
mod character;
mod consequence;
mod event;
mod figures;
mod pool;
mod weapon;
mod words;

pub use agenda::*;
pub use attack::*;
pub use character::*;
pub use consequence::*;
pub use event::*;
pub use figures::*;
pub use pool::*;
pub use weapon::*;
pub use words::*;
