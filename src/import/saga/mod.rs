//! A Saga Edition stat block, in the book's form or a wiki's.

mod abilities;
pub mod foundry;
mod weapons;

use super::{
    Reading,
    blocks::{Anchor, Block, Shape, clusters, looks_like_name},
    pattern,
    reading::key_from,
    text::{HEADING, first, group, head, outside_brackets, part, tail, unspaced},
};

const CLASSES: &str = r"(jedi(?: knight| master)?|noble|scoundrel|scout|soldier|ace pilot|bounty hunter|crime lord|elite trooper|force adept|force disciple|gunslinger|officer|sith apprentice|sith lord|assassin|gladiator|imperial knight|infiltrator|medic|melee duelist|vanguard|independent droid)";

static SHAPE: Shape = Shape {
    read: read_block,
    figures: || {
        pattern!(
            r"(?im)^[§• ]*(?:(?:init(?:iative)?|hp|hit points|speed|base atk|force(?: points)?|destiny(?: points?)?|str|dex|con)\b[ :.]*[+-]?\d|",
            r"(?:melee|ranged|atk options|attack options|special actions|force powers?|abilities|special qualities|talents|feats|",
            r"skills|possessions|languages|senses|defenses)\b[ :]+\S)"
        )
    },
    sure_title: |line| line.len() < 100 && pattern!(r"\w.*\bCL[ :]*\d").is_match(line),
    false_title: |line| {
        pattern!(r"(?i)^(?:fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal) .*(?:\d|fighter|vehicle|ship|transport)|^cl\b|", CLASSES, r" *\d")
            .is_match(line)
    },
};

/// Finds each run of defenses. A vehicle has no Will, so there its hit points must follow.
pub fn anchors(page: &str) -> Vec<Anchor> {
    let defense = pattern!(r"(?i)\b(ref|fort|will)(?:lex|itude|power)?\b(?:\s+def\w*)?[\s:.(=]*\d+");
    let found = defense.captures_iter(page).map(|found| (group(&found, 1).to_lowercase(), found.get_match().range()));
    let mut runs = clusters(found, 100, usize::MAX);
    runs.retain(|(kinds, at)| {
        let after = head(part(page, at.end..page.len()), 120);
        kinds.len() == 3 || kinds == &["ref", "fort"] && pattern!(r"(?i)\b(hp|hit points)[ :]*\d").is_match(after)
    });
    runs.into_iter().map(|(_, at)| Anchor { at, shape: &SHAPE }).collect()
}

