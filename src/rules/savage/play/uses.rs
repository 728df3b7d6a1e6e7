//! Using an ability by choice: the `use` command, offers, and reaching each target.

use std::sync::Arc;

use crate::{
    engine::{
        Id, Modifiers, Name, Refusal, Result, Rules,
        abilities::{Amount, Category, Figures},
        narrow, refuse,
    },
    rules::savage::{
        Log, Savage,
        model::{
            Action, Activation, Branch, Check, Combatant, Did, EffectRules, Event, Feature, Firing, Held, Means,
            Moment, Offer, Purpose, Quantity, Rule, Script, Spends, TN, Tally, Targets, Task, Trait, TraitDice,
            TraitRoll, Usage,
        },
    },
};

/// Something that its owner can choose to use: an ability, an effect that is on them, or an action that anyone has.
#[derive(Debug, Clone)]
pub struct Usable {
    pub name: Name,
    pub figures: Figures,
    pub text: Option<Arc<str>>,
    pub kinds: Vec<Name>,
    pub usage: Arc<Usage>,
    pub rules: Arc<[Rule]>,
    /// If it is an effect, this combatant bears it.
    pub bearer: Option<Id>,
    pub is_power: bool,
}

impl Usable {
    pub fn of(held: &Held) -> Option<Self> {
        let known = held.definition.as_ref().filter(|_| !held.replaced)?;
        let usage = known.usage.clone()?;
        let (name, figures, text) = (held.title.clone(), held.figures.clone(), held.text().cloned());
        Some(Self {
            name,
            figures,
            text,
            kinds: known.kinds.clone(),
            usage,
            rules: Arc::clone(&known.rules),
            bearer: None,
            is_power: false,
        })
    }

    /// Starts its script, which has the actions of its rules for being used, and then those of its options.
    pub fn script(&self, owner: Id, mut means: Means) -> Script {
        let rules = self.rules.iter().chain(means.options.iter().flat_map(|chosen| chosen.rules.iter()));
        let mut actions = Vec::new();
        for rule in rules {
            match rule {
                Rule::On(on) if on.moment == Moment::Used => {
                    let (when, unless, then) = (on.when.clone(), on.unless.clone(), on.then.clone());
                    actions.push(Action::If(Branch { when, unless, then, otherwise: Vec::new() }.into()));
                }
                _ => {}
            }
        }
        means.kinds.extend(self.kinds.iter().cloned().chain(self.is_power.then_some(Name::fixed("magic"))));
        means.area |= self.usage.area;
        means.power = self.is_power;
        let firing = Firing {
            figures: self.figures.clone(),
            text: self.text.clone(),
            means: means.into(),
            bearer: self.bearer,
            ..Firing::new(self.name.clone(), owner)
        };
        Script { firing, actions }
    }
}

impl Savage {
    /// Lists what someone's own sheet and effects let them use.
    pub fn usables(&self, one: &Combatant) -> Vec<Usable> {
        self.usables_where(one, |_| true)
    }

    pub fn usables_where(&self, one: &Combatant, test: fn(&Usage) -> bool) -> Vec<Usable> {
        let is_wanted = |usage: &Usage| usage.stands_alone() && test(usage);
        let mut usables = Vec::new();
        for held in one.stats.sheet.edges.iter() {
            if held.usage().is_some_and(is_wanted) {
                usables.extend(Usable::of(held));
            }
        }
        for (bearer, effect) in self.roster().effects_on(one.id) {
            let EffectRules { figures, text, usage, rules, power, .. } = &effect.does;
            let Some(usage) = usage.as_ref().filter(|usage| is_wanted(usage)) else { continue };
            usables.push(Usable {
                name: effect.name.clone(),
                figures: figures.clone(),
                text: text.clone(),
                kinds: Vec::new(),
                usage: usage.clone(),
                rules: Arc::clone(rules),
                bearer: Some(bearer),
                is_power: power.is_some(),
            });
        }
        usables
    }

