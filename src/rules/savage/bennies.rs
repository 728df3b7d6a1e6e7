//! Who pays a Benny, and what it buys.

use serde::{Deserialize, Serialize};

use super::{Combatant, Event, Log, Savage, agenda::Ask, check::Check, fighter::Health, powers::PowerPoints};
use crate::table::{Game, Id, Result, Side, count, refuse};

count!(Bennies, "Benny", "Bennies");

const POWER_POINTS_A_BENNY: PowerPoints = PowerPoints(5);

impl Bennies {
    pub const ONE: Self = Self(1);

    /// What a combatant starts a session with.
    pub fn allowance(wild: bool, side: Side) -> Self {
        match (wild, side) {
            (false, _) => Self(0),
            (true, Side::Party) => Self(3),
            (true, Side::Foe) => Self(2),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Purse {
    Of(Id),
    Gm,
}

/// The seven uses of a Benny.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Spend {
    Reroll,
    Unshake,
    Soak,
    Redraw,
    RerollDamage,
    Power,
    Story,
}

impl Combatant {
    /// A player character who is at the table.
    pub fn is_hero(&self) -> bool {
        self.side == Side::Party && self.is_wild() && !self.away && self.stats.health != Health::Dead
    }
}

impl Savage {
    /// Their own Bennies first; then the GM's for a foe, and their leader's for an allied Extra.
    pub(super) fn purse(&self, who: Id) -> Option<Purse> {
        let one = self.roster().find(who)?;
        let backer = match one.side {
            Side::Foe => Some(Purse::Gm),
            Side::Party => one.stats.leader.filter(|_| !one.is_wild()).map(Purse::Of),
        };
        [Purse::Of(who)].into_iter().chain(backer).find(|&purse| self.bennies_in(purse) > Bennies(0))
    }

    pub(super) fn bennies_in(&self, purse: Purse) -> Bennies {
        match purse {
            Purse::Of(id) => self.roster().find(id).map_or(Bennies(0), |one| one.stats.bennies),
            Purse::Gm => self.gm_bennies,
        }
    }

    fn purse_mut(&mut self, purse: Purse) -> Result<&mut Bennies> {
        match purse {
            Purse::Of(id) => Ok(&mut self.stats_mut(id)?.bennies),
            Purse::Gm => Ok(&mut self.gm_bennies),
        }
    }

    pub(super) fn spend_benny(&mut self, who: Id, on: Spend, log: &mut Log) -> Result {
        let one = self.get(who)?;
        let Some(from) = self.purse(who) else {
            refuse!("{} has no Benny{}", one.name, if one.side == Side::Foe { ", and nor has the GM" } else { "" });
        };
        self.pay(Purse::Of(who), from, on, log)
    }

    fn pay(&mut self, who: Purse, from: Purse, on: Spend, log: &mut Log) -> Result {
        let left = self.purse_mut(from)?;
        *left -= Bennies::ONE;
        log.push(Event::BennySpent { who, from, on, left: *left });
        Ok(())
    }

    pub(super) fn give_benny(&mut self, to: Purse, log: &mut Log) -> Result {
        let now = self.purse_mut(to)?;
        *now += Bennies::ONE;
        log.push(Event::BennyGiven { to, now: *now });
        Ok(())
    }

    pub(super) fn influence_story(&mut self, who: Purse, log: &mut Log) -> Result {
        match who {
            Purse::Of(who) => self.spend_benny(who, Spend::Story, log),
            Purse::Gm if self.gm_bennies == Bennies(0) => refuse!("the GM has no Benny"),
            Purse::Gm => self.pay(who, who, Spend::Story, log),
        }
    }

    pub(super) fn buy_unshake(&mut self, who: Id, log: &mut Log) -> Result {
        let one = self.get(who)?;
        if !one.stats.shaken {
            refuse!("{} is not Shaken", one.name);
        }
        self.spend_benny(who, Spend::Unshake, log)?;
        self.unshake(who, log)
    }

    pub(super) fn buy_power_points(&mut self, who: Id, log: &mut Log) -> Result {
        let one = self.get(who)?;
        match one.stats.sheet.most_power_points {
            PowerPoints(0) => refuse!("{} has no Power Points to regain", one.name),
            most if most == one.stats.power_points => refuse!("{} already has all {most}", one.name),
            _ => self.spend_benny(who, Spend::Power, log)?,
        }
        self.regain_power_points(who, POWER_POINTS_A_BENNY, log)
    }

    /// Answers either kind of reroll question.
    pub(super) fn reroll(&mut self, log: &mut Log) -> Result {
        match self.agenda.take_question()? {
            Ask::Reroll(check, roll) => {
                self.spend_benny(check.who, Spend::Reroll, log)?;
                self.agenda.ask(Ask::Roll(Check { earlier: Some(roll), ..check }));
            }
            Ask::RerollDamage(hit) => {
                hit.by.into_iter().try_for_each(|by| self.spend_benny(by, Spend::RerollDamage, log))?;
                self.agenda.ask(Ask::RollDamage(hit));
            }
            _ => refuse!("there is no roll to reroll"),
        }
        Ok(())
    }

    pub(super) fn start_session(&mut self, log: &mut Log) {
        for one in self.table.roster.iter_mut() {
            one.stats.bennies = Bennies::allowance(one.is_wild(), one.side);
        }
        let heroes = self.roster().iter().filter(|one| one.is_hero()).count();
        self.gm_bennies = Bennies(u8::try_from(heroes).unwrap_or(u8::MAX));
        log.push(Event::GmPool(self.gm_bennies));
    }

    pub(super) fn pay_for_joker(&mut self, holders: &[Id], log: &mut Log) {
        self.table.roster.iter_mut().filter(|one| one.is_hero()).for_each(|hero| hero.stats.bennies += Bennies::ONE);
        log.push(Event::Joker(holders.to_vec()));
    }
}
