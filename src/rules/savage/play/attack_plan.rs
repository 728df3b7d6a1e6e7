//! What the GM says about an attack, and the rolls that this comes to. Nothing here changes the fight.

use super::current::Current;
use crate::{
    engine::{Id, Modifiers, Result, refuse},
    rules::savage::{
        Savage,
        model::{
            AttackOptions, BLOCK, Called, Check, Combatant, Edge, FRENZY, Purpose, Range, Shots, State, Strike, Weapon,
            unarmed,
        },
    },
};

pub const VULNERABLE: i32 = 2;
const WILD_ATTACK: i32 = 2;
const THE_DROP: i32 = 4;
const MOST_GANG_UP: u8 = 4;
const UNARMED_DEFENDER: i32 = 2;
const UNSTABLE_PLATFORM: i32 = -2;
const RECOIL: i32 = -2;
const DODGE: i32 = -2;
const PRONE_AT_RANGE: i32 = -4;
const VITAL_DAMAGE: i32 = 4;
/// Aim adds the first, or ignores up to the second in penalties.
const AIM: (i32, i32) = (2, 4);

fn scale(size: i8) -> i32 {
    match size {
        ..=-4 => -6,
        -3 => -4,
        -2 => -2,
        -1..=3 => 0,
        4..=7 => 2,
        8..=11 => 4,
        12.. => 6,
    }
}

/// An attack that the rules allow.
pub struct PlannedAttack {
    /// One for each die.
    pub checks: Vec<Check>,
    pub range: Range,
    pub uses: Shots,
}

impl AttackOptions {
    pub fn weapon(&self, of: &Combatant) -> Weapon {
        of.chosen_weapon(self.weapon.as_ref()).cloned().unwrap_or_else(unarmed)
    }

    fn range(&self, weapon: &Weapon, aimed: bool) -> Result<Range> {
        let (name, reach) = (&weapon.name, weapon.stats.reach);
        let range = match (weapon.stats.range, self.distance) {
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

    /// How many dice are rolled. Frenzy costs nothing, so it is used unless the GM says otherwise.
    fn dice(&self, by: &Combatant, weapon: &Weapon, targets: usize) -> Result<u8> {
        let ranged = weapon.stats.is_ranged();
        let most = by.most_dice(weapon);
        let named = u8::try_from(targets).unwrap_or(u8::MAX);
        let unasked = if ranged || by.stats.turn.frenzied { named } else { most.max(named) };
        match self.dice.unwrap_or(if self.area || weapon.stats.area { 1 } else { unasked }) {
            dice if self.area || weapon.stats.area => {
                if dice > 1 {
                    refuse!("an area attack is one roll")
                } else {
                    Ok(1)
                }
            }
            dice if dice > most && self.dice.is_none() => refuse!("{dice} targets need `area`, or as many dice"),
            dice if dice > most && ranged => refuse!("{} has Rate of Fire {most}", weapon.name),
            dice if dice > most => {
                refuse!("{dice} dice in melee need {}Frenzy", if dice > 2 { "Improved " } else { "" })
            }
            dice if dice < named => refuse!("{named} targets need `area`, or as many dice"),
            dice => Ok(dice),
        }
    }

    fn damage(&self) -> Modifiers {
        Modifiers::default().when(self.wild, WILD_ATTACK, "Wild Attack").when(self.drop, THE_DROP, "the Drop").when(
            matches!(self.called, Called::Head | Called::Vitals),
            VITAL_DAMAGE,
            self.called.into(),
        )
    }
}

impl Combatant {
    /// The weapon's Rate of Fire, or in melee what Frenzy allows.
    pub fn most_dice(&self, weapon: &Weapon) -> u8 {
        if weapon.stats.is_ranged() { weapon.stats.rof.max(1) } else { 1 + self.stats.sheet.edges.level(FRENZY) }
    }
}

/// One die's attacker, target and circumstances.
struct Shot<'a> {
    by: Current<'a>,
    /// `None` for an area, which no one target makes harder or easier to hit.
    target: Option<Current<'a>>,
    ranged: bool,
    range: Range,
    aimed: bool,
}

impl Shot<'_> {
    /// What Aim can make up for, and then Aim.
    fn sight(&self, tactics: &AttackOptions) -> Modifiers {
        let prone = self.ranged && self.target.is_some_and(|target| target.is(State::Prone));
        let (cover, cause) = match tactics.cover.penalty() {
            cover if prone && cover > PRONE_AT_RANGE => (PRONE_AT_RANGE, "Prone"),
            cover => (cover, "cover"),
        };
        let scale_of = |one: Current| scale(one.one.stats.sheet.size);
        let scale = self.target.map_or(0, |target| scale_of(target) - scale_of(self.by));
        let penalties = self.range.penalty() + cover + tactics.called.penalty() + scale.min(0);
        Modifiers::default()
            .with(self.range.penalty(), "range")
            .with(cover, cause)
            .with(tactics.called.penalty(), "Called Shot")
            .with(scale, "Scale")
            .when(self.aimed && self.range != Range::Extreme, (-penalties).clamp(AIM.0, AIM.1), "Aim")
    }

