//! Floor 2: what all games share.
//!
//! A game implements [`Game`]. In return it gets a roster, a turn order, timed effects, the shared
//! commands, and a [`View`] through which the floors above can show it without knowing its name.

mod game;
mod json;
pub mod language;
mod numbers;
mod play;
pub mod players;
mod refusal;
mod roster;
mod show;
mod tables;

pub use game::{Game, RuleSet, Spending, Table};
pub use json::{BadJson, parse_json};
pub(crate) use numbers::quantity::{count, words};
pub use numbers::{
    damage::Damage,
    modifier::Modifiers,
    odds::{Chance, Odds, Weighted},
    quantity::{Round, Rounds, narrow},
    sum::Sum,
};
pub use play::{
    agenda::Agenda,
    arrival::Newcomer,
    command::{Command, Cue, Role, WeaponOf},
    event::{Event, Log, Names, TableEvent},
    order::{Order, Place},
    question::{Entry, EntryKind, Prompt, Question, QuestionKind, Typed},
    step::{step, step_to_roll},
    unknown::Unknown,
};
pub(crate) use refusal::refuse;
pub use refusal::{Refusal, Result};
pub use roster::{
    MOST_COMBATANTS, Roster, UNKNOWN_ID,
    combatant::{Combatant, Effect, Group, Id, Saved, Side, Stats, Weapon},
    label::Label,
    name::{Name, items},
    profile::{Profile, Profiles, Values},
};
pub use show::{
    board::{CombatantInfo, Panel, Progress, Section, Slot, Summary, Token},
    report::{LastRoll, fields},
    text::{Text, Tone, printable, terminal_safe},
    view::{Shortcut, View},
};
pub use tables::Tables;