    /// Finds what someone could use by the start of its name, among their own and then what anyone can do.
    pub fn usable(&self, one: &Combatant, typed: &str) -> Result<Usable> {
        let book = &self.table.book;
        let mut all = self.usables(one);
        let by_other_name = one.stats.sheet.edges.iter().find(|held| held.is_called(typed));
        let typed = by_other_name.map_or(typed, |held| &held.title);
        all.extend(
            book.all(Category::Action).filter_map(|known| Usable::of(&Held::of(&known.name, Category::Action, book))),
        );
        Name::pick(typed, &format!("usable ability of {}", one.name), all.iter().map(|usable| (&usable.name, usable)))
            .cloned()
            .map_err(|refusal| match (by_other_name, by_other_name.and_then(|held| held.usage()?.option.as_ref())) {
                (Some(held), Some(word)) => Refusal::new(format!("{} is an attack's option: `use={word}`", held.title)),
                (Some(held), _) if held.definition.is_some() => {
                    Refusal::new(format!("{} needs no command: it applies by itself", held.title))
                }
                (Some(held), _) => {
                    Refusal::new(format!("highcard has no rule for {}, so it is for you to apply", held.title))
                }
                _ if one.stats.sheet.power_names().any(|power| power.is(typed)) => {
                    Refusal::new(format!("{typed} is a power, which `cast` activates"))
                }
                _ => refusal,
            })
    }

    /// Refuses an offer that could not be taken up now.
    pub fn check_offer(&self, one: &Combatant, offer: &Offer) -> Result {
        let usable = self.usables(one).into_iter().find(|usable| usable.name == offer.name);
        let Some(usable) = usable else { refuse!("{} cannot be used", offer.name) };
        self.about(one).with(offer.on).check_usage(&usable.name, &usable.usage, &usable.figures)
    }

    pub fn has_offers(&self) -> bool {
        self.roster().iter().any(|one| !one.stats.offers.is_empty())
    }

    /// Lists the offers that are open, each with whose it is.
    pub fn offers(&self) -> impl Iterator<Item = (&Combatant, &Offer)> {
        let all = self.roster().iter().flat_map(|one| one.stats.offers.iter().map(move |offer| (one, offer)));
        all.filter(|(one, offer)| self.check_offer(one, offer).is_ok())
    }

    /// Gives whom something is used on when the GM names nobody.
    pub fn usual_targets(&self, one: &Combatant, usage: &Usage) -> Vec<Id> {
        let standing = self.roster().iter().filter(|other| other.is_standing());
        match usage.on.unwrap_or_default() {
            Targets::Owner | Targets::Allies => vec![one.id],
            Targets::Foes => Vec::new(),
            Targets::AllFoes => standing.filter(|other| other.side != one.side).map(|other| other.id).collect(),
            Targets::Followers => standing.filter(|other| self.leads(one, other)).map(|other| other.id).collect(),
        }
    }

    pub fn use_ability(&mut self, who: Id, usable: &Usable, named: Vec<Id>, modifier: i16, log: &mut Log) -> Result {
        let (one, Usable { name, usage, figures, .. }) = (self.get(who)?, usable);
        let offered =
            one.stats.offers.iter().find(|offer| offer.name == *name && usage.is_hostile()).and_then(|offer| offer.on);
        let targets = match offered {
            _ if !named.is_empty() && usage.on.unwrap_or_default() != Targets::Owner => named,
            Some(other) => vec![other],
            None => self.usual_targets(one, usage),
        };
        if targets.is_empty() {
            refuse!("say whom {name} is used on, with `on=`");
        } else if let Some(most) = usage.most.filter(|&most| targets.len() > most.into()) {
            refuse!("{name} takes at most {most} {}", if most == 1 { "target" } else { "targets" });
        }
        self.about(one).with(targets.first().copied()).check_usage(name, usage, figures)?;
        let using = self.seen(one).best_of(&usage.roll).filter(|_| !figures.has_word("no-roll"));
        let using =
            using.map(
                |named| if named.name().is("arcane") { one.stats.sheet.arcane.clone().unwrap_or(named) } else { named },
            );

        let spends = usage.spends.unwrap_or_default();
        match spends {
            Spends::Nothing => {}
            Spends::Turn if !figures.has_word("one-action") => drop(self.spend_turn(who, log)?),
            _ => self.spend_action(who, log)?,
        }
        self.count_use(who, name, usage)?;
        self.stats_mut(who)?.offers.retain(|offer| offer.name != *name);
        let kinds = if usage.is_hostile() { figures.listed.clone() } else { Vec::new() };
        let activation = Activation {
            script: usable.script(who, Means::of_kinds(kinds)),
            targets,
            hostile: usage.is_hostile(),
            price: None,
        };
        let Some(using) = using else {
            let others = activation.targets.iter().copied().filter(|&id| id != who).collect();
            log.push(Event::Ability { who, name: name.clone(), did: Did::Used(others) });
            self.plan_reaching(activation);
            return Ok(());
        };
        let means = Arc::clone(&activation.script.firing.means);
        let check = Check::by_means(who, using, Purpose::Use(activation.into()), means).into_action(modifier);
        self.attempt(Check { is_action: spends != Spends::Nothing, ..check }, log)
    }

