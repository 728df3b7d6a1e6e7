//! Attack lines. What follows the damage says how the weapon behaves, and what its figures have in them already.

use std::collections::HashSet;

use crate::{
    dice::Dice,
    engine::{Values, values_of},
    import::{
        Reading, pattern,
        text::{first, group, part, unspaced},
    },
};

/// A line may say that its figures have these feats in them.
const FEATS: [&str; 12] = [
    "Double Attack",
    "Triple Attack",
    "Flurry",
    "Rapid Shot",
    "Rapid Strike",
    "Burst Fire",
    "Mighty Swing",
    "Power Attack",
    "Powerful Charge",
    "Point Blank Shot",
    "Careful Shot",
    "Deadeye",
];

/// One way to attack with a weapon.
#[derive(Debug, Clone)]
struct Mode {
    weapon: String,
    attack: i16,
    damage: String,
    qualities: Vec<&'static str>,
    includes: Vec<&'static str>,
    /// These words tell it from the weapon's plain use.
    manner: Vec<String>,
}

/// Writes a vehicle's weapon, whose figures stand apart from its attack line, as an attack line.
fn with_vehicle_weapons(text: &str) -> String {
    let apart = pattern!(
        r"(?im)^([a-z][^:+\n(]{2,48}?) *(?:\([^()\n]*\))?:?\s+(?:atk|attack bonus):? *([+-]\d+)[^\n]*?\b(?:dmg|damage):? *(\d+d\d+\S*)"
    );
    if !apart.is_match(text) {
        return text.into();
    }
    let text = pattern!(r"(?im)^(?:melee|ranged)\b.*\(see below\).*$").replace_all(text, "");
    apart.replace_all(&text, "Ranged $1 $2 ($3)").into_owned()
}

/// Writes damage such as `4d10x2` as that many times the dice, which has the same mean.
fn multiplied_out(reading: &mut Reading, text: &str) -> String {
    let multiplied = pattern!(r"\b(\d{1,2})d(\d+)([+-]\d{1,2})?\)? ?(?:[x×]|Ã-) ?(\d{1,2})\b");
    let product = |found: &regex::Captures| {
        let times =
            |index| group(found, index).parse::<i32>().unwrap_or(0) * group(found, 4).parse::<i32>().unwrap_or(1);
        let bonus = if times(3) == 0 { String::new() } else { format!("{:+}", times(3)) };
        let dice = format!("{}d{}{bonus}", times(1), group(found, 2));
        reading.guess(format!("{} is rolled as {dice}, which has the same mean", group(found, 0)));
        dice
    };
    multiplied.replace_all(text, product).into_owned()
}

pub fn read(reading: &mut Reading, text: &str) {
    let text = multiplied_out(reading, &with_vehicle_weapons(text));
    // A beast's second weapon follows its first after `and`.
    let second = pattern!(r"(?im)^(melee|ranged)(.*\)) and\s+(?:(?:melee|ranged):? )?([a-z\d][a-z ]{2,30} [+-]\d+ )");
    let text = second.replace_all(&text, "$1$2\n$1 $3");
    let attack =
        pattern!(r"(?i)\b(melee|ranged)\b[ :/]*([^+\n]{0,60}?)[ :]*(?:\+| -)(\d+)[^\n]*?\b(\d+d\d+(?: *[+-] *\d+\b)?)");
    let mut heading = "";
    let mut modes = Vec::new();
    for line in text.lines() {
        let found: Vec<_> = attack.captures_iter(line).collect();
        if found.is_empty() && pattern!(r"(?i)^(melee|ranged)\b.*\d").is_match(line) {
            reading.skip(line);
        }
        for (place, one) in found.iter().enumerate() {
            let lead = part(line, 0..one.get_match().start()).trim();
            let names = [group(one, 2), if lead.len() < 30 { lead } else { "" }, heading, group(one, 1)];
            let weapon = names.into_iter().find(|name| name.contains(char::is_alphabetic)).unwrap_or_default();
            let is_penalty = one.get(3).is_some_and(|bonus| part(line, 0..bonus.start()).ends_with('-'));
            let bonus: i16 = group(one, 3).parse().unwrap_or(i16::MAX);
            let mut plain = Mode {
                weapon: weapon.trim().into(),
                attack: if is_penalty { -bonus } else { bonus },
                damage: unspaced(group(one, 4)),
                qualities: Vec::new(),
                includes: Vec::new(),
                manner: Vec::new(),
            };
            if group(one, 1).eq_ignore_ascii_case("ranged")
                && !["area", "heavy", "rifle", "pistol"].contains(&kind_of(weapon))
            {
                plain.qualities.push("ranged");
            }
            let end = found.get(place + 1).map_or(line.len(), |next| next.get_match().start());
            modes.extend(modes_of(reading, plain, part(line, one.get_match().end()..end)));
        }
        let still = if found.is_empty() { "" } else { heading };
        heading = line.strip_suffix(':').filter(|name| name.len() < 30).unwrap_or(still);
    }

    // A further line of the same name has some bonus in it that it does not name, and that a feat may add again.
    let mut names = HashSet::new();
    let firsts: Vec<_> = modes.iter().enumerate().filter(|(_, mode)| names.insert(mode.name())).collect();
    // The usual weapon is the one that is likely to do most, and not the first that the sheet lists.
    let best = firsts.into_iter().rev().max_by_key(|(_, mode)| mode.worth()).map(|(place, _)| place);
    if let Some(up_to_best) = best.and_then(|best| modes.get_mut(..=best)) {
        up_to_best.rotate_right(1);
    }
    for mode in modes {
        reading.arm(&mode.name(), mode.values());
    }
}

