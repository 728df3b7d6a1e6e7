//! The fight as it stands, as the players see it.

use std::{fmt::Display, sync::Arc};

use super::{Audience, awaited::all_awaited};
use crate::engine::{
    Combatant, Game, Name, Names, Panel, Progress, Round, Side, Stats, Summary, Text, Token, Tone, Track,
};

/// The turn order and the combatants, as the players see them.
#[derive(Debug, Clone, PartialEq)]
pub struct PublicBoard {
    pub rules: &'static str,
    pub round: Round,
    /// A round has been dealt, though the fight may have ended since.
    pub fought: bool,
    pub status: Vec<Text>,
    pub track: Track,
    pub order: Vec<Turn>,
    pub party: Vec<Hero>,
    pub foes: Vec<Foe>,
    /// These are the heroes whom play is waiting for. With none, it is waiting for the GM.
    pub awaited: Vec<Text>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Turn {
    /// What ranks the turn. A foe's is a card or nothing, since a count may be the sum of its statistics.
    pub token: Token,
    pub who: Text,
    pub progress: Progress,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Hero {
    pub name: Name,
    pub acting: bool,
    pub summary: Summary,
    pub panel: Panel,
    pub readings: Vec<Reading>,
}

/// One of a hero's own figures. One whose value is empty is not shown.
#[derive(Debug, Clone, PartialEq)]
pub struct Reading {
    pub name: &'static str,
    /// This is its name where the hero has only a row, and may be empty. Without it, a row leaves the figure out.
    pub in_row: Option<&'static str>,
    pub value: Text,
}

impl Reading {
    /// Makes a figure that is always shown.
    pub fn vital(name: &'static str, in_row: &'static str, value: Text) -> Self {
        Self { name, in_row: Some(in_row), value }
    }

    /// Makes a number that is shown where there is room, with a `?` if nobody entered it.
    pub fn minor(name: &'static str, value: impl Display, entered: bool) -> Self {
        Self { name, in_row: None, value: Text::stat("", value, entered) }
    }
}

/// A foe as the players see it. It has no place for a number.
#[derive(Debug, Clone, PartialEq)]
pub struct Foe {
    pub name: Name,
    pub acting: bool,
    pub standing: bool,
    pub visible_states: Vec<VisibleState>,
    pub effects: Vec<Name>,
}

/// Something that anyone could see, in words that are fixed in the program.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct VisibleState(pub Tone, pub &'static str);

impl VisibleState {
    /// Picks the first of these words that applies.
    pub fn first<const N: usize>(tone: Tone, words: [(bool, &'static str); N]) -> Option<Self> {
        words.into_iter().find(|(applies, _)| *applies).map(|(_, word)| Self(tone, word))
    }
}

impl Foe {
    pub fn state(&self) -> Text {
        let visible_states = self.visible_states.iter().map(|&VisibleState(tone, word)| Text::of(tone, word));
        Text::join(visible_states.chain(self.effects.iter().map(|name| Text::new().plain(name))), ", ")
    }
}

impl PublicBoard {
    pub fn of<G: Game>(game: &G) -> Self {
        let audience = Audience::of(game.roster());
        let queue = game.queue();
        let is_acting = |one: &Combatant<G::Stats>| {
            one.is_standing()
                && queue.iter().any(|slot| slot.progress == Progress::Acting && slot.members.contains(&one.id))
        };
        let order = queue.iter().filter_map(|slot| {
            let seen = || slot.members.iter().copied().filter(|&id| audience.sees(id));
            let is_open = matches!(slot.token, Token::Card(_)) || seen().all(|id| audience.is_hero(id));
            let who = audience.word(|names| names.names(&slot.members))?;
            Some(Turn { token: if is_open { slot.token } else { Token::None }, who, progress: slot.progress })
        });

        let seen = |side| {
            let here = game.roster().iter().filter(move |one| one.side == side && !one.away);
            here.filter_map(|one| Some((one, one.public_name()?.clone())))
        };
        let blank = without_secrets(game, &audience);
        let party = seen(Side::Party).filter_map(|(one, name)| {
            let own = blank.roster().find(one.id)?;
            Some(Hero {
                name,
                acting: is_acting(one),
                summary: blank.summary(own),
                panel: blank.panel(own).tidied(),
                readings: blank.readings(own),
            })
        });
        let foes = seen(Side::Foe).map(|(one, name)| {
            let tone = if one.stats.is_out() { Tone::Bad } else { Tone::Alert };
            let mut visible_states: Vec<_> =
                game.states(one).into_iter().map(|state| VisibleState(tone, state)).collect();
            visible_states.extend(G::visible_states(one).into_iter().filter(|_| one.is_standing()));
            let own = game.roster().effects_on(one.id).filter(|_| one.is_standing());
            let effects = own.map(|(_, effect)| effect.name.clone()).collect();
            Foe { name, acting: is_acting(one), standing: one.is_standing(), visible_states, effects }
        });
        let awaited = all_awaited(game).into_iter().filter(|awaited| audience.is_hero(awaited.who));
        let awaited = awaited.map(|awaited| audience.name(awaited.who).plain(": ").plain(awaited.what));
        let rules = game.rule_set().title;
        let round = game.table().round;
        Self {
            rules,
            round,
            fought: game.table().fought,
            status: game.public_status(),
            track: game.track(&|who| audience.word(|names| names.names(who))),
            order: order.collect(),
            party: party.collect(),
            foes: foes.collect(),
            awaited: awaited.collect(),
        }
    }
}

/// Copies the game with nothing left in it to give away. A hero's panel may speak of others, so it is drawn from this.
fn without_secrets<G: Game>(game: &G, audience: &Audience) -> G {
    let mut blank = game.clone();
    for one in blank.table_mut().roster.iter_mut() {
        one.name = one.public_name().cloned().unwrap_or(Name::fixed("someone"));
        one.note = None;
        if one.hidden || one.side == Side::Foe {
            one.stats = G::Stats::default();
            one.weapons = Arc::default();
        }
        one.relink(&|other| audience.sees(other).then_some(other));
    }
    blank.table_mut().roster.forget_removed();
    blank
}
