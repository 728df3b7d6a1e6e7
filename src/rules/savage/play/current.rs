//! A combatant's figures as they are now: the sheet, changed by states, injuries and named modifiers.

use crate::{
    engine::{Id, Modifiers, Name, Result, Rules},
    rules::savage::{
        Savage,
        model::{Attribute, Bonus, Cause, Combatant, Entangled, Health, Restraint, State, TimedState, Trait, TraitDie},
    },
};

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

    fn sum(self, part: impl Fn(&Bonus) -> i8) -> i32 {
        self.bonuses().map(|(_, bonus)| i32::from(part(bonus))).sum()
    }

    /// Adds one part of each named modifier, under its name.
    pub fn add_bonuses(self, to: Modifiers, part: impl Fn(&Bonus) -> i8) -> Modifiers {
        let given = self.bonuses().filter(|(_, bonus)| part(bonus) != 0);
        given.fold(to, |sum, (name, bonus)| sum.with(part(bonus), name.to_string()))
    }

    /// `None` when unskilled.
    pub fn rating(self, of: &Trait) -> Option<TraitDie> {
        let injured = self.one.stats.injuries.iter().filter(|injury| injury.kind.lowers().as_ref() == Some(of));
        let steps = self.sum(|bonus| bonus.to_die(of)) - injured.fold(0, |count, _| count + 1);
        match self.one.stats.sheet.rating(of) {
            Some(rating) => Some(rating.stepped(steps)),
            None => (steps > 0).then(|| TraitDie::LOWEST.stepped(steps - 1)),
        }
    }

    pub fn attribute(self, attribute: Attribute) -> TraitDie {
        self.rating(&Trait::Attribute(attribute)).unwrap_or(TraitDie::AVERAGE)
    }

    /// What a changed die does to the statistic that is derived from it.
    fn drift(self, of: &Trait) -> i32 {
        let half = |rating: Option<TraitDie>| rating.map_or(0, TraitDie::half);
        half(self.rating(of)) - half(self.one.stats.sheet.rating(of))
    }

    pub fn parry(self) -> i32 {
        let fighter = &self.one.stats;
        let weapon = self.one.in_hand().map_or(0, |weapon| weapon.stats.parry.into());
        let stance =
            i32::from(fighter.stance.defending) * DEFENDING + i32::from(self.is(State::Prone)) * PRONE_IN_MELEE;
        fighter.sheet.base_parry() + self.drift(&Trait::FIGHTING) + weapon + stance + self.sum(|bonus| bonus.parry)
    }

    pub fn armor(self) -> u8 {
        (i32::from(self.one.stats.sheet.armor) + self.sum(|bonus| bonus.armor)).clamp(0, u8::MAX.into()) as u8
    }

    /// With Armor.
    pub fn toughness(self) -> i32 {
        let sheet = &self.one.stats.sheet;
        let body = sheet.toughness() - i32::from(sheet.armor) + self.drift(&Trait::VIGOR);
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
    pub fn timed(self, lapse: TimedState) -> impl Iterator<Item = (Cause, u8)> {
        let timers = self.one.stats.states.timers.iter();
        timers.filter(move |timer| timer.lapse == lapse).map(|timer| (timer.cause, timer.turns))
    }

    pub fn is(self, state: State) -> bool {
        let fighter = &self.one.stats;
        let lapsed = |lapse| self.timed(lapse).next().is_some() || self.implied_by(lapse).next().is_some();
        match state {
            State::Shaken => fighter.shaken,
            State::Distracted => lapsed(TimedState::Distracted),
            State::Vulnerable => lapsed(TimedState::Vulnerable),
            State::Stunned => fighter.states.stunned,
            State::Prone => fighter.states.prone || fighter.states.stunned,
            State::Entangled => fighter.states.restraint == Restraint::Entangled,
            State::Bound => fighter.states.restraint == Restraint::Bound,
            State::Surprised => fighter.states.surprised,
            State::Hold => fighter.hold,
            State::Incapacitated => fighter.health != Health::Up,
            State::BleedingOut => fighter.health == Health::BleedingOut,
            State::Dead => fighter.health == Health::Dead,
        }
    }
}
