//! A Savage Worlds vehicle as text: a run of labelled figures, or a row of the book's table.

use std::ops::Range;

use super::{
    super::{
        Reading,
        blocks::{Anchor, Block, Shape, clusters},
        pattern,
        text::{first, group, outside_brackets, part, unspaced},
    },
    RULES,
    abilities::Said,
    weapon::{damage_in, figures_in},
};
use crate::engine::{Values, items, values_of};

/// The older edition gives Top Speed in inches, each of which is this many MPH.
const MPH_AN_INCH: u32 = 3;

/// Writes each row of a table of vehicles as a name and a line of labelled figures.
pub fn label_rows(text: &str) -> String {
    let header = pattern!(
        r"(?i)\b(?:vehicle\s+)?size\s+handling\s+top\s+speed(?:\s+\(mph\))?\s+toughness(?:\s+crew)?(?:\s+cost)?"
    );
    let Some(found) = header.find(text) else { return text.into() };
    let row = pattern!(
        r"(?m)^ *([^\n:]*?[A-Za-z)][^\n:]*?)\s+(-?\d+)(?: \([A-Z][a-z]+\))?\s+([+-]?\d)\s+([\d,]+)\s+(\d+(?: ?\(\d+\))?)",
        r"(?:\s+(\d+(?:\+\d+)?)\s+\$?[\d,.]+[KMB]?\b)?"
    );
    let rows = header.replace_all(part(text, found.end()..text.len()), "");
    let labelled = row.replace_all(&rows, "\n\n# $1\nSize: $2; Handling: $3; Top Speed: $4; Toughness: $5; Crew: $6\n");
    format!("{}{labelled}", part(text, 0..found.start()))
}

static SHAPE: Shape = Shape {
    read: read_block,
    figures: || pattern!(r"(?im)^[§• ]*(?:notes|weapons?|crew|cost):|\b\d+/\d+/\d+ \d+d\d"),
    sure_title: |_| false,
    false_title: |_| false,
};

/// Finds each run of a vehicle's figures.
pub fn anchors(page: &str) -> Vec<Anchor> {
    let figure =
        pattern!(r"(?i)\b(size|handling|top speed|acc/t(?:op )?s(?:peed)?|toughness|crew)\b(?: \(mph\))?[ :]*[+-]?\d");
    let found = figure.captures_iter(page).map(|found| (group(&found, 1).to_lowercase(), found.get_match().range()));
    let is_vehicles = |run: &Range<usize>| pattern!(r"(?i)handling|top speed|acc/t").is_match(part(page, run.clone()));
    let runs = clusters(found, 30, usize::MAX).into_iter().filter(|(kinds, at)| kinds.len() >= 2 && is_vehicles(at));
    runs.map(|(_, at)| Anchor { at, shape: &SHAPE }).collect()
}

fn read_block(block: &Block) -> Reading {
    let before = block.before();
    let run_in = first(pattern!(r"(?:^|\n)[•§ ]*([^:\n]{2,48}): *$"), before);
    let mut reading = Reading::new(RULES, run_in.or(block.name()));
    reading.set("vehicle", "yes");
    let body = part(block.text, block.anchor.start..block.text.len());
    let figures = [
        ("size", pattern!(r"(?i)\bsize[ :]*([+-]?\d+)"), true),
        ("handling", pattern!(r"(?i)\bhandling[ :]*([+-]?\d+)"), true),
        ("top-speed", pattern!(r"(?i)\btop speed(?: \(mph\))?[ :]*(\d[\d,]*\d|\d)"), false),
        ("toughness", pattern!(r"(?i)\btoughness[ :]*(\d+)"), true),
        ("armor", pattern!(r"(?i)\btoughness[ :]*\d+ *\((\d+)"), false),
        ("crew", pattern!(r"(?i)\bcrew[ :]*(\d+(?: *\+ *\d+)?)"), false),
    ];
    read_older_speed(&mut reading, body);
    for (key, pattern, is_needed) in figures {
        match first(pattern, body) {
            Some(value) => reading.set(key, unspaced(value).replace(',', "").trim_start_matches('+')),
            None if is_needed => reading.guess(format!("no {key} is given")),
            None => {}
        }
    }
    if reading.get("top-speed").is_none() {
        reading.guess("no Top Speed is given");
    }
    read_lists(&mut reading, body);
    reading.choose_maneuvering(block.text);
    reading
}

fn read_older_speed(reading: &mut Reading, body: &str) {
    let inches = first(pattern!(r"(?i)\bacc/t(?:op )?s(?:peed)?[ :]*\d+ */ *(\d{1,4})"), body);
    if let Some(speed) = inches.and_then(|inches| inches.parse::<u32>().ok()).map(|inches| inches * MPH_AN_INCH) {
        reading.set("top-speed", speed);
        reading.guess(format!("Top Speed {speed} MPH is worked out from the older edition's Acc/TS"));
    }
}

