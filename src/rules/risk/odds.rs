//! Exact chances, by the fight's own figures for the dice.

use crate::{
    dice::Spread,
    engine::{Chances, Odds, Result, Rules, Weighted},
    rules::risk::{
        RiskGame,
        model::{Ask, Quantity, ResultBand, Risk, Strike},
    },
};

impl Chances for RiskGame {
    fn odds(&self, ask: &Ask) -> Result<Option<Odds>> {
        Ok(match ask {
            Ask::Attack(strike) => Some(self.odds_of_attack(strike)?),
            Ask::Check(check) => {
                let risk = self.risk_of_check(check)?;
                Some(by_band("success", &self.bands(self.pool(check.who, check.ability, &risk.skill)?, &risk, 0)))
            }
            _ => None,
        })
    }
}

impl RiskGame {
    fn bands(&self, pool: u8, risk: &Risk, against: u8) -> Weighted<ResultBand> {
        let dice = &self.figures.dice;
        let share = |counts: &dyn Fn(i32) -> bool| {
            (1..=dice.die.sides()).filter(|&face| counts(face.into())).count() as f64 / f64::from(dice.die.sides())
        };
        let success = share(&|face| dice.is_success(face));
        let own = Spread::counting(pool, success);
        let theirs = Spread::counting(against, success);
        let nets: Weighted<u8> = own
            .iter()
            .flat_map(|(own, first)| {
                theirs.iter().map(move |(theirs, then)| ((own - theirs).max(0) as u8, first * then))
            })
            .collect();
        let calm = Spread::counting(risk.dice(), share(&|face| dice.is_trouble(face))).of(0);
        nets.then(|net| [(ResultBand::of(net, false, dice), calm), (ResultBand::of(net, true, dice), 1.0 - calm)])
    }

    fn odds_of_attack(&self, strike: &Strike) -> Result<Odds> {
        let by = self.get(strike.attack.by)?;
        let target = self.get(strike.attack.target)?;
        let risk = self.risk_of(strike)?;
        let pool = self.pool(by.id, self.figures.dice.attack_ability, &risk.skill)?;
        let bands = self.bands(pool, &risk, self.defender_pool(target.id, strike.reaction())?.unwrap_or(0));
        let bonus = strike.situation(target.id).bonus(self, Quantity::Damage).total();
        let moves_past = |steps: u8| {
            let through =
                |band| self.damage_of(by, &strike.weapon, band).total() + bonus + self.soak_of(target).total();
            bands.chance(|band| band.hits() && !target.stats.out && through(band) > steps.into())
        };
        let steps_left = self.figures.last_step().0.saturating_sub(target.stats.step.0);
        Ok(by_band("hit", &bands).with(true, "hurt", moves_past(0)).with(true, "wound", moves_past(steps_left)))
    }
}

fn by_band(success: &'static str, bands: &Weighted<ResultBand>) -> Odds {
    let of = |band| bands.chance(|rolled| rolled == band);
    [
        (success, bands.chance(ResultBand::hits)),
        ("critical", of(ResultBand::Critical)),
        ("costly", of(ResultBand::Costly)),
    ]
    .into()
}
