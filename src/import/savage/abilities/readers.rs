//! Reading an ability's figures from its own words.
//!
//! A reader gives the brackets of each entry that the words make. It gives none if it cannot read them.

use super::{
    super::{
        super::{
            pattern,
            text::{first, group},
        },
        catalogue,
        kinds::{items_of, kinds_in, kinds_listed, without_kinds},
    },
    AS_WRITTEN,
    said::{Creature, Said},
};

pub type Reader = fn(&Said, &Creature) -> Option<Vec<String>>;

/// No weapon is of these kinds unless the GM says so, so a rule on them needs its text shown too.
const UNSTATED_KINDS: [&str; 3] = ["cutting", "piercing", "blunt"];

fn entry(figures: &[&str]) -> Option<Vec<String>> {
    let given: Vec<_> = figures.iter().copied().filter(|figure| !figure.is_empty()).collect();
    Some(vec![given.join(" ")])
}

fn dice_in(text: &str) -> Option<&str> {
    first(pattern!(r"\b(\d+d\d+(?:[+-]\d+)?)\b"), text)
}

/// Finds the modifier to the roll that an ability calls for: the one after its name, or else in its text.
fn modifier(said: &Said) -> String {
    let stated = pattern!(
        r"(?:vigou?r|fear|guts|spirit|healing)(?: roll| check| test)?s?,? (?:at |with )?(?:an? )?\(?([+-]\d+)",
        r"|([+-]\d+) (?:to |on )?(?:the |their )?(?:vigou?r|fear|guts)"
    );
    let number = said.number.or_else(|| first(stated, &said.words)?.parse().ok());
    number.filter(|&number| number != 0).map(|number| format!("{number:+}")).unwrap_or_default()
}

/// Says whether a list of kinds has a word in it that turns or narrows its meaning.
fn is_qualified(text: &str) -> bool {
    pattern!(r"\b(non|not\b|except|unless|other than|only|but\b|while|when|if\b|mundane|normal)").is_match(text)
}

/// Reads a list of kinds, and gives `as written` beside them if some of it is no kind.
fn listed_kinds(figure: &str, list: &str) -> Option<Vec<String>> {
    let list = pattern!(r"[.;(]|\b(such as|which)\b|\b(and|so) (can|may|needs?|is|are|has|have|takes?)\b")
        .split(list)
        .next()?;
    let kinds = kinds_listed(list);
    if kinds.is_empty() || is_qualified(list) {
        return None;
    }
    let is_unread = |item: &str| {
        kinds_in(item).is_empty() && !pattern!(r"^\W*(effects|attacks|damage|powers)?\W*$|gang").is_match(item)
    };
    let mut entries = entry(&[figure, &kinds.join(" ")])?;
    if items_of(list).any(is_unread) || kinds.iter().any(|kind| UNSTATED_KINDS.contains(kind)) {
        entries.push(AS_WRITTEN.into());
    }
    Some(entries)
}

/// Finds the list of kinds that an ability is about: in its name, after a phrase that leads to one, or as all its text.
fn subject(said: &Said) -> String {
    let lead = pattern!(r"(?:immun\w+ to|vulnerable to|resistant to|damage from|unaffected by) (.*)");
    let named = if said.bracket.is_empty() { said.base.to_lowercase() } else { said.bracket.clone() };
    if !kinds_in(&named).is_empty() || !said.bracket.is_empty() && said.number.is_none() {
        named
    } else {
        first(lead, &said.words).unwrap_or(&said.words).into()
    }
}

pub fn no_figures(_: &Said, _: &Creature) -> Option<Vec<String>> {
    entry(&[])
}

/// Accepts only an ability that has no rule by its own name.
pub fn unknown_name(said: &Said, _: &Creature) -> Option<Vec<String>> {
    entry(&[]).filter(|_| catalogue::core_name(&said.base).is_none())
}

pub fn weapons(said: &Said, creature: &Creature) -> Option<Vec<String>> {
    entry(&[&creature.weapons_of(said)])
}

/// Reads the modifier to a victim's roll, and the attacks that call for it.
pub fn affliction(said: &Said, creature: &Creature) -> Option<Vec<String>> {
    entry(&[&modifier(said), &creature.weapons_of(said)])
}

pub fn poison(said: &Said, creature: &Creature) -> Option<Vec<String>> {
    let sorts = [
        ("lethal", pattern!(r"\blethal|\bdeadly")),
        ("knockout", pattern!(r"knock-?out|unconscious")),
        ("paralyzing", pattern!(r"paraly")),
        ("mild", pattern!(r"\bmild|fatigue")),
    ];
    let words = said.all_words();
    let sort = sorts.iter().find(|(_, pattern)| pattern.is_match(&words)).map(|(sort, _)| *sort);
    if sort == Some("mild") && pattern!(r"\b(dies?|death|takes? an? (\w+ )?wound)\b").is_match(&words) {
        return None;
    }
    entry(&[&modifier(said), sort.or(said.words.is_empty().then_some(""))?, &creature.weapons_of(said)])
}

