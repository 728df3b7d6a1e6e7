//! Commands about turns and the deck.

use super::{Key, PASSED_CARDS, Verb, own};
use crate::{
    engine::{
        Progress, Rules, Side,
        language::{
            Fill, Kind, Param, card_verb, cards_of, cards_param, keys,
            keys::{Selected, name_of},
        },
    },
    rules::savage::{
        Savage,
        model::{Actions, Combatant},
        play::{commands::Command, turns::MOST_ACTIONS},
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
        .key(
            Key::now('h', "hold", 22).when("the turn of someone neither Shaken, Stunned nor down", |game, _| {
                game.acting().any(|one| one.can_act()).then(String::new)
            }),
        ),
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
        Verb::new(
            "surprise",
            "Before the deal: the other side starts on Hold, and the victims roll Notice",
            [Param::required("victims", Kind::Text, "`party`, `foes`, or names with commas"), Param::modifier()],
            |game, args| {
                let (named, roster) = (args.need("victims")?, game.roster());
                let side = |side| roster.standing(side).map(|one| one.id).collect();
                let victims = match named.value.to_lowercase().as_str() {
                    "party" => side(Side::Party),
                    "foe" | "foes" => side(Side::Foe),
                    _ => named.group(roster)?,
                };
                own(Command::Surprise { victims, modifier: args.modifier()? })
            },
        )
        .filled(|form, param| match form.selected.filter(|_| param.name == "victims") {
            Some(one) => Fill::Value(if one.side == Side::Party { "party" } else { "foes" }.into()),
            None => Fill::Blank,
        })
        .key(Key::form('S', "surprise", 8).when("a fight that has not begun", |game, selected| {
            selected.filter(|_| !game.table.round.has_begun()).map(|_| String::new())
        })),
        Verb::new(
            "keep",
            "Until someone has acted, takes a card that an Edge or a Benny drew and passed over",
            [Param::required("card", Kind::Word(PASSED_CARDS), "The card")],
            |_, args| own(Command::Keep(args.need("card")?.parse()?)),
        )
        .filled(|form, param| form.first_choice(param))
        .key(
            Key::form('K', "other card", 31).when("a card that was passed over, before anyone has acted", |game, _| {
                game.keepable().next().map(|_| String::new())
            }),
        ),
        Verb::new(
            "hand",
            "Gives a Tactician's card to allied Extras",
            [
                Param::required("name", Kind::Group, "An Extra, or a group"),
                Param::optional("card", Kind::Text, "Without it, the best"),
            ],
            |game, args| {
                own(Command::Hand { to: args.need("name")?.group(game.roster())?, card: args.parsed("card")? })
            },
        )
        .filled(|form, param| match led_by_tactician(form.game).filter(|_| param.name == "name") {
            Some(one) => Fill::Value(one.group.as_ref().map_or(&one.name, |group| &group.name).to_string()),
            None => Fill::Blank,
        })
        .key(
            Key::form('J', "hand card", 9).when("a Tactician's card, and an Extra still to act", |game, _| {
                led_by_tactician(game).map(|_| String::new())
            }),
        ),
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

/// The first Extra who would act sooner on a Tactician's card.
fn led_by_tactician(game: &Savage) -> Option<&Combatant> {
    let waiting = |one: &&Combatant| game.order.progress(one.id) == Some(Progress::Waiting) && one.is_standing();
    let gains = |one: &&Combatant| {
        game.tactician_cards
            .iter()
            .any(|spare| game.roster().side(spare.who) == one.side && Some(spare.card) > game.card_of(one.id))
    };
    game.roster().iter().filter(|one| !one.is_wild()).filter(waiting).find(gains)
}
