//! Action Cards: who shares one, dealing, and drawing again.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Combatant, Event, Log, Savage,
    agenda::{Ask, Task},
    bennies::Spend,
    fighter::Turn,
};
use crate::{
    dice::Card,
    table::{Game, Id, Order, Place, Progress, Result, refuse},
};

/// A card about to be drawn.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draw {
    pub who: Id,
    /// Those who share it, after `who`.
    pub others: Vec<Id>,
    pub reason: Reason,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Round,
    Newcomer,
    Benny,
}

impl Draw {
    pub fn members(&self) -> Vec<Id> {
        [self.who].into_iter().chain(self.others.iter().copied()).collect()
    }
}

impl Savage {
    pub(super) fn card_of(&self, who: Id) -> Option<Card> {
        self.order.place_of(who)?.rank
    }

    pub(super) fn has_joker(&self, who: Id) -> bool {
        self.card_of(who).is_some_and(Card::is_joker)
    }

    pub(super) fn cards_held(&self) -> impl Iterator<Item = Card> {
        self.order.places().filter_map(|(_, place)| place.rank)
    }

    /// One and their leaders, upwards. It stops short on a circle of leaders.
    pub(super) fn chain_of_command<'a>(&'a self, from: &'a Combatant) -> impl Iterator<Item = &'a Combatant> {
        let leader = |one: &&Combatant| self.roster().find(one.stats.leader?);
        std::iter::successors(Some(from), leader).take(self.roster().iter().len() + 1)
    }

    /// The same for all who share a card: their top leader, or the first of a group of Extras.
    pub(super) fn unit_of(&self, one: &Combatant) -> Id {
        let head = self.chain_of_command(one).last().unwrap_or(one);
        if head.is_wild() { head.id } else { head.first_of_group() }
    }

