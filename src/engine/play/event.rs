//! What happened, as values. They become text only when shown.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    dice::{Card, Origin},
    engine::{Combatant, Id, Modifiers, Name, Odds, Round, Rounds, Stats, Sum, Text, Tone, Toss},
};

const COULD_NOT_ACT: &str = "is down or away, and could not act";

/// One entry of the log: something any game can say, or one game's own `E`.
#[derive(Debug, Clone, PartialEq)]
pub enum Event<E> {
    Table(TableEvent),
    Own(E),
}

/// Where a game records events during one step.
#[derive(Debug)]
pub struct Log<E> {
    pub events: Vec<Event<E>>,
    is_read: bool,
}

impl<E> Default for Log<E> {
    fn default() -> Self {
        Self { events: Vec::new(), is_read: true }
    }
}

impl<E> Log<E> {
    /// Makes the log of a fight that nobody attends. It keeps nothing.
    pub fn unread() -> Self {
        Self { events: Vec::new(), is_read: false }
    }

    pub fn is_read(&self) -> bool {
        self.is_read
    }

    #[inline]
    pub fn push(&mut self, event: E) {
        if self.is_read {
            self.events.push(Event::Own(event));
        }
    }

    #[inline]
    pub fn table(&mut self, event: TableEvent) {
        if self.is_read {
            self.events.push(Event::Table(event));
        }
    }

    /// Records that the rules would not have allowed what the GM did.
    pub fn note(&mut self, who: Id, what: impl Into<String>) {
        if self.is_read {
            self.table(TableEvent::Noted { who, what: what.into() });
        }
    }

    /// Notes that a state which has its own way of ending was given a number of rounds.
    pub fn note_untimed(&mut self, who: Id, state: impl Into<&'static str>, rounds: Option<Rounds>) {
        if rounds.is_some() {
            self.note(who, format!("stays {} until the rules or the GM end it", state.into()));
        }
    }

    /// Notes an action by someone who is down, or whose turn it is not.
    pub fn note_standing<S: Stats>(&mut self, one: &Combatant<S>, out_of_turn: bool) {
        if !one.is_standing() {
            self.note(one.id, COULD_NOT_ACT);
        } else if out_of_turn {
            self.note(one.id, "acts out of turn");
        }
    }

    /// Records what is worth knowing about where a card came from.
    pub fn drawn(&mut self, card: Card, origin: Origin) {
        match origin {
            Origin::Deck => {}
            Origin::Refill => self.table(TableEvent::Refilled),
            Origin::Discards => self.table(TableEvent::FromDiscards(card)),
        }
    }
}

/// Turns ids into names.
pub trait Names {
    fn name(&self, id: Id) -> Text;
    fn names(&self, ids: &[Id]) -> Text;
}

/// Something that can happen in any game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum TableEvent {
    Added(Vec<Id>),
    Removed(Vec<Id>),
    /// Values were changed. If they are nobody's, they are the GM's pool or the fight's options.
    Set {
        who: Vec<Id>,
        values: String,
    },
    Armed {
        who: Vec<Id>,
        weapon: Name,
    },
    Disarmed {
        who: Vec<Id>,
        weapon: Name,
    },
    Wields {
        who: Vec<Id>,
        weapon: Name,
    },
    NoteWritten(Id),
    Hidden(Vec<Id>),
    Revealed(Vec<Id>),
    Away {
        who: Id,
        away: bool,
    },
    Marked {
        who: Id,
        state: Name,
        rounds: Option<Rounds>,
    },
    Cleared {
        who: Id,
        state: Name,
    },
    Expired {
        who: Id,
        effect: Name,
    },
    Odds {
        by: Id,
        odds: Odds,
    },
    DiceQueued(Vec<u8>),
    CardsQueued(Vec<Card>),
    Refilled,
    FromDiscards(Card),
    TablesLoaded {
        own: bool,
    },
    AbilitiesLoaded {
        own: bool,
    },
    /// An ability matters now, and is the GM's to apply.
    Reminded {
        who: Id,
        ability: Name,
        text: Option<Arc<str>>,
    },
    /// An ability's trigger has fired. What it does follows.
    Triggered {
        who: Id,
        ability: Name,
    },
    /// Abilities have changed someone's defense against an attack.
    Defended {
        who: Id,
        defense: Name,
        by: Modifiers,
    },
    Tossed(Toss, Sum),
    Session,
    Round(Round),
    Turn(Vec<Id>),
    Ended,
    Fell(Vec<Id>),
    /// A line of the tally at the end of a fight. If it names nobody, it is the GM's.
    Spent {
        who: Option<Id>,
        what: String,
    },
    Noted {
        who: Id,
        what: String,
    },
    /// A player's choice was passed for now.
    Deferred {
        who: Id,
        what: String,
    },
    /// An earlier step has been changed from one line to another.
    Amended {
        was: String,
        now: String,
        /// What the players had been told is no longer so.
        public: bool,
    },
    /// After an amendment, this line has nothing left to answer or nobody to carry it out.
    Lapsed(String),
    /// After an amendment, these have a turn that the table did not play.
    TurnUnplayed(Vec<Id>),
}

