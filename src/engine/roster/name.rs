//! Names that the GM gives, and finding one from the few letters typed.

use std::{cmp::Ordering, fmt, ops::Deref, str::FromStr, sync::Arc};

use serde_with::{DeserializeFromStr, SerializeDisplay};
use unicode_normalization::UnicodeNormalization;

use crate::engine::{Refusal, Result, capitalised, printable, refuse};

const LONGEST: usize = 80;

/// The name of a combatant, a weapon, a skill or an effect: not empty, and safe to show.
#[derive(Debug, Clone, SerializeDisplay, DeserializeFromStr)]
pub struct Name(Letters);

/// The text of a name. Fixed ones can be constants, and cost a roll nothing to make.
#[derive(Debug, Clone)]
enum Letters {
    Fixed(&'static str),
    Given(Arc<str>),
}

impl Name {
    /// Makes a name that the rules themselves give.
    pub const fn fixed(name: &'static str) -> Self {
        Self(Letters::Fixed(name))
    }

    pub fn is(&self, other: &str) -> bool {
        let differ_at_once = |(own, theirs): (u8, u8)| (own | theirs).is_ascii() && !own.eq_ignore_ascii_case(&theirs);
        if self.bytes().next().zip(other.bytes().next()).is_some_and(differ_at_once) {
            false
        } else if **self == *other {
            true
        } else if self.is_ascii() && other.is_ascii() {
            self.eq_ignore_ascii_case(other)
        } else {
            folded(self).eq(folded(other))
        }
    }

    pub fn lowercase(&self) -> Self {
        Self(Letters::Given(self.folded().chars().take(LONGEST).collect::<String>().into()))
    }

    /// Makes a name of as much of a text as a name can hold.
    pub fn nearest_to(text: &str) -> Self {
        printable(text).chars().take(LONGEST).collect::<String>().parse().unwrap_or(Self::fixed("unnamed"))
    }

    /// Gives a spelling that is the same for any two names that [`Self::is`] takes for one.
    pub fn folded(&self) -> String {
        folded(self).collect()
    }

    /// Splits a name such as `Raider 3` into its kind and its number.
    pub fn numbered(&self) -> (&str, Option<u16>) {
        let split = self.rsplit_once(' ').and_then(|(kind, number)| Some((kind, Some(number.parse().ok()?))));
        split.unwrap_or((self, None))
    }

    /// Spells it with a capital, as a skill is written in a sentence.
    pub fn capitalised(&self) -> String {
        capitalised(self)
    }

    /// Picks by an exact name, or else by a unique prefix, ignoring case. `kind` words the refusal.
    pub fn pick<'a, T>(typed: &str, kind: &str, among: impl Iterator<Item = (&'a Self, T)>) -> Result<T> {
        let (mut names, mut things) = (Vec::new(), Vec::new());
        for (name, thing) in among {
            names.push(name);
            things.push(thing);
        }
        Ok(things.swap_remove(place_meant(typed, kind, &names)?))
    }
}

/// Finds the place of the name that was meant. It is apart from [`Name::pick`] so that it is compiled only once.
fn place_meant(typed: &str, kind: &str, names: &[&Name]) -> Result<usize> {
    if let Some(exact) = names.iter().position(|name| name.is(typed)) {
        return Ok(exact);
    }
    let words = || names.iter().map(|&name| &**name);
    let fits: Vec<(usize, &str)> =
        words().enumerate().filter(|(_, word)| !typed.is_empty() && starts_alike(word, typed)).collect();
    match fits.as_slice() {
        [] => Err(Refusal::new(format!("no {kind} is called `{typed}`")).suggesting(typed, words())),
        [(place, _)] => Ok(*place),
        _ => {
            let some: Vec<_> = fits.iter().take(4).map(|(_, word)| *word).collect();
            refuse!("`{typed}` could be {}{}", some.join(" or "), if fits.len() > 4 { " or others" } else { "" })
        }
    }
}

/// Says whether a text starts with what was typed, in any case and however its accents are stored.
pub fn starts_alike(text: &str, typed: &str) -> bool {
    if text.is_ascii() && typed.is_ascii() {
        return text.get(..typed.len()).is_some_and(|start| start.eq_ignore_ascii_case(typed));
    }
    let mut letters = folded(text);
    folded(typed).all(|letter| letters.next() == Some(letter))
}

/// Puts text in lower case, with each accent joined to its letter. Greek has two small sigmas for one capital, so those become one.
fn folded(text: &str) -> impl Iterator<Item = char> {
    text.nfc().flat_map(char::to_lowercase).map(|letter| if letter == 'ς' { 'σ' } else { letter })
}

impl From<&'static str> for Name {
    fn from(name: &'static str) -> Self {
        Self::fixed(name)
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        match &self.0 {
            Letters::Fixed(name) => name,
            Letters::Given(name) => name,
        }
    }
}

impl PartialEq for Name {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Name {}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        (**self).cmp(other)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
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
        Ok(Self(Letters::Given(name.into())))
    }
}

impl std::borrow::Borrow<str> for Name {
    fn borrow(&self) -> &str {
        self
    }
}

/// Splits a list into its items, at the separators that are outside brackets.
pub fn items<'a>(list: &'a str, separators: &[char]) -> impl Iterator<Item = &'a str> {
    let mut depth = 0_u32;
    let splits = move |c: char| {
        match c {
            '(' | '[' => depth = depth.saturating_add(1),
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && separators.contains(&c)
    };
    list.split(splits).map(str::trim).filter(|item| !item.is_empty())
}
