//! A group that shares one row or panel: its title, and how each member stands.

use super::{Member, Unit};
use crate::engine::{Summary, Text, Tone, sort_short};

/// A group larger than this is listed by state, which takes far fewer rows.
const LARGEST_LISTED: usize = 9;

/// Says how many of a group still stand, as in `Raider 3/5`.
pub fn title(unit: Unit) -> Text {
    let Some((first, group)) = unit.first().and_then(|first| Some((first, first.info.group.as_ref()?))) else {
        return Text::new();
    };
    let standing = unit.iter().filter(|member| member.info.standing).count();
    let count = if standing == unit.len() { format!(" ×{standing}") } else { format!(" {standing}/{}", unit.len()) };
    Text::of(if standing > 0 { first.info.side.tone() } else { Tone::Dim }, &group.name).plain(count)
}

pub fn token(unit: Unit) -> Text {
    unit.iter().map(|member| member.token.text()).find(|token| !token.is_empty()).unwrap_or_default()
}

/// Picks the member whose figures stand for the group's: one with the least on them, and the selected one if they are such.
pub fn typical<'a>(unit: Unit<'a>) -> Option<&'a Member<'a>> {
    unit.iter().min_by_key(|member| (!member.info.standing, member.summary.tags.len(), !member.selected))
}

/// Words the members by their labels, each with how they stand.
pub fn members(unit: Unit) -> Vec<Text> {
    let Some(typical) = typical(unit) else { return Vec::new() };
    if unit.len() > LARGEST_LISTED || unit.iter().all(|member| !member.info.standing) {
        return by_state(unit, typical);
    }
    unit.iter().map(|member| Text::join([label(member), own_name(member), state(member, typical)], " ")).collect()
}

fn label(member: &Member) -> Text {
    Text::when(member.selected, Tone::Accent, "»").toned(member.tone(), member.info.label)
}

/// Gives a member's name, unless it is only the group's and a number.
fn own_name(member: &Member) -> Text {
    let number = member.info.group.as_ref().and_then(|group| member.info.name.strip_prefix(&*group.name));
    let is_numbered = number.is_some_and(|number| number.trim().parse::<u16>().is_ok());
    Text::when(!is_numbered, member.tone(), &member.info.name)
}

/// Words how a member stands, with their defences if those are not the group's.
fn state(member: &Member, typical: &Member) -> Text {
    let Summary { brief, defences, tags, .. } = &member.summary;
    let own = Some(defences).filter(|own| member.info.standing && **own != typical.summary.defences);
    Text::join([brief].into_iter().chain(own).chain(tags).cloned(), " ")
}

/// Gathers a mob's labels by how they stand, as in `71-74 76 ready` and `75 SHAKEN`.
fn by_state(unit: Unit, typical: &Member) -> Vec<Text> {
    let mut states: Vec<(Text, Vec<&Member>)> = Vec::new();
    for member in unit {
        let state = state(member, typical);
        match states.iter_mut().find(|(known, _)| *known == state) {
            Some((_, members)) => members.push(member),
            None => states.push((state, vec![member])),
        }
    }
    sort_short(&mut states, |(state, _)| !state.is_empty());
    let each = states.into_iter().map(|(state, members)| {
        label_runs(&members).plain(" ").then(if state.is_empty() { Text::of(Tone::Dim, "ready") } else { state })
    });
    each.collect()
}

/// Writes runs of labels as a command takes them, as in `71-74 »75 76`.
fn label_runs(members: &[&Member]) -> Text {
    let runs = members.chunk_by(|a, b| a.info.label.precedes(b.info.label) && !a.selected && !b.selected);
    let each = runs.map(|run| match run {
        [first, _, .., last] => label(first).toned(first.tone(), "-").then(label(last)),
        _ => Text::join(run.iter().map(|member| label(member)), " "),
    });
    Text::join(each, " ")
}
