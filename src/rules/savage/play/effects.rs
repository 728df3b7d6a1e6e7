//! Lasting effects: leaving one on someone, changing it, and its running out.

use std::sync::Arc;

use super::triggers::Fired;
use crate::{
    engine::{
        Id, MOST_HELD, Modifiers, Name, Result, Rounds, Rules, TableEvent,
        abilities::{Category, Figures, Whose},
        narrow,
    },
    rules::savage::{
        Log, Savage,
        model::{
            Effect, EffectRules, Event, Fact, Firing, Held, Lasting, Moment, Quantity, Raises, RollKind, Rule, TN,
            Trait, TraitDice, TraitRoll, UNARMED, count_of,
        },
    },
};

impl Savage {
    /// Leaves an effect on a firing's subject. A power's is borne by its caster, whose turns it is timed by.
    pub fn leave_effect(&mut self, firing: &Firing, lasting: Lasting, log: &mut Log) -> Result {
        let Lasting {
            name,
            state,
            figure,
            turns,
            thrown_turns,
            on_weapon,
            lends_edge,
            keeps_earlier,
            harmful,
            outlasts,
            mut usage,
            mut rules,
        } = lasting;
        let who = firing.subject;
        let state = state.filter(|state| state.is_effect());
        let name = state.map(|state| Name::fixed(state.into())).or(name).unwrap_or_else(|| firing.name.clone());
        let mut figures = firing.figures.clone();
        if let Some(figure) = figure {
            let is_like = |old: &&Effect| old.name.is(&name) && old.does.figures.listed == figures.listed;
            let earlier = self.roster().effects_on(who).map(|(_, old)| old).filter(is_like);
            let number =
                earlier.map(|old| old.does.figures.number()).fold(narrow(figure.of(&firing.figures)), i16::max);
            figures.numbers = vec![number];
        }
        if on_weapon {
            figures.listed =
                vec![self.get(who)?.wielded().map_or(Name::fixed(UNARMED), |weapon| weapon.name.lowercase())];
        }
        let mut text = firing.text.clone();
        if let Some(edge) = self.lent_edge(firing).filter(|_| lends_edge) {
            rules = edge.definition.iter().flat_map(|known| known.rules.iter().cloned()).collect();
            usage = edge.usage().cloned().map(Arc::new);
            text = Some(format!("{}: {}", edge.title, edge.text().map_or("", |text| text)).into());
            figures = edge.figures;
        }
        if let Some(known) = self.table.book.find(Category::Effect, &name).filter(|_| state.is_some()) {
            rules = known.rules.iter().chain(rules.iter()).cloned().collect();
            text = known.says.clone();
        }
        let turns =
            if thrown_turns { firing.thrown.map(i32::from) } else { turns.map(|turns| turns.of(&firing.figures)) };
        let lifespan = turns.map(|turns| count_of(turns).max(1));
        let running = firing.running.filter(|_| lifespan.is_none() && state.is_none());
        let does = EffectRules {
            power: running.map(|running| running.duration),
            casting: running.map(|running| running.casting),
            state,
            rules,
            figures,
            text,
            usage,
            by: Some(firing.owner),
            harmful,
            outlasts,
            lifespan,
            ..EffectRules::default()
        };
        let until = running
            .filter(|running| running.duration > Rounds(0))
            .map(|running| self.table.round.last_of(running.duration));
        let bearer = if running.is_some() { firing.owner } else { who };
        let effect = Effect { name: name.clone(), until, on: (bearer != who).then_some(who), does };
        let does = if log.is_read() { self.gist_of(who, &effect) } else { String::new() };
        if self.bear(bearer, effect, keeps_earlier)? {
            let turns = lifespan.or(running.map(|running| running.duration.0).filter(|&rounds| rounds > 0));
            log.push(match state {
                Some(state) if turns.is_none() => Event::Gained { who, state, by: firing.name.clone() },
                _ => Event::Affected { who, name, harmful, turns, does },
            });
        } else {
            log.note(bearer, format!("has too many effects to take {name}"));
        }
        self.loosen_holds(log);
        Ok(())
    }

    fn lent_edge(&self, firing: &Firing) -> Option<Held> {
        let held = |name: &str| {
            Some(Held::of(name, Category::Ability, &self.table.book)).filter(|held| held.definition.is_some())
        };
        let edge = firing.figures.listed.first()?;
        held(&format!("Improved {edge}")).filter(|_| firing.raises > Raises(0)).or_else(|| held(edge))
    }

