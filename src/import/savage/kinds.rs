//! The kinds of damage and hazard, by the many words that books have for them.

use std::sync::LazyLock;

use regex::{Regex, RegexBuilder};

use super::super::pattern;

/// Each kind of damage has a pattern for its words. Of two that match at one place, the earlier is taken.
const DAMAGE: &[(&str, &str)] = &[
    ("cold-iron", r"cold[- ](?:forged |wrought )?iron"),
    ("fire", r"fire(?:balls?)?|fiery|flames?|flaming|heat|lava|magma"),
    ("cold", r"cold|ice|icy|frost|freezing"),
    ("electricity", r"electric\w*|lightning"),
    ("acid", r"acid\w*|corrosi\w+"),
    ("poison", r"poison\w*|venom\w*|toxi\w+"),
    ("sonic", r"sonics?|sound|thunder(?:ous)?"),
    ("magic", r"magic\w*|arcane|enchanted|spells"),
    ("silver", r"silver\w*"),
    ("holy", r"holy|blessed"),
    ("sunlight", r"sunlight|daylight"),
    ("radiation", r"radiation"),
    ("necrotic", r"necrotic|necromantic|negative energy"),
    ("earth", r"earth|stone"),
    ("air", r"air|wind"),
    ("water", r"water"),
    ("cutting", r"cutting|slashing|edged"),
    ("piercing", r"piercing"),
    ("blunt", r"blunt|bludgeoning"),
];

/// These are the kinds of what is resisted, and deals no damage.
const EFFECTS: &[(&str, &str)] = &[
    ("death", r"death (?:magic|effects?)"),
    ("mind", r"mind[- ](?:affecting|control|influencing)(?: magic| spells)?|the mind|charms?"),
    ("disease", r"diseases?"),
    ("sleep", r"sleep"),
    ("paralysis", r"paraly[sz]\w+"),
    ("petrification", r"petrif\w+"),
    ("stun", r"stun\w*"),
    ("fear", r"fear"),
    ("intimidation", r"intimidat\w+"),
    ("taunt", r"taunt\w*"),
    ("bleeding", r"bleed(?:ing)?"),
    ("drain", r"(?:energy |level )?drain\w*"),
    ("gaze", r"gazes?"),
    ("aging", r"age?ing"),
    ("shapechanging", r"shape-?chang\w+|polymorph\w*"),
];

fn all() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    DAMAGE.iter().chain(EFFECTS)
}

#[allow(clippy::expect_used, reason = "the pattern is a constant, and the tests compile it")]
static ANY_KIND: LazyLock<Regex> = LazyLock::new(|| {
    let groups = all().map(|(_, words)| format!("({words})")).collect::<Vec<_>>().join("|");
    RegexBuilder::new(&format!(r"\b(?:{groups})\b")).case_insensitive(true).build().expect("a valid pattern")
});

/// Lists the kinds that a text names, each once.
pub fn kinds_in(text: &str) -> Vec<&'static str> {
    let mut kinds = Vec::new();
    for found in ANY_KIND.captures_iter(text) {
        let named = all().zip(found.iter().skip(1)).find(|(_, group)| group.is_some());
        if let Some(((kind, _), _)) = named.filter(|((kind, _), _)| !kinds.contains(kind)) {
            kinds.push(*kind);
        }
    }
    kinds
}

pub fn is_damage(kind: &str) -> bool {
    DAMAGE.iter().any(|(damage, _)| *damage == kind)
}

/// Lists the kinds in each item of a list. `Magical sleep` is only sleep.
pub fn kinds_listed(list: &str) -> Vec<&'static str> {
    let mut kinds = Vec::new();
    for item in items_of(list) {
        let named = kinds_in(item);
        let is_new = |kind: &&str| !kinds.contains(kind) && (*kind != "magic" || named.len() == 1);
        let new: Vec<_> = named.iter().copied().filter(is_new).collect();
        kinds.extend(new);
    }
    kinds
}

pub fn items_of(list: &str) -> impl Iterator<Item = &str> {
    pattern!(r",|\b(and|or|as well as)\b").split(list)
}

/// Gives the text without the words that name kinds.
pub fn without_kinds(text: &str) -> String {
    ANY_KIND.replace_all(text, "").into_owned()
}