/// Reads the notes and the weapons, each of which runs to the next label or blank line.
fn read_lists(reading: &mut Reading, body: &str) {
    let outside = outside_brackets(body);
    let labels: Vec<_> =
        pattern!(r"(?i)\b(notes|weapons?|special abilities) *:|\n\n").captures_iter(&outside).collect();
    let ends = labels.iter().skip(1).map(|next| next.get_match().start()).chain([body.len()]);
    let mut notes = Vec::new();
    for (label, end) in labels.iter().zip(ends).filter(|(label, _)| !group(label, 1).is_empty()) {
        let list = part(body, label.get_match().end()..end).replace('\n', " ");
        // In a table, the crew and the cost may come after the notes.
        let list = pattern!(r"\. +\d+(\+\d+)? +\$?[\d,.]+[KMB]? *$").replace(&list, "");
        for item in
            items(&list, &[',', ';', '•']).flat_map(|item| item.split(". ")).map(|item| item.trim_matches([' ', '.']))
        {
            if group(label, 1).to_lowercase().starts_with("weapon") {
                read_weapon(reading, item, body);
            } else {
                notes.push(Said::new(item.trim_start_matches("and "), ""));
            }
        }
    }
    reading.set_abilities(&notes);
}

/// Reads a weapon, whose figures are in its brackets or else in a row of the table of weapons.
fn read_weapon(reading: &mut Reading, item: &str, body: &str) {
    let (name, bracket) = item.split_once(['(', ':']).unwrap_or((item, ""));
    let name = pattern!(r"(?i)^\d+ ?[x×] *|\b(dual|twin|quad)[- ]linked |\blinked ").replace_all(name.trim(), "");
    let row = pattern!(r"(?m)^(.+?) +(\d+/\d+/\d+) +(\d+d\d+(?:\+\d+)?) +(\d+|-) +(\d)\b");
    let tabled = row.captures_iter(body).find(|row| group(row, 1).eq_ignore_ascii_case(&name));
    let tabled = tabled
        .map(|row| format!("{}, {}, AP {}, RoF {}", group(&row, 2), group(&row, 3), group(&row, 4), group(&row, 5)));
    let figures = format!("{bracket}, {}", tabled.unwrap_or_default());
    let Some(damage) = damage_in(&figures) else {
        if name.contains(char::is_alphabetic) && !name.eq_ignore_ascii_case("none") {
            reading.guess(format!("{name} has no figures here, so it is only in the note; `arm` gives them"));
            reading.note(item);
        }
        return;
    };
    let mut values = figures_in(&figures);
    values.extend(mounting(item));
    reading.arm_with(&name, &damage, values);
}

/// Reads how a weapon is mounted.
pub fn mounting(words: &str) -> Values {
    let is_improved = pattern!(r"(?i)\bimp(roved|\.)? stabili[sz]er").is_match(words);
    let values = [
        ("fixed", "yes", pattern!(r"(?i)\bfixed\b").is_match(words)),
        ("improved-stabilizer", "yes", is_improved),
        ("stabilizer", "yes", !is_improved && pattern!(r"(?i)stabili[sz]er").is_match(words)),
        ("reaction-fire", "yes", pattern!(r"(?i)reaction fire").is_match(words)),
        ("linked", "2", pattern!(r"(?i)\blinked\b").is_match(words)),
        ("linked", "4", pattern!(r"(?i)\b(quad|4 ?[x×])[- ]*linked\b").is_match(words)),
    ];
    values_of(values.into_iter().filter(|(.., applies)| *applies).map(|(key, value, _)| (key.into(), value.into())))
}

impl Reading {
    /// Sets the skill that steers a vehicle, by its name or else by the words about it.
    pub(super) fn choose_maneuvering(&mut self, about: &str) {
        let skills = [
            (
                "piloting",
                pattern!(
                    r"(?i)\b(star\w+|space\w*|\w*plane|jet|fighter|\w*copter|air(craft|ship)|shuttle|ftl|climb|vtol)\b"
                ),
            ),
            (
                "boating",
                pattern!(r"(?i)\b(\w*boat|ship|sloop|galle(y|on)|frigate|yacht|submarine|canoe|sail\w*|watercraft)\b"),
            ),
            ("riding", pattern!(r"(?i)\b(wagon|cart|carriage|chariot|stagecoach|sled|horse\w*)\b")),
        ];
        let named_in =
            |words: &str| skills.iter().find(|(_, pattern)| pattern.is_match(words)).map(|(skill, _)| *skill);
        let skill = named_in(&self.profile.name).or_else(|| named_in(about)).unwrap_or("driving");
        self.set("maneuvering", skill);
        self.guess(format!("it is taken to be steered with {skill}"));
    }
}
