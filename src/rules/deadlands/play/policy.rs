//! How a forecast plays this game. `HABITS` says all of it in words.

use super::{commands::ChipUse, commands::Command, guns::Haste};
use crate::{
    engine,
    engine::{Autoplay, Rules},
    rules::deadlands::{
        Deadlands,
        model::{Ask, Attack, Combatant, CurrentAction, Weapon, Wounds, fists},
    },
};

type Move = engine::Command<Deadlands>;

impl Autoplay for Deadlands {
    const HABITS: &str = "Shots are from the distance last used, raises buy damage dice, and the stunned try to \
    recover. The cheapest chip is spent on two wounds or more, on a mortal one, and on being Winded. Guns fire at their \
    full rate, and an empty one is changed or else loaded a round at a time. Nobody vamooses, boosts or casts a hex.";

    fn choice_at(&self, ask: &Ask) -> Option<Command> {
        let (who, used) = match *ask {
            Ask::WoundChip(harm) if harm.wounds > Wounds(1) || self.is_mortal(harm) => (harm.target, ChipUse::Wounds),
            Ask::WindChip(loss) if loss.before > 0 && self.roster().find(loss.who)?.stats.wind() <= 0 => {
                (loss.who, ChipUse::Wind)
            }
            _ => return None,
        };
        let helps = |&colour: &_| {
            let row = self.charts.chip(colour);
            if used == ChipUse::Wind { row.wind > 0 } else { row.wounds > Wounds(0) }
        };
        self.spendable(who).into_iter().find(helps).map(|colour| Command::Chip(colour, Some(used)))
    }

    fn next_move(&mut self) -> Move {
        self.action().or_else(|| self.unsleeving()).or_else(|| self.next_action()).map_or(Move::Next, Move::Own)
    }

    fn is_guessed(who: &Combatant) -> bool {
        who.stats.sheet.size.is_none() || !who.stats.sheet.knows_wind()
    }

    fn forget_queued_cards(&mut self) {
        self.decks.queued.clear();
    }
}

impl Deadlands {
    fn unsleeving(&self) -> Option<Command> {
        self.roster().iter().find(|one| one.stats.sleeve.is_some() && one.is_standing()).map(|one| Command::Act(one.id))
    }

    /// Picks who acts next, breaking ties at random. `next` would give a tie to whoever was added first, which between
    /// equal sides is worth three points.
    fn next_action(&mut self) -> Option<Command> {
        let candidates = self.candidates();
        let best = self.precedence(candidates.first()?);
        let tied: Vec<_> = candidates.iter().take_while(|one| self.precedence(one) == best).map(|one| one.id).collect();
        tied.get(self.table.source.pick(tied.len())).copied().map(Command::Act)
    }

    /// Chooses what to do with the action under way, if anything is left of it.
    fn action(&mut self) -> Option<Command> {
        let CurrentAction { who, used, .. } = self.acting?;
        let one = self.roster().find(who).filter(|one| one.is_standing())?;
        if one.stats.stunned {
            return (!used).then_some(Command::Recover(who));
        }
        let is_ready = |weapon: &&Weapon| !weapon.stats.is_empty() && !weapon.stats.jammed;
        let is_gun = |weapon: &&Weapon| weapon.stats.shoots();
        let ready = one.in_hand().filter(is_ready).or_else(|| one.weapons.iter().filter(is_gun).find(is_ready));
        let weapon = match (ready, one.in_hand()) {
            (Some(ready), _) => ready.clone(),
            (None, Some(held)) if held.stats.jammed => return (!used).then_some(Command::Unjam(who, None)),
            (None, Some(held)) if held.stats.wants_loading() => {
                return (!used).then(|| Command::Reload(vec![who], None, Haste::Steady));
            }
            (None, _) => one.weapons.iter().find(is_ready).cloned().unwrap_or_else(fists),
        };
        let yards = Some(one.stats.last_yards).filter(|&yards| yards > 0);
        let mut attack = Attack { weapon: Some(weapon.name), yards, ..Attack::plain(who, Vec::new()) };
        if !self.has_room_for(&attack, &weapon.stats) {
            return None;
        }
        attack.targets.push(self.table.target_for(who)?.0);
        Some(Command::Attack(attack))
    }
}
