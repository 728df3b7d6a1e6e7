//! An open fight: what is selected, what is being typed, and giving commands.

mod amend;
mod answers;
mod board;
mod board_keys;
mod command_line;
mod draw;
mod form;
mod help;
mod hints;
mod log_view;
mod menu;
mod outlook;
mod picker;
mod recap;
mod rescue;
mod settle;
mod shown;

use crossterm::event::{KeyCode, KeyEvent};

use self::shown::Shown;
pub use self::{
    amend::{Amending, Editor, Review, Stage},
    command_line::CommandLine,
    form::OpenForm,
    help::OpenHelp,
    log_view::LogView,
    menu::{Entry, Menu},
    outlook::{Outlook, Prospect},
    picker::{Item, PickFrom, Picker},
    recap::{Destination, OpenRecap},
    rescue::Rescue,
};
use super::{app::Flow, keymap};
use crate::{
    encounter::{Applied, Driver, TableDice, Typing},
    engine::{Id, Profile, Progress, Prompt, Result, Round, Side, Text, Tone, TypedAnswer, View, language::Joining},
    export::Readers,
    forecast::Job,
    import::Reading,
    session::{Failure, Outcome, Session},
    store::{Keys, Settings},
};

/// A request is what the tracker needs from outside.
#[derive(Debug, PartialEq)]
pub enum Request {
    Quit,
    /// The GM goes back to the list of fights.
    Close,
    Forecast,
    Show,
    Recap,
    Export(OpenRecap, Destination),
    /// These readers have had the log so far.
    Exported(Readers),
    Remember(TableDice),
    /// One side of the fight at this path is to join.
    Bring(String, Side),
    Browse(PickFrom),
    Shelve {
        profile: Profile,
        replace: bool,
    },
    Unshelve(Profile),
    /// This and `Abandon` both leave a fight that cannot be saved where it belongs.
    SaveElsewhere(String, Flow),
    Abandon(Flow),
}

/// The mode is what has the keyboard.
pub enum Mode {
    Board,
    /// The first digits of a label have been typed.
    Label(String),
    /// Dice or a card are being typed, in answer to a question.
    Answer(TypedAnswer, String),
    Form(OpenForm),
    Line(CommandLine),
    Menu(Box<Menu>),
    Help(OpenHelp),
    Log(LogView),
    Amend(Box<Amending>),
    Pick(Box<Picker>),
    /// A request waits for a yes.
    Confirm(Prompt, Request),
    Recap(OpenRecap),
    Rescue(Rescue),
    Page(Page, usize),
}

/// A page is something to read, which is scrolled down by a number of lines.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Sheet,
    Aftermath,
    Forecast,
}

pub struct Tracker {
    pub(super) session: Session,
    table: TableDice,
    keys: Keys,
    /// The tracker gives advice, as it does in the first sample.
    pub(super) coached: bool,
    /// Every roll is typed until the action under way is over.
    typing_now: bool,
    pub(super) selected: Option<Id>,
    pub(super) mode: Mode,
    /// A forecast is under way, or is done and not yet read.
    pub(super) forecast: Option<Job>,
    /// The notice is shown until the next key.
    notice: Text,
    /// The alert is shown until Esc, since the next key may come before it is read.
    alert: Text,
    /// These lines were given on the command line, oldest first.
    history: Vec<String>,
    /// A round was dealt or a turn ended, so this is the fight being played and not one being looked at.
    pub(super) has_moved_on: bool,
    recap_style: recap::RecapStyle,
    /// A card was sent by its last letter, so an Enter out of habit must not draw the next.
    card_just_sent: bool,
    /// The last key on the board was a digit.
    after_digit: bool,
    shown: Shown,
    /// What was shown before the last change waits here, to be freed once the next frame is out.
    pub(super) stale: Option<Shown>,
    drawings: draw::Drawings,
    recent: answers::Recent,
    page_height: usize,
}

