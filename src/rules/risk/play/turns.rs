//! Initiative, and the Action, Minor Actions and Reaction of a round.

use std::sync::Arc;

use crate::{
    engine::{Id, Name, Order, Place, Result, Rules, abilities::basic, narrow, refuse},
    rules::risk::{
        Log, RiskGame,
        model::{Actions, Combatant, Cover, Effort, Event, MinorActions, Task, WeaponCondition},
    },
};

impl RiskGame {
    pub fn acting(&self) -> impl Iterator<Item = &Combatant> {
        self.order.acting().iter().filter_map(|&id| self.roster().find(id)).filter(|one| !one.away)
    }

    /// Gives the actions that someone has left. Before the fight nothing is counted, so that is all of them.
    pub fn actions_left(&self, one: &Combatant) -> (Actions, MinorActions) {
        if self.table.round.has_begun() {
            (one.stats.actions, one.stats.minor_actions)
        } else {
            self.figures.allowance(one.stats.step)
        }
    }

    pub fn refill(&mut self, who: Id) -> Result {
        let (actions, minor_actions) = self.figures.allowance(self.get(who)?.stats.step);
        let character = self.stats_mut(who)?;
        character.actions = actions;
        character.minor_actions = minor_actions;
        Ok(())
    }

    pub fn start_fight(&mut self, log: &mut Log) {
        self.start_round(log);
        self.agenda.plan(Task::Proceed);
        let everyone = self.roster().ids();
        self.agenda.plan(Task::Seat(everyone.clone()));
        for who in everyone.into_iter().rev() {
            for ability in self.figures.initiative.clone() {
                self.need(who, ability);
            }
        }
    }

    /// Gives a place in the round under way to those of `ids` who lack one.
    pub fn place_in_order(&mut self, mut ids: Vec<Id>) -> Result {
        ids.retain(|&id| self.table.round.has_begun() && self.order.place_of(id).is_none());
        for members in self.roster().by_group(ids) {
            for &id in &members {
                self.refill(id)?;
            }
            let sheet = members.first().map(|&id| self.get(id)).transpose()?.map(|one| &one.stats.sheet);
            let count =
                self.figures.initiative.iter().filter_map(|&ability| Some(i32::from(sheet?.ability(ability)))).sum();
            self.order.move_lasting(Place::new(narrow(count), &members));
        }
        Ok(())
    }

    pub fn start_round(&mut self, log: &mut Log) {
        self.table.start_round(log);
        for one in self.table.roster.iter_mut() {
            one.stats.reaction = true;
        }
    }

    pub fn begin_turn(&mut self, log: &mut Log) -> Result<bool> {
        let Some(members) = self.order.begin(|id| self.table.roster.is(id, Combatant::is_standing), log) else {
            return Ok(false);
        };
        for who in members {
            self.refill(who)?;
            basic::start_turn(self, who, log)?;
        }
        Ok(true)
    }

    pub fn end_turn(&mut self, log: &mut Log) -> Result {
        for &who in self.order.acting() {
            self.table.expire(who, log)?;
        }
        for one in self.table.roster.iter_mut() {
            one.stats.exposed = false;
        }
        self.order.advance();
        self.proceed(log)
    }

    fn seek_turn(&mut self, log: &mut Log) -> bool {
        self.order.seek(|id| self.table.roster.is(id, Combatant::is_standing), log)
    }

    /// Moves on to the next turn that anyone takes, in a new round if this one is over.
    pub fn proceed(&mut self, log: &mut Log) -> Result {
        if !self.seek_turn(log) {
            self.table.end_round(|_| false, log)?;
            self.start_round(log);
            self.order.restart();
            self.seek_turn(log);
        }
        Ok(())
    }

    fn note_standing(&self, who: Id, log: &mut Log) -> Result {
        log.note_standing(self.get(who)?, self.table.round.has_begun() && !self.order.acting().contains(&who));
        Ok(())
    }

    /// Spends someone's Action. Having none left is noted, not refused.
    pub fn spend_action(&mut self, who: Id, log: &mut Log) -> Result {
        self.note_standing(who, log)?;
        if self.actions_left(self.get(who)?).0 == Actions(0) {
            log.note(who, "has no Action left");
        }
        self.stats_mut(who)?.actions -= Actions(1);
        Ok(())
    }

