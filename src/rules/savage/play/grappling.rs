//! Grappling, crushing, pushing and breaking free.

use super::modifiers::MOST_GANG_UP;
use crate::{
    engine::{Id, Name, Result, Rules, abilities::Amount, refuse},
    rules::savage::{
        Log, Savage,
        model::{
            Action, Blow, CalledRoll, Check, Combatant, Did, Event, Feature, Fighter, Firing, Gang, Hit, Inches,
            Outcome, Purpose, Restraint, Stake, State, States, Topic, Trait, WeaponDamage,
        },
    },
};

const ESCAPING_BY_STRENGTH: i32 = -2;
/// Nobody can grapple or push someone who is more than this many Sizes larger.
const MOST_SIZES_LARGER: i32 = 2;
const RUNNING_PUSH: i32 = 2;
const PUSHED_HARD: i16 = -2;

impl Savage {
    /// Lists those whom someone has in a hold.
    pub fn held_by(&self, holder: Id) -> impl Iterator<Item = &Combatant> {
        self.roster().iter().filter(move |one| one.stats.states.held_by == Some(holder))
    }

    fn check_match(&self, who: Id, target: Id, deed: &str) -> Result {
        self.check_same_card(who, target, &format!("a {deed}"))?;
        let (actor, other) = (self.current(who)?, self.current(target)?);
        if who == target {
            refuse!("{} cannot {deed} themselves", actor.one.name);
        } else if other.size() - actor.size() > MOST_SIZES_LARGER {
            refuse!(
                "{} cannot {deed} {}, who is more than {MOST_SIZES_LARGER} Sizes larger",
                actor.one.name,
                other.one.name
            );
        }
        Ok(())
    }

    pub fn grapple(&mut self, who: Id, target: Id, gang: Gang, modifier: i16, log: &mut Log) -> Result {
        self.check_match(who, target, "grapple")?;
        let (actor, other) = (self.current(who)?, self.current(target)?);
        let purpose = Purpose::Oppose { other: target, with: Trait::ATHLETICS, stake: Stake::Grapple };
        let mut check = Check::action(who, Trait::ATHLETICS, purpose, modifier);
        let gang_up = self.gang_on(target, actor.one, gang).min(MOST_GANG_UP);
        check.modifiers =
            check.modifiers.with(-(actor.scale() - other.scale()).abs(), "Scale").with(gang_up, "Gang Up");
        self.spend_action(who, log)?;
        self.engage(who, target)?;
        self.attempt(check, log)
    }

    pub fn finish_grapple(&mut self, who: Id, target: Id, outcome: Outcome, log: &mut Log) -> Result {
        if !outcome.is_success() {
            return Ok(());
        }
        let binds = outcome.has_raise() || self.get(target)?.stats.states.restraint != Restraint::Free;
        self.seize(
            who,
            target,
            if binds { Restraint::Bound } else { Restraint::Entangled },
            &Name::fixed("the grapple"),
            log,
        )
    }

    /// Puts someone in a hold. One who is Bound already stays so.
    pub fn seize(&mut self, who: Id, target: Id, restraint: Restraint, by: &Name, log: &mut Log) -> Result {
        let states = &mut self.stats_mut(target)?.states;
        states.restraint = states.restraint.max(restraint);
        states.held_by = Some(who).filter(|&holder| holder != target);
        let state = if states.restraint == Restraint::Bound { State::Bound } else { State::Entangled };
        log.push(Event::Gained { who: target, state, by: by.clone() });
        Ok(())
    }

    /// Frees all whose holder is Stunned, down or gone. Being Shaken loosens no hold.
    pub fn loosen_holds(&mut self, log: &mut Log) {
        let can_hold = |holder| self.roster().is(holder, |one| one.is_standing() && !one.stats.states.stunned);
        for who in self.roster().those(|one| one.stats.states.held_by.is_some_and(|holder| !can_hold(holder))) {
            let Ok(Fighter { states, .. }) = self.stats_mut(who) else { continue };
            log.push(Event::Recovered(
                who,
                if states.restraint == Restraint::Bound { State::Bound } else { State::Entangled },
            ));
            states.restraint = Restraint::Free;
            states.held_by = None;
        }
    }

