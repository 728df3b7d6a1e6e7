//! Firing the abilities that wait for a moment.

use std::sync::Arc;

use super::situation::Situation;
use crate::{
    engine::{
        Id, Name, Result, Rules,
        abilities::{Figures, Limit},
    },
    rules::savage::{
        Log, Savage,
        model::{Did, Event, Firing, Found, Held, Moment, Offer, Raises, Rule, Script, Task, Topic},
    },
};

/// One ability fires on one other party at most this often before play comes to rest, since two can set each other off.
const MOST_FIRINGS: usize = 8;

/// Something that a moment has called up. It is collected first and done afterwards, since doing changes the fight.
pub enum Fired {
    Script(Script, Option<Limit>),
    Offer(Id, Offer),
    Reminder { who: Id, name: Name, text: Arc<str> },
}

impl Situation<'_> {
    /// Collects what their abilities, effects and options do at a moment.
    #[inline]
    pub fn fire(&self, moment: Moment) -> Vec<Fired> {
        if self.may_have_rules(Topic::Moment(moment)) { self.all_fired(moment) } else { Vec::new() }
    }

    fn all_fired(&self, moment: Moment) -> Vec<Fired> {
        let mut fired = Vec::new();
        for found in &self.rules(Topic::Moment(moment)) {
            fired.extend(self.fired(found, moment));
        }
        fired
    }

    /// Collects what an attacker's abilities do as they attack, and then what those of each target do.
    pub fn fire_attacking(&self, targets: &[Id]) -> Vec<Fired> {
        let mut fired = self.with(targets.first().copied()).fire(Moment::Attacks);
        for &target in targets {
            let victim = self.with(Some(target)).turned();
            if let Some(victim) = victim.filter(|victim| victim.may_have_rules(Topic::Moment(Moment::Attacked))) {
                fired.append(&mut victim.all_fired(Moment::Attacked));
            }
        }
        fired
    }

    fn fired(self, found: &Found, moment: Moment) -> Option<Fired> {
        let (who, name, other) = (self.one.id, found.name.clone(), self.other.map(|other| other.id));
        match found.rule {
            Rule::Remind(reminder) => {
                let is_routine = moment == Moment::TurnStart && reminder.when.is_empty() && found.bearer.is_none();
                let text = reminder.text.as_ref().or(found.text).filter(|_| !(is_routine && self.one.stats.briefed))?;
                Some(Fired::Reminder { who, name, text: Arc::clone(text) })
            }
            Rule::On(trigger) if !self.one.times_used.allows(&name, trigger.limit) => None,
            Rule::On(trigger) if trigger.offer => Some(Fired::Offer(who, Offer { name, on: other })),
            Rule::On(trigger) => {
                let has_target = matches!(
                    moment,
                    Moment::Attacks
                        | Moment::Hits
                        | Moment::Misses
                        | Moment::Harms
                        | Moment::Overcomes
                        | Moment::WinsTest
                );
                let firing = Firing {
                    subject: other.filter(|_| has_target).unwrap_or(who),
                    other,
                    figures: Figures::clone(found.figures),
                    text: found.text.cloned(),
                    bearer: found.bearer,
                    ..Firing::new(name, who)
                };
                let firing = if self.raise { firing.with_raises(Raises(1)) } else { firing };
                Some(Fired::Script(Script { firing, actions: trigger.then.clone() }, trigger.limit))
            }
            _ => None,
        }
    }
}

impl Savage {
    /// Says whether any sheet or effect might have a rule that waits for a moment.
    #[inline]
    pub fn may_await(&self, moment: Moment) -> bool {
        self.roster().topics().may_have(Topic::Moment(moment))
    }

    /// Fires the abilities of someone who is dealing with nobody.
    pub fn fire(&mut self, who: Id, moment: Moment, log: &mut Log) -> Result {
        let fired = self.situation(who)?.fire(moment);
        self.set_off(fired, log)
    }

    /// Shows the reminders, opens the offers, and plans the scripts in the order given.
    #[inline]
    pub fn set_off(&mut self, fired: Vec<Fired>, log: &mut Log) -> Result {
        if fired.is_empty() { Ok(()) } else { self.set_off_each(fired, log) }
    }

