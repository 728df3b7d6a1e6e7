//! A Deadlands Classic profile.

pub mod foundry;
mod weapons;

use regex::Regex;

use super::{
    Reading,
    blocks::{Anchor, Block, Shape, clusters},
    pattern,
    reading::key_from,
    text::{first, group, one_line, outside_brackets, part, unspaced},
};
use crate::engine::items;

const TRAITS: [&str; 10] =
    ["deftness", "nimbleness", "strength", "quickness", "vigor", "cognition", "knowledge", "mien", "smarts", "spirit"];
const POOL: &str = r"(\d+d\d+(?:\+\d+)?)\b";

fn rated() -> &'static Regex {
    pattern!(
        r"(?i)\b(?:(sm|sp|[dnsqvckm])\s*:|(deftness|nimbleness|strength|quickness|vigor|cognition|knowledge|mien|smarts|spirit)[\s:~]*)\s*",
        POOL
    )
}

/// Names the Trait that an abbreviation stands for. `S` is Strength, which comes before Smarts and Spirit.
fn trait_of(found: &regex::Captures) -> &'static str {
    let start = format!("{}{}", group(found, 1), group(found, 2)).to_lowercase();
    TRAITS.into_iter().find(|name| name.starts_with(&start)).unwrap_or_default()
}

static SHAPE: Shape = Shape {
    read: read_block,
    figures: || {
        pattern!(
            r"(?im)^[§• ]*(?:(?:pace|size|wind|terror|grit)\b[ :]*\d|(?:attacks?|defense|edges|hindrances|gear|special abilities) *:|",
            r"[a-z' ]+ \d+d\d+/)"
        )
    },
    sure_title: |_| false,
    false_title: |line| pattern!(r"(?i)^(dodge|\w+in')\b.* \d$").is_match(line),
};

/// Finds each run of Traits. The Aptitudes stand between them, so they may be far apart.
pub fn anchors(page: &str) -> Vec<Anchor> {
    if !pattern!(r"(?i)\b(?:[dnq] ?:|deftness|nimbleness|quickness)").is_match(page) {
        return Vec::new();
    }
    let outside = outside_brackets(page);
    let found = rated().captures_iter(&outside).map(|found| (trait_of(&found), found.get_match().range()));
    let mut runs = clusters(found, 600, TRAITS.len());
    runs.retain(|(kinds, _)| {
        kinds.len() >= 4 && kinds.iter().any(|kind| ["deftness", "nimbleness", "quickness"].contains(kind))
    });
    runs.into_iter().map(|(_, at)| Anchor { at, shape: &SHAPE }).collect()
}

fn read_block(block: &Block) -> Reading {
    let mut reading = Reading::new("deadlands", block.name());
    for found in rated().captures_iter(&outside_brackets(part(block.text, block.anchor.clone()))) {
        reading.set(trait_of(&found), unspaced(group(&found, 3)));
    }
    reading.finish_traits();
    let body = part(block.text, block.anchor.start..block.text.len());
    let gear =
        pattern!(r"(?im)\b(gear|special\s+abilities|damage|attacks?|weapons|edges|hindrances|description)\s*(:|$)");
    let after_traits = gear.find_at(body, block.anchor.len()).map_or(body.len(), |found| found.start());
    let (figures, rest) = body.split_at(after_traits);
    read_aptitudes(&mut reading, figures);

    let outside = outside_brackets(block.figures());
    let numbers = [
        ("size", pattern!(r"(?i)\bsize\s*:?\s*(\d+)")),
        ("wind", pattern!(r"(?i)\bwind\s*:\s*(\d+)|(?m:^|[;,] )wind (\d+)")),
        ("armor", pattern!(r"(?i)\barmor\s*:?\s*(-?\d+)\b")),
        ("grit", pattern!(r"(?i)\bgrit\s*:?\s*(\d+)\b")),
    ];
    for (key, pattern) in numbers {
        match first(pattern, &outside) {
            Some(number) => reading.set(key, number),
            None if key == "size" => reading.guess("no Size is given, so it counts as 6"),
            None => {}
        }
    }
    weapons::read(&mut reading, &format!("{}\n{rest}", part(block.text, block.figures_from..block.anchor.start)));
    read_abilities(&mut reading, rest);
    if let Some(level) = first(pattern!(r"(?i)\bhexsling?ing?'?:? *(", POOL, r"|\d\b)"), rest) {
        reading.add_aptitude("hexslingin", level);
    }
    if let Some(tn) = first(pattern!(r"(?i)\bterror\s*:?\s*(\d+)"), figures) {
        reading.note(&format!("Terror {tn}"));
    }
    let unread = pattern!(r"(?im)^(?:(?:size|wind|grit):? *\d+|edges:.*)$").replace_all(rest, "");
    if !unread.trim().is_empty() {
        reading.note(&unread);
    }
    reading
}