impl TableEvent {
    /// Says whether this notes an action by someone who is down.
    pub fn is_act_of_fallen(&self) -> bool {
        matches!(self, Self::Noted { what, .. } if what == COULD_NOT_ACT)
    }

    /// Makes the event that names what abilities add to a defense, if they add anything.
    pub fn defended(who: Id, defense: &'static str, by: Modifiers) -> Option<Self> {
        (!by.is_empty()).then(|| Self::Defended { who, defense: defense.into(), by })
    }

    pub fn narrate(&self, names: &dyn Names) -> Text {
        let say = |text: &str| Text::new().plain(text);
        let queued = |kind: &str, items: Vec<String>| match items.as_slice() {
            [] => Text::of(Tone::Dim, format_args!("No {kind} are queued")),
            _ => Text::of(Tone::Dim, format_args!("Queued {kind}: {}", items.join(" "))),
        };
        match self {
            Self::Added(who) => say("Joining the fight: ").then(names.names(who)),
            Self::Removed(who) => say("Leaving the fight: ").then(names.names(who)),
            Self::Set { who, values } if who.is_empty() => say("Set ").plain(values),
            Self::Set { who, values } => say("Set ").then(names.names(who)).plain(": ").plain(values),
            Self::Armed { who, weapon } => say("Armed ").then(names.names(who)).plain(": ").plain(weapon),
            Self::Disarmed { who, weapon } => say("Took from ").then(names.names(who)).plain(": ").plain(weapon),
            Self::Wields { who, weapon } => say("Usual weapon of ").then(names.names(who)).plain(": ").plain(weapon),
            Self::NoteWritten(who) => say("Changed the note on ").then(names.name(*who)),
            Self::Hidden(who) => say("Hidden from the players: ").then(names.names(who)),
            Self::Revealed(who) => say("Coming into view: ").then(names.names(who)),
            Self::Away { who, away } => names.name(*who).plain(if *away { " is away" } else { " is back" }),
            Self::Marked { who, state, rounds } => {
                let span = rounds.map(|rounds| format!(" for {rounds}")).unwrap_or_default();
                names.name(*who).plain(" is marked ").warn(state).plain(span)
            }
            Self::Cleared { who, state } => names.name(*who).plain(" is cleared of ").plain(state),
            Self::Expired { who, effect } => names.name(*who).plain("'s ").plain(effect).warn(" runs out"),
            Self::Odds { by, odds } => names.name(*by).then(odds.text("'s attack")),
            Self::DiceQueued(faces) => queued("dice", faces.iter().map(u8::to_string).collect()),
            Self::CardsQueued(cards) => queued("cards", cards.iter().map(|card| card.pretty()).collect()),
            Self::Refilled => say("The deck is empty, so the discards are shuffled"),
            Self::FromDiscards(card) => Text::new().warn("Note: ").card(*card).plain(" had been discarded"),
            Self::TablesLoaded { own } => {
                say(if *own { "Your own tables are in use" } else { "The built-in tables are in use" })
            }
            Self::AbilitiesLoaded { own } => {
                say(if *own { "Your own abilities are in use" } else { "The built-in abilities are in use" })
            }
            Self::Reminded { who, ability, text } => {
                let text = text.as_ref().map(|text| format!(": {text}")).unwrap_or_default();
                Text::new().warn("Remember ").then(names.name(*who)).plain("'s ").strong(ability).plain(text)
            }
            Self::Triggered { who, ability } => names.name(*who).plain("'s ").strong(ability).plain(" takes effect"),
            Self::Defended { who, defense, by } => {
                Text::indent().then(names.name(*who)).plain(format_args!("'s {defense}:{by}"))
            }
            Self::Tossed(toss, sum) => toss.title().plain(": ").then(sum.text()),
            Self::Session => Text::of(Tone::Strong, "A new session starts"),
            Self::Round(round) => Text::of(Tone::Strong, format_args!("── {round} ──")),
            Self::Turn(who) => Text::of(Tone::Dim, "► Turn: ").then(names.names(who)),
            Self::Ended => Text::of(Tone::Strong, "── The fight ends ──"),
            Self::Fell(who) if who.is_empty() => say("Nobody fell"),
            Self::Fell(who) => Text::of(Tone::Bad, "Fell: ").then(names.names(who)),
            Self::Spent { who, what } => {
                who.map_or(Text::of(Tone::Foe, "The GM"), |who| names.name(who)).plain(" spent ").accent(what)
            }
            Self::Amended { was, now, .. } => Text::new().warn("Amended: ").dim(was).dim(" → ").plain(now),
            Self::Deferred { who, what } => names.name(*who).warn(" has yet to answer").plain(format_args!(": {what}")),
            Self::Lapsed(line) => Text::of(Tone::Dim, format_args!("No longer applies: {line}")),
            Self::TurnUnplayed(who) => {
                Text::new().warn("Note: ").plain("no turn was played for ").then(names.names(who))
            }
            Self::Noted { who, what } => Text::new().warn("Note: ").then(names.name(*who)).plain(" ").plain(what),
        }
    }
}
