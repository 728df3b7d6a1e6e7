//! One writer to a fight at a time.

use std::{
    fs::{self, File, TryLockError},
    io::Write,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use super::{Result, failure, file::folder_of};

/// The lock is tried this many times, since a watcher holds it for an instant to see whether anyone else does.
const TRIES: u8 = 5;
const BETWEEN_TRIES: Duration = Duration::from_millis(10);

/// A lock keeps other writers from a fight. It is held on a file beside the fight, since saving replaces the
/// fight's own. The system lets go of it when the process dies, so a crash leaves nothing to clean up.
#[derive(Debug)]
pub struct Lock(Option<(PathBuf, File)>);

fn beside(fight: &Path) -> PathBuf {
    let real = fs::canonicalize(fight).unwrap_or_else(|_| fight.into());
    folder_of(&real).join(format!(".{}.lock", real.file_name().unwrap_or_default().to_string_lossy()))
}

impl Lock {
    /// Takes a fight's lock. Where no lock can be made, such as in a read-only folder, play goes on without one.
    pub fn take(fight: &Path) -> Result<Self> {
        let path = beside(fight);
        for _ in 0..TRIES {
            let Ok(file) = File::options().append(true).create(true).open(&path) else { return Ok(Self(None)) };
            match file.try_lock() {
                // Its holder removed it while we were opening it, so another could lock a new one.
                Ok(()) if !is_at(&file, &path) => {}
                Ok(()) => {
                    file.set_len(0).ok();
                    let lock = Self(Some((path, file)));
                    lock.say(Writer::Current);
                    return Ok(lock);
                }
                Err(TryLockError::WouldBlock) => thread::sleep(BETWEEN_TRIES),
                Err(TryLockError::Error(_)) => return Ok(Self(None)),
            }
        }
        let holder: String = fs::read_to_string(&path).unwrap_or_default().chars().take(200).collect();
        let holder = if holder.is_empty() { holder } else { format!(" ({holder})") };
        failure(fight, format!("it is open in another highcard{holder}; quit that one first"))
    }

    /// Tells watchers whether the latest save worked. An empty file means [`Writer::Behind`], since emptying one
    /// works even on a full disk.
    pub fn say(&self, writer: Writer) {
        if let Some(mut file) = self.0.as_ref().map(|(_, file)| file) {
            if writer == Writer::Behind {
                file.set_len(0).ok();
            } else if file.metadata().is_ok_and(|file| file.len() == 0) {
                file.write_all(holder().as_bytes()).ok();
            }
        }
    }
}

/// This is what a fight's lock tells of whoever has it open.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Writer {
    Absent,
    /// Its latest save failed.
    Behind,
    Current,
}

impl Writer {
    pub fn of(fight: &Path) -> Self {
        match File::open(beside(fight)) {
            Ok(file) if matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)) => {
                if file.metadata().is_ok_and(|file| file.len() == 0) { Self::Behind } else { Self::Current }
            }
            _ => Self::Absent,
        }
    }
}

/// Names this process for whoever is turned away, as in `process 412, of sam`.
fn holder() -> String {
    let user = ["USER", "USERNAME"].into_iter().find_map(|name| std::env::var(name).ok());
    format!("process {}{}", std::process::id(), user.map(|user| format!(", of {user}")).unwrap_or_default())
}

#[cfg(unix)]
fn is_at(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    file.metadata().map_or(true, |open| fs::metadata(path).is_ok_and(|named| named.ino() == open.ino()))
}

#[cfg(not(unix))]
fn is_at(_: &File, path: &Path) -> bool {
    path.exists()
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some((path, _)) = &self.0 {
            fs::remove_file(path).ok();
        }
    }
}
