//! A combatant's sheet, their present condition, and what is derived from the two.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Attribute, Bennies, Conviction, Cover, Edge, Edges, EffectRules, Injury, NAILS, NERVES, Power, PowerPoints,
    RESILIENT, Range, Stance, States, Trait, TraitDie, WeaponStats,
};
use crate::{
    dice::Card,
    engine,
    engine::{Id, Modifiers, Name, Result, Side, Stats, count, refuse},
};

count!(Wounds, "Wound", "Wounds");
count!(Actions, "action", "actions");
count!(Hours, "hour", "hours");
count!(Fatigue, "level of Fatigue", "levels of Fatigue");

impl Fatigue {
    pub const COLLAPSE: Self = Self(3);

    pub fn penalty(self) -> i32 {
        -i32::from(self.0.min(2))
    }
}

const USUAL_PACE: u8 = 6;
const WORST_WOUND_PENALTY: u8 = 3;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fighter {
    pub sheet: Arc<Sheet>,
    pub wounds: Wounds,
    pub fatigue: Fatigue,
    pub injuries: Vec<Injury>,
    pub shaken: bool,
    pub states: States,
    pub stance: Stance,
    pub health: Health,
    pub bennies: Bennies,
    pub conviction: Conviction,
    pub power_points: PowerPoints,
    /// Whose card they act on.
    pub leader: Option<Id>,
    pub hold: bool,
    pub turn: Turn,
    /// Ran this round.
    pub ran: bool,
    /// Dead Shot or Mighty Blow has been used this round.
    pub struck_with_joker: bool,
    /// How their last target stood, for the next attack on the same one.
    pub last_shot: (Range, Cover),
    /// Carries `set … card=` to the deck, within that one command.
    #[serde(skip)]
    pub given_card: Option<Card>,
}

/// What changes rarely. `None`, or no entry, is a value that nobody entered.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    pub wild: bool,
    pub attributes: BTreeMap<Attribute, TraitDie>,
    /// A skill without a die is known to be lacking.
    pub skills: BTreeMap<Name, Option<TraitDie>>,
    pub pace: Option<u8>,
    /// Before any weapon's modifier.
    pub parry: Option<u8>,
    /// With Armor and Size.
    pub toughness: Option<u8>,
    pub armor: u8,
    pub size: i8,
    pub edges: Edges,
    pub arcane: Option<Trait>,
    pub most_power_points: PowerPoints,
    /// Powers cast before, so that their figures need not be typed again.
    pub powers: Vec<Power>,
    /// Powers that they have, whose cost nobody has entered.
    pub unpriced: Vec<Name>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Health {
    #[default]
    Up,
    Incapacitated,
    /// Incapacitated by Fatigue.
    Collapsed,
    /// Incapacitated and out of danger. Without hours to come round in, until healed.
    Stable(Option<Hours>),
    BleedingOut,
    Dead,
}

/// How one's own turn is being spent.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    pub declared: Actions,
    pub taken: Actions,
    /// Stays set while the turn is held or interrupted.
    pub started: bool,
    pub frenzied: bool,
    /// The rest is for a turn that starts and is then overtaken by a new card, and so starts twice.
    pub had: Stance,
    /// Which of the rolls that start a turn have been made.
    pub rolled: [bool; 3],
    pub extended_conviction: bool,
}

impl Default for Turn {
    fn default() -> Self {
        Self {
            declared: Actions(1),
            taken: Actions(0),
            started: false,
            frenzied: false,
            had: Stance::default(),
            rolled: [false; 3],
            extended_conviction: false,
        }
    }
}

impl Turn {
    pub fn multi_action_penalty(self) -> i32 {
        -2 * i32::from((self.declared - Actions(1)).0)
    }

    pub fn is_spent(self) -> bool {
        self.taken >= self.declared
    }
}

/// A value that may not have been entered.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Stat {
    Trait(Trait),
    Parry,
    Toughness,
}

impl Sheet {
    pub fn attribute(&self, attribute: Attribute) -> TraitDie {
        self.attributes.get(&attribute).copied().unwrap_or(TraitDie::AVERAGE)
    }

    /// `None` when unskilled.
    pub fn rating(&self, of: &Trait) -> Option<TraitDie> {
        match of {
            Trait::Attribute(attribute) => Some(self.attribute(*attribute)),
            Trait::Skill(skill) => self.skills.get(skill).copied().flatten(),
        }
    }

    pub fn base_parry(&self) -> i32 {
        let fighting = self.skills.get("fighting").copied().flatten();
        self.parry.map_or_else(|| 2 + fighting.map_or(0, TraitDie::half), i32::from)
    }

    pub fn toughness(&self) -> i32 {
        let body = (2 + self.attribute(Attribute::Vigor).half() + i32::from(self.size)).max(1);
        self.toughness.map_or(body + i32::from(self.armor), i32::from)
    }

    pub fn base_pace(&self) -> u8 {
        self.pace.unwrap_or(USUAL_PACE)
    }

    /// Whether it was entered, or follows from something that was.
    pub fn knows(&self, stat: &Stat) -> bool {
        match stat {
            Stat::Trait(Trait::Attribute(attribute)) => self.attributes.contains_key(attribute),
            Stat::Trait(Trait::Skill(skill)) => self.skills.contains_key(skill),
            Stat::Parry => self.parry.is_some() || matches!(self.skills.get("fighting"), Some(Some(_))),
            Stat::Toughness => self.toughness.is_some() || self.attributes.contains_key(&Attribute::Vigor),
        }
    }

