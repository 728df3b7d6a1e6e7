//! The commands that change who is in the fight and what they have.

use super::{Args, Fields, Fill, Filling, Key, Kind, Param, Shape, Verb, keys, keys::name_of, spoken, yes_no};
use crate::engine::{
    Combatant, Command, Game, MOST_COMBATANTS, Name, Newcomer, Refusal, Result, Rounds, Side, Stats, Weapon,
    language::StatFields, refuse,
};

const PARTY: Param = Param::flag("party", "On the players' side");
pub(super) const HIDDEN: Param = Param::flag("hidden", "Not yet seen by the players");
const SIDE: Param = Param::keyed("side", Kind::Choice(&["party", "foe"]), "Whose side they are on").typed_only();
pub(super) const WHOM: Param = Param::required("name", Kind::Group, "A combatant, or a whole group");
const HELD_WEAPON: Param = Param::required("weapon", Kind::Weapon, "One of their weapons");

pub(super) fn all<G: Game>(stats: &StatFields<G::Stats>, weapon: &Fields<<G::Stats as Stats>::Weapon>) -> Vec<Verb<G>> {
    let newcomer = [
        Param::required("name", Kind::Text, "What to call them; nothing else is needed"),
        Param::new(Shape::Count, "count", Kind::Number, "How many, for a numbered group"),
        PARTY,
    ];
    let rename = Param::keyed("rename", Kind::Text, "A new name");
    let named_weapon = Param::required("weapon", Kind::Weapon, "A new weapon's name, or one to change");
    let rounds = Param::number("rounds", "How many of their turns it lasts; without it, until cleared");
    vec![
        Verb::new(
            "add",
            "Adds a combatant or a group; a foe, unless `party`",
            newcomer.into_iter().chain(stats.params()).chain([HIDDEN, SIDE]),
            add,
        )
        .filled(fill_add)
        .key(Key::form('+', "add", 40).early(1).aside().when("", |_, _| Some(String::new()))),
        Verb::new(
            "set",
            "Changes any value, or a side or a name; `gm` is the GM's own pool",
            [WHOM, rename, PARTY].into_iter().chain(stats.params()).chain([HIDDEN, SIDE]),
            set,
        )
        .filled(fill_set)
        .key(Key::form('e', "edit", 30).early(3).aside())
        .key(
            Key::form('E', "edit group", 45)
                .doc("Changes a value for the selected one's whole group")
                .aside()
                .when("a member of a group", |game, selected| keys::group_of(game, selected?)),
        ),
        Verb::new(
            "arm",
            "Adds or changes a weapon",
            [WHOM, named_weapon].into_iter().chain(weapon.params()).chain([Param::keyed(
                "rename",
                Kind::Text,
                "A new name for it",
            )]),
            arm,
        )
        .filled(fill_arm)
        .key(Key::form('w', "weapon", 35).early(4).when("someone in the fight", keys::selected_kind)),
        Verb::new("wield", "Makes a weapon the usual one", [WHOM, HELD_WEAPON], |game: &G, args| {
            Ok(Command::Wield { who: args.need("name")?.group(game.roster())?, weapon: held_weapon(game, args)? })
        }),
        Verb::new("disarm", "Takes a weapon away", [WHOM, HELD_WEAPON], |game: &G, args| {
            Ok(Command::Disarm { who: args.need("name")?.group(game.roster())?, weapon: held_weapon(game, args)? })
        }),
        Verb::new(
            "mark",
            "Gives a state of the game, or any other word as a named effect",
            [WHOM, Param::required("state", Kind::State, "A state, or a word of your own"), rounds],
            |game: &G, args| {
                let who = args.need("name")?.group(game.roster())?;
                let state = args.need("state")?.parse()?;
                Ok(Command::Mark { who, state, rounds: args.maybe("rounds", |n| n.within(1, 255).map(Rounds))? })
            },
        )
        .key(Key::form('m', "mark", 32)),
        Verb::new(
            "clear",
            "Takes away a state or an effect",
            [WHOM, Param::required("state", Kind::HeldState, "One that they have")],
            clear,
        )
        .filled(|form, param| form.first_choice(param))
        .key(Key::form('M', "clear", 33).when("someone with a state or an effect", |game: &G, selected| {
            selected.filter(|one| !held_states(game, one).is_empty()).map(name_of)
        })),
        Verb::new(
            "note",
            "Writes the GM's secret note on someone; with no text, erases it",
            [Param::who("Whom it is about"), Param::new(Shape::Rest, "text", Kind::Text, "The note")],
            |game: &G, args| {
                let text = args.get("text").map(|text| text.value.as_str().into());
                Ok(Command::Note { who: args.subject(game.roster())?.id, text })
            },
        )
        .filled(|form, _| {
            form.who.and_then(|one| one.note.as_deref()).map_or(Fill::Blank, |note| Fill::Value(note.into()))
        })
        .key(Key::form('N', "note", 60).aside()),
        Verb::new("away", "Benches an absent player, or brings them back", [Param::who("Who")], |game: &G, args| {
            Ok(Command::Away(args.subject(game.roster())?.id))
        })
        .key(Key::now('z', "away or back", 70)),
        Verb::new("remove", "Takes someone out of the fight for good", [WHOM], |game: &G, args| {
            Ok(Command::Remove(args.need("name")?.group(game.roster())?))
        })
        .key(Key::form('-', "remove", 65)),
    ]
}

