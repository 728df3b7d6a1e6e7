//! The consequences that a roll can have, and which can follow from which result.

use super::{Reaction, ResultBand, Strike, WeaponKind};
use crate::engine::{Id, Result, refuse, words};

words! {
    /// The price of a Costly Success, a Critical Failure or a Reaction.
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

    /// Refuses a consequence that could not follow from this attack. `ally` is who stood in the line of fire.
    pub fn check(self, strike: &Strike, band: ResultBand, ally: Option<Id>) -> Result {
        match self {
            _ if Self::COSTLY.contains(&self) && band != ResultBand::Costly => {
                refuse!("{self} follows a Costly Success, and this was a {band}")
            }
            _ if Self::CRITICAL.contains(&self) && band != ResultBand::CriticalFailure => {
                refuse!("{self} follows a Critical Failure, and this was {band}")
            }
            _ if Self::DEFENDERS.contains(&self) && strike.reaction() == Reaction::None => {
                refuse!("{self} is the price of a Dodge or a Parry")
            }
            Self::OutOfAmmo if strike.weapon.stats.kind == WeaponKind::Melee => {
                refuse!("{} has no ammunition", strike.weapon.name)
            }
            Self::FriendlyClipped | Self::FriendlyFire if ally.is_none() => {
                refuse!("{self} needs an ally in the melee: name one with on=")
            }
            _ => Ok(()),
        }
    }
}
