//! The command that casts a power, whether it has a definition or is the GM's own.

use std::collections::BTreeSet;

use super::{
    COVERS, Key, LIGHT, POWER_MODIFIERS, POWERS, TYPE, Verb,
    attacks::fill_light,
    effects::{BONUS, bonus},
    fill_foes, kinds_in,
    rolls::fill_patient,
    targets_in, trait_named, words_in,
};
use crate::{
    engine,
    engine::{
        Id, Name, Refusal, Result, Rounds, Rules,
        abilities::Category,
        language::{Args, Fill, Filling, Kind, Param, keys, keys::name_of, own},
        refuse,
    },
    rules::savage::{
        Savage,
        model::{Bonus, Casting, Combatant, Held, Power, PowerChoice, PowerModifier, Trait},
        play::{casting::CastOrder, commands::Command},
    },
};

pub fn verbs() -> Vec<Verb> {
    let params = [
        Param::who("The caster"),
        Param::required("power", Kind::Word(POWERS), "The power's name"),
        Param::number("cost", "In Power Points, for a power of your own; `use` buys modifiers"),
        Param::number("duration", "In rounds, counting this round, for a power of your own; 0 is instant"),
        Param::keyed("on", Kind::Several, "Whom it affects: several, or a group"),
        Param::modifier(),
        Param::keyed("use", Kind::Word(POWER_MODIFIERS), "Its modifiers and choices, such as large,damage"),
        Param::keyed("edge", Kind::Text, "The Edge that it gives, or the power that it dispels"),
        TYPE,
        Param::keyed("cover", Kind::Word(COVERS), "The cover of a Bolt's target"),
        LIGHT,
        Param::number("short", "Power Points left unpaid: -1 each, and any failure is critical"),
    ];
    let key = Key::form('c', "cast", 13).when("someone with an arcane skill, acting or selected", |game, selected| {
        keys::actor(game, selected)
            .into_iter()
            .chain(selected)
            .find(|one| one.stats.sheet.arcane.is_some())
            .map(name_of)
    });
    let doc = "Activates a power and resolves it; with a cost, a duration or a bonus it is a power of your own";
    vec![Verb::new("cast", doc, params.into_iter().chain(BONUS), cast).filled(fill).key(key)]
}

/// Finds a power on a sheet by the start of its name.
fn name_on_sheet<'a>(caster: &'a Combatant, typed: &str) -> Option<&'a Name> {
    Name::pick(typed, "power", caster.stats.sheet.power_names().map(|name| (name, name))).ok()
}

fn own_power<'a>(caster: &'a Combatant, typed: &str) -> Option<&'a Power> {
    let name = name_on_sheet(caster, typed)?;
    caster.stats.sheet.powers.iter().find(|power| power.name == *name)
}

/// Finds a power on a sheet that has a definition, by its own name or else by the definition's.
pub fn spell_named<'a>(caster: &'a Combatant, typed: &str) -> Option<&'a Held> {
    let mut defined = caster.stats.sheet.spells.iter().filter(|spell| spell.definition.is_some());
    match name_on_sheet(caster, typed) {
        Some(name) => defined.find(|spell| spell.title == *name),
        None => defined.find(|spell| spell.is_called(typed)),
    }
}

/// Finds the definition that a casting plays by, whether or not the power is on the caster's sheet.
fn spell_for(game: &Savage, caster: &Combatant, typed: &str) -> Option<Held> {
    let from_book =
        || Some(Held::of(typed, Category::Power, &game.table.book)).filter(|spell| spell.definition.is_some());
    spell_named(caster, typed).cloned().or_else(|| from_book().filter(|_| name_on_sheet(caster, typed).is_none()))
}

