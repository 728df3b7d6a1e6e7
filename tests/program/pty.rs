//! The tracker in a real terminal. Tests wait for what they expect, and never sleep.

use std::{
    fs,
    io::{Read, Write},
    process::Command,
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::home::{BINARY, Home};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, pixel_width: 0, pixel_height: 0 }
}

fn command(home: &Home, arguments: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::new(BINARY);
    command.args(arguments);
    command.env("HIGHCARD_HOME", home.path(""));
    command.cwd(home.path(""));
    command
}

impl Terminal {
    pub fn open(home: &Home, arguments: &[&str]) -> Self {
        let pair = native_pty_system().openpty(size(100, 30)).unwrap();
        let child = pair.slave.spawn_command(command(home, arguments)).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut bytes = [0; 8192];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                sender.send(bytes[..count].to_vec()).ok();
            }
        });
        Self {
            child,
            keys: pair.master.take_writer().unwrap(),
            master: pair.master,
            output,
            parser: vt100::Parser::new(30.try_into().unwrap(), 100.try_into().unwrap(), 0),
        }
    }

    pub fn text(&self) -> String {
        self.parser.screen().rows(0, 100).map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    pub fn until(&mut self, holds: impl Fn(&str) -> bool) -> &mut Self {
        while !holds(&self.text()) {
            let bytes = self
                .output
                .recv_timeout(PATIENCE)
                .unwrap_or_else(|why| panic!("{why}, with this on screen:\n{}", self.text()));
            self.parser.process(&bytes);
        }
        self
    }

    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.until(|screen| screen.contains(text))
    }

    /// The header is drawn first, so a frame that shows `text` has already said whether it is saved.
    pub fn sees_saved(&mut self, text: &str) -> &mut Self {
        self.sees(text).sees("· saved")
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let id = self.child.process_id().unwrap();
        assert!(Command::new("sh").args(["-c", &format!("kill -{name} {id}")]).status().unwrap().success());
        self
    }

    /// Waits for the program to end, and says whether it succeeded.
    pub fn ends(&mut self) -> bool {
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.parser.process(&bytes);
        }
        self.child.wait().unwrap().success()
    }

    fn is_restored(&self) -> bool {
        let screen = self.parser.screen();
        !screen.alternate_screen() && !screen.bracketed_paste() && !screen.hide_cursor()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.child.kill().ok();
        }
    }
}

fn prepared() -> Home {
    let home = Home::new();
    let script =
        "new astrabound Bridge\nadd Ana wild party toughness=5 parry=5\nadd Orc x2 toughness=5\ncards AS KS QS JS\n";
    home.stdout(&["run", "--seed", "1", "--fight", "bridge.json"], script);
    home
}

#[test]
fn a_killed_tracker_comes_back_to_the_same_question() {
    let home = prepared();
    let mut first = Terminal::open(&home, &["bridge.json"]);
    first.sees("Not started").press("n").sees("Round 1").press("71d5\r").sees("SHAKEN");
    first.press("nn").sees("Round 2").press("1d13\r").sees_saved("type a Soak roll");
    let screen = first.sees("+ add  : command  ? help\n").text();
    assert!(!first.signal("KILL").ends());

    let mut second = Terminal::open(&home, &[]);
    second.sees("Resume").press("\r").until(|now| now == screen);
    second.press("u").sees("Undid: damage Ana 13").press("uuuu").sees("Not started").press("q");
    assert!(second.ends() && second.is_restored());
    assert_eq!(home.json(&["show", "bridge.json", "--json"], "")["round"], 0);
}

#[test]
fn stopping_it_saves_the_fight_and_restores_the_terminal() {
    for stop in [
        |t: &mut Terminal| _ = t.signal("TERM"),
        |t: &mut Terminal| _ = t.signal("HUP"),
        |t: &mut Terminal| _ = t.press("\x03"),
    ] {
        let home = prepared();
        let mut terminal = Terminal::open(&home, &["bridge.json"]);
        stop(terminal.sees("Not started").press("n").sees("Round 1"));
        assert!(terminal.ends() && terminal.is_restored());
        assert_eq!(home.json(&["show", "bridge.json", "--json"], "")["round"], 1);
    }
}

