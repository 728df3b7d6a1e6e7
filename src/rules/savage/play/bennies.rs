//! Who pays a Benny, and what it buys.

use crate::{
    dice::Card,
    engine::{Id, Name, Purse, Result, Rules, Side, refuse},
    rules::savage::{
        Log, Savage,
        model::{
            Ask, Bennies, Check, Did, Event, Feature, Hit, JokerBennies, Moment, PowerPoints, Quantity, Rerolls, Spend,
            Volley,
        },
    },
};

const POWER_POINTS_A_BENNY: PowerPoints = PowerPoints(5);

impl Savage {
    /// Says whose Benny someone would spend: their own, then the GM's for a foe, and their leader's for an allied Extra.
    pub fn purse(&self, who: Id) -> Option<Purse> {
        let one = self.roster().find(who)?;
        if one.stats.bennies > Bennies(0) {
            return Some(Purse::Of(who));
        }
        let backer = match one.side {
            Side::Foe => Some(Purse::Gm),
            Side::Party => one.stats.leader.filter(|_| !one.is_wild()).map(Purse::Of),
        };
        backer.filter(|&purse| self.bennies_in(purse) > Bennies(0))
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

    /// Names the ability that lets a roll be made again for nothing, unless it has done so already.
    pub fn free_reroll(&self, check: &Check) -> Option<Name> {
        let roller = self.rolling(check).ok().filter(|_| !check.rerolls.free_used)?;
        let is_left = |name: &Name| {
            let limit = roller
                .one
                .stats
                .sheet
                .edges
                .iter()
                .find(|held| held.title == *name)
                .and_then(|held| held.usage()?.limit);
            roller.one.times_used.allows(name, limit)
        };
        roller.feature(Feature::FreeReroll).filter(is_left)
    }

    /// Gives a check as it would be rolled again, which is for nothing if an ability allows and otherwise for a Benny.
    pub fn rerolled(&self, check: &Check) -> Check {
        let is_free = self.free_reroll(check).is_some();
        Check {
            rerolls: Rerolls { by_benny: !is_free, free_used: is_free || check.rerolls.free_used },
            ..check.clone()
        }
    }

    fn pay_for_reroll(&mut self, check: &Check, log: &mut Log) -> Result {
        let who = check.who;
        let Some(name) = self.free_reroll(check) else { return self.spend_benny(who, Spend::Reroll, log) };
        let held = self.get(who)?.stats.sheet.edges.iter().find(|held| held.title == name);
        if let Some(limit) = held.and_then(|held| held.usage()?.limit) {
            self.table.roster.times_used_mut(who)?.record(&name, limit.per);
        }
        log.push(Event::Ability { who, name, did: Did::Rerolled });
        Ok(())
    }

    /// Answers any kind of reroll question.
    pub fn reroll(&mut self, log: &mut Log) -> Result {
        let again = match self.agenda.take_question()? {
            Ask::Reroll(check, roll) => {
                let again = Check { earlier: Some(roll), ..self.rerolled(&check) };
                self.pay_for_reroll(&check, log)?;
                Ask::Roll(again)
            }
            Ask::RerollVolley(volley) => {
                let checks = volley.checks.iter().map(|check| self.rerolled(check)).collect();
                if let Some(first) = volley.checks.first() {
                    self.pay_for_reroll(first, log)?;
                }
                Ask::RollVolley(Volley { checks, ..volley })
            }
            Ask::RerollDamage(hit) => {
                if let Some(by) = hit.blow.by {
                    self.spend_benny(by, Spend::RerollDamage, log)?;
                }
                Ask::RollDamage(Hit { rerolled: true, ..*hit }.into())
            }
            _ => refuse!("there is no roll to reroll"),
        };
        self.agenda.ask(again);
        Ok(())
    }

    /// Moves one of someone's own Bennies to another.
    pub fn pass_benny(&mut self, from: Id, to: Id, log: &mut Log) -> Result {
        let giver = self.stats_mut(from)?;
        if giver.bennies == Bennies(0) {
            log.note(from, "has no Benny to give");
            return Ok(());
        }
        giver.bennies -= Bennies::ONE;
        self.give_benny(Purse::Of(to), log)
    }

    pub fn start_session(&mut self, log: &mut Log) {
        for one in self.table.roster.iter_mut() {
            let sheet = &one.stats.sheet;
            one.stats.bennies = Bennies::allowance(sheet, one.side);

            if let Some(edge) = sheet.giver(Quantity::Bennies).filter(|_| sheet.wild) {
                log.push(Event::Luck { who: one.id, edge, bennies: one.stats.bennies });
            }
        }
        let heroes = self.roster().iter().filter(|one| one.is_hero()).count();
        self.gm_bennies = Bennies(u8::try_from(heroes).unwrap_or(u8::MAX));
        log.push(Event::GmPool(self.gm_bennies));
    }

    pub fn pay_if_joker(&mut self, card: Card, holders: &[Id], log: &mut Log) -> Result {
        let Some(&holder) = holders.first().filter(|_| card.is_joker()) else { return Ok(()) };
        let pays =
            if self.switches.joker_bennies == JokerBennies::OwnSide { self.roster().side(holder) } else { Side::Party };
        for who in self.roster().those(|one| one.side == pays && one.is_present_wild_card()) {
            self.stats_mut(who)?.bennies += Bennies::ONE;
        }
        self.gm_bennies += Bennies((pays == Side::Foe).into());
        log.push(Event::Joker { holders: holders.to_vec(), pays });
        if self.may_await(Moment::AnyJoker) {
            for who in self.roster().ids() {
                self.fire(who, Moment::AnyJoker, log)?;
            }
        }
        holders.iter().try_for_each(|&who| self.fire(who, Moment::Joker, log))
    }
}
