//! A Trait roll from start to finish: the roll, any rerolls, then what it was for.

use serde::{Deserialize, Serialize};

use super::{
    Event, Log, Savage,
    agenda::{Ask, Task},
    attack::Strike,
    event::Deed,
    fighter::{Health, Stat},
    harm::Harm,
    powers::Casting,
    roll::{Fumble, Outcome, TN, TraitDice, TraitRoll},
    traits::Trait,
};
use crate::{
    dice::Die,
    table::{Game, Id, LastRoll, Modifiers, Result, Typed, narrow, refuse},
};

pub const JOKER_BONUS: i32 = 2;
const UNSKILLED: i32 = -2;
const RUNNING: i32 = -2;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    pub who: Id,
    pub using: Trait,
    pub purpose: Purpose,
    /// Those of the situation. The roller's own are added when the dice are rolled.
    pub modifiers: Modifiers,
    /// An action takes the Multi-Action and running penalties; a free or resisting roll does not.
    pub is_action: bool,
    /// The roll that a Benny is trying to better.
    pub earlier: Option<TraitRoll>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Purpose {
    Plain {
        tn: i16,
    },
    Attack(Strike),
    Cast(Casting),
    Unshake,
    Soak(Harm),
    Incapacitation,
    BleedingOut,
    Stabilize(Id),
    /// The first half of an opposed roll.
    Oppose {
        other: Id,
        with: Trait,
        stake: Stake,
    },
    /// The second half.
    Resist {
        actor: Id,
        roll: TraitRoll,
        stake: Stake,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stake {
    Story,
    Interrupt,
}

impl Check {
    pub fn free(who: Id, using: Trait, purpose: Purpose) -> Self {
        Self { who, using, purpose, modifiers: Modifiers::default(), is_action: false, earlier: None }
    }

    pub fn action(who: Id, using: Trait, purpose: Purpose, modifier: i16) -> Self {
        Self {
            modifiers: Modifiers::default().with(modifier, "GM"),
            is_action: true,
            ..Self::free(who, using, purpose)
        }
    }

    pub fn deed(&self) -> Deed {
        match &self.purpose {
            Purpose::Plain { .. } => Deed::Rolls,
            Purpose::Attack(strike) => Deed::Attacks {
                target: strike.target,
                weapon: strike.weapon.name.clone(),
                melee: !strike.weapon.stats.is_ranged(),
            },
            Purpose::Cast(casting) => Deed::Casts(casting.power.name.clone()),
            Purpose::Unshake => Deed::Unshakes,
            Purpose::Soak(_) => Deed::Soaks,
            Purpose::Incapacitation => Deed::Falls,
            Purpose::BleedingOut => Deed::Bleeds,
            Purpose::Stabilize(patient) => Deed::Tends(*patient),
            Purpose::Oppose { other, stake: Stake::Story, .. } => Deed::Opposes(*other),
            Purpose::Oppose { other, stake: Stake::Interrupt, .. } => Deed::Interrupts(*other),
            Purpose::Resist { .. } => Deed::Resists,
        }
    }
}

impl Savage {
    pub(super) fn attempt(&mut self, check: Check) {
        let need = Task::Need(check.who, Stat::Trait(check.using.clone()));
        self.agenda.ask(Ask::Roll(check));
        self.agenda.plan(need);
    }

    /// The Trait die, and everything that is added to whichever die is kept.
    pub(super) fn dice_for(&self, check: &Check) -> Result<(Die, Modifiers)> {
        let fighter = &self.get(check.who)?.stats;
        let rating = fighter.sheet.rating(&check.using);
        let modifiers = Modifiers::default()
            .with(rating.map_or(0, |rating| rating.bonus), "Trait")
            .when(rating.is_none(), UNSKILLED, "unskilled")
            .with(fighter.wound_penalty(), if fighter.wounds.0 == 1 { "Wound" } else { "Wounds" })
            .when(self.has_joker(check.who), JOKER_BONUS, "Joker")
            .when(check.is_action, fighter.turn.multi_action_penalty(), "Multi-Action")
            .when(check.is_action && fighter.ran, RUNNING, "running")
            .and(&check.modifiers);
        Ok((rating.map_or(Die::D4, |rating| rating.die), modifiers))
    }

    /// The total to reach. A resisting roll has the actor's.
    pub(super) fn tn_for(&self, check: &Check) -> i32 {
        match &check.purpose {
            Purpose::Plain { tn } => (*tn).into(),
            Purpose::Attack(strike) if !strike.weapon.stats.is_ranged() => {
                self.roster().find(strike.target).map_or(TN, |target| target.parry())
            }
            Purpose::Resist { roll, .. } => roll.total(),
            _ => TN,
        }
    }

    pub(super) fn judge(&self, check: &Check, roll: &TraitRoll) -> Outcome {
        roll.against(self.tn_for(check))
    }

    pub(super) fn roll_check(&mut self, check: Check, typed: Option<Typed>, log: &mut Log) -> Result {
        let (die, modifiers) = self.dice_for(&check)?;
        let wild = self.get(check.who)?.is_wild();
        let dice = match typed {
            Some(Typed::Rolled(0)) => refuse!("a die shows at least 1; `total 0` gives a final result"),
            Some(typed) => TraitDice::Typed(typed),
            None => TraitDice::throw(die, wild, &mut self.table.source)?,
        };
        let fumble = match (dice.natural(), typed) {
            (Some(1), _) if wild => Some(Fumble::Critical),
            (_, Some(Typed::Botch)) => Some(Fumble::Critical),
            (Some(1), None) => Some(Fumble::Confirmed(self.plain_d6(None)?)),
            (Some(1), Some(_)) => {
                self.agenda.ask(Ask::Confirm(check));
                return Ok(());
            }
            _ => None,
        };
        self.rolled(check, TraitRoll { dice, modifiers, fumble }, log)
    }

    pub(super) fn confirm(&mut self, check: Check, typed: Option<Typed>, log: &mut Log) -> Result {
        let fumble = Some(Fumble::Confirmed(self.plain_d6(typed)?));
        let (_, modifiers) = self.dice_for(&check)?;
        self.rolled(check, TraitRoll { dice: TraitDice::Typed(Typed::Rolled(1)), modifiers, fumble }, log)
    }

    /// A d6 that cannot Ace.
    pub(super) fn plain_d6(&mut self, typed: Option<Typed>) -> Result<i16> {
        match typed {
            None => Ok(narrow(self.table.source.roll(Die::D6)?.total())),
            Some(Typed::Botch) => Ok(1),
            Some(Typed::Rolled(face @ 1..=6) | Typed::Total(face @ 1..=6)) => Ok(face),
            Some(_) => refuse!("this is one d6 that cannot Ace, so it shows 1 to 6"),
        }
    }

    fn rolled(&mut self, mut check: Check, roll: TraitRoll, log: &mut Log) -> Result {
        let (who, tn, earlier) = (check.who, narrow(self.tn_for(&check)), check.earlier.take());
        let deed = check.deed();
        log.push(Event::Rolled { who, deed, using: check.using.clone(), roll: roll.clone(), tn });
        let total = roll.total();
        let kept = roll.or_earlier(earlier);
        if kept.total() != total {
            log.push(Event::KeptEarlier { who, total: narrow(kept.total()) });
        }
        self.record(&check, &kept);
        if kept.is_critical() || self.purse(who).is_none() {
            return self.settle(check, &kept, log);
        }
        self.agenda.ask(Ask::Reroll(check, kept));
        Ok(())
    }

    /// For the report. An opposed roll is the actor's.
    fn record(&mut self, check: &Check, roll: &TraitRoll) {
        let (total, outcome) = match &check.purpose {
            Purpose::Resist { roll: actors, .. } => (actors.total(), actors.opposed_by(roll)),
            _ => (roll.total(), self.judge(check, roll)),
        };
        self.table.last_roll = Some(LastRoll::new(total, outcome.word(), outcome.raises().0));
    }

    /// The roll stands: applies what it was for.
    pub(super) fn settle(&mut self, check: Check, roll: &TraitRoll, log: &mut Log) -> Result {
        self.record(&check, roll);
        let (who, outcome) = (check.who, self.judge(&check, roll));
        match check.purpose {
            Purpose::Plain { .. } => {}
            Purpose::Attack(strike) => self.hit_or_miss(&strike, outcome)?,
            Purpose::Cast(casting) => self.finish_casting(who, casting, outcome, log)?,
            Purpose::Unshake if outcome.is_success() => self.unshake(who, log)?,
            Purpose::Unshake => log.push(Event::StillShaken(who)),
            Purpose::Soak(harm) => self.finish_soak(harm, outcome, log)?,
            Purpose::Incapacitation => self.survive(who, outcome, log)?,
            Purpose::BleedingOut => self.bleed(who, outcome, log)?,
            Purpose::Stabilize(patient) if outcome.is_success() => self.stabilize(patient, log)?,
            Purpose::Stabilize(patient) => log.push(Event::Health(patient, Health::BleedingOut)),
            Purpose::Oppose { other, with, stake } => {
                self.attempt(Check::free(other, with, Purpose::Resist { actor: who, roll: roll.clone(), stake }));
            }
            Purpose::Resist { actor, roll: actors, stake } => {
                let outcome = actors.opposed_by(roll);
                log.push(Event::Contest {
                    actor,
                    defender: who,
                    outcome,
                    fell_short: !actors.against(TN).is_success(),
                });
                if stake == Stake::Interrupt {
                    self.take_held_turn(actor, outcome.is_success(), log)?;
                }
            }
        }
        Ok(())
    }
}