/// Reads the Aptitudes, each of which has its dice or only its level.
fn read_aptitudes(reading: &mut Reading, figures: &str) {
    let listed =
        pattern!(r"(?i)\b(corporeal|mental|aptitudes|skills)\b:?|\([^()]*\d[^()]*\)").replace_all(figures, ";");
    let listed = rated().replace_all(&listed, ";");
    let aptitude = pattern!(r"(?i)([a-z][a-z' -]*?)\s*(?:[:(][^\d;]*?)?\s(?:", POOL, r"|(\d)(?: *[,;.\n]|$))");
    for found in aptitude.captures_iter(&listed) {
        let name = key_from(group(&found, 1));
        if !["pace", "size", "wind", "grit", "armor", "terror"].contains(&name.as_str()) {
            reading.add_aptitude(&name, &unspaced(&[group(&found, 2), group(&found, 3)].concat()));
        }
    }
}

/// Reads the Edges without their costs, and the names of special abilities.
fn read_abilities(reading: &mut Reading, text: &str) {
    let edges = first(pattern!(r"(?i)\bedges:?\s*((?:.*,\n)*.*)"), text).unwrap_or_default();
    let special = first(pattern!(r"(?is)\bspecial abilities:?(.*)"), text).unwrap_or_default();
    let undead =
        pattern!(r"(?im)^[• ]*(undead|harrowed|mindless)\b").captures_iter(special).map(|found| group(&found, 1));
    reading.set_edges(items(edges, &[',', ';']).chain(undead));
}

impl Reading {
    fn finish_traits(&mut self) {
        for name in TRAITS.into_iter().filter(|name| self.get(name).is_none()).collect::<Vec<_>>() {
            self.guess(format!("no {name} is given, so it counts as 2d6"));
        }
    }

    /// Adds an Aptitude. Concentrations share one here, so the first of them stands.
    fn add_aptitude(&mut self, name: &str, rating: &str) {
        let name = pattern!(r"^(shoot|fight|throw)ing?(?:-.*)?$").replace(name, "${1}in");
        let (dice, bonus) = rating.split_once('+').unwrap_or((rating, ""));
        match self.get(&name).map(str::to_owned) {
            Some(known) if known != dice => {
                self.guess(format!("{name} is given as {known} and as {dice}, and the first was taken"))
            }
            _ if !bonus.is_empty() => self.guess(format!("{name} takes its +{bonus} from its Trait")),
            _ => {}
        }
        self.saw(&name, rating);
        self.set(&name, dice);
    }

    fn set_edges<'a>(&mut self, edges: impl Iterator<Item = &'a str>) {
        let mut names = Vec::new();
        for edge in edges {
            let name = one_line(&pattern!(r"(?s)[:(].*|[\d,;=|.+]|-\d").replace_all(edge, ""));
            first(pattern!(r"(\d+)"), edge).into_iter().for_each(|cost| self.saw(&name, cost));
            names.extend(
                Some(name).filter(|name| name.contains(char::is_alphabetic) && !name.eq_ignore_ascii_case("none")),
            );
        }
        if !names.is_empty() {
            self.set("abilities", names.join(","));
        }
    }
}