/// Reads a swarm's Poison, which comes with no weapon.
pub fn swarm_poison(said: &Said, creature: &Creature) -> Option<Vec<String>> {
    let is_swarm = creature.all.iter().any(|other| other.base.eq_ignore_ascii_case("swarm"));
    poison(said, creature).filter(|_| is_swarm && creature.weapons_of(said).is_empty())
}

pub fn paralysis(said: &Said, creature: &Creature) -> Option<Vec<String>> {
    if pattern!(r"touching|gaze|minutes|hours").is_match(&said.all_words()) {
        return None;
    }
    entry(&[&modifier(said), dice_in(&said.all_words()).unwrap_or_default(), &creature.weapons_of(said)])
}

pub fn fear(said: &Said, _: &Creature) -> Option<Vec<String>> {
    let penalty = Some(modifier(said)).filter(|modifier| !modifier.starts_with('+'))?;
    entry(&[&penalty, if said.all_words().contains("nausea") { "nausea" } else { "" }])
}

pub fn breath(said: &Said, creature: &Creature) -> Option<Vec<String>> {
    let words = creature.unnamed(&said.all_words());
    let dice = dice_in(&words).or(said.words.is_empty().then_some(""))?;
    let beside_dice = first(pattern!(r"\d+d\d+\S* ([^.]{0,30}damage(?: from \w+)?)"), &words).unwrap_or_default();
    let kinds = [beside_dice, &said.name, &words].map(kinds_in).into_iter().find(|kinds| !kinds.is_empty());
    let dodge = pattern!(r"agility(?: roll| check| test)?(?:,? (?:at |with )?(?:an? )?\(?([+-]\d+))?").captures(&words);
    let is_evasion = pattern!(r"\beva[ds]").is_match(&words);
    let penalty = match &dodge {
        Some(dodge) if !group(dodge, 1).is_empty() => group(dodge, 1),
        Some(_) if !is_evasion => "0",
        _ => "",
    };
    let is_aimed = dodge.is_none() || words.contains("athletics");
    let is_quick = pattern!(r"as an? (normal |single |limited )?action|(may|can) (still|also) attack").is_match(&words);
    entry(&[
        dice,
        &kinds.unwrap_or_default().join(" "),
        penalty,
        if is_aimed { "" } else { "no-roll" },
        if is_quick { "one-action" } else { "" },
    ])
}

pub fn immunity(said: &Said, _: &Creature) -> Option<Vec<String>> {
    let lead = said.words.split("immun").next().filter(|lead| lead.len() < said.words.len());
    listed_kinds("", &subject(said)).filter(|_| !lead.is_some_and(is_qualified))
}

/// Reads the kinds that alone can do harm, from the ability's own words or else from the creature's Weaknesses.
pub fn exceptions(said: &Said, creature: &Creature) -> Option<Vec<String>> {
    let own = kinds_in(&creature.unnamed(&said.all_words()));
    if !own.is_empty() && said.bracket.is_empty() && !is_qualified(&said.words) {
        return None;
    }
    let weaknesses = creature.all.iter().filter(|other| other.base.to_lowercase().starts_with("weakness"));
    let kinds = if own.is_empty() { weaknesses.flat_map(|other| kinds_in(&subject(other))).collect() } else { own };
    entry(&[&kinds.join(" ")])
}

pub fn resistance(said: &Said, _: &Creature) -> Option<Vec<String>> {
    let amounts =
        pattern!(r"(half|\d+)(?: less| points? less)?[ -](?:damage|armou?r) (?:from|against|vs\.?) ([^\d.;]*)");
    let mut entries = Vec::new();
    for found in amounts.captures_iter(&said.words) {
        entries.extend(listed_kinds(group(&found, 1), group(&found, 2))?);
    }
    if !entries.is_empty() {
        return Some(entries);
    }
    let amount = first(pattern!(r"\b(half|\d+)\b"), &said.all_words()).unwrap_or_default().to_owned();
    listed_kinds(&amount, &subject(said))
}

pub fn weakness(said: &Said, _: &Creature) -> Option<Vec<String>> {
    let words = said.all_words();
    let amount = if pattern!(r"double|twice|[x×]2").is_match(&words) {
        "x2"
    } else if pattern!(r"normal damage|(wounded|harmed) (\w+ )*normally").is_match(&words) {
        "0"
    } else if let Some(amount) =
        first(pattern!(r"\+(\d+)(?: \w+)? damage|\b(\d+) (?:more|extra|additional) damage"), &words)
    {
        amount
    } else if words.starts_with("environmental")
        || without_kinds(&said.words).split(|c: char| !c.is_alphabetic()).all(|word| ["", "and"].contains(&word))
    {
        ""
    } else {
        return None;
    };
    listed_kinds(amount, &subject(said))
}