fn read_block(block: &Block) -> Reading {
    let before = block.before();
    let opening = before.lines().next().filter(|line| looks_like_name(line));
    let title = block.name().or_else(|| first(pattern!(r"^(.{2,60}?)\W+CL[ :]*\d"), before)).unwrap_or_default();
    let name = pattern!(r"(?i)[ ,(-]*\bCL[ :]*\d.*|\s+statistics\b").replace_all(title, "");
    let mut reading = Reading::new("saga", if name.trim().is_empty() { opening } else { Some(&name) });

    let text = block.text;
    let outside = outside_brackets(block.text);
    let defenses = part(text, block.anchor.clone());
    let after = part(&outside, block.anchor.end..outside.len());
    let protection = part(after, 0..after.find("Speed").unwrap_or(after.len()));
    let own = part(&outside, block.figures_from..outside.len());
    let stated = [
        ("reflex", pattern!(r"(?i)\bref(?:lex)?\b\D{0,16}(\d+)"), defenses, true),
        ("fortitude", pattern!(r"(?i)\bfort(?:itude)?\b\D{0,16}(\d+)"), defenses, true),
        ("will", pattern!(r"(?i)\bwill(?:power)?\b\D{0,16}(\d+)"), defenses, true),
        ("initiative", pattern!(r"(?i)\binit(?:iative)?\b[\s:.]*([+-]? *\d+)"), &outside, true),
        ("threshold", pattern!(r"(?i)\b(?:thresh?h?old|DT)[\s:.]*(\d+)"), &outside, true),
        (
            "flat_footed",
            pattern!(r"(?i)(?:flat[- ]?foot\w*|\bFF)[\s:]*(\d+)|(\d+) *(?:flat[- ]?foot|FF\b)"),
            head(part(text, block.anchor.start..text.len()), block.anchor.len() + 40),
            false,
        ),
        ("sr", pattern!(r"\bSR[\s:]*(\d+)|(?i:shield rating)[\s:]*(\d+)"), protection, false),
        ("con", pattern!(r"(?i)\bcon(?:stitution)?\b[ :.]*(\d+)"), &outside, false),
        ("dex", pattern!(r"(?i)\bdex(?:terity)?\b[ :.]*(\d+)"), &outside, false),
        ("base_attack", pattern!(r"(?i)\b(?:base at(?:k|tack)(?: bonus)?|BAB)\b[ :.]*\+?(\d+)"), &outside, false),
        ("grapple", pattern!(r"(?i)\b(?:grp|grapple)\b[ :.]*([+-] *\d+)"), &outside, false),
        (
            "dark_side",
            pattern!(r"(?i)\b(?:dark side(?: score)?|DSS?)\b[ :]*([1-9]\d?)\b"),
            part(&outside, 0..block.anchor.start),
            false,
        ),
        (
            "force_points",
            pattern!(r"(?i)\b(?:force(?: points)?|FP)[ :]+(\d+)"),
            part(&outside, 0..block.anchor.start),
            false,
        ),
        (
            "size",
            pattern!(r"(?im)^§*(fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal)\b"),
            before,
            false,
        ),
    ];
    for (key, pattern, within, needed) in stated {
        match first(pattern, within) {
            Some(value) => reading.set(key, unspaced(value).trim_start_matches('+')),
            None if needed => reading.guess(format!("no {key} is given")),
            None => {}
        }
    }
    if pattern!(r"(?i)\b(?:ref|fort|will|thresh)\w*(?: defense)?[ :]*\d+ *(?:/ *\d|\(\d+\))").is_match(text) {
        reading.guess("a defense or the threshold has two values, and the first was taken");
    }
    read_damage_reduction(&mut reading, part(text, block.anchor.end..block.anchor.end + protection.len()));
    read_hit_points(&mut reading, [after, tail(part(&outside, 0..block.anchor.end), 1000)]);
    read_level(&mut reading, before);
    read_skills(&mut reading, own);
    read_knowledge(&mut reading, part(text, block.figures_from..text.len()));
    let lines = labelled_lines(text);
    weapons::read(&mut reading, &lines);
    abilities::read(&mut reading, &lines);
    reading
}

/// Puts each list on the line of its label, though it was wrapped or stood under a heading.
fn labelled_lines(text: &str) -> String {
    let text = text.replace(HEADING, "");
    let listed = pattern!(r"(?im)^(feats|talents|force powers(?: known)?):?\n+((?:• .*\n?)+)");
    let joined = |found: &regex::Captures| {
        format!("{} {}\n", group(found, 1), group(found, 2).replace('\n', ",").replace('•', ""))
    };
    let text = listed.replace_all(&text, joined).replace("\n• ", "\n");
    pattern!(r"(?im)(,|^(?:feats|talents):?)\n([^\n:]*(?:,|\n|$))")
        .replace_all(&text, |found: &regex::Captures| {
            let is_new_line = (SHAPE.figures)().is_match(group(found, 2));
            if is_new_line { group(found, 0).into() } else { format!("{} {}", group(found, 1), group(found, 2)) }
        })
        .into_owned()
}

