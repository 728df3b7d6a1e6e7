//! Splitting a line into words.

use std::{borrow::Cow, ops::Range};

use super::path;
use crate::engine::{Refusal, Result};

const LONGEST_LINE: usize = 10_000;

/// One word of a line, `value` or `key=value`, with its quotes removed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Word {
    pub key: Option<String>,
    pub value: String,
    /// The whole word's bytes in the line.
    pub at: Range<usize>,
    pub value_starts: usize,
    /// Whether its quote was never closed.
    pub open: bool,
}

impl Word {
    /// Makes a word that comes from no line.
    pub fn given(key: Option<&str>, value: &str) -> Self {
        Self { key: key.map(String::from), value: value.into(), at: 0..0, value_starts: 0, open: false }
    }
}

/// Says whether a character is a double quote. Editors and phones curl theirs.
pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”')
}

/// Splits a line that may be unfinished.
pub fn split_partial(line: &str) -> Vec<Word> {
    let mut words = Vec::new();
    let mut chars = line.char_indices().peekable();
    loop {
        while chars.next_if(|(_, c)| c.is_whitespace()).is_some() {}
        let Some(&(start, _)) = chars.peek().filter(|(_, c)| *c != '#') else { return words };
        if path::comes_next(&words) {
            let word = path::word_at(line, start);
            while chars.next_if(|(at, _)| *at < word.at.end).is_some() {}
            words.push(word);
            continue;
        }
        let mut word = Word { key: None, value: String::new(), at: start..start, value_starts: start, open: false };
        let mut was_quoted = false;
        while let Some((at, c)) = chars.next_if(|&(_, c)| word.open || !(c.is_whitespace() || c == '#')) {
            match c {
                _ if is_quote(c) => {
                    word.open = !word.open;
                    was_quoted = true;
                }
                '\\' if word.open => {
                    word.value.push(chars.next_if(|&(_, c)| is_quote(c) || c == '\\').map_or('\\', |(_, c)| c));
                }
                '=' if word.key.is_none() && !was_quoted && at > start => {
                    word.key = Some(std::mem::take(&mut word.value));
                    word.value_starts = at + 1;
                }
                _ => word.value.push(c),
            }
        }
        word.at.end = chars.peek().map_or(line.len(), |(at, _)| *at);
        words.push(word);
    }
}

pub fn split(line: &str) -> Result<Vec<Word>> {
    if line.len() > LONGEST_LINE {
        return Err(Refusal::new(format!("a command can have at most {LONGEST_LINE} bytes")));
    }
    let words = split_partial(line);
    match words.last().filter(|word| word.open) {
        Some(word) => Err(Refusal::new("this quote is never closed").at(&word.at)),
        None => Ok(words),
    }
}

/// Says whether a line has nothing but space and a comment.
pub fn is_blank(line: &str) -> bool {
    matches!(line.trim_start().chars().next(), None | Some('#'))
}

/// Writes a value so that it is read back as one word.
pub fn quote(value: &str) -> Cow<'_, str> {
    if !value.is_empty() && !value.contains(|c: char| c.is_whitespace() || is_quote(c) || matches!(c, '#' | '=')) {
        return Cow::Borrowed(value);
    }
    let escaped = value.chars().flat_map(|c| (is_quote(c) || c == '\\').then_some('\\').into_iter().chain([c]));
    Cow::Owned(format!("\"{}\"", escaped.collect::<String>()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn quotes_keys_and_comments() {
        let words = split(r#"set “Raider 1” leader="A = #1" x=y=z # rest"#).unwrap();
        let read: Vec<_> = words.iter().map(|word| (word.key.as_deref(), word.value.as_str())).collect();
        assert_eq!(read, [(None, "set"), (None, "Raider 1"), (Some("leader"), "A = #1"), (Some("x"), "y=z")]);
    }

    #[test]
    fn an_open_quote_is_pointed_at() {
        assert_eq!(split(r#"add "Captain Voss"#).unwrap_err().blamed(), Some(&(4..17)));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn a_quoted_value_is_read_back(value in r#"[a-c "“=#\\é]{0,8}"#) {
            let words = split(&quote(&value)).unwrap();
            prop_assert_eq!(words.iter().map(|w| (&w.key, &w.value)).collect::<Vec<_>>(), [(&None, &value)]);
        }
    }
}
