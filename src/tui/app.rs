//! The two screens, and the way from one to the other.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::Sender,
    time::Duration,
};

use anyhow::Result;
use crossterm::event::KeyEvent;
use ratatui::Frame;

use super::{
    Message,
    clipboard::Clipboard,
    input, keymap, layouts, requests,
    start::{Pick, StartScreen},
    theme::Theme,
    tracker::{Mode, Request, Tracker},
    typeset,
};
use crate::{
    encounter::Encounter,
    engine::{
        Text,
        language::{one_path, quote},
    },
    forecast::{ForecastPlan, Job},
    import, session,
    session::{Failure, Session},
    store,
    store::{Home, Settings, library, paths},
};

const SMALLEST: (u16, u16) = (80, 24);
/// Leaving a fight waits this long for the disk.
pub const SAVE_LIMIT: Duration = Duration::from_secs(5);

/// A flow is what the event loop must do after an event.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Flow {
    Continue,
    Suspend,
    Redraw,
    /// The terminal is asked to copy this text.
    Copy(String),
    Quit,
}

/// The app is the whole full-screen program: the tracker while a fight is open, and otherwise the start screen.
pub struct App {
    home: Home,
    settings: Settings,
    /// A mistake in the settings file waits here until it has been shown.
    complaint: Option<String>,
    theme: Theme,
    wake: Sender<Message>,
    /// The start screen is made when it is first shown, since listing reads every save.
    start: Option<StartScreen>,
    tracker: Option<Tracker>,
    /// The open fight has been put before the players since it was opened.
    on_show: bool,
    too_small: bool,
    clipboard: Clipboard,
    /// These words are shown once the fight is closed.
    parting: Option<String>,
}

impl App {
    pub fn new(home: Home, ascii: bool, wake: Sender<Message>) -> Self {
        let settings = home.settings();
        let complaint = settings.as_ref().err().map(|error| format!("Default settings are in use. {error}"));
        let settings = settings.unwrap_or_default();
        let theme = Theme::new(&settings.theme).overridden(ascii);
        Self {
            home,
            settings,
            complaint,
            theme,
            wake,
            start: None,
            tracker: None,
            on_show: false,
            too_small: false,
            clipboard: Clipboard::default(),
            parting: None,
        }
    }

    pub fn open_named(&mut self, name: &Path) -> store::Result<()> {
        self.open_file(&self.home.locate(name)?)
    }

    fn open_file(&mut self, path: &Path) -> store::Result<()> {
        let session = Session::open(path, &self.home, waker(&self.wake, || Message::Saved))?;
        requests::offer_party(self.track(session));
        Ok(())
    }

    fn open_new(&mut self, encounter: Encounter) -> store::Result<&mut Tracker> {
        let session = Session::create(encounter, &self.home, waker(&self.wake, || Message::Saved))?;
        Ok(self.track(session))
    }

    fn track(&mut self, session: Session) -> &mut Tracker {
        let mut tracker = Tracker::new(session, &self.settings);
        if let Some(why) = self.complaint.take() {
            tracker.complain(why);
        }
        self.start = None;
        self.on_show = false;
        self.tracker.insert(tracker)
    }

    /// Says whether letters go into a text now, and are not commands.
    fn has_field(&self) -> bool {
        self.tracker.as_ref().map_or(self.start.as_ref().is_some_and(StartScreen::has_field), Tracker::has_field)
    }

    /// Takes a burst as a paste if it is a stat block, a dropped file or prose. Otherwise it gives the keys back.
    pub fn unless_pasted(&mut self, burst: Vec<KeyEvent>) -> Vec<KeyEvent> {
        if burst.len() < input::SHORTEST_PASTE {
            return burst;
        }
        let text = input::text_of(&burst);
        let is_block = !input::is_command(&text) && import::read(&text, "").is_ok();
        if !is_block && self.dropped_file(&text).is_none() && !input::is_prose(&burst, self.has_field()) {
            return burst;
        }
        self.paste(&text);
        Vec::new()
    }

    /// Gives the file that was dropped on the window, which a terminal does by pasting its path.
    fn dropped_file(&self, text: &str) -> Option<PathBuf> {
        let written = [text.trim().to_owned(), one_path(text.trim())].map(|path| paths::expanded(&path));
        written.into_iter().find(|path| path.is_absolute() && path.is_file() && !self.has_field())
    }

