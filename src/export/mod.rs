//! Floor 5: a recap of a fight, to post on a forum or in a chat.

mod markup;
#[cfg(test)]
mod tests;

use serde_json::{Value, json};

pub use self::markup::Format;
use crate::{
    encounter::{Encounter, Scene, Stretch},
    table::{Glance, Name, Panel, Progress, Result, Round, Seat, Side, Text, Token, Tone},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Readers {
    Gm,
    Players,
}

/// The order and everyone's state as they are now, and a stretch of the log.
#[derive(Debug, Clone, PartialEq)]
pub struct Recap {
    title: Name,
    subtitle: Text,
    order: Vec<Text>,
    party: Vec<Text>,
    foes: Vec<Text>,
    log: Vec<Text>,
}

impl Recap {
    pub fn new(encounter: &Encounter, readers: Readers, stretch: Stretch) -> Result<Self> {
        if readers == Readers::Players {
            return encounter.scene(stretch).map(Self::from);
        }
        let (view, seats) = (encounter.view(), encounter.view().seats());
        let side = |side| {
            let seats = seats.iter().filter(|seat| seat.side == side);
            let line = |seat: &Seat| {
                let note = seat.note.iter().map(|note| Text::new().plain("Note: ").plain(note));
                let (mut glance, mut panel) = (view.glance(seat.id), view.panel(seat.id));
                glance.tags.retain(|tag| tag.to_string() != "note");
                panel.details.extend(note);
                combatant(
                    Text::new().plain(format_args!("{} ", seat.label)).toned(side.tone(), &seat.name),
                    glance,
                    panel,
                )
            };
            seats.map(line).collect()
        };
        let order =
            view.queue().into_iter().map(|slot| turn(slot.token, view.cast().names(&slot.members), slot.progress));
        Ok(Self {
            title: encounter.title.clone(),
            subtitle: Text::join(
                [subtitle(view.rule_set().title, view.round())].into_iter().chain(view.status()),
                " · ",
            ),
            order: order.collect(),
            party: side(Side::Party),
            foes: side(Side::Foe),
            log: encounter.lines(stretch)?,
        })
    }

    pub fn write(&self, format: Format) -> String {
        let sections = [("Order", &self.order), ("Party", &self.party), ("Foes", &self.foes), ("Log", &self.log)];
        let sections = sections.into_iter().filter(|(_, lines)| !lines.is_empty());
        let head = format.title(&self.title, &self.subtitle);
        sections.fold(head, |all, (heading, lines)| format!("{all}\n{}", format.section(heading, lines)))
    }
}

impl From<Scene> for Recap {
    fn from(Scene { title, stage, log }: Scene) -> Self {
        let foes = stage.foes.iter().map(|foe| Text::join([Text::of(Tone::Foe, &foe.name), foe.state()], ": "));
        Self {
            title,
            subtitle: subtitle(stage.rules, stage.round),
            foes: foes.collect(),
            order: stage.order.into_iter().map(|place| turn(place.token, place.who, place.progress)).collect(),
            party: stage
                .party
                .into_iter()
                .map(|hero| combatant(Text::of(Tone::Party, hero.name), hero.glance, hero.panel))
                .collect(),
            log,
        }
    }
}

/// The players' view for a program to read.
pub fn report(Scene { title, stage, log }: &Scene) -> Value {
    let strings = |lines: &[Text]| lines.iter().map(Text::to_string).collect::<Vec<_>>();
    let order = stage.order.iter().map(|place| {
        json!({ "who": place.who.to_string(), "token": place.token.text().to_string(), "progress": place.progress.to_string() })
    });
    let party = stage.party.iter().map(|hero| {
        json!({ "name": hero.name, "side": Side::Party, "panel": strings(&hero.panel.lines), "tags": strings(&hero.glance.tags) })
    });
    let foes = stage.foes.iter().map(|foe| {
        let states: Vec<_> = foe.signs.iter().map(|sign| sign.1).collect();
        json!({ "name": foe.name, "side": Side::Foe, "states": states, "effects": foe.effects })
    });
    json!({
        "title": title,
        "round": stage.round,
        "order": order.collect::<Value>(),
        "combatants": party.chain(foes).collect::<Value>(),
        "log": strings(log),
    })
}

fn subtitle(rules: &str, round: Round) -> Text {
    Text::new().plain(rules).plain(" · ").plain(if round.has_begun() {
        round.to_string()
    } else {
        "no round under way".into()
    })
}

fn turn(token: Token, who: Text, progress: Progress) -> Text {
    let note = Text::when(progress != Progress::Waiting, Tone::Plain, format_args!("({progress})"));
    Text::join([token.text(), who, note], " ")
}

fn combatant(name: Text, glance: Glance, panel: Panel) -> Text {
    let state = [panel.lines, glance.tags, panel.details].concat();
    Text::join([Text::join([name, glance.badge], " "), Text::join(state, " · ")], ": ")
}
