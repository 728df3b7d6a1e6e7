//! The rules that bring new combatants into a fight: a summons, and a swarm that splits.

use std::sync::Arc;

use crate::{
    engine::{Id, Ids, Language, Name, Newcomer, Result, Rules, TableEvent, abilities::Category},
    rules::savage::{
        Log, Savage,
        model::{Abilities, Combatant, Event, Fighter, Firing, Health, Lasting, PowerPoints, Sheet, Summons, count_of},
    },
};

impl Savage {
    /// Brings in a creature on its caster's card. It stays for as long as the power does.
    pub fn summon(&mut self, firing: &Firing, Summons { creature, then }: Summons, log: &mut Log) -> Result {
        let caster = self.get(firing.owner)?;
        let made = match &creature {
            Some(profile) => Self::grammar().newcomer(self, profile, caster.side).map(|(newcomer, _)| newcomer),
            None => Ok(mirror_of(caster)),
        };
        let mut newcomer = match made {
            Ok(newcomer) => Newcomer { hidden: caster.hidden, ..newcomer },
            Err(why) => {
                log.note(caster.id, format!("brings nobody in: {why}"));
                return Ok(());
            }
        };
        newcomer.stats.leader = Some(caster.id);
        newcomer.stats.summoned = firing.running.map(|running| (caster.id, running.casting));
        for id in self.bring_in(firing.owner, newcomer, log)? {
            if firing.running.is_some() {
                self.leave_effect(&firing.clone().on(id), Lasting::default(), log)?;
            }
            self.plan_script(firing.clone().on(id), then.clone());
        }
        Ok(())
    }

    /// Lists the summoned whose power has ended.
    pub fn unsummoned(&self) -> Ids {
        let is_kept = |(caster, casting)| {
            self.roster().is(caster, |caster| caster.effects.iter().any(|effect| effect.does.casting == Some(casting)))
        };
        self.roster().those(|one| one.stats.summoned.is_some_and(|power| !is_kept(power)))
    }

    /// Replaces a swarm with two that are a template smaller.
    pub fn split(&mut self, firing: &Firing, log: &mut Log) -> Result {
        let (whole, book) = (self.get(firing.subject)?, &self.table.book);
        let mut sheet = Sheet::clone(&whole.stats.sheet);
        let smaller = if firing.figures.has_word("large") { "medium" } else { "small" };
        sheet.edges.remove(&firing.name);
        sheet.edges.add(&format!("Split ({smaller} {})", firing.figures.number()), Category::Ability, book)?;
        sheet.toughness = Some(count_of(sheet.toughness() + i32::from(firing.figures.number())).max(sheet.armor));
        let stats = Fighter { sheet: sheet.into(), leader: whole.stats.leader, briefed: true, ..Fighter::default() };
        let name = whole.group.as_ref().map_or(&whole.name, |group| &group.name).clone();
        let halves = Newcomer {
            count: Some(2),
            hidden: whole.hidden,
            weapons: Arc::clone(&whole.weapons),
            ..Newcomer::new(name, whole.side, stats)
        };
        let does = "into two smaller swarms".into();
        log.push(Event::Affected { who: whole.id, name: firing.name.clone(), harmful: true, turns: None, does });
        if !self.bring_in(firing.subject, halves, log)?.is_empty() {
            self.stats_mut(firing.subject)?.fall(Health::Dead);
        }
        Ok(())
    }

    /// Adds those whom a rule has made, and gives their ids. A full fight costs only a note, as play must go on.
    pub fn bring_in(&mut self, maker: Id, newcomer: Newcomer<Fighter>, log: &mut Log) -> Result<Vec<Id>> {
        let mut roster = self.table.roster.clone();
        match roster.add_numbering(newcomer) {
            Ok(ids) => {
                self.table.roster = roster;
                self.table.keep_definitions();
                log.table(TableEvent::Added(ids.clone()));
                self.deal_in(&ids);
                Ok(ids)
            }
            Err(why) => {
                log.note(maker, format!("brings nobody in: {why}"));
                Ok(Vec::new())
            }
        }
    }
}

/// Makes an Extra in a caster's likeness, with skills a die type lower and no powers.
fn mirror_of(caster: &Combatant) -> Newcomer<Fighter> {
    let own = &caster.stats.sheet;
    let skills =
        own.skills.iter().map(|(name, rating)| (name.clone(), rating.map(|rating| rating.stepped(-1)))).collect();
    let sheet = Sheet {
        wild: false,
        skills,
        powers: Vec::new(),
        spells: Abilities::default(),
        most_power_points: PowerPoints(0),
        ..Sheet::clone(own)
    };
    let stats = Fighter { sheet: sheet.into(), ..Fighter::default() };
    let name = Name::nearest_to(&format!("Mirror of {}", caster.name));
    Newcomer { weapons: Arc::clone(&caster.weapons), ..Newcomer::new(name, caster.side, stats) }
}
