//! The GM's own folder of fights.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use directories::ProjectDirs;

use super::{At, Lock, Result, failure, file};
use crate::{
    encounter::{Encounter, Summary},
    table::Name,
};

#[derive(Debug, Clone)]
pub struct Home {
    pub(super) data: PathBuf,
    pub(super) config: PathBuf,
}

/// One saved fight. A damaged one is listed too, with what is wrong.
#[derive(Debug)]
pub struct Listing {
    pub path: PathBuf,
    pub modified: SystemTime,
    pub summary: Result<Summary>,
}

impl Listing {
    fn of(path: PathBuf) -> Self {
        let modified = fs::metadata(&path).and_then(|file| file.modified()).unwrap_or(SystemTime::UNIX_EPOCH);
        let summary = file::read_text(&path).and_then(|text| Summary::from_json(&text).at(&path));
        Self { path, modified, summary }
    }

    pub fn title(&self) -> String {
        self.summary.as_ref().map_or_else(|_| stem(&self.path), |summary| summary.title.to_string())
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

impl Home {
    pub fn at(folder: &Path) -> Self {
        Self { data: folder.into(), config: folder.into() }
    }

    /// `HIGHCARD_HOME`, or else the platform's folders.
    pub fn find() -> Result<Self> {
        if let Some(folder) = std::env::var_os("HIGHCARD_HOME").filter(|folder| !folder.is_empty()) {
            return Ok(Self::at(folder.as_ref()));
        }
        match ProjectDirs::from("", "", "highcard") {
            Some(dirs) => Ok(Self { data: dirs.data_dir().into(), config: dirs.config_dir().into() }),
            None => failure("~".as_ref(), "there is no home folder; set HIGHCARD_HOME"),
        }
    }

    pub fn fights(&self) -> PathBuf {
        self.data.join("fights")
    }

    pub fn trash(&self) -> PathBuf {
        self.data.join("deleted")
    }

    fn last_opened(&self) -> PathBuf {
        self.data.join("last-opened")
    }

    /// The fight last opened, wherever it is, and then the rest from newest to oldest.
    pub fn list(&self) -> Vec<Listing> {
        let last = fs::read_to_string(self.last_opened()).ok().and_then(|path| fs::canonicalize(path).ok());
        let files = fs::read_dir(self.fights()).into_iter().flatten().flatten().map(|entry| entry.path());
        let saves = files.filter(|path| path.extension().is_some_and(|extension| extension == "json"));
        let mut others: Vec<_> =
            saves.filter(|path| last.is_none() || fs::canonicalize(path).ok() != last).map(Listing::of).collect();
        others.sort_by_key(|listing| Reverse(listing.modified));
        last.map(Listing::of).into_iter().chain(others).collect()
    }

    /// It only decides what is offered first, so failing to write it stops nothing.
    pub fn remember(&self, fight: &Path) {
        if let Some(path) = fs::canonicalize(fight).ok().as_deref().and_then(Path::to_str) {
            fs::create_dir_all(&self.data).and_then(|()| fs::write(self.last_opened(), path)).ok();
        }
    }

    /// A fight by its path, or by its file's name or its title, or a unique prefix of the title.
    pub fn locate(&self, typed: &Path) -> Result<PathBuf> {
        let name = typed.to_string_lossy();
        if typed.is_file() || name.contains(std::path::is_separator) {
            return Ok(typed.into());
        }
        let all = self.list();
        if let Some(exact) = all.iter().find(|fight| stem(&fight.path) == name || fight.path.ends_with(typed)) {
            return Ok(exact.path.clone());
        }
        let titled = all.iter().filter_map(|fight| Some((&fight.summary.as_ref().ok()?.title, &fight.path)));
        Name::pick(&name, "file or saved fight", titled).cloned().or_else(|why| failure(typed, why))
    }

    /// For when no file can be made yet: a name that no other fight will have taken by then.
    pub fn spare_place(&self, title: &Name) -> PathBuf {
        self.fights().join(format!("{}-{:08x}.json", slug(title), rand::random::<u32>()))
    }

    /// Saves a fight to a file that did not exist.
    pub fn create(&self, encounter: &Encounter) -> Result<PathBuf> {
        let path = reserve(&self.fights(), &slug(&encounter.title))?;
        file::save(&path, encounter).inspect_err(|_| drop(fs::remove_file(&path)))?;
        Ok(path)
    }

    /// One of the GM's own fights moves to a file of the new name. One kept elsewhere stays put.
    pub fn rename(&self, path: &Path, title: Name) -> Result<PathBuf> {
        let (_lock, mut encounter) = (Lock::take(path)?, file::load(path)?);
        encounter.title = title;
        let is_own = fs::canonicalize(file::folder_of(path)).ok() == fs::canonicalize(self.fights()).ok();
        if !is_own || stem(path) == slug(&encounter.title) {
            return file::save(path, &encounter).map(|()| path.into());
        }
        let renamed = self.create(&encounter)?;
        fs::remove_file(path).at(path)?;
        Ok(renamed)
    }

    /// Moves a fight to the trash, from where it can be opened again.
    pub fn delete(&self, path: &Path) -> Result<()> {
        let _lock = Lock::take(path)?;
        let to = reserve(&self.trash(), &stem(path))?;
        // The trash may be on another disk, where a rename cannot reach.
        fs::rename(path, &to).or_else(|_| fs::copy(path, &to).and_then(|_| fs::remove_file(path))).at(path)
    }
}

/// A title is never a path: only its letters and digits are kept.
pub(super) fn slug(title: &Name) -> String {
    let lower = title.to_lowercase();
    let words: Vec<_> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").chars().take(48).collect();
    if slug.is_empty() { "fight".into() } else { slug }
}

/// Makes an empty file of this name, or of this name and the first number that is free.
pub(super) fn reserve(folder: &Path, name: &str) -> Result<PathBuf> {
    fs::create_dir_all(folder).at(folder)?;
    for number in 1..10_000 {
        let path = folder.join(if number == 1 { format!("{name}.json") } else { format!("{name}-{number}.json") });
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            made => return made.at(&path).map(|_| path),
        }
    }
    failure(folder, format!("it has too many fights called {name}"))
}
