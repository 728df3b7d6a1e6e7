//! A combatant's figures as they are now: the sheet, changed by states, injuries and named modifiers.

use super::situation::Situation;
use crate::{
    engine::{Id, Name, Result, Rules},
    rules::savage::{
        Savage,
        model::{
            Attribute, Bonus, Combatant, Entangled, Feature, Health, Quality, Quantity, Reason, Restraint, Rule, State,
            Tally, TimedState, TimerCause, Topic, Trait, TraitDie, Weapon, count_of,
        },
    },
};

const WORST_WOUND_PENALTY: u8 = 3;
/// Nothing shrinks anyone below this Size or this Toughness.
const SHRUNK_SIZE: i32 = -2;
const SHRUNK_TOUGHNESS: i32 = 2;
const PARKED_PARRY: i32 = 2;
const DEFENDING: i32 = 4;
pub const PRONE_IN_MELEE: i32 = -2;

#[derive(Clone, Copy)]
pub struct Current<'a> {
    game: &'a Savage,
    pub one: &'a Combatant,
}

impl Savage {
    pub fn current(&self, who: Id) -> Result<Current<'_>> {
        Ok(self.seen(self.get(who)?))
    }

    pub fn seen<'a>(&'a self, one: &'a Combatant) -> Current<'a> {
        Current { game: self, one }
    }
}

impl<'a> Current<'a> {
    /// Their own named modifiers, and those of powers that others keep on them.
    pub fn bonuses(self) -> impl Iterator<Item = (&'a Name, &'a Bonus)> {
        self.game.roster().effects_on(self.one.id).map(|(_, effect)| (&effect.name, &effect.does.bonus))
    }

    #[inline]
    fn sum(self, part: impl Fn(&Bonus) -> i8) -> i32 {
        if !self.game.roster().may_be_affected(self.one.id) {
            return 0;
        }
        self.bonuses().map(|(_, bonus)| i32::from(part(bonus))).sum()
    }

    /// Adds one part of each named modifier, under its name.
    #[inline]
    pub fn add_bonuses(self, to: Tally, part: impl Fn(&Bonus) -> i8) -> Tally {
        if !self.game.roster().may_be_affected(self.one.id) {
            return to;
        }
        let given = self.bonuses().filter(|(_, bonus)| part(bonus) != 0);
        given.fold(to, |sum, (name, bonus)| sum.with(part(bonus), name.to_string()))
    }

    /// Adds up what abilities and effects give to a quantity, with nothing in particular going on.
    #[inline]
    fn amount(self, of: Quantity) -> i32 {
        self.game.about(self.one).amount(of)
    }

    /// Says whether they have an ability or an effect of this name.
    pub fn has(self, name: &str) -> bool {
        self.one.stats.sheet.edges.has(name) || self.bonuses().any(|(effect, _)| effect.is(name))
    }

    #[inline]
    pub fn size(self) -> i32 {
        let own = i32::from(self.one.stats.sheet.size);
        (own + self.amount(Quantity::Size)).max(own.min(SHRUNK_SIZE))
    }

    #[inline]
    pub fn scale(self) -> i32 {
        match self.size() {
            ..=-4 => -6,
            -3 => -4,
            -2 => -2,
            -1..=3 => 0,
            4..=7 => 2,
            8..=11 => 4,
            12.. => 6,
        }
    }

    /// Adds to a tally the penalty for their Wounds, before any ability.
    #[inline]
    pub fn add_wounds(self, to: Tally) -> Tally {
        // A vehicle's Wounds count through its Handling.
        let wounds = if self.one.is_vehicle() { 0 } else { self.one.stats.wounds.0 };
        to.because(
            Reason::Wounds,
            -i32::from(wounds.min(WORST_WOUND_PENALTY)),
            if wounds == 1 { "Wound" } else { "Wounds" },
        )
    }

