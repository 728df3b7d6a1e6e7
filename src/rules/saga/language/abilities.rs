//! Commands for Force powers, talents, reactions and named modifiers.

use std::collections::BTreeSet;

use strum::VariantNames;

use super::{CHOICES, Key, POWERS, USABLES, Verb, attacks::CONCEALMENT};
use crate::{
    engine,
    engine::{
        Id, Name, Result, Rounds, Rules,
        language::{Arg, Args, Fill, Filling, Kind, Param, keys, keys::name_of, own},
        refuse,
    },
    rules::saga::{
        Saga,
        model::{Activation, Combatant, Held, Lasting, Quantity, Reaction, Resistance, Targets, Usage},
        play::{commands::Command, powers::Casting},
    },
};

const ON: Param = Param::keyed("on", Kind::Several, "Whom it is used on: one, several or a group");
const POWER: Param = Param::required("power", Kind::Word(POWERS), "A power of their suite");
const AMOUNTS: [(Param, Quantity); 6] = [
    (Param::number("attack", "Added to attack rolls"), Quantity::Attack),
    (Param::number("damage", "Added to damage"), Quantity::Damage),
    (Param::number("reflex", "Added to Reflex"), Quantity::Reflex),
    (Param::number("fortitude", "Added to Fortitude, and so to the threshold"), Quantity::Fortitude),
    (Param::number("will", "Added to Will"), Quantity::Will),
    (Param::number("skills", "Added to checks"), Quantity::Check),
];

pub fn verbs() -> Vec<Verb> {
    let cast_params = [
        Param::who("Who uses the Force"),
        POWER,
        ON,
        Param::modifier(),
        Param::flag("force", "Pays a Force Point for the power's further effect"),
        Param::keyed("use", Kind::Word(CHOICES), "Which of the power's effects"),
        Param::keyed(
            "cover",
            Kind::Choice(&["none", "normal", "improved"]),
            "Normal is +5 to the defense, and improved +10",
        ),
        CONCEALMENT,
        Param::number("dc", "The highest row to use, by its DC"),
        Param::flag("maintain", "Keeps it up with a new check, and spends no use"),
    ];
    let granted = [
        Param::required("name", Kind::Group, "A combatant, or a whole group"),
        Param::required("effect", Kind::Text, "What to call it"),
    ];
    let lasts = [
        Param::keyed(
            "until",
            Kind::Choice(&["fight", "turn-start", "turn-end", "attack"]),
            "What ends it: `turn-start` lasts through the foes' turns",
        ),
        Param::number("rounds", "How many of their turns it lasts"),
    ];
    let reacts = [
        Param::required("reaction", Kind::Choice(Reaction::VARIANTS), "Which"),
        Param::keyed("by", Kind::Who, "An adjacent ally, who pays a Force Point to Block or Deflect"),
        Param::flag("force", "A Force Point turns negated energy into hit points"),
    ];
    vec![
        Verb::new("cast", "Spends a use of a Force power, and resolves it", cast_params, cast).filled(fill_cast).key(
            Key::form('p', "power", 13).when("someone with a power to use, acting or selected", |game, selected| {
                keys::actor(game, selected)
                    .into_iter()
                    .chain(selected)
                    .find(|one| castable(one).next().is_some())
                    .map(name_of)
            }),
        ),
        Verb::new(
            "use",
            "Uses a feat or a talent that its owner may choose to",
            [
                Param::who("Whose it is"),
                Param::required("ability", Kind::Word(USABLES), "Such as Dodge or Born Leader"),
                ON,
            ],
            use_ability,
        )
        .filled(fill_use)
        .key(Key::form('V', "use talent", 16).when(
            "someone with a talent to use, acting or selected",
            |game, selected| {
                keys::actor(game, selected)
                    .into_iter()
                    .chain(selected)
                    .find(|one| Saga::usables(one).next().is_some())
                    .map(name_of)
            },
        )),
        Verb::new(
            "regain",
            "Gives back one use of a power for a Force Point, or the whole suite after a minute's rest",
            [
                Param::who("Whose"),
                Param::optional("power", Kind::Word(POWERS), "Without it, the whole suite"),
                Param::flag("focus", "Force Focus: a full round and a check, and no Force Point"),
            ],
            |game, args| {
                let one = args.subject(game.roster())?;
                let power = args.maybe("power", |named| Ok(power_named(named, one)?.title.clone()))?;
                own(Command::Regain { who: one.id, power, by_focus: args.flag("focus")? })
            },
        )
        .key(Key::form('C', "regain power", 30).when("someone who has spent a power", |game, selected| {
            selected
                .into_iter()
                .chain(keys::actor(game, selected))
                .find(|one| !one.stats.passing.spent_powers.is_empty())
                .map(name_of)
        }))
        .filled(|form, param| match form.who.and_then(|one| one.stats.passing.spent_powers.last()) {
            Some(spent) if param.name == "power" => Fill::Value(spent.to_string()),
            _ => Fill::Blank,
        }),
        Verb::new(
            "bonus",
            "Gives a named modifier, for better or worse",
            granted.into_iter().chain(AMOUNTS.map(|(param, _)| param)).chain(lasts),
            bonus,
        )
        .key(Key::form('B', "bonus", 34)),
        Verb::answer("react", "Answers a hit or a power before it lands", reacts, |game, args| {
            let by = args.maybe("by", |by| Ok(by.who(game.roster())?.id))?;
            own(Command::React { reaction: args.need("reaction")?.parse()?, by, force: args.flag("force")? })
        }),
        Verb::answer(
            "redirect",
            "Answers a deflected shot by sending it on",
            [Param::optional("target", Kind::Who, "At whom; without one, at the shooter")],
            |game, args| own(Command::Redirect(args.maybe("target", |target| Ok(target.who(game.roster())?.id))?)),
        ),
    ]
}

