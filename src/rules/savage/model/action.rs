//! What abilities do when they fire, and how they are used. The manual's list is made from these comments.

use std::sync::Arc;

use super::{Fact, Outcome, Part, PowerPoints, RollKind, Rule, State, Trait, WeaponDamage};
use crate::{
    dice::Dice,
    engine::{
        Name, Profile, Rounds,
        abilities::{Amount, Limit, sparse},
        words,
    },
};

sparse! {
    /// One thing that a trigger does to its subject, who is the target at a moment that has one, and otherwise the owner.
    pub enum Action {
        /// It ends the effect that the rule is part of.
        End,
        /// It puts them in a state.
        Mark(State),
        /// It takes them out of a state.
        Clear(State),
        /// They make a Trait roll.
        Roll(Arc<CalledRoll>),
        /// They are dealt damage.
        Damage(Arc<DealtDamage>),
        /// They are Shaken and take so many Wounds, with no Soak.
        Wounds(u8),
        /// They take a Wound for each of the owner's raises, with no Soak.
        WoundByRaises,
        /// They lose so many Wounds.
        Heal(u8),
        /// It ends their ailments of these names, if the owner's total succeeds with each one's number added.
        Cure(Vec<Name>),
        /// So many times, they come round or else lose a Wound that is of no listed kind.
        Regenerate(u8),
        /// They take so much Fatigue.
        Fatigue(u8),
        /// They take so much Fatigue, but not the level that Incapacitates.
        Weary(u8),
        /// They recover from so many of Shaken, Distracted and Vulnerable.
        Relieve(u8),
        /// They make a Fear check with this modifier.
        Fear(Amount),
        /// An Extra is Panicked, and a Wild Card rolls on the Fear Table with this added.
        FearTable(i8),
        /// The owner makes a free attack on them.
        FreeAttack,
        /// The owner has them Entangled in a hold.
        Grab,
        /// They drop the weapon in their hand.
        Drop,
        /// They get a lasting effect.
        Effect(Box<Lasting>),
        /// They get the catalogue's effect of this name, with the ability's figures.
        Apply(Name),
        /// It changes the effect's number by so much, and ends the effect at 0.
        Shift(i8),
        /// They have this on their sheet from now on.
        Gain(Name),
        /// Dice are rolled, and their total picks a row.
        Throw(Box<DiceTable>),
        /// They regain so many Power Points.
        PowerPoints(u8),
        /// They lose the total last thrown in Power Points. After a raise, the owner gains them.
        Drain,
        /// They get +1 from Support, or +2 after a raise.
        Support,
        /// The owner gives them a Benny.
        GiveBenny,
        /// Two smaller copies take their place, with the figure added to Toughness.
        Split,
        /// The owner brings in an Extra on their own card, for as long as the power lasts.
        Summon(Box<Summons>),
        /// The caster of a power on them, or else of one that they keep up, opposes the owner. These follow a loss.
        Dispel(Vec<Action>),
        /// It ends the power that is being dispelled.
        EndPower,
        /// They lose the rest of their turn.
        LoseTurn,
        /// The vehicle collides for so many Wounds, and takes one Critical Hit.
        Collide(u8),
        /// The vehicle takes one Critical Hit, which is rolled again if it falls on the crew.
        Glitch,
        /// A Critical Hit falls on this part of the vehicle.
        Break(Part),
        /// These actions fall on each one aboard the vehicle, or of the unit on foot.
        Aboard(Vec<Action>),
        /// It shows this text, or with an empty one the ability's own.
        Say(Arc<str>),
        /// It does one list or another, by some facts.
        If(Arc<Branch>),
        /// These actions fall on the owner.
        Owner(Vec<Action>),
        /// These actions fall on the other party.
        Other(Vec<Action>),
    }
}

