//! Text with meaning attached, which the screen turns into colour and a script prints plain.

use std::{borrow::Cow, fmt};

use compact_str::{CompactString, format_compact};
use serde::{Deserialize, Serialize};

use crate::dice::Card;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::EnumCount)]
#[serde(rename_all = "kebab-case")]
pub enum Tone {
    #[default]
    Plain,
    Dim,
    Strong,
    Good,
    Warn,
    Bad,
    /// This marks a state that must catch the eye.
    Alert,
    Selected,
    /// This marks something to spend, or a key to press.
    Accent,
    Party,
    Foe,
    RedCard,
    BlackCard,
}

impl Tone {
    /// Picks the tone of something that adds these amounts. Any penalty makes it harmful.
    pub fn of_amounts(amounts: impl IntoIterator<Item = i32>) -> Self {
        match amounts.into_iter().filter(|&amount| amount != 0).min() {
            None => Self::Plain,
            Some(..0) => Self::Warn,
            Some(_) => Self::Good,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Span {
    pub text: CompactString,
    pub tone: Tone,
}

/// A text is one line of toned spans. It never holds a control character, so it is always safe to show.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Text(Vec<Span>);

// Thousands of places build a text. The builders are kept out of line, since a copy in each would slow a first build.
impl Text {
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts a line of the log that follows from the one before.
    pub fn indent() -> Self {
        Self::of(Tone::Plain, "  ")
    }

    pub fn of(tone: Tone, text: impl fmt::Display) -> Self {
        Self::new().toned(tone, text)
    }

    pub fn toned(self, tone: Tone, text: impl fmt::Display) -> Self {
        self.with_span(tone, &text)
    }

    #[inline(never)]
    fn with_span(mut self, tone: Tone, text: &dyn fmt::Display) -> Self {
        let mut text = format_compact!("{text}");
        if let Cow::Owned(safe) = printable(&text) {
            text = safe.into();
        }
        if !text.is_empty() {
            self.0.push(Span { text, tone });
        }
        self
    }

    pub fn plain(self, text: impl fmt::Display) -> Self {
        self.toned(Tone::Plain, text)
    }

    pub fn dim(self, text: impl fmt::Display) -> Self {
        self.toned(Tone::Dim, text)
    }

    pub fn strong(self, text: impl fmt::Display) -> Self {
        self.toned(Tone::Strong, text)
    }

    pub fn good(self, text: impl fmt::Display) -> Self {
        self.toned(Tone::Good, text)
    }

    pub fn warn(self, text: impl fmt::Display) -> Self {
        self.toned(Tone::Warn, text)
    }

    pub fn bad(self, text: impl fmt::Display) -> Self {
        self.toned(Tone::Bad, text)
    }

    pub fn accent(self, text: impl fmt::Display) -> Self {
        self.toned(Tone::Accent, text)
    }

    pub fn card(self, card: Card) -> Self {
        self.toned(if card.is_red() { Tone::RedCard } else { Tone::BlackCard }, card.pretty())
    }

    /// Adds tokens in hand: `●●●`, or `●×7` when there are too many to count at a glance.
    pub fn tokens(self, held: u8) -> Self {
        match held {
            0 => self.dim("○"),
            1..=5 => self.accent("●".repeat(held.into())),
            _ => self.accent(format_args!("●×{held}")),
        }
    }

    /// Adds boxes ticked off: `■□□`.
    pub fn boxes(self, ticked: u8, of: u8) -> Self {
        self.bad("■".repeat(ticked.into())).dim("□".repeat(of.saturating_sub(ticked).into()))
    }

    /// Adds a gauge such as `▆▆▆▁▁`, coloured by how full it is. Only nothing is empty, and only everything is
    /// full.
    pub fn gauge(self, now: i32, most: i32, width: u8) -> Self {
        let width = i32::from(width);
        let most = most.max(1);
        let full = if now >= most { width } else { (now.max(0) * (width - 1) + most - 1) / most };
        let tone = if now * 2 > most {
            Tone::Good
        } else if now * 4 > most {
            Tone::Warn
        } else {
            Tone::Bad
        };
        self.toned(tone, "▆".repeat(full as usize)).dim("▁".repeat((width - full) as usize))
    }

    /// Adds one bar of a histogram. Anything above nothing shows.
    pub fn bar(self, share: f64, longest: u8) -> Self {
        self.accent("▆".repeat((share.clamp(0.0, 1.0) * f64::from(longest) - 1e-6).ceil() as usize))
    }

    /// Adds a track such as `○─○─●─○`, which shows where someone stands. Its first step is the best.
    pub fn track(self, at: u8, steps: u8) -> Self {
        let here = if at == 0 { Tone::Good } else { Tone::Bad };
        self.then(Self::join(
            (0..steps).map(|step| if step == at { Self::of(here, "●") } else { Self::of(Tone::Dim, "○") }),
            "─",
        ))
    }

    /// Gives the text if it applies, and otherwise nothing.
    pub fn when(applies: bool, tone: Tone, text: impl fmt::Display) -> Self {
        if applies { Self::of(tone, text) } else { Self::new() }
    }

    #[inline(never)]
    pub fn then(mut self, mut more: Self) -> Self {
        if self.is_empty() {
            return more;
        }
        self.0.append(&mut more.0);
        self
    }

    /// Joins the parts that are not empty.
    pub fn join(parts: impl IntoIterator<Item = Self>, between: &str) -> Self {
        let mut all = Self::new();
        for part in parts {
            all.append(between, part);
        }
        all
    }

    #[inline(never)]
    fn append(&mut self, between: &str, part: Self) {
        if self.is_empty() {
            *self = part;
        } else if !part.is_empty() {
            *self = std::mem::take(self).dim(between).then(part);
        }
    }

    pub fn is_indented(&self) -> bool {
        self.0.first().is_some_and(|first| first.text.starts_with(' '))
    }

    /// Drops the indent that the line has in the log.
    pub fn trim_start(&self) -> Self {
        let mut spans = self.0.iter().skip_while(|span| span.text.trim().is_empty());
        let first = spans.next().map(|first| Self::of(first.tone, first.text.trim_start())).unwrap_or_default();
        first.then(Self(spans.cloned().collect()))
    }

    pub fn trim_end(mut self) -> Self {
        while let Some(last) = self.0.pop() {
            if !last.text.trim_end().is_empty() {
                return self.toned(last.tone, last.text.trim_end());
            }
        }
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn spans(&self) -> &[Span] {
        &self.0
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| f.write_str(&span.text))
    }
}

/// Gives the text a capital first letter, and leaves the rest as it is.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Replaces whatever a terminal would obey instead of showing.
pub fn printable(text: &str) -> Cow<'_, str> {
    let obeyed = |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if text.contains(obeyed) {
        text.chars()
            .map(|c| {
                if c == '\t' {
                    ' '
                } else if obeyed(c) {
                    '\u{fffd}'
                } else {
                    c
                }
            })
            .collect()
    } else {
        Cow::Borrowed(text)
    }
}

/// Escapes the characters that JSON leaves bare and that a terminal would obey.
pub fn terminal_safe(json: &str) -> String {
    let escaped = |letter: char| match printable(letter.encode_utf8(&mut [0; 4])) {
        Cow::Owned(_) if letter > '~' => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.into(),
    };
    json.chars().map(escaped).collect()
}
