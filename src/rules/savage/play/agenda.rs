//! The questions and tasks of Savage Worlds, and how each is answered or done.

use super::commands::Command;
use crate::{
    engine,
    engine::{
        Answer, Cause, Id, Peril, Procedure, Question, QuestionKind, Result, Rules, Side, Typed, TypedRolls, refuse,
    },
    rules::savage::{
        Log, Savage,
        model::{
            Ask, Check, Combatant, Event, Health, InjuryRoll, Purpose, Steer, Steering, Task, TraitRoll, Volley, Wounds,
        },
    },
};

impl Procedure for Savage {
    fn perform(&mut self, task: Task, log: &mut Log) -> Result {
        match task {
            Task::FreeAttack { by, target } => self.free_attack(by, target, None, log),
            Task::Mob(mob) => self.continue_mob(mob, log),
            Task::Script(script) => self.continue_script(*script, log),
            Task::Reach(activation) => self.reach(*activation, log),
            Task::Roll(check) => self.attempt(*check, log),
            Task::Hit(hit) => self.land_hit(hit, log),
            Task::Damage(hit) => self.damage(hit, log),
            Task::Hurt(blow) => self.hurt(blow, log),
            Task::Wound(who, wounds) => {
                log.push(Event::Struck(who));
                self.wound_outright(who, wounds, None, log)
            }
            Task::AfterHit(blow) => self.after_hit(&blow, log),
            Task::AfterHarm(blow) => self.after_harm(&blow, log),
            Task::Control(vehicle) => self.test_control(vehicle, 0, log),
            Task::ShowRow => {
                self.show_row(log);
                Ok(())
            }
            Task::Move(who, heading, cards) => self.finish_move(who, heading, cards, log),
            Task::Complication(who) => self.meet_complication(who, log),
            Task::Mishap(body) => self.mishap(body),
            Task::Announce => self.announce(log),
            Task::StartTurn(who) => self.start_turn(who, log),
            Task::Recover(who, state) => self.roll_to_recover(who, state, log),
            Task::CloseTurn => self.close_turn(log),
            Task::Proceed => self.proceed(log),
        }
    }

    fn when_idle(&mut self, log: &mut Log) -> Result<bool> {
        self.fired.clear();
        if self.roster().has_summoned()
            && let unsummoned @ [_, ..] = self.unsummoned().as_slice()
        {
            engine::step(self, engine::Command::Remove(unsummoned.to_vec()), log)?;
            return Ok(true);
        }
        Ok(self.begin_turn(log))
    }

    fn answer(&mut self, ask: Ask, answer: Answer, log: &mut Log) -> Result {
        let typed = answer.dice();
        match ask {
            Ask::Roll(check) => self.roll_check(check, typed, log),
            Ask::Confirm(check) => self.confirm(check, typed, log),
            Ask::Reroll(check, roll) => self.settle(check, &roll, log),
            Ask::RollVolley(volley) => match typed {
                None => self.roll_volley(volley, None, log),
                Some(Typed::Botch) => self.botch_volley(volley, log),
                Some(Typed::Shown(shown)) => self.roll_volley(volley, Some((shown.each(), shown.added)), log),
                Some(_) => refuse!("each of these dice counts alone: list them, as in `volley 7,2,5`"),
            },
            Ask::RerollVolley(volley) => self.settle_volley(&volley, log),
            Ask::RollDamage(hit) => self.roll_damage(hit, typed, log),
            Ask::RerollDamage(hit) => {
                self.agenda.plan(Task::Hurt(hit.rolled_blow()));
                Ok(())
            }
            Ask::Soak(harm) => self.wound(harm, Wounds(0), log),
            Ask::Table(table) => self.roll_on_table(*table, typed, log),
            Ask::Run(who) => self.roll_running(who, typed, log),
            Ask::Draw(draw) => self.draw(draw, answer.card(), log),
            Ask::ChaseCard(_, end) => self.lay_card(end, answer.card(), log),
            Ask::Injury(roll) => self.roll_injury(roll, typed, log),
            Ask::Conviction(who) => self.conviction_runs_out(who, false, log),
        }
    }

    fn is_answered_by(&self, ask: &Ask, command: &Command) -> bool {
        // A bare `reroll` is a Wild Card's. The GM spends a Benny for an Extra by name.
        let is_for =
            |named: &Option<Id>, who: Id| named.map_or(self.roster().is(who, |one| one.is_wild()), |id| id == who);
        match (ask, command) {
            (Ask::Reroll(check, _), Command::Reroll(named)) => {
                is_for(named, check.who) || named.is_none() && self.free_reroll(check).is_some()
            }
            (Ask::Reroll(check, roll), Command::Boost) => !self.boosts(check, roll).is_empty(),
            (Ask::RerollVolley(volley), Command::Reroll(named)) => is_for(named, volley.who),
            (Ask::RerollDamage(hit), Command::RerollDamage(named)) => hit.blow.by.is_some_and(|by| is_for(named, by)),
            (Ask::Conviction(asked), Command::ExtendConviction(who)) => asked == who,
            (Ask::Soak(_), Command::Soak(_)) | (Ask::RollVolley(_), Command::Volley(_)) => true,
            _ => false,
        }
    }

