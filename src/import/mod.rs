//! Floor 5: reading characters from stat blocks and other programs' exports. The format is told by content.
//!
//! A reader only gathers values, under the keys that `add` and `arm` take. The game checks them later.

mod blocks;
mod correction;
mod deadlands;
mod documents;
mod json;
mod language;
mod net;
mod page;
mod pattern;
mod reading;
mod saga;
mod savage;
mod text;

use pattern::pattern;
pub use reading::Reading;

use self::{blocks::Anchor, language::Language};
use crate::engine::{Result, refuse};

const LARGEST_MB: usize = 32;
const MOST_BLOCKS: usize = 5000;

type Finder = fn(&str) -> Vec<Anchor>;

/// Each of these finds one shape of block, for the game that it stands with.
const FINDERS: [(&str, Finder); 4] = [
    ("deadlands", deadlands::anchors),
    ("savage-worlds", savage::block::anchors),
    ("savage-worlds", savage::vehicle::anchors),
    ("saga", saga::anchors),
];

/// Says whether a game has stat blocks that can be read.
pub fn reads_blocks_of(game: &str) -> bool {
    FINDERS.iter().any(|(known, _)| *known == game)
}

/// Reads every character in the text. One without a name is given `unnamed`.
pub fn read(text: &str, unnamed: &str) -> Result<Vec<Reading>> {
    if text.len() > LARGEST_MB << 20 {
        refuse!("it is larger than {LARGEST_MB} MB, which is far more than any characters take");
    }
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        refuse!("no character was found: it is empty");
    }
    // JSON that was copied from a chat or a note comes in a code fence.
    let bare =
        text.trim().strip_prefix("```").map_or(text, |fenced| fenced.trim_start_matches("json").trim_end_matches('`'));
    // JSON under a comment is not valid, and is told so.
    let is_json = pattern!(r#"^\s*((//|#).*\s+)*(\[\s*)?\{\s*["}]"#).is_match(bare);
    let mut found = if is_json { documents::read(bare)? } else { read_prose(text)? };
    if found.is_empty() {
        refuse!(
            "no character was found: a Savage Worlds block needs its attributes, a Saga Edition one its defenses, \
             and a Deadlands one its Traits"
        );
    }
    for reading in &mut found {
        reading.finish(unnamed);
    }
    Ok(found)
}

fn read_prose(text: &str) -> Result<Vec<Reading>> {
    let mut page = page::tidy(&savage::vehicle::label_rows(text));
    let language = Language::of_page(&page);
    if let Some(language) = language {
        page = page::pair_runs(&language.translate(&page));
    }
    let anchors = anchors(&page);
    if anchors.len() > MOST_BLOCKS {
        refuse!("it has {} blocks, and one file can have {MOST_BLOCKS}; split it", anchors.len());
    }
    let mut found: Vec<Reading> = Vec::new();
    for (block, anchor) in blocks::cut(&page, &anchors).iter().zip(&anchors) {
        let mut reading = (anchor.shape.read)(block);
        reading.account_for(block);
        reading.check_dice();
        if let Some(previous) = found.last().filter(|_| !reading.named) {
            reading
                .guess(format!("it has no title, so it may be a part of {} that was split off", previous.profile.name));
        }
        if let Some(language) = language {
            reading.guess(format!("it was read as {}, and a name that highcard lacks stays as written", language.name));
        }
        found.push(reading);
    }
    Ok(found)
}

/// Finds the anchors of every game, in order. Of two that overlap, the one that starts first stands.
fn anchors(page: &str) -> Vec<Anchor> {
    let mut anchors = FINDERS.map(|(_, find)| find(page)).concat();
    anchors.sort_by_key(|anchor| anchor.at.start);
    anchors.dedup_by(|later, earlier| later.at.start < earlier.at.end);
    anchors
}

#[cfg(test)]
mod tests;
