//! Any game, seen without its types. This is all that the screen knows of the rules.

use serde_json::{Map, Value};

use super::report;
use crate::engine::{
    Autoplay, CombatantInfo, Game, Id, Log, Name, Names, Odds, Panel, Present, Procedure, Profile, Prompt, Prompts,
    Question, QuestionKind, Round, RuleSet, Rules, Section, Side, Slot, Stats, Summary, Text, Tone, Track, Turn,
    abilities, is_fatal, language,
    language::{Completion, Draft, Form, Spec},
    players::{Audience, PublicBoard},
    sort_short, step_to_roll,
};

/// A key, and what it would do now.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Shortcut {
    pub key: char,
    pub label: &'static str,
    pub spec: &'static Spec,
    pub doc: &'static str,
    pub form: bool,
    pub rank: u8,
    pub aside: bool,
    /// It is about the one acting, and anyone could do the same.
    pub anyones: bool,
    /// The command or the start of one, or else what the key needs before it applies.
    pub line: Result<String, &'static str>,
}

/// What the floors above can ask of a fight, whichever game it is.
pub trait View {
    fn rule_set(&self) -> RuleSet;
    fn round(&self) -> Round;
    fn fought(&self) -> bool;
    /// Lists the flags that usually set a hero apart, such as `wild`.
    fn hero_flags(&self) -> &'static [&'static str];
    /// Says how a forecast plays this game.
    fn habits(&self) -> &'static str;
    /// Says why a forecast cannot play the fight as it stands, if it cannot.
    fn unplayable(&self) -> Option<&'static str>;
    /// Gives the command that a fight starts with, if it is begun in the tracker.
    fn usual_options(&self) -> Option<&'static str>;
    fn is_state(&self, word: &str) -> bool;
    fn profile(&self, name: &str) -> crate::engine::Result<Profile>;
    fn names(&self) -> &dyn Names;
    fn combatants(&self) -> Vec<CombatantInfo>;
    fn status(&self) -> Vec<Text>;
    fn queue(&self) -> Vec<Slot>;
    fn track(&self) -> Track;
    fn actor(&self) -> Option<Id> {
        self.actor_preferring(None)
    }
    /// Picks who should act next of those whose turn it is. That is `preferred`, if they are as ready as any.
    fn actor_preferring(&self, preferred: Option<Id>) -> Option<Id>;
    /// Words what those acting would give up if their turn ended now, when the GM may not know it.
    fn forgone(&self) -> Option<String>;
    fn summary(&self, who: Id) -> Summary;
    fn panel(&self, who: Id) -> Panel;
    fn sheet(&self, who: Id) -> Vec<Section>;
    fn turn(&self, who: Id) -> Turn;
    /// Lists someone's abilities that a forecast leaves out, wholly or in part.
    fn left_out(&self, who: Id) -> Vec<Name>;
    /// Works out the chances of a command's first roll, if `who` makes it, or says why it would be refused.
    fn odds_of(&self, line: &str, who: Id) -> crate::engine::Result<Option<Odds>>;
    fn question(&self) -> Option<Question>;
    fn prompt(&self) -> Option<Prompt>;
    /// Words the open question without its odds, which is quicker when only its keys are wanted.
    fn prompt_without_odds(&self) -> Option<Prompt>;
    fn report(&self) -> Map<String, Value>;
    fn board(&self) -> PublicBoard;
    fn audience(&self) -> Audience;

    fn specs(&self) -> Vec<&'static Spec>;
    /// Lists the commands that have no key, and are no answer to a question.
    fn keyless(&self) -> Vec<&'static Spec>;
    /// Lists every key, by rank.
    fn shortcuts(&self, selected: Option<Id>) -> Vec<Shortcut>;
    fn complete(&self, line: &str) -> Completion;
    fn draft(&self, line: &str, selected: Option<Id>) -> Option<Draft>;
    /// Drafts a finished command just as it is, if a form can hold all of it.
    fn whole_draft(&self, line: &str) -> Option<Draft>;
    fn form(&self, draft: &Draft) -> Form;
}

