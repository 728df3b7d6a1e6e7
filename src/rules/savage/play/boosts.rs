//! Buying points on a roll with Power Points, as some Edges allow.

use crate::{
    engine::{Modifiers, Name, Result, Rules, Typed, narrow, refuse},
    rules::savage::{
        Log, Savage,
        model::{Ask, Check, Event, Held, PowerPoints, TraitDice, TraitRoll},
    },
};

/// One more point that could be bought on a roll.
pub struct Boost {
    pub name: Name,
    pub price: PowerPoints,
}

impl Savage {
    /// Lists the further points that the roller's abilities could buy on a roll, with their Power Points.
    pub fn boosts(&self, check: &Check, roll: &TraitRoll) -> Vec<Boost> {
        let Ok(roller) = self.rolling(check) else { return Vec::new() };
        let next = |held: &Held| {
            let usage = held.usage()?;
            let bought = roll.modifiers.iter().filter(|(_, label)| *label == &*held.title).count();
            let price = PowerPoints(*usage.boosts.get(bought)?);
            let fits = roller.meets(&usage.when, &usage.unless, &held.title, &held.figures);
            (fits && price <= roller.one.stats.power_points).then(|| Boost { name: held.title.clone(), price })
        };
        roller.one.stats.sheet.edges.iter().filter_map(next).collect()
    }

    /// Answers a reroll question by buying one more point, and asks it again.
    pub fn boost(&mut self, log: &mut Log) -> Result {
        let Ask::Reroll(check, roll) = self.agenda.take_question()? else { refuse!("there is no roll to add to") };
        let mut roll = *roll;
        let Some(Boost { name, price }) = self.boosts(&check, &roll).into_iter().next() else {
            refuse!("nothing can add to this roll")
        };
        let (who, fighter) = (check.who, self.stats_mut(check.who)?);
        fighter.power_points -= price;
        if let TraitDice::Typed(Typed::Total(total)) = roll.dice {
            roll = TraitRoll { dice: TraitDice::OneOfSeveral(total), modifiers: Modifiers::default(), ..roll };
        }
        roll.modifiers = roll.modifiers.with(1, name.to_string());
        log.push(Event::Paid { who, name, outcome: None, paid: price, left: Some(fighter.power_points) });
        log.push(Event::Boosted { who, total: narrow(roll.total()) });
        self.offer_reroll(check, roll, log)
    }
}
