//! What a turn can be spent on besides attacking: Aim, Defend, reloading, Tests, Support and Conviction.

use super::{options::Choices, situation::Situation};
use crate::{
    dice::Die,
    engine::{Id, Modifiers, Name, Result, Rules, refuse},
    rules::savage::{
        Log, Savage,
        model::{
            Aim, Ask, Check, Conviction, Event, Feature, Moment, Outcome, Quantity, RollKind, Spends, Stance,
            TimedState, TimerCause, Trait, TraitDie, Usage,
        },
    },
};

impl Savage {
    pub fn spend_turn(&mut self, who: Id, log: &mut Log) -> Result<&mut Stance> {
        self.spend_action(who, log)?;
        let own_turn = self.is_acting(who);
        let fighter = self.stats_mut(who)?;
        if own_turn {
            fighter.turn.taken = fighter.turn.taken.max(fighter.turn.declared);
        }
        Ok(&mut fighter.stance)
    }

    pub fn aim(&mut self, who: Vec<Id>, at: Option<Id>, log: &mut Log) -> Result {
        log.push(Event::Aims { who: who.clone(), at });
        who.into_iter()
            .try_for_each(|id| self.spend_turn(id, log).map(|stance| stance.aim = Some(Aim { at, due: false })))
    }

    pub fn defend(&mut self, who: Vec<Id>, log: &mut Log) -> Result {
        log.push(Event::Defends(who.clone()));
        who.into_iter().try_for_each(|id| self.spend_turn(id, log).map(|stance| stance.defending = true))
    }

    /// Reloads the named weapon, or else the one in hand if it needs it, or else the first that does.
    pub fn reload(&mut self, who: &[Id], named: Option<&Name>, log: &mut Log) -> Result {
        let mut reloads = Vec::new();
        for &id in who {
            let one = self.get(id)?;
            let mut meant = one.in_hand().into_iter().chain(one.weapons.iter());
            let low = meant.find(|weapon| named.is_none_or(|name| weapon.name == *name) && weapon.stats.can_reload());
            reloads.extend(low.map(|weapon| (id, weapon.name.clone())));
        }
        if reloads.is_empty() {
            refuse!("there is nothing to reload: only a weapon with `shots` that has been fired needs it");
        }
        for (who, weapon) in reloads {
            self.spend_action(who, log)?;
            if let Some(profile) = self.table.roster.get_mut(who)?.weapon_mut(&weapon) {
                profile.shots = Some(profile.capacity);
                log.push(Event::Reloaded { who, weapon, shots: profile.capacity });
            }
        }
        Ok(())
    }

    /// Gives the Trait that resists a Test, which is the skill's attribute unless an Edge offers another.
    pub fn resisting_trait(&self, tester: Id, using: &Trait, target: Id) -> Result<Trait> {
        let (usual, victim) = (Trait::Attribute(using.linked()), self.current(target)?);
        let rank = |of: &Trait| victim.rating(of).map(TraitDie::rank);
        let feints = *using == Trait::FIGHTING && self.situation(tester)?.has(Feature::Feints);
        let is_brute = *using == Trait::ATHLETICS && self.situation(target)?.has(Feature::Brute);
        Ok(match usual {
            _ if feints && rank(&Trait::SMARTS) <= rank(&usual) => Trait::SMARTS,
            _ if is_brute && rank(&Trait::STRENGTH) > rank(&usual) => Trait::STRENGTH,
            usual => usual,
        })
    }

    /// Applies a Test that `defence` has failed to resist.
    pub fn win_test(
        &mut self,
        defence: &Check,
        winner: Id,
        state: TimedState,
        outcome: Outcome,
        log: &mut Log,
    ) -> Result {
        let target = defence.who;
        let skill = defence.against().map(Trait::name);
        if skill.is_some_and(|skill| {
            self.is_spared(target, std::slice::from_ref(&skill), &Name::nearest_to(&skill.capitalised()), log)
        }) {
            return Ok(());
        }
        self.lapse(target, state, TimerCause::Test, log)?;
        if outcome.has_raise() && self.get(target)?.is_standing() {
            self.stats_mut(target)?.shake();
            log.push(Event::Rattled(target));
        }
        let winner = Situation {
            using: defence.against(),
            raise: outcome.has_raise(),
            ..self.situation(winner)?.with(Some(target))
        };
        self.set_off(winner.fire(Moment::WinsTest), log)
    }

