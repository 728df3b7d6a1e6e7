//! Commands that roll dice: attacks, damage, Traits and powers.

use strum::VariantNames;

use super::{
    super::{
        Combatant, Savage,
        attack::Tactics,
        check::{Check, Purpose, Stake},
        command::Command,
        fighter::{Health, Hours},
        powers::{Casting, Power},
        roll::TN,
        weapon::{Cover, Inches, Range},
    },
    Key, POWERS, RUNNING_POWERS, TRAITS, Verb, own, trait_named, words,
};
use crate::table::{
    self, Game, Name, Result, Rounds,
    language::{
        Args, Fill, Filling, Kind, Param,
        keys::{self, name_of},
        quote,
    },
    narrow,
};

const SOAK: Param = Param::flag("soak", "Lets an Extra Soak");
const FREE: Param = Param::flag("free", "A free action, with no Multi-Action or running penalty");
const TACTICS: [Param; 6] = [
    Param::weapon(),
    Param::keyed("range", Kind::Choice(Range::VARIANTS), "Medium is -2 and Long is -4"),
    Param::keyed("cover", Kind::Choice(Cover::VARIANTS), "Light is -2, medium -4, substantial -6"),
    Param::modifier(),
    Param::number("distance", "In inches, instead of the range"),
    SOAK,
];

pub fn verbs() -> Vec<Verb> {
    let rated = |name, doc| Param::required(name, Kind::Word(TRAITS), doc);
    let attacker = [Param::who("Who attacks"), Param::required("target", Kind::Who, "Who is attacked")];
    vec![
        Verb::new("attack", "Rolls an attack, and its damage", attacker.into_iter().chain(TACTICS), |game, args| {
            let (by, target) = (args.subject(game.roster())?, args.need("target")?.who(game.roster())?.id);
            own(Command::Attack { by: by.id, target, tactics: tactics(args, by)? })
        })
        .filled(fill_attack)
        .key(Key::attack()),
        Verb::mob(TACTICS, |game, args| {
            let (group, targets) =
                (args.need("name")?.group(game.roster())?, args.need("target")?.several(game.roster())?);
            own(Command::Mob { group, targets, tactics: tactics(args, args.first_named(game.roster())?)? })
        })
        .filled(fill_attack),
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
            "roll",
            "Rolls a Trait",
            [
                Param::who("Who rolls"),
                rated("trait", "An attribute or a skill"),
                Param::modifier(),
                Param::number("tn", "The Target Number, if not 4"),
                FREE,
            ],
            |game, args| {
                let tn = args.maybe("tn", |tn| tn.number())?.unwrap_or(narrow(TN));
                roll(game, args, Purpose::Plain { tn })
            },
        )
        .filled(|_, param| if param.name == "tn" { Fill::Hint(TN.to_string()) } else { Fill::Blank })
        .key(Key::roll()),
        Verb::new(
            "oppose",
            "Makes an opposed roll",
            [
                Param::who("Who acts"),
                rated("trait", "What they roll"),
                Param::required("other", Kind::Who, "Who resists"),
                rated("against", "What the other rolls"),
                Param::modifier(),
                FREE,
            ],
            |game, args| {
                let other = args.need("other")?.who(game.roster())?;
                let with = trait_named(args.need("against")?, Some(other))?;
                roll(game, args, Purpose::Oppose { other: other.id, with, stake: Stake::Story })
            },
        )
        .filled(|form, param| if param.name == "other" { form.likely_target() } else { Fill::Blank })
        .key(Key::form('o', "oppose", 50).for_actor()),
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
        Verb::new(
            "stabilize",
            "Rolls Healing to stop someone Bleeding Out",
            [Param::who("The healer"), Param::required("patient", Kind::Who, "Who is Bleeding Out"), Param::modifier()],
            |game, args| {
                let (healer, patient) = (args.subject(game.roster())?.id, args.need("patient")?.who(game.roster())?.id);
                own(Command::Stabilize { healer, patient, modifier: args.modifier()? })
            },
        )
        .filled(|form, param| match keys::selected_or_first(form.game, form.selected, is_bleeding) {
            Some(patient) if param.name == "patient" => Fill::Value(patient.name.to_string()),
            _ => Fill::Blank,
        })
        .key(Key::form('H', "stabilize", 14).when(
            "someone Bleeding Out, and an ally's turn",
            |game, selected| {
                let healer = keys::actor(game, selected).filter(|one| one.is_standing())?;
                game.roster().iter().any(|one| is_bleeding(one) && one.side == healer.side).then(|| name_of(healer))
            },
        )),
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
            ],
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
                    (words(RUNNING_POWERS, Some(caster)), format!("running power of {}", caster.name));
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
                        .find(|effect| effect.does.is_some() && effect.is_due(game.table.round))?;
                    Some(format!("{} {}", name_of(caster), quote(&fading.name)))
                })
            },
        )),
        Verb::new(
            "rest",
            "Lets hours pass, in which Power Points return",
            [Param::required("hours", Kind::Number, "How long")],
            |_, args| own(Command::Rest(Hours(args.need("hours")?.within(1, 255)?))),
        ),
    ]
}

