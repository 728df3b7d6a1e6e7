//! Damage: its dice, and how it stands against Toughness.

use super::{modifiers::JOKER_BONUS, situation::Situation};
use crate::{
    dice::{Dice, Die},
    engine::{Modifiers, Name, Result, Rules, Sum, Typed, abilities::Whose, narrow, refuse},
    rules::savage::{
        Log, Savage,
        model::{
            Ask, Attribute, Blow, COLLISION, CRASH, Called, DamageResult, Event, Feature, Hit, Impact, Quality,
            Quantity, Raises, Reason, State, Tally, Task, Topic, Trait, UNARMED, WOUND_CAP, Weapon, Wounds, count_of,
            stepped,
        },
    },
};

const VITAL_DAMAGE: i32 = 4;
const PRONE_IN_AREA: i32 = -4;

/// All that stands between one blow and its target, whatever its total turns out to be.
pub struct Defence {
    toughness: i32,
    pierced: u8,
    changes: Modifiers,
    /// These abilities double and halve the damage, after the changes.
    doubled_by: Option<Name>,
    halved_by: Option<Name>,
    is_prone_in_area: bool,
    immune_by: Option<Name>,
    unwoundable_by: Option<Name>,
    is_vehicle: bool,
    is_shaken: bool,
    is_hardy: bool,
    has_wound_cap: bool,
}

impl Defence {
    fn changes_to(&self, total: i16) -> Modifiers {
        let mut changes = self.changes.clone();
        let so_far = |changes: &Modifiers| (i32::from(total) + changes.total()).max(0);
        if let Some(name) = &self.doubled_by {
            let more = so_far(&changes);
            changes = changes.with(more, format!("{name} (doubled)"));
        }
        if let Some(name) = &self.halved_by {
            let half = (so_far(&changes) + 1) / 2;
            changes = changes.with(-half, format!("{name} (halved)"));
        }
        changes.when(self.is_prone_in_area, PRONE_IN_AREA, "Prone")
    }

    /// Judges a total: immunity, then the changes, AP, Wounds from raises, a second Shaken, and the Wound Cap.
    pub fn against(&self, total: i16) -> Impact {
        let changes = self.changes_to(total);
        let over = i32::from(total) + changes.total() - (self.toughness - i32::from(self.pierced));
        let result = match Raises::in_margin(over) {
            _ if self.immune_by.is_some() => DamageResult::Immune,
            _ if over < 0 => DamageResult::None,
            _ if self.is_vehicle && self.unwoundable_by.is_some() => DamageResult::Damaged(Wounds(0)),
            Raises(raises) if self.is_vehicle => {
                DamageResult::Damaged(if self.has_wound_cap { Wounds(raises).min(WOUND_CAP) } else { Wounds(raises) })
            }
            Raises(0) if !self.is_shaken => DamageResult::Shaken,
            _ if self.unwoundable_by.is_some() => DamageResult::Unwounded,
            Raises(0) if self.is_hardy => DamageResult::Hardy,
            Raises(0) => DamageResult::ShakenAgain,
            Raises(raises) if self.has_wound_cap && Wounds(raises) > WOUND_CAP => DamageResult::Capped,
            Raises(raises) => DamageResult::Wounded(Wounds(raises)),
        };
        let because =
            self.immune_by.clone().or(self.unwoundable_by.clone().filter(|_| result == DamageResult::Unwounded));
        Impact { total, changes, toughness: narrow(self.toughness), pierced: self.pierced, result, because }
    }

    /// Says whether a second Shaken would be no Wound.
    pub fn shrugs_off_shaken(&self) -> bool {
        self.is_vehicle || self.is_hardy || self.unwoundable_by.is_some()
    }
}

impl Savage {
    /// Deals damage that no attack rolled.
    pub fn damage(&mut self, hit: Box<Hit>, log: &mut Log) -> Result {
        log.push(Event::Struck(hit.blow.target));
        match hit.damage.dice.bonus() {
            _ if !hit.damage.dice.is_fixed() => self.start_damage(hit),
            ..0 => refuse!("damage cannot be negative; `heal` takes Wounds away"),
            total => {
                let target = hit.blow.target;
                self.agenda.plan(Task::Hurt(Blow { total, ..hit.blow }));
                self.need(target, "toughness");
            }
        }
        Ok(())
    }

