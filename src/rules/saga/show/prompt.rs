//! Questions in words.

use super::log;
use crate::{
    dice::{Dice, Die},
    engine::{Id, Names, Prompt, Prompts, Result, Rules, Text, language::keys::name_of, refuse},
    rules::saga::{
        Saga,
        model::{ActionDice, Ask, Blow, Incoming, PaidDice, Purpose, Reaction, Roll, Threat},
    },
};

impl Prompts for Saga {
    fn prompt(&self, ask: &Ask) -> Result<Prompt> {
        let names = self.roster();
        Ok(match ask {
            Ask::D20(check) | Ask::Reroll(Roll { check, .. }, _) => {
                let title = log::attempt(check.who, &check.deed(), names)
                    .plain(" d20")
                    .plain(self.modifiers_for(check)?.summed());
                let mut prompt = Prompt::roll(title, "type the d20");
                if let Purpose::Attack(strike) = &check.purpose {
                    let events = strike.targets.iter().filter_map(|&id| self.defense_event(check.who, strike, id));
                    prompt.detail = events.map(|event| event.narrate(names).trim_start()).collect();
                }
                prompt
            }
            Ask::Boost(roll) => boost(self, roll)?,
            Ask::BoostDice(_, paid) | Ask::DamageDie(.., paid) | Ask::Guard(paid) | Ask::HealDice(paid) => {
                action_dice(self, *paid)?
            }
            Ask::ForceDice(roll) => {
                let dice = Dice::of(self.get(roll.check.who)?.stats.sheet.level().force_dice(), Die::D6);
                Prompt::roll(
                    names.name(roll.check.who).plain(format_args!(": Force Point, the best of {dice}")),
                    "type the best die",
                )
            }
            Ask::Error(roll) => error(self, roll),
            Ask::Initiatives => initiatives(self)?,
            Ask::React(incoming) => reaction(self, incoming)?,
            Ask::Negate(blow) => negation(self, *blow)?,
            Ask::Redirect { who, shooter, .. } => {
                Prompt::new(names.name(*who).plain(" may redirect the shot"), "let it go")
                    .choice('R', format!("at {}", self.get(*shooter)?.name), "redirect")
                    .number("at another, by label", "redirect ")
            }
            Ask::Direction(..) => Prompt::roll(Text::new().plain("Which way the area moves: d8"), "type the d8"),
            Ask::Adjacent(..) => {
                Prompt::new(Text::new().plain("Who is adjacent to the target?"), "nobody: it hits the scenery")
                    .number("type their labels, with commas", "adjacent ")
            }
            Ask::Bystander(.., among) => {
                let each = among
                    .iter()
                    .zip(1..)
                    .map(|(&id, number)| Text::new().strong(format_args!("{number} ")).then(names.name(id)));
                Prompt::roll(Text::new().plain("Who is hit? ").then(Text::join(each, ", ")), "type the number")
            }
            Ask::Damage(hit) => Prompt::roll(
                Text::new()
                    .plain("Damage to ")
                    .then(names.name(hit.first_target()))
                    .plain(format_args!(": {}{}", hit.dice, hit.bonus)),
                "type the dice's sum",
            ),
            Ask::Heal(who, dice) => Prompt::roll(
                Text::new().plain("Healing for ").then(names.name(*who)).plain(format_args!(": {dice}")),
                "type the dice's sum",
            ),
            Ask::BoostDamage(hit, sum) => {
                let prompt = Prompt::new(
                    Text::new()
                        .plain("Damage to ")
                        .then(names.name(hit.first_target()))
                        .plain(": ")
                        .strong(sum.total()),
                    "keep it",
                );
                let payer = self.damage_booster(hit).and_then(|id| names.find(id));
                match payer.and_then(|payer| Some((payer, price(self, payer.id)?))) {
                    Some((_, price)) if hit.by.is_some() => {
                        prompt.priced_choice('B', "boost damage", price, "boost damage")
                    }
                    Some((payer, price)) => {
                        prompt.priced_choice('B', format!("{} boosts damage", payer.name), price, "boost damage")
                    }
                    None => prompt,
                }
            }
            Ask::Death(who) => {
                force(self, Prompt::new(names.name(*who).bad(" takes a killing blow"), "die"), *who, true)?
            }
        })
    }
}

/// Words the price of a boost, as in `a d6 (of 3)`, if there is a die to spend.
fn price(game: &Saga, who: Id) -> Option<String> {
    let one = game.roster().find(who).filter(|_| game.has_die(who))?;
    Some(format!("a {} (of {})", one.action_die(), game.dice_in(one.purse()).0))
}

fn force(game: &Saga, prompt: Prompt, who: Id, to_cheat_death: bool) -> Result<Prompt> {
    if game.check_force(who, to_cheat_death).is_err() {
        return Ok(prompt);
    }
    let price = format!("a die (FP {})", game.get(who)?.stats.force_points.0);
    Ok(prompt.priced_choice('P', if to_cheat_death { "cheat death" } else { "Force Point" }, price, "force"))
}