    /// Gives the penalty for their Wounds, less what they always ignore.
    pub fn wound_penalty(self) -> i32 {
        let mut rules = self.game.about(self.one).rules(Topic::Quantity(Quantity::Roll));
        rules.retain(|found| matches!(found.rule, Rule::Ignore(_)));
        self.add_wounds(Tally::default()).apply(&rules).total().min(0)
    }

    pub fn pace(self) -> i32 {
        let base = self.one.stats.sheet.base_pace();
        let hindered = (base + self.amount(Quantity::Pace) + self.wound_penalty()).max(base.min(1));
        (hindered * (2 + self.amount(Quantity::Speed)).clamp(0, 20) + 1) / 2
    }

    /// Counts the die types by which their Strength falls short of a weapon's minimum.
    #[inline]
    pub fn too_weak_by(self, weapon: &Weapon) -> i32 {
        let strength = || self.attribute(Attribute::Strength).rank() + self.amount(Quantity::Carrying);
        weapon.stats.min_strength.map_or(0, |least| (least.rank() - strength()).max(0))
    }

    /// Gives the Parry of the weapon in hand, and of the off-hand one for those who can use both.
    fn weapon_parry(self) -> i32 {
        let parry = |weapon: &Weapon| {
            i32::from(weapon.stats.parry).min(if self.too_weak_by(weapon) > 0 { 0 } else { i32::MAX })
        };
        let is_off_hand = |weapon: &&Weapon| weapon.stats.is(Quality::OffHand) && !weapon.stats.is(Quality::Dropped);
        let main = self.one.wielded().filter(|weapon| !is_off_hand(weapon));
        let has_both = self.game.about(self.one).has(Feature::BothParries);
        let second = if has_both { self.one.weapons.iter().find(is_off_hand) } else { None };
        main.map_or(0, parry) + second.map_or(0, parry)
    }

    /// Picks the Trait that they are best at.
    pub fn best_of(self, traits: &[Trait]) -> Option<Trait> {
        traits.iter().rev().max_by_key(|of| self.rating(of).map(TraitDie::rank)).cloned()
    }

    /// Gives a Trait's die, or `None` when they are unskilled.
    pub fn rating(self, of: &Trait) -> Option<TraitDie> {
        let steps = self.steps(of);
        match self.one.stats.sheet.rating(of) {
            Some(rating) => Some(rating.stepped(steps)),
            None => (steps > 0).then(|| TraitDie::LOWEST.stepped(steps - 1)),
        }
    }

    /// Counts the die types by which a Trait stands above its sheet's.
    fn steps(self, of: &Trait) -> i32 {
        let injured = self.one.stats.injuries.iter().filter(|injury| injury.kind.lowers().as_ref() == Some(of));
        let by_rules = Situation { using: Some(of), ..self.game.about(self.one) }.amount(Quantity::Die);
        by_rules + self.sum(|bonus| bonus.to_die(of)) - injured.fold(0, |count, _| count + 1)
    }

    pub fn attribute(self, attribute: Attribute) -> TraitDie {
        self.rating(&Trait::Attribute(attribute)).unwrap_or(TraitDie::AVERAGE)
    }

    /// Gives what a changed die does to the statistic that is derived from it.
    fn drift(self, of: &Trait) -> i32 {
        let half = |rating: Option<TraitDie>| rating.map_or(0, TraitDie::half);
        if self.steps(of) == 0 { 0 } else { half(self.rating(of)) - half(self.one.stats.sheet.rating(of)) }
    }

    pub fn parry(self) -> i32 {
        let fighter = &self.one.stats;
        if let Some(vehicle) = fighter.sheet.vehicle.as_ref().filter(|_| fighter.sheet.parry.is_none()) {
            let Some(driver) = self.game.driver_of(self.one) else { return PARKED_PARRY };
            let skill = self.game.seen(driver).rating(&vehicle.skill()).map_or(0, TraitDie::half);
            return (PARKED_PARRY + skill + fighter.handling()).max(0);
        }
        let weapon = self.weapon_parry() + self.amount(Quantity::Parry);
        let stance =
            i32::from(fighter.stance.defending) * DEFENDING + i32::from(self.is(State::Prone)) * PRONE_IN_MELEE;
        fighter.sheet.base_parry() + self.drift(&Trait::FIGHTING) + weapon + stance + self.sum(|bonus| bonus.parry)
    }

