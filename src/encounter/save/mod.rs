//! A fight as it is saved. `docs/saves.md` describes the format, and how to change it.

mod format;
mod log;
mod migrate;
mod step;
mod summary;
#[cfg(test)]
mod tests;

pub use format::{BadSave, older_format};
pub use log::lasting_hash;
pub use step::{Step, StepKind};
pub use summary::FightSummary;
