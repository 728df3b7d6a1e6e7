//! A Deadlands Classic profile.

use regex::Regex;

use super::{
    Reading, pattern,
    reading::key_from,
    text,
    text::{Block, first, group, outside_brackets, part, unspaced},
};
use crate::engine::Values;

const TRAITS: [&str; 10] =
    ["deftness", "nimbleness", "strength", "quickness", "vigor", "cognition", "knowledge", "mien", "smarts", "spirit"];
const POOL: &str = r"(\d+d\d+(?:\+\d+)?)\b";

fn rated() -> &'static Regex {
    pattern!(
        r"(?i)\b(?:(sm|sp|[dnsqvckm])\s*:|(deftness|nimbleness|strength|quickness|vigor|cognition|knowledge|mien|smarts|spirit)\s*:?)\s*",
        POOL
    )
}

/// Names the Trait that an abbreviation stands for. `S` is Strength, which comes before Smarts and Spirit.
fn trait_of(found: &regex::Captures) -> &'static str {
    let start = format!("{}{}", group(found, 1), group(found, 2)).to_lowercase();
    TRAITS.into_iter().find(|name| name.starts_with(&start)).unwrap_or_default()
}

pub fn read(page: &str) -> Vec<Reading> {
    let found: Vec<_> =
        rated().captures_iter(page).map(|found| (trait_of(&found).to_owned(), found.get_match().range())).collect();
    if !found.iter().any(|(name, _)| ["deftness", "nimbleness", "quickness"].contains(&name.as_str())) {
        return Vec::new();
    }
    let is_title = |line: &str| text::looks_like_name(line) && !pattern!(r"\dd\d|(?i:^profile$)").is_match(line);
    text::blocks(page, &text::clusters(found.into_iter(), 600, 4), is_title).iter().map(read_block).collect()
}

fn read_block(block: &Block) -> Reading {
    let mut reading = Reading::new("deadlands", block.title);
    for found in rated().captures_iter(part(block.text, block.anchor.clone())) {
        reading.set(trait_of(&found), unspaced(group(&found, 3)));
    }
    for name in TRAITS.into_iter().filter(|name| reading.get(name).is_none()).collect::<Vec<_>>() {
        reading.guess(format!("no {name} is given, so it counts as 2d6"));
    }
    let body = part(block.text, block.anchor.start..block.text.len());
    let gear = pattern!(r"(?i)\b(gear|special\s+abilities|damage|attacks?|weapons|edges|hindrances|description)\s*:");
    let (figures, rest) = body.split_at(gear.find(body).map_or(body.len(), |found| found.start()));
    read_aptitudes(&mut reading, figures);

    let outside = outside_brackets(body);
    let numbers = [
        ("size", pattern!(r"(?i)\bsize\s*:?\s*(\d+)")),
        ("wind", pattern!(r"(?i)\bwind\s*:\s*(\d+)|(?m:^|[;,] )wind (\d+)")),
        ("armor", pattern!(r"(?i)\barmor\s*:?\s*(-?\d+)\b")),
    ];
    for (key, pattern) in numbers {
        match first(pattern, &outside) {
            Some(number) => reading.set(key, number),
            None if key == "size" => reading.guess("no Size is given, so it counts as 6"),
            None => {}
        }
    }
    read_weapons(&mut reading, rest);
    if !rest.is_empty() {
        reading.note(rest);
    }
    reading
}

/// Reads the Aptitudes. Concentrations share one Aptitude here, so the first of them stands.
fn read_aptitudes(reading: &mut Reading, figures: &str) {
    let listed = pattern!(r"(?i)\b(corporeal|mental|aptitudes)\s*:").replace_all(figures, ";");
    let listed = rated().replace_all(&listed, ";");
    for found in pattern!(r"(?i)([a-z][a-z' \n-]*?)\s*(?:[:(][^\d;]*?)?\s", POOL).captures_iter(&listed) {
        let name = key_from(group(&found, 1));
        let pool = unspaced(group(&found, 2));
        let name = name.replace("shooting", "shootin").replace("fighting", "fightin");
        let (dice, bonus) = pool.split_once('+').unwrap_or((&pool, ""));
        match reading.get(&name).map(str::to_owned) {
            Some(known) if known != dice => {
                reading.guess(format!("{name} is given as {known} and as {dice}, and the first was taken"))
            }
            _ if !bonus.is_empty() => reading.guess(format!("{name} takes its +{bonus} from its Trait")),
            _ => {}
        }
        reading.set(&name, dice);
    }
}

fn read_weapons(reading: &mut Reading, text: &str) {
    const DAMAGE: &str = r"\b(str\b(?:\s*\+\s*\d*d\d+)?|\d+d\d+(?:\s*\+\s*\d+\b)?)";
    let weapon = pattern!(r"(?i)([^,;.:•()\n]+?)\s*(?:\(([^()]*?", DAMAGE, r"[^()]*)\)|:\s*(", DAMAGE, r"[^\n•]*))");
    for found in weapon.captures_iter(text) {
        let figures = format!("{}{}", group(&found, 2), group(&found, 4));
        let mut values =
            Values::from([("damage".into(), unspaced(&format!("{}{}", group(&found, 3), group(&found, 5))))]);
        let more = [
            ("increment", pattern!(r"(?i)\b(?:range(?: increment)?|increment|RI)\s*:?\s*(\d+)")),
            ("defensive", pattern!(r"(?i)\b(?:DB|defensive bonus)\s*:?\s*([+-]?\d)")),
        ];
        values
            .extend(more.into_iter().filter_map(|(key, pattern)| Some((key.into(), first(pattern, &figures)?.into()))));
        let name = group(&found, 1).trim().trim_start_matches("and ").trim_start_matches("a ").trim_start_matches("A ");
        if !values.contains_key("increment")
            && pattern!(r"(?i)pistol|revolver|rifle|gun|carbine|derringer|colt|winchester").is_match(name)
        {
            values.insert("increment".into(), "10".into());
            reading.guess(format!("{name} has no Range Increment, and was given 10"));
        }
        reading.arm(name, values);
    }
    if reading.profile.weapons.is_empty() && !text.is_empty() {
        reading.guess("the gear gives no damage, so no weapon was made");
    }
}
