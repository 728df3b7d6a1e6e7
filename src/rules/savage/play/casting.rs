//! Casting a power that has a definition: its targets, its price and its roll.

use std::sync::Arc;

use super::{options::Choices, powers::FAILING, situation::Situation, uses::Usable};
use crate::{
    engine::{Id, Modifiers, Name, Result, Rounds, Rules, refuse},
    rules::savage::{
        Log, Savage,
        model::{
            Activation, Check, Combatant, Cover, Event, Feature, Firing, Held, Light, Means, Outcome, PowerChoice,
            PowerFigures, PowerModifier, PowerPoints, Price, Purpose, Quantity, RunningPower, Shot, State, count_of,
        },
    },
};

const MOST_STEPS: i16 = 20;

/// All that the GM says about a casting.
#[derive(Debug, Clone)]
pub struct CastOrder {
    pub who: Id,
    pub spell: Held,
    pub targets: Vec<Id>,
    /// These are the words of its modifiers and options.
    pub uses: Vec<Name>,
    /// This is the Trait, the Edge or the power that it is about.
    pub about: Option<Name>,
    pub kinds: Vec<Name>,
    pub cover: Option<Cover>,
    pub light: Option<Light>,
    /// This much of the cost is left unpaid.
    pub short: PowerPoints,
    pub modifier: i16,
}

impl CastOrder {
    /// Makes a casting with no modifiers.
    pub fn plain(who: Id, spell: Held, targets: Vec<Id>) -> Self {
        Self {
            who,
            spell,
            targets,
            uses: Vec::new(),
            about: None,
            kinds: Vec::new(),
            cover: None,
            light: None,
            short: PowerPoints(0),
            modifier: 0,
        }
    }
}

/// A casting that the rules allow.
pub struct PlannedCast {
    pub check: Check,
    choices: Choices,
}

impl PowerFigures {
    /// Gives the cost before modifiers. A sheet's own wins.
    pub fn cost_for(&self, spell: &Held) -> PowerPoints {
        spell.figures.numbers.first().map_or(self.cost, |&own| PowerPoints(count_of(own.into())))
    }

    /// Gives the duration in rounds, which is 0 for one that outlasts any fight. A sheet's own wins.
    pub fn duration_for(&self, spell: &Held) -> Option<Rounds> {
        let own = spell.figures.numbers.get(1).map(|&own| Rounds(count_of(own.into()))).filter(|&own| own > Rounds(0));
        own.or(self.rounds).or(self.long.then_some(Rounds(0)))
    }
}

impl Savage {
    /// Works out a casting's targets, cost and roll. It changes nothing, so a form can ask.
    pub fn plan_cast(&self, order: &CastOrder) -> Result<PlannedCast> {
        let (caster, name) = (self.get(order.who)?, &order.spell.title);
        let Some((mut usable, figures)) = Usable::of(&order.spell).zip(order.spell.power_figures()) else {
            refuse!("{name} is not defined as a power");
        };
        let Some(skill) = caster.stats.sheet.arcane.clone() else {
            refuse!("{} has no arcane skill: `set` their arcane and power_points first", caster.name);
        };
        if self.seen(caster).is(State::Bound) {
            refuse!("{} is Bound, and cannot cast", caster.name);
        }
        let hostile = usable.usage.is_hostile();
        let targets = if order.targets.is_empty() && !hostile { vec![caster.id] } else { order.targets.clone() };
        let kinds = if order.kinds.is_empty() { order.spell.figures.listed.clone() } else { order.kinds.clone() };
        let mut means = Means { power: true, area: usable.usage.area, ..Means::of_kinds(kinds.clone()) };

        let (mut cost, general) = apply_own_modifiers(order, figures, &mut usable, &mut means)?;
        let choices = self.choose(caster, &general, &mut means)?;
        cost = choices.0.iter().filter_map(|(_, usage)| usage.price).fold(cost, |sum, price| sum + price);
        match figures.each {
            _ if targets.len() <= 1 || means.area => {}
            Some(each) => {
                cost += PowerPoints(each.0.saturating_mul(u8::try_from(targets.len() - 1).unwrap_or(u8::MAX)))
            }
            None => match figures.modifiers.iter().find(|modifier| modifier.area) {
                Some(area) => refuse!("{name} takes one target, or an area with `use={}`", area.word),
                None => refuse!("{name} takes one target"),
            },
        }
        let changes_trapping = !order.spell.figures.listed.is_empty() && kinds != order.spell.figures.listed;
        cost += PowerPoints((changes_trapping && self.about(caster).has(Feature::ChangesTrappings)).into());
        usable.figures.listed = match (figures.needs, &order.about) {
            (Some(PowerChoice::Kind), _) if kinds.is_empty() => {
                refuse!("say what {name} guards against, as in `type=fire`")
            }
            (Some(PowerChoice::Trait), None) => refuse!("say which Trait {name} changes, as in `trait=fighting`"),
            (Some(PowerChoice::Edge), None) => refuse!("say which Edge {name} gives, as in `edge=frenzy`"),
            (_, Some(about)) => vec![about.lowercase()],
            (_, None) => kinds,
        };
        if figures.shot {
            let own = targets.first().and_then(|&id| self.roster().find(id)).map(|target| target.stats.cover);
            let (cover, light) = (order.cover.or(own).unwrap_or_default(), order.light.unwrap_or(self.switches.light));
            means.shot = Some(Shot { ranged: true, cover, light, dice: 1, ..Shot::default() });
        }
        usable.is_power = true;
        usable.figures.words.extend(figures.duration_for(&order.spell).is_none().then_some(Name::fixed("instant")));
        let mut script = usable.script(caster.id, means);
        choices.check(self.about(caster).with(targets.first().copied()).doing(&script.firing.means))?;
        script.firing.running = figures.duration_for(&order.spell).map(|duration| self.next_casting(caster, duration));

        let (price, modifiers) = self.price_of(caster, name, cost, order.short)?;
        let means = Arc::clone(&script.firing.means);
        let purpose = Purpose::Use(Activation { script, targets, hostile, price: Some(price) }.into());
        let check = Check { modifiers, ..Check::by_means(caster.id, skill, purpose, means) };
        Ok(PlannedCast { check: check.into_action(order.modifier), choices })
    }

