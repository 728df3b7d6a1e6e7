//! The command table of Savage Worlds.

mod attacks;
mod effects;
mod fields;
mod options;
mod rolls;
mod rounds;
mod spending;

use std::sync::LazyLock;

use strum::VariantArray;

use crate::{
    engine,
    engine::{
        Language, Name, Result,
        language::{Arg, Grammar, Pool, Topic, own},
    },
    rules::savage::{
        Savage,
        model::{Attribute, COMMON_SKILLS, Combatant, Edge, Trait},
        play::commands::Command,
    },
};

type Verb = engine::language::Verb<Savage>;
type Key = engine::language::Key<Savage>;

const TRAITS: Topic = Topic("trait");
const EDGES: Topic = Topic("edges");
const PASSED_CARDS: Topic = Topic("card");
const POWERS: Topic = Topic("power");
const RUNNING_POWERS: Topic = Topic("running power");

static GRAMMAR: LazyLock<Grammar<Savage>> = LazyLock::new(|| {
    let verbs =
        [attacks::verbs(), rolls::verbs(), effects::verbs(), rounds::verbs(), spending::verbs(), vec![options::verb()]];
    let pool = Pool { key: "bennies", build: |bennies| Ok(Command::SetGmPool(bennies.parse()?)) };
    Grammar::new(verbs.into_iter().flatten(), fields::fighter(), fields::weapon(), Some(pool))
});

impl Language for Savage {
    fn grammar() -> &'static Grammar<Self> {
        &GRAMMAR
    }

    fn words(&self, topic: Topic, who: Option<&Combatant>) -> Vec<Name> {
        let sheet = who.map(|one| &one.stats.sheet);
        match topic {
            EDGES => Edge::VARIANTS.iter().map(|edge| Name::fixed(edge.name())).collect(),
            PASSED_CARDS => self.keepable().filter_map(|spare| spare.card.to_string().parse().ok()).collect(),
            POWERS => sheet.iter().flat_map(|sheet| sheet.power_names()).cloned().collect(),
            RUNNING_POWERS => {
                let mut running: Vec<_> =
                    who.iter().flat_map(|one| &one.effects).filter(|effect| effect.does.power.is_some()).collect();
                running.sort_by_key(|power| power.until);
                running.into_iter().map(|power| power.name.clone()).collect()
            }
            _ => traits_of(who),
        }
    }
}

fn traits_of(who: Option<&Combatant>) -> Vec<Name> {
    let sheet = who.map(|one| &one.stats.sheet);
    let attributes = Attribute::VARIANTS.iter().map(|&attribute| Name::fixed(attribute.into()));
    let own = sheet.iter().flat_map(|sheet| sheet.skills.keys().cloned());
    let lacked = COMMON_SKILLS.iter().filter(|&&skill| sheet.is_none_or(|sheet| !sheet.skills.contains_key(skill)));
    attributes.chain(own).chain(lacked.map(|skill| Name::fixed(skill))).collect()
}

/// A known Trait by a unique prefix. Any other word is a skill that they lack.
fn trait_named(arg: &Arg, of: Option<&Combatant>) -> Result<Trait> {
    arg.blame(arg.known_or_new("Trait", &traits_of(of))?.parse())
}
