//! Exact chances. Each face and total is judged by the code that judges a real roll.

use crate::{
    dice::{Spread, Throws},
    engine::{Chances, Odds, Result, Rules, Sum, Typed, Weighted, narrow},
    rules::saga::{
        Saga,
        model::{
            ActionDice, Ask, AttackResult, Blow, Check, DieUse, Impact, PaidDice, Purpose, Quantity, Roll, Strike,
        },
    },
};

impl Chances for Saga {
    /// Works out the chances of the roll about to be made, or of a failed one with an Action Die added.
    fn odds(&self, ask: &Ask) -> Result<Option<Odds>> {
        Ok(match ask {
            Ask::D20(check @ Check { purpose: Purpose::Attack(strike), .. }) => {
                Some(self.odds_of_attack(check, strike)?)
            }
            Ask::D20(check @ Check { purpose: Purpose::Skill { dc: Some(_), .. } | Purpose::Crisis, .. }) => {
                Some([("success", self.rolls(check, |roll| self.succeeds(roll))?.chance(|success| success))].into())
            }
            Ask::Boost(roll) if !self.succeeds(roll) => Some(self.odds_of_boost(roll)?),
            _ => None,
        })
    }
}

impl Saga {
    /// Weighs what `judge` makes of each face of the d20.
    fn rolls<T: Copy + PartialEq>(&self, check: &Check, judge: impl Fn(&Roll) -> T) -> Result<Weighted<T>> {
        let modifiers = self.modifiers_for(check)?;
        let judged = (1..=20).map(|face| {
            let sum = Sum::of(Some(Typed::Rolled(face)), modifiers.clone(), || Ok(Throws::default()))?;
            Ok((judge(&Roll { check: check.clone(), sum, forced: false, decided: None }), 1.0 / 20.0))
        });
        judged.collect()
    }

    /// Works out an attack's chances against its first target.
    fn odds_of_attack(&self, check: &Check, strike: &Strike) -> Result<Odds> {
        let Some(target) = strike.targets.first().map(|&id| self.get(id)).transpose()? else {
            return Ok(Odds::default());
        };
        let reflex = self.reflex_against(check.who, strike, target);
        let landings = self.rolls(check, |roll| strike.result_against(roll, reflex))?;
        let bonus = check.situation().bonus(self, Quantity::Damage).total();
        let dice = &strike.weapon.stats.damage;
        let totals = dice.added_to(Spread::fixed(i32::from(dice.bonus()) + bonus));
        let harming = |is_enough: fn(&Impact) -> bool| {
            landings.mean(|landing| {
                landing.share().filter(|_| !target.stats.dead).map_or(0.0, |share| {
                    let blow =
                        |total: i32| Blow { target: target.id, rolled: narrow(total.max(0)), share, stun: strike.stun };
                    totals.reaching(|total| is_enough(&target.stats.impact(blow(total))))
                })
            })
        };
        Ok(Odds::from([
            ("hit", landings.chance(|landing| matches!(landing, AttackResult::Hit | AttackResult::Critical))),
            ("critical", landings.chance(|landing| landing == AttackResult::Critical)),
            ("threshold", harming(Impact::reaches_threshold)),
            ("down", harming(Impact::takes_last_hp)),
        ]))
    }

    fn odds_of_boost(&self, roll: &Roll) -> Result<Odds> {
        let (used, word) = if let Purpose::Attack(_) = roll.check.purpose {
            (DieUse::Attack, "hit")
        } else {
            (DieUse::Skill, "success")
        };
        let (dice, bonus) = self.action_dice_for(PaidDice { who: roll.check.who, dice: ActionDice::ONE, used })?;
        let is_enough = |boost| {
            let mut boosted = roll.clone();
            boosted.sum.modifiers = boosted.sum.modifiers.with(boost, "");
            self.succeeds(&boosted)
        };
        Ok([(word, dice.added_acing(Spread::fixed(bonus.total())).reaching(is_enough))].into())
    }
}