/// Asks whether to boost a roll. It shows the total, and not yet the verdict.
fn boost(game: &Saga, roll: &Roll) -> Result<Prompt> {
    let who = roll.check.who;
    let title = log::attempt(who, &roll.check.deed(), game.roster()).plain(" ").strong(roll.sum.total());
    let mut prompt = Prompt::new(title, "keep it");
    if let Some((name, keeps_better)) = game.reroll_for(roll) {
        let terms = if keeps_better { "the better stands" } else { "the second stands" };
        prompt = prompt.priced_choice('R', format!("reroll, by {name}"), terms.into(), "reroll");
    }
    let Some(price) = price(game, who) else { return Ok(prompt) };
    let label = if matches!(roll.check.purpose, Purpose::Initiative(_)) {
        format!("boost {}", game.get(who)?.name)
    } else {
        "boost".into()
    };
    prompt = prompt.priced_choice('B', label, price, "boost 1");
    if roll.is_threat() {
        prompt = prompt.priced_choice('H', "beat any DC", "a die".into(), "threat");
    }
    if roll.forced || game.bar_to_force(&roll.check).is_some() { Ok(prompt) } else { force(game, prompt, who, false) }
}

/// Shows every count, with a key for each thing that a party member could do about theirs.
fn initiatives(game: &Saga) -> Result<Prompt> {
    let mut prompt = Prompt::new(Text::new().plain("Initiative is rolled"), "start the fight");
    let mut keys = '1'..='9';
    for one in game.initiative_boosters() {
        let roll = game.initiative_roll(one.id)?;
        let (who, count) = (name_of(one), roll.sum.total());
        if let Some(key) = game.has_die(one.id).then(|| keys.next()).flatten() {
            prompt = prompt.choice(key, format!("boost {}'s {count}", one.name), format!("boost 1 by={who}"));
        }
        if let Some(key) = game.reroll_for(&roll).and_then(|_| keys.next()) {
            prompt = prompt.choice(key, format!("reroll {}'s {count}", one.name), format!("reroll by={who}"));
        }
    }
    Ok(prompt)
}

fn reaction(game: &Saga, incoming: &Incoming) -> Result<Prompt> {
    let Some(target) = incoming.next().map(|next| next.who) else { refuse!("nobody is left to react") };
    let what = match &incoming.source {
        Threat::Attack(strike) => &strike.weapon.name,
        Threat::Power(power) => &power.name,
    };
    let title = game.roster().name(target).plain(format_args!(" may answer {what}, at ")).strong(incoming.total);
    let mut prompt = Prompt::new(title, "take the hit");
    for reaction in game.reactions_to(incoming) {
        let bonus = game.modifiers_for(&game.reaction_check(target, reaction, incoming.clone())?)?;
        let key = if reaction == Reaction::Rebuke { 'K' } else { 'R' };
        prompt = prompt.priced_choice(
            key,
            reaction.title().to_string(),
            format!("d20{}", bonus.summed()),
            format!("react {reaction}"),
        );
    }
    if let Some((ally, reaction)) = game.protectors(incoming).first() {
        let (label, line) =
            (format!("{} {}s", ally.name, reaction.title()), format!("react {reaction} by={}", name_of(ally)));
        prompt = prompt.priced_choice('S', label, "a Force Point, if adjacent".into(), line);
    }
    Ok(prompt)
}

fn negation(game: &Saga, blow: Blow) -> Result<Prompt> {
    let one = game.get(blow.target)?;
    let left = Saga::reaction_power(one, Reaction::NegateEnergy).map_or(0, |power| one.stats.uses_left(power));
    let title = one.styled_name().plain(" is about to take ").strong(blow.amount()).plain(" energy damage");
    let prompt = Prompt::new(title, "take the hit").priced_choice(
        'R',
        "Negate Energy",
        format!("a use (of {left})"),
        "react negate-energy",
    );
    if game.check_force(one.id, false).is_err() {
        return Ok(prompt);
    }
    Ok(prompt.priced_choice('P', "and heal by it", "a Force Point too".into(), "react negate-energy force"))
}

fn action_dice(game: &Saga, paid: PaidDice) -> Result<Prompt> {
    let (dice, bonus) = game.action_dice_for(paid)?;
    let title = game.roster().name(paid.who).plain(format_args!(": {dice}{bonus}, exploding, for {}", paid.used));
    Ok(Prompt::roll(title, "type the dice's sum"))
}

fn error(game: &Saga, roll: &Roll) -> Prompt {
    let payer = game.error_payer(roll);
    let (held, payer) = payer.map(|purse| (game.dice_in(purse), log::purse(purse, game.roster()))).unwrap_or_default();
    let title = game
        .roster()
        .name(roll.check.who)
        .plain(" rolled a natural 1. ")
        .then(payer)
        .plain(format_args!(" may buy an error, with {held}"));
    let detail = vec![Text::new().dim("Each costs as many dice as its number")];
    let mut prompt = Prompt { detail, ..Prompt::new(title, "let it pass") };
    for ((row, dice), key) in roll.error_rows().iter().zip(1..).zip('1'..) {
        let dear = if ActionDice(dice) > held { " (too dear)" } else { "" };
        prompt = prompt.choice(key, format!("{}{dear}", row.text), format!("error {dice}"));
    }
    prompt
}