    pub fn paste(&mut self, text: &str) {
        if self.too_small {
            return;
        }
        let readings = match self.dropped_file(text) {
            Some(path) => library::read_characters(&path).map_err(|why| why.to_string()),
            None => import::read(text, "Stranger").map_err(|why| format!("in what was pasted, {why}")),
        };
        if let (None, Some(last)) = (&self.tracker, readings.iter().flatten().last())
            && let Err(why) = self.open_for(&last.profile.rules)
        {
            return self.start().complain(why);
        }
        match (&mut self.tracker, readings) {
            (Some(tracker), Ok(readings)) => tracker.preview(readings),
            (Some(tracker), Err(why)) => tracker.paste(text, &why),
            (None, readings) => self.start().paste(text, &readings.err().unwrap_or_default()),
        }
    }

    /// Opens a new fight of the game that a stat block is for.
    fn open_for(&mut self, rules: &str) -> Result<(), Failure> {
        match session::new_tracked_fight(&format!("new {}", quote(rules)), rand::random(), &self.home) {
            Err(Failure::Refused(_)) => {}
            encounter => _ = self.open_new(encounter?)?,
        }
        Ok(())
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let area = frame.area();
        let theme = self.theme;
        self.too_small = area.width < SMALLEST.0 || area.height < SMALLEST.1;
        if self.too_small {
            let message = Text::new().plain(format_args!(
                "highcard needs {}×{}, and this terminal is {}×{}. Enlarge it, or press q to quit.",
                SMALLEST.0, SMALLEST.1, area.width, area.height
            ));
            typeset::put_text(frame, area, theme, typeset::wrap(&message, area.width.into(), 0));
        } else if let Some(tracker) = &mut self.tracker {
            if let Some(news) = tracker.session.take_news() {
                tracker.alert(news);
            }
            tracker.draw(frame, theme);
        } else {
            self.start().draw(frame, theme);
        }
        theme.finish(frame.buffer_mut());
    }

    /// Says whether the end of a save changes nothing but the header. A field would lose its cursor without a whole frame.
    pub fn has_only_header_news(&mut self) -> bool {
        let Some(tracker) = self.tracker.as_mut().filter(|_| !self.too_small) else { return false };
        let news = tracker.session.take_news().inspect(|news| tracker.alert(news));
        news.is_none() && matches!(tracker.mode, Mode::Board)
    }

    pub fn draw_header(&self, frame: &mut Frame) {
        if let Some(tracker) = &self.tracker {
            tracker.draw_header(frame, self.theme);
            self.theme.finish(frame.buffer_mut());
        }
    }

    /// Starts saving whatever has changed, and shows the players a fight that has started to move.
    pub fn save(&mut self) {
        if let Some(tracker) = &mut self.tracker {
            tracker.session.save();
            tracker.stale = None;
            if tracker.has_moved_on && !self.on_show {
                self.on_show = self.home.put_on_show(&tracker.session.path()).is_ok();
            }
        }
    }

    pub fn session(&self) -> Option<&Session> {
        self.tracker.as_ref().map(|tracker| &tracker.session)
    }

    fn start(&mut self) -> &mut StartScreen {
        self.start
            .get_or_insert_with(|| StartScreen::new(self.home.clone(), self.complaint.take().or(self.parting.take())))
    }

    pub fn key(&mut self, key: KeyEvent) -> Flow {
        let name = keymap::name(key);
        let is_own = self.settings.keys.meaning(&name) != name;
        let key = if is_own || self.has_field() && keymap::typed(key).is_some() { key } else { layouts::in_latin(key) };
        match keymap::name(key).as_str() {
            "Ctrl-c" => return self.leave(Flow::Quit),
            "q" if self.too_small => return self.leave(Flow::Quit),
            // This lets the tests see what a fault would do.
            #[cfg(debug_assertions)]
            #[allow(clippy::panic)]
            name if std::env::var("HIGHCARD_FAULT_KEY").is_ok_and(|key| key == name) => panic!("{name} was pressed"),
            "Ctrl-l" => return Flow::Redraw,
            "Ctrl-z" => {
                self.save();
                if let Some(tracker) = &mut self.tracker {
                    // The header shows a failure once the process goes on.
                    tracker.session.save_and_wait(SAVE_LIMIT).ok();
                }
                return Flow::Suspend;
            }
            // A key must not change a fight that cannot be seen.
            _ if self.too_small => return Flow::Continue,
            _ => {}
        }
        let Some(tracker) = &mut self.tracker else { return self.start_key(key) };
        tracker.key(key).map_or(Flow::Continue, |request| self.grant(request))
    }

