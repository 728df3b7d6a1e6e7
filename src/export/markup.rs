//! The three formats. All text passes through [`Format::escape`], so a name can never act as markup.

use crate::engine::{Text, Tone, words};

/// This character is invisible, and keeps a tag or a mention from being recognised.
const BREAK: char = '\u{200b}';

words! {
    pub enum Format { Markdown, Bbcode, Text }
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Markdown, Self::Bbcode, Self::Text];

    pub fn extension(self) -> &'static str {
        if self == Self::Markdown { "md" } else { "txt" }
    }

    fn escape(self, text: &str) -> String {
        let mut escaped = String::new();
        let mut letters = text.chars().peekable();
        while let Some(letter) = letters.next() {
            if self == Self::Markdown && r"\`*_[]<>|~#&$".contains(letter) {
                escaped.push('\\');
            }
            escaped.push(letter);
            // `d8[7]` is no tag.
            let opens_tag = self == Self::Bbcode && letter == '[' && !letters.peek().is_some_and(char::is_ascii_digit);
            if opens_tag || letter == '@' {
                escaped.push(BREAK);
            }
        }
        escaped
    }

    /// Writes one line. Names are bold, and the gaps that line things up on a screen are closed.
    fn line(self, line: &Text) -> String {
        let spans = line.spans().iter().map(|span| match (self, span.tone, self.escape(&span.text)) {
            (Self::Markdown, Tone::Party | Tone::Foe, name) => format!("**{name}**"),
            (Self::Bbcode, Tone::Party | Tone::Foe, name) => format!("[b]{name}[/b]"),
            (_, _, text) => text,
        });
        spans.collect::<String>().split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn title(self, title: &str, subtitle: &Text) -> String {
        let title = self.escape(title);
        let subtitle = self.line(subtitle);
        match self {
            Self::Markdown => format!("# {title}\n\n{subtitle}\n"),
            Self::Bbcode => format!("[b][u]{title}[/u][/b]\n{subtitle}\n"),
            Self::Text => format!("{title}\n{subtitle}\n"),
        }
    }

    pub(super) fn section(self, heading: &str, lines: &[Text]) -> String {
        let items = lines.iter().enumerate().map(|(index, line)| {
            let follows = index > 0 && line.is_indented();
            let text = self.line(line);
            match self {
                Self::Markdown => format!("{}- {}\n", if follows { "  " } else { "" }, unlisted(text)),
                Self::Bbcode => format!("[*]{}{text}\n", if follows { "… " } else { "" }),
                Self::Text => format!("{}{text}\n", if follows { "    " } else { "  " }),
            }
        });
        let items: String = items.collect();
        match self {
            Self::Markdown => format!("## {heading}\n\n{items}"),
            Self::Bbcode => format!("[b]{heading}[/b]\n[list]\n{items}[/list]\n"),
            Self::Text => format!("{heading}\n{items}"),
        }
    }
}

/// Guards an item that starts as a list does, which would otherwise become one.
fn unlisted(item: String) -> String {
    let after_number = item.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if [". ", ") ", "- ", "+ "].iter().any(|mark| after_number.starts_with(mark)) {
        format!("{BREAK}{item}")
    } else {
        item
    }
}
