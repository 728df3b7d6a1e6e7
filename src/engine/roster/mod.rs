//! Everyone in the fight, in the order added.

mod census;
pub mod combatant;
pub mod label;
pub mod name;
pub mod profile;

use std::collections::BTreeSet;

use census::Census;
use name::starts_alike;
use serde::{Deserialize, Serialize};

use crate::engine::{
    Combatant, Effect, Group, Id, Ids, Label, Name, Names, Newcomer, Refusal, Result, Side, Stats, Text, Tone,
    abilities::{Per, TimesUsed, Topics},
    refuse,
};

pub const MOST_COMBATANTS: u16 = 500;
/// The most weapons, and the most effects, that one combatant can have.
pub const MOST_HELD: usize = 200;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Roster<S: Stats> {
    /// Those who are in the fight, sorted by id.
    present: Vec<Combatant<S>>,
    /// Those who were removed, of whom the log still speaks.
    removed: Vec<Removed>,
    #[serde(skip)]
    census: Census,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Removed {
    pub id: Id,
    name: Name,
    pub side: Side,
    /// The name that the players knew them by, or `None` if they left while hidden.
    pub public_name: Option<Name>,
}

impl<S: Stats> Roster<S> {
    pub fn iter(&self) -> std::slice::Iter<'_, Combatant<S>> {
        self.present.iter()
    }

    pub fn iter_mut(&mut self) -> std::slice::IterMut<'_, Combatant<S>> {
        self.census.forget();
        self.present.iter_mut()
    }

    #[inline]
    pub fn find(&self, id: Id) -> Option<&Combatant<S>> {
        self.present.get(self.index(id)?)
    }

    #[inline]
    pub fn get(&self, id: Id) -> Result<&Combatant<S>> {
        self.find(id).ok_or_else(|| Refusal::unknown_id(id.0))
    }

    pub fn get_mut(&mut self, id: Id) -> Result<&mut Combatant<S>> {
        self.census.forget();
        self.uncounted_mut(id)
    }

    /// Gives someone for a change that has no bearing on the census.
    #[inline]
    fn uncounted_mut(&mut self, id: Id) -> Result<&mut Combatant<S>> {
        self.index(id).and_then(|index| self.present.get_mut(index)).ok_or_else(|| Refusal::unknown_id(id.0))
    }

    pub fn remember_attack(&mut self, by: Id, target: Id, weapon: &Name) -> Result {
        self.uncounted_mut(by).map(|attacker| attacker.remember_attack(target, weapon))
    }

    /// Forgets everyone's uses that were limited to a stretch of play that has ended.
    pub fn reset_uses(&mut self, ended: Per) {
        for one in &mut self.present {
            one.times_used.reset(ended);
        }
    }

    /// Gives someone's statistics to be changed. A change that the census would notice needs [`Self::get_mut`].
    #[inline]
    pub fn stats_mut(&mut self, id: Id) -> Result<&mut S> {
        Ok(&mut self.uncounted_mut(id)?.stats)
    }

    /// Gives everyone's statistics to be changed, as [`Self::stats_mut`] does.
    pub fn all_stats_mut(&mut self) -> impl Iterator<Item = &mut S> {
        self.present.iter_mut().map(|one| &mut one.stats)
    }

    /// Gives someone's count of uses to be changed.
    pub fn times_used_mut(&mut self, id: Id) -> Result<&mut TimesUsed> {
        Ok(&mut self.uncounted_mut(id)?.times_used)
    }

    /// Gives the topics of all the rules in the fight.
    #[inline]
    pub fn topics(&self) -> &Topics {
        &self.census.of(&self.present).topics
    }

    /// Says whether an effect might be on someone. It is quick, and sure only when it says no.
    #[inline]
    pub fn may_be_affected(&self, id: Id) -> bool {
        self.census.of(&self.present).may_affect(id)
    }

    /// Lists the effects on `id`, each with its bearer, who may be someone else.
    pub fn effects_on(&self, id: Id) -> impl Iterator<Item = (Id, &Effect<S::Effect>)> {
        let census = self.census.of(&self.present);
        let bearers = match (census.may_affect(id), census.any_on_others) {
            (false, _) => &[],
            (true, false) => self.find(id).map(std::slice::from_ref).unwrap_or_default(),
            (true, true) => self.present.as_slice(),
        };
        let borne = bearers.iter().flat_map(|bearer| bearer.effects.iter().map(|effect| (bearer.id, effect)));
        borne.filter(move |(bearer, effect)| effect.subject(*bearer) == id)
    }

    #[inline]
    pub fn has_summoned(&self) -> bool {
        self.census.of(&self.present).any_summoned
    }

    #[inline]
    pub fn has_leaders(&self) -> bool {
        self.census.of(&self.present).any_leaders
    }

    /// Lists those who have a rule for their followers.
    pub fn leaders(&self) -> impl Iterator<Item = &Combatant<S>> {
        let among = if self.has_leaders() { self.present.as_slice() } else { &[] };
        among.iter().filter(|one| one.stats.leads())
    }

    /// Says whether `id` is here and passes the test.
    #[inline]
    pub fn is(&self, id: Id, test: impl FnOnce(&Combatant<S>) -> bool) -> bool {
        self.find(id).is_some_and(test)
    }

    #[inline]
    fn index(&self, id: Id) -> Option<usize> {
        // Until someone is removed, an id says where its owner is.
        let guess = usize::from(id.0).wrapping_sub(1);
        if self.present.get(guess).is_some_and(|one| one.id == id) { Some(guess) } else { self.search(id) }
    }

    #[cold]
    fn search(&self, id: Id) -> Option<usize> {
        self.present.binary_search_by_key(&id, |one| one.id).ok()
    }

    /// Finds someone by exact name, then by label, then by a unique prefix.
    pub fn pick(&self, typed: &str) -> Result<&Combatant<S>> {
        let by_prefix = || Name::pick(typed, "combatant", self.iter().map(|one| (&one.name, one)));
        self.named(typed).map_or_else(by_prefix, Ok)
    }

    /// Finds whom [`Self::pick`] would, without the work of wording a refusal.
    pub fn meant(&self, typed: &str) -> Option<&Combatant<S>> {
        self.named(typed).or_else(|| {
            let mut fits = self.iter().filter(|one| !typed.is_empty() && starts_alike(&one.name, typed));
            fits.next().filter(|_| fits.next().is_none())
        })
    }

    fn named(&self, typed: &str) -> Option<&Combatant<S>> {
        let label = typed.parse::<Label>().ok();
        self.iter().find(|one| one.name.is(typed)).or_else(|| self.iter().find(|one| Some(one.label) == label))
    }

    /// Reads names with commas between, where `71-74` is a run of labels. A name that holds a comma is tried whole
    /// first.
    pub fn pick_several(&self, typed: &str) -> Result<Vec<Id>> {
        let one = |name: &str| self.pick(name.trim()).map(|one| vec![one.id]);
        let run = |part: &str| {
            let (first, last) = part.trim().split_once('-')?;
            let labels = first.parse::<Label>().ok()?..=last.parse().ok()?;
            let run: Vec<_> = self.iter().filter(|one| labels.contains(&one.label)).map(|one| one.id).collect();
            (!run.is_empty()).then_some(run)
        };
        if self.iter().any(|one| one.name.is(typed)) {
            return one(typed);
        }
        let each = typed.split(',').map(|part| one(part).or_else(|refusal| run(part).ok_or(refusal)));
        Ok(each.collect::<Result<Vec<_>>>()?.concat())
    }

    /// Picks as [`Self::pick_several`] does, but a group's name, or a prefix that fits only its members, picks them
    /// all. So do `party` and `foes`, where nobody has such a name.
    pub fn pick_all(&self, typed: &str) -> Result<Vec<Id>> {
        let members = |name: &str| -> Vec<Id> {
            let of_group = |one: &&Combatant<S>| one.group.as_ref().is_some_and(|group| group.name.is(name));
            self.iter().filter(of_group).map(|one| one.id).collect()
        };
        let named = members(typed);
        if !named.is_empty() && !self.iter().any(|one| one.name.is(typed)) {
            return Ok(named);
        }
        self.pick_several(typed).or_else(|refusal| {
            let kinds: BTreeSet<_> =
                self.iter().map(|one| one.group.as_ref().map_or(&one.name, |group| &group.name)).collect();
            let kind = Name::pick(typed, "group", kinds.into_iter().map(|name| (name, name)));
            let found = kind.map_or_else(|_| self.side_named(typed), |name| members(name));
            if found.is_empty() { Err(refusal) } else { Ok(found) }
        })
    }

    /// Lists those who are standing on the side that `party` or `foes` names.
    fn side_named(&self, typed: &str) -> Vec<Id> {
        let side = match typed.to_lowercase().as_str() {
            "party" => Side::Party,
            "foes" => Side::Foe,
            _ => return Vec::new(),
        };
        self.standing(side).map(|one| one.id).collect()
    }

    pub(in crate::engine) fn add(&mut self, newcomer: Newcomer<S>) -> Result<Vec<Id>> {
        self.census.forget();
        let count = newcomer.count.unwrap_or(1);
        let last = self.iter().map(|one| one.id).chain(self.removed().map(|one| one.id)).max();
        let first = last.map_or(0, |last| last.0).saturating_add(1);
        if self.present.len() + usize::from(count) > MOST_COMBATANTS.into() || first > u16::MAX - count {
            refuse!("a fight can hold at most {MOST_COMBATANTS} combatants");
        }
        let taken: Vec<_> = self
            .iter()
            .map(|one| label::Taken { label: one.label, side: one.side, is_lone: one.group.is_none() })
            .collect();
        let group = newcomer.count.map(|_| Group { name: newcomer.name.clone(), first: Id(first) });
        let mut number = self.highest_number(&newcomer.name);
        for (id, label) in (first..).map(Id).zip(Label::unused(count, newcomer.side, &taken)) {
            number += 1;
            let name =
                if group.is_some() { format!("{} {number}", newcomer.name).parse()? } else { newcomer.name.clone() };
            self.check_name(&name, id)?;
            self.present.push(Combatant {
                id,
                label,
                name,
                side: newcomer.side,
                group: group.clone(),
                hidden: newcomer.hidden,
                alias: None,
                away: false,
                note: newcomer.note.clone(),
                stats: newcomer.stats.clone(),
                weapons: newcomer.weapons.clone(),
                effects: Vec::new(),
                last_attack: None,
                times_used: TimesUsed::default(),
            });
        }
        Ok((first..first + count).map(Id).collect())
    }

    pub fn add_numbering(&mut self, newcomer: Newcomer<S>) -> Result<Vec<Id>> {
        let taken = self.iter().any(|one| {
            one.name.is(&newcomer.name) || one.group.as_ref().is_some_and(|group| group.name.is(&newcomer.name))
        });
        self.add(Newcomer { count: newcomer.count.or(taken.then_some(1)), ..newcomer })
    }

    /// Finds the highest number after a name, so that a second wave of Raiders is numbered on from the first.
    fn highest_number(&self, kind: &Name) -> u32 {
        let alike = self.iter().map(|one| one.name.numbered()).filter(|(name, _)| kind.is(name));
        alike.filter_map(|(_, number)| number).max().map_or(0, u32::from)
    }

    pub(in crate::engine) fn check_name(&self, name: &Name, of: Id) -> Result {
        if name.is("gm") {
            refuse!("`gm` stands for the GM's own pool; choose another name");
        } else if self.iter().any(|other| other.id != of && other.name.is(name)) {
            refuse!("there is already a combatant called {name}");
        }
        Ok(())
    }

    pub(in crate::engine) fn remove(&mut self, id: Id) {
        self.census.forget();
        for one in self.present.extract_if(.., |one| one.id == id) {
            self.removed.push(Removed { id, side: one.side, public_name: one.public_name().cloned(), name: one.name });
        }
    }

    pub(in crate::engine) fn removed(&self) -> impl Iterator<Item = &Removed> {
        self.removed.iter()
    }

    pub(in crate::engine) fn forget_removed(&mut self) {
        self.removed.clear();
    }

    /// Splits those of `ids` who are here by the groups that they came in.
    pub fn by_group(&self, ids: impl IntoIterator<Item = Id>) -> Vec<Vec<Id>> {
        let present: Vec<_> = ids.into_iter().filter_map(|id| self.find(id)).filter(|one| !one.away).collect();
        let groups = present.chunk_by(|a, b| a.first_of_group() == b.first_of_group());
        groups.map(|group| group.iter().map(|one| one.id).collect()).collect()
    }

    /// Lists those who pass a test.
    pub fn those(&self, test: impl Fn(&Combatant<S>) -> bool) -> Ids {
        let mut ids = Ids::new();
        for one in &self.present {
            if test(one) {
                ids.push(one.id);
            }
        }
        ids
    }

    pub fn ids(&self) -> Vec<Id> {
        self.iter().map(|one| one.id).collect()
    }

    #[inline]
    pub fn side(&self, id: Id) -> Side {
        self.find(id).map_or(Side::Foe, |one| one.side)
    }

    pub fn standing(&self, side: Side) -> impl Iterator<Item = &Combatant<S>> {
        self.iter().filter(move |one| one.side == side && one.is_standing())
    }

    /// Runs a check on everyone, and says whom it fails on.
    pub fn check_each(&self, check: impl Fn(&Combatant<S>) -> Result) -> Result {
        for one in self.iter() {
            check(one).map_err(|refusal| refusal.of(&one.name))?;
        }
        Ok(())
    }

    pub fn check_limits(&self) -> Result {
        debug_assert!(self.census.is_true_of(&self.present), "abilities were changed through `stats_mut`");
        self.check_each(|one| match (one.weapons.len(), one.effects.len()) {
            (0..=MOST_HELD, 0..=MOST_HELD) => Ok(()),
            _ => refuse!("{} can have at most {MOST_HELD} weapons, and as many effects", one.name),
        })
    }

    pub fn validate(&self) -> Result {
        if self.present.len() > MOST_COMBATANTS.into() {
            refuse!(in "present", "a fight can hold at most {MOST_COMBATANTS} combatants");
        } else if !self.present.is_sorted_by(|a, b| a.id < b.id) {
            refuse!(in "present", "the combatants' ids must differ, and rise in the order listed");
        }
        let mut labels = BTreeSet::new();
        let mut names = BTreeSet::new();
        match self.iter().find(|one| !labels.insert(one.label) || !names.insert(one.name.folded())) {
            Some(one) => {
                Err(Refusal::new(format!("another combatant has this name, or the label {}", one.label)).of(&one.name))
            }
            None => self.check_limits(),
        }
    }
}

impl<S: Stats> Names for Roster<S> {
    fn name(&self, id: Id) -> Text {
        self.find(id).map(Combatant::styled_name).unwrap_or_else(|| {
            Text::of(Tone::Dim, self.removed().find(|one| one.id == id).map_or("someone", |one| &one.name))
        })
    }

    /// Names several, as in `Raider ×3, Voss`: those of one group are counted instead of listed.
    fn names(&self, ids: &[Id]) -> Text {
        let group = |id: &Id| self.find(*id).and_then(|one| one.group.as_ref());
        let runs = ids.chunk_by(|a, b| group(a).is_some() && group(a) == group(b)).filter_map(|run| {
            let first = run.first()?;
            Some(match self.find(*first).zip(group(first)).filter(|_| run.len() > 1) {
                Some((one, group)) => Text::of(one.side.tone(), &group.name).plain(format_args!(" ×{}", run.len())),
                None => self.name(*first),
            })
        });
        Text::join(runs, ", ")
    }
}
