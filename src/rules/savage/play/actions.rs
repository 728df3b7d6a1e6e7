//! Doing the actions of an ability that has fired.

use std::sync::Arc;

use super::{situation::Situation, vehicles::Trouble};
use crate::{
    dice::{Dice, Die},
    engine::{
        Id, Modifiers, Name, Result, Rules, Stats, Sum, Typed,
        abilities::{Amount, Category},
        narrow, refuse,
    },
    rules::savage::{
        Log, Savage,
        model::{
            Action, Ask, Blow, Branch, CalledRoll, Challenge, Check, DealtDamage, Did, Event, Fact, Fatigue, Feature,
            Firing, Hit, Means, Moment, Outcome, PowerPoints, Purpose, Quantity, Raises, Restraint, RollKind, Rule,
            Script, TN, TableRoll, Tally, Task, Topic, Trait, Wounds, count_of,
        },
    },
};

/// A Critical Failure on a Fear check adds this on the Fear Table.
const TERRIFIED: i8 = 2;
/// No more dice than this could be written in a save.
const MOST_DICE: usize = 100;

impl Savage {
    pub fn plan_script(&mut self, firing: Firing, actions: Vec<Action>) {
        if !actions.is_empty() {
            self.agenda.plan(Task::Script(Script { firing, actions }.into()));
        }
    }

    /// Does a script's next action. The rest wait on the agenda, behind whatever that leads to.
    pub fn continue_script(&mut self, Script { firing, mut actions }: Script, log: &mut Log) -> Result {
        if actions.is_empty() {
            return Ok(());
        }
        let action = actions.remove(0);
        if !actions.is_empty() {
            self.plan_script(firing.clone(), actions);
        }
        self.act_out(firing, action, log)
    }

