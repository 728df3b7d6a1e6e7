//! What `add`, `set` and `arm` can give.

use strum::VariantNames;

use super::{RANGE, SKILL};
use crate::{
    engine::{
        Name, Result,
        language::{
            Edit, Field, FieldValue, Fields, Kind, Param, Shape, StatFields, abilities_field, assumed, listing, pairs,
            texts_field, yes_no,
        },
        refuse,
    },
    rules::risk::model::{Character, Cover, Quality, TrackStep, WeaponCondition, WeaponKind, WeaponStats},
};

const HIGHEST_RATING: u8 = 20;

pub fn character() -> StatFields<Character> {
    let ability = |name, doc| Field::new(Param::number(name, doc), |c, shown| rating(c, shown.key), set_ability);
    let skill = |name, doc| {
        Field::new(
            Param::number(name, doc),
            |c: &Character, shown| assumed(c.sheet.skill(shown.key), c.sheet.skills.contains_key(shown.key)),
            set_skill,
        )
    };
    let list = vec![
        ability("strength", "Adds to melee damage and to Wound capacity"),
        ability("agility", "Attacks and parries; the higher of this and Perception is Defense"),
        ability("perception", "The higher of this and Agility is Defense"),
        ability("will", "Adds to Wound capacity"),
        skill("firearms", "The Skill for ranged attacks"),
        skill("melee", "The Skill for melee attacks and parrying"),
        skill("athletics", "The Skill for dodging"),
        Field::new(
            Param::number("soak", "From armor"),
            |c, _| c.sheet.soak.to_string(),
            |c, v| v.within(0, 255).map(|soak| c.sheet_mut().soak = soak),
        ),
        Field::new(
            Param::number("defense", "Without it, the higher of Agility and Perception"),
            |c, _| assumed(c.sheet.defense(), c.sheet.knows_defense()),
            |c, v| v.parse_or_unknown_within(0, 99).map(|defense| c.sheet_mut().defense = defense),
        ),
        Field::new(
            Param::number("wound_capacity", "Without it, Strength plus Will"),
            |c, _| assumed(c.sheet.wound_capacity().0, c.sheet.knows_capacity()),
            |c, v| v.parse_or_unknown_within(1, 99).map(|capacity| c.sheet_mut().wound_capacity = capacity),
        ),
        Field::new(
            Param::number("step", "On the Condition Track, from 0"),
            |c: &Character, _| c.step.0.to_string(),
            |c, v| v.within(0, 99).map(|step| c.step = TrackStep(step)),
        )
        .passing(),
        // Whether that many leave them out is settled afresh.
        Field::new(
            Param::number("wounds", "Wounds taken"),
            |c: &Character, _| c.wounds.0.to_string(),
            |c, v| {
                c.wounds = v.parse()?;
                c.out = false;
                Ok(())
            },
        )
        .passing(),
        Field::new(
            Param::keyed("cover", Kind::Choice(Cover::VARIANTS), "Given freely, with no Minor Action"),
            |c: &Character, _| c.cover.to_string(),
            |c, v| v.parse().map(|cover| c.cover = cover),
        )
        .passing(),
        Field::new(
            Param::number("actions", "Left this turn"),
            |c: &Character, _| c.actions.0.to_string(),
            |c, v| v.parse().map(|left| c.actions = left),
        )
        .passing(),
        Field::new(
            Param::number("minor_actions", "Left this turn"),
            |c: &Character, _| c.minor_actions.0.to_string(),
            |c, v| v.parse().map(|left| c.minor_actions = left),
        )
        .passing(),
        Field::new(
            Param::flag("reaction", "Still unspent this round"),
            |c: &Character, _| yes_no(c.reaction),
            |c, v| v.yes().map(|unspent| c.reaction = unspent),
        )
        .passing(),
        Field::new(
            Param::new(Shape::Others, "skills", Kind::Text, "Any other Skill, such as heavy-weapons=2"),
            |c, _| pairs(&c.sheet.skills),
            set_skill,
        ),
        abilities_field("Special abilities, with commas; +NAME adds one and -NAME takes one away"),
        texts_field(),
    ];
    Fields { list, check: |_| Ok(()) }
}

fn rating(character: &Character, ability: &str) -> FieldValue {
    let sheet = &character.sheet;
    ability
        .parse()
        .map(|of| assumed(sheet.ability(of), sheet.abilities.contains_key(&of)))
        .unwrap_or(String::new().into())
}

fn set_ability(character: &mut Character, edit: &Edit) -> Result {
    let ability = edit.param.name.parse().map_err(|why| edit.refusal(why))?;
    let abilities = &mut character.sheet_mut().abilities;
    match edit.parse_or_unknown_within(0, HIGHEST_RATING)? {
        Some(rating) => abilities.insert(ability, rating),
        None => abilities.remove(&ability),
    };
    Ok(())
}

fn set_skill(character: &mut Character, edit: &Edit) -> Result {
    let skill = edit.key.parse::<Name>()?.lowercase();
    let skills = &mut character.sheet_mut().skills;
    match edit.parse_or_unknown_within(0, HIGHEST_RATING)? {
        _ if edit.looks_like_slip => refuse!("there is no Skill called {skill}"),
        Some(rating) => skills.insert(skill, rating),
        None => skills.remove(&skill),
    };
    Ok(())
}

pub fn weapon() -> Fields<WeaponStats> {
    let list = vec![
        Field::new(
            Param::number("damage", "Its rating, in steps of the track"),
            |w: &WeaponStats, _| w.damage.to_string(),
            |w, v| v.within(0, 99).map(|damage| w.damage = damage),
        ),
        Field::new(
            Param::keyed("optimal", Kind::Word(RANGE), "One band, or several with commas"),
            |w, _| listing(&w.optimal),
            |w, v| {
                w.optimal = v.listed(RANGE)?;
                if v.fresh && w.optimal.iter().any(|band| !band.is("point-blank") && !band.is("close")) {
                    w.kind = WeaponKind::Ranged;
                }
                Ok(())
            },
        ),
        Field::new(
            Param::keyed("kind", Kind::Choice(WeaponKind::VARIANTS), "Melee weapons add Strength, and face Defense"),
            |w, _| w.kind.to_string(),
            |w, v| v.parse().map(|kind| w.kind = kind),
        ),
        Field::new(
            Param::keyed("qualities", Kind::Text, "Any of accurate, inaccurate, light and finesse, or none"),
            |w, _| listing(&w.qualities),
            |w, v| {
                v.unless_none(|all| all.choices::<Quality>("quality"))
                    .map(|qualities| w.qualities = qualities.unwrap_or_default())
            },
        ),
        Field::new(
            Param::keyed(
                "minimum",
                Kind::Word(RANGE),
                "Nearer than this, melee is +1 Risk; without it, the optimal band",
            ),
            |w, _| listing(&w.minimum),
            |w, v| v.listed(RANGE).map(|mut bands| w.minimum = bands.pop()),
        ),
        Field::new(
            Param::keyed("skill", Kind::Word(SKILL), "Without it, Firearms or Melee"),
            |w, _| w.skill().to_string(),
            |w, v| v.parse::<Name>().map(|skill| w.skill = Some(skill.lowercase())),
        ),
        Field::new(
            Param::keyed("condition", Kind::Choice(WeaponCondition::VARIANTS), "What a consequence has done to it"),
            |w: &WeaponStats, _| w.condition.to_string(),
            |w, v| v.parse().map(|condition| w.condition = condition),
        )
        .passing(),
    ];
    Fields { list, check: |_| Ok(()) }
}
