//! The questions and tasks of Saga Edition, and how each is answered or done.

use serde::{Deserialize, Serialize};

use super::{
    Log, Saga,
    action_dice::{Paid, Purse},
    attack::Attack,
    check::{Check, Purpose, Roll},
    command::Command,
    errors::{Consequence, Share, Slip},
    harm::{Blow, Hit},
};
use crate::{
    dice::Dice,
    engine::{Answer, Id, Procedure, Question, QuestionKind, Result, Rules, Side, Sum},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Ask {
    D20(Check),
    /// The total is known, and the verdict is not.
    Boost(Roll),
    BoostDice(Roll, Paid),
    ForceDice(Roll),
    Error(Roll),
    Adjacent(Slip, Share),
    Bystander(Slip, Share, Vec<Id>),
    Damage(Hit),
    BoostDamage(Hit, Sum),
    DamageDie(Hit, Sum, Paid),
    /// A killing blow, and the Force Point that would turn it.
    Death(Id),
    Guard(Paid),
    HealDice(Paid),
    Heal(Id, Dice),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Task {
    Attack(Attack),
    Verdict(Roll),
    Consequence(Slip, Consequence),
    Damage(Hit),
    Hurt(Blow),
    SecondWind(Id),
    Initiative(Vec<Id>),
    StartTurn(Id),
    Proceed,
}

impl Procedure for Saga {
    fn perform(&mut self, task: Task, log: &mut Log) -> Result {
        match task {
            Task::Attack(attack) => self.attack_if_standing(attack, log)?,
            Task::Verdict(roll) => self.verdict(roll, log)?,
            Task::Consequence(slip, consequence) => self.suffer(slip, consequence, log)?,
            Task::Damage(hit) => self.start_damage(hit, log)?,
            Task::Hurt(blow) => self.hurt(blow, log)?,
            Task::SecondWind(who) => self.catch_breath(who, log)?,
            Task::StartTurn(who) => self.start_turn(who, log)?,
            Task::Initiative(who) => self.roll_initiative(who),
            Task::Proceed => self.proceed(log)?,
        }
        Ok(())
    }

    fn when_idle(&mut self, log: &mut Log) -> Result<bool> {
        Ok(self.begin_turn(log))
    }

    fn answer(&mut self, ask: Ask, answer: Answer, log: &mut Log) -> Result {
        let typed = answer.dice();
        match ask {
            Ask::D20(check) => self.roll_d20(check, typed, log)?,
            Ask::Boost(roll) => self.keep(roll),
            Ask::BoostDice(roll, paid) => {
                let boost = self.roll_action_dice(paid, typed, log)?.total();
                self.add_to(roll, boost, "Action Dice");
            }
            Ask::ForceDice(roll) => self.roll_force(roll, typed, log)?,
            Ask::Error(roll) => self.agenda.plan(Task::Verdict(roll)),
            Ask::Adjacent(slip, share) => self.choose_bystander(slip, share, Vec::new(), log),
            Ask::Bystander(slip, share, among) => self.roll_bystander(&slip, share, &among, typed, log)?,
            Ask::Damage(hit) => self.roll_damage(hit, typed, log)?,
            Ask::BoostDamage(hit, sum) => self.land(&hit, sum.total()),
            Ask::DamageDie(hit, sum, paid) => {
                let boost = self.roll_action_dice(paid, typed, log)?.total();
                self.land(&hit, sum.total() + boost);
            }
            Ask::Death(who) => self.die(who, log)?,
            Ask::Guard(paid) => self.raise_guard(paid, typed, log)?,
            Ask::HealDice(paid) => self.roll_healing(paid, typed, log)?,
            Ask::Heal(who, dice) => self.roll_cure(who, &dice, typed, log)?,
        }
        Ok(())
    }

    fn is_answered_by(&self, ask: &Ask, command: &Command) -> bool {
        match (ask, command) {
            (Ask::Boost(roll), Command::Threat) => roll.is_threat(),
            (Ask::Boost(_), Command::Boost(_) | Command::Force)
            | (Ask::BoostDamage(..), Command::BoostDamage)
            | (Ask::Death(_), Command::Force)
            | (Ask::Error(_), Command::Error { .. })
            | (Ask::Adjacent(..), Command::Adjacent(_)) => true,
            _ => false,
        }
    }

    fn describe(&self, ask: &Ask) -> Question {
        let roll = |who| ("roll", QuestionKind::Roll(self.roster().side(who)), who);
        // The GM's dice are there for every foe's every roll, so no foe stops play.
        let for_party = |who, kind| if self.roster().side(who) == Side::Party { kind } else { QuestionKind::Offer };
        let (word, kind, about) = match ask {
            Ask::D20(check) => roll(check.who),
            Ask::BoostDice(_, paid) | Ask::DamageDie(.., paid) | Ask::Guard(paid) | Ask::HealDice(paid) => {
                roll(paid.who)
            }
            Ask::ForceDice(made) => roll(made.check.who),
            Ask::Heal(who, _) => roll(*who),
            Ask::Bystander(slip, ..) => ("roll", QuestionKind::Roll(Side::Foe), slip.who),
            Ask::Damage(hit) => {
                ("roll", QuestionKind::Roll(hit.by.map_or(Side::Foe, |by| self.roster().side(by))), hit.about())
            }
            Ask::Boost(made) => {
                let kind = match made.check.purpose {
                    Purpose::Initiative(_) => QuestionKind::Offer,
                    Purpose::Attack(_) if matches!(made.sum.natural(), Some(1 | 20)) => QuestionKind::RarelyWanted,
                    Purpose::Crisis => QuestionKind::MustAnswer,
                    _ => QuestionKind::Choice,
                };
                ("boost", for_party(made.check.who, kind), made.check.who)
            }
            Ask::BoostDamage(hit, _) => {
                ("boost", hit.by.map_or(QuestionKind::Offer, |by| for_party(by, QuestionKind::Choice)), hit.about())
            }
            Ask::Error(made) => match self.error_payer(made) {
                Some(Purse::Of(payer)) => ("error", QuestionKind::Choice, payer),
                _ => ("error", QuestionKind::Choice, made.check.who),
            },
            Ask::Adjacent(slip, _) => ("adjacent", QuestionKind::MustAnswer, slip.who),
            Ask::Death(who) => ("death", for_party(*who, QuestionKind::MustAnswer), *who),
        };
        Question { word, kind, about }
    }
}
