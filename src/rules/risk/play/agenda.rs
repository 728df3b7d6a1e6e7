//! How each question of the Risk game is answered, and each task done.

use super::{commands::Command, typed::Given};
use crate::{
    engine::{
        Answer, Cause, Modifiers, Peril, Procedure, Question, QuestionKind, Result, Rules, Side, Sum, Typed,
        TypedRolls, abilities::basic::Moment, refuse,
    },
    rules::risk::{
        Log, RiskGame,
        model::{Ask, Attack, Combatant, Event, Reaction, ResultBand, Strike, Task},
    },
};

impl Procedure for RiskGame {
    fn perform(&mut self, task: Task, log: &mut Log) -> Result {
        match task {
            Task::Attack(attack) => {
                if let Some(strike) = self.try_attack(attack, log)? {
                    self.spend_action(strike.attack.by, log)?;
                    self.strike(strike, log)?;
                }
            }
            Task::Strike(strike) => match Given::up_front(strike.attack.stakes) {
                given @ Some(_) => self.resolve(strike, given, log)?,
                None => self.agenda.ask(Ask::Attack(strike)),
            },
            Task::Hit { by, victim, weapon, band, bonus } => {
                let damage = self.damage_of(self.get(by)?, &weapon, band).and(&bonus);
                log.push(Event::Damage { by: Some(by), parts: damage.clone() });
                self.hurt(victim, damage.total(), log)?;
            }
            Task::AfterHit(strike, victim) => {
                strike.situation(victim).fire_both(self, [Moment::Hits, Moment::IsHit], log)?
            }
            Task::Damage(who, amount) => {
                log.push(Event::Struck(who));
                match amount.bonus() {
                    _ if !amount.is_fixed() => self.agenda.ask(Ask::Damage(who, amount)),
                    ..0 => refuse!("damage cannot be negative; to heal, `set` the step"),
                    damage => self.hurt(who, damage.into(), log)?,
                }
            }
            Task::CountWounds(who) => self.count_wounds(who, log)?,
            Task::Seat(who) => self.place_in_order(who)?,
            Task::Proceed => self.proceed(log)?,
        }
        Ok(())
    }

    fn when_idle(&mut self, log: &mut Log) -> Result<bool> {
        self.begin_turn(log)
    }

    fn answer(&mut self, ask: Ask, answer: Answer, log: &mut Log) -> Result {
        self.answer_with(ask, answer.dice(), None, log)
    }

    fn is_answered_by(&self, ask: &Ask, command: &Command) -> bool {
        matches!(
            (ask, command),
            (Ask::Attack(_) | Ask::Check(_), Command::Given(_))
                | (Ask::Opening(_), Command::Opening(_) | Command::NoOpening)
                | (Ask::React(_), Command::React(_))
                | (Ask::Consequence(..), Command::Consequence(..) | Command::NoConsequence)
        )
    }

    fn cause(ask: &Ask) -> Cause {
        let cause = Cause::of(ask);
        match ask {
            Ask::Attack(strike) | Ask::React(strike) | Ask::Consequence(strike, _) => cause.by(strike.attack.by),
            _ => cause,
        }
    }

    fn peril(&self, _: &Combatant) -> Peril {
        // These rules take someone out of the fight, and leave death to the GM.
        Peril::Safe
    }

    fn describe(&self, ask: &Ask) -> Question {
        let side = |who| self.roster().side(who);
        let (word, kind, about) = match ask {
            // A contest is one roll, so a hero who defends has dice in it too.
            Ask::Attack(strike) if strike.reaction() != Reaction::None && side(strike.attack.target) == Side::Party => {
                ("roll", QuestionKind::Roll(Side::Party), strike.attack.target)
            }
            Ask::Attack(strike) => ("roll", QuestionKind::Roll(side(strike.attack.by)), strike.attack.target),
            Ask::Check(check) => ("roll", QuestionKind::Roll(side(check.who)), check.who),
            Ask::Damage(who, _) => ("roll", QuestionKind::Roll(self.likely_dealer(*who)), *who),
            Ask::React(Strike { attack: Attack { target, .. }, .. }) => (
                "react",
                if side(*target) == Side::Party { QuestionKind::Reminder } else { QuestionKind::Offer },
                *target,
            ),
            Ask::Consequence(strike, ResultBand::Costly | ResultBand::CriticalFailure) => {
                ("consequence", QuestionKind::Choice, strike.attack.by)
            }
            Ask::Opening(strike) => ("opening", QuestionKind::Reminder, strike.attack.target),
            // No known die says when a Dodge or a Parry was costly, so that is left to the GM.
            Ask::Consequence(strike, _) => ("consequence", QuestionKind::Offer, strike.attack.target),
        };
        Question { word, kind, about }
    }
}

impl RiskGame {
    /// Answers a question with the table's dice or what it made of them, or else takes its default.
    pub fn answer_with(&mut self, ask: Ask, typed: Option<Typed>, told: Option<Given>, log: &mut Log) -> Result {
        let die = self.figures.dice.die;
        let given = || match &typed {
            None => Ok(told.clone()),
            Some(Typed::Botch) => Ok(Some(Given::Band(ResultBand::CriticalFailure))),
            Some(Typed::Shown(shown)) => Given::faces(die, &shown.each()).map(Some),
            Some(_) => refuse!(
                "this roll has no total: give its band, such as `band success`, or each die, as in `rolled 6,5,2`"
            ),
        };
        match ask {
            Ask::Attack(strike) => self.resolve(strike, given()?, log)?,
            Ask::Check(check) => self.resolve_check(check, given()?, log)?,
            Ask::React(strike) => self.agenda.plan(Task::Strike(strike)),
            Ask::Damage(who, dice) => {
                let sum =
                    Sum::of(typed, Modifiers::default().with(dice.bonus(), ""), || dice.roll(&mut self.table.source))?;
                log.push(Event::DamageRolled(sum.clone()));
                self.hurt(who, sum.total(), log)?;
            }
            Ask::Opening(strike) => self.free_attack(&strike, None, log)?,
            Ask::Consequence(..) => {}
        }
        Ok(())
    }
}