pub fn regeneration(said: &Said, creature: &Creature) -> Option<Vec<String>> {
    let exception =
        first(pattern!(r"\b(?:unless|except|but not|other than|cannot|can't|does not)\b([^.]*)"), &said.words);
    let kinds = kinds_in(exception.unwrap_or(&creature.unnamed(&said.all_words())));
    if exception.is_some() && kinds.is_empty() {
        return None;
    }
    entry(&[&modifier(said), &kinds.join(" ")])
}

/// Reads how many inches a sense reaches.
pub fn reach(said: &Said, _: &Creature) -> Option<Vec<String>> {
    entry(&[first(pattern!(r#"(\d+) ?(?:"|inch)"#), &said.all_words()).unwrap_or_default()])
}

/// Reads the first number, without its sign.
pub fn amount(said: &Said, _: &Creature) -> Option<Vec<String>> {
    let stated = said.number.map(|number| number.abs().to_string());
    entry(&[stated.as_deref().or(first(pattern!(r"[+-](\d+)"), &said.words)).unwrap_or_default()])
}

pub fn arcane_resistance(said: &Said, creature: &Creature) -> Option<Vec<String>> {
    let is_bonus = pattern!(r"\+\d+ (to|on|when) (\w+ ){0,3}(resist|oppos)").is_match(&said.words);
    entry(&[amount(said, creature)?.first()?, if is_bonus { "resist" } else { "" }])
}

/// Reads dice of damage and their kinds.
pub fn damage(said: &Said, creature: &Creature) -> Option<Vec<String>> {
    let words = creature.unnamed(&said.all_words());
    entry(&[dice_in(&words).or(said.words.is_empty().then_some(""))?, &kinds_in(&words).join(" ")])
}

pub fn dice(said: &Said, _: &Creature) -> Option<Vec<String>> {
    entry(&[dice_in(&said.all_words()).unwrap_or_default()])
}

/// Reads the die that is added to Strength, and the attacks that it goes with.
pub fn strength_and_die(said: &Said, creature: &Creature) -> Option<Vec<String>> {
    let die = first(pattern!(r"str\w* ?\+ ?(\d*d\d+)"), &said.words);
    entry(&[die.unwrap_or_default(), &creature.weapons_of(said)])
}

/// Reads a swarm's dice, which a block often gives under another name.
pub fn swarm(said: &Said, creature: &Creature) -> Option<Vec<String>> {
    let automatic = creature.all.iter().filter(|other| other.words.contains("automatic"));
    let dice = [said].into_iter().chain(automatic).find_map(|one| dice_in(&one.words));
    entry(&[dice.unwrap_or_default()])
}

pub fn split(said: &Said, _: &Creature) -> Option<Vec<String>> {
    let loss = first(pattern!(r"-(\d+) (?:to )?toughness|toughness[^.]{0,40}?(?:-|by )(\d+)"), &said.words);
    let is_large = pattern!(r"two (mbt|medium)").is_match(&said.words);
    entry(&[if is_large { "large" } else { "" }, &loss.map(|loss| format!("-{loss}")).unwrap_or_default()])
}

/// Reads what a leap adds to an attack and to its damage, at the price of 2 Parry.
pub fn leap(said: &Said, _: &Creature) -> Option<Vec<String>> {
    let bonuses =
        pattern!(r"\+(\d) (?:to )?(?:\w+ )?attack and (?:\+(\d) (?:to )?(?:\w+ )?)?damage").captures(&said.words)?;
    let damage = match bonuses.get(2).map_or(group(&bonuses, 1), |own| own.as_str()) {
        "2" => "",
        "4" => "hard",
        _ => return None,
    };
    entry(&[group(&bonuses, 1), damage])
        .filter(|_| pattern!(r"-2 (to )?(\w+ )?parry|parry[^.]*(-|by )2").is_match(&said.words))
}

/// Reads a running die, as so many die types from a d6.
pub fn running_die(said: &Said, _: &Creature) -> Option<Vec<String>> {
    let sides: i32 = first(pattern!(r"\bd(4|6|8|10|12)\b"), &said.words)?.parse().ok()?;
    entry(&[&format!("{:+}", (sides - 6) / 2)])
}

/// Accepts a word such as `Large` if the creature's Size gives that Scale.
pub fn scale(said: &Said, creature: &Creature) -> Option<Vec<String>> {
    let by_size = match creature.size {
        ..=-4 => "tiny",
        -3 => "very small",
        -2 => "small",
        -1..=3 => "normal",
        4..=7 => "large",
        8..=11 => "huge",
        12.. => "gargantuan",
    };
    entry(&[]).filter(|_| said.base.eq_ignore_ascii_case(by_size))
}
