//! Attacks, up to the moment that damage is rolled.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    Combatant, Event, Log, Saga,
    agenda::Task,
    check::{Check, Purpose, Roll},
    errors::Share,
    event::Landing,
    harm::Hit,
    turns::Action,
    weapon::{Condition, Kind, Range, Weapon, unarmed},
};
use crate::engine::{Id, Modifiers, Name, Result, Rules, narrow, refuse};

const UNSTABLE: i32 = -5;
/// An area attack that totals less does nothing at all.
const LEAST_AREA_TOTAL: i32 = 10;

/// An attack as the GM declares it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub by: Id,
    pub targets: Vec<Id>,
    pub weapon: Option<Name>,
    pub range: Range,
    pub modifier: i16,
    pub area: bool,
    pub stun: bool,
}

/// An attack whose weapon has been settled.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strike {
    pub targets: Vec<Id>,
    pub weapon: Weapon,
    pub area: bool,
    pub stun: bool,
}

impl Strike {
    fn fizzles(&self, roll: &Roll) -> bool {
        self.area && roll.sum.total() < LEAST_AREA_TOTAL && roll.sum.natural() != Some(20)
    }

    pub fn hits(&self, roll: &Roll, target: &Combatant) -> bool {
        roll.hits(target.stats.reflex()) && !self.fizzles(roll)
    }

    pub fn landing(&self, roll: &Roll, target: &Combatant) -> Landing {
        match (self.hits(roll, target), self.area) {
            (true, false) if roll.sum.natural() == Some(20) => Landing::Critical,
            (true, _) => Landing::Hit,
            (false, true) if !self.fizzles(roll) => Landing::Half,
            (false, _) => Landing::Miss,
        }
    }
}

impl Landing {
    pub fn share(self) -> Option<Share> {
        match self {
            Self::Miss => None,
            Self::Half => Some(Share::Splash),
            Self::Hit => Some(Share::Full),
            Self::Critical => Some(Share::Double),
        }
    }
}

impl Saga {
    fn weapon_for(&self, attack: &Attack) -> Result<Weapon> {
        let attacker = self.get(attack.by)?;
        let weapon = attacker.chosen_weapon(attack.weapon.as_ref()).cloned().unwrap_or_else(unarmed);
        if !weapon.stats.condition.can_attack() {
            refuse!("{}'s {} is {}; `fix` mends it", attacker.name, weapon.name, weapon.stats.condition);
        }
        Ok(weapon)
    }

    pub(super) fn attack(&mut self, attack: Attack, log: &mut Log) -> Result {
        let weapon = self.weapon_for(&attack)?;
        let Attack { by, mut targets, range, modifier, area, stun, .. } = attack;
        self.spend_action(by, Action::Standard, log)?;
        let mut named = BTreeSet::new();
        targets.retain(|&target| named.insert(target));
        if let Some(&first) = targets.first() {
            self.table.roster.get_mut(by)?.remember_attack(first, &weapon.name);
        }
        let unstable = weapon.stats.condition.is_unstable();
        let modifiers = Modifiers::default()
            .with(range.penalty(), "range")
            .when(unstable, UNSTABLE, "unstable")
            .with(modifier, "GM");
        let area = area || targets.len() > 1 || weapon.stats.kind == Kind::Area;
        self.attempt(Check {
            who: by,
            purpose: Purpose::Attack(Strike { targets: targets.clone(), weapon, area, stun }),
            modifiers,
        });
        targets.into_iter().for_each(|target| self.need(target, "reflex"));
        Ok(())
    }

    /// Each ready member of a group attacks one of the targets, who take turns.
    pub(super) fn mob(&mut self, group: &[Id], plan: &Attack) -> Result {
        let ready =
            group.iter().filter(|&&id| self.roster().is(id, |one| one.is_standing() && one.stats.actions.standard));
        let each = ready.zip(plan.targets.iter().cycle()).map(|(&by, &target)| Attack {
            by,
            targets: vec![target],
            ..plan.clone()
        });
        let attacks: Vec<_> = each.filter(|attack| self.weapon_for(attack).is_ok()).collect();
        if attacks.is_empty() {
            refuse!("none of them is ready: each is down, has acted or cannot use the weapon");
        }
        self.agenda.plan_each(attacks.into_iter().map(Task::Attack));
        Ok(())
    }

    pub(super) fn attack_if_standing(&mut self, attack: Attack, log: &mut Log) -> Result {
        let standing = |id: &Id| self.roster().is(*id, Combatant::is_standing);
        if standing(&attack.by) && attack.targets.iter().all(standing) { self.attack(attack, log) } else { Ok(()) }
    }

    pub(super) fn hit_or_miss(&mut self, roll: &Roll, strike: &Strike, log: &mut Log) -> Result {
        let mut targets = Vec::new();
        for &target in &strike.targets {
            let one = self.get(target)?;
            let landing = strike.landing(roll, one);
            let natural = roll.sum.natural().filter(|face| matches!(face, 1 | 20)).map(narrow);
            log.push(Event::Landed {
                target,
                total: narrow(roll.sum.total()),
                natural,
                reflex: narrow(one.stats.reflex()),
                landing,
            });
            targets.extend(landing.share().map(|share| (target, share)));
        }
        if let Some((&first, others)) = targets.split_first() {
            let dice = strike.weapon.stats.damage.clone();
            self.agenda.plan(Task::Damage(Hit {
                by: Some(roll.check.who),
                first,
                others: others.to_vec(),
                dice,
                stun: strike.stun,
            }));
        }
        Ok(())
    }

    pub(super) fn fix(&mut self, who: Id, named: Option<&Name>, log: &mut Log) -> Result {
        let one = self.get(who)?;
        let mut faulty = one.weapons.iter().filter(|weapon| weapon.stats.condition != Condition::Ready);
        let Some(weapon) = faulty.find(|weapon| named.is_none_or(|name| *name == weapon.name)).cloned() else {
            refuse!("nothing is wrong with {}'s {}", one.name, named.map_or("weapons", |name| name));
        };
        match weapon.stats.condition.mended_by() {
            Some(action) => self.spend_action(who, action, log)?,
            None if self.table.round.has_begun() => log.note(who, "would need more than an action for that"),
            None => {}
        }
        self.set_condition(who, &weapon.name, Condition::Ready, log)
    }

    pub(super) fn set_condition(&mut self, who: Id, weapon: &Name, condition: Condition, log: &mut Log) -> Result {
        let until = (condition == Condition::Shaky).then_some(self.table.round.next());
        if let Some(profile) = self.table.roster.get_mut(who)?.weapon_mut(weapon) {
            (profile.condition, profile.shaky_until) = (condition, until);
            log.push(Event::Weapon { who, weapon: weapon.clone(), condition });
        }
        Ok(())
    }
}
