//! The enum over the games. A new game is one more line at the bottom.

use serde::{Deserialize, Serialize};

use super::{
    Driver, Ending, play,
    play::Played,
    record::{Input, Move, Part},
    simulation,
};
use crate::{
    dice::{Queues, Tape},
    engine::{
        Autoplay, Beat, Command, Disclose, Game, Hook, Id, Log, Name, Names, Narrate, Occasion, Profile, Refusal,
        Result, RuleSet, Rules, Side, Spending, TableEvent, Text, View, Wanted,
        abilities::{Book, Listing},
        language::{Draft, Joining},
        notify,
        players::Disclosure,
        refuse,
    },
    rules,
};

/// A game that has an arm here.
pub trait Listed: Game + Into<Fight> {
    fn entry(event: Self::Event) -> LogEntry;

    /// Gives the game within a fight, if the fight is of this game.
    fn within(fight: &Fight) -> Option<&Self>;
}

macro_rules! games {
    ($($arm:ident($game:ty)),+ $(,)?) => {
        /// The state of a fight, in whichever game it is.
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum Fight {
            $($arm($game)),+
        }

        /// One event of any game.
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum LogEntry {
            Table(TableEvent),
            $($arm(<$game as Rules>::Event),)+
            /// This stands for an entry of a save that could not be read.
            #[serde(skip)]
            Unreadable,
        }

        $(impl From<$game> for Fight {
            fn from(game: $game) -> Self {
                Self::$arm(game)
            }
        }

        impl Listed for $game {
            fn entry(event: Self::Event) -> LogEntry {
                LogEntry::$arm(event)
            }

            fn within(fight: &Fight) -> Option<&Self> {
                if let Fight::$arm(game) = fight { Some(game) } else { None }
            }
        })+

        impl LogEntry {
            pub fn narrate(&self, names: &dyn Names) -> Text {
                match self {
                    Self::Table(event) => event.narrate(names),
                    Self::Unreadable => Text::new().warn("(This line of the log is damaged, and cannot be read)"),
                    $(Self::$arm(event) => <$game>::narrate(event, names),)+
                }
            }

            pub fn disclose(&self) -> Disclosure {
                match self {
                    Self::Table(event) => event.disclose(),
                    // It may have been a hidden foe's action, so what follows from it is not told either.
                    Self::Unreadable => Disclosure::secret().opening(),
                    $(Self::$arm(event) => <$game>::disclose(event),)+
                }
            }

            pub fn beats(&self) -> Vec<Beat> {
                match self {
                    Self::Table(TableEvent::Defended { .. }) => vec![Beat::Working],
                    Self::Table(_) | Self::Unreadable => Vec::new(),
                    $(Self::$arm(event) => <$game>::beats(event),)+
                }
            }

            pub fn spending(&self) -> Option<Spending> {
                match self {
                    Self::Table(_) | Self::Unreadable => None,
                    $(Self::$arm(event) => <$game>::spending(event),)+
                }
            }
        }

        /// Lists every rule set that `new` can name.
        pub fn rule_sets() -> Vec<RuleSet> {
            [$(<$game>::RULE_SETS),+].concat()
        }

        impl Fight {
            pub fn new(word: &str, seed: u64) -> Option<Result<Self>> {
                None$(.or_else(|| start::<$game>(word, seed)))+
            }

            /// Gives this fight with the other's definitions of abilities, if the two are of one game.
            pub fn with_book_of(mut self, other: &Self) -> Self {
                match (&mut self, other) {
                    $((Self::$arm(game), Self::$arm(other)) => game.table_mut().change_book(other.table().book.clone()),)+
                    _ => {}
                }
                self
            }

            /// Has fresh dice go on from where a later state of this fight stands.
            pub fn continue_from(&mut self, later: &Self, queues: Queues) {
                match (self, later) {
                    $((Self::$arm(game), Self::$arm(later)) => {
                        game.table_mut().source.continue_from(&later.table().source, queues);
                    })+
                    _ => {}
                }
            }

            pub fn bring(&self, from: &Self, side: Side, driver: Driver) -> Result<Played> {
                match (self, from) {
                    $((Self::$arm(game), Self::$arm(from)) => {
                        play::play(game, "", &|_| Ok(Command::Bring(Box::new(from.clone()), side)), driver)
                    })+
                    _ => refuse!("that fight is {}, and this one is {}", from.view().rule_set().title, self.view().rule_set().title),
                }
            }
        }

        /// Runs the same code on whichever game this is.
        macro_rules! with_game {
            ($fight:expr, $name:ident => $body:expr) => {
                match $fight {
                    $(Fight::$arm($name) => $body),+
                }
            };
        }
    };
}

games! {
    Savage(rules::savage::Savage),
    Saga(rules::saga::Saga),
    Risk(rules::risk::RiskGame),
    Deadlands(rules::deadlands::Deadlands),
}

