//! A fight as it is saved. `docs/saves.md` describes the format, and how to change it.

mod format;
mod log;
mod migrate;
#[cfg(test)]
mod shape;
mod step;
mod summary;

pub use format::{BadSave, older_format};
pub use log::lasting_hash;
pub use step::{Step, StepKind};
pub use summary::FightSummary;
