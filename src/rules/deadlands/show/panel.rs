//! The header's figures, the queue, one character at a glance, and their sheet.

use std::cmp::Reverse;

use strum::VariantNames;

use super::log::spaced;
use crate::{
    engine::{
        Id, Name, Panel, Present, Progress, Rules, Section, Side, Slot, Summary, Text, Token, Tone, Turn, sort_short,
    },
    rules::deadlands::{
        Deadlands,
        model::{
            Body, Character, ChipColour, Chips, Combatant, InitiativeRule, State, Trait, Weapon, WeaponStats,
            WoundTrack, Wounds,
        },
    },
};

impl Present for Deadlands {
    fn status(&self) -> Vec<Text> {
        let pot: usize = ChipColour::ALL.into_iter().map(|colour| self.in_pot(colour)).sum();
        let fear = (self.switches.fear > 0).then(|| Text::stat("Fear ", self.switches.fear, true));
        let marshals = Text::of(Tone::Dim, "Marshal ").then(chips(&self.marshals_chips));
        [marshals].into_iter().chain(fear).chain([Text::stat("pot ", pot, true)]).collect()
    }

    fn queue(&self) -> Vec<Slot> {
        slots(self)
    }

    fn order(&self) -> Vec<Id> {
        let mut placed: Vec<_> = self.roster().iter().filter_map(|one| Some((one.stats.start?, one.id))).collect();
        sort_short(&mut placed, |&(start, _)| Reverse(start));
        placed.into_iter().map(|(_, id)| id).collect()
    }

    fn actor(&self, _: Option<Id>) -> Option<Id> {
        self.acting.map(|action| action.who)
    }

    fn summary(&self, one: &Combatant) -> Summary {
        let character = &one.stats;
        let alive = !one.stats.is(State::Dead);
        let bleeding = self.bleeding(character) > 0;
        let gun = one.in_hand().filter(|_| one.is_standing());
        let states = [
            Text::when(!alive, Tone::Bad, "DEAD"),
            Text::when(alive && character.is(State::Unconscious), Tone::Bad, "OUT COLD"),
            Text::when(alive && character.is(State::Winded), Tone::Bad, "WINDED"),
            Text::when(one.is_standing() && character.stunned, Tone::Alert, "STUNNED"),
            Text::when(one.is_standing() && character.unnerved, Tone::Alert, "unnerved"),
            Text::when(gun.is_some_and(|gun| gun.stats.jammed), Tone::Warn, "jammed"),
            Text::when(gun.is_some_and(|gun| gun.stats.is_empty()), Tone::Warn, "empty"),
            Text::when(alive && bleeding, Tone::Warn, "bleeding"),
            Text::when(character.bead > 0, Tone::Good, format_args!("bead +{}", u16::from(character.bead) * 2)),
        ];
        let spent = Text::when(character.wind_lost > 0, Tone::Plain, format_args!("Wind {}", character.wind()));
        let brief = if one.is_standing() { Text::join([spent, self.shown_penalty(one)], " ") } else { Text::new() };
        let effects = one.effects.iter().map(|effect| match effect.does {
            Some(fright) => effect.tag(self.table.round, Tone::Warn).warn(format_args!(" {:+}", fright.penalty)),
            None => effect.tag(self.table.round, Tone::Plain),
        });
        Summary::new(brief, Text::join([hand(one), armor(one, "A")], " "), states.into_iter().chain(effects))
    }

    fn panel(&self, one: &Combatant) -> Panel {
        let character = &one.stats;
        let sheet = &one.stats.sheet;
        let worst = self.charts.wound(character.body.worst());
        let penalty = self.shown_penalty(one);
        let size = Text::stat("Size ", sheet.size(), sheet.size.is_some());
        let build = Text::join([size.clone(), armor(one, "Armor ")], " ");
        let held = one.in_hand().map(weapon).unwrap_or_default();
        let breath = Text::of(Tone::Dim, "Wind ").then(wind(character, 6)).plain(character.wind());
        let hurt =
            worst.map(|row| Text::join([Text::of(Tone::Bad, &row.name), penalty.clone()], " ")).unwrap_or_default();
        let parts = Text::join(self.wounded_parts(character), ", ");
        Panel {
            vitals: Text::join([wind(character, 4).plain(format_args!("{:<2}", character.wind())), penalty], " "),
            figure: figure(&character.body),
            figure_in_words: parts.clone(),
            lines: vec![
                Text::join([breath.then(Text::stat("/", sheet.most_wind(), sheet.knows_wind())), hand(one)], "  "),
                Text::join([build.clone(), hurt], "  "),
                held.clone(),
            ],
            pool: Text::new(),
            rest: vec![parts, held.clone(), size],
            details: Vec::new(),
            shared: vec![Text::join([build, held], "  ")],
        }
    }

