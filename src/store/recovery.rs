//! Getting a fight back: from its backup, from the trash, or by saving it somewhere else.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{
    At, Cause, Error, Home, Listing, Lock, Result, failure,
    fight_file::json,
    file,
    home::{listings, slug, stem},
};
use crate::{
    encounter::{BadSave, Encounter},
    engine::Name,
};

/// Writes a fight into a folder, or to a file that does not exist, and gives the path.
pub fn save_elsewhere(encounter: &Encounter, place: &Path) -> Result<PathBuf> {
    let is_file = place.extension().is_some_and(|extension| extension == "json");
    let (folder, name) = if is_file { (file::folder_of(place), stem(place)) } else { (place, slug(&encounter.title)) };
    file::create(folder, &name, &json(encounter, place)?)
}

impl Home {
    fn backup_of(&self, fight: &Path) -> PathBuf {
        self.data.join("backups").join(format!("{}.json", file::key_of(fight)))
    }

    /// Keeps a copy of a fight's last good save. The fight itself is saved, so a failure here stops nothing.
    pub(super) fn back_up(&self, fight: &Path, text: &str) {
        let backup = self.backup_of(fight);
        let draft = backup.with_extension("draft");
        fs::create_dir_all(file::folder_of(&backup))
            .and_then(|()| fs::write(&draft, text))
            .and_then(|()| fs::rename(draft, backup))
            .ok();
    }

    pub(super) fn drop_backup(&self, fight: &Path) {
        fs::remove_file(self.backup_of(fight)).ok();
    }

    /// Gives the last good save of a fight, if it still opens.
    pub fn backup(&self, fight: &Path) -> Option<Encounter> {
        file::load(&self.backup_of(fight)).ok()
    }

    /// Notes on an error whether it is about a damaged fight that has a backup.
    pub fn offering_backup(&self, mut error: Error) -> Error {
        let is_damage = match &error.cause {
            Cause::Damaged(BadSave::Newer(_)) => false,
            cause => matches!(cause, Cause::Damaged(_) | Cause::NotUnicode(_)),
        };
        error.has_backup = is_damage && self.backup(&error.path).is_some();
        error
    }

    pub fn trash(&self) -> PathBuf {
        self.data.join("deleted")
    }

    /// Lists the deleted fights, newest first.
    pub fn deleted(&self) -> Vec<Listing> {
        listings(&self.trash())
    }

    /// Moves a fight to the trash, as it is.
    pub fn delete(&self, path: &Path) -> Result<()> {
        let _lock = Lock::take(path)?;
        move_into(&self.trash(), path, || self.drop_backup(path)).map(drop)
    }

    pub fn undelete(&self, path: &Path) -> Result<PathBuf> {
        move_into(&self.fights(), path, || ())
    }

    /// Makes a new fight from a backup. The damaged file stays.
    pub fn recover(&self, fight: &Path) -> Result<PathBuf> {
        let Some(mut encounter) = self.backup(fight) else { return failure(fight, "it has no backup") };
        encounter.title = format!("{} (recovered)", encounter.title).parse().unwrap_or(encounter.title);
        self.create(&encounter)
    }

    /// Gets back a deleted fight by its title, or else a fight's backup.
    pub fn restore(&self, typed: &Path) -> Result<PathBuf> {
        let deleted: Vec<_> = self
            .deleted()
            .into_iter()
            .filter_map(|fight| Some((fight.title().parse::<Name>().ok()?, fight.path)))
            .collect();
        match Name::pick(&typed.to_string_lossy(), "deleted fight", deleted.iter().map(|(title, path)| (title, path))) {
            Ok(path) if !typed.is_file() => self.undelete(path),
            _ => self.recover(&self.locate(typed)?),
        }
    }
}

/// Moves a file by copying it, since the folder may be on another disk. `copied` runs before the original goes.
fn move_into(folder: &Path, path: &Path, copied: impl FnOnce()) -> Result<PathBuf> {
    let to = file::create(folder, &stem(path), "")?;
    fs::copy(path, &to)
        .and_then(|_| fs::File::options().append(true).open(&to)?.sync_all())
        .inspect_err(|_| _ = fs::remove_file(&to))
        .at(path)?;
    copied();
    fs::remove_file(path).at(path).map(|()| to)
}
