//! Undoing what PDFs, Markdown and word processors do to a stat block, and finding where one starts.

use std::ops::Range;

use super::pattern;

/// This mark starts a line that was a Markdown heading.
const HEADING: char = '§';

/// Leaves one kind of space, dash, quote and bullet, and nothing that a terminal would obey.
pub fn plain(text: &str) -> String {
    let text = pattern!(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(\x07|\x1b\\))").replace_all(text, "");
    let mut plain = String::with_capacity(text.len());
    for letter in text.replace("\r\n", "\n").chars() {
        match letter {
            '\r' | '\n' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            '\u{84}' | '„' | '●' | '▪' | '■' | '◦' | '‣' | '·' | '►' | '♦' | '\u{e000}'..='\u{f8ff}' => {
                plain.push('•')
            }
            '−' | '\u{2010}'..='\u{2015}' | '\u{fe63}' | '\u{ff0d}' => plain.push('-'),
            '‘' | '’' | '´' => plain.push('\''),
            '“' | '”' | '″' => plain.push('"'),
            'ﬀ' => plain.push_str("ff"),
            'ﬁ' => plain.push_str("fi"),
            'ﬂ' => plain.push_str("fl"),
            'ﬃ' => plain.push_str("ffi"),
            'ﬄ' => plain.push_str("ffl"),
            '\u{ff01}'..='\u{ff5e}' => plain.extend(char::from_u32(u32::from(letter) - 0xfee0)),
            '\u{ad}'
            | '\u{200b}'
            | '\u{200e}'
            | '\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}'
            | '\u{feff}' => {}
            _ if letter.is_whitespace() => plain.push(' '),
            _ if letter.is_control() => {}
            _ => plain.push(letter),
        }
    }
    plain
}

/// Gives trimmed lines without markup, page numbers or words broken across them. Every bullet is `•`.
pub fn clean(text: &str) -> String {
    let text = pattern!(r"\u{ad}\r?\n").replace_all(text, "");
    // A soft hyphen before a digit stands for a minus.
    let text = plain(&pattern!(r"\u{ad}(\d)").replace_all(&text, "-$1"));
    let text = pattern!(r"(?s)\A\s*---\n\w+:.*?\n---\n").replace(&text, "");
    let text = pattern!(r"(?i)<br\s*/?>|</(p|li|div|h\d|tr)>").replace_all(&text, "\n");
    let lines: Vec<_> = text.lines().map(without_markup).collect();
    let mut page = String::new();
    for (index, line) in lines.iter().enumerate() {
        if is_page_number(line, &page, lines.get(index + 1)) {
            continue;
        }
        let broken = page.strip_suffix("-\n").is_some_and(|word| word.ends_with(char::is_alphabetic));
        if broken && line.starts_with(char::is_lowercase) {
            page.truncate(page.len() - 2);
        }
        page.push_str(line);
        page.push('\n');
    }
    page
}

