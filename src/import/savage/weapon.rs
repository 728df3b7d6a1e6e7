//! A weapon's figures, in whatever order a book gives them.

use super::{
    super::{
        Reading, pattern,
        text::{first, unspaced},
    },
    kinds::{is_damage, kinds_in, without_kinds},
};
use crate::engine::{Values, items, values_of};

const DAMAGE: &str = concat!(
    r"\b((?:str(?:ength)?\b|(?:spi(?:rit)?|sma(?:rts)?)\s*\+\s*\d*d\d+)(?:\s*\+\s*\d*d\d+)*(?:\s*[+-]\s*\d+\b)?",
    r"|(?:\d-)?\d+d\d+(?:\s*\+\s*\d*d\d+)*(?:\s*[+-]\s*\d+\b)?)"
);
const RANGE: &str = r"\b(\d+\s*/\s*\d+\s*/\s*\d+)";
const BODY_PART: &str = concat!(
    r"(?:bite|claw|talon|slam|horn|antler|gore|tusk|tail|sting(?:er)?|kick|hoof|hoove|punch|fist|tentacle|beak|pincer",
    r"|mandible|fang|jaw|teeth|touch|bash|pseudopod)"
);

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

/// Says whether a name has a part of the body in it, as `Tail Spikes` has.
pub fn names_body_part(name: &str) -> bool {
    pattern!(r"(?i)\b", BODY_PART).is_match(name)
}

/// Says whether a name is that of something made, and not of a part of the body.
fn names_made_weapon(name: &str) -> bool {
    pattern!(r"(?i)(sword|blade|axe|dagger|knife|knives|spear|club|mace|hammer|staff|whip|flail|scythe|weapon)s?\b")
        .is_match(&name.to_lowercase().replace("natural weapon", ""))
}

pub fn names_shotgun(name: &str) -> bool {
    pattern!(r"(?i)shotgun|scattergun|sawed-off|blunderbuss").is_match(name)
}

