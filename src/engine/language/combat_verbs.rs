//! Commands that each game carries out in its own way, but that are written and keyed alike in all.

use super::{Args, Fill, Filling, Key, Kind, Param, Verb, keys};
use crate::engine::{Command, Game, Refusal, Result};

type Build<G> = fn(&G, &Args) -> Result<Command<G>>;

/// Wraps a game's own command.
pub fn own<G: Game>(command: G::Command) -> Result<Command<G>> {
    Ok(Command::Own(command))
}

impl<G: Game> Key<G> {
    pub fn attack() -> Self {
        Self::form('a', "attack", 10).for_actor()
    }

    pub fn options() -> Self {
        Self::form(',', "options", 57).when("", |_, _| Some(String::new()))
    }

    pub fn roll() -> Self {
        Self::form('r', "roll", 20)
    }
}

impl<G: Game> Verb<G> {
    pub fn damage(amount: &'static str, options: impl IntoIterator<Item = Param>, build: Build<G>) -> Self {
        let who = Param::required("name", Kind::Several, "Who is hurt; dice are rolled for each");
        let params = [who, Param::required("amount", Kind::Text, amount)].into_iter().chain(options);
        Self::new("damage", "Deals damage that no attack here rolled", params, build).key(Key::form('d', "damage", 12))
    }

    /// Declares `mob`. `options` are those of the game's attack.
    pub fn mob(options: impl IntoIterator<Item = Param>, build: Build<G>) -> Self {
        let params = [
            Param::required("name", Kind::Group, "The group, or some of it as in 71-75"),
            Param::required("target", Kind::Several, "Who is attacked; several share the attacks"),
        ];
        Self::new("mob", "Attacks once with each ready member of a group", params.into_iter().chain(options), build)
            .key(Key::form('A', "all attack", 11).when("the turn of a group", keys::acting_group))
    }

    /// Declares `odds`. `params` are those of the game's attack.
    pub fn odds(params: impl IntoIterator<Item = Param>) -> Self {
        Self::new("odds", "Gives an attack's exact chances, and does not make it", params, |game, args| {
            let attack = G::grammar().verb("attack").ok_or_else(|| Refusal::new("this game has no attacks"))?;
            Ok(Command::Odds { by: args.subject(game.roster())?.id, attack: Box::new((attack.build)(game, args)?) })
        })
    }

    /// Declares `initiative`, for a game whose order lasts from round to round.
    pub fn initiative(build: Build<G>) -> Self {
        let params = [
            Param::required("name", Kind::Group, "A combatant, or a whole group"),
            Param::required("count", Kind::Number, "Higher acts first"),
        ];
        Self::new("initiative", "Moves someone in the order", params, build).key(Key::form('I', "reorder", 58))
    }
}

impl Args<'_> {
    pub fn names_gm(&self) -> bool {
        self.get("name").is_some_and(|name| name.value.eq_ignore_ascii_case("gm"))
    }
}

impl<G: Game> Filling<'_, G> {
    /// Fills the fields that every attack form has.
    pub fn for_attack(&self, param: &Param) -> Fill {
        match param.name {
            "target" => self.likely_target(),
            "with" => self.likely_weapon(),
            _ => Fill::Blank,
        }
    }
}
