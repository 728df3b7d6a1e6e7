//! Joining a fight: as a newcomer, or from another fight.

use std::{collections::BTreeMap, sync::Arc};

use crate::engine::{
    Combatant, Command, Game, Hook, Id, Log, Name, Result, Side, Stats, TableEvent, Weapon, abilities::TimesUsed,
    notify, refuse, step,
};

/// Someone who is about to join a fight, alone or as a group.
#[derive(Debug, Clone)]
pub struct Newcomer<S: Stats> {
    pub name: Name,
    /// How many join, for a numbered group.
    pub count: Option<u16>,
    pub side: Side,
    pub hidden: bool,
    pub stats: S,
    pub weapons: Arc<Vec<Weapon<S::Weapon>>>,
    pub note: Option<Arc<str>>,
}

impl<S: Stats> Newcomer<S> {
    pub fn new(name: Name, side: Side, stats: S) -> Self {
        Self { name, count: None, side, hidden: false, stats, weapons: Arc::default(), note: None }
    }
}

/// Adds characters from a file or the library. One whose name is taken is numbered, as nobody typed it and could be
/// asked for another.
pub(super) fn enlist<G: Game>(game: &mut G, newcomers: Vec<Newcomer<G::Stats>>, log: &mut Log<G::Event>) -> Result {
    let roster = &mut game.table_mut().roster;
    let mut ids = Vec::new();
    for newcomer in newcomers {
        ids.extend(roster.add_numbering(newcomer)?);
    }
    log.table(TableEvent::Added(ids.clone()));
    notify(game, Hook::Added(ids), log)
}

/// Adds one side of another fight. The party comes as that fight left it, and replaces those here of the same names. Of
/// foes, those still standing come.
pub(super) fn bring<G: Game>(game: &mut G, mut from: G, side: Side, log: &mut Log<G::Event>) -> Result {
    let discarded_log = &mut Log::default();
    from.table_mut().source.queue(&[]);
    step(&mut from, Command::Ok, discarded_log)?;
    if from.table().round.has_begun() {
        step(&mut from, Command::End, discarded_log)?;
        step(&mut from, Command::Ok, discarded_log)?;
    }
    let book = game.table().book.clone();
    let comes = |one: &&Combatant<G::Stats>| {
        one.side == side && if side == Side::Party { !one.stats.is_dead() } else { !one.stats.is_out() }
    };
    let coming: Vec<_> = from.roster().iter().filter(comes).collect();
    if coming.is_empty() {
        refuse!("that fight has no {}", if side == Side::Party { "living party" } else { "foes left standing" });
    }
    if side == Side::Party {
        let is_replaced = |old: &&Combatant<G::Stats>| {
            old.side == side && from.roster().iter().any(|new| new.side == side && new.name.is(&old.name))
        };
        let replaced: Vec<_> = game.roster().iter().filter(is_replaced).map(|old| old.id).collect();
        if !replaced.is_empty() {
            step(game, Command::Remove(replaced), log)?;
        }
        game.inherit(&from);
    }

    let roster = &mut game.table_mut().roster;
    let mut new_ids = BTreeMap::<Id, Id>::new();
    for group_members in coming.chunk_by(|a, b| a.first_of_group() == b.first_of_group()) {
        let Some(first) = group_members.first() else { continue };
        let name = first.group.as_ref().map_or(&first.name, |group| &group.name).clone();
        let count = first.group.as_ref().and_then(|_| u16::try_from(group_members.len()).ok());
        let ids = roster.add_numbering(Newcomer { count, ..Newcomer::new(name, side, G::Stats::default()) })?;
        new_ids.extend(group_members.iter().map(|old| old.id).zip(ids));
    }
    for (old, &id) in coming.iter().zip(new_ids.values()) {
        let new = roster.get_mut(id)?;
        // An alias is numbered as its bearer is, or a second wave would repeat the first.
        let alias = match (old.alias.as_ref().map(Name::numbered), new.name.numbered().1) {
            (Some((alias, Some(_))), Some(number)) => Some(format!("{alias} {number}").parse()?),
            _ => old.alias.clone(),
        };
        *new = Combatant {
            id,
            alias,
            label: new.label,
            name: new.name.clone(),
            group: new.group.take(),
            last_attack: None,
            times_used: TimesUsed::default(),
            ..(*old).clone()
        };
        new.relink(&|other| new_ids.get(&other).copied());
        for (category, abilities) in new.stats.abilities_mut() {
            abilities.look_up(category, &book);
        }
    }
    let ids: Vec<_> = new_ids.into_values().collect();
    log.table(TableEvent::Added(ids.clone()));
    notify(game, Hook::Added(ids), log)?;
    // Arriving has fed the GM's pool, which had counted them already.
    if side == Side::Party {
        game.inherit(&from);
    }
    Ok(())
}