    fn turn(&self, one: &Combatant) -> Turn {
        super::turn::turn(self, one)
    }

    fn sheet(&self, one: &Combatant) -> Vec<Section> {
        let sheet = &one.stats.sheet;
        let label = |name: &Name| format!("{} ", name.capitalised());
        let traits: Vec<_> = traits()
            .map(|of| Text::stat(&label(&Name::fixed(of.into())), sheet.pool(of), sheet.traits.contains_key(&of)))
            .collect();
        let aptitudes = sheet.aptitudes.iter().map(|(name, aptitude)| {
            let die = aptitude.die.or(self.charts.trait_of(name).map(|of| sheet.pool(of).die));
            Text::stat(
                &label(name),
                format_args!("{}{}", aptitude.level, die.map(|die| die.to_string()).unwrap_or_default()),
                true,
            )
        });
        let panel = self.panel(one);
        vec![
            Section::new("Traits", traits.chunks(3).map(|row| Text::join(row.iter().cloned(), "  "))),
            Section::new(
                "Aptitudes",
                [Text::join(aptitudes.chain((sheet.grit > 0).then(|| Text::stat("Grit ", sheet.grit, true))), "  ")],
            ),
            Section::new("Condition", panel.beside_figure(panel.lines.iter().take(2).cloned().collect())),
            Section::new("Wounds", [panel.figure_in_words]),
            Section::new("Abilities", sheet.abilities.lines()),
            Section::new("Weapons", one.weapons.iter().map(weapon)),
        ]
    }
}

impl Deadlands {
    pub fn shown_penalty(&self, one: &Combatant) -> Text {
        let penalty = self.wound_penalty(one.id);
        Text::when(penalty != 0, Tone::Bad, penalty)
    }

    fn wounded_parts(&self, character: &Character) -> impl Iterator<Item = Text> {
        WoundTrack::ALL.into_iter().filter_map(|track| {
            Some(Text::new().plain(spaced(track)).plain(" ").bad(&self.charts.wound(character.body.at(track))?.name))
        })
    }
}

pub fn tone(colour: ChipColour) -> Tone {
    match colour {
        ChipColour::White => Tone::Strong,
        ChipColour::Red => Tone::Bad,
        ChipColour::Blue => Tone::Accent,
        ChipColour::Legend => Tone::Alert,
    }
}

/// Shows a hand of chips as `WWRB`, or as `6WR` where one colour is too many to count at a glance.
pub fn chips(hand: &Chips) -> Text {
    let each = ChipColour::ALL.into_iter().map(|colour| match hand.of(colour) {
        count @ 0..=3 => Text::of(tone(colour), colour.letter().to_string().repeat(count.into())),
        count => Text::of(tone(colour), format_args!("{count}{}", colour.letter())),
    });
    let chips = Text::join(each, "");
    if chips.is_empty() { Text::of(Tone::Dim, "○") } else { chips }
}

/// Draws a stick figure seen from behind, so that its left is the reader's. A wounded part shows its level.
fn figure(body: &Body) -> Vec<Text> {
    let part = |track, whole: &str| match body.at(track) {
        Wounds(0) => Text::of(Tone::Dim, whole),
        wounds => Text::of(Tone::Bad, wounds.0),
    };
    let gap = || Text::new().plain(" ");
    vec![
        gap().then(part(WoundTrack::Noggin, "O")).then(gap()),
        part(WoundTrack::LeftArm, "/").then(part(WoundTrack::Guts, "|")).then(part(WoundTrack::RightArm, "\\")),
        part(WoundTrack::LeftLeg, "/").then(gap()).then(part(WoundTrack::RightLeg, "\\")),
    ]
}