impl Tracker {
    pub fn new(session: Session, settings: &Settings) -> Self {
        let mut tracker = Self {
            session,
            table: settings.table,
            keys: settings.keys.clone(),
            coached: false,
            typing_now: false,
            selected: None,
            mode: Mode::Board,
            forecast: None,
            notice: Text::new(),
            alert: Text::new(),
            history: Vec::new(),
            has_moved_on: false,
            recap_style: recap::RecapStyle::default(),
            card_just_sent: false,
            after_digit: false,
            shown: Shown::default(),
            stale: None,
            drawings: draw::Drawings::default(),
            recent: answers::Recent::default(),
            page_height: 20,
        };
        let driver = tracker.driver();
        tracker.session.recall_offers(driver);
        tracker.follow(None);
        tracker
    }

    fn view(&self) -> &dyn View {
        self.session.encounter().view()
    }

    /// Gives the session for a change to the fight. Every such change must come this way, or the screen would go stale.
    fn changing(&mut self) -> &mut Session {
        self.stale = Some(std::mem::take(&mut self.shown));
        &mut self.session
    }

    pub fn driver(&self) -> Driver {
        Driver::Tracker(TableDice {
            typed: if self.typing_now { Typing::Everyone } else { self.table.typed },
            ..self.table
        })
    }

    /// Says whether the open question must be answered before anything else is done.
    fn is_guarded(&self) -> bool {
        self.view().question().is_some_and(|question| self.driver().guards(question.kind))
            || self.prompt().is_some_and(|prompt| prompt.is_fatal)
    }

    /// Changes the fight by something other than a line, and shows any complaint. Says whether it worked.
    pub fn change<T, E: std::fmt::Display>(
        &mut self,
        change: impl FnOnce(&mut Session, Driver) -> std::result::Result<T, E>,
    ) -> bool {
        let before = self.moment();
        let driver = self.driver();
        let outcome = change(self.changing(), driver);
        self.follow(Some(before));
        match &outcome {
            Ok(_) => self.notice = Text::new(),
            Err(why) => self.complain(why),
        }
        outcome.is_ok()
    }

    pub fn alert(&mut self, what: impl std::fmt::Display) {
        self.alert = Text::of(Tone::Bad, what).plain(". ").accent("Esc").plain(" hides this");
    }

    pub fn tell(&mut self, what: impl std::fmt::Display) {
        self.notice = Text::new().plain(what);
    }

    /// Asks for a yes. `y` makes the request, and any other key does not.
    pub fn confirm(&mut self, question: Text, yes: &str, request: Request) {
        self.mode = Mode::Confirm(Prompt::new(question, "no").choice('y', yes, ""), request);
    }

    pub fn complain(&mut self, why: impl std::fmt::Display) {
        self.notice = Text::of(Tone::Bad, sentence(why));
    }

    pub fn key(&mut self, key: KeyEvent) -> Option<Request> {
        if std::mem::take(&mut self.card_just_sent) && key.code == KeyCode::Enter {
            return None;
        }
        self.notice = Text::new();
        if key.code == KeyCode::Esc && matches!(self.mode, Mode::Board) {
            self.alert = Text::new();
        }
        match std::mem::replace(&mut self.mode, Mode::Board) {
            Mode::Board => return self.board_key(key),
            Mode::Label(digits) => return self.label_key(digits, key),
            Mode::Answer(entry, text) => self.typing_key(entry, text, key),
            Mode::Form(form) => self.form_key(form, key),
            Mode::Line(line) => return self.line_key(line, key),
            Mode::Menu(menu) => return self.menu_key(menu, key),
            Mode::Help(mut help) => {
                if help.key(key, self.page_height) {
                    self.mode = Mode::Help(help);
                }
            }
            Mode::Amend(open) => self.amend_key(open, key),
            Mode::Log(log) if !log.searching && key.code == KeyCode::Char('a') => self.amend_from_log(&log),
            Mode::Log(mut log) => {
                if log.key(key, self.page_height) {
                    self.mode = Mode::Log(log);
                }
            }
            Mode::Recap(open) => return self.recap_key(open, key),
            Mode::Rescue(rescue) => return self.rescue_key(rescue, key),
            Mode::Pick(picker) => return self.picker_key(picker, key),
            Mode::Confirm(_, request) if key.code == KeyCode::Char('y') => return Some(request),
            Mode::Confirm(..) if matches!(key.code, KeyCode::Enter | KeyCode::Esc | KeyCode::Char('n')) => {}
            Mode::Confirm(..) => return self.board_key(key),
            Mode::Page(page, scroll) => return self.page_key(page, scroll, key),
        }
        None
    }

