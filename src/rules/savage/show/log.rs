//! Events as lines of the log, with every die and modifier.

use super::super::{
    Event,
    bennies::{Purse, Spend},
    event::Deed,
    fighter::{Health, Wounds},
    harm::{Impact, Injury},
    roll::{Fumble, Outcome, Raises, TraitDice, TraitRoll},
    traits::Trait,
};
use crate::table::{Id, Modifiers, Names, Text, Tone, Typed};

pub fn narrate(event: &Event, cast: &dyn Names) -> Text {
    let name = |id: &Id| cast.name(*id);

    let then = |id: &Id| Text::indent().then(name(id));
    let purse = |purse: &Purse| if let Purse::Of(id) = purse { name(id) } else { Text::of(Tone::Foe, "The GM") };
    match event {
        Event::Dealt(cards) if cards.is_empty() => Text::of(Tone::Dim, "Nobody is dealt in"),
        Event::Dealt(cards) => {
            let each = cards.iter().map(|(who, card)| Text::new().card(*card).plain(" ").then(cast.names(who)));
            Text::join(each, " · ")
        }
        Event::Joker(who) => Text::of(Tone::Accent, "Joker! ")
            .then(cast.names(who))
            .plain(": +2 to Trait and damage rolls this round. Each player gains a Benny"),
        Event::Redrew { who, drawn, kept } => then(who).plain(" draws ").card(*drawn).plain(" and keeps ").card(*kept),
        Event::Shuffled { for_joker: true } => Text::of(Tone::Accent, "A Joker was drawn: the deck is shuffled"),
        Event::Shuffled { for_joker: false } => Text::new().plain("The discards are shuffled back in"),
        Event::Holds(who) => cast.names(who).plain(": on ").accent("Hold"),
        Event::ActsNext(who) => Text::new().plain("  Next, after this turn: ").then(cast.names(who)),
        Event::Declared { who, actions, penalty: 0 } => name(who).plain(format_args!(" declares {actions}")),
        Event::Declared { who, actions, penalty } => {
            name(who).plain(format_args!(" declares {actions}: {penalty} to each"))
        }
        Event::Ran { who, pace, die } => name(who)
            .plain(format_args!(" runs: Pace {pace} + d6[{die}] = "))
            .strong(format_args!("{}\"", i32::from(*pace) + i32::from(*die)))
            .plain(", and -2 to actions this round"),
        Event::Withdraws(who) => name(who).plain(" withdraws from melee"),
        Event::NoFreeAttack(who) => then(who).dim(" is in no state to attack"),
        Event::Mob { attackers, targets } => cast.names(attackers).plain(" → ").then(cast.names(targets)),

        Event::Rolled { who, deed, using, roll, tn } => {
            attempt(*who, deed, using, cast).plain(" ").then(trait_dice(roll)).then(verdict(deed, roll, (*tn).into()))
        }
        Event::KeptEarlier { who, total } => then(who).plain(" keeps the earlier ").strong(total),
        Event::Contest { actor, outcome: Outcome::Success(raises), .. } => {
            then(actor).good(with_raises(" wins", *raises))
        }
        Event::Contest { actor, defender, fell_short: true, .. } => {
            then(defender).good(" wins").plain(", since ").then(name(actor)).plain(" needed at least 4")
        }
        Event::Contest { defender, .. } => then(defender).good(" wins"),

        Event::MobDone { attacks, hits } => Text::of(Tone::Strong, format_args!("{hits} of {attacks} attacks hit")),
        Event::Struck(who) => name(who).plain(" takes a hit"),
        Event::DamageRolled(roll) => Text::new().plain("  Damage ").then(roll.text()),
        Event::Hurt(who, impact) => then(who).plain(": ").then(self::impact(impact)),
        Event::Soaked { who, soaked, of } if soaked >= of => then(who).good(" Soaks it all, and is not Shaken"),
        Event::Soaked { who, soaked: Wounds(0), .. } => then(who).bad(" Soaks nothing"),
        Event::Soaked { who, soaked, of } => then(who).plain(format_args!(" Soaks {} of {of}", soaked.0)),
        Event::Wounded { who, taken, now } => {
            then(who).bad(format_args!(" takes {taken}")).dim(format_args!(" (now {})", now.0))
        }
        Event::Health(who, health) => match health {
            Health::Up => then(who).good(" comes round"),
            Health::Incapacitated => then(who).bad(" is Incapacitated"),
            Health::Stable(hours) => then(who).warn(" is stable").plain(format_args!(", and out for {hours}")),
            Health::BleedingOut => then(who).bad(" is Bleeding Out"),
            Health::Dead => then(who).bad(" dies"),
        },
        Event::Unshaken(who) => then(who).good(" is no longer Shaken"),
        Event::StillShaken(who) => then(who).warn(" is still Shaken").plain(": free actions only"),

        Event::BennySpent { who, from, on, left } => {
            let whose = match from {
                _ if from == who => Text::new().accent("a Benny"),
                Purse::Gm => Text::new().accent("a GM Benny"),
                Purse::Of(leader) => name(leader).accent("'s Benny"),
            };
            purse(who)
                .plain(" spends ")
                .then(whose)
                .plain(format_args!(" to {}", bought(*on)))
                .dim(format_args!(" ({} left)", left.0))
        }
        Event::BennyGiven { to, now } => {
            purse(to).plain(" gains ").accent("a Benny").dim(format_args!(" (now {})", now.0))
        }
        Event::GmPool(bennies) => Text::new().plain("The GM has ").accent(bennies),

        Event::Cast { who, power, on, outcome, paid, left } => {
            let result = match outcome {
                Outcome::Success(_) => Text::of(Tone::Good, " works")
                    .then(on.as_ref().map(|on| Text::new().plain(" on ").then(name(on))).unwrap_or_default())
                    .plain(power.duration.map(|rounds| format!(" for {rounds}")).unwrap_or_default()),
                Outcome::Failure => Text::of(Tone::Bad, " fails"),
                Outcome::CriticalFailure => Text::of(Tone::Bad, " fails, and the turn is lost"),
            };
            then(who)
                .plain(format_args!("'s {}", power.name))
                .then(result)
                .dim(format_args!(" ({paid}, {} left)", left.0))
        }
        Event::Fading { who, power } => {
            then(who).plain(format_args!("'s {power} ")).warn("ends with this turn").plain(" unless maintained")
        }
        Event::Maintained { who, power, until, left } => {
            name(who).plain(format_args!(" maintains {power} through {until}")).dim(format_args!(" ({left} left)"))
        }
        Event::Regained { who, gained, now } => {
            then(who).good(format_args!(" regains {gained}")).dim(format_args!(" (now {})", now.0))
        }
        Event::Rested(hours) => Text::new().plain(format_args!("A rest of {hours}")),
    }
}

