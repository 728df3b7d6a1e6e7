//! How a forecast plays this game. `HABITS` says all of it in words.

use super::commands::Command;
use crate::{
    engine,
    engine::{Autoplay, Id, Result, Rules},
    rules::risk::{
        Log, RiskGame,
        model::{Actions, Ask, Attack, Combatant, MinorActions, Reaction, RollOptions, WeaponCondition},
    },
};

type Move = engine::Command<RiskGame>;

impl Autoplay for RiskGame {
    const HABITS: &str = "Attacks are at optimal range, and aimed with a Minor Action. A target Dodges whenever it \
    can. Nobody takes cover, and no consequence is chosen.";

    fn choice_at(&self, ask: &Ask) -> Option<Command> {
        let Ask::React(strike) = ask else { return None };
        self.check_reaction(strike, Reaction::Dodge).is_ok().then_some(Command::React(Reaction::Dodge))
    }

    fn next_move(&mut self) -> Move {
        let ready = self.acting().filter(|one| one.is_standing() && one.stats.actions > Actions(0));
        let ready: Vec<_> = ready.map(|one| one.id).collect();
        ready.into_iter().find_map(|who| self.action_of(who)).map_or(Move::Next, Move::Own)
    }

    fn is_guessed(who: &Combatant) -> bool {
        !who.stats.sheet.knows_defense() || !who.stats.sheet.knows_capacity()
    }

    /// Starts the first round with ties in a random order. Initiative is not rolled, so they would always go to whoever
    /// was added first.
    fn deal(&mut self, log: &mut Log) -> Result {
        self.start_round(log);
        self.place_in_order(self.roster().ids())?;
        self.order.shuffle_ties(&mut self.table.source);
        self.proceed(log)?;
        engine::run_agenda(self, log)
    }
}

impl RiskGame {
    /// Chooses someone's action. There is none for one who can do nothing, as when the Risk is past the Hard Limit.
    fn action_of(&mut self, by: Id) -> Option<Command> {
        let aimed_at = self.roster().find(by)?.stats.aim.filter(|&at| self.roster().is(at, |one| one.is_standing()));
        let target = aimed_at.or_else(|| self.table.target_for(by).map(|(target, _)| target))?;
        let one = self.roster().find(by)?;
        let weapon = one.in_hand();
        let has_minor = one.stats.minor_actions > MinorActions(0);
        match weapon.map_or(WeaponCondition::Ready, |weapon| weapon.stats.condition) {
            WeaponCondition::Ready if has_minor && aimed_at.is_none() => Some(Command::Aim { who: by, target }),
            WeaponCondition::Ready => {
                let mut weapons = one.by_readiness().map(|weapon| Some(weapon.name.clone())).chain([None]);
                weapons.find_map(|weapon| {
                    let stakes = RollOptions::default();
                    let attack = Attack { by, target, weapon, range: None, stakes, into_melee: None, reaction: None };
                    self.settle_attack(attack).ok().map(|strike| Command::Attack(strike.attack))
                })
            }
            faulty => (has_minor || faulty == WeaponCondition::Jammed)
                .then(|| Command::Reload(by, weapon.map(|weapon| weapon.name.clone()))),
        }
    }
}
