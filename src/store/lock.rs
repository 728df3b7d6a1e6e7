//! One writer to a fight at a time.

use std::{
    fs::{self, File, TryLockError},
    io::Write,
    path::{Path, PathBuf},
};

use super::{Result, failure, file::folder_of};

/// Held on a file beside the fight, since saving replaces the fight's own. The system lets go of it
/// when the process dies, so a crash leaves nothing to clean up.
#[derive(Debug)]
pub struct Lock(Option<(PathBuf, File)>);

impl Lock {
    /// Where no lock can be made, such as in a read-only folder, play goes on without one.
    pub fn take(fight: &Path) -> Result<Self> {
        let real = fs::canonicalize(fight).unwrap_or_else(|_| fight.into());
        let path = folder_of(&real).join(format!(".{}.lock", real.file_name().unwrap_or_default().to_string_lossy()));
        let Ok(mut file) = File::options().append(true).create(true).open(&path) else { return Ok(Self(None)) };
        match file.try_lock() {
            // Its holder removed it while we were opening it, so another could lock a new one.
            Ok(()) if !is_at(&file, &path) => Self::take(fight),
            Ok(()) => {
                file.set_len(0).and_then(|()| write!(file, "{}", holder())).ok();
                Ok(Self(Some((path, file))))
            }
            Err(TryLockError::WouldBlock) => {
                let process = fs::read_to_string(&path)
                    .map(|holder| format!(" ({})", holder.chars().take(200).collect::<String>()))
                    .unwrap_or_default();
                failure(fight, format!("it is open in another highcard{process}; quit that one first"))
            }
            Err(TryLockError::Error(_)) => Ok(Self(None)),
        }
    }
}

/// `process 412, of sam`, for whoever is turned away.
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
