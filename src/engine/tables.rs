//! A game's tables that a GM may house-rule.

use serde::Deserialize;

use super::{BadJson, Refusal, Result, parse_json};

/// A fight keeps its own copy of them.
pub trait Tables: for<'a> Deserialize<'a> {
    /// The key that is at fault, and why.
    fn check(&self) -> std::result::Result<(), (&'static str, String)>;

    fn read(text: &str) -> Result<Self> {
        let tables: Self = parse_json(text).map_err(Refusal::new)?;
        tables.check().map_err(|(key, why)| Refusal::new(BadJson::at_key(text, key, why)))?;
        Ok(tables)
    }

    fn validate(&self) -> Result {
        self.check().map_err(|(key, why)| Refusal::new(why).within(key))
    }
}
