//! Questions in words.

use super::rolls;
use crate::{
    dice::Die,
    engine::{
        Id, Names, Prompt, Prompts, Purse, Result, Rules, Text,
        language::{assumed, keys::name_of},
    },
    rules::savage::{
        Savage,
        model::{
            Ask, Check, DrawnFor, Harm, Heading, Hit, Outcome, Purpose, Raises, Stat, Steer, Steering, TraitRoll,
            Volley, Wounds,
        },
    },
};

impl Prompts for Savage {
    fn prompt(&self, ask: &Ask) -> Result<Prompt> {
        let name = |who: &Id| self.roster().name(*who);
        Ok(match ask {
            Ask::Roll(check) => roll(self, check)?,
            Ask::RollVolley(volley) => roll_volley(self, volley)?,
            Ask::RerollVolley(volley) => {
                let hits = self
                    .outcomes(&volley.checks, &volley.rolls)
                    .into_iter()
                    .filter(|outcome| outcome.is_success())
                    .count();
                let title =
                    name(&volley.who).plain(" hits with ").strong(format_args!("{hits} of {}", volley.checks.len()));
                let prompt = Prompt::new(title, if hits > 0 { "go on to damage" } else { "keep it" });
                match volley.checks.first() {
                    Some(first) => offer_trait_reroll(self, prompt, first)?,
                    None => prompt,
                }
            }
            Ask::Confirm(check) => {
                Prompt::roll(name(&check.who).plain(" rolled a 1: a d6 decides how badly"), "type the d6")
            }
            Ask::Run(who) => {
                let die = self.running_die(*who)?;
                Prompt::roll(name(who).plain(format_args!(" runs: {die}")), &format!("type the {die}"))
            }
            Ask::Table(table) => {
                let title = name(&table.firing.subject)
                    .plain(format_args!(", {}: {}{}", table.firing.name, table.dice, table.modifiers));
                Prompt::roll(title, &format!("type the {}", table.dice))
            }
            Ask::RollDamage(hit) => {
                let (dice, modifiers) = self.damage_dice(hit)?;
                let title = Text::new()
                    .plain("Damage to ")
                    .then(name(&hit.blow.target))
                    .plain(format_args!(": {dice}{modifiers}"));
                let convinced = hit.blow.by.is_some_and(|by| self.roster().is(by, |one| one.stats.stance.convinced));
                Prompt::roll(title.plain(if convinced { " and Conviction's d6" } else { "" }), "type the dice's sum")
            }
            Ask::Reroll(check, roll) => reroll(self, check, roll)?,
            Ask::RerollDamage(hit) => reroll_damage(self, hit)?,
            Ask::Soak(harm) => soak(self, harm)?,
            Ask::Draw(draw) => {
                let again = self.hand_of(draw)?.wants.filter(|_| !draw.drawn.is_empty()).map(|edge| edge.to_string());
                let why = again.or((draw.reason == DrawnFor::Tactician).then(|| "Tactician".into()));
                Prompt::card(
                    self.roster()
                        .names(&draw.members())
                        .plain(why.map(|why| format!(": another, for {why}")).unwrap_or_default()),
                )
            }
            Ask::ChaseCard(_, end) => {
                let laid = self.chase()?.row.len();
                Prompt::card(Text::new().plain(match end {
                    Heading::Forward => format!("the chase's place {}", laid + 1),
                    Heading::Back => "the left end of the chase".into(),
                }))
            }
            Ask::Injury(roll) => {
                let dice = if roll.first.is_some() { "d6" } else { "2d6" };
                Prompt::roll(name(&roll.who).plain(format_args!(" is injured: {dice}")), &format!("type the {dice}"))
            }
            Ask::Conviction(who) => {
                let prompt = Prompt::new(name(who).plain("'s Conviction is running out"), "let it end");
                match price(self, *who) {
                    Some(price) => prompt.priced_choice(
                        'S',
                        "extend it",
                        price,
                        format!("benny {} conviction", name_of(self.get(*who)?)),
                    ),
                    None => prompt,
                }
            }
        })
    }
}

fn versus(game: &Savage, check: &Check) -> String {
    format!(
        " vs {}{}",
        if check.strike().is_some_and(|strike| strike.is_parried()) { "Parry " } else { "" },
        game.tn_for(check)
    )
}

