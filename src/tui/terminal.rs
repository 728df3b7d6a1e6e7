//! Taking over the terminal, and giving it back whatever happens.

use std::{
    io::{self, BufWriter, IsTerminal, Stdout},
    sync::mpsc::Sender,
    thread,
    time::Duration,
};

use anyhow::{Result, bail};
use crossterm::{
    clipboard::CopyToClipboard,
    cursor,
    event::{self, DisableBracketedPaste, EnableBracketedPaste},
    execute,
    terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen},
};
use ratatui::{Frame, Terminal, TerminalOptions, Viewport, backend::CrosstermBackend, buffer::Cell, layout::Rect};

use super::{Message, fault, input};

pub struct Screen {
    /// The terminal is never dropped: ratatui's own clean-up prints when it fails, which panics on a dead terminal.
    terminal: std::mem::ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    /// These are the cells of the last whole frame.
    shown: Vec<Cell>,
}

impl Screen {
    /// Takes over the terminal. Input and signals arrive through `sender` from now on.
    pub fn enter(sender: Sender<Message>) -> Result<Self> {
        if !io::stdout().is_terminal() {
            bail!("this needs a terminal; `highcard run`, `show` and `export` work without one");
        }
        fault::prepare();
        forward_signals(sender.clone())?;
        let mut screen = Self { terminal: Self::canvas()?, shown: Vec::new() };
        take_over()?;
        // crossterm listens for resizes from its first poll on, which must come before the first frame.
        event::poll(Duration::ZERO)?;
        screen.measure()?;
        thread::spawn(move || {
            input::forward(&sender).ok();
            sender.send(Message::Stop).ok();
        });
        Ok(screen)
    }

    fn canvas() -> io::Result<std::mem::ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>> {
        // One write a frame, so that no half-drawn one is seen.
        let out = BufWriter::with_capacity(1 << 16, io::stdout());
        let (width, height) = terminal::size()?;
        let options = TerminalOptions { viewport: Viewport::Fixed(Rect::new(0, 0, width, height)) };
        Terminal::with_options(CrosstermBackend::new(out), options).map(std::mem::ManuallyDrop::new)
    }

    /// Takes the terminal's size again. Asking for it before every frame would be a twentieth of a key's time.
    pub fn measure(&mut self) -> io::Result<()> {
        let area = self.terminal.size()?.into();
        if area == self.terminal.get_frame().area() { Ok(()) } else { self.terminal.resize(area) }
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        let drawn = self.terminal.draw(draw)?.buffer;
        self.shown.clone_from(&drawn.content);
        Ok(())
    }

    /// Draws over the last frame.
    pub fn touch_up(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.terminal.current_buffer_mut().content.clone_from(&self.shown);
        self.terminal.draw(draw).map(drop)
    }

    /// Clears the screen, so that the next frame is drawn whole.
    pub fn clear(&mut self) -> io::Result<()> {
        self.measure()?;
        execute!(io::stdout(), Clear(ClearType::All))?;
        self.terminal.swap_buffers();
        Ok(())
    }

    /// Copies text to the clipboard by OSC 52, which a terminal may ignore without a word.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }

    pub fn retake(&mut self) -> io::Result<()> {
        // crossterm would take raw mode to be on still.
        terminal::disable_raw_mode()?;
        take_over()?;
        self.clear()
    }

    /// Suspends the process. In raw mode Ctrl-Z is an ordinary key, so the process must stop itself.
    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        {
            give_back();
            signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
            take_over()?;
        }
        self.clear()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen)?;
    // Where a console lacks this, a paste is known by its speed.
    execute!(io::stdout(), EnableBracketedPaste).ok();
    Ok(())
}

/// Restores the terminal. Each step is tried even if the one before fails.
pub fn give_back() {
    execute!(io::stdout(), DisableBracketedPaste).ok();
    execute!(io::stdout(), LeaveAlternateScreen, cursor::Show).ok();
    terminal::disable_raw_mode().ok();
}

#[cfg(unix)]
fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || {
        signals
            .forever()
            .try_for_each(|signal| sender.send(if signal == SIGCONT { Message::Resumed } else { Message::Stop }))
    });
    Ok(())
}

/// Windows ends a process as soon as its handler for a closed console returns. Tokio's never returns, which leaves a
/// few seconds for the last save.
#[cfg(windows)]
fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    use std::task::Poll;

    use tokio::signal::windows::{ctrl_break, ctrl_close};
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let (mut closed, mut broken) = runtime.block_on(async { io::Result::Ok((ctrl_close()?, ctrl_break()?)) })?;
    thread::spawn(move || {
        runtime.block_on(std::future::poll_fn(|waker| match closed.poll_recv(waker) {
            Poll::Pending => broken.poll_recv(waker),
            ready => ready,
        }));
        sender.send(Message::Stop)
    });
    Ok(())
}
