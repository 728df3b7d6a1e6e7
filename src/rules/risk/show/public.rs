//! What the players see and are told. Whatever is not listed here is secret.
//!
//! Damage is not rolled, so a count of steps would give away a foe's Soak or its weapon exactly.

use super::super::{
    Combatant, Event,
    attack::Reaction,
    character::{Cover, Step, Wounds},
};
use crate::table::{
    Tone,
    public::{Sign, Tale, Told},
};

pub fn signs(one: &Combatant) -> Vec<Sign> {
    let character = &one.stats;
    let cover =
        [(character.cover == Cover::Heavy, "in heavy cover"), (character.cover == Cover::Light, "in light cover")];
    let signs = [
        Sign::first(Tone::Bad, [(character.wounds > Wounds(0), "wounded"), (character.step > Step(0), "hurt")]),
        Sign::first(Tone::Good, cover),
    ];
    signs.into_iter().flatten().collect()
}

pub fn tell(event: &Event) -> Told {
    match event {
        Event::Aims { .. } | Event::Covers { .. } | Event::Exposed(_) | Event::Readies { .. } => Told::whole(),
        Event::Consequence { .. } | Event::Struck(_) | Event::Out(_) => Told::whole(),
        Event::Attacked { by, target, weapon, reaction, .. } => {
            let contest = match reaction {
                Reaction::None => "",
                Reaction::Dodge => " against a dodge",
                Reaction::Parry => " against a parry",
            };
            Told::from(Tale::attack(*by, &[*target], weapon).says(contest)).opening()
        }
        Event::Tried { who, .. } => Told::own(*who).opening(),
        Event::Result { band, .. } => {
            let (tone, words) = super::log::band_words(*band);
            Told::from(Tale::default().says("  ").toned(tone, words)).following()
        }
        Event::Hurt { who, steps: 0, .. } => Tale::then(*who).says(" is unharmed").into(),
        Event::Moved { who, wounds, .. } => Told::own(*who)
            .or(Tale::then(*who).toned(Tone::Bad, if wounds.is_some() { " is wounded" } else { " is hurt" })),
        _ => Told::secret(),
    }
}
