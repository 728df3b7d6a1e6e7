//! The header's figures, the queue, one character at a glance, and their sheet.

use super::effects;
use crate::{
    engine::{Id, Panel, Present, Progress, Rules, Section, Side, Slot, Summary, Text, Token, Tone, Turn},
    rules::saga::{
        Saga,
        model::{
            Character, Combatant, Defense, GM_DIE, Size, State, TrackStep, Weapon, WeaponCondition, score, uses_of,
        },
    },
};

impl Present for Saga {
    fn status(&self) -> Vec<Text> {
        let pool = Text::of(Tone::Dim, "GM ").accent(format_args!("{}{GM_DIE}", self.gm_dice.0));
        vec![Text::when(self.surprise_round, Tone::Alert, "surprise"), pool]
    }

    fn queue(&self) -> Vec<Slot> {
        let standing = |id, progress| match progress {
            _ if self.roster().is(id, |one| one.stats.delaying && !one.away) => Some(Progress::Held),
            // Whoever falls during their own turn still has it.
            Progress::Acting if self.acting().all(|one| !self.takes_turn(one.id)) => Some(progress),
            _ => self.takes_turn(id).then_some(progress),
        };
        let mut slots = self.order.slots(|count| Token::Count(count.total), standing);
        if let Some(slot) = slots.iter_mut().find(|slot| slot.progress == Progress::Acting) {
            let able: Vec<_> = self.acting().filter(|one| one.is_standing()).collect();
            slot.remark = Slot::acting_remark(&able, |one| one.stats.actions.standard, |one| one.stats.actions);
        }
        slots
    }

    fn order(&self) -> Vec<Id> {
        self.order
            .members()
            .filter(|&id| !(self.surprise_round && self.roster().is(id, |one| one.stats.surprised)))
            .collect()
    }

    fn actor(&self, preferred: Option<Id>) -> Option<Id> {
        let readiness = |one: &&Combatant| (!one.is_standing(), !one.stats.actions.standard, Some(one.id) != preferred);
        self.acting().min_by_key(readiness).map(|one| one.id)
    }

    fn summary(&self, one: &Combatant) -> Summary {
        let character = &one.stats;
        let now = self.table.round;
        let guard = character.guard.map(|guard| {
            Text::of(Tone::Good, format_args!("def {:+}", guard.bonus))
                .dim(format_args!(" ({})", guard.ends.0.saturating_sub(now.0.max(1))))
        });
        let states = [
            Text::when(character.dead, Tone::Bad, "DEAD"),
            Text::when(character.is(State::Unconscious), Tone::Bad, "OUT"),
            Text::when(character.delaying, Tone::Accent, "DELAY"),
            Text::when(
                character.flat_footed,
                Tone::Alert,
                if character.surprised { "surprised" } else { "flat-footed" },
            ),
            Text::when(character.prone && one.is_standing(), Tone::Alert, "prone"),
            Text::when(character.persistent, Tone::Warn, "persistent"),
            Text::when(character.step == TrackStep::HALF_SPEED, Tone::Warn, "half speed"),
            guard.unwrap_or_default(),
            Text::when(character.passing.aiming, Tone::Good, "aiming"),
            Text::when(
                character.passing.parries > 0,
                Tone::Warn,
                format_args!("parry -{}", 5 * u16::from(character.passing.parries)),
            ),
            Text::when(character.passing.bonus_hp.0 > 0, Tone::Good, format_args!("+{}", character.passing.bonus_hp)),
            Text::when(character.passing.provoked_by.is_some(), Tone::Accent, "opportunity?"),
        ];
        let faulty = one.weapons.iter().filter(|weapon| weapon.stats.condition != WeaponCondition::Ready);
        let faulty =
            faulty.map(|weapon| Text::of(Tone::Warn, format_args!("{} {}", weapon.stats.condition, weapon.name)));
        let penalty = Text::when(character.step > TrackStep::NORMAL, Tone::Bad, character.step.penalty());
        let brief = one
            .is_standing()
            .then(|| Text::join([Text::stat("", character.hp, character.sheet.most_hp.is_some()), penalty], " "));
        let reflex = Text::stat("R", self.defense(one, Defense::Reflex), character.sheet.reflex.is_some());
        Summary::new(
            brief.unwrap_or_default(),
            Text::join([reflex, dice(one)], " "),
            states.into_iter().chain(faulty).chain(one.effects.iter().map(|effect| effects::tag(self, one, effect))),
        )
    }

    fn panel(&self, one: &Combatant) -> Panel {
        let character = &one.stats;
        let sheet = &one.stats.sheet;
        let known = sheet.most_hp.is_some();
        let hp = hit_points(character, 8).plain(character.hp.0).then(Text::stat("/", sheet.most_hp().0, known));
        let force =
            if one.side == Side::Party { Text::stat("FP ", character.force_points.0, true) } else { Text::new() };
        let held = one.in_hand().map(weapon).unwrap_or_default();
        Panel {
            vitals: hit_points(character, 4)
                .then(Text::stat("", format_args!("{:<3}", character.hp.0), true))
                .boxes(character.step.0, 5),
            figure: Vec::new(),
            figure_in_words: Text::new(),
            lines: vec![
                Text::join([hp, dice(one), force.clone()], "  "),
                Text::join([track(character.step), protection(character)], " "),
                defenses(self, one),
                Text::join([held.clone(), suite(character)], "  "),
            ],
            pool: Text::join([protection(character), suite(character)], " "),
            rest: vec![other_defenses(self, one), force, held.clone()],
            details: effects::details(self, one),
            shared: vec![defenses(self, one), Text::join([held, protection(character)], "  ")],
        }
    }

    fn turn(&self, one: &Combatant) -> Turn {
        super::turn::turn(self, one)
    }

