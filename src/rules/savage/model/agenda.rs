//! The questions that Savage Worlds can stop at, and the work that can wait behind them.

use serde::{Deserialize, Serialize};

use super::{
    Activation, Blow, Cards, Check, Draw, Harm, Heading, Hit, InjuryRoll, Mob, Script, State, TableRoll, TraitRoll,
    Volley, Wounds,
};
use crate::engine::Id;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Ask {
    Roll(Check),
    /// An Extra's typed 1 needs its confirming d6.
    Confirm(Check),
    Reroll(Check, Box<TraitRoll>),
    RollVolley(Volley),
    RerollVolley(Volley),
    RollDamage(Box<Hit>),
    RerollDamage(Box<Hit>),
    Soak(Harm),
    Table(Box<TableRoll>),
    Run(Id),
    Draw(Draw),
    /// A Chase Card is to be laid at one end of the row, for this one to move onto.
    ChaseCard(Id, Heading),
    Injury(InjuryRoll),
    /// It is running out, and a Benny would extend it.
    Conviction(Id),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Task {
    FreeAttack {
        by: Id,
        target: Id,
    },
    Mob(Box<Mob>),
    /// Does an ability's next action.
    Script(Box<Script>),
    /// Judges an ability or a power against its one target, and plans its actions if it takes hold.
    Reach(Box<Activation>),
    /// Asks for one of several rolls that were called for together.
    Roll(Box<Check>),
    /// Fires what follows from a hit, once its damage is settled.
    AfterHit(Blow),
    /// Fires what follows from being Shaken or wounded by a blow.
    AfterHarm(Blow),
    /// Rolls the damage of an attack that has hit.
    Hit(Box<Hit>),
    /// Deals damage from no attack, such as a hit that was settled at the table.
    Damage(Box<Hit>),
    Hurt(Blow),
    /// Gives Wounds outright.
    Wound(Id, Wounds),
    /// Has a vehicle's driver roll to keep control.
    Control(Id),
    /// Says which Chase Cards were laid.
    ShowRow,
    /// Moves a unit along the row, which has been made long enough.
    Move(Id, Heading, Cards),
    /// Has a unit whose turn is starting meet a Complication, if its card is a Club.
    Complication(Id),
    /// Does what a Critical Failure does to a vehicle, a mount or someone on foot.
    Mishap(Id),
    /// Says who was dealt what, and pays for Jokers.
    Announce,
    StartTurn(Id),
    /// Asks for one of the rolls that start a turn.
    Recover(Id, State),
    /// Runs out the timers of those whose turn has ended.
    CloseTurn,
    /// Moves on to the next place that can take a turn, or to the next round.
    Proceed,
}