#[test]
fn closing_the_terminal_ends_the_process() {
    let home = prepared();
    let pair = native_pty_system().openpty(size(80, 24)).unwrap();
    let mut child = pair.slave.spawn_command(command(&home, &["bridge.json"])).unwrap();
    pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 200]).unwrap();
    drop(pair);
    let (mut killer, (sender, ended)) = (child.clone_killer(), mpsc::channel());
    thread::spawn(move || sender.send(child.wait().unwrap()));
    let status = ended.recv_timeout(PATIENCE).inspect_err(|_| _ = killer.kill()).unwrap();
    assert_eq!(status.signal(), None);
}

#[test]
fn a_second_writer_is_turned_away() {
    let home = prepared();
    let mut terminal = Terminal::open(&home, &["bridge.json"]);
    let holder = terminal.sees("Not started").child.process_id().unwrap();
    let message = home.refusal(&["run", "--fight", "bridge.json"], "deal\n");
    assert!(message.contains(&format!("open in another highcard (process {holder})")), "{message}");
}

#[test]
fn a_failed_save_is_shown_and_tried_again() {
    let home = prepared();
    let mut terminal = Terminal::open(&home, &["bridge.json"]);
    terminal.sees("Not started");
    fs::remove_file(home.path("bridge.json")).unwrap();
    fs::create_dir(home.path("bridge.json")).unwrap();
    terminal.press("n").sees("NOT SAVED: Is a directory").press("q").sees("Press the same key again");
    fs::remove_dir(home.path("bridge.json")).unwrap();
    terminal.sees("· saved");
    assert_eq!(home.json(&["show", "bridge.json", "--json"], "")["round"], 1);
}

#[test]
fn a_small_terminal_gets_a_message_until_it_grows() {
    let home = prepared();
    let mut terminal = Terminal::open(&home, &["bridge.json"]);
    terminal.sees("Not started").master.resize(size(70, 10)).unwrap();
    terminal.sees("highcard needs 80×24").master.resize(size(100, 30)).unwrap();
    terminal.sees("Not started");
}

#[test]
fn pasted_text_never_runs_as_keys() {
    let home = prepared();
    let mut terminal = Terminal::open(&home, &["bridge.json"]);
    terminal.sees("Not started").press("\x1b[200~nnq\r\x1b[201~").sees("never runs as keys").press("q");
    assert!(terminal.ends());
    assert_eq!(home.json(&["show", "bridge.json", "--json"], "")["round"], 0);
}

#[test]
fn the_start_screen_makes_copies_renames_and_deletes() {
    let home = Home::new();
    let files = |folder| {
        let names =
            fs::read_dir(home.path(folder)).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<_> = names.filter(|name| name.ends_with(".json")).collect();
        names.sort();
        names
    };
    let mut terminal = Terminal::open(&home, &[]);
    terminal
        .sees("Samples")
        .press("n../Night raid\r")
        .sees("Nobody is here yet")
        .press("+Orc\r")
        .sees("Joining the fight: Orc");
    terminal.press("TO").sees("Resume").press("c").sees("Night raid (copy)");
    terminal.press("rDawn\r").sees("dawn.json");
    assert_eq!(files("fights"), ["dawn.json", "night-raid.json"]);
    terminal.press("d").sees("Delete Dawn?").press("ndy").sees("Moved Dawn to").press("q");
    assert!(terminal.ends());
    assert_eq!((files("fights"), files("deleted")), (vec!["night-raid.json".into()], vec!["dawn.json".into()]));

    fs::write(home.path("fights/broken.json"), "{").unwrap();
    Terminal::open(&home, &[]).sees("cannot be opened").press("\r").sees("Joining the fight: Orc").sees("party's dice");
}