sparse! {
    /// A Trait roll that a rule calls for.
    #[derive(Default)]
    pub struct CalledRoll {
        /// The best of these is rolled, and `arcane` is their arcane skill. With none, it is the attribute that resists
        /// the owner's skill.
        pub using: Vec<Trait>,
        pub by: Option<Amount>,
        pub adds: Vec<Adjustment>,
        /// It must reach the owner's total, and not 4. A failure by 4 is a raise for the owner.
        pub opposed: bool,
        /// Without it, the roll resists.
        #[serde(rename = "for")]
        pub kind: Option<RollKind>,
        /// Someone who is immune to one of these does not roll, and is spared.
        pub kinds: Vec<Name>,
        pub success: Vec<Action>,
        /// Without it, a raise is a success.
        pub raise: Vec<Action>,
        pub failure: Vec<Action>,
        /// Without it, a Critical Failure is a failure.
        pub critical: Vec<Action>,
    }
}

impl CalledRoll {
    pub fn after(&self, outcome: Outcome) -> &[Action] {
        match outcome {
            Outcome::CriticalFailure if !self.critical.is_empty() => &self.critical,
            Outcome::CriticalFailure | Outcome::Failure => &self.failure,
            Outcome::Success(_) if outcome.has_raise() && !self.raise.is_empty() => &self.raise,
            Outcome::Success(_) => &self.success,
        }
    }
}

sparse! {
    /// An amount that counts only if a word is among the ability's figures.
    pub struct Adjustment {
        pub by: Amount,
        pub given: Option<Name>,
    }
}

sparse! {
    /// Damage that a rule deals. It is of the ability's kinds and of those that it lists.
    #[derive(Default)]
    pub struct DealtDamage {
        /// Without them, the ability's own dice are rolled.
        pub dice: Option<WeaponDamage>,
        /// Each adds so many dice of the first type.
        pub more: Vec<Adjustment>,
        /// It is of these kinds too.
        pub kinds: Vec<Name>,
        /// The owner's raise adds its bonus die.
        pub bonus_die: bool,
        /// It meets no Armor.
        pub unarmored: bool,
        /// Nobody deals it, so nobody's bonuses or Bennies count.
        pub hazard: bool,
        /// Only half of it counts.
        pub halved: bool,
    }
}

sparse! {
    /// An effect that a rule leaves on someone. It takes the ability's name and figures with it.
    #[derive(Default)]
    pub struct Lasting {
        pub name: Option<Name>,
        /// They are in this state while it lasts, and it takes the state's name.
        pub state: Option<State>,
        /// This becomes the effect's number, unless the one that it replaces has a larger.
        pub figure: Option<Amount>,
        /// It ends with so many of their turns. Without it, it lasts as long as its power, or until it is ended.
        pub turns: Option<Amount>,
        /// It ends with as many of their turns as the dice last thrown came to.
        pub thrown_turns: bool,
        /// Its list is the weapon in their hand.
        pub on_weapon: bool,
        /// It has the rules of the Edge in its list, or after a raise those of the Improved one.
        pub lends_edge: bool,
        /// It does not replace an earlier one like it. Both run, and the larger counts.
        pub keeps_earlier: bool,
        pub harmful: bool,
        /// It goes on after the fight.
        pub outlasts: bool,
        #[serde(rename = "use")]
        pub usage: Option<Arc<Usage>>,
        #[serde(default)]
        pub rules: Arc<[Rule]>,
    }
}

sparse! {
    /// Dice that cannot Ace, and what each total leads to.
    pub struct DiceTable {
        /// Without them, the ability's own dice are rolled.
        pub dice: Option<Dice>,
        pub rows: Vec<Row>,
    }
}

sparse! {
    /// What follows from the totals from one number up to the next row's.
    pub struct Row {
        pub from: i16,
        pub says: Option<Arc<str>>,
        pub then: Vec<Action>,
    }
}

sparse! {
    /// A choice between two lists of actions.
    pub struct Branch {
        pub when: Vec<Fact>,
        pub unless: Vec<Fact>,
        pub then: Vec<Action>,
        #[serde(rename = "else")]
        pub otherwise: Vec<Action>,
    }
}

