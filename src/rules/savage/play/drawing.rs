//! Drawing one combatant's card: the Edges that draw more, a Benny's card, and changing one afterwards.

use super::situation::Situation;
use crate::{
    dice::Card,
    engine::{Id, Name, Place, Progress, Result, Rules, Stats, refuse},
    rules::savage::{
        Log, Savage,
        model::{Ask, Draw, DrawnFor, Event, Feature, Quantity, Spare, Spend, Topic, count_of},
    },
};

/// Quick redraws a card of this rank or less.
const TOO_SLOW: u8 = 5;

/// How the cards drawn so far stand.
pub struct Hand {
    pub kept: Option<Card>,
    /// The Edge that calls for another card.
    pub wants: Option<Name>,
    /// These are the Edge that chose among cards, and the one that redrew.
    used: [Option<Name>; 2],
}

impl Hand {
    /// Judges the cards drawn so far. Level Headed or Hesitant chooses first, and then Quick redraws.
    fn of(drawn: &[Card], drawer: Situation) -> Self {
        let more = usize::from(count_of(drawer.amount(Quantity::Cards)));
        let hesitant = drawer.feature(Feature::Hesitant).filter(|_| more == 0);
        let first = 1 + more + usize::from(hesitant.is_some());
        let (chosen_from, redrawn) = drawn.split_at(first.min(drawn.len()));
        let (best, worst) = (chosen_from.iter().max(), chosen_from.iter().min());
        let hesitates = hesitant.is_some() && !best.is_some_and(|card| card.is_joker());
        let kept = redrawn.last().or(if hesitates { worst } else { best }).copied();
        let chooser = if more > 0 { drawer.giver(Topic::Quantity(Quantity::Cards)) } else { hesitant };
        let quick = drawer.feature(Feature::Quick);
        let is_slow = kept.and_then(Card::rank).is_some_and(|rank| rank <= TOO_SLOW);
        let wants = if drawn.len() < first { chooser.clone() } else { quick.clone().filter(|_| is_slow) };
        Self { kept, wants, used: [chooser, quick.filter(|_| !redrawn.is_empty())] }
    }
}

impl Savage {
    /// Judges a draw. No Edge applies to a Benny's card, or while Incapacitated.
    pub fn hand_of(&self, draw: &Draw) -> Result<Hand> {
        let drawer = self.situation(draw.who)?;
        let applies = matches!(draw.reason, DrawnFor::Round | DrawnFor::Newcomer) && !drawer.one.stats.is_out();
        Ok(if applies {
            Hand::of(&draw.drawn, drawer)
        } else {
            Hand { kept: draw.drawn.last().copied(), wants: None, used: [None, None] }
        })
    }

    fn take_card(&mut self, given: Option<Card>, log: &mut Log) -> Result<Card> {
        let (card, origin) = self.deck.draw(given, &mut self.table.source)?;
        log.drawn(card, origin);
        Ok(card)
    }

    pub fn draw(&mut self, mut draw: Draw, given: Option<Card>, log: &mut Log) -> Result {
        let (who, card) = (draw.who, self.take_card(given, log)?);
        draw.drawn.push(card);
        let hand = self.hand_of(&draw)?;
        match draw.reason {
            DrawnFor::Tactician => {
                log.push(Event::Tactician { who, card });
                self.tactician_cards.push(Spare { who, card });
            }
            DrawnFor::Benny => {
                let old = self.card_of(who).unwrap_or(card);
                log.push(Event::Redrew { who, drawn: card, kept: card.max(old) });
                self.passed.push(Spare { who, card: card.min(old) });
                self.rerank(who, card.max(old));
                self.pay_if_joker(card, &draw.members(), log)?;
            }
            _ if hand.wants.is_some() && self.deck.in_play().len() < Card::all().count() => {
                self.agenda.ask(Ask::Draw(draw));
            }
            _ => self.take_place(&draw, hand.kept.unwrap_or(card), hand.used, log)?,
        }
        Ok(())
    }

    fn take_place(&mut self, draw: &Draw, kept: Card, edges: [Option<Name>; 2], log: &mut Log) -> Result {
        let (who, members) = (draw.who, draw.members());
        // A card set by hand while the deal was waiting gives way.
        self.order.leave(&members);
        self.order.join(Place::new(Some(kept), &members));
        if draw.drawn.len() > 1 {
            self.passed.extend(draw.drawn.iter().filter(|&&card| card != kept).map(|&card| Spare { who, card }));
            if log.is_read() {
                let edges = edges.into_iter().flatten().collect();
                log.push(Event::Drew { who, edges, cards: draw.drawn.to_vec(), kept });
            }
            self.discard_unheld();
        }
        if draw.reason == DrawnFor::Newcomer {
            log.push(Event::Dealt(vec![(members.to_vec(), kept)]));
            self.pay_if_joker(kept, &members, log)?;
        }
        let drawer = self.situation(who)?;
        let due =
            if drawer.one.stats.is_out() { 0 } else { usize::from(count_of(drawer.amount(Quantity::TacticianCards))) };
        if due > 0 && self.deck.in_play().len() + self.agenda.questions().count() + due <= Card::all().count() {
            for _ in 0..due {
                self.agenda.ask(Ask::Draw(Draw::new(who, Vec::new(), DrawnFor::Tactician)));
            }
        }
        Ok(())
    }

