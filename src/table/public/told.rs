//! What the players are told of an event.

use super::Audience;
use crate::{
    dice::Card,
    table::{Id, Name, Names, TableEvent, Text, Tone},
};

/// A line for the players. A number can enter it only as someone's own, and shows only if they are a hero.
#[derive(Debug, Clone, Default)]
pub struct Tale(Vec<Part>);

#[derive(Debug, Clone)]
enum Part {
    Who(Vec<Id>),
    Words(Tone, &'static str),
    Thing(Name),
    Card(Card),
    Total { of: Id, total: i32 },
}

impl Tale {
    pub fn of(who: Id) -> Self {
        Self::default().who(&[who])
    }

    /// Indented, as what follows from the line before.
    pub fn then(who: Id) -> Self {
        Self::default().says("  ").who(&[who])
    }

    /// `Ana attacks Orc (Sabre)`
    pub fn attack(by: Id, targets: &[Id], weapon: &Name) -> Self {
        Self::of(by).says(" attacks ").who(targets).says(" (").thing(weapon).says(")")
    }

    fn and(mut self, part: Part) -> Self {
        self.0.push(part);
        self
    }

    pub fn who(self, who: &[Id]) -> Self {
        self.and(Part::Who(who.into()))
    }

    pub fn says(self, words: &'static str) -> Self {
        self.toned(Tone::Plain, words)
    }

    pub fn toned(self, tone: Tone, words: &'static str) -> Self {
        self.and(Part::Words(tone, words))
    }

    /// A weapon, a power or an effect.
    pub fn thing(self, name: &Name) -> Self {
        self.and(Part::Thing(name.clone()))
    }

    pub fn card(self, card: Card) -> Self {
        self.and(Part::Card(card))
    }

    /// ` with 12`, if `of` is a hero.
    pub fn total(self, of: Id, total: i32) -> Self {
        self.and(Part::Total { of, total })
    }

    fn text(&self, audience: &Audience) -> Text {
        self.0.iter().fold(Text::new(), |text, part| match part {
            Part::Who(who) => text.then(audience.names(who)),
            Part::Words(tone, words) => text.toned(*tone, words),
            Part::Thing(name) => text.plain(name),
            Part::Card(card) => text.card(*card),
            Part::Total { of, total } if audience.is_hero(*of) => text.plain(" with ").strong(total),
            Part::Total { .. } => text,
        })
    }
}

/// Who may have the GM's own line.
#[derive(Debug, Clone, Copy, Default)]
enum Whole {
    #[default]
    Never,
    Always,
    IfHero(Id),
}

/// How a line stands to those around it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Link {
    #[default]
    None,
    Opens,
    /// It is told only if the latest line that opens was.
    Follows,
}

/// By default, nothing.
#[derive(Debug, Clone, Default)]
pub struct Told {
    whole: Whole,
    /// Where the GM's line is not given. Each is dropped if it names only the unseen.
    tales: Vec<Tale>,
    /// Nothing is told unless these are seen, though the line may not name them.
    about: Vec<Id>,
    pub link: Link,
}

impl From<Tale> for Told {
    fn from(tale: Tale) -> Self {
        Self::each([tale])
    }
}

impl Told {
    pub fn secret() -> Self {
        Self::default()
    }

    /// For a line with nobody's statistics in it.
    pub fn whole() -> Self {
        Self { whole: Whole::Always, ..Self::default() }
    }

    /// For a line with the statistics of `who`, and of nobody else.
    pub fn own(who: Id) -> Self {
        Self { whole: Whole::IfHero(who), ..Self::default() }
    }

    pub fn or(self, tale: Tale) -> Self {
        Self { tales: vec![tale], ..self }
    }

    pub fn each(tales: impl IntoIterator<Item = Tale>) -> Self {
        Self { tales: tales.into_iter().collect(), ..Self::default() }
    }

    pub fn about(self, who: impl IntoIterator<Item = Id>) -> Self {
        Self { about: who.into_iter().collect(), ..self }
    }

    pub fn opening(self) -> Self {
        Self { link: Link::Opens, ..self }
    }

    pub fn following(self) -> Self {
        Self { link: Link::Follows, ..self }
    }

    /// `narrate` words the GM's line.
    pub fn text(&self, audience: &Audience, narrate: impl FnOnce(&dyn Names) -> Text) -> Option<Text> {
        let text = match self.whole {
            _ if !self.about.iter().all(|&who| audience.sees(who)) => return None,
            Whole::IfHero(who) if audience.is_hero(who) => audience.word(|cast| narrate(cast))?,
            Whole::Always => audience.word(|cast| narrate(cast))?,
            _ => Text::join(self.tales.iter().filter_map(|tale| audience.word(|cast| tale.text(cast))), " · "),
        };
        Some(text).filter(|text| !text.is_empty())
    }
}

impl TableEvent {
    pub fn tell(&self) -> Told {
        match self {
            Self::Added(_) | Self::Removed(_) | Self::Revealed(_) | Self::Away { .. } => Told::whole(),
            Self::Session | Self::Round(_) | Self::Turn(_) | Self::Ended => Told::whole(),
            Self::Cleared { .. } | Self::Expired { .. } => Told::whole(),
            Self::Marked { who, state, .. } => Told::own(*who).or(Tale::of(*who).says(" is marked ").thing(state)),
            Self::Fell(who) if !who.is_empty() => Told::whole(),
            Self::Spent { who: Some(who), .. } => Told::own(*who),
            _ => Told::secret(),
        }
    }
}
