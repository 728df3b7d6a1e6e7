//! Choosing options with `use=`, and the limits on using anything.

use std::sync::Arc;

use super::situation::Situation;
use crate::{
    engine::{
        Id, Name, Refusal, Result, Rules,
        abilities::{Category, Figures, Per},
        refuse,
    },
    rules::savage::{
        Savage,
        model::{Chosen, Combatant, Feature, Means, Quality, Spends, Usage},
    },
};

/// The options that were chosen for one action, each with its name and the terms of its use.
#[derive(Debug, Clone, Default)]
pub struct Choices(pub Vec<(Name, Usage)>);

impl Choices {
    /// Refuses an option whose terms are not met.
    pub fn check(&self, situation: Situation) -> Result {
        self.0.iter().try_for_each(|(name, usage)| situation.check_usage(name, usage, &Figures::default()))
    }
}

impl Situation<'_> {
    /// Refuses the use of an ability whose facts do not hold, or that has been used as often as it may be.
    pub fn check_usage(self, name: &Name, usage: &Usage, figures: &Figures) -> Result {
        let (one, own_turn) = (self.one, self.game.is_acting(self.one.id));
        if !self.meets(&usage.when, &usage.unless, name, figures) {
            refuse!("{name} {}", usage.needs.as_deref().unwrap_or("cannot be used now"));
        } else if let Some(limit) = usage.limit.filter(|_| !one.times_used.allows(name, usage.limit)) {
            let times = if limit.times == 1 { "once".into() } else { format!("{} times", limit.times) };
            refuse!("{} has used {name} {times} this {}, which is the limit", one.name, limit.per);
        } else if usage.spends == Some(Spends::LimitedAction) && own_turn && one.stats.turn.used_limited_action {
            refuse!("{name} is a limited action, and {} has taken one this turn", one.name);
        }
        Ok(())
    }
}

impl Savage {
    /// Lists the options that someone's own abilities and effects give, each with the name of what gives it.
    pub fn own_options<'a>(&'a self, one: &'a Combatant) -> impl Iterator<Item = (&'a Name, &'a Name, &'a Usage)> {
        let on_sheet = one.stats.sheet.edges.iter().filter_map(|held| Some((&held.title, held.usage()?)));
        let lent = self
            .roster()
            .effects_on(one.id)
            .filter_map(|(_, effect)| Some((&effect.name, effect.does.usage.as_deref()?)));
        on_sheet.chain(lent).filter_map(|(name, usage)| Some((usage.option.as_ref()?, name, usage)))
    }

    /// Finds an option by its word, among someone's own and then those that anyone has.
    pub fn option(&self, one: &Combatant, word: &Name) -> Result<(Chosen, Usage)> {
        let chosen = |word: &Name, name: &Name, rules| Chosen {
            word: word.clone(),
            name: name.clone(),
            figures: Figures::default(),
            rules,
        };
        if let Some((word, name, usage)) = self.own_options(one).find(|(own, ..)| own.is(word)) {
            return Ok((chosen(word, name, Arc::default()), usage.clone()));
        }
        let book = &self.table.book;
        let gives_it = |usage: &&Arc<Usage>| usage.option.as_ref().is_some_and(|own| own.is(word));
        let by_word = |category| book.all(category).find(|known| known.usage.iter().any(|usage| gives_it(&usage)));
        if let Some(known) = by_word(Category::Option).or_else(|| book.find(Category::Option, word)) {
            let usage = known.usage.as_deref().cloned().unwrap_or_default();
            return Ok((chosen(usage.option.as_ref().unwrap_or(word), &known.name, Arc::clone(&known.rules)), usage));
        }
        match by_word(Category::Ability) {
            Some(edge) => refuse!("`{word}` needs {}, which {} lacks", edge.name, one.name),
            None => Err(Refusal::new(format!("there is no option `{word}`"))
                .suggesting(word, self.option_words(one, false).iter().map(|word| &**word))),
        }
    }

    /// Lists the words that someone could choose for an attack, or for a power.
    pub fn option_words(&self, one: &Combatant, for_power: bool) -> Vec<Name> {
        let anyones = self.table.book.all(Category::Option).filter_map(|known| known.usage.as_ref());
        let fitting =
            anyones.filter(|usage| usage.price.is_some() == for_power).filter_map(|usage| usage.option.as_ref());
        self.own_options(one).map(|(word, ..)| word).filter(|_| !for_power).chain(fitting).cloned().collect()
    }

    /// Puts the options of these words into the means.
    pub fn choose(&self, one: &Combatant, words: &[Name], means: &mut Means) -> Result<Choices> {
        let mut choices = Choices::default();
        for word in words {
            let (chosen, usage) = self.option(one, word)?;
            if usage.price.is_some() && !means.power {
                refuse!("{} is a Power Modifier", chosen.name);
            } else if !means.uses(&chosen.word) {
                choices.0.push((chosen.name.clone(), usage));
                means.options.push(chosen);
            }
        }
        Ok(choices)
    }

    /// Does as [`Self::choose`], and adds the options that the attacker has no say in, where they fit the attack.
    pub fn choose_for_attack(&self, one: &Combatant, words: &[Name], means: &mut Means) -> Result<Choices> {
        let mut choices = self.choose(one, words, means)?;
        let mut imposed = one.stats.kept_options.clone();
        if self.about(one).doing(means).has(Feature::AlwaysWild) {
            imposed.push(Name::fixed("wild"));
        }
        if means.weapon.as_ref().is_some_and(|weapon| weapon.stats.is(Quality::OffHand)) {
            imposed.push(Name::fixed("off-hand"));
        }
        for word in imposed {
            let Ok((chosen, usage)) = self.option(one, &word) else { continue };
            let fits = self.about(one).doing(means).meets(&usage.when, &usage.unless, &chosen.name, &chosen.figures);
            if fits && !means.uses(&word) {
                choices.0.push((chosen.name.clone(), Usage { limit: None, spends: None, ..usage }));
                means.options.push(chosen);
            }
        }
        Ok(choices)
    }

    /// Counts a use against its limits. Those of a turn are counted only on one's own.
    pub fn count_use(&mut self, who: Id, name: &Name, usage: &Usage) -> Result {
        let own_turn = self.is_acting(who);
        let times_used = self.table.roster.times_used_mut(who)?;
        match usage.limit.map(|limit| limit.per) {
            Some(Per::Turn) if !own_turn => {}
            Some(per) => times_used.record(name, per),
            None if times_used.count(name) == 0 && usage.option.is_none() => times_used.record(name, Per::Fight),
            None => {}
        }
        let fighter = self.stats_mut(who)?;
        fighter.turn.used_limited_action |= own_turn && usage.spends == Some(Spends::LimitedAction);
        if let Some(word) =
            usage.option.as_ref().filter(|word| usage.all_turn && own_turn && !fighter.kept_options.contains(word))
        {
            fighter.kept_options.push(word.clone());
        }
        Ok(())
    }
}
