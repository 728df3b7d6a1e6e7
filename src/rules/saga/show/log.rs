//! Events as lines of the log, with every die and modifier.

use super::effects::{ending, gist, resisted_by, skill_title};
use crate::{
    engine::{Beat, Id, Names, Narrate, Purse, Spending, Text, Tone},
    rules::saga::{
        Saga,
        model::{AttackResult, DamageShare, Deed, Event, Impact, SpentOn, TrackStep, WeaponCondition},
    },
};

/// A d8 picks one of these, as the attacker sees it.
const DIRECTIONS: [&str; 8] = [
    "further on",
    "further and right",
    "to the right",
    "nearer and right",
    "nearer",
    "nearer and left",
    "to the left",
    "further and left",
];

impl Narrate for Saga {
    fn narrate(event: &Event, names: &dyn Names) -> Text {
        let name = |id: &Id| names.name(*id);
        let then = |id: &Id| Text::indent().then(name(id));
        match event {
            Event::Surprised(who) => Text::new().plain("Caught unaware: ").then(names.names(who)),
            Event::SurpriseRound => {
                Text::of(Tone::Accent, "Surprise round").plain(": only the aware act, with one action")
            }
            Event::Placed(who, count) => names.names(who).plain(": initiative ").strong(count),
            Event::Delays(who) => names.names(who).plain(": ").accent("delaying"),
            Event::Acted(who, action) => name(who).plain(format_args!(" takes a {action} action")),

            Event::Rolled { who, deed, sum } => attempt(*who, deed, names).plain(" ").then(sum.text()),
            Event::Checked { success: true, decided: true, .. } => {
                Text::indent().good("A critical success, which beats any DC")
            }
            Event::Checked { decided: true, .. } => Text::indent().bad("It fails"),
            Event::Checked { total, dc: None, .. } => Text::indent().plain("Result ").strong(total),
            Event::Checked { total, dc: Some(dc), success, .. } => {
                let versus = Text::indent().strong(total).plain(format_args!(" vs DC {dc}: "));
                if *success { versus.good("success") } else { versus.strong("failure") }
            }
            Event::Landed { target, total, natural, reflex, landing } => {
                let versus = match natural {
                    Some(face) => then(target).plain(format_args!(": a natural {face}, ")),
                    None => then(target).plain(": ").strong(total).plain(format_args!(" vs Reflex {reflex}, ")),
                };
                match landing {
                    AttackResult::Miss => versus.strong("miss"),
                    AttackResult::Half => versus.strong("miss").plain(", for half damage"),
                    AttackResult::Hit => versus.good("hit"),
                    AttackResult::Critical => versus.good("critical hit"),
                }
            }
            Event::Error(text) => Text::indent().warn(text),
            Event::Bystander { victim, sum } => {
                Text::indent().plain("Bystander ").then(sum.text()).plain(": ").then(name(victim))
            }
            Event::Scenery => Text::indent().plain("Nobody is adjacent, so it hits the scenery"),
            Event::Weapon { who, weapon, condition } => {
                let tone = if *condition == WeaponCondition::Ready { Tone::Good } else { Tone::Warn };
                then(who).plain(format_args!("'s {weapon} is ")).toned(tone, condition)
            }

            Event::Struck(who) => name(who).plain(" takes a hit"),
            Event::DamageRolled { sum, .. } => Text::indent().plain("Damage ").then(sum.text()),
            Event::Hurt(impact) => then(&impact.blow.target).plain(": ").then(hurt(impact)),
            Event::Shields { who, now } => then(who).plain(format_args!("'s shields fall to {now}")),
            Event::Track { who, step: TrackStep::UNCONSCIOUS, .. } => then(who).bad(" falls unconscious"),
            Event::Track { who, step, worse } => {
                let (tone, way) = if *worse { (Tone::Bad, "down") } else { (Tone::Good, "up") };
                then(who).toned(tone, format_args!(" moves {way} the track")).plain(format_args!(
                    " to step {} ({})",
                    step.0,
                    step.penalty()
                ))
            }
            Event::Died(who) => then(who).bad(" dies"),
            Event::Spared(who) => then(who).warn(" is alive, and unconscious"),

            Event::Healing(sum) => Text::new().plain("Healing ").then(sum.text()),
            Event::HealingDoubled { fortitude } => {
                Text::indent().plain(format_args!("That beats Fortitude {fortitude}: ")).good("doubled")
            }
            Event::Healed { who, gained, now } => {
                then(who).good(format_args!(" regains {gained}")).dim(format_args!(" (now {})", now.0))
            }
            Event::SecondWind { who, quarter, constitution } => name(who).plain(format_args!(
                " catches a second wind: the greater of {quarter} (a quarter) and Con {constitution}"
            )),
            Event::Recovers { who, swifts } => name(who).plain(format_args!(" recovers, with {swifts} swift actions")),

            Event::Spent { from, dice, on, left } => purse(*from, names)
                .plain(" spends ")
                .accent(dice)
                .plain(bought(*on))
                .dim(format_args!(" ({} left)", left.0)),
            Event::Gained { to, awarded, now } => {
                let verb = if *awarded { " is awarded " } else { " gets back " };
                purse(*to, names).plain(verb).accent("an Action Die").dim(format_args!(" (now {})", now.0))
            }
            Event::ActionDice { sum, .. } => Text::indent().plain("Action Dice ").then(sum.text()),
            Event::ForceDice { throws, best, .. } => {
                let thrown = Text::when(throws.iter().next().is_some(), Tone::Plain, format_args!("{throws} → "));
                Text::indent().plain("Force ").then(thrown).strong(format_args!("{best:+}"))
            }
            Event::ForceRecovered { who, now } => {
                name(who).plain(" recovers a Force Point").dim(format_args!(" (now {})", now.0))
            }
            Event::Guarded { who, bonus, rounds } => {
                then(who).good(format_args!(" has {bonus:+} to defenses")).plain(format_args!(" for {rounds}"))
            }
            Event::GuardEnded(who) => then(who).plain("'s defense boost ").warn("runs out"),
            Event::GmPool(dice) => Text::new().plain("The GM has ").accent(dice),

            Event::Uses { who, name: what, on, left } => {
                let on = if on.is_empty() { Text::new() } else { Text::new().plain(" on ").then(names.names(on)) };
                name(who)
                    .plain(" uses ")
                    .strong(what)
                    .then(on)
                    .dim(left.map(|left| format!(" ({left} left)")).unwrap_or_default())
            }
            Event::Reached { target, total, against, defense, exceeds, hit } => {
                let strictly = if *exceeds { " (to exceed)" } else { "" };
                let versus = then(target)
                    .plain(": ")
                    .strong(total)
                    .plain(format_args!(" vs {} {defense}{strictly}, ", resisted_by(*against)));
                if *hit { versus.good("hit") } else { versus.strong("miss") }
            }
            Event::Stopped { who, by, wholly } => {
                Text::indent().strong(by).good(if *wholly { " spares " } else { " halves it for " }).then(name(who))
            }
            Event::Affected { who, name, amounts, ends } => {
                let amounts = amounts.iter().map(|&(quantity, amount)| (quantity, amount.into()));
                let gist = Text::join(
                    [Text::of(Tone::Strong, name), Text::new().plain(gist(amounts)), Text::new().plain(ending(*ends))],
                    ", ",
                );
                Text::indent().then(names.names(who)).plain(": ").then(gist)
            }
            Event::BonusHitPoints(who, points) => then(who).good(format_args!(" gains {} bonus hit points", points.0)),
            Event::Drained { who, lost, now } => {
                then(who).warn(format_args!(" gives up {lost}")).dim(format_args!(" (now {})", now.0))
            }
            Event::Regained(who, None) => name(who).good(" regains all their Force powers"),
            Event::Regained(who, Some(power)) => name(who).good(format_args!(" regains a use of {power}")),
            Event::DarkSide(who, score) => then(who).warn(format_args!("'s Dark Side Score is {score}")),
            Event::Provokes(who, foes) => Text::indent()
                .then(names.names(foes))
                .accent(" may attack ")
                .then(name(who))
                .plain(" for free, if adjacent"),
            Event::Reloaded(who, weapon) => name(who).plain(format_args!(" reloads {weapon}")),
            Event::StandsUp(who) => name(who).plain(" stands up"),
            Event::Scattered { sum, squares } => {
                let way = usize::try_from(sum.total() - 1).ok().and_then(|place| DIRECTIONS.get(place)).unwrap_or(&"");
                let distance = if *squares == 1 { "1 square".into() } else { format!("{squares} squares") };
                Text::indent()
                    .plain("Direction ")
                    .then(sum.text())
                    .plain(": ")
                    .warn(format_args!("{distance} {way}"))
                    .plain("; amend the attack if that changes who is in it")
            }
        }
    }