    fn page_key(&mut self, page: Page, scroll: usize, key: KeyEvent) -> Option<Request> {
        match (page, key.code, keymap::scroll(key, self.page_height)) {
            (Page::Sheet, KeyCode::Char(letter @ ('e' | 'w' | 'N')), _)
            | (Page::Aftermath, KeyCode::Char(letter @ ('u' | 'Y' | 'O' | 'q')), _) => {
                return self.usual_key(&letter.to_string(), key);
            }
            (Page::Forecast, KeyCode::Esc, _) => self.forecast = None,
            (Page::Forecast, KeyCode::Enter | KeyCode::Char('q' | 'F'), _) => {
                self.forecast.take_if(|job| job.outcome().is_some());
            }
            (Page::Sheet, _, Some(by @ (1 | -1))) => {
                self.move_selection(by);
                self.mode = Mode::Page(page, 0);
            }
            (_, _, Some(by)) => self.mode = Mode::Page(page, scroll.saturating_add_signed(by)),
            (_, KeyCode::Esc | KeyCode::Enter | KeyCode::Char('q' | '?' | 'v'), _) => {}
            _ => self.mode = Mode::Page(page, scroll),
        }
        None
    }

    /// Says whether letters go into a text now, and are not commands.
    pub fn has_field(&self) -> bool {
        match &self.mode {
            Mode::Line(_) | Mode::Menu(_) | Mode::Rescue(_) => true,
            Mode::Form(form) => !form.jumping,
            Mode::Log(log) => log.searching,
            Mode::Help(help) => help.searching,
            Mode::Pick(picker) => picker.source != PickFrom::Read || picker.correction.is_some(),
            Mode::Amend(open) => matches!(open.stage, Stage::Editing(..)),
            _ => false,
        }
    }

    pub fn preview(&mut self, readings: Vec<Reading>) {
        self.pick(Picker::of_readings(readings, Joining::alone(Side::Foe)));
    }

    /// Takes pasted text that holds no character, for the reason given.
    pub fn paste(&mut self, text: &str, why: &str) {
        match &mut self.mode {
            Mode::Pick(picker) if picker.source != PickFrom::Read || picker.correction.is_some() => picker.paste(text),
            Mode::Rescue(rescue) => keymap::paste(&mut rescue.place, text),
            Mode::Form(form) => form.paste(text, self.session.encounter().view()),
            Mode::Line(line) => line.paste(text),
            Mode::Log(log) => log.paste(text),
            Mode::Menu(menu) => menu.paste(text),
            Mode::Amend(open) => open.paste(text),
            _ => self.complain(why),
        }
    }

    /// Gives a command, and moves the selection to whoever matters next. An error is a fault in the line itself.
    fn give(&mut self, line: &str) -> Result {
        self.query(line)?;
        let before = self.moment();
        let keys = self.choice_keys();
        let driver = self.driver();
        match self.changing().apply(line, driver) {
            Err(Failure::Refused(refusal)) => return Err(refusal),
            Err(failure) => self.complain(failure),
            Ok(Outcome::Notes(notes)) => self.tell(notes.join(". ")),
            Ok(Outcome::Read(readings, joining)) => self.pick(Picker::of_readings(readings, joining)),
            Ok(Outcome::Applied(applied)) => self.announce(line, applied, &before),
        }
        self.answered(keys);
        self.typing_now &= self.view().question().is_some();
        self.follow(Some(before));
        Ok(())
    }

