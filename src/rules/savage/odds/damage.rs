//! What hits would do to their target, before any Benny.

use crate::{
    dice::Spread,
    engine::{Odds, Result, Rules, Sum, Weighted},
    rules::savage::{
        Savage,
        model::{DamageResult, Edge, Hit, Outcome, Strike, Wounds},
    },
};

/// What an attack has come to so far.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Sequel {
    hit: bool,
    raise: bool,
    shaken: bool,
    wound: bool,
    /// A die has hit someone, so no later one can be doubled.
    spent: bool,
}

impl Sequel {
    /// After a die that was aimed at someone else.
    pub fn after_aside(self, outcome: Outcome) -> Self {
        Self { spent: self.spent || outcome.is_success(), ..self }
    }

    pub fn odds(of: &Weighted<Self>) -> Odds {
        Odds::from([
            ("hit", of.chance(|sequel| sequel.hit)),
            ("raise", of.chance(|sequel| sequel.raise)),
            ("shaken", of.chance(|sequel| sequel.shaken)),
            ("wound", of.chance(|sequel| sequel.wound)),
        ])
    }
}

/// The chances of one damage roll.
#[derive(Debug, Clone, Copy, Default)]
struct DamageChances {
    shakes: f64,
    wounds: f64,
}

/// One weapon against one target.
pub struct Stakes {
    /// Without a raise and with one. Only the first hit of an attack can be doubled.
    first: [DamageChances; 2],
    later: [DamageChances; 2],
    hardy: bool,
}

impl Stakes {
    /// Where one more die of the attack may lead.
    pub fn after(&self, before: Sequel, outcome: Outcome) -> [(Sequel, f64); 3] {
        let [plain, raised] = if before.spent { self.later } else { self.first };
        let DamageChances { shakes, wounds } = match outcome {
            Outcome::Success(_) if outcome.has_raise() => raised,
            Outcome::Success(_) => plain,
            _ => DamageChances::default(),
        };
        let (hit, raise) = (before.hit || outcome.is_success(), before.raise || outcome.has_raise());
        let now = Sequel { hit, raise, ..before.after_aside(outcome) };
        let shaken = Sequel { shaken: true, wound: before.wound || before.shaken && !self.hardy, ..now };
        [(now, 1.0 - shakes), (shaken, shakes - wounds), (Sequel { wound: true, ..shaken }, wounds)]
    }
}

impl Savage {
    /// The chance that a damage roll takes a toll that is enough, by each of the tests.
    fn tolls<const N: usize>(&self, hit: &Hit, tests: [&dyn Fn(DamageResult) -> bool; N]) -> Result<[f64; N]> {
        let ((dice, modifiers), target) = (self.damage_dice(hit)?, self.current(hit.blow.target)?);
        let totals = self.with_conviction(hit.blow.by, dice.added_acing(Spread::fixed(modifiers.total())));
        let earlier = hit.best.as_ref().map_or(0, Sum::total);
        let toll = |total: i32| self.impact(hit.blow_of(total.max(earlier)), target).toll;
        Ok(tests.map(|is_enough| totals.reaching(|total| target.one.stats.takes_turns() && is_enough(toll(total)))))
    }

    fn bite(&self, hit: &Hit) -> Result<DamageChances> {
        let [shakes, wounds] =
            self.tolls(hit, [&|toll| toll != DamageResult::None, &|toll| toll.wounds() > Wounds(0)])?;
        Ok(DamageChances { shakes, wounds })
    }

    pub(super) fn stakes_of(&self, strike: &Strike) -> Result<Stakes> {
        let bites = |doubled| -> Result<[DamageChances; 2]> {
            let bite = |raise| self.bite(&Hit::of(strike, strike.target, raise, doubled));
            Ok([bite(false)?, bite(true)?])
        };
        let (later, doubled) = (bites(None)?, self.doubling(strike)?);
        let hardy = self.get(strike.target)?.stats.sheet.edges.has(Edge::Hardy);
        Ok(Stakes { first: if doubled.is_some() { bites(doubled)? } else { later }, later, hardy })
    }

    /// After a roll, only what another would add to it.
    pub(super) fn odds_of_damage(&self, hit: &Hit) -> Result<Odds> {
        let rolled = hit.best.is_some().then(|| self.current(hit.blow.target)).transpose()?;
        let so_far = rolled.map_or(DamageResult::None, |target| self.impact(hit.rolled_blow(), target).toll);
        let [shakes, worse] =
            self.tolls(hit, [&|toll| toll != DamageResult::None, &|toll| toll.wounds() > so_far.wounds()])?;
        let word = if so_far.wounds() > Wounds(0) { "more wounds" } else { "wound" };
        Ok(Odds::default().with(so_far == DamageResult::None, "shaken", shakes).with(true, word, worse))
    }
}
