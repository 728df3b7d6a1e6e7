//! The weapons of a Deadlands profile: gear with its figures, and the short form `Pistol 4d10/3d6`.

use crate::{
    engine::{Values, values_of},
    import::{
        Reading, pattern,
        text::{first, group, unspaced},
    },
};

const DAMAGE: &str = r"\b(str\b(?:\s*\+\s*\d*d\d+)?|\d+d\d+(?:\s*\+\s*\d*d\d+|\s*\+\s*\d+\b)?)";
const USUAL_INCREMENT: &str = "10";

pub fn read(reading: &mut Reading, text: &str) {
    let short = pattern!(r"(?im)^[• ]*(?:attacks?: *)?([a-z][^:\n(]*?):? (\d+d\d+(?:\+\d+)?) ?/ ?", DAMAGE);
    for found in short.captures_iter(text) {
        let (name, pool, damage) = (group(&found, 1), group(&found, 2), unspaced(group(&found, 3)));
        reading.saw(name, &damage);
        let strength = reading.get("strength").filter(|_| !is_gun(name));
        let damage =
            strength.and_then(|dice| damage.strip_prefix(dice)).map_or(damage.clone(), |rest| format!("str{rest}"));
        reading.add_aptitude(if is_gun(name) { "shootin" } else { "fightin" }, pool);
        reading.saw(name, pool);
        reading.arm_in_the_west(name, Values::from([("damage".into(), damage)]));
    }
    let text = short.replace_all(text, "");
    let listed = pattern!(r"(?i)([^,;.:•()\n]+?)\s*(?:\(([^()]*?", DAMAGE, r"[^()]*)\)|:\s*(", DAMAGE, r"[^\n•]*))");
    for found in listed.captures_iter(&text) {
        let mut values = figures_in(&[group(&found, 2), group(&found, 4)].concat());
        values.insert("damage".into(), unspaced(&[group(&found, 3), group(&found, 5)].concat()));
        let name = pattern!(r"(?i)^\s*(?:and )?(?:an? )?").replace(group(&found, 1), "");
        reading.arm_in_the_west(&name, values);
    }
    if reading.profile.weapons.is_empty() && pattern!(r"(?i)\b(gear|weapons)\b").is_match(&text) {
        reading.guess("the gear gives no damage, so no weapon was made");
    }
}

fn figures_in(text: &str) -> Values {
    let figures = [
        ("increment", pattern!(r"(?i)\b(?:range(?: increment)?|increment|RI)\s*:?\s*(\d+)")),
        ("defensive", pattern!(r"(?i)\b(?:DB|defensive bonus)\s*:?\s*([+-]?\d)")),
        ("shots", pattern!(r"(?i)\bshots\s*:?\s*(\d+)|\b(\d+) shots\b")),
        ("rof", pattern!(r"(?i)\b(?:rof|rate of fire)\s*:?\s*(\d+)")),
    ];
    values_of(figures.into_iter().filter_map(|(key, pattern)| Some((key.into(), first(pattern, text)?.into()))))
}

fn is_gun(name: &str) -> bool {
    pattern!(r"(?i)pistol|revolver|rifle|gun|carbine|derringer|colt|winchester|peacemaker").is_match(name)
}

impl Reading {
    /// Adds a Deadlands weapon. A gun needs a Range Increment, or it would be swung.
    pub(in crate::import) fn arm_in_the_west(&mut self, name: &str, mut values: Values) {
        if !values.contains_key("increment") && is_gun(name) {
            values.insert("increment".into(), USUAL_INCREMENT.into());
            self.guess(format!("{name} has no Range Increment, and was given {USUAL_INCREMENT}"));
        }
        if pattern!(r"(?i)shotgun|scattergun").is_match(name) {
            values.insert("shotgun".into(), "yes".into());
            self.guess(format!("{name} is taken to be a shotgun, whose damage goes by the range"));
        }
        self.arm(name, values);
    }
}