    /// Shows what a line did, where the log does not.
    fn announce(&mut self, line: &str, applied: Applied, before: &Moment) {
        let now = self.moment();
        self.notice = match applied {
            Applied::Done if now.round.has_begun() && before.differs_in_turn(&now) => {
                self.has_moved_on = true;
                let passed = before.forgone.as_ref().filter(|_| line.trim() == "next");
                let passed = passed
                    .map(|what| Text::of(Tone::Warn, format_args!("{what}. ")).then(self.own_hint("u", "goes back")));
                Text::join([passed.unwrap_or_default(), self.caution(!before.round.has_begun())], " · ")
            }
            // The tally at the end of a fight is longer than the log has room for.
            Applied::Done if before.round.has_begun() && !now.round.has_begun() => {
                self.mode = Mode::Page(Page::Aftermath, 0);
                Text::new()
            }
            Applied::Interrupted => {
                Text::of(Tone::Warn, format_args!("This question came up first, so `{line}` was not given"))
            }
            Applied::Undid(command) => Text::of(Tone::Dim, "Undid: ").then(command),
            Applied::Redid(command) => Text::of(Tone::Dim, "Redid: ").then(command),
            _ => Text::new(),
        };
    }

    fn give_or_complain(&mut self, line: &str) {
        if let Err(refusal) = self.give(line) {
            self.complain(refusal);
        }
    }

    /// Selects whom a question is about, or a newcomer, or the one whose turn has started.
    fn follow(&mut self, before: Option<Moment>) {
        let view = self.view();
        let combatants = self.combatants();
        let now = self.moment();
        let newcomer =
            before.as_ref().and_then(|before| combatants.iter().copied().filter(|&id| Some(id) > before.newest).min());
        let turn_moved = before.is_none_or(|before| before.differs_in_turn(&now));
        let first_up = || view.actor().or_else(|| self.slots().first()?.members.first().copied());
        let likely = [
            view.question().map(|question| question.about),
            newcomer,
            turn_moved.then(first_up).flatten(),
            self.selected,
        ];
        self.selected = likely.into_iter().flatten().find(|id| combatants.contains(id)).or(combatants.first().copied());
    }

    /// Lists everyone, in the order shown.
    fn combatants(&self) -> Vec<Id> {
        self.cast().ids().collect()
    }

    fn moment(&self) -> Moment {
        let acting = self.slots().iter().filter(|slot| slot.progress == Progress::Acting);
        Moment {
            round: self.view().round(),
            acting: acting.flat_map(|slot| &slot.members).copied().collect(),
            newest: self.cast().ids().max(),
            forgone: self.view().forgone(),
        }
    }

    fn move_selection(&mut self, by: isize) {
        let combatants = self.combatants();
        let at = combatants.iter().position(|&id| Some(id) == self.selected).unwrap_or(0);
        self.selected = combatants.get(around(at, by, combatants.len())).copied();
    }
}

/// A moment is what [`Tracker::follow`] compares.
struct Moment {
    round: Round,
    acting: Vec<Id>,
    newest: Option<Id>,
    forgone: Option<String>,
}

impl Moment {
    fn differs_in_turn(&self, later: &Self) -> bool {
        self.round != later.round
            || self.acting != later.acting && self.acting.iter().all(|id| !later.acting.contains(id))
    }
}

/// Moves an index through a list whose ends meet.
fn around(at: usize, by: isize, length: usize) -> usize {
    (at as isize + by).rem_euclid(length.max(1) as isize) as usize
}

/// Gives the text a capital, as a refusal has on the screen.
pub fn sentence(text: impl std::fmt::Display) -> String {
    crate::engine::capitalised(&text.to_string())
}