fn side(args: &Args) -> Result<Option<Side>> {
    args.either("party", "side")?;
    let party = args.maybe("party", |arg| arg.yes())?.or(args.get("side").map(|side| side.value == "party"));
    Ok(party.map(|party| if party { Side::Party } else { Side::Foe }))
}

fn add<G: Game>(game: &G, args: &Args) -> Result<Command<G>> {
    let name = args.need("name")?.parse()?;
    let count = args.maybe("count", |count| count.within(1, MOST_COMBATANTS))?;
    let side = side(args)?.unwrap_or(Side::Foe);
    let mut stats = G::Stats::default();
    G::grammar().stats.apply(&mut stats, args, (true, side), game, &game.table().book)?;
    Ok(Command::Add(Newcomer { count, hidden: args.flag("hidden")?, ..Newcomer::new(name, side, stats) }.into()))
}

fn set<G: Game>(game: &G, args: &Args) -> Result<Command<G>> {
    let subject = args.need("name")?;
    let roster = game.roster();
    if args.names_gm() {
        return set_pool(args);
    }
    let who = subject.group(roster)?;
    let given: Vec<_> = args.all().skip_while(|arg| arg.param.name == "name").collect();
    if given.is_empty() {
        refuse!("nothing is changed yet");
    }
    // Hiding and revealing have lines of their own.
    let mut values = spoken::<G>(given.into_iter().filter(|arg| arg.param.name != HIDDEN.name));
    // The log calls everyone by their present name, so the old one is kept here.
    if let (Some(_), [only]) = (args.get("rename"), who.as_slice()) {
        values += &format!("; was called {}", roster.get(*only)?.name);
    }

    let edit = |id| {
        let mut one = roster.get(id)?.clone();
        one.side = side(args)?.unwrap_or(one.side);
        one.hidden = args.maybe("hidden", |arg| arg.yes())?.unwrap_or(one.hidden);
        if let Some(name) = args.parsed::<Name>("rename")? {
            rename(&mut one, name, who.len() > 1)?;
        }
        G::grammar().stats.apply(&mut one.stats, args, (false, one.side), game, &game.table().book)?;
        Ok(one)
    };
    Ok(Command::Set { edited: who.iter().copied().map(edit).collect::<Result<_>>()?, values })
}

/// Renames someone. A whole group keeps its numbers.
fn rename<S: Stats>(one: &mut Combatant<S>, name: Name, with_group: bool) -> Result {
    match one.group.as_mut().filter(|_| with_group) {
        Some(group) => {
            if let Some(number) = one.name.strip_prefix(&*group.name) {
                one.name = format!("{name}{number}").parse()?;
            }
            group.name = name;
        }
        None => one.name = name,
    }
    Ok(())
}

