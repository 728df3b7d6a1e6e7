//! One combatant: what every game knows of them, around the game's own statistics.

use std::{fmt::Debug, sync::Arc};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use smallvec::SmallVec;

use crate::engine::{
    Label, Name, Round, Rounds, Text, Tone,
    abilities::{Abilities, Category, TimesUsed, Topics, Vocabulary},
};

/// The number that stands for a combatant for the whole fight. It is never reused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Id(pub(in crate::engine) u16);

impl Id {
    /// No combatant has this id, so it serves a question that is about nobody.
    pub const NOBODY: Self = Self(0);
}

/// A list of ids, which is mostly short enough to need no allocation.
pub type Ids = SmallVec<[Id; 8]>;

/// Whose tokens are spent or gained: a combatant's own, or the GM's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Purse {
    Of(Id),
    Gm,
}

impl Purse {
    /// Gives the combatant whose purse it is, or `None` for the GM's.
    pub fn owner(self) -> Option<Id> {
        match self {
            Self::Of(id) => Some(id),
            Self::Gm => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Side {
    Party,
    Foe,
}

impl Side {
    pub fn tone(self) -> Tone {
        match self {
            Self::Party => Tone::Party,
            Self::Foe => Tone::Foe,
        }
    }
}

/// Anything that can be part of a saved fight.
pub trait Saved: Debug + Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static {}
impl<T: Debug + Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static> Saved for T {}

/// A game's own part of a combatant. The default is what a name alone gives.
pub trait Stats: Saved + Default {
    /// The words that this game's abilities are written in.
    type Words: Vocabulary;
    type Weapon: Saved + Default;
    /// What a timed effect does in this game. The default does nothing.
    type Effect: Saved + Default;

    /// Says whether they are down, and no longer able to act.
    fn is_out(&self) -> bool;

    /// Says whether they are dead, in a game that tells that from being down.
    fn is_dead(&self) -> bool {
        false
    }

    /// Names what they have that is on no list of abilities, and that no definition stands behind.
    fn homemade(&self) -> Vec<&Name> {
        Vec::new()
    }

    /// Gives the lists of abilities on their sheet.
    fn abilities(&self) -> Vec<&Abilities<Self::Words>> {
        Vec::new()
    }

    /// Says whether any of their abilities has a rule for followers.
    fn leads(&self) -> bool {
        false
    }

    /// Says whether they are here only for as long as a power lasts.
    fn is_summoned(&self) -> bool {
        false
    }

    /// Gives the topics of the rules that someone has or bears. Only a game that asks [`Roster::topics`] needs it.
    ///
    /// [`Roster::topics`]: super::Roster::topics
    fn topics(_one: &Combatant<Self>) -> Topics {
        Topics::default()
    }

    /// Gives the same lists to be changed, each with the category of its entries.
    fn abilities_mut(&mut self) -> Vec<(Category, &mut Abilities<Self::Words>)> {
        Vec::new()
    }

    /// Says whether an effect keeps its bearer out of the fight while it lasts, as sleep does.
    fn puts_out(_effect: &Self::Effect) -> bool {
        false
    }

    /// Says whether an effect goes on after the fight has ended.
    fn outlasts_fight(_effect: &Self::Effect) -> bool {
        false
    }

    /// Does the game's part of [`Combatant::relink`].
    fn relink(&mut self, _new_id: &dyn Fn(Id) -> Option<Id>) {}

    /// Lists the flags that are ticked at first in the form that adds someone.
    fn usual_flags(_side: Side) -> &'static [&'static str] {
        &[]
    }
}

/// Someone in the fight, with the game's own statistics `S`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Combatant<S: Stats> {
    pub id: Id,
    pub label: Label,
    pub name: Name,
    pub side: Side,
    pub group: Option<Group>,
    pub hidden: bool,
    /// What the players call them instead.
    pub alias: Option<Name>,
    /// Whether they are benched while their player is absent.
    pub away: bool,
    pub note: Option<Arc<str>>,
    pub stats: S,
    /// Their weapons, of which the first is the usual one.
    pub weapons: Arc<Vec<Weapon<S::Weapon>>>,
    pub effects: Vec<Effect<S::Effect>>,
    pub last_attack: Option<LastAttack>,
    #[serde(default, skip_serializing_if = "TimesUsed::is_empty")]
    pub times_used: TimesUsed,
}

/// Combatants added by one command.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub name: Name,
    /// Its first member, which tells two waves of one name apart.
    pub first: Id,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon<W> {
    pub name: Name,
    pub stats: W,
}

/// Someone's last attack, which is remembered so that the next need not ask again.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LastAttack {
    pub target: Id,
    pub weapon: Name,
}