fn start<G: Listed>(word: &str, seed: u64) -> Option<Result<Fight>> {
    G::RULE_SETS.iter().find(|rules| rules.word == word).map(|&rules| G::new(rules, seed).map(G::into))
}

impl Fight {
    /// Makes a fight in which to try something out.
    pub fn empty(word: &str) -> Result<Self> {
        Self::new(word, 0).ok_or_else(|| Refusal::new(format!("there are no rules called {word}")))?
    }

    pub fn view(&self) -> &dyn View {
        with_game!(self, game => game)
    }

    pub fn side(&self, who: Id) -> Side {
        with_game!(self, game => game.roster().side(who))
    }

    pub fn play(&self, line: &str, driver: Driver) -> Result<Played> {
        with_game!(self, game => play::play(game, line, &|game| play::parse(game, line), driver))
    }

    /// Adds characters from their profiles, and lists the values that had to be left out.
    pub fn enlist(&self, profiles: &[Profile], joining: Joining, driver: Driver) -> Result<(Played, Vec<String>)> {
        with_game!(self, game => play::enlist(game, profiles, joining, driver))
    }

    pub fn preview(&self, line: &str, driver: Driver) -> Result<Vec<Text>> {
        with_game!(self, game => play::preview(game, line, driver))
    }

    /// Says what part an input would play now, and whether it answers the open question.
    pub fn stance(&self, input: &Input, line: &str) -> Result<(Part, bool)> {
        with_game!(self, game => {
            play::command_of(game, input, line).map(|command| (Part::of(&command), command.answers(game)))
        })
    }

    /// Makes one move. After a refusal the state may be half changed.
    pub fn make_move(
        &mut self,
        input: &Input,
        line: &str,
        given: bool,
        tape: Tape,
    ) -> Result<(Vec<LogEntry>, Vec<Move>)> {
        with_game!(self, game => {
            let command = play::command_of(game, input, line)?;
            play::make_move(game, command, given, tape)
        })
    }

    pub fn occasion(&self) -> Option<Occasion> {
        with_game!(self, game => Occasion::of(game))
    }

    /// Lists the combatants that a line names.
    pub fn named_in(&self, line: &str) -> Vec<Name> {
        with_game!(self, game => Draft::new(game, line, None).map(|draft| draft.named(game)).unwrap_or_default())
    }

    pub fn typed_for(&self, line: &str, driver: Driver) -> Option<Wanted> {
        with_game!(self, game => play::typed_for(game, line, driver))
    }

    pub fn doubt(&self, line: &str, driver: Driver) -> Option<String> {
        with_game!(self, game => play::doubt(game, line, driver))
    }

    pub fn is_answered_by(&self, line: &str) -> bool {
        with_game!(self, game => play::parse(game, line).is_ok_and(|command| command.answers(game)))
    }

    /// Says whether the line is a choice at the open question, and not just its default.
    pub fn takes_up(&self, line: &str) -> bool {
        with_game!(self, game => play::parse(game, line).is_ok_and(|command| command.is_own() && command.answers(game)))
    }

    pub fn reseeded(&self, seed: u64) -> Result<Self> {
        let mut copy = self.clone();
        with_game!(&mut copy, game => {
            game.table_mut().source.reseed(seed);
            notify(game, Hook::Reseeded, &mut Log::default())?;
        });
        Ok(copy)
    }

    /// Drops the dice and cards that the GM has dictated.
    pub fn without_queues(mut self) -> Self {
        with_game!(&mut self, game => {
            game.table_mut().source.queue(&[]);
            game.forget_queued_cards();
        });
        self
    }

    pub fn play_out(&self, seed: u64, watched: &[Id]) -> Result<Ending> {
        with_game!(self, game => simulation::play_out(game.clone(), seed, watched))
    }

    /// Gives the fight with today's built-in abilities, and the GM's own JSON if there is any.
    pub fn with_abilities(&self, own: Option<&str>) -> Result<Self> {
        let mut copy = self.clone();
        with_game!(&mut copy, game => game.table_mut().change_book(Book::new(own)?));
        copy.validate()?;
        Ok(copy)
    }

    pub fn definitions(&self) -> Result<Vec<Listing>> {
        with_game!(self, game => game.table().book.listings())
    }

    /// Gives the fight with other tables. No question may be open.
    pub fn with_tables(&self, json: &str) -> Result<Self> {
        let mut copy = self.clone();
        with_game!(&mut copy, game => notify(game, Hook::Tables(json.into()), &mut Log::default()))?;
        copy.validate()?;
        Ok(copy)
    }

    pub fn validate(&self) -> Result {
        with_game!(self, game => {
            game.roster().validate()?;
            game.validate()?;
            play::check_pending(game)
        })
    }
}
