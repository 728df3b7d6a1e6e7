//! Commands that roll a Trait for something other than an attack or a power.

use strum::VariantNames;

use super::{Key, TRAITS, Verb, own, trait_named};
use crate::{
    engine,
    engine::{
        Name, Result, Rules,
        language::{Args, Fill, Filling, Kind, Param, keys, keys::name_of},
        narrow,
    },
    rules::savage::{
        Savage,
        model::{Check, Combatant, Fatigue, Health, Hours, Purpose, Restraint, Stake, TN, TimedState, Trait, Wounds},
        play::commands::Command,
    },
};

const FREE: Param = Param::flag("free", "A free action, with no Multi-Action or running penalty");

pub fn verbs() -> Vec<Verb> {
    let rated = |name, doc| Param::required(name, Kind::Word(TRAITS), doc);
    vec![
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
            "test",
            "Makes a foe Distracted or Vulnerable, and Shaken on a raise",
            [
                Param::who("Who acts"),
                Param::required("target", Kind::Who, "Who resists"),
                rated("skill", "What the Test is made with"),
                Param::optional("state", Kind::Choice(TimedState::VARIANTS), "What a success makes them"),
                Param::keyed("against", Kind::Word(TRAITS), "What resists, if not the skill's attribute"),
                Param::modifier(),
            ],
            |game, args| {
                let (who, target) = (args.subject(game.roster())?, args.need("target")?.who(game.roster())?);
                let using = trait_named(args.need("skill")?, Some(who))?;
                let against = args.maybe("against", |with| trait_named(with, Some(target)))?;
                let lapse = args.parsed("state")?.unwrap_or_default();
                own(Command::Roll(Check::test(who.id, using, target.id, against, lapse, args.modifier()?)))
            },
        )
        .filled(fill_test)
        .key(Key::form('y', "Test", 23).for_actor()),
        Verb::new(
            "support",
            "Gives an ally +1 on their next action, or +2 on a raise",
            [
                Param::who("Who helps"),
                Param::required("ally", Kind::Who, "Who is helped"),
                rated("trait", "What the helper rolls"),
                Param::modifier(),
            ],
            |game, args| roll(game, args, Purpose::Support(args.need("ally")?.who(game.roster())?.id)),
        )
        .key(Key::form('s', "Support", 29).for_actor()),
        Verb::new(
            "escape",
            "Rolls Athletics to break free when Entangled or Bound",
            [Param::who("Who is held"), Param::flag("strength", "Rolls Strength at -2 instead"), Param::modifier()],
            |game, args| {
                let who = args.subject(game.roster())?.id;
                own(Command::Escape { who, by_strength: args.flag("strength")?, modifier: args.modifier()? })
            },
        )
        .key(Key::form('U', "break free", 6).when(
            "the turn of someone Entangled, Bound or Prone",
            |game, selected| {
                keys::actor(game, selected).filter(|one| one.stats.states.restraint != Restraint::Free).map(name_of)
            },
        )),
        Verb::new(
            "stand",
            "Gets up from being Prone",
            [Param::required("name", Kind::Group, "Who stands")],
            |game, args| {
                Ok(engine::Command::Clear {
                    who: args.need("name")?.group(game.roster())?,
                    state: Name::fixed("prone"),
                })
            },
        )
        .key(Key::now('U', "stand up", 7).when("the turn of someone Prone", |game, selected| {
            let could = |one: &&Combatant| one.stats.states.prone && !one.stats.states.stunned && one.is_standing();
            keys::actor(game, selected).filter(could).map(name_of)
        })),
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
            "heal",
            "Rolls Healing to remove a Wound, or two on a raise; it ends Incapacitation",
            [
                Param::who("The healer"),
                Param::optional("patient", Kind::Who, "Who is healed; without one, the healer"),
                Param::keyed("skill", Kind::Word(TRAITS), "What is rolled, if not Healing"),
                Param::modifier(),
                Param::number("wounds", "Removes this many without a roll"),
            ],
            heal,
        )
        .filled(|form, param| match param.name {
            "patient" => fill_patient(form),
            "skill" => Fill::Hint("healing".into()),
            _ => Fill::Blank,
        })
        .key(Key::form('H', "heal", 42).when("someone who is wounded", |game, selected| {
            keys::actor(game, selected)
                .filter(|_| game.roster().iter().any(|one| one.stats.needs_healing()))
                .map(name_of)
        })),
        Verb::new(
            "fatigue",
            "Gives Fatigue; the third level Incapacitates",
            [
                Param::required("name", Kind::Group, "Who tires"),
                Param::optional("levels", Kind::Number, "Without it, one"),
            ],
            |game, args| {
                let levels = args.maybe("levels", |levels| levels.within(1, Fatigue::COLLAPSE.0))?.unwrap_or(1);
                own(Command::Tire(args.need("name")?.group(game.roster())?, Fatigue(levels)))
            },
        ),
        Verb::new(
            "rest",
            "Lets hours pass, in which Power Points return and Fatigue lifts",
            [Param::required("hours", Kind::Number, "How long")],
            |_, args| own(Command::Rest(Hours(args.need("hours")?.within(1, 255)?))),
        ),
    ]
}

fn is_bleeding(one: &Combatant) -> bool {
    one.stats.health == Health::BleedingOut
}

fn roll(game: &Savage, args: &Args, purpose: Purpose) -> Result<engine::Command<Savage>> {
    let who = args.subject(game.roster())?;
    let check = Check::action(who.id, trait_named(args.need("trait")?, Some(who))?, purpose, args.modifier()?);
    own(Command::Roll(Check { is_action: !args.flag("free")?, ..check }))
}

fn heal(game: &Savage, args: &Args) -> Result<engine::Command<Savage>> {
    let healer = args.subject(game.roster())?;
    let patient = args.maybe("patient", |patient| patient.who(game.roster()))?.unwrap_or(healer).id;
    game.check_healable(patient)?;
    if let Some(wounds) = args.maybe("wounds", |wounds| wounds.within(1, u8::MAX))? {
        return own(Command::Heal(patient, Wounds(wounds)));
    }
    let using = args.maybe("skill", |skill| trait_named(skill, Some(healer)))?.unwrap_or(Trait::HEALING);
    own(Command::Roll(Check::action(healer.id, using, Purpose::Heal(patient), args.modifier()?)))
}

fn fill_patient(form: &Filling<Savage>) -> Fill {
    let needs_it =
        |one: &Combatant| one.stats.needs_healing() && form.who.is_some_and(|healer| healer.side == one.side);
    keys::selected_or_first(form.game, form.selected, needs_it)
        .map_or(Fill::Blank, |one| Fill::Value(one.name.to_string()))
}

/// The likely skill is the best of those that Tests are usually made with.
fn fill_test(form: &Filling<Savage>, param: &Param) -> Fill {
    let sides =
        |skill: &&str| form.who.and_then(|who| *who.stats.sheet.skills.get(*skill)?).map(|rating| rating.half());
    match param.name {
        "target" => form.likely_target(),
        "skill" => {
            Fill::Value(["athletics", "intimidation", "taunt"].into_iter().max_by_key(sides).unwrap_or_default().into())
        }
        "state" => Fill::Hint(TimedState::default().to_string()),
        "against" => {
            let skill = form.value("skill").and_then(|skill| skill.parse::<Trait>().ok());
            skill.map_or(Fill::Blank, |skill| Fill::Hint(Trait::Attribute(skill.linked()).name().to_string()))
        }
        _ => Fill::Blank,
    }
}
