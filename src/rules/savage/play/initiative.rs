//! Action Cards: who shares one, dealing a round, and surprise.

use crate::{
    dice::Card,
    engine::{Id, Ids, Place, Progress, Result, Round, Rules, refuse, sort_short},
    rules::savage::{
        Log, Savage,
        model::{Ask, Check, Combatant, Draw, DrawnFor, Event, Feature, Outcome, Purpose, Shuffle, Task, Trait, Turn},
    },
};

impl Savage {
    pub fn card_of(&self, who: Id) -> Option<Card> {
        // A vehicle with a driver has no place of its own.
        self.order.place_of(who).or_else(|| self.order.place_of(self.roster().find(who)?.stats.driver?))?.rank
    }

    pub fn has_joker(&self, who: Id) -> bool {
        self.deck.in_play().iter().any(|card| card.is_joker()) && self.card_of(who).is_some_and(Card::is_joker)
    }

    pub fn cards_held(&self) -> impl Iterator<Item = Card> {
        let drawing =
            self.agenda.questions().flat_map(|ask| if let Ask::Draw(draw) = ask { &draw.drawn[..] } else { &[] });
        let spare = self.tactician_cards.iter().map(|spare| spare.card);
        self.order.places().filter_map(|(_, place)| place.rank).chain(spare).chain(drawing.copied())
    }

    /// Lists someone and their leaders, upwards. It stops short on a circle of leaders.
    pub fn chain_of_command<'a>(&'a self, from: &'a Combatant) -> impl Iterator<Item = &'a Combatant> {
        let leader = |one: &&Combatant| self.roster().find(one.stats.leader?);
        std::iter::successors(Some(from), leader).take(self.roster().iter().len() + 1)
    }

    /// Gives an id that is the same for all who share a card: their top leader, or the first of a group of Extras. In
    /// a chase, a vehicle or a mount and all aboard it share one.
    pub fn unit_of(&self, one: &Combatant) -> Id {
        if let Some(carrier) = self.chase.as_ref().and_then(|_| self.carrier_of(one)) {
            return carrier.first_of_group();
        }
        let head = one.stats.leader.and_then(|_| self.chain_of_command(one).last()).unwrap_or(one);
        if head.is_wild() { head.id } else { head.first_of_group() }
    }

