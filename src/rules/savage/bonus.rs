//! Named modifiers: what an effect or a power adds while it lasts.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Event, Log, Savage, traits::Trait};
use crate::{
    engine,
    engine::{Id, Name, Result, Rounds, Rules, refuse},
};

/// What a timed effect does.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EffectRules {
    /// For a power, how long maintaining it makes it last.
    pub power: Option<Rounds>,
    pub bonus: Bonus,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bonus {
    /// The one Trait that `rolls` and `die` are about. Without it, `rolls` is for all.
    pub only: Option<Trait>,
    pub rolls: i8,
    /// Die types, up or down.
    pub die: i8,
    pub parry: i8,
    pub toughness: i8,
    pub armor: i8,
    pub damage: i8,
}

impl Bonus {
    pub fn is_empty(&self) -> bool {
        *self == Self { only: self.only.clone(), ..Self::default() }
    }

    pub fn to_roll(&self, of: &Trait) -> i8 {
        if self.only.as_ref().is_none_or(|only| only == of) { self.rolls } else { 0 }
    }

    pub fn to_die(&self, of: &Trait) -> i8 {
        if self.only.as_ref() == Some(of) { self.die } else { 0 }
    }
}

/// `+1 Fighting die, +2 Armor`
impl fmt::Display for Bonus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rated = self.only.as_ref().map_or("rolls".into(), Trait::to_string);
        let parts = [
            (self.rolls, &*rated),
            (self.die, &format!("{rated} die")),
            (self.parry, "Parry"),
            (self.toughness, "Toughness"),
            (self.armor, "Armor"),
            (self.damage, "damage"),
        ];
        let given = parts.iter().filter(|(amount, _)| *amount != 0).map(|(amount, what)| format!("{amount:+} {what}"));
        f.write_str(&given.collect::<Vec<_>>().join(", "))
    }
}

impl Savage {
    /// It is timed as any named effect is.
    pub(super) fn grant(
        &mut self,
        who: Vec<Id>,
        name: Name,
        bonus: Bonus,
        rounds: Option<Rounds>,
        log: &mut Log,
    ) -> Result {
        if Self::state_named(&name).is_some() {
            refuse!("{name} is a state of the game, which `mark` gives");
        }
        engine::step(
            self,
            engine::Command::Mark { who: who.clone(), state: name.clone(), rounds },
            &mut Log::default(),
        )?;
        for &id in &who {
            let named = self.table.roster.get_mut(id)?.effects.iter_mut().find(|effect| effect.name.is(&name));
            named.into_iter().for_each(|effect| effect.does.bonus = bonus.clone());
        }
        log.push(Event::Granted { who, name, bonus, rounds });
        Ok(())
    }
}
