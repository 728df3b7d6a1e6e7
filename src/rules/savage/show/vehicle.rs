//! A vehicle's panel and its sheet.

use super::{conditions, panel, sheet};
use crate::{
    engine::{Names, Panel, Rules, Section, Text, Tone},
    rules::savage::{
        Savage,
        model::{Combatant, Fighter, Quality, Trait, Vehicle},
    },
};

pub fn handling(fighter: &Fighter) -> Text {
    let is_lowered = fighter.sheet.vehicle.as_ref().is_some_and(|own| fighter.handling() < own.handling.into());
    Text::of(if is_lowered { Tone::Bad } else { Tone::Plain }, format_args!("{:+}", fighter.handling()))
}

fn speed(fighter: &Fighter) -> Text {
    Text::of(
        if fighter.faults.locomotion > 0 { Tone::Bad } else { Tone::Plain },
        fighter.top_speed().unwrap_or_default(),
    )
}

/// Names the driver, and then the others aboard.
fn crew(game: &Savage, one: &Combatant, vehicle: &Vehicle) -> Text {
    let others: Vec<_> = game.aboard(one.id).map(|other| other.id).filter(|&id| Some(id) != one.stats.driver).collect();
    let driver = match (one.stats.driver, one.stats.sheet.rating(&vehicle.skill())) {
        (Some(driver), _) => Text::of(Tone::Dim, "Driver ").then(game.roster().name(driver)),
        (None, Some(die)) => Text::stat(&format!("Crew's {} ", vehicle.skill()), die, true),
        (None, None) => Text::of(Tone::Dim, "No driver"),
    };
    Text::join([driver, game.roster().names(&others)], ", with ")
}

pub fn panel(game: &Savage, one: &Combatant, vehicle: &Vehicle) -> Panel {
    let (fighter, now) = (&one.stats, game.seen(one));
    let wounds = Text::new().boxes(fighter.wounds.0, fighter.sheet.most_wounds().0);
    let handles = Text::of(Tone::Dim, "Handling ").then(handling(fighter));
    let weapons = one.weapons.iter().filter(|weapon| weapon.stats.is_usable()).map(panel::weapon);
    let figures = Text::join([panel::defences(now, "Parry ", "Tough ", "  "), speed(fighter)], "  ");
    let shared: Vec<_> = [figures].into_iter().chain(weapons.clone()).collect();
    let own =
        [Text::join([Text::of(Tone::Dim, "Wounds ").then(wounds.clone()), handles], "  "), crew(game, one, vehicle)];
    Panel {
        vitals: Text::join([wounds, Text::of(Tone::Dim, "H").then(handling(fighter))], " "),
        pool: speed(fighter),
        rest: [crew(game, one, vehicle)].into_iter().chain(weapons).collect(),
        details: faults(one).chain(conditions::details(game, now)).collect(),
        figure: Vec::new(),
        figure_in_words: Text::new(),
        lines: own.into_iter().chain(shared.iter().cloned()).collect(),
        shared,
    }
}

/// Lists the Critical Hits that have not been repaired.
fn faults(one: &Combatant) -> impl Iterator<Item = Text> {
    let faults = one.stats.faults;
    let hits = [("Guidance", faults.guidance), ("Locomotion", faults.locomotion), ("System", faults.systems)];
    let hits = hits.into_iter().filter(|(_, count)| *count > 0);
    let destroyed = one.weapons.iter().filter(|weapon| weapon.stats.is(Quality::Destroyed));
    hits.map(|(part, count)| Text::of(Tone::Warn, part).dim(format_args!(" hit ×{count}")))
        .chain(destroyed.map(|weapon| Text::of(Tone::Warn, &weapon.name).dim(" destroyed")))
}

pub fn sections(game: &Savage, one: &Combatant, vehicle: &Vehicle) -> Vec<Section> {
    let (fighter, now) = (&one.stats, game.seen(one));
    let kind = Text::new().plain(format_args!("Vehicle, {}, steered with {}", one.side, vehicle.skill()));
    let figures = [
        Text::stat("Size ", now.size(), true),
        Text::of(Tone::Dim, "Handling ").then(handling(fighter)),
        Text::of(Tone::Dim, "Top Speed ").then(speed(fighter)),
        panel::defences(now, "Parry ", "Toughness ", "  "),
    ];
    let room = vehicle.crew.as_ref().map(|crew| Text::stat("Room for ", crew, true));
    let skills = fighter
        .sheet
        .skills
        .iter()
        .filter_map(|(skill, die)| Some(Text::stat(&format!("{} ", Trait::Skill(skill.clone())), (*die)?, true)));
    let wounds = format!("{} of {}", fighter.wounds.0, fighter.sheet.most_wounds().0);
    vec![
        Section::new("What", [kind]),
        Section::new("Figures", [Text::join(figures, "  ")]),
        Section::new("Crew", [crew(game, one, vehicle), room.unwrap_or_default(), Text::join(skills, "  ")]),
        Section::new("Condition", [Text::stat("Wounds ", wounds, true)]),
        Section::new("Notes", fighter.sheet.edges.lines()),
        Section::new("Weapons", one.weapons.iter().map(sheet::weapon)),
    ]
}
