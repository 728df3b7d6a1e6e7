//! Commands that attack, or get ready to.

use std::collections::BTreeSet;

use strum::VariantNames;

use super::{ATTACK_OPTIONS, COVERS, Key, LIGHT, TYPE, Verb, casting, kinds_in, own, words_in};
use crate::{
    engine,
    engine::{
        Name, Names, Result, Rules,
        language::{
            Args, Fill, Filling, Kind, Param, keys,
            keys::{Selected, name_of},
        },
        refuse,
    },
    rules::savage::{
        Savage,
        model::{AttackOptions, Called, Combatant, Cover, Gang, Inches, MOST_ROF, Means, Range, UNARMED, unarmed},
        play::commands::Command,
    },
};

const SOAK: Param = Param::flag("soak", "Lets an Extra Soak");
pub const GANG: Param =
    Param::keyed("gang", Kind::Text, "Allies in melee with it, +1 each to +4; `auto` counts this round's attackers");
/// These flags are short for options of `use=`.
const OPTION_FLAGS: [&str; 4] = ["wild", "drop", "unarmed", "unstable"];
pub const OPTIONS: [Param; 19] = [
    Param::weapon(),
    Param::keyed("range", Kind::Choice(Range::VARIANTS), "Medium is -2, Long -4, and Extreme -8 with Aim"),
    Param::keyed(
        "cover",
        Kind::Word(COVERS),
        "Light is -2, medium -4, substantial -6; one for each target, with commas",
    ),
    GANG,
    Param::flag("wild", "A Wild Attack: +2 to hit and damage, and Vulnerable"),
    Param::modifier(),
    Param::number("rof", "How many dice, by Rate of Fire or Frenzy; the targets take them in order"),
    Param::keyed("called", Kind::Choice(Called::VARIANTS), "Limb is -2, hand -4, head or vitals -4 for +4 damage"),
    Param::number("armor", "The Armor of the spot that is hit, if it differs"),
    LIGHT,
    Param::flag("drop", "The Drop: +4 to hit and damage"),
    Param::flag("unarmed", "The defender is unarmed: +2"),
    Param::flag("unstable", "From an unstable platform: -2"),
    Param::flag("aim", "Aimed: +2, or up to 4 off range, cover, Called Shot and Scale"),
    Param::flag("area", "One roll against 4, then damage for each target"),
    Param::number("distance", "In inches, instead of the range"),
    SOAK,
    Param::keyed("use", Kind::Word(ATTACK_OPTIONS), "Options that an Edge or a rule gives, such as sweep,off-hand"),
    Param::flag("frenzy", "Uses Frenzy, though it has been used this turn").typed_only(),
];
const SIDES: [Param; 2] =
    [Param::who("Who attacks"), Param::required("target", Kind::Several, "Who is attacked; several share the dice")];
const GUNNER: Param =
    Param::keyed("gunner", Kind::Who, "Who fires a vehicle's weapon; without it, whoever aboard is next to act");

