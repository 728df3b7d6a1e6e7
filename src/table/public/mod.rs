//! What the players may know. Everything that is shown to them is made from the types here.

mod audience;
mod stage;
mod told;

pub use audience::Audience;
pub use stage::{Foe, Hero, Sign, Stage, Turn};
pub use told::{Link, Tale, Told};