words! {
    /// What using an ability takes out of a turn.
    pub enum Spends {
        Nothing,
        Action,
        /// It is an action, and a turn has room for only one such.
        LimitedAction,
        Turn,
    }
}

words! {
    /// Whom an ability is used on.
    pub enum Targets {
        Owner,
        /// The GM must name them.
        Foes,
        /// Without names, it is used on all of the other side.
        AllFoes,
        /// Without names, it is used on its owner.
        Allies,
        /// It is used on all whom its owner leads.
        Followers,
    }
}

sparse! {
    /// How an ability, an option or a power is used.
    #[derive(Default)]
    pub struct Usage {
        /// It is chosen with this word in an attack's `use=`, and is not used by itself.
        pub option: Option<Name>,
        pub spends: Option<Spends>,
        /// The owner rolls the best of these against 4 first. The word `no-roll` in its brackets leaves that out.
        pub roll: Vec<Trait>,
        pub on: Option<Targets>,
        /// It takes at most so many targets.
        pub most: Option<u8>,
        pub area: bool,
        pub limit: Option<Limit>,
        pub when: Vec<Fact>,
        pub unless: Vec<Fact>,
        /// This says what the facts ask for, when they do not hold.
        pub needs: Option<Arc<str>>,
        /// Once chosen, the option stays on the turn's other attacks.
        pub all_turn: bool,
        /// After a roll that fits the facts, each further +1 costs the next of these in Power Points.
        pub boosts: Vec<u8>,
        /// The option is a Power Modifier with this price.
        pub price: Option<PowerPoints>,
        pub power: Option<PowerFigures>,
    }
}

impl Usage {
    pub fn is_hostile(&self) -> bool {
        matches!(self.on, Some(Targets::Foes | Targets::AllFoes))
    }

    /// Says whether the `use` command can take it.
    pub fn stands_alone(&self) -> bool {
        self.option.is_none() && self.boosts.is_empty() && self.power.is_none()
    }
}

sparse! {
    /// What a power costs, and how long it lasts.
    #[derive(Default)]
    pub struct PowerFigures {
        pub cost: PowerPoints,
        /// Each recipient after the first costs this. Without it or an area, it takes one target.
        pub each: Option<PowerPoints>,
        /// Without them, it is instant.
        pub rounds: Option<Rounds>,
        /// It lasts longer than any fight.
        pub long: bool,
        /// Its cost is for each of `use=steps:N`, which is its figure.
        pub by_steps: bool,
        /// It is a ranged attack, which cover, light and Scale hinder.
        pub shot: bool,
        /// The caster must name a Trait, or for `kind` a kind of damage, or for `edge` an Edge.
        pub needs: Option<PowerChoice>,
        pub modifiers: Vec<PowerModifier>,
    }
}

words! {
    /// What a caster must choose for a power.
    pub enum PowerChoice { Trait, Kind, Edge }
}

sparse! {
    /// A modifier or a choice that only one power has. Its rules ask for the word with `given`.
    pub struct PowerModifier {
        pub word: Name,
        pub price: Option<PowerPoints>,
        /// It makes the power an area.
        pub area: bool,
        /// Only one of a group can be chosen.
        pub group: Option<Name>,
        pub says: Option<Arc<str>>,
    }
}

sparse! {
    /// A creature that a rule brings into the fight.
    pub struct Summons {
        /// Without it, it is the owner as an Extra, with skills a die type lower.
        pub creature: Option<Profile>,
        /// These fall on the creature.
        pub then: Vec<Action>,
    }
}

impl Lasting {
    /// Makes the effect that is a state and nothing more.
    pub fn of(state: State) -> Self {
        Self {
            state: Some(state),
            harmful: !matches!(state, State::Berserk | State::Apart | State::Escaped),
            outlasts: state == State::Poisoned,
            ..Self::default()
        }
    }
}
