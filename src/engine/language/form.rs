//! A command as a form: its fields with their defaults, and the line that they add up to.

use super::{Kind, Param, Shape, Spec, complete::choices, keys::Selected, quote, words};
use crate::engine::{Combatant, Game, Id, Name, Names, Rules, Text, WeaponOf, roster::name::starts_alike};

/// What the GM has put into a form so far. Every other field follows from the fight.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Draft {
    pub spec: &'static Spec,
    pub selected: Option<Id>,
    typed: Vec<(&'static str, String)>,
}

impl Draft {
    /// Starts from an unfinished command, such as `attack Astrid`.
    pub fn new<G: Game>(game: &G, line: &str, selected: Option<Id>) -> Option<Self> {
        let (verb, args) = G::grammar().bind_line(game, &words::split(line).ok()?, line).ok()?;
        let typed = args.all().map(|arg| (arg.param.name, arg.value.clone())).collect();
        Some(Self { spec: &verb.spec, selected, typed })
    }

    /// Starts from a finished command, and leaves no field to a default. It gives none if a form would lose a part.
    pub fn whole<G: Game>(game: &G, line: &str) -> Option<Self> {
        let (verb, args) = G::grammar().bind_line(game, &words::split(line).ok()?, line).ok()?;
        let mut draft = Self::new(game, line, None)?;
        if let Some(modifier) = args.all().find(|arg| arg.param.shape == Shape::Modifier) {
            draft.set(modifier.param.name, format!("{:+}", args.modifier().ok()?));
        }
        for param in verb.spec.params.iter().filter(|param| param.in_form && args.get(param.name).is_none()) {
            draft.set(param.name, "");
        }
        let fields = form(game, &draft).fields;
        let has_field = |param: &Param| param.shape != Shape::Others && fields.iter().any(|field| field.param == param);
        (!fields.is_empty() && args.all().all(|arg| has_field(arg.param))).then_some(draft)
    }

    pub fn typed(&self, name: &str) -> Option<&str> {
        self.typed.iter().find(|(key, _)| *key == name).map(|(_, value)| value.as_str())
    }

    pub fn set(&mut self, name: &'static str, value: impl Into<String>) {
        self.typed.retain(|(key, _)| *key != name);
        self.typed.push((name, value.into()));
    }

    /// Lists the combatants that the typed fields name, in the order of the fields.
    pub fn named<G: Game>(&self, game: &G) -> Vec<Name> {
        let naming =
            self.spec.params.iter().filter(|param| matches!(param.kind, Kind::Who | Kind::Group | Kind::Several));
        let ids = naming.filter_map(|param| game.roster().pick_all(self.typed(param.name)?).ok()).flatten();
        ids.filter_map(|id| game.roster().find(id)).map(|one| one.name.clone()).collect()
    }

    pub fn lacks_required(&self) -> bool {
        self.spec.shaped(Shape::Required).any(|param| self.typed(param.name).is_none())
    }
}

/// What a field holds until the GM types in it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fill {
    Blank,
    /// The value becomes part of the command.
    Value(String),
    /// The hint shows what applies when the field is left alone.
    Hint(String),
    /// The field takes these words, and not all those of its kind. The hint is shown until one is typed.
    Among {
        words: Vec<String>,
        hint: String,
    },
    /// The field does not apply, such as range for a sword.
    Hidden,
}

impl Fill {
    /// Fills in a remembered choice, which is part of the command only if it differs from the default.
    pub fn unless_default<T: Default + PartialEq + ToString>(choice: T) -> Self {
        if choice == T::default() { Self::Hint(choice.to_string()) } else { Self::Value(choice.to_string()) }
    }

    /// Lists what an empty field could take. A bare list would look as if it were in force.
    pub fn all_off(options: impl IntoIterator<Item: ToString>) -> String {
        let options: Vec<_> = options.into_iter().map(|option| option.to_string()).collect();
        if options.is_empty() { String::new() } else { format!("off: {}", options.join(", ")) }
    }
}

/// A form part of the way through being filled, from its first field on.
pub struct Filling<'a, G: Rules> {
    pub game: &'a G,
    /// The combatant whom the command is about.
    pub who: Selected<'a, G>,
    pub selected: Selected<'a, G>,
    draft: &'a Draft,
    fields: Vec<FormField>,
}