    fn spend_minor(&mut self, who: Id, cost: MinorActions, log: &mut Log) -> Result {
        let one = self.get(who)?;
        if self.table.round.has_begun() && one.stats.minor_actions < cost {
            refuse!("that takes {cost}, and {} has {} left", one.name, one.stats.minor_actions.0);
        }
        self.note_standing(who, log)?;
        self.stats_mut(who)?.minor_actions -= cost;
        Ok(())
    }

    pub fn spend_reaction(&mut self, who: Id) -> Result {
        if self.table.round.has_begun() {
            self.stats_mut(who)?.reaction = false;
        }
        Ok(())
    }

    pub fn aim(&mut self, who: Id, target: Id, log: &mut Log) -> Result {
        self.spend_minor(who, MinorActions(1), log)?;
        self.stats_mut(who)?.aim = Some(target);
        log.push(Event::Aims { who, target });
        Ok(())
    }

    /// Changes cover. Each degree gained is a Minor Action, and leaving it is free. Of several, those who cannot pay are
    /// passed over.
    pub fn take_cover(&mut self, all: &[Id], cover: Cover, log: &mut Log) -> Result {
        for &who in all {
            let one = self.get(who)?;
            let cost = MinorActions(cover as u8) - MinorActions(one.stats.cover as u8);
            if all.len() > 1 && !one.is_standing() {
                continue;
            } else if all.len() > 1 && self.table.round.has_begun() && one.stats.minor_actions < cost {
                log.note(who, format!("lacks the {cost} for that"));
                continue;
            }
            self.spend_minor(who, cost, log)?;
            let character = self.stats_mut(who)?;
            character.cover = cover;
            character.exposed = false;
            log.push(Event::Covers { who, cover });
        }
        Ok(())
    }

    /// Lists those who have just attacked from cover, and could go back to it.
    pub fn could_go_back(&self) -> impl Iterator<Item = &Combatant> {
        self.roster()
            .iter()
            .filter(|one| one.stats.exposed && one.is_standing() && self.actions_left(one).1 > MinorActions(0))
    }

    /// Spends an effort on something that the tracker does not hold.
    pub fn spend(&mut self, who: Id, effort: Effort, log: &mut Log) -> Result {
        let one = self.get(who)?;
        match effort {
            Effort::Action => self.spend_action(who, log)?,
            Effort::Minor => self.spend_minor(who, MinorActions(1), log)?,
            Effort::Reaction if !one.stats.reaction => refuse!("{} has used this round's Reaction", one.name),
            Effort::Reaction => self.spend_reaction(who)?,
        }
        log.push(Event::Spends(who, effort));
        Ok(())
    }

    pub fn stand_up(&mut self, who: Id, log: &mut Log) -> Result {
        let one = self.get(who)?;
        if !one.stats.prone {
            refuse!("{} is not prone", one.name);
        }
        self.spend_minor(who, MinorActions(1), log)?;
        self.stats_mut(who)?.prone = false;
        log.push(Event::Stands(who));
        Ok(())
    }

    /// Reloads, clears or picks up a weapon. A jam takes the Action, and anything else a Minor Action.
    pub fn ready_weapon(&mut self, who: Id, named: Option<&Name>, log: &mut Log) -> Result {
        let one = self.get(who)?;
        let mut faulty = one.weapons.iter().filter(|weapon| weapon.stats.condition != WeaponCondition::Ready);
        let Some(weapon) = faulty.find(|weapon| named.is_none_or(|name| *name == weapon.name)).cloned() else {
            refuse!("{} has nothing to reload, clear or pick up", one.name);
        };
        match weapon.stats.condition {
            WeaponCondition::Jammed => self.spend_action(who, log)?,
            _ => self.spend_minor(who, MinorActions(1), log)?,
        }
        self.set_condition(who, &weapon.name, WeaponCondition::Ready)?;
        log.push(Event::Readies { who, weapon: weapon.name, was: weapon.stats.condition });
        Ok(())
    }

    pub fn end_fight(&mut self) {
        self.order = Order::default();
        for one in self.table.roster.iter_mut() {
            let character = &mut one.stats;
            character.cover = Cover::None;
            character.aim = None;
            character.prone = false;
            character.exposed = false;
            character.ranges.clear();
            character.overextended = false;
            character.reaction = true;
            for weapon in Arc::make_mut(&mut one.weapons) {
                weapon.stats.condition = WeaponCondition::Ready;
            }
        }
    }
}
