//! Filling in a form.

use crossterm::event::{KeyCode, KeyEvent};
use tui_input::Input;

use super::{Mode, Tracker, around};
use crate::{
    engine::{
        View,
        language::{Draft, Form, FormField, Kind, Param, Shape},
    },
    tui::keymap,
};

const NEAR_FIELDS: usize = 3;

pub struct OpenForm {
    pub title: &'static str,
    pub draft: Draft,
    /// The focus is the name of the field with the cursor. Others come and go around it.
    focus: &'static str,
    pub input: Input,
    /// Nothing has been typed since the cursor came, so the first key replaces the value.
    pub untouched: bool,
    /// The next key is a field's letter.
    pub jumping: bool,
    /// The fields were filled from a step that the GM has just undone.
    pub is_undone: bool,
}

impl OpenForm {
    /// Opens a form. The cursor starts at the first field that the key did not already fill.
    pub fn new(title: &'static str, form: &Form, draft: Draft) -> Self {
        let first_open = form.fields.iter().position(|field| draft.typed(field.param.name).is_none());
        let mut open = Self {
            title,
            draft,
            focus: "",
            input: Input::default(),
            untouched: true,
            jumping: false,
            is_undone: false,
        };
        open.focus_on(form.fields.get(first_open.unwrap_or(0)));
        open
    }

    /// Puts an undone step of the same command in the form. The cursor stays in its field.
    pub fn holding_undone(mut self, draft: Draft, view: &dyn View) -> Self {
        let form = view.form(&draft);
        self.draft = draft;
        self.is_undone = true;
        self.focus_on(form.fields.get(self.focused(&form)));
        self
    }

    /// Moves the cursor to the field whose help has a word, or else to a power's targets. It stays where it is if a
    /// field must be filled first.
    pub fn seek(&mut self, word: Option<&str>, form: &Form) {
        let has_word = |field: &&FormField| word.is_some_and(|word| field.param.doc.split(' ').any(|own| own == word));
        let field = form.fields.iter().find(has_word).or(form.fields.iter().find(|field| field.param.name == "on"));
        self.focus_on(field.filter(|_| !self.draft.lacks_required()));
    }

    /// Moves the cursor past the first field, which says whom the command is about.
    pub fn past_first(mut self, view: &dyn View) -> Self {
        self.focus_on(view.form(&self.draft).fields.get(1));
        self
    }

    /// Takes a key that neither sends the form nor leaves it.
    pub fn edit_key(&mut self, key: KeyEvent, form: &Form) {
        let at = self.focused(form);
        match key.code {
            _ if std::mem::take(&mut self.jumping) => self.jump(key, form),
            KeyCode::Char(';') if form.fields.get(at).is_some_and(is_replaced_by_typing) => self.jumping = true,
            KeyCode::Tab | KeyCode::Down => self.focus_on(form.fields.get(around(at, 1, form.fields.len()))),
            KeyCode::BackTab | KeyCode::Up => self.focus_on(form.fields.get(around(at, -1, form.fields.len()))),
            _ => {
                if let Some(field) = form.fields.get(at) {
                    self.key(key, field);
                }
            }
        }
    }

    pub fn focused(&self, form: &Form) -> usize {
        form.fields.iter().position(|field| field.param.name == self.focus).unwrap_or(0)
    }

    /// Says whether the form is about to roll dice, so that `=` can send it.
    pub fn may_roll(&self) -> bool {
        let takes_dice = |param: &Param| param.kind == Kind::Text && ["amount", "dice"].contains(&param.name);
        self.draft.spec.params.iter().any(|param| param.shape == Shape::Modifier || takes_dice(param))
    }

    /// Gives each field a letter of its name that jumps to it. The first few are a Tab away, so they choose last.
    pub fn letters(&self) -> Vec<(&'static str, char)> {
        let (near, far) = self.draft.spec.params.split_at(NEAR_FIELDS.min(self.draft.spec.params.len()));
        let mut letters = Vec::new();
        for name in far.iter().chain(near).filter(|param| param.in_form).map(|param| param.name) {
            let word = name.rsplit('.').next().unwrap_or(name);
            let free = |letter: &char| letter.is_alphabetic() && letters.iter().all(|(_, taken)| taken != letter);
            letters.extend(word.chars().chain(word.to_uppercase().chars()).find(free).map(|letter| (name, letter)));
        }
        letters
    }

