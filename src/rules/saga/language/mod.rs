//! The command table of Saga Edition.

mod actions;
mod fields;
mod spending;

use std::sync::LazyLock;

use super::{Combatant, Saga, command::Command};
use crate::{
    engine,
    engine::{
        Name,
        language::{Grammar, Pool, Topic, own},
    },
};

type Verb = engine::language::Verb<Saga>;
type Key = engine::language::Key<Saga>;

const SKILL: Topic = Topic("skill");
const SKILLS: &str = "acrobatics climb deception endurance gather-information initiative jump knowledge mechanics perception \
    persuasion pilot ride stealth survival swim treat-injury use-computer use-the-force";

pub static GRAMMAR: LazyLock<Grammar<Saga>> = LazyLock::new(|| {
    let pool = Pool { key: "action_dice", build: |dice| Ok(Command::SetGmPool(dice.parse()?)) };
    Grammar::new(
        actions::verbs().into_iter().chain(spending::verbs()),
        fields::character(),
        fields::weapon(),
        Some(pool),
    )
});

/// Their own first, then the rest of the usual ones.
pub fn skills(who: Option<&Combatant>) -> Vec<Name> {
    let mut skills: Vec<_> = who.iter().flat_map(|one| one.stats.sheet.skills.keys().cloned()).collect();
    let others: Vec<_> = SKILLS.split(' ').map(Name::fixed).filter(|skill| !skills.contains(skill)).collect();
    skills.extend(others);
    skills
}