    fn act_out(&mut self, firing: Firing, action: Action, log: &mut Log) -> Result {
        let (who, owner) = (firing.subject, firing.owner);
        match action {
            Action::End => self.shift_effect(&firing, None, log)?,
            Action::Shift(by) => self.shift_effect(&firing, Some(by), log)?,
            Action::Mark(state) => self.inflict(&firing, state, log)?,
            Action::Clear(state) => self.lift(who, state, log)?,
            Action::Roll(roll) => self.call_for(firing, roll, log)?,
            Action::Damage(damage) => {
                let hit = self.hit_by(&firing, &damage)?;
                self.agenda.plan(Task::Hit(hit.into()));
            }
            Action::Wounds(wounds) => self.wound_by(&firing, Wounds(wounds), log)?,
            Action::WoundByRaises if firing.raises == Raises(0) => {}
            Action::WoundByRaises => self.wound_by(&firing, Wounds(firing.raises.0), log)?,
            Action::Heal(wounds) => self.heal_by(&firing, Wounds(wounds), log)?,
            Action::Cure(names) => self.cure(&firing, &names, log)?,
            Action::Regenerate(times) => self.regenerate(&firing, times, log)?,
            Action::Fatigue(levels) => self.tire(who, self.get(who)?.stats.fatigue + Fatigue(levels), log)?,
            Action::Weary(levels) => {
                let now = self.get(who)?.stats.fatigue;
                self.tire(who, (now + Fatigue(levels)).min(Fatigue::COLLAPSE - Fatigue(1)).max(now), log)?;
            }
            Action::Relieve(most) => self.relieve(&firing, most, log)?,
            Action::Fear(by) => {
                let (firing, roll) = self.fear_check(firing, by);
                self.call_for(firing, roll.into(), log)?;
            }
            Action::FearTable(bonus) => self.terrify(firing, bonus)?,
            Action::FreeAttack => self.free_attack_by(&firing, log)?,
            Action::Grab => self.seize(owner, who, Restraint::Entangled, &firing.name, log)?,
            Action::Drop => self.drop_weapon(who, log)?,
            Action::Effect(lasting) => self.leave_effect(&firing, *lasting, log)?,
            Action::Apply(name) => self.apply_effect(&firing, &name, log)?,
            Action::Gain(entry) => {
                let book = self.table.book.clone();
                if self.table.roster.get_mut(who)?.stats.sheet_mut().edges.add(&entry, Category::Ability, &book).is_ok()
                {
                    self.table.keep_definitions();
                    log.push(Event::Affected { who, name: entry, harmful: true, turns: None, does: "for good".into() });
                }
            }
            Action::Throw(table) => {
                let dice = table.dice.or(firing.figures.dice.clone()).unwrap_or_default();
                let roll = TableRoll { firing, dice, modifiers: Modifiers::default(), rows: table.rows, own: false };
                self.agenda.ask(Ask::Table(roll.into()));
            }
            Action::PowerPoints(points) => self.regain_power_points(who, PowerPoints(points), log)?,
            Action::Drain => self.drain(&firing, log)?,
            Action::Support => self.finish_support(who, Outcome::Success(firing.raises), log)?,
            Action::GiveBenny => self.pass_benny(owner, who, log)?,
            Action::Split => self.split(&firing, log)?,
            Action::Summon(summons) => self.summon(&firing, *summons, log)?,
            Action::Dispel(after) => self.dispel(&firing, &after, log)?,
            Action::EndPower => self.end_dispelled(&firing, log)?,
            Action::LoseTurn => self.lose_turn(who, log)?,
            Action::Collide(_) | Action::Glitch | Action::Break(_) if !self.get(who)?.is_vehicle() => {
                log.note(who, format!("is no vehicle, so {} does nothing", firing.name));
            }
            Action::Collide(wounds) => self.damage_vehicle(who, Wounds(wounds), Trouble::Collision, log)?,
            Action::Glitch => self.critical_hit(who, Trouble::Glitch),
            Action::Break(part) => self.break_part(&firing, part, log)?,
            Action::Aboard(actions) => self.plan_for_crew(&firing, &actions)?,
            Action::Say(text) => {
                if let Some(text) = if text.is_empty() { firing.text } else { Some(text) } {
                    log.push(Event::Ability { who: owner, name: firing.name, did: Did::Recalled(text) });
                }
            }
            Action::If(branch) => {
                let actions = self.branch_taken(&firing, &branch)?.to_vec();
                self.plan_script(firing, actions);
            }
            Action::Owner(actions) => self.plan_script(Firing { subject: owner, ..firing }, actions),
            Action::Other(actions) => {
                if let Some(other) = firing.other {
                    self.plan_script(Firing { subject: other, ..firing }, actions);
                }
            }
        }
        Ok(())
    }

    /// Gives the situation of a firing's subject.
    pub fn subject_of<'a>(&'a self, firing: &'a Firing) -> Result<Situation<'a>> {
        let situation = self.situation(firing.subject)?.with(firing.counterpart()).undergoing(&firing.means);
        Ok(Situation { raise: firing.raises > Raises(0), ..situation })
    }

