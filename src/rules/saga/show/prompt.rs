//! Questions in words.

use super::log;
use crate::{
    dice::{Dice, Die},
    engine::{Id, Names, Prompt, Prompts, Result, Rules, Text},
    rules::saga::{
        Saga,
        model::{ActionDice, Ask, PaidDice, Purpose, Roll},
    },
};

impl Prompts for Saga {
    fn prompt(&self, ask: &Ask) -> Result<Prompt> {
        let names = self.roster();
        Ok(match ask {
            Ask::D20(check) => {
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
                match hit.by.and_then(|by| price(self, by)) {
                    Some(price) => prompt.priced_choice('B', "boost damage", price, "boost damage"),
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
    let Some(price) = price(game, who) else { return Ok(Prompt::new(title, "keep it")) };
    let label = if matches!(roll.check.purpose, Purpose::Initiative(_)) {
        format!("boost {}", game.get(who)?.name)
    } else {
        "boost".into()
    };
    let mut prompt = Prompt::new(title, "keep it").priced_choice('B', label, price, "boost 1");
    if roll.is_threat() {
        prompt = prompt.priced_choice('H', "beat any DC", "a die".into(), "threat");
    }
    if roll.forced { Ok(prompt) } else { force(game, prompt, who, false) }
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
    let mut prompt = Prompt::new(title, "let it pass");
    for ((row, dice), key) in roll.error_rows().iter().zip(1..).zip('1'..) {
        let dear = if ActionDice(dice) > held { " (too dear)" } else { "" };
        prompt = prompt.choice(key, format!("{}{dear}", row.text), format!("error {dice}"));
    }
    prompt
}