    /// Puts an effect in place of its like or else beside it, and says whether there was room for it.
    fn bear(&mut self, bearer: Id, effect: Effect, keeps_earlier: bool) -> Result<bool> {
        let effects = &mut self.table.roster.get_mut(bearer)?.effects;
        effects.retain(|old| {
            keeps_earlier
                || !(old.name.is(&effect.name)
                    && old.on == effect.on
                    && old.does.figures.listed == effect.does.figures.listed)
        });
        let has_room = effects.len() < MOST_HELD;
        effects.extend(has_room.then_some(effect));
        Ok(has_room)
    }

    /// Words what an effect adds to the figures of its subject, as in `+2 Armor`.
    pub fn gist_of(&self, who: Id, effect: &Effect) -> String {
        let EffectRules { rules, figures, .. } = &effect.does;
        let mut parts = Vec::new();
        for rule in rules.iter() {
            let Rule::Add(add) = rule else { continue };
            // Only what was settled when it began can be judged here. Any other fact is taken to hold.
            let is_settled = |fact: &&Fact| matches!(fact, Fact::Given(_) | Fact::FigureAtLeast(_) | Fact::WildCard);
            let [when, unless] =
                [&add.when, &add.unless].map(|facts| facts.iter().filter(is_settled).cloned().collect::<Vec<_>>());
            let is_rare = add.when.iter().any(|fact| matches!(fact, Fact::Use(_)));
            if !is_rare
                && add.by.of(figures) != 0
                && self.situation(who).is_ok_and(|situation| situation.meets(&when, &unless, &effect.name, figures))
            {
                parts.push(format!(
                    "{:+} {}",
                    add.by.of(figures),
                    what_is_added_to(add.to, &add.when, rule.whose(), figures)
                ));
            }
        }
        parts.join(", ")
    }

    /// Leaves the catalogue's effect of this name.
    pub fn apply_effect(&mut self, firing: &Firing, name: &Name, log: &mut Log) -> Result {
        let Some(known) = self.table.book.find(Category::Effect, name).cloned() else {
            log.note(firing.subject, format!("does not get {name}, since no effect of that name is defined"));
            return Ok(());
        };
        let lasting = Lasting {
            name: Some(known.name.clone()),
            harmful: true,
            usage: known.usage.clone(),
            rules: Arc::clone(&known.rules),
            ..Lasting::default()
        };
        self.leave_effect(&Firing { text: known.says.clone(), running: None, ..firing.clone() }, lasting, log)
    }

    /// Gives an effect that the GM has marked the rules of the catalogue's effect of that name, if there is one.
    pub fn define_marked(&mut self, who: Id, name: &Name) -> Result {
        let Held { definition: Some(known), figures, .. } = Held::of(name, Category::Effect, &self.table.book) else {
            return Ok(());
        };
        if let Some(effect) = self.table.roster.get_mut(who)?.effects.iter_mut().find(|effect| effect.name.is(name)) {
            let (rules, text, usage) = (Arc::clone(&known.rules), known.says.clone(), known.usage.clone());
            effect.does = EffectRules { rules, figures, text, usage, harmful: true, ..effect.does.clone() };
        }
        Ok(())
    }

    /// Changes the number of the effect that a rule came from, and ends it at 0 or with no change given.
    pub fn shift_effect(&mut self, firing: &Firing, by: Option<i8>, log: &mut Log) -> Result {
        let (who, bearer) = (firing.owner, firing.bearer.unwrap_or(firing.owner));
        let effects = &mut self.table.roster.get_mut(bearer)?.effects;
        let is_it = |effect: &Effect| {
            effect.name.is(&firing.name)
                && effect.subject(bearer) == who
                && effect.does.figures.listed == firing.figures.listed
        };
        let Some((place, effect)) = effects.iter_mut().enumerate().find(|(_, effect)| is_it(effect)) else {
            return Ok(());
        };
        match by.map(|by| effect.does.figures.number().saturating_add(by.into())) {
            Some(number @ 1..) => {
                effect.does.figures.numbers = vec![number];
                let effect = effect.clone();
                let does = Some(self.gist_of(who, &effect))
                    .filter(|gist| !gist.is_empty())
                    .unwrap_or(format!("level {number}"));
                log.push(Event::Affected { who, name: effect.name, harmful: effect.does.harmful, turns: None, does });
            }
            _ => {
                let ended = effects.remove(place);
                log_ending(who, ended, log);
            }
        }
        Ok(())
    }

