//! The shape of a command: its name, its one-line doc and its parameters.

/// A list of words that a game can offer, such as someone's skills.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Topic(pub &'static str);

/// What a parameter holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// One combatant.
    Who,
    /// One combatant, or a whole group by its name.
    Group,
    /// Combatants, separated by commas.
    Several,
    /// A weapon of the combatant named first.
    Weapon,
    /// A state of the game, or any word.
    State,
    /// A state or effect that the combatant named first has.
    HeldState,
    /// Any word, and the game can suggest some.
    Word(Topic),
    Choice(&'static [&'static str]),
    YesNo,
    Number,
    /// One die. In a form the `d` may be left out.
    Die,
    Text,
}

/// How a parameter is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// A bare word, in its place.
    Required,
    /// A bare word after the required ones.
    Optional,
    /// A key and its value, as in `key=value`.
    Keyed,
    /// A bare `key`, or `key=no`.
    Flag,
    /// A signed number such as `+2` or `-2`, any number of times.
    Modifier,
    /// A count, such as `x3`.
    Count,
    /// The rest of the line.
    Rest,
    /// Every `key=value` that is not declared.
    Others,
}

/// One parameter of a command.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Param {
    pub name: &'static str,
    pub shape: Shape,
    pub kind: Kind,
    pub doc: &'static str,
    pub in_form: bool,
}

impl Param {
    pub const fn new(shape: Shape, name: &'static str, kind: Kind, doc: &'static str) -> Self {
        Self { name, shape, kind, doc, in_form: true }
    }

    pub const fn required(name: &'static str, kind: Kind, doc: &'static str) -> Self {
        Self::new(Shape::Required, name, kind, doc)
    }

    pub const fn optional(name: &'static str, kind: Kind, doc: &'static str) -> Self {
        Self::new(Shape::Optional, name, kind, doc)
    }

    pub const fn keyed(name: &'static str, kind: Kind, doc: &'static str) -> Self {
        Self::new(Shape::Keyed, name, kind, doc)
    }

    pub const fn number(name: &'static str, doc: &'static str) -> Self {
        Self::keyed(name, Kind::Number, doc)
    }

    pub const fn flag(name: &'static str, doc: &'static str) -> Self {
        Self::new(Shape::Flag, name, Kind::YesNo, doc)
    }

    /// Declares the combatant whom the command is about.
    pub const fn who(doc: &'static str) -> Self {
        Self::required("name", Kind::Who, doc)
    }

    pub const fn weapon() -> Self {
        Self::keyed("with", Kind::Weapon, "The weapon; without it, the usual one")
    }

    pub const fn modifier() -> Self {
        Self::new(Shape::Modifier, "modifier", Kind::Number, "Any other bonus or penalty")
    }

    /// Keeps a rare parameter out of the form.
    pub const fn typed_only(self) -> Self {
        Self { in_form: false, ..self }
    }

    /// Says whether a key names this parameter. Keys ignore case, and `_` is as good as `-`.
    pub fn is_called(&self, key: &str) -> bool {
        let fold = |c: char| if c == '_' { '-' } else { c.to_ascii_lowercase() };
        self.name.chars().map(fold).eq(key.chars().map(fold))
    }

    pub fn usage(&self) -> String {
        let value = match self.kind {
            Kind::Choice(choices) => choices.join("|"),
            Kind::Number if self.shape == Shape::Keyed => "N".into(),
            Kind::Die => "DIE".into(),
            Kind::Who if self.shape == Shape::Keyed => "NAME".into(),
            Kind::Weapon => "WEAPON".into(),
            Kind::Word(Topic(topic)) if self.shape == Shape::Keyed => topic.to_uppercase(),
            Kind::Several => format!("{},…", self.name.to_uppercase()),
            _ => self.name.to_uppercase(),
        };
        match self.shape {
            Shape::Required => value,
            Shape::Optional => format!("[{value}]"),
            Shape::Keyed => format!("[{}={value}]", self.name),
            Shape::Flag => format!("[{}]", self.name),
            Shape::Modifier => "[+N]".into(),
            Shape::Count => "[xN]".into(),
            Shape::Rest => format!("[{value}…]"),
            Shape::Others => "[KEY=VALUE…]".into(),
        }
    }
}

/// How one command is written.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Spec {
    pub name: &'static str,
    pub doc: &'static str,
    pub params: Vec<Param>,
}

impl Spec {
    pub fn shaped(&self, shape: Shape) -> impl Iterator<Item = &Param> {
        self.params.iter().filter(move |param| param.shape == shape)
    }

    /// Finds the parameter that `key=…` gives.
    pub fn keyed(&self, key: &str) -> Option<&Param> {
        self.params.iter().find(|param| matches!(param.shape, Shape::Keyed | Shape::Flag) && param.is_called(key))
    }

    pub fn usage(&self) -> String {
        let mut words = vec![self.name.to_owned()];
        words.extend(self.params.iter().map(Param::usage));
        words.join(" ")
    }
}
