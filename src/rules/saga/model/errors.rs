//! The error tables, which say what a natural 1 lets the other side buy. They are in `assets/saga-errors.json`.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, Serialize};

use super::{DamageShare, Purpose, Roll, Weapon, WeaponCondition};
use crate::{dice::Dice, engine::Id};

/// Each table's rows, for one die and up. A scenario plays every row, so it cannot be unreadable.
static TABLES: LazyLock<BTreeMap<String, Vec<ErrorRow>>> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../../../assets/saga-errors.json")).unwrap_or_default());

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ErrorRow {
    pub text: String,
    /// Empty where the tracker, having no map, holds nothing to change.
    pub effects: Vec<ErrorEffect>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ErrorEffect {
    Fail,
    Prone,
    Step,
    Weapon(WeaponCondition),
    /// The weapon's damage, to the one using it.
    Wielder(DamageShare),
    Bystander(DamageShare),
    Stun(Dice),
}

/// Who made the error, and with what.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ErrorMaker {
    pub who: Id,
    pub weapon: Weapon,
}

impl Roll {
    pub fn error_rows(&self) -> &'static [ErrorRow] {
        let name = match &self.check.purpose {
            Purpose::Attack(strike) if strike.area => "area",
            Purpose::Attack(strike) => strike.weapon.stats.kind.into(),
            _ => "skill",
        };
        TABLES.get(name).map_or(&[], Vec::as_slice)
    }
}
