//! What a Trait roll is made with: its dice, its modifiers and its Target Number. Nothing here changes the fight.

use super::{current::PRONE_IN_MELEE, drama::CLUB_PENALTY, situation::Situation};
use crate::{
    dice::Die,
    engine::{Id, Modifiers, Result},
    rules::savage::{
        Savage,
        model::{
            Check, Feature, Inches, Means, Pattern, Purpose, Quality, Quantity, Range, Reason, Shot, State, TN, Tally,
            Terrain, Trait, TraitDie, stepped,
        },
    },
};

pub const JOKER_BONUS: i32 = 2;
pub const MOST_GANG_UP: u8 = 4;
const UNSKILLED: i32 = -2;
const RUNNING: i32 = -2;
const DISTRACTED: i32 = -2;
const VULNERABLE: i32 = 2;
const UNSTABLE: i32 = -2;
const CROWDED_STREETS: i32 = -2;
const RECOIL: i32 = -2;
const SHOTGUN: i32 = 2;
const PRONE_AT_RANGE: i32 = -4;
/// Lying Prone is no help against a shot from nearer than this.
const PRONE_HELPS_FROM: Inches = Inches(3);
/// Aim adds the first, or ignores up to the second in penalties.
const AIM: (i32, i32) = (2, 4);

impl Savage {
    /// Gives the Trait die, and everything that is added to whichever die is kept.
    pub fn dice_for(&self, check: &Check) -> Result<(Die, Modifiers)> {
        let rating = self.current(check.who)?.rating(&check.using);
        let modifiers = self.modifiers_in(self.rolling(check)?, check, rating);
        Ok((rating.map_or(Die::D4, |rating| rating.die), modifiers))
    }

    pub fn trait_die_for(&self, check: &Check) -> Result<Die> {
        Ok(self.current(check.who)?.rating(&check.using).map_or(Die::D4, |rating| rating.die))
    }

    pub fn wild_die_for(&self, check: &Check) -> Result<Option<Die>> {
        let roller = self.rolling(check)?;
        Ok((roller.one.is_wild() || check.group).then(|| stepped(Die::D6, roller.amount(Quantity::WildDie))))
    }

    fn modifiers_in(&self, situation: Situation, check: &Check, rating: Option<TraitDie>) -> Modifiers {
        let (roller, fighter) = (self.seen(situation.one), &situation.one.stats);
        let foe = situation.other.filter(|other| other.side != roller.one.side && check.is_action_on_other());
        let own = Tally::default().with(rating.map_or(0, |rating| rating.bonus), "Trait").when(
            rating.is_none(),
            UNSKILLED,
            "unskilled",
        );
        let own = roller
            .add_wounds(own)
            .because(Reason::Fatigue, fighter.fatigue.penalty(), "Fatigue")
            .when(roller.is(State::Distracted), DISTRACTED, "Distracted")
            .when(roller.is(State::Prone) && check.using == Trait::FIGHTING, PRONE_IN_MELEE, "Prone")
            .when(self.has_joker(check.who), JOKER_BONUS, "Joker")
            .when(matches!(check.purpose, Purpose::Drama) && self.has_club(check.who), CLUB_PENALTY, "Club")
            .because(
                Reason::MultiAction,
                i32::from(check.is_action) * fighter.turn.multi_action_penalty(),
                "Multi-Action",
            )
            .because(
                Reason::Running,
                i32::from(check.is_action && fighter.ran && !fighter.course.is_steady()) * RUNNING,
                "running",
            )
            .when(check.takes_support(), fighter.stance.support_bonus(), "Support")
            .when(foe.is_some_and(|foe| self.seen(foe).is(State::Vulnerable)), VULNERABLE, "Vulnerable");
        let own = roller.add_bonuses(own, |bonus| bonus.to_roll(&check.using));
        let is_suppressing = check.strike().is_some_and(|strike| strike.pattern == Pattern::Suppress);
        situation.tally(Quantity::Roll, self.add_shot(own, situation, is_suppressing).and(&check.modifiers)).modifiers()
    }