impl<'a, G: Game> Filling<'a, G> {
    /// Gives the value of an earlier field.
    pub fn value(&self, name: &str) -> Option<&str> {
        self.fields
            .iter()
            .find(|field| field.param.name == name)
            .map(|field| field.value.as_str())
            .filter(|v| !v.is_empty())
    }

    /// Says whether the GM has typed something in a field, earlier or later.
    pub fn typed(&self, name: &str) -> bool {
        self.draft.typed(name).is_some_and(|value| !value.is_empty())
    }

    /// Finds the weapon in the `with` field, or else the usual one.
    pub fn weapon(&self) -> Option<&'a WeaponOf<G>> {
        let weapons = &self.who?.weapons;
        let pick = |typed| Name::pick(typed, "weapon", weapons.iter().map(|weapon| (&weapon.name, weapon))).ok();
        self.value("with").map_or(weapons.first(), pick)
    }

    pub fn combatant(&self, name: &str) -> Option<&'a Combatant<G::Stats>> {
        self.game.roster().meant(self.value(name)?)
    }

    pub fn first_choice(&self, param: &Param) -> Fill {
        choices(self.game, param, self.who).into_iter().next().map_or(Fill::Blank, Fill::Value)
    }

    /// Suggests the opponent selected, or else the one last attacked, or else the first still standing.
    pub fn likely_target(&self) -> Fill {
        let Some(who) = self.who else { return Fill::Blank };
        let roster = self.game.roster();
        let last = who.last_attack.as_ref().and_then(|last| roster.find(last.target));
        let mut likely = self.selected.into_iter().chain(last).chain(roster.iter());
        let target = likely.find(|other| other.side != who.side && other.is_standing());
        target.map_or(Fill::Blank, |target| Fill::Value(target.name.to_string()))
    }

    /// Suggests the weapon in hand, where there is a choice.
    pub fn likely_weapon(&self) -> Fill {
        match self.who.and_then(|who| Some((who.in_hand()?, who.weapons.first()?))) {
            Some((held, usual)) if held.name == usual.name => Fill::Hint(held.name.to_string()),
            Some((held, _)) => Fill::Value(held.name.to_string()),
            None => Fill::Hint("unarmed; w adds a weapon".into()),
        }
    }

    /// Writes the command that the fields so far add up to.
    pub(super) fn line(&self) -> String {
        let mut line = self.draft.spec.name.to_owned();
        for FormField { param, value, choices, .. } in &self.fields {
            let name = param.name;
            let value = value.trim();
            let numeric = value.starts_with(|c: char| c.is_ascii_digit());
            let word = match (param.shape, param.kind) {
                (Shape::Required, _) if value.is_empty() => break,
                _ if value.is_empty() => continue,
                (Shape::Others, _) => keyed_pairs(value).unwrap_or_else(|| value.to_owned()),
                (Shape::Count, _) if value == "1" => continue,
                (Shape::Count, _) => quote(&format!("x{value}")).into(),
                (Shape::Modifier, _) if numeric => quote(&format!("+{value}")).into(),
                (Shape::Flag, _) if value == "yes" => name.to_owned(),
                (Shape::Keyed, Kind::Die) if numeric => format!("{name}={}", quote(&format!("d{value}"))),
                (shape, kind) => {
                    let whole = match kind {
                        Kind::Who | Kind::Several => self.game.roster().meant(value).map(|one| &*one.name),
                        Kind::Choice(_) | Kind::YesNo | Kind::Word(_) | Kind::State => only_fit(value, choices),
                        _ => None,
                    };
                    let value = quote(whole.unwrap_or(value));
                    if matches!(shape, Shape::Keyed | Shape::Flag) { format!("{name}={value}") } else { value.into() }
                }
            };
            line.extend([" ", &word]);
        }
        line
    }

    /// Words what a few typed letters or digits stand for.
    fn meaning(&self, param: &Param, value: &str, choices: &[String]) -> Text {
        if value.is_empty() {
            return Text::new();
        }
        let roster = self.game.roster();
        let meant = match param.kind {
            Kind::Who => roster.meant(value).map(Combatant::styled_name).unwrap_or_default(),
            Kind::Group | Kind::Several => roster.names(&roster.pick_all(value).unwrap_or_default()),

            Kind::Choice(_) | Kind::Word(_) | Kind::State => Text::new().plain(only_fit(value, choices).unwrap_or("")),
            _ => Text::new(),
        };
        if meant.to_string().eq_ignore_ascii_case(value) { Text::new() } else { meant }
    }
}

