//! Rounds: Quickness, Action Points, and who acts next.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{
    Combatant, Deadlands, Event, Initiative, Log,
    agenda::Task,
    character::{Character, Trait},
    check::{Best, Check, Purpose},
};
use crate::{
    dice::Card,
    engine::{Id, Modifiers, Result, Rules, Stats, count, narrow, refuse},
};

count!(ActionPoints, "Action Point", "Action Points");

pub const MOST_BOOST: ActionPoints = ActionPoints(2);

/// How a round began for someone. Higher comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub card: Option<Card>,
    points: ActionPoints,
    quickness: i16,
}

/// The action under way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    pub who: Id,
    /// The card that paid for it, if one did.
    pub card: Option<Card>,
    pub used: bool,
}

impl Character {
    pub fn has_action(&self) -> bool {
        self.points > ActionPoints(0) || !self.cards.is_empty() || self.sleeve.is_some()
    }
}

impl Deadlands {
    /// Acting straight after oneself costs two.
    pub(super) fn cost_for(&self, who: Id) -> ActionPoints {
        ActionPoints(if self.acting.map(|action| action.who) == Some(who) { 2 } else { 1 })
    }

    /// Those who could take an action now, the suggested one first.
    pub(super) fn candidates(&self) -> Vec<&Combatant> {
        let able = |one: &&Combatant| {
            one.is_standing() && (one.stats.points >= self.cost_for(one.id) || !one.stats.cards.is_empty())
        };
        let mut able: Vec<_> = self.roster().iter().filter(able).collect();
        able.sort_by_key(|one| Reverse(self.precedence(one)));
        able
    }

    /// Higher acts sooner.
    pub(super) fn precedence(&self, one: &Combatant) -> impl Ord + use<> {
        let (character, rested) = (&one.stats, self.acting.map(|action| action.who) != Some(one.id));
        (character.cards.first().copied(), rested, character.points, character.start.map(|start| start.quickness))
    }

    pub(super) fn start_round(&mut self, log: &mut Log) -> Result {
        self.table.end_round(|_| false, log)?;
        self.clear_round();
        self.shuffle_for_joker(log);
        self.table.start_round(log);
        let everyone = self.roster().ids();
        everyone.iter().try_for_each(|&who| self.bleed(who, log))?;
        self.agenda.plan_each(everyone.into_iter().map(Task::Quickness));
        Ok(())
    }

    pub(super) fn clear_round(&mut self) {
        self.acting = None;
        for character in self.table.roster.iter_mut().map(|one| &mut one.stats) {
            (character.start, character.points, character.cards) = Default::default();
        }
        self.discard_unheld();
    }

    pub(super) fn roll_quickness(&mut self, who: Id) {
        if self.table.round.has_begun() && self.roster().is(who, |one| one.is_standing() && one.stats.start.is_none()) {
            self.attempt(Check::of_trait(who, Trait::Quickness, Purpose::Quickness));
        }
    }

    pub(super) fn take_quickness(&mut self, who: Id, dice: &Best, log: &mut Log) -> Result {
        let points = if dice.bust { ActionPoints(0) } else { self.charts.action_points(dice.total()) };
        let by_cards = self.initiative == Initiative::Cards;
        let character = self.stats_mut(who)?;
        character.start =
            (points > ActionPoints(0)).then_some(Start { card: None, points, quickness: narrow(dice.total()) });
        if by_cards {
            self.agenda.plan_each((0..points.0).map(|_| Task::Draw(who)));
        } else {
            character.points = points;
            log.push(Event::Points { who, points });
        }
        Ok(())
    }

    fn pay(&mut self, who: Id, cost: ActionPoints) -> Result<ActionPoints> {
        let one = self.table.roster.get_mut(who)?;
        if one.stats.points < cost {
            refuse!("that takes {cost}, and {} has {}", one.name, one.stats.points.0);
        }
        one.stats.points -= cost;
        Ok(one.stats.points)
    }

    pub(super) fn boost(&mut self, who: Id, points: ActionPoints) -> Result<Modifiers> {
        self.pay(who, points)?;
        Ok(Modifiers::default().with(points.0, "boost"))
    }

    pub(super) fn act(&mut self, who: Id, log: &mut Log) -> Result {
        let one = self.get(who)?;
        if !self.table.round.has_begun() {
            refuse!("no round is under way: `deal` starts one");
        } else if !one.is_standing() {
            refuse!("{} is down or away, and has no actions", one.name);
        }
        let card = if self.initiative == Initiative::Cards {
            let card = self.card_to_play(who, log)?;
            log.push(Event::Plays { who, card });
            Some(card)
        } else {
            let cost = self.cost_for(who);
            let left = self.pay(who, cost)?;
            log.push(Event::Acts { who, cost, left });
            None
        };
        self.acting = Some(Action { who, card, used: false });
        self.discard_unheld();
        Ok(())
    }

    pub(super) fn next(&mut self, log: &mut Log) -> Result {
        match self.candidates().first().map(|one| one.id) {
            Some(who) => self.act(who, log),
            None => self.start_round(log),
        }
    }

    pub(super) fn pass(&mut self, who: Id, log: &mut Log) -> Result {
        let character = self.stats_mut(who)?;
        (character.points, character.cards) = Default::default();
        log.push(Event::Passes(who));
        self.discard_unheld();
        Ok(())
    }

    /// For an attack, which `act` or `next` should have paid for. Anything amiss is only noted.
    pub(super) fn use_action(&mut self, who: Id, log: &mut Log) -> Result {
        let one = self.get(who)?;
        log.note_standing(one, self.table.round.has_begun() && self.acting.map(|action| action.who) != Some(who));
        if one.stats.stunned {
            log.note(who, "is stunned, and could only try to recover");
        }
        self.acting.iter_mut().filter(|action| action.who == who).for_each(|action| action.used = true);
        Ok(())
    }

    /// For what costs an action: uses the one under way if it is theirs and unused, or pays for one.
    pub(super) fn take_own_action(&mut self, who: Id, log: &mut Log) -> Result {
        if self.table.round.has_begun() && self.acting.is_none_or(|action| action.who != who || action.used) {
            self.act(who, log)?;
        }
        self.acting.iter_mut().for_each(|action| action.used = true);
        Ok(())
    }

    /// For a vamoose, which takes an action without taking the turn.
    pub(super) fn give_up_action(&mut self, who: Id, log: &mut Log) -> Result {
        match self.initiative {
            _ if !self.table.round.has_begun() => {}
            Initiative::Points => _ = self.pay(who, ActionPoints(1))?,
            Initiative::Cards => {
                let card = self.take_best_card(who)?;
                log.push(Event::Discards { who, card });
                self.discard_unheld();
            }
        }
        Ok(())
    }

    pub(super) fn drop_out_if_down(&mut self, who: Id) -> Result {
        let character = self.stats_mut(who)?;
        if character.is_out() {
            (character.points, character.cards, character.sleeve, character.bead) = Default::default();
            self.discard_unheld();
        }
        Ok(())
    }
}
