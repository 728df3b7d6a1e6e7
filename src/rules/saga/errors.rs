//! Errors: what a natural 1 lets the other side buy. The tables are in `assets/saga-errors.json`.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, Serialize};

use super::{
    Event, Log, Saga,
    action_dice::{ActionDice, Purse},
    agenda::{Ask, Task},
    check::{Purpose, Roll},
    event::Spent,
    harm::Hit,
    weapon::{Condition, Weapon, unarmed},
};
use crate::{
    dice::{Dice, Die},
    engine::{Id, Modifiers, Result, Rules, Side, Sum, Typed, refuse},
};

/// Each table's rows, for one die and up. A scenario plays every row, so it cannot be unreadable.
static TABLES: LazyLock<BTreeMap<String, Vec<Row>>> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../../assets/saga-errors.json")).unwrap_or_default());

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    pub text: String,
    /// Empty where the tracker, having no map, holds nothing to change.
    effects: Vec<Consequence>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Consequence {
    Fail,
    Prone,
    Step,
    Weapon(Condition),
    /// The weapon's damage, to the one using it.
    Wielder(Share),
    Bystander(Share),
    Stun(Dice),
}

/// How much of a damage roll someone takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Share {
    Full,
    Double,
    /// Half, and at least 1.
    Half,
    /// Half, from an area attack that missed.
    Splash,
}

impl Share {
    pub fn of(self, total: i32) -> i32 {
        match self {
            Self::Full => total,
            Self::Double => total * 2,
            Self::Half => (total / 2).max(1),
            Self::Splash => total / 2,
        }
    }
}

/// Who made the error, and with what.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Slip {
    pub who: Id,
    pub weapon: Weapon,
}

impl Roll {
    pub fn error_table(&self) -> &'static [Row] {
        let name = match &self.check.purpose {
            Purpose::Attack(strike) if strike.area => "area",
            Purpose::Attack(strike) => strike.weapon.stats.kind.into(),
            _ => "skill",
        };
        TABLES.get(name).map_or(&[], Vec::as_slice)
    }
}

impl Saga {
    /// The GM for the party's errors. For a foe's, the defender, or else the player with most dice.
    pub(super) fn error_payer(&self, roll: &Roll) -> Option<Purse> {
        let party = self.roster().iter().filter(|one| one.side == Side::Party && !one.away);
        let attacked = |id| matches!(&roll.check.purpose, Purpose::Attack(strike) if strike.targets.contains(&id));
        let payer = match self.roster().side(roll.check.who) {
            Side::Party => Purse::Gm,
            Side::Foe => Purse::Of(party.rev().max_by_key(|one| (attacked(one.id), one.stats.action_dice))?.id),
        };
        (self.dice_in(payer) > ActionDice(0)).then_some(payer)
    }

    pub(super) fn activate_error(&mut self, dice: ActionDice, by: Option<Id>, log: &mut Log) -> Result {
        let Ask::Error(mut roll) = self.agenda.take_question()? else { refuse!("no natural 1 is waiting") };
        let (who, table) = (roll.check.who, roll.error_table());
        let Some(row) = usize::from(dice.0).checked_sub(1).and_then(|row| table.get(row)) else {
            refuse!("this error takes 1 to {} Action Dice", table.len());
        };
        let named = by.map(|by| self.get(by).map(|one| one.purse())).transpose()?;
        let Some(payer) = named.or(self.error_payer(&roll)) else { refuse!("nobody has an Action Die to spend on it") };
        self.pay(payer, dice, Spent::Error, log)?;
        log.push(Event::Error(row.text.clone()));

        let weapon = if let Purpose::Attack(strike) = &roll.check.purpose { strike.weapon.clone() } else { unarmed() };
        roll.decided = row.effects.contains(&Consequence::Fail).then_some(false);
        let slip = Slip { who, weapon };
        self.agenda.plan_each(row.effects.iter().map(|effect| Task::Consequence(slip.clone(), effect.clone())));
        self.agenda.plan(Task::Verdict(roll));
        Ok(())
    }

    pub(super) fn suffer(&mut self, slip: Slip, consequence: Consequence, log: &mut Log) -> Result {
        let who = slip.who;
        match consequence {
            Consequence::Fail => {}
            Consequence::Prone => self.stats_mut(who)?.prone = true,
            Consequence::Step => self.step_down(who, 1, log)?,
            Consequence::Weapon(condition) => self.set_condition(who, &slip.weapon.name, condition, log)?,
            Consequence::Wielder(share) => self.stray(&slip, who, share),
            Consequence::Bystander(share) => self.agenda.ask(Ask::Adjacent(slip, share)),
            Consequence::Stun(dice) => self.agenda.plan(Task::Damage(Hit::direct(who, Share::Full, dice, true))),
        }
        Ok(())
    }

    fn stray(&mut self, slip: &Slip, victim: Id, share: Share) {
        self.agenda.plan(Task::Damage(Hit::direct(victim, share, slip.weapon.stats.damage.clone(), false)));
    }

    pub(super) fn choose_bystander(&mut self, slip: Slip, share: Share, among: Vec<Id>, log: &mut Log) {
        match among.as_slice() {
            [] => log.push(Event::Scenery),
            [only] => self.stray(&slip, *only, share),
            _ => self.agenda.ask(Ask::Bystander(slip, share, among)),
        }
    }

    pub(super) fn roll_bystander(
        &mut self,
        slip: &Slip,
        share: Share,
        among: &[Id],
        typed: Option<Typed>,
        log: &mut Log,
    ) -> Result {
        let dice = Dice::of(1, Die::with_sides(among.len().min(100)).unwrap_or(Die::D4));
        let sum = Sum::of(typed, Modifiers::default(), || dice.roll(&mut self.table.source))?;
        let Some(&victim) = usize::try_from(sum.total() - 1).ok().and_then(|index| among.get(index)) else {
            refuse!("there are {} bystanders, counted from 1", among.len());
        };
        log.push(Event::Bystander { victim, sum });
        self.stray(slip, victim, share);
        Ok(())
    }
}
