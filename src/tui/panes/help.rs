//! Help: one screen of essentials, and then every key and command, made from the key map and the game's command table.

use ratatui::{Frame, layout::Rect};

use super::pages;
use crate::{
    engine::{Text, Tone, View, sort_short},
    store::Keys,
    tui::{
        keymap::BINDINGS,
        theme::Theme,
        tracker::OpenHelp,
        typeset::{pad, wrap},
    },
};

/// Each is a usual key, or else what to show in its place, and what it does.
const ESSENTIALS: [(&str, &str); 15] = [
    ("Space", "Lists all that can be done now, so no other key has to be learned"),
    ("n", "Starts the fight, and then ends each turn"),
    ("a", "Attacks with the one acting. Type the target's label, then Enter"),
    ("d", "Deals damage to the selected one"),
    ("0-9", "Selects by label, as ↑ and ↓ do in order. At a roll, types the dice"),
    ("Enter", "Takes a question's default, or sends a form"),
    ("Esc", "Backs out with nothing changed"),
    ("=", "Sends a form, and asks for the table's own dice"),
    ("u", "Takes back the last step, however many times"),
    ("Ctrl-e", "Amends an earlier step, and keeps all that came after it"),
    ("+", "Adds someone. Pasting a stat block does too"),
    ("L", "Opens your library and the bestiary"),
    ("v", "Shows the selected one's sheet"),
    ("q", "Quits. The fight is always saved"),
    ("► and »", "► marks whose turn it is, and » who is selected"),
];
const KEY_COLUMN: usize = 9;
const LABEL_COLUMN: usize = 18;

/// A topic is a heading with its entries. Each entry is the lines that are found and shown together.
struct Topic {
    heading: &'static str,
    entries: Vec<Vec<Text>>,
}

pub fn draw(frame: &mut Frame, area: Rect, theme: Theme, help: &mut OpenHelp, view: &dyn View, keys: &Keys) {
    let room = usize::from(area.width).saturating_sub(4);
    let query = help.query.value().to_lowercase();
    let mut topics = vec![game_keys(view, keys, room), own_keys(keys, room), commands(view, room)];
    let mut lines = Vec::new();
    if query.is_empty() {
        let each = ESSENTIALS.iter().filter_map(|(usual, doc)| Some(key_lines(keys.for_job(usual)?, doc, room)));
        lines.extend(each.flatten());
        lines.extend([
            Text::new(),
            Text::of(Tone::Dim, "Every key and command follows. ").accent("/").dim(" searches them."),
        ]);
    }
    for topic in &mut topics {
        topic.entries.retain(|entry| {
            let words = entry.iter().map(|line| line.to_string().to_lowercase()).collect::<Vec<_>>().join(" ");
            query.split_whitespace().all(|word| words.contains(word))
        });
    }
    for topic in topics.into_iter().filter(|topic| !topic.entries.is_empty()) {
        lines.extend((!lines.is_empty()).then(Text::new));
        lines.push(Text::of(Tone::Strong, topic.heading));
        lines.extend(topic.entries.concat());
    }
    if lines.is_empty() {
        lines.push(Text::of(Tone::Warn, "No key or command has those words"));
    }
    let sought =
        Text::when(help.searching || !query.is_empty(), Tone::Accent, format_args!(" /{}", help.query.value()));
    pages::page(frame, area, theme, &Text::of(Tone::Strong, "Help").then(sought), lines, &mut help.scroll);
}

fn key_lines(keys: &str, doc: &str, room: usize) -> Vec<Text> {
    wrap(&pad(Text::of(Tone::Accent, keys), KEY_COLUMN).plain(doc), room, KEY_COLUMN)
}

fn game_keys(view: &dyn View, keys: &Keys, room: usize) -> Topic {
    let mut seen = Vec::new();
    let mut entries = Vec::new();
    for shortcut in view.shortcuts(None) {
        if seen.contains(&(shortcut.key, shortcut.label)) {
            continue;
        }
        seen.push((shortcut.key, shortcut.label));
        let own = keys.for_job(&shortcut.key.to_string()).unwrap_or_default().to_owned();
        let start = Text::of(Tone::Accent, format_args!("{own:<2} ")).strong(shortcut.label);
        entries.push(wrap(&pad(start, LABEL_COLUMN).plain(shortcut.doc), room, LABEL_COLUMN));
    }
    Topic { heading: view.rule_set().title, entries }
}

fn own_keys(keys: &Keys, room: usize) -> Topic {
    let entries = BINDINGS.iter().map(|binding| {
        let own: Vec<_> = binding.keys.iter().filter_map(|usual| keys.for_job(usual)).collect();
        key_lines(&own.join(" "), binding.doc, room)
    });
    Topic { heading: "Everywhere", entries: entries.collect() }
}

fn commands(view: &dyn View, room: usize) -> Topic {
    let mut specs = view.specs();
    sort_short(&mut specs, |spec| spec.name);
    let entries = specs.into_iter().map(|spec| {
        let usage = Text::of(Tone::Accent, spec.name).plain(spec.usage().trim_start_matches(spec.name));
        let doc = Text::of(Tone::Dim, format_args!("    {}", spec.doc));
        [wrap(&usage, room, 4), wrap(&doc, room, 4)].concat()
    });
    Topic { heading: "Commands, after : (one left unfinished opens its form)", entries: entries.collect() }
}
