//! The command table of Savage Worlds.

mod abilities;
mod attacks;
mod casting;
mod chase;
mod drama;
mod effects;
mod fields;
mod grappling;
mod hazards;
mod options;
mod rolls;
mod rounds;
mod spending;
mod vehicles;
mod weapon_fields;

use std::{collections::BTreeSet, sync::LazyLock};

use strum::{VariantArray, VariantNames};

use crate::{
    engine,
    engine::{
        Id, Language, Name, Result, Rules,
        abilities::Category,
        items,
        language::{Arg, Args, Fill, Filling, Grammar, Kind, Param, Pool, Topic, keys, listing, own},
        sort_short,
    },
    rules::savage::{
        Savage,
        model::{Attribute, COMMON_SKILLS, Combatant, Cover, Light, Trait},
        play::commands::Command,
    },
};

type Verb = engine::language::Verb<Savage>;
type Key = engine::language::Key<Savage>;

const TRAITS: Topic = Topic("trait");
const EDGES: Topic = Topic("edges");
const PASSED_CARDS: Topic = Topic("card");
const POWERS: Topic = Topic("power");
const RUNNING_POWERS: Topic = Topic("running power");

const USABLES: Topic = Topic("ability");
const ATTACK_OPTIONS: Topic = Topic("options");
const POWER_MODIFIERS: Topic = Topic("modifiers");
const KINDS: Topic = Topic("kinds");
const COVERS: Topic = Topic("cover");

/// A kind of damage is any word, and these are offered.
const COMMON_KINDS: [&str; 10] =
    ["fire", "cold", "acid", "electricity", "poison", "magic", "silver", "blunt", "holy", "sonic"];
const TYPE: Param =
    Param::keyed("type", Kind::Word(KINDS), "The kinds of damage or hazard, such as fire or silver,magic");
const LIGHT: Param =
    Param::keyed("light", Kind::Choice(Light::VARIANTS), "Dim is -2, dark -4, pitch -6; without it, the fight's");

static GRAMMAR: LazyLock<Grammar<Savage>> = LazyLock::new(|| {
    let verbs = [
        attacks::verbs(),
        rolls::verbs(),
        casting::verbs(),
        effects::verbs(),
        abilities::verbs(),
        grappling::verbs(),
        hazards::verbs(),
        chase::verbs(),
        drama::verbs(),
        vehicles::verbs(),
        rounds::verbs(),
        spending::verbs(),
        vec![options::verb()],
    ];
    let pool = Pool { key: "bennies", build: |bennies| Ok(Command::SetGmPool(bennies.parse()?)) };
    Grammar::new(verbs.into_iter().flatten(), fields::fighter(), weapon_fields::weapon(), Some(pool))
});

impl Language for Savage {
    const SPOKEN: &[(&str, &str)] = &[
        ("wild=yes", "a Wild Card"),
        ("wild=no", "an Extra"),
        ("arcane", "casts with"),
        ("card", "Action Card"),
        ("leader", "acts on the card of"),
        ("leader=none", "acts on a card of their own"),
        ("interrupt", "interrupts roll"),
        ("joker-bennies=party", "a foe's Joker pays the party"),
        ("joker-bennies=own-side", "a Joker pays its own side"),
        ("backlash=lose-turn", "Backlash loses the turn"),
        ("backlash", "Backlash brings"),
        ("incapacitation=unconscious", "a fall leaves one unconscious"),
        ("incapacitation=injury", "a fall leaves an injury"),
        ("running", "running's penalty lasts the"),
        ("entangled", "Entangled brings"),
    ];

