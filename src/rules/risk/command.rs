//! The commands of the Risk game, and where each is carried out.

use super::{
    Event, Log, RiskGame,
    agenda::{Ask, Task},
    attack::{Attack, Check, Reaction},
    character::{Cover, State},
    consequence::Consequence,
    figures::Figures,
    pool::Band,
};
use crate::{
    dice::Dice,
    engine::{Cue, Game, Id, Name, Place, Result, Role, Tables, refuse},
};

#[derive(Debug, Clone)]
pub enum Command {
    Attack(Attack),
    Mob {
        group: Vec<Id>,
        targets: Vec<Id>,
        plan: Attack,
    },
    Roll(Check),
    Damage(Vec<Id>, Dice),
    Aim {
        who: Id,
        target: Id,
    },
    Cover(Id, Cover),
    Reload(Id, Option<Name>),
    Initiative(Vec<Id>, i16),

    Band(Band),
    React(Reaction),
    /// With the ally whom it strikes, if the attack named none.
    Consequence(Consequence, Option<Id>),
    NoConsequence,
}

impl Command {
    pub fn role(&self) -> Role {
        match self {
            Self::Band(_) => Role::Answer("no roll is waiting to be made"),
            Self::React(_) => Role::Answer("it needs an attack at Close range or nearer, on someone with a Reaction"),
            Self::Consequence(..) | Self::NoConsequence => {
                Role::Answer("it needs a Costly Success, a Critical Failure or a contest")
            }
            _ => Role::Action,
        }
    }
}

impl RiskGame {
    pub(super) fn take_cue(&mut self, cue: Cue<Self>, log: &mut Log) -> Result {
        match cue {
            Cue::Own(command) => self.carry_out(command, log)?,
            Cue::Deal => self.start_fight(log),
            Cue::Next => self.end_turn(log)?,
            Cue::End => self.end_fight(),
            Cue::Default => self.answer(None, None, log)?,
            Cue::Typed(typed) => self.answer(Some(typed), None, log)?,
            Cue::Value(text) => {
                let Ask::Value(value) = self.agenda.take_question()? else { refuse!("no value is being asked for") };
                value.enter(self, &text, log)?;
            }
            Cue::Added(ids) => {
                ids.iter().try_for_each(|&who| self.reconcile(who, log))?;
                self.seat(ids)?;
            }
            Cue::Returned(who) => self.seat(vec![who])?,
            Cue::Left(who) => {
                self.table.roster.iter_mut().for_each(|one| _ = one.stats.aim.take_if(|target| who.contains(target)));
                if self.order.excuse(&who, &self.table.roster) {
                    self.agenda.plan(Task::Proceed);
                }
            }
            Cue::Edited(who) => self.reconcile(who, log)?,
            Cue::State { who, state, on, rounds } => {
                log.note_untimed(who, state, rounds);
                let character = self.stats_mut(who)?;
                match state {
                    State::Prone => character.prone = on,
                    State::Out => character.out = on,
                    State::Overextended => character.overextended = on,
                }
            }
            Cue::Tables(json) => {
                self.figures = Figures::read(&json)?.into();
                let last = self.figures.last_step();
                self.table.roster.iter_mut().for_each(|one| one.stats.step = one.stats.step.min(last));
            }
            Cue::Session | Cue::Card(_) | Cue::Reseeded => {}
        }
        Ok(())
    }

    fn reconcile(&mut self, who: Id, log: &mut Log) -> Result {
        self.figures.admit(self.get(who)?)?;
        self.count_wounds(who, log)
    }

    fn carry_out(&mut self, command: Command, log: &mut Log) -> Result {
        match command {
            Command::Attack(attack) => self.attack(attack, log)?,
            Command::Mob { group, targets, plan } => self.mob(&group, &targets, &plan)?,
            Command::Roll(check) => {
                self.risk_of_check(&check)?.check_limit()?;
                let (who, ability) = (check.who, check.ability);
                if let Some(band) = check.stakes.band {
                    return self.resolve_check(check, Some(band), log);
                }
                self.agenda.ask(Ask::Check(check));
                self.need(who, ability.into());
            }
            Command::Damage(targets, amount) => {
                self.agenda.plan_each(targets.into_iter().map(|who| Task::Damage(who, amount.clone())))
            }
            Command::Aim { who, target } => self.aim(who, target, log)?,
            Command::Cover(who, cover) => self.take_cover(who, cover, log)?,
            Command::Reload(who, weapon) => self.ready_weapon(who, weapon.as_ref(), log)?,
            Command::Initiative(..) if !self.table.round.has_begun() => refuse!("there is no order before `deal`"),
            Command::Initiative(who, count) => {
                self.order.move_lasting(Place::new(count, who.clone()));
                log.push(Event::Placed(who, count));
            }
            Command::Band(band) => self.answer(None, Some(band), log)?,
            Command::NoConsequence => self.answer(None, None, log)?,
            Command::React(reaction) => self.react(reaction)?,
            Command::Consequence(consequence, on) => self.suffer(consequence, on, log)?,
        }
        Ok(())
    }
}