/// Lists the words of one power's own modifiers, or else of all on the sheet, and then those that any power may have.
pub fn modifier_words(game: &Savage, caster: &Combatant, only: Option<&Held>) -> Vec<Name> {
    let spells = only.into_iter().chain(caster.stats.sheet.spells.iter().filter(|_| only.is_none()));
    let own = spells.filter_map(Held::power_figures).flat_map(|power| &power.modifiers);
    let own: BTreeSet<_> = own.map(|modifier| modifier.word.clone()).collect();
    own.into_iter().chain(game.option_words(caster, true)).collect()
}

/// Says whether a key gives figures of the GM's own.
fn is_own_figure(key: &str) -> bool {
    ["cost", "duration"].contains(&key) || key != "trait" && BONUS.iter().any(|param| param.name == key)
}

fn cast(game: &Savage, args: &Args) -> Result<engine::Command<Savage>> {
    let (caster, named) = (args.subject(game.roster())?, args.need("power")?);
    let targets = targets_in(game, args)?;
    match spell_for(game, caster, &named.value) {
        Some(spell) if !args.all().any(|arg| is_own_figure(arg.param.name)) => cast_spell(game, args, spell, targets),
        spell => cast_own(game, args, spell.as_ref(), &targets),
    }
}

pub fn cast_spell(game: &Savage, args: &Args, spell: Held, targets: Vec<Id>) -> Result<engine::Command<Savage>> {
    let caster = args.subject(game.roster())?;
    let recipient = targets.first().and_then(|&id| game.roster().find(id)).unwrap_or(caster);
    let rated = args.maybe("trait", |named| trait_named(named, Some(recipient)))?.map(|rated| rated.name());
    let edge: Option<Name> = args.parsed("edge")?;
    let lends = spell.power_figures().and_then(|figures| figures.needs) == Some(PowerChoice::Edge);
    if let Some(edge) = edge.as_ref().filter(|edge| lends && game.table.book.find(Category::Ability, edge).is_none()) {
        return Err(Refusal::new(format!("highcard has no rule for {edge}"))
            .suggesting(edge, game.table.book.all(Category::Ability).map(|known| &*known.name)));
    }
    let order = CastOrder {
        who: caster.id,
        uses: words_in(args, "use", &modifier_words(game, caster, Some(&spell)))?,
        spell,
        targets,
        about: rated.or(edge),
        kinds: kinds_in(args)?,
        cover: args.parsed("cover")?,
        light: args.parsed("light")?,
        short: args.parsed("short")?.unwrap_or_default(),
        modifier: args.modifier()?,
    };
    own(Command::CastSpell(order.into()))
}

