//! Ending well after a fault in highcard itself.
//!
//! A release build does not unwind, which makes it a tenth quicker to compile. So whatever must be done after a panic
//! is done in its hook, with a stand-in for the open fight.

use std::{
    io::{self, Write},
    panic, process,
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::{app::SAVE_LIMIT, terminal};
use crate::{engine::printable, session::Session};

static STAND_IN: Mutex<Option<Session>> = Mutex::new(None);

/// Has a panic on any thread save the fight, restore the terminal, say what happened and end the process.
pub fn prepare() {
    panic::set_hook(Box::new(|fault| {
        // The fight comes first: restoring a dead terminal can fail or block.
        let saved = stand_in().take().map(|session| session.close(SAVE_LIMIT));
        terminal::give_back();
        let mut words = vec![format!("highcard: a fault in highcard stopped it: {fault}")];
        words.extend(saved.and_then(|saved| saved.unwrap_or_else(Some)));
        for line in words.iter().flat_map(|words| words.lines()) {
            writeln!(io::stderr(), "{}", printable(line)).ok();
        }
        process::exit(1);
    }));
}

/// Names the fight that a fault would save. This must be called again after each change to it.
pub fn entrust(open: Option<&Session>) {
    let mut stand_in = stand_in();
    if stand_in.as_ref().zip(open).is_none_or(|(stand_in, open)| !stand_in.stands_in_for(open)) {
        *stand_in = open.map(Session::stand_in);
    }
}

fn stand_in() -> MutexGuard<'static, Option<Session>> {
    STAND_IN.lock().unwrap_or_else(PoisonError::into_inner)
}
