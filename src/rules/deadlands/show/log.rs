//! Events as lines of the log, with every die and modifier.

use super::panel;
use crate::{
    dice::Card,
    engine::{Beat, Id, Modifiers, Name, Names, Narrate, Side, Spending, Text, Tone},
    rules::deadlands::{
        Deadlands,
        model::{
            BestDie, ChipColour, ChipHolder, Deed, Event, Lasts, Loss, RaiseUse, Raises, SpentOn, Wounds,
            has_dead_mans_hand,
        },
    },
};

impl Narrate for Deadlands {
    fn narrate(event: &Event, names: &dyn Names) -> Text {
        let name = |id: &Id| names.name(*id);
        let then = |id: &Id| Text::indent().then(name(id));
        let whose = |hand: &ChipHolder| {
            if let ChipHolder::Of(id) = hand { name(id) } else { Text::of(Tone::Foe, "The Marshal") }
        };
        match event {
            Event::Points { who, points } => then(who).plain(" has ").accent(points),
            Event::Acts { who, cost, left } => Text::of(Tone::Dim, "► Action: ")
                .then(name(who))
                .dim(format_args!(" (pays {}, {} left)", cost.0, left.0)),
            Event::Passes(who) => name(who).plain(" passes for the rest of the round"),
            Event::Bead { who, bonus } => name(who).plain(" draws a bead: ").good(format_args!("{bonus:+}")),
            Event::Dealt { who, card } => then(who).plain(" draws ").card(*card),
            Event::BlackJoker { who, sleeved } => {
                let lost =
                    sleeved.map(|card| Text::new().plain(", and so is the sleeved ").card(card)).unwrap_or_default();
                then(who).plain(" draws ").card(Card::BLACK_JOKER).bad(": the action is lost").then(lost)
            }
            Event::Plays { who, card } => Text::of(Tone::Dim, "► Action: ").then(name(who)).plain(" on ").card(*card),
            Event::Sleeved { who, card } => name(who).plain(" sleeves ").card(*card),
            Event::Discards { who, card } => then(who).plain(" gives up ").card(*card),
            Event::Shuffled(side) => Text::new().plain(format_args!(
                "The {} deck is shuffled",
                if *side == Side::Party { "posse's" } else { "Marshal's" }
            )),

            Event::Rolled { who, deed, using, dice, tn } => attempt(*who, deed, using, names)
                .plain(" ")
                .then(best(dice))
                .then(verdict(deed, dice, tn.map(i32::from))),
            Event::ChipDie { sum, total, tn, .. } => Text::indent()
                .plain("Chip die ")
                .then(sum.text())
                .plain(", for ")
                .strong(total)
                .plain(tn.map(|tn| format!(" vs {tn}")).unwrap_or_default()),
            Event::Vamoosed { total, tn, raises } => Text::indent()
                .plain(format_args!("The attack's {total} vs {tn}: "))
                .then(outcome(*raises, "hit", "miss")),
            Event::Location { sum, spot, .. } => {
                Text::indent().plain("Location ").then(sum.text()).plain(": ").strong(spaced(spot))
            }
            Event::Raise { raise: RaiseUse::Die, .. } => Text::indent().plain("A raise adds a damage die"),
            Event::Raise { raise, location, spot, .. } => {
                Text::indent().plain(format_args!("A raise moves it {raise} to {location}: ")).strong(spaced(spot))
            }
            Event::Side { sum, track, .. } => {
                Text::indent().plain("Side ").then(sum.text()).plain(": ").strong(spaced(track))
            }
            Event::Tender { spot, dice, .. } => Text::indent()
                .plain(format_args!("The {spot}: {dice} more damage {}", if *dice == 1 { "die" } else { "dice" })),

            Event::Struck(who) => name(who).plain(" takes a hit"),
            Event::Strength(dice) => Text::indent().plain("Strength ").then(best(dice)),
            Event::DamageRolled { sum, armor, typed_for: Some(dice), .. } => Text::indent()
                .plain("Damage ")
                .then(sum.text())
                .dim(format_args!(" (typed for the {dice} that Armor {armor} leaves)")),
            Event::DamageRolled { sum, armor, .. } => Text::indent()
                .plain("Damage ")
                .then(sum.text())
                .then(Text::when(*armor > 0, Tone::Dim, format_args!(" (stepped down by Armor {armor})"))),
            Event::Hurt { who, track, total, light_armor, size, wounds, scattered } => {
                let working = format!(": {total}{} ÷ Size {size}: ", Modifiers::default().with(*light_armor, "armor"));
                then(who)
                    .plain(working)
                    .toned(if *wounds > Wounds(0) { Tone::Bad } else { Tone::Dim }, wounds)
                    .then(Text::when(!scattered, Tone::Plain, format_args!(" in the {}", spaced(track))))
            }
            Event::Wounded { who, fatal: true, .. } | Event::Dies(who) => then(who).bad(" dies"),
            Event::Drained { who, wind, most, wounds } => then(who)
                .plain(format_args!(" is at {wind} Wind, and each {most} below nothing wounds the guts: "))
                .bad(wounds),
            Event::Gasps { who, lost, now } => {
                then(who).plain(format_args!(" loses {lost} Wind")).dim(format_args!(" ({now} left)"))
            }
            Event::Wounded { who, track, level, name, .. } => {
                then(who).plain(format_args!("'s {}: ", spaced(track))).bad(name).dim(format_args!(" ({})", level.0))
            }
            Event::WindLost { who, sum, now } => {
                then(who).plain(" loses Wind ").then(sum.text()).dim(format_args!(" ({now} left)"))
            }
            Event::Bled { who, lost, now } => {
                name(who).warn(format_args!(" bleeds {lost} Wind")).dim(format_args!(" ({now} left)"))
            }
            Event::Winded(who) => then(who).bad(" is Winded"),
            Event::Stun { who, unconscious: true, .. } => then(who).bad(" is knocked out"),
            Event::Stun { who, stunned: true, .. } => then(who).plain(" is ").toned(Tone::Alert, "stunned"),
            Event::Stun { who, .. } => then(who).good(" is no longer stunned"),

            Event::Boosted { points, deed, dice, tn, .. } => Text::indent()
                .accent(points)
                .plain(", for ")
                .strong(dice.total())
                .then(verdict(deed, dice, tn.map(i32::from))),
            Event::Loaded { who, weapon, shots, actions_to_go: 0 } => {
                name(who).plain(format_args!(" loads {weapon}")).dim(format_args!(" ({shots})"))
            }
            Event::Loaded { who, weapon, actions_to_go, .. } => {
                name(who).plain(format_args!(" is loading {weapon}")).dim(format_args!(" ({actions_to_go} more to go)"))
            }
            Event::Reliability { who, weapon, sum, jams } => {
                let rolled = name(who).plain(format_args!("'s {weapon}: Reliability ")).then(sum.text());
                if *jams { rolled.plain(", and it ").bad("jams") } else { rolled }
            }
            Event::Unjammed(who, weapon) => then(who).plain(format_args!("'s {weapon} ")).good("works again"),
            Event::Drew { who, in_time: true } => then(who).good(" may fire on this action"),
            Event::Drew { who, .. } => then(who).plain(" only draws"),
            Event::Sprayed { hits, of } => Text::indent().strong(hits.0).plain(format_args!(" of {of} on target")),
            Event::PassesOver(who) => then(who).plain(" is prone, and ").strong("it passes over"),
            Event::Cover { sum, stops } => Text::indent()
                .plain("Cover ")
                .then(sum.text())
                .plain(": ")
                .strong(if *stops { "stopped" } else { "it goes through" }),
            Event::Stray { near, sum, hits } => Text::indent()
                .plain("A stray bullet ")
                .then(sum.text())
                .toned(if *hits { Tone::Bad } else { Tone::Plain }, if *hits { " hits " } else { " passes " })
                .then(name(near)),
            Event::Scattered { yards, o_clock } => Text::indent()
                .warn(format_args!("It lands {yards} yards off, at {o_clock} o'clock"))
                .plain(", and whoever is there takes the blast"),
            Event::Spread { who, sum } => then(who).plain(" is hit in this many places: ").then(sum.text()),
            Event::SetAside { total, armored, .. } => {
                let why = if *armored { "Armor or cover steps it down" } else { "the hit has fewer dice there" };
                Text::indent().plain(format_args!("The posted {total} damage is rolled again, since {why}"))
            }
            Event::Contest { other, raises: None, .. } => then(other).strong(" holds"),
            Event::Contest { actor, raises, .. } => then(actor).plain(" ").then(outcome(*raises, "wins", "")),
            Event::Unnerved(who) => Text::indent().toned(Tone::Alert, "Unnerved").plain(": ").then(names.names(who)),
            Event::Falters(who, Loss::Action) => then(who).warn(" loses an action"),
            Event::Falters(who, Loss::Turn) => then(who).warn(" loses the rest of the round"),
            Event::Scart { who, sum, name, penalty } => {
                let lasting =
                    penalty.map(|(penalty, lasts)| format!(", {penalty:+} {}", how_long(lasts))).unwrap_or_default();
                then(who).plain(": Scart ").then(sum.text()).plain(": ").bad(name).plain(lasting)
            }
            Event::Lowered { who, what, now } => {
                then(who).plain(format_args!("'s {what} ")).bad(format_args!("falls to {now} for good"))
            }
            Event::Healed { who, track, now } => then(who)
                .plain(format_args!("'s {}: ", spaced(track)))
                .good(now.as_ref().map_or("healed".into(), |now| format!("now {now}"))),
            Event::Staunched(who, track) => {
                then(who).plain(format_args!("'s {} ", spaced(track))).good("stops bleeding")
            }
            Event::Rested(who) => name(who).good(" has all their breath back"),
            Event::FreshCards { who, cards, hand } => {
                let title = hand.map(|hand| {
                    if has_dead_mans_hand(cards) { "the Dead Man's Hand".into() } else { hand.title().to_string() }
                });
                let cards = Text::join(cards.iter().map(|&card| Text::new().card(card)), " ");
                then(who).plain(" draws ").then(Text::join(
                    [cards, title.map(|title| Text::of(Tone::Strong, title)).unwrap_or_default()],
                    ": ",
                ))
            }
            Event::Backlash { who, sum } => then(who).bad(" suffers Backlash ").then(sum.text()),
            Event::HexEnds { who, name: hex, works: false, .. } => {
                then(who).plain(format_args!("'s {hex} ")).strong("fails")
            }
            Event::HexEnds { who, name: hex, on, .. } => {
                let on = on.as_ref().map(|on| Text::new().plain(" on ").then(name(on))).unwrap_or_default();
                then(who).plain(format_args!("'s {hex} ")).good("works").then(on)
            }
            Event::Rises(who, true) => then(who).warn(" comes back Harrowed"),
            Event::Rises(who, false) => then(who).plain(" stays dead"),

            Event::ChipSpent { hand, colour, on } => {
                let bought = match on {
                    SpentOn::Die => " on a die".into(),
                    SpentOn::Reroll => " on a reroll".into(),
                    SpentOn::Wounds(wounds) => format!(" to cancel {wounds}"),
                    SpentOn::Wind(wind) => format!(" to regain {wind} Wind"),
                };
                whose(hand).plain(" spends ").then(chip(*colour)).plain(bought)
            }
            Event::ChipDrawn { hand, colour: Some(colour) } => whose(hand).plain(" draws ").then(chip(*colour)),
            Event::ChipDrawn { hand, colour: None } => whose(hand).plain(" finds the Fate Pot empty"),
            Event::MarshalsChips(chips) => whose(&ChipHolder::Marshal).plain(" holds ").then(panel::chips(chips)),
        }
    }

