//! Reading a file as people save it, and writing one so that it survives a crash.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{At, Result};
use crate::encounter::Encounter;

const LARGEST_FILE_MB: u64 = 256;

/// Text from UTF-8, UTF-16 or Windows-1252, without a byte-order mark, and with `\n` ending lines.
pub fn decode(source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    if source.take((LARGEST_FILE_MB << 20) + 1).read_to_end(&mut bytes)? as u64 > LARGEST_FILE_MB << 20 {
        return Err(io::Error::other(format!("it is larger than {LARGEST_FILE_MB} MB")));
    }
    let encoding: &Encoding = match bytes.as_slice() {
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        bytes if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // A byte-order mark overrules the guess.
    let (text, ..) = encoding.decode(&bytes);
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() })
}

pub fn read_text(path: &Path) -> Result<String> {
    File::open(path).and_then(decode).at(path)
}

pub fn load(path: &Path) -> Result<Encounter> {
    Encounter::from_json(&read_text(path)?).at(path)
}

pub fn save(path: &Path, encounter: &Encounter) -> Result<()> {
    encounter.to_json().map_err(io::Error::from).and_then(|text| replace(path, &text)).at(path)
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// At every moment the file is wholly the old text or wholly the new, and on return it is on disk.
pub(super) fn replace(path: &Path, text: &str) -> io::Result<()> {
    // A rename would replace a symbolic link instead of the file behind it.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let mut draft = tempfile::Builder::new().prefix(".highcard-").suffix(".tmp").tempfile_in(folder_of(&path))?;
    if let Ok(old) = fs::metadata(&path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    #[cfg(unix)]
    File::open(folder_of(&path))?.sync_all()?;
    Ok(())
}
