//! Commands that spend or give Action Dice, and those that heal.

use super::{Key, SKILL, Verb, actions::skill_check};
use crate::{
    engine::{
        Id, Purse, Result, Rules, Side,
        language::{Args, Kind, Param, keys, keys::name_of, own},
        refuse,
    },
    rules::saga::{Saga, model::ActionDice, play::commands::Command},
};

const BY: Param = Param::keyed("by", Kind::Who, "Whose it is, where no attack or check says so");

pub fn verbs() -> Vec<Verb> {
    answers().into_iter().chain(uses()).collect()
}

fn answers() -> Vec<Verb> {
    vec![
        Verb::answer(
            "boost",
            "Answers a d20 with Action Dice, before its verdict; damage takes one at most",
            [
                Param::optional("dice", Kind::Number, "How many, if not 1"),
                Param::flag("damage", "The damage roll, and not the d20"),
                BY,
            ],
            |game, args| match (args.maybe("dice", |dice| dice.within(1, 99))?.unwrap_or(1), args.flag("damage")?) {
                (dice, false) => own(Command::Boost(ActionDice(dice), by(game, args)?)),
                (1, true) => own(Command::BoostDamage(by(game, args)?)),
                (_, true) => refuse!("only one Action Die may boost damage"),
            },
        ),
        Verb::answer(
            "reroll",
            "Answers a skill check or initiative with a talent that rolls it again",
            [BY],
            |game, args| own(Command::Reroll(by(game, args)?)),
        ),
        Verb::answer(
            "force",
            "Converts an Action Die to a Force Point, for the d20 or against a killing blow",
            [Param::optional("name", Kind::Who, "Who spends one with no question open, as for a talent")],
            |game, args| {
                own(args
                    .maybe("name", |who| who.who(game.roster()))?
                    .map_or(Command::Force, |who| Command::SpendForce(who.id)))
            },
        ),
        Verb::answer("threat", "Answers a skill's natural 20 with an Action Die, to beat any DC", [], |_, _| {
            own(Command::Threat)
        }),
        Verb::answer(
            "error",
            "Answers a natural 1 with the other side's Action Dice",
            [
                Param::required("dice", Kind::Number, "How many, which picks the row"),
                Param::keyed("by", Kind::Who, "Who pays, if not the usual one"),
            ],
            |game, args| {
                own(Command::Error { dice: ActionDice(args.need("dice")?.within(1, 4)?), by: by(game, args)? })
            },
        ),
        Verb::answer(
            "adjacent",
            "Answers an error that hits a bystander, who is rolled among these",
            [Param::required("names", Kind::Several, "Those adjacent to the target")],
            |game, args| own(Command::Adjacent(args.need("names")?.several(game.roster())?)),
        ),
    ]
}

fn uses() -> Vec<Verb> {
    let who = |doc| [Param::who(doc)];
    vec![
        Verb::new(
            "guard",
            "Spends an Action Die on +2 to defenses, and +2 for each explosion",
            who("Whose"),
            |game, args| own(Command::Guard(args.subject(game.roster())?.id)),
        )
        .key(Key::now('G', "guard", 21).when("an Action Die", |game, selected| {
            keys::actor(game, selected).filter(|one| game.has_die(one.id)).map(name_of)
        })),
        Verb::new(
            "heal",
            "Gives hit points back, from outside or from their own Action Dice",
            [
                Param::who("Who is healed"),
                Param::optional("amount", Kind::Text, "A number, or dice such as 2d6"),
                Param::number("dice", "Action Dice to spend; at most 2 in combat"),
            ],
            |game, args| {
                args.either("amount", "dice")?;
                let who = args.subject(game.roster())?.id;
                match args.maybe("dice", |dice| dice.within(1, 99))? {
                    Some(dice) => own(Command::Heal(who, ActionDice(dice))),
                    None => own(Command::Cure(who, args.need("amount")?.parse()?)),
                }
            },
        )
        .key(Key::form('H', "heal", 24)),
        Verb::new(
            "second-wind",
            "Once a day, at half hit points or fewer, heals as a swift action",
            who("Who"),
            |game, args| own(Command::SecondWind(args.subject(game.roster())?.id)),
        )
        .key(Key::now('s', "second wind", 14).when(
            "someone heroic at half hit points or fewer, once a day",
            |game, selected| {
                selected
                    .into_iter()
                    .chain(keys::actor(game, selected))
                    .find(|one| game.is_due_second_wind(one))
                    .map(name_of)
            },
        )),
        Verb::new(
            "recover",
            "Moves a step up the Condition Track, for three swift actions",
            [Param::who("Who"), Param::flag("die", "Two swift actions and an Action Die instead")],
            |game, args| own(Command::Recover { who: args.subject(game.roster())?.id, with_die: args.flag("die")? }),
        )
        .key(Key::form('c', "recover", 15).when(
            "someone down the track, conscious, with no persistent condition",
            |game, selected| {
                selected
                    .into_iter()
                    .chain(keys::actor(game, selected))
                    .find(|one| one.check_recover().is_ok())
                    .map(name_of)
            },
        )),
        Verb::new(
            "hail-mary",
            "Once a session, spends an Action Die to use a skill untrained",
            [
                Param::who("Who"),
                Param::optional("skill", Kind::Word(SKILL), "The skill, which is then rolled"),
                Param::modifier(),
                Param::number("dc", "The Difficulty Class"),
            ],
            |game, args| {
                let check = args.get("skill").map(|_| skill_check(game, args)).transpose()?;
                own(Command::HailMary(args.subject(game.roster())?.id, check))
            },
        )
        .key(Key::form('J', "Hail Mary", 59).when(
            "a party member selected who has not had theirs",
            |game, selected| {
                selected
                    .filter(|one| one.side == Side::Party && !one.stats.used_hail_mary && game.has_die(one.id))
                    .map(name_of)
            },
        )),
        Verb::new("request", "Spends an Action Die on an appeal to a contact", who("Who"), |game, args| {
            own(Command::Request(args.subject(game.roster())?.id))
        }),
        Verb::new("award", "Gives an Action Die that outlasts the session", who("To whom, or `gm`"), |game, args| {
            own(Command::Award(purse(game, args)?))
        })
        .key(
            Key::now('g', "award die", 27).when("a party member selected", |_, selected| {
                selected.filter(|one| one.side == Side::Party).map(name_of)
            }),
        ),
        Verb::new(
            "refund",
            "Returns a recovered Force Point with its die, or the die of a needless threat",
            [Param::who("To whom"), Param::required("what", Kind::Choice(&["force", "die"]), "Which")],
            |game, args| match args.need("what")?.value.as_str() {
                "force" => own(Command::RefundForce(args.subject(game.roster())?.id)),
                _ => own(Command::RefundDie(purse(game, args)?)),
            },
        ),
    ]
}

fn by(game: &Saga, args: &Args) -> Result<Option<Id>> {
    args.maybe("by", |by| Ok(by.who(game.roster())?.id))
}

fn purse(game: &Saga, args: &Args) -> Result<Purse> {
    if args.names_gm() { Ok(Purse::Gm) } else { Ok(args.subject(game.roster())?.purse()) }
}
