//! What each event counts for when a mob's attacks are summed up.

use crate::{
    engine::{Beat, Id, Purse, Text, Tone},
    rules::savage::model::{DamageResult, Deed, Did, Event, Health, Impact, Incident, Spend},
};

pub fn beats(event: &Event) -> Vec<Beat> {
    let left = |who: &Id, tone, state| vec![Beat::Left { who: *who, state: Text::of(tone, state) }];
    match event {
        Event::Mob { .. } => vec![Beat::Begins],
        Event::Rolled { who, deed, roll, tn, .. } => match deed {
            Deed::Attacks { .. } if roll.against((*tn).into()).is_success() => {
                attack(*who, deed).into_iter().chain([Beat::Judged { hits: true }]).collect()
            }
            Deed::Attacks { .. } | Deed::Sprays { .. } => attack(*who, deed),
            Deed::Soaks | Deed::Falls => vec![Beat::Working],
            Deed::Faces { .. } | Deed::Steers(_) | Deed::Resists | Deed::Opposes(_) => Vec::new(),
            _ => vec![Beat::Break],
        },
        Event::Volley { who, deed, .. } => attack(*who, deed),
        Event::DamageRolled { by: Some(_), target, .. } => vec![Beat::Hits(*target)],
        Event::BennySpent {
            who: Purse::Of(who), on: on @ (Spend::Reroll | Spend::RerollDamage | Spend::Soak), ..
        } => {
            let spent = Beat::Count { who: *who, amount: 1, what: ["Benny spent", "Bennies spent"] };
            if *on == Spend::Reroll { vec![spent, Beat::Reroll(Some(*who))] } else { vec![spent] }
        }
        Event::Ability { who, did: Did::Rerolled, .. } => vec![Beat::Reroll(Some(*who))],

        Event::Hurt(_, impact) if impact.result.is_harmless() => vec![Beat::Working],
        Event::Hurt(who, Impact { result: DamageResult::Damaged(_), .. }) => left(who, Tone::Alert, "hit"),
        Event::Incident(Incident::Wrecked(who)) => left(who, Tone::Bad, "wrecked"),
        Event::Hurt(who, _) => left(who, Tone::Alert, "Shaken"),
        Event::Soaked { who, soaked, of } if soaked >= of => left(who, Tone::Good, "Soaked"),
        Event::Wounded { who, taken, .. } => {
            vec![Beat::Count { who: *who, amount: taken.0.into(), what: ["Wound", "Wounds"] }]
        }
        Event::Health(who, Health::Incapacitated | Health::Collapsed) => left(who, Tone::Bad, "Incapacitated"),
        Event::Health(who, Health::Stable(_)) => left(who, Tone::Bad, "Incapacitated but stable"),
        Event::Health(who, Health::BleedingOut) => left(who, Tone::Bad, "Bleeding Out"),
        Event::Health(who, Health::Dead) => left(who, Tone::Bad, "dead"),

        Event::Shot { .. }
        | Event::Reached { .. }
        | Event::KeptEarlier { .. }
        | Event::Soaked { .. }
        | Event::MobDone { .. } => vec![Beat::Working],
        Event::Struck(_) | Event::Ability { did: Did::Used(_), .. } => vec![Beat::Break],
        _ => Vec::new(),
    }
}

fn attack(by: Id, deed: &Deed) -> Vec<Beat> {
    let (Deed::Attacks { targets, .. } | Deed::Sprays { targets, .. }) = deed else { return vec![Beat::Break] };
    targets.iter().take(1).map(|&target| Beat::Attack { by, target }).collect()
}
