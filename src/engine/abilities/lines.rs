//! Abilities as lines of a sheet, and as reminders.

use super::{Abilities, Automation, Held, Rule, Vocabulary};
use crate::engine::{Text, Tone};

impl<V: Vocabulary> Abilities<V> {
    /// Gives a line for each ability: its entry, how much of it the tracker applies, and what it does.
    pub fn lines(&self) -> impl Iterator<Item = Text> {
        self.iter().map(|held| {
            let standing = Standing::of(held);
            let text = held.text().map(|text| format!(": {}", held.figures.put_in(text))).unwrap_or_default();
            let line = Text::of(Tone::Strong, held.entry()).toned(standing.tone(), format_args!(" ({standing})"));
            // A stat block's own words may leave out a part of the rule that is applied.
            let rule = held.definition.as_ref().and_then(|definition| definition.says.as_ref());
            let rule = rule.filter(|&rule| standing == Standing::Applied && held.text() != Some(rule));
            line.plain(text)
                .dim(rule.map(|rule| format!(" As applied: {}", held.figures.put_in(rule))).unwrap_or_default())
        })
    }
}

/// Reminds the GM of the abilities that are theirs to apply, each with what it does if that is known.
pub fn reminders<V: Vocabulary>(abilities: &[&Held<V>]) -> Vec<Text> {
    let mut reminders = Vec::new();
    let mut unknown = Vec::new();
    for held in abilities {
        match (Standing::of(held), held.text()) {
            (Standing::Replaced | Standing::InTheFigures | Standing::Applied, _) => {}
            (_, Some(text)) => reminders.push(Text::reminder(true, held.entry(), held.figures.put_in(text))),
            (_, None) => unknown.push(held.entry()),
        }
    }
    reminders.push(Text::reminder(!unknown.is_empty(), "Not applied", unknown.join(", ")));
    reminders
}

/// Names the abilities that the tracker applies by itself.
pub fn applied<V: Vocabulary>(abilities: &[&Held<V>]) -> Text {
    let applied = abilities.iter().filter(|held| Standing::of(held) == Standing::Applied);
    Text::join(applied.map(|held| Text::new().plain(held.entry())), ", ")
}

/// How much of an ability the tracker applies, as the GM is told.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
enum Standing {
    #[strum(to_string = "replaced")]
    Replaced,
    #[strum(to_string = "applied")]
    Applied,
    #[strum(to_string = "in the figures")]
    InTheFigures,
    #[strum(to_string = "partly applied")]
    PartlyApplied,
    #[strum(to_string = "only recalled")]
    OnlyRecalled,
    #[strum(to_string = "not applied")]
    NotApplied,
}

impl Standing {
    fn of<V: Vocabulary>(held: &Held<V>) -> Self {
        let rules = held.definition.as_ref().map_or(&[][..], |definition| &definition.rules);
        let applies_any = held.usage().is_some() || rules.iter().any(|rule| !matches!(rule, Rule::Remind(_)));
        match held.automation() {
            _ if held.replaced => Self::Replaced,
            Automation::Full if applies_any => Self::Applied,
            Automation::Full => Self::InTheFigures,
            Automation::Reminder if applies_any => Self::PartlyApplied,
            Automation::Reminder => Self::OnlyRecalled,
            Automation::None => Self::NotApplied,
        }
    }

    fn tone(self) -> Tone {
        match self {
            Self::Replaced | Self::InTheFigures => Tone::Dim,
            Self::Applied => Tone::Good,
            Self::PartlyApplied | Self::OnlyRecalled => Tone::Warn,
            Self::NotApplied => Tone::Bad,
        }
    }
}
