//! How a forecast plays this game. `HABITS` says all of it in words.

use super::commands::Command;
use crate::{
    engine,
    engine::{Answer, Autoplay, Id, Rules, Side},
    rules::saga::{
        Saga,
        model::{ActionKind, Ask, Attack, Combatant, RangeBand},
    },
};

type Move = engine::Command<Saga>;

impl Autoplay for Saga {
    const HABITS: &str = "A faulty weapon is mended or changed. Anyone not in a group takes a second wind as soon \
    as they may, and a hero spends a Force Point to cheat death. Action Dice buy nothing else.";

    fn next_move(&mut self) -> Move {
        match self.agenda.asking() {
            Some(&Ask::Death(who)) if self.roster().side(who) == Side::Party && self.check_force(who, true).is_ok() => {
                return Move::Own(Command::Force);
            }
            Some(_) => return Move::Answer(Answer::Default),
            None => {}
        }
        let ready = self.acting().find(|one| one.is_standing() && one.stats.actions.standard).map(|one| one.id);
        if let Some(who) = ready {
            return self.action_of(who).map_or(Move::Next, Move::Own);
        }
        let delayed =
            |one: &&Combatant| one.stats.delaying && one.is_standing() && !self.order.acting().contains(&one.id);
        self.roster().iter().find(delayed).map_or(Move::Next, |one| Move::Own(Command::Act(one.id)))
    }

    fn is_guessed(who: &Combatant) -> bool {
        let sheet = &who.stats.sheet;
        let lacks_level = who.side == Side::Party && sheet.level.is_none();
        let lacks_defense = sheet.reflex.is_none() || sheet.fortitude.is_none() || sheet.will.is_none();
        lacks_level || lacks_defense || sheet.most_hp.is_none()
    }
}

impl Saga {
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
            None if !one.weapons.is_empty() => return Some(Command::Spend(by, ActionKind::Standard)),
            usable => usable.map(|weapon| weapon.name.clone()),
        };
        let targets = vec![target];
        let range = RangeBand::PointBlank;
        Some(Command::Attack(Attack { by, targets, weapon, range, modifier: 0, area: false, stun: false }))
    }
}
