//! How a forecast plays this game. `HABITS` says all of it in words.

use super::commands::{ChipUse, Command};
use crate::{
    engine,
    engine::{Answer, Autoplay, Rules},
    rules::deadlands::{
        Deadlands,
        model::{Ask, Attack, Combatant, CurrentAction, Wounds},
    },
};

type Move = engine::Command<Deadlands>;

impl Autoplay for Deadlands {
    const HABITS: &str = "Shots are from the distance last used, raises buy damage dice, and the stunned try to \
    recover. The cheapest chip is spent on two wounds or more, on a mortal one, and on being Winded. Nobody vamooses.";

    fn next_move(&mut self) -> Move {
        match self.agenda.asking() {
            Some(ask) => self.spending_at(ask).map_or(Move::Answer(Answer::Default), Move::Own),
            None => {
                self.action().or_else(|| self.unsleeving()).or_else(|| self.next_action()).map_or(Move::Next, Move::Own)
            }
        }
    }

    fn is_guessed(who: &Combatant) -> bool {
        who.stats.sheet.size.is_none() || !who.stats.sheet.knows_wind()
    }

    fn forget_queued_cards(&mut self) {
        self.decks.queued.clear();
    }
}

impl Deadlands {
    fn spending_at(&self, ask: &Ask) -> Option<Command> {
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

    fn action(&mut self) -> Option<Command> {
        let CurrentAction { who, used: false, .. } = self.acting? else { return None };
        let (target, _) = self.table.target_for(who)?;
        let one = self.roster().find(who).filter(|one| one.is_standing())?;
        if one.stats.stunned {
            return Some(Command::Recover(who));
        }
        Some(Command::Attack(Attack {
            by: who,
            target,
            weapon: one.in_hand().map(|weapon| weapon.name.clone()),
            yards: one.stats.last_yards,
            called: None,
            left: None,
            moving: Vec::new(),
            light: None,
            also: Vec::new(),
            size: 0,
            modifier: 0,
            boost: Default::default(),
            point_blank: false,
            height: 0,
        }))
    }
}
