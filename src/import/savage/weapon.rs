//! A weapon's figures, in whatever order a book gives them.

use super::super::{
    Reading, pattern,
    text::{first, unspaced},
};
use crate::engine::Values;

const DAMAGE: &str = concat!(
    r"\b(str(?:ength)?\b(?:\s*\+\s*\d*d\d+)*(?:\s*[+-]\s*\d+\b)?",
    r"|(?:\d-)?\d+d\d+(?:\s*\+\s*\d*d\d+)*(?:\s*[+-]\s*\d+\b)?)"
);
const RANGE: &str = r"\b(\d+\s*/\s*\d+\s*/\s*\d+)";

/// Says whether the text opens with a weapon's figures, and is not prose that only mentions some.
pub fn opens_with_figures(text: &str) -> bool {
    let opening = pattern!(
        r"(?i)^\W*(?:(?:shooting|fighting|athletics|throwing|range|damage|dmg|reach \d+|ap \d+)\W*)*(?:",
        DAMAGE,
        "|",
        RANGE,
        ")"
    );
    opening.is_match(text) && damage_in(text).is_some()
}

/// Finds the damage in a weapon's figures. `Strength roll` and `Min Str d6` are no damage.
pub fn damage_in(text: &str) -> Option<String> {
    let text = pattern!(r"(?i)\bmin\w*\.?\s*str\w*|\bstr(ength)?\s+(roll|check|d\d|of\b|die\b|is\b|and\b|to\b)")
        .replace_all(text, "");
    let text = pattern!(r"(?i)([,;] *| +)\+?(\d+) *AP\b").replace_all(&text, " AP $2");
    first(pattern!("(?i)", DAMAGE), &text).map(|damage| unspaced(damage).replace("strength", "str"))
}

/// Reads all of a weapon's figures but its damage.
pub fn figures_in(text: &str) -> Values {
    let figures = [
        ("range", pattern!(RANGE)),
        ("ap", pattern!(r"(?i)\bAP\s*:?\s*\+?(\d+)|\b(\d+)\s*AP\b")),
        ("rof", pattern!(r"(?i)\b(?:RoF|rate of fire)\s*:?\s*(\d)\b")),
        ("shots", pattern!(r"(?i)\bshots\s*:?\s*(\d+)|\b(\d+)\s*shots\b")),
        ("reach", pattern!(r"(?i)\breach\s*:?\s*\+?(\d+)")),
        ("parry", pattern!(r"(?i)\bparry\s*:?\s*([+-]\s*\d)\b|([+-]\d)\s*(?:to )?parry")),
        ("skill", pattern!(r"(?i)\b(athletics|throwing)\b")),
    ];
    let mut values: Values =
        figures.into_iter().filter_map(|(key, pattern)| Some((key.into(), unspaced(first(pattern, text)?)))).collect();
    if pattern!(r"(?i)\b([SML]BT|(burst|blast|cone) template)\b").is_match(text) {
        values.insert("area".into(), "yes".into());
    }
    values
}

impl Reading {
    /// Adds a weapon from its figures, and says whether they gave any damage.
    pub(super) fn arm_from(&mut self, name: &str, text: &str) -> bool {
        damage_in(text).map(|damage| self.arm_with(name, &damage, figures_in(text))).is_some()
    }

    /// Adds a weapon. A blade with a range is held or thrown, so it becomes two weapons.
    pub(super) fn arm_with(&mut self, name: &str, damage: &str, mut values: Values) {
        let nearest = first(pattern!(r"^\d-(\d+d.*)"), damage);
        if let Some(nearest) = nearest {
            self.guess(format!("{name} does {damage} by range, and was given {nearest}"));
        }
        values.insert("damage".into(), nearest.unwrap_or(damage).into());
        let by_hand = values.contains_key("range") && damage.starts_with("str") && !pattern!("(?i)bow").is_match(name);
        if by_hand || pattern!("(?i)grenade|dynamite").is_match(name) {
            values.entry("skill".into()).or_insert("athletics".into());
        }
        if !by_hand || pattern!("(?i)sling|throw|javelin|shuriken|bolas|rock|boulder|dart").is_match(name) {
            return self.arm(name, values);
        }
        let mut held = values.clone();
        held.retain(|key, _| !["range", "skill", "shots"].contains(&key.as_str()));
        values.retain(|key, _| !["reach", "parry"].contains(&key.as_str()));
        self.arm(name, held);
        self.arm(&format!("{name} (thrown)"), values);
    }
}