    fn cause(ask: &Ask) -> Cause {
        let cause = Cause::of(ask);
        match ask {
            Ask::Roll(check) | Ask::Confirm(check) | Ask::Reroll(check, _) => cause.purpose(&check.purpose),
            Ask::RollDamage(hit) | Ask::RerollDamage(hit) => cause.by(hit.blow.by),
            _ => cause,
        }
    }

    fn peril(&self, who: &Combatant) -> Peril {
        match who.stats.health {
            _ if !who.is_wild() => Peril::Safe,
            Health::Dead => Peril::Dead,
            Health::Incapacitated | Health::BleedingOut => Peril::Dying,
            _ => Peril::Safe,
        }
    }

    fn describe(&self, ask: &Ask) -> Question {
        let side = |who| self.roster().side(who);
        let roll = |who| ("roll", QuestionKind::Roll(side(who)), who);
        let reroll = |who, kind| if self.roster().is(who, |one| one.is_wild()) { kind } else { QuestionKind::Offer };
        let (word, kind, about) = match ask {
            Ask::Roll(check) | Ask::Confirm(check) => roll(check.who),
            Ask::Run(who) | Ask::RollVolley(Volley { who, .. }) | Ask::Injury(InjuryRoll { who, .. }) => roll(*who),
            Ask::Table(table) if table.own => roll(table.firing.subject),
            Ask::Table(table) => ("roll", QuestionKind::Roll(Side::Foe), table.firing.subject),
            Ask::RerollVolley(volley) => {
                let perfect = self.outcomes(&volley.checks, &volley.rolls).iter().all(|outcome| outcome.is_success());
                (
                    "reroll",
                    reroll(volley.who, if perfect { QuestionKind::RarelyWanted } else { QuestionKind::Choice }),
                    volley.who,
                )
            }
            Ask::RollDamage(hit) if hit.by_hand => {
                ("roll", QuestionKind::Roll(self.likely_dealer(hit.blow.target)), hit.blow.target)
            }
            Ask::RollDamage(hit) => ("roll", QuestionKind::Roll(hit.blow.by.map_or(Side::Foe, side)), hit.blow.target),
            Ask::Reroll(check, roll) => ("reroll", reroll(check.who, self.urgency(check, roll)), check.who),
            Ask::RerollDamage(hit) => {
                // An area on a crowd of Extras would otherwise stop once for each of them.
                let is_on_crowd = hit.blow.means.area && !self.roster().is(hit.blow.target, |one| one.is_wild());
                let kind =
                    if is_on_crowd || self.is_settled(hit) { QuestionKind::RarelyWanted } else { QuestionKind::Choice };
                ("reroll", hit.blow.by.map_or(kind, |by| reroll(by, kind)), hit.blow.target)
            }
            Ask::Soak(harm) => ("soak", QuestionKind::MustAnswer, harm.soaker()),
            Ask::Draw(draw) => ("card", QuestionKind::Card, draw.who),
            Ask::ChaseCard(who, _) => ("card", QuestionKind::Card, *who),
            Ask::Conviction(who) => ("conviction", QuestionKind::Choice, *who),
        };
        Question { word, kind, about }
    }
}

impl Savage {
    /// Says how much hangs on a reroll: nothing if no roll could do better, and much if the result hurts.
    fn urgency(&self, check: &Check, roll: &TraitRoll) -> QuestionKind {
        let outcome = self.judge(check, roll);
        match &check.purpose {
            Purpose::Attack(_)
            | Purpose::BleedingOut
            | Purpose::Unstun
            | Purpose::Escape
            | Purpose::Support(_)
            | Purpose::Heal(_)
                if outcome.has_raise() =>
            {
                QuestionKind::RarelyWanted
            }
            Purpose::Steer(Steer { aim: Steering::Control | Steering::Flee | Steering::Complication(_), .. })
            | Purpose::Unshake
            | Purpose::Notice
            | Purpose::Incapacitation
            | Purpose::Stabilize(_)
                if outcome.is_success() =>
            {
                QuestionKind::RarelyWanted
            }
            Purpose::Called(called)
                if outcome.is_success() && (called.roll.raise.is_empty() || outcome.has_raise()) =>
            {
                QuestionKind::RarelyWanted
            }
            // A foe's regeneration must not cost the GM a key each round.
            Purpose::Called(_) if outcome.is_success() && self.roster().side(check.who) == Side::Foe => {
                QuestionKind::RarelyWanted
            }
            Purpose::Use(_) | Purpose::Steer(_) if outcome.has_raise() => QuestionKind::RarelyWanted,
            Purpose::Soak(harm) if outcome.soaks() >= harm.wounds => QuestionKind::RarelyWanted,
            Purpose::Resist { roll: actors, .. } if !actors.opposed_by(roll).is_success() => QuestionKind::RarelyWanted,
            Purpose::Soak(_) | Purpose::Incapacitation => QuestionKind::MustAnswer,
            Purpose::Drama if !outcome.is_success() && self.has_club(check.who) => QuestionKind::MustAnswer,
            Purpose::BleedingOut if !outcome.is_success() => QuestionKind::MustAnswer,
            _ => QuestionKind::Choice,
        }
    }
}