    /// Of those given, the ones due a card, by unit in the order added, with leaders first.
    fn units<'a>(&self, of: impl Iterator<Item = &'a Combatant>) -> BTreeMap<Id, Vec<Id>> {
        let mut due: Vec<_> = of.filter(|one| !one.away && !one.stats.hold && one.stats.takes_turns()).collect();
        due.sort_by_key(|one| self.chain_of_command(one).count());
        let mut units = BTreeMap::<_, Vec<_>>::new();
        due.into_iter().for_each(|one| units.entry(self.unit_of(one)).or_default().push(one.id));
        units
    }

    fn ask_for_card(&mut self, members: &[Id], reason: Reason) {
        if let Some((&who, others)) = members.split_first() {
            self.agenda.ask(Ask::Draw(Draw { who, others: others.to_vec(), reason }));
        }
    }

    /// Clears away the last round, if there was one, and deals the next.
    pub(super) fn deal_round(&mut self, log: &mut Log) -> Result {
        self.clear_order();
        if self.deck.joker_is_out() {
            self.deck.shuffle(&mut self.table.source);
            log.push(Event::Shuffled { for_joker: true });
        }
        for one in self.table.roster.iter_mut() {
            (one.stats.ran, one.stats.turn) = (false, if one.stats.hold { one.stats.turn } else { Turn::default() });
        }
        self.table.start_round(log);
        self.agenda.plan(Task::Announce);
        let units = self.units(self.roster().iter());
        if units.len() > Card::all().count() {
            refuse!("{} cards are needed and the deck has 54; give some combatants a `leader`", units.len());
        }
        units.values().rev().for_each(|members| self.ask_for_card(members, Reason::Round));
        Ok(())
    }

    pub(super) fn clear_order(&mut self) {
        (self.order, self.stirred) = (Order::default(), false);
        self.discard_unheld();
    }

    pub(super) fn discard_unheld(&mut self) {
        let mut held: Vec<_> = self.cards_held().collect();
        if let Some(Ask::Keep { other, .. }) = self.agenda.asking() {
            held.push(*other);
        }
        self.deck.discard_unless(|card| held.contains(&card));
    }

    pub(super) fn announce(&mut self, log: &mut Log) -> Result {
        let dealt = self.order.places().filter_map(|(_, place)| Some((place.members.clone(), place.rank?)));
        let dealt: Vec<_> = dealt.collect();
        log.push(Event::Dealt(dealt.clone()));
        dealt.iter().filter(|(_, card)| card.is_joker()).for_each(|(holders, _)| self.pay_for_joker(holders, log));
        Ok(())
    }

    /// Gives a place in the round under way to those of `ids` who lack one.
    pub(super) fn deal_in(&mut self, ids: &[Id]) {
        if !self.table.round.has_begun() {
            return;
        }
        let placeless = ids.iter().filter(|&&id| self.order.place_of(id).is_none());
        let units = self.units(placeless.filter_map(|&id| self.roster().find(id)));
        for (unit, members) in units.into_iter().rev() {
            let comrade = self.order.members().find(|&id| self.roster().is(id, |one| self.unit_of(one) == unit));
            match comrade {
                Some(comrade) if self.order.progress(comrade) == Some(Progress::Done) => {
                    self.order.join(Place::new(self.card_of(comrade), members));
                }
                Some(comrade) => {
                    self.order.place_of_mut(comrade).into_iter().for_each(|place| place.members.extend(&members))
                }
                None => self.ask_for_card(&members, Reason::Newcomer),
            }
        }
    }

    fn take_card(&mut self, given: Option<Card>, log: &mut Log) -> Result<Card> {
        let (card, origin) = self.deck.draw(given, &mut self.table.source)?;
        log.drawn(card, origin);
        Ok(card)
    }

    pub(super) fn draw(&mut self, draw: Draw, given: Option<Card>, log: &mut Log) -> Result {
        let (card, members) = (self.take_card(given, log)?, draw.members());
        if draw.reason == Reason::Benny {
            let old = self.card_of(draw.who).unwrap_or(card);
            log.push(Event::Redrew { who: draw.who, drawn: card, kept: card.max(old) });
            self.agenda.ask(Ask::Keep { who: draw.who, other: card.min(old) });
            self.rerank(draw.who, card.max(old));
        } else {
            // A card set by hand while the deal was waiting gives way.
            self.order.leave(&members);
            self.order.join(Place::new(Some(card), members.clone()));
        }
        if draw.reason == Reason::Newcomer {
            log.push(Event::Dealt(vec![(members.clone(), card)]));
        }
        if card.is_joker() && draw.reason != Reason::Round {
            self.pay_for_joker(&members, log);
        }
        Ok(())
    }

    /// Until someone has acted, the highest card has the turn. After that the turn stays put.
    fn rerank(&mut self, who: Id, card: Card) {
        let Some(place) = self.order.place_of_mut(who) else { return };
        place.rank = Some(card);
        let moved = place.clone();
        if !self.stirred {
            self.order.sort_remaining();
        } else if self.order.progress(who) == Some(Progress::Waiting) && !moved.begun {
            self.order.leave(&moved.members);
            self.order.join(moved);
        }
        self.discard_unheld();
    }

    pub(super) fn can_redraw(&self, who: Id) -> bool {
        !self.stirred && self.card_of(who).is_some()
    }

    pub(super) fn redraw(&mut self, who: Id, log: &mut Log) -> Result {
        let Some(place) = self.order.place_of(who).filter(|place| place.rank.is_some()) else {
            refuse!("{} has no card to replace", self.get(who)?.name);
        };
        if self.stirred {
            refuse!("someone has acted this round, so it is too late for a new card");
        }
        let others = place.members.iter().copied().filter(|&id| id != who).collect();
        self.spend_benny(who, Spend::Redraw, log)?;
        self.agenda.ask(Ask::Draw(Draw { who, others, reason: Reason::Benny }));
        Ok(())
    }

    pub(super) fn keep(&mut self, card: Card, log: &mut Log) -> Result {
        let Ask::Keep { who, other } = self.agenda.take_question()? else { refuse!("no card was just drawn") };
        if card != other && Some(card) != self.card_of(who) {
            refuse!("{card} is neither of the two cards");
        }
        self.rerank(who, card);
        log.push(Event::Dealt(vec![(vec![who], card)]));
        Ok(())
    }

    /// `set … card=`: the card is for everyone who shares theirs.
    pub(super) fn give_card(&mut self, who: Id, card: Card, log: &mut Log) -> Result {
        if !self.table.round.has_begun() {
            refuse!("no cards are out yet; `cards` queues them for the deal");
        } else if self.card_of(who) == Some(card) {
            return Ok(());
        }
        self.take_card(Some(card), log)?;
        if self.order.place_of(who).is_some() {
            self.rerank(who, card);
        } else {
            self.stats_mut(who)?.hold = false;
            self.order.join(Place::new(Some(card), vec![who]));
        }
        if card.is_joker() {
            self.pay_for_joker(&[who], log);
        }
        Ok(())
    }
}
