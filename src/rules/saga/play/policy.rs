//! How a forecast plays this game. `HABITS` says all of it in words.

use super::{commands::Command, powers::Casting};
use crate::{
    engine,
    engine::{Autoplay, Id, Name, Rules, Side, abilities::Automation, step_to_roll},
    rules::saga::{
        Log, Saga,
        model::{
            Action, ActionKind, Activation, Ask, Attack, Check, Circumstances, Combatant, DamageShare, Held, Purpose,
            Quality, Reaction, Targets, Usage,
        },
    },
};

type Move = engine::Command<Saga>;

impl Autoplay for Saga {
    const HABITS: &str = "A faulty or empty weapon is mended, reloaded or changed, and the prone stand up. Anyone not in a \
    group takes a second wind as soon as they may. Force powers that deal damage or steps are used first, each on one \
    foe, and then whichever of a full attack and the feats' options deals most. Every Block, Deflect, Negate Energy and \
    Rebuke is tried. A hero spends a Force Point to cheat death, and Action Dice buy nothing else.";

    fn choice_at(&self, ask: &Ask) -> Option<Command> {
        let react = |reaction| Some(Command::React { reaction, by: None, force: false });
        match ask {
            &Ask::Death(who) if self.roster().side(who) == Side::Party && self.check_force(who, true).is_ok() => {
                Some(Command::Force)
            }
            Ask::React(incoming) => react(self.reactions_to(incoming).first().copied().unwrap_or_default()),
            Ask::Negate(_) => react(Reaction::NegateEnergy),
            Ask::Redirect { .. } => Some(Command::Redirect(None)),
            _ => None,
        }
    }

    fn next_move(&mut self) -> Move {
        let ready = self.acting().find(|one| one.is_standing() && one.stats.actions.standard).map(|one| one.id);
        if let Some(who) = ready {
            return self.action_of(who).map_or(Move::Next, Move::Own);
        }
        let delayed =
            |one: &&Combatant| one.stats.delaying && one.is_standing() && !self.order.acting().contains(&one.id);
        self.roster().iter().find(delayed).map_or(Move::Next, |one| Move::Own(Command::Act(one.id)))
    }

    fn left_out(&self, who: &Combatant) -> Vec<Name> {
        let sheet = &who.stats.sheet;
        let is_played = |held: &Held| match held.usage() {
            None => true,
            Some(usage) => usage.reaction.is_some() || is_plain_option(usage) || is_harmful(held),
        };
        let all = sheet.abilities.iter().chain(sheet.powers.iter()).filter(|held| !held.replaced);
        all.filter(|held| held.automation() != Automation::Full || !is_played(held))
            .map(|held| held.title.clone())
            .collect()
    }

    fn is_guessed(who: &Combatant) -> bool {
        let sheet = &who.stats.sheet;
        let lacks_level = who.side == Side::Party && sheet.level.is_none();
        let lacks_defense = sheet.reflex.is_none() || sheet.fortitude.is_none() || sheet.will.is_none();
        lacks_level || lacks_defense || sheet.most_hp.is_none()
    }
}

/// Says whether an option can be weighed by one attack alone, since it takes no number, action or special moment.
fn is_plain_option(usage: &Usage) -> bool {
    usage.option.is_some() && usage.up_to.is_none() && usage.spends.is_empty() && !usage.free_attack
}

/// Says whether a power deals damage or steps to a foe.
fn is_harmful(power: &Held) -> bool {
    let activation = Activation::of(Id::NOBODY, power, Vec::new());
    let is_on_foe = matches!(activation.usage.on, Some(Targets::Foe | Targets::Foes));
    is_on_foe && activation.actions().any(|action| matches!(action, Action::Damage(_) | Action::Steps(_)))
}