fn roll(game: &Savage, check: &Check) -> Result<Prompt> {
    let (one, title) = (game.get(check.who)?, rolls::attempt(check.who, &check.deed(), &check.using, game.roster()));
    let typed = if one.is_wild() || check.group { "type the better die, or both as in 5,3" } else { "type the die" };
    let typed = format!("{typed}{}", if one.stats.stance.convinced { " + Conviction's" } else { "" });
    let title = title
        .plain(" ")
        .plain(dice(game, check)?)
        .plain(versus(game, check))
        .dim(cost(game, check).unwrap_or_default());
    let prompt = Prompt::roll(title, &typed);
    let recovering =
        game.acting().filter(|other| other.id >= one.id && other.is_standing() && !other.can_act()).count();
    Ok(match check.purpose {
        Purpose::Unshake | Purpose::Unstun if recovering > 1 => {
            prompt.choice('A', format!("roll for all {recovering}"), "ok")
        }
        Purpose::Called(_) | Purpose::Plain { .. } if game.agenda.has_tasks() => {
            prompt.choice('A', "roll all that follows", "ok")
        }
        _ => prompt,
    })
}

/// Words what a casting costs, with all its modifiers, and what the caster has.
fn cost(game: &Savage, check: &Check) -> Option<String> {
    let Purpose::Use(activation) = &check.purpose else { return None };
    let (price, caster) =
        (activation.price.filter(|_| !game.switches.no_power_points)?, &game.roster().find(check.who)?.stats);
    Some(if caster.counts_power_points() {
        format!(", for {} of {} PP", price.points.0, caster.power_points.0)
    } else {
        format!(", for {} PP", price.points.0)
    })
}

/// Asks for the dice of a volley. Each has a line of its own only if they differ.
fn roll_volley(game: &Savage, volley: &Volley) -> Result<Prompt> {
    let each = volley
        .checks
        .iter()
        .map(|check| Ok((check, format!("{}{}", game.dice_for(check)?.1.summed(), versus(game, check)))));
    let mut each: Vec<_> = each.collect::<Result<_>>()?;
    each.dedup_by(|(_, a), (_, b)| a == b);
    let Some((first, terms)) = each.first() else { return Ok(Prompt::new(Text::new(), "go on")) };
    let wild = game.get(volley.who)?.is_wild();
    let title = rolls::attempt(volley.who, &volley.deed(), &first.using, game.roster())
        .plain(format_args!(
            " {}{}{}",
            volley.checks.len(),
            game.dice_for(first)?.0,
            if wild { " and Wild Die" } else { "" }
        ))
        .plain(if each.len() == 1 { terms } else { "" });
    let own_line = |(check, terms): &(&Check, String)| Some(game.roster().name(check.strike()?.target).plain(terms));
    let detail = each.iter().filter(|_| each.len() > 1).filter_map(own_line).collect();
    let typed = if wild { "each die with commas, the Wild Die last" } else { "each die, with commas" };
    Ok(Prompt { detail, ..Prompt::new(title, "roll it for me").number(typed, "volley ") })
}

/// Words the dice, as in `d8 and Wild Die -1 Wound -2 cover (-3)`.
fn dice(game: &Savage, check: &Check) -> Result<String> {
    let (die, modifiers) = game.dice_for(check)?;
    let sheet = &game.get(check.who)?.stats.sheet;
    let die = assumed(die, sheet.knows(&Stat::Trait(check.using.clone())));
    let wild = match game.wild_die_for(check)? {
        None => String::new(),
        Some(Die::D6) => " and Wild Die".into(),
        Some(other) => format!(" and Wild Die {other}"),
    };
    Ok(format!("{die}{wild}{}", modifiers.summed()))
}

/// Words a Benny as a price, or gives `None` if there is none to spend.
fn price(game: &Savage, who: Id) -> Option<String> {
    let purse = game.purse(who)?;
    Some(format!("a {}Benny (of {})", if purse == Purse::Gm { "GM " } else { "" }, game.bennies_in(purse).0))
}

