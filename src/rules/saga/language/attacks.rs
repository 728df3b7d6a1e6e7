//! Commands that attack, or deal damage.

use strum::VariantNames;

use super::{COVERS, Key, OPTIONS, Verb};
use crate::{
    engine::{
        Name, Result, Rules,
        language::{Arg, Args, Fill, Filling, Kind, Param, keys, keys::name_of, own, quote},
        refuse,
    },
    rules::saga::{
        Saga,
        model::{Attack, Circumstances, Combatant, Concealment, Feature, Quality, RangeBand, WeaponKind, unarmed},
        play::commands::Command,
    },
};

const STUN: Param = Param::flag("stun", "Half comes off hit points, and reaching the threshold is two steps");
const ION: Param =
    Param::flag("ion", "Half comes off hit points, and a droid whose threshold it reaches drops two steps");
pub const RANGE: Param =
    Param::keyed("range", Kind::Choice(RangeBand::VARIANTS), "Short is -2, medium -5 and long -10");
pub const CONCEALMENT: Param =
    Param::keyed("concealment", Kind::Choice(Concealment::VARIANTS), "Partial is -2, and total -5");
/// These follow the weapon in every command that makes a whole attack.
const CIRCUMSTANCES: [Param; 11] = [
    RANGE,
    Param::modifier(),
    STUN,
    Param::keyed(
        "cover",
        Kind::Word(COVERS),
        "Normal is +5 Reflex, and improved +10; one for each target, with commas",
    ),
    CONCEALMENT,
    Param::keyed("use", Kind::Word(OPTIONS), "Options that a feat gives, such as rapid-shot,power-attack:3"),
    Param::flag("flank", "An ally is on the far side: +2"),
    Param::flag("into-melee", "The target is fighting an ally: -5"),
    Param::flag("autofire", "An area attack at -5, for 10 shots"),
    Param::flag("brace", "Two swift actions make autofire -2"),
    ION,
];
const CHARGE: Param = Param::flag("charge", "+2, and -2 Reflex until their next turn");

pub fn verbs() -> Vec<Verb> {
    let sides = |doc| [Param::who("Who attacks"), Param::required("target", Kind::Several, doc)];
    let single = || {
        let last = [
            CHARGE,
            Param::flag("area", "An area attack on one target: half damage on a miss"),
            Param::flag("opportunity", "An attack of opportunity, which takes no action"),
        ];
        let first = sides("Who is attacked; several make it an area attack").into_iter().chain([Param::weapon()]);
        first.chain(CIRCUMSTANCES).chain(last)
    };
    let weapons = Param::keyed("with", Kind::Weapon, "The weapon, or two with a comma");
    vec![
        Verb::new("attack", "Rolls an attack, and its damage", single(), |game, args| {
            own(Command::Attack(attack(game, args, args.subject(game.roster())?)?))
        })
        .filled(fill_attack)
        .key(Key::attack())
        .key(
            Key::form('o', "opportunity", 4)
                .doc("Makes the attack of opportunity that the log has just offered")
                .when("someone who has been provoked", provoked),
        ),
        Verb::odds(single()).filled(fill_attack),
        Verb::mob([Param::weapon()].into_iter().chain(CIRCUMSTANCES).chain([CHARGE]), |game, args| {
            own(Command::Mob(
                args.need("name")?.group(game.roster())?,
                attack(game, args, args.first_named(game.roster())?)?,
            ))
        })
        .filled(fill_attack),
        Verb::new(
            "full-attack",
            "Makes every attack that their weapons and feats give, as a full-round action",
            sides("Who is attacked; several take the attacks in order")
                .into_iter()
                .chain([weapons])
                .chain(CIRCUMSTANCES),
            |game, args| {
                let by = args.subject(game.roster())?;
                let named = args.get("with").into_iter().flat_map(Arg::each_item).map(|item| weapon_named(&item, by));
                own(Command::FullAttack(without_weapon(game, args, by)?, named.collect::<Result<_>>()?))
            },
        )
        .filled(fill_attack)
        .key(Key::form('A', "full attack", 19).for_actor()),
        Verb::damage(
            "A number, or dice such as 3d6, before shields and Damage Reduction",
            [STUN, ION],
            |game, args| {
                let (targets, amount) = (args.need("name")?.several(game.roster())?, args.need("amount")?.parse()?);
                let ion = args.flag("ion")?;
                own(Command::Damage { targets, amount, stun: args.flag("stun")? && !ion, ion })
            },
        ),
    ]
}

