//! The events of one step. Those from a file stay text until they are wanted.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::encounter::fight::LogEntry;

/// A step's log. An entry that cannot be read costs one line, and is saved again as it was.
#[derive(Debug, Clone, Deserialize)]
#[serde(from = "Box<RawValue>")]
pub struct StepLog {
    /// The log's text, if it came from a file.
    saved: Option<Box<RawValue>>,
    entries: OnceLock<Vec<LogEntry>>,
}

impl From<Vec<LogEntry>> for StepLog {
    fn from(entries: Vec<LogEntry>) -> Self {
        Self { saved: None, entries: entries.into() }
    }
}

impl From<Box<RawValue>> for StepLog {
    fn from(saved: Box<RawValue>) -> Self {
        Self { saved: Some(saved), entries: OnceLock::new() }
    }
}

impl Serialize for StepLog {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.saved {
            Some(saved) => saved.serialize(serializer),
            None => self.entries().serialize(serializer),
        }
    }
}

impl StepLog {
    pub fn entries(&self) -> &[LogEntry] {
        self.entries.get_or_init(|| match self.saved.as_deref().and_then(split) {
            Some(entries) => {
                entries.into_iter().map(|entry| read_entry(entry).unwrap_or(LogEntry::Unreadable)).collect()
            }
            None => vec![LogEntry::Unreadable],
        })
    }
}

/// Gives the text of each entry, unless the log is not even a list.
pub(super) fn split(log: &RawValue) -> Option<Vec<&RawValue>> {
    serde_json::from_str(log.get()).ok()
}

pub(super) fn read_entry(entry: &RawValue) -> Option<LogEntry> {
    serde_json::from_str(entry.get()).ok()
}

/// Makes a step's mark from its log. It tells the step from any other that could have been taken there.
pub(super) fn mark_of(log: &impl Serialize) -> String {
    format!("{:08x}", lasting_hash(&serde_json::to_vec(log).unwrap_or_default()))
}

/// Hashes with FNV-1a, since std's hash may change between releases.
pub fn lasting_hash(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