    /// Gives someone another card. Until someone has acted the highest card has the turn, and after that the turn stays put.
    fn rerank(&mut self, who: Id, card: Card) {
        let Some(place) = self.order.place_of_mut(who) else { return };
        place.rank = Some(card);
        let moved = place.clone();
        if !self.anyone_acted {
            let had_turn = self.order.acting().to_vec();
            self.order.sort_remaining();
            if self.order.acting() != had_turn {
                self.unstart_turn(&had_turn);
            }
        } else if self.order.progress(who) == Some(Progress::Waiting) && !moved.begun {
            self.order.leave(&moved.members);
            self.order.join(moved);
        }
        self.discard_unheld();
    }

    pub fn can_redraw(&self, who: Id) -> bool {
        !self.anyone_acted && self.card_of(who).is_some()
    }

    pub fn redraw(&mut self, who: Id, log: &mut Log) -> Result {
        let Some(place) = self.order.place_of(who).filter(|place| place.rank.is_some()) else {
            refuse!("{} has no card to replace", self.get(who)?.name);
        };
        if self.anyone_acted {
            refuse!("someone has acted this round, so it is too late for a new card");
        }
        let others = place.members.iter().copied().filter(|&id| id != who).collect();
        self.spend_benny(who, Spend::Redraw, log)?;
        self.agenda.ask(Ask::Draw(Draw::new(who, others, DrawnFor::Benny)));
        Ok(())
    }

    /// Lists the cards that were passed over and could still be kept instead.
    pub fn keepable(&self) -> impl Iterator<Item = Spare> {
        self.passed
            .iter()
            .copied()
            .filter(|spare| self.can_redraw(spare.who) && !self.deck.in_play().contains(&spare.card))
    }

    pub fn keep(&mut self, card: Card, log: &mut Log) -> Result {
        let Some(Spare { who, .. }) = self.keepable().find(|spare| spare.card == card) else {
            if self.anyone_acted {
                refuse!("someone has acted this round, so it is too late to change a card");
            } else if self.passed.iter().any(|spare| self.card_of(spare.who) == Some(card)) {
                return Ok(());
            }
            refuse!("nobody drew {card} and passed it over");
        };
        self.passed.retain(|spare| spare.card != card);
        self.passed.extend(self.card_of(who).map(|card| Spare { who, card }));
        self.deck.draw(Some(card), &mut self.table.source)?;
        self.rerank(who, card);
        log.push(Event::Dealt(vec![(vec![who], card)]));
        Ok(())
    }

    /// Hands one of a Tactician's cards, or else the best, to allied Extras, who act on it together.
    pub fn hand(&mut self, to: Vec<Id>, card: Option<Card>, log: &mut Log) -> Result {
        let mut side = None;
        for one in to.iter().map(|&id| self.get(id)) {
            let one = one?;
            if one.is_wild() || one.stats.hold || self.order.progress(one.id) == Some(Progress::Done) {
                refuse!("{} is a Wild Card, is on Hold or has had the turn, so cannot take the card", one.name);
            }
            side = Some(one.side);
        }
        let allied = self.tactician_cards.iter().filter(|spare| Some(self.roster().side(spare.who)) == side);
        let Some(card) = allied.map(|spare| spare.card).filter(|&held| card.is_none_or(|card| card == held)).max()
        else {
            refuse!("no Tactician on their side holds {}", card.map_or("a card".into(), |card| card.to_string()));
        };
        self.tactician_cards.retain(|spare| spare.card != card);
        let (mut place, acting) = (Place::new(Some(card), &to), self.order.turn_is_only(&to));
        place.begun = acting;
        self.order.leave(&to);
        if acting {
            self.order.cut_in(place)
        } else {
            self.order.join(place)
        }
        if let Some(&first) = to.first() {
            self.rerank(first, card);
        }
        log.push(Event::Dealt(vec![(to.clone(), card)]));
        self.pay_if_joker(card, &to, log)?;
        Ok(())
    }

    /// Gives someone the card that the GM has set, along with everyone who shares theirs.
    pub fn give_card(&mut self, who: Id, card: Card, log: &mut Log) -> Result {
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
            self.order.join(Place::new(Some(card), &[who]));
        }
        self.pay_if_joker(card, &[who], log)?;
        Ok(())
    }
}
