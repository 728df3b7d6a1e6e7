//! Commands for harm that is no attack: Fear, falls, fire and outright Wounds.

use super::{Key, Verb};
use crate::{
    engine::{
        Id, Result, Rules, Side,
        language::{Args, Kind, Param, own},
    },
    rules::savage::{
        Savage,
        model::{Inches, Wounds},
        play::commands::Command,
    },
};

/// Something flammable catches fire on this face of a d6.
const USUALLY_CATCHES: u8 = 6;

pub fn verbs() -> Vec<Verb> {
    let some = |doc| Param::required("name", Kind::Several, doc);
    vec![
        Verb::new(
            "fear",
            "Has each make a Fear check, and take what comes of failing",
            [
                some("Who is frightened: several, a group, or `party`"),
                Param::modifier(),
                Param::flag("nausea", "It only sickens: Shaken and Fatigue"),
            ],
            |game, args| {
                own(Command::Fear { who: named(game, args)?, modifier: args.modifier()?, nausea: args.flag("nausea")? })
            },
        )
        .key(
            Key::form('^', "Fear check", 54).when("someone in the party", |game, _| {
                game.roster().standing(Side::Party).next().map(|_| "party".into())
            }),
        ),
        Verb::new(
            "wound",
            "Gives Wounds outright, with Shaken and no Soak",
            [some("Who is wounded"), Param::required("wounds", Kind::Number, "How many")],
            |game, args| own(Command::Wound(named(game, args)?, Wounds(args.need("wounds")?.within(1, 99)?))),
        ),
        Verb::new(
            "fall",
            "Deals 1d6+1 for each 2 inches fallen",
            [
                some("Who falls"),
                Param::required("inches", Kind::Number, "How far; an inch is 2 yards"),
                Param::number("snow", "Feet of snow, each of which takes off 1"),
                Param::flag("water", "From 10 inches or less, Athletics halves it"),
            ],
            |game, args| {
                let height = Inches(args.need("inches")?.within(1, 9999)?);
                let snow = args.maybe("snow", |feet| feet.within(0, 99))?.unwrap_or(0);
                own(Command::Fall { who: named(game, args)?, height, snow, into_water: args.flag("water")? })
            },
        ),
        Verb::new(
            "ignite",
            "Rolls a d6 to see whether each catches fire, and burns those who do",
            [
                some("Whom the fire touches"),
                Param::number("dice", "How many d6 it burns for; without it, 1"),
                Param::number("needs", "What the d6 must reach: 6, or 4 if very flammable, or 1 for no roll"),
            ],
            |game, args| {
                let level = args.maybe("dice", |dice| dice.within(1, 10))?.unwrap_or(1);
                let needs = args.maybe("needs", |face| face.within(1, USUALLY_CATCHES))?.unwrap_or(USUALLY_CATCHES);
                own(Command::Ignite { who: named(game, args)?, level, needs })
            },
        ),
    ]
}

fn named(game: &Savage, args: &Args) -> Result<Vec<Id>> {
    args.need("name")?.group(game.roster())
}
