//! Fitting text into columns. Widths are in terminal cells, so wide characters keep the layout.

use std::borrow::Borrow;

use ratatui::{Frame, layout::Rect, text::Line};
use tui_input::Input;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::theme::Theme;
use crate::engine::{Text, Tone};

pub fn width(text: &Text) -> usize {
    text.spans().iter().map(|span| if span.text.is_ascii() { span.text.len() } else { span.text.width() }).sum()
}

/// Cuts a text to at most `room` cells, with an ellipsis where something was cut.
pub fn clip(text: Text, room: usize) -> Text {
    if width(&text) <= room {
        return text;
    }
    let mut clipped = Text::new();
    let mut left = room.saturating_sub(1);
    for span in text.spans() {
        let kept = fitting(&span.text, left);
        left -= kept.width();
        clipped = clipped.toned(span.tone, kept);
        if kept.len() < span.text.len() {
            return clipped.toned(span.tone, if room > 0 { "…" } else { "" });
        }
    }
    clipped
}

/// Cuts as [`clip`] does, but keeps a number at the end, since it is what tells `Raider 2` from `Raider 3`.
pub fn clip_name(name: Text, room: usize) -> Text {
    if width(&name) <= room {
        return name;
    }
    let whole = name.to_string();
    let tone = name.spans().last().map_or(Tone::Plain, |span| span.tone);
    let is_number = |word: &&str| word.trim_start_matches('×').parse::<u16>().is_ok() && word.width() + 2 < room;
    let number = whole.rsplit(' ').next().filter(is_number).unwrap_or_default();
    clip(name, room - number.width()).toned(tone, number)
}

/// Gives the longest start of `text` that is at most `room` wide.
fn fitting(text: &str, room: usize) -> &str {
    let mut used = 0;
    let over = text.grapheme_indices(true).find(|(_, grapheme)| {
        used += grapheme.width();
        used > room
    });
    over.and_then(|(at, _)| text.get(..at)).unwrap_or(text)
}

/// Makes a text exactly `room` cells wide.
pub fn pad(text: Text, room: usize) -> Text {
    let text = clip(text, room);
    let spare = room.saturating_sub(width(&text)).min(u16::MAX.into());
    text.plain(format_args!("{:spare$}", ""))
}

/// Breaks a text into lines at spaces. Lines after the first start with `indent` spaces.
pub fn wrap(text: &Text, room: usize, indent: usize) -> Vec<Text> {
    if width(text) <= room {
        return vec![text.clone()];
    }
    let indent = indent.min(room / 2);
    let mut lines = Vec::new();
    let mut line = Text::new();
    for word in pieces(text, room - indent) {
        if width(&line) + width(&word.clone().trim_end()) > room {
            lines.push(std::mem::replace(&mut line, Text::new().plain(" ".repeat(indent))).trim_end());
        }
        line = line.then(word);
    }
    lines.push(line.trim_end());
    lines
}

/// Splits a text into words, each with the space after it. A word may change tone, and one wider than `room` is
/// split.
fn pieces(text: &Text, room: usize) -> Vec<Text> {
    let mut words = Vec::new();
    let mut word = Text::new();
    for span in text.spans() {
        for mut part in span.text.split_inclusive(' ') {
            while width(&word) + part.trim_end().width() > room && !part.is_empty() {
                let least = if word.is_empty() { part.graphemes(true).next().map_or(0, str::len) } else { 0 };
                let (start, rest) = part.split_at(fitting(part, room.saturating_sub(width(&word))).len().max(least));
                words.push(std::mem::take(&mut word).toned(span.tone, start));
                part = rest;
            }
            word = word.toned(span.tone, part);
            if part.ends_with(' ') {
                words.push(std::mem::take(&mut word));
            }
        }
    }
    words.push(word);
    words
}

/// Fills lines with whole items. One that is wider than a line is wrapped.
pub fn flow(items: impl IntoIterator<Item = Text>, room: usize, gap: &str) -> Vec<Text> {
    let mut lines: Vec<Text> = Vec::new();
    for item in items.into_iter().filter(|item| !item.is_empty()) {
        match lines.pop_if(|last| width(last) + gap.len() + width(&item) <= room) {
            Some(last) => lines.push(last.plain(gap).then(item)),
            None => lines.extend(wrap(&item, room, 0)),
        }
    }
    lines
}

/// Does as [`flow`] after the start of a line. The lines after the first start with `indent` spaces.
pub fn flow_after(
    start: Text,
    items: impl IntoIterator<Item = Text>,
    room: usize,
    indent: usize,
    gap: &str,
) -> Vec<Text> {
    let mut first = start;
    let mut items = items.into_iter().filter(|item| !item.is_empty()).peekable();
    while let Some(item) = items.next_if(|item| width(&first) + gap.len() + width(item) <= room) {
        first = first.plain(gap).then(item);
    }
    let rest = flow(items, room.saturating_sub(indent), gap);
    [first].into_iter().chain(rest.into_iter().map(|line| pad(Text::new(), indent).then(line))).collect()
}

/// Words a key and what it does.
pub fn hint(key: impl std::fmt::Display, does: impl std::fmt::Display) -> Text {
    Text::of(Tone::Accent, key).plain(format_args!(" {does}"))
}

/// Draws lines from the top of `area`, as many as it has room for.
pub fn put<'a>(frame: &mut Frame, area: Rect, lines: impl IntoIterator<Item = Line<'a>>) {
    for (row, line) in area.rows().zip(lines) {
        frame.render_widget(line, row);
    }
}

/// Draws texts as [`put`] draws lines, with an ellipsis on any that is too long.
pub fn put_text(frame: &mut Frame, area: Rect, theme: Theme, lines: impl IntoIterator<Item: Borrow<Text>>) {
    for (row, line) in area.intersection(frame.area()).rows().zip(lines) {
        put_row(frame, row, theme, line.borrow());
    }
}

fn put_row(frame: &mut Frame, row: Rect, theme: Theme, line: &Text) {
    let clipped = (width(line) > row.width.into()).then(|| clip(line.clone(), row.width.into()));
    let mut x = row.x;
    for span in clipped.as_ref().unwrap_or(line).spans() {
        (x, _) = frame.buffer_mut().set_stringn(x, row.y, &span.text, (row.right() - x).into(), theme.style(span.tone));
    }
}

/// Draws a line being edited, scrolled so that its cursor shows.
pub fn put_input(frame: &mut Frame, area: Rect, input: &Input, line: Line) {
    let scroll = input.visual_scroll(usize::from(area.width).saturating_sub(1));
    frame.render_widget(ratatui::widgets::Paragraph::new(line).scroll((0, cells(scroll))), area);
    frame.set_cursor_position((area.x.saturating_add(cells(input.visual_cursor().saturating_sub(scroll))), area.y));
}

pub fn cells(count: usize) -> u16 {
    u16::try_from(count).unwrap_or(u16::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(words: &str) -> Text {
        Text::new().plain(words)
    }

    #[test]
    fn wide_characters_are_counted_in_cells() {
        assert_eq!(pad(text("侍大将"), 4).to_string(), "侍… ");
        assert_eq!(pad(text("👩‍🚀 x"), 5).to_string(), "👩‍🚀 x ");
    }

    #[test]
    fn wrapping_indents_and_breaks_only_what_it_must() {
        let lines = wrap(&text("one two ").bad("three abcdefghijk"), 9, 2);
        let lines: Vec<_> = lines.iter().map(|line| line.to_string().trim_end().to_owned()).collect();
        assert_eq!(lines, ["one two", "  three", "  abcdefg", "  hijk"]);
    }
}
