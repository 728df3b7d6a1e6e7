//! Attacks, up to the moment that damage is rolled.

use serde::{Deserialize, Serialize};

use super::{
    Combatant, Event, Log, Savage,
    agenda::Task,
    check::{Check, JOKER_BONUS, Purpose},
    fighter::Stat,
    harm::Hit,
    roll::Outcome,
    traits::{Attribute, Trait},
    weapon::{Cover, Inches, Range, Weapon, unarmed},
};
use crate::{
    dice::{Dice, Die},
    table::{Game, Id, Modifiers, Name, Result, refuse},
};

/// What the GM says about an attack.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tactics {
    pub weapon: Option<Name>,
    pub range: Option<Range>,
    pub distance: Option<Inches>,
    pub cover: Cover,
    pub modifier: i16,
    /// Lets an Extra Soak.
    pub soak: bool,
}

/// One attack whose weapon has been settled.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strike {
    pub by: Id,
    pub target: Id,
    pub weapon: Weapon,
    pub soak: bool,
}

/// A group's attacks that are still to be made.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mob {
    /// The next is last.
    attackers: Vec<Id>,
    /// The next is first.
    targets: Vec<Id>,
    tactics: Tactics,
    attacks: u16,
    hits: u16,
}

impl Tactics {
    fn weapon(&self, of: &Combatant) -> Weapon {
        of.chosen_weapon(self.weapon.as_ref()).cloned().unwrap_or_else(unarmed)
    }

    fn range(&self, weapon: &Weapon) -> Result<Range> {
        let (name, reach) = (&weapon.name, weapon.stats.reach);
        match (weapon.stats.range, self.distance) {
            (Some(brackets), Some(distance)) => match brackets.at(distance) {
                Some(range) => Ok(range),
                None => refuse!("{distance} is beyond Long range, which for {name} ends at {}", brackets.longest()),
            },
            (None, Some(distance)) if distance > reach => {
                refuse!("{distance} is too far: {name} has Reach {}", reach.0)
            }
            (None, _) if self.range > Some(Range::Short) => refuse!("{name} is a melee weapon, and has no range"),
            _ => Ok(self.range.unwrap_or_default()),
        }
    }
}

impl Savage {
    pub(super) fn attack(&mut self, by: Id, target: Id, tactics: &Tactics, log: &mut Log) -> Result {
        let weapon = tactics.weapon(self.get(by)?);
        let range = tactics.range(&weapon)?;
        self.spend_action(by, log)?;
        if !self.get(target)?.is_standing() {
            log.note(target, "is down or away");
        }
        let attacker = self.table.roster.get_mut(by)?;
        attacker.remember_attack(target, &weapon.name);
        attacker.stats.last_shot = (range, tactics.cover);

        let modifiers = Modifiers::default().with(range.penalty(), "range").with(tactics.cover.penalty(), "cover");
        let strike = Strike { by, target, weapon, soak: tactics.soak };
        self.strike(strike, modifiers.with(tactics.modifier, "GM"), true);
        Ok(())
    }

    fn strike(&mut self, strike: Strike, modifiers: Modifiers, is_action: bool) {
        let parried_by = (!strike.weapon.stats.is_ranged()).then_some(strike.target);
        let check = Check::free(strike.by, strike.weapon.stats.skill(), Purpose::Attack(strike));
        self.attempt(Check { modifiers, is_action, ..check });
        if let Some(target) = parried_by {
            self.agenda.plan(Task::Need(target, Stat::Parry));
        }
    }

    /// Those of a group who could attack now.
    pub(super) fn ready_to_mob(&self, group: &[Id]) -> Vec<Id> {
        let ready = |one: &Combatant| !one.away && one.stats.can_act() && !one.stats.hold && !one.stats.turn.is_spent();
        group.iter().copied().filter(|&id| self.roster().is(id, ready)).collect()
    }

