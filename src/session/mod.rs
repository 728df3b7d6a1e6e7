//! Floor 6: an open fight with its file, its saver and its file commands. The screen and scripts both play
//! through it.

mod file_commands;
mod saving;
#[cfg(test)]
mod tests;

use std::{path::Path, sync::Arc};

pub use saving::spare_folders;

use crate::{
    encounter::{Amended, Applied, Driver, Encounter},
    engine::{Refusal, language::Joining},
    import::Reading,
    store,
    store::{FightFile, Home, Saver},
};

/// A session is one open fight. Every change to the fight passes through it, so none goes unsaved.
#[derive(Debug)]
pub struct Session {
    encounter: Encounter,
    /// A script can run without a home folder, and then has no library and no house rules.
    home: Option<Home>,
    /// A fight that has no file has no saver.
    saver: Option<Arc<Saver>>,
    /// The fight has changed since it was last handed to the saver.
    changed: bool,
}

/// An outcome is what came of a line that was accepted.
#[derive(Debug)]
pub enum Outcome {
    /// The fight took the line by itself.
    Applied(Applied),
    /// A file command was carried out, and the GM should read these notes.
    Notes(Vec<String>),
    /// The tracker asked for an import. Nobody has joined yet, so that the GM can look them over first.
    Read(Vec<Reading>, Joining),
}

/// A failure is why a line was not carried out. The fight is then as it was.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The line itself is at fault.
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Store(#[from] store::Error),
    /// What the line names, such as a file or an entry of the library, cannot be used.
    #[error("{place}: {why}")]
    Unusable { place: String, why: String },
    #[error("there is no home folder; set HIGHCARD_HOME")]
    NoHome,
}

/// Starts a fight from its `new` command, with the GM's house rules if there are any.
pub fn new_fight(line: &str, seed: u64, home: Option<&Home>) -> Result<Encounter, Failure> {
    let mut encounter = Encounter::start(line, seed)?;
    if let Some(home) = home {
        home.house_rule(&mut encounter)?;
    }
    Ok(encounter)
}

/// Does as [`new_fight`] for the tracker, whose fights start with their game's usual options.
pub fn new_tracked_fight(line: &str, seed: u64, home: &Home) -> Result<Encounter, Failure> {
    let mut encounter = new_fight(line, seed, Some(home))?;
    if let Some(options) = encounter.view().usual_options() {
        encounter.apply(options, Driver::Script)?;
    }
    Ok(encounter)
}

impl Session {
    /// Makes a session that saves nowhere.
    pub fn without_file(encounter: Encounter, home: Option<Home>) -> Self {
        Self { encounter, home, saver: None, changed: false }
    }

    /// Opens a saved fight, which the start screen then offers first. The saver calls `notify` after a write.
    pub fn open(path: &Path, home: &Home, notify: impl Fn() + Send + 'static) -> store::Result<Self> {
        let mut file = FightFile::hold(path, Some(home))?;
        let encounter = file.load()?;
        home.remember(path);
        Ok(Self { encounter, home: Some(home.clone()), saver: Some(Saver::start(file, notify).into()), changed: false })
    }

    /// Gives a fight a new file in the GM's folder. If none can be made, play goes on, and the saver keeps trying.
    pub fn create(encounter: Encounter, home: &Home, notify: impl Fn() + Send + 'static) -> store::Result<Self> {
        let created = home.create(&encounter).ok();
        let path = created.clone().unwrap_or_else(|| home.spare_place(&encounter.title));
        let mut file = FightFile::hold(&path, Some(home))?;
        let is_saved = created.is_some() && file.load().is_ok();
        home.remember(&path);
        Ok(Self {
            encounter,
            home: Some(home.clone()),
            saver: Some(Saver::start(file, notify).into()),
            changed: !is_saved,
        })
    }

    /// Opens the fight at `path`, or takes one from `start` if there is no such file yet.
    pub fn open_or_start<E: From<store::Error>>(
        path: &Path,
        home: Option<Home>,
        start: impl FnOnce() -> Result<Encounter, E>,
    ) -> Result<Self, E> {
        let mut file = FightFile::hold(path, home.as_ref())?;
        let is_new = !path.exists();
        let encounter = if is_new { start()? } else { file.load()? };
        Ok(Self { encounter, home, saver: Some(Saver::start(file, || ()).into()), changed: is_new })
    }

    pub fn encounter(&self) -> &Encounter {
        &self.encounter
    }

    /// Finds the latest step's offer again, which a save does not hold.
    pub fn recall_offers(&mut self, driver: Driver) {
        self.encounter.recall_offers(driver);
    }

    /// Carries out one line, whole or not at all, whether or not it needs a file.
    pub fn apply(&mut self, line: &str, driver: Driver) -> Result<Outcome, Failure> {
        match self.encounter.apply(line, driver)? {
            Applied::FileCommand(command) => self.run(command, driver),
            Applied::AmendByFile(amendment) => self.amend(&amendment, driver),
            applied => {
                self.changed |= applied != Applied::Nothing;
                Ok(Outcome::Applied(applied))
            }
        }
    }

    /// Carries out an amendment that the GM has looked over.
    pub fn accept(&mut self, amended: Amended) {
        self.encounter = amended.encounter;
        self.changed = true;
    }

    /// Changes the fight by something other than a line. Any such change adds a step.
    fn change<T>(&mut self, change: impl FnOnce(&mut Encounter) -> T) -> T {
        let steps = self.encounter.steps();
        let outcome = change(&mut self.encounter);
        self.changed |= self.encounter.steps() != steps;
        outcome
    }
}