    fn sheet(&self, one: &Combatant) -> Vec<Section> {
        let character = &one.stats;
        let sheet = &one.stats.sheet;
        let who = [
            Text::stat("Heroic level ", sheet.level().0, sheet.level.is_some()),
            Text::new().plain(one.side),
            Text::when(sheet.size != Size::Medium, Tone::Plain, sheet.size),
            Text::stat("Initiative ", format_args!("{:+}", sheet.initiative.unwrap_or(0)), sheet.initiative.is_some()),
            Text::stat("Con ", score(sheet.constitution), sheet.constitution.is_some()),
        ];
        let doubled = sheet.double.iter().map(|used| Text::of(Tone::Dim, format_args!("two for one on {used}")));
        let pool = [
            if one.side == Side::Party { dice(one) } else { Text::new().plain("the GM's") },
            Text::when(character.awarded.0 > 0, Tone::Dim, format_args!("{} awarded", character.awarded.0)),
            Text::when(sheet.die_bonus != 0, Tone::Dim, format_args!("{:+} each", sheet.die_bonus)),
            Text::new().plain(character.force_points),
            Text::when(
                character.passing.dark_side > 0,
                Tone::Warn,
                format_args!("Dark Side {}", character.passing.dark_side),
            ),
        ];
        let used = [
            Text::when(character.used_second_wind, Tone::Plain, "second wind"),
            Text::when(character.used_hail_mary, Tone::Plain, "Hail Mary"),
        ];
        let crisis = character.crisis.map(|round| Text::of(Tone::Warn, format_args!("Constitution check in {round}")));
        let skills = sheet.skills.iter().map(|(skill, bonus)| {
            Text::stat(&format!("{} ", effects::skill_title(skill)), format_args!("{bonus:+}"), true)
        });
        vec![
            Section::new("Who", [Text::join(who, ", ")]),
            Section::new("Condition", self.panel(one).lines.into_iter().take(2).chain(crisis)),
            Section::new("Defenses", [defenses(self, one)]),
            Section::new("Dice", [Text::join(pool.into_iter().chain(doubled), ", ")]),
            Section::new("Used up", [Text::join(used, ", ")]),
            Section::new("Skills", [Text::join(skills, "  ")]),
            Section::new("Feats", sheet.abilities.lines()),
            Section::new("Powers", sheet.powers.lines()),
            Section::new(
                "Weapons",
                one.weapons.iter().map(|held| weapon(held).dim(format_args!(", {}", weapon_notes(held)))),
            ),
        ]
    }
}

fn hit_points(character: &Character, width: u8) -> Text {
    Text::new().gauge(character.hp.get(), character.sheet.most_hp().get(), width).plain(" ")
}

fn track(at: TrackStep) -> Text {
    Text::of(Tone::Dim, "Track ").track(at.0, TrackStep::UNCONSCIOUS.0 + 1).then(Text::when(
        at > TrackStep::NORMAL,
        Tone::Bad,
        format_args!(" {}", at.penalty()),
    ))
}

fn defenses(game: &Saga, one: &Combatant) -> Text {
    let sheet = &one.stats.sheet;
    Text::stat("Ref ", game.defense(one, Defense::Reflex), sheet.reflex.is_some())
        .plain(" ")
        .then(other_defenses(game, one))
}

fn other_defenses(game: &Saga, one: &Combatant) -> Text {
    let sheet = &one.stats.sheet;
    let each = [
        Text::stat("Fort ", game.defense(one, Defense::Fortitude), sheet.fortitude.is_some()),
        Text::stat("Will ", game.defense(one, Defense::Will), sheet.will.is_some()),
        Text::stat("DT ", game.threshold(one), sheet.knows_threshold()),
    ];
    Text::join(each, " ")
}

fn protection(character: &Character) -> Text {
    let shown = |name, value: u8| if value > 0 { Text::stat(name, value, true) } else { Text::new() };
    Text::join([shown("SR ", character.sr), shown("DR ", character.sheet.dr)], " ")
}

fn dice(one: &Combatant) -> Text {
    if one.side == Side::Foe {
        return Text::new();
    }
    let held = Text::of(Tone::Accent, format_args!("{}{}", one.stats.action_dice.0, one.action_die()));
    held.warn(if one.stats.sheet.level.is_some() { "" } else { "?" })
}

fn weapon(weapon: &Weapon) -> Text {
    Text::new()
        .plain(&weapon.name)
        .dim(format_args!(" {:+} {}", weapon.stats.attack, weapon.stats.damage))
        .then(shots(weapon))
}

pub fn shots(weapon: &Weapon) -> Text {
    let Some((left, most)) = weapon.stats.shots.zip(weapon.stats.capacity) else { return Text::new() };
    Text::of(if left.0 == 0 { Tone::Bad } else { Tone::Plain }, format_args!(" {}", left.0))
        .dim(format_args!("/{}", most.0))
}

/// Words a weapon's kind, its qualities and the feats that its figures have in them.
pub fn weapon_notes(weapon: &Weapon) -> String {
    let stats = &weapon.stats;
    let qualities = stats.qualities.iter().map(ToString::to_string);
    let notes = [stats.kind.to_string()]
        .into_iter()
        .chain(qualities)
        .chain(stats.includes.iter().map(|feat| format!("counts {feat}")));
    notes.collect::<Vec<_>>().join(", ")
}

/// Counts the uses that are left of a Force suite.
pub fn suite(character: &Character) -> Text {
    let powers = || character.sheet.powers.iter();
    let left: u32 = powers().map(|power| u32::from(character.uses_left(power))).sum();
    let all: u32 = powers().map(|power| u32::from(uses_of(power))).sum();
    if all == 0 { Text::new() } else { Text::stat("Force ", left, true).dim(format_args!("/{all}")) }
}
