//! Commands for powers and other named modifiers.

use super::{Key, POWERS, RUNNING_POWERS, TRAITS, Verb, own, trait_named};
use crate::{
    engine,
    engine::{
        Language, Name, Result, Rounds, Rules,
        language::{Args, Fill, Filling, Kind, Param, keys, keys::name_of, quote},
        refuse,
    },
    rules::savage::{
        Savage,
        model::{Bonus, Casting, Combatant, Power},
        play::commands::Command,
    },
};

const BONUS: [Param; 7] = [
    Param::number("rolls", "Added to Trait rolls"),
    Param::keyed("trait", Kind::Word(TRAITS), "The one Trait that `rolls` and `die` are about"),
    Param::number("die", "Die types up, or down"),
    Param::number("parry", "Added to Parry"),
    Param::number("toughness", "Added to Toughness"),
    Param::number("armor", "Added to Armor, and so to Toughness"),
    Param::number("damage", "Added to damage"),
];

pub fn verbs() -> Vec<Verb> {
    let named = [
        Param::required("name", Kind::Group, "A combatant, or a whole group"),
        Param::required("effect", Kind::Text, "What to call it"),
        Param::number("rounds", "How many of their turns it lasts; without it, until cleared"),
    ];
    vec![
        Verb::new(
            "bonus",
            "Gives a named modifier, for better or worse",
            named.into_iter().chain(BONUS),
            |game, args| {
                let (who, name) = (args.need("name")?.group(game.roster())?, args.need("effect")?.parse()?);
                let bonus = bonus(args, args.first_named(game.roster())?, Bonus::default())?;
                if bonus.is_empty() {
                    refuse!("say what {name} changes, such as `parry=2`");
                }
                own(Command::Grant {
                    who,
                    name,
                    bonus,
                    rounds: args.maybe("rounds", |n| n.within(1, 255).map(Rounds))?,
                })
            },
        )
        .key(Key::form('B', "bonus", 34)),
        Verb::new(
            "cast",
            "Activates a power; one cast before remembers its cost and duration",
            [
                Param::who("The caster"),
                Param::required("power", Kind::Word(POWERS), "The power's name"),
                Param::number("cost", "In Power Points"),
                Param::number("duration", "In rounds, counting this one; 0 is instant"),
                Param::keyed("on", Kind::Who, "Whom it affects"),
                Param::modifier(),
            ]
            .into_iter()
            .chain(BONUS),
            cast,
        )
        .filled(fill_cast)
        .key(Key::form('c', "cast", 13).when(
            "someone with an arcane skill, acting or selected",
            |game, selected| {
                keys::actor(game, selected)
                    .into_iter()
                    .chain(selected)
                    .find(|one| one.stats.sheet.arcane.is_some())
                    .map(name_of)
            },
        )),
        Verb::new(
            "maintain",
            "Spends 1 Power Point to add a running power's Duration again",
            [Param::who("The caster"), Param::required("power", Kind::Word(RUNNING_POWERS), "A running power")],
            |game, args| {
                let (caster, power) = (args.subject(game.roster())?, args.need("power")?);
                let (mut running, kind) =
                    (game.words(RUNNING_POWERS, Some(caster)), format!("running power of {}", caster.name));
                running.sort();
                running.dedup();
                let power = power.blame(Name::pick(&power.value, &kind, running.iter().map(|name| (name, name))))?;
                own(Command::Maintain(caster.id, power.clone()))
            },
        )
        .key(Key::now('p', "maintain power", 5).when(
            "a caster, acting or selected, with a power in its last round",
            |game, selected| {
                selected.into_iter().chain(keys::actor(game, selected)).find_map(|caster| {
                    let fading = caster
                        .effects
                        .iter()
                        .find(|effect| effect.does.power.is_some() && effect.is_due(game.table.round))?;
                    Some(format!("{} {}", name_of(caster), quote(&fading.name)))
                })
            },
        )),
    ]
}

/// What is not given stays as in `known`.
fn bonus(args: &Args, subject: &Combatant, known: Bonus) -> Result<Bonus> {
    let amount =
        |key, known| Ok::<_, engine::Refusal>(args.maybe(key, |amount| amount.within(-99, 99))?.unwrap_or(known));
    let only = args.maybe("trait", |named| named.unless_none(|named| trait_named(named, Some(subject))))?;
    let bonus = Bonus {
        only: only.unwrap_or(known.only),
        rolls: amount("rolls", known.rolls)?,
        die: amount("die", known.die)?,
        parry: amount("parry", known.parry)?,
        toughness: amount("toughness", known.toughness)?,
        armor: amount("armor", known.armor)?,
        damage: amount("damage", known.damage)?,
    };
    if bonus.die != 0 && bonus.only.is_none() {
        refuse!("say whose die changes, such as `trait=fighting`");
    }
    Ok(bonus)
}

fn known_power<'a>(caster: &'a Combatant, typed: &str) -> Option<&'a Power> {
    Name::pick(typed, "power", caster.stats.sheet.powers.iter().map(|power| (&power.name, power))).ok()
}

fn cast(game: &Savage, args: &Args) -> Result<engine::Command<Savage>> {
    let (caster, named) = (args.subject(game.roster())?, args.need("power")?);
    let on = args.maybe("on", |on| on.who(game.roster()))?;
    let duration = args.parsed::<Rounds>("duration")?;
    let known =
        known_power(caster, &named.value).filter(|known| args.get("cost").is_none() || known.name.is(&named.value));
    let bonus = bonus(args, on.unwrap_or(caster), known.map(|known| known.bonus.clone()).unwrap_or_default())?;
    let power = match known.filter(|_| args.get("cost").is_none()) {
        Some(known) => Power { duration: duration.or(known.duration), bonus, ..known.clone() },
        None => Power { name: named.parse()?, cost: args.need("cost")?.parse()?, duration, bonus },
    };
    let power = Power { duration: power.duration.filter(|&rounds| rounds > Rounds(0)), ..power };
    if power.duration.is_none() && BONUS.iter().any(|param| args.get(param.name).is_some()) {
        refuse!("a power needs a duration for its modifiers to last");
    }
    own(Command::Cast {
        who: caster.id,
        casting: Casting { power, on: on.map(|on| on.id) },
        modifier: args.modifier()?,
    })
}

fn fill_cast(form: &Filling<Savage>, param: &Param) -> Fill {
    let known = form.who.zip(form.value("power")).and_then(|(caster, typed)| known_power(caster, typed));
    let amount = |amount: i8| if amount == 0 { Fill::Blank } else { Fill::Hint(format!("{amount:+}")) };
    match (param.name, known) {
        ("power", _) => form.first_choice(param),
        ("cost", Some(power)) => Fill::Value(power.cost.0.to_string()),
        ("duration", Some(Power { duration: Some(rounds), .. })) => Fill::Value(rounds.0.to_string()),
        ("duration", _) => Fill::Hint("instant".into()),
        _ if BONUS.contains(param) && form.value("duration").is_none() => Fill::Hidden,
        (key, Some(Power { bonus, .. })) => match key {
            "trait" => bonus.only.as_ref().map_or(Fill::Blank, |only| Fill::Hint(only.to_string())),
            "rolls" => amount(bonus.rolls),
            "die" => amount(bonus.die),
            "parry" => amount(bonus.parry),
            "toughness" => amount(bonus.toughness),
            "armor" => amount(bonus.armor),
            "damage" => amount(bonus.damage),
            _ => Fill::Blank,
        },
        _ => Fill::Blank,
    }
}
