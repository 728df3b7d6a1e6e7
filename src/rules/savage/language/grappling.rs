//! Commands that take hold of someone, or shove them.

use super::{
    Key, TRAITS, Verb,
    attacks::{GANG, gang_in},
    trait_named,
};
use crate::{
    engine,
    engine::{
        Id, Result, Rules,
        language::{Args, Fill, Filling, Kind, Param, keys, keys::name_of, own},
        refuse,
    },
    rules::savage::{Savage, model::Trait, play::commands::Command},
};

const SIDES: [Param; 2] = [Param::who("Who acts"), Param::required("target", Kind::Who, "On whom")];

pub fn verbs() -> Vec<Verb> {
    let pushing = [
        Param::keyed("trait", Kind::Word(TRAITS), "Strength, or else Athletics"),
        Param::keyed("against", Kind::Word(TRAITS), "What resists: Strength, or else Athletics"),
        Param::modifier(),
    ];
    vec![
        Verb::new(
            "grapple",
            "Opposed Athletics leaves a foe Entangled, or Bound on a raise",
            SIDES.into_iter().chain([GANG, Param::modifier()]),
            |game, args| {
                let (who, target) = sides(game, args)?;
                own(Command::Grapple { who, target, gang: gang_in(args)?, modifier: args.modifier()? })
            },
        )
        .filled(fill)
        .key(Key::form('&', "grapple", 53).for_actor()),
        Verb::new("crush", "Deals Strength as damage to someone who is held", SIDES, |game, args| {
            let (who, target) = sides(game, args)?;
            own(Command::Crush { who, target })
        })
        .key(Key::form('#', "crush", 9).when(
            "the turn of someone who has a hold on another",
            |game, selected| {
                let holder = keys::actor(game, selected)?;
                Some(format!("{} {}", name_of(holder), name_of(game.held_by(holder.id).next()?)))
            },
        )),
        Verb::new(
            "push",
            "Opposed Strength moves a foe, who then rolls Athletics or falls",
            SIDES.into_iter().chain(pushing),
            push,
        )
        .filled(fill),
    ]
}

fn sides(game: &Savage, args: &Args) -> Result<(Id, Id)> {
    Ok((args.subject(game.roster())?.id, args.need("target")?.who(game.roster())?.id))
}

fn push(game: &Savage, args: &Args) -> Result<engine::Command<Savage>> {
    let (who, target) = sides(game, args)?;
    let rolled = |key| match args.maybe(key, |named| trait_named(named, None))?.unwrap_or(Trait::STRENGTH) {
        rated if [Trait::STRENGTH, Trait::ATHLETICS].contains(&rated) => Ok(rated),
        rated => refuse!("a push is Strength or Athletics, not {rated}"),
    };
    let using: [Result<Trait>; 2] = ["trait", "against"].map(rolled);
    let [using, with] = using;
    own(Command::Push { who, target, using: [using?, with?], modifier: args.modifier()? })
}

fn fill(form: &Filling<Savage>, param: &Param) -> Fill {
    match param.name {
        "target" => form.likely_target(),
        "gang" => Fill::Value("auto".into()),
        "trait" | "against" => Fill::Hint(Trait::STRENGTH.name().to_string()),
        _ => Fill::Blank,
    }
}
