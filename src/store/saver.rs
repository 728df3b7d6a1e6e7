//! Saving in the background, so that no key waits for the disk.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

use super::{Lock, file};
use crate::encounter::Encounter;

const RETRY_AFTER: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Status {
    /// The newest revision is synced to disk.
    Saved,
    Saving,
    /// With the reason. It is being tried again.
    Failed(String),
}

/// The one writer of one fight's file. It writes the newest revision and skips those before it.
#[derive(Debug)]
pub struct Saver {
    shared: Arc<Shared>,
    _lock: Lock,
}

#[derive(Debug)]
struct Shared {
    path: PathBuf,
    desk: Mutex<Desk>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct Desk {
    waiting: Option<Encounter>,
    writing: bool,
    failure: Option<String>,
    closed: bool,
}

impl Saver {
    /// `notify` is called from the writer's thread when the status may have changed.
    pub fn start(path: PathBuf, lock: Lock, notify: impl Fn() + Send + 'static) -> Self {
        let shared = Arc::new(Shared { path, desk: Mutex::default(), changed: Condvar::new() });
        let writer = Arc::clone(&shared);
        thread::spawn(move || writer.work(&notify));
        Self { shared, _lock: lock }
    }

    pub fn path(&self) -> &Path {
        &self.shared.path
    }

    pub fn save(&self, encounter: Encounter) {
        self.shared.desk().waiting = Some(encounter);
        self.shared.changed.notify_all();
    }

    pub fn status(&self) -> Status {
        self.shared.desk().status()
    }

    /// Waits until the newest revision is saved or has failed, but no longer than `limit`.
    pub fn flush(&self, limit: Duration) -> Status {
        let mut desk = self.shared.desk();
        // An old failure deserves one more try.
        desk.failure = None;
        self.shared.changed.notify_all();
        let waited = self.shared.changed.wait_timeout_while(desk, limit, |desk| desk.status() == Status::Saving);
        waited.unwrap_or_else(PoisonError::into_inner).0.status()
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        self.shared.desk().closed = true;
        self.shared.changed.notify_all();
    }
}

impl Desk {
    fn status(&self) -> Status {
        match &self.failure {
            Some(why) => Status::Failed(why.clone()),
            None if self.writing || self.waiting.is_some() => Status::Saving,
            None => Status::Saved,
        }
    }
}

impl Shared {
    fn desk(&self) -> MutexGuard<'_, Desk> {
        self.desk.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, notify: &dyn Fn()) {
        while let Some(encounter) = self.next() {
            // The folder may have been removed, or may not have been possible to make before.
            std::fs::create_dir_all(file::folder_of(&self.path)).ok();
            let failure = file::save(&self.path, &encounter).err().map(|error| error.cause.to_string());
            let mut desk = self.desk();
            let is_news = failure.is_none() || failure != desk.failure;
            if failure.is_some() {
                desk.waiting.get_or_insert(encounter);
            }
            (desk.writing, desk.failure) = (false, failure);
            self.changed.notify_all();
            if is_news {
                notify();
            }
            drop(self.changed.wait_timeout_while(desk, RETRY_AFTER, |desk| desk.failure.is_some() && !desk.closed));
        }
    }

    fn next(&self) -> Option<Encounter> {
        let idle = |desk: &mut Desk| desk.waiting.is_none() && !desk.closed;
        let mut desk = self.changed.wait_while(self.desk(), idle).unwrap_or_else(PoisonError::into_inner);
        desk.writing = !desk.closed;
        desk.waiting.take().filter(|_| !desk.closed)
    }
}
