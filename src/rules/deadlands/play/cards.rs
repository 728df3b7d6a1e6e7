//! The book's initiative: a hand of cards each, from the posse's deck or the Marshal's.

use crate::{
    dice::Card,
    engine::{Id, Result, Rules, Side, refuse},
    rules::deadlands::{
        Deadlands, Log,
        model::{ChipHolder, CurrentAction, Event},
    },
};

impl Deadlands {
    /// In hands, up sleeves, or being acted on.
    fn cards_held(&self, side: Side) -> Vec<Card> {
        let playing =
            self.acting.filter(|action| self.roster().side(action.who) == side).and_then(|action| action.card);
        let hands = self
            .roster()
            .iter()
            .filter(|one| one.side == side)
            .flat_map(|one| one.stats.cards.iter().chain(&one.stats.sleeve));
        hands.copied().chain(playing).collect()
    }

    pub fn discard_unheld(&mut self) {
        let held = [Side::Party, Side::Foe].map(|side| self.cards_held(side));
        self.decks
            .each_mut()
            .into_iter()
            .zip(held)
            .for_each(|((_, deck), held)| deck.discard_unless(|card| held.contains(&card)));
    }

    pub fn check_cards(&self) -> Result {
        for side in [Side::Party, Side::Foe] {
            let (deck, mut held) = (self.decks.of(side), self.cards_held(side));
            let mut in_play = deck.in_play().to_vec();
            deck.validate()?;
            held.sort();
            in_play.sort();
            if held != in_play {
                refuse!(
                    "the cards that the {side} side holds must be those out of its deck, so nobody holding one can change sides"
                );
            }
        }
        Ok(())
    }

    pub fn shuffle_for_joker(&mut self, log: &mut Log) {
        for (side, deck) in self.decks.each_mut().into_iter().filter(|(_, deck)| deck.has_discarded(Card::BLACK_JOKER))
        {
            deck.shuffle(&mut self.table.source);
            log.push(Event::Shuffled(side));
        }
    }

    pub fn draw(&mut self, who: Id, given: Option<Card>, log: &mut Log) -> Result {
        let (side, given) = (self.roster().side(who), given.or_else(|| self.decks.queued.pop_front()));
        let deck = if side == Side::Party { &mut self.decks.posse } else { &mut self.decks.marshal };
        if given.is_none() && deck.in_play().len() == Card::all().count() {
            log.note(who, "gets no card, since all of that deck is in play");
            return Ok(());
        }
        let (card, origin) = deck.draw(given, &mut self.table.source)?;
        log.drawn(card, origin);
        let character = self.stats_mut(who)?;
        if card == Card::BLACK_JOKER {
            log.push(Event::BlackJoker { who, sleeved: character.sleeve.take() });
            self.discard_unheld();
            return if side == Side::Party { self.draw_chip(ChipHolder::Marshal, None, log) } else { Ok(()) };
        }
        character.cards.insert(character.cards.partition_point(|&held| held > card), card);
        character.start.iter_mut().for_each(|start| start.card = start.card.max(Some(card)));
        log.push(Event::Dealt { who, card });
        if card == Card::RED_JOKER { self.draw_chip(self.holder_for(who), None, log) } else { Ok(()) }
    }

    /// The sleeved card, or else the highest in hand.
    pub fn take_best_card(&mut self, who: Id) -> Result<Card> {
        let one = self.table.roster.get_mut(who)?;
        let Some(card) =
            one.stats.sleeve.take().or_else(|| (!one.stats.cards.is_empty()).then(|| one.stats.cards.remove(0)))
        else {
            refuse!("{} has no card left", one.name);
        };
        Ok(card)
    }

    /// A sleeved card or the red Joker may be played at any time. Any other should wait its turn.
    pub fn card_to_play(&mut self, who: Id, log: &mut Log) -> Result<Card> {
        let highest = self.candidates().first().and_then(|one| one.stats.cards.first().copied());
        let character = self.stats_mut(who)?;
        if character.cards.first().copied() == highest && highest.is_some() {
            return Ok(character.cards.remove(0));
        }
        let from_sleeve = character.sleeve.is_some();
        let card = self.take_best_card(who)?;
        if !from_sleeve && card != Card::RED_JOKER {
            log.note(who, "acts before their card has come up");
        }
        Ok(card)
    }

    /// Keeps the card being acted on for later, and moves on.
    pub fn sleeve(&mut self, log: &mut Log) -> Result {
        let Some(CurrentAction { who, card: Some(card), used: false }) = self.acting else {
            refuse!("only a card that has come up and is unused can be sleeved");
        };
        let one = self.table.roster.get_mut(who)?;
        if let Some(held) = one.stats.sleeve {
            refuse!("{} already has {held} up their sleeve", one.name);
        }
        (one.stats.sleeve, self.acting) = (Some(card), None);
        log.push(Event::Sleeved { who, card });
        self.next(log)
    }
}
