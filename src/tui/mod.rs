//! Floor 7: the full-screen tracker. It holds no rule and names no game.
//!
//! Key → action → command → [`Session::apply`](crate::session::Session::apply) → screen and disk.

mod app;
mod clipboard;
mod fault;
mod input;
mod keymap;
mod layouts;
mod memo;
mod outline;
mod panes;
mod requests;
mod start;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod tracker;
mod typeset;
mod watch;

use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::mpsc,
};

use anyhow::Result;
use crossterm::event::{Event, KeyEvent};

#[cfg(test)]
pub use self::tests::watched;
use self::{app::App, terminal::Screen, theme::Theme};
use crate::{
    engine::printable,
    store::{Feed, Home},
};

/// A message is anything that wakes the loop, which sleeps otherwise.
#[derive(Debug)]
enum Message {
    /// These keys came together. There is nearly always one.
    Keys(Vec<KeyEvent>),
    /// The terminal was resized, or marked some text as pasted.
    Input(Event),
    /// A forecast has something new to show.
    News,
    /// A save has ended, well or badly.
    Saved,
    /// The process was stopped and goes on, and a shell may have had the terminal meanwhile.
    #[cfg_attr(not(unix), allow(dead_code))]
    Resumed,
    /// The terminal is gone, or the process has been told to stop.
    Stop,
}

pub fn run(home: Home, fight: Option<&Path>, ascii: bool) -> Result<()> {
    let (sender, messages) = mpsc::channel();
    let mut app = App::new(home, ascii, sender.clone());
    if let Some(fight) = fight {
        app.open_named(fight)?;
    }
    let mut screen = Screen::enter(sender)?;
    let played = play(&mut app, &mut screen, &messages);
    // The stand-in would keep the file locked.
    fault::entrust(None);
    // The fight comes first: restoring a dead terminal can fail or block.
    let saved = app.finish();
    drop(screen);
    if let Some(words) = saved? {
        writeln!(std::io::stderr(), "{}", printable(&words)).ok();
    }
    played
}

/// Runs the players' screen. Without a fight, it follows whichever is on show.
pub fn watch(home: Home, fight: Option<PathBuf>, ascii: bool) -> Result<()> {
    // The tracker is where a mistake in the settings is shown.
    let theme = Theme::new(&home.settings().unwrap_or_default().theme).overridden(ascii);
    watch::run(Feed::new(home, fight), theme)
}

fn play(app: &mut App, screen: &mut Screen, messages: &mpsc::Receiver<Message>) -> Result<()> {
    let mut is_only_saved = false;
    fault::entrust(app.session());
    loop {
        if is_only_saved && app.has_only_header_news() {
            screen.touch_up(|frame| app.draw_header(frame))?;
        } else {
            screen.draw(|frame| app.draw(frame))?;
        }
        is_only_saved = true;
        // Only now, so that the saver does not compete with the frame.
        app.save();
        // Keys typed ahead are all taken before the next frame.
        for message in messages.recv().into_iter().chain(messages.try_iter()) {
            is_only_saved &= matches!(message, Message::Saved);
            let keys = match message {
                Message::Stop => return Ok(()),
                Message::Resumed => screen.retake().map(|()| Vec::new())?,
                Message::Keys(burst) => app.unless_pasted(burst),
                Message::Input(Event::Paste(text)) => {
                    app.paste(&text);
                    Vec::new()
                }
                Message::Input(_) => screen.measure().map(|()| Vec::new())?,
                Message::News | Message::Saved => continue,
            };
            fault::entrust(app.session());
            for key in keys {
                let flow = app.key(key);
                fault::entrust(app.session());
                match flow {
                    app::Flow::Continue => {}
                    app::Flow::Suspend => screen.suspend()?,
                    app::Flow::Redraw => screen.clear()?,
                    app::Flow::Copy(text) => screen.copy(&text)?,
                    app::Flow::Quit => return Ok(()),
                }
            }
        }
    }
}
