//! The two screens, and what passes between them and the disk.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::Sender,
    time::Duration,
};

use anyhow::{Result, bail};
use crossterm::event::{Event, KeyEvent, KeyEventKind};
use ratatui::Frame;

use super::{
    Message, errands, keymap,
    start::{Pick, Start},
    theme::Theme,
    tracker::{Request, Tracker},
    typeset,
};
use crate::{
    encounter::Encounter,
    import,
    store::{self, Home, Lock, Saver, Settings, Status},
    table::{Text, language::quote},
};

const SMALLEST: (u16, u16) = (80, 24);
const FLUSH_LIMIT: Duration = Duration::from_secs(5);

#[derive(Debug, PartialEq, Eq)]
pub enum Flow {
    Continue,
    Suspend,
    Redraw,
    Quit,
}

pub struct App {
    home: Home,
    settings: Settings,
    /// A mistake in the settings file, until it has been shown.
    complaint: Option<String>,
    theme: Theme,
    wake: Sender<Message>,
    /// Made when it is first shown, since listing reads every save.
    start: Option<Start>,
    open: Option<Open>,
    too_small: bool,
}

struct Open {
    tracker: Tracker,
    saver: Saver,
    /// The GM has been told that leaving would lose changes, and has pressed nothing else since.
    warned: bool,
}

impl App {
    pub fn new(home: Home, theme: Theme, wake: Sender<Message>) -> Self {
        let settings = Settings::load(&home);
        let complaint = settings.as_ref().err().map(|error| format!("Default settings are in use. {error}"));
        let settings = settings.unwrap_or_default();
        Self { home, settings, complaint, theme, wake, start: None, open: None, too_small: false }
    }

    pub fn open_named(&mut self, name: &Path) -> store::Result<()> {
        self.open_file(self.home.locate(name)?)
    }

    fn open_file(&mut self, path: PathBuf) -> store::Result<()> {
        let lock = Lock::take(&path)?;
        self.track(store::load(&path)?, path, lock);
        self.offer_party();
        Ok(())
    }

    fn offer_party(&mut self) {
        self.open.iter_mut().for_each(|open| errands::offer_party(&self.home, &mut open.tracker, open.saver.path()));
    }

    /// On the start screen, a stat block starts a fight of its game.
    fn paste(&mut self, text: &str) {
        let rules =
            self.open.is_none().then(|| import::read(text, "").ok()?.pop()).flatten().map(|one| one.profile.rules);
        if let Some(mut encounter) =
            rules.and_then(|rules| Encounter::start(&format!("new {}", quote(&rules)), rand::random()).ok())
            && let Err(error) = self.home.house_rule(&mut encounter).and_then(|()| self.open_new(encounter))
        {
            return self.start().complain(error);
        }
        match &mut self.open {
            Some(open) => open.tracker.paste(text),
            None => self.start().paste(text),
        }
    }

    /// If no file can be made, play goes on, and the header says so until one can.
    fn open_new(&mut self, encounter: Encounter) -> store::Result<()> {
        let created = self.home.create(&encounter);
        let unsaved = created.is_err().then(|| encounter.clone());
        let path = created.unwrap_or_else(|_| self.home.spare_place(&encounter.title));
        self.track(encounter, path.clone(), Lock::take(&path)?);
        self.open.iter().zip(unsaved).for_each(|(open, encounter)| open.saver.save(encounter));
        Ok(())
    }

    fn track(&mut self, encounter: Encounter, path: PathBuf, lock: Lock) {
        self.home.remember(&path);
        let wake = self.wake.clone();
        let saver = Saver::start(path, lock, move || drop(wake.send(Message::SaveStatus)));
        let mut tracker = Tracker::new(encounter, self.settings.table);
        self.complaint.take().into_iter().for_each(|why| tracker.complain(why));
        (self.start, self.open) = (None, Some(Open { tracker, saver, warned: false }));
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let area = frame.area();
        self.too_small = area.width < SMALLEST.0 || area.height < SMALLEST.1;
        if self.too_small {
            let (wanted, has) = (format!("{}×{}", SMALLEST.0, SMALLEST.1), format!("{}×{}", area.width, area.height));
            let message = Text::new().plain(format_args!(
                "highcard needs {wanted}, and this terminal is {has}. Enlarge it, or press q to quit."
            ));
            typeset::put_text(frame, area, self.theme, typeset::wrap(&message, area.width.into(), 0));
        } else if let Some(Open { tracker, saver, .. }) = &mut self.open {
            tracker.draw(frame, self.theme, &saver.status());
        } else {
            let theme = self.theme;
            self.start().draw(frame, theme);
        }
        self.theme.finish(frame.buffer_mut());
    }

