//! What the GM says about an attack, and the rolls that this comes to. Nothing here changes the fight.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{options::Choices, situation::Situation};
use crate::{
    engine::{Id, Result, Rules, refuse},
    rules::savage::{
        Savage,
        model::{
            AttackOptions, Check, Combatant, Cover, Feature, Gang, Inches, MOST_ROF, Means, Pattern, Purpose, Quality,
            Quantity, Range, Shot, Shots, Strike, UNARMED, Weapon, count_of, unarmed,
        },
    },
};

/// An attack that the rules allow.
pub struct PlannedAttack {
    /// There is a check for each die.
    pub checks: Vec<Check>,
    pub range: Range,
    pub shots: Shots,
    pub choices: Choices,
}

impl AttackOptions {
    /// Gives the weapon that is named, or else the usual one. Anyone can attack with bare hands.
    pub fn weapon(&self, of: &Combatant) -> Weapon {
        let usual = || of.weapons.iter().find(|weapon| weapon.stats.is_usable());
        match &self.weapon {
            Some(name) if name.is(UNARMED) => of.weapon(name),
            Some(name) => of.weapon(name).or_else(usual),
            None => usual(),
        }
        .cloned()
        .unwrap_or_else(unarmed)
    }

    /// Gives the cover of the target that was named in this place.
    pub fn cover_of(&self, place: usize, target: &Combatant, ranged: bool) -> Cover {
        let own = if ranged { target.stats.cover } else { Cover::None };
        self.cover.get(place).or(self.cover.last()).copied().unwrap_or(own)
    }

    fn range(&self, weapon: &Weapon, distance: Option<Inches>, reach: Inches, aimed: bool) -> Result<Range> {
        let name = &weapon.name;
        let range = match (weapon.stats.range, distance) {
            (Some(brackets), Some(distance)) => match brackets.at(distance) {
                Some(range) => range,
                None => refuse!("{distance} is beyond Extreme range, which for {name} ends at {}", brackets.extreme()),
            },
            (None, Some(distance)) if distance > reach => {
                refuse!("{distance} is too far: {name} has Reach {}", reach.0)
            }
            (None, _) if self.range > Some(Range::Short) => refuse!("{name} is a melee weapon, and has no range"),
            _ => self.range.unwrap_or_default(),
        };
        if range == Range::Extreme && !aimed {
            refuse!("that is beyond Long range for {name}, and Extreme range needs Aim");
        }
        Ok(range)
    }

    /// Counts the dice of an attack on single targets. Frenzy costs nothing, so it is used unless the GM says otherwise.
    fn dice(&self, attacker: Situation, weapon: &Weapon, targets: usize) -> Result<u8> {
        let ranged = weapon.stats.is_ranged();
        let most = attacker.most_dice(weapon);
        let named = u8::try_from(targets).unwrap_or(u8::MAX);
        let unasked = if ranged || attacker.one.stats.turn.used_limited_action { named } else { most.max(named) };
        match self.dice.unwrap_or(unasked) {
            dice if dice > most && self.dice.is_none() => refuse!("{dice} targets need `area`, or as many dice"),
            dice if dice > most && ranged => refuse!("{} has Rate of Fire {most}", weapon.name),
            dice if dice > most => {
                refuse!("{dice} dice in melee need {}Frenzy", if dice > 2 { "Improved " } else { "" })
            }
            dice if dice < named => refuse!("{named} targets need `area`, or as many dice"),
            dice => Ok(dice),
        }
    }
}

impl Situation<'_> {
    /// Gives the weapon's Rate of Fire, or in melee what Frenzy allows.
    pub fn most_dice(self, weapon: &Weapon) -> u8 {
        let most = if weapon.stats.is_ranged() {
            i32::from(weapon.stats.rof) + self.amount(Quantity::RateOfFire)
        } else {
            1 + self.amount(Quantity::MeleeDice)
        };
        count_of(most).clamp(1, MOST_ROF)
    }

    fn pattern(self) -> Pattern {
        let patterns = [
            (Feature::Sweeps, Pattern::Sweep),
            (Feature::Suppresses, Pattern::Suppress),
            (Feature::Parried, Pattern::Parried),
        ];
        let chose_any = self.means.is_some_and(|means| !means.options.is_empty());
        patterns
            .into_iter()
            .find(|&(feature, _)| chose_any && self.has(feature))
            .map_or(Pattern::Usual, |(_, pattern)| pattern)
    }
}