/// Starts the attack of someone who has been provoked, and best the selected one.
fn provoked(game: &Saga, selected: keys::Selected<Saga>) -> Option<String> {
    let one =
        keys::selected_or_first(game, selected, |one| one.stats.passing.provoked_by.is_some() && one.is_standing())?;
    let target = game.roster().find(one.stats.passing.provoked_by?)?;
    let weapon = game.opportunity_weapon(one).unwrap_or_else(unarmed);
    Some(format!("{} {} with={} opportunity", name_of(one), name_of(target), quote(&weapon.name)))
}

fn weapon_named(named: &Arg, of: &Combatant) -> Result<Name> {
    if named.value.eq_ignore_ascii_case("unarmed") { Ok(unarmed().name) } else { Ok(named.weapon_of(of)?.name.clone()) }
}

/// Reads an attack from whichever of an attack's parameters the command has.
pub fn attack(game: &Saga, args: &Args, by: &Combatant) -> Result<Attack> {
    Ok(Attack { weapon: args.maybe("with", |named| weapon_named(named, by))?, ..without_weapon(game, args, by)? })
}

fn without_weapon(game: &Saga, args: &Args, by: &Combatant) -> Result<Attack> {
    let how = Circumstances {
        cover: args.maybe("cover", |cover| cover.choices("cover"))?.unwrap_or_default(),
        concealment: args.parsed("concealment")?,
        flank: args.flag("flank")?,
        charge: args.flag("charge")?,
        into_melee: args.flag("into-melee")?,
        autofire: args.flag("autofire")?,
        braced: args.flag("brace")?,
        ion: args.flag("ion")?,
        opportunity: args.flag("opportunity")?,
        uses: args
            .get("use")
            .into_iter()
            .flat_map(Arg::each_item)
            .map(|item| option(game, &item, by))
            .collect::<Result<_>>()?,
        maneuver: None,
        free: false,
    };
    let named = args.need("target")?;
    Ok(Attack {
        range: args.parsed("range")?.unwrap_or_default(),
        modifier: args.modifier()?,
        area: args.flag("area")?,
        stun: args.flag("stun")?,
        how,
        ..Attack::plain(by.id, named.several(game.roster()).or_else(|why| named.group(game.roster()).map_err(|_| why))?)
    })
}

/// Reads an option such as `power-attack:3`. A word that they lack is left for the rules to refuse, with the reason.
fn option(game: &Saga, item: &Arg, by: &Combatant) -> Result<(Name, Option<u8>)> {
    let (word, number) = item.value.split_once(':').map_or((&*item.value, None), |(word, number)| (word, Some(number)));
    let number = match number.map(|number| number.trim().parse()) {
        Some(Err(_)) => refuse!("`{}` needs a whole number after its colon", item.value),
        number => number.and_then(std::result::Result::ok),
    };
    let word = word.trim().replace(' ', "-");
    Ok((item.pick(&word, "option", &game.option_words(by)).or_else(|_| word.to_lowercase().parse())?, number))
}

/// Fills an attack's form, which shows only what the weapon allows.
pub fn fill_attack(form: &Filling<Saga>, param: &Param) -> Fill {
    let weapon = form.weapon().cloned().unwrap_or_else(unarmed).stats;
    let is_ranged = weapon.shoots() || form.value("range").is_some_and(|range| range != "point-blank");
    let is_irrelevant = match param.name {
        "flank" => is_ranged,
        "into-melee" => !is_ranged,
        "autofire" => !weapon.shoots() || weapon.is(Quality::Autofire) || weapon.kind == WeaponKind::Area,
        "brace" => {
            weapon.is(Quality::Braced) || !(weapon.is(Quality::Autofire) || form.typed("autofire") || form.typed("use"))
        }
        "charge" => is_ranged && form.who.is_some_and(|who| !form.game.has(who.id, Feature::ChargesFiring)),
        "stun" => weapon.is(Quality::Stun),
        "ion" => weapon.is(Quality::Ion),
        _ => false,
    };
    match param.name {
        name if is_irrelevant && !form.typed(name) => Fill::Hidden,
        "range" => Fill::unless_default(RangeBand::default()),
        "cover" | "concealment" => Fill::Hint("none".into()),
        "use" => Fill::Hint(Fill::all_off(form.who.into_iter().flat_map(Saga::own_options).map(|(word, _)| word))),
        _ => form.for_attack(param),
    }
}
