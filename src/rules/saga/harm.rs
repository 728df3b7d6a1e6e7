//! Damage: shields, Damage Reduction, the threshold, the Condition Track and death.

use serde::{Deserialize, Serialize};

use super::{
    Event, Log, Saga,
    action_dice::{ActionDice, Paid, Use},
    agenda::{Ask, Task},
    character::{Character, HitPoints, Step},
    errors::Share,
    event::Spent,
};
use crate::{
    dice::Dice,
    engine::{Id, Modifiers, Result, Round, Rounds, Rules, Sum, Typed, narrow, refuse},
};

const SHIELD_LOSS: u8 = 5;
const UNTIL_CRISIS: Rounds = Rounds(10);

/// Damage that is still to be rolled, once for all who take it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hit {
    /// The attacker, who may boost it.
    pub by: Option<Id>,
    pub first: (Id, Share),
    pub others: Vec<(Id, Share)>,
    pub dice: Dice,
    pub stun: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blow {
    pub target: Id,
    pub rolled: i16,
    pub share: Share,
    pub stun: bool,
}

/// A blow on its way through its target's protection.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Impact {
    pub blow: Blow,
    pub protection: Modifiers,
    /// What is set against the threshold.
    pub through: i16,
    pub threshold: i16,
    pub hp_left: HitPoints,
}

impl Hit {
    pub fn direct(target: Id, share: Share, dice: Dice, stun: bool) -> Self {
        Self { by: None, first: (target, share), others: Vec::new(), dice, stun }
    }

    pub fn about(&self) -> Id {
        self.first.0
    }
}

impl Impact {
    pub fn reaches_threshold(&self) -> bool {
        self.through > 0 && self.through >= self.threshold
    }

    pub fn floors(&self) -> bool {
        self.through > 0 && self.hp_left == HitPoints(0)
    }
}

impl Character {
    /// Shields, then Damage Reduction.
    pub fn impact(&self, blow: Blow) -> Impact {
        let damage = blow.share.of(blow.rolled.into());
        let shielded = damage.min(self.sr.into());
        let reduced = (damage - shielded).min(self.sheet.dr.into());
        let through = damage - shielded - reduced;
        Impact {
            blow,
            protection: Modifiers::default().with(-shielded, "shields").with(-reduced, "DR"),
            through: narrow(through),
            threshold: narrow(self.threshold()),
            hp_left: HitPoints::of(self.hp.get() - if blow.stun { through / 2 } else { through }),
        }
    }
}

impl Saga {
    pub(super) fn start_damage(&mut self, hit: Hit, log: &mut Log) -> Result {
        if hit.by.is_none() {
            log.push(Event::Struck(hit.about()));
        }
        match hit.dice.bonus() {
            _ if !hit.dice.is_fixed() => self.agenda.ask(Ask::Damage(hit)),
            ..0 if hit.by.is_none() => refuse!("damage cannot be negative; `heal` gives hit points back"),
            total => self.land(&hit, total.into()),
        }
        Ok(())
    }

    pub(super) fn roll_damage(&mut self, hit: Hit, typed: Option<Typed>, log: &mut Log) -> Result {
        let sum =
            Sum::of(typed, Modifiers::default().with(hit.dice.bonus(), ""), || hit.dice.roll(&mut self.table.source))?;
        log.push(Event::DamageRolled(sum.clone()));
        self.table.last_damage = Some(narrow(hit.first.1.of(sum.total())));
        if hit.by.is_some_and(|by| self.has_die(by)) {
            self.agenda.ask(Ask::BoostDamage(hit, sum));
        } else {
            self.land(&hit, sum.total());
        }
        Ok(())
    }

    pub(super) fn boost_damage(&mut self, log: &mut Log) -> Result {
        let Ask::BoostDamage(hit @ Hit { by: Some(who), .. }, sum) = self.agenda.take_question()? else {
            refuse!("no damage is waiting to be boosted");
        };
        self.pay_one(who, Spent::Damage, log)?;
        self.agenda.ask(Ask::DamageDie(hit, sum, Paid { who, dice: ActionDice::ONE, used: Use::Damage }));
        Ok(())
    }

    pub(super) fn land(&mut self, hit: &Hit, total: i32) {
        let rolled = narrow(total.max(0));
        // For an area the report has the whole roll, before anyone's half.
        self.table.last_damage =
            Some(if hit.first.1 == Share::Splash { rolled } else { narrow(hit.first.1.of(rolled.into())) });
        for &(target, share) in hit.others.iter().rev().chain([&hit.first]) {
            self.agenda.plan(Task::Hurt(Blow { target, rolled, share, stun: hit.stun }));
            if !self.roster().is(target, |one| one.stats.sheet.knows_threshold()) {
                self.need(target, "fortitude");
            }
            self.need(target, "hp");
        }
    }

    pub(super) fn hurt(&mut self, blow: Blow, log: &mut Log) -> Result {
        let (who, damage) = (blow.target, blow.share.of(blow.rolled.into()));
        let target = self.stats_mut(who)?;
        if target.dead {
            log.note(who, "is already dead");
            return Ok(());
        }
        let impact = target.impact(blow);
        target.hp = impact.hp_left;
        let (severe, floored) = (impact.reaches_threshold(), impact.floors());
        log.push(Event::Hurt(impact));
        if target.sr > 0 && damage > target.sr.into() {
            target.sr = target.sr.saturating_sub(SHIELD_LOSS);
            log.push(Event::Shields { who, now: target.sr });
        }

        if !floored {
            return self.step_down(
                who,
                if !severe {
                    0
                } else if blow.stun {
                    2
                } else {
                    1
                },
                log,
            );
        }
        self.collapse(who, log)?;
        match severe && !blow.stun {
            true if self.check_force(who, true).is_ok() => self.agenda.ask(Ask::Death(who)),
            true => self.die(who, log)?,
            // The check after ten rounds could kill, and stun damage never does.
            false if blow.stun => self.stats_mut(who)?.crisis = None,
            false => {}
        }
        Ok(())
    }

    pub(super) fn step_down(&mut self, who: Id, steps: u8, log: &mut Log) -> Result {
        let character = self.stats_mut(who)?;
        let step = character.step.down(steps);
        if step != character.step {
            character.move_to(step);
            log.push(Event::Track { who, step, worse: true });
        }
        Ok(())
    }

    /// What comes of having no hit points.
    pub(super) fn collapse(&mut self, who: Id, log: &mut Log) -> Result {
        let crisis = self.table.round.max(Round(1)).after(UNTIL_CRISIS);
        self.stats_mut(who)?.crisis.get_or_insert(crisis);
        self.step_down(who, Step::UNCONSCIOUS.0, log)
    }

    pub(super) fn die(&mut self, who: Id, log: &mut Log) -> Result {
        let character = self.stats_mut(who)?;
        character.move_to(Step::UNCONSCIOUS);
        (character.dead, character.crisis) = (true, None);
        log.push(Event::Died(who));
        Ok(())
    }

    pub(super) fn cheat_death(&mut self, who: Id, log: &mut Log) -> Result {
        self.agenda.take_question()?;
        self.spend_force(who, true, log)?;
        log.push(Event::Spared(who));
        Ok(())
    }
}
