//! The commands of Savage Worlds, and where each is carried out.

use crate::{
    dice::{Card, Dice},
    engine::{Commands, Hook, Id, Name, Result, Role, Rounds, Rules, TableEvent, Typed, refuse},
    rules::savage::{
        Log, Savage,
        model::{
            Actions, Ask, AttackOptions, Bennies, Bonus, Casting, Check, Event, Fatigue, Hit, Hours, Purse, Shuffle,
            State, Switches, Task, Wounds,
        },
    },
};

#[derive(Debug, Clone)]
pub enum Command {
    Roll(Check),
    Attack {
        by: Id,
        targets: Vec<Id>,
        tactics: AttackOptions,
    },
    Mob {
        group: Vec<Id>,
        targets: Vec<Id>,
        tactics: AttackOptions,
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
    /// Without a roll, as a power or a potion does.
    Heal(Id, Wounds),
    Tire(Vec<Id>, Fatigue),
    Escape {
        who: Id,
        by_strength: bool,
        modifier: i16,
    },
    Aim {
        who: Vec<Id>,
        at: Option<Id>,
    },
    Defend(Vec<Id>),
    Reload {
        who: Vec<Id>,
        weapon: Option<Name>,
    },
    Grant {
        who: Vec<Id>,
        name: Name,
        bonus: Bonus,
        rounds: Option<Rounds>,
    },
    Conviction(Id),
    Surprise {
        victims: Vec<Id>,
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

    /// The table's dice for an attack with several.
    Volley(Vec<i16>),
    Soak(Option<Typed>),
    ExtendConviction(Id),
    /// With a name, the roll must be theirs, and they may be an Extra.
    Reroll(Option<Id>),
    RerollDamage(Option<Id>),
    Unshake(Id),
    RegainPower(Id),
    Story(Purse),
    Redraw(Id),
    Keep(Card),
    Hand {
        to: Vec<Id>,
        card: Option<Card>,
    },
    Give(Purse),
    SetGmPool(Bennies),

    QueueCards(Vec<Card>),
    Shuffle,
    /// With what was changed, in words.
    Switch(Switches, String),
}

impl Commands for Savage {
    fn role(command: &Command) -> Role {
        match command {
            Command::Soak(_) => Role::Answer("it needs Wounds just taken, and a Benny"),
            Command::Volley(_) => Role::Answer("it needs an attack with several dice, waiting to be rolled"),
            Command::ExtendConviction(_) => Role::Answer("it needs Conviction that is running out, and a Benny"),
            Command::Reroll(_) => Role::Answer("it needs a Wild Card's roll that was no Critical Failure, and a Benny"),
            Command::RerollDamage(_) => Role::Answer("it needs damage just rolled by a Wild Card, and a Benny"),
            Command::Give(_) | Command::SetGmPool(_) | Command::QueueCards(_) | Command::Switch(..) => Role::Aside,
            _ => Role::Action,
        }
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
            Command::Attack { by, targets, tactics } => self.attack(by, &targets, &tactics, log)?,
            Command::Mob { group, targets, tactics } => self.mob(&group, targets, tactics, log)?,
            Command::Withdraw { who, foes } => self.withdraw(who, &foes, log)?,
            Command::Damage { targets, amount, ap, soak } => {
                self.agenda.plan_each(
                    targets
                        .into_iter()
                        .map(|target| Task::Damage(Hit::direct(target, amount.clone(), ap, soak).into())),
                );
            }
            Command::Stabilize { healer, patient, modifier } => self.tend(healer, patient, modifier, log)?,
            Command::Heal(who, wounds) => self.heal(who, wounds, log)?,
            Command::Tire(who, levels) => {
                who.into_iter().try_for_each(|id| self.tire(id, self.get(id)?.stats.fatigue + levels, log))?;
            }
            Command::Escape { who, by_strength, modifier } => self.escape(who, by_strength, modifier, log)?,
            Command::Aim { who, at } => self.aim(who, at, log)?,
            Command::Defend(who) => self.defend(who, log)?,
            Command::Reload { who, weapon } => self.reload(&who, weapon.as_ref(), log)?,
            Command::Grant { who, name, bonus, rounds } => self.grant(who, name, bonus, rounds, log)?,
            Command::Conviction(who) => self.spend_conviction(who, log)?,
            Command::Surprise { victims, modifier } => self.surprise(victims, modifier, log)?,
            Command::Actions(who, count) => self.declare_actions(who, count, log)?,
            Command::Run(who) => self.run(who, log)?,
            Command::Hold(only) => self.hold(only, log)?,
            Command::Act(who) => self.act(who, log)?,
            Command::Interrupt(who) => self.interrupt(who, log)?,
            Command::Cast { who, casting, modifier } => self.cast(who, casting, modifier, log)?,
            Command::Maintain(who, power) => self.maintain(who, &power, log)?,
            Command::Rest(hours) => self.rest(hours, log)?,
            Command::Volley(dice) => {
                let Ask::RollVolley(volley) = self.agenda.take_question()? else {
                    refuse!("no volley is being rolled")
                };
                self.roll_volley(volley, Some(dice), log)?;
            }
            Command::Soak(typed) => self.soak(typed, log)?,
            Command::ExtendConviction(_) => self.extend_conviction(log)?,
            Command::Reroll(_) | Command::RerollDamage(_) => self.reroll(log)?,
            Command::Unshake(who) => self.buy_unshake(who, log)?,
            Command::RegainPower(who) => self.buy_power_points(who, log)?,
            Command::Story(who) => self.influence_story(who, log)?,
            Command::Redraw(who) => self.redraw(who, log)?,
            Command::Keep(card) => self.keep(card, log)?,
            Command::Hand { to, card } => self.hand(to, card, log)?,
            Command::Give(to) => self.give_benny(to, log)?,
            Command::SetGmPool(bennies) => {
                self.gm_bennies = bennies;
                log.push(Event::GmPool(bennies));
            }
            Command::QueueCards(cards) => {
                self.deck.queue(&cards);
                log.table(TableEvent::CardsQueued(cards));
            }
            Command::Shuffle => self.shuffle(Shuffle::Gm, log),
            Command::Switch(switches, values) => {
                self.switches = switches;
                log.table(TableEvent::Set { who: Vec::new(), values });
            }
        }
        Ok(())
    }

    fn on(&mut self, hook: Hook<State>, log: &mut Log) -> Result {
        match hook {
            Hook::FightStarts => self.deal_round(log)?,
            Hook::TurnEnds => self.end_turn(log)?,
            Hook::FightEnds => self.end_fight(log),
            Hook::SessionStarts => self.start_session(log),
            Hook::Added(ids) => self.welcome(&ids, log)?,
            Hook::Returned(who) => self.deal_in(&[who]),
            Hook::Left(who) => self.see_off(&who),
            Hook::Edited(who) => self.reconcile(who, log)?,
            Hook::State { who, state, on: true, rounds } => self.mark(who, state, rounds, log)?,
            Hook::State { who, state, on: false, .. } => self.clear(who, state, log)?,
            Hook::Marked { .. } => {}
            Hook::Tables(_) => {}
            Hook::Reseeded => self.deck.shuffle_undealt(&mut self.table.source),
        }
        Ok(())
    }
}

impl Savage {
    fn welcome(&mut self, ids: &[Id], log: &mut Log) -> Result {
        let mut given = None;
        for &id in ids {
            self.gm_bennies += Bennies(self.get(id)?.is_hero().into());
            self.heed_fatigue(id, log)?;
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
        self.tactics.retain(|spare| !who.contains(&spare.who));
        self.leave_round(who);
    }

    /// Brings the fight into line with a value changed by hand.
    fn reconcile(&mut self, who: Id, log: &mut Log) -> Result {
        let one = self.get(who)?;
        if self.chain_of_command(one).skip(1).any(|leader| leader.id == who) {
            refuse!("{} would be their own leader", one.name);
        }
        self.heed_fatigue(who, log)?;
        self.mend_injuries(who, Hours(0), log)?;
        self.stats_mut(who)?.given_card.take().map_or(Ok(()), |card| self.give_card(who, card, log))
    }
}