    /// Adds an attack's circumstances, if the roll is one. An area has no one target to make it harder or easier.
    fn add_shot(&self, to: Tally, situation: Situation, is_suppressing: bool) -> Tally {
        let Some((means, shot)) = situation.means.and_then(|means| Some((means, means.shot?))) else { return to };
        let (by, target) = (self.seen(situation.one), situation.other.map(|other| self.seen(other)));
        let is_far = shot.ranged
            && shot.distance.is_none_or(|distance| distance >= PRONE_HELPS_FROM)
            && !situation.has(Feature::Parried);
        let (cover, cause) = match shot.cover.penalty() {
            cover if is_far && cover > PRONE_AT_RANGE && target.is_some_and(|target| target.is(State::Prone)) => {
                (PRONE_AT_RANGE, "Prone")
            }
            cover => (cover, "cover"),
        };
        let mount = shot.mounted_on.and_then(|vehicle| self.current(vehicle).ok());
        let scale = target.map_or(0, |target| target.scale() - mount.unwrap_or(by).scale());
        let aim_makes_up = -(shot.range.penalty() + cover + shot.called.penalty() + scale.min(0));
        let weapon = means.weapon.as_deref();
        let too_heavy =
            weapon.filter(|weapon| weapon.stats.damage.attribute.is_none()).map_or(0, |weapon| by.too_weak_by(weapon));
        self.add_chase(to, situation, shot)
            .with(weapon.map_or(0, |weapon| weapon.stats.hit), "weapon")
            .with(weapon.map_or(0, |weapon| weapon.stats.link_bonus()), "linked")
            .when(
                weapon.is_some_and(|weapon| weapon.stats.damage.shotgun) && !situation.has(Feature::Slugs),
                SHOTGUN,
                "shotgun",
            )
            .with(-too_heavy, "Minimum Strength")
            .because(Reason::Range, shot.range.penalty(), "range")
            .because(Reason::Cover, cover, cause)
            .because(Reason::CalledShot, shot.called.penalty(), "Called Shot")
            .because(Reason::Scale, scale, "Scale")
            .when(shot.aimed && shot.range != Range::Extreme, aim_makes_up.clamp(AIM.0, AIM.1), "Aim")
            .because(Reason::Light, shot.light.penalty(), "light")
            .because(Reason::Recoil, i32::from(shot.ranged && (shot.dice > 1 || is_suppressing)) * RECOIL, "Recoil")
            .when(target.is_some_and(|target| target.is(State::Vulnerable)), VULNERABLE, "Vulnerable")
            .because(Reason::GangUp, shot.gang.min(MOST_GANG_UP), "Gang Up")
    }

    /// Adds what a chase does to an attack.
    fn add_chase(&self, to: Tally, situation: Situation, shot: Shot) -> Tally {
        let Some(chase) = &self.chase else { return to };
        let (attacker, course) = (situation.one, situation.one.stats.course);
        let target = situation.other.filter(|target| self.unit_of(target) != self.unit_of(attacker));
        let has = |quality| {
            situation.means.and_then(|means| means.weapon.as_deref()).is_some_and(|weapon| weapon.stats.is(quality))
        };
        let is_counted = situation.means.is_some_and(|means| means.uses("unstable"));
        let is_smooth = course.is_steady() || chase.terrain == Terrain::Space || has(Quality::ImprovedStabilizer);
        let is_unstable = shot.ranged && self.carrier_of(attacker).is_some() && !is_smooth && !is_counted;
        let is_sitting =
            target.is_some_and(|target| target.stats.course.is_steady() && !self.seen(target).is(State::Vulnerable));
        to.because(
            Reason::Unstable,
            i32::from(is_unstable) * (UNSTABLE + i32::from(has(Quality::Stabilizer))),
            "unstable",
        )
        .when(shot.ranged && chase.terrain == Terrain::Streets, CROWDED_STREETS, "streets")
        .with(course.evasion(), "own evasion")
        .with(target.map_or(0, |target| target.stats.course.evasion()), "evading")
        .when(is_sitting, VULNERABLE, "steady target")
    }

    /// Gives each target of one roll against several, with what they add to it and the total that hits them.
    pub fn each_target(&self, check: &Check) -> Result<Vec<(Id, Modifiers, i32)>> {
        let Some(strike) = check.strike() else { return Ok(Vec::new()) };
        let common = self.modifiers_in(self.rolling(check)?, check, None);
        let each = |(&target, &shot): (&Id, &Shot)| {
            let means = Means { shot: Some(shot), ..Means::clone(&check.means) };
            let own = self.modifiers_in(self.rolling(check)?.doing(&means).with(Some(target)), check, None);
            let tn = if strike.is_parried() { self.current(target)?.parry() } else { TN };
            Ok((target, own.beyond(&common), tn))
        };
        strike.area.iter().zip(&strike.shots).map(each).collect()
    }

    /// Gives the total to reach. A resisting roll has the actor's, and one against several has that of the easiest.
    pub fn tn_for(&self, check: &Check) -> i32 {
        match &check.purpose {
            Purpose::Plain { tn } => (*tn).into(),
            Purpose::Called(called) => called.tn.into(),
            Purpose::Attack(strike) if !strike.shots.is_empty() => {
                let each = self.each_target(check).unwrap_or_default();
                each.iter().map(|(_, own, tn)| tn - own.total()).min().unwrap_or(TN)
            }
            Purpose::Attack(strike) if strike.is_parried() => {
                self.current(strike.target).map_or(TN, |target| target.parry())
            }
            Purpose::Resist { roll, .. } => roll.total(),
            _ => TN,
        }
    }
}