    fn next_casting(&self, caster: &Combatant, duration: Rounds) -> RunningPower {
        let summoned = self.roster().iter().filter_map(|one| Some(one.stats.summoned?.1));
        let latest = caster.effects.iter().filter_map(|effect| effect.does.casting).chain(summoned).max();
        let duration = if self.about(caster).has(Feature::Concentrates) { duration + duration } else { duration };
        RunningPower { duration, casting: latest.map_or(0, |latest| latest.wrapping_add(1)) }
    }

    /// Says whether a caster has the Power Points for a cost, or has no need of them.
    pub fn can_pay(&self, caster: &Combatant, cost: PowerPoints) -> bool {
        self.switches.no_power_points || !caster.stats.counts_power_points() || cost <= caster.stats.power_points
    }

    /// Gives what is to be paid, and what Shorting or having no Power Points takes off the roll.
    fn price_of(
        &self,
        caster: &Combatant,
        name: &Name,
        cost: PowerPoints,
        short: PowerPoints,
    ) -> Result<(Price, Modifiers)> {
        if self.switches.no_power_points {
            let kept_up = i32::try_from(caster.running_powers().len()).unwrap_or(0);
            let modifiers =
                Modifiers::default().with(-i32::from(cost.0.div_ceil(2)), "cost").with(-kept_up, "powers kept up");
            return Ok((Price { points: PowerPoints(0), shorted: false }, modifiers));
        }
        let (points, has) = (cost - short, caster.stats.power_points);
        if short > cost {
            refuse!("{name} costs only {cost}, so it cannot be shorted by {}", short.0);
        } else if !self.can_pay(caster, points) {
            refuse!(
                "{name} costs {points}, and {} has {}; `short={}` casts it at a penalty",
                caster.name,
                has.0,
                (cost - has).0
            );
        }
        Ok((
            Price { points, shorted: short > PowerPoints(0) },
            Modifiers::default().with(-i32::from(short.0), "Shorting"),
        ))
    }

    pub fn cast_spell(&mut self, order: &CastOrder, log: &mut Log) -> Result {
        let PlannedCast { check, choices, .. } = self.plan_cast(order)?;
        self.spend_action(order.who, log)?;
        if !self.get(order.who)?.stats.sheet.spells.has(&order.spell.title) {
            log.note(order.who, format!("does not have {} on their sheet", order.spell.title));
        }
        for (name, usage) in &choices.0 {
            self.count_use(order.who, name, usage)?;
        }
        self.attempt(check, log)?;
        if !self.switches.no_power_points {
            self.need(order.who, "power_points");
        }
        Ok(())
    }

    /// Takes a power's price, or the one point that a failure costs, and applies what follows from failing.
    pub fn pay_for_power(&mut self, firing: &Firing, price: Price, outcome: Outcome, log: &mut Log) -> Result {
        let who = firing.owner;
        let caster = Situation { raise: outcome.has_raise(), ..self.situation(who)?.doing(&firing.means) };
        let cost = PowerPoints(count_of(i32::from(price.points.0) + caster.amount(Quantity::PowerCost)));
        let (paid, left) = self.spend_power_points(who, if outcome.is_success() { cost } else { FAILING })?;
        log.push(Event::Paid { who, name: firing.name.clone(), outcome: Some(outcome), paid, left });
        self.after_failure(who, outcome, log)
    }
}

/// Applies the modifiers that only this power has. It gives the cost so far, and the words that are not among them.
fn apply_own_modifiers(
    order: &CastOrder,
    figures: &PowerFigures,
    usable: &mut Usable,
    means: &mut Means,
) -> Result<(PowerPoints, Vec<Name>)> {
    let (mut steps, mut extra, mut general) = (1, PowerPoints(0), Vec::new());
    let mut chosen: Vec<&PowerModifier> = Vec::new();
    for word in &order.uses {
        if let Some(count) = word.strip_prefix("steps:").filter(|_| figures.by_steps) {
            let Some(count) = count.parse().ok().filter(|count| (1..=MOST_STEPS).contains(count)) else {
                refuse!("steps must be a number from 1 to {MOST_STEPS}, not `{count}`");
            };
            steps = count;
            continue;
        }
        let Some(own) = figures.modifiers.iter().find(|modifier| modifier.word.is(word)) else {
            general.push(word.clone());
            continue;
        };
        if let Some(rival) =
            chosen.iter().find(|other| other.word == own.word || own.group.is_some() && other.group == own.group)
        {
            refuse!("choose one of `{}` and `{}`", rival.word, own.word);
        }
        chosen.push(own);
        extra += own.price.unwrap_or_default();
        means.area |= own.area;
        usable.figures.words.push(own.word.clone());
    }
    usable.figures.numbers = vec![steps];
    let base = i32::from(figures.cost_for(&order.spell).0) * i32::from(steps);
    Ok((PowerPoints(count_of(base)) + extra, general))
}
