//! What one character can do, and what the Marshal should keep in mind on their action.

use super::panel;
use crate::{
    engine::{Capability, Name, ShownHand, Text, Tone, Turn, language::keys::name_of},
    rules::deadlands::{
        Deadlands,
        model::{Combatant, FISTS, HEXSLINGIN, Hand, Purpose, State, Way, Weapon, fists},
    },
};

pub fn turn(game: &Deadlands, one: &Combatant) -> Turn {
    let mut capabilities: Vec<_> = one.weapons.iter().map(|held| weapon(game, one, held)).collect();
    if one.stats.sheet.level(HEXSLINGIN) > 0 {
        capabilities.extend(game.charts.hexes.known.iter().map(|(name, hex)| {
            let figures = Text::new().plain(format_args!("{} · at least {}", hex.rolls, hex.least.title()));
            Capability::named("hex", one, name, figures)
        }));
    }
    if one.weapons.is_empty() {
        capabilities.push(weapon(game, one, &fists()));
    }
    if one.stats.sheet.level("fightin") > 0 || one.weapons.is_empty() {
        let line = format!("attack {} with={FISTS} use={}", name_of(one), Way::Brawl);
        let figures = Text::of(Tone::Dim, "Strength against Vigor, for Wind and no wounds");
        capabilities.push(Capability { name: Name::fixed("brawl"), figures, line });
    }
    let character = &one.stats;
    let bleeds = game.bleeding(character);
    let reminders = vec![
        Text::reminder(character.stunned && one.is_standing(), "Stunned", "can only try to recover"),
        Text::reminder(character.unnerved, "Unnerved", "-4 on this action"),
        Text::reminder(
            bleeds > 0 && !character.is(State::Dead),
            "Bleeding",
            format_args!("loses {bleeds} Wind each round"),
        ),
        Text::reminder(character.bead > 0, "Bead", "counts on the next shot"),
        Text::reminder(character.sleeve.is_some(), "Card up the sleeve", "may be played at any time"),
    ];
    let hand = game.last_hand.as_ref().filter(|hand| hand.shown_by == Some(one.id));
    let hand = hand.map(|hand| ShownHand {
        cards: hand.cards.clone(),
        worth: Text::of(Tone::Strong, Hand::best_of(&hand.cards).title()),
    });
    Turn { hand, ..Turn::new(capabilities, reminders) }
}

fn weapon(game: &Deadlands, one: &Combatant, weapon: &Weapon) -> Capability {
    let stats = &weapon.stats;
    let aptitude = stats.aptitude();
    let check = game.aptitude_check(one.id, aptitude.clone(), Purpose::Plain { tn: 0 });
    let unskilled = if one.stats.sheet.level(&aptitude) == 0 { ", unskilled" } else { "" };
    let dice = game.dice_for(&check).map(|(pool, _)| format!("{pool}{unskilled}")).unwrap_or_default();
    let increment = stats.range_increment().map(|yards| format!("+1 TN for each {yards} yards"));
    let figures = [
        Text::stat(&format!("{} ", aptitude.capitalised()), dice, true),
        Text::new().plain(panel::damage(stats)),
        panel::shots(stats),
        stats.rof.map(|rof| Text::stat("RoF ", rof, true)).unwrap_or_default(),
        stats.burst.map(|yards| Text::stat("burst ", yards, true)).unwrap_or_default(),
        Text::of(Tone::Dim, increment.unwrap_or_default()),
    ];
    Capability::weapon(one, &weapon.name, Text::join(figures, " · "))
}
