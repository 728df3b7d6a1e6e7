//! How a forecast plays. `HABITS` is the whole of it, in words.

use std::cell::LazyCell;

use super::commands::Command;
use crate::{
    engine,
    engine::{Autoplay, Id, Name, Rules},
    rules::savage::{
        Savage,
        model::{
            Ask, AttackOptions, Bennies, Check, Combatant, Cover, Gang, Purpose, Range, Restraint, Shots, Stat, State,
            TraitRoll, WeaponStats, unarmed,
        },
    },
};

type Move = engine::Command<Savage>;

impl Autoplay for Savage {
    const HABITS: &str = "Melee gets Gang Up from all on the same target, and guns fire at their full rate and are \
    reloaded. A Wild Card always Soaks, rerolls a failed roll against dying, and pays to end Shaken with any Benny of \
    their own but the last. A caster heals a fallen Wild Card, and otherwise attacks with a power if it promises more \
    than their weapon. Creatures use their breath and the like on the same terms, an area catches up to three, and every \
    offer against a foe is taken.";

    #[inline]
    fn choice_at(&self, ask: &Ask) -> Option<Command> {
        match ask {
            Ask::Soak(harm) => self.purse(harm.target).map(|_| Command::Soak(None)),
            Ask::Reroll(check, roll) if self.would_reroll(check, roll) => Some(Command::Reroll(None)),
            _ => None,
        }
    }

    fn next_move(&mut self) -> Move {
        if let Some(command) = self.offer_taken() {
            return Move::Own(command);
        }
        let is_ready = |one: &&Combatant| {
            let (fighter, now) = (&one.stats, self.seen(one));
            !fighter.turn.is_spent()
                && one.is_standing()
                && !(fighter.states.stunned || now.is(State::Panicked) || now.is(State::Paralyzed))
                && (!fighter.shaken || one.is_wild() && fighter.bennies > Bennies::ONE)
        };
        let ready = self.acting().find(is_ready).map(|one| one.id);
        if let Some(who) = ready {
            return self.action_of(who).unwrap_or(Move::Next);
        }
        let holding = self.roster().iter().find(|one| one.stats.hold && one.is_standing());
        holding.map_or(Move::Next, |one| Move::Own(Command::Act(one.id)))
    }

    fn is_guessed(who: &Combatant) -> bool {
        let sheet = &who.stats.sheet;
        !sheet.knows(&Stat::Parry) || !sheet.knows(&Stat::Toughness)
    }

    fn unplayable(&self) -> Option<&'static str> {
        if self.chase.is_some() {
            Some("a forecast cannot play a chase; the turn pane has the odds of each maneuver")
        } else if self.open_drama().is_some() {
            Some("a forecast cannot play a Dramatic Task, whose own chance is in the header")
        } else if self.roster().iter().any(|one| one.is_vehicle() && one.is_standing()) {
            Some("a forecast cannot play vehicles; send them `away` to forecast the rest")
        } else {
            None
        }
    }

    fn left_out(&self, who: &Combatant) -> Vec<Name> {
        self.unplayed(who)
    }

    fn forget_queued_cards(&mut self) {
        self.deck.queue(&[]);
    }
}

impl Savage {
    /// Says whether a forecast rerolls this. It is offered no other reroll.
    pub(super) fn would_reroll(&self, check: &Check, roll: &TraitRoll) -> bool {
        matches!(check.purpose, Purpose::Incapacitation | Purpose::BleedingOut)
            && self.purse(check.who).is_some()
            && !self.judge(check, roll).is_success()
    }

    fn action_of(&mut self, who: Id) -> Option<Move> {
        let fighter = &self.roster().find(who)?.stats;
        if fighter.shaken {
            return Some(Move::Own(Command::Unshake(who)));
        } else if fighter.states.restraint == Restraint::Bound {
            return Some(Move::Own(Command::Escape { who, by_strength: false, modifier: 0 }));
        } else if fighter.states.prone {
            return Some(Move::Clear { who: vec![who], state: Name::fixed(State::Prone.into()) });
        }
        let (target, again) = self.table.target_for(who)?;
        let one = self.roster().find(who)?;
        if let Some(command) = self.rescue_by(one).or_else(|| self.better_than_weapon(one, target)) {
            return Some(Move::Own(command));
        }
        let bare = LazyCell::new(unarmed);
        let has_shots = |weapon: &WeaponStats| weapon.shots != Some(Shots(0)) || weapon.can_reload();
        let weapon =
            one.by_readiness().find(|weapon| has_shots(&weapon.stats)).or(one.in_hand()).unwrap_or_else(|| &bare);
        let affordable = |rate: &u8| weapon.stats.shots.is_none_or(|left| left >= Shots::for_rate(*rate));
        let Some(rate) = (1..=weapon.stats.rof.max(1)).rfind(affordable) else {
            let reload = Command::Reload { who: vec![who], weapon: Some(weapon.name.clone()) };
            return Some(Move::Own(if weapon.stats.can_reload() { reload } else { Command::Defend(vec![who]) }));
        };
        let (range, cover) = if again { one.stats.last_shot } else { Default::default() };
        let plain = AttackOptions {
            weapon: Some(weapon.name.clone()),
            cover: if cover == Cover::None { Vec::new() } else { vec![cover] },
            light: Some(self.light),
            ..AttackOptions::default()
        };
        let options = if weapon.stats.is_ranged() {
            let dice = (!weapon.stats.area).then_some(rate);
            AttackOptions { range: Some(range.min(Range::Long)), dice, ..plain }
        } else {
            AttackOptions { gang: Gang::Count(self.ganging_up(one, target)), ..plain }
        };
        Some(Move::Own(Command::Attack { by: who, targets: vec![target], options }))
    }

    fn ganging_up(&self, with: &Combatant, on: Id) -> u8 {
        let engaged = self.roster().iter().filter(|one| one.last_attack.as_ref().is_some_and(|last| last.target == on));
        let allies = engaged.filter(|one| one.side == with.side && one.id != with.id && one.is_standing());
        let in_melee = allies.filter(|ally| ally.in_hand().is_none_or(|weapon| !weapon.stats.is_ranged()));
        u8::try_from(in_melee.count()).unwrap_or(u8::MAX)
    }
}
