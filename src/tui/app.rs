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
    Message, file_commands, keymap,
    start::{Pick, Start},
    theme::Theme,
    tracker::{Request, Tracker},
    typeset,
};
use crate::{
    encounter::Encounter,
    engine::{Text, language::quote},
    forecast::{Job, Plan},
    import, store,
    store::{FightFile, Home, Saver, Settings, Status},
};

const SMALLEST: (u16, u16) = (80, 24);
const FLUSH_LIMIT: Duration = Duration::from_secs(5);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Flow {
    Continue,
    Suspend,
    Redraw,
    /// To the terminal's clipboard.
    Copy(String),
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
    /// What to say once the fight is closed.
    parting: Option<String>,
}

struct Open {
    tracker: Tracker,
    saver: Saver,
    /// It has been put before the players since it was opened.
    on_show: bool,
}

impl App {
    pub fn new(home: Home, ascii: bool, wake: Sender<Message>) -> Self {
        let settings = home.settings();
        let complaint = settings.as_ref().err().map(|error| format!("Default settings are in use. {error}"));
        let settings = settings.unwrap_or_default();
        let theme = Theme::new(&settings.theme).overridden(ascii);
        Self { home, settings, complaint, theme, wake, start: None, open: None, too_small: false, parting: None }
    }

    pub fn open_named(&mut self, name: &Path) -> store::Result<()> {
        self.open_file(self.home.locate(name)?)
    }

    fn open_file(&mut self, path: PathBuf) -> store::Result<()> {
        let mut file = FightFile::hold(&path, Some(&self.home))?;
        self.track(file.load()?, file);
        self.offer_party();
        Ok(())
    }

    fn offer_party(&mut self) {
        self.open
            .iter_mut()
            .for_each(|open| file_commands::offer_party(&self.home, &mut open.tracker, &open.saver.path()));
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
        let mut file = FightFile::hold(
            &created.as_ref().map_or_else(|_| self.home.spare_place(&encounter.title), Clone::clone),
            Some(&self.home),
        )?;
        let unsaved = created.and_then(|_| file.load()).is_err().then(|| encounter.clone());
        self.track(encounter, file);
        self.open.iter().zip(unsaved).for_each(|(open, encounter)| open.saver.save(encounter));
        Ok(())
    }