    pub fn start_damage(&mut self, hit: Box<Hit>) {
        let (target, wielder) = (hit.blow.target, hit.blow.by.zip(hit.damage.attribute));
        self.agenda.ask(Ask::RollDamage(hit));
        self.need(target, "toughness");
        if let Some((by, attribute)) = wielder {
            self.need(by, Trait::Attribute(attribute).name());
        }
    }

    /// Gives a blow what its dealer's abilities add to it before any die is rolled: AP, weight, and a gap in the Armor.
    pub fn with_attackers_rules(&self, mut blow: Blow) -> Blow {
        let Some(attacker) = self.dealing(&blow) else { return blow };
        let weapon = blow.means.weapon.as_deref();
        let is_heavy =
            weapon.is_some_and(|weapon| weapon.stats.is(Quality::Heavy)) || attacker.has(Feature::HeavyWeapon);
        let is_too_weak = weapon.is_some_and(|weapon| {
            weapon.stats.damage.attribute.is_some() && self.seen(attacker.one).too_weak_by(weapon) > 0
        });
        let ap = count_of(if is_too_weak { 0 } else { blow.ap.into() } + attacker.amount(Quantity::Ap));
        if attacker.has(Feature::FindsGap) {
            blow.armor.get_or_insert(0);
        }
        blow.ap = ap;
        if is_heavy {
            std::sync::Arc::make_mut(&mut blow.means).heavy = true;
        }
        blow
    }

    /// Gives the dice of a hit, which are the attribute's, the weapon's and then a raise's, and what is added to them.
    pub fn damage_dice(&self, hit: &Hit) -> Result<(Dice, Modifiers)> {
        let own = Tally::default().with(hit.damage.dice.bonus(), "");
        let Some(attacker) = self.dealing(&hit.blow).map(|attacker| Situation { by_benny: hit.rerolled, ..attacker })
        else {
            return Ok((
                hit.damage.dice.each().chain(hit.raise.then_some(Die::D6)).collect(),
                own.and(&hit.modifiers).modifiers(),
            ));
        };
        let (now, weapon) = (self.seen(attacker.one), hit.blow.means.weapon.as_deref());
        let rating = hit.damage.attribute.map(|attribute| now.attribute(attribute));
        let largest =
            rating.filter(|_| weapon.is_some_and(|weapon| now.too_weak_by(weapon) > 0)).map(|rating| rating.die);
        let capped = |die: Die| largest.filter(|largest| largest.sides() < die.sides()).unwrap_or(die);
        let is_body = weapon.is_some_and(|weapon| weapon.name.is(UNARMED) || weapon.stats.is(Quality::Natural));
        let fist = if is_body && rating.is_some() { attacker.amount(Quantity::UnarmedDie) } else { 0 };
        let dice = rating
            .map(|rating| rating.die)
            .into_iter()
            .chain(hit.damage.dice.each().map(|die| if fist > 0 { stepped(die, fist) } else { capped(die) }))
            .chain((fist > 0 && hit.damage.dice.is_fixed()).then(|| stepped(Die::D4, fist - 1)))
            .chain(std::iter::repeat_n(Die::D6, count_of(attacker.amount(Quantity::DamageDice)).into()))
            .chain(bonus_die(attacker, weapon).filter(|_| hit.raise));

        let called = hit.blow.means.shot.map_or(Called::None, |shot| shot.called);
        let own = own
            .with(rating.map_or(0, |rating| rating.bonus), hit.damage.attribute.map_or("", Attribute::title))
            .when(self.has_joker(attacker.one.id), JOKER_BONUS, "Joker")
            .with(weapon.map_or(0, |weapon| 2 * weapon.stats.link_bonus()), "linked")
            .because(
                Reason::Vitals,
                i32::from(matches!(called, Called::Head | Called::Vitals)) * VITAL_DAMAGE,
                called.into(),
            )
            .and(&hit.modifiers);
        Ok((dice.collect(), attacker.tally(Quantity::Damage, now.add_bonuses(own, |bonus| bonus.damage)).modifiers()))
    }

    /// Names the option by which a blow is at the weapon in its target's hand, if it is.
    pub fn strikes_item(&self, blow: &Blow) -> Option<Name> {
        self.dealing(blow).filter(|_| !blow.means.options.is_empty())?.feature(Feature::StrikesItem)
    }

