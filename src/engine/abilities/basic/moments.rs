//! Showing reminders and firing triggers. No action sets off another trigger, so they cannot loop.

use super::{Action, Fact, Moment, Recipient, Situation, situation::is_marked};
use crate::engine::{
    Combatant, Game, Id, Log, Result, Rounds, Rules, Stats, TableEvent,
    abilities::{Abilities, Figures, Per, Rule, Topic, Vocabulary},
    play::step::{clear, mark},
};

/// Does all that abilities do as someone's turn starts.
pub fn start_turn<G, V, C>(game: &mut G, who: Id, log: &mut Log<G::Event>) -> Result
where
    G: Game<Stats: Stats<Words = V>>,
    V: Vocabulary<Fact = Fact<G::State, C>, Moment = Moment, Action = Action>,
    C: Clone + PartialEq,
{
    game.table_mut().reset_uses(Per::Turn);
    show_texts(game, who, log)?;
    Situation::of(who).fire(game, Moment::TurnStart, log)
}

/// Shows the abilities that are only text. Each is shown once in a fight, and once for a whole group.
fn show_texts<G: Rules>(game: &mut G, who: Id, log: &mut Log<G::Event>) -> Result {
    let one = game.get(who)?;
    let mut shown = Vec::new();
    for held in one.stats.abilities().into_iter().flat_map(Abilities::iter) {
        let has_shown_it = |other: &Combatant<G::Stats>| {
            other.first_of_group() == one.first_of_group() && other.times_used.count(&held.title) > 0
        };
        if held.is_only_text() && !held.replaced && !game.roster().iter().any(has_shown_it) {
            log.table(TableEvent::Reminded { who, ability: held.title.clone(), text: held.text().cloned() });
            shown.push(held.title.clone());
        }
    }
    for name in shown {
        game.table_mut().roster.get_mut(who)?.times_used.record(&name, Per::Fight);
    }
    Ok(())
}

impl<C: Clone + PartialEq> Situation<C> {
    /// Fires a moment for the owner. Which rules apply is settled before any of them acts.
    pub fn fire<G, V>(&self, game: &mut G, moment: Moment, log: &mut Log<G::Event>) -> Result
    where
        G: Game<Stats: Stats<Words = V>>,
        V: Vocabulary<Fact = Fact<G::State, C>, Moment = Moment, Action = Action>,
    {
        let who = self.owner;
        let mut triggers = Vec::new();
        for found in self.rules(game, Topic::Moment(moment)) {
            let ability = found.name.clone();
            match found.rule {
                Rule::Remind(reminder) => {
                    let text = reminder.text.as_ref().or(found.text).cloned();
                    log.table(TableEvent::Reminded { who, ability, text });
                }
                Rule::On(trigger) => triggers.push((ability, found.figures.clone(), trigger.clone())),
                _ => {}
            }
        }
        for (ability, figures, trigger) in triggers {
            let times_used = &mut game.table_mut().roster.get_mut(who)?.times_used;
            if !times_used.allows(&ability, trigger.limit) {
                continue;
            }
            if let Some(limit) = trigger.limit {
                times_used.record(&ability, limit.per);
            }
            log.table(TableEvent::Triggered { who, ability });
            for action in &trigger.then {
                self.act(game, action, &figures, log)?;
            }
        }
        Ok(())
    }

    /// Fires one moment of an attack for the attacker, and then its counterpart for the target.
    pub fn fire_both<G, V>(self, game: &mut G, [own, targets]: [Moment; 2], log: &mut Log<G::Event>) -> Result
    where
        G: Game<Stats: Stats<Words = V>>,
        V: Vocabulary<Fact = Fact<G::State, C>, Moment = Moment, Action = Action>,
    {
        self.fire(game, own, log)?;
        self.for_target().fire(game, targets, log)
    }

    fn act<G: Game>(&self, game: &mut G, action: &Action, figures: &Figures, log: &mut Log<G::Event>) -> Result {
        let recipient = |who: Option<Recipient>| match who.unwrap_or_default() {
            Recipient::Owner => Some(self.owner),
            Recipient::Opponent => self.opponent,
        };
        match action {
            Action::Mark(action) => {
                let rounds = action.rounds.map(|rounds| Rounds(rounds.of(figures).clamp(1, u8::MAX.into()) as u8));
                if let Some(who) = recipient(action.who) {
                    mark(game, who, &action.state, rounds, log)?;
                }
            }
            Action::Clear(action) => {
                if let Some(who) = recipient(action.who)
                    && is_marked(game, game.get(who)?, &action.state)
                {
                    clear(game, who, &action.state, log)?;
                }
            }
        }
        Ok(())
    }
}
