//! Getting a session's fight onto the disk, in its own file or else in another.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use super::Session;
use crate::{
    store,
    store::{Saver, Status},
};

/// Lists the folders where a fight may go when its own file cannot be written.
pub fn spare_folders() -> impl Iterator<Item = PathBuf> {
    directories::UserDirs::new().map(|dirs| dirs.home_dir().into()).into_iter().chain([std::env::temp_dir()])
}

impl Session {
    /// Gives the fight's file, which changes if another program writes to it. Without a file the path is empty.
    pub fn path(&self) -> PathBuf {
        self.saver.as_deref().map(Saver::path).unwrap_or_default()
    }

    pub fn status(&self) -> Status {
        match self.saver.as_deref().map(Saver::status) {
            Some(Status::Saved) if self.changed => Status::Saving,
            status => status.unwrap_or(Status::Saved),
        }
    }

    /// Takes what the saver has yet to tell the GM, such as that the fight has moved to another file.
    pub fn take_news(&self) -> Option<String> {
        self.saver.as_ref()?.take_news()
    }

    /// Hands any change to the saver, and does not wait for it. Nothing is written until this is called.
    pub fn save(&mut self) {
        if let Some(saver) = &self.saver
            && std::mem::take(&mut self.changed)
        {
            saver.save(self.encounter.clone());
        }
    }

    /// Saves, and waits up to `limit` for the disk. The error says why the fight is not on it.
    pub fn save_and_wait(&mut self, limit: Duration) -> Result<(), String> {
        self.save();
        if let Some(saver) = &self.saver {
            saver.save_if_deleted(self.encounter.clone());
        }
        match self.saver.as_ref().map(|saver| saver.flush(limit)) {
            None | Some(Status::Saved) => Ok(()),
            Some(Status::Saving) => Err("the disk is not answering".into()),
            Some(Status::Failed(why)) => Err(why),
        }
    }

    /// Writes the fight into a folder, or to a new file, which the start screen then offers first.
    pub fn save_elsewhere(&self, place: &Path) -> store::Result<PathBuf> {
        let path = store::save_elsewhere(&self.encounter, place)?;
        if let Some(home) = &self.home {
            home.remember(&path);
        }
        Ok(path)
    }

    /// Makes a copy that shares the saver, so that the fight as it is now can be saved if this session is lost.
    pub fn stand_in(&self) -> Self {
        Self { encounter: self.encounter.clone(), home: self.home.clone(), saver: self.saver.clone(), ..*self }
    }

    /// Says whether this is a stand-in for the other as that is now.
    pub fn stands_in_for(&self, other: &Self) -> bool {
        self.encounter.is_at_same_state(&other.encounter)
    }

    /// Saves the fight in its own file, or else in a spare folder. Gives any last news, or says what went wrong.
    pub fn close(mut self, limit: Duration) -> Result<Option<String>, String> {
        let Err(why) = self.save_and_wait(limit) else { return Ok(self.take_news()) };
        let own = self.path();
        Err(match spare_folders().find_map(|folder| self.save_elsewhere(&folder).ok()) {
            Some(spare) => format!("{}: {why}. The fight is saved as {} instead", own.display(), spare.display()),
            None => format!("{}: the latest changes are not saved: {why}", own.display()),
        })
    }
}
