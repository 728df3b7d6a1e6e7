//! A combatant's present condition.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Abilities, Bennies, Conviction, Course, Cover, Effect, EffectRules, Faults, Feature, Injury, Offer, PowerPoints,
    Range, Sheet, Stance, State, States, Topic, Weapon, WeaponStats, Words,
};
use crate::{
    dice::Card,
    engine,
    engine::{
        Id, Name, Result, Side, Stats,
        abilities::{Category, Figures, Topics, Whose},
        count, refuse,
    },
};

count!(Wounds, "Wound", "Wounds");
count!(Actions, "action", "actions");
count!(Hours, "hour", "hours");
count!(Fatigue, "level of Fatigue", "levels of Fatigue");

impl Fatigue {
    pub const COLLAPSE: Self = Self(3);

    #[inline]
    pub fn penalty(self) -> i32 {
        -i32::from(self.0.min(2))
    }
}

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
    /// They act on this one's card.
    pub leader: Option<Id>,
    pub hold: bool,
    pub turn: Turn,
    /// They have run this round.
    pub ran: bool,
    /// Dead Shot or Mighty Blow has been used this round.
    pub struck_with_joker: bool,
    /// This is how their last target stood, for the next attack on the same one.
    pub last_shot: (Range, Cover),
    /// They are behind this unless an attack says otherwise.
    #[serde(default)]
    pub cover: Cover,
    /// They have attacked these in melee this round.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub engaged: Vec<Id>,

    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub offers: Vec<Offer>,
    /// These options stay on the rest of this turn's attacks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kept_options: Vec<Name>,
    /// These are the kinds of each Wound that had any, and of the one that felled them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wound_kinds: Vec<Vec<Name>>,
    /// The reminders for their first turn have been shown.
    #[serde(default)]
    pub briefed: bool,
    /// They have drained Power Points, which may take them past their maximum.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub overcharged: bool,
    /// A power keeps them here: that of this caster, with this number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub summoned: Option<(Id, u16)>,
    /// This one steers the vehicle, or rides the mount.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub driver: Option<Id>,
    /// They are in this vehicle, or on this mount.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aboard: Option<Id>,
    #[serde(default, skip_serializing_if = "Faults::is_none")]
    pub faults: Faults,
    #[serde(default, skip_serializing_if = "Course::is_fresh")]
    pub course: Course,
    /// Carries `set … card=` to the deck, within that one command.
    #[serde(skip)]
    pub given_card: Option<Card>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Health {
    #[default]
    Up,
    Incapacitated,
    /// Fatigue has Incapacitated them.
    Collapsed,
    /// They are Incapacitated and out of danger. Without hours to come round in, they stay so until healed.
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
    pub used_limited_action: bool,
    /// They have made this many attacks that counted as no action.
    #[serde(default)]
    pub extra_attacks: u8,
    /// The abilities that fire as a turn starts have done so.
    #[serde(default)]
    pub triggered: bool,
    /// The rest is for a turn that starts and is then overtaken by a new card, and so starts twice.
    pub had: Stance,
    /// These say which of the rolls that start a turn have been made.
    pub rolled: [bool; 3],
    pub extended_conviction: bool,
}

