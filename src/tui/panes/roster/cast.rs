//! What is shown of each combatant, whoever is selected and however much room there is.

use std::cell::OnceCell;

use super::{panels::Contents, rows::RowShape};
use crate::{
    engine::{CombatantInfo, Id, Panel, Progress, Side, Slot, Summary, Text, Token, View, sort_short},
    tui::memo::Memo,
};

/// The cast is everyone in the order shown: the party, then the foes.
pub struct Cast(pub(super) Vec<Portrait>);

pub(super) struct Portrait {
    pub info: CombatantInfo,
    pub summary: Summary,
    /// The panel is made only for those who get more than a summary.
    pub panel: OnceCell<Panel>,
    pub token: Token,
    pub acting: bool,
    /// These are the layouts of the unit that this one is the first of, each under those of it who are selected.
    pub bodies: Memo<(Vec<Id>, usize), Contents>,
    pub rows: Memo<(Vec<Id>, RowShape), Vec<Text>>,
}

impl Cast {
    pub fn of(view: &dyn View, queue: &[Slot]) -> Self {
        let mut combatants = view.combatants();
        sort_short(&mut combatants, |info| info.side != Side::Party);
        let portrait = |info: CombatantInfo| {
            let slot = queue.iter().find(|slot| slot.members.contains(&info.id));
            Portrait {
                summary: view.summary(info.id),
                panel: OnceCell::new(),
                token: slot.map_or(Token::None, |slot| slot.token),
                acting: slot.is_some_and(|slot| slot.progress == Progress::Acting),
                bodies: Memo::default(),
                rows: Memo::default(),
                info,
            }
        };
        Self(combatants.into_iter().map(portrait).collect())
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.0.iter().map(|portrait| portrait.info.id)
    }
}
