//! Rolling initiative, and boosting or rerolling it once everyone's count is known.

use crate::{
    dice::Throws,
    engine::{Id, Modifiers, Place, Result, Rules, Side, Sum, Typed, refuse},
    rules::saga::{
        Saga,
        model::{Ask, Check, Combatant, InitiativeCount, Purpose, Roll, Task},
    },
};

impl Saga {
    /// Rolls initiative for those of `ids` who have no place. A group rolls once.
    pub fn roll_initiative(&mut self, mut ids: Vec<Id>) {
        ids.retain(|&id| self.table.round.has_begun() && self.order.place_of(id).is_none());
        for members in self.roster().by_group(ids).into_iter().rev() {
            if let Some(&first) = members.first() {
                self.attempt(Check::new(first, Purpose::Initiative(members)));
                self.need(first, "initiative");
            }
        }
    }

    pub fn place_in_order(&mut self, members: &[Id], total: i16) {
        let first = members.first().and_then(|&id| self.roster().find(id));
        let modifier = first.and_then(|one| one.stats.sheet.initiative).unwrap_or(0);
        self.order.move_lasting(Place::new(InitiativeCount { total, modifier }, members));
    }

    /// Gives someone's count as a roll that can still be added to.
    pub fn initiative_roll(&self, who: Id) -> Result<Roll> {
        let Some(place) = self.order.place_of(who) else { refuse!("{} has rolled no initiative", self.get(who)?.name) };
        let sum = Sum::of(Some(Typed::Total(place.rank.total)), Modifiers::default(), || Ok(Throws::default()))?;
        Ok(Roll::new(Check::new(who, Purpose::Initiative(place.members.to_vec())), sum))
    }

    /// Lists the party members who could still do something about their initiative.
    pub fn initiative_boosters(&self) -> impl DoubleEndedIterator<Item = &Combatant> {
        let could = |one: &&Combatant| {
            self.initiative_roll(one.id).is_ok_and(|roll| self.has_die(one.id) || self.reroll_for(&roll).is_some())
        };
        self.roster().iter().filter(|one| one.side == Side::Party && !one.away).filter(could)
    }

    pub fn offer_initiatives(&mut self) {
        if self.initiative_boosters().next().is_some() {
            self.agenda.ask(Ask::Initiatives);
        }
    }

    /// Takes up someone's count again: the one named, or else the last party member who could.
    pub fn reopen_initiative(&mut self, by: Option<Id>) -> Result<Roll> {
        let Some(who) = by.or(self.initiative_boosters().next_back().map(|one| one.id)) else {
            refuse!("say whose initiative, with `by=`");
        };
        self.agenda.plan(Task::OfferInitiatives);
        self.initiative_roll(who)
    }
}
