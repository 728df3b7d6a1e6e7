//! How someone stands: a word for each state, and a line on its cause and its end.

use crate::{
    engine::{Names, Rules, Text, Tone},
    rules::savage::{
        Savage,
        model::{Actions, Cause, Fatigue, Health, State, TimedState},
        play::current::Current,
    },
};

pub fn origin(cause: Cause) -> &'static str {
    match cause {
        Cause::Gm => "marked",
        Cause::Test => "Test",
        Cause::WildAttack => "Wild Attack",
        Cause::Stun => "after Stun",
    }
}

/// For the log, where it is said once.
pub fn ending(turns: u8) -> String {
    match turns {
        0 => "through this turn".into(),
        1 => "through their next turn".into(),
        turns => format!("through their next {turns} turns"),
    }
}

/// Most urgent first. What a worse state implies is left to [`details`].
pub fn tags(game: &Savage, now: Current) -> Vec<Text> {
    let (one, fighter, round) = (now.one, &now.one.stats, game.table.round);
    let health = match fighter.health {
        Health::Up => Text::new(),
        Health::Dead => Text::of(Tone::Bad, "DEAD"),
        Health::BleedingOut => Text::of(Tone::Bad, "BLEEDING OUT"),
        _ if !one.is_wild() => return vec![Text::of(Tone::Bad, "out")],
        Health::Stable(Some(hours)) => Text::of(Tone::Bad, "INCAPACITATED").dim(format_args!(" for {hours}")),
        _ => Text::of(Tone::Bad, "INCAPACITATED"),
    };
    let (declared, stance) = (fighter.turn.declared, fighter.stance);
    let alarm =
        |state: State| if now.is(state) { Text::of(Tone::Alert, state.title().to_uppercase()) } else { Text::new() };
    let timed = |lapse: TimedState| {
        now.timed(lapse).next().map(|_| Text::of(Tone::Warn, State::from(lapse).title())).unwrap_or_default()
    };
    let states = [
        health,
        alarm(State::Stunned),
        alarm(State::Shaken),
        alarm(State::Bound),
        alarm(State::Entangled),
        alarm(State::Surprised),
        Text::when(fighter.hold, Tone::Accent, "HOLD"),
        timed(TimedState::Distracted),
        timed(TimedState::Vulnerable),
        Text::when(fighter.states.prone && !fighter.states.stunned, Tone::Warn, "Prone"),
        Text::when(fighter.fatigue > Fatigue(0), Tone::Warn, format_args!("Fatigue {}", fighter.fatigue.penalty())),
        Text::when(game.has_joker(one.id) && one.is_standing(), Tone::Good, "Joker +2"),
        Text::when(stance.defending, Tone::Good, "Defend"),
        Text::when(stance.aim.is_some(), Tone::Good, "Aim"),
        Text::when(stance.support != 0, Tone::Good, format_args!("Support {:+}", stance.support_bonus())),
        Text::when(stance.convinced, Tone::Good, "Conviction"),
        Text::when(
            declared > Actions(1),
            Tone::Warn,
            format_args!("{declared} {}", fighter.turn.multi_action_penalty()),
        ),
        Text::when(fighter.ran, Tone::Warn, "ran -2"),
        Text::when(fighter.turn.is_spent() && one.group.is_some() && one.is_standing(), Tone::Dim, "acted"),
    ];
    let held = game
        .tactics
        .iter()
        .filter(|spare| spare.who == one.id)
        .map(|spare| Text::of(Tone::Dim, "to hand ").card(spare.card));
    let own = one.effects.iter().map(|effect| match effect.subject(one.id) {
        on if on != one.id => effect.tag(round).dim(format_args!(" → {}", game.roster().name(on))),
        _ => effect.tag(round),
    });
    let received = game.roster().effects_on(one.id).filter(|(caster, _)| *caster != one.id);
    states
        .into_iter()
        .filter(|tag| !tag.is_empty())
        .chain(held)
        .chain(own)
        .chain(received.map(|(_, effect)| effect.tag(round)))
        .collect()
}

pub fn details(game: &Savage, now: Current) -> Vec<Text> {
    let fighter = &now.one.stats;
    if !fighter.takes_turns() {
        return Vec::new();
    }
    let line = |what: &str, why: &str| Text::of(Tone::Warn, what).dim(format_args!(" {why}"));
    let until = [
        (State::Stunned, "until Vigor at turn start"),
        (State::Bound, "until they break free"),
        (State::Entangled, "until they break free"),
        (State::Surprised, "with no card in round 1"),
    ];
    let mut lines: Vec<_> =
        until.iter().filter(|(state, _)| now.is(*state)).map(|(state, why)| line(&state.title(), why)).collect();
    for lapse in [TimedState::Distracted, TimedState::Vulnerable] {
        let implied = now.implied_by(lapse).map(|state| format!("while {}", state.title()));
        // Outside their turn, one that is due ends with the next that they take.
        let timed = now.timed(lapse).map(|(cause, turns)| match turns.max((!game.is_acting(now.one.id)).into()) {
            0 => format!("({}) this turn", origin(cause)),
            1 => format!("({}) thru next turn", origin(cause)),
            turns => format!("({}) {turns} more turns", origin(cause)),
        });
        let causes: Vec<_> = implied.chain(timed).collect();
        lines.extend((!causes.is_empty()).then(|| line(&State::from(lapse).title(), &causes.join(", "))));
    }
    let bonuses = now.bonuses().filter(|(_, bonus)| !bonus.is_empty());
    lines.extend(bonuses.map(|(name, bonus)| Text::of(Tone::Good, name).dim(format_args!(" {bonus}"))));
    lines.extend(
        fighter.injuries.iter().map(|injury| line("Injury", &format!("{}, {}", injury.kind.describe(), injury.lasts))),
    );
    lines
}
