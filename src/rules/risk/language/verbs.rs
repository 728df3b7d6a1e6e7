//! The game's own commands.

use strum::VariantNames;

use super::{CONSEQUENCE, RANGE, SKILL};
use crate::{
    engine,
    engine::{
        Id, Language, Name, Result, Rules,
        language::{
            Arg, Args, Fill, Filling, Kind, Param, Shape,
            keys::{self, name_of},
            listing, own,
        },
    },
    rules::risk::{
        RiskGame,
        model::{
            Ability, Ask, Attack, Check, Combatant, Cover, Effort, RangeBand, Reaction, ResultBand, RollOptions,
            Successes, TrackStep, UNARMED, WeaponCondition, WeaponKind,
        },
        play::{commands::Command, typed::Given},
    },
};

type Verb = engine::language::Verb<RiskGame>;
type Key = engine::language::Key<RiskGame>;

const ROLL_OPTIONS: [Param; 4] = [
    Param::new(Shape::Modifier, "modifier", Kind::Number, "More Risk, or less"),
    Param::number("risk", "The GM's last word, in place of the sum"),
    Param::keyed("band", Kind::Choice(ResultBand::VARIANTS), "What the table's own dice gave"),
    Param::keyed("successes", Kind::Text, COUNTED),
];
const COUNTED: &str = "The Successes that the table counted, then the defender's, then any trouble, as in 3,1 or 2,0,1";
const ATTACK_OPTIONS: [Param; 3] = [
    Param::weapon(),
    Param::keyed("range", Kind::Word(RANGE), "Without it, the weapon's optimal one"),
    Param::keyed("into-melee", Kind::Who, "The ally who is tangled up with the target"),
];

