//! Commands about turns and the deck.

use super::{
    super::{Savage, command::Command, fighter::Actions, turns::MOST_ACTIONS},
    Key, Verb, own,
};
use crate::table::{
    Game,
    language::{
        Fill, Kind, Param, card_verb, cards_of, cards_param,
        keys::{self, Selected, name_of},
    },
};

pub fn verbs() -> Vec<Verb> {
    vec![
        Verb::new(
            "hold",
            "Puts off the turn, and passes it on",
            [Param::optional("name", Kind::Who, "Only this one of those acting")],
            |game, args| own(Command::Hold(args.maybe("name", |one| Ok(one.who(game.roster())?.id))?)),
        )
        .key(Key::now('h', "hold", 22).when("the turn of someone neither Shaken nor down", |game, _| {
            game.acting().any(|one| one.stats.can_act()).then(String::new)
        })),
        Verb::new("act", "Takes a held turn now, without a roll", [Param::who("Who is on Hold")], |game, args| {
            own(Command::Act(args.subject(game.roster())?.id))
        })
        .key(Key::now('t', "take turn", 16).when("someone on Hold", holder)),
        Verb::new("interrupt", "Rolls to act before the one acting", [Param::who("Who is on Hold")], |game, args| {
            own(Command::Interrupt(args.subject(game.roster())?.id))
        })
        .key(Key::now('i', "interrupt", 15).when("someone on Hold", holder)),
        Verb::new(
            "actions",
            "Declares a Multi-Action",
            [Param::who("Who acts"), Param::required("count", Kind::Number, "2 is -2 to each, and 3 is -4")],
            |game, args| {
                let who = args.subject(game.roster())?.id;
                own(Command::Actions(who, Actions(args.need("count")?.within(1, MOST_ACTIONS.0)?)))
            },
        )
        .filled(|_, param| if param.name == "count" { Fill::Value("2".into()) } else { Fill::Blank })
        .key(Key::form('x', "multi-action", 26).for_actor()),
        Verb::new("run", "Adds a d6 to this round's move, at -2 to actions", [Param::who("Who runs")], |game, args| {
            own(Command::Run(args.subject(game.roster())?.id))
        })
        .key(Key::now('f', "run", 28).for_actor()),
        card_verb(),
        Verb::new("cards", "Queues the next cards drawn; with none, empties the queue", [cards_param()], |_, args| {
            own(Command::QueueCards(cards_of(args)?))
        }),
        Verb::new("shuffle", "Shuffles the discards back into the deck", [], |_, _| own(Command::Shuffle)),
    ]
}

fn holder(game: &Savage, selected: Selected<Savage>) -> Option<String> {
    keys::selected_or_first(game, selected, |one| one.stats.hold).filter(|_| game.table.round.has_begun()).map(name_of)
}
