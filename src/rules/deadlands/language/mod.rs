//! The command table of Deadlands.

mod actions;
mod attacks;
mod fields;
mod harm;
mod rounds;

use std::sync::LazyLock;

use strum::VariantNames;

use crate::{
    engine,
    engine::{
        Language, Name,
        language::{Grammar, Pool, Topic},
        sort_short,
    },
    rules::deadlands::{
        Deadlands,
        model::{Combatant, Situations, Trait, Way, WoundTrack},
        play::commands::Command,
    },
};

type Verb = engine::language::Verb<Deadlands>;
type Key = engine::language::Key<Deadlands>;

const ROLLED: Topic = Topic("trait");
const LOCATION: Topic = Topic("location");
const CALLED: Topic = Topic("spot");
const MOVING: Topic = Topic("pace");
const LIGHT: Topic = Topic("light");
const ALSO: Topic = Topic("situation");
const HEIGHT: Topic = Topic("height");
const WAY: Topic = Topic("way");
const COVER: Topic = Topic("material");
const HEX: Topic = Topic("hex");

static GRAMMAR: LazyLock<Grammar<Deadlands>> = LazyLock::new(|| {
    let pool = Pool { key: "chips", build: |chips| Ok(Command::SetMarshalsChips(chips.parse()?)) };
    let verbs = [attacks::verbs(), harm::verbs(), actions::verbs(), rounds::verbs()];
    Grammar::new(verbs.into_iter().flatten(), fields::character(), fields::weapon(), Some(pool))
});

impl Language for Deadlands {
    const SPOKEN: &[(&str, &str)] = &[
        ("shootin", "Shootin'"),
        ("fightin", "Fightin'"),
        ("chips", "Fate Chips"),
        ("wounds.noggin", "wounds in the noggin"),
        ("wounds.guts", "wounds in the guts"),
        ("wounds.left-arm", "wounds in the left arm"),
        ("wounds.right-arm", "wounds in the right arm"),
        ("wounds.left-leg", "wounds in the left leg"),
        ("wounds.right-leg", "wounds in the right leg"),
    ];

    fn grammar() -> &'static Grammar<Self> {
        &GRAMMAR
    }

    fn words(&self, topic: Topic, who: Option<&Combatant>) -> Vec<Name> {
        let charts = &self.charts;
        let fixed = |words: &[&'static str]| words.iter().map(|word| Name::fixed(word)).collect::<Vec<_>>();
        // The mildest row comes first.
        let rows = |table: fn(&Situations) -> &std::collections::BTreeMap<Name, i8>| {
            let mut rows: Vec<_> = table(&charts.shootin).iter().chain(table(&charts.fightin)).collect();
            sort_short(&mut rows, |&(_, &modifier)| std::cmp::Reverse(modifier));
            rows.into_iter().map(|(name, _)| name.clone()).collect()
        };
        let all: Vec<Name> = match topic {
            LOCATION => fixed(WoundTrack::VARIANTS),
            CALLED => charts.called_shots.keys().cloned().collect(),
            HEIGHT => charts.location_by_height.keys().cloned().collect(),
            WAY => fixed(Way::VARIANTS),
            COVER => charts.attacks.cover.keys().cloned().collect(),
            HEX => charts.hexes.known.keys().cloned().collect(),
            MOVING => rows(|table| &table.moving),
            LIGHT => rows(|table| &table.light),
            ALSO => rows(|table| &table.also),
            _ => {
                let own = who.iter().flat_map(|one| one.stats.sheet.aptitudes.keys());
                fixed(Trait::VARIANTS)
                    .into_iter()
                    .chain(own.chain(charts.aptitudes.values().flatten()).cloned())
                    .collect()
            }
        };
        let mut words = Vec::new();
        for word in all {
            if !words.contains(&word) {
                words.push(word);
            }
        }
        words
    }
}

/// Spells an Aptitude as the tables do: in lower case, without its apostrophe.
fn plain_aptitude(text: &str) -> engine::Result<Name> {
    Ok(text.replace(['\'', '’'], "").replace([' ', '_'], "-").parse::<Name>()?.lowercase())
}
