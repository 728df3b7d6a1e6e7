//! Rounds: Quickness, Action Points, and who acts next.

use std::cmp::Reverse;

use crate::{
    engine::{Id, Result, Rules, Stats, abilities::basic, narrow, refuse, sort_short},
    rules::deadlands::{
        Deadlands, Log,
        model::{
            ActionPoints, Ask, BestDie, Check, Combatant, CurrentAction, Event, InitiativeRule, Loss, Purpose,
            RoundStart, Task, Trait,
        },
    },
};

impl Deadlands {
    /// Gives the price of someone's next action. Acting straight after oneself costs two.
    pub fn cost_for(&self, who: Id) -> ActionPoints {
        ActionPoints(if self.acting.map(|action| action.who) == Some(who) { 2 } else { 1 })
    }

    /// Lists those who could take an action now, the suggested one first.
    pub fn candidates(&self) -> Vec<&Combatant> {
        let able = |one: &&Combatant| {
            one.is_standing() && (one.stats.points >= self.cost_for(one.id) || !one.stats.cards.is_empty())
        };
        let mut able: Vec<_> = self.roster().iter().filter(able).collect();
        sort_short(&mut able, |one| Reverse(self.precedence(one)));
        able
    }

    /// Ranks someone for the next action. The higher acts sooner.
    pub fn precedence(&self, one: &Combatant) -> impl Ord + use<> {
        let character = &one.stats;
        let rested = self.acting.map(|action| action.who) != Some(one.id);
        (character.cards.first().copied(), rested, character.points, character.start.map(|start| start.quickness))
    }

    pub fn start_round(&mut self, log: &mut Log) -> Result {
        self.table.end_round(|_| false, log)?;
        self.clear_round();
        self.shuffle_for_joker(log);
        self.table.start_round(log);
        let everyone = self.roster().ids();
        let mut dying = Vec::new();
        for &who in &everyone {
            dying.extend(self.bleed(who, log)?);
        }
        self.agenda.plan_each(everyone.into_iter().map(Task::Quickness));
        for loss in dying.into_iter().rev() {
            self.agenda.ask(Ask::WindChip(loss));
        }
        Ok(())
    }

    pub fn clear_round(&mut self) {
        self.acting = None;
        self.put_hand_away();
        for character in self.table.roster.iter_mut().map(|one| &mut one.stats) {
            character.start = None;
            character.give_up_actions();
        }
        self.discard_unheld();
    }

    pub fn roll_quickness(&mut self, who: Id) {
        if self.table.round.has_begun() && self.roster().is(who, |one| one.is_standing() && one.stats.start.is_none()) {
            self.attempt(Check::of_trait(who, Trait::Quickness, Purpose::Quickness));
        }
    }

    pub fn take_quickness(&mut self, who: Id, dice: &BestDie, log: &mut Log) -> Result {
        let points = if dice.bust { ActionPoints(0) } else { self.charts.action_points(dice.total()) };
        let by_cards = self.initiative == InitiativeRule::Cards;
        let character = self.stats_mut(who)?;
        character.start =
            (points > ActionPoints(0)).then_some(RoundStart { card: None, points, quickness: narrow(dice.total()) });
        let loss = character.loses_next.take();
        if !by_cards {
            character.points = points;
            log.push(Event::Points { who, points });
        }
        let draws = (0..points.0).filter(|_| by_cards).map(|_| Task::Draw(who));
        self.agenda.plan_each(draws.chain(loss.map(|loss| Task::Falter(who, loss))));
        Ok(())
    }

    pub fn pay(&mut self, who: Id, cost: ActionPoints) -> Result<ActionPoints> {
        let one = self.table.roster.get_mut(who)?;
        if one.stats.points < cost {
            refuse!("that takes {cost}, and {} has {}", one.name, one.stats.points.0);
        }
        one.stats.points -= cost;
        Ok(one.stats.points)
    }

    pub fn act(&mut self, who: Id, log: &mut Log) -> Result {
        let one = self.get(who)?;
        if !self.table.round.has_begun() {
            refuse!("no round is under way: `deal` starts one");
        } else if !one.is_standing() {
            refuse!("{} is down or away, and has no actions", one.name);
        }
        let card = if self.initiative == InitiativeRule::Cards {
            let card = self.card_to_play(who, log)?;
            log.push(Event::Plays { who, card });
            Some(card)
        } else {
            let cost = self.cost_for(who);
            let left = self.pay(who, cost)?;
            log.push(Event::Acts { who, cost, left });
            None
        };
        self.acting = Some(CurrentAction { who, card, used: false, attacks: 0, unnerved: false });
        self.put_hand_away();
        self.discard_unheld();
        basic::start_turn(self, who, log)
    }

