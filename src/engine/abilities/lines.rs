//! Abilities as lines of a sheet.

use super::{Abilities, Automation, Held, Rule, Vocabulary};
use crate::engine::{Text, Tone};

impl<V: Vocabulary> Abilities<V> {
    /// Gives a line for each ability: its entry, how much of it the tracker applies, and what it does.
    pub fn lines(&self) -> impl Iterator<Item = Text> {
        self.iter().map(|held| {
            let (tone, standing) = standing(held);
            let text = held.text().map(|text| format!(": {text}")).unwrap_or_default();
            Text::of(Tone::Strong, held.entry()).toned(tone, format_args!(" ({standing})")).plain(text)
        })
    }
}

fn standing<V: Vocabulary>(held: &Held<V>) -> (Tone, &'static str) {
    let rules = held.definition.as_ref().map_or(&[][..], |definition| &definition.rules);
    let applies_any = held.usage().is_some() || rules.iter().any(|rule| !matches!(rule, Rule::Remind(_)));
    match held.automation() {
        _ if held.replaced => (Tone::Dim, "replaced"),
        Automation::Full if applies_any => (Tone::Good, "applied"),
        Automation::Full => (Tone::Dim, "in the figures"),
        Automation::Reminder if applies_any => (Tone::Warn, "partly applied"),
        Automation::Reminder => (Tone::Warn, "only recalled"),
        Automation::None => (Tone::Bad, "not applied"),
    }
}
