//! Why a command was not carried out.

use std::{fmt, ops::Range};

use crate::dice::{BadFace, DeckError};

pub type Result<T = ()> = std::result::Result<T, Refusal>;

/// The reason that a command or a save was refused, and what is to blame.
///
/// Nearly every function of a game may give one, so it is boxed, which makes a `Result` as cheap as a pointer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Refusal(Box<Details>);

#[derive(Debug, Clone, Default, PartialEq, Eq)]
struct Details {
    why: String,
    at: Option<Range<usize>>,
    instead: Option<String>,
    fault: Fault,
    is_unknown_id: bool,
}

/// Where to look in a save, for a state that cannot be.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Fault {
    pub who: Option<super::Name>,
    pub field: Option<&'static str>,
}

/// Returns a [`Refusal`] with a formatted reason.
macro_rules! refuse {
    (in $field:literal, $($why:tt)+) => { return Err($crate::engine::Refusal::new(format_args!($($why)+)).within($field)) };
    ($($why:tt)+) => { return Err($crate::engine::Refusal::new(format_args!($($why)+))) };
}
pub(crate) use refuse;

impl Refusal {
    #[cold]
    #[inline(never)]
    pub fn new(why: impl fmt::Display) -> Self {
        Self(Box::new(Details { why: super::printable(&why.to_string()).into_owned(), ..Details::default() }))
    }

    /// Refuses an id that is nobody's.
    #[cold]
    pub(super) fn unknown_id(id: u16) -> Self {
        let mut refusal = Self::new(format_args!("no combatant has the id {id}"));
        refusal.0.is_unknown_id = true;
        refusal
    }

    pub fn is_unknown_id(&self) -> bool {
        self.0.is_unknown_id
    }

    /// Gives the bytes of the command line that are to blame.
    pub fn blamed(&self) -> Option<&Range<usize>> {
        self.0.at.as_ref()
    }

    /// Gives what was probably meant there.
    pub fn suggestion(&self) -> Option<&str> {
        self.0.instead.as_deref()
    }

    pub fn fault(&self) -> &Fault {
        &self.0.fault
    }

    /// Blames a field of the save, unless a narrower one is blamed already.
    pub fn within(mut self, field: &'static str) -> Self {
        self.0.fault.field.get_or_insert(field);
        self
    }

    pub fn of(mut self, who: &super::Name) -> Self {
        self.0.fault.who = Some(who.clone());
        self
    }

    /// Blames a word, unless a narrower one is blamed already.
    pub fn at(mut self, word: &Range<usize>) -> Self {
        self.0.at.get_or_insert_with(|| word.clone());
        self
    }

    /// Points into a longer line, in which the line at fault starts at this byte.
    pub fn shifted(mut self, by: usize) -> Self {
        self.0.at = self.0.at.take().map(|at| at.start + by..at.end + by);
        self
    }

    pub fn with_suggestion(mut self, word: Option<String>) -> Self {
        self.0.instead = word;
        self
    }

    /// Suggests the known word that `typed` is nearest to, if any is near.
    pub fn suggesting<S: AsRef<str>>(self, typed: &str, known: impl IntoIterator<Item = S>) -> Self {
        self.with_suggestion(Self::nearest(typed, known))
    }

    pub fn nearest<S: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = S>) -> Option<String> {
        let mut nearest = None;
        for word in known {
            let word = word.as_ref();
            if let Some(slips) = slips(typed, word)
                && nearest.as_ref().is_none_or(|(fewest, _)| slips < *fewest)
            {
                nearest = Some((slips, word.to_owned()));
            }
        }
        nearest.map(|(_, word)| word)
    }
}

/// Counts the slips that would have made `typed` of a word, unless they are too many to be likely.
fn slips(typed: &str, word: &str) -> Option<usize> {
    let (typed, word) = (typed.to_lowercase(), word.to_lowercase());
    let is_part = typed.len() > 1 && word.starts_with(&typed) || word.split(' ').any(|part| part == typed);
    let slips = if is_part { 1 } else { strsim::osa_distance(&typed, &word) };
    (slips <= typed.chars().count().div_ceil(4).min(3)).then_some(slips)
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.why)?;
        self.suggestion().map_or(Ok(()), |word| write!(f, "; did you mean `{word}`?"))
    }
}

impl std::error::Error for Refusal {}

impl From<BadFace> for Refusal {
    fn from(error: BadFace) -> Self {
        Self::new(error)
    }
}

impl From<DeckError> for Refusal {
    fn from(error: DeckError) -> Self {
        Self::new(error).within("undealt")
    }
}