fn set_pool<G: Game>(args: &Args) -> Result<Command<G>> {
    let Some(pool) = &G::grammar().pool else { refuse!("the GM has no pool in this game") };
    if let Some(other) = args.all().find(|arg| !["name", pool.key].contains(&arg.param.name)) {
        return Err(other.blame_key(Refusal::new(format!("the GM has only {}", pool.key))));
    }
    Ok(Command::Own((pool.build)(args.need(pool.key)?)?))
}

fn arm<G: Game>(game: &G, args: &Args) -> Result<Command<G>> {
    let who = args.need("name")?.group(game.roster())?;
    let name = args.need("weapon")?.parse::<Name>()?;
    let forge = |id| {
        let one = game.roster().get(id)?;
        let mut weapon = one.weapon(&name).cloned().unwrap_or(Weapon { name: name.clone(), stats: Default::default() });
        let fresh = one.weapon(&name).is_none();
        G::grammar().weapon.apply(&mut weapon.stats, args, (fresh, one.side), game, &())?;
        Ok((id, weapon))
    };
    Ok(Command::Arm(who.into_iter().map(forge).collect::<Result<_>>()?, args.parsed("rename")?))
}

fn held_weapon<G: Game>(game: &G, args: &Args) -> Result<Name> {
    Ok(args.need("weapon")?.weapon_of(args.first_named(game.roster())?)?.name.clone())
}

/// Lists the states and effects that `clear` could take away.
pub(super) fn held_states<G: Game>(game: &G, one: &Combatant<G::Stats>) -> Vec<Name> {
    let states = game.states(one).into_iter().map(Name::fixed);
    let mut held: Vec<_> = states.collect();
    for effect in &one.effects {
        if !held.iter().any(|name| name.is(&effect.name)) {
            held.push(effect.name.clone());
        }
    }
    held
}

fn clear<G: Game>(game: &G, args: &Args) -> Result<Command<G>> {
    let who = args.need("name")?.group(game.roster())?;
    let typed = args.need("state")?;
    let mut held: Vec<_> =
        who.iter().filter_map(|id| game.roster().find(*id)).flat_map(|one| held_states(game, one)).collect();
    held.sort();
    held.dedup();
    let state = match G::state_named(&typed.value) {
        Some(state) => Name::fixed(state.into()),
        None => {
            let kind = format!("state or effect of {}", args.first_named(game.roster())?.name);
            typed.blame(Name::pick(&typed.value, &kind, held.iter().map(|name| (name, name))))?.clone()
        }
    };
    Ok(Command::Clear { who, state })
}

fn fill_add<G: Game>(form: &Filling<G>, param: &Param) -> Fill {
    let side = if form.value("party") == Some("yes") { Side::Party } else { Side::Foe };
    match param.name {
        "count" => Fill::Hint("1".into()),
        _ if G::Stats::usual_flags(side).contains(&param.name) => Fill::Value("yes".into()),
        key => {
            // What has been typed so far decides the defaults of the rest.

            let stats = match G::grammar().parse(form.game, &form.line()) {
                Ok(Command::Add(newcomer)) => newcomer.stats,
                _ => G::Stats::default(),
            };
            G::grammar().stats.show(&stats, key, form.game.roster()).map_or(Fill::Blank, Fill::Hint)
        }
    }
}

fn fill_set<G: Game>(form: &Filling<G>, param: &Param) -> Fill {
    let hint = form.who.and_then(|one| match param.name {
        "party" => Some(yes_no(one.side == Side::Party)),
        "hidden" => Some(yes_no(one.hidden)),
        key => G::grammar().show(form.game, one, key),
    });
    hint.map_or(Fill::Blank, Fill::Hint)
}

fn fill_arm<G: Game>(form: &Filling<G>, param: &Param) -> Fill {
    let held = form.who.zip(form.value("weapon")).and_then(|(one, name)| one.weapon(name));
    if param.name == "rename" && held.is_none() {
        return Fill::Hidden;
    }
    let stats = match G::grammar().parse(form.game, &form.line()) {
        Ok(Command::Arm(armed, _)) => armed.into_iter().next().map(|(_, weapon)| weapon.stats),
        _ => held.map(|weapon| weapon.stats.clone()),
    };
    let stats = stats.unwrap_or_default();
    G::grammar().weapon.show(&stats, param.name, form.game.roster()).map_or(Fill::Blank, Fill::Hint)
}
