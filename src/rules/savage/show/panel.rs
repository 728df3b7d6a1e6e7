//! The header's figures, the queue, and one combatant at a glance.

use super::{chase, conditions};
use crate::{
    engine::{Id, Namer, Panel, Present, Progress, Rules, Section, Slot, Summary, Text, Token, Tone, Track, Turn},
    rules::savage::{
        Savage,
        model::{Combatant, Fighter, PowerPoints, Stat, Weapon},
        play::current::Current,
    },
};

impl Present for Savage {
    fn status(&self) -> Vec<Text> {
        let deck =
            Text::stat("deck ", self.deck.left(), true).accent(if self.deck.joker_is_out() { " ↻" } else { "" });
        let pool = Text::of(Tone::Dim, "GM ").tokens(self.gm_bennies.0);
        super::drama::status(self).into_iter().chain(self.chase.iter().map(chase::status)).chain([pool, deck]).collect()
    }

    fn forgone(&self) -> Option<String> {
        let could_hold = |one: &&Combatant| one.can_act() && !one.stats.hold && !one.stats.turn.is_spent();
        let one = self.acting().filter(could_hold).find(|one| self.has_joker(one.id))?;
        Some(format!("{} had a Joker, which could be held to act at any time", one.name))
    }

    fn queue(&self) -> Vec<Slot> {
        let roster = self.roster();
        let token = |card: Option<_>| card.map_or(Token::None, Token::Card);
        let mut slots = Vec::new();
        for (progress, place) in self.order.places() {
            let progress = if progress == Progress::Acting && !place.begun { Progress::Waiting } else { progress };
            let mut members: Vec<_> =
                place.members.iter().copied().filter(|&id| roster.is(id, |one| !one.stats.hold && !one.away)).collect();
            // Whoever falls during their own turn still has it.
            if progress != Progress::Acting || members.iter().any(|&id| roster.is(id, |one| one.stats.takes_turns())) {
                members.retain(|&id| {
                    roster.is(id, |one| one.stats.takes_turns() && (progress == Progress::Acting || !one.has_escaped()))
                });
            }
            let remark = match progress {
                Progress::Acting => acting_remark(self),
                Progress::Waiting if place.begun && self.anyone_acted => Text::of(Tone::Warn, "interrupted"),
                _ => Text::new(),
            };
            slots.push(Slot { token: token(place.rank), members, progress, remark });
        }
        let holders: Vec<_> = roster.iter().filter(|one| one.stats.hold).collect();
        slots.extend(holders.chunk_by(|a, b| self.unit_of(a) == self.unit_of(b)).map(|unit| Slot {
            token: token(unit.first().and_then(|one| self.card_of(one.id))),
            members: unit.iter().map(|one| one.id).collect(),
            progress: Progress::Held,
            remark: Text::new(),
        }));
        slots.retain(|slot| !slot.members.is_empty());
        slots
    }

    fn track(&self, name: Namer) -> Track {
        chase::track(self, name)
    }

    fn order(&self) -> Vec<Id> {
        self.order.members().collect()
    }

    fn actor(&self, preferred: Option<Id>) -> Option<Id> {
        self.next_to_act(preferred)
    }

    fn summary(&self, one: &Combatant) -> Summary {
        let now = self.seen(one);
        let brief = Text::join(gauges(&one.stats), " ");
        let summary = Summary::new(brief, defences(now, "P", "T", " "), conditions::tags(self, now));
        Summary { badge: Text::when(one.is_wild(), Tone::Accent, "★"), ..summary }
    }

