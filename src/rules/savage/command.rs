//! The commands of Savage Worlds, and where each is carried out.

use super::{
    Event, Log, Savage,
    agenda::{Ask, Task},
    attack::Tactics,
    bennies::{Bennies, Purse},
    check::{Check, Purpose},
    fighter::{Actions, Health, Hours, State},
    harm::Hit,
    powers::Casting,
    traits::Trait,
};
use crate::{
    dice::{Card, Dice},
    table::{Cue, Game, Id, Name, Result, Role, TableEvent, Typed, refuse},
};

#[derive(Debug, Clone)]
pub enum Command {
    Roll(Check),
    Attack {
        by: Id,
        target: Id,
        tactics: Tactics,
    },
    Mob {
        group: Vec<Id>,
        targets: Vec<Id>,
        tactics: Tactics,
    },
    Withdraw {
        who: Id,
        foes: Vec<Id>,
    },
    Damage {
        targets: Vec<Id>,
        amount: Dice,
        ap: u8,
        soak: bool,
    },
    Stabilize {
        healer: Id,
        patient: Id,
        modifier: i16,
    },
    Actions(Id, Actions),
    Run(Id),
    Hold(Option<Id>),
    Act(Id),
    Interrupt(Id),
    Cast {
        who: Id,
        casting: Casting,
        modifier: i16,
    },
    Maintain(Id, Name),
    Rest(Hours),

    Soak(Option<Typed>),
    /// With a name, the roll must be theirs, and they may be an Extra.
    Reroll(Option<Id>),
    RerollDamage(Option<Id>),
    Unshake(Id),
    RegainPower(Id),
    Story(Purse),
    Redraw(Id),
    Keep(Card),
    Give(Purse),
    SetGmPool(Bennies),

    QueueCards(Vec<Card>),
    Shuffle,
}

impl Command {
    pub fn role(&self) -> Role {
        match self {
            Self::Soak(_) => Role::Answer("it needs Wounds just taken, and a Benny"),
            Self::Keep(_) => Role::Answer("it needs a card just drawn with `redraw`"),
            Self::Reroll(_) => Role::Answer("it needs a Wild Card's roll that was no Critical Failure, and a Benny"),
            Self::RerollDamage(_) => Role::Answer("it needs damage just rolled by a Wild Card, and a Benny"),
            Self::Give(_) | Self::SetGmPool(_) | Self::QueueCards(_) => Role::Aside,
            _ => Role::Action,
        }
    }
}

impl Savage {
    pub(super) fn take_cue(&mut self, cue: Cue<Self>, log: &mut Log) -> Result {
        match cue {
            Cue::Own(command) => self.carry_out(command, log)?,
            Cue::Deal => self.deal_round(log)?,
            Cue::Next => self.end_turn(log)?,
            Cue::End => self.end_fight(),
            Cue::Session => self.start_session(log),
            Cue::Default => self.answer(None, log)?,
            Cue::Typed(typed) => self.answer(Some(typed), log)?,
            Cue::Value(text) => self.enter_value(&text, log)?,
            Cue::Card(card) => {
                let Ask::Draw(draw) = self.agenda.take_question()? else { refuse!("no card is being drawn") };
                self.draw(draw, Some(card), log)?;
            }
            Cue::Added(ids) => self.welcome(&ids, log)?,
            Cue::Returned(who) => self.deal_in(&[who]),
            Cue::Left(who) => self.see_off(&who),
            Cue::Edited(who) => self.reconcile(who, log)?,
            Cue::State { who, state, on, rounds } => {
                log.note_untimed(who, state, rounds);
                self.set_state(who, state, on, log)?;
            }
            Cue::Tables(_) => {}
            Cue::Reseeded => self.deck.shuffle_undealt(&mut self.table.source),
        }
        Ok(())
    }

