//! What Foundry works out for an actor: Pace, Armor, Toughness, Parry and how many Wounds it can take.

use super::{Actor, Said, catalogue, is_worn};
use crate::{
    engine::sort_short,
    import::{Reading, json::Loose, pattern, text::first},
};

/// Gives what a Trait adds to Parry or Toughness.
fn half(reading: &Reading, key: &str) -> i64 {
    let rating = pattern!(r"^d(\d+)(?:\+(\d+))?").captures(reading.get(key).unwrap_or_default());
    let part = |index| rating.as_ref().and_then(|rating| rating.get(index)?.as_str().parse::<i64>().ok()).unwrap_or(0);
    part(1) / 2 + if part(1) == 12 { part(2) / 2 } else { 0 }
}

impl Actor<'_> {
    /// Reads the derived values. Foundry stores 0 for what it works out by itself, or else leaves an old value there.
    pub(super) fn read_derived(&self, reading: &mut Reading) {
        self.read_pace(reading);
        self.read_toughness(reading);
        self.read_parry(reading);
    }

    fn stored(&self, path: &str) -> i64 {
        self.system.number(path).unwrap_or(0)
    }

    fn read_pace(&self, reading: &mut Reading) {
        let base = Some(self.system.text("pace.base")).filter(|base| !base.is_empty()).unwrap_or("ground");
        let gait = format!("pace.{base}");
        if let Some(pace) = self.system.number(&gait).or(self.system.number("stats.speed.value")) {
            reading.set("pace", self.effects.on_actor(&["pace", &gait, "stats.speed.value"], pace));
        }
    }

    /// Sums the armor on the torso: the best natural armor, the best worn, and half of a second worn.
    fn armor(&self) -> i64 {
        let worn = self.document.items("armor").filter(|item| is_worn(item)).map(Loose::system);
        let covering = worn.filter(|armor| armor.at("locations.torso") != false);
        let mut layers: Vec<_> =
            covering.map(|armor| (armor.number("armor").unwrap_or(0), armor.is_set("isNaturalArmor"))).collect();
        sort_short(&mut layers, |(points, _)| -points);
        let best =
            |natural, place| layers.iter().filter(|layer| layer.1 == natural).nth(place).map_or(0, |layer| layer.0);
        self.effects.on_actor(&["stats.toughness.armor"], best(true, 0) + best(false, 0) + best(false, 1) / 2)
    }

    fn read_toughness(&self, reading: &mut Reading) {
        let is_automatic = self.system.is_set("details.autoCalcToughness");
        let bracketed = first(pattern!(r"\((\d{1,2})\)"), self.system.text("stats.toughness.value"));
        let stated_armor =
            self.system.given("stats.toughness.armor").or(bracketed.and_then(|armor| armor.parse().ok()));
        let worn = self.document.items("armor").filter(|item| is_worn(item));
        let padding: i64 = worn.filter_map(|item| item.system().number("toughness")).sum();
        let base = 2 + half(reading, "vigor") + self.size() + self.stored("stats.toughness.modifier") + padding;
        let bare = self.effects.on_actor(&["stats.toughness.value", "stats.toughness.modifier"], base).max(1);
        let worn_armor = self.armor();

        let Some(stored) = self.system.given("stats.toughness.value") else {
            let armor = stated_armor.unwrap_or(worn_armor);
            reading.set("toughness", bare + armor);
            reading.set("armor", armor);
            return reading.guess(format!(
                "Toughness {} ({armor}) is worked out from Vigor, Size, worn armor and effects",
                bare + armor
            ));
        };
        reading.set("toughness", stored);
        reading.set("armor", stated_armor.unwrap_or(if is_automatic { worn_armor } else { 0 }));
        if is_automatic && stored != bare + worn_armor {
            reading.guess(format!(
                "Toughness is {stored} as stored, though Foundry would show {} ({worn_armor})",
                bare + worn_armor
            ));
        }
    }

    fn read_parry(&self, reading: &mut Reading) {
        let best_in_hand = |kind| {
            self.document
                .items(kind)
                .filter(|item| is_worn(item))
                .filter_map(|item| item.system().number("parry"))
                .max()
                .unwrap_or(0)
        };
        let base = 2 + half(reading, "fighting") + best_in_hand("shield") + self.stored("stats.parry.modifier");
        let parry = self.effects.on_actor(&["stats.parry.value", "stats.parry.modifier"], base);
        let Some(stored) = self.system.given("stats.parry.value") else {
            reading.set("parry", parry);
            return reading.guess(format!("Parry {parry} is worked out from Fighting, a shield and effects"));
        };
        reading.set_total_parry(stored);
        let shown = parry + best_in_hand("weapon");
        if self.system.is_set("details.autoCalcParry") && stored != shown {
            reading.guess(format!("Parry is {stored} as stored, though Foundry would show {shown}"));
        }
    }

    /// Gives the ability that makes up the Wounds that Foundry allows, where Size and the actor's own do not.
    pub(super) fn extra_wounds(&self, reading: &mut Reading, abilities: &[Said]) -> Option<Said> {
        let is_wild = reading.get("wild").is_some();
        let most = self.effects.on_actor(&["wounds.max"], self.system.number("wounds.max")?);
        let steps = if is_wild { ["Tough as Nails", "Tougher than Nails"] } else { ["Resilient", "Very Resilient"] };
        let usual = if is_wild { 3 } else { 0 } + (self.size() / 4).clamp(0, 3);
        let has = |name: &&str| abilities.iter().any(|said| catalogue::core_name(&said.base).as_deref() == Some(name));
        if most == usual || steps.iter().any(has) {
            return None;
        }
        let step = usize::try_from(most - usual - 1).ok().and_then(|step| steps.get(step));
        reading.guess(match step {
            Some(step) => format!("Foundry lets it take {most} Wound(s) and stay up, so it was given {step}"),
            None => format!("Foundry lets it take {most} Wound(s) and stay up, and the rules {usual}, which stands"),
        });
        step.map(|step| Said::new(step, ""))
    }
}
