//! Commands that roll dice, and the answers that come up on the way.

use strum::VariantNames;

use super::{HEX, Key, ROLLED, Verb, plain_aptitude};
use crate::{
    engine,
    engine::{
        Language, Modifiers, Name, Result, Rules, Side,
        language::{
            Arg, Args, Fill, Filling, Kind, Param,
            keys::{self, name_of},
            listing, own,
        },
        refuse, words,
    },
    rules::deadlands::{
        Deadlands,
        model::{
            ActionPoints, Casting, Check, ChipColour, Combatant, Contest, FAIR, Fate, HEXSLINGIN, Hand, MOST_BOOST,
            Purpose, RaiseUse, Trait,
        },
        play::commands::{ChipUse, Command},
    },
};

words! {
    /// A test of will, by the Aptitude that makes it.
    pub enum WillTest { Overawe, Bluff, Ridicule }
}

pub const BOOST: Param = Param::number("boost", "Action Points for +1 each, at most 2");

pub fn verbs() -> Vec<Verb> {
    let roll_params = [
        Param::who("Who rolls"),
        Param::required("trait", Kind::Word(ROLLED), "A Trait or an Aptitude"),
        Param::number("tn", "Foolproof 3, Fair 5, Onerous 7, Hard 9, Incredible 11"),
        Param::modifier(),
        BOOST,
    ];
    let oppose_params = [
        Param::who("Who acts"),
        Param::required("trait", Kind::Word(ROLLED), "A Trait or an Aptitude"),
        Param::required("target", Kind::Who, "Who resists"),
        Param::required("against", Kind::Word(ROLLED), "What they resist with"),
        Param::modifier(),
    ];
    let test_params = [
        Param::who("Who tests"),
        Param::required("target", Kind::Group, "Who is tested; a group resists with the first of them who stands"),
        Param::required(
            "kind",
            Kind::Choice(WillTest::VARIANTS),
            "Overawe meets guts, bluff scrutinize, and ridicule ridicule",
        ),
        Param::modifier(),
    ];
    let guts_params = [
        Param::required("name", Kind::Several, "Who rolls"),
        Param::number("tn", "The Terror's TN"),
        Param::modifier(),
    ];
    let hex_params = [
        Param::who("Who casts"),
        Param::required("hex", Kind::Word(HEX), "Any name; the tables know some"),
        Param::keyed("on", Kind::Who, "Whom it is cast on"),
        Param::keyed("hand", Kind::Choice(Hand::VARIANTS), "The least hand that makes it work"),
        Param::keyed("trait", Kind::Choice(Trait::VARIANTS), "Whose die is rolled, if hexslingin' has none of its own"),
        Param::modifier(),
    ];
    vec![
        Verb::new("roll", "Rolls a Trait or an Aptitude", roll_params, roll)
            .filled(|_, param| if param.name == "tn" { Fill::Hint(FAIR.to_string()) } else { Fill::Blank })
            .key(Key::roll()),
        Verb::new("oppose", "Rolls one against another; the first needs 5, and loses a tie", oppose_params, oppose)
            .filled(|form, param| form.for_attack(param))
            .key(Key::form('o', "oppose", 44)),
        Verb::new("test", "Spends an action on a test of will", test_params, test)
            .filled(|form, param| match param.name {
                "kind" => Fill::Value(best_test(form.who).to_string()),
                _ => form.for_attack(param),
            })
            .key(Key::form('y', "test of will", 25).for_actor()),
        Verb::new(
            "guts",
            "Calls for guts rolls, and rolls on the Scart table for those who fail",
            guts_params,
            |game, args| {
                let (who, tn) =
                    (args.need("name")?.group(game.roster())?, args.maybe("tn", Arg::number)?.unwrap_or(FAIR));
                own(Command::Guts { who, tn, modifier: args.modifier()? })
            },
        )
        .filled(|_, param| if param.name == "tn" { Fill::Hint(FAIR.to_string()) } else { Fill::Blank })
        .key(Key::form('^', "guts", 43).when("someone in the party", |game, _| {
            Some(listing(game.roster().standing(Side::Party).map(|one| one.label))).filter(|all| !all.is_empty())
        })),
        Verb::new("hex", "Spends an action on hexslingin', and draws a poker hand for it", hex_params, hex)
            .filled(fill_hex)
            .key(Key::form('C', "hex", 14).when("a huckster, with the Aptitude hexslingin", |game, selected| {
                keys::actor(game, selected).filter(|one| one.stats.sheet.level(HEXSLINGIN) > 0).map(name_of)
            })),
        Verb::answer(
            "boost",
            "Answers a roll with Action Points, for +1 each and at most 2",
            [Param::optional("points", Kind::Number, "How many, if not 1")],
            |_, args| {
                own(Command::Boost(ActionPoints(
                    args.maybe("points", |points| points.within(1, MOST_BOOST.0))?.unwrap_or(1),
                )))
            },
        ),
        Verb::new(
            "bead",
            "Spends an action on +2 to the next shot, up to +6",
            [Param::who("Who aims")],
            |game, args| own(Command::Bead(args.subject(game.roster())?.id)),
        )
        .key(Key::now('i', "draw a bead", 22).for_actor()),
        Verb::new(
            "recover",
            "Spends an action on a Vigor roll to end stun",
            [Param::who("Who is stunned")],
            |game, args| own(Command::Recover(args.subject(game.roster())?.id)),
        )
        .key(Key::now('c', "recover", 3).when("the action of someone stunned", |game, selected| {
            keys::actor(game, selected).filter(|one| one.stats.stunned).map(name_of)
        })),
        Verb::answer(
            "raise",
            "Answers a raise",
            [Param::required("use", Kind::Choice(RaiseUse::VARIANTS), "A damage die, or one point of location")],
            |_, args| own(Command::Raise(args.need("use")?.parse()?)),
        ),
        Verb::answer(
            "vamoose",
            "Answers a hit with an action and a dodge or fightin' roll",
            [Param::modifier()],
            |_, args| own(Command::Vamoose(args.modifier()?)),
        ),
        Verb::answer(
            "chip",
            "Answers a roll, wounds or lost Wind with a Fate Chip",
            [
                Param::required("colour", Kind::Choice(ChipColour::VARIANTS), "Which chip"),
                Param::optional("for", Kind::Choice(ChipUse::VARIANTS), "Without it, the first of these that comes up"),
            ],
            |_, args| own(Command::Chip(args.need("colour")?.parse()?, args.parsed("for")?)),
        ),
    ]
}