pub fn verbs() -> Vec<Verb> {
    let some = |doc| Param::required("name", Kind::Group, doc);
    vec![
        Verb::new(
            "attack",
            "Rolls an attack, and its damage",
            SIDES.into_iter().chain(OPTIONS).chain([GUNNER]),
            attack,
        )
        .filled(fill_attack)
        .key(Key::attack().when("someone in the fight", attacker)),
        Verb::odds(SIDES.into_iter().chain(OPTIONS).chain([GUNNER])).filled(fill_attack),
        Verb::mob(OPTIONS, |game, args| {
            let (group, targets) =
                (args.need("name")?.group(game.roster())?, args.need("target")?.group(game.roster())?);
            let first = args.first_named(game.roster())?;
            own(Command::Mob { group, targets, options: options_in(game, args, first, first)? })
        })
        .filled(fill_attack),
        Verb::answer(
            "volley",
            "Answers an attack that has several dice with what the table's showed",
            [Param::required("dice", Kind::Text, "Each in order and then the Wild Die, such as 7,2,8+3,5")],
            |_, args| {
                let dice = args.need("dice")?;
                let each: Vec<_> = dice.each_word().map(|die| die.value).collect();
                own(Command::Volley(dice.blame(each.join(",").parse())?))
            },
        ),
        Verb::damage(
            "A number, or dice such as 2d6, before Toughness",
            [Param::number("ap", "Armor ignored"), SOAK, TYPE, Param::flag("heavy", "From a Heavy Weapon")],
            |game, args| {
                let (targets, amount) = (args.need("name")?.several(game.roster())?, args.need("amount")?.parse()?);
                let ap = args.maybe("ap", |ap| ap.within(0, 255))?.unwrap_or(0);
                let means = Means { heavy: args.flag("heavy")?, ..Means::of_kinds(kinds_in(args)?) };
                own(Command::Damage { targets, amount, ap, soak: args.flag("soak")?, means })
            },
        ),
        Verb::new(
            "aim",
            "Spends the turn on Aim, for the next turn's first shot",
            [some("Who aims"), Param::optional("target", Kind::Who, "At whom; without one, at anyone")],
            |game, args| {
                let at = args.maybe("target", |at| Ok(at.who(game.roster())?.id))?;
                own(Command::Aim { who: args.need("name")?.group(game.roster())?, at })
            },
        )
        .key(Key::now('I', "aim", 25).when("someone with a ranged weapon", |game, selected| {
            keys::actor(game, selected)
                .filter(|one| one.weapons.iter().any(|weapon| weapon.stats.is_ranged()))
                .map(name_of)
        })),
        Verb::new(
            "defend",
            "Spends the turn on +4 Parry, until the next starts",
            [some("Who defends")],
            |game, args| own(Command::Defend(args.need("name")?.group(game.roster())?)),
        )
        .key(Key::now('G', "defend", 27).for_actor()),
        Verb::new(
            "reload",
            "Fills a weapon, as an action",
            [some("Who reloads"), Param::optional("weapon", Kind::Weapon, "Without it, the first that needs it")],
            |game, args| {
                let weapon =
                    args.maybe("weapon", |named| Ok(named.weapon_of(args.first_named(game.roster())?)?.name.clone()))?;
                own(Command::Reload { who: args.need("name")?.group(game.roster())?, weapon })
            },
        )
        .key(Key::now('P', "reload", 19).when("a weapon that is short of shots", |game, selected| {
            keys::actor(game, selected)
                .filter(|one| one.weapons.iter().any(|weapon| weapon.stats.can_reload()))
                .map(name_of)
        })),
        Verb::new(
            "withdraw",
            "Leaves melee, and takes the free attacks",
            [Param::who("Who withdraws"), Param::required("foes", Kind::Several, "Those adjacent, with commas")],
            |game, args| {
                let (who, foes) = (args.subject(game.roster())?.id, args.need("foes")?.several(game.roster())?);
                own(Command::Withdraw { who, foes })
            },
        )
        .filled(|form, param| if param.name == "foes" { form.likely_target() } else { Fill::Blank })
        .key(Key::form('W', "withdraw", 52).for_actor()),
    ]
}

fn attack(game: &Savage, args: &Args) -> Result<engine::Command<Savage>> {
    let ((by, owner), named) = (attacker_and_owner(game, args)?, args.need("target")?);
    if let Some(with) =
        args.get("with").filter(|with| with.weapon_of(owner).is_err() && !with.value.eq_ignore_ascii_case(UNARMED))
    {
        let targets = named.group(game.roster())?;
        if let Some(spell) = casting::spell_named(by, &with.value) {
            return casting::cast_spell(game, args, spell.clone(), targets);
        } else if let Ok(usable) = game.usable(by, &with.value) {
            return own(Command::Use { who: by.id, usable: usable.into(), targets, modifier: args.modifier()? });
        }
    }
    let options = options_in(game, args, by, owner)?;
    // One roll against several may catch a whole group by its name.
    let is_area = options.area
        || options.weapon(owner).stats.area
        || options.uses.iter().any(|word| word.is("sweep") || word.is("suppress"));
    let mut targets = if is_area { named.group(game.roster())? } else { named.several(game.roster())? };
    let mut caught = BTreeSet::new();
    targets.retain(|&id| caught.insert(id) || !is_area);
    if options.cover.len() > targets.len() {
        refuse!("there are more covers than targets");
    }
    own(Command::Attack { by: by.id, targets, options })
}