fn bought(spend: Spend) -> &'static str {
    match spend {
        Spend::Reroll => "reroll",
        Spend::Unshake => "recover",
        Spend::Soak => "Soak",
        Spend::Redraw => "draw a new card",
        Spend::RerollDamage => "reroll damage",
        Spend::Power => "regain Power Points",
        Spend::Story => "influence the story",
    }
}

/// `Astrid shoots Voss (Rifle): Shooting`
pub fn attempt(who: Id, deed: &Deed, using: &Trait, cast: &dyn Names) -> Text {
    let who = cast.name(who);
    let at = |who: Text, verb: &str, other: &Id| who.plain(verb).then(cast.name(*other));
    let what = match deed {
        Deed::Rolls => who,
        Deed::Attacks { target, weapon, melee } => {
            at(who, if *melee { " attacks " } else { " shoots " }, target).dim(format_args!(" ({weapon})"))
        }
        Deed::Casts(power) => who.plain(format_args!(" casts {power}")),
        Deed::Unshakes => who.plain(" is Shaken"),
        Deed::Soaks => who.plain(" Soaks"),
        Deed::Falls => who.plain(" fights for life"),
        Deed::Bleeds => who.plain(" is Bleeding Out"),
        Deed::Tends(patient) => at(who, " tends ", patient),
        Deed::Opposes(other) => at(who, " opposes ", other),
        Deed::Interrupts(other) => at(who, " tries to interrupt ", other),
        Deed::Resists => who.plain(" resists"),
    };
    what.plain(format_args!(": {using}"))
}