fn offer_reroll(game: &Savage, prompt: Prompt, who: Id, damage: bool) -> Result<Prompt> {
    let Some(price) = price(game, who) else { return Ok(prompt) };
    let one = game.get(who)?;
    let line = match (one.is_wild(), damage) {
        (true, false) => "reroll".into(),
        (true, true) => "reroll damage".into(),
        (false, false) => format!("benny {} reroll", name_of(one)),
        (false, true) => format!("benny {} reroll-damage", name_of(one)),
    };
    Ok(prompt.priced_choice('R', if damage { "reroll damage" } else { "reroll" }, price, line))
}

/// Offers the reroll that an ability gives for nothing, or else one for a Benny.
fn offer_trait_reroll(game: &Savage, prompt: Prompt, check: &Check) -> Result<Prompt> {
    let Some(ability) = game.free_reroll(check) else { return offer_reroll(game, prompt, check.who, false) };
    Ok(prompt.choice('R', format!("reroll by {ability}"), format!("benny {} reroll", name_of(game.get(check.who)?))))
}

fn reroll(game: &Savage, check: &Check, roll: &TraitRoll) -> Result<Prompt> {
    let (one, outcome) = (game.get(check.who)?, game.judge(check, roll));
    let title = rolls::attempt(check.who, &check.deed(), &check.using, game.roster()).plain(" ").strong(roll.total());
    let title = title.then(rolls::verdict(&check.deed(), roll, game.tn_for(check)));
    let consequence = match (&check.purpose, outcome) {
        (Purpose::Attack(_), Outcome::Success(_)) => "go on to damage".into(),
        (Purpose::Unshake, Outcome::Failure) => "stay Shaken".into(),
        (Purpose::Unstun, Outcome::Failure) => "stay Stunned".into(),
        (Purpose::Drama, Outcome::Failure) if game.has_club(check.who) => "fail the whole task".into(),
        (Purpose::Steer(Steer { aim: Steering::Control, .. }), Outcome::Failure) => "go Out of Control".into(),
        (Purpose::Notice, Outcome::Failure) => "be surprised".into(),
        (Purpose::Soak(harm), _) if outcome.soaks() < harm.wounds => taking(game, harm, outcome.soaks())?,
        (Purpose::Incapacitation, Outcome::Failure) if game.can_bleed(check.who) => "start Bleeding Out".into(),
        (Purpose::BleedingOut, Outcome::Failure) => "die".into(),
        (Purpose::BleedingOut, Outcome::Success(Raises(0))) => "hang on".into(),
        _ => "keep it".into(),
    };
    let mut prompt = offer_trait_reroll(game, Prompt::new(title, consequence), check)?;
    if let Some(boost) = game.boosts(check, roll).first() {
        prompt = prompt.priced_choice('B', format!("+1 by {}", boost.name), boost.price.to_string(), "boost");
    }
    Ok(match price(game, check.who).filter(|_| check.purpose == Purpose::Unshake && !outcome.is_success()) {
        Some(price) => prompt.priced_choice('S', "recover", price, format!("benny {} unshake", name_of(one))),
        None => prompt,
    })
}

fn reroll_damage(game: &Savage, hit: &Hit) -> Result<Prompt> {
    let target = game.current(hit.blow.target)?;
    let title = target.one.styled_name().plain(": ").then(rolls::impact(&game.impact(&hit.rolled_blow())?));
    let prompt = Prompt::new(title, "keep it");
    match hit.blow.by {
        Some(by) => offer_reroll(game, prompt, by, true),
        None => Ok(prompt),
    }
}

fn taking(game: &Savage, harm: &Harm, soaked: Wounds) -> Result<String> {
    let fighter = &game.get(harm.target)?.stats;
    let wounds = game.would_take(harm, soaked);
    let worst = if fighter.is_vehicle() { " and be wrecked" } else { " and fall" };
    Ok(format!("take {wounds}{}", if fighter.would_fall_to(wounds) { worst } else { "" }))
}

fn soak(game: &Savage, harm: &Harm) -> Result<Prompt> {
    let check = Check::soak(harm.clone());
    let roll = format!("{} {}", check.using, dice(game, &check)?);
    let title = game.roster().name(harm.target).plain(": ").bad(harm.wounds).plain(format_args!(". Soak with {roll}?"));
    let prompt = Prompt::new(title, taking(game, harm, Wounds(0))?);
    Ok(match price(game, check.who) {
        Some(price) => prompt.priced_choice('s', "Soak", price, "soak").number("type a Soak roll", "soak rolled="),
        None => prompt,
    })
}
