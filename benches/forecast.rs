//! The release binary's odds and forecasts.

#![allow(clippy::unwrap_used)]

mod common;

use std::fs;

use common::highcard;
use divan::Bencher;
use tempfile::TempDir;

const FIVE_AGAINST_TEN: &str = "new swade
    add Knight x3 wild party fighting=d10 strength=d8 vigor=d8 spirit=d8 armor=2
    add Archer x2 wild party shooting=d10 fighting=d6 vigor=d6 spirit=d8 armor=1
    add Chief wild fighting=d10 strength=d10 vigor=d8 armor=2
    add Orc x9 fighting=d6 strength=d8 vigor=d8 armor=1
    arm Knight Sword damage=str+d8 parry=1
    arm Archer Bow damage=2d6 ap=1 range=12/24/48
    arm Chief Axe damage=str+d8
    arm Orc Axe damage=str+d6
";

fn main() {
    divan::main();
}

fn prepared() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("script"), FIVE_AGAINST_TEN).unwrap();
    highcard(folder.path(), &["run", "script", "--fight", "f.json"]);
    folder
}

#[divan::bench(args = ["1", "2"], sample_count = 15)]
fn ten_thousand_fights_on_threads(bencher: Bencher, threads: &str) {
    let folder = prepared();
    bencher.bench(|| highcard(folder.path(), &["simulate", "f.json", "--seed", "1", "--threads", threads]));
}

/// `dice` is a step that works nothing out, so the difference is what the odds cost.
#[divan::bench(args = ["odds \"Archer 1\" Chief", "dice"], sample_count = 15)]
fn a_thousand_of(bencher: Bencher, command: &str) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("script"), FIVE_AGAINST_TEN.to_owned() + &format!("{command}\n").repeat(1000))
        .unwrap();
    bencher.bench(|| highcard(folder.path(), &["run", "script"]));
}
