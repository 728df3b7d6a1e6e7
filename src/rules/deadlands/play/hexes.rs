//! Whatever is decided by cards from a fresh deck: a huckster's hex with its Backlash, and coming back from the dead.

use super::wounds::DOWN_UNTIL_MENDED;
use crate::{
    dice::{Card, Die},
    engine::{Id, Modifiers, Name, Result, Rules, TableEvent, Typed, abilities::Category, refuse, sort_short},
    rules::deadlands::{
        Deadlands, Log,
        model::{
            Ask, BacklashRow, Casting, Check, Combatant, Drawing, Event, FAIR, Fate, HEXSLINGIN, Hand, HexHarm, Hit,
            Landing, LastHand, Nature, Roll, Scare, State, Task, WoundTrack, Wounds, has_dead_mans_hand,
        },
    },
};

const POKER_HAND: u8 = 5;
/// However many raises there are, no more are drawn than this.
const MOST_CARDS: u8 = 54;
const HARROWED: &str = "Harrowed";

impl Deadlands {
    pub fn cast(&mut self, check: Check, log: &mut Log) -> Result {
        self.spend_action(check.who, log)?;
        self.last_hand = None;
        self.attempt(check);
        Ok(())
    }

    pub fn finish_hexslingin(&mut self, roll: &Roll, casting: Casting, log: &mut Log) -> Result {
        match self.succeeds(roll) {
            _ if roll.dice.bust => self.agenda.ask(Ask::Backlash(casting)),
            Some(raises) => self.start_drawing(casting.who, POKER_HAND.saturating_add(raises.0), Some(casting)),
            None => self.conclude(casting, log)?,
        }
        Ok(())
    }

    fn start_drawing(&mut self, who: Id, wanted: u8, casting: Option<Casting>) {
        self.agenda.ask(Ask::FreshCard(Drawing { who, cards: Vec::new(), wanted: wanted.min(MOST_CARDS), casting }));
    }

    pub fn draw_fresh_card(&mut self, mut drawing: Drawing, given: Option<Card>, log: &mut Log) -> Result {
        let source = &mut self.table.source;
        let card = given.or_else(|| source.known_card(&mut self.decks.queued)).or_else(|| {
            let mut deck: Vec<_> = Card::all().filter(|card| !drawing.cards.contains(card)).collect();
            source.shuffle(&mut deck);
            source.top_card(&mut deck)
        });
        if let Some(card) = card.filter(|card| drawing.cards.contains(card)) {
            refuse!("{card} is already in this hand");
        }
        drawing.cards.extend(card);
        if card.is_some() && drawing.cards.len() < drawing.wanted.into() {
            self.agenda.ask(Ask::FreshCard(drawing));
            return Ok(());
        }
        let Drawing { who, mut cards, casting, .. } = drawing;
        sort_short(&mut cards, |&card| std::cmp::Reverse(card));
        log.push(Event::FreshCards {
            who,
            cards: cards.clone(),
            hand: casting.as_ref().map(|_| Hand::best_of(&cards)),
        });
        match casting {
            Some(casting) => self.show_hand(Casting { cards, ..casting }),
            None => self.finish_rising(who, cards.iter().any(|card| card.is_joker()), log),
        }
    }

    fn show_hand(&mut self, casting: Casting) -> Result {
        let is_green = self.get(casting.who)?.stats.sheet.level(HEXSLINGIN) < self.charts.hexes.red_joker_under;
        let holds = |joker| casting.cards.contains(&joker);
        self.last_hand = Some(LastHand { cards: casting.cards.clone(), shown_by: Some(casting.who) });
        if holds(Card::BLACK_JOKER) || is_green && holds(Card::RED_JOKER) {
            self.agenda.ask(Ask::Backlash(casting));
        } else {
            self.agenda.plan(Task::Conclude(casting));
        }
        Ok(())
    }