/// A named effect on someone, which may be timed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Effect<E> {
    pub name: Name,
    /// The round in which it ends, with its bearer's turn. Without one, it lasts until cleared.
    pub until: Option<Round>,
    /// Whom it affects, if not its bearer: a power is timed by its caster's turns.
    pub on: Option<Id>,
    pub does: E,
}

impl<E> Effect<E> {
    pub fn subject(&self, bearer: Id) -> Id {
        self.on.unwrap_or(bearer)
    }

    pub fn is_due(&self, now: Round) -> bool {
        self.until.is_some_and(|last| last <= now)
    }

    /// Words its name and the rounds that it has left, counting this one. One that changes nothing is plain.
    pub fn tag(&self, now: Round, tone: Tone) -> Text {
        let name = Text::of(tone, &self.name);
        match self.until.map(|last| now.through(last)) {
            None => name,
            Some(Rounds(1)) => name.warn(" (last)"),
            Some(Rounds(left)) => name.dim(format_args!(" ({left})")),
        }
    }
}

impl<S: Stats> Combatant<S> {
    /// Says whether they are present and able to act.
    #[inline]
    pub fn is_standing(&self) -> bool {
        !self.away && !self.stats.is_out() && !self.effects.iter().any(|effect| S::puts_out(&effect.does))
    }

    /// Gives the name that the players know them by, or `None` while they are hidden.
    pub fn public_name(&self) -> Option<&Name> {
        (!self.hidden).then(|| self.alias.as_ref().unwrap_or(&self.name))
    }

    /// Gives the first one added of those who came with this one.
    pub fn first_of_group(&self) -> Id {
        self.group.as_ref().map_or(self.id, |group| group.first)
    }

    pub fn weapon(&self, name: &str) -> Option<&Weapon<S::Weapon>> {
        self.weapons.iter().find(|weapon| weapon.name.is(name))
    }

    /// Gives the weapon last attacked with, or else the usual one.
    pub fn in_hand(&self) -> Option<&Weapon<S::Weapon>> {
        let last_used = self.last_attack.as_ref().filter(|_| self.weapons.len() > 1);
        last_used.and_then(|last| self.weapon(&last.weapon)).or(self.weapons.first())
    }

    /// Lists their weapons, with the one in hand first.
    pub fn by_readiness(&self) -> impl Iterator<Item = &Weapon<S::Weapon>> {
        self.in_hand().into_iter().chain(self.weapons.iter())
    }

    /// Gives the named weapon, or else the usual one.
    pub fn chosen_weapon(&self, name: Option<&Name>) -> Option<&Weapon<S::Weapon>> {
        name.and_then(|name| self.weapon(name)).or(self.weapons.first())
    }

    pub fn weapon_mut(&mut self, name: &str) -> Option<&mut S::Weapon> {
        Arc::make_mut(&mut self.weapons).iter_mut().find(|weapon| weapon.name.is(name)).map(|weapon| &mut weapon.stats)
    }

    pub fn remember_attack(&mut self, target: Id, weapon: &Name) {
        match &mut self.last_attack {
            Some(last) if last.weapon == *weapon => last.target = target,
            last => *last = Some(LastAttack { target, weapon: weapon.clone() }),
        }
    }

    /// Gives new ids to all whom this one points at, and lets go of those who get none.
    pub fn relink(&mut self, new_id: &dyn Fn(Id) -> Option<Id>) {
        self.stats.relink(new_id);
        self.effects.retain(|effect| effect.on.is_none_or(|on| new_id(on).is_some()));
        for effect in &mut self.effects {
            effect.on = effect.on.and_then(new_id);
        }
    }

    pub fn styled_name(&self) -> Text {
        Text::of(self.side.tone(), &self.name)
    }
}
