//! Which rule an ability is, by its name and its words.

use std::sync::LazyLock;

use regex::Regex;

use super::{
    readers::{self as read, Reader},
    said::Said,
};

/// One way in which books state a rule. Its patterns are for lower case.
pub struct Form {
    /// This is the rule's name in the catalogue.
    pub rule: &'static str,
    /// This matches the ability's name with its figures. If it is empty, the ability is told by its text alone.
    name: &'static str,
    /// The ability's text must match this, if it has any.
    text: &'static str,
    pub read: Reader,
    /// The text may say these things too, beside what the catalogue says of the rule.
    pub allows: &'static str,
}

const fn form(rule: &'static str, name: &'static str, text: &'static str, read: Reader, allows: &'static str) -> Form {
    Form { rule, name, text, read, allows }
}

/// A form that allows this accepts any text, since its rule shows that text.
pub const ANYTHING: &str = "anything";

const POISON: &str = r"^(\w+ )?(poison|venom)(ous( bite| sting)?)?\b( ?[-+(].*)?$";

/// The first form that fits an ability and can read it is taken.
#[rustfmt::skip]
const FORMS: &[Form] = &[
    form("Breath Weapon", r"\bbreath( weapon| attack| of \w+)?( \(.*)?$", "", read::breath, "-2"),
    form("Breath Weapon", "", r"(cone|template).*agility.* or .*\dd\d", read::breath, ""),
    form("Spores", "", r"(cone|template).*vigou?r.* or .*fatigue", read::affliction, ""),
    form("Harmed Only By", r"^(immun|invulnerab)", r"(immune to|^) ?(all )?non-? ?magic", read::exceptions, ""),
    form("Immunity", r"^immun|immunity$", "", read::immunity, ""),
    form("Invulnerability", r"^invulnerab", r"shaken|wound", read::exceptions, ""),
    form("Arcane Resistance", r"^(arcane|magic|spell) resistance", "", read::arcane_resistance, "+2 opposed"),
    form("Environmental Resistance", r"^environmental resistance", "", read::resistance, ""),
    form("Resistance", r"^(damage )?resistan|^\w+ resistance$", "", read::resistance, ""),
    form("Weakness (Head)", r"^weakness \(head", "", read::no_figures, "+4"),
    form("Environmental Weakness", r"^environmental weakness", "", read::weakness, ""),
    form("Weakness", r"^weakness|^vulnerab|^\w+ (weakness|vulnerability)$", "", read::weakness, ""),
    form("Swarm Poison", POISON, "", read::swarm_poison, "fatigue 2d6 rounds"),
    form("Poison", POISON, "", read::poison, "fatigue 2d6 rounds"),
    form("Paralysis", r"^paraly", r"vigou?r", read::paralysis, ""),
    form("Stun", r"^stun\b", r"vigou?r.*stunned", read::affliction, ""),
    form("Infection", r"^(infection|disease)\b", r"vigou?r", read::affliction, ANYTHING),
    form("Energy Drain", r"drain\b", r"vigou?r.* or .*fatigue", read::affliction, ""),
    form("Rending", r"^rending\b", r"bleed", read::weapons, ""),
    form("Bleed", r"^bleed\b", r"raise.*vigou?r.*shaken", read::weapons, ""),
    form("Fear", r"^(fear|terror)( ?[-+(\d].*)?$", "", read::fear, "spirit"),
    form("Fearless", r"^fearless$", "", read::no_figures, ""),
    form("Slow Regeneration", r"^slow regen|^regeneration \(slow", "", read::no_figures, ANYTHING),
    form("Fast Regeneration", r"^fast regen|^regeneration \(fast", "", read::regeneration, ""),
    form("Fast Regeneration", "", r"natural healing roll (every|each|once per) (round|turn)", read::regeneration, ""),
    form("Fast Regeneration", r"^regenerat", r"(every|each|per) (round|turn)|\bfast\b", read::regeneration, ""),
    form("Darkvision", r"^dark ?vision", "", read::reach, ""),
    form("Tremorsense", r"^tremor ?sense", "", read::reach, ""),
    form("Blindsight", r"^(blind ?sight|sonar|echolocation)", "", read::reach, ""),
    form("Invisible", r"^(invisible|(natural )?invisibility)\b", r"-\d", read::amount, "+0 attack notice"),
    form("Swarm", r"^swarm\b", "", read::swarm, "+2 parry strength"),
    form("Split", r"^split\b", r"wound", read::split, ""),
    form("Willing Split", r"^split\b", r"two", read::split, ""),
    form("Constrict", r"^constrict", r"\+2", read::no_figures, "strength"),
    form("Crushing Grab", r"^constrict", r"raise.*str.*raise", read::strength_and_die, ""),
    form("Grab", r"^grab\b", r"raise.*raise", read::weapons, ""),
    form("Tail Lash", r"^tail lash", r"free", read::strength_and_die, ""),
    form("Tentacles", r"^tentacles \(\d", "", read::amount, ANYTHING),
    form("Swat", r"^swat$", "", read::weapons, ""),
    form("Gore", r"^(gore|charge)$", r"\+\d+ (to )?(\w+ )?damage", read::amount, ""),
    form("Horns", r"^horns?$", r"\+\d+ (to )?(\w+ )?damage.*\b(run|charg|mov)|\b(run|charg|mov).*\+\d+ (to )?(\w+ )?damage", read::amount, ""),
    form("Rollover", r"^rollover$", r"d10", read::no_figures, "d6"),
    form("Harmful Hide", "", r"attack\w* .{0,30}(unarmed|natural weapons).*\dd\d", read::damage, ""),
    form("Flaming Aura", r"^flaming aura", r"adjacent", read::dice, ""),
    form("Death Throes", r"^death (throes|burst)", "", read::damage, ""),
    form("Stomp", r"^stomp$", r"athletics", read::no_figures, "opposed"),
    form("Web", r"^web(bing)?$", r"entangled", read::no_figures, ""),
    form("Pounce", r"^pounce$", r"wild attack", read::no_figures, ""),
    form("Leaping Attack", "", r"\+\d (to )?(\w+ )?attack and .*parry", read::leap, "+2 +4 1d6 attack parry"),
    form("Demon", r"^demon$", r"electricity", read::no_figures, ""),
    form("Blind", r"^blind$", r"-6", read::no_figures, ""),
    form("Undead", r"^undead( wild card)?$", "", read::no_figures, ""),
    form("Gargantuan", r"^gargantuan$", r"heavy", read::no_figures, ANYTHING),
    form("Heavy Armor", "", r"^[^.]*\b(as|is|has) heavy armou?r\.?$", read::no_figures, ANYTHING),
    form("Size", r"^(tiny|very small|large|huge)$", "", read::scale, ANYTHING),
    form("Size", "", r"^[+-]\d to attack medium|^attackers subtract \d", read::scale, ANYTHING),
    form("Counted In", "", r"^([+-]\d+ (to )?(toughness|parry)|(toughness|parry) [+-]\d+)\.?$", read::unknown_name, ANYTHING),
    form("Running Die", "", r"\bd\d+( \w+){0,2} running( die)?\.?$|running( die| roll)?( \w+){0,3} d\d+\.?$", read::running_die, "d4 d6 d8 d10 d12"),
    form("Keen Senses", "", r"^[^+]*\+\d (to |on )?(all )?notice( and tracking)?( rolls)?\.?$", read::amount, ""),
];

