//! Recaps on disk, and how far each fight has been exported.
//!
//! That is kept apart from the fight, so that exporting needs no lock and is not a step to undo.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{At, Home, Result, file, home::slug};
use crate::{
    encounter::{Encounter, LogRange},
    export::{Format, Readers},
};

impl Home {
    /// A bookmark has the mark of each exported step on a line, so the steps taken after an undo are seen to be new.
    fn bookmark(&self, fight: &Path, readers: Readers) -> PathBuf {
        self.data.join("exported").join(format!("{}.{readers}", file::key_of(fight)))
    }

    /// Gives the part of the log that these readers have not had.
    pub fn unexported(&self, fight: &Path, encounter: &Encounter, readers: Readers) -> LogRange {
        let exported = fs::read_to_string(self.bookmark(fight, readers)).unwrap_or_default();
        LogRange::After(exported.lines().zip(encounter.step_marks()).take_while(|(then, now)| then == now).count())
    }

    /// Records that these readers have had the whole log so far.
    pub fn mark_exported(&self, fight: &Path, encounter: &Encounter, readers: Readers) -> Result<()> {
        let (path, marks) = (self.bookmark(fight, readers), encounter.step_marks().collect::<Vec<_>>().join("\n"));
        fs::create_dir_all(file::folder_of(&path)).and_then(|()| fs::write(&path, marks)).at(&path)
    }

    /// Keeps a copied recap, in place of the one copied before.
    pub fn keep_copied(&self, text: &str) -> Result<PathBuf> {
        let path = self.data.join("last-copied.txt");
        fs::create_dir_all(&self.data).and_then(|()| fs::write(&path, text)).at(&path).map(|()| path)
    }

    /// Writes a recap to a file that did not exist.
    pub fn write_recap(&self, encounter: &Encounter, readers: Readers, format: Format, text: &str) -> Result<PathBuf> {
        let stem = format!("{}-{readers}", slug(&encounter.title));
        file::create_as(&self.data.join("recaps"), &stem, format.extension(), text.as_bytes())
    }
}