    fn set_off_each(&mut self, fired: Vec<Fired>, log: &mut Log) -> Result {
        let mut scripts = Vec::new();
        for one in fired {
            match one {
                Fired::Reminder { who, name, text } => log.push(Event::Ability { who, name, did: Did::Recalled(text) }),
                Fired::Offer(who, offer) => {
                    if self.open_offer(who, offer.clone())? {
                        log.push(Event::Ability { who, name: offer.name, did: Did::Offered(offer.on) });
                    }
                }
                Fired::Script(script, limit) => {
                    if self.count_firing(&script.firing, limit, log)? {
                        scripts.push(Task::Script(script.into()));
                    }
                }
            }
        }
        self.agenda.plan_each(scripts);
        Ok(())
    }

    /// Records a firing, and says whether it may go ahead.
    fn count_firing(&mut self, firing: &Firing, limit: Option<Limit>, log: &mut Log) -> Result<bool> {
        let record = (firing.owner, firing.other, firing.name.clone());
        if self.fired.iter().filter(|earlier| **earlier == record).count() >= MOST_FIRINGS {
            log.note(
                firing.owner,
                format!("has had {} set off {MOST_FIRINGS} times in a row, so it stops", firing.name),
            );
            return Ok(false);
        }
        self.fired.push(record);
        if let Some(limit) = limit {
            self.table.roster.times_used_mut(firing.owner)?.record(&firing.name, limit.per);
        }
        Ok(true)
    }

    /// Opens an offer, and says whether it is new and could be taken up now. One who is Shaken may yet recover.
    fn open_offer(&mut self, who: Id, offer: Offer) -> Result<bool> {
        let is_possible = self.check_offer(self.get(who)?, &offer).is_ok();
        let offers = &mut self.stats_mut(who)?.offers;
        let is_new = !offers.contains(&offer);
        offers.retain(|open| open.name != offer.name);
        offers.push(offer);
        Ok(is_new && is_possible)
    }

    /// Fires what waits for someone's turn to start: their own abilities, and their foes'.
    pub fn fire_turn_start(&mut self, who: Id, log: &mut Log) -> Result {
        let one = self.get(who)?;
        let mut fired = self.about(one).fire(Moment::TurnStart);
        if !one.stats.briefed {
            fired.extend(self.brief(who)?);
        }
        if self.may_await(Moment::FoeTurnStart) {
            fired.extend(self.alert_foes(who)?);
        }
        self.set_off(fired, log)
    }

    /// Collects what someone's foes do as their turn starts. An offer at every such turn would crowd the log, so it
    /// is opened here, and shows only as a key.
    fn alert_foes(&mut self, who: Id) -> Result<Vec<Fired>> {
        let side = self.get(who)?.side;
        let mut fired = Vec::new();
        for foe in self.roster().iter() {
            if foe.side != side && !foe.stats.sheet.edges.is_empty() && foe.is_standing() {
                fired.append(&mut self.about(foe).with(Some(who)).fire(Moment::FoeTurnStart));
            }
        }
        for offered in fired.extract_if(.., |fired| matches!(fired, Fired::Offer(..))) {
            if let Fired::Offer(to, offer) = offered {
                self.open_offer(to, offer)?;
            }
        }
        Ok(fired)
    }

    /// Recalls the abilities that are only text, on someone's first turn. One reading serves a whole group.
    fn brief(&mut self, who: Id) -> Result<Vec<Fired>> {
        let one = self.get(who)?;
        let texts = one.stats.sheet.edges.iter().filter(|held| held.is_only_text());
        let recalled =
            |held: &Held| Some(Fired::Reminder { who, name: held.title.clone(), text: Arc::clone(held.text()?) });
        let reminders = texts.filter_map(recalled).collect();
        for member in self.roster().those(|member| member.first_of_group() == one.first_of_group()) {
            self.stats_mut(member)?.briefed = true;
        }
        Ok(reminders)
    }

    /// Fires what waits for a fight to start, once for each group.
    pub fn fire_joining(&mut self, who: &[Id], log: &mut Log) -> Result {
        for group in self.roster().by_group(who.iter().copied()).into_iter().rev() {
            if let Some(&first) =
                group.first().filter(|&&first| self.roster().is(first, |one| one.is_standing() && !one.hidden))
            {
                self.fire(first, Moment::Joins, log)?;
            }
        }
        Ok(())
    }

    /// Fires one moment for the actor and another for the other party, the actor's first.
    #[inline]
    pub fn fire_between(situation: Situation, [own, others]: [Moment; 2]) -> Vec<Fired> {
        let mut fired = situation.fire(own);
        if let Some(turned) = situation.turned() {
            fired.append(&mut turned.fire(others));
        }
        fired
    }
}
