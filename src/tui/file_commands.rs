//! What the tracker asks for that needs the library, a file or another fight.

use std::path::Path;

use super::{
    app::Flow,
    tracker::{Destination, Draft, Item, Picker, Request, Source, Tracker},
};
use crate::{
    engine::{
        Profile, Side, Text,
        language::{FileCommand, Joining},
    },
    store,
    store::{Home, Shelved, library},
};

pub fn run(home: &Home, tracker: &mut Tracker, command: &FileCommand) {
    let driver = tracker.driver();
    match command {
        // A file gets the same preview as pasted text.
        FileCommand::Import { file, joining } => match store::read_characters(file.as_ref()) {
            Ok(readings) => tracker.pick(Picker::of_readings(readings, *joining)),
            Err(why) => tracker.complain(why),
        },
        _ => _ = tracker.change(|encounter| home.run(command, encounter, driver)),
    }
}

/// The other fights of this game, newest first.
fn other_fights(home: &Home, tracker: &Tracker, open: &Path) -> Vec<Item> {
    let (game, open) = (tracker.encounter.view().rule_set().game, std::fs::canonicalize(open).ok());
    let mut others = home.list();
    others.retain(|fight| std::fs::canonicalize(&fight.path).ok() != open);
    others.sort_by_key(|fight| std::cmp::Reverse(fight.modified));
    let readable = others.into_iter().filter_map(|fight| Some((fight.path.to_str()?.to_owned(), fight.summary.ok()?)));
    readable
        .filter(|(_, summary)| summary.rules.game == game)
        .map(|(path, summary)| Item::Fight { path, summary })
        .collect()
}

pub fn browse(home: &Home, tracker: &mut Tracker, source: Source, open: &Path) {
    let view = tracker.encounter.view();
    if source == Source::Fights {
        let joining = Joining::alone(if view.round().has_begun() { Side::Foe } else { Side::Party });
        let fights = other_fights(home, tracker, open);
        return if fights.is_empty() {
            tracker.complain("you have no other fight of this game")
        } else {
            tracker.pick(Picker::new(source, fights, joining))
        };
    }
    let mut items = Vec::new();
    for (own, shelf) in [(true, home.own_characters(view.rule_set())), (false, library::bestiary(view.rule_set()))] {
        match shelf {
            Ok(profiles) => {
                items.extend(profiles.into_iter().map(|profile| Item::Character { reading: profile.into(), own }))
            }
            Err(why) => tracker.complain(why),
        }
    }
    tracker.pick(Picker::new(source, items, Joining::alone(Side::Foe)));
}

/// Offers a prepared fight the party of the fight that was last played.
pub fn offer_party(home: &Home, tracker: &mut Tracker, open: &Path) {
    if !tracker.encounter.awaits_party() {
        return;
    }
    let played = |item: &Item| matches!(item, Item::Fight { summary, .. } if summary.fought && summary.party > 0);
    if let Some(Item::Fight { path, summary }) = other_fights(home, tracker, open).into_iter().find(played) {
        let question =
            Text::new().plain("Bring the party from ").strong(&summary.title).plain("? ").then(summary.party_names);
        let command = FileCommand::Bring { fight: path, side: Side::Party };
        tracker.confirm(question, "bring them as they are, with the GM's pool", Request::FileCommand(command));
    }
}

pub fn shelve(home: &Home, tracker: &mut Tracker, profile: Profile, replace: bool) {
    let name = profile.name.clone();
    match home.shelve(&[profile], replace).as_deref() {
        Ok([Shelved::Clashed]) => {
            tracker.complain(format_args!("the library has another {name}. Press s again to replace that one"));
            tracker.picker().into_iter().for_each(|picker| picker.warned = Some("s".into()));
        }
        Ok(_) => tracker.tell(format_args!("{name} is in the library")),
        Err(why) => tracker.complain(why),
    }
}

pub fn unshelve(home: &Home, tracker: &mut Tracker, profile: &Profile) {
    match home.unshelve(profile) {
        Ok(kept) => {
            tracker.picker().into_iter().for_each(Picker::remove_chosen);
            tracker.tell(format_args!("Moved {} to {}", profile.name, kept.display()));
        }
        Err(why) => tracker.complain(why),
    }
}

/// Puts the fight before the players, and says whether it could. Only one that was `asked` for is remarked on.
pub fn show(home: &Home, tracker: &mut Tracker, open: &Path, asked: bool) -> bool {
    let shown = home.put_on_show(open);
    match &shown {
        Ok(()) if asked => tracker.tell("This is now the fight that `highcard watch` shows"),
        Err(why) if asked => tracker.complain(why),
        _ => {}
    }
    shown.is_ok()
}

pub fn export(home: &Home, tracker: &mut Tracker, open: &Path, draft: Draft, to: Destination) -> Flow {
    let (encounter, taste) = (&tracker.encounter, draft.taste);
    // No terminal says whether it took the text, so a copy is kept either way.
    let written = match to {
        Destination::File => home.write_recap(encounter, taste.readers, taste.format, &draft.text),
        Destination::Clipboard => home.keep_copied(&draft.text),
    };
    let marked = || if draft.is_latest() { home.mark_exported(open, encounter, taste.readers) } else { Ok(()) };
    match (written.and_then(|path| marked().map(|()| path)), to) {
        (Ok(path), Destination::File) => tracker.tell(format_args!("Wrote {}", path.display())),
        (Ok(path), _) => {
            tracker.tell(format_args!("Copied. If your terminal keeps it from the clipboard, see {}", path.display()))
        }
        (Err(why), _) => tracker.complain(why),
    }
    if to == Destination::Clipboard { Flow::Copy(draft.text) } else { Flow::Continue }
}
