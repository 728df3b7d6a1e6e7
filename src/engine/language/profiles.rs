//! Turning a profile into a newcomer and back, through the fields that `add` and `arm` take.

use std::sync::Arc;

use super::{Fields, Grammar};
use crate::engine::{Combatant, Game, Newcomer, Profile, Refusal, Result, Side, Values, Weapon, refuse, values_of};

/// The most values that a profile may have, which is far more than a character needs. Finding the faulty ones takes a
/// try for each.
const MOST_VALUES: usize = 200;

/// Makes a character or a weapon from the values of its fields, and finds those values again.
struct Maker<'a, G: Game, T, C> {
    game: &'a G,
    /// The first words of a command that takes the fields.
    command: &'static [&'static str],
    fields: &'a Fields<T, C>,
    book: &'a C,
    side: Side,
}

impl<G: Game, T: Default, C> Maker<'_, G, T, C> {
    fn make(&self, values: &Values) -> Result<T> {
        let (_, args) = G::grammar().bind_values(self.command, values)?;
        let mut made = T::default();
        self.fields.apply(&mut made, &args, (true, self.side), self.game, self.book).map(|()| made)
    }

    /// Leaves out each value that the game refuses, and says why.
    fn make_what_fits(&self, values: &Values, of: &str, left_out: &mut Vec<String>) -> Result<T> {
        if values.len() > MOST_VALUES {
            refuse!("a character or a weapon can have at most {MOST_VALUES} values");
        }
        self.make(values).or_else(|_| {
            let mut fitting = Values::new();
            for (key, value) in values {
                fitting.insert(key.clone(), value.clone());
                if let Err(why) = self.make(&fitting) {
                    fitting.remove(key);
                    left_out.push(Refusal::new(format!("{of}{key} was left out: {why}")).to_string());
                }
            }
            self.make(&fitting)
        })
    }

    /// Finds the fewest values that make the same thing again.
    fn describe(&self, thing: &T) -> Values {
        let names = self.game.roster();
        let is_sound = |pair: &(String, String)| self.make(&values_of([pair.clone()])).is_ok();
        let mut values = values_of(self.fields.lasting(thing, names).into_iter().filter(is_sound));
        let shown = |values: &Values| self.make(values).ok().map(|made| self.fields.show_all(&made, names));
        let whole = shown(&values);
        for (key, value) in values.clone() {
            values.remove(&key);
            if shown(&values) != whole {
                values.insert(key, value);
            }
        }
        values
    }
}

impl<G: Game> Grammar<G> {
    /// Makes a newcomer from a profile, and lists the values that had to be left out.
    pub fn newcomer(&self, game: &G, profile: &Profile, side: Side) -> Result<(Newcomer<G::Stats>, Vec<String>)> {
        if !G::RULE_SETS.iter().any(|rules| rules.word == profile.rules) {
            refuse!(
                "{} is for the rules `{}`, and this fight is {}",
                profile.name,
                profile.rules,
                game.rule_set().title
            );
        } else if profile.weapons.len() > MOST_VALUES {
            refuse!("a character can have at most {MOST_VALUES} weapons");
        }
        let mut left_out = Vec::new();
        let stats = Maker { game, command: &["add", "_"], fields: &self.stats, book: &game.table().book, side }
            .make_what_fits(&profile.values, "", &mut left_out)?;
        let smith = Maker { game, command: &["arm", "_", "_"], fields: &self.weapon, book: &(), side };
        let forge = |Weapon { name, stats }: &Weapon<Values>| {
            Ok(Weapon { name: name.clone(), stats: smith.make_what_fits(stats, &format!("{name}'s "), &mut left_out)? })
        };
        let weapons = Arc::new(profile.weapons.iter().map(forge).collect::<Result<_>>()?);
        let note = profile.note.as_deref().map(Arc::from);
        Ok((Newcomer { weapons, note, ..Newcomer::new(profile.name.clone(), side, stats) }, left_out))
    }

    /// Describes who someone is, without what this fight has done to them.
    pub fn profile(&self, game: &G, one: &Combatant<G::Stats>) -> Profile {
        let smith = Maker { game, command: &["arm", "_", "_"], fields: &self.weapon, book: &(), side: one.side };
        let weapon = |held: &Weapon<_>| Weapon { name: held.name.clone(), stats: smith.describe(&held.stats) };
        Profile {
            values: Maker {
                game,
                command: &["add", "_"],
                fields: &self.stats,
                book: &game.table().book,
                side: one.side,
            }
            .describe(&one.stats),
            weapons: one.weapons.iter().map(weapon).collect(),
            note: one.note.as_deref().map(String::from),
            ..Profile::new(game.rule_set().word, one.group.as_ref().map_or(&one.name, |group| &group.name).clone())
        }
    }
}