    fn beats(event: &Event) -> Vec<Beat> {
        let left = |who: &Id, state: &str| vec![Beat::Left { who: *who, state: Text::of(Tone::Bad, state) }];
        let judged =
            |dice: &BestDie, tn: Option<i16>| Beat::Judged { hits: dice.against(tn.unwrap_or(0).into()).is_some() };
        match event {
            Event::Rolled { who, deed: Deed::Attacks { target, .. }, dice, tn, .. } => {
                vec![Beat::Attack { by: *who, target: *target }, judged(dice, *tn)]
            }
            Event::Boosted { deed: Deed::Attacks { .. }, dice, tn, .. } => vec![judged(dice, *tn)],
            Event::ChipDie { attacking: true, total, tn, .. } => vec![Beat::Judged { hits: *total >= tn.unwrap_or(0) }],
            Event::Vamoosed { raises, .. } => vec![Beat::Judged { hits: raises.is_some() }],
            Event::ChipSpent { hand, on: SpentOn::Reroll, .. } => vec![Beat::Reroll(hand.owner())],
            Event::Hurt { who, wounds, .. } => {
                vec![Beat::Count { who: *who, amount: wounds.0.into(), what: ["wound", "wounds"] }]
            }
            Event::ChipSpent { on: SpentOn::Wounds(wounds), .. } => vec![Beat::Cancels(wounds.0.into())],
            Event::WindLost { who, sum, .. } => vec![Beat::Count { who: *who, amount: sum.total(), what: ["Wind"; 2] }],
            Event::Wounded { who, fatal: true, .. } => left(who, "dead"),
            Event::Winded(who) => left(who, "Winded"),
            Event::Stun { who, unconscious: true, .. } => left(who, "knocked out"),
            Event::Location { .. } | Event::Raise { .. } | Event::Side { .. } | Event::Tender { .. } => {
                vec![Beat::Working]
            }
            Event::Strength(_) | Event::DamageRolled { .. } | Event::Rolled { deed: Deed::ResistsStun, .. } => {
                vec![Beat::Working]
            }
            Event::Acts { .. } | Event::Plays { .. } => vec![Beat::Working],
            Event::Rolled { deed: Deed::Vamooses, .. } => Vec::new(),
            Event::Rolled { .. } | Event::Struck(_) => vec![Beat::Break],
            _ => Vec::new(),
        }
    }