    fn modifiers(&self, tactics: &AttackOptions, dice: u8) -> Modifiers {
        let edges = self.target.map(|target| &target.one.stats.sheet.edges);
        let gang_up = tactics.gang.min(MOST_GANG_UP);
        let (block, blocked) = edges.and_then(|edges| edges.step(BLOCK)).unwrap_or((Edge::Block, 0));
        self.sight(tactics)
            .with(tactics.light.penalty(), "light")
            .when(tactics.unstable, UNSTABLE_PLATFORM, "unstable")
            .when(self.ranged && dice > 1, RECOIL, "Recoil")
            .when(self.ranged && edges.is_some_and(|edges| edges.has(Edge::Dodge)), DODGE, Edge::Dodge.name())
            .when(self.target.is_some_and(|target| target.is(State::Vulnerable)), VULNERABLE, "Vulnerable")
            .with(gang_up, "Gang Up")
            .with(-i32::from(blocked.min(gang_up)), block.name())
            .when(tactics.wild, WILD_ATTACK, "Wild Attack")
            .when(tactics.drop, THE_DROP, "the Drop")
            .when(tactics.unarmed_defender, UNARMED_DEFENDER, "unarmed defender")
            .with(tactics.modifier, "GM")
    }
}

impl Savage {
    /// The targets take the dice in the order named, and start over if there are dice left.
    pub fn plan_attack(
        &self,
        by: Id,
        targets: &[Id],
        weapon: &Weapon,
        tactics: &AttackOptions,
    ) -> Result<PlannedAttack> {
        let (attacker, ranged) = (self.current(by)?, weapon.stats.is_ranged());
        let melee_only = [
            (tactics.wild, "a Wild Attack"),
            (tactics.gang > 0, "Gang Up"),
            (tactics.unarmed_defender, "an unarmed defender"),
        ];
        if let Some((_, option)) = melee_only.iter().find(|(given, _)| ranged && *given) {
            refuse!("{option} counts only in melee, and {} is a ranged weapon", weapon.name);
        }
        let aim = attacker.one.stats.stance.aim.filter(|aim| aim.due || !self.is_acting(by));
        let aims_at = |target| ranged && (tactics.aimed || aim.is_some_and(|aim| aim.at.is_none_or(|at| at == target)));
        let range = tactics.range(weapon, targets.iter().copied().any(aims_at))?;
        let dice = tactics.dice(attacker.one, weapon, targets.len())?;
        let uses = Shots::for_rate(if ranged { dice } else { 1 });
        if let Some(left) = weapon.stats.shots.filter(|&left| left < uses) {
            refuse!("that takes {uses}, and {}'s {} has {}; `reload` fills it", attacker.one.name, weapon.name, left.0);
        }

        let area = tactics.area || weapon.stats.area;
        let check = |&target: &Id| {
            let seen = self.current(target)?;
            let shot = Shot { by: attacker, target: (!area).then_some(seen), ranged, range, aimed: aims_at(target) };
            let strike = Strike {
                by,
                target,
                area: if area { targets.to_vec() } else { Vec::new() },
                weapon: weapon.clone(),
                damage: tactics.damage(),
                armor: tactics.armor,
                soak: tactics.soak,
            };
            let check = Check::free(by, weapon.stats.skill(), Purpose::Attack(strike.into()));
            Ok(Check { modifiers: shot.modifiers(tactics, dice), is_action: true, ..check })
        };
        Ok(PlannedAttack {
            checks: targets.iter().cycle().take(dice.into()).map(check).collect::<Result<_>>()?,
            range,
            uses,
        })
    }
}