    /// Sorts those who are due a card by unit in the order added, with leaders first.
    fn units<'a>(&self, of: impl Iterator<Item = &'a Combatant>) -> Vec<(Id, Ids)> {
        let waits = |one: &Combatant| one.away || one.stats.hold || one.stats.states.surprised;
        let is_carried = |one: &Combatant| self.chase.is_some() && self.carrier_of(one).is_some();
        let is_passenger = |one: &Combatant| is_carried(one) && self.steersman(self.body_of(one)).0 != one.id;
        let mut ranked = Vec::with_capacity(self.roster().iter().len());
        for one in of {
            if waits(one) || !one.stats.takes_turns() || !one.has_own_turn() {
                continue;
            }
            let leaders = if one.stats.leader.is_some() { self.chain_of_command(one).count() - 1 } else { 0 };
            ranked.push((self.unit_of(one), is_passenger(one), leaders, one.id));
        }
        sort_short(&mut ranked, |&rank| rank);
        let mut units: Vec<(Id, Ids)> = Vec::with_capacity(ranked.len());
        for (unit, .., id) in ranked {
            match units.last_mut().filter(|(last, _)| *last == unit) {
                Some((_, members)) => members.push(id),
                None => units.push((unit, Ids::from_slice(&[id]))),
            }
        }
        if self.chase.is_some() {
            // A vehicle is dealt to where its driver sits.
            sort_short(&mut units, |(unit, members)| {
                members.first().copied().filter(|&first| self.roster().is(first, is_carried)).unwrap_or(*unit)
            });
        }
        units
    }

    fn ask_for_card(&mut self, members: &[Id], reason: DrawnFor) {
        if let Some((&who, others)) = members.split_first() {
            self.agenda.ask(Ask::Draw(Draw::new(who, others.to_vec(), reason)));
        }
    }

    /// Clears away the last round, if there was one, and deals the next.
    pub fn deal_round(&mut self, log: &mut Log) -> Result {
        self.clear_order();
        if self.deck.joker_is_out() {
            self.shuffle(Shuffle::Joker, log);
        }
        let first = self.table.round == Round(0);
        for fighter in self.table.roster.all_stats_mut() {
            fighter.start_round();
            fighter.turn = if fighter.hold { fighter.turn } else { Turn::default() };
            fighter.states.surprised &= first;
        }
        self.table.start_round(log);
        self.agenda.plan(Task::Announce);
        let units = self.units(self.roster().iter());
        if units.len() > Card::all().count() {
            refuse!("{} cards are needed and the deck has 54; give some combatants a `leader`", units.len());
        }
        for (_, members) in units.iter().rev() {
            self.ask_for_card(members, DrawnFor::Round);
        }
        Ok(())
    }

    pub fn shuffle(&mut self, why: Shuffle, log: &mut Log) {
        self.deck.shuffle(&mut self.table.source);
        log.push(Event::Shuffled(why));
    }

    pub fn clear_order(&mut self) {
        self.order.clear();
        self.anyone_acted = false;
        self.passed.clear();
        self.tactician_cards.clear();
        self.discard_unheld();
    }

    pub fn discard_unheld(&mut self) {
        let held: Vec<_> = self.cards_held().collect();
        self.deck.discard_unless(|card| held.contains(&card));
    }

    pub fn announce(&mut self, log: &mut Log) -> Result {
        let dealt = || self.order.places().filter_map(|(_, place)| Some((&place.members, place.rank?)));
        let owned = |(members, card): (&Ids, Card)| (members.to_vec(), card);
        if log.is_read() {
            log.push(Event::Dealt(dealt().map(owned).collect()));
        }
        let jokers: Vec<_> = dealt().filter(|(_, card)| card.is_joker()).map(owned).collect();
        for (holders, card) in jokers {
            self.pay_if_joker(card, &holders, log)?;
        }
        if self.table.round == Round(1) {
            self.fire_joining(&self.roster().ids(), log)?;
        }
        Ok(())
    }

    /// Gives a place in the round under way to those of `ids` who lack one.
    pub fn deal_in(&mut self, ids: &[Id]) {
        if !self.table.round.has_begun() {
            return;
        }
        let placeless = ids.iter().filter(|&&id| self.order.place_of(id).is_none());
        let units = self.units(placeless.filter_map(|&id| self.roster().find(id)));
        for (unit, members) in units.into_iter().rev() {
            let comrade = self.order.members().find(|&id| self.roster().is(id, |one| self.unit_of(one) == unit));
            match comrade {
                Some(comrade) if self.order.progress(comrade) == Some(Progress::Done) => {
                    self.order.join(Place::new(self.card_of(comrade), &members));
                }
                Some(comrade) => {
                    if let Some(place) = self.order.place_of_mut(comrade) {
                        place.members.extend_from_slice(&members);
                    }
                }
                None => self.ask_for_card(&members, DrawnFor::Newcomer),
            }
        }
    }

    /// Puts everyone on the other side on Hold, and has each victim roll Notice to be dealt in.
    pub fn surprise(&mut self, victims: Vec<Id>, modifier: i16, log: &mut Log) -> Result {
        let Some(side) = victims.first().map(|&first| self.roster().side(first)) else {
            refuse!("nobody is there to surprise")
        };
        if self.table.round.has_begun() {
            refuse!("surprise comes before the first deal");
        } else if victims.iter().any(|&id| self.roster().side(id) != side) {
            refuse!("the victims must all be on one side");
        }
        let mut ambushers = Vec::new();
        for one in self
            .table
            .roster
            .iter_mut()
            .filter(|one| one.side != side && !one.away && one.can_act() && one.has_own_turn())
        {
            one.stats.hold = true;
            ambushers.push(one.id);
        }
        log.push(Event::Ambush(ambushers));
        let can_notice = |&id: &Id| self.roster().is(id, Combatant::has_own_turn);
        for who in victims.into_iter().filter(can_notice).rev().collect::<Vec<_>>() {
            self.attempt(
                Check { is_action: false, ..Check::action(who, Trait::NOTICE, Purpose::Notice, modifier) },
                log,
            )?;
        }
        Ok(())
    }

    pub fn finish_surprise(&mut self, who: Id, outcome: Outcome, log: &mut Log) -> Result {
        let victim = self.situation(who)?;
        let holds = outcome.has_raise() && victim.one.can_act() && victim.has(Feature::Wary);
        let fighter = self.stats_mut(who)?;
        fighter.states.surprised = !outcome.is_success();
        if holds {
            fighter.hold = true;
            log.push(Event::Holds(vec![who]));
        }
        Ok(())
    }
}
