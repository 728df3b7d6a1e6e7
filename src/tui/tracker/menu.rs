//! The list of everything that can be done now, so that no key or command has to be learned.

use crossterm::event::{KeyCode, KeyEvent};
use tui_input::Input;

use super::{CommandLine, Mode, Request, Tracker, around};
use crate::{
    engine::{Id, Shortcut, Text, Tone, language::quote},
    store::library::search,
    tui::keymap::{self, BINDINGS, KeyAction},
};

/// A job is what choosing an entry does.
#[derive(Debug, Clone, PartialEq)]
enum Job {
    /// A form opens, from the start of a command.
    Form(String, Option<&'static str>),
    Give(String),
    /// The command line opens with a command's name in it.
    Type(&'static str),
    Own(KeyAction),
}

pub struct Entry {
    pub name: String,
    /// This says whose it is, if they are not the one acting.
    pub whose: Text,
    pub key: Option<String>,
    pub about: Text,
    job: Job,
}

impl Entry {
    fn new(name: impl ToString, key: Option<&str>, about: &str, job: Job) -> Self {
        let about = Text::of(Tone::Dim, about);
        Self { name: name.to_string(), whose: Text::new(), key: key.map(str::to_owned), about, job }
    }
}

pub struct Menu {
    entries: Vec<Entry>,
    pub query: Input,
    /// These are the places of the entries that fit the query, best first.
    found: Vec<usize>,
    pub cursor: usize,
}

impl Menu {
    pub fn found(&self) -> impl Iterator<Item = &Entry> {
        self.found.iter().filter_map(|&place| self.entries.get(place))
    }

    pub fn paste(&mut self, text: &str) {
        keymap::paste(&mut self.query, text);
        self.refind();
    }

    /// Searches again. Those whose names start with the query keep their order, so that one's own things stay first.
    fn refind(&mut self) {
        let query = self.query.value().trim().to_lowercase();
        let mut found: Vec<_> = (0..self.entries.len()).collect();
        if !query.is_empty() {
            let with = |test: &dyn Fn(&Entry) -> bool| {
                self.entries.iter().enumerate().filter(|(_, entry)| test(entry)).map(|(place, _)| place).collect()
            };
            let by_word = with(&|entry| format!(" {}", entry.name.to_lowercase()).contains(&format!(" {query}")));
            let by_letters = search(&query, self.entries.iter().map(|entry| (&*entry.name, "")));
            let by_text = with(&|entry| format!("{} {}", entry.whose, entry.about).to_lowercase().contains(&query));
            found.clear();
            for place in [by_word, by_letters, by_text].concat() {
                if !found.contains(&place) {
                    found.push(place);
                }
            }
        }
        self.found = found;
        self.cursor = 0;
    }
}

impl Tracker {
    pub(super) fn open_menu(&mut self) {
        let view = self.view();
        let actor = view.actor_preferring(self.selected).or(self.selected);
        let other = self.selected.filter(|&selected| Some(selected) != actor && !self.is_guarded());
        let shortcuts = self.working_shortcuts();

        let mut entries = self.answers();
        if !self.is_guarded() {
            entries.extend(actor.into_iter().flat_map(|actor| self.capabilities(actor)));
        }
        entries.extend(other.into_iter().flat_map(|other| self.out_of_turn(other, self.capabilities(other))));
        entries.extend(shortcuts.iter().filter_map(|shortcut| self.entry_for(shortcut)));
        for binding in BINDINGS.iter().filter(|binding| self.works(binding.action) && binding.action != KeyAction::Menu)
        {
            let key = binding.keys.first().and_then(|usual| self.keys.for_job(usual));
            entries.push(Entry::new(binding.label, key, binding.doc, Job::Own(binding.action)));
        }
        if let Some(other) = other {
            let name = view.names().name(other).to_string();
            let anyones = shortcuts.iter().filter(|shortcut| shortcut.anyones).map(|shortcut| {
                let line = format!("{} {}", shortcut.spec.name, quote(&name));
                Entry::new(shortcut.label, None, shortcut.doc, Job::Form(line, Some(shortcut.label)))
            });
            entries.extend(self.out_of_turn(other, anyones.collect()));
        }
        for spec in view.keyless().into_iter().filter(|spec| BINDINGS.iter().all(|binding| binding.label != spec.name))
        {
            let has_form = !spec.params.is_empty() && view.draft(spec.name, self.selected).is_some();
            let job = if has_form { Job::Form(spec.name.into(), None) } else { Job::Type(spec.name) };
            entries.push(Entry::new(spec.name, None, spec.doc, job));
        }
        let mut menu = Menu { entries, query: Input::default(), found: Vec::new(), cursor: 0 };
        menu.refind();
        self.mode = Mode::Menu(Box::new(menu));
    }

    /// Lists the answers to the open question, and those that are still on offer.
    fn answers(&self) -> Vec<Entry> {
        let entries = self.choices().into_iter().map(|choice| {
            let price = choice.price.as_ref().map(ToString::to_string).unwrap_or_default();
            Entry::new(&choice.label, Some(&choice.key.to_string()), &price, Job::Give(choice.line.clone()))
        });
        entries.collect()
    }

    fn capabilities(&self, who: Id) -> Vec<Entry> {
        let outlook = self.outlook_of(who);
        let entries = outlook.prospects.into_iter().map(|prospect| {
            let capability = prospect.capability;
            let entry = Entry::new(&capability.name, prospect.key.as_deref(), "", Job::Form(capability.line, None));
            Entry { about: capability.figures, ..entry }
        });
        entries.collect()
    }

    fn out_of_turn(&self, who: Id, entries: Vec<Entry>) -> Vec<Entry> {
        let whose = self.view().names().name(who);
        entries.into_iter().map(|entry| Entry { whose: whose.clone(), ..entry }).collect()
    }

    fn entry_for(&self, shortcut: &Shortcut) -> Option<Entry> {
        let line = shortcut.line.clone().ok()?;
        let job = if shortcut.form { Job::Form(line, Some(shortcut.label)) } else { Job::Give(line) };
        let usual = shortcut.key.to_string();
        let is_given_by_key = self.shortcut_on(shortcut.key).as_ref() == Some(shortcut) && !self.is_taken(shortcut.key);
        Some(Entry::new(shortcut.label, self.keys.for_job(&usual).filter(|_| is_given_by_key), shortcut.doc, job))
    }

    pub(super) fn menu_key(&mut self, mut menu: Box<Menu>, key: KeyEvent) -> Option<Request> {
        let chosen = match (key.code, keymap::typed(key)) {
            (KeyCode::Esc, _) => return None,
            (KeyCode::Backspace | KeyCode::Char(' '), _) if menu.query.value().is_empty() => return None,
            (KeyCode::Enter, _) => Some(menu.cursor),
            (_, Some(digit @ '1'..='9')) => digit.to_digit(10).map(|number| number as usize - 1),
            (KeyCode::Down | KeyCode::Tab, _) => {
                menu.cursor = around(menu.cursor, 1, menu.found.len());
                None
            }
            (KeyCode::Up | KeyCode::BackTab, _) => {
                menu.cursor = around(menu.cursor, -1, menu.found.len());
                None
            }
            _ => {
                if keymap::edit(&mut menu.query, key) {
                    menu.refind();
                }
                None
            }
        };
        let entry = chosen.and_then(|place| menu.found().nth(place));
        // If it was found by what it does, the word may be about one of its fields.
        let query = menu.query.value().trim().to_lowercase();
        let sought = entry.filter(|entry| !entry.name.to_lowercase().contains(&query)).map(|_| query.as_str());
        match entry.map(|entry| entry.job.clone()) {
            None => self.mode = Mode::Menu(menu),
            Some(Job::Form(line, title)) => {
                self.open_form(&line, title);
                if let Mode::Form(open) = &mut self.mode {
                    open.seek(sought, &self.session.encounter().view().form(&open.draft));
                }
            }
            Some(Job::Give(line)) => self.give_or_complain(&line),
            Some(Job::Type(name)) => self.mode = Mode::Line(CommandLine::starting(&format!("{name} "))),
            Some(Job::Own(action)) => return self.act(action),
        }
        None
    }
}