fn without_markup(line: &str) -> String {
    let line = line.trim_start_matches([' ', '>']);
    if pattern!(r"^[-_=*|: ]{3,}$").is_match(line) {
        return String::new();
    }
    let line = pattern!(r"^#+ *").replace(line, HEADING.to_string());
    let line = pattern!(r"^(?:[-*+@] +|[-@]([A-Z]))").replace(&line, "• $1");
    let line = pattern!(r"\[\[(?:[^\]|]*\|)?([^\]]*)\]\]|\[([^\]]*)\]\([^) ]*[./#][^) ]*\)").replace_all(&line, "$1$2");
    let line =
        pattern!(r"(?i)</?[a-z][^<>]*>|\[/?(b|i|u|size|color)(=[^\]]*)?\]|[*`\\]|\b_+|_+\b").replace_all(&line, "");
    line.replace('|', " ").replace("&nbsp;", " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Says whether a line is a page number. A number alone is a page's, unless the line before it is waiting for one
/// that the next does not give.
fn is_page_number(line: &str, before: &str, next: Option<&String>) -> bool {
    if !(1..=3).contains(&line.len()) || !line.bytes().all(|byte| byte.is_ascii_digit()) {
        return false;
    }
    let previous = before.trim_end().rsplit('\n').next().unwrap_or_default();
    let waiting = pattern!(
        r"(?i)([:+(/-]|\b(pace|parry|toughness|points|size|ap|rof|reach|shots|wind|hp|threshold|ref|fort|will|defense))$"
    );
    !waiting.is_match(previous) || next.is_some_and(|next| next.starts_with(|c: char| c.is_ascii_digit()))
}

pub fn unmarked(line: &str) -> &str {
    line.trim_start_matches(HEADING)
}

/// Gives the part of `text` in a range that a pattern gave.
pub fn part(text: &str, range: Range<usize>) -> &str {
    text.get(range).unwrap_or_default()
}

/// Gives the text with whatever is in brackets blanked, so that places in it stay the same.
pub fn outside_brackets(text: &str) -> String {
    let mut outside = text.to_owned();
    for found in pattern!(r"\([^()•]{0,200}(\([^()]*\)[^()•]{0,200})*\)|\[[^\[\]•]{0,200}\]").find_iter(text) {
        outside.replace_range(found.range(), &"~".repeat(found.len()));
    }
    outside
}

/// A block is one character's part of a page.
pub struct Block<'a> {
    pub title: Option<&'a str>,
    pub text: &'a str,
    /// This range of `text` holds the statistics that the block was found by.
    pub anchor: Range<usize>,
}

/// Cuts a page at the titles before each anchor. `is_title` says whether a line could be a name.
pub fn blocks<'a>(page: &'a str, anchors: &[Range<usize>], is_title: impl Fn(&str) -> bool) -> Vec<Block<'a>> {
    let mut starts = Vec::new();
    let mut from = 0;
    for anchor in anchors {
        let line_start = from + part(page, from..anchor.start).rfind('\n').map_or(0, |end| end + 1);
        let mut at = from;
        let mut opens = from == 0;
        let mut titles = Vec::new();
        for line in part(page, from..line_start).split_inclusive('\n') {
            let words = unmarked(line).trim();
            let is_heading = line.starts_with(HEADING);
            if is_title(words) && (is_heading || opens) {
                titles.push((at, words, is_heading));
            }
            // A name does not follow on from a sentence or a list that is still going.
            opens =
                !words.ends_with([',', ';', ':', '(']) && (words.len() < 60 || !words.ends_with(char::is_lowercase));
            at += line.len();
        }
        let headed = titles.iter().rfind(|(.., is_heading)| *is_heading);
        let after_gap = titles.iter().rfind(|(at, ..)| part(page, 0..*at).ends_with("\n\n"));
        let title = headed.or(if from == 0 { titles.first() } else { after_gap.or(titles.last()) });
        let start = if from == 0 { 0 } else { title.map_or(line_start, |(at, ..)| *at) };
        starts.push((start, title.map(|(_, words, _)| *words)));
        from = anchor.end;
    }
    let ends = starts.iter().skip(1).map(|(start, _)| *start).chain([page.len()]);
    let block = |((&(start, title), end), anchor): ((&(usize, _), usize), &Range<usize>)| Block {
        title,
        text: part(page, start..end),
        anchor: anchor.start - start..anchor.end - start,
    };
    starts.iter().zip(ends).zip(anchors).map(block).collect()
}

/// Says whether a line is short, and neither a sentence, a label nor an item of a list.
pub fn looks_like_name(line: &str) -> bool {
    let not_names = pattern!(
        r"(?i)[:•]|\bd\d|[.!?,;]$|^\W*(wild ?card|extra|description|stat(s|istics| block)|attributes|skills|edges|",
        r"hindrances|gear|weapons|powers|(special )?abilities|defenses|offense|corporeal|mental|spoiler)\W*$"
    );
    line.contains(char::is_alphabetic)
        && !line.starts_with(char::is_lowercase)
        && outside_brackets(line).replace('~', "").chars().count() <= 48
        && !not_names.is_match(line)
}

/// Finds runs of matches that are close together and of `least` different kinds. A kind that comes again starts a
/// new run.
pub fn clusters(found: impl Iterator<Item = (String, Range<usize>)>, gap: usize, least: usize) -> Vec<Range<usize>> {
    let mut runs: Vec<(Vec<String>, Range<usize>)> = Vec::new();
    for (kind, at) in found {
        match runs.last_mut().filter(|(kinds, run)| at.start <= run.end + gap && !kinds.contains(&kind)) {
            Some((kinds, run)) => {
                kinds.push(kind);
                run.end = at.end;
            }
            None => runs.push((vec![kind], at)),
        }
    }
    runs.into_iter().filter(|(kinds, _)| kinds.len() >= least).map(|(_, run)| run).collect()
}

/// Gives the first group that took part in the first match.
pub fn first<'a>(pattern: &regex::Regex, text: &'a str) -> Option<&'a str> {
    Some(pattern.captures(text)?.iter().skip(1).flatten().next()?.as_str())
}

/// Gives one group of a match, or nothing.
pub fn group<'a>(found: &regex::Captures<'a>, index: usize) -> &'a str {
    found.get(index).map_or("", |group| group.as_str())
}

pub fn unspaced(text: &str) -> String {
    text.split_whitespace().collect::<String>().to_lowercase()
}