    /// Ends the named ailments that the owner's roll overcomes. An ailment's number is a modifier to that roll.
    pub fn cure(&mut self, firing: &Firing, names: &[Name], log: &mut Log) -> Result {
        let (who, total) = (firing.subject, firing.rolled.as_ref().map_or(narrow(TN), |(_, total)| *total));
        let is_ailment = |effect: &Effect| {
            names.iter().any(|name| effect.name.is(name)) && (effect.can_be_treated() || effect.does.outlasts)
        };
        if !self.get(who)?.effects.iter().any(is_ailment) {
            log.note(who, format!("has nothing that {} could end", firing.name));
        }
        let is_cured = |effect: &mut Effect| {
            if !is_ailment(effect) {
                return false;
            }
            let modifiers = Modifiers::default().with(effect.does.figures.number(), effect.name.to_string());
            let roll = TraitRoll { dice: TraitDice::OneOfSeveral(total), modifiers, fumble: None };
            let succeeds = roll.against(TN).is_success();
            if !roll.modifiers.is_empty() {
                log.push(Event::Reached { target: who, roll, tn: narrow(TN) });
            }
            succeeds
        };
        let cured: Vec<_> = self.table.roster.get_mut(who)?.effects.extract_if(.., is_cured).collect();
        for ended in cured {
            log_ending(who, ended, log);
        }
        Ok(())
    }

    /// Ages the effects of someone whose turn is ending, and fires what waits for that.
    pub fn age_effects(&mut self, who: Id, log: &mut Log) -> Result {
        if !self.get(who)?.effects.is_empty() {
            for effect in &mut self.table.roster.get_mut(who)?.effects {
                effect.does.age = effect.does.age.saturating_add(1);
            }
        }
        if !self.may_await(Moment::TurnEnd) && !self.may_await(Moment::RunsOut) {
            return Ok(());
        }
        let one = self.situation(who)?;
        let is_over = |name: &Name| one.one.effects.iter().any(|effect| effect.name == *name && effect.has_run_out());
        let mut fired = one.fire(Moment::TurnEnd);
        for last in one.fire(Moment::RunsOut) {
            let is_due = match &last {
                Fired::Script(script, _) => is_over(&script.firing.name),
                Fired::Reminder { name, .. } => is_over(name),
                Fired::Offer(..) => false,
            };
            fired.extend(is_due.then_some(last));
        }
        self.set_off(fired, log)
    }

    /// Ends the effects that have lasted their number of their bearer's turns.
    pub fn end_aged_effects(&mut self, who: Id, log: &mut Log) -> Result {
        if !self.get(who)?.effects.iter().any(Effect::has_run_out) {
            return Ok(());
        }
        for ended in self.table.roster.get_mut(who)?.effects.extract_if(.., |effect| effect.has_run_out()) {
            log_ending(who, ended, log);
        }
        Ok(())
    }
}

fn log_ending(who: Id, ended: Effect, log: &mut Log) {
    match ended.does.state {
        Some(state) => log.push(Event::Recovered(who, state)),
        None => log.table(TableEvent::Expired { who, effect: ended.name }),
    }
}

fn what_is_added_to(quantity: Quantity, when: &[Fact], whose: Whose, figures: &Figures) -> String {
    let traits = when.iter().find_map(|fact| match fact {
        Fact::ListedTrait => Some(figures.listed.iter().map(Name::capitalised).collect::<Vec<_>>().join(", ")),
        Fact::Using(traits) => Some(traits.iter().map(Trait::to_string).collect::<Vec<_>>().join(", ")),
        _ => None,
    });
    let attacks = if when.contains(&Fact::Melee) {
        "melee attacks"
    } else if when.contains(&Fact::Ranged) {
        "ranged attacks"
    } else {
        "rolls"
    };
    match quantity {
        Quantity::Roll if when.contains(&Fact::For(vec![RollKind::Heal])) => "to treating them".into(),
        Quantity::Roll if whose == Whose::Opponent => format!("to {attacks} on them"),
        Quantity::Roll if when.contains(&Fact::NeedsSight) => "to rolls that need sight".into(),
        Quantity::Roll => format!("to {}", traits.unwrap_or(attacks.into())),
        Quantity::Die => format!("{} die", traits.unwrap_or("Trait".into())),
        Quantity::Parry | Quantity::Toughness | Quantity::Armor | Quantity::Size | Quantity::Pace => {
            Name::fixed(quantity.into()).capitalised()
        }
        Quantity::PowerOnThem => "to powers on them".into(),
        Quantity::Speed => "halves of Pace".into(),
        other => other.to_string().replace('-', " "),
    }
}
