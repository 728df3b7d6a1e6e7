//! Spending, gaining and rolling Action Dice and Force Points.

use crate::{
    dice::Dice,
    engine::{Id, Modifiers, Purse, Result, Round, Rounds, Rules, Side, Sum, Typed, abilities::Per, narrow, refuse},
    rules::saga::{
        Log, Saga,
        model::{
            ActionDice, Ask, Check, Combatant, DieUse, Event, Feature, ForcePoints, Guard, PaidDice, Situation, SpentOn,
        },
    },
};

const GUARD_BONUS: i32 = 2;

impl Saga {
    pub fn dice_in(&self, purse: Purse) -> ActionDice {
        match purse {
            Purse::Of(id) => self.roster().find(id).map_or(ActionDice(0), |one| one.stats.action_dice),
            Purse::Gm => self.gm_dice,
        }
    }

    pub fn has_die(&self, who: Id) -> bool {
        self.roster().is(who, |one| self.dice_in(one.purse()) >= ActionDice::ONE)
    }

    pub fn pay(&mut self, from: Purse, dice: ActionDice, on: SpentOn, log: &mut Log) -> Result {
        let held = self.dice_in(from);
        match from {
            Purse::Of(id) if held < dice => refuse!("that takes {dice}, and {} has {}", self.get(id)?.name, held.0),
            Purse::Gm if held < dice => refuse!("that takes {dice}, and the GM has {}", held.0),
            Purse::Of(id) => self.stats_mut(id)?.hold_dice(held - dice),
            Purse::Gm => self.gm_dice -= dice,
        }
        log.push(Event::Spent { from, dice, on, left: held - dice });
        Ok(())
    }

    pub fn pay_one(&mut self, who: Id, on: SpentOn, log: &mut Log) -> Result {
        self.pay(self.get(who)?.purse(), ActionDice::ONE, on, log)
    }

    pub fn gain_die(&mut self, to: Purse, awarded: bool, log: &mut Log) -> Result {
        match to {
            Purse::Of(id) => {
                let character = self.stats_mut(id)?;
                character.action_dice += ActionDice::ONE;
                character.awarded += ActionDice(awarded.into());
            }
            Purse::Gm => self.gm_dice += ActionDice::ONE,
        }
        log.push(Event::Gained { to, awarded, now: self.dice_in(to) });
        Ok(())
    }

    /// Gives the dice to roll for what was paid, and what is added to them.
    pub fn action_dice_for(&self, paid: PaidDice) -> Result<(Dice, Modifiers)> {
        let one = self.get(paid.who)?;
        let count = if one.stats.sheet.double.contains(&paid.used) { paid.dice + paid.dice } else { paid.dice }.0;
        let bonus = Modifiers::default().with(i32::from(one.stats.sheet.die_bonus) * i32::from(count), "bonus");
        Ok((Dice::of(count, one.action_die()), bonus))
    }

    pub fn roll_action_dice(&mut self, paid: PaidDice, typed: Option<Typed>, log: &mut Log) -> Result<Sum> {
        let (dice, bonus) = self.action_dice_for(paid)?;
        let sum = Sum::of(typed, bonus, || dice.roll_acing(&mut self.table.source))?;
        log.push(Event::ActionDice { by: Some(paid.who), sum: sum.clone() });
        Ok(sum)
    }

    /// Refuses if someone cannot spend a Force Point now.
    pub fn check_force(&self, who: Id, to_cheat_death: bool) -> Result {
        let one = self.get(who)?;
        let now = self.table.round;
        if let Some(effect) = Situation::of(who).source_of(self, Feature::CannotSpendForce) {
            refuse!("{} can spend no Force Points, because of {effect}", one.name);
        } else if one.stats.force_points == ForcePoints(0) {
            refuse!("{} has no Force Points left this level", one.name);
        } else if !to_cheat_death && now.has_begun() && one.stats.used_force_in == Some(now) {
            refuse!("{} has already spent a Force Point this round", one.name);
        } else if !self.has_die(who) {
            refuse!("a Force Point is converted from an Action Die, and there is none for {}", one.name);
        }
        Ok(())
    }

