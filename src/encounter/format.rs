//! A fight as JSON text. `docs/saves.md` describes the format.

use std::sync::Arc;

use serde::{Deserialize, de::IgnoredAny};

use super::{
    Encounter,
    fight::Fight,
    history::{History, Step},
};
use crate::engine::{BadJson, Name, Round, RuleSet, Side, Text, parse_json};

const FORMAT: u64 = 1;
/// Of each list of steps, so that a save never grows too large to open. The farthest steps go first.
const MOST_HISTORY_BYTES: usize = 100 << 20;

/// Why a text is not a fight that this release can open.
#[derive(Debug, thiserror::Error)]
pub enum BadSave {
    #[error(transparent)]
    Json(#[from] BadJson),
    #[error("this is not a highcard fight: it has no format number")]
    NotAFight,
    #[error("it is in format {0}, from a newer highcard; this one reads format {FORMAT}")]
    Newer(u64),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Save<Steps> {
    format: u64,
    title: Name,
    state: Fight,
    history: Steps,
    undone: Steps,
}

impl<'a, Steps: Deserialize<'a>> Save<Steps> {
    fn read(text: &'a str) -> Result<Self, BadSave> {
        #[derive(Deserialize)]
        struct Head {
            format: Option<u64>,
        }
        // Another format may differ anywhere, so its number explains more than the mistake does.
        let save = parse_json::<Self>(text);
        let format =
            save.as_ref().map(|save| Some(save.format)).or_else(|_| parse_json(text).map(|head: Head| head.format));
        match format {
            Ok(None | Some(0)) => return Err(BadSave::NotAFight),
            Ok(Some(newer)) if newer > FORMAT => return Err(BadSave::Newer(newer)),
            _ => {}
        }
        let save = save?;
        save.state.validate().map_err(|why| BadJson::at_fault(text, &why))?;
        Ok(save)
    }
}

impl Encounter {
    pub fn from_json(text: &str) -> Result<Self, BadSave> {
        let Save { title, state, history, undone, .. } = Save::read(text)?;
        Ok(Self { title, fight: Arc::new(state), history: History::new(history, undone), offer: None })
    }

    /// The state is indented for reading, and each step takes one line.
    pub fn to_json(&self) -> serde_json::Result<String> {
        let state = serde_json::to_string_pretty(&self.fight)?.replace('\n', "\n  ");
        let title = serde_json::to_string(&self.title)?;
        let mut text = format!("{{\n  \"format\": {FORMAT},\n  \"title\": {title},\n  \"state\": {state}");
        write_steps(&mut text, "history", self.history.done(), MOST_HISTORY_BYTES)?;
        write_steps(&mut text, "undone", self.history.undone(), MOST_HISTORY_BYTES)?;
        Ok(text + "\n}\n")
    }
}

fn write_steps(text: &mut String, key: &str, steps: &[Arc<Step>], most_bytes: usize) -> serde_json::Result<()> {
    text.push_str(&format!(",\n  \"{key}\": ["));
    let mut starts = Vec::new();
    for step in steps {
        text.push_str(if starts.is_empty() { "" } else { "," });
        starts.push(text.len());
        text.push_str("\n    ");
        text.push_str(&step.json()?);
    }
    let kept = starts.iter().copied().find(|start| text.len() - start <= most_bytes).unwrap_or(text.len());
    text.replace_range(starts.first().copied().unwrap_or(kept)..kept, "");
    text.push_str(if steps.is_empty() { "]" } else { "\n  ]" });
    Ok(())
}

/// Enough of a save to list it, read without its history.
#[derive(Debug, Clone)]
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
    pub fn from_json(text: &str) -> Result<Self, BadSave> {
        let save = Save::<IgnoredAny>::read(text)?;
        let (view, title) = (save.state.view(), save.title);
        let combatants = view.combatants();
        let [party, foes] = [Side::Party, Side::Foe]
            .map(|side| combatants.iter().filter(|info| info.side == side).map(|info| info.id).collect::<Vec<_>>());
        Ok(Self {
            title,
            rules: view.rule_set(),
            round: view.round(),
            fought: view.fought(),
            party: party.len(),
            foes: foes.len(),
            party_names: view.names().names(&party),
            foe_names: view.names().names(&foes),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::played;

    #[test]
    fn past_the_limit_the_farthest_steps_are_dropped() {
        let fight = played("new swade\nadd Ana\nadd Bo\nadd Cy");
        let commands = |most_bytes| {
            let mut text = String::from(r#"{"format": 1"#);
            write_steps(&mut text, "history", fight.history.done(), most_bytes).unwrap();
            let save: serde_json::Value = serde_json::from_str(&(text + "}")).unwrap();
            save["history"].as_array().unwrap().iter().map(|step| step["command"].clone()).collect::<Vec<_>>()
        };
        assert_eq!(commands(MOST_HISTORY_BYTES), ["add Ana", "add Bo", "add Cy"]);
        assert_eq!(commands(300), ["add Bo", "add Cy"]);
        assert!(commands(10).is_empty());
    }
}