    /// Moves to the field whose letter was pressed. A box that is jumped to is ticked too.
    fn jump(&mut self, key: KeyEvent, form: &Form) {
        let meant = self.letters().into_iter().find(|&(_, letter)| Some(letter) == keymap::typed(key));
        let field = meant.and_then(|(name, _)| form.fields.iter().find(|field| field.param.name == name));
        self.focus_on(field);
        if let Some(field) = field.filter(|field| field.param.kind == Kind::YesNo) {
            self.toggle(field);
        }
    }

    fn toggle(&mut self, field: &FormField) {
        self.choose(if field.shown() == "yes" { "no" } else { "yes" });
    }

    fn focus_on(&mut self, field: Option<&FormField>) {
        if let Some(field) = field {
            self.focus = field.param.name;
            self.input = Input::new(field.value.clone());
            self.untouched = true;
        }
    }

    fn choose(&mut self, value: impl Into<String>) {
        self.input = Input::new(value.into());
        self.untouched = true;
        self.draft.set(self.focus, self.input.value());
    }

    fn edit(&mut self, replaces: bool, change: impl FnOnce(&mut Input)) {
        if std::mem::take(&mut self.untouched) && replaces {
            self.input.reset();
        }
        change(&mut self.input);
        self.draft.set(self.focus, self.input.value());
    }

    pub fn paste(&mut self, text: &str, view: &dyn View) {
        let form = view.form(&self.draft);
        let replaces = form.fields.get(self.focused(&form)).is_some_and(is_replaced_by_typing);
        self.edit(replaces, |input| keymap::paste(input, text));
    }

    fn key(&mut self, key: KeyEvent, field: &FormField) {
        let by = if key.code == KeyCode::Left { -1 } else { 1 };
        match (key.code, field.param.kind) {
            (KeyCode::Char('y'), Kind::YesNo) => self.choose("yes"),
            (KeyCode::Char('n'), Kind::YesNo) => self.choose("no"),
            (KeyCode::Char(' ') | KeyCode::Left | KeyCode::Right, Kind::YesNo) => self.toggle(field),
            (_, Kind::YesNo) => {}
            (KeyCode::Left | KeyCode::Right, Kind::Number) => {
                let number = field.shown().trim_end_matches('?').parse::<i16>().unwrap_or(0);
                self.choose(number.saturating_add(by).to_string());
            }
            (KeyCode::Left | KeyCode::Right, _) if !field.choices.is_empty() => {
                let meant = [field.meaning.to_string(), field.shown().trim_end_matches('?').to_owned()];
                let at =
                    field.choices.iter().position(|choice| meant.iter().any(|word| word.eq_ignore_ascii_case(choice)));
                let next = at.map_or(0, |at| around(at, by.into(), field.choices.len()));
                if let Some(choice) = field.choices.get(next) {
                    self.choose(choice);
                }
            }
            // A comma adds to a list instead of replacing it.
            (KeyCode::Char(','), Kind::Several | Kind::Word(_)) => {
                self.edit(false, |input| _ = keymap::edit(input, key))
            }
            (code, _) => {
                let replaces =
                    (code == KeyCode::Backspace || keymap::typed(key).is_some()) && is_replaced_by_typing(field);
                self.edit(replaces, |input| _ = keymap::edit(input, key));
            }
        }
    }
}

/// Says whether typing replaces a field's value. A note is amended, and anything shorter is typed afresh.
fn is_replaced_by_typing(field: &FormField) -> bool {
    !matches!(field.param.shape, Shape::Rest | Shape::Others)
}

impl Tracker {
    pub(super) fn form_key(&mut self, mut open: OpenForm, key: KeyEvent) {
        let form = self.form(&open.draft);
        let typed_dice =
            keymap::typed(key) == Some('=') && (open.may_roll() || self.session.encounter().leads_to_roll(&form.line));
        match key.code {
            _ if open.jumping => open.edit_key(key, &form),
            KeyCode::Esc => return,
            code if code == KeyCode::Enter || typed_dice => match form.lacking() {
                Some(lacking) => open.focus_on(Some(lacking)),
                None if self.submit(&form, typed_dice) => return,
                None => {}
            },
            _ => open.edit_key(key, &form),
        }
        self.mode = Mode::Form(open);
    }

    /// Gives the form's command, and says whether it was accepted.
    fn submit(&mut self, form: &Form, typed_dice: bool) -> bool {
        let selected = self.selected;
        let typing = self.typing_now;
        // The target's panel is the one about to change.
        self.selected = form.targets.first().copied().or(selected);
        self.typing_now |= typed_dice;
        let given = self.give(&form.line);
        if let Err(refusal) = &given {
            self.selected = selected;
            self.typing_now = typing;
            self.complain(refusal);
        }
        given.is_ok()
    }
}
