//! The queue: points left and what the next action costs, or the cards still to come.

use std::cmp::Reverse;

use super::super::{Deadlands, Initiative};
use crate::engine::{Id, Present, Progress, Rules, Slot, Text, Token, Tone};

pub fn slots(game: &Deadlands) -> Vec<Slot> {
    let slot = |who: Id, token, progress, remark| Slot { token, members: vec![who], progress, remark };
    let points = |who| Token::Count(game.roster().find(who).map_or(0, |one| one.stats.points.0.into()));
    let by_cards = game.initiative == Initiative::Cards;
    let candidates = game.candidates();

    let mut slots = Vec::new();
    slots.extend(game.acting.map(|action| {
        let remark = Text::when(!by_cards, Tone::Dim, format_args!("again for {}", game.cost_for(action.who).0));
        slot(action.who, action.card.map_or(points(action.who), Token::Card), Progress::Acting, remark)
    }));
    if by_cards {
        let mut cards: Vec<_> =
            candidates.iter().flat_map(|one| one.stats.cards.iter().map(|&card| (card, one.id))).collect();
        cards.sort_by_key(|&(card, _)| Reverse(card));
        slots.extend(cards.into_iter().map(|(card, who)| slot(who, Token::Card(card), Progress::Waiting, Text::new())));
        let sleeved = game.roster().iter().filter_map(|one| Some((one.id, one.stats.sleeve?)));
        slots.extend(sleeved.map(|(who, card)| slot(who, Token::Card(card), Progress::Held, Text::new())));
    } else {
        let waiting = candidates.iter().filter(|one| game.actor(None) != Some(one.id));
        let cost = |who| Text::of(Tone::Dim, format_args!("for {}", game.cost_for(who).0));
        slots.extend(waiting.map(|one| slot(one.id, points(one.id), Progress::Waiting, cost(one.id))));
    }
    let spent =
        |id: &Id| game.roster().is(*id, |one| one.is_standing()) && slots.iter().all(|slot| !slot.members.contains(id));
    let done: Vec<_> = game.order().into_iter().filter(spent).collect();
    slots.extend(done.into_iter().map(|who| slot(who, Token::None, Progress::Done, Text::new())));
    slots
}