    fn beats(event: &Event) -> Vec<Beat> {
        let left = |who: &Id, state: &str| Beat::Left { who: *who, state: Text::of(Tone::Bad, state) };
        let beat = match event {
            Event::Rolled { who, deed: Deed::Attack { targets, .. }, .. } => {
                targets.first().map_or(Beat::Break, |&target| Beat::Attack { by: *who, target })
            }
            Event::Landed { target, landing: AttackResult::Hit | AttackResult::Critical, .. } => Beat::Hits(*target),
            Event::Hurt(impact) => {
                let what = [if impact.blow.stun { "stun damage" } else { "damage" }; 2];
                Beat::Count { who: impact.blow.target, amount: impact.through.into(), what }
            }
            Event::Track { who, step: TrackStep::UNCONSCIOUS, .. } | Event::Spared(who) => left(who, "unconscious"),
            Event::Track { who, step, worse: true } => left(who, &format!("down the track to {}", step.penalty())),
            Event::Died(who) => left(who, "dead"),
            Event::Landed { .. } | Event::DamageRolled { .. } => Beat::Working,
            Event::Rolled { .. } | Event::Struck(_) => Beat::Break,
            _ => return Vec::new(),
        };
        vec![beat]
    }

    fn spending(event: &Event) -> Option<Spending> {
        let Event::Spent { from, dice, ref on, .. } = *event else { return None };
        let what = match on {
            SpentOn::Force(_) => ["Action Die as a Force Point", "Action Dice as Force Points"],
            _ => ["Action Die", "Action Dice"],
        };
        Some(Spending { who: from.owner(), what, amount: dice.0 })
    }
}

