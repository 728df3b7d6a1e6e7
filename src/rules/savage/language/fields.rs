//! What `add`, `set` and `arm` can give.

use super::{EDGES, TRAITS, trait_named};
use crate::{
    engine::{
        Name, Refusal, Result, Rounds, items,
        language::{
            Asked, Edit, Field, FieldValue, Fields, Kind, Param, Shape, StatFields, assumed, listing, pairs, yes_no,
        },
        refuse,
    },
    rules::savage::model::{
        Bennies, Edge, Fatigue, Fighter, Inches, Injury, Lasts, MOST_ROF, Power, PowerPoints, Shots, Stat, Trait,
        WeaponStats,
    },
};

pub fn fighter() -> StatFields<Fighter> {
    let rated = |name, doc| {
        Field::new(Param::keyed(name, Kind::Die, doc), |f, shown| rating(f, shown.key), rate).asked(Asked::AsDie)
    };
    let skills = Param::new(Shape::Others, "skills", Kind::Text, "Any other skill, such as stealth=d8 healing=d6");
    let list = vec![
        Field::new(
            Param::flag("wild", "A Wild Card, and not an Extra"),
            |f: &Fighter, _| yes_no(f.sheet.wild),
            set_wild,
        ),
        Field::new(
            Param::number("parry", "Before any weapon's bonus; without it, from Fighting"),
            |f: &Fighter, _| assumed(f.sheet.base_parry(), f.sheet.knows(&Stat::Parry)),
            |f, v| v.parse_or_unknown_within(0, 99).map(|parry| f.sheet_mut().parry = parry),
        )
        .asked(Asked::As("Parry")),
        Field::new(
            Param::number("toughness", "With Armor and Size; without it, from Vigor"),
            |f: &Fighter, _| assumed(f.sheet.toughness(), f.sheet.knows(&Stat::Toughness)),
            |f, v| v.parse_or_unknown_within(0, 255).map(|toughness| f.sheet_mut().toughness = toughness),
        )
        .asked(Asked::As("Toughness, with Armor")),
        Field::new(
            Param::number("armor", "The part of Toughness that AP can remove"),
            |f, _| f.sheet.armor.to_string(),
            |f, v| v.within(0, 99).map(|armor| f.sheet_mut().armor = armor),
        ),
        rated("fighting", "The skill for melee, which also gives Parry"),
        rated("shooting", "The skill for ranged attacks"),
        rated("athletics", "The skill for throwing and climbing"),
        rated("notice", "The skill for spotting things"),
        rated("agility", "The attribute for interrupting"),
        rated("smarts", "The attribute for thinking"),
        rated("spirit", "The attribute for recovering from Shaken"),
        rated("strength", "The attribute for melee damage"),
        rated("vigor", "The attribute for Soaking, which also gives Toughness"),
        Field::new(
            skills,
            |f: &Fighter, shown| match shown.key {
                "skills" => pairs(f.sheet.skills.iter().filter_map(|(name, rating)| Some((name, (*rating)?)))),
                skill => rating(f, skill),
            },
            rate,
        )
        .asked(Asked::AsDie),
        Field::new(
            Param::keyed(
                "edges",
                Kind::Word(EDGES),
                "Edges, Hindrances and abilities, with commas; +X adds and -X removes",
            ),
            |f, _| listing(f.sheet.edges.names()),
            set_edges,
        ),
        Field::new(
            Param::number("wounds", "Wounds taken"),
            |f: &Fighter, _| f.wounds.0.to_string(),
            |f, v| v.parse().map(|wounds| f.wounds = wounds),
        )
        .passing(),
        Field::new(
            Param::number("fatigue", "1 and 2 are penalties, and 3 Incapacitates"),
            |f: &Fighter, _| f.fatigue.0.to_string(),
            |f, v| v.within(0, Fatigue::COLLAPSE.0).map(|fatigue| f.fatigue = Fatigue(fatigue)),
        )
        .passing(),
        Field::new(
            Param::keyed("injuries", Kind::Text, "Permanent ones, such as arm,vigor; or `none`").typed_only(),
            |f: &Fighter, _| listing(f.injuries.iter().map(|injury| injury.kind)),
            |f, v| {
                let kinds = v.unless_none(|v| v.choices("injury"))?.unwrap_or_default();
                f.injuries = kinds.into_iter().map(|kind| Injury { kind, lasts: Lasts::Forever }).collect();
                Ok(())
            },
        )
        .passing(),
        Field::new(
            Param::number("conviction", "Conviction in hand"),
            |f: &Fighter, _| f.conviction.0.to_string(),
            |f, v| v.parse().map(|conviction| f.conviction = conviction),
        )
        .passing(),
        Field::new(
            Param::number("bennies", "Bennies in hand"),
            |f: &Fighter, _| f.bennies.0.to_string(),
            |f, v| v.parse().map(|bennies| f.bennies = bennies),
        )
        .passing(),
        Field::new(
            Param::number("pace", "Before Wounds"),
            |f, _| assumed(f.sheet.base_pace(), f.sheet.pace.is_some()),
            |f, v| v.parse_or_unknown_within(0, 255).map(|pace| f.sheet_mut().pace = pace),
        ),
        Field::new(
            Param::number("size", "Gives Scale and more Wounds, and adds to a derived Toughness"),
            |f, _| f.sheet.size.to_string(),
            |f, v| v.within(-4, 99).map(|size| f.sheet_mut().size = size),
        ),
        Field::new(
            Param::keyed("arcane", Kind::Word(TRAITS), "The skill that casts their powers"),
            |f, _| f.sheet.arcane.as_ref().map(Trait::to_string).unwrap_or_default(),
            |f, v| v.unless_none(|v| v.parse()).map(|skill| f.sheet_mut().arcane = skill),
        ),
        Field::new(
            Param::number("max_power_points", "The most Power Points they can hold").typed_only(),
            |f, _| f.sheet.most_power_points.0.to_string(),
            |f, v| {
                f.sheet_mut().most_power_points = v.parse()?;
                f.power_points = if v.fresh { v.parse()? } else { f.power_points.min(v.parse()?) };
                Ok(())
            },
        ),
        Field::new(
            Param::number("power_points", "Power Points now; the first number given is also the maximum"),
            |f: &Fighter, _| f.power_points.0.to_string(),
            |f, v| {
                f.power_points = v.parse()?;
                if f.sheet.most_power_points == PowerPoints(0) {
                    f.sheet_mut().most_power_points = f.power_points;
                }
                Ok(())
            },
        )
        .passing(),
        Field::new(
            Param::keyed("powers", Kind::Text, "Each with its cost and any duration, such as Bolt 1, Ward 2/5"),
            |f, _| {
                listing(f.sheet.powers.iter().map(Power::to_string).chain(f.sheet.unpriced.iter().map(Name::to_string)))
            },
            set_powers,
        ),
        Field::new(
            Param::keyed("leader", Kind::Who, "Whose card they act on, or `none`"),
            |f: &Fighter, shown| f.leader.map(|leader| shown.names.name(leader).to_string()).unwrap_or_default(),
            |f, v| v.unless_none(|_| v.combatant()).map(|leader| f.leader = leader),
        )
        .passing(),
        Field::new(
            Param::keyed("card", Kind::Text, "Their Action Card this round, such as KH").typed_only(),
            |_: &Fighter, _| String::new(),
            |f, v| v.parse().map(|card| f.given_card = Some(card)),
        )
        .passing(),
    ];
    Fields { list, check: Fighter::check }
}

