//! Floor 5: a recap of a fight, to post on a forum or in a chat.

mod markup;
mod split;
#[cfg(test)]
mod tests;

use serde_json::{Value, json};

pub use self::{markup::Format, split::CHAT_MESSAGE};
use crate::{
    encounter::{Encounter, LogRange, PlayerView},
    engine::{
        CombatantInfo, Name, Panel, Progress, Result, Round, Side, Summary, Text, Token, Tone,
        players::{Hero, PublicBoard, Turn},
    },
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Readers {
    Gm,
    Players,
}

/// A recap is the order and everyone's state as they are now, with a range of the log.
#[derive(Debug, Clone, PartialEq)]
pub struct Recap {
    title: Name,
    subtitle: Text,
    order: Vec<Text>,
    chase: Vec<Text>,
    party: Vec<Text>,
    foes: Vec<Text>,
    log: Vec<Text>,
    awaited: Vec<Text>,
}

impl Recap {
    pub fn new(encounter: &Encounter, readers: Readers, range: LogRange) -> Result<Self> {
        if readers == Readers::Players {
            return encounter.player_view(range).map(Self::from);
        }
        let view = encounter.view();
        let combatants = encounter.view().combatants();
        let side = |side| {
            let combatants = combatants.iter().filter(|info| info.side == side);
            let line = |info: &CombatantInfo| {
                let name = Text::new().plain(format_args!("{} ", info.label)).toned(side.tone(), &info.name);
                let name = Text::join([name, view.summary(info.id).badge], " ");
                let mut panel = view.panel(info.id);
                if let Some(note) = &info.note {
                    panel.details.push(Text::new().plain("Note: ").plain(note));
                }
                let summary = view.summary(info.id);
                Member {
                    name,
                    kind: info.group.as_ref().map(|group| group.name.to_string()),
                    state: state(summary, panel),
                }
            };
            lines_of(combatants.map(line).collect())
        };
        let order = view.queue().into_iter().map(|slot| Turn {
            token: slot.token,
            who: view.names().names(&slot.members),
            progress: slot.progress,
        });
        Ok(Self {
            title: encounter.title.clone(),
            subtitle: Text::join(
                [subtitle(view.rule_set().title, view.round(), view.fought())].into_iter().chain(view.status()),
                " · ",
            ),
            order: order_lines(&order.collect::<Vec<_>>()),
            chase: view.track().lines(),
            party: side(Side::Party),
            foes: side(Side::Foe),
            log: encounter.lines(range)?,
            awaited: awaited(&encounter.player_view(LogRange::Latest(0))?.board),
        })
    }

    pub fn write(&self, format: Format) -> String {
        let head = format.title(&self.title, &self.subtitle);
        self.sections().fold(head, |all, (heading, lines)| format!("{all}\n{}", format.section(heading, lines)))
    }

    fn sections(&self) -> impl Iterator<Item = (&'static str, &[Text])> {
        let all = [
            ("Order", &self.order),
            ("Chase", &self.chase),
            ("Party", &self.party),
            ("Foes", &self.foes),
            ("Log", &self.log),
            ("Waiting for", &self.awaited),
        ];
        all.into_iter().filter(|(_, lines)| !lines.is_empty()).map(|(heading, lines)| (heading, lines.as_slice()))
    }
}

impl From<PlayerView> for Recap {
    fn from(PlayerView { title, board, log, .. }: PlayerView) -> Self {
        let foes = board.foes.iter().map(|foe| {
            let (stem, number) = foe.name.numbered();
            Member { name: Text::of(Tone::Foe, &foe.name), kind: number.map(|_| stem.into()), state: foe.state() }
        });
        let hero = |hero: Hero| {
            let name = Text::join([Text::of(Tone::Party, hero.name), hero.summary.badge.clone()], " ");
            Text::join([name, state(hero.summary, hero.panel)], ": ")
        };
        Self {
            title,
            subtitle: Text::join(
                [subtitle(board.rules, board.round, board.fought)].into_iter().chain(board.status.clone()),
                " · ",
            ),
            foes: lines_of(foes.collect()),
            awaited: awaited(&board),
            order: order_lines(&board.order),
            chase: board.track.lines(),
            party: board.party.into_iter().map(hero).collect(),
            log,
        }
    }
}

/// Gives the players' view for a program to read.
pub fn report(PlayerView { title, board, log, .. }: &PlayerView) -> Value {
    let strings = |lines: &[Text]| lines.iter().map(Text::to_string).collect::<Vec<_>>();
    let order = board.order.iter().map(|place| {
        json!({ "who": place.who.to_string(), "token": place.token.text().to_string(), "progress": place.progress.to_string() })
    });
    let party = board.party.iter().map(|hero| {
        json!({ "name": hero.name, "side": Side::Party, "panel": strings(&hero.panel.lines), "tags": strings(&hero.summary.tags) })
    });
    let foes = board.foes.iter().map(|foe| {
        let states: Vec<_> = foe.visible_states.iter().map(|state| state.1).collect();
        json!({ "name": foe.name, "side": Side::Foe, "states": states, "effects": foe.effects })
    });
    json!({
        "title": title,
        "round": board.round,
        "chase": strings(&board.track.lines()),
    "status": strings(&board.status),
        "order": order.collect::<Value>(),
        "combatants": party.chain(foes).collect::<Value>(),
        "log": strings(log),
        "waiting_for": strings(&board.awaited),
    })
}

fn subtitle(rules: &str, round: Round, fought: bool) -> Text {
    let start = Text::new().plain(rules).plain(" · ");
    if round.has_begun() {
        start.plain(round)
    } else {
        start.plain(if fought { "the fight is over" } else { "no round under way" })
    }
}

/// Words the order. Those who follow each other with nothing to tell their places apart share a line.
fn order_lines(order: &[Turn]) -> Vec<Text> {
    let is_alike =
        |a: &Turn, b: &Turn| a.token == b.token && a.progress == b.progress && a.progress != Progress::Acting;
    let line = |run: &[Turn]| {
        let Turn { token, progress, .. } = run.first()?;
        let note = Text::when(*progress != Progress::Waiting, Tone::Plain, format_args!("({progress})"));
        let token = token.text().plain(if matches!(token, Token::Points(_)) { " AP" } else { "" });
        Some(Text::join([token, Text::join(run.iter().map(|turn| turn.who.clone()), ", "), note], " "))
    };
    order.chunk_by(is_alike).filter_map(line).collect()
}

fn state(summary: Summary, panel: Panel) -> Text {
    Text::join([panel.lines, vec![panel.figure_in_words], summary.tags, panel.details].concat(), " · ")
}

fn awaited(board: &PublicBoard) -> Vec<Text> {
    if board.awaited.is_empty() && board.round.has_begun() {
        vec![Text::new().plain("The GM")]
    } else {
        board.awaited.clone()
    }
}

/// A member is one combatant's line, which others of their kind may share.
struct Member {
    name: Text,
    kind: Option<String>,
    state: Text,
}

/// Gives one line to all those of a kind who are in the same state, and a line each to the rest.
fn lines_of(mut members: Vec<Member>) -> Vec<Text> {
    let mut lines = Vec::new();
    while !members.is_empty() {
        let first = members.remove(0);
        let is_alike =
            |other: &mut Member| first.kind.is_some() && other.kind == first.kind && other.state == first.state;
        let count = 1 + members.extract_if(.., is_alike).count();
        let name = match first.kind.filter(|_| count > 1) {
            Some(kind) => Text::of(Tone::Foe, kind).plain(format_args!(" ×{count}")),
            None => first.name,
        };
        lines.push(Text::join([name, first.state], ": "));
    }
    lines
}