    fn grammar() -> &'static Grammar<Self> {
        &GRAMMAR
    }

    fn words(&self, topic: Topic, who: Option<&Combatant>) -> Vec<Name> {
        let sheet = who.map(|one| &one.stats.sheet);
        match topic {
            EDGES => self.table.book.names(Category::Ability),
            KINDS => COMMON_KINDS.map(Name::fixed).into(),
            COVERS => Cover::VARIANTS.iter().map(|word| Name::fixed(word)).collect(),
            ATTACK_OPTIONS => who.map(|one| self.option_words(one, false)).unwrap_or_default(),
            POWER_MODIFIERS => who.map(|one| casting::modifier_words(self, one, None)).unwrap_or_default(),
            USABLES => who.map(|one| abilities::usable_names(self, one)).unwrap_or_default(),
            PASSED_CARDS => self.keepable().filter_map(|spare| spare.card.to_string().parse().ok()).collect(),
            POWERS => {
                let mut names: Vec<_> = sheet.iter().flat_map(|sheet| sheet.power_names()).cloned().collect();
                // A form starts on the first, so those that resolve come before those that are only a roll.
                sort_short(&mut names, |name| who.is_none_or(|one| casting::spell_named(one, name).is_none()));
                names
            }
            RUNNING_POWERS => {
                let mut running = who.map(Combatant::running_powers).unwrap_or_default();
                sort_short(&mut running, |power| (power.until.is_none(), power.until));
                running.into_iter().map(|power| power.name.clone()).collect()
            }
            _ => traits_of(who),
        }
    }
}

fn traits_of(who: Option<&Combatant>) -> Vec<Name> {
    let sheet = who.map(|one| &one.stats.sheet);
    let attributes = Attribute::VARIANTS.iter().map(|&attribute| Name::fixed(attribute.into()));
    let own = sheet.iter().flat_map(|sheet| sheet.skills.keys().cloned());
    let lacked = COMMON_SKILLS.iter().filter(|&&skill| sheet.is_none_or(|sheet| !sheet.skills.contains_key(skill)));
    attributes.chain(own).chain(lacked.map(|skill| Name::fixed(skill))).collect()
}

/// Reads a known Trait by a unique prefix. Any other word is a skill that they lack.
fn trait_named(arg: &Arg, of: Option<&Combatant>) -> Result<Trait> {
    arg.blame(arg.known_or_new("Trait", &traits_of(of))?.parse())
}

/// Reads words with commas between, in lower case. The start of one known word stands for it.
fn words_in(args: &Args, key: &str, known: &[Name]) -> Result<Vec<Name>> {
    let Some(arg) = args.get(key).filter(|arg| !arg.value.eq_ignore_ascii_case("none")) else { return Ok(Vec::new()) };
    let read = |word: &str| match Name::pick(word, key, known.iter().map(|name| (name, name))) {
        Ok(name) => Ok(name.clone()),
        Err(_) => arg.blame(word.parse::<Name>().map(|name| name.lowercase())),
    };
    items(&arg.value, &[',']).map(read).collect()
}

fn kinds_in(args: &Args) -> Result<Vec<Name>> {
    words_in(args, "type", &[])
}

/// Reads whom `on=` names, each once.
fn targets_in(game: &Savage, args: &Args) -> Result<Vec<Id>> {
    let mut targets = args.maybe("on", |on| on.group(game.roster()))?.unwrap_or_default();
    let mut seen = BTreeSet::new();
    targets.retain(|&id| seen.insert(id));
    Ok(targets)
}

/// Suggests whom something hostile is aimed at. An area takes in all who stand in the likely target's group.
fn fill_foes(form: &Filling<Savage>, area: bool) -> Fill {
    let Fill::Value(name) = form.likely_target() else { return Fill::Blank };
    let Some(one) = form.game.roster().pick(&name).ok().filter(|_| area) else { return Fill::Value(name) };
    let members = || form.game.roster().iter().filter(|other| other.first_of_group() == one.first_of_group());
    Fill::Value(match keys::group_of(form.game, one) {
        Some(group) if members().all(Combatant::is_standing) => group.trim_matches('"').to_owned(),
        Some(_) if one.is_standing() => {
            listing(members().filter(|member| member.is_standing()).map(|member| member.label))
        }
        _ => name,
    })
}
