//! Reading JSON whose types are loose: a number may be `14`, `"14(4)"`, `""` or null.

use serde_json::Value;

use super::super::{pattern, text::first};

pub trait Loose {
    /// Finds a value by a path with dots. Anything missing is null.
    fn at(&self, path: &str) -> &Value;

    fn text(&self, path: &str) -> &str {
        self.at(path).as_str().unwrap_or_default().trim()
    }

    fn number(&self, path: &str) -> Option<i64> {
        let number = match self.at(path) {
            Value::String(text) => first(pattern!(r"^\s*([+-]?\d+)\s*(?:$|[^d\d\s])"), text)?.parse().ok(),
            other => other.as_f64().map(|number| number as i64),
        };
        number.map(|number| number.clamp(-1_000_000, 1_000_000))
    }

    /// Gives a number unless it is zero, which is how these programs leave one out.
    fn given(&self, path: &str) -> Option<i64> {
        self.number(path).filter(|&number| number != 0)
    }

    fn is_set(&self, path: &str) -> bool {
        self.at(path) == true || self.text(path) == "true"
    }

    fn each(&self, path: &str) -> &[Value] {
        self.at(path).as_array().map_or(&[], Vec::as_slice)
    }
}

impl Loose for Value {
    fn at(&self, path: &str) -> &Value {
        path.split('.').try_fold(self, |value, key| value.get(key)).unwrap_or(&Value::Null)
    }
}

/// Writes a Trait's die. Past d12, every two sides are +1.
pub fn die(sides: i64, modifier: i64) -> String {
    match modifier + (sides - 12).max(0) / 2 {
        0 => format!("d{}", sides.min(12)),
        modifier => format!("d{}{modifier:+}", sides.min(12)),
    }
}

/// Reads a power's duration, if that is in rounds.
pub fn rounds(duration: &Value) -> Option<i64> {
    let written = duration.as_str().map_or_else(|| duration.to_string(), str::to_owned);
    first(pattern!(r"(?i)^\s*(\d{1,2})\s*(?:$|\(|rounds?|/)"), &written)?.parse().ok()
}

/// Gives the entry for a shield in hand, by the cover that it gives.
pub fn shield(cover: i64) -> &'static str {
    match cover.abs() {
        0 => "Small Shield",
        1..=2 => "Medium Shield",
        _ => "Large Shield",
    }
}

/// Gives a weapon's Minimum Strength as `arm` takes it. Everyone has a d4, so that is left out.
pub fn least_strength(stated: &str) -> Option<(String, String)> {
    first(pattern!(r"^(d(?:6|8|10|12)(?:\+\d)?)$"), stated).map(|die| ("min-str".into(), die.into()))
}
