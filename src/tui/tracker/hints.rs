//! The keys that work now, and a line of advice for a first fight.

use super::{Mode, Page, PickFrom, Tracker};
use crate::{
    engine::{AnswerKind, Round, Side, Text, Tone, sort_short},
    tui::{
        keymap::{BINDINGS, KeyAction},
        typeset::hint,
    },
};

const LAST_COACHED: Round = Round(2);

impl Tracker {
    /// Words a key's hint, by what the GM presses for it.
    pub(super) fn own_hint(&self, usual: &str, does: &str) -> Text {
        self.keys.for_job(usual).map(|key| hint(key, does)).unwrap_or_default()
    }

    /// Says what the GM may have overlooked, as a turn starts.
    pub(super) fn caution(&self, is_first: bool) -> Text {
        let combatants = self.view().combatants();
        let actor = self.view().actor();
        let (words, tip) = if is_first && combatants.iter().all(|info| info.side == Side::Foe) {
            ("Everyone here is a foe. ", self.own_hint("e", "has a box for the party"))
        } else if combatants.iter().any(|info| info.hidden && Some(info.id) == actor) {
            ("The players cannot see whose turn this is. ", self.own_hint("!", "reveals"))
        } else {
            return Text::new();
        };
        Text::of(Tone::Warn, words).then(tip)
    }

    /// Lists the players who still owe an answer.
    pub(super) fn owed(&self) -> Text {
        if self.owing().is_empty() || !matches!(self.mode, Mode::Board | Mode::Label(_)) {
            return Text::new();
        }
        Text::of(Tone::Warn, "Owed: ").then(self.owing().clone()).plain(" · ").then(self.own_hint("<", "settles"))
    }

    pub(super) fn advice(&self) -> Text {
        let view = self.view();
        if !self.coached
            || view.round() > LAST_COACHED
            || view.question().is_some()
            || !matches!(self.mode, Mode::Board)
        {
            return Text::new();
        }
        let tips = match view.actor() {
            None if view.round().has_begun() => vec![self.own_hint("n", "goes on"), self.own_hint("u", "undoes")],
            None => vec![
                self.own_hint("n", "deals the cards"),
                self.own_hint("u", "undoes anything"),
                self.own_hint("?", "explains the rest"),
            ],
            Some(actor) => {
                let combatants = view.combatants();
                let side = combatants.iter().find(|info| info.id == actor).map_or(Side::Party, |info| info.side);
                let target = combatants.iter().rfind(|info| info.side != side && info.standing);
                let attack = target.map(|target| {
                    self.own_hint("a", &format!("{} Enter", target.label)).plain(" attacks ").plain(&target.name)
                });
                vec![attack.unwrap_or_default(), self.own_hint("n", "ends the turn"), self.own_hint("u", "undoes")]
            }
        };
        Text::of(Tone::Good, "Try it: ").then(Text::join(tips, " · "))
    }

