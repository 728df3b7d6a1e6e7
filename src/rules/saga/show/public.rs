//! What the players see and are told. Whatever is not listed here is secret.

use super::super::{
    Combatant, Event,
    action_dice::Purse,
    character::Step,
    event::{Deed, Landing},
};
use crate::table::{
    Id, Tone,
    public::{Sign, Tale, Told},
};

pub fn signs(one: &Combatant) -> Vec<Sign> {
    let (hp, most) = (one.stats.hp.get(), one.stats.sheet.most_hp().get());
    let signs = [
        Sign::first(Tone::Bad, [(hp * 2 <= most, "badly hurt"), (hp < most, "hurt")]),
        Sign::first(Tone::Warn, [(one.stats.step > Step::NORMAL, "reeling")]),
    ];
    signs.into_iter().flatten().collect()
}

pub fn tell(event: &Event) -> Told {
    let own = |who: &Id, words| Told::own(*who).or(Tale::of(*who).says(words));
    match event {
        Event::Surprised(_) | Event::Delays(_) | Event::Acted(..) | Event::Struck(_) => Told::whole(),
        Event::Weapon { .. } | Event::Died(_) | Event::Spared(_) | Event::Track { step: Step::UNCONSCIOUS, .. } => {
            Told::whole()
        }
        Event::Rolled { who, deed: Deed::Attack { targets, weapon }, .. } => {
            Told::own(*who).or(Tale::attack(*who, targets, weapon)).opening()
        }
        Event::Rolled { who, .. } => Told::own(*who).opening(),
        Event::Checked { dc: Some(_), success, .. } => {
            Told::from(Tale::default().says(if *success { "  Success" } else { "  Failure" })).following()
        }
        Event::Landed { target, landing, .. } => {
            let (tone, words) = match landing {
                Landing::Miss => (Tone::Plain, "miss"),
                Landing::Half => (Tone::Plain, "miss, for half damage"),
                Landing::Hit => (Tone::Good, "hit"),
                Landing::Critical => (Tone::Good, "critical hit"),
            };
            Told::from(Tale::then(*target).says(": ").toned(tone, words)).following()
        }
        Event::Error(_) | Event::Scenery => Told::whole().following(),
        Event::Hurt(impact) => {
            let who = impact.blow.target;
            Told::own(who).or(Tale::then(who).says(if impact.through > 0 { " is hurt" } else { " is unharmed" }))
        }
        Event::Track { who, worse, .. } => {
            Told::own(*who).or(Tale::then(*who).says(if *worse { " reels" } else { " steadies" }))
        }
        Event::Healed { who, .. } => Told::own(*who).or(Tale::then(*who).toned(Tone::Good, " is healed")),
        Event::SecondWind { who, .. } => own(who, " catches a second wind"),
        Event::Recovers { who, .. } => own(who, " recovers"),
        Event::Shields { who, .. }
        | Event::Spent { from: Purse::Of(who), .. }
        | Event::Gained { to: Purse::Of(who), .. }
        | Event::ForceRecovered { who, .. }
        | Event::Guarded { who, .. }
        | Event::GuardEnded(who) => Told::own(*who),
        _ => Told::secret(),
    }
}
