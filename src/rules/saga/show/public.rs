//! What the players see and are told. Whatever is not listed here is secret.

use crate::{
    engine::{
        Disclose, Id, Procedure, Purse, Text, Tone,
        players::{Awaited, Disclosure, PublicLine, Reading, VisibleState},
    },
    rules::saga::{
        Saga,
        model::{Ask, AttackResult, Combatant, Deed, Defense, Event, TrackStep},
    },
};

impl Disclose for Saga {
    fn disclose(event: &Event) -> Disclosure {
        let own = |who: &Id, words| Disclosure::own(*who).or(PublicLine::of(*who).says(words));
        match event {
            Event::Surprised(_) | Event::Delays(_) | Event::Acted(..) | Event::Struck(_) => Disclosure::whole(),
            Event::Weapon { .. }
            | Event::Died(_)
            | Event::Spared(_)
            | Event::Track { step: TrackStep::UNCONSCIOUS, .. } => Disclosure::whole(),
            Event::Rolled { who, deed: Deed::Attack { targets, weapon }, .. } => {
                Disclosure::own(*who).or(PublicLine::attack(*who, targets, weapon)).opening()
            }
            // A foe's roll is secret, but what comes of it belongs to the use that the players have seen.
            Event::Rolled { who, deed: Deed::Force, .. } => Disclosure::own(*who),
            Event::Rolled { who, deed: Deed::Resist, .. } => own(who, " tries to resist").opening(),
            Event::Rolled { who, .. } => Disclosure::own(*who).opening(),
            Event::Checked { dc: Some(_), success, .. } => {
                Disclosure::from(PublicLine::default().says(if *success { "  Success" } else { "  Failure" }))
                    .following()
            }
            Event::Landed { target, landing, .. } => {
                let (tone, words) = match landing {
                    AttackResult::Miss => (Tone::Plain, "miss"),
                    AttackResult::Half => (Tone::Plain, "miss, for half damage"),
                    AttackResult::Hit => (Tone::Good, "hit"),
                    AttackResult::Critical => (Tone::Good, "critical hit"),
                };
                Disclosure::from(PublicLine::then(*target).says(": ").toned(tone, words)).following()
            }
            Event::DamageRolled { by, .. } => Disclosure::attackers(*by),
            Event::Error(_) | Event::Scenery => Disclosure::whole().following(),
            Event::Hurt(impact) => {
                let who = impact.blow.target;
                Disclosure::own(who).or(PublicLine::then(who).says(if impact.through > 0 {
                    " is hurt"
                } else {
                    " is unharmed"
                }))
            }
            Event::Track { who, worse, .. } => {
                Disclosure::own(*who).or(PublicLine::then(*who).says(if *worse { " reels" } else { " steadies" }))
            }
            Event::Healed { who, .. } => {
                Disclosure::own(*who).or(PublicLine::then(*who).toned(Tone::Good, " is healed"))
            }
            Event::Uses { who, name, on, .. } => {
                let line = PublicLine::of(*who).says(" uses ").thing(name);
                Disclosure::own(*who).or(if on.is_empty() { line } else { line.says(" on ").who(on) }).opening()
            }
            Event::Reached { target, hit, .. } => {
                Disclosure::from(PublicLine::then(*target).says(if *hit { " is affected" } else { " resists" }))
                    .following()
            }
            Event::Stopped { .. } | Event::Scattered { .. } => Disclosure::whole().following(),
            Event::Reloaded(..) | Event::StandsUp(_) => Disclosure::whole(),
            Event::Affected { who, name, .. } => {
                Disclosure::each(who.iter().map(|&id| PublicLine::then(id).says(": ").thing(name)))
            }
            Event::BonusHitPoints(who, _)
            | Event::Drained { who, .. }
            | Event::Regained(who, _)
            | Event::DarkSide(who, _) => Disclosure::own(*who),
            Event::ActionDice { by: Some(who), .. } | Event::ForceDice { by: Some(who), .. } => Disclosure::own(*who),
            Event::SecondWind { who, .. } => own(who, " catches a second wind"),
            Event::Recovers { who, .. } => own(who, " recovers"),
            Event::Shields { who, .. }
            | Event::Spent { from: Purse::Of(who), .. }
            | Event::Gained { to: Purse::Of(who), .. }
            | Event::ForceRecovered { who, .. }
            | Event::Guarded { who, .. }
            | Event::GuardEnded(who) => Disclosure::own(*who),
            _ => Disclosure::secret(),
        }
    }

    fn readings(&self, hero: &Combatant) -> Vec<Reading> {
        let character = &hero.stats;
        let sheet = &character.sheet;
        let hp = Text::new().gauge(character.hp.get(), sheet.most_hp().get(), 4).plain(" ");
        let track = Text::when(character.step > TrackStep::NORMAL, Tone::Bad, character.step.penalty());
        let dice = Text::of(Tone::Accent, format_args!("{}{}", character.action_dice.0, hero.action_die()));
        vec![
            Reading::vital(
                "Hit points",
                "",
                hp.plain(character.hp.0).then(Text::stat("/", sheet.most_hp().0, sheet.most_hp.is_some())),
            ),
            Reading::vital("Track", "", track),
            Reading::vital("Action Dice", "AD", dice.warn(if sheet.level.is_some() { "" } else { "?" })),
            Reading::vital("Force Points", "FP", Text::of(Tone::Accent, character.force_points.0)),
            Reading::vital("Powers", "", super::panel::suite(character)),
            Reading::minor("Reflex", self.defense(hero, Defense::Reflex), sheet.reflex.is_some()),
            Reading::minor("Fortitude", self.defense(hero, Defense::Fortitude), sheet.fortitude.is_some()),
            Reading::minor("Will", self.defense(hero, Defense::Will), sheet.will.is_some()),
        ]
    }

    fn awaited_at(&self, ask: &Ask) -> Option<Awaited> {
        let about = self.describe(ask).about;
        let (who, what) = match ask {
            Ask::Damage(hit) => (hit.by?, "their damage"),
            Ask::BoostDamage(hit, _) => (hit.by?, "whether to boost their damage"),
            Ask::Boost(_) => (about, "whether to boost their roll"),
            Ask::Initiatives => (about, "whether to boost initiative"),
            Ask::React(_) | Ask::Negate(_) => (about, "whether to react"),
            Ask::Redirect { .. } => (about, "whether to redirect the shot"),
            Ask::Death(_) => (about, "whether to spend a Force Point to live"),
            Ask::Error(roll) => (self.error_payer(roll)?.owner()?, "whether to spend dice on an error"),
            Ask::Adjacent(..) | Ask::Bystander(..) | Ask::Direction(..) => return None,
            _ => (about, "their roll"),
        };
        Some(Awaited { who, what })
    }

    fn visible_states(one: &Combatant) -> Vec<VisibleState> {
        let hp = one.stats.hp.get();
        let most = one.stats.sheet.most_hp().get();
        let visible_states = [
            VisibleState::first(Tone::Bad, [(hp * 2 <= most, "badly hurt"), (hp < most, "hurt")]),
            VisibleState::first(Tone::Warn, [(one.stats.step > TrackStep::NORMAL, "reeling")]),
        ];
        visible_states.into_iter().flatten().collect()
    }
}