pub fn gang_in(args: &Args) -> Result<Gang> {
    match args.get("gang") {
        None => Ok(Gang::Nobody),
        Some(gang) if gang.value.eq_ignore_ascii_case("auto") => Ok(Gang::Auto),
        Some(gang) => gang.within(0, 99).map(Gang::Count),
    }
}

/// Names the one acting, or their vehicle if it has a weapon and they have none of their own for a shot.
fn attacker(game: &Savage, selected: Selected<Savage>) -> Option<String> {
    let actor = keys::actor(game, selected)?;
    let has_gun = actor.weapons.iter().any(|weapon| weapon.stats.is_ranged());
    let is_fired = |carrier: &&Combatant| {
        carrier.is_vehicle() && carrier.id != actor.id && carrier.wielded().is_some() && !has_gun
    };
    Some(match game.carrier_of(actor).filter(is_fired) {
        Some(vehicle) => format!("{} gunner={}", name_of(vehicle), name_of(actor)),
        None => name_of(actor),
    })
}

/// Finds who rolls an attack, and whose weapon it is. They differ when it is a vehicle's.
fn attacker_and_owner<'a>(game: &'a Savage, args: &Args) -> Result<(&'a Combatant, &'a Combatant)> {
    let named = args.subject(game.roster())?;
    let gunner = args.maybe("gunner", |gunner| gunner.who(game.roster()))?;
    if let Some(enemy) =
        gunner.filter(|gunner| named.is_vehicle() && gunner.side != named.side && gunner.stats.aboard != Some(named.id))
    {
        refuse!("{} is not aboard {}", enemy.name, named.name);
    } else if named.is_vehicle() {
        return Ok((gunner.map_or_else(|| game.get(game.gunner_of(named)?), Ok)?, named));
    } else if gunner.is_some() {
        refuse!("{} is no vehicle, and has no gunner", named.name);
    }
    let has_it = |one: &Combatant| args.get("with").map_or(one.wielded().is_some(), |with| with.weapon_of(one).is_ok());
    let vehicle = game.carrier_of(named).filter(|carrier| carrier.is_vehicle() && has_it(carrier) && !has_it(named));
    Ok((named, vehicle.unwrap_or(named)))
}

fn options_in(game: &Savage, args: &Args, attacker: &Combatant, owner: &Combatant) -> Result<AttackOptions> {
    args.either("range", "distance")?;
    let mut uses = Vec::new();
    for flag in OPTION_FLAGS {
        uses.extend(args.flag(flag)?.then_some(Name::fixed(flag)));
    }
    uses.extend(words_in(args, "use", &game.option_words(attacker, false))?);
    let is_unarmed = args.get("with").is_some_and(|with| with.value.eq_ignore_ascii_case(UNARMED));
    let options = AttackOptions {
        weapon: if is_unarmed { Some(Name::fixed(UNARMED)) } else { args.weapon(owner)? },
        mounted_on: Some(owner.id).filter(|&owner| owner != attacker.id),
        range: args.parsed("range")?,
        distance: args.maybe("distance", |inches| inches.within(0, 9999).map(Inches))?,
        cover: args.maybe("cover", |cover| cover.choices("cover"))?.unwrap_or_default(),
        light: args.parsed("light")?,
        called: args.parsed("called")?.unwrap_or_default(),
        armor: args.maybe("armor", |armor| armor.within(0, 99))?,
        dice: args.maybe("rof", |rof| rof.within(1, MOST_ROF))?,
        gang: gang_in(args)?,
        uses,
        aimed: args.flag("aim")?,
        area: args.flag("area")?,
        modifier: args.modifier()?,
        soak: args.flag("soak")?,
    };
    let frenzy = args.flag("frenzy")?.then(|| game.about(attacker).most_dice(&options.weapon(owner)).max(2));
    Ok(AttackOptions { dice: options.dice.or(frenzy), ..options })
}

