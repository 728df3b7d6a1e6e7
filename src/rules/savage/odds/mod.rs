//! Exact chances for the open question. Each total is judged by the code that judges a real roll.

mod abilities;
mod damage;
mod drama;
mod volley;

use self::damage::Sequel;
use crate::{
    dice::{Die, Spread},
    engine::{Chances, Id, Modifiers, Odds, Result, Rules, Weighted, narrow},
    rules::savage::{
        Savage,
        model::{
            Ask, Check, Fumble, Harm, Hit, Outcome, Pattern, Purpose, Raises, Stake, TraitDice, TraitRoll, Wounds,
        },
    },
};

impl Chances for Savage {
    /// Gives those of the roll about to be made, or of the one that a Benny would buy.
    fn odds(&self, ask: &Ask) -> Result<Option<Odds>> {
        Ok(Some(match ask {
            Ask::Roll(check) => self.odds_of_check(check)?,
            Ask::Reroll(check, roll) => {
                self.odds_of_check(&Check { earlier: Some(roll.clone()), ..self.rerolled(check) })?
            }
            Ask::Soak(harm) => self.odds_of_check(&Check::soak(harm.clone()))?,
            Ask::RollVolley(volley) => self.odds_of_volley(&volley.checks)?,
            Ask::RerollVolley(volley) => {
                self.odds_of_volley(&volley.checks.iter().map(|die| self.rerolled(die)).collect::<Vec<_>>())?
            }
            Ask::RollDamage(hit) => self.odds_of_damage(hit)?,
            Ask::RerollDamage(hit) => self.odds_of_damage(&Hit { rerolled: true, ..Hit::clone(hit) })?,
            _ => return Ok(None),
        }))
    }
}

impl Savage {
    fn with_conviction(&self, who: Option<Id>, spread: Spread) -> Spread {
        let convinced = who.is_some_and(|who| self.roster().is(who, |one| one.stats.stance.convinced));
        if convinced { spread.plus(Die::D6, true) } else { spread }
    }

    /// Gives what `judge` makes of the roll that stands, which after a reroll may be the earlier one.
    fn rolls<T: Copy + PartialEq>(&self, check: &Check, judge: impl Fn(&TraitRoll) -> T) -> Result<Weighted<T>> {
        let ((die, modifiers), wild_die) = (self.dice_for(check)?, self.wild_die_for(check)?);
        let wild = wild_die.is_some();
        let natural =
            wild_die.map_or(Spread::acing(die), |wild_die| Spread::acing(die).or_better(&Spread::acing(wild_die)));
        let ones = (1..=6).map(|face| (if wild { Fumble::Critical } else { self.confirmed_by(face) }, 1.0 / 6.0));
        let fumbles = ones.map(|(fumble, share)| ((1, Some(fumble)), natural.of(1) * share));
        let thrown = fumbles.chain(natural.iter().skip(1).map(|(showing, chance)| ((showing, None), chance)));

        let conviction = self.with_conviction(Some(check.who), Spread::fixed(0));
        let mut roll = TraitRoll { dice: TraitDice::OneOfSeveral(0), modifiers, fumble: None };
        let each =
            thrown.flat_map(|(dice, first)| conviction.iter().map(move |(more, then)| (dice, more, first * then)));
        let judged = each.map(|((showing, fumble), more, chance)| {
            roll.dice = TraitDice::OneOfSeveral(narrow(showing + more));
            roll.fumble = fumble;
            (judge(check.earlier.as_deref().filter(|earlier| roll.gives_way_to(earlier)).unwrap_or(&roll)), chance)
        });
        Ok(judged.collect())
    }

