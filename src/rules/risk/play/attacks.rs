//! Attacks and other rolls: range, Risk, Reactions and the result.

use super::typed::Given;
use crate::{
    engine::{
        Id, Modifiers, Name, Result, Rules,
        abilities::{Tally, basic::Moment},
        refuse,
    },
    rules::risk::{
        Log, RiskGame,
        model::{
            Ability, Actions, Ask, Attack, Check, Combatant, Cover, Event, PoolRoll, Quantity, RangeBand, Reaction,
            Reason, ResultBand, Risk, RollOptions, Strike, Task, WeaponCondition, WeaponKind, Words, last_roll,
            unarmed,
        },
    },
};

/// Adds what bears on any roll. Abilities see Risk as a penalty, so it is tallied below zero and then negated.
fn with_stakes(help: Tally<Words>, one: &Combatant, stakes: RollOptions) -> Tally<Words> {
    help.because(Reason::Overextended, -i32::from(one.stats.overextended), "overextended")
        .with(-i32::from(stakes.more_risk), Modifiers::BY_HAND)
}

impl RiskGame {
    /// Settles an attack's weapon and range, or refuses one that cannot be made. It changes nothing.
    pub fn settle_attack(&self, attack: Attack) -> Result<Strike> {
        let attacker = self.get(attack.by)?;
        let held = attack.weapon.as_ref().map_or(attacker.weapons.first(), |name| attacker.weapon(name));
        let weapon = held.cloned().unwrap_or_else(unarmed);
        if weapon.stats.condition != WeaponCondition::Ready {
            refuse!(
                "{}'s {} is {}; `reload` readies it, or attack with `unarmed`",
                attacker.name,
                weapon.name,
                weapon.stats.condition
            );
        }
        let optimal = weapon.stats.optimal(&self.figures)?;
        let usual = optimal.first().copied();
        let reach = optimal.iter().copied().max().unwrap_or(RangeBand::POINT_BLANK);
        let range = match attack.range.or(usual).unwrap_or(reach) {
            range if weapon.stats.kind == WeaponKind::Ranged || range <= reach => range,
            // Closing the last step is part of the attack.
            RangeBand::CLOSE => RangeBand::POINT_BLANK,
            range => refuse!(
                "{} reaches {}, and not {}",
                weapon.name,
                self.figures.range_name(reach),
                self.figures.range_name(range)
            ),
        };
        if attack.into_melee.is_some() && weapon.stats.kind == WeaponKind::Melee {
            refuse!("`into-melee` is for shooting, and {} is a melee weapon", weapon.name);
        }
        if attack.into_melee.is_some_and(|ally| ally == attack.target || ally == attack.by) {
            refuse!("`into-melee` names a third combatant, who is tangled up with the target");
        }
        let strike = Strike { attack, weapon, range };
        if strike.attack.stakes.successes.is_some_and(|counted| counted.against > Some(0))
            && strike.reaction() == Reaction::None
        {
            refuse!("the defender has Successes only in a contest; `react=` says which");
        }
        self.check_reaction(&strike, strike.reaction())?;
        self.risk_of(&strike)?.check_limit()?;
        Ok(strike)
    }

    pub fn remember_range(&mut self, one: Id, other: Id, range: RangeBand) -> Result {
        for (from, to) in [(one, other), (other, one)] {
            let ranges = &mut self.stats_mut(from)?.ranges;
            ranges.retain(|(known, _)| *known != to);
            ranges.push((to, range));
        }
        Ok(())
    }

    /// Says how far apart two are, and remembers it.
    pub fn set_range(&mut self, one: Id, other: Id, range: RangeBand, log: &mut Log) -> Result {
        log.push(Event::Range(one, other, self.figures.range_name(range)));
        self.remember_range(one, other, range)
    }

    pub fn check_reaction(&self, strike: &Strike, reaction: Reaction) -> Result {
        let target = self.get(strike.attack.target)?;
        let range = self.figures.range_name(strike.range);
        match reaction {
            Reaction::None => Ok(()),
            _ if !target.is_standing() => refuse!("{} is out, and cannot react", target.name),
            _ if !target.stats.reaction => refuse!("{} has used this round's Reaction", target.name),
            Reaction::Dodge if strike.range > RangeBand::CLOSE => {
                refuse!("a Dodge works at Close range or nearer, and not at {range}")
            }
            Reaction::Parry if strike.range > RangeBand::POINT_BLANK => {
                refuse!("a Parry works at Point Blank, and not at {range}")
            }
            _ => Ok(()),
        }
    }