/// Fills an attack's form, which shows only what the weapon allows. Range and cover are as they were, for as long as the target is the same.
pub fn fill_attack(form: &Filling<Savage>, param: &Param) -> Fill {
    let (Some(attacker), target) = (form.who, form.combatant("target")) else { return Fill::Blank };
    let same_target = attacker.last_attack.as_ref().zip(target).is_some_and(|(last, target)| last.target == target.id);
    let (range, cover) = if same_target { attacker.stats.last_shot } else { Default::default() };
    let weapon = form.weapon().cloned().unwrap_or_else(unarmed);
    let (ranged, most_dice) = (weapon.stats.is_ranged(), form.game.about(attacker).most_dice(&weapon));
    match param.name {
        "gunner" if !attacker.is_vehicle() => Fill::Hidden,
        "gunner" => form
            .game
            .gunner_of(attacker)
            .map_or(Fill::Blank, |gunner| Fill::Hint(form.game.roster().name(gunner).to_string())),
        "range" | "distance" | "aim" | "unstable" if !ranged => Fill::Hidden,
        "gang" | "wild" | "unarmed" if ranged => Fill::Hidden,
        "range" if form.typed("distance") => Fill::Blank,
        "range" if form.game.chase.is_some() => Fill::Hint("by the cards".into()),
        "unstable" if form.game.chase.is_some() => Fill::Hidden,
        "target" if form.game.chase.is_some() => fill_chased(form),
        "range" => Fill::unless_default(range.min(Range::Long)),
        "cover" if cover == Cover::None && ranged => {
            Fill::Hint(target.map_or(cover, |target| target.stats.cover).to_string())
        }
        "cover" => Fill::unless_default(cover),
        "use" => Fill::Hint(Fill::all_off(form.game.own_options(attacker).map(|(word, ..)| word))),
        "light" => fill_light(form),
        "called" => Fill::Hint(Called::None.to_string()),
        "gang" => Fill::Value("auto".into()),
        "rof" if most_dice == 1 => Fill::Hidden,
        "rof" if ranged || attacker.stats.turn.used_limited_action => Fill::Hint(format!("up to {most_dice}")),
        "rof" => Fill::Hint(format!("{most_dice}, by Frenzy")),
        "armor" if form.value("called").is_none_or(|called| called == "none") => Fill::Hidden,
        "armor" => target.map_or(Fill::Blank, |target| Fill::Hint(form.game.seen(target).armor().to_string())),
        "aim" if attacker.stats.stance.aim.is_some() => Fill::Hidden,
        "area" if weapon.stats.area => Fill::Hidden,
        _ => form.for_attack(param),
    }
}

/// Suggests the light of the last attack, which is the fight's unless that attack said otherwise.
pub fn fill_light(form: &Filling<Savage>) -> Fill {
    let (last, usual) = (form.game.light, form.game.switches.light);
    if last == usual { Fill::Hint(usual.to_string()) } else { Fill::Value(last.to_string()) }
}

/// Suggests a target in a chase, where a vehicle is shot at sooner than its crew, unless one of those is selected.
fn fill_chased(form: &Filling<Savage>) -> Fill {
    let (game, Some(attacker)) = (form.game, form.who) else { return Fill::Blank };
    let last = attacker.last_attack.as_ref().and_then(|last| game.roster().find(last.target));
    let nearest = game
        .nearest_rival(attacker)
        .map(|rival| game.carrier_of(rival).filter(|carrier| carrier.is_vehicle()).unwrap_or(rival));
    let target =
        form.selected.into_iter().chain(last).chain(nearest).find(|one| one.side != attacker.side && one.is_standing());
    target.map_or(Fill::Blank, |target| Fill::Value(target.name.to_string()))
}
