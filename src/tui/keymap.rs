//! The keys that are the same in every game. A game's own are declared with its commands.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeyAction {
    Menu,
    Down,
    Up,
    SelectActor,
    Undo,
    Redo,
    Amend,
    Settle,
    CommandLine,
    Sheet,
    Log,
    Search,
    TypeNext,
    CycleTyping,
    ToggleDeck,
    Library,
    Bring,
    Forecast,
    Recap,
    Show,
    Help,
    Fights,
    Quit,
}

pub struct Binding {
    /// The keys are written as help shows them. The key bar shows the first.
    pub keys: &'static [&'static str],
    pub action: KeyAction,
    pub label: &'static str,
    pub doc: &'static str,
    /// The rank is its place in the key bar among the game's keys, if it has one.
    pub rank: Option<u8>,
}

const fn bind(keys: &'static [&str], action: KeyAction, label: &'static str, doc: &'static str, rank: u8) -> Binding {
    Binding { keys, action, label, doc, rank: if rank == 0 { None } else { Some(rank) } }
}

pub const BINDINGS: &[Binding] = &[
    bind(
        &["Space"],
        KeyAction::Menu,
        "anything else",
        "Lists everything that can be done now, to search and choose from",
        0,
    ),
    bind(&["j", "Down"], KeyAction::Down, "down", "Selects the next combatant", 0),
    bind(&["k", "Up"], KeyAction::Up, "up", "Selects the one before", 0),
    bind(&["."], KeyAction::SelectActor, "acting", "Selects the one whose turn it is", 0),
    bind(&["u"], KeyAction::Undo, "undo", "Takes back the last step", 17),
    bind(&["Ctrl-r"], KeyAction::Redo, "redo", "Gives an undone step again", 18),
    bind(&["Ctrl-e"], KeyAction::Amend, "amend", "Changes an earlier step, and keeps all since with its dice", 41),
    bind(&["<"], KeyAction::Settle, "settle", "Gives an answer that was put off, at the step where it was owed", 0),
    bind(&["v"], KeyAction::Sheet, "sheet", "Shows the selected one's full sheet", 29),
    bind(&["l", "PgUp"], KeyAction::Log, "log", "Opens the whole log", 36),
    bind(&["/"], KeyAction::Search, "search", "Searches the log", 62),
    bind(&["="], KeyAction::TypeNext, "my dice", "Lets you type the next action's rolls; it also sends a form", 37),
    bind(
        &["T"],
        KeyAction::CycleTyping,
        "typed dice",
        "Switches whose rolls are typed: nobody's, the party's, everyone's",
        55,
    ),
    bind(&["D"], KeyAction::ToggleDeck, "real deck", "Switches asking for each card, as dealt from a real deck", 56),
    bind(
        &["L"],
        KeyAction::Library,
        "library",
        "Adds from your library or the bestiary; pasting a stat block works too",
        39,
    ),
    bind(&["*"], KeyAction::Bring, "bring", "Brings the party or the foes from another fight", 64),
    bind(&["F"], KeyAction::Forecast, "forecast", "Plays the fight out many times, to see how deadly it is", 40),
    bind(&["Y"], KeyAction::Recap, "recap", "Copies or writes a recap to post", 66),
    bind(&["@"], KeyAction::Show, "show players", "Puts this fight on the players' screen before it is dealt", 67),
    bind(&[":"], KeyAction::CommandLine, "command", "Opens the command line", 19),
    bind(&["?"], KeyAction::Help, "help", "Shows the essentials, and then every key and command", 0),
    bind(&["O"], KeyAction::Fights, "fights", "Goes to the list of fights, for another or the next fight", 80),
    bind(&["q"], KeyAction::Quit, "quit", "Quits; the fight is already saved", 38),
];

/// Names a key as it is written in [`BINDINGS`].
pub fn name(key: KeyEvent) -> String {
    match key.code {
        KeyCode::Char(' ') if typed(key).is_some() => "Space".into(),
        KeyCode::F(number) => format!("F{number}"),
        KeyCode::Char(letter) if typed(key).is_some() => letter.into(),
        KeyCode::Char(letter) if key.modifiers.contains(KeyModifiers::CONTROL) => format!("Ctrl-{letter}"),
        KeyCode::PageUp => "PgUp".into(),
        KeyCode::PageDown => "PgDn".into(),
        code => format!("{code:?}"),
    }
}

/// Gives the character that a key types. AltGr arrives as Ctrl and Alt together.
pub fn typed(key: KeyEvent) -> Option<char> {
    let chord = key.modifiers.contains(KeyModifiers::CONTROL) != key.modifiers.contains(KeyModifiers::ALT);
    key.code.as_char().filter(|letter| !chord && !letter.is_control())
}

pub fn action(name: &str) -> Option<KeyAction> {
    BINDINGS.iter().find(|binding| binding.keys.contains(&name)).map(|binding| binding.action)
}

/// Says how far a key scrolls a page of `height` lines, downwards.
pub fn scroll(key: KeyEvent, height: usize) -> Option<isize> {
    let page = height.saturating_sub(1).max(1) as isize;
    Some(match name(key).as_str() {
        "j" | "Down" => 1,
        "k" | "Up" => -1,
        "PgDn" | "Space" => page,
        "PgUp" => -page,
        "G" | "End" => isize::MAX,
        "g" | "Home" => -isize::MAX,
        _ => return None,
    })
}

/// Gives a key to a line being edited. Says whether its text changed.
pub fn edit(input: &mut tui_input::Input, key: KeyEvent) -> bool {
    let request = match typed(key) {
        Some(letter) => Some(tui_input::InputRequest::InsertChar(letter)),
        None => tui_input::backend::crossterm::to_input_request(&crossterm::event::Event::Key(key))
            .filter(|request| !matches!(request, tui_input::InputRequest::InsertChar(_))),
    };
    request.and_then(|request| input.handle(request)).is_some_and(|changed| changed.value)
}

/// Puts pasted text into a line as text, on one line and never as keys.
pub fn paste(input: &mut tui_input::Input, text: &str) {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for letter in crate::engine::printable(&words).chars().take(2000) {
        input.handle(tui_input::InputRequest::InsertChar(letter));
    }
}