    fn panel(&self, one: &Combatant) -> Panel {
        if let Some(vehicle) = &one.stats.sheet.vehicle {
            return super::vehicle::panel(self, one, vehicle);
        }
        let (fighter, now, [wounds, bennies]) = (&one.stats, self.seen(one), gauges(&one.stats));
        let penalty = match now.wound_penalty() {
            0 => "   ".into(),
            penalty => format!(" {penalty}"),
        };
        let named = |name: &str, gauge: &Text| {
            if gauge.is_empty() { Text::new() } else { Text::of(Tone::Dim, name).then(gauge.clone()) }
        };
        let vitals = [
            named("Wounds ", &wounds).bad(if wounds.is_empty() { "" } else { &penalty }),
            named("Bennies ", &bennies),
            Text::when(fighter.conviction.0 > 0, Tone::Accent, format_args!("C{}", fighter.conviction.0)),
        ];
        let pace = Text::stat("Pace ", now.pace(), true);
        let held = one.wielded().map(weapon).unwrap_or_default();
        let conviction = Text::when(fighter.conviction.0 > 0, Tone::Accent, fighter.conviction);
        let lines = [
            Text::join(vitals, "  "),
            Text::join([defences(now, "Parry ", "Tough ", "  "), pace.clone()], "  "),
            Text::join([held.clone(), power_points(one)], "  "),
        ];
        Panel {
            vitals: Text::join([wounds, bennies], " "),
            pool: power_points(one),
            rest: vec![held, pace, conviction],
            details: conditions::details(self, now),
            figure: Vec::new(),
            figure_in_words: Text::new(),
            shared: lines.iter().skip(1).cloned().collect(),
            lines: lines.into(),
        }
    }

    fn turn(&self, one: &Combatant) -> Turn {
        super::turn::turn(self, one)
    }

    fn sheet(&self, one: &Combatant) -> Vec<Section> {
        super::sheet::sections(self, one)
    }
}

fn acting_remark(game: &Savage) -> Text {
    let able: Vec<_> = game.acting().filter(|one| one.can_act()).collect();
    let left = |one: &&Combatant| match one.stats.turn {
        turn if turn.is_spent() => "has acted".into(),
        turn => (turn.declared - turn.taken).to_string(),
    };
    Slot::acting_remark(&able, |one| !one.stats.turn.is_spent(), left)
}

/// Draws their Wounds and their Bennies.
fn gauges(fighter: &Fighter) -> [Text; 2] {
    let has_bennies = fighter.sheet.wild || fighter.bennies.0 > 0;
    let bennies = if has_bennies { Text::new().tokens(fighter.bennies.0) } else { Text::new() };
    [Text::new().boxes(fighter.wounds.0, fighter.sheet.most_wounds().0), bennies]
}

pub fn defences(now: Current, parry: &str, toughness: &str, between: &str) -> Text {
    let sheet = &now.one.stats.sheet;
    let armor = if now.armor() > 0 { format!("({})", now.armor()) } else { String::new() };
    let toughness = Text::stat(toughness, now.toughness(), sheet.knows(&Stat::Toughness)).plain(armor);
    Text::stat(parry, now.parry(), sheet.knows(&Stat::Parry)).plain(between).then(toughness)
}

pub fn weapon(weapon: &Weapon) -> Text {
    Text::new().plain(&weapon.name).plain(" ").then(damage_and_shots(weapon, Tone::Dim))
}

pub fn damage_and_shots(weapon: &Weapon, tone: Tone) -> Text {
    let profile = &weapon.stats;
    let ap = if profile.ap > 0 { format!(" AP{}", profile.ap) } else { String::new() };
    let shots = profile.shots.map(|left| {
        Text::of(if left.0 == 0 { Tone::Bad } else { Tone::Plain }, format_args!(" {}", left.0))
            .dim(format_args!("/{}", profile.capacity.0))
    });
    Text::of(tone, format_args!("{}{ap}", profile.damage)).then(shots.unwrap_or_default())
}

pub fn power_points(one: &Combatant) -> Text {
    match one.stats.sheet.most_power_points {
        PowerPoints(0) => Text::new(),
        most => Text::stat("PP ", one.stats.power_points.0, true).dim(format_args!("/{}", most.0)),
    }
}