fn set_wild(fighter: &mut Fighter, edit: &Edit) -> Result {
    let wild = edit.yes()?;
    if wild != fighter.sheet.wild {
        fighter.sheet_mut().wild = wild;
        fighter.bennies = Bennies::allowance(&fighter.sheet, edit.side);
        fighter.wounds = fighter.wounds.min(fighter.sheet.most_wounds());
    }
    Ok(())
}

fn set_edges(fighter: &mut Fighter, edit: &Edit) -> Result {
    let given: Vec<_> = items(&edit.value, &[',', ';']).filter(|item| !item.eq_ignore_ascii_case("none")).collect();
    let amends = given.first().is_some_and(|first| first.starts_with(['+', '-']));
    let mut names = if amends { fighter.sheet.edges.names().to_vec() } else { Vec::new() };
    for item in given {
        let name: Name = item.trim_start_matches(['+', '-']).parse()?;
        if !item.starts_with('-') {
            names.push(name);
        } else if names.extract_if(.., |had| had.is(Edge::named(&name).map_or(&*name, |edge| edge.name()))).count() == 0
        {
            refuse!("they have no Edge called {name}");
        }
    }
    fighter.sheet_mut().edges = names.into();
    if edit.fresh {
        fighter.bennies = Bennies::allowance(&fighter.sheet, edit.side);
    }
    Ok(())
}

