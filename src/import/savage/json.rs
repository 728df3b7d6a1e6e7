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

/// Writes `Bolt 1` or `Armor 1/5`, as `powers` takes them. A duration that is not in rounds is left out.
pub fn power(name: &str, cost: Option<i64>, duration: &Value) -> String {
    let written = duration.as_str().map_or_else(|| duration.to_string(), str::to_owned);
    let rounds =
        first(pattern!(r"(?i)^\s*(\d{1,2})\s*(?:$|\(|rounds?|/)"), &written).map(|rounds| format!("/{rounds}"));
    cost.map_or(name.into(), |cost| format!("{name} {cost}{}", rounds.unwrap_or_default()))
}