    /// Lists the keys that work now, and those that must be shown even if others are dropped.
    pub(super) fn hints(&self) -> (Vec<Text>, Vec<Text>) {
        let listed = |keys: &[(&str, &str)]| keys.iter().map(|(key, does)| hint(key, does)).collect::<Vec<_>>();
        let keys = match &self.mode {
            Mode::Board => {
                return (self.board_hints(), vec![self.own_hint("Space", "more"), self.own_hint("?", "help")]);
            }
            Mode::Label(digits) => vec![Text::of(Tone::Strong, format_args!("Select {digits}…")), hint("Esc", "back")],
            Mode::Answer(entry, _) if entry.kind == AnswerKind::Card => listed(&[("s h d c", "suit"), ("Esc", "back")]),
            Mode::Answer(entry, _) if !entry.takes_dice() => listed(&[("Enter", "that's it"), ("Esc", "back")]),
            Mode::Answer(..) => listed(&[
                ("Enter", "that's it"),
                (",", "next die"),
                ("+", "adds: 6+3, 11+d4"),
                ("t", "it's the total"),
                ("Esc", "back"),
            ]),
            Mode::Form(open) if open.jumping => listed(&[("a-z A-Z", "the marked letter of a field"), ("Esc", "back")]),
            Mode::Form(open) if open.may_roll() => listed(&[
                ("Enter", "roll"),
                ("=", "type the dice"),
                ("Tab", "field"),
                (";", "jump"),
                ("←→", "change"),
                ("Esc", "cancel"),
            ]),
            Mode::Form(_) => {
                listed(&[("Enter", "done"), ("Tab", "field"), (";", "jump"), ("←→", "change"), ("Esc", "cancel")])
            }
            Mode::Line(_) => listed(&[("Enter", "run"), ("Tab", "complete"), ("↑↓", "history"), ("Esc", "cancel")]),
            Mode::Amend(open) => open.hints(),
            Mode::Log(log) if log.searching => listed(&[("Enter", "done"), ("Esc", "cancel")]),
            Mode::Log(log) if log.found.is_some() => listed(&[
                ("n", "older"),
                ("N", "newer"),
                ("↑↓", "scroll"),
                ("/", "search"),
                ("a", "amend"),
                ("Esc", "back"),
            ]),
            Mode::Log(_) => listed(&[
                ("↑↓ PgUp PgDn", "scroll"),
                ("g G", "start, end"),
                ("/", "search"),
                ("a", "amend"),
                ("Esc", "back"),
            ]),
            Mode::Recap(open) => listed(&[
                ("Enter", "copy"),
                if open.parts.len() > 1 { ("Tab", "next part") } else { ("s", "split") },
                ("w", "write"),
                ("←→", "stretch"),
                ("p", "readers"),
                ("f", "format"),
                ("Esc", "back"),
            ]),
            Mode::Rescue(_) => listed(&[
                ("Enter", "save there and leave"),
                ("Esc", "play on"),
                ("Ctrl-x", "leave and lose the changes"),
            ]),
            Mode::Confirm(..) => listed(&[("y", "yes"), ("Enter", "no")]),
            Mode::Pick(picker) if picker.correction.is_some() => listed(&[("Enter", "correct"), ("Esc", "cancel")]),
            Mode::Pick(picker) => match picker.source {
                PickFrom::Library => listed(&[
                    ("Enter", "add"),
                    ("↑↓", "choose"),
                    ("←→", "how many"),
                    ("Tab", "side"),
                    ("Esc", "back"),
                    ("!", "hidden"),
                    ("Delete", "remove"),
                    ("PgDn", "more"),
                ]),
                PickFrom::Fights => {
                    listed(&[("Enter", "bring"), ("↑↓", "choose"), ("Tab", "party or foes"), ("Esc", "back")])
                }
                PickFrom::Read => {
                    let flag = self.view().hero_flags().first().map(|flag| hint("w", flag));
                    let several = (picker.found().len() > 1).then(|| hint("a", "all"));
                    let keys = listed(&[
                        ("Enter", "add"),
                        ("0-9", "how many"),
                        ("Tab", "side"),
                        ("e", "edit"),
                        ("s", "to library"),
                        ("Esc", "back"),
                    ]);
                    keys.into_iter()
                        .chain(flag)
                        .chain(several)
                        .chain([hint("!", "hidden"), hint("PgDn", "more")])
                        .collect()
                }
            },
            Mode::Page(Page::Aftermath, _) => {
                listed(&[("Enter", "back"), ("Y", "recap"), ("u", "undo"), ("O", "next fight"), ("q", "quit")])
            }
            Mode::Page(Page::Forecast, _) if self.forecast.as_ref().is_some_and(|job| job.outcome().is_none()) => {
                listed(&[("Enter", "play on meanwhile"), ("Esc", "cancel")])
            }
            Mode::Menu(_) => listed(&[("a-z", "search"), ("1-9", "choose"), ("↑↓ Enter", "choose"), ("Esc", "back")]),
            Mode::Help(help) if help.searching => listed(&[("Enter", "done"), ("↑↓", "scroll"), ("Esc", "cancel")]),
            Mode::Help(_) => listed(&[("/", "search"), ("↑↓ PgUp PgDn", "scroll"), ("Esc", "back")]),
            Mode::Page(Page::Forecast, _) => listed(&[("↑↓ PgUp PgDn", "scroll"), ("Esc", "back")]),
            Mode::Page(Page::Sheet, _) => {
                listed(&[("↑↓", "others"), ("e", "edit"), ("w", "weapon"), ("N", "note"), ("Esc", "back")])
            }
        };
        (keys, Vec::new())
    }

    fn board_hints(&self) -> Vec<Text> {
        let view = self.view();
        let prompt = self.prompt();
        let taken = |key: char| prompt.iter().any(|prompt| prompt.takes(key));
        let offers: Vec<_> = self.offers().iter().filter(|choice| !taken(choice.key)).collect();
        let mut keys: Vec<(u8, char, &str)> = Vec::new();
        for shortcut in self.working_shortcuts() {
            if keys.iter().all(|(_, key, _)| *key != shortcut.key) {
                keys.push((shortcut.rank, shortcut.key, shortcut.label));
            }
        }
        let fixed = BINDINGS.iter().filter(|binding| self.works(binding.action));
        let fixed = fixed.filter_map(|binding| {
            let rank =
                if binding.action == KeyAction::Library && !view.round().has_begun() { 2 } else { binding.rank? };
            Some((rank, *binding.keys.first()?, binding.label))
        });
        // A key that a question or an offer has taken does not do its usual job.
        let own = |(rank, usual, label): (u8, &str, &str)| {
            let key = self.keys.for_job(usual)?;
            let is_taken = key.parse().is_ok_and(|key| taken(key) || offers.iter().any(|choice| choice.key == key));
            (!is_taken).then(|| (rank, hint(key, label)))
        };
        let mut hints: Vec<_> = offers.iter().map(|choice| (2, hint(choice.key, &choice.label))).collect();
        hints
            .extend(keys.into_iter().filter_map(|(rank, key, label)| own((rank, key.encode_utf8(&mut [0; 4]), label))));
        hints.extend(fixed.filter_map(own));
        sort_short(&mut hints, |(rank, _)| *rank);
        hints.into_iter().map(|(_, hint)| hint).collect()
    }
}