pub fn boost(args: &Args) -> Result<ActionPoints> {
    Ok(ActionPoints(args.maybe("boost", |points| points.within(0, MOST_BOOST.0))?.unwrap_or(0)))
}

/// Makes the check for the Trait or the Aptitude that is named.
fn check_of(game: &Deadlands, who: &Combatant, named: &Arg, purpose: Purpose) -> Result<Check> {
    let known = game.words(ROLLED, Some(who));
    let name = named.blame(
        plain_aptitude(&named.value)
            .and_then(|typed| Name::pick(&typed, "Trait or Aptitude", known.iter().map(|name| (name, name)))),
    )?;
    Ok(match name.parse::<Trait>() {
        Ok(using) => Check::of_trait(who.id, using, purpose),
        Err(_) => game.aptitude_check(who.id, name.clone(), purpose),
    })
}

fn roll(game: &Deadlands, args: &Args) -> Result<engine::Command<Deadlands>> {
    let purpose = Purpose::Plain { tn: args.maybe("tn", Arg::number)?.unwrap_or(FAIR) };
    let check = check_of(game, args.subject(game.roster())?, args.need("trait")?, purpose)?;
    own(Command::Roll(check.with(args.modifier()?, Modifiers::BY_HAND), boost(args)?))
}

fn oppose(game: &Deadlands, args: &Args) -> Result<engine::Command<Deadlands>> {
    let other = args.need("target")?.who(game.roster())?;
    let resistance = check_of(game, other, args.need("against")?, Purpose::Plain { tn: FAIR })?;
    let purpose = Purpose::Contest(Contest { resistance, tested: Vec::new() }.into());
    let check = check_of(game, args.subject(game.roster())?, args.need("trait")?, purpose)?;
    own(Command::Contest(check.with(args.modifier()?, Modifiers::BY_HAND)))
}

fn best_test(who: Option<&Combatant>) -> WillTest {
    let level = |test: &WillTest| who.map_or(0, |one| one.stats.sheet.level((*test).into()));
    [WillTest::Ridicule, WillTest::Bluff, WillTest::Overawe].into_iter().max_by_key(level).unwrap_or_default()
}

fn test(game: &Deadlands, args: &Args) -> Result<engine::Command<Deadlands>> {
    let mut tested = args.need("target")?.group(game.roster())?;
    tested.retain(|&id| game.roster().is(id, Combatant::is_standing));
    let Some(&leader) = tested.first() else { refuse!("nobody there is standing") };
    let kind: WillTest = args.need("kind")?.parse()?;
    let resisted_by = match kind {
        WillTest::Overawe => "guts",
        WillTest::Bluff => "scrutinize",
        WillTest::Ridicule => "ridicule",
    };
    let resistance = game.aptitude_check(leader, Name::fixed(resisted_by), Purpose::Plain { tn: FAIR });
    let purpose = Purpose::Contest(Contest { resistance, tested }.into());
    let check = game.aptitude_check(args.subject(game.roster())?.id, Name::fixed(kind.into()), purpose);
    own(Command::Contest(check.with(args.modifier()?, Modifiers::BY_HAND)))
}

fn hex(game: &Deadlands, args: &Args) -> Result<engine::Command<Deadlands>> {
    let who = args.subject(game.roster())?.id;
    let name: Name = args.need("hex")?.parse()?;
    let known = game.charts.hexes.find(&name);
    let least = args.parsed("hand")?.or(known.map(|hex| hex.least)).unwrap_or(Hand::Ace);
    let using = args.parsed("trait")?.or(known.map(|hex| hex.rolls)).unwrap_or(Trait::Smarts);
    let target = args.maybe("on", |on| Ok(on.who(game.roster())?.id))?;
    let purpose = Purpose::Hex(Casting { who, name, least, target, cards: Vec::new(), fate: Fate::Works });
    let check = game.aptitude_check(who, Name::fixed(HEXSLINGIN), purpose);
    own(Command::Hex(Check { using, ..check }.with(args.modifier()?, Modifiers::BY_HAND)))
}

fn fill_hex(form: &Filling<Deadlands>, param: &Param) -> Fill {
    let known = form.value("hex").and_then(|name| form.game.charts.hexes.find(name));
    match param.name {
        "hex" => form.first_choice(param),
        "on" if known.is_some_and(|hex| !hex.harm.is_empty()) => form.likely_target(),
        "hand" => Fill::Hint(known.map_or(Hand::Ace, |hex| hex.least).to_string()),
        "trait" => Fill::Hint(known.map_or(Trait::Smarts, |hex| hex.rolls).to_string()),
        _ => Fill::Blank,
    }
}
