//! The chances that a power or an ability has against its first target, before any Benny.

use super::damage::DamageChances;
use crate::{
    engine::{Odds, Result, narrow},
    rules::savage::{
        Savage,
        model::{Action, Activation, CalledRoll, Check, Firing, Outcome, Raises, Script, TN, TraitRoll},
    },
};

/// From this total up, a roll beats any that is worth counting.
const HIGHEST_TOTAL: i32 = 40;

/// What some actions may come to. A chance is absent when the actions never raise that question.
#[derive(Debug, Clone, Copy, Default)]
pub struct Outlook {
    /// This is the chance that the target fails the roll to resist.
    overcomes: Option<f64>,
    pub damage: Option<DamageChances>,
}

impl Outlook {
    /// Adds another outlook that comes about with some chance.
    fn add(&mut self, other: Self, chance: f64) {
        if let Some(overcomes) = other.overcomes {
            *self.overcomes.get_or_insert_default() += overcomes * chance;
        }
        if let Some(more) = other.damage {
            let sum = self.damage.get_or_insert_default();
            sum.shakes += more.shakes * chance;
            sum.wounds += more.wounds * chance;
        }
    }
}

impl Savage {
    pub(super) fn odds_of_use(&self, check: &Check, activation: &Activation) -> Result<Odds> {
        let Some(&target) = activation.targets.first() else { return Ok(Odds::default()) };
        let Script { firing, actions } = &activation.script;
        let (own, tn) = self.resistance(activation, target)?;
        let is_spared = self.immunity(target, &firing.means.kinds).is_some();
        let reaches = |roll: &TraitRoll| {
            let total = (roll.total() + own.total()).min(HIGHEST_TOTAL);
            (roll.against(TN).is_success() && total >= tn && !is_spared).then_some(total)
        };
        let totals = self.rolls(check, reaches)?;
        let mut outlook = Outlook::default();
        for (total, chance) in totals.iter() {
            let Some(total) = total else { continue };
            let firing = Firing { rolled: Some((check.using.clone(), narrow(total))), ..firing.clone() };
            outlook.add(self.outlook(&firing.on(target).with_raises(Raises::in_margin(total - tn)), actions)?, chance);
        }
        let raise = totals.chance(|total| total.is_some_and(|total| Raises::in_margin(total - tn) > Raises(0)));
        let Outlook { overcomes, damage } = outlook;
        Ok(Odds::from([("hit", totals.chance(|total| total.is_some())), ("raise", raise)])
            .with(overcomes.is_some() && damage.is_none(), "takes hold", overcomes.unwrap_or(0.0))
            .with(damage.is_some(), "shaken", damage.unwrap_or_default().shakes)
            .with(damage.is_some(), "wound", damage.unwrap_or_default().wounds))
    }

    /// Follows actions as far as the first roll or damage among them.
    pub(super) fn outlook(&self, firing: &Firing, actions: &[Action]) -> Result<Outlook> {
        for action in actions {
            let outlook = match action {
                Action::If(branch) => self.outlook(firing, self.branch_taken(firing, branch)?)?,
                Action::Damage(damage) => {
                    Outlook { overcomes: None, damage: Some(self.damage_chances(&self.hit_by(firing, damage)?)?) }
                }
                Action::Roll(roll) => self.outlook_of_roll(firing.clone(), CalledRoll::clone(roll))?,
                Action::Fear(by) => {
                    let (firing, roll) = self.fear_check(firing.clone(), *by);
                    self.outlook_of_roll(firing, roll)?
                }
                _ => continue,
            };
            if outlook.overcomes.is_some() || outlook.damage.is_some() {
                return Ok(outlook);
            }
        }
        Ok(Outlook::default())
    }

    fn outlook_of_roll(&self, firing: Firing, roll: CalledRoll) -> Result<Outlook> {
        if self.immunity(firing.subject, &roll.kinds).is_some() {
            return Ok(Outlook { overcomes: Some(0.0), damage: None });
        }
        let check = self.check_for(firing.clone(), roll.clone().into())?;
        let outcomes = self.rolls(&check, |made| self.judge(&check, made).min(Outcome::Success(Raises(1))))?;
        let mut outlook = Outlook { overcomes: Some(outcomes.chance(|outcome| !outcome.is_success())), damage: None };
        for (outcome, chance) in outcomes.iter() {
            outlook.add(Outlook { overcomes: None, ..self.outlook(&firing, roll.after(outcome))? }, chance);
        }
        Ok(outlook)
    }
}