fn is_bleeding(one: &Combatant) -> bool {
    one.stats.health == Health::BleedingOut
}

fn tactics(args: &Args, attacker: &Combatant) -> Result<Tactics> {
    args.either("range", "distance")?;
    Ok(Tactics {
        weapon: args.weapon(attacker)?,
        range: args.parsed("range")?,
        distance: args.maybe("distance", |inches| inches.within(0, 9999).map(Inches))?,
        cover: args.parsed("cover")?.unwrap_or_default(),
        modifier: args.modifier()?,
        soak: args.flag("soak")?,
    })
}

/// Range and cover are as they were, for as long as the target is the same.
fn fill_attack(form: &Filling<Savage>, param: &Param) -> Fill {
    let (Some(attacker), target) = (form.who, form.combatant("target")) else { return Fill::Blank };
    let same_target = attacker.last_attack.as_ref().zip(target).is_some_and(|(last, target)| last.target == target.id);
    let (range, cover) = if same_target { attacker.stats.last_shot } else { Default::default() };
    let ranged = form.weapon().is_some_and(|weapon| weapon.stats.is_ranged());
    match param.name {
        "range" if !ranged => Fill::Hidden,
        "range" if form.typed("distance") => Fill::Blank,
        "range" => Fill::unless_default(range),
        "cover" => Fill::unless_default(cover),
        "distance" if !ranged => Fill::Hidden,
        _ => form.for_attack(param),
    }
}

fn roll(game: &Savage, args: &Args, purpose: Purpose) -> Result<table::Command<Savage>> {
    let who = args.subject(game.roster())?;
    let check = Check::action(who.id, trait_named(args.need("trait")?, Some(who))?, purpose, args.modifier()?);
    own(Command::Roll(Check { is_action: !args.flag("free")?, ..check }))
}

fn cast(game: &Savage, args: &Args) -> Result<table::Command<Savage>> {
    let (caster, named) = (args.subject(game.roster())?, args.need("power")?);
    let duration = args.parsed::<Rounds>("duration")?;
    let known = caster.stats.sheet.powers.iter().map(|power| (&power.name, power));
    let power = match (args.get("cost"), Name::pick(&named.value, "power", known)) {
        (None, Ok(known)) => Power { duration: duration.or(known.duration), ..known.clone() },
        _ => Power { name: named.parse()?, cost: args.need("cost")?.parse()?, duration },
    };
    let power = Power { duration: power.duration.filter(|&rounds| rounds > Rounds(0)), ..power };
    let on = args.maybe("on", |on| Ok(on.who(game.roster())?.id))?;
    own(Command::Cast { who: caster.id, casting: Casting { power, on }, modifier: args.modifier()? })
}

fn fill_cast(form: &Filling<Savage>, param: &Param) -> Fill {
    let powers = form.who.iter().flat_map(|one| &one.stats.sheet.powers).map(|power| (&power.name, power));
    let known = form.value("power").and_then(|typed| Name::pick(typed, "power", powers).ok());
    match (param.name, known) {
        ("power", _) => form.first_choice(param),
        ("cost", Some(power)) => Fill::Value(power.cost.0.to_string()),
        ("duration", Some(Power { duration: Some(rounds), .. })) => Fill::Value(rounds.0.to_string()),
        ("duration", _) => Fill::Hint("instant".into()),
        _ => Fill::Blank,
    }
}
