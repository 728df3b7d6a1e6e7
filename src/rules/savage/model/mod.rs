//! The nouns of Savage Worlds: all that is saved. Nothing here knows how a fight is played.

mod agenda;
mod attack;
mod bennies;
mod check;
mod draw;
mod edges;
mod event;
mod fighter;
mod harm;
mod injury;
mod power;
mod roll;
mod states;
mod switches;
mod traits;
mod weapon;

pub use agenda::*;
pub use attack::*;
pub use bennies::*;
pub use check::*;
pub use draw::*;
pub use edges::*;
pub use event::*;
pub use fighter::*;
pub use harm::*;
pub use injury::*;
pub use power::*;
pub use roll::*;
pub use states::*;
pub use switches::*;
pub use traits::*;
pub use weapon::*;