impl Default for Turn {
    fn default() -> Self {
        Self {
            declared: Actions(1),
            taken: Actions(0),
            started: false,
            used_limited_action: false,
            extra_attacks: 0,
            triggered: false,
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

impl Fighter {
    pub fn sheet_mut(&mut self) -> &mut Sheet {
        Arc::make_mut(&mut self.sheet)
    }

    /// A fallen Wild Card is still dealt in, to roll for Bleeding Out or in case they recover.
    #[inline]
    pub fn takes_turns(&self) -> bool {
        match self.health {
            Health::Up => true,
            Health::Dead => false,
            _ => self.sheet.wild || self.may_regenerate(),
        }
    }

    fn may_regenerate(&self) -> bool {
        let (edges, topic) = (&self.sheet.edges, Topic::Feature(Feature::Regenerates));
        edges.topics().may_have(topic)
            && edges.rules(topic, Whose::Owner).any(|found| self.regenerable(found.figures) > 0)
    }

    /// Counts the Wounds, and the Incapacitation, that are of none of the listed kinds.
    pub fn regenerable(&self, except: &Figures) -> usize {
        let is_lasting = |kinds: &&Vec<Name>| kinds.iter().any(|kind| except.lists(kind));
        let is_felled = matches!(self.health, Health::Incapacitated | Health::Stable(_) | Health::BleedingOut);
        if self.health == Health::Dead || is_felled && self.wound_kinds.last().iter().any(is_lasting) {
            return 0;
        }
        (usize::from(self.wounds.0) + usize::from(is_felled))
            .saturating_sub(self.wound_kinds.iter().filter(is_lasting).count())
    }

    /// Says whether anyone has entered their Power Points. Until then they cast freely.
    pub fn counts_power_points(&self) -> bool {
        self.sheet.most_power_points > PowerPoints(0)
    }

    pub fn needs_healing(&self) -> bool {
        self.health != Health::Dead
            && (self.wounds.0 > 0 || !matches!(self.health, Health::Up | Health::Collapsed))
            && !self.is_vehicle()
    }

    /// Drops whatever is counted in turns.
    pub fn calm_down(&mut self) {
        self.start_round();
        self.turn = Turn::default();
        self.stance = Stance::default();

        self.offers.clear();
        self.kept_options.clear();
        self.briefed = false;
        self.states.timers.clear();
    }

    /// Forgets what is counted by the round.
    pub fn start_round(&mut self) {
        self.ran = false;
        self.course.has_moved = false;
        self.course.has_lost_turn = false;
        self.course.has_met_complication = false;
        self.struck_with_joker = false;
        self.engaged.clear();
    }

    pub fn shake(&mut self) {
        self.shaken = !self.is_vehicle();
        self.hold = false;
    }

    pub fn fall(&mut self, to: Health) {
        self.health = to;
        self.shaken = false;
        self.hold = false;
        self.stance.defending = false;
        self.stance.aim = None;
    }

    pub fn check(&self) -> Result {
        let sheet = &self.sheet;
        if self.is_vehicle() && (sheet.wild || self.fatigue > Fatigue(0)) {
            refuse!("a vehicle is no Wild Card, and takes no Fatigue");
        } else if self.is_vehicle() && self.wounds > sheet.most_wounds() {
            refuse!(in "wounds", "this vehicle can take {}; for worse, `mark` it wrecked", sheet.most_wounds());
        } else if self.wounds > sheet.most_wounds() {
            let who = if sheet.wild { "this Wild Card" } else { "this Extra" };
            refuse!(in "wounds", "{who} can carry {}; for worse, `mark` them incapacitated", sheet.most_wounds());
        } else if self.fatigue > Fatigue::COLLAPSE {
            refuse!(in "fatigue", "Fatigue ends at level {}, which Incapacitates", Fatigue::COLLAPSE.0);
        } else if self.power_points > sheet.most_power_points && !self.overcharged {
            refuse!(in "power_points", "the maximum is {}; `max_power_points` raises it", sheet.most_power_points);
        } else if sheet.toughness.is_some_and(|toughness| toughness < sheet.armor) {
            refuse!(in "toughness", "toughness includes armor, so it cannot be less than {}", sheet.armor);
        }
        Ok(())
    }
}

impl Stats for Fighter {
    type Words = Words;
    type Weapon = WeaponStats;
    type Effect = EffectRules;

    fn is_out(&self) -> bool {
        self.health != Health::Up
    }

    fn leads(&self) -> bool {
        self.sheet.edges.leads()
    }

    fn topics(one: &Combatant) -> Topics {
        let mut topics = *one.stats.sheet.edges.topics();
        for effect in &one.effects {
            effect.does.rules.iter().for_each(|rule| topics.insert(rule.topic()));
        }
        topics
    }

    fn is_summoned(&self) -> bool {
        self.summoned.is_some()
    }

    fn is_dead(&self) -> bool {
        self.health == Health::Dead
    }

    fn relink(&mut self, new_id: &dyn Fn(Id) -> Option<Id>) {
        self.leader = self.leader.and_then(new_id);
        self.driver = self.driver.and_then(new_id);
        self.aboard = self.aboard.and_then(new_id);
        self.states.held_by = self.states.held_by.and_then(new_id);
        self.summoned = self.summoned.and_then(|(caster, casting)| Some((new_id(caster)?, casting)));
        self.engaged.clear();
        self.offers.clear();
        self.stance.aim.take_if(|aim| aim.at.is_some_and(|at| new_id(at).is_none()));
        if let Some(aim) = &mut self.stance.aim {
            aim.at = aim.at.and_then(new_id);
        }
    }

    fn homemade(&self) -> Vec<&Name> {
        self.sheet.powers.iter().map(|power| &power.name).collect()
    }

    fn abilities(&self) -> Vec<&Abilities> {
        vec![&self.sheet.edges, &self.sheet.spells]
    }

    fn abilities_mut(&mut self) -> Vec<(Category, &mut Abilities)> {
        let sheet = self.sheet_mut();
        vec![(Category::Ability, &mut sheet.edges), (Category::Power, &mut sheet.spells)]
    }

    fn puts_out(effect: &EffectRules) -> bool {
        matches!(effect.state, Some(State::Unconscious | State::Asleep | State::Escaped))
    }

    fn outlasts_fight(effect: &EffectRules) -> bool {
        effect.outlasts
    }

    fn usual_flags(side: Side) -> &'static [&'static str] {
        if side == Side::Party { &["wild"] } else { &[] }
    }
}

impl Combatant {
    pub fn is_wild(&self) -> bool {
        self.stats.sheet.wild
    }

    pub fn is_vehicle(&self) -> bool {
        self.stats.is_vehicle()
    }

    /// Says whether they are dealt cards. A vehicle is only if a crew without names steers it.
    pub fn has_own_turn(&self) -> bool {
        (!self.is_vehicle() || self.stats.steers_itself()) && !self.has_escaped()
    }

    #[inline]
    pub fn has_escaped(&self) -> bool {
        self.effects.iter().any(|effect| effect.does.state == Some(State::Escaped))
    }

    pub fn can_act(&self) -> bool {
        let is_held_still =
            |effect: &Effect| Fighter::puts_out(&effect.does) || effect.does.state == Some(State::Paralyzed);
        self.stats.health == Health::Up
            && !self.stats.shaken
            && !self.stats.states.stunned
            && !self.effects.iter().any(is_held_still)
    }

    /// Lists the powers that they keep up, each once however many it is on.
    pub fn running_powers(&self) -> Vec<&Effect> {
        let mut powers: Vec<_> = self.effects.iter().filter(|effect| effect.does.power.is_some()).collect();
        powers.dedup_by(|a, b| a.does.casting.is_some() && a.does.casting == b.does.casting);
        powers
    }

    /// Gives the weapon last attacked with, or else the usual one, unless they have dropped it.
    pub fn wielded(&self) -> Option<&Weapon> {
        let is_usable = |weapon: &&Weapon| weapon.stats.is_usable();
        self.in_hand().filter(is_usable).or_else(|| self.weapons.iter().find(is_usable))
    }
}

pub type Combatant = engine::Combatant<Fighter>;

/// Brings a sum into the range of a count.
#[inline]
pub fn count_of(sum: i32) -> u8 {
    sum.clamp(0, u8::MAX.into()) as u8
}