/// Reads Damage Reduction. One that holds only against some damage is left to the GM.
fn read_damage_reduction(reading: &mut Reading, text: &str) {
    let stated =
        pattern!(r"(?:\bDR|(?i:damage reduction))[\s:]*(\d+)( *\(?(?i:vs|versus|against|only|when|while|/)[^;,\n]*)?");
    match stated.captures(text) {
        Some(found) if found.get(2).is_some() => {
            reading.guess(format!("`{}` does not always hold, so it is only in the note", group(&found, 0)));
            reading.note(group(&found, 0));
        }
        Some(found) => reading.set("dr", group(&found, 1)),
        None => {}
    }
}

/// Reads hit points from the first of these places that gives them.
fn read_hit_points(reading: &mut Reading, places: [&str; 2]) {
    const NUMBER: &str = r"(\d,\d{3}|\d{1,4})\b";
    let stated = pattern!(r"(?i)\b(?:hp|hit ?points)[\s:.=]*", NUMBER, r"(?: *(?:/|of) *", NUMBER, ")?");
    let Some(found) = places.into_iter().find_map(|text| stated.captures(text)) else {
        return reading.guess("no hit points are given");
    };
    let number = |index| group(&found, index).replace(',', "").parse::<u16>().unwrap_or(0);
    reading.set("max_hp", number(1).max(number(2)));
    if number(2) > number(1) {
        reading.set("hp", number(1));
        reading.guess(format!("hit points are taken as {} of {}", number(1), number(2)));
    }
}

/// Reads the heroic levels, since only they bring Action Dice and Force Points.
fn read_level(reading: &mut Reading, heading: &str) {
    let lines = tail(heading, 4000).lines().filter(|line| !pattern!(r"\bCL[ :]*\d").is_match(line) || line.len() > 100);
    let levels = |pattern: &regex::Regex, line: &str, index| -> Vec<u8> {
        pattern.captures_iter(line).filter_map(|found| group(&found, index).parse::<u8>().ok()).collect()
    };
    let after = pattern!(r"(?i)\b", CLASSES, r" *(\d+)");
    let before = pattern!(r"(?i)(\d+) *", CLASSES);
    let classes = lines
        .map(|line| if levels(after, line, 2).is_empty() { levels(before, line, 1) } else { levels(after, line, 2) });
    match classes.into_iter().find(|levels| !levels.is_empty()) {
        Some(levels) => reading.set("level", levels.into_iter().fold(0, u8::saturating_add)),
        // A vehicle has no Will, and no classes.
        None if pattern!(r"(?i)non-? ?heroic|beast \d").is_match(heading) || reading.get("will").is_none() => {
            reading.set("level", 0);
            reading.set("force_points", 0);
        }
        None => reading.guess("no heroic class levels were found"),
    }
}

fn read_skills(reading: &mut Reading, text: &str) {
    let list = first(pattern!(r"(?is)\bskills\b(.*?)(?:\bpossessions\b|\bequipment\b|\bsystems\b|$)"), text)
        .unwrap_or_default();
    let skill = pattern!(
        r"(?i)\b(acrobatics|athletics|climb|deception|endurance|gather\s+information|jump|knowledge|mechanics|perception|persuasion|pilot|",
        r"ride|stealth|survival|swim|treat\s+injury|use\s+computer|use\s+the\s+force)\b[\s:~]*([+-] ?\d+)\b"
    );
    for found in skill.captures_iter(list).chain(skill.captures_iter(text)) {
        reading.set(&key_from(group(&found, 1)), unspaced(group(&found, 2)).trim_start_matches('+'));
    }
}

/// Reads each field of Knowledge as a skill. The text must still have its brackets, which may hold the field.
fn read_knowledge(reading: &mut Reading, text: &str) {
    for found in pattern!(r"(?i)\bknowledge *[:(] *([a-z][a-z\s]{2,30}?)[\s:)]*([+-] ?\d+)\b").captures_iter(text) {
        let key = key_from(&format!("knowledge {}", group(&found, 1)));
        reading.set(&key, unspaced(group(&found, 2)).trim_start_matches('+'));
    }
}