    /// `text` is a die, or `none` for a skill that is lacking.
    pub fn rate(&mut self, of: Trait, text: &str) -> Result {
        match of {
            Trait::Attribute(attribute) => drop(self.attributes.insert(attribute, text.parse()?)),
            Trait::Skill(skill) if ["none", "unskilled"].contains(&&*text.to_lowercase()) => {
                self.skills.insert(skill, None);
            }
            Trait::Skill(skill) => drop(self.skills.insert(skill, Some(text.parse()?))),
        }
        Ok(())
    }

    /// The one last cast is first.
    pub fn power_names(&self) -> impl Iterator<Item = &Name> {
        self.powers.iter().rev().map(|power| &power.name).chain(&self.unpriced)
    }

    /// How many Wounds they can take and stay up.
    pub fn most_wounds(&self) -> Wounds {
        let by_size = (self.size / 4).clamp(0, 3).unsigned_abs();
        Wounds(by_size + if self.wild { 3 + self.edges.level(NAILS) } else { self.edges.level(RESILIENT) })
    }

    /// The Edge that lets them take more Wounds than their kind and Size would.
    pub fn sturdy_by(&self) -> Option<Edge> {
        self.edges.step(if self.wild { NAILS } else { RESILIENT }).map(|(edge, _)| edge)
    }
}

impl Fighter {
    pub fn sheet_mut(&mut self) -> &mut Sheet {
        Arc::make_mut(&mut self.sheet)
    }

    /// The penalty for their Wounds, and then each Edge that ignores some of it.
    fn wound_terms(&self) -> impl Iterator<Item = (i32, &'static str)> {
        let (penalty, edges) = (self.wounds.0.min(WORST_WOUND_PENALTY), &self.sheet.edges);
        let unliving = [Edge::Construct, Edge::Undead].into_iter().find(|&edge| edges.has(edge)).map(|edge| (edge, 1));
        let ignored = edges.step(NERVES).into_iter().chain(unliving).scan(penalty, |left, (edge, points)| {
            let points = points.min(*left);
            *left -= points;
            Some((i32::from(points), edge.name()))
        });
        [(-i32::from(penalty), if self.wounds.0 == 1 { "Wound" } else { "Wounds" })].into_iter().chain(ignored)
    }

    pub fn add_wound_penalty(&self, to: Modifiers) -> Modifiers {
        self.wound_terms().fold(to, |sum, (amount, reason)| sum.with(amount, reason))
    }

    pub fn wound_penalty(&self) -> i32 {
        self.wound_terms().map(|(amount, _)| amount).sum()
    }

    pub fn pace(&self) -> i32 {
        let base = i32::from(self.sheet.base_pace());
        (base + self.wound_penalty()).max(base.min(1))
    }

    /// A fallen Wild Card is still dealt in, to roll for Bleeding Out or in case they recover.
    pub fn takes_turns(&self) -> bool {
        self.health == Health::Up || self.sheet.wild && self.health != Health::Dead
    }

    pub fn can_act(&self) -> bool {
        self.health == Health::Up && !self.shaken && !self.states.stunned
    }

    pub fn needs_healing(&self) -> bool {
        self.health != Health::Dead && (self.wounds.0 > 0 || !matches!(self.health, Health::Up | Health::Collapsed))
    }

    /// Drops whatever is counted in turns.
    pub fn calm_down(&mut self) {
        (self.ran, self.struck_with_joker, self.turn, self.stance) = Default::default();
        self.states.timers.clear();
    }

    pub fn shake(&mut self) {
        (self.shaken, self.hold) = (true, false);
    }

    pub fn fall(&mut self, to: Health) {
        (self.health, self.shaken, self.hold) = (to, false, false);
        (self.stance.defending, self.stance.aim) = (false, None);
    }

    pub fn check(&self) -> Result {
        let sheet = &self.sheet;
        if self.wounds > sheet.most_wounds() {
            let who = if sheet.wild { "this Wild Card" } else { "this Extra" };
            refuse!(in "wounds", "{who} can carry {}; for worse, `mark` them incapacitated", sheet.most_wounds());
        } else if self.fatigue > Fatigue::COLLAPSE {
            refuse!(in "fatigue", "Fatigue ends at level {}, which Incapacitates", Fatigue::COLLAPSE.0);
        } else if self.power_points > sheet.most_power_points {
            refuse!(in "power_points", "the maximum is {}; `max_power_points` raises it", sheet.most_power_points);
        } else if sheet.toughness.is_some_and(|toughness| toughness < sheet.armor) {
            refuse!(in "toughness", "toughness includes armor, so it cannot be less than {}", sheet.armor);
        }
        Ok(())
    }
}

impl Stats for Fighter {
    type Words = crate::engine::abilities::Wordless;
    type Weapon = WeaponStats;
    type Effect = EffectRules;

    fn is_out(&self) -> bool {
        self.health != Health::Up
    }

    fn is_dead(&self) -> bool {
        self.health == Health::Dead
    }

    fn relink(&mut self, new_id: &dyn Fn(Id) -> Option<Id>) {
        self.leader = self.leader.and_then(new_id);
        self.stance.aim.take_if(|aim| aim.at.is_some_and(|at| new_id(at).is_none()));
        self.stance.aim.iter_mut().for_each(|aim| aim.at = aim.at.and_then(new_id));
    }

    fn usual_flags(side: Side) -> &'static [&'static str] {
        if side == Side::Party { &["wild"] } else { &[] }
    }
}

impl Combatant {
    pub fn is_wild(&self) -> bool {
        self.stats.sheet.wild
    }
}

pub type Combatant = engine::Combatant<Fighter>;
