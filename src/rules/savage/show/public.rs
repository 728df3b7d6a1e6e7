//! What the players see and are told. Whatever is not listed here is secret.

use super::super::{
    Combatant, Event,
    bennies::Purse,
    event::Deed,
    fighter::{Fatigue, Health, Wounds},
    harm::Toll,
    roll::{Outcome, TraitRoll},
};
use crate::table::{
    Id, Tone,
    public::{Sign, Tale, Told},
};

pub fn signs(one: &Combatant) -> Vec<Sign> {
    let fighter = &one.stats;
    let wounds = [(fighter.wounds > Wounds(1), "badly wounded"), (fighter.wounds > Wounds(0), "wounded")];
    let signs = [
        Sign::first(Tone::Bad, wounds),
        Sign::first(Tone::Warn, [(fighter.fatigue > Fatigue(0), "tired")]),
        Sign::first(Tone::Good, [(fighter.stance.defending, "defending"), (fighter.stance.aim.is_some(), "aiming")]),
    ];
    signs.into_iter().flatten().collect()
}

pub fn tell(event: &Event) -> Told {
    let own = |who: &Id, words| Told::own(*who).or(Tale::of(*who).says(words));
    let result = |who: &Id, tone, words| Told::own(*who).or(Tale::then(*who).toned(tone, words));
    match event {
        Event::Dealt(cards) => {
            Told::each(cards.iter().map(|(who, card)| Tale::default().card(*card).says(" ").who(who)))
        }
        Event::Joker { .. } | Event::Ambush(_) | Event::Holds(_) | Event::ActsNext(_) | Event::Simultaneous(..) => {
            Told::whole()
        }
        Event::Aims { .. } | Event::Defends(_) | Event::Withdraws(_) | Event::Mob { .. } | Event::Struck(_) => {
            Told::whole()
        }
        Event::Lapsed(..) | Event::Rattled(_) | Event::Recovered(..) | Event::Remains(..) | Event::Rested(_) => {
            Told::whole()
        }
        Event::Drew { who, .. }
        | Event::Tactician { who, .. }
        | Event::Redrew { who, .. }
        | Event::Declared { who, .. }
        | Event::Supported { who, .. }
        | Event::Convinced(who)
        | Event::ConvictionEnds(who)
        | Event::Unstoppable(who)
        | Event::StaysUp(who, _)
        | Event::Injured { who, .. }
        | Event::Mended(who, _)
        | Event::Fatigued(who, _)
        | Event::BennyGiven { to: Purse::Of(who), .. }
        | Event::Luck { who, .. }
        | Event::Fading { who, .. }
        | Event::Maintained { who, .. }
        | Event::Regained { who, .. } => Told::own(*who),
        Event::Ran { who, .. } => own(who, " runs"),
        Event::Reloaded { who, .. } => own(who, " reloads"),
        Event::BennySpent { who: Purse::Of(who), .. } => own(who, " spends a Benny"),

        Event::Rolled { who, deed, roll, tn, .. } => rolled(*who, deed, roll, *tn).opening(),
        Event::KeptEarlier { who, .. } => result(who, Tone::Plain, " keeps the earlier roll").following(),
        Event::Volley { who, deed: Deed::Attacks { targets, weapon, .. }, .. } => {
            Told::from(Tale::attack(*who, targets, weapon)).opening()
        }
        Event::Shot { deed: Deed::Attacks { targets, .. }, roll, tn } => {
            Told::from(verdict(Tale::default().says("  ").who(targets), roll, *tn)).following()
        }
        Event::Contest { actor, defender, .. } => Told::whole().about([*actor, *defender]),
        Event::DamageRolled { by: Some(by), target, .. } => Told::own(*by).about([*target]).opening(),
        Event::Hurt(who, impact) => match impact.toll {
            Toll::None => Tale::then(*who).says(" is unharmed"),
            Toll::Shaken | Toll::Hardy => Tale::then(*who).says(" is ").toned(Tone::Alert, "Shaken"),
            _ => Tale::then(*who).says(" is hit hard"),
        }
        .into(),
        Event::Soaked { who, soaked, of } if soaked >= of => result(who, Tone::Good, " Soaks it all"),
        Event::Soaked { who, .. } => Told::own(*who),
        Event::Wounded { who, .. } => result(who, Tone::Bad, " is wounded"),
        Event::Healed { who, .. } => result(who, Tone::Good, " is healed"),
        Event::Health(who, Health::Stable(_)) => Told::own(*who),
        Event::Health(..) => Told::whole(),
        Event::Granted { who, name, .. } => Tale::default().who(who).says(": ").thing(name).into(),
        Event::Cast { who, power, on, outcome, .. } => {
            let power = Tale::then(*who).says("'s ").thing(&power.name);
            Told::own(*who).or(match on {
                _ if !outcome.is_success() => power.says(" fails"),
                Some(on) => power.says(" works on ").who(&[*on]),
                None => power.says(" works"),
            })
        }
        _ => Told::secret(),
    }
}

/// A roll against someone has their statistics in its modifiers and its target, so even a hero's is cut short.
fn rolled(who: Id, deed: &Deed, roll: &TraitRoll, tn: i16) -> Told {
    let against = |words, other: &Id| Tale::of(who).says(words).who(&[*other]).total(who, roll.total()).into();
    match deed {
        Deed::Attacks { targets, weapon, .. } => {
            verdict(Tale::attack(who, targets, weapon).total(who, roll.total()), roll, tn).into()
        }
        Deed::Tests(other) => against(" Tests ", other),
        Deed::Opposes(other) => against(" opposes ", other),
        Deed::Interrupts(other) => against(" tries to interrupt ", other),
        Deed::Resists => Tale::of(who).says(" resists").total(who, roll.total()).into(),
        Deed::Casts(power) => Told::own(who).or(Tale::of(who).says(" casts ").thing(power)),
        _ => Told::own(who),
    }
}

fn verdict(tale: Tale, roll: &TraitRoll, tn: i16) -> Tale {
    match roll.against(tn.into()) {
        Outcome::CriticalFailure => tale.says(": ").toned(Tone::Bad, "Critical Failure"),
        Outcome::Failure => tale.says(": miss"),
        hit => tale.says(": ").toned(Tone::Good, if hit.has_raise() { "hit with a raise" } else { "hit" }),
    }
}