/// Reads what follows a line's damage. Further damage there is another way to use the weapon.
fn modes_of(reading: &mut Reading, plain: Mode, tail: &str) -> Vec<Mode> {
    let other_damage =
        pattern!(r"(?i)(?:^|[^/\w ]|\bor) *\(?\b(\d+d\d+(?: *[+-] *\d+\b)?)|\( *([+-]\d+) *(?:two|2|both)");
    let Some(other) = other_damage.captures(tail) else { return vec![plain.with_words(reading, tail)] };
    let damage = match other.get(2) {
        Some(bonus) => format!("{}{}", plain.damage.split(['+', '-']).next().unwrap_or_default(), bonus.as_str()),
        None => unspaced(group(&other, 1)),
    };
    let end = other.get(1).or(other.get(2)).map_or(0, |figure| figure.end());
    let mut second = Mode { damage, ..plain.clone() }.with_words(reading, part(tail, end..tail.len()));
    if second.qualities.contains(&"stun") && second.manner.is_empty() {
        second.manner.push("stun".into());
    }
    vec![plain.with_words(reading, part(tail, 0..other.get_match().start())), second]
}

impl Mode {
    fn with_words(mut self, reading: &mut Reading, tail: &str) -> Self {
        let (name, words) = (self.weapon.to_lowercase(), tail.to_lowercase().replace('-', " "));
        let named = |word: &str| name.split(|c: char| !c.is_alphanumeric()).any(|own| own == word);
        // A kind of damage counts only straight after the dice. Later on the line, it is a setting that the weapon has.
        match first(pattern!(r"^[ ,]*(?:dmg +|damage +)?(stun|ion)\b"), &words) {
            Some(kind) => self.add(if kind == "stun" { "stun" } else { "ion" }, !named(kind)),
            None if named("stun") || named("ion") => {
                let kind = if named("stun") { "stun" } else { "ion" };
                self.add(kind, false);
                reading.guess(format!("{} is taken to deal {kind} damage", self.weapon));
            }
            None => {}
        }
        let is_braced = pattern!(r"\bbrac(?:ed|ing)\b").is_match(&words);
        for feat in FEATS.into_iter().filter(|feat| words.contains(&feat.to_lowercase())) {
            self.includes.push(feat);
            self.manner.push(feat.to_lowercase());
        }
        if (is_braced || words.contains("autofire") || named("autofire")) && !self.includes.contains(&"Burst Fire") {
            self.add("autofire", !is_braced && !named("autofire"));
        }
        if is_braced {
            self.add("braced", true);
        }
        if pattern!(r"\bboth hands\b|\b(?:two|2) ?hand").is_match(&words) {
            self.add("two-handed", true);
        } else if pattern!(r"vibro.?axe?\b|power hammer").is_match(&name) {
            self.add("two-handed", false);
        }
        if words.contains("splash") {
            self.add("splash", false);
        } else if pattern!(r"\bsq(?:uares?)?\.? *(?:burst|cone|radius)\b").is_match(&words) {
            self.add("burst", false);
        }
        if pattern!(r"knife|dagger|shoto|hold.?out").is_match(&name) {
            self.add("light", false);
        }
        // Any other manner is not understood, but it still tells this line from the plain one.
        let other = first(pattern!(r"\b(?:with|when) +([a-z' ]{3,30}?)(?: +(?:or|and))? *(?:[,;.)]|$)"), &words);
        if let Some(other) = other.filter(|_| self.manner.is_empty()) {
            self.manner.push(other.into());
        }
        self
    }

    fn add(&mut self, quality: &'static str, is_in_name: bool) {
        self.qualities.push(quality);
        if is_in_name {
            self.manner.push(quality.into());
        }
    }

    fn name(&self) -> String {
        if self.manner.is_empty() {
            self.weapon.clone()
        } else {
            format!("{} ({})", self.weapon, self.manner.join(" + "))
        }
    }

    /// Ranks it as a usual weapon. A plain attack on one target comes first, and then its bonus and mean damage count.
    fn worth(&self) -> (bool, bool, i32) {
        let is_special = |quality: &&str| ["autofire", "burst", "splash", "stun", "ion"].contains(quality);
        let is_plain =
            self.manner.is_empty() && !self.qualities.iter().any(is_special) && kind_of(&self.weapon) != "area";
        let twice_mean =
            |dice: Dice| dice.each().map(|die| i32::from(die.sides()) + 1).sum::<i32>() + 2 * i32::from(dice.bonus());
        (
            is_plain,
            !self.weapon.eq_ignore_ascii_case("unarmed"),
            self.damage.parse().map_or(0, twice_mean) + 2 * i32::from(self.attack),
        )
    }

    fn values(&self) -> Values {
        let values = [
            ("attack", self.attack.to_string()),
            ("damage", self.damage.clone()),
            ("kind", kind_of(&self.weapon).into()),
            ("qualities", self.qualities.join(",")),
            ("includes", self.includes.join(",")),
        ];
        values_of(values.into_iter().filter(|(_, value)| !value.is_empty()).map(|(key, value)| (key.into(), value)))
    }
}

/// Picks the kind of weapon that a name suggests.
fn kind_of(name: &str) -> &'static str {
    let kinds = [
        ("lightsaber", "saber shoto"),
        ("unarmed", "unarmed gloves claw bite"),
        ("area", "grenade detonator"),
        ("heavy", "cannon launcher repeating"),
        ("exotic", "bowcaster flamethrower"),
        ("rifle", "rifle carbine"),
        ("pistol", "pistol hold-out blaster"),
        ("advanced-melee", "vibro electro"),
    ];
    let name = name.to_lowercase();
    let fitting = kinds.into_iter().find(|(_, words)| words.split(' ').any(|word| name.contains(word)));
    fitting.map_or("simple", |(kind, _)| kind)
}