pub fn all() -> Vec<Verb> {
    let attacker = [Param::who("Who attacks"), Param::required("target", Kind::Who, "Who is attacked")];
    let react = Param::keyed(
        "react",
        Kind::Choice(Reaction::VARIANTS),
        "The target's Reaction: dodge within Close, parry at Point Blank",
    );
    let roller = [
        Param::who("Who rolls"),
        Param::required("ability", Kind::Choice(Ability::VARIANTS), "Its rating is the pool"),
        Param::optional("skill", Kind::Word(SKILL), "Adds to the pool, and cancels Risk"),
    ];
    vec![
        Verb::new(
            "attack",
            "Makes an attack, and applies its damage",
            attacker.into_iter().chain(ATTACK_OPTIONS).chain([react]).chain(ROLL_OPTIONS),
            |game, args| {
                own(Command::Attack(attack(
                    game,
                    args,
                    args.subject(game.roster())?,
                    args.need("target")?.who(game.roster())?.id,
                )?))
            },
        )
        .filled(fill_attack)
        .key(Key::attack()),
        Verb::odds(
            attacker
                .into_iter()
                .chain(ATTACK_OPTIONS)
                .chain([react])
                .chain(ROLL_OPTIONS)
                .filter(|param| !["band", "successes"].contains(&param.name)),
        )
        .filled(fill_attack),
        Verb::mob(ATTACK_OPTIONS.into_iter().chain(ROLL_OPTIONS), |game, args| {
            let group = args.need("name")?.group(game.roster())?;
            let targets = args.need("target")?.several(game.roster())?;
            let first = args.first_named(game.roster())?;
            own(Command::Mob { group, targets, template: attack(game, args, first, first.id)? })
        })
        .filled(fill_attack),
        Verb::damage("In steps of the track, before Soak", [], |game, args| {
            own(Command::Damage(args.need("name")?.group(game.roster())?, args.need("amount")?.parse()?))
        }),
        Verb::new(
            "roll",
            "Rolls an Ability and a Skill against Risk",
            roller.into_iter().chain(ROLL_OPTIONS),
            |game, args| {
                let who = args.subject(game.roster())?;
                let skill = args.maybe("skill", |skill| skill.known_or_new("Skill", &game.words(SKILL, Some(who))))?;
                own(Command::Roll(Check {
                    who: who.id,
                    ability: args.need("ability")?.parse()?,
                    skill,
                    stakes: roll_options(args)?,
                }))
            },
        )
        .key(Key::roll()),
        Verb::new(
            "aim",
            "Spends a Minor Action on -1 Risk against one target",
            [Param::who("Who aims"), Param::required("target", Kind::Who, "At whom")],
            |game, args| {
                own(Command::Aim {
                    who: args.subject(game.roster())?.id,
                    target: args.need("target")?.who(game.roster())?.id,
                })
            },
        )
        .filled(|form, param| form.for_attack(param))
        .key(Key::form('i', "aim", 13).for_actor()),
        Verb::new(
            "cover",
            "Takes cover: a Minor Action for light, and another for heavy",
            [
                Param::required("name", Kind::Several, "Who: one, several or a group"),
                Param::required("cover", Kind::Choice(Cover::VARIANTS), "Heavy cover also adds Soak"),
            ],
            |game, args| own(Command::Cover(args.need("name")?.group(game.roster())?, args.need("cover")?.parse()?)),
        )
        .filled(|form, param| match form.who.filter(|_| param.name == "cover") {
            Some(one) => {
                Fill::Value(if one.stats.cover == Cover::None { Cover::Light } else { Cover::Heavy }.to_string())
            }
            None => Fill::Blank,
        })
        .key(Key::form('c', "cover", 14).for_actor())
        .key(Key::form('C', "all take cover", 16).when("the turn of a group", keys::acting_group))
        .key(
            Key::now('b', "back into light cover", 1).doc("Takes light cover again, after attacking from it").when(
                "someone who has just attacked from cover, with a Minor Action left",
                |game, _| {
                    let exposed = listing(game.could_go_back().map(|one| one.label));
                    (!exposed.is_empty()).then(|| format!("{exposed} {}", Cover::Light))
                },
            ),
        ),
        Verb::new(
            "spend",
            "Uses up an Action, a Minor Action or the Reaction on something that the tracker does not hold",
            [Param::who("Who"), Param::required("what", Kind::Choice(Effort::VARIANTS), "Which")],
            |game, args| own(Command::Spend(args.subject(game.roster())?.id, args.need("what")?.parse()?)),
        )
        .filled(|form, param| if param.name == "what" { form.first_choice(param) } else { Fill::Blank })
        .key(Key::form('x', "spend", 24).for_actor()),
        Verb::new("stand", "Stands up, for a Minor Action", [Param::who("Who is prone")], |game, args| {
            own(Command::Stand(args.subject(game.roster())?.id))
        })
        .key(Key::now('U', "stand up", 6).when("the turn of someone prone", |game, selected| {
            keys::actor(game, selected).filter(|one| one.stats.prone).map(name_of)
        })),
        Verb::new(
            "recover",
            "Spends an Action on climbing the Condition Track",
            [
                Param::required("name", Kind::Several, "Who"),
                Param::flag("rest", "After the fight: all the way, for no Action"),
            ],
            |game, args| {
                own(Command::Recover { who: args.need("name")?.group(game.roster())?, rests: args.flag("rest")? })
            },
        )
        .key(Key::form('H', "recover", 26).when("the turn of someone down the track", |game, selected| {
            keys::actor(game, selected).filter(|one| one.stats.step > TrackStep(0)).map(name_of)
        })),
        Verb::new(
            "range",
            "Says how far apart some are, which the attack form then remembers",
            [
                Param::required("name", Kind::Several, "One, several or a group"),
                Param::required("target", Kind::Several, "The others"),
                Param::required("range", Kind::Word(RANGE), "The band between them"),
            ],
            |game, args| {
                let (some, others) =
                    (args.need("name")?.group(game.roster())?, args.need("target")?.group(game.roster())?);
                own(Command::Range(some, others, range(game, args.need("range")?)?))
            },
        )
        .filled(|form, param| form.for_attack(param))
        .key(Key::form('R', "range", 28).for_actor()),
        Verb::new(
            "reload",
            "Reloads, clears or picks up a weapon",
            [Param::who("Whose it is"), Param::weapon()],
            |game, args| {
                let who = args.subject(game.roster())?;
                own(Command::Reload(who.id, args.weapon(who)?))
            },
        )
        .key(Key::now('f', "ready weapon", 5).when(
            "a weapon that is empty, jammed or dropped",
            |game, selected| {
                keys::actor(game, selected)
                    .filter(|one| one.weapons.iter().any(|held| held.stats.condition != WeaponCondition::Ready))
                    .map(name_of)
            },
        )),
        Verb::initiative(|game, args| {
            own(Command::Initiative(args.need("name")?.group(game.roster())?, args.need("count")?.number()?))
        }),
        Verb::answer(
            "band",
            "Answers a roll with what the table's own dice gave",
            [Param::required("band", Kind::Choice(ResultBand::VARIANTS), "The result")],
            |_, args| own(Command::Given(Given::Band(args.need("band")?.parse()?))),
        ),
        Verb::answer(
            "successes",
            "Answers a roll with what the table counted on its own dice",
            [Param::required("successes", Kind::Text, COUNTED)],
            |_, args| own(Command::Given(Given::Counted(successes(args.need("successes")?)?))),
        ),
        Verb::answer(
            "opening",
            "Answers an opening with the target's free attack, or without it",
            [Param::optional("weapon", Kind::Text, "A weapon of theirs, or `none`; without it, the one in hand")],
            opening,
        ),
        Verb::answer(
            "react",
            "Answers an attack with the target's Reaction",
            [Param::required("how", Kind::Choice(Reaction::VARIANTS), "Which")],
            |_, args| own(Command::React(args.need("how")?.parse()?)),
        ),
        Verb::answer(
            "consequence",
            "Answers a Costly Success, a Critical Failure or a contest with its price",
            [
                Param::required("what", Kind::Word(CONSEQUENCE), "One of the sixteen, or `none`"),
                Param::keyed("on", Kind::Who, "The ally struck, if the attack named none"),
            ],
            |game, args| {
                let named = args.need("what")?;
                if named.value.eq_ignore_ascii_case("none") {
                    return own(Command::NoConsequence);
                }
                let consequence = named
                    .one_of("consequence", &game.words(CONSEQUENCE, None))?
                    .parse()
                    .map_err(|why| named.refusal(why))?;
                own(Command::Consequence(consequence, args.maybe("on", |on| Ok(on.who(game.roster())?.id))?))
            },
        ),
    ]
}

