//! The regular expressions that the readers are written in.

use std::sync::OnceLock;

use regex::Regex;

/// Gives the expression that some constant parts make, and compiles it only once.
macro_rules! pattern {
    ($($part:expr),+ $(,)?) => {{
        static PATTERN: std::sync::OnceLock<regex::Regex> = std::sync::OnceLock::new();
        $crate::import::pattern::compiled(&PATTERN, &[$($part),+])
    }};
}
pub(super) use pattern;

/// Its `\b` knows only ASCII letters, since the other kind is many times slower to search for.
#[allow(clippy::expect_used, reason = "the pattern is a constant, and the tests compile each one")]
#[inline(never)]
pub fn compiled(kept: &'static OnceLock<Regex>, parts: &[&str]) -> &'static Regex {
    kept.get_or_init(|| Regex::new(&parts.concat().replace(r"\b", r"(?-u:\b)")).expect("a valid pattern"))
}