    fn start(&mut self) -> &mut Start {
        self.start.get_or_insert_with(|| Start::new(self.home.clone(), self.complaint.take()))
    }

    pub fn handle(&mut self, event: &Event) -> Flow {
        match event {
            // Windows reports releases too.
            Event::Key(key) if key.kind != KeyEventKind::Release => return self.key(*key),
            Event::Paste(text) if !self.too_small => self.paste(text),
            _ => {}
        }
        Flow::Continue
    }

    fn key(&mut self, key: KeyEvent) -> Flow {
        match keymap::name(key).as_str() {
            "Ctrl-c" => return self.leave(Flow::Quit),
            "q" if self.too_small => return self.leave(Flow::Quit),
            "Ctrl-l" => return Flow::Redraw,
            "Ctrl-z" => {
                self.open.iter().for_each(|open| drop(open.saver.flush(FLUSH_LIMIT)));
                return Flow::Suspend;
            }
            // A key must not change a fight that cannot be seen.
            _ if self.too_small => return Flow::Continue,
            _ => {}
        }
        let Some(open) = &mut self.open else { return self.start_key(key) };
        let request = open.tracker.key(key);
        let (home, tracker) = (&self.home, &mut open.tracker);
        let mut leaving = None;
        match request {
            None => {}
            Some(Request::Quit) => leaving = Some(Flow::Quit),
            Some(Request::Close) => leaving = Some(Flow::Continue),
            Some(Request::Errand(errand)) => errands::run(home, tracker, &errand),
            Some(Request::Browse(source)) => errands::browse(home, tracker, source, open.saver.path()),
            Some(Request::Shelve { profile, replace }) => errands::shelve(home, tracker, profile, replace),
            Some(Request::Unshelve(profile)) => errands::unshelve(home, tracker, &profile),
            Some(Request::Remember(table)) => {
                self.settings.table = table;
                if let Err(error) = self.settings.save(home) {
                    tracker.complain(format!("The setting lasts only until you quit. {error}"));
                }
            }
        }
        tracker.take_change().into_iter().for_each(|changed| open.saver.save(changed));
        if let Some(then) = leaving {
            return self.leave(then);
        }
        open.warned = false;
        Flow::Continue
    }

    fn start_key(&mut self, key: KeyEvent) -> Flow {
        let opened = match self.start().key(key) {
            None => Ok(()),
            Some(Pick::Quit) => return Flow::Quit,
            Some(Pick::File(path)) => self.open_file(path),
            Some(Pick::New(encounter)) => self.open_new(encounter).map(|()| self.offer_party()),
            Some(Pick::Sample(encounter)) => self.open_new(encounter),
        };
        if let Err(error) = opened {
            self.start().complain(error);
        }
        Flow::Continue
    }

    /// Closes the fight, unless that would lose changes and the GM has not been told.
    fn leave(&mut self, then: Flow) -> Flow {
        if let Some(open) = self.open.as_mut().filter(|open| !open.warned)
            && let Some(why) = unsaved(&open.saver)
        {
            open.warned = true;
            open.tracker.complain(format!("NOT SAVED: {why}. Press the same key again to leave and lose the changes"));
            return Flow::Continue;
        }
        if then != Flow::Quit {
            self.open = None;
        }
        then
    }

    /// Makes sure that the open fight is on disk, or says why it is not.
    pub fn finish(&mut self) -> Result<()> {
        match self.open.take().and_then(|open| Some((unsaved(&open.saver)?, open))) {
            Some((why, open)) => bail!("{}: the latest changes are not saved: {why}", open.saver.path().display()),
            None => Ok(()),
        }
    }
}

fn unsaved(saver: &Saver) -> Option<String> {
    match saver.flush(FLUSH_LIMIT) {
        Status::Saved => None,
        Status::Saving => Some("the disk is not answering".into()),
        Status::Failed(why) => Some(why),
    }
}