fn roll_options(args: &Args) -> Result<RollOptions> {
    args.either("band", "successes")?;
    Ok(RollOptions {
        more_risk: args.modifier()?,
        ruled: args.maybe("risk", |risk| risk.within(0, 99))?,
        band: args.parsed("band")?,
        successes: args.maybe("successes", successes)?,
    })
}

fn successes(arg: &Arg) -> Result<Successes> {
    let counts = arg.each_item().map(|count| count.within(0, 99)).collect::<Result<Vec<_>>>()?;
    match *counts.as_slice() {
        [own] => Ok(Successes { own, against: None, trouble: 0 }),
        [own, against] => Ok(Successes { own, against: Some(against), trouble: 0 }),
        [own, against, trouble] => Ok(Successes { own, against: Some(against), trouble }),
        _ => Err(arg.refusal("give at most three numbers: the roller's Successes, the defender's, and trouble")),
    }
}

fn range(game: &RiskGame, named: &Arg) -> Result<RangeBand> {
    game.figures.range(&named.one_of("range", &game.figures.ranges)?)
}

fn opening(game: &RiskGame, args: &Args) -> Result<engine::Command<RiskGame>> {
    let Some(named) = args.get("weapon") else { return own(Command::Opening(None)) };
    if named.value.eq_ignore_ascii_case("none") {
        return own(Command::NoOpening);
    }
    // With no opening there is nobody whose weapon it could be, and the command is refused for that.
    let owner = if let Some(Ask::Opening(strike)) = game.agenda.asking() {
        Some(game.get(strike.attack.target)?)
    } else {
        None
    };
    let owner = owner.filter(|_| !named.value.eq_ignore_ascii_case(UNARMED));
    let weapon = owner.map(|one| named.weapon_of(one)).transpose()?;
    own(Command::Opening(Some(weapon.map_or(Name::fixed(UNARMED), |weapon| weapon.name.clone()))))
}

fn attack(game: &RiskGame, args: &Args, by: &Combatant, target: Id) -> Result<Attack> {
    Ok(Attack {
        by: by.id,
        target,
        weapon: args.weapon_or(by, UNARMED)?,
        range: args.maybe("range", |named| range(game, named))?,
        stakes: roll_options(args)?,
        into_melee: args.maybe("into-melee", |ally| Ok(ally.who(game.roster())?.id))?,
        reaction: args.parsed("react")?,
    })
}

fn fill_attack(form: &Filling<RiskGame>, param: &Param) -> Fill {
    let figures = &form.game.figures;
    let stats = form.weapon().map(|weapon| weapon.stats.clone()).unwrap_or_default();
    match param.name {
        "range" => {
            let usual = stats.optimal(figures).ok().and_then(|all| all.first().copied());
            // Whoever swings at someone has closed with them, so only a shot goes by the remembered range.
            let pair = form.who.zip(form.combatant("target")).filter(|_| stats.kind == WeaponKind::Ranged);
            match (pair.and_then(|(by, target)| by.stats.range_to(target.id)), usual) {
                (Some(known), _) => Fill::Value(figures.range_name(known).to_string()),
                (None, Some(usual)) => Fill::Hint(figures.range_name(usual).to_string()),
                (None, None) => Fill::Blank,
            }
        }
        "into-melee" if stats.kind == WeaponKind::Melee => Fill::Hidden,
        _ => form.for_attack(param),
    }
}
