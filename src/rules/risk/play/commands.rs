//! The commands of the Risk game, and where each is carried out.

use super::typed::Given;
use crate::{
    dice::Dice,
    engine::{Commands, Hook, Id, Name, Place, Result, Role, Rules, Tables, refuse},
    rules::risk::{
        Log, RiskGame,
        model::{Ask, Attack, Check, Consequence, Cover, Effort, Event, Figures, RangeBand, Reaction, State, Task},
    },
};

/// A command that only this game has.
#[derive(Debug, Clone)]
pub enum Command {
    Attack(Attack),
    Mob {
        group: Vec<Id>,
        targets: Vec<Id>,
        template: Attack,
    },
    Roll(Check),
    Damage(Vec<Id>, Dice),
    Aim {
        who: Id,
        target: Id,
    },
    Cover(Vec<Id>, Cover),
    Spend(Id, Effort),
    Stand(Id),
    /// Climbs the track: for an Action, or all the way by resting.
    Recover {
        who: Vec<Id>,
        rests: bool,
    },
    Range(Vec<Id>, Vec<Id>, RangeBand),
    Reload(Id, Option<Name>),
    Initiative(Vec<Id>, i16),

    Given(Given),
    /// Takes an opening, with this weapon or else the one in hand.
    Opening(Option<Name>),
    NoOpening,
    React(Reaction),
    /// Chooses a consequence, with the ally whom it strikes if the attack named none.
    Consequence(Consequence, Option<Id>),
    NoConsequence,
}

impl Commands for RiskGame {
    fn role(command: &Command) -> Role {
        match command {
            Command::Given(_) => Role::Answer("no roll is waiting to be made"),
            Command::Opening(_) | Command::NoOpening => {
                Role::Answer("it needs an opening, and a Reaction to take it with")
            }
            Command::React(_) => {
                Role::Answer("it needs an attack at Close range or nearer, on someone with a Reaction")
            }
            Command::Consequence(..) | Command::NoConsequence => {
                Role::Answer("it needs a Costly Success, a Critical Failure or a contest")
            }
            _ => Role::Action,
        }
    }

    fn carry_out(&mut self, command: Command, log: &mut Log) -> Result {
        match command {
            Command::Attack(attack) => self.attack(attack, log)?,
            Command::Mob { group, targets, template } => self.mob(&group, &targets, &template)?,
            Command::Roll(check) => {
                self.risk_of_check(&check)?.check_limit()?;
                let who = check.who;
                let ability = check.ability;
                if let given @ Some(_) = Given::up_front(check.stakes) {
                    return self.resolve_check(check, given, log);
                }
                self.agenda.ask(Ask::Check(check));
                self.need(who, ability);
            }
            Command::Damage(targets, amount) => {
                self.agenda.plan_each(targets.into_iter().map(|who| Task::Damage(who, amount.clone())))
            }
            Command::Aim { who, target } => self.aim(who, target, log)?,
            Command::Cover(all, cover) => self.take_cover(&all, cover, log)?,
            Command::Spend(who, effort) => self.spend(who, effort, log)?,
            Command::Stand(who) => self.stand_up(who, log)?,
            Command::Recover { who, rests } => {
                for id in who {
                    self.recover(id, rests, log)?;
                }
            }
            Command::Range(some, others, range) => {
                for one in some {
                    for &other in others.iter().filter(|&&other| other != one) {
                        self.set_range(one, other, range, log)?;
                    }
                }
            }
            Command::Opening(weapon) => {
                let Ask::Opening(strike) = self.agenda.take_question()? else { refuse!("there is no opening") };
                self.free_attack(&strike, weapon, log)?;
            }
            Command::NoOpening => {
                let Ask::Opening(strike) = self.agenda.take_question()? else { refuse!("there is no opening") };
                log.push(Event::Forbears(strike.attack.target));
            }
            Command::Reload(who, weapon) => self.ready_weapon(who, weapon.as_ref(), log)?,
            Command::Initiative(..) if !self.table.round.has_begun() => refuse!("there is no order before `deal`"),
            Command::Initiative(who, count) => {
                self.order.move_lasting(Place::new(count, &who));
                log.push(Event::Placed(who, count));
            }
            Command::Given(given) => {
                let ask = self.agenda.take_question()?;
                self.answer_with(ask, None, Some(given), log)?;
            }
            Command::NoConsequence => {
                self.agenda.take_question()?;
            }
            Command::React(reaction) => self.react(reaction)?,
            Command::Consequence(consequence, on) => self.apply_consequence(consequence, on, log)?,
        }
        Ok(())
    }

    fn on(&mut self, hook: Hook<State>, log: &mut Log) -> Result {
        match hook {
            Hook::FightStarts => self.start_fight(log),
            Hook::TurnEnds => self.end_turn(log)?,
            Hook::FightEnds => self.end_fight(),
            Hook::Added(ids) => {
                for &who in &ids {
                    self.check_edited(who, log)?;
                }
                self.place_in_order(ids)?;
            }
            Hook::Returned(who) => self.place_in_order(vec![who])?,
            Hook::Left(who) => {
                for one in self.table.roster.iter_mut() {
                    one.stats.aim.take_if(|target| who.contains(target));
                    one.stats.ranges.retain(|(other, _)| !who.contains(other));
                }
                if self.order.excuse(&who, &self.table.roster) {
                    self.agenda.plan(Task::Proceed);
                }
            }
            Hook::Edited(who) => self.check_edited(who, log)?,
            Hook::State { who, state, on, rounds } => {
                log.note_untimed(who, state, rounds);
                let character = self.stats_mut(who)?;
                match state {
                    State::Prone => character.prone = on,
                    State::Out => character.out = on,
                    State::Overextended => character.overextended = on,
                }
            }
            Hook::Marked { .. } => {}
            Hook::Tables(json) => {
                self.figures = Figures::read(&json)?.into();
                let last = self.figures.last_step();
                for one in self.table.roster.iter_mut() {
                    one.stats.step = one.stats.step.min(last);
                }
            }
            Hook::SessionStarts | Hook::Reseeded => {}
        }
        Ok(())
    }
}

impl RiskGame {
    /// Checks someone who was added or edited against the tables, and settles whether they are out.
    fn check_edited(&mut self, who: Id, log: &mut Log) -> Result {
        self.figures.check_fits(self.get(who)?)?;
        self.count_wounds(who, log)
    }
}
