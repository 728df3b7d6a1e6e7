//! The command table of Savage Worlds.

mod actions;
mod fields;
mod rounds;
mod spending;

use std::sync::LazyLock;

use strum::VariantArray;

use super::{
    Combatant, Savage,
    command::Command,
    traits::{Attribute, COMMON_SKILLS, Trait},
};
use crate::table::{
    self, Name, Result,
    language::{Arg, Grammar, Pool, Topic, own},
};

type Verb = table::language::Verb<Savage>;
type Key = table::language::Key<Savage>;

const TRAITS: Topic = Topic("trait");
const POWERS: Topic = Topic("power");
const RUNNING_POWERS: Topic = Topic("running power");

pub static GRAMMAR: LazyLock<Grammar<Savage>> = LazyLock::new(|| {
    let verbs = [actions::verbs(), rounds::verbs(), spending::verbs()];
    let pool = Pool { key: "bennies", build: |bennies| Ok(Command::SetGmPool(bennies.parse()?)) };
    Grammar::new(verbs.into_iter().flatten(), fields::fighter(), fields::weapon(), Some(pool))
});

pub fn words(topic: Topic, who: Option<&Combatant>) -> Vec<Name> {
    let sheet = who.map(|one| &one.stats.sheet);
    match topic {
        POWERS => sheet.iter().flat_map(|sheet| sheet.powers.iter().rev()).map(|power| power.name.clone()).collect(),
        RUNNING_POWERS => {
            let mut running: Vec<_> =
                who.iter().flat_map(|one| &one.effects).filter(|effect| effect.does.is_some()).collect();
            running.sort_by_key(|power| power.until);
            running.into_iter().map(|power| power.name.clone()).collect()
        }
        _ => {
            let attributes = Attribute::VARIANTS.iter().map(|&attribute| Name::fixed(attribute.into()));
            let own = sheet.iter().flat_map(|sheet| sheet.skills.keys().cloned());
            let lacked =
                COMMON_SKILLS.iter().filter(|&&skill| sheet.is_none_or(|sheet| !sheet.skills.contains_key(skill)));
            attributes.chain(own).chain(lacked.map(|skill| Name::fixed(skill))).collect()
        }
    }
}

/// A known Trait by a unique prefix. Any other word is a skill that they lack.
fn trait_named(arg: &Arg, of: Option<&Combatant>) -> Result<Trait> {
    arg.blame(arg.known_or_new("Trait", &words(TRAITS, of))?.parse())
}