/// One whose cost is left out is asked about when it is first cast.
fn set_powers(fighter: &mut Fighter, edit: &Edit) -> Result {
    let sheet = fighter.sheet_mut();
    let before = std::mem::take(&mut sheet.powers);
    sheet.unpriced.clear();
    for item in items(&edit.value, &[',']).filter(|item| !item.eq_ignore_ascii_case("none")) {
        let Some((name, figures)) =
            item.rsplit_once(' ').filter(|(_, last)| last.chars().all(|c| c.is_ascii_digit() || c == '/'))
        else {
            sheet.unpriced.push(item.parse()?);
            continue;
        };
        let (cost, duration) = figures.split_once('/').unwrap_or((figures, "0"));
        let duration = Some(duration.parse().map_err(Refusal::new)?).filter(|&rounds| rounds > Rounds(0));
        let bonus =
            before.iter().find(|known| known.name.is(name)).map(|known| known.bonus.clone()).unwrap_or_default();
        sheet.powers.push(Power { name: name.parse()?, cost: cost.parse().map_err(Refusal::new)?, duration, bonus });
    }
    Ok(())
}

fn rating(fighter: &Fighter, key: &str) -> FieldValue {
    let Ok(rated) = key.parse() else { return String::new().into() };
    let rating = fighter.sheet.rating(&rated);
    let entered = fighter.sheet.knows(&Stat::Trait(rated));
    let lacking = if entered { "none" } else { "unskilled" };
    assumed(rating.map_or(lacking.into(), |rating| rating.to_string()), entered)
}

fn rate(fighter: &mut Fighter, edit: &Edit) -> Result {
    let sheet = fighter.sheet_mut();
    match (edit.key.parse()?, edit.value.as_str()) {
        (Trait::Attribute(attribute), "?") => drop(sheet.attributes.remove(&attribute)),
        (Trait::Skill(skill), "?") => drop(sheet.skills.remove(&skill)),
        (rated, die) => sheet.rate(rated, die)?,
    }
    Ok(())
}

pub fn weapon() -> Fields<WeaponStats> {
    let list = vec![
        Field::new(
            Param::keyed("damage", Kind::Text, "Such as 2d6+1, or str+d6 to use Strength"),
            |w: &WeaponStats, _| w.damage.to_string(),
            |w, v| v.parse().map(|damage| w.damage = damage),
        ),
        Field::new(
            Param::keyed("range", Kind::Text, "Short, Medium and Long, such as 12/24/48; `none` for melee"),
            |w, _| w.range.map_or("melee".into(), |range| range.to_string()),
            |w, v| v.unless_none(|v| v.parse()).map(|range| w.range = range),
        ),
        Field::new(
            Param::number("ap", "Armor ignored"),
            |w, _| w.ap.to_string(),
            |w, v| v.within(0, 255).map(|ap| w.ap = ap),
        ),
        Field::new(
            Param::number("reach", "How many inches away it can strike"),
            |w, _| w.reach.0.to_string(),
            |w, v| v.within(0, 99).map(|reach| w.reach = Inches(reach)),
        ),
        Field::new(
            Param::number("parry", "Added to Parry while it is in hand"),
            |w, _| w.parry.to_string(),
            |w, v| v.within(-9, 9).map(|parry| w.parry = parry),
        ),
        Field::new(
            Param::number("rof", "Rate of Fire"),
            |w, _| w.rof.to_string(),
            |w, v| v.within(1, MOST_ROF).map(|rof| w.rof = rof),
        ),
        Field::new(
            Param::number("capacity", "The most shots that it holds").typed_only(),
            |w, _| w.capacity.0.to_string(),
            |w, v| {
                w.capacity = Shots(v.within(1, 9999)?);
                w.shots = Some(w.shots.map_or(w.capacity, |left| left.min(w.capacity)));
                Ok(())
            },
        ),
        Field::new(
            Param::number("shots", "Ammunition in it; the most ever given is what a reload brings"),
            |w: &WeaponStats, _| w.shots.map_or("not counted".into(), |left| left.0.to_string()),
            |w, v| {
                w.shots = v.unless_none(|v| v.within(0, 9999).map(Shots))?;
                w.capacity = w.shots.map_or(Shots(0), |left| left.max(w.capacity));
                Ok(())
            },
        )
        .passing(),
        Field::new(
            Param::flag("area", "It always attacks an area, as a grenade does"),
            |w, _| yes_no(w.area),
            |w, v| v.yes().map(|area| w.area = area),
        ),
        Field::new(
            Param::keyed("skill", Kind::Word(TRAITS), "Without it, Fighting, or Shooting if it has a range"),
            |w, _| w.skill().to_string(),
            |w, v| v.unless_none(|v| trait_named(v, None)).map(|skill| w.skill = skill),
        ),
    ];
    Fields { list, check: |_| Ok(()) }
}
