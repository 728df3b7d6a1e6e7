//! Floor 2: what all games share.
//!
//! A game implements [`Game`]. In return it gets a roster, a turn order, timed effects, the shared
//! commands, and a [`View`] through which the floors above can show it without knowing its name.

mod agenda;
mod arrival;
mod board;
mod combatant;
mod command;
mod damage;
mod event;
mod game;
mod json;
mod label;
pub mod language;
mod modifier;
mod name;
mod odds;
mod order;
mod profile;
pub mod public;
mod quantity;
mod question;
mod refusal;
mod report;
mod roster;
mod step;
mod sum;
mod tables;
mod text;
mod unknown;
mod view;

pub use agenda::Agenda;
pub use arrival::Newcomer;
pub use board::{Glance, Panel, Progress, Seat, Section, Slot, Token};
pub use combatant::{Combatant, Effect, Id, Side, Stats, Weapon};
pub use command::{Command, Cue, Role};
pub use damage::Damage;
pub use event::{Event, Log, Names, TableEvent};
pub use game::{Game, RuleSet, Spending, Table};
pub use json::{BadJson, parse_json};
pub use label::Label;
pub use modifier::Modifiers;
pub use name::{Name, items};
pub use odds::{Chance, Odds, Weighted};
pub use order::{Order, Place};
pub use profile::{Profile, Profiles, Values};
pub use quantity::{Round, Rounds, narrow};
pub(crate) use quantity::{count, words};
pub use question::{Entry, EntryKind, Manner, Prompt, Stop, Typed};
pub(crate) use refusal::refuse;
pub use refusal::{Refusal, Result};
pub use report::{LastRoll, fields};
pub use roster::{Roster, UNKNOWN_ID};
pub use step::{step, step_to_roll};
pub use sum::Sum;
pub use tables::Tables;
pub use text::{Text, Tone, printable, terminal_safe};
pub use unknown::Unknown;
pub use view::{Shortcut, View};