    /// Does what the tracker has asked for.
    fn grant(&mut self, request: Request) -> Flow {
        let Some(tracker) = &mut self.tracker else { return Flow::Continue };
        let home = &self.home;
        match request {
            Request::Quit => return self.leave(Flow::Quit),
            Request::Close => return self.leave(Flow::Continue),
            Request::Abandon(then) => {
                self.tracker = None;
                return then;
            }
            Request::SaveElsewhere(place, then) => match tracker.session.save_elsewhere(&paths::expanded(&place)) {
                Ok(path) => {
                    self.tracker = None;
                    self.parting = Some(format!("The fight is saved as {}", path.display()));
                    return then;
                }
                Err(why) => tracker.rescue(&place, why, then),
            },
            Request::Forecast => {
                let plan = ForecastPlan {
                    trials: ForecastPlan::USUAL_TRIALS,
                    seed: rand::random(),
                    threads: ForecastPlan::all_cores(),
                };
                tracker.forecast =
                    Some(Job::start(tracker.session.encounter().clone(), plan, waker(&self.wake, || Message::News)));
            }
            Request::Show => self.on_show = requests::show(home, tracker),
            Request::Recap => {
                let path = tracker.session.path();
                tracker.open_recap(|encounter, readers| home.unexported(&path, encounter, readers));
            }
            Request::Export(open, to) => {
                return requests::export(home, tracker, open, to, |text| self.clipboard.copy(text));
            }
            Request::Exported(readers) => requests::mark_exported(home, tracker, readers),
            Request::Bring(path, side) => {
                tracker.change(|session, driver| session.bring(path.as_ref(), side, driver));
            }
            Request::Browse(source) => requests::browse(home, tracker, source),
            Request::Shelve { profile, replace } => requests::shelve(home, tracker, profile, replace),
            Request::Unshelve(profile) => requests::unshelve(home, tracker, &profile),
            Request::Remember(table) => {
                self.settings.table = table;
                if let Err(error) = home.change_settings(|settings| settings.table = table) {
                    tracker.complain(format!("The setting lasts only until you quit. {error}"));
                }
            }
        }
        Flow::Continue
    }

    fn start_key(&mut self, key: KeyEvent) -> Flow {
        let opened = match self.start().key(key) {
            None => Ok(()),
            Some(Pick::Quit) => return Flow::Quit,
            Some(Pick::File(path)) => self.open_file(&path),
            Some(Pick::New(encounter)) => self.open_new(encounter).map(requests::offer_party),
            Some(Pick::Sample { copy, is_first }) => self.open_new(copy).map(|tracker| tracker.coached = is_first),
        };
        if let Err(error) = opened {
            self.start().refuse(&error);
        }
        Flow::Continue
    }

    /// Closes the fight. If that would lose changes, another place for it is offered instead.
    fn leave(&mut self, then: Flow) -> Flow {
        self.save();
        if let Some(tracker) = &mut self.tracker
            && let Err(why) = tracker.session.save_and_wait(SAVE_LIMIT)
        {
            // Behind the message about the terminal's size nothing could be offered, so `finish` sees to it.
            if self.too_small {
                return then;
            }
            tracker.rescue(&session::spare_folders().next().unwrap_or_default().to_string_lossy(), why, then);
            return Flow::Continue;
        }
        self.parting = self.tracker.take().and_then(|tracker| tracker.session.take_news());
        then
    }

    /// Makes sure that the open fight is on disk somewhere, or says why it is not. Gives any last words.
    pub fn finish(&mut self) -> Result<Option<String>> {
        self.save();
        match self.tracker.take() {
            Some(tracker) => tracker.session.close(SAVE_LIMIT).map_err(anyhow::Error::msg),
            None => Ok(self.parting.take()),
        }
    }
}

fn waker(wake: &Sender<Message>, message: fn() -> Message) -> impl Fn() + Send + use<> {
    let wake = wake.clone();
    move || drop(wake.send(message()))
}