    fn carry_out(&mut self, command: Command, log: &mut Log) -> Result {
        match command {
            Command::Roll(check) => {
                // Out of turn it is a roll that the GM called for, and nothing to remark on.
                if check.is_action && self.is_acting(check.who) {
                    self.spend_action(check.who, log)?;
                }
                self.attempt(check);
            }
            Command::Attack { by, target, tactics } => self.attack(by, target, &tactics, log)?,
            Command::Mob { group, targets, tactics } => self.mob(&group, targets, tactics, log)?,
            Command::Withdraw { who, foes } => self.withdraw(who, &foes, log)?,
            Command::Damage { targets, amount, ap, soak } => {
                self.agenda.plan_each(
                    targets.into_iter().map(|target| Task::Damage(Hit::direct(target, amount.clone(), ap, soak))),
                );
            }
            Command::Stabilize { healer, patient, modifier } => {
                let one = self.get(patient)?;
                if one.stats.health != Health::BleedingOut {
                    refuse!("{} is not Bleeding Out", one.name);
                }
                self.spend_action(healer, log)?;
                self.attempt(Check::action(healer, Trait::skill("healing"), Purpose::Stabilize(patient), modifier));
            }
            Command::Actions(who, count) => self.declare_actions(who, count, log)?,
            Command::Run(who) => self.run(who, log)?,
            Command::Hold(only) => self.hold(only, log)?,
            Command::Act(who) => self.act(who, log)?,
            Command::Interrupt(who) => self.interrupt(who, log)?,
            Command::Cast { who, casting, modifier } => self.cast(who, casting, modifier, log)?,
            Command::Maintain(who, power) => self.maintain(who, &power, log)?,
            Command::Rest(hours) => self.rest(hours, log)?,
            Command::Soak(typed) => self.soak(typed, log)?,
            Command::Reroll(_) | Command::RerollDamage(_) => self.reroll(log)?,
            Command::Unshake(who) => self.buy_unshake(who, log)?,
            Command::RegainPower(who) => self.buy_power_points(who, log)?,
            Command::Story(who) => self.influence_story(who, log)?,
            Command::Redraw(who) => self.redraw(who, log)?,
            Command::Keep(card) => self.keep(card, log)?,
            Command::Give(to) => self.give_benny(to, log)?,
            Command::SetGmPool(bennies) => {
                self.gm_bennies = bennies;
                log.push(Event::GmPool(bennies));
            }
            Command::QueueCards(cards) => {
                self.deck.queue(&cards);
                log.table(TableEvent::CardsQueued(cards));
            }
            Command::Shuffle => {
                self.deck.shuffle(&mut self.table.source);
                log.push(Event::Shuffled { for_joker: false });
            }
        }
        Ok(())
    }

    fn welcome(&mut self, ids: &[Id], log: &mut Log) -> Result {
        let mut given = None;
        for &id in ids {
            self.gm_bennies += Bennies(self.get(id)?.is_hero().into());
            given = given.or(self.stats_mut(id)?.given_card.take().map(|card| (id, card)));
        }
        given.into_iter().try_for_each(|(who, card)| self.give_card(who, card, log))?;
        self.deal_in(ids);
        Ok(())
    }

    fn see_off(&mut self, who: &[Id]) {
        let present = self.roster().ids();
        for one in self.table.roster.iter_mut() {
            one.stats.leader.take_if(|leader| !present.contains(leader));
            one.stats.hold &= !who.contains(&one.id);
        }
        self.leave_round(who);
    }

    /// Brings the fight into line with a value changed by hand.
    fn reconcile(&mut self, who: Id, log: &mut Log) -> Result {
        let one = self.get(who)?;
        if self.chain_of_command(one).skip(1).any(|leader| leader.id == who) {
            refuse!("{} would be their own leader", one.name);
        }
        self.stats_mut(who)?.given_card.take().map_or(Ok(()), |card| self.give_card(who, card, log))
    }

    fn set_state(&mut self, who: Id, state: State, on: bool, log: &mut Log) -> Result {
        if (state, on) == (State::Hold, true) && self.is_acting(who) {
            return self.hold(Some(who), log);
        }
        let one = self.table.roster.get_mut(who)?;
        let fighter = &mut one.stats;
        match (state, on) {
            (_, false) if !fighter.is(state) => {}
            (State::Shaken, true) => fighter.shake(),
            (State::Shaken, false) => fighter.shaken = false,
            (State::Hold, true) if !fighter.can_act() => refuse!("{} cannot go on Hold while Shaken or down", one.name),
            (State::Hold, _) => fighter.hold = on,
            (State::Incapacitated, true) | (State::BleedingOut | State::Dead, false) => {
                fighter.fall(Health::Incapacitated)
            }
            (State::BleedingOut, true) => fighter.fall(Health::BleedingOut),
            (State::Dead, true) => fighter.fall(Health::Dead),
            (State::Incapacitated, false) => {
                fighter.health = Health::Up;
                self.deal_in(&[who]);
            }
        }
        Ok(())
    }
}