    fn spending(event: &Event) -> Option<Spending> {
        let Event::ChipSpent { hand, colour, .. } = *event else { return None };
        let what = match colour {
            ChipColour::White => ["white chip", "white chips"],
            ChipColour::Red => ["red chip", "red chips"],
            ChipColour::Blue => ["blue chip", "blue chips"],
            ChipColour::Legend => ["Legend chip", "Legend chips"],
        };
        Some(Spending { who: hand.owner(), what, amount: 1 })
    }
}

pub fn spaced(word: impl ToString) -> String {
    word.to_string().replace('-', " ")
}

fn how_long(lasts: Lasts) -> &'static str {
    match lasts {
        Lasts::Fight => "for the fight",
        Lasts::Round => "for the round",
        Lasts::UntilGuts => "until they pass guts",
    }
}

fn chip(colour: ChipColour) -> Text {
    Text::of(panel::tone(colour), format_args!("a {colour} chip"))
}

/// Words what a roll is for, as in `Luz attacks Rustler 1 (Carbine): Shootin'`.
pub fn attempt(who: Id, deed: &Deed, using: &Name, names: &dyn Names) -> Text {
    let who = names.name(who);
    let what = match deed {
        Deed::Rolls => who,
        Deed::Attacks { target, weapon } => {
            who.plain(" attacks ").then(names.name(*target)).dim(format_args!(" ({weapon})"))
        }
        Deed::Vamooses => who.plain(" vamooses"),
        Deed::ResistsStun => who.plain(" checks for stun"),
        Deed::Recovers => who.plain(" tries to recover"),
        Deed::Casts(hex) => who.plain(format_args!(" casts {hex}")),
        Deed::Tries { what, on } => {
            Text::join([who.plain(" ").plain(what), on.map(|on| names.name(on)).unwrap_or_default()], " ")
        }
    };
    what.plain(format_args!(": {}{}", using.capitalised(), if using.ends_with("in") { "'" } else { "" }))
}

