//! A group attacking in one go, each with a roll of its own.

use crate::{
    engine::{Id, Result, Rules, refuse},
    rules::savage::{
        Log, Savage,
        model::{AttackOptions, Combatant, Event, Mob, Task},
    },
};

impl Savage {
    pub fn mob(&mut self, group: &[Id], targets: Vec<Id>, options: AttackOptions, log: &mut Log) -> Result {
        let ready = |one: &Combatant| !one.away && one.can_act() && !one.stats.hold && !one.stats.turn.is_spent();
        let mut attackers: Vec<_> = group.iter().copied().filter(|&id| self.roster().is(id, ready)).collect();
        let Some(&target) = targets.iter().find(|&&id| self.roster().is(id, Combatant::is_standing)) else {
            refuse!("none of the targets is standing");
        };
        match attackers.iter().map(|&by| self.check_attack(by, target, &options)).min_by_key(Result::is_err) {
            Some(best) => best?,
            None => refuse!("none of them is ready: each is down, Shaken, Stunned, on Hold or has acted"),
        }
        log.push(Event::Mob { attackers: attackers.clone(), targets: targets.clone() });
        // Gang Up counts all who are about to close with a target, and not only those who have struck.
        let standing: Vec<_> =
            targets.iter().copied().filter(|&id| self.roster().is(id, Combatant::is_standing)).collect();
        for (&by, &target) in attackers.iter().zip(standing.iter().cycle()) {
            if !options.weapon(self.get(by)?).stats.is_ranged() {
                self.engage(by, target)?;
            }
        }
        // Each target keeps their own cover as the others fall.
        let options = if options.cover.len() > 1 {
            let covers =
                targets.iter().enumerate().map(|(place, &id)| Ok(options.cover_of(place, self.get(id)?, true)));
            AttackOptions { cover: covers.collect::<Result<_>>()?, ..options }
        } else {
            options
        };
        attackers.reverse();
        self.agenda.plan(Task::Mob(Mob { attackers, targets, options, attacks: 0, hits: 0 }.into()));
        Ok(())
    }

    fn check_attack(&self, by: Id, target: Id, options: &AttackOptions) -> Result {
        self.plan_attack(by, &[target], options.weapon(self.get(by)?), options).map(drop)
    }

    /// Makes a mob's next attack. The targets take the attacks in turn, for as long as they stand.
    pub fn continue_mob(&mut self, mut mob: Box<Mob>, log: &mut Log) -> Result {
        while let Some(fallen) = mob.targets.iter().position(|&id| !self.roster().is(id, Combatant::is_standing)) {
            if mob.options.cover.len() == mob.targets.len() && mob.targets.len() > 1 {
                mob.options.cover.remove(fallen);
            }
            mob.targets.remove(fallen);
        }
        let (Some(&target), Some(by)) = (mob.targets.first(), mob.attackers.pop()) else {
            log.push(Event::MobDone { attacks: mob.attacks, hits: mob.hits });
            return Ok(());
        };
        // A refusal halfway through could not be answered, so whoever cannot attack is passed over.
        if let Err(why) = self.check_attack(by, target, &mob.options) {
            log.note(by, format!("cannot attack: {why}"));
            self.agenda.plan(Task::Mob(mob));
            return Ok(());
        }
        mob.attacks = mob.attacks.saturating_add(1);
        let options = mob.options.clone();
        mob.targets.rotate_left(1);
        if mob.options.cover.len() > 1 {
            mob.options.cover.rotate_left(1);
        }
        self.agenda.plan(Task::Mob(mob));
        self.stats_mut(by)?.engaged.pop_if(|planned| *planned != target);
        self.attack(by, &[target], &options, log)
    }

    pub fn count_mob_hit(&mut self, hit: bool) {
        if let Some(Task::Mob(mob)) = self.agenda.next_task() {
            mob.hits = mob.hits.saturating_add(hit.into());
        }
    }
}
