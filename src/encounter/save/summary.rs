//! The summary at the head of a save, which is all that a list of fights reads.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use super::{
    BadSave,
    format::{FORMAT, read_head},
    migrate,
};
use crate::{
    encounter::{Encounter, rule_sets},
    engine::{Group, Name, Round, RuleSet, Side, Text, View},
};

/// A summary is enough of a fight to list it.
#[derive(Debug, Clone, PartialEq)]
pub struct FightSummary {
    pub title: Name,
    pub rules: RuleSet,
    pub round: Round,
    pub fought: bool,
    pub party: usize,
    pub foes: usize,
    pub party_names: Text,
    pub foe_names: Text,
}

impl FightSummary {
    /// Reads no more of a save than its head. It gives `None` if that is not enough, or is damaged.
    pub fn from_head<'de>(json: impl Deserializer<'de>) -> Option<Self> {
        let enough = |head: &Map<String, Value>| {
            let has = |key| head.contains_key(key);
            has("format") && has("title") && (has("summary") || has("state"))
        };
        let head = read_head(json, enough);
        let overview = match head.get("format")?.as_u64()? {
            1 => migrate::overview(head.get("state")?)?,
            FORMAT => Overview::deserialize(head.get("summary")?).ok()?,
            _ => return None,
        };
        overview.titled(Name::deserialize(head.get("title")?).ok()?)
    }

    /// Summarises the text of a save. If its head will not do, the fight is opened, which says what is wrong.
    pub fn from_json(text: &str) -> Result<Self, BadSave> {
        if let Some(summary) = Self::from_head(&mut serde_json::Deserializer::from_str(text)) {
            return Ok(summary);
        }
        let encounter = Encounter::from_json(text)?;
        Overview::of(encounter.view()).titled(encounter.title).ok_or(BadSave::NotAFight)
    }
}

/// An overview is a save's `summary` field.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Overview {
    rules: String,
    round: Round,
    fought: bool,
    party: Vec<Counted>,
    foes: Vec<Counted>,
}

/// This is one combatant's name, or a group's name with the number of its members.
#[derive(Serialize, Deserialize)]
struct Counted(Name, u16);

/// A member is what an overview needs to know of a combatant.
#[derive(Deserialize)]
pub(super) struct Member {
    name: Name,
    side: Side,
    group: Option<Group>,
}

impl Overview {
    pub fn new(rules: &str, round: Round, fought: bool, members: &[Member]) -> Self {
        Self { rules: rules.into(), round, fought, party: count(members, Side::Party), foes: count(members, Side::Foe) }
    }

    pub fn of(view: &dyn View) -> Self {
        let combatants = view.combatants().into_iter();
        let members: Vec<_> =
            combatants.map(|one| Member { name: one.name, side: one.side, group: one.group }).collect();
        Self::new(view.rule_set().word, view.round(), view.fought(), &members)
    }

    /// Gives `None` if the overview names rules that this release lacks.
    fn titled(self, title: Name) -> Option<FightSummary> {
        let total = |side: &[Counted]| side.iter().map(|Counted(_, count)| usize::from(*count)).sum();
        Some(FightSummary {
            title,
            rules: rule_sets().into_iter().find(|rules| rules.word == self.rules)?,
            round: self.round,
            fought: self.fought,
            party: total(&self.party),
            foes: total(&self.foes),
            party_names: names(&self.party, Side::Party),
            foe_names: names(&self.foes, Side::Foe),
        })
    }
}

/// Lists one side, and counts the members of a group instead of naming them.
fn count(members: &[Member], side: Side) -> Vec<Counted> {
    let on_side: Vec<_> = members.iter().filter(|one| one.side == side).collect();
    let runs = on_side.chunk_by(|a, b| a.group.is_some() && a.group == b.group);
    runs.filter_map(|run| {
        let first = run.first()?;
        let name = first.group.as_ref().filter(|_| run.len() > 1).map_or(&first.name, |group| &group.name);
        Some(Counted(name.clone(), run.len().try_into().ok()?))
    })
    .collect()
}

fn names(counted: &[Counted], side: Side) -> Text {
    let each = counted.iter().map(|Counted(name, count)| {
        let name = Text::of(side.tone(), name);
        if *count > 1 { name.plain(format_args!(" ×{count}")) } else { name }
    });
    Text::join(each, ", ")
}
