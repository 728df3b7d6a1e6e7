//! Commands for named modifiers, and for powers that are running.

use super::{Key, RUNNING_POWERS, TRAITS, Verb, own, targets_in, trait_named};
use crate::{
    engine,
    engine::{
        Language, Name, Result, Rounds, Rules,
        language::{Args, Fill, Kind, Param, keys, keys::name_of, quote},
        refuse,
    },
    rules::savage::{
        Savage,
        model::{Bonus, Combatant},
        play::commands::Command,
    },
};

const CASTER: Param = Param::who("The caster");
const RUNNING: Param = Param::required("power", Kind::Word(RUNNING_POWERS), "A running power");
pub const BONUS: [Param; 7] = [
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
            "maintain",
            "Spends 1 Power Point for each recipient to add a running power's Duration again",
            [CASTER, RUNNING, Param::keyed("on", Kind::Several, "Only these recipients")],
            |game, args| {
                own(Command::Maintain(
                    args.subject(game.roster())?.id,
                    running_power(game, args)?,
                    targets_in(game, args)?,
                ))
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
        Verb::new(
            "dismiss",
            "Ends a running power early, as a free action",
            [CASTER, RUNNING, Param::keyed("on", Kind::Who, "Whom it is on, if it runs more than once")],
            |game, args| {
                let on = args.maybe("on", |on| Ok(on.who(game.roster())?.id))?;
                own(Command::Dismiss(args.subject(game.roster())?.id, running_power(game, args)?, on))
            },
        )
        .filled(|form, param| if param.name == "power" { form.first_choice(param) } else { Fill::Blank }),
    ]
}

/// Reads a named modifier. What is not given stays as in `known`.
pub fn bonus(args: &Args, subject: &Combatant, known: Bonus) -> Result<Bonus> {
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

fn running_power(game: &Savage, args: &Args) -> Result<Name> {
    let (caster, power) = (args.subject(game.roster())?, args.need("power")?);
    let mut running = game.words(RUNNING_POWERS, Some(caster));
    running.sort();
    running.dedup();
    let kind = format!("running power of {}", caster.name);
    power.blame(Name::pick(&power.value, &kind, running.iter().map(|name| (name, name.clone()))))
}