#[allow(clippy::expect_used, reason = "the patterns are constants, and the tests compile them")]
static PATTERNS: LazyLock<Vec<[Regex; 2]>> = LazyLock::new(|| {
    FORMS.iter().map(|form| [form.name, form.text].map(|source| Regex::new(source).expect("a valid pattern"))).collect()
});

/// How the forms bear on one ability.
pub struct Candidates {
    pub fitting: Vec<&'static Form>,
    /// These rules go by its name, whether or not its text fits them.
    pub by_name: Vec<&'static str>,
}

pub fn candidates(said: &Said) -> Candidates {
    let name = said.name.to_lowercase();
    let mut found = Candidates { fitting: Vec::new(), by_name: Vec::new() };
    for (form, [by_name, by_text]) in FORMS.iter().zip(PATTERNS.iter()) {
        let is_named = !form.name.is_empty() && by_name.is_match(&name);
        if is_named {
            found.by_name.push(form.rule);
        }
        // With no text, a form that is told apart by its text fits only the rule's own name.
        let fits = if said.words.is_empty() {
            is_named && (form.text.is_empty() || name.starts_with(&form.rule.to_lowercase()))
        } else {
            (is_named || form.name.is_empty()) && by_text.is_match(&said.words)
        };
        if fits {
            found.fitting.push(form);
        }
    }
    found
}