/// Casts a power that is only a roll, a price, a timer and the bonus that the GM gives it.
fn cast_own(game: &Savage, args: &Args, spell: Option<&Held>, targets: &[Id]) -> Result<engine::Command<Savage>> {
    let (caster, named) = (args.subject(game.roster())?, args.need("power")?);
    if let Some(key) =
        ["use", "edge", "type", "cover", "light", "short"].into_iter().find(|key| args.get(key).is_some())
    {
        refuse!("`{key}` is for a power that has a definition, and this is one of your own");
    } else if targets.len() > 1 {
        refuse!("a power of your own takes one target");
    }
    let on = targets.first().map(|&id| game.get(id)).transpose()?;
    let listed = spell.and_then(|spell| {
        let figures = spell.power_figures()?;
        Some(Power {
            name: spell.title.clone(),
            cost: figures.cost_for(spell),
            duration: figures.duration_for(spell),
            bonus: Bonus::default(),
        })
    });
    let known = own_power(caster, &named.value)
        .or(listed.as_ref())
        .filter(|known| args.get("cost").is_none() || known.name.is(&named.value));
    let bonus = bonus(args, on.unwrap_or(caster), known.map(|known| known.bonus.clone()).unwrap_or_default())?;
    let duration = args.parsed::<Rounds>("duration")?;
    let power = match (args.get("cost"), known) {
        (Some(cost), _) => Power { name: named.parse()?, cost: cost.parse()?, duration, bonus },
        (None, Some(known)) => Power { duration: duration.or(known.duration), bonus, ..known.clone() },
        (None, None) => refuse!("`cast` needs its cost, in Power Points"),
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

fn fill(form: &Filling<Savage>, param: &Param) -> Fill {
    let named = form.who.zip(form.value("power"));
    let spell = named.and_then(|(caster, typed)| spell_for(form.game, caster, typed));
    match spell {
        _ if param.name == "power" => form.first_choice(param),
        Some(spell) if !form.typed("cost") && !form.typed("duration") => {
            fill_spell(form, param, &spell).unwrap_or(Fill::Blank)
        }
        _ => fill_own(form, param, named.and_then(|(caster, typed)| own_power(caster, typed))),
    }
}

/// Shows only the fields that bear on this power.
fn fill_spell(form: &Filling<Savage>, param: &Param, spell: &Held) -> Option<Fill> {
    let usage = spell.usage()?;
    let figures = usage.power.as_ref()?;
    let priced =
        |one: &PowerModifier| one.price.map_or(one.word.to_string(), |price| format!("{} +{}", one.word, price.0));
    let ally = form.selected.filter(|one| form.who.is_some_and(|caster| caster.side == one.side));
    Some(match param.name {
        "on" if usage.is_hostile() => fill_foes(form, usage.area),
        "on" if spell.heals() => fill_patient(form),
        "on" => Fill::Value(ally.or(form.who)?.name.to_string()),
        "use" if figures.by_steps => Fill::Hint("steps:1".into()),
        "use" => Fill::Among {
            words: modifier_words(form.game, form.who?, Some(spell)).iter().map(Name::to_string).collect(),
            hint: Fill::all_off(figures.modifiers.iter().map(priced)),
        },
        "trait" if figures.needs == Some(PowerChoice::Trait) => Fill::Value(Trait::FIGHTING.name().to_string()),
        "edge" if figures.needs == Some(PowerChoice::Edge) => Fill::Blank,
        "type" if usage.is_hostile() || figures.needs == Some(PowerChoice::Kind) => {
            Fill::Hint(spell.figures.listed.iter().map(Name::to_string).collect::<Vec<_>>().join(","))
        }
        "cover" if figures.shot => Fill::Hint(form.combatant("on")?.stats.cover.to_string()),
        "light" if figures.shot => fill_light(form),
        "modifier" => Fill::Blank,
        "short" if !form.game.switches.no_power_points => Fill::Blank,
        "cost" => Fill::Hint(figures.cost_for(spell).0.to_string()),
        _ => Fill::Hidden,
    })
}

fn fill_own(form: &Filling<Savage>, param: &Param, known: Option<&Power>) -> Fill {
    let amount = |amount: i8| if amount == 0 { Fill::Blank } else { Fill::Hint(format!("{amount:+}")) };
    match (param.name, known) {
        ("use" | "edge" | "type" | "cover" | "light" | "short", _) => Fill::Hidden,
        ("cost", Some(power)) => Fill::Value(power.cost.0.to_string()),
        ("duration", Some(Power { duration: Some(rounds), .. })) => Fill::Value(rounds.0.to_string()),
        ("duration", _) => Fill::Hint("instant".into()),
        _ if BONUS.contains(param) && form.value("duration").is_none() => Fill::Hidden,
        ("trait", Some(Power { bonus, .. })) => {
            bonus.only.as_ref().map_or(Fill::Blank, |only| Fill::Hint(only.to_string()))
        }
        ("rolls", Some(power)) => amount(power.bonus.rolls),
        ("die", Some(power)) => amount(power.bonus.die),
        ("parry", Some(power)) => amount(power.bonus.parry),
        ("toughness", Some(power)) => amount(power.bonus.toughness),
        ("armor", Some(power)) => amount(power.bonus.armor),
        ("damage", Some(power)) => amount(power.bonus.damage),
        _ => Fill::Blank,
    }
}