impl<G: Game> View for G {
    fn rule_set(&self) -> RuleSet {
        Rules::rule_set(self)
    }

    fn round(&self) -> Round {
        self.table().round
    }

    fn fought(&self) -> bool {
        self.table().fought
    }

    fn hero_flags(&self) -> &'static [&'static str] {
        G::Stats::usual_flags(Side::Party)
    }

    fn habits(&self) -> &'static str {
        G::HABITS
    }

    fn unplayable(&self) -> Option<&'static str> {
        Autoplay::unplayable(self)
    }

    fn usual_options(&self) -> Option<&'static str> {
        G::USUAL_OPTIONS
    }

    fn is_state(&self, word: &str) -> bool {
        G::state_named(word).is_some()
    }

    fn profile(&self, name: &str) -> crate::engine::Result<Profile> {
        let first = self.roster().pick_all(name)?.first().and_then(|&id| self.roster().find(id));
        Ok(G::grammar().profile(self, first.map_or_else(|| self.roster().pick(name), Ok)?))
    }

    fn names(&self) -> &dyn Names {
        self.roster()
    }

    fn combatants(&self) -> Vec<CombatantInfo> {
        let combatants = self.roster().iter().map(|one| CombatantInfo {
            id: one.id,
            label: one.label,
            name: one.name.clone(),
            side: one.side,
            group: one.group.clone(),
            standing: one.is_standing(),
            out: one.stats.is_out(),
            hidden: one.hidden,
            armed: !one.weapons.is_empty(),
            guessed: G::is_guessed(one),
            note: one.note.clone(),
        });
        combatants.collect()
    }

    fn status(&self) -> Vec<Text> {
        Present::status(self)
    }

    fn track(&self) -> Track {
        Present::track(self, &|who| Some(self.roster().names(who)))
    }

    fn queue(&self) -> Vec<Slot> {
        Present::queue(self)
    }

    fn actor_preferring(&self, preferred: Option<Id>) -> Option<Id> {
        Present::actor(self, preferred)
    }

    fn forgone(&self) -> Option<String> {
        Present::forgone(self)
    }

    fn summary(&self, who: Id) -> Summary {
        let Some(one) = self.roster().find(who) else { return Summary::default() };
        let mut summary = Present::summary(self, one);
        let flags = [(one.away, "away"), (one.hidden, "hidden")];
        summary.tags.extend(flags.iter().filter(|(on, _)| *on).map(|(_, word)| Text::of(Tone::Dim, word)));
        summary
    }

    fn panel(&self, who: Id) -> Panel {
        let Some(one) = self.roster().find(who) else { return Panel::default() };
        let mut panel = Present::panel(self, one).tidied();
        panel.details.extend(one.alias.iter().map(|alias| Text::of(Tone::Dim, format_args!("known as {alias}"))));
        panel
    }

    fn sheet(&self, who: Id) -> Vec<Section> {
        let Some(one) = self.roster().find(who) else { return Vec::new() };
        let mut sheet = Present::sheet(self, one);
        let tags = View::summary(self, who).tags;
        let details = View::panel(self, who).details;
        sheet.push(Section::new("Now", [Text::join(tags, ", ")].into_iter().chain(details)));
        sheet.push(Section::new("Note", one.note.iter().map(|note| Text::new().plain(note))));
        sheet.retain(|section| !section.lines.is_empty());
        sheet
    }

    fn turn(&self, who: Id) -> Turn {
        let Some(one) = self.roster().find(who) else { return Turn::default() };
        let Turn { mut capabilities, mut reminders, hand, .. } = Present::turn(self, one);
        reminders.extend(one.note.iter().map(|note| Text::reminder(true, "Note", note)));
        let mut unlisted: Vec<_> = one.stats.abilities().into_iter().flat_map(|list| list.iter()).collect();
        unlisted.retain(|held| capabilities.iter().all(|capability| capability.name != held.title));
        reminders.extend(abilities::reminders(&unlisted));
        reminders.retain(|reminder| !reminder.is_empty());
        if !one.is_standing() {
            capabilities.clear();
        }
        Turn { capabilities, reminders, hand, applied: abilities::applied(&unlisted) }
    }

    fn left_out(&self, who: Id) -> Vec<Name> {
        self.roster().find(who).map(|one| Autoplay::left_out(self, one)).unwrap_or_default()
    }

    fn odds_of(&self, line: &str, who: Id) -> crate::engine::Result<Option<Odds>> {
        let mut trial = self.clone();
        step_to_roll(&mut trial, G::grammar().parse(self, line)?, &mut Log::default())?;
        let roller = trial.agenda().asking().and_then(|ask| G::cause(ask).by.or(Some(trial.describe(ask).about)));
        Ok(trial.open_odds().filter(|_| roller == Some(who)))
    }

    fn question(&self) -> Option<Question> {
        Procedure::question(self)
    }

    fn prompt(&self) -> Option<Prompt> {
        let mut prompt = self.prompt_without_odds()?;
        let is_roll = Procedure::question(self).is_some_and(|question| matches!(question.kind, QuestionKind::Roll(_)));
        prompt.odds =
            self.open_odds().map(|odds| odds.text(if is_roll { "Odds" } else { "If you try" })).unwrap_or_default();
        Some(prompt)
    }

    fn prompt_without_odds(&self) -> Option<Prompt> {
        if let Some(toss) = self.agenda().toss() {
            return Some(toss.prompt());
        }
        match self.agenda().unknown() {
            Some(unknown) => unknown.prompt(self),
            None => {
                let prompt = Prompts::prompt(self, self.agenda().asking()?).ok()?;
                Some(if is_fatal(self) { prompt.fatal() } else { prompt })
            }
        }
    }

    fn report(&self) -> Map<String, Value> {
        report::report(self)
    }

    fn board(&self) -> PublicBoard {
        PublicBoard::of(self)
    }

    fn audience(&self) -> Audience {
        Audience::of(self.roster())
    }

    fn specs(&self) -> Vec<&'static Spec> {
        G::grammar().specs().collect()
    }

    fn keyless(&self) -> Vec<&'static Spec> {
        G::grammar().keyless().collect()
    }

    fn shortcuts(&self, selected: Option<Id>) -> Vec<Shortcut> {
        let selected = selected.and_then(|id| self.roster().find(id));
        let bound = G::grammar().verbs.iter().flat_map(|verb| verb.keys.iter().map(move |key| (&verb.spec, key)));
        let mut all: Vec<_> = bound
            .map(|(spec, key)| {
                let line = (key.offer)(self, selected)
                    .map(|rest| [spec.name, &rest].join(if rest.is_empty() { "" } else { " " }));
                let rank = if self.table().round.has_begun() { key.rank } else { key.early_rank };

                Shortcut {
                    key: key.key,
                    label: key.label,
                    spec,
                    doc: key.doc.unwrap_or(spec.doc),
                    form: key.form,
                    rank,
                    aside: key.aside,
                    anyones: key.anyones,
                    line: line.ok_or(key.needs),
                }
            })
            .collect();
        sort_short(&mut all, |shortcut| shortcut.rank);
        all
    }

    fn complete(&self, line: &str) -> Completion {
        language::complete(self, line)
    }

    fn draft(&self, line: &str, selected: Option<Id>) -> Option<Draft> {
        Draft::new(self, line, selected)
    }

    fn whole_draft(&self, line: &str) -> Option<Draft> {
        Draft::whole(self, line)
    }

    fn form(&self, draft: &Draft) -> Form {
        language::form(self, draft)
    }
}
