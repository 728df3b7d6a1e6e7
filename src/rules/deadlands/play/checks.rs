//! A Trait or Aptitude roll from start to finish: the dice, any chips, then what it was for.

use crate::{
    dice::Dice,
    engine::{
        Id, LastRoll, Modifiers, Name, Result, Rules, Side, Sum, TableEvent, Typed, abilities::Tally, narrow, refuse,
    },
    rules::deadlands::{
        Deadlands, Log,
        model::{
            Ask, BestDie, Check, ChipColour, ChipHolder, DicePool, Event, FAIR, Purpose, Quantity, Raises, Reason,
            Roll, SpentOn, Task, Trait,
        },
    },
};

const UNSKILLED: i32 = -4;

impl Deadlands {
    /// Makes the check for an Aptitude. One that the tables do not place is taken to go with Smarts.
    pub fn aptitude_check(&self, who: Id, aptitude: Name, purpose: Purpose) -> Check {
        let using = self.charts.trait_of(&aptitude).unwrap_or(Trait::Smarts);
        Check { aptitude: Some(aptitude), ..Check::of_trait(who, using, purpose) }
    }

    /// Puts a check on the agenda.
    pub fn attempt(&mut self, check: Check) {
        let who = check.who;
        let using = check.using;
        let aptitude = ["shootin", "fightin", "dodge"]
            .into_iter()
            .find(|known| check.aptitude.as_ref().is_some_and(|own| own.is(known)));
        self.agenda.ask(Ask::Roll(check));
        if let Some(aptitude) = aptitude {
            self.need(who, aptitude);
        }
        self.need(who, <&str>::from(using));
    }

    pub fn wound_penalty(&self, who: Id) -> i32 {
        self.roster()
            .find(who)
            .and_then(|one| self.charts.wound(one.stats.body.worst()))
            .map_or(0, |row| row.penalty.into())
    }

    pub fn dice_for(&self, check: &Check) -> Result<(DicePool, Modifiers)> {
        let sheet = &self.get(check.who)?.stats.sheet;
        let mut pool = sheet.pool(check.using);
        let aptitude = check.aptitude.as_ref().map(|name| sheet.aptitudes.get(name).copied().unwrap_or_default());
        if let Some(aptitude) = aptitude {
            pool.count = aptitude.level.max(1);
            pool.die = aptitude.die.unwrap_or(pool.die);
        }
        let is_unskilled = aptitude.is_some_and(|aptitude| aptitude.level == 0);
        let modifiers = Tally::default()
            .with(pool.bonus, "")
            .because(Reason::Unskilled, if is_unskilled { UNSKILLED } else { 0 }, "unskilled")
            .because(Reason::Wounds, self.wound_penalty(check.who), "wounds")
            .and(&check.modifiers);
        let quantity = if matches!(check.purpose, Purpose::Attack(_)) { Quantity::Attack } else { Quantity::Check };
        Ok((pool, check.situation().modify(self, quantity, modifiers)))
    }

    /// Gives a check's TN. A roll that is read off a table has none.
    pub fn tn_for(&self, check: &Check) -> Option<i32> {
        match &check.purpose {
            Purpose::Plain { tn } | Purpose::Stun { tn } | Purpose::Recover { tn } => Some((*tn).into()),
            Purpose::Attack(strike) => Some(self.tn_to_hit(check.who, strike).total()),
            Purpose::Quickness | Purpose::Vamoose(_) => None,
        }
    }

    pub fn succeeds(&self, roll: &Roll) -> Option<Raises> {
        roll.dice.against(self.tn_for(&roll.check).unwrap_or(roll.dice.total()))
    }

    pub fn roll(&mut self, check: Check, typed: Option<Typed>, log: &mut Log) -> Result {
        let (pool, modifiers) = self.dice_for(&check)?;
        let dice = BestDie::of(pool, modifiers, typed, &mut self.table.source)?;
        let tn = self.tn_for(&check).map(narrow);
        log.push(Event::Rolled { who: check.who, deed: check.deed(), using: check.name(), dice: dice.clone(), tn });
        if let Purpose::Attack(strike) = &check.purpose
            && let Some(event) = TableEvent::defended(strike.target, "TN", self.tn_bonus(check.who, strike))
        {
            log.table(event);
        }
        self.offer_chips(Roll { check, dice });
        Ok(())
    }

    fn offer_chips(&mut self, roll: Roll) {
        self.record_last_roll(&roll);
        if self.spendable(roll.check.who).iter().any(|&colour| !roll.dice.bust || colour == ChipColour::Legend) {
            self.agenda.ask(Ask::RollChip(roll));
        } else {
            self.agenda.plan(Task::Settle(roll));
        }
    }

    pub fn record_last_roll(&mut self, roll: &Roll) {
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

    pub fn chip_on_roll(&mut self, roll: Roll, colour: ChipColour, reroll: bool, log: &mut Log) -> Result {
        let who = roll.check.who;
        let reroll = reroll || roll.dice.bust;
        if reroll && colour != ChipColour::Legend {
            refuse!("only a Legend chip buys a reroll, which is the only cure for a bust");
        }
        self.spend_chip(who, colour, if reroll { SpentOn::Reroll } else { SpentOn::Die }, log)?;
        if colour == ChipColour::Red && self.roster().side(who) == Side::Party {
            self.draw_chip(ChipHolder::Marshal, None, log)?;
        }
        self.agenda.ask(if reroll { Ask::Roll(roll.check) } else { Ask::ChipDie(roll, colour) });
        Ok(())
    }

    pub fn roll_chip_die(&mut self, mut roll: Roll, colour: ChipColour, typed: Option<Typed>, log: &mut Log) -> Result {
        let die = Dice::of(1, self.dice_for(&roll.check)?.0.die);
        let sum = Sum::of(typed, Modifiers::default(), || die.roll_acing(&mut self.table.source))?;
        roll.dice = roll.dice.with_chip(colour, sum.total());
        let total = narrow(roll.dice.total());
        let tn = self.tn_for(&roll.check).map(narrow);
        let attacking = matches!(roll.check.purpose, Purpose::Attack(_));
        log.push(Event::ChipDie { who: roll.check.who, attacking, sum, total, tn });
        self.offer_chips(roll);
        Ok(())
    }

    /// Applies what a finished roll was for.
    pub fn settle(&mut self, roll: Roll, log: &mut Log) -> Result {
        self.record_last_roll(&roll);
        let who = roll.check.who;
        let success = self.succeeds(&roll).is_some();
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