impl Saga {
    fn action_of(&mut self, by: Id) -> Option<Command> {
        let (target, _) = self.table.target_for(by)?;
        let one = self.roster().find(by)?;
        if one.group.is_none()
            && one.stats.hp.get() * 2 <= one.stats.sheet.most_hp().get()
            && self.is_due_second_wind(one)
        {
            return Some(Command::SecondWind(by));
        } else if one.stats.prone {
            return Some(Command::Stand(by));
        } else if let Some(power) =
            one.stats.sheet.powers.iter().find(|power| one.stats.uses_left(power) > 0 && is_harmful(power))
        {
            let activation = Activation::of(by, power, vec![target]);
            return Some(Command::Cast(
                Casting { power: power.clone(), activation, maintained: false, modifier: 0 }.into(),
            ));
        }
        let mut held = one.by_readiness();
        let usable =
            held.find(|weapon| weapon.stats.condition.can_attack() || weapon.stats.condition.mended_by().is_some());
        if let Some(weapon) = usable.filter(|weapon| !weapon.stats.condition.can_attack()) {
            return Some(Command::Fix(by, Some(weapon.name.clone())));
        }
        let attack = Attack { weapon: usable.map(|weapon| weapon.name.clone()), ..Attack::plain(by, vec![target]) };
        Some(match usable {
            _ if self.plan_attack(&attack).is_ok() => self.best_way(attack),
            Some(weapon) if weapon.stats.shots < weapon.stats.capacity => {
                Command::Reload(vec![by], Some(weapon.name.clone()))
            }
            _ => Command::Spend(by, ActionKind::Standard),
        })
    }

    /// Picks the way to make an attack that deals most damage on average.
    fn best_way(&self, attack: Attack) -> Command {
        let Some(one) = self.roster().find(attack.by) else { return Command::Attack(attack) };
        let options = Self::own_options(one).filter(|(_, held)| held.usage().is_some_and(is_plain_option));
        let mut ways: Vec<_> = options
            .map(|(word, _)| {
                let how = Circumstances { uses: vec![(word.clone(), None)], ..Circumstances::default() };
                (Command::Attack(Attack { how, ..attack.clone() }), 1)
            })
            .collect();
        let weapons = Vec::from_iter(attack.weapon.clone());
        let might_have_more =
            !one.stats.sheet.abilities.is_empty() || one.weapon_for(attack.weapon.as_ref()).stats.is(Quality::Double);
        if might_have_more && one.stats.actions.movement && one.stats.actions.swift {
            let count = self.plan_full_attack(&attack, &weapons).map_or(0, |barrage| barrage.weapons.len());
            ways.extend((count > 1).then(|| (Command::FullAttack(attack.clone(), weapons), count)));
        }
        if ways.is_empty() {
            return Command::Attack(attack);
        }
        ways.push((Command::Attack(attack.clone()), 1));
        let weighed = ways.into_iter().map(|(way, count)| (self.mean_damage(&way).unwrap_or(0.0) * count as f64, way));
        weighed.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Command::Attack(attack), |(_, way)| way)
    }

    /// Estimates the damage of a command's first attack, by playing it as far as its roll.
    fn mean_damage(&self, command: &Command) -> Option<f64> {
        let mut trial = self.clone();
        step_to_roll(&mut trial, Move::Own(command.clone()), &mut Log::default()).ok()?;
        let Ask::D20(check @ Check { purpose: Purpose::Attack(strike), .. }) = trial.agenda.asking()? else {
            return None;
        };
        let target = trial.roster().find(*strike.targets.first()?)?;
        let needed = trial.reflex_against(check.who, strike, target) - trial.modifiers_for(check).ok()?.total();
        let hit = trial.damage_of(check.who, strike, (target.id, DamageShare::Full), Vec::new());
        let dice: f64 = hit.dice.each().map(|die| f64::from(die.sides()) / 2.0 + 0.5).sum();
        Some(f64::from((21 - needed).clamp(1, 19)) / 20.0 * (dice + f64::from(hit.modifiers().total())))
    }
}
