//! What a turn can be spent on besides attacking: Aim, Defend, reloading, Tests, Support and Conviction.

use serde::{Deserialize, Serialize};

use super::{
    Event, Log, Savage,
    agenda::Ask,
    check::{Check, Purpose, Stake},
    roll::Outcome,
    states::{Cause, TimedState},
    traits::Trait,
};
use crate::{
    dice::Die,
    engine::{Id, Modifiers, Name, Result, Rules, count, refuse},
};

count!(Conviction, "Conviction", "Conviction");

const MOST_SUPPORT: i8 = 4;

/// What someone has going for them, for a turn or so.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stance {
    /// Until their next turn starts.
    pub defending: bool,
    pub aim: Option<Aim>,
    /// For their next action, up to the end of their turn.
    pub support: i8,
    /// Conviction is spent and running, until their next turn starts.
    pub convinced: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Aim {
    /// Without one, it is good for any target.
    pub at: Option<Id>,
    /// The turn in which it must be used has started.
    pub due: bool,
}

impl Stance {
    pub fn support_bonus(self) -> i8 {
        self.support.min(MOST_SUPPORT)
    }
}

impl Savage {
    fn spend_turn(&mut self, who: Id, log: &mut Log) -> Result<&mut Stance> {
        self.spend_action(who, log)?;
        let own_turn = self.is_acting(who);
        let fighter = self.stats_mut(who)?;
        if own_turn {
            fighter.turn.taken = fighter.turn.taken.max(fighter.turn.declared);
        }
        Ok(&mut fighter.stance)
    }

    pub(super) fn aim(&mut self, who: Vec<Id>, at: Option<Id>, log: &mut Log) -> Result {
        log.push(Event::Aims { who: who.clone(), at });
        who.into_iter()
            .try_for_each(|id| self.spend_turn(id, log).map(|stance| stance.aim = Some(Aim { at, due: false })))
    }

    pub(super) fn defend(&mut self, who: Vec<Id>, log: &mut Log) -> Result {
        log.push(Event::Defends(who.clone()));
        who.into_iter().try_for_each(|id| self.spend_turn(id, log).map(|stance| stance.defending = true))
    }

    /// Without a weapon named, the one in hand if it needs it, or else the first that does.
    pub(super) fn reload(&mut self, who: &[Id], named: Option<&Name>, log: &mut Log) -> Result {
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

    pub(super) fn finish_test(&mut self, target: Id, lapse: TimedState, outcome: Outcome, log: &mut Log) -> Result {
        if outcome.is_success() {
            self.lapse(target, lapse, Cause::Test, log)?;
        }
        if outcome.has_raise() && self.get(target)?.is_standing() {
            self.stats_mut(target)?.shake();
            log.push(Event::Rattled(target));
        }
        Ok(())
    }

    pub(super) fn finish_support(&mut self, ally: Id, outcome: Outcome, log: &mut Log) -> Result {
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

    pub(super) fn spend_conviction(&mut self, who: Id, log: &mut Log) -> Result {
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

    /// When their turn starts. A Benny may keep it going.
    pub(super) fn conviction_runs_out(&mut self, who: Id, may_extend: bool, log: &mut Log) -> Result {
        if may_extend && self.purse(who).is_some() {
            self.agenda.ask(Ask::Conviction(who));
        } else {
            self.stats_mut(who)?.stance.convinced = false;
            log.push(Event::ConvictionEnds(who));
        }
        Ok(())
    }

    /// When the table rolls, it rolls this die too and counts it in.
    pub(super) fn conviction_die(&mut self, who: Id, by_program: bool) -> Result<Modifiers> {
        let rolls = by_program && self.get(who)?.stats.stance.convinced;
        let die = rolls.then(|| self.table.source.roll_acing(Die::D6)).transpose()?;
        Ok(Modifiers::default().with(die.map_or(0, |die| die.total()), "Conviction d6"))
    }
}

impl Check {
    /// The target resists with the attribute that the skill is linked to.
    pub fn test(who: Id, using: Trait, target: Id, against: Option<Trait>, lapse: TimedState, modifier: i16) -> Self {
        let with = against.unwrap_or_else(|| Trait::Attribute(using.linked()));
        Self::action(who, using, Purpose::Oppose { other: target, with, stake: Stake::Test(lapse) }, modifier)
    }
}