    pub fn roll_damage(&mut self, mut hit: Box<Hit>, typed: Option<Typed>, log: &mut Log) -> Result {
        let ((dice, modifiers), aces) = (self.damage_dice(&hit)?, self.strikes_item(&hit.blow).is_none());
        let by_program = typed.is_none();
        let source = &mut self.table.source;
        let mut roll = Sum::of(typed, modifiers, || if aces { dice.roll_acing(source) } else { dice.roll(source) })?;
        let Blow { by, target, .. } = hit.blow;
        if let Some(by) = by {
            roll.modifiers = self.add_conviction(roll.modifiers, by, by_program)?;
        }
        if log.is_read() {
            let rules = self
                .dealing(&hit.blow)
                .map(|attacker| attacker.rules(Topic::Quantity(Quantity::Damage)))
                .unwrap_or_default();
            let is_named = |name: &Name| roll.modifiers.iter().any(|(_, label)| **name == *label);
            let secret = rules.iter().any(|found| found.rule.whose() == Whose::Opponent && is_named(found.name));
            log.push(Event::DamageRolled { by, target, roll: roll.clone(), doubled: hit.doubled.clone(), secret });
        }
        match hit.best.as_ref().map(Sum::total).zip(by) {
            Some((total, who)) if total > roll.total() => {
                log.push(Event::KeptEarlier { who, total: Some(narrow(total)) })
            }
            _ => hit.best = Some(roll),
        }
        let blow = hit.rolled_blow();
        self.table.last_damage = Some(blow.total);
        if self.agenda.is_attended() && by.and_then(|by| self.purse(by)).is_some() {
            self.agenda.ask(Ask::RerollDamage(hit));
        } else {
            self.agenda.plan(Task::Hurt(blow));
        }
        Ok(())
    }

    pub fn defence(&self, blow: &Blow) -> Result<Defence> {
        let victim = self.taking(blow)?;
        let target = self.seen(victim.one);
        let worn = target.armor();
        let armor = blow.armor.unwrap_or(worn);
        let softened_by = match blow.means.kinds.first().map(|kind| &**kind) {
            Some(COLLISION) => "Heavy Armor",
            Some(CRASH) => "Safety Harnesses",
            _ => "glancing",
        };
        Ok(Defence {
            toughness: target.toughness() - i32::from(worn) + i32::from(armor),
            pierced: blow.ap.min(armor),
            changes: victim.tally(Quantity::DamageTaken, Tally::default()).modifiers(),
            doubled_by: victim.feature(Feature::TakesDouble),
            halved_by: victim.feature(Feature::TakesHalf).or(blow.means.halved.then_some(Name::fixed(softened_by))),
            is_prone_in_area: blow.means.area && target.is(State::Prone),
            immune_by: victim.feature(Feature::Immune),
            unwoundable_by: victim.feature(Feature::Unwoundable),
            is_vehicle: victim.one.is_vehicle(),
            is_shaken: victim.one.stats.shaken,
            is_hardy: victim.has(Feature::Hardy),
            has_wound_cap: self.switches.wound_cap,
        })
    }

    pub fn impact(&self, blow: &Blow) -> Result<Impact> {
        Ok(self.defence(blow)?.against(blow.total))
    }

    /// Says whether rerolling a hit's damage could gain nothing, since it drops an Extra or can do no harm at all.
    pub fn is_settled(&self, hit: &Hit) -> bool {
        let Ok((target, impact)) =
            self.get(hit.blow.target).and_then(|one| Ok((one, self.impact(&hit.rolled_blow())?)))
        else {
            return false;
        };
        let drops = !hit.blow.soak
            && self.ace_of(target).is_none()
            && !target.is_wild()
            && target.stats.would_fall_to(impact.result.wounds());
        drops || matches!(impact.result, DamageResult::Immune | DamageResult::Unwounded)
    }
}

/// Gives the die that a raise adds, unless a rule has taken it away.
fn bonus_die(attacker: Situation, weapon: Option<&Weapon>) -> Option<Die> {
    let usual = weapon.and_then(|weapon| weapon.stats.raise).unwrap_or(Die::D6);
    match attacker.amount(Quantity::RaiseDie) {
        0 => Some(usual),
        steps => (i32::from(usual.sides() / 2) + steps >= 2).then(|| stepped(usual, steps)),
    }
}
