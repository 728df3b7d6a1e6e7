//! What the unit tests share.

use std::{fs, sync::LazyLock};

use proptest::test_runner::{Config, RngSeed};

use crate::{
    encounter::{Driver, Encounter, rule_sets},
    engine::language::is_blank,
};

/// The same cases on every run, unless `PROPTEST_CASES` asks for a longer search.
pub fn seeded(cases: u32) -> Config {
    if std::env::var_os("PROPTEST_CASES").is_some() {
        return Config { failure_persistence: None, ..Config::default() };
    }
    Config { cases, rng_seed: RngSeed::Fixed(54), failure_persistence: None, ..Config::default() }
}

/// `HIGHCARD_TRIALS` asks for more, which narrows what a test of frequencies allows.
pub fn trials(usual: u32) -> u32 {
    std::env::var("HIGHCARD_TRIALS").map_or(usual, |trials| trials.parse().unwrap())
}

/// A fight from a script, with a fixed seed.
pub fn played(script: &str) -> Encounter {
    let mut lines = script.lines().filter(|line| !is_blank(line));
    let mut encounter = Encounter::start(lines.next().unwrap(), 55).unwrap();
    for line in lines {
        encounter.apply(line, Driver::Script).unwrap_or_else(|why| panic!("{line}: {why}"));
    }
    encounter
}

/// Keeps a test that has a row for each game from passing over a new one.
pub fn assert_is_every_game<const N: usize>(words: [&str; N]) {
    let listed: Vec<_> = rule_sets().into_iter().filter(|rules| words.contains(&rules.word)).collect();
    for rules in rule_sets() {
        assert!(listed.iter().any(|other| other.game == rules.game), "this test needs a row for {}", rules.word);
    }
}

/// Every sample, which between them cover every game.
pub static SAMPLES: LazyLock<Vec<Encounter>> = LazyLock::new(|| {
    let mut scripts: Vec<_> = fs::read_dir("assets/samples").unwrap().map(|entry| entry.unwrap().path()).collect();
    scripts.sort();
    scripts.iter().map(|path| played(&fs::read_to_string(path).unwrap())).collect()
});
