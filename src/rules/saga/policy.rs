//! How a forecast plays. [`HABITS`] is the whole of it, in words.

use super::{Combatant, Saga, agenda::Ask, attack::Attack, command::Command, turns::Action, weapon::Range};
use crate::engine::{Cue, Game, Id, Side};

pub const HABITS: &str = "A faulty weapon is mended or changed. Anyone not in a group takes a second wind as soon \
    as they may, and a hero spends a Force Point to cheat death. Action Dice buy nothing else.";

impl Saga {
    pub(super) fn next_move(&mut self) -> Cue<Self> {
        match self.agenda.asking() {
            Some(&Ask::Death(who)) if self.roster().side(who) == Side::Party && self.check_force(who, true).is_ok() => {
                return Cue::Own(Command::Force);
            }
            Some(_) => return Cue::Default,
            None => {}
        }
        let ready = self.acting().find(|one| one.is_standing() && one.stats.actions.standard).map(|one| one.id);
        if let Some(who) = ready {
            return self.action_of(who).map_or(Cue::Next, Cue::Own);
        }
        let delayed =
            |one: &&Combatant| one.stats.delaying && one.is_standing() && !self.order.acting().contains(&one.id);
        self.roster().iter().find(delayed).map_or(Cue::Next, |one| Cue::Own(Command::Act(one.id)))
    }

    fn action_of(&mut self, by: Id) -> Option<Command> {
        let (target, _) = self.table.target_for(by)?;
        let one = self.roster().find(by)?;
        let is_winded = one.stats.hp.get() * 2 <= one.stats.sheet.most_hp().get() && !one.stats.used_second_wind;
        if one.group.is_none() && is_winded {
            return Some(Command::SecondWind(by));
        }
        let mut held = one.by_readiness();
        let weapon = match held
            .find(|weapon| weapon.stats.condition.can_attack() || weapon.stats.condition.mended_by().is_some())
        {
            Some(weapon) if !weapon.stats.condition.can_attack() => {
                return Some(Command::Fix(by, Some(weapon.name.clone())));
            }
            None if !one.weapons.is_empty() => return Some(Command::Spend(by, Action::Standard)),
            usable => usable.map(|weapon| weapon.name.clone()),
        };
        let (targets, range) = (vec![target], Range::PointBlank);
        Some(Command::Attack(Attack { by, targets, weapon, range, modifier: 0, area: false, stun: false }))
    }
}
