//! The nouns of Deadlands: all that is saved. Nothing here knows how a fight is played.

mod agenda;
mod attack;
mod body;
mod character;
mod charts;
mod check;
mod chips;
mod event;
mod round;
mod words;

pub use agenda::*;
pub use attack::*;
pub use body::*;
pub use character::*;
pub use charts::*;
pub use check::*;
pub use chips::*;
pub use event::*;
pub use round::*;
pub use words::*;
