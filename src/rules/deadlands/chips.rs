//! Fate Chips. The pot is whatever nobody holds, so no chip can be lost or made twice.

use std::{collections::BTreeMap, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Deadlands, Event, Log, event::Bought};
use crate::engine::{Id, Refusal, Result, Rules, Side, refuse, words};

words! {
    pub enum Colour { White, Red, Blue, Legend }
}

impl Colour {
    pub const ALL: [Self; 4] = [Self::White, Self::Red, Self::Blue, Self::Legend];

    pub fn letter(self) -> char {
        match self {
            Self::White => 'W',
            Self::Red => 'R',
            Self::Blue => 'B',
            Self::Legend => 'L',
        }
    }
}

/// A hand of chips.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chips(BTreeMap<Colour, u8>);

impl Chips {
    pub fn of(&self, colour: Colour) -> u8 {
        self.0.get(&colour).copied().unwrap_or(0)
    }

    fn change(&mut self, colour: Colour, by: i8) {
        match self.of(colour).saturating_add_signed(by) {
            0 => self.0.remove(&colour),
            count => self.0.insert(colour, count),
        };
    }

    /// One colour for each chip.
    pub fn each(&self) -> impl Iterator<Item = Colour> {
        self.0.iter().flat_map(|(&colour, &count)| std::iter::repeat_n(colour, count.into()))
    }
}

/// `white,white,red`, `w,w,r` or `none`.
impl FromStr for Chips {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self> {
        let mut chips = Self::default();
        for word in text.to_lowercase().split(',').map(str::trim).filter(|word| !["none", ""].contains(word)) {
            let Some(colour) = Colour::ALL.into_iter().find(|colour| colour.to_string().starts_with(word)) else {
                refuse!("a chip is white, red, blue or legend, not `{word}`");
            };
            chips.change(colour, 1);
        }
        Ok(chips)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hand {
    Of(Id),
    Marshal,
}

impl Deadlands {
    fn held(&self, colour: Colour) -> usize {
        let hands = self.roster().iter().map(|one| &one.stats.chips).chain([&self.marshals_chips]);
        hands.map(|hand| usize::from(hand.of(colour))).sum()
    }

    pub(super) fn in_pot(&self, colour: Colour) -> usize {
        usize::from(self.charts.chip(colour).in_pot).saturating_sub(self.held(colour))
    }

    pub(super) fn check_pot(&self) -> Result {
        for colour in Colour::ALL {
            let (held, all) = (self.held(colour), usize::from(self.charts.chip(colour).in_pot));
            if all > 0 && held > all {
                refuse!(in "chips", "{held} {colour} chips would be in hands, and the Fate Pot has only {all}");
            }
        }
        Ok(())
    }

    /// Their own hand, or for a foe, the Marshal's.
    fn hand_with(&self, who: Id, colour: Colour) -> Option<Hand> {
        let one = self.roster().find(who)?;
        let marshals = one.side == Side::Foe && self.marshals_chips.of(colour) > 0;
        if one.stats.chips.of(colour) > 0 { Some(Hand::Of(who)) } else { marshals.then_some(Hand::Marshal) }
    }

    /// The colours that someone could spend.
    pub(super) fn spendable(&self, who: Id) -> Vec<Colour> {
        Colour::ALL.into_iter().filter(|&colour| self.hand_with(who, colour).is_some()).collect()
    }

    fn hand_mut(&mut self, hand: Hand) -> Result<&mut Chips> {
        match hand {
            Hand::Of(id) => Ok(&mut self.stats_mut(id)?.chips),
            Hand::Marshal => Ok(&mut self.marshals_chips),
        }
    }

    pub(super) fn hand_of(&self, who: Id) -> Hand {
        if self.roster().side(who) == Side::Party { Hand::Of(who) } else { Hand::Marshal }
    }

    pub(super) fn spend_chip(&mut self, who: Id, colour: Colour, on: Bought, log: &mut Log) -> Result {
        let Some(hand) = self.hand_with(who, colour) else {
            let whose = if self.hand_of(who) == Hand::Marshal { "the Marshal" } else { &self.get(who)?.name };
            refuse!("{whose} has no {colour} chip");
        };
        self.hand_mut(hand)?.change(colour, -1);
        log.push(Event::ChipSpent { hand, colour, on });
        Ok(())
    }

    /// The chip named, which was drawn from a real pot or awarded, or else one at random.
    pub(super) fn draw_chip(&mut self, to: Hand, named: Option<Colour>, log: &mut Log) -> Result {
        let mut pot: Vec<_> =
            Colour::ALL.into_iter().flat_map(|colour| std::iter::repeat_n(colour, self.in_pot(colour))).collect();
        self.table.source.shuffle(&mut pot);
        let colour = named.or(pot.pop());
        colour.into_iter().try_for_each(|colour| self.hand_mut(to).map(|hand| hand.change(colour, 1)))?;
        log.push(Event::ChipDrawn { hand: to, colour });
        self.check_pot()
    }

    pub(super) fn start_session(&mut self, log: &mut Log) -> Result {
        let posse: Vec<_> =
            self.roster().iter().filter(|one| one.side == Side::Party && !one.away).map(|one| one.id).collect();
        let draws = posse.into_iter().flat_map(|who| std::iter::repeat_n(who, self.charts.chips_a_session.into()));
        draws.collect::<Vec<_>>().into_iter().try_for_each(|who| self.draw_chip(Hand::Of(who), None, log))
    }
}