pub fn purse(purse: Purse, names: &dyn Names) -> Text {
    if let Purse::Of(id) = purse { names.name(id) } else { Text::of(Tone::Foe, "The GM") }
}

fn bought(on: SpentOn) -> String {
    match on {
        SpentOn::Boost => " on the roll".into(),
        SpentOn::Damage => " on the damage".into(),
        SpentOn::Guard => " on defenses".into(),
        SpentOn::Force(left) => format!(" as a Force Point, leaving {} this level", left.0),
        SpentOn::Threat => " on the threat".into(),
        SpentOn::Error => " on the error".into(),
        SpentOn::Heal => " on healing".into(),
        SpentOn::Recover => " on a condition".into(),
        SpentOn::Request => " on a request check".into(),
        SpentOn::HailMary => " on a Hail Mary: one skill check untrained".into(),
    }
}

/// Words what a d20 is rolled for, as in `Dara attacks Thug (Blaster):`.
pub fn attempt(who: Id, deed: &Deed, names: &dyn Names) -> Text {
    match deed {
        Deed::Skill(skill) => names.name(who).plain(": ").plain(skill.as_ref().map_or("check".into(), skill_title)),
        Deed::Resist => names.name(who).plain(": Grapple"),
        Deed::Force => names.name(who).plain(": Use the Force"),
        Deed::Attack { targets, weapon } => {
            names.name(who).plain(" attacks ").then(names.names(targets)).dim(format_args!(" ({weapon})")).plain(":")
        }
        Deed::Initiative(members) => names.names(members).plain(": initiative"),
        Deed::Crisis => names.name(who).plain(" has been down for ten rounds:"),
    }
}

/// Words a blow's working, as in `13 ×2 -2 DR = 24 damage, 30 hp left; reaches threshold 17`.
fn hurt(impact: &Impact) -> Text {
    let Impact { blow, protection, through, threshold, hp_left, cushioned } = impact;
    let share = match blow.share {
        DamageShare::Full => "",
        DamageShare::Double => " ×2",
        DamageShare::Triple => " ×3",
        DamageShare::Half | DamageShare::Splash => " halved",
    };
    let working = if share.is_empty() && protection.is_empty() {
        String::new()
    } else {
        format!("{}{share}{protection} = ", blow.rolled)
    };
    let kind = match (blow.stun, blow.nature.ion) {
        (true, _) => " stun damage (half counts)",
        (_, true) => " ion damage (half counts)",
        _ => " damage",
    };
    let kind =
        if cushioned.0 > 0 { format!("{kind}, {} of it from bonus hit points", cushioned.0) } else { kind.into() };
    let line = Text::new().plain(working).strong(through).plain(format_args!("{kind}, {hp_left} left"));
    if impact.reaches_threshold() {
        line.plain("; ").bad(format_args!("reaches threshold {threshold}"))
    } else {
        line.dim(format_args!("; under threshold {threshold}"))
    }
}
