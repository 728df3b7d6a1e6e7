//! The questions that play can stop at, and the tasks that can wait on the agenda.

use serde::{Deserialize, Serialize};

use super::{Attack, Blow, Check, DamageShare, ErrorEffect, ErrorMaker, Hit, PaidDice, Roll};
use crate::{
    dice::Dice,
    engine::{Id, Sum},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Ask {
    D20(Check),
    /// The total is known, and the verdict is not.
    Boost(Roll),
    BoostDice(Roll, PaidDice),
    ForceDice(Roll),
    Error(Roll),
    Adjacent(ErrorMaker, DamageShare),
    Bystander(ErrorMaker, DamageShare, Vec<Id>),
    Damage(Hit),
    BoostDamage(Hit, Sum),
    DamageDie(Hit, Sum, PaidDice),
    /// A killing blow, and the Force Point that would turn it.
    Death(Id),
    Guard(PaidDice),
    HealDice(PaidDice),
    Heal(Id, Dice),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Task {
    Attack(Attack),
    Verdict(Roll),
    Consequence(ErrorMaker, ErrorEffect),
    Damage(Hit),
    Hurt(Blow),
    SecondWind(Id),
    Initiative(Vec<Id>),
    StartTurn(Id),
    Proceed,
}
