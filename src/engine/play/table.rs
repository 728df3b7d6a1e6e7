//! The part of a fight that is the same in every game.

use serde::{Deserialize, Serialize};

use crate::{
    dice::Source,
    engine::{
        Combatant, Id, LastRoll, Log, Odds, Result, Roster, Round, Stats, TableEvent,
        abilities::{Book, Per},
    },
};

/// The part of a fight's state that every game has.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", bound = "", deny_unknown_fields)]
pub struct Table<S: Stats> {
    pub round: Round,
    /// Whether it has been dealt at some time, and so is no longer only prepared.
    pub fought: bool,
    pub roster: Roster<S>,
    pub source: Source,
    pub last_roll: Option<LastRoll>,
    pub last_damage: Option<i16>,
    /// The chances that the latest `odds` gave.
    pub odds: Option<Odds>,
    /// The definitions of the abilities in this fight.
    #[serde(default)]
    pub book: Book<S::Words>,
}

impl<S: Stats> Serialize for Table<S> {
    fn serialize<W: serde::Serializer>(&self, serializer: W) -> std::result::Result<W::Ok, W::Error> {
        Self::serialize(self, serializer)
    }
}

/// A definition is saved once, in the book, so each sheet is pointed at its own again as the table is read.
impl<'de, S: Stats> Deserialize<'de> for Table<S> {
    fn deserialize<R: serde::Deserializer<'de>>(deserializer: R) -> std::result::Result<Self, R::Error> {
        let mut table = Self::deserialize(deserializer)?;
        for (category, abilities) in table.roster.iter_mut().flat_map(|one| one.stats.abilities_mut()) {
            abilities.restore(category, &table.book);
        }
        Ok(table)
    }
}

impl<S: Stats> Table<S> {
    pub fn new(seed: u64) -> Self {
        Self {
            round: Round(0),
            fought: false,
            roster: Roster::default(),
            source: Source::new(seed),
            last_roll: None,
            last_damage: None,
            odds: None,
            book: Book::default(),
        }
    }

    /// Plays by another book from now on.
    pub fn change_book(&mut self, book: Book<S::Words>) {
        self.book = book;
        for (category, abilities) in self.roster.iter_mut().flat_map(|one| one.stats.abilities_mut()) {
            abilities.look_up(category, &self.book);
        }
        self.keep_definitions();
    }

    /// Brings the book's copies into line with the sheets. It must be called after a sheet has come, gone or changed.
    pub fn keep_definitions(&mut self) {
        let held = self.roster.iter().flat_map(|one| one.stats.abilities()).flat_map(|abilities| abilities.iter());
        self.book.keep(held.filter_map(|held| held.definition.as_ref()));
    }

    /// Picks a forecast's target: their last one while it stands, and then any enemy. The flag says that it is the last.
    pub fn target_for(&mut self, who: Id) -> Option<(Id, bool)> {
        let one = self.roster.find(who)?;
        let is_enemy = |other: &Combatant<S>| other.side != one.side && other.is_standing();
        if let Some(last) = one.last_attack.as_ref().filter(|last| self.roster.is(last.target, is_enemy)) {
            return Some((last.target, true));
        }
        let enemies = || self.roster.iter().filter(|other| is_enemy(other));
        enemies().nth(self.source.pick(enemies().count())).map(|enemy| (enemy.id, false))
    }

    pub fn start_round<E>(&mut self, log: &mut Log<E>) {
        self.round = self.round.next();
        self.fought = true;
        self.roster.reset_uses(Per::Round);
        log.table(TableEvent::Round(self.round));
    }

    /// Ends the effects that no turn of their bearer's was left to end, except for those `holding` one.
    pub fn end_round<E>(&mut self, holding: impl Fn(&Combatant<S>) -> bool, log: &mut Log<E>) -> Result {
        for who in self.roster.those(|one| !one.effects.is_empty() && !holding(one)) {
            self.expire(who, log)?;
        }
        Ok(())
    }

    /// Ends the effects of `who` that last no longer than this round. Call it when their turn ends.
    pub fn expire<E>(&mut self, who: Id, log: &mut Log<E>) -> Result {
        if !self.roster.get(who)?.effects.iter().any(|effect| effect.is_due(self.round)) {
            return Ok(());
        }
        let mut latest = None;
        for effect in self.roster.get_mut(who)?.effects.extract_if(.., |effect| effect.is_due(self.round)) {
            // A power that is on several ends once.
            if latest.replace(effect.name.clone()).is_none_or(|latest| latest != effect.name) {
                log.table(TableEvent::Expired { who, effect: effect.name });
            }
        }
        Ok(())
    }
}
