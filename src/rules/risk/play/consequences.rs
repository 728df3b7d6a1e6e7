//! What a Costly Success or a Critical Failure costs.

use crate::{
    engine::{Id, Result, Rules, refuse},
    rules::risk::{
        Log, RiskGame,
        model::{Ask, Attack, Consequence, Cover, Event, ResultBand, RollOptions, Strike, WeaponCondition},
    },
};

impl RiskGame {
    pub fn apply_consequence(&mut self, consequence: Consequence, on: Option<Id>, log: &mut Log) -> Result {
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
            Consequence::OutOfAmmo => spoil(WeaponCondition::Empty),
            Consequence::WeaponDropped => spoil(WeaponCondition::Dropped),
            Consequence::Disarmed => spoil(WeaponCondition::KnockedAway),
            Consequence::WeaponMalfunction => spoil(WeaponCondition::Jammed),
            Consequence::PositionExposed | Consequence::PositionCompromised => {
                self.stats_mut(by).map(|one| one.cover = Cover::None)
            }
            Consequence::Overextended => self.stats_mut(by).map(|one| one.overextended = true),
            Consequence::StumbleOrFall => self.stats_mut(by).map(|one| one.prone = true),
            Consequence::FriendlyClipped => ally.into_iter().try_for_each(|ally| self.move_down(ally, 1, log)),
            Consequence::FriendlyFire => {
                ally.into_iter().for_each(|ally| self.hit(&strike, ally, ResultBand::Success));
                Ok(())
            }
            Consequence::OpeningGiven => self.free_attack(&strike, log),
            Consequence::ThrownOffBalance => self.move_down(target, 1, log),
            Consequence::GuardBroken => self.stats_mut(target).map(|one| one.reaction = false),
            // These change the scene, which the tracker does not hold.
            Consequence::CollateralDamage | Consequence::ForcedMovement | Consequence::GearDamaged => Ok(()),
        }
    }

    /// The target's free attack, from where they stand, for their Reaction.
    fn free_attack(&mut self, strike: &Strike, log: &mut Log) -> Result {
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
            stakes: RollOptions::default(),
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