/// `-2 cover = 10`, or just the number when nothing is added to it.
fn sum(natural: Text, modifiers: &Modifiers, total: i32) -> Text {
    if modifiers.is_empty() {
        Text::of(Tone::Strong, total)
    } else {
        natural.plain(modifiers).plain(" = ").strong(total)
    }
}

fn trait_dice(roll: &TraitRoll) -> Text {
    let summed = sum(Text::new().plain(roll.dice.natural().unwrap_or(0)), &roll.modifiers, roll.total());
    let dice = match roll.dice {
        TraitDice::Thrown { die, wild } => {
            let wild = wild.map(|wild| format!(" wild[{}]", wild.faces())).unwrap_or_default();
            Text::new().plain(format_args!("{}[{}]{wild} → ", die.die(), die.faces())).then(summed)
        }
        TraitDice::Typed(Typed::Rolled(_)) => Text::of(Tone::Dim, "rolled ").then(summed),
        TraitDice::Typed(Typed::Total(total)) => Text::of(Tone::Dim, "total ").strong(total),
        TraitDice::Typed(Typed::Botch) => Text::of(Tone::Dim, "rolled at the table"),
    };
    match roll.fumble {
        Some(Fumble::Confirmed(face)) => dice.plain(format_args!(", a natural 1, then d6[{face}]")),
        _ => dice,
    }
}

/// ` vs 4: hit with a raise`
pub fn verdict(deed: &Deed, roll: &TraitRoll, tn: i32) -> Text {
    let (against, success, failure) = match deed {
        Deed::Attacks { melee: true, .. } => ("Parry ", "hit", "miss"),
        Deed::Attacks { melee: false, .. } => ("", "hit", "miss"),
        _ => ("", "success", "failure"),
    };
    let versus = Text::new().plain(format_args!(" vs {against}{tn}"));
    match (roll.against(tn), deed) {
        (Outcome::CriticalFailure, _) => Text::new().plain(": ").bad("Critical Failure"),
        (_, Deed::Resists) => versus,
        (Outcome::Success(_), Deed::Opposes(_) | Deed::Interrupts(_)) => Text::new(),
        (Outcome::Success(raises), _) => versus.plain(": ").good(with_raises(success, raises)),
        (Outcome::Failure, _) => versus.plain(": ").strong(failure),
    }
}

fn with_raises(success: &str, raises: Raises) -> String {
    match raises {
        Raises(0) => success.into(),
        Raises(1) => format!("{success} with a raise"),
        raises => format!("{success} with {raises}"),
    }
}

/// `14 vs Toughness 8 -2 AP: 8 over, Shaken and 2 Wounds`
pub fn impact(&Impact { total, toughness, pierced, result }: &Impact) -> Text {
    let ap = Modifiers::default().with(-i32::from(pierced), "AP");
    let over = format!("{} over, ", i32::from(total) - i32::from(toughness) + i32::from(pierced));
    let versus = Text::of(Tone::Strong, total).plain(format_args!(" damage vs Toughness {toughness}{ap}: "));
    match result {
        Injury::None => versus.dim("no effect"),
        Injury::Shaken => versus.plain(over).toned(Tone::Alert, "Shaken"),
        Injury::ShakenAgain => versus.bad("Shaken again, so 1 Wound"),
        Injury::Wounded(wounds) => versus.plain(over).bad(format_args!("Shaken and {wounds}")),
    }
}