    pub fn risk_of(&self, strike: &Strike) -> Result<Risk> {
        let Strike { attack, weapon, range } = strike;
        let figures = &self.figures.ranged_risk;
        let attacker = self.get(attack.by)?;
        let target = self.get(attack.target)?;
        let optimal = weapon.stats.optimal(&self.figures)?;
        let help = if weapon.stats.kind == WeaponKind::Melee {
            let minimum = weapon.stats.minimum.as_ref().map(|name| self.figures.range(name)).transpose()?;
            let cramped = minimum.or(optimal.iter().copied().min()).is_some_and(|minimum| *range < minimum);
            Tally::default().with(-i32::from(target.stats.sheet.defense()), "Defense").because(
                Reason::Range,
                -i32::from(cramped),
                "too close",
            )
        } else {
            let outside = optimal.iter().map(|best| best.0.abs_diff(range.0)).min().unwrap_or(0);
            let cover = match target.stats.cover {
                Cover::None => 0,
                Cover::Light => figures.light_cover,
                Cover::Heavy => figures.heavy_cover,
            };
            let into_melee = if attack.into_melee.is_some() { figures.into_melee } else { 0 };
            Tally::default()
                .because(Reason::Range, -i32::from(outside) * i32::from(figures.a_band_outside_optimal), "range")
                .because(Reason::Cover, -i32::from(cover), "cover")
                .because(Reason::IntoMelee, -i32::from(into_melee), "into melee")
        };
        let (prone, is_melee) = (&self.figures.prone, weapon.stats.kind == WeaponKind::Melee);
        let at_prone = if is_melee { prone.melee_at_them } else { prone.shot_at_them };
        let help = help
            .when(attacker.stats.prone && is_melee, -i32::from(prone.own_melee), "prone")
            .when(target.stats.prone, -i32::from(at_prone), "prone target")
            .when(attacker.stats.aim == Some(attack.target), -weapon.stats.aim(), "aim");
        let situation = strike.situation(target.id);
        let own = situation.modify(self, Quantity::Attack, with_stakes(help, attacker, attack.stakes)).negated();
        let parts = own.and(&situation.for_target().bonus(self, Quantity::Defense));
        Ok(self.risk_for(attacker, parts, weapon.stats.skill(), attack.stakes))
    }

    pub fn risk_of_check(&self, check: &Check) -> Result<Risk> {
        let one = self.get(check.who)?;
        let help = with_stakes(Tally::default(), one, check.stakes);
        let parts = check.situation().modify(self, Quantity::Check, help).negated();
        Ok(self.risk_for(one, parts, check.skill.clone().unwrap_or(Name::fixed("skill")), check.stakes))
    }

    fn risk_for(&self, one: &Combatant, parts: Modifiers, skill: Name, stakes: RollOptions) -> Risk {
        let cancels = one.stats.sheet.skill(&skill).saturating_mul(self.figures.dice.cancelled_by_a_skill_point);
        Risk { parts, ruled: stakes.ruled, skill, cancels }
    }

    pub fn pool(&self, who: Id, ability: Ability, skill: &str) -> Result<u8> {
        let sheet = &self.get(who)?.stats.sheet;
        Ok(sheet.ability(ability).saturating_add(sheet.skill(skill)))
    }

    pub fn defender_pool(&self, target: Id, reaction: Reaction) -> Result<Option<u8>> {
        let sheet = &self.get(target)?.stats.sheet;
        Ok(match reaction {
            Reaction::None => None,
            Reaction::Dodge => Some(sheet.reflexes().saturating_add(sheet.skill("athletics"))),
            Reaction::Parry => Some(self.pool(target, Ability::Agility, "melee")?),
        })
    }

    pub fn attack(&mut self, attack: Attack, log: &mut Log) -> Result {
        let strike = self.settle_attack(attack)?;
        self.spend_action(strike.attack.by, log)?;
        self.strike(strike, log)
    }

    pub fn mob(&mut self, group: &[Id], targets: &[Id], template: &Attack) -> Result {
        let ready = |one: &Combatant| one.is_standing() && self.actions_left(one).0 > Actions(0);
        let ready = group.iter().filter(|&&id| self.roster().is(id, ready));
        let attacks: Vec<_> =
            ready.zip(targets.iter().cycle()).map(|(&by, &target)| Attack { by, target, ..template.clone() }).collect();
        let Some(first) = attacks.first() else { refuse!("none of them is ready: each is out or has acted") };
        self.settle_attack(first.clone())?;
        self.agenda.plan_each(attacks.into_iter().map(Task::Attack));
        Ok(())
    }

    /// Settles an attack that is one of many, or that nobody asked for. If it cannot be made, the log says why.
    pub fn try_attack(&mut self, attack: Attack, log: &mut Log) -> Result<Option<Strike>> {
        let by = attack.by;
        if !self.get(by)?.is_standing() || !self.get(attack.target)?.is_standing() {
            return Ok(None);
        }
        match self.settle_attack(attack) {
            Ok(strike) => Ok(Some(strike)),
            Err(why) => {
                log.note(by, format!("cannot attack: {why}"));
                Ok(None)
            }
        }
    }

