//! Fitting text into columns. Widths are in terminal cells, so wide characters keep the layout.

use ratatui::{Frame, layout::Rect, text::Line};
use tui_input::Input;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::theme::Theme;
use crate::table::{Text, Tone};

pub fn width(text: &Text) -> usize {
    text.spans().iter().map(|span| span.text.width()).sum()
}

/// At most `room` wide, with an ellipsis where something was cut.
pub fn clip(text: Text, room: usize) -> Text {
    if width(&text) <= room {
        return text;
    }
    let (mut clipped, mut left) = (Text::new(), room.saturating_sub(1));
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

/// The longest start of `text` that is at most `room` wide.
fn fitting(text: &str, room: usize) -> &str {
    let mut used = 0;
    let over = text.grapheme_indices(true).find(|(_, grapheme)| {
        used += grapheme.width();
        used > room
    });
    over.and_then(|(at, _)| text.get(..at)).unwrap_or(text)
}

/// Exactly `room` wide.
pub fn pad(text: Text, room: usize) -> Text {
    let text = clip(text, room);
    let spare = room.saturating_sub(width(&text));
    text.plain(" ".repeat(spare))
}

/// Breaks at spaces. Lines after the first start with `indent` spaces.
pub fn wrap(text: &Text, room: usize, indent: usize) -> Vec<Text> {
    if width(text) <= room {
        return vec![text.clone()];
    }
    let indent = indent.min(room / 2);
    let (mut lines, mut line, mut used) = (Vec::new(), Text::new(), 0);
    for span in text.spans() {
        for mut word in span.text.split_inclusive(' ') {
            while used + word.trim_end().width() > room && !word.trim_end().is_empty() {
                if used <= indent {
                    // A word longer than a line is broken where the line ends.
                    let first = word.graphemes(true).next().map_or(0, str::len);
                    let (start, rest) = word.split_at(fitting(word, room.saturating_sub(used)).len().max(first));
                    (line, word) = (line.toned(span.tone, start), rest);
                }
                lines.push(std::mem::replace(&mut line, Text::new().plain(" ".repeat(indent))).trim_end());
                used = indent;
            }
            used += word.width();
            line = line.toned(span.tone, word);
        }
    }
    lines.push(line.trim_end());
    lines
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

/// A key and what it does.
pub fn hint(key: impl std::fmt::Display, does: impl std::fmt::Display) -> Text {
    Text::of(Tone::Accent, key).plain(format_args!(" {does}"))
}

/// Draws from the top of `area`, for as many lines as it has.
pub fn put<'a>(frame: &mut Frame, area: Rect, lines: impl IntoIterator<Item = Line<'a>>) {
    lines.into_iter().zip(area.rows()).for_each(|(line, row)| frame.render_widget(line, row));
}

pub fn put_text(frame: &mut Frame, area: Rect, theme: Theme, lines: impl IntoIterator<Item = Text>) {
    put(frame, area, lines.into_iter().map(|line| theme.line(&clip(line, area.width.into()))));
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
