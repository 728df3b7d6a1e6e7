//! Commands that attack, or get ready to.

use std::collections::BTreeSet;

use strum::VariantNames;

use super::{Key, Verb, own};
use crate::{
    engine,
    engine::{
        Result, Rules,
        language::{Args, Fill, Filling, Kind, Param, keys, keys::name_of},
    },
    rules::savage::{
        Savage,
        model::{AttackOptions, Called, Combatant, Cover, Inches, Light, MOST_ROF, Range, unarmed},
        play::commands::Command,
    },
};

const SOAK: Param = Param::flag("soak", "Lets an Extra Soak");
pub const TACTICS: [Param; 18] = [
    Param::weapon(),
    Param::keyed("range", Kind::Choice(Range::VARIANTS), "Medium is -2, Long -4, and Extreme -8 with Aim"),
    Param::keyed("cover", Kind::Choice(Cover::VARIANTS), "Light is -2, medium -4, substantial -6"),
    Param::number("gang", "Other attackers in melee with the target: +1 each, up to +4"),
    Param::flag("wild", "A Wild Attack: +2 to hit and damage, and Vulnerable"),
    Param::modifier(),
    Param::number("rof", "How many dice, by Rate of Fire or Frenzy; the targets take them in order"),
    Param::keyed("called", Kind::Choice(Called::VARIANTS), "Limb is -2, hand -4, head or vitals -4 for +4 damage"),
    Param::number("armor", "The Armor of the spot that is hit, if it differs"),
    Param::keyed("light", Kind::Choice(Light::VARIANTS), "Dim is -2, dark -4, pitch -6"),
    Param::flag("drop", "The Drop: +4 to hit and damage"),
    Param::flag("unarmed", "The defender is unarmed: +2"),
    Param::flag("unstable", "From an unstable platform: -2"),
    Param::flag("aim", "Aimed: +2, or up to 4 off range, cover, Called Shot and Scale"),
    Param::flag("area", "One roll against 4, then damage for each target"),
    Param::number("distance", "In inches, instead of the range"),
    SOAK,
    Param::flag("frenzy", "Uses Frenzy, though it has been used this turn").typed_only(),
];
const SIDES: [Param; 2] =
    [Param::who("Who attacks"), Param::required("target", Kind::Several, "Who is attacked; several share the dice")];

pub fn verbs() -> Vec<Verb> {
    let some = |doc| Param::required("name", Kind::Group, doc);
    vec![
        Verb::new("attack", "Rolls an attack, and its damage", SIDES.into_iter().chain(TACTICS), attack)
            .filled(fill_attack)
            .key(Key::attack()),
        Verb::odds(SIDES.into_iter().chain(TACTICS)).filled(fill_attack),
        Verb::mob(TACTICS, |game, args| {
            let (group, targets) =
                (args.need("name")?.group(game.roster())?, args.need("target")?.group(game.roster())?);
            own(Command::Mob { group, targets, tactics: tactics(args, args.first_named(game.roster())?)? })
        })
        .filled(fill_attack),
        Verb::new(
            "volley",
            "Answers an attack that has several dice with what the table's showed",
            [Param::required("dice", Kind::Text, "Each in order and then the Wild Die, such as 7,2,8+3,5")],
            |_, args| {
                let dice = args.need("dice")?;
                let each: Vec<_> = dice.each_word().map(|die| die.sum()).collect::<Result<_>>()?;
                if each.contains(&0) { Err(dice.refusal("a die shows at least 1")) } else { own(Command::Volley(each)) }
            },
        ),
        Verb::damage(
            "A number, or dice such as 2d6, before Toughness",
            [Param::number("ap", "Armor ignored"), SOAK],
            |game, args| {
                let (targets, amount) = (args.need("name")?.several(game.roster())?, args.need("amount")?.parse()?);
                let ap = args.maybe("ap", |ap| ap.within(0, 255))?.unwrap_or(0);
                own(Command::Damage { targets, amount, ap, soak: args.flag("soak")? })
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
    let (by, named) = (args.subject(game.roster())?, args.need("target")?);
    let tactics = tactics(args, by)?;
    // A blast may catch a whole group by its name.
    let is_area = tactics.area || tactics.weapon(by).stats.area;
    let mut targets = if is_area { named.group(game.roster())? } else { named.several(game.roster())? };
    let mut caught = BTreeSet::new();
    targets.retain(|&id| caught.insert(id) || !is_area);
    own(Command::Attack { by: by.id, targets, tactics })
}

fn tactics(args: &Args, attacker: &Combatant) -> Result<AttackOptions> {
    args.either("range", "distance")?;
    let tactics = AttackOptions {
        weapon: args.weapon(attacker)?,
        range: args.parsed("range")?,
        distance: args.maybe("distance", |inches| inches.within(0, 9999).map(Inches))?,
        cover: args.parsed("cover")?.unwrap_or_default(),
        light: args.parsed("light")?.unwrap_or_default(),
        called: args.parsed("called")?.unwrap_or_default(),
        armor: args.maybe("armor", |armor| armor.within(0, 99))?,
        dice: args.maybe("rof", |rof| rof.within(1, MOST_ROF))?,
        gang: args.maybe("gang", |gang| gang.within(0, 99))?.unwrap_or(0),
        wild: args.flag("wild")?,
        drop: args.flag("drop")?,
        unarmed_defender: args.flag("unarmed")?,
        unstable: args.flag("unstable")?,
        aimed: args.flag("aim")?,
        area: args.flag("area")?,
        modifier: args.modifier()?,
        soak: args.flag("soak")?,
    };
    let frenzy = args.flag("frenzy")?.then(|| attacker.most_dice(&tactics.weapon(attacker)).max(2));
    Ok(AttackOptions { dice: tactics.dice.or(frenzy), ..tactics })
}

/// Only what the weapon allows is shown. Range and cover are as they were, for as long as the target is the same.
pub fn fill_attack(form: &Filling<Savage>, param: &Param) -> Fill {
    let (Some(attacker), target) = (form.who, form.combatant("target")) else { return Fill::Blank };
    let same_target = attacker.last_attack.as_ref().zip(target).is_some_and(|(last, target)| last.target == target.id);
    let (range, cover) = if same_target { attacker.stats.last_shot } else { Default::default() };
    let weapon = form.weapon().cloned().unwrap_or_else(unarmed);
    let (ranged, most_dice) = (weapon.stats.is_ranged(), attacker.most_dice(&weapon));
    match param.name {
        "range" | "distance" | "aim" | "unstable" if !ranged => Fill::Hidden,
        "gang" | "wild" | "unarmed" if ranged => Fill::Hidden,
        "range" if form.typed("distance") => Fill::Blank,
        "range" => Fill::unless_default(range.min(Range::Long)),
        "cover" => Fill::unless_default(cover),
        "light" => Fill::unless_default(form.game.light),
        "called" => Fill::Hint(Called::None.to_string()),
        "gang" => Fill::Hint("0".into()),
        "rof" if most_dice == 1 => Fill::Hidden,
        "rof" if ranged || attacker.stats.turn.frenzied => Fill::Hint(format!("up to {most_dice}")),
        "rof" => Fill::Hint(format!("{most_dice}, by Frenzy")),
        "armor" if form.value("called").is_none_or(|called| called == "none") => Fill::Hidden,
        "armor" => target.map_or(Fill::Blank, |target| Fill::Hint(form.game.seen(target).armor().to_string())),
        "aim" if attacker.stats.stance.aim.is_some() => Fill::Hidden,
        "area" if weapon.stats.area => Fill::Hidden,
        _ => form.for_attack(param),
    }
}