/// Lists the powers that someone could use now, leaving out the reactions.
pub fn castable(one: &Combatant) -> impl Iterator<Item = &Held> {
    let is_cast = |power: &&Held| power.usage().is_none_or(|usage| usage.reaction.is_none());
    one.stats.sheet.powers.iter().filter(is_cast).filter(|power| one.stats.uses_left(power) > 0)
}

fn find_power<'a>(typed: &str, of: &'a Combatant) -> Result<&'a Held> {
    let suite = &of.stats.sheet.powers;
    let kind = format!("Force power of {}", of.name);
    suite
        .iter()
        .find(|held| held.is_called(typed))
        .map_or_else(|| Name::pick(typed, &kind, suite.iter().map(|held| (&held.title, held))), Ok)
}

fn power_named<'a>(named: &Arg, of: &'a Combatant) -> Result<&'a Held> {
    named.blame(find_power(&named.value, of))
}

fn find_usable<'a>(typed: &str, of: &'a Combatant) -> Result<&'a Held> {
    match of.stats.sheet.abilities.iter().find(|held| held.is_called(typed)).map(|held| (held, held.usage())) {
        Some((held, Some(Usage { option: Some(word), .. }))) => {
            refuse!("{} is an attack's option: `use={word}`", held.title)
        }
        Some((held, Some(_))) => Ok(held),
        Some((held, None)) if held.definition.is_some() => refuse!("{} needs no command", held.title),
        Some((held, None)) => refuse!("highcard has no rule for {}, so it is for you to apply", held.title),
        None => Name::pick(
            typed,
            &format!("usable talent of {}", of.name),
            Saga::usables(of).map(|held| (&held.title, held)),
        ),
    }
}

fn targets(game: &Saga, args: &Args) -> Result<Vec<Id>> {
    let mut targets = args.maybe("on", |on| on.group(game.roster()))?.unwrap_or_default();
    let mut named = BTreeSet::new();
    targets.retain(|&id| named.insert(id));
    Ok(targets)
}

/// Lists the words that choose among a power's effects.
pub fn choices(power: &Held) -> Vec<Name> {
    power.definition.iter().flat_map(|known| &known.takes).flat_map(|takes| takes.words.clone()).collect()
}

