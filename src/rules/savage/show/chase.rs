//! A chase's row, and the maneuvers that the turn pane offers.

use super::turn;
use crate::{
    engine::{Capability, Id, Name, Namer, Names, Rules, Stop, Text, Tone, Track, language::keys::name_of, sort_short},
    rules::savage::{
        Savage,
        model::{Bearing, Cards, Chase, Clash, Combatant, Heading, Position, Terrain},
        play::chase_maneuvers::Maneuver,
    },
};

pub fn status(chase: &Chase) -> Text {
    let terrain = Text::when(chase.terrain != Terrain::Open, Tone::Dim, format_args!(", {}", chase.terrain));
    Text::new().plain(chase.increment).dim(" a card").then(terrain)
}

pub fn track(game: &Savage, name: Namer) -> Track {
    let Some(chase) = &game.chase else { return Track::default() };
    let mut figures: Vec<_> = game.roster().iter().filter(|one| game.is_figure(one) && !one.has_escaped()).collect();
    sort_short(&mut figures, |one| game.unit_of(one));
    let stop = |(&card, place)| {
        let here: Vec<_> = figures.iter().filter(|one| one.stats.course.position == Position(Cards(place))).collect();
        let mut stop = Stop { card, units: Vec::new() };
        for unit in here.chunk_by(|a, b| game.unit_of(a) == game.unit_of(b)) {
            let ids: Vec<Id> = unit.iter().map(|one| one.id).collect();
            let Some(named) = name(&ids) else { continue };
            let is_acting = game.acting().any(|actor| unit.iter().any(|one| game.unit_of(one) == game.unit_of(actor)));
            stop.units.insert(
                if is_acting { 0 } else { stop.units.len() },
                Text::when(is_acting, Tone::Good, "►").then(named),
            );
        }
        stop
    };
    Track(chase.row.iter().zip(0..).map(stop).collect())
}

/// Lists the maneuvers that someone could make now, if it is they who steer.
pub fn maneuvers(game: &Savage, one: &Combatant) -> Vec<Capability> {
    let body = game.body_of(one);
    let (steersman, skill) = game.steersman(body);
    let is_in_group = one.first_of_group() == body.first_of_group();
    if game.chase.is_none() || steersman != one.id && !is_in_group {
        return Vec::new();
    }
    let rolled = game.current(steersman).map(|roller| turn::rated(roller, skill)).unwrap_or_default();
    let offer = |name, words: &str, does: &str, maneuver: Maneuver| {
        let has_roll = !matches!(maneuver, Maneuver::Drop(_) | Maneuver::Bear(_));
        game.check_maneuver(body, &maneuver).ok().map(|()| Capability {
            name: Name::fixed(name),
            figures: Text::join(
                [if has_roll { rolled.clone() } else { Text::new() }, Text::of(Tone::Dim, does)],
                " · ",
            ),
            line: format!("maneuver {} {words}", name_of(one)),
        })
    };
    let change = Maneuver::Change { heading: Heading::Forward, most: Cards(2), as_action: false };
    let mut offers = vec![
        offer("Change Position", "change", "free: 1 card, or 2 on a raise", change),
        offer("Flee", "flee", "out of the chase", Maneuver::Flee),
    ];
    if let Some(rival) = game.nearest_rival(body).map(|rival| rival.id) {
        let clash = |clash| Maneuver::Clash(clash, rival, None);
        offers.push(offer("Force", "force", "a Bump, and a mishap on a raise", clash(Clash::Force)));
        offers.push(offer("Ram", "ram", "both take damage", clash(Clash::Ram)));
        let can_board = game.roster().is(rival, |rival| game.carrier_of(rival).is_some_and(Combatant::is_vehicle));
        offers.push(
            offer("Board", "board", "crew may cross", clash(Clash::Board { with_lines: false })).filter(|_| can_board),
        );
    }
    offers.extend([
        offer("Evade", "evade", "free: -2 to attacks on them and by them", Maneuver::Bear(Bearing::Evading)),
        offer(
            "Hold Steady",
            "steady",
            "free: no unstable platform, +2 to attacks on them",
            Maneuver::Bear(Bearing::Steady),
        ),
        offer("Drop back", "drop", "1 or 2 cards, without a roll", Maneuver::Drop(Cards(1))),
    ]);
    offers.into_iter().flatten().collect()
}

/// Recalls the Bumps that have been earned and not taken.
pub fn reminder(game: &Savage) -> Text {
    let targets: Vec<_> = game.open_bumps().map(|bump| bump.target).collect();
    Text::reminder(!targets.is_empty(), "May Bump", game.roster().names(&targets))
}
