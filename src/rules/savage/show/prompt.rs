//! Questions in words.

use super::{
    super::{
        Savage,
        agenda::Ask,
        bennies::Purse,
        check::{Check, Purpose},
        fighter::{Stat, Wounds},
        harm::{Harm, Hit},
        roll::{Outcome, Raises, TraitRoll},
        traits::Trait,
    },
    log,
};
use crate::table::{
    Game, Id, Names, Prompt, Result, Text,
    language::{assumed, keys::name_of},
};

pub fn prompt(game: &Savage, ask: &Ask) -> Result<Prompt> {
    let name = |who: &Id| game.roster().name(*who);
    Ok(match ask {
        Ask::Roll(check) => {
            let title = log::attempt(check.who, &check.deed(), &check.using, game.roster());
            let parry = matches!(&check.purpose, Purpose::Attack(strike) if !strike.weapon.stats.is_ranged());
            let versus = format!(" vs {}{}", if parry { "Parry " } else { "" }, game.tn_for(check));
            let typed = if game.get(check.who)?.is_wild() { "type the better die" } else { "type the die" };
            Prompt::roll(title.plain(" ").plain(dice(game, check)?).plain(versus), typed)
        }
        Ask::Confirm(check) => {
            Prompt::roll(name(&check.who).plain(" rolled a 1: a d6 decides how badly"), "type the d6")
        }
        Ask::Run(who) => Prompt::roll(name(who).plain(" runs: d6"), "type the d6"),
        Ask::RollDamage(hit) => {
            let (dice, modifiers) = game.damage_dice(hit)?;
            let title =
                Text::new().plain("Damage to ").then(name(&hit.target)).plain(format_args!(": {dice}{modifiers}"));
            Prompt::roll(title, "type the dice's sum")
        }
        Ask::Reroll(check, roll) => reroll(game, check, roll)?,
        Ask::RerollDamage(hit) => reroll_damage(game, hit)?,
        Ask::Soak(harm) => soak(game, *harm)?,
        Ask::Draw(draw) => Prompt::card(game.roster().names(&draw.members())),
        Ask::Keep { who, other } => Prompt::new(name(who).plain(" has two cards"), "keep the better").choice(
            'K',
            format!("keep {} instead", other.pretty()),
            format!("keep {other}"),
        ),
        Ask::Value(who, stat) => {
            let sheet = &game.get(*who)?.stats.sheet;
            match stat {
                Stat::Parry => Prompt::value(name(who), "Parry", sheet.base_parry()),
                Stat::Toughness => Prompt::value(name(who), "Toughness, with Armor", sheet.toughness()),
                Stat::Trait(rated) => {
                    let assumed = sheet.rating(rated).map_or("unskilled".into(), |rating| rating.to_string());
                    Prompt::value(name(who), &format!("{rated} die"), assumed)
                }
            }
        }
    })
}

/// `d8 and Wild Die -1 Wound -2 cover (-3)`
fn dice(game: &Savage, check: &Check) -> Result<String> {
    let (die, modifiers) = game.dice_for(check)?;
    let sheet = &game.get(check.who)?.stats.sheet;
    let (die, wild) =
        (assumed(die, sheet.knows(&Stat::Trait(check.using.clone()))), if sheet.wild { " and Wild Die" } else { "" });
    Ok(format!("{die}{wild}{}", modifiers.summed()))
}

/// `a Benny (2 left)`, or `None` if there is none to spend.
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

fn reroll(game: &Savage, check: &Check, roll: &TraitRoll) -> Result<Prompt> {
    let (one, outcome) = (game.get(check.who)?, game.judge(check, roll));
    let title = log::attempt(check.who, &check.deed(), &check.using, game.roster()).plain(" ").strong(roll.total());
    let title = title.then(log::verdict(&check.deed(), roll, game.tn_for(check)));
    let consequence = match (&check.purpose, outcome) {
        (Purpose::Attack(_), Outcome::Success(_)) => "go on to damage".into(),
        (Purpose::Unshake, Outcome::Failure) => "stay Shaken".into(),
        (Purpose::Soak(harm), _) if outcome.soaks() < harm.wounds => {
            taking(game, harm.target, harm.wounds - outcome.soaks())?
        }
        (Purpose::Incapacitation, Outcome::Failure) => "start Bleeding Out".into(),
        (Purpose::BleedingOut, Outcome::Failure) => "die".into(),
        (Purpose::BleedingOut, Outcome::Success(Raises(0))) => "hang on".into(),
        _ => "keep it".into(),
    };
    let prompt = offer_reroll(game, Prompt::new(title, consequence), check.who, false)?;
    Ok(match price(game, check.who).filter(|_| check.purpose == Purpose::Unshake && !outcome.is_success()) {
        Some(price) => prompt.priced_choice('S', "recover", price, format!("benny {} unshake", name_of(one))),
        None => prompt,
    })
}

fn reroll_damage(game: &Savage, hit: &Hit) -> Result<Prompt> {
    let target = game.get(hit.target)?;
    let title = target.styled_name().plain(": ").then(log::impact(&hit.blow().against(&target.stats)));
    let prompt = Prompt::new(title, "keep it");
    match hit.by {
        Some(by) => offer_reroll(game, prompt, by, true),
        None => Ok(prompt),
    }
}

fn taking(game: &Savage, who: Id, wounds: Wounds) -> Result<String> {
    Ok(format!("take {wounds}{}", if game.get(who)?.stats.would_fall_to(wounds) { " and fall" } else { "" }))
}

fn soak(game: &Savage, harm: Harm) -> Result<Prompt> {
    let vigor = dice(game, &Check::free(harm.target, Trait::VIGOR, Purpose::Soak(harm)))?;
    let title =
        game.roster().name(harm.target).plain(": ").bad(harm.wounds).plain(format_args!(". Soak with Vigor {vigor}?"));
    let prompt = Prompt::new(title, taking(game, harm.target, harm.wounds)?);
    Ok(match price(game, harm.target) {
        Some(price) => prompt.priced_choice('s', "Soak", price, "soak").number("type a Soak roll", "soak rolled="),
        None => prompt,
    })
}