    pub fn spend_force(&mut self, who: Id, to_cheat_death: bool, log: &mut Log) -> Result {
        self.check_force(who, to_cheat_death)?;
        let now = self.table.round;
        let character = self.stats_mut(who)?;
        character.force_points -= ForcePoints(1);
        character.force_spent += ForcePoints(1);
        if !to_cheat_death {
            character.used_force_in = Some(now);
        }
        let left = character.force_points;
        self.pay_one(who, SpentOn::Force(left), log)
    }

    pub fn refund_force(&mut self, who: Id, log: &mut Log) -> Result {
        let one = self.table.roster.get_mut(who)?;
        if one.stats.force_spent == ForcePoints(0) {
            refuse!("{} has spent no Force Point this level", one.name);
        }
        one.stats.force_spent -= ForcePoints(1);
        one.stats.force_points += ForcePoints(1);
        log.push(Event::ForceRecovered { who, now: one.stats.force_points });
        let purse = one.purse();
        self.gain_die(purse, false, log)
    }

    pub fn guard(&mut self, who: Id, log: &mut Log) -> Result {
        self.pay_one(who, SpentOn::Guard, log)?;
        log.note_standing(self.get(who)?, self.is_out_of_turn(who));
        self.agenda.ask(Ask::Guard(PaidDice { who, dice: ActionDice::ONE, used: DieUse::Defense }));
        Ok(())
    }

    pub fn raise_guard(&mut self, paid: PaidDice, typed: Option<Typed>, log: &mut Log) -> Result {
        let sum = self.roll_action_dice(paid, typed, log)?;
        let sides = i32::from(self.get(paid.who)?.action_die().sides());
        // Typed dice give only their sum, which shows how often one die exploded.
        let explosions = sum.throws().map_or(sum.natural().unwrap_or(sum.total()).max(0) / sides, |throws| {
            throws.iter().map(|throw| i32::from(throw.aces())).sum()
        });
        let rounds = Rounds(sum.total().clamp(1, u8::MAX.into()) as u8);
        let guard =
            Guard { bonus: narrow(GUARD_BONUS * (1 + explosions)), ends: self.table.round.max(Round(1)).after(rounds) };
        self.stats_mut(paid.who)?.guard = Some(guard);
        log.push(Event::Guarded { who: paid.who, bonus: guard.bonus, rounds });
        Ok(())
    }

    /// Pays for a skill check that needs training, and calls for it if it is named.
    pub fn hail_mary(&mut self, who: Id, check: Option<Check>, log: &mut Log) -> Result {
        if std::mem::replace(&mut self.stats_mut(who)?.used_hail_mary, true) {
            refuse!("{} has already had this session's Hail Mary", self.get(who)?.name);
        }
        self.pay_one(who, SpentOn::HailMary, log)?;
        if let Some(check) = check {
            self.attempt(check);
        }
        Ok(())
    }

    /// Gives the GM's dice for a session: one for each party member, and as many again as the best of them gets.
    pub fn gm_allowance(&self, leaving_out: &[Id]) -> ActionDice {
        let counts = |one: &&Combatant| one.side == Side::Party && !one.away && !leaving_out.contains(&one.id);
        let mut members = ActionDice(0);
        let mut best = ActionDice(0);
        for one in self.roster().iter().filter(counts) {
            members += ActionDice::ONE;
            best = best.max(one.stats.sheet.level().action_dice());
        }
        members + best
    }

    pub fn start_session(&mut self, log: &mut Log) {
        for one in self.table.roster.iter_mut() {
            one.times_used.reset(Per::Fight);
            let character = &mut one.stats;
            character.passing.used_today.clear();
            character.passing.spent_powers.clear();
            character.action_dice = character.sheet.level().action_dice() + character.awarded;
            character.used_hail_mary = false;
            character.used_second_wind = false;
        }
        self.gm_dice = self.gm_pool.unwrap_or(self.gm_allowance(&[]));
        log.push(Event::GmPool(self.gm_dice));
    }
}
