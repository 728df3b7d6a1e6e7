//! What a Costly Success or a Critical Failure costs.

use crate::{
    engine::{Id, Name, Result, Rules, refuse},
    rules::risk::{
        Log, RiskGame,
        model::{Ask, Attack, Consequence, Cover, Event, ResultBand, RollOptions, Strike, WeaponCondition},
    },
};

impl RiskGame {
    pub fn apply_consequence(&mut self, consequence: Consequence, on: Option<Id>, log: &mut Log) -> Result {
        let Ask::Consequence(strike, band) = self.agenda.take_question()? else { refuse!("no consequence is waiting") };
        let by = strike.attack.by;
        let target = strike.attack.target;
        let ally = on.or(strike.attack.into_melee);
        consequence.check(&strike, band, ally)?;
        log.push(Event::Consequence {
            who: if Consequence::DEFENDERS.contains(&consequence) { target } else { by },
            consequence,
        });

        let weapon = &strike.weapon.name;
        match consequence {
            Consequence::OutOfAmmo => self.set_condition(by, weapon, WeaponCondition::Empty)?,
            Consequence::WeaponDropped => self.set_condition(by, weapon, WeaponCondition::Dropped)?,
            Consequence::Disarmed => self.set_condition(by, weapon, WeaponCondition::KnockedAway)?,
            Consequence::WeaponMalfunction => self.set_condition(by, weapon, WeaponCondition::Jammed)?,
            Consequence::PositionExposed | Consequence::PositionCompromised => self.stats_mut(by)?.cover = Cover::None,
            Consequence::Overextended => self.stats_mut(by)?.overextended = true,
            Consequence::StumbleOrFall => self.stats_mut(by)?.prone = true,
            Consequence::FriendlyClipped => {
                if let Some(ally) = ally {
                    self.move_down(ally, 1, log)?;
                }
            }
            Consequence::FriendlyFire => {
                if let Some(ally) = ally {
                    self.hit(&strike, ally, ResultBand::Success);
                }
            }
            Consequence::OpeningGiven => self.free_attack(&strike, log)?,
            Consequence::ThrownOffBalance => self.move_down(target, 1, log)?,
            Consequence::GuardBroken => self.stats_mut(target)?.reaction = false,
            // These change the scene, which the tracker does not hold.
            Consequence::CollateralDamage | Consequence::ForcedMovement | Consequence::GearDamaged => {}
        }
        Ok(())
    }

    /// Sets the condition of one of someone's weapons. Bare hands have none.
    pub fn set_condition(&mut self, who: Id, weapon: &Name, condition: WeaponCondition) -> Result {
        if let Some(stats) = self.table.roster.get_mut(who)?.weapon_mut(weapon) {
            stats.condition = condition;
        }
        Ok(())
    }

    /// Has the target attack back from where they stand, which costs their Reaction.
    fn free_attack(&mut self, strike: &Strike, log: &mut Log) -> Result {
        let by = strike.attack.target;
        let target = strike.attack.by;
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
            self.strike(strike, log)?;
        }
        Ok(())
    }
}
