//! What the tracker shows of a fight, worked out once for each change to it.

use std::{cell::OnceCell, rc::Rc};

use super::{Outlook, Tracker, outlook::KeptOdds};
use crate::{
    engine::{
        Choice, Id, Prompt, Shortcut, Slot, Text, Turn,
        language::{Draft, Form},
    },
    store::Status,
    tui::{
        memo::{Drawing, Memo},
        panes::{queue, roster::Cast},
    },
};

/// Each part is worked out when it is first wanted, and all are dropped together when the fight changes.
#[derive(Default)]
pub struct Shown {
    slots: OnceCell<Vec<Slot>>,
    queue_width: OnceCell<u16>,
    cast: OnceCell<Cast>,
    in_focus: OnceCell<Vec<Id>>,
    prompt: OnceCell<Option<Prompt>>,
    offers: OnceCell<Vec<Choice>>,
    owed: OnceCell<Text>,
    /// These two depend on who is selected.
    shortcuts: Memo<Option<Id>, Vec<Shortcut>>,
    outlooks: Memo<Option<Id>, Option<Outlook>>,
    forms: Memo<Draft, Form>,
    turns: Memo<Id, Turn>,
    odds: Memo<(String, Id), KeptOdds>,
    pub header: Drawing<(Text, Status)>,
    pub queue: Drawing<()>,
    pub log: Drawing<()>,
}

impl Tracker {
    #[cfg(test)]
    pub fn forget_what_is_shown(&mut self) {
        self.shown = Shown::default();
        self.drawings = Default::default();
    }

    pub(super) fn slots(&self) -> &[Slot] {
        self.shown.slots.get_or_init(|| self.view().queue())
    }

    /// Gives the width at which no name in the queue is cut.
    pub(super) fn queue_width(&self) -> u16 {
        *self.shown.queue_width.get_or_init(|| queue::full_width(self.view(), self.slots()))
    }

    pub(super) fn cast(&self) -> &Cast {
        self.shown.cast.get_or_init(|| Cast::of(self.view(), self.slots()))
    }

    /// Lists the one acting, and then those whom the end of the log names.
    pub(super) fn in_focus(&self) -> &[Id] {
        let involved = || self.view().actor().into_iter().chain(self.session.encounter().just_involved()).collect();
        self.shown.in_focus.get_or_init(involved)
    }

    /// Gives the open question, without its odds.
    pub(super) fn prompt(&self) -> Option<&Prompt> {
        self.shown.prompt.get_or_init(|| self.view().prompt_without_odds()).as_ref()
    }

    pub(super) fn offers(&self) -> &[Choice] {
        self.shown.offers.get_or_init(|| self.session.encounter().offers())
    }

    /// Names the players who still owe an answer, and what each is about.
    pub(super) fn owing(&self) -> &Text {
        self.shown.owed.get_or_init(|| {
            let owed = self.session.encounter().owed().into_iter();
            Text::join(
                owed.map(|owed| self.view().names().name(owed.who).plain(format_args!(" ({})", owed.what))),
                ", ",
            )
        })
    }

    pub(super) fn shortcuts(&self) -> Rc<Vec<Shortcut>> {
        self.shown.shortcuts.get(self.selected, || self.view().shortcuts(self.selected))
    }

    /// Gives what the one acting can do, or else the selected one.
    pub(super) fn outlook(&self) -> Rc<Option<Outlook>> {
        self.shown.outlooks.get(self.selected, || {
            self.view().actor_preferring(self.selected).or(self.selected).map(|who| self.outlook_of(who))
        })
    }

    pub(super) fn turn_of(&self, who: Id) -> Rc<Turn> {
        self.shown.turns.get(who, || self.view().turn(who))
    }

    /// Gives the place for the chances of a command, which is the same whoever is selected.
    pub(super) fn odds_of(&self, line: &str, who: Id) -> Rc<KeptOdds> {
        self.shown.odds.get((line.into(), who), OnceCell::new)
    }

    pub(super) fn form(&self, draft: &Draft) -> Rc<Form> {
        self.shown.forms.get(draft.clone(), || self.view().form(draft))
    }
}
