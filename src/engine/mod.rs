//! Floor 2: what all games share.
//!
//! A game implements the traits that make a [`Game`]. In return it gets a roster, a turn order, timed effects, the shared
//! commands, and a [`View`] through which the floors above can show it without knowing its name.

pub mod abilities;
mod game;
mod json;
pub mod language;
mod numbers;
mod play;
pub mod players;
mod refusal;
mod roster;
mod show;
mod sort;
mod tables;
mod word;

pub use game::{Autoplay, Chances, Commands, Game, Language, Procedure, RuleSet, Rules};
pub use json::{BadJson, from_value, parse_changed_json, parse_json, pretty_json, to_value};
pub(crate) use numbers::quantity::count;
pub use numbers::{
    damage::Damage,
    modifier::Modifiers,
    odds::{Chance, Odds, Weighted},
    quantity::{Round, Rounds, narrow},
    said::{Said, Shown},
    sum::Sum,
    wanted::Wanted,
};
pub use play::{
    agenda::{Agenda, run_agenda},
    arrival::Newcomer,
    command::{Answer, Command, Hook, Role, WeaponOf},
    event::{Event, Log, Names, TableEvent},
    occasion::{Cause, Occasion},
    order::{Order, Place},
    peril::{Peril, is_fatal},
    question::{AnswerKind, Choice, FormerKey, Prompt, Question, QuestionKind, Typed, TypedAnswer},
    step::{answer, last_round, notify, step, step_to_roll},
    table::Table,
    toss::Toss,
    typed::TypedRolls,
    unknown::Unknown,
};
pub(crate) use refusal::refuse;
pub use refusal::{Refusal, Result};
pub use roster::{
    MOST_COMBATANTS, MOST_HELD, Roster,
    combatant::{Combatant, Effect, Group, Id, Ids, Purse, Saved, Side, Stats, Weapon},
    label::Label,
    name::{Name, items},
    profile::{Profile, Profiles, Values, values_of},
};
pub use show::{
    assault::{Assault, Beat},
    board::{CombatantInfo, Panel, Progress, Section, Slot, Summary, Token},
    present::{Disclose, Narrate, Present, Prompts, Report, Spending},
    report::{LastRoll, fields},
    text::{Text, Tone, capitalised, printable, terminal_safe},
    track::{Namer, Stop, Track},
    turn::{Capability, ShownHand, Turn},
    view::{Shortcut, View},
};
pub use sort::sort_short;
pub use tables::Tables;
pub(crate) use word::words;
pub use word::{Word, place_of_word, read_word};