fn wind(character: &Character, width: u8) -> Text {
    Text::new().gauge(character.wind(), character.sheet.most_wind(), width).plain(" ")
}

pub fn damage(stats: &WeaponStats) -> String {
    if stats.shotgun { "buckshot".into() } else { stats.damage.to_string() }
}

/// Shows what is left in a gun, if that is counted.
pub fn shots(stats: &WeaponStats) -> Text {
    let Some((left, most)) = stats.shots.zip(stats.capacity) else { return Text::new() };
    Text::of(if stats.is_empty() { Tone::Bad } else { Tone::Plain }, left.0).dim(format_args!("/{}", most.0))
}

fn weapon(weapon: &Weapon) -> Text {
    let stats = &weapon.stats;
    let reach = stats.range_increment().map(|yards| format!(" /{yards}yd")).unwrap_or_default();
    let defensive = Text::when(stats.defensive != 0, Tone::Dim, format_args!(" DB{:+}", stats.defensive));
    let figures = Text::new().plain(&weapon.name).dim(format_args!(" {}{reach}", damage(stats))).then(defensive);
    Text::join([figures, shots(stats)], " ")
}

pub fn traits() -> impl Iterator<Item = Trait> {
    Trait::VARIANTS.iter().filter_map(|name| name.parse().ok())
}

/// Builds the queue: points left and what the next action costs, or the cards still to come.
fn slots(game: &Deadlands) -> Vec<Slot> {
    let slot = |who: Id, token, progress, remark| Slot { token, members: vec![who], progress, remark };
    let points = |who| Token::Points(game.roster().find(who).map_or(0, |one| one.stats.points.0.into()));
    let by_cards = game.initiative == InitiativeRule::Cards;
    let candidates = game.candidates();

    let mut slots = Vec::new();
    slots.extend(game.acting.map(|action| {
        let can_pay = game.roster().is(action.who, |one| one.stats.points >= game.cost_for(action.who));
        let remark =
            Text::when(!by_cards && can_pay, Tone::Dim, format_args!("again for {}", game.cost_for(action.who).0));
        slot(action.who, action.card.map_or(points(action.who), Token::Card), Progress::Acting, remark)
    }));
    if by_cards {
        let mut cards: Vec<_> =
            candidates.iter().flat_map(|one| one.stats.cards.iter().map(|&card| (card, one.id))).collect();
        sort_short(&mut cards, |&(card, _)| Reverse(card));
        slots.extend(cards.into_iter().map(|(card, who)| slot(who, Token::Card(card), Progress::Waiting, Text::new())));
        let sleeved = game.roster().iter().filter_map(|one| Some((one.id, one.stats.sleeve?)));
        slots.extend(sleeved.map(|(who, card)| slot(who, Token::Card(card), Progress::Held, Text::new())));
    } else {
        let waiting = candidates.iter().filter(|one| game.actor(None) != Some(one.id));
        // The first action of a round costs one point, which needs no saying.
        let cost = |who| Text::when(game.cost_for(who).0 > 1, Tone::Dim, format_args!("pays {}", game.cost_for(who).0));
        slots.extend(waiting.map(|one| slot(one.id, points(one.id), Progress::Waiting, cost(one.id))));
    }
    let spent =
        |id: &Id| game.roster().is(*id, |one| one.is_standing()) && slots.iter().all(|slot| !slot.members.contains(id));
    let done: Vec<_> = game.order().into_iter().filter(spent).collect();
    slots.extend(done.into_iter().map(|who| slot(who, Token::None, Progress::Done, Text::new())));
    slots
}

/// Words someone's Fate Chips. A foe with none of their own uses the Marshal's, and shows nothing.
fn hand(one: &Combatant) -> Text {
    let held = &one.stats.chips;
    if one.side == Side::Party || *held != Chips::default() { chips(held) } else { Text::new() }
}

fn armor(one: &Combatant, name: &str) -> Text {
    match one.stats.sheet.armor {
        0 => Text::new(),
        armor => Text::stat(name, armor, true),
    }
}