    /// Rolls a Trait. With several allies it is Support with a die for each, which is a limited action.
    pub fn roll_for_action(&mut self, mut checks: Vec<Check>, choices: &Choices, log: &mut Log) -> Result {
        let Some(first) = checks.first() else { return Ok(()) };
        let (who, roller) = (first.who, self.rolling(first)?);
        choices.check(roller)?;
        if let Some(vehicle) = roller.other.filter(|other| other.is_vehicle() && first.kind() == RollKind::Test) {
            refuse!("{} is a vehicle; Test its driver instead", vehicle.name);
        }
        if checks.len() > 1 {
            let most = 1 + roller.amount(Quantity::SupportDice);
            if i32::try_from(checks.len()).is_ok_and(|count| count > most) {
                refuse!(
                    "{} can Support {} at once with {}",
                    roller.one.name,
                    if most > 1 { format!("{most} allies") } else { "one ally".into() },
                    first.using
                );
            }
            let limited = Usage { spends: Some(Spends::LimitedAction), ..Usage::default() };
            roller.check_usage(&Name::fixed("Supporting several"), &limited, &Default::default())?;
            let own_turn = self.is_acting(who);
            self.stats_mut(who)?.turn.used_limited_action |= own_turn;
        }
        // Out of turn it is a roll that the GM called for, and nothing to remark on.
        if first.is_action && self.is_acting(who) {
            self.spend_action(who, log)?;
        }
        for (name, usage) in &choices.0 {
            self.count_use(who, name, usage)?;
        }
        if checks.len() > 1 {
            self.attempt_volley(checks);
        } else if let Some(check) = checks.pop() {
            self.attempt(check, log)?;
        }
        Ok(())
    }

    pub fn finish_support(&mut self, ally: Id, outcome: Outcome, log: &mut Log) -> Result {
        let given = match outcome {
            Outcome::CriticalFailure => -2,
            Outcome::Failure => return Ok(()),
            Outcome::Success(_) => 1 + i8::from(outcome.has_raise()),
        };
        let stance = &mut self.stats_mut(ally)?.stance;
        stance.support = stance.support.saturating_add(given);
        log.push(Event::Supported { who: ally, now: stance.support_bonus() });
        Ok(())
    }

    pub fn spend_conviction(&mut self, who: Id, log: &mut Log) -> Result {
        let allowed = self.switches.conviction;
        let one = self.table.roster.get_mut(who)?;
        if !allowed {
            refuse!("Conviction is switched off; `option conviction=on` switches it on");
        } else if one.stats.stance.convinced {
            refuse!("{}'s Conviction is already running", one.name);
        } else if one.stats.conviction == Conviction(0) {
            refuse!("{} has no Conviction; `set` gives some, as `conviction=1`", one.name);
        }
        one.stats.conviction -= Conviction(1);
        one.stats.stance.convinced = true;
        log.push(Event::Convinced(who));
        Ok(())
    }

    /// Ends Conviction as a turn starts, or asks whether a Benny is to keep it going.
    pub fn conviction_runs_out(&mut self, who: Id, may_extend: bool, log: &mut Log) -> Result {
        if may_extend && self.purse(who).is_some() {
            self.agenda.ask(Ask::Conviction(who));
        } else {
            self.stats_mut(who)?.stance.convinced = false;
            log.push(Event::ConvictionEnds(who));
        }
        Ok(())
    }

    /// Rolls and adds Conviction's die. When the table rolls, it rolls this die too and counts it in.
    pub fn add_conviction(&mut self, to: Modifiers, who: Id, by_program: bool) -> Result<Modifiers> {
        let rolls = by_program && self.get(who)?.stats.stance.convinced;
        let die = rolls.then(|| self.table.source.roll_acing(Die::D6)).transpose()?;
        Ok(to.with(die.map_or(0, |die| die.total()), "Conviction d6"))
    }
}