/// Finds the damage in a weapon's figures. `Strength roll`, `Min Str d6` and `2d6 rounds` are no damage.
pub fn damage_in(text: &str) -> Option<String> {
    let text = pattern!(r"(?i)\bmin\w*\.?\s*str\w*|\bstr(ength)?\s+(roll|check|d\d|of\b|die\b|is\b|and\b|to\b)")
        .replace_all(text, "");
    let text = pattern!(r"(?i)([,;] *| +)\+?(\d+) *AP\b").replace_all(&text, " AP $2");
    let text = pattern!(r#"(?i)\d*d\d+(\s+(rounds|minutes|hours|days)|")"#).replace_all(&text, "");
    first(pattern!("(?i)", DAMAGE), &text).map(|damage| unspaced(damage).replace("strength", "str"))
}

/// Reads all of a weapon's figures but its damage.
pub fn figures_in(text: &str) -> Values {
    let figures = [
        ("range", pattern!(RANGE)),
        ("ap", pattern!(r"(?i)\bAP\s*:?\s*\+?(\d+)|\b(\d+)\s*AP\b")),
        ("rof", pattern!(r"(?i)\b(?:RoF|rate of fire)\s*:?\s*(\d)\b")),
        ("shots", pattern!(r"(?i)\bshots\s*:?\s*(\d+)|\b(\d+)\s*shots\b")),
        ("reach", pattern!(r#"(?i)\breach\s*:?\s*\+?(\d+)|(\d+)"\s*reach"#)),
        ("parry", pattern!(r"(?i)\bparry\s*:?\s*([+-]\s*\d)\b|([+-]\d)\s*(?:to )?parry")),
        ("skill", pattern!(r"(?i)\b(athletics|throwing)\b")),
        ("min-str", pattern!(r"(?i)\bmin\w*\.?\s*str\w*\W*(d\d+(?:\+\d)?)")),
        (
            "hit",
            pattern!(r"(?i)(?:^|[,;])\s*([+-]\d)\s+(?:to\s+)?(?:hit|fighting|shooting)(?:\s+rolls)?\s*(?:[,;.]|$)"),
        ),
    ];
    let mut values =
        values_of(figures.into_iter().filter_map(|(key, pattern)| Some((key.into(), unspaced(first(pattern, text)?)))));
    let flags = [
        ("area", pattern!(r"(?i)\b([SML]BT|(burst|blast|cone)\s+template)\b")),
        ("two-handed", pattern!(r"(?i)\b(two|2)[-\s]hand(s|ed)\b")),
        ("heavy", pattern!(r"(?i:\bheavy\s+weapons?\b)|\bHW\b")),
    ];
    for (key, _) in flags.into_iter().filter(|(_, pattern)| pattern.is_match(text)) {
        values.insert(key.into(), "yes".into());
    }
    add_kinds(&mut values, &stated_kinds(text));
    values
}

/// Lists the kinds among a weapon's figures, as in `Str+d6; Fire` or `2d6 cold damage`. Prose names none.
fn stated_kinds(text: &str) -> Vec<&'static str> {
    let filler = pattern!("(?i)", DAMAGE, r"|\b(damage|plus|and|weapon)\b|\W");
    let is_only_kinds = |item: &&str| filler.replace_all(&without_kinds(item), "").is_empty();
    let kinds = items(text, &[',', ';', '.']).filter(is_only_kinds).flat_map(kinds_in);
    // Poison follows from a hit, and is an ability of its own.
    kinds.filter(|kind| is_damage(kind) && *kind != "poison").collect()
}

/// Lists the kinds that a weapon's name gives. A `Fire axe` has none.
fn named_kinds(name: &str) -> Vec<&'static str> {
    let telling = pattern!(r"(?i)\b(silver\w*|enchanted|magic\w*|holy|blessed|flam(e|ing)|acid\w*|cold[- ]iron|fire$)");
    telling.find_iter(name).flat_map(|word| kinds_in(word.as_str())).collect()
}

fn add_kinds(values: &mut Values, kinds: &[&str]) {
    for kind in kinds {
        let list = values.entry("type".into()).or_default();
        if list.is_empty() {
            list.push_str(kind);
        } else if !list.split(',').any(|listed| listed == *kind) {
            *list = format!("{list},{kind}");
        }
    }
}

impl Reading {
    /// Adds a weapon from its figures, and says whether they gave any damage.
    pub(super) fn arm_from(&mut self, name: &str, text: &str) -> bool {
        damage_in(text).map(|damage| self.arm_with(name, &damage, figures_in(text))).is_some()
    }

    /// Adds a weapon that is listed as an ability, and says whether its figures gave any damage.
    pub(super) fn arm_naturally(&mut self, name: &str, text: &str) -> bool {
        let Some(damage) = damage_in(text) else { return false };
        let mut values = figures_in(text);
        if !values.contains_key("range") && !names_made_weapon(name) {
            values.insert("natural".into(), "yes".into());
        }
        self.arm_with(name, &damage, values);
        true
    }

    /// Adds a weapon. A blade with a range is held or thrown, so it becomes two weapons.
    pub(super) fn arm_with(&mut self, name: &str, damage: &str, mut values: Values) {
        let nearest = first(pattern!(r"^[2-9]-(\d+d.*)"), damage);
        if let Some(nearest) = nearest {
            self.guess(format!("{name} does {damage} by range, and was given {nearest}"));
        }
        values.insert("damage".into(), nearest.unwrap_or(damage).into());
        add_kinds(&mut values, &named_kinds(name));
        if pattern!(r"(?i)\b", BODY_PART, "s?$").is_match(name) && !values.contains_key("range") {
            values.insert("natural".into(), "yes".into());
        }
        let by_hand = values.contains_key("range") && damage.starts_with("str") && !pattern!("(?i)bow").is_match(name);
        if by_hand || pattern!("(?i)grenade|dynamite").is_match(name) {
            values.entry("skill".into()).or_insert("athletics".into());
        }
        if !by_hand || pattern!("(?i)sling|throw|javelin|shuriken|bolas|rock|boulder|dart").is_match(name) {
            return self.arm(name, values);
        }
        let mut held = values.clone();
        held.retain(|key, _| !["range", "skill", "shots"].contains(&key.as_str()));
        values.retain(|key, _| !["reach", "parry", "two-handed"].contains(&key.as_str()));
        self.arm(name, held);
        self.arm(&format!("{name} (thrown)"), values);
    }
}
