//! Who pays a Benny, and what it buys.

use crate::{
    dice::Card,
    engine::{Id, Result, Rules, Side, refuse},
    rules::savage::{
        Log, Savage,
        model::{Ask, Bennies, Check, EDGE_BONUS, Edge, Event, Hit, JokerBennies, LUCK, PowerPoints, Purse, Spend},
    },
};

const POWER_POINTS_A_BENNY: PowerPoints = PowerPoints(5);

impl Savage {
    /// Their own Bennies first; then the GM's for a foe, and their leader's for an allied Extra.
    pub fn purse(&self, who: Id) -> Option<Purse> {
        let one = self.roster().find(who)?;
        let backer = match one.side {
            Side::Foe => Some(Purse::Gm),
            Side::Party => one.stats.leader.filter(|_| !one.is_wild()).map(Purse::Of),
        };
        [Purse::Of(who)].into_iter().chain(backer).find(|&purse| self.bennies_in(purse) > Bennies(0))
    }

    pub fn bennies_in(&self, purse: Purse) -> Bennies {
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

    pub fn spend_benny(&mut self, who: Id, on: Spend, log: &mut Log) -> Result {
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

    pub fn give_benny(&mut self, to: Purse, log: &mut Log) -> Result {
        let now = self.purse_mut(to)?;
        *now += Bennies::ONE;
        log.push(Event::BennyGiven { to, now: *now });
        Ok(())
    }

    pub fn influence_story(&mut self, who: Purse, log: &mut Log) -> Result {
        match who {
            Purse::Of(who) => self.spend_benny(who, Spend::Story, log),
            Purse::Gm if self.gm_bennies == Bennies(0) => refuse!("the GM has no Benny"),
            Purse::Gm => self.pay(who, who, Spend::Story, log),
        }
    }

    pub fn buy_unshake(&mut self, who: Id, log: &mut Log) -> Result {
        let one = self.get(who)?;
        if !one.stats.shaken {
            refuse!("{} is not Shaken", one.name);
        }
        self.spend_benny(who, Spend::Unshake, log)?;
        self.unshake(who, log)
    }

    pub fn buy_power_points(&mut self, who: Id, log: &mut Log) -> Result {
        let one = self.get(who)?;
        match one.stats.sheet.most_power_points {
            PowerPoints(0) => refuse!("{} has no Power Points to regain", one.name),
            most if most == one.stats.power_points => refuse!("{} already has all {most}", one.name),
            _ => self.spend_benny(who, Spend::Power, log)?,
        }
        self.regain_power_points(who, POWER_POINTS_A_BENNY, log)
    }

    pub fn extend_conviction(&mut self, log: &mut Log) -> Result {
        let Ask::Conviction(who) = self.agenda.take_question()? else { refuse!("no Conviction is running out") };
        self.stats_mut(who)?.turn.extended_conviction = true;
        self.spend_benny(who, Spend::Conviction, log)
    }

    /// With Elan, if they have it.
    pub fn on_reroll(&self, check: Check) -> Check {
        let elan = self.roster().is(check.who, |one| one.stats.sheet.edges.has(Edge::Elan));
        Check { modifiers: check.modifiers.once(elan, EDGE_BONUS, Edge::Elan.name()), ..check }
    }

    /// With No Mercy, if they have it.
    pub fn on_damage_reroll(&self, hit: Hit) -> Hit {
        let merciless =
            hit.blow.by.is_some_and(|by| self.roster().is(by, |one| one.stats.sheet.edges.has(Edge::NoMercy)));
        Hit { modifiers: hit.modifiers.once(merciless, EDGE_BONUS, Edge::NoMercy.name()), ..hit }
    }

    /// Answers any kind of reroll question.
    pub fn reroll(&mut self, log: &mut Log) -> Result {
        let again = match self.agenda.take_question()? {
            Ask::Reroll(check, roll) => {
                self.spend_benny(check.who, Spend::Reroll, log)?;
                Ask::Roll(Check { earlier: Some(roll.into()), ..self.on_reroll(check) })
            }
            Ask::RerollVolley(mut volley) => {
                self.spend_benny(volley.who, Spend::Reroll, log)?;
                volley.checks = volley.checks.into_iter().map(|check| self.on_reroll(check)).collect();
                Ask::RollVolley(volley)
            }
            Ask::RerollDamage(hit) => {
                hit.blow.by.into_iter().try_for_each(|by| self.spend_benny(by, Spend::RerollDamage, log))?;
                Ask::RollDamage(self.on_damage_reroll(*hit).into())
            }
            _ => refuse!("there is no roll to reroll"),
        };
        self.agenda.ask(again);
        Ok(())
    }

    pub fn start_session(&mut self, log: &mut Log) {
        for one in self.table.roster.iter_mut() {
            let (sheet, edges) = (&one.stats.sheet, &one.stats.sheet.edges);
            one.stats.bennies = Bennies::allowance(sheet, one.side);
            let luck = edges.step(LUCK).map(|(edge, _)| edge).or(edges.has(Edge::BadLuck).then_some(Edge::BadLuck));
            if let Some(edge) = luck.filter(|_| sheet.wild) {
                log.push(Event::Luck { who: one.id, edge, bennies: one.stats.bennies });
            }
        }
        let heroes = self.roster().iter().filter(|one| one.is_hero()).count();
        self.gm_bennies = Bennies(u8::try_from(heroes).unwrap_or(u8::MAX));
        log.push(Event::GmPool(self.gm_bennies));
    }

    pub fn pay_if_joker(&mut self, card: Card, holders: &[Id], log: &mut Log) {
        let Some(&holder) = holders.first().filter(|_| card.is_joker()) else { return };
        let pays =
            if self.switches.joker_bennies == JokerBennies::OwnSide { self.roster().side(holder) } else { Side::Party };
        let paid = self.table.roster.iter_mut().filter(|one| one.side == pays && one.is_present_wild_card());
        paid.for_each(|one| one.stats.bennies += Bennies::ONE);
        self.gm_bennies += Bennies((pays == Side::Foe).into());
        log.push(Event::Joker { holders: holders.to_vec(), pays });
    }
}