    pub fn roll_backlash(&mut self, casting: Casting, typed: Option<Typed>, log: &mut Log) -> Result {
        let who = casting.who;
        let sum = self.one_die(Die::D20, typed, Modifiers::default())?;
        let row = usize::try_from(sum.total() - 1).ok().and_then(|place| self.charts.hexes.backlash.get(place));
        let Some(BacklashRow { hex, harm, says }) = row.cloned() else { refuse!("a d20 shows 1 to 20") };
        log.push(Event::Backlash { who, sum });
        if let Some(says) = says {
            log.table(TableEvent::Reminded { who, ability: Name::fixed("Backlash"), text: Some(says.into()) });
        }
        self.agenda.plan(Task::Conclude(Casting { fate: hex, ..casting }));
        harm.map_or(Ok(()), |harm| self.inflict(None, who, harm, log))
    }

    /// Says whether a hex works, and applies it if the tables know how.
    pub fn conclude(&mut self, casting: Casting, log: &mut Log) -> Result {
        let Casting { who, name, least, target, cards, fate } = casting;
        let hand = Hand::best_of(&cards);
        let is_spoiled = fate == Fate::Fails || fate == Fate::IfUp && !self.get(who)?.is_standing();
        let works = !cards.is_empty() && hand >= least && !is_spoiled;
        let on = match fate {
            Fate::OnCaster => Some(who),
            Fate::Astray => None,
            _ => target,
        };
        let hex = self.charts.hexes.find(&name).cloned().unwrap_or_default();
        log.push(Event::HexEnds { who, name: name.clone(), on, works });
        match (on, hex.harm.range(..=hand).next_back()) {
            _ if !works => Ok(()),
            (Some(on), _) if hex.dead_mans_hand_kills && has_dead_mans_hand(&cards) => self.slay(on, log),
            (Some(on), Some((_, harm))) => self.inflict(Some(who), on, harm.clone(), log),
            _ => {
                let text = format!("its effect with {} is yours to apply", hand.title());
                log.table(TableEvent::Reminded { who, ability: name, text: Some(text.into()) });
                Ok(())
            }
        }
    }

    fn inflict(&mut self, by: Option<Id>, who: Id, harm: HexHarm, log: &mut Log) -> Result {
        let hit = |dice| Hit { by, ..Hit::direct(who, dice, Nature { magic: true, ..Nature::default() }) };
        match harm {
            HexHarm::Wind(dice) => self.ask_for_wind(who, dice),
            HexHarm::Damage(dice) => self.agenda.plan(Task::Anywhere(Landing::Damage(hit(dice)))),
            HexHarm::DamageTo(track, dice) => self.agenda.plan(Task::Damage(Hit { track, ..hit(dice) })),
            HexHarm::Scart(dice) => self.agenda.ask(Ask::Scart(Scare { who, dice, tn: FAIR })),
            HexHarm::Skill => {
                if let Some(skill) = self.stats_mut(who)?.sheet_mut().aptitudes.get_mut(HEXSLINGIN) {
                    skill.level = skill.level.saturating_sub(1);
                    log.push(Event::Lowered { who, what: Name::fixed("hexslingin'"), now: skill.level.to_string() });
                }
            }
        }
        Ok(())
    }

    /// Has someone dead draw a card, and one more for each point of Grit.
    pub fn rise(&mut self, who: Id) -> Result {
        let Combatant { name, stats, .. } = self.get(who)?;
        if !stats.is(State::Dead) {
            refuse!("{name} is not dead");
        } else if stats.body.at(WoundTrack::Noggin) == Wounds::MAIMED {
            refuse!("nobody comes back with a maimed noggin");
        }
        self.start_drawing(who, stats.sheet.grit.saturating_add(1), None);
        Ok(())
    }

    fn finish_rising(&mut self, who: Id, returns: bool, log: &mut Log) -> Result {
        log.push(Event::Rises(who, returns));
        if returns {
            let character = &mut self.table.roster.get_mut(who)?.stats;
            character.slain = false;
            character.wind_lost = 0;
            character.sheet_mut().abilities.add(HARROWED, Category::Ability, &self.table.book)?;
            self.table.keep_definitions();
            if self.get(who)?.stats.body.at(WoundTrack::Guts) == Wounds::MAIMED {
                log.note(who, DOWN_UNTIL_MENDED);
            }
        }
        Ok(())
    }
}