fn best(dice: &BestDie) -> Text {
    let thrown = dice.throws.iter().next().is_some();
    let shown =
        if thrown { Text::new().plain(format_args!("{} → ", dice.throws)) } else { Text::of(Tone::Dim, "rolled ") };
    shown
        .plain(dice.shown.as_ref().map(|shown| shown.working()).unwrap_or_default())
        .then(Text::when(!dice.modifiers.is_empty(), Tone::Plain, format_args!("{}{} = ", dice.best, dice.modifiers)))
        .strong(dice.total())
}

/// Words a roll's result, as in ` vs 7: hit with 2 raises`.
pub fn verdict(deed: &Deed, dice: &BestDie, tn: Option<i32>) -> Text {
    let (success, failure) =
        if matches!(deed, Deed::Attacks { .. }) { ("hit", "miss") } else { ("success", "failure") };
    match tn {
        _ if dice.bust => Text::new().plain(": ").bad("bust"),
        Some(tn) => Text::new().plain(format_args!(" vs {tn}: ")).then(outcome(dice.against(tn), success, failure)),
        None => Text::new(),
    }
}

fn outcome(raises: Option<Raises>, success: &str, failure: &str) -> Text {
    match raises {
        None => Text::of(Tone::Strong, failure),
        Some(Raises(0)) => Text::of(Tone::Good, success),
        Some(raises) => Text::of(Tone::Good, format_args!("{success} with {raises}")),
    }
}