    /// Has each of them make a Fear check in turn.
    pub fn frighten(&mut self, who: &[Id], modifier: i16, nausea: bool) {
        for &id in who.iter().rev() {
            let mut firing = Firing::new(Name::fixed("Fear"), id);
            firing.figures.words.extend(nausea.then_some(Name::fixed("nausea")));
            self.plan_script(firing, vec![Action::Fear(Amount::Fixed(modifier))]);
        }
    }

    /// Settles the owner's roll for an ability or a power.
    pub fn finish_use(&mut self, mut activation: Activation, using: Trait, roll: &TraitRoll, log: &mut Log) -> Result {
        let outcome = roll.against(TN);
        if let Some(price) = activation.price {
            self.pay_for_power(&activation.script.firing, price, outcome, log)?;
        }
        if outcome.is_success() {
            activation.script.firing.rolled = Some((using, narrow(roll.total())));
            self.plan_reaching(activation);
        }
        Ok(())
    }

    /// Plans each target's share, so that one is finished with before the next begins.
    fn plan_reaching(&mut self, activation: Activation) {
        let Activation { script, targets, hostile, price } = activation;
        let for_one = |target| Activation { script: script.clone(), targets: vec![target], hostile, price };
        self.agenda.plan_each(targets.into_iter().map(|target| Task::Reach(for_one(target).into())));
    }

    /// Gives what a target's own abilities take off a power, and the total that it must then reach.
    pub fn resistance(&self, activation: &Activation, target: Id) -> Result<(Modifiers, i32)> {
        let Firing { owner, means, .. } = &activation.script.firing;
        let victim = self.situation(target)?.with(Some(*owner)).undergoing(means);
        let is_warded = activation.hostile && means.power && target != *owner;
        let modifiers = if is_warded {
            victim.tally(Quantity::PowerOnThem, Tally::default()).modifiers()
        } else {
            Modifiers::default()
        };
        let is_parried = means.shot.is_some() && self.situation(*owner)?.doing(means).has(Feature::Parried);
        Ok((modifiers, if is_parried { self.seen(victim.one).parry() } else { TN }))
    }

    pub fn reach(&mut self, activation: Activation, log: &mut Log) -> Result {
        let Some(&target) = activation.targets.first() else { return Ok(()) };
        let (modifiers, tn) = self.resistance(&activation, target)?;
        let Script { firing, actions } = activation.script;
        let mut firing = firing.on(target);
        if activation.hostile && self.is_spared(target, &firing.means.kinds, &firing.name, log) {
            return Ok(());
        }
        if let Some((using, total)) = firing.rolled.take() {
            let roll = TraitRoll { dice: TraitDice::OneOfSeveral(total), modifiers, fumble: None };
            let outcome = roll.against(tn);
            firing.rolled = Some((using, narrow(roll.total())));
            firing = firing.with_raises(outcome.raises());
            if tn != TN || !roll.modifiers.is_empty() {
                log.push(Event::Reached { target, roll, tn: narrow(tn) });
            }
            if !outcome.is_success() {
                return Ok(());
            }
        }
        self.plan_script(firing, actions);
        Ok(())
    }
}