    pub(super) fn mob(&mut self, group: &[Id], targets: Vec<Id>, tactics: Tactics, log: &mut Log) -> Result {
        let mut attackers = self.ready_to_mob(group);
        if attackers.is_empty() {
            refuse!("none of them is ready: each is down, Shaken, on Hold or has acted");
        } else if !targets.iter().any(|&id| self.roster().is(id, Combatant::is_standing)) {
            refuse!("none of the targets is standing");
        }
        // A refusal halfway through could not be answered, so it must come now.
        attackers.iter().try_for_each(|&id| tactics.range(&tactics.weapon(self.get(id)?)).map(drop))?;
        log.push(Event::Mob { attackers: attackers.clone(), targets: targets.clone() });
        attackers.reverse();
        self.agenda.plan(Task::Mob(Mob { attackers, targets, tactics, attacks: 0, hits: 0 }));
        Ok(())
    }

    /// The targets take the attacks in turn, for as long as they stand.
    pub(super) fn continue_mob(&mut self, mut mob: Mob, log: &mut Log) -> Result {
        mob.targets.retain(|&id| self.roster().is(id, Combatant::is_standing));
        let (Some(&target), Some(by)) = (mob.targets.first(), mob.attackers.pop()) else {
            log.push(Event::MobDone { attacks: mob.attacks, hits: mob.hits });
            return Ok(());
        };
        mob.attacks = mob.attacks.saturating_add(1);
        mob.targets.rotate_left(1);
        let tactics = mob.tactics.clone();
        self.agenda.plan(Task::Mob(mob));
        self.attack(by, target, &tactics, log)
    }

    pub(super) fn withdraw(&mut self, who: Id, foes: &[Id], log: &mut Log) -> Result {
        self.stir();
        log.push(Event::Withdraws(who));
        let mut strikes: Vec<Strike> = Vec::new();
        for foe in foes.iter().map(|&id| self.get(id)) {
            let foe = foe?;
            if foe.id == who {
                refuse!("{} cannot withdraw from themselves", foe.name);
            } else if foe.away || !foe.stats.can_act() {
                log.push(Event::NoFreeAttack(foe.id));
            } else if strikes.iter().all(|strike| strike.by != foe.id) {
                let mut held = foe.in_hand().into_iter().chain(foe.weapons.iter());
                let weapon = held.find(|weapon| !weapon.stats.is_ranged()).cloned().unwrap_or_else(unarmed);
                strikes.push(Strike { by: foe.id, target: who, weapon, soak: false });
            }
        }
        self.agenda.plan_each(strikes.into_iter().map(Task::Strike));
        Ok(())
    }

    pub(super) fn free_strike(&mut self, strike: Strike) -> Result {
        if self.get(strike.target)?.is_standing() {
            self.strike(strike, Modifiers::default(), false);
        }
        Ok(())
    }

    pub(super) fn hit_or_miss(&mut self, strike: &Strike, outcome: Outcome) -> Result {
        if !outcome.is_success() {
            return Ok(());
        }
        if let Some(Task::Mob(mob)) = self.agenda.next_task() {
            mob.hits = mob.hits.saturating_add(1);
        }
        let Strike { by, target, ref weapon, soak } = *strike;
        let (damage, raise) = (weapon.stats.damage.clone(), outcome.has_raise());
        let uses_strength = damage.strength;
        self.start_damage(Hit { by: Some(by), target, damage, raise, ap: weapon.stats.ap, soak, best: None });
        if uses_strength {
            self.agenda.plan(Task::Need(by, Stat::Trait(Trait::STRENGTH)));
        }
        Ok(())
    }

    /// Strength, then the weapon's dice, then a raise's bonus die; and what is added to them.
    pub(super) fn damage_dice(&self, hit: &Hit) -> Result<(Dice, Modifiers)> {
        let wielder = hit.by.filter(|_| hit.damage.strength).map(|by| self.get(by)).transpose()?;
        let strength = wielder.map(|one| one.stats.sheet.attribute(Attribute::Strength));
        let mut dice = strength.map_or_else(Dice::default, |strength| Dice::of(1, strength.die));
        dice = dice.and(&hit.damage.dice.without_bonus());
        if hit.raise {
            dice = dice.and(&Dice::of(1, Die::D6));
        }
        let modifiers = Modifiers::default()
            .with(hit.damage.dice.bonus(), "")
            .with(strength.map_or(0, |strength| strength.bonus), "Strength")
            .when(hit.by.is_some_and(|by| self.has_joker(by)), JOKER_BONUS, "Joker");
        Ok((dice, modifiers))
    }
}
