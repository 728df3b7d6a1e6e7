//! The powers that work on another caster's magic: Dispel and Drain Power Points.

use crate::{
    engine::{Name, Result, Rounds, Rules, sort_short},
    rules::savage::{
        Log, Savage,
        model::{Action, CalledRoll, Event, Firing, PowerPoints, Raises, RunningPower, Trait, count_of},
    },
};

/// Dispelling is this much harder across kinds of magic.
const ACROSS_KINDS: i16 = -2;

impl Savage {
    /// Has the caster of a power on the target oppose the dispeller. With the word `multiple` it is every such power.
    pub fn dispel(&mut self, firing: &Firing, after: &[Action], log: &mut Log) -> Result {
        let (target, dispeller) = (self.get(firing.subject)?, self.get(firing.owner)?);
        let on_them = self.roster().effects_on(target.id).filter(|(_, effect)| effect.does.power.is_some());
        let kept_up = target.running_powers().into_iter().map(|effect| (target.id, effect));
        let mut powers: Vec<_> = on_them.chain(kept_up.filter(|(_, effect)| effect.on.is_some())).collect();
        if let Some(named) =
            firing.figures.listed.first().filter(|named| powers.iter().any(|(_, effect)| effect.name.is(named)))
        {
            powers.retain(|(_, effect)| effect.name.is(named));
        }
        sort_short(&mut powers, |&(caster, _)| self.roster().side(caster) == dispeller.side);
        powers.truncate(if firing.figures.has_word("multiple") { powers.len() } else { 1 });
        if powers.is_empty() {
            log.note(target.id, "has no power on them to dispel");
        }
        let mut contests = Vec::new();
        for (caster, effect) in powers {
            let is_across = self.get(caster)?.stats.sheet.arcane != dispeller.stats.sheet.arcane;
            let rolled = firing
                .rolled
                .clone()
                .map(|(using, total)| (using, total.saturating_add(ACROSS_KINDS * i16::from(is_across))));
            let running = effect.does.casting.map(|casting| RunningPower { duration: Rounds(0), casting });
            let mut contest =
                Firing { subject: caster, other: Some(effect.subject(caster)), rolled, running, ..firing.clone() };
            contest.figures.listed = vec![effect.name.clone()];
            let using = vec![Trait::Skill(Name::fixed("arcane"))];
            let roll = Action::Roll(
                CalledRoll { using, opposed: true, failure: after.to_vec(), ..CalledRoll::default() }.into(),
            );
            contests.push((contest, if caster == dispeller.id { after.to_vec() } else { vec![roll] }));
        }
        for (contest, actions) in contests.into_iter().rev() {
            self.plan_script(contest, actions);
        }
        Ok(())
    }

    pub fn end_dispelled(&mut self, firing: &Firing, log: &mut Log) -> Result {
        let casting = firing.running.map(|running| running.casting);
        self.end_powers(
            firing.subject,
            |effect| firing.figures.lists(&effect.name) && effect.does.casting == casting,
            log,
        )
    }

    pub fn drain(&mut self, firing: &Firing, log: &mut Log) -> Result {
        let wanted = PowerPoints(count_of(firing.thrown.unwrap_or(0).into()));
        let (paid, left) = self.spend_power_points(firing.subject, wanted)?;
        log.push(Event::Drained { who: firing.subject, lost: paid, left: left.unwrap_or_default() });
        if firing.raises > Raises(0) && paid > PowerPoints(0) {
            let drainer = self.stats_mut(firing.owner)?;
            drainer.power_points += paid;
            drainer.overcharged = true;
            log.push(Event::Regained { who: firing.owner, gained: paid, now: drainer.power_points });
        }
        Ok(())
    }
}
