//! What the benchmarks share.

use std::{
    path::Path,
    process::{Command, Stdio},
};

pub const BINARY: &str = env!("CARGO_BIN_EXE_highcard");

pub fn highcard(folder: &Path, arguments: &[&str]) {
    let mut command = Command::new(BINARY);
    command.args(arguments).env("HIGHCARD_HOME", folder).current_dir(folder).stdout(Stdio::null());
    assert!(command.status().unwrap().success());
}