    pub fn next(&mut self, log: &mut Log) -> Result {
        match self.candidates().first().map(|one| one.id) {
            Some(who) => self.act(who, log),
            None => self.start_round(log),
        }
    }

    pub fn pass(&mut self, who: Id, log: &mut Log) -> Result {
        self.stats_mut(who)?.give_up_actions();
        log.push(Event::Passes(who));
        self.discard_unheld();
        Ok(())
    }

    /// Says whether someone could pay for an action now.
    pub fn can_pay(&self, who: Id) -> bool {
        let has_enough = |one: &Combatant| match self.initiative {
            InitiativeRule::Points => one.stats.points >= self.cost_for(who),
            InitiativeRule::Cards => !one.stats.cards.is_empty() || one.stats.sleeve.is_some(),
        };
        self.table.round.has_begun() && self.roster().is(who, |one| one.is_standing() && has_enough(one))
    }

    /// Marks the action under way as used, if it is theirs. If they were unnerved, this is the action that suffers.
    pub fn use_action(&mut self, who: Id) -> Result {
        let character = &mut self.table.roster.get_mut(who)?.stats;
        if let Some(action) = self.acting.as_mut().filter(|action| action.who == who) {
            action.used = true;
            action.unnerved |= std::mem::take(&mut character.unnerved);
        }
        Ok(())
    }

    /// Uses the action under way if it is theirs and unused, or else pays for one.
    pub fn take_own_action(&mut self, who: Id, log: &mut Log) -> Result {
        if self.table.round.has_begun() && self.acting.is_none_or(|action| action.who != who || action.used) {
            self.act(who, log)?;
        }
        self.use_action(who)
    }

    /// Does as [`Self::take_own_action`], except that an action which cannot be paid for is only noted.
    pub fn spend_action(&mut self, who: Id, log: &mut Log) -> Result {
        let one = self.get(who)?;
        log.note_standing(one, false);
        if one.stats.stunned {
            log.note(who, "is stunned, and could only try to recover");
        }
        let has_paid = self.acting.is_some_and(|action| action.who == who && !action.used);
        if has_paid || self.can_pay(who) {
            return self.take_own_action(who, log);
        } else if self.table.round.has_begun() && one.is_standing() {
            log.note(who, "has no action left to pay for that");
        }
        Ok(())
    }

    /// Takes away someone's next action, or all that they have this round.
    pub fn falter(&mut self, who: Id, loss: Loss, log: &mut Log) -> Result {
        if !self.has_action_to_lose(who)? {
            return Ok(());
        }
        log.push(Event::Falters(who, loss));
        if loss == Loss::Action {
            return self.give_up_action(who, log);
        }
        let character = self.stats_mut(who)?;
        character.give_up_actions();
        character.sleeve = None;
        self.discard_unheld();
        Ok(())
    }

    /// Takes what a fright costs. If they have nothing to lose now, it waits for their next round.
    pub fn falter_from_fright(&mut self, who: Id, loss: Loss, log: &mut Log) -> Result {
        if self.has_action_to_lose(who)? {
            return self.falter(who, loss, log);
        }
        let waiting = &mut self.stats_mut(who)?.loses_next;
        *waiting = Some(loss).max(*waiting);
        log.note(who, "has no action to lose now, so it comes off their next round");
        Ok(())
    }

    fn has_action_to_lose(&self, who: Id) -> Result<bool> {
        let character = &self.get(who)?.stats;
        Ok(match self.initiative {
            InitiativeRule::Points => character.points > ActionPoints(0),
            InitiativeRule::Cards => !character.cards.is_empty() || character.sleeve.is_some(),
        })
    }

    fn put_hand_away(&mut self) {
        if let Some(hand) = &mut self.last_hand {
            hand.shown_by = None;
        }
    }

    /// Takes the action that a vamoose costs, without giving them the turn.
    pub fn give_up_action(&mut self, who: Id, log: &mut Log) -> Result {
        match self.initiative {
            _ if !self.table.round.has_begun() => {}
            InitiativeRule::Points => {
                self.pay(who, ActionPoints(1))?;
            }
            InitiativeRule::Cards => {
                let card = self.take_best_card(who)?;
                log.push(Event::Discards { who, card });
                self.discard_unheld();
            }
        }
        Ok(())
    }

    pub fn drop_out_if_down(&mut self, who: Id) -> Result {
        let character = self.stats_mut(who)?;
        if character.is_out() {
            character.give_up_actions();
            character.sleeve = None;
            character.bead = 0;
            self.discard_unheld();
        }
        Ok(())
    }
}
