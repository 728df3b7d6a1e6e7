//! Events as lines of the log, with every die and modifier.

use crate::{
    engine::{Beat, Id, Name, Names, Narrate, Text, Tone},
    rules::risk::{
        RiskGame,
        model::{
            Consequence, CountedDice, Cover, Effort, Event, PoolRoll, Reaction, ResultBand, Risk, WeaponCondition,
        },
    },
};

impl Narrate for RiskGame {
    fn narrate(event: &Event, names: &dyn Names) -> Text {
        let name = |id: &Id| names.name(*id);
        let then = |id: &Id| Text::indent().then(name(id));
        match event {
            Event::Placed(who, count) => names.names(who).plain(": initiative ").strong(count),
            Event::Aims { who, target } => name(who).plain(" aims at ").then(name(target)),
            Event::Covers { who, cover: Cover::None } => name(who).plain(" leaves cover"),
            Event::Covers { who, cover } => name(who).plain(" takes ").good(format_args!("{cover} cover")),
            Event::Exposed(who) => then(who).warn(" is out of cover"),
            Event::Spends(who, effort) => name(who).plain(match effort {
                Effort::Minor => " takes a Minor Action",
                Effort::Action => " takes an Action",
                Effort::Reaction => " uses their Reaction",
            }),
            Event::Stands(who) => name(who).plain(" stands up"),
            Event::Recovers { who, to } => {
                name(who).plain(" recovers, and is ").good(to.as_ref().map(Name::capitalised).unwrap_or_default())
            }
            Event::Range(one, other, range) => {
                name(one).plain(" and ").then(name(other)).plain(format_args!(" are at {range} range"))
            }
            Event::Forbears(who) => then(who).plain(" lets the opening go"),
            Event::Readies { who, weapon, was } => {
                let verb = match was {
                    WeaponCondition::Empty => "reloads",
                    WeaponCondition::Jammed => "clears",
                    _ => "picks up",
                };
                name(who).plain(format_args!(" {verb} the {weapon}"))
            }

            Event::Attacked { by, target, weapon, range, risk, reaction } => {
                attack(*by, *target, weapon, range, *reaction, names).then(self::risk(risk))
            }
            Event::Tried { who, ability, risk } => {
                name(who).plain(format_args!(" rolls {ability}")).then(self::risk(risk))
            }
            Event::Result { rolled: None, band, .. } => Text::indent().dim("At the table: ").then(self::band(*band)),
            Event::Result { rolled: Some(rolled), band, .. } => Text::indent()
                .dim(if rolled.typed { "rolled " } else { "" })
                .then(dice(rolled))
                .plain(": ")
                .then(self::band(*band)),
            Event::Consequence { who, consequence } => {
                then(who).plain(": ").warn(title(*consequence)).plain(format_args!(", {}", effect(*consequence)))
            }

            Event::Struck(who) => name(who).plain(" takes a hit"),
            Event::Damage { parts, .. } => {
                Text::indent().plain(format_args!("Damage{parts} = ")).strong(parts.total().max(0))
            }
            Event::DamageRolled(sum) => Text::indent().plain("Damage ").then(sum.text()),
            Event::Hurt { who, damage, soak, steps: 0 } => {
                then(who).plain(format_args!(": {damage} damage{soak}: ")).dim("no effect")
            }
            Event::Hurt { who, damage, soak, steps } => then(who)
                .plain(format_args!(": {damage} damage{soak}: "))
                .strong(steps)
                .plain(if *steps == 1 { " step" } else { " steps" }),
            Event::Moved { who, to, wounds } => {
                let wound = wounds.map(|now| {
                    Text::of(Tone::Bad, " takes a Wound").dim(format_args!(" (now {})", now.0)).plain(" and")
                });
                then(who)
                    .then(wound.unwrap_or_default())
                    .plain(" is ")
                    .warn(to.as_ref().map(Name::capitalised).unwrap_or_default())
            }
            Event::Out(who) => then(who).bad(" is out of the fight"),
        }
    }