/// Turns `focus d10, stealth d8`, as a sheet has it, into `focus=d10 stealth=d8`.
fn keyed_pairs(text: &str) -> Option<String> {
    let words: Vec<_> = text.split([' ', ',', '=']).filter(|word| !word.is_empty()).collect();
    let (pairs, []) = words.as_chunks() else { return None };
    Some(pairs.iter().map(|[key, value]| format!("{key}={value}")).collect::<Vec<_>>().join(" "))
}

/// Finds the one choice that starts with what was typed. If none does, a later word counts, as `slam` in `Force Slam`.
fn only_fit<'a>(typed: &str, choices: &'a [String]) -> Option<&'a str> {
    let starts = |text: &str| !typed.is_empty() && starts_alike(text, typed);
    let mut fits: Vec<_> = choices.iter().filter(|choice| starts(choice)).collect();
    if fits.is_empty() {
        fits.extend(choices.iter().filter(|choice| choice.split(' ').any(starts)));
    }
    if let [only] = fits.as_slice() { Some(only) } else { None }
}

/// A form as it is shown, with every default filled in.
#[derive(Debug, Clone, PartialEq)]
pub struct Form {
    pub fields: Vec<FormField>,
    /// The command that submitting gives.
    pub line: String,
    /// Whom it is aimed at.
    pub targets: Vec<Id>,
    /// It is an attack on the attacker's own side, which is allowed but is usually a slip.
    pub is_friendly_fire: bool,
}

impl Form {
    /// Finds the first required field that is empty.
    pub fn lacking(&self) -> Option<&FormField> {
        self.fields.iter().find(|field| field.param.shape == Shape::Required && field.value.trim().is_empty())
    }
}

impl FormField {
    /// Gives the value, or what applies without one.
    pub fn shown(&self) -> &str {
        if self.value.is_empty() { &self.hint } else { &self.value }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct FormField {
    pub param: &'static Param,
    pub value: String,
    /// The text that is shown while the value is empty.
    pub hint: String,
    /// What the value stands for, where that is not plain.
    pub meaning: Text,
    pub choices: Vec<String>,
}

/// Fills a draft's other fields from the fight, and works out its command.
pub fn form<G: Game>(game: &G, draft: &Draft) -> Form {
    let selected = draft.selected.and_then(|id| game.roster().find(id));
    let mut filling = Filling { game, who: None, selected, draft, fields: Vec::new() };
    let fill = G::grammar().verb(draft.spec.name).map(|verb| verb.fill);
    for param in &draft.spec.params {
        let typed = draft.typed(param.name).map(str::to_owned);
        let mut among = None;
        let (value, hint) = match fill.map_or(Fill::Blank, |fill| fill(&filling, param)) {
            _ if !param.in_form && typed.is_none() => continue,
            Fill::Hidden => continue,
            Fill::Blank => (typed.unwrap_or_default(), String::new()),
            Fill::Value(value) => (typed.unwrap_or(value), String::new()),
            Fill::Hint(hint) => (typed.unwrap_or_default(), hint),
            Fill::Among { words, hint } => {
                among = Some(words);
                (typed.unwrap_or_default(), hint)
            }
        };
        if param.name == "name" && param.kind != Kind::Text {
            filling.who = game.roster().pick_all(&value).ok().and_then(|all| game.roster().find(*all.first()?));
        }
        let choices = among.unwrap_or_else(|| choices(game, param, filling.who));
        let meaning = filling.meaning(param, &value, &choices);
        filling.fields.push(FormField { param, value, hint, meaning, choices });
    }
    let aimed_at = filling.value("target").or(filling.value("on"));
    let targets = aimed_at.and_then(|named| game.roster().pick_all(named).ok()).unwrap_or_default();
    let attacker = filling.who.filter(|_| ["attack", "mob"].contains(&draft.spec.name));
    let is_friendly_fire = attacker.is_some_and(|one| targets.iter().any(|&id| game.roster().side(id) == one.side));
    Form { line: filling.line(), targets, is_friendly_fire, fields: filling.fields }
}
