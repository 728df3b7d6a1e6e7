//! Telling whether an ability's words say more than a rule does.

use std::collections::BTreeSet;

use super::super::{
    super::{pattern, text::first},
    kinds::{kinds_in, kinds_listed, without_kinds},
};

/// Lists what a text says about the rules: its modifiers, its dice, and the Traits and figures that it names.
fn claims(words: &str) -> BTreeSet<String> {
    let words = words.replace("vigour", "vigor");
    let topic = pattern!(
        r"\b(?:\d*d\d+|parry|toughness|fatigue|vigor|agility|spirit|smarts|strength|notice|stealth|shooting|opposed",
        r"|intimidat|taunt|piercing|can(?:not|'t) run|permanent)"
    );
    let mut claims: BTreeSet<_> = topic.find_iter(&words).map(|found| found.as_str().to_owned()).collect();
    let modifiers = pattern!(r"(?:^|[\s(])[+-](\d+)\b").captures_iter(&words);
    claims.extend(modifiers.filter_map(|found| Some(found.get(1)?.as_str().to_owned())));
    if pattern!(r"[+-]\d+ (\w+ ){0,3}(attack|hit\b|fighting)").is_match(&words) {
        claims.insert("attack".into());
    }
    if pattern!(r"\d (rounds|minutes)").is_match(&words) {
        claims.insert("rounds".into());
    }
    if pattern!(r"^(when|while) \w+ing\b|\bonly (when|while|if)\b").is_match(&words) {
        claims.insert("a condition".into());
    }
    claims
}

/// Says whether all that an ability's words claim is also in the words of a rule.
pub fn agree(words: &str, rule: &str) -> bool {
    let rule = rule.to_lowercase();
    let rule_words: Vec<_> = rule.split(|c: char| !c.is_alphanumeric()).collect();
    let is_stated = |claim: &String| {
        let is_figure = claim.ends_with(|c: char| c.is_ascii_digit());
        if is_figure { rule_words.contains(&claim.as_str()) } else { rule.contains(claim) }
    };
    claims(words).iter().all(is_stated)
}

/// What a text says in passing that another entry can apply, as an older Undead's `ignores Wound penalties`.
pub struct Asides {
    pub entries: Vec<&'static str>,
    pub immunities: Vec<&'static str>,
    /// This is the text without them.
    pub rest: String,
}

/// Takes the asides out of an ability's words, except those that its rule sees to. `says` describes that rule.
pub fn asides(words: &str, rule: &str, says: &str) -> Asides {
    let known = [
        (
            "No Wound Penalties",
            pattern!(
                r"(ignores?|no|never suffers?( from)?|not suffer( from)?)( all| any)? wound (modifiers|penalties)"
            ),
            &["Plant"][..],
        ),
        (
            "No Vitals",
            pattern!(
                r"(no|ignores?|and)( additional| extra)? damage from called shots|called shots do no (extra|additional)"
            ),
            &["Undead", "Elemental", "Plant", "Amorphous"],
        ),
        (
            "Steadfast",
            pattern!(r"\+2 (to|when|on) (\w+ ){0,3}recover(ing)? from (being )?shaken"),
            &["Undead", "Construct", "Plant", "Swarm", "Combat Reflexes"],
        ),
        ("No Gang Up", pattern!(r"gang(ing)?[- ]up bonus(es)?"), &["Block", "Improved Block"]),
        ("Fearless", pattern!(r"(^|[;,] )fearless\b"), &["Fearless"]),
    ];
    let mut asides = Asides { entries: Vec::new(), immunities: Vec::new(), rest: words.into() };
    for (entry, pattern, covered_by) in known {
        if pattern.is_match(words) && !covered_by.contains(&rule) {
            asides.entries.push(entry);
            asides.rest = pattern.replace_all(&asides.rest, "").into_owned();
        }
    }
    let has_immunities = ["Fearless", "Mindless", "Undead", "Construct", "Elemental", "Plant"].contains(&rule);
    if let Some(list) = first(pattern!(r"immune to ([^.;]*)"), words).filter(|_| has_immunities) {
        let list = pattern!(r"\bignores?\b|\bbut\b|\bexcept\b").split(list).next().unwrap_or_default();
        let covered = kinds_in(says);
        asides.immunities = kinds_listed(list).into_iter().filter(|kind| !covered.contains(kind)).collect();
        asides.rest = asides.rest.replace(list, &without_kinds(list));
    }
    asides
}
