//! highcard: a full-screen, keyboard-only combat tracker for tabletop game masters.
//!
//! The interface is the program's: its arguments, its command language and its JSON report. The
//! modules are floors, and each uses only those listed before it. See `docs/architecture.md`.

mod dice;

mod engine;

mod rules;

mod encounter;

mod export;

mod forecast;

mod import;

mod store;

mod session;

mod tui;

mod cli;

#[cfg(test)]
mod testing;

/// Runs highcard with the process's arguments.
pub fn main() -> std::process::ExitCode {
    cli::main()
}