    /// Puts a settled attack on the agenda, behind the target's Reaction and any missing value.
    pub fn strike(&mut self, strike: Strike, log: &mut Log) -> Result {
        let by = strike.attack.by;
        let target = strike.attack.target;
        let melee = strike.weapon.stats.kind == WeaponKind::Melee;
        let rolled_here = Given::up_front(strike.attack.stakes).is_none();
        strike.situation(target).fire_both(self, [Moment::Attacks, Moment::Attacked], log)?;
        if strike.attack.reaction.is_none() && self.check_reaction(&strike, Reaction::Dodge).is_ok() {
            self.agenda.ask(Ask::React(strike));
        } else {
            self.agenda.plan(Task::Strike(strike));
        }
        if rolled_here {
            self.need(by, if melee { "melee" } else { "firearms" });
            self.need(by, self.figures.dice.attack_ability);
        }
        if melee {
            self.need(target, "defense");
        }
        Ok(())
    }

    pub fn react(&mut self, reaction: Reaction) -> Result {
        let Ask::React(mut strike) = self.agenda.take_question()? else {
            refuse!("no attack is waiting for a Reaction")
        };
        self.check_reaction(&strike, reaction)?;
        strike.attack.reaction = Some(reaction);
        self.agenda.plan(Task::Strike(strike));
        Ok(())
    }

    /// Takes the band or the dice that the table gave, or else rolls the dice for one.
    fn settle_band(
        &mut self,
        pool: u8,
        risk: &Risk,
        against: Option<u8>,
        given: Option<Given>,
    ) -> Result<(Option<PoolRoll>, ResultBand)> {
        let banded = |rolled: PoolRoll| {
            let band = rolled.band(&self.figures.dice);
            (Some(rolled), band)
        };
        let (rolled, band) = match given {
            Some(Given::Band(band)) => (None, band),
            Some(Given::Counted(counted)) if counted.against > Some(0) && against.is_none() => {
                refuse!("nobody is contesting this roll")
            }
            Some(Given::Counted(counted)) if counted.against.is_none() && against.is_some() => {
                refuse!("this is a contest, so give the defender's Successes too, as in {},1", counted.own)
            }
            Some(Given::Counted(counted)) => banded(PoolRoll::counted(counted, against.is_some(), &self.figures)),
            Some(Given::Dice(dice)) => banded(PoolRoll::typed(pool, risk, against, &self.figures, dice)?),
            None => banded(PoolRoll::throw(pool, risk, against, &self.figures, &mut self.table.source)?),
        };
        self.table.last_roll = Some(last_roll(risk, rolled.as_ref(), band));
        Ok((rolled, band))
    }

    pub fn resolve_check(&mut self, check: Check, given: Option<Given>, log: &mut Log) -> Result {
        let risk = self.risk_of_check(&check)?;
        let (rolled, band) = self.settle_band(self.pool(check.who, check.ability, &risk.skill)?, &risk, None, given)?;
        self.stats_mut(check.who)?.overextended = false;
        log.push(Event::Tried { who: check.who, ability: check.ability, risk });
        log.push(Event::Result { rolled, band, by: None });
        Ok(())
    }

    /// Rolls an attack, unless its band is given, and plans its damage and its consequence.
    pub fn resolve(&mut self, strike: Strike, given: Option<Given>, log: &mut Log) -> Result {
        let Attack { by, target, .. } = strike.attack.clone();
        let reaction = strike.reaction();
        let risk = self.risk_of(&strike)?;
        let pool = self.pool(by, self.figures.dice.attack_ability, &risk.skill)?;
        let (rolled, band) = self.settle_band(pool, &risk, self.defender_pool(target, reaction)?, given)?;
        let weapon = strike.weapon.name.clone();
        let range = self.figures.range_name(strike.range);
        log.push(Event::Attacked { by, target, weapon, range, risk, reaction });
        log.push(Event::Result { rolled, band, by: Some(by) });
        if strike.attack.range.is_some() || strike.weapon.stats.kind == WeaponKind::Melee {
            self.remember_range(by, target, strike.range)?;
        }

        if reaction != Reaction::None {
            self.spend_reaction(target)?;
        }
        if matches!(band, ResultBand::Costly | ResultBand::CriticalFailure) || reaction != Reaction::None {
            self.agenda.ask(Ask::Consequence(strike.clone(), band));
        }
        if band.hits() {
            self.hit(&strike, target, band);
        }
        // These change only now, since what abilities add to the damage may hang on them.
        let attacker = self.table.roster.get_mut(by)?;
        attacker.remember_attack(target, &strike.weapon.name);
        attacker.stats.aim = None;
        attacker.stats.overextended = false;
        if std::mem::take(&mut attacker.stats.cover) != Cover::None {
            attacker.stats.exposed = true;
            log.push(Event::Exposed(by));
        }
        Ok(())
    }
}