    /// Deals Strength as damage to someone who is held, with the dice of an ability that pins.
    pub fn crush(&mut self, who: Id, target: Id, log: &mut Log) -> Result {
        let (crusher, victim) = (self.situation(who)?, self.get(target)?);
        if victim.stats.states.held_by != Some(who) {
            refuse!("{} has no hold on {}; `grapple` gets one", crusher.one.name, victim.name);
        }
        let dice = crusher
            .rules(Topic::Feature(Feature::Pins))
            .iter()
            .find_map(|found| found.figures.dice.clone().filter(|dice| !dice.is_fixed()));
        let blow = self.with_attackers_rules(Blow { by: Some(who), ..Blow::on(target, Default::default()) });
        self.spend_action(who, log)?;
        log.push(Event::Ability { who, name: Name::fixed("a crush"), did: Did::Used(vec![target]) });
        self.land_hit(Hit::new(WeaponDamage::strength_and(dice.unwrap_or_default()), blow).into(), log)
    }

    /// Makes the opposed roll of a push, in which each side rolls the Trait that is given for it.
    pub fn push(&mut self, who: Id, target: Id, [using, with]: [Trait; 2], modifier: i16, log: &mut Log) -> Result {
        self.check_match(who, target, "push")?;
        let mut check =
            Check::action(who, using, Purpose::Oppose { other: target, with, stake: Stake::Push }, modifier);
        check.modifiers = check.modifiers.when(self.get(who)?.stats.ran, RUNNING_PUSH, "a run-up");
        self.spend_action(who, log)?;
        self.attempt(check, log)
    }

    pub fn finish_push(&mut self, who: Id, target: Id, outcome: Outcome, log: &mut Log) -> Result {
        if !outcome.is_success() {
            return Ok(());
        }
        let is_larger = self.current(who)?.scale() > self.current(target)?.scale();
        log.push(Event::Pushed(target, Inches((1 + u16::from(outcome.has_raise())) * (1 + u16::from(is_larger)))));
        let roll = CalledRoll {
            using: vec![Trait::ATHLETICS],
            by: outcome.has_raise().then_some(Amount::Fixed(PUSHED_HARD)),
            failure: vec![Action::Mark(State::Prone)],
            ..CalledRoll::default()
        };
        self.call_for(Firing::new(Name::fixed("the push"), who).on(target), roll.into(), log)
    }

    pub fn escape(&mut self, who: Id, by_strength: bool, modifier: i16, log: &mut Log) -> Result {
        let one = self.get(who)?;
        if one.stats.states.restraint == Restraint::Free {
            refuse!("{} is neither Entangled nor Bound", one.name);
        }
        let pinner = one
            .stats
            .states
            .held_by
            .filter(|&holder| self.situation(holder).is_ok_and(|holder| holder.has(Feature::Pins)));
        self.spend_action(who, log)?;
        if let Some(other) = pinner {
            let purpose = Purpose::Oppose { other, with: Trait::STRENGTH, stake: Stake::BreakPin };
            return self.attempt(Check::action(who, Trait::STRENGTH, purpose, modifier), log);
        }
        let check =
            Check::action(who, if by_strength { Trait::STRENGTH } else { Trait::ATHLETICS }, Purpose::Escape, modifier);
        self.attempt(
            Check { modifiers: check.modifiers.when(by_strength, ESCAPING_BY_STRENGTH, "by force"), ..check },
            log,
        )
    }

    pub fn finish_escape(&mut self, who: Id, outcome: Outcome, log: &mut Log) -> Result {
        let States { restraint, held_by, .. } = &mut self.stats_mut(who)?.states;
        let was = if *restraint == Restraint::Bound { State::Bound } else { State::Entangled };
        if !outcome.is_success() {
            log.push(Event::Remains(who, was));
            return Ok(());
        }
        log.push(Event::Recovered(who, was));
        *restraint = if was == State::Bound && !outcome.has_raise() { Restraint::Entangled } else { Restraint::Free };
        if *restraint == Restraint::Entangled {
            log.push(Event::Remains(who, State::Entangled));
        } else {
            *held_by = None;
        }
        Ok(())
    }
}