    fn beats(event: &Event) -> Vec<Beat> {
        match event {
            Event::Attacked { by, target, .. } => vec![Beat::Attack { by: *by, target: *target }],
            Event::Result { band, .. } => vec![Beat::Judged { hits: band.hits() }],
            Event::Hurt { who, steps, .. } => {
                vec![Beat::Count { who: *who, amount: (*steps).into(), what: ["step", "steps"] }]
            }
            Event::Moved { who, to, wounds } => vec![
                Beat::Count { who: *who, amount: wounds.is_some().into(), what: ["Wound", "Wounds"] },
                Beat::Left {
                    who: *who,
                    state: Text::of(Tone::Warn, to.as_ref().map(Name::capitalised).unwrap_or_default()),
                },
            ],
            Event::Out(who) => vec![Beat::Left { who: *who, state: Text::of(Tone::Bad, "out of the fight") }],
            Event::Damage { .. } | Event::DamageRolled(_) | Event::Exposed(_) => {
                vec![Beat::Working]
            }
            Event::Tried { .. } | Event::Struck(_) => vec![Beat::Break],
            _ => Vec::new(),
        }
    }
}

pub fn attack(by: Id, target: Id, weapon: &Name, range: &Name, reaction: Reaction, names: &dyn Names) -> Text {
    let contest = Text::when(reaction != Reaction::None, Tone::Plain, format_args!(" against a {reaction}"));
    names.name(by).plain(" attacks ").then(names.name(target)).dim(format_args!(" ({weapon}, {range})")).then(contest)
}

/// Words a roll's Risk, as in `: Risk +3 Defense = 3, Melee cancels 1, leaving 2`.
fn risk(risk: &Risk) -> Text {
    let cancelled = format!(
        ", {} cancels {}, leaving {}",
        risk.skill.capitalised(),
        risk.total() - risk.uncancelled(),
        risk.uncancelled()
    );
    Text::new().plain(format_args!(": Risk {}", risk.working())).then(Text::when(
        risk.total() > risk.uncancelled(),
        Tone::Plain,
        cancelled,
    ))
}

/// Words dice with a space after them, unless the table only counted them.
fn thrown(dice: &CountedDice) -> String {
    if dice.throws.iter().next().is_some() { format!("{} ", dice.throws) } else { String::new() }
}

pub fn successes(dice: &CountedDice) -> String {
    format!("{}{} {}", thrown(dice), dice.count, if dice.count == 1 { "Success" } else { "Successes" })
}

fn dice(rolled: &PoolRoll) -> Text {
    let parts = [
        Text::new().plain(successes(&rolled.successes)),
        Text::when(
            rolled.trouble.throws.iter().next().is_some() || rolled.trouble.count > 0,
            Tone::Plain,
            format_args!("Risk {}{} trouble", thrown(&rolled.trouble), rolled.trouble.count),
        ),
        rolled
            .against
            .as_ref()
            .map_or(Text::new(), |against| Text::new().plain(format_args!("against {}", successes(against)))),
    ];
    Text::when(rolled.stand_in, Tone::Dim, "(stand-in) ").then(Text::join(parts, ", "))
}

pub fn band(band: ResultBand) -> Text {
    let (tone, words) = band_words(band);
    Text::of(tone, words)
}

pub fn band_words(band: ResultBand) -> (Tone, &'static str) {
    match band {
        ResultBand::CriticalFailure => (Tone::Bad, "Critical Failure"),
        ResultBand::Failure => (Tone::Strong, "Failure"),
        ResultBand::Costly => (Tone::Warn, "Costly Success"),
        ResultBand::Success => (Tone::Good, "Success"),
        ResultBand::Critical => (Tone::Good, "Critical Success"),
    }
}

pub fn title(consequence: Consequence) -> String {
    consequence.to_string().replace('-', " ")
}

pub fn effect(consequence: Consequence) -> &'static str {
    match consequence {
        Consequence::OutOfAmmo => "a Minor Action to reload",
        Consequence::WeaponDropped => "a Minor Action to pick up",
        Consequence::PositionExposed => "seen, and without cover",
        Consequence::CollateralDamage => "something else is hit too",
        Consequence::Overextended => "+1 Risk next time",
        Consequence::FriendlyClipped => "the ally moves one step",
        Consequence::Disarmed => "a move and a Minor Action to fetch it",
        Consequence::WeaponMalfunction => "an Action to clear",
        Consequence::FriendlyFire => "the ally takes the hit",
        Consequence::StumbleOrFall => "prone",
        Consequence::OpeningGiven => "the target may strike back",
        Consequence::PositionCompromised => "no cover, or foes a band closer",
        Consequence::ThrownOffBalance => "one step down the track",
        Consequence::ForcedMovement => "a band further back",
        Consequence::GuardBroken => "no Reaction this round",
        Consequence::GearDamaged => "something breaks or falls",
    }
}