    pub fn armor(self) -> u8 {
        count_of(i32::from(self.one.stats.sheet.armor) + self.sum(|bonus| bonus.armor) + self.amount(Quantity::Armor))
    }

    /// Gives their Toughness, with Armor.
    pub fn toughness(self) -> i32 {
        let sheet = &self.one.stats.sheet;
        let own = sheet.toughness() - i32::from(sheet.armor) + self.drift(&Trait::VIGOR);
        let body = (own + self.amount(Quantity::Toughness)).max(own.min(SHRUNK_TOUGHNESS));
        (body + self.sum(|bonus| bonus.toughness) + i32::from(self.armor())).max(0)
    }

    /// The other states that make them Distracted or Vulnerable for as long as they last.
    pub fn implied_by(self, lapse: TimedState) -> impl Iterator<Item = State> {
        let states = &self.one.stats.states;
        let of_entangled = match self.game.switches.entangled {
            Entangled::Vulnerable => TimedState::Vulnerable,
            Entangled::Distracted => TimedState::Distracted,
        };
        let causes = [
            (states.stunned, State::Stunned),
            (states.restraint == Restraint::Bound, State::Bound),
            (states.restraint == Restraint::Entangled && lapse == of_entangled, State::Entangled),
        ];
        causes.into_iter().filter(|(applies, _)| *applies).map(|(_, state)| state)
    }

    /// Each cause that runs out by itself, with the turns still to start before the one that it ends with.
    pub fn timed(self, lapse: TimedState) -> impl Iterator<Item = (&'a TimerCause, u8)> {
        let timers = self.one.stats.states.timers.iter();
        timers.filter(move |timer| timer.state == lapse).map(|timer| (&timer.cause, timer.turns))
    }

    #[inline]
    fn has_lapsed(self, lapse: TimedState) -> bool {
        let states = &self.one.stats.states;
        let may_be_implied = states.stunned || states.restraint != Restraint::Free;
        self.timed(lapse).next().is_some() || may_be_implied && self.implied_by(lapse).next().is_some()
    }

    /// Says whether they hold someone who is Bound, which leaves them Vulnerable.
    pub fn binds_someone(self) -> bool {
        self.game.held_by(self.one.id).any(|held| held.stats.states.restraint == Restraint::Bound)
    }

    #[inline]
    pub fn is(self, state: State) -> bool {
        let fighter = &self.one.stats;
        match state {
            State::Shaken => fighter.shaken,
            State::Distracted => self.has_lapsed(TimedState::Distracted),
            State::Vulnerable => self.has_lapsed(TimedState::Vulnerable) || self.binds_someone(),
            State::Stunned => fighter.states.stunned,
            State::Prone => fighter.states.prone || fighter.states.stunned,
            State::Entangled => fighter.states.restraint == Restraint::Entangled,
            State::Bound => fighter.states.restraint == Restraint::Bound,
            State::Surprised => fighter.states.surprised,
            State::Hold => fighter.hold,
            State::Incapacitated => fighter.health != Health::Up && !fighter.is_vehicle(),
            State::Evading => fighter.course.evasion() != 0,
            State::Steady => fighter.course.is_steady(),
            State::Wrecked => fighter.health != Health::Up && fighter.is_vehicle(),
            State::BleedingOut => fighter.health == Health::BleedingOut,
            State::Dead => fighter.health == Health::Dead,
            State::Berserk
            | State::Panicked
            | State::Apart
            | State::Poisoned
            | State::Unconscious
            | State::Paralyzed
            | State::Asleep
            | State::Escaped => self.one.effects.iter().any(|effect| effect.does.state == Some(state)),
        }
    }
}
