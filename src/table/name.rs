//! Names that the GM gives, and finding one from the few letters typed.

use std::{fmt, ops::Deref, str::FromStr, sync::Arc};

use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::{Refusal, Result, printable, refuse};

const LONGEST: usize = 80;

/// The name of a combatant, a weapon, a skill or an effect: not empty, and safe to show.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr)]
pub struct Name(Arc<str>);

impl Name {
    /// For names that the rules themselves give.
    pub fn fixed(name: &'static str) -> Self {
        Self(name.into())
    }

    pub fn is(&self, other: &str) -> bool {
        folded(self).eq(folded(other))
    }

    pub fn lowercase(&self) -> Self {
        Self(self.folded().chars().take(LONGEST).collect::<String>().into())
    }

    /// The same for any two names that [`Self::is`] takes for one.
    pub fn folded(&self) -> String {
        folded(self).collect()
    }

    /// With a capital, as a skill is written in a sentence.
    pub fn capitalised(&self) -> String {
        let mut letters = self.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    /// Picks by an exact name, or else by a unique prefix, ignoring case. `kind` words the refusal.
    pub fn pick<'a, T>(typed: &str, kind: &str, among: impl Iterator<Item = (&'a Self, T)>) -> Result<T> {
        let mut all: Vec<_> = among.collect();
        if let Some(exact) = all.iter().position(|(name, _)| name.is(typed)) {
            return Ok(all.swap_remove(exact).1);
        }
        let length = folded(typed).count();
        let starts = |name: &Self| length > 0 && folded(name).take(length).eq(folded(typed));
        let mut fits: Vec<_> = all.extract_if(.., |(name, _)| starts(name)).collect();
        if fits.len() > 1 {
            let some: Vec<&str> = fits.iter().take(4).map(|(name, _)| &***name).collect();
            refuse!("`{typed}` could be {}{}", some.join(" or "), if fits.len() > 4 { " or others" } else { "" });
        }
        fits.pop().map(|(_, found)| found).ok_or_else(|| {
            Refusal::new(format!("no {kind} is called `{typed}`"))
                .suggesting(typed, all.iter().map(|(name, _)| &***name))
        })
    }
}

/// Greek has two small sigmas for one capital.
fn folded(text: &str) -> impl Iterator<Item = char> {
    text.chars().flat_map(char::to_lowercase).map(|letter| if letter == 'ς' { 'σ' } else { letter })
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl FromStr for Name {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.split_whitespace().collect::<Vec<_>>().join(" ");
        if name.is_empty() {
            refuse!("a name cannot be empty");
        } else if name.chars().count() > LONGEST {
            refuse!("a name can have at most {LONGEST} characters");
        } else if printable(&name) != name {
            refuse!("a name cannot hold control characters");
        }
        Ok(Self(name.into()))
    }
}

impl std::borrow::Borrow<str> for Name {
    fn borrow(&self) -> &str {
        &self.0
    }
}
