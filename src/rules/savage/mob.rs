//! A group attacking in one go, each with a roll of its own.

use serde::{Deserialize, Serialize};

use super::{Combatant, Event, Log, Savage, agenda::Task, tactics::AttackOptions};
use crate::engine::{Id, Result, Rules, refuse};

/// The attacks that are still to be made.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mob {
    /// The next is last.
    attackers: Vec<Id>,
    /// The next is first.
    targets: Vec<Id>,
    tactics: AttackOptions,
    attacks: u16,
    hits: u16,
}

impl Savage {
    pub(super) fn mob(&mut self, group: &[Id], targets: Vec<Id>, tactics: AttackOptions, log: &mut Log) -> Result {
        let ready = |one: &Combatant| !one.away && one.stats.can_act() && !one.stats.hold && !one.stats.turn.is_spent();
        let mut attackers: Vec<_> = group.iter().copied().filter(|&id| self.roster().is(id, ready)).collect();
        let Some(&target) = targets.iter().find(|&&id| self.roster().is(id, Combatant::is_standing)) else {
            refuse!("none of the targets is standing");
        };
        match attackers.iter().map(|&by| self.check_attack(by, target, &tactics)).min_by_key(Result::is_err) {
            Some(best) => best?,
            None => refuse!("none of them is ready: each is down, Shaken, Stunned, on Hold or has acted"),
        }
        log.push(Event::Mob { attackers: attackers.clone(), targets: targets.clone() });
        attackers.reverse();
        self.agenda.plan(Task::Mob(Mob { attackers, targets, tactics, attacks: 0, hits: 0 }.into()));
        Ok(())
    }

    fn check_attack(&self, by: Id, target: Id, tactics: &AttackOptions) -> Result {
        self.plan_attack(by, &[target], &tactics.weapon(self.get(by)?), tactics).map(drop)
    }

    /// The targets take the attacks in turn, for as long as they stand.
    pub(super) fn continue_mob(&mut self, mut mob: Box<Mob>, log: &mut Log) -> Result {
        mob.targets.retain(|&id| self.roster().is(id, Combatant::is_standing));
        let (Some(&target), Some(by)) = (mob.targets.first(), mob.attackers.pop()) else {
            log.push(Event::MobDone { attacks: mob.attacks, hits: mob.hits });
            return Ok(());
        };
        // A refusal halfway through could not be answered, so whoever cannot attack is passed over.
        if let Err(why) = self.check_attack(by, target, &mob.tactics) {
            log.note(by, format!("cannot attack: {why}"));
            self.agenda.plan(Task::Mob(mob));
            return Ok(());
        }
        mob.attacks = mob.attacks.saturating_add(1);
        mob.targets.rotate_left(1);
        let tactics = mob.tactics.clone();
        self.agenda.plan(Task::Mob(mob));
        self.attack(by, &[target], &tactics, log)
    }

    pub(super) fn count_mob_hit(&mut self, hit: bool) {
        if let Some(Task::Mob(mob)) = self.agenda.next_task() {
            mob.hits = mob.hits.saturating_add(hit.into());
        }
    }
}
