//! Questions in words.

use super::log;
use crate::{
    engine::{AnswerKind, Name, Names, Prompt, Prompts, Result, Rules, Text, Tone, TypedAnswer, language::quote},
    rules::risk::{
        RiskGame,
        model::{Ask, Consequence, Reaction, ResultBand, Risk, Strike, UNARMED},
    },
};

impl Prompts for RiskGame {
    fn prompt(&self, ask: &Ask) -> Result<Prompt> {
        let names = self.roster();
        let attack = |strike: &Strike| {
            let range = self.figures.range_name(strike.range);
            log::attack(strike.attack.by, strike.attack.target, &strike.weapon.name, &range, strike.reaction(), names)
        };
        Ok(match ask {
            Ask::Attack(strike) => {
                let risk = self.risk_of(strike)?;
                roll(
                    self,
                    attack(strike),
                    self.pool(strike.attack.by, self.figures.dice.attack_ability, &risk.skill)?,
                    &risk,
                    self.defender_pool(strike.attack.target, strike.reaction())?,
                )
            }
            Ask::Check(check) => {
                let risk = self.risk_of_check(check)?;
                let title = names.name(check.who).plain(format_args!(" rolls {}", check.ability));
                roll(self, title, self.pool(check.who, check.ability, &risk.skill)?, &risk, None)
            }
            Ask::React(strike) => {
                let mut prompt = Prompt::new(attack(strike).plain(". React?"), "save the Reaction");
                for (key, reaction) in [('G', Reaction::Dodge), ('P', Reaction::Parry)] {
                    if let Some(pool) = self
                        .defender_pool(strike.attack.target, reaction)?
                        .filter(|_| self.check_reaction(strike, reaction).is_ok())
                    {
                        prompt = prompt.priced_choice(
                            key,
                            reaction.to_string(),
                            format!("{pool} dice"),
                            format!("react {reaction}"),
                        );
                    }
                }
                prompt
            }
            Ask::Consequence(strike, band @ (ResultBand::Costly | ResultBand::CriticalFailure)) => {
                consequences(strike, *band, names.name(strike.attack.by).plain(": ").then(log::band(*band)))
            }
            Ask::Consequence(strike, band) => consequences(
                strike,
                *band,
                names.name(strike.attack.target).plain(format_args!(": a {}", strike.reaction())),
            ),
            Ask::Opening(strike) => opening(self, strike)?,
            Ask::Damage(who, dice) => Prompt::roll(
                Text::new().plain("Damage to ").then(names.name(*who)).plain(format_args!(": {dice}")),
                "type the dice's sum",
            ),
        })
    }
}

/// Asks for a roll. It shows the Risk line by line, and has a key for each band that the table's own dice could give.
fn roll(game: &RiskGame, title: Text, pool: u8, risk: &Risk, against: Option<u8>) -> Prompt {
    let line =
        |amount: i32, why: &str| Text::of(Tone::Strong, format_args!("{amount:+}")).plain(format_args!(" {why}"));
    let mut detail: Vec<_> = risk.parts.iter().map(|(amount, why)| line(amount, why)).collect();
    detail.extend(risk.ruled.map(|_| line(risk.total() - risk.parts.total(), "the GM's last word")));
    let die = game.figures.dice.die;
    let skill = risk.skill.capitalised();
    let dice = format!(
        ", {skill} cancels {}: {pool}{die} and {} Risk dice",
        risk.total() - risk.uncancelled(),
        risk.uncancelled()
    );
    detail.push(Text::of(Tone::Strong, format_args!("= Risk {}", risk.total())).plain(dice));

    let mut label = format!("type each of the {pool} dice");
    if risk.dice() > 0 {
        label += &format!(", then the {} for Risk", risk.dice());
    }
    let mut prefix = "rolled ";
    if let Some(against) = against {
        label = format!("type the Successes on {pool} dice, on the defender's {against}, and any trouble: 3,1,0");
        prefix = "successes ";
    }
    let mut prompt = Prompt {
        detail,
        entry: Some(TypedAnswer { kind: AnswerKind::Faces, label, prefix }),
        ..Prompt::new(title, if game.figures.stand_in { "roll the stand-in dice" } else { "roll it for me" })
    };
    let bands = [
        ResultBand::CriticalFailure,
        ResultBand::Failure,
        ResultBand::Costly,
        ResultBand::Success,
        ResultBand::Critical,
    ];
    for (band, key) in bands.into_iter().zip('1'..) {
        prompt = prompt.choice(key, log::band(band).to_string(), format!("band {band}"));
    }
    prompt
}

fn consequences(strike: &Strike, band: ResultBand, cause: Text) -> Prompt {
    let list = if band == ResultBand::Costly { Consequence::COSTLY } else { Consequence::CRITICAL };
    let keyed = list.into_iter().zip('1'..).chain(Consequence::DEFENDERS.into_iter().zip(['B', 'H', 'K', 'J']));
    let possible = keyed.filter(|(consequence, _)| consequence.check(strike, band, strike.attack.into_melee).is_ok());
    let mut prompt = Prompt::new(cause.plain(". What does it cost?"), "nothing");
    for (consequence, key) in possible {
        let line = format!("consequence {consequence}");
        prompt = if Consequence::DEFENDERS.contains(&consequence) {
            prompt.choice(key, log::title(consequence), line)
        } else {
            prompt.priced_choice(key, log::title(consequence), log::effect(consequence).into(), line)
        };
    }
    prompt
}

/// Asks whether the target strikes back, and offers each other weapon that could reach.
fn opening(game: &RiskGame, strike: &Strike) -> Result<Prompt> {
    let one = game.get(strike.attack.target)?;
    let title = one.styled_name().plain(" has an opening. Strike back, for their Reaction?");
    let in_hand = one.in_hand().map_or(Name::fixed(UNARMED), |weapon| weapon.name.clone());
    let mut prompt = Prompt::new(title, format!("with {in_hand}")).choice('N', "let it go", "opening none");
    let others = one.weapons.iter().map(|weapon| weapon.name.clone()).chain([Name::fixed(UNARMED)]);
    let can_reach =
        |name: &Name| game.counterattack(strike, Some(name.clone())).and_then(|back| game.settle_attack(back)).is_ok();
    for (name, key) in others.filter(|name| *name != in_hand && can_reach(name)).zip('1'..='9') {
        prompt = prompt.choice(key, format!("with {name}"), format!("opening {}", quote(&name)));
    }
    Ok(prompt)
}
