//! What one combatant can do now, with the key and the chances of each thing.

use std::{cell::OnceCell, rc::Rc};

use super::Tracker;
use crate::engine::{Capability, Id, Odds, Result, Shortcut, ShownHand, Text, Turn, View};

pub struct Outlook {
    pub who: Id,
    pub prospects: Vec<Prospect>,
    pub reminders: Vec<Text>,
    pub hand: Option<ShownHand>,
    pub applied: Text,
}

/// A prospect is a capability, as its form would open now.
pub struct Prospect {
    pub capability: Capability,
    /// This key opens the same form.
    pub key: Option<String>,
    owner: Id,
    pub targets: Vec<Id>,
    /// This is the command that the form would give untouched, unless it lacks something.
    line: Option<String>,
    odds: Rc<KeptOdds>,
}

pub type KeptOdds = OnceCell<Result<Option<Odds>>>;

impl Tracker {
    /// Works out what someone can do. The chances are against the target that a form would suggest.
    pub(super) fn outlook_of(&self, who: Id) -> Outlook {
        let (view, selected) = (self.view(), self.selected);
        let form_of = |line: &str| view.draft(line, selected).map(|draft| self.form(&draft));
        let turn = Turn::clone(&self.turn_of(who));
        let all = self.shortcuts();
        let shortcuts: Vec<_> = all.iter().filter(|shortcut| shortcut.form && shortcut.line.is_ok()).collect();
        // Of two shortcuts on one key, the first is the one that it gives.
        let key_for = |verb: &str, line: &str| {
            let opens_it = |shortcut: &&&Shortcut| {
                let is_first = || shortcuts.iter().find(|other| other.key == shortcut.key) == Some(shortcut);
                let form = || shortcut.line.as_ref().ok().and_then(|start| form_of(start));
                shortcut.spec.name == verb && is_first() && form().is_some_and(|form| form.line == line)
            };
            self.keys.for_job(&shortcuts.iter().find(opens_it)?.key.to_string()).map(str::to_owned)
        };
        let prospects = turn.capabilities.into_iter().filter_map(|capability| {
            let draft = view.draft(&capability.line, selected)?;
            let form = self.form(&draft);
            Some(Prospect {
                capability,
                key: key_for(draft.spec.name, &form.line),
                line: form.lacking().is_none().then(|| form.line.clone()),
                owner: who,
                targets: form.targets.clone(),
                odds: self.odds_of(&form.line, who),
            })
        });
        Outlook {
            who,
            prospects: prospects.collect(),
            reminders: turn.reminders,
            hand: turn.hand,
            applied: turn.applied,
        }
    }
}

impl Prospect {
    /// Gives its chances, or why it cannot be used as things stand. They are worked out only when they are shown.
    pub fn odds(&self, view: &dyn View) -> &Result<Option<Odds>> {
        self.odds.get_or_init(|| self.line.as_ref().map_or(Ok(None), |line| view.odds_of(line, self.owner)))
    }
}