    fn track(&mut self, encounter: Encounter, file: FightFile) {
        self.home.remember(file.path());
        let saver = Saver::start(file, waker(&self.wake));
        let mut tracker = Tracker::new(encounter, &self.settings);
        self.complaint.take().into_iter().for_each(|why| tracker.complain(why));
        (self.start, self.open) = (None, Some(Open { tracker, saver, on_show: false }));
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
            saver.take_news().into_iter().for_each(|news| tracker.alert(news));
            let status = saver.status();
            tracker.draw(
                frame,
                self.theme,
                &if tracker.changed && status == Status::Saved { Status::Saving } else { status },
            );
        } else {
            let theme = self.theme;
            self.start().draw(frame, theme);
        }
        self.theme.finish(frame.buffer_mut());
    }

    /// Hands the saver whatever has changed.
    pub fn save(&mut self) {
        if let Some(Open { tracker, saver, on_show }) = &mut self.open {
            tracker.take_change().into_iter().for_each(|changed| saver.save(changed));
            if tracker.has_moved_on && !*on_show {
                *on_show = file_commands::show(&self.home, tracker, &saver.path(), false);
            }
        }
    }

    fn start(&mut self) -> &mut Start {
        self.start.get_or_insert_with(|| Start::new(self.home.clone(), self.complaint.take().or(self.parting.take())))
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
            // Lets the tests see what a fault would do.
            #[cfg(debug_assertions)]
            name if std::env::var("HIGHCARD_FAULT_KEY").is_ok_and(|key| key == name) => {
                std::panic::resume_unwind(Box::new(()))
            }
            "Ctrl-l" => return Flow::Redraw,
            "Ctrl-z" => {
                self.save();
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
            Some(Request::Abandon(then)) => {
                self.open = None;
                return then;
            }
            Some(Request::SaveElsewhere(place, then)) => {
                match store::save_elsewhere(&tracker.encounter, place.as_ref()) {
                    Ok(path) => {
                        home.remember(&path);
                        (self.open, self.parting) = (None, Some(format!("The fight is saved as {}", path.display())));
                        return then;
                    }
                    Err(why) => tracker.rescue(&place, why, then),
                }
            }
            Some(Request::Forecast) => {
                let plan = Plan { trials: Plan::USUAL_TRIALS, seed: rand::random(), threads: Plan::all_cores() };
                tracker.forecast = Some(Job::start(tracker.encounter.clone(), plan, waker(&self.wake)));
            }
            Some(Request::Show) => open.on_show = file_commands::show(home, tracker, &open.saver.path(), true),
            Some(Request::Recap) => {
                let (path, fight) = (open.saver.path(), tracker.encounter.clone());
                tracker.draft_recap(|readers| home.unexported(&path, &fight, readers));
            }
            Some(Request::Export(draft, to)) => {
                return file_commands::export(home, tracker, &open.saver.path(), draft, to);
            }
            Some(Request::Quit) => leaving = Some(Flow::Quit),
            Some(Request::Close) => leaving = Some(Flow::Continue),
            Some(Request::FileCommand(command)) => file_commands::run(home, tracker, &command),
            Some(Request::Browse(source)) => file_commands::browse(home, tracker, source, &open.saver.path()),
            Some(Request::Shelve { profile, replace }) => file_commands::shelve(home, tracker, profile, replace),
            Some(Request::Unshelve(profile)) => file_commands::unshelve(home, tracker, &profile),
            Some(Request::Remember(table)) => {
                self.settings.table = table;
                if let Err(error) = home.change_settings(|settings| settings.table = table) {
                    tracker.complain(format!("The setting lasts only until you quit. {error}"));
                }
            }
        }
        if let Some(then) = leaving {
            return self.leave(then);
        }
        Flow::Continue
    }

    fn start_key(&mut self, key: KeyEvent) -> Flow {
        let opened = match self.start().key(key) {
            None => Ok(()),
            Some(Pick::Quit) => return Flow::Quit,
            Some(Pick::File(path)) => self.open_file(path),
            Some(Pick::New(encounter)) => self.open_new(encounter).map(|()| self.offer_party()),
            Some(Pick::Sample { copy, is_first }) => {
                self.open_new(copy).map(|()| self.open.iter_mut().for_each(|open| open.tracker.coached = is_first))
            }
        };
        if let Err(error) = opened {
            self.start().refuse(&error);
        }
        Flow::Continue
    }

    /// Closes the fight. If that would lose changes, another place for it is offered instead.
    fn leave(&mut self, then: Flow) -> Flow {
        self.save();
        if let Some(open) = &mut self.open
            && let Some(why) = unsaved(&open.saver)
        {
            // Behind the message about the terminal's size nothing could be offered, so `finish` sees to it.
            if self.too_small {
                return then;
            }
            open.tracker.rescue(&spare_folders().next().unwrap_or_default().to_string_lossy(), why, then);
            return Flow::Continue;
        }
        self.parting = self.open.take().and_then(|open| open.saver.take_news());
        then
    }

    /// Makes sure that the open fight is on disk somewhere, or says why it is not. Gives any last words.
    pub fn finish(&mut self) -> Result<Option<String>> {
        self.save();
        let Some(Open { tracker, saver, .. }) = self.open.take() else { return Ok(self.parting.take()) };
        let Some(why) = unsaved(&saver) else { return Ok(saver.take_news()) };
        match spare_folders().find_map(|folder| store::save_elsewhere(&tracker.encounter, &folder).ok()) {
            Some(path) => {
                self.home.remember(&path);
                bail!("{}: {why}. The fight is saved as {} instead", saver.path().display(), path.display())
            }
            None => bail!("{}: the latest changes are not saved: {why}", saver.path().display()),
        }
    }
}

fn waker(wake: &Sender<Message>) -> impl Fn() + Send + use<> {
    let wake = wake.clone();
    move || drop(wake.send(Message::News))
}

/// Where a fight may go when its own file cannot be written.
fn spare_folders() -> impl Iterator<Item = PathBuf> {
    directories::UserDirs::new().map(|dirs| dirs.home_dir().into()).into_iter().chain([std::env::temp_dir()])
}

fn unsaved(saver: &Saver) -> Option<String> {
    match saver.flush(FLUSH_LIMIT) {
        Status::Saved => None,
        Status::Saving => Some("the disk is not answering".into()),
        Status::Failed(why) => Some(why),
    }
}