    pub fn branch_taken<'a>(&self, firing: &Firing, branch: &'a Branch) -> Result<&'a [Action]> {
        let holds = self.subject_of(firing)?.meets(&branch.when, &branch.unless, &firing.name, &firing.figures);
        Ok(if holds { &branch.then } else { &branch.otherwise })
    }

    /// Names the ability that makes someone immune to something of these kinds, which is no damage.
    pub fn immunity(&self, who: Id, kinds: &[Name]) -> Option<Name> {
        if !self.roster().topics().may_have(Topic::Feature(Feature::Immune)) {
            return None;
        }
        let means = Means::of_kinds(kinds.to_vec());
        let mut rules = self.situation(who).ok()?.undergoing(&means).rules(Topic::Feature(Feature::Immune));
        // Armor that stops all damage but one sort is no proof against a scare or a spell.
        let names_kinds = |fact: &Fact| matches!(fact, Fact::Kind(_) | Fact::ListedKind);
        rules.retain(|found| matches!(found.rule, Rule::Feature(switch) if switch.when.iter().any(names_kinds)));
        rules.first().map(|found| found.name.clone())
    }

    /// Says whether someone is immune to something, and if so says why in the log.
    pub fn is_spared(&self, who: Id, kinds: &[Name], from: &Name, log: &mut Log) -> bool {
        let Some(name) = self.immunity(who, kinds) else { return false };
        log.push(Event::Ability { who, name, did: Did::Spared(from.clone()) });
        true
    }

    /// Builds the check for a roll that a rule calls for.
    pub fn check_for(&self, firing: Firing, roll: Arc<CalledRoll>) -> Result<Check> {
        let roller = self.current(firing.subject)?;
        let arcane = roller.one.stats.sheet.arcane.clone().unwrap_or(Trait::SPIRIT);
        let using = match (roller.best_of(&roll.using), &firing.rolled) {
            (Some(named), _) if named.name().is("arcane") => arcane,
            (Some(named), _) => named,
            (None, Some((skill, _))) => Trait::Attribute(skill.linked()),
            (None, None) => Trait::VIGOR,
        };
        let own = Modifiers::default().with(roll.by.map_or(0, |by| by.of(&firing.figures)), firing.name.to_string());
        let modifiers = firing.adjusted(&roll.adds).fold(own, |sum, (amount, word)| sum.with(amount, word.to_string()));
        let kinds = firing.means.kinds.iter().chain(&roll.kinds).cloned().collect();
        let means = Arc::new(Means { power: firing.means.power, ..Means::of_kinds(kinds) });
        let tn = firing.rolled.as_ref().filter(|_| roll.opposed).map_or(narrow(TN), |(_, total)| *total);
        let who = firing.subject;
        Ok(Check {
            modifiers,
            ..Check::by_means(who, using, Purpose::Called(Challenge { firing, roll, tn }.into()), means)
        })
    }

    /// Asks for a roll that a rule calls for, unless its subject is immune or past rolling.
    pub fn call_for(&mut self, firing: Firing, mut roll: Arc<CalledRoll>, log: &mut Log) -> Result {
        if roll.kind == Some(RollKind::ResistTest) {
            Arc::make_mut(&mut roll).kinds.extend(firing.rolled.as_ref().map(|(skill, _)| skill.name()));
        }
        let subject = self.get(firing.subject)?;
        if subject.is_vehicle() {
            // It has no Trait to roll. It cannot dive clear of a blast, and has no mind or flesh to be harmed otherwise.
            if roll.kind == Some(RollKind::Evade) {
                self.plan_script(firing, roll.failure.clone());
            } else {
                log.note(firing.subject, format!("is a vehicle, and makes no roll against {}", firing.name));
            }
            return Ok(());
        }
        let can_roll = subject.stats.takes_turns() || firing.subject == firing.owner && !subject.stats.is_dead();
        if can_roll && !self.is_spared(firing.subject, &roll.kinds, &firing.name, log) {
            let check = self.check_for(firing, roll)?;
            self.attempt(check, log)?;
        }
        Ok(())
    }

    pub fn finish_called(&mut self, called: Challenge, total: i32, outcome: Outcome, log: &mut Log) -> Result {
        let actions = called.roll.after(outcome).to_vec();
        let firing = called.firing_after(total);
        if !outcome.is_success() && firing.subject != firing.owner {
            let owner = self.situation(firing.owner)?.with(Some(firing.subject)).doing(&firing.means);
            self.set_off(owner.fire(Moment::Overcomes), log)?;
        }
        self.plan_script(firing, actions);
        Ok(())
    }

    /// Gives the roll of a Fear check, and a firing whose figure is its penalty. The word `nausea` makes it milder.
    pub fn fear_check(&self, firing: Firing, by: Amount) -> (Firing, CalledRoll) {
        let (failure, critical) = if firing.figures.has_word("nausea") {
            (self.charts.nausea.clone(), [self.charts.nausea.clone(), vec![Action::FearTable(0)]].concat())
        } else {
            (vec![Action::FearTable(0)], vec![Action::FearTable(TERRIFIED)])
        };
        let (using, kinds) = (vec![Trait::SPIRIT], vec![Name::fixed("fear")]);
        let penalty = by.of(&firing.figures);
        (
            firing.with_figure(penalty),
            CalledRoll { using, by: Some(Amount::Figure), kinds, failure, critical, ..CalledRoll::default() },
        )
    }

    fn terrify(&mut self, firing: Firing, bonus: i8) -> Result {
        let victim = self.situation(firing.subject)?;
        if !victim.one.is_wild() {
            self.plan_script(firing, self.charts.panic.clone());
            return Ok(());
        }
        let base = Tally::default()
            .with(-i32::from(firing.figures.number()), firing.name.to_string())
            .with(bonus, "Critical Failure");
        let modifiers = victim.tally(Quantity::FearTable, base).modifiers();
        let firing = Firing::new(Name::fixed("Fear Table"), firing.subject);
        let roll =
            TableRoll { firing, dice: Dice::of(1, Die::D20), modifiers, rows: self.charts.fear.clone(), own: true };
        self.agenda.ask(Ask::Table(roll.into()));
        Ok(())
    }

    pub fn roll_on_table(&mut self, table: TableRoll, typed: Option<Typed>, log: &mut Log) -> Result {
        let TableRoll { firing, dice, modifiers, rows, .. } = table;
        let (least, most) = (dice.each().count(), dice.each().map(|die| usize::from(die.sides())).sum());
        let showing = typed.as_ref().and_then(Typed::natural);
        if showing
            .is_some_and(|showing| !usize::try_from(showing).is_ok_and(|showing| (least..=most).contains(&showing)))
        {
            refuse!("this is a {dice} that cannot Ace, so it shows {least} to {most}");
        }
        let roll = Sum::of(typed, modifiers.with(dice.bonus(), ""), || dice.roll(&mut self.table.source))?;
        let total = roll.total();
        let row = rows.iter().rfind(|row| i32::from(row.from) <= total).or(rows.first());
        log.push(Event::Table {
            who: firing.subject,
            name: firing.name.clone(),
            roll,
            says: row.and_then(|row| row.says.clone()),
        });
        self.plan_script(
            Firing { thrown: Some(narrow(total)), ..firing },
            row.map(|row| row.then.clone()).unwrap_or_default(),
        );
        Ok(())
    }

    /// Builds the damage that an action deals.
    pub fn hit_by(&self, firing: &Firing, dealt: &DealtDamage) -> Result<Hit> {
        let mut damage = dealt.dice.clone().unwrap_or_else(|| firing.figures.dice.clone().unwrap_or_default().into());
        let more = count_of(firing.adjusted(&dealt.more).map(|(count, _)| count).sum());
        let first = damage.dice.each().next().unwrap_or(Die::D6);
        if more > 0 {
            damage.dice = damage
                .dice
                .each()
                .chain(std::iter::repeat_n(first, more.into()))
                .take(MOST_DICE)
                .collect::<Dice>()
                .and(&Dice::fixed(damage.dice.bonus()));
        }
        let mut means = Means { shot: None, halved: dealt.halved, ..Means::clone(&firing.means) };
        means.kinds.extend(
            firing.figures.listed.iter().chain(&dealt.kinds).filter(|kind| !firing.means.kinds.contains(kind)).cloned(),
        );
        let by = Some(firing.owner).filter(|_| !dealt.hazard);
        let raise = firing.raises > Raises(0);
        let ap = means.weapon.as_ref().map_or(0, |weapon| weapon.stats.ap);
        let blow =
            Blow { by, raise, ap, armor: dealt.unarmored.then_some(0), ..Blow::on(firing.subject, means.into()) };
        Ok(Hit { raise: raise && dealt.bonus_die, ..Hit::new(damage, self.with_attackers_rules(blow)) })
    }
}
