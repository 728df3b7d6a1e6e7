//! Help, made from the key map and the game's command table.

use crate::{
    engine::{Text, Tone, View},
    store::Keys,
    tui::{
        keymap::BINDINGS,
        typeset::{pad, wrap},
    },
};

const BASICS: [(&str, &str); 4] = [
    ("► and »", "► marks whose turn it is, and » who is selected"),
    ("0-9", "Types a label, which selects that combatant; at a roll, types the dice"),
    ("Enter", "Takes a question's default, or sends a form"),
    ("Esc", "Backs out with nothing changed"),
];

pub fn lines(view: &dyn View, keys: &Keys, room: usize) -> Vec<Text> {
    let key = |keys: &str, doc: &str| wrap(&pad(Text::of(Tone::Accent, keys), 9).plain(doc), room, 9);
    let heading = |words: &str| vec![Text::new(), Text::of(Tone::Strong, words)];
    let mut lines: Vec<_> = BASICS.iter().flat_map(|(keys, doc)| key(keys, doc)).collect();

    lines.extend(heading(view.rule_set().title));
    let mut shortcuts = view.shortcuts(None);
    let mut seen = Vec::new();
    shortcuts.retain(|shortcut| {
        !seen.contains(&(shortcut.key, shortcut.label)) && {
            seen.push((shortcut.key, shortcut.label));
            true
        }
    });
    for shortcut in shortcuts {
        let own = keys.for_job(&shortcut.key.to_string()).unwrap_or_default().to_owned();
        let line =
            Text::of(Tone::Accent, format_args!("{own:<2} ")).then(pad(Text::of(Tone::Strong, shortcut.label), 15));
        lines.extend(wrap(&line.plain(shortcut.doc), room, 18));
    }
    lines.extend(heading("Everywhere"));
    for binding in BINDINGS {
        let own: Vec<_> = binding.keys.iter().filter_map(|usual| keys.for_job(usual)).collect();
        lines.extend(key(&own.join(" "), binding.doc));
    }

    lines.extend(heading("Commands, after :"));
    lines.extend(wrap(
        &Text::of(Tone::Dim, "A name may be a label or a unique prefix. A command left unfinished opens its form."),
        room,
        0,
    ));
    let mut specs = view.specs();
    specs.sort_by_key(|spec| spec.name);
    for spec in specs {
        lines.extend(wrap(
            &Text::of(Tone::Accent, spec.name).plain(spec.usage().trim_start_matches(spec.name)),
            room,
            4,
        ));
        lines.extend(wrap(&Text::of(Tone::Dim, format_args!("    {}", spec.doc)), room, 4));
    }
    lines
}
