//! The digits that select a combatant.

use std::{fmt, str::FromStr};

use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::engine::{Refusal, Result};

/// The digits that select one combatant: 1 to 6, then 70 to 99, then 0100 and up. None is the start of another, so the
/// last digit of a label selects at once, and the first 36 take at most two keys.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr)]
pub struct Label(u16);

impl Label {
    fn all() -> impl Iterator<Item = Self> {
        (1..=6).chain(70..=99).chain(100..=999).map(Self)
    }

    pub fn precedes(self, other: Self) -> bool {
        self.0 + 1 == other.0
    }

    /// Picks labels for `count` newcomers. Where there is room a group starts at 71, 81 or 91, so that its third
    /// member's label ends in 3.
    pub(super) fn unused(count: usize, taken: &[Self]) -> Vec<Self> {
        let free = |label: &Self| !taken.contains(label);
        let run = |first: u16| (first..=99).take(count).map(Self).filter(free).collect::<Vec<_>>();
        let matching = [71, 81, 91].into_iter().map(run).find(|run| count > 1 && run.len() == count);
        matching.unwrap_or_else(|| Self::all().filter(free).take(count).collect())
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", if self.0 > 99 { "0" } else { "" }, self.0))
    }
}

impl FromStr for Label {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self> {
        let label = text.parse().ok().filter(|number| matches!(number, 1..=6 | 70..=999)).map(Self);
        label.filter(|label| label.to_string() == text).ok_or_else(|| Refusal::new(format!("`{text}` is not a label")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_label_starts_another() {
        let mut all: Vec<_> = Label::all().map(|label| label.to_string()).collect();
        assert!(all.iter().take(36).all(|label| label.len() <= 2));
        all.sort();
        assert!(all.windows(2).all(|pair| !pair[1].starts_with(&pair[0])));
    }

    #[test]
    fn a_groups_labels_end_in_its_members_numbers() {
        assert_eq!(Label::unused(3, &[Label(1), Label(72)]), [Label(81), Label(82), Label(83)]);
        assert_eq!(Label::unused(1, &[Label(1)]), [Label(2)]);
        assert_eq!(Label::unused(30, &[]).last(), Some(&Label(93)));
    }
}
