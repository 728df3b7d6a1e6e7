//! A Trait or Aptitude roll from start to finish: the dice, any chips, then what it was for.

use serde::{Deserialize, Serialize};

use super::{
    Deadlands, Event, Log,
    agenda::{Ask, Task},
    attack::Strike,
    character::{Pool, Trait},
    chips::{Colour, Hand},
    event::{Bought, Deed},
};
use crate::{
    dice::{Dice, Throw, Throws},
    engine::{Id, LastRoll, Modifiers, Name, Result, Rules, Side, Sum, Typed, count, narrow, refuse},
};

count!(Raises, "raise", "raises");

pub const FAIR: i16 = 5;
const RAISE: i32 = 5;
const UNSKILLED: i32 = -4;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    pub who: Id,
    pub using: Trait,
    pub aptitude: Option<Name>,
    pub purpose: Purpose,
    /// Those of the situation. The roller's own are added when the dice are rolled.
    pub modifiers: Modifiers,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Purpose {
    Plain {
        tn: i16,
    },
    Quickness,
    Attack(Strike),
    /// Against this attack roll.
    Vamoose(Box<Roll>),
    Stun {
        tn: i16,
    },
    Recover {
        tn: i16,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roll {
    pub check: Check,
    pub dice: Best,
}

/// The best of some dice, with what is added to it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Best {
    /// Empty when the table rolled.
    pub throws: Throws,
    pub best: i16,
    pub bust: bool,
    pub modifiers: Modifiers,
}

pub fn is_bust(ones: usize, of: Pool) -> bool {
    ones * 2 > of.count.into()
}

impl Best {
    pub fn of(
        pool: Pool,
        modifiers: Modifiers,
        typed: Option<Typed>,
        source: &mut crate::dice::Source,
    ) -> Result<Self> {
        let at_table = |best, bust, modifiers| Self { throws: Throws::default(), best, bust, modifiers };
        Ok(match typed {
            Some(Typed::Rolled(0)) => refuse!("a die shows at least 1; `total bust` is a bust"),
            // If the best die shows 1, they all do.
            Some(Typed::Rolled(best)) => at_table(best, best == 1, modifiers),
            Some(Typed::Total(total)) => at_table(total, false, Modifiers::default()),
            Some(Typed::Botch) => at_table(1, true, modifiers),
            None => {
                let throws = Dice::of(pool.count, pool.die).roll_acing(source)?;
                let ones = throws.iter().filter(|throw| throw.total() == 1).count();
                Self {
                    best: narrow(throws.iter().map(Throw::total).max().unwrap_or(0)),
                    bust: is_bust(ones, pool),
                    throws,
                    modifiers,
                }
            }
        })
    }

    pub fn total(&self) -> i32 {
        i32::from(self.best) + self.modifiers.total()
    }

    /// A white chip's die joins the others. Any other's is added to the best.
    pub fn with_chip(self, colour: Colour, showing: i32) -> Self {
        match colour {
            Colour::White => Self { best: self.best.max(narrow(showing)), ..self },
            _ => Self { modifiers: self.modifiers.with(showing, "chip"), ..self },
        }
    }

    /// `None` for a failure or a bust.
    pub fn against(&self, tn: i32) -> Option<Raises> {
        (!self.bust && self.total() >= tn).then(|| Raises(((self.total() - tn) / RAISE).min(u8::MAX.into()) as u8))
    }
}

impl Check {
    pub fn of_trait(who: Id, using: Trait, purpose: Purpose) -> Self {
        Self { who, using, aptitude: None, purpose, modifiers: Modifiers::default() }
    }

    pub fn name(&self) -> Name {
        self.aptitude.clone().unwrap_or(Name::fixed(self.using.into()))
    }

    pub fn deed(&self) -> Deed {
        match &self.purpose {
            Purpose::Plain { .. } | Purpose::Quickness => Deed::Rolls,
            Purpose::Attack(strike) => Deed::Attacks { target: strike.target, weapon: strike.weapon.name.clone() },
            Purpose::Vamoose(_) => Deed::Vamooses,
            Purpose::Stun { .. } => Deed::ResistsStun,
            Purpose::Recover { .. } => Deed::Recovers,
        }
    }
}

impl Deadlands {
    /// An Aptitude that the tables do not place is taken to go with Smarts.
    pub(super) fn aptitude_check(&self, who: Id, aptitude: Name, purpose: Purpose) -> Check {
        let using = self.charts.trait_of(&aptitude).unwrap_or(Trait::Smarts);
        Check { aptitude: Some(aptitude), ..Check::of_trait(who, using, purpose) }
    }

    pub(super) fn attempt(&mut self, check: Check) {
        let (who, using) = (check.who, check.using);
        let aptitude = ["shootin", "fightin", "dodge"]
            .into_iter()
            .find(|known| check.aptitude.as_ref().is_some_and(|own| own.is(known)));
        self.agenda.ask(Ask::Roll(check));
        aptitude.into_iter().chain([using.into()]).for_each(|key| self.need(who, key));
    }

    pub(super) fn wound_penalty(&self, who: Id) -> i32 {
        self.roster()
            .find(who)
            .and_then(|one| self.charts.wound(one.stats.body.worst()))
            .map_or(0, |row| row.penalty.into())
    }

    pub(super) fn dice_for(&self, check: &Check) -> Result<(Pool, Modifiers)> {
        let sheet = &self.get(check.who)?.stats.sheet;
        let mut pool = sheet.pool(check.using);
        let aptitude = check.aptitude.as_ref().map(|name| sheet.aptitudes.get(name).copied().unwrap_or_default());
        if let Some(aptitude) = aptitude {
            (pool.count, pool.die) = (aptitude.level.max(1), aptitude.die.unwrap_or(pool.die));
        }
        let modifiers = Modifiers::default()
            .with(pool.bonus, "")
            .when(aptitude.is_some_and(|aptitude| aptitude.level == 0), UNSKILLED, "unskilled")
            .with(self.wound_penalty(check.who), "wounds")
            .and(&check.modifiers);
        Ok((pool, modifiers))
    }

    /// `None` for a roll that is read off a table.
    pub(super) fn tn_for(&self, check: &Check) -> Option<i32> {
        match &check.purpose {
            Purpose::Plain { tn } | Purpose::Stun { tn } | Purpose::Recover { tn } => Some((*tn).into()),
            Purpose::Attack(strike) => Some(self.tn_to_hit(strike).total()),
            Purpose::Quickness | Purpose::Vamoose(_) => None,
        }
    }

    pub(super) fn succeeds(&self, roll: &Roll) -> Option<Raises> {
        roll.dice.against(self.tn_for(&roll.check).unwrap_or(roll.dice.total()))
    }

    pub(super) fn roll(&mut self, check: Check, typed: Option<Typed>, log: &mut Log) -> Result {
        let (pool, modifiers) = self.dice_for(&check)?;
        let dice = Best::of(pool, modifiers, typed, &mut self.table.source)?;
        let tn = self.tn_for(&check).map(narrow);
        log.push(Event::Rolled { who: check.who, deed: check.deed(), using: check.name(), dice: dice.clone(), tn });
        self.offer_chips(Roll { check, dice });
        Ok(())
    }

    fn offer_chips(&mut self, roll: Roll) {
        self.record(&roll);
        if self.spendable(roll.check.who).iter().any(|&colour| !roll.dice.bust || colour == Colour::Legend) {
            self.agenda.ask(Ask::RollChip(roll));
        } else {
            self.agenda.plan(Task::Settle(roll));
        }
    }

    pub(super) fn record(&mut self, roll: &Roll) {
        if matches!(roll.check.purpose, Purpose::Plain { .. } | Purpose::Attack(_) | Purpose::Quickness) {
            let raises = self.succeeds(roll);
            let outcome = if roll.dice.bust {
                "bust"
            } else if raises.is_some() {
                "success"
            } else {
                "failure"
            };
            let more = vec![("tn".into(), narrow(self.tn_for(&roll.check).unwrap_or(FAIR.into())))];
            self.table.last_roll =
                Some(LastRoll { more, ..LastRoll::new(roll.dice.total(), outcome, raises.unwrap_or_default().0) });
        }
    }

    pub(super) fn chip_on_roll(&mut self, roll: Roll, colour: Colour, reroll: bool, log: &mut Log) -> Result {
        let (who, reroll) = (roll.check.who, reroll || roll.dice.bust);
        if reroll && colour != Colour::Legend {
            refuse!("only a Legend chip buys a reroll, which is the only cure for a bust");
        }
        self.spend_chip(who, colour, if reroll { Bought::Reroll } else { Bought::Die }, log)?;
        if colour == Colour::Red && self.roster().side(who) == Side::Party {
            self.draw_chip(Hand::Marshal, None, log)?;
        }
        self.agenda.ask(if reroll { Ask::Roll(roll.check) } else { Ask::ChipDie(roll, colour) });
        Ok(())
    }

    pub(super) fn roll_chip_die(
        &mut self,
        mut roll: Roll,
        colour: Colour,
        typed: Option<Typed>,
        log: &mut Log,
    ) -> Result {
        let die = Dice::of(1, self.dice_for(&roll.check)?.0.die);
        let sum = Sum::of(typed, Modifiers::default(), || die.roll_acing(&mut self.table.source))?;
        roll.dice = roll.dice.with_chip(colour, sum.total());
        let (total, tn) = (narrow(roll.dice.total()), self.tn_for(&roll.check).map(narrow));
        let attacking = matches!(roll.check.purpose, Purpose::Attack(_));
        log.push(Event::ChipDie { who: roll.check.who, attacking, sum, total, tn });
        self.offer_chips(roll);
        Ok(())
    }

    /// The roll stands: applies what it was for.
    pub(super) fn settle(&mut self, roll: Roll, log: &mut Log) -> Result {
        self.record(&roll);
        let (who, success) = (roll.check.who, self.succeeds(&roll).is_some());
        match roll.check.purpose {
            Purpose::Plain { .. } => Ok(()),
            Purpose::Quickness => self.take_quickness(who, &roll.dice, log),
            Purpose::Attack(_) => self.offer_vamoose(roll),
            Purpose::Vamoose(attack) => self.finish_vamoose(*attack, &roll.dice, log),
            Purpose::Stun { .. } | Purpose::Recover { .. } => {
                let recovering = matches!(roll.check.purpose, Purpose::Recover { .. });
                let character = self.stats_mut(who)?;
                character.stunned = if recovering { !success } else { character.stunned || !success };
                character.unconscious |= roll.dice.bust;
                if recovering || !success {
                    log.push(Event::Stun { who, stunned: character.stunned, unconscious: roll.dice.bust });
                }
                self.drop_out_if_down(who)
            }
        }
    }
}
