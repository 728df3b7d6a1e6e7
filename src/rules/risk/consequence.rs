//! What a Costly Success or a Critical Failure costs.

use super::{
    Event, Log, RiskGame,
    agenda::Ask,
    attack::{Attack, Reaction, Stakes, Strike},
    character::Cover,
    pool::Band,
    weapon::{Condition, Kind},
};
use crate::engine::{Id, Result, Rules, refuse, words};

words! {
    pub enum Consequence {
        OutOfAmmo, WeaponDropped, PositionExposed, CollateralDamage, Overextended, FriendlyClipped,
        Disarmed, WeaponMalfunction, FriendlyFire, StumbleOrFall, OpeningGiven, PositionCompromised,
        ThrownOffBalance, ForcedMovement, GuardBroken, GearDamaged,
    }
}

impl Consequence {
    pub const COSTLY: [Self; 6] = [
        Self::OutOfAmmo,
        Self::WeaponDropped,
        Self::PositionExposed,
        Self::CollateralDamage,
        Self::Overextended,
        Self::FriendlyClipped,
    ];
    pub const CRITICAL: [Self; 6] = [
        Self::Disarmed,
        Self::WeaponMalfunction,
        Self::FriendlyFire,
        Self::StumbleOrFall,
        Self::OpeningGiven,
        Self::PositionCompromised,
    ];
    pub const DEFENDERS: [Self; 4] =
        [Self::ThrownOffBalance, Self::ForcedMovement, Self::GuardBroken, Self::GearDamaged];

    /// Refuses one that could not follow from this attack. `ally` is who stood in the line of fire.
    pub fn check(self, strike: &Strike, band: Band, ally: Option<Id>) -> Result {
        match self {
            _ if Self::COSTLY.contains(&self) && band != Band::Costly => {
                refuse!("{self} follows a Costly Success, and this was a {band}")
            }
            _ if Self::CRITICAL.contains(&self) && band != Band::CriticalFailure => {
                refuse!("{self} follows a Critical Failure, and this was {band}")
            }
            _ if Self::DEFENDERS.contains(&self) && strike.reaction() == Reaction::None => {
                refuse!("{self} is the price of a Dodge or a Parry")
            }
            Self::OutOfAmmo if strike.weapon.stats.kind == Kind::Melee => {
                refuse!("{} has no ammunition", strike.weapon.name)
            }
            Self::FriendlyClipped | Self::FriendlyFire if ally.is_none() => {
                refuse!("{self} needs an ally in the melee: name one with on=")
            }
            _ => Ok(()),
        }
    }
}

impl RiskGame {
    pub(super) fn suffer(&mut self, consequence: Consequence, on: Option<Id>, log: &mut Log) -> Result {
        let Ask::Consequence(strike, band) = self.agenda.take_question()? else { refuse!("no consequence is waiting") };
        let (by, target, ally) = (strike.attack.by, strike.attack.target, on.or(strike.attack.into_melee));
        consequence.check(&strike, band, ally)?;
        log.push(Event::Consequence {
            who: if Consequence::DEFENDERS.contains(&consequence) { target } else { by },
            consequence,
        });

        let mut spoil = |condition| {
            let weapon = self.table.roster.get_mut(by)?.weapon_mut(&strike.weapon.name);
            weapon.into_iter().for_each(|weapon| weapon.condition = condition);
            Ok(())
        };
        match consequence {
            Consequence::OutOfAmmo => spoil(Condition::Empty),
            Consequence::WeaponDropped => spoil(Condition::Dropped),
            Consequence::Disarmed => spoil(Condition::KnockedAway),
            Consequence::WeaponMalfunction => spoil(Condition::Jammed),
            Consequence::PositionExposed | Consequence::PositionCompromised => {
                self.stats_mut(by).map(|one| one.cover = Cover::None)
            }
            Consequence::Overextended => self.stats_mut(by).map(|one| one.overextended = true),
            Consequence::StumbleOrFall => self.stats_mut(by).map(|one| one.prone = true),
            Consequence::FriendlyClipped => ally.into_iter().try_for_each(|ally| self.move_down(ally, 1, log)),
            Consequence::FriendlyFire => {
                ally.into_iter().for_each(|ally| self.hit(&strike, ally, Band::Success));
                Ok(())
            }
            Consequence::OpeningGiven => self.riposte(&strike, log),
            Consequence::ThrownOffBalance => self.move_down(target, 1, log),
            Consequence::GuardBroken => self.stats_mut(target).map(|one| one.reaction = false),
            // These change the scene, which the tracker does not hold.
            Consequence::CollateralDamage | Consequence::ForcedMovement | Consequence::GearDamaged => Ok(()),
        }
    }

    /// The target's free attack, from where they stand, for their Reaction.
    fn riposte(&mut self, strike: &Strike, log: &mut Log) -> Result {
        let (by, target) = (strike.attack.target, strike.attack.by);
        if !self.get(by)?.stats.reaction {
            log.note(by, "has no Reaction left for the free attack");
            return Ok(());
        }
        let weapon = self.get(by)?.in_hand().map(|weapon| weapon.name.clone());
        let attack = Attack {
            by,
            target,
            weapon,
            range: Some(strike.range),
            stakes: Stakes::default(),
            into_melee: None,
            reaction: None,
        };
        if let Some(strike) = self.try_attack(attack, log)? {
            self.spend_reaction(by)?;
            self.strike(strike);
        }
        Ok(())
    }
}