    /// Gives how an opposed roll may come out for the actor.
    fn contest(&self, attack: &Check, defence: &Check) -> Result<Weighted<Outcome>> {
        let gist = |roll: &TraitRoll| (narrow(roll.total()), roll.fumble);
        let roll = |(total, fumble)| TraitRoll {
            dice: TraitDice::OneOfSeveral(total),
            modifiers: Modifiers::default(),
            fumble,
        };
        let (attacks, defences) = (self.rolls(attack, gist)?, self.rolls(defence, gist)?);
        Ok(attacks.then(|own| defences.iter().map(move |(other, chance)| (roll(own).opposed_by(&roll(other)), chance))))
    }

    fn odds_of_check(&self, check: &Check) -> Result<Odds> {
        let tn = self.tn_for(check);
        let outcomes = self.rolls(check, |roll| roll.against(tn))?;
        let odds = match &check.purpose {
            Purpose::Attack(strike) => {
                let stakes = self.stakes_of(check)?;
                let outcomes = match self.each_target(check)?.into_iter().next() {
                    Some((_, own, tn)) if strike.pattern == Pattern::Suppress => self.rolls(check, |roll| {
                        if roll.for_one(own.clone()).against(tn).has_raise() {
                            Outcome::Success(Raises(0))
                        } else {
                            Outcome::Failure
                        }
                    })?,
                    Some((_, own, tn)) => self.rolls(check, |roll| roll.for_one(own.clone()).against(tn))?,
                    None => outcomes.clone(),
                };
                Sequel::odds(
                    &outcomes.then(|outcome| stakes.after(Sequel::default(), outcome)),
                    self.least_harm(strike.target),
                )
            }
            Purpose::Use(activation) if activation.hostile && !activation.targets.is_empty() => {
                self.odds_of_use(check, activation)?
            }
            Purpose::Called(called) if called.firing.owner != check.who => {
                [("resist", outcomes.chance(Outcome::is_success))].into()
            }
            Purpose::Drama => [
                ("success", outcomes.chance(Outcome::is_success)),
                ("in time", self.chance_of_drama_with(check, &outcomes)?),
            ]
            .into(),
            Purpose::Oppose { stake, .. } => {
                // The defender's dice are the same whatever the actor has rolled.
                let any = TraitRoll { dice: TraitDice::OneOfSeveral(0), modifiers: Modifiers::default(), fumble: None };
                let outcomes = self.contest(check, &self.resistance_to(check, &any)?)?;
                let raise = outcomes.chance(Outcome::has_raise);
                match stake {
                    Stake::BreakPin => [("get free", raise)].into(),
                    _ => [("win", outcomes.chance(Outcome::is_success)), ("raise", raise)].into(),
                }
            }
            Purpose::Soak(harm) => self.odds_of_soak(harm, &outcomes)?,
            Purpose::Resist { roll: actors, .. } => {
                [("resist", self.rolls(check, |roll| actors.opposed_by(roll).is_success())?.chance(|lost| !lost))]
                    .into()
            }
            _ => [("success", outcomes.chance(Outcome::is_success)), ("raise", outcomes.chance(Outcome::has_raise))]
                .into(),
        };
        // It is what a reroll risks, since a Critical Failure stands.
        Ok(odds.with(check.earlier.is_some(), "crit fail", outcomes.chance(|made| made == Outcome::CriticalFailure)))
    }

    fn odds_of_soak(&self, harm: &Harm, outcomes: &Weighted<Outcome>) -> Result<Odds> {
        let fighter = &self.get(harm.target)?.stats;
        let falls = |outcome: Outcome| fighter.would_fall_to(self.would_take(harm, outcome.soaks()));
        let is_close = falls(Outcome::Success(Raises(0))) || falls(Outcome::Failure) && harm.wounds > Wounds(1);
        Ok(Odds::from([("soak all", outcomes.chance(|outcome| outcome.soaks() >= harm.wounds))])
            .with(harm.wounds > Wounds(1), "soak some", outcomes.chance(Outcome::is_success))
            .with(is_close, "stay up", outcomes.chance(|outcome| !falls(outcome))))
    }
}