fn cast(game: &Saga, args: &Args) -> Result<engine::Command<Saga>> {
    let one = args.subject(game.roster())?;
    let power = power_named(args.need("power")?, one)?;
    let mut activation = Activation {
        force: args.flag("force")?,
        highest_dc: args.maybe("dc", |dc| dc.number())?,
        cover: args.parsed("cover")?,
        concealment: args.parsed("concealment")?,
        ..Activation::of(one.id, power, targets(game, args)?)
    };
    activation.figures.words = args.maybe("use", |words| words.each_of("choice", &choices(power)))?.unwrap_or_default();
    let casting =
        Casting { power: power.clone(), activation, maintained: args.flag("maintain")?, modifier: args.modifier()? };
    own(Command::Cast(casting.into()))
}

fn use_ability(game: &Saga, args: &Args) -> Result<engine::Command<Saga>> {
    let (one, named) = (args.subject(game.roster())?, args.need("ability")?);
    let held = named.blame(find_usable(&named.value, one))?;
    own(Command::Use(Activation::of(one.id, held, targets(game, args)?).into()))
}

fn bonus(game: &Saga, args: &Args) -> Result<engine::Command<Saga>> {
    let name: Name = args.need("effect")?.parse()?;
    let mut amounts = Vec::new();
    for (param, quantity) in AMOUNTS {
        amounts.extend(args.maybe(param.name, |amount| amount.within(-99, 99))?.map(|amount| (quantity, amount)));
    }
    let lasting = Lasting { ends: args.parsed("until")?.unwrap_or_default(), ..Lasting::adding(amounts) };
    if lasting.rules.is_empty() {
        refuse!("say what {name} changes, such as `reflex=2`");
    }
    let rounds = args.maybe("rounds", |rounds| rounds.within(1, 255).map(Rounds))?;
    own(Command::Grant { who: args.need("name")?.group(game.roster())?, name, lasting, rounds })
}

fn fill_targets(form: &Filling<Saga>, usage: &Usage) -> Fill {
    let is_ally = |one: &&Combatant| form.who.is_some_and(|who| who.side == one.side && who.id != one.id);
    let neediest = || {
        form.game.roster().iter().filter(is_ally).max_by_key(|one| one.stats.sheet.most_hp().get() - one.stats.hp.get())
    };
    match usage.on.unwrap_or_default() {
        Targets::Owner => Fill::Hidden,
        Targets::Allies => Fill::Hint("all their allies".into()),
        Targets::Ally => {
            form.selected.filter(is_ally).or_else(neediest).map_or(Fill::Blank, |one| Fill::Value(one.name.to_string()))
        }
        Targets::Foe | Targets::Foes => form.likely_target(),
    }
}

/// Shows only the fields that bear on the chosen power.
fn fill_cast(form: &Filling<Saga>, param: &Param) -> Fill {
    if param.name == "power" {
        return form
            .who
            .into_iter()
            .flat_map(castable)
            .next()
            .map_or(Fill::Blank, |first| Fill::Value(first.title.to_string()));
    }
    let Some(power) = form.who.zip(form.value("power")).and_then(|(one, typed)| find_power(typed, one).ok()) else {
        return Fill::Blank;
    };
    let Some(usage) = power.usage() else {
        return if ["on", "modifier", "force"].contains(&param.name) { Fill::Blank } else { Fill::Hidden };
    };
    let is_telekinetic = Activation::of(Id::NOBODY, power, Vec::new()).is("telekinetic");
    let words: Vec<_> = choices(power).iter().map(Name::to_string).collect();
    match param.name {
        "on" => fill_targets(form, usage),
        "use" if !words.is_empty() => Fill::Among { hint: Fill::all_off(&words), words },
        "cover" if is_telekinetic || usage.against.contains(&Resistance::Reflex) => Fill::Hint("none".into()),
        "concealment" if is_telekinetic => Fill::Hint("none".into()),
        "dc" if usage.dcs.len() > 1 => Fill::Hint("the best reached".into()),
        "maintain" if usage.maintained => Fill::Blank,
        "name" | "modifier" | "force" => Fill::Blank,
        _ => Fill::Hidden,
    }
}

fn fill_use(form: &Filling<Saga>, param: &Param) -> Fill {
    let held = form.who.zip(form.value("ability")).and_then(|(one, typed)| find_usable(typed, one).ok());
    match (param.name, held.and_then(Held::usage)) {
        ("ability", _) => form.first_choice(param),
        ("on", Some(usage)) => fill_targets(form, usage),
        _ => Fill::Blank,
    }
}