impl Savage {
    /// Plans an attack. The targets take the dice in the order named, and start over if there are dice left.
    pub fn plan_attack(
        &self,
        by: Id,
        targets: &[Id],
        weapon: Weapon,
        options: &AttackOptions,
    ) -> Result<PlannedAttack> {
        let (attacker, weapon) = (self.get(by)?, Arc::new(weapon));
        let ranged = weapon.stats.is_ranged();
        if weapon.stats.is(Quality::Destroyed) {
            refuse!("{} is destroyed", weapon.name);
        } else if let Some(vehicle) = Some(attacker).filter(|one| one.is_vehicle() && weapon.name.is(UNARMED)) {
            refuse!("{} has no weapon that works; in a chase it can ram", vehicle.name);
        } else if ranged && matches!(options.gang, Gang::Count(1..)) {
            refuse!("Gang Up counts only in melee, and {} is a ranged weapon", weapon.name);
        }
        let aim = attacker.stats.stance.aim.filter(|aim| aim.due || !self.is_acting(by));
        let aims_at = |target| ranged && (options.aimed || aim.is_some_and(|aim| aim.at.is_none_or(|at| at == target)));
        let aimed = targets.iter().copied().any(aims_at);
        let placed = |target: Option<Id>| -> Result<_> {
            let distance = self.distance_of(by, target, ranged, options)?;
            Ok((options.range(&weapon, distance, self.reach_of(attacker, &weapon), aimed)?, distance))
        };
        let (range, distance) = placed(targets.first().copied())?;
        let light = options.light.unwrap_or(self.switches.light);
        let mut common = Shot {
            ranged,
            range,
            distance,
            light,
            called: options.called,
            aimed,
            mounted_on: options.mounted_on,
            ..Shot::default()
        };

        let area = options.area || weapon.stats.area;
        let mut means = Means::of_attack(Arc::clone(&weapon), common, area);
        let choices = self.choose_for_attack(attacker, &options.uses, &mut means)?;
        let situation = self.about(attacker).doing(&means);
        let pattern = situation.pattern();
        let is_each_judged = matches!(pattern, Pattern::Sweep | Pattern::Suppress);
        let is_one_roll = area || is_each_judged;
        if is_one_roll && pattern != Pattern::Suppress && options.dice > Some(1) {
            refuse!("{} is one roll", if area { "an area attack" } else { "a Sweep" });
        } else if weapon.stats.damage.shotgun && range == Range::Extreme && !situation.has(Feature::Slugs) {
            refuse!("shot does not carry to Extreme range");
        }
        common.dice = if is_one_roll { 1 } else { options.dice(situation, &weapon, targets.len())? };
        means.shot = Some(common);
        let situation = self.about(attacker).with(targets.first().copied()).doing(&means);
        choices.check(situation)?;
        let shots = ammunition(situation, &weapon, pattern, common.dice)?;

        let shot_at = |(place, &target): (usize, &Id)| -> Result<Shot> {
            let cover = options.cover_of(place, self.get(target)?, ranged);
            let gang = if ranged { 0 } else { self.gang_on(target, attacker, options.gang) };
            let (range, distance) = placed(Some(target))?;
            Ok(Shot { range, distance, cover, gang, aimed: aims_at(target), ..common })
        };
        let mut each = SmallVec::<[Shot; 4]>::new();
        for placed in targets.iter().enumerate() {
            each.push(shot_at(placed)?);
        }
        let mut means = Arc::new(means);
        let mut checks = Vec::with_capacity(common.dice.into());
        for (&target, &own) in targets.iter().zip(&each).cycle().take(common.dice.into()) {
            let shot = if is_each_judged {
                common
            } else if area {
                Shot { cover: options.cover.first().copied().unwrap_or_default(), ..own }
            } else {
                own
            };
            let strike = Strike {
                by,
                target,
                area: if is_one_roll { targets.to_vec() } else { Vec::new() },
                weapon: Arc::clone(&weapon),
                pattern,
                shots: if is_each_judged { each.to_vec() } else { Vec::new() },
                armor: options.armor,
                soak: options.soak,
            };
            // Dice that stand alike to their targets share their means.
            if means.shot != Some(shot) {
                Arc::make_mut(&mut means).shot = Some(shot);
            }
            let check = Check::by_means(by, weapon.stats.skill(), Purpose::Attack(strike.into()), Arc::clone(&means));
            checks.push(check.into_action(options.modifier));
        }
        Ok(PlannedAttack { checks, range, shots, choices })
    }

    /// Gives how far off a target is, if the GM says or a chase's cards do.
    fn distance_of(&self, by: Id, target: Option<Id>, ranged: bool, options: &AttackOptions) -> Result<Option<Inches>> {
        let Some((chase, target)) = self.chase.as_ref().zip(target) else { return Ok(options.distance) };
        if !ranged {
            self.check_same_card(by, target, "melee")?;
        }
        let gap = Some(self.gap(by, target)?).filter(|gap| gap.0 > 0 && options.range.is_none());
        Ok(options.distance.or(gap.map(|gap| chase.distance(gap))))
    }

    /// Gives a weapon's Reach. The largest creatures reach further, and someone too weak for a weapon gets none of it.
    fn reach_of(&self, wielder: &Combatant, weapon: &Weapon) -> Inches {
        let by_size = Inches(u16::try_from(wielder.stats.sheet.size / 4).unwrap_or(0).min(3));
        if self.seen(wielder).too_weak_by(weapon) > 0 { by_size } else { weapon.stats.reach.max(by_size) }
    }

    /// Counts the attacker's allies who are in melee with a target.
    pub fn gang_on(&self, target: Id, attacker: &Combatant, gang: Gang) -> u8 {
        match gang {
            Gang::Nobody => 0,
            Gang::Count(count) => count,
            Gang::Auto => {
                let allies = self.roster().standing(attacker.side).filter(|ally| ally.id != attacker.id);
                u8::try_from(allies.filter(|ally| ally.stats.engaged.contains(&target)).count()).unwrap_or(u8::MAX)
            }
        }
    }
}

/// Works out the rounds that an attack fires, and refuses it if the weapon lacks them.
fn ammunition(attacker: Situation, weapon: &Weapon, pattern: Pattern, dice: u8) -> Result<Shots> {
    const SUPPRESSING: u16 = 3;
    let usual = match pattern {
        Pattern::Suppress => Shots::for_rate(weapon.stats.rof).0 * SUPPRESSING,
        _ => Shots::for_rate(if weapon.stats.is_ranged() { dice } else { 1 }).0,
    };
    let Some(left) = weapon.stats.shots else { return Ok(Shots(usual)) };
    let fired = Shots(usual + u16::from(count_of(attacker.amount(Quantity::Shots))));
    if left < fired {
        refuse!("that takes {fired}, and {}'s {} has {}; `reload` fills it", attacker.one.name, weapon.name, left.0);
    }
    Ok(fired)
}
