//! The lines that list feats, talents and Force powers.

use crate::{
    engine::{abilities::key_of, items},
    import::{
        Reading, pattern,
        text::{first, group, plain},
    },
};

/// These mean nothing without a group of weapons.
const GROUPED: [&str; 5] =
    ["Devastating Attack", "Penetrating Attack", "Double Attack", "Triple Attack", "Triple Crit"];
/// A sheet may list these as special actions, and leave them out of its talents.
const REACTIONS: [&str; 2] = ["Block", "Deflect"];
/// A feat is worse for someone with an ability score under this.
const STRONG_ENOUGH: u8 = 13;

pub fn read(reading: &mut Reading, text: &str) {
    let mut feats = Vec::new();
    for found in pattern!(r"(?im)^(?:talents|feats)\b:? *([^\s:].*)").captures_iter(text) {
        for entry in entries(group(&found, 1)) {
            feats.extend(feat(reading, entry, text));
        }
    }
    let traits = [
        ("Droid", pattern!(r"(?i)\bdroid traits\b|\b(?:tiny|small|medium|large|huge) droid\b")),
        ("Cybernetic", pattern!(r"(?im)^special qualities\b.*\bcyborg")),
        ("Darkvision", pattern!(r"(?im)^(?:special qualities|systems|init|senses)\b.*\bdarkvision")),
        ("Low-Light Vision", pattern!(r"(?im)^(?:special qualities|systems|init|senses)\b.*\blow-light")),
    ];
    feats.extend(traits.into_iter().filter(|(_, sign)| sign.is_match(text)).map(|(name, _)| name.into()));
    let actions = first(pattern!(r"(?im)^special actions\b:? *([^\s:].*)"), text).map(entries).unwrap_or_default();
    for reaction in REACTIONS {
        let is_named = |entry: &String| entry.split('/').any(|part| key_of(part) == key_of(reaction));
        if actions.iter().any(is_named) && !feats.iter().any(is_named) {
            reading.guess(format!("{reaction} is only among the special actions, and is taken as a talent"));
            feats.push(reaction.into());
        }
    }
    note_the_rest(reading, text, &feats);
    if !feats.is_empty() {
        reading.set("feats", feats.join(","));
    }

    let suite = pattern!(
        r"(?im)^force (?:powers?|suite)(?: known| suite)?\b[ :]*(?:\(?use the force *\+?(-?\d+) *\)?)?[ :]*(.*)"
    );
    if let Some(found) = suite.captures(text) {
        let powers: Vec<_> = entries(group(&found, 2)).iter().map(|entry| power(entry)).collect();
        if let Some(bonus) = found.get(1).filter(|_| !powers.is_empty()) {
            reading.set("use-the-force", bonus.as_str());
        }
        if !powers.is_empty() {
            reading.set("powers", powers.join(","));
        }
    }
}

/// Keeps in the note whatever the lines of options and qualities have besides the feats, which they mostly repeat.
fn note_the_rest(reading: &mut Reading, text: &str, feats: &[String]) {
    let stem = |entry: &str| key_of(entry.split(['(', '+']).next().unwrap_or_default());
    let known: Vec<_> =
        feats.iter().map(String::as_str).chain(["autofire", "brace", "Block/Deflect"]).map(stem).collect();
    let lines = pattern!(r"(?im)^(?:special (?:actions|qualities)|a(?:tk|ttack) options)\b:? *([^\s:].*)");
    let mut rest: Vec<_> = lines.captures_iter(text).flat_map(|found| entries(group(&found, 1))).collect();
    rest.retain(|entry| !known.contains(&stem(entry)));
    if !rest.is_empty() {
        reading.note(&rest.join(", "));
    }
}

/// Splits a list, and drops its page references, its placeholders and its tags.
fn entries(list: &str) -> Vec<String> {
    let list = pattern!(r"(?:Ã[—-]|×) *(\d)").replace_all(list, " x$1");
    let list = plain(&list);
    let list =
        pattern!(r"(?i) *[\[(][^\[\]()]*(?:\bp\. ?\d+|house rule|(?:dark|light) side|force powers)[^\[\]()]*[\])]")
            .replace_all(&list, "");
    // A letter in brackets marks a footnote, unless it is a numeral.
    let list = pattern!(r" ?\([A-HJ-UW-Z]\)").replace_all(&list, "");
    // After a colon or with no bracket at all, semicolons part the groups of one feat.
    let list = pattern!(r"(?i)\b((?:weapon|armor) proficiency):? +([a-z][^,()\[\]]*)").replace_all(&list, "$1 ($2)");
    let list = list.replace('[', "(").replace(']', ")");
    let each = items(&list, &[',', ';']).map(|item| item.trim_matches([' ', '.', '*', '+', '-']).to_owned());
    each.filter(|item| item.contains(char::is_alphabetic) && !item.eq_ignore_ascii_case("none")).collect()
}

/// Gives a power's name a capital for each word, as the catalogue has it.
fn power(entry: &str) -> String {
    let words = entry.split_whitespace().map(|word| match word.split_at_checked(1) {
        Some((start, rest)) if !pattern!(r"^x\d").is_match(word) => start.to_uppercase() + rest,
        _ => word.into(),
    });
    words.collect::<Vec<_>>().join(" ")
}

/// Writes one entry as the feats that it stands for, with what the rest of the sheet says about them.
fn feat(reading: &mut Reading, entry: String, sheet: &str) -> Vec<String> {
    let is = |name: &str| key_of(&entry) == key_of(name);
    let is_low = |ability: &regex::Regex| {
        first(ability, sheet).and_then(|score| score.parse::<u8>().ok()).is_some_and(|score| score < STRONG_ENOUGH)
    };
    if is("Block and Deflect") || is("Block/Deflect") {
        return vec!["Block".into(), "Deflect".into()];
    }
    let entry = if let Some(times) = first(pattern!(r"(?i)^sneak attack\D*(\d+)"), &entry) {
        format!("Sneak Attack ({times})")
    } else if (is("Rapid Shot") || is("Burst Fire")) && is_low(pattern!(r"(?i)\bstr(?:ength)?\b[ :.]*(\d+)")) {
        format!("{entry} (weak)")
    } else if is("Rapid Strike") && is_low(pattern!(r"(?i)\bdex(?:terity)?\b[ :.]*(\d+)")) {
        format!("{entry} (clumsy)")
    } else if GROUPED.into_iter().any(is)
        && let Some(kind) = reading.profile.weapons.first().and_then(|usual| usual.stats.get("kind")).cloned()
    {
        reading.guess(format!("{entry} names no weapons, so it is taken to be for the {kind}"));
        format!("{entry} ({kind})")
    } else {
        entry
    };
    vec![entry]
}
