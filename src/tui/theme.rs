//! How tones look. Only the terminal's own 16 colours are used, so light and dark both read.

use ratatui::{
    buffer::Buffer,
    style::{Color, Style},
    text::{Line, Span},
};
use strum::EnumCount;

use crate::{
    engine::{Text, Tone},
    store::{Looks, TerminalColour},
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Theme {
    pub colour: bool,
    pub ascii: bool,
    /// These are the GM's own colours, by tone.
    own: [Option<TerminalColour>; Tone::COUNT],
}

impl Theme {
    pub fn new(looks: &Looks) -> Self {
        let mut own = [None; Tone::COUNT];
        for (&tone, &colour) in &looks.colours {
            if let Some(own) = own.get_mut(tone as usize) {
                *own = Some(colour);
            }
        }
        Self { colour: !looks.no_colour, ascii: looks.ascii, own }
    }

    /// Puts `NO_COLOR` and `--ascii` on top of the settings.
    pub fn overridden(self, ascii: bool) -> Self {
        let colour = self.colour && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Self { colour, ascii: self.ascii || ascii, ..self }
    }

    pub fn style(self, tone: Tone) -> Style {
        let own = self.own.get(tone as usize).copied().flatten().filter(|_| self.colour);
        match own.map(|colour| (colour as u8).checked_sub(1).map_or(Color::Reset, Color::Indexed)) {
            Some(colour) if tone == Tone::Alert => self.usual_style(tone).bg(colour),
            Some(colour) => self.usual_style(tone).fg(colour),
            None => self.usual_style(tone),
        }
    }

    /// Gives a tone's built-in style. Without colour no cell may have one, or crossterm drops its bold and reverse
    /// too.
    fn usual_style(self, tone: Tone) -> Style {
        let plain = Style::new();
        match (tone, self.colour) {
            (Tone::Plain, _) | (Tone::Dim | Tone::Party | Tone::Foe, false) => plain,
            (Tone::Selected, _) => plain.bold().reversed(),
            (Tone::Bad | Tone::Alert, false) => plain.bold().underlined(),
            (Tone::Warn, false) => plain.underlined(),
            (Tone::Strong | Tone::BlackCard, _) | (_, false) => plain.bold(),
            (Tone::Dim, true) => plain.fg(Color::DarkGray),
            (Tone::Good, true) => plain.fg(Color::Green),
            // Yellow letters cannot be read on a light background.
            (Tone::Warn, true) => plain.fg(Color::LightRed),
            (Tone::Alert, true) => plain.fg(Color::Black).bg(Color::Yellow),
            (Tone::Bad | Tone::RedCard, true) => plain.fg(Color::Red).bold(),
            (Tone::Accent, true) => plain.fg(Color::Cyan).bold(),
            (Tone::Party, true) => plain.fg(Color::LightBlue).bold(),
            (Tone::Foe, true) => plain.fg(Color::Magenta).bold(),
        }
    }

    /// Gives the style of a playing card's face.
    pub fn card(self, red: bool) -> Style {
        match self.colour {
            true => Style::new().bg(Color::Gray).fg(if red { Color::Red } else { Color::Black }),
            false => Style::new().reversed(),
        }
    }

    pub fn line(self, text: &Text) -> Line<'static> {
        text.spans().iter().map(|span| Span::styled(span.text.to_string(), self.style(span.tone))).collect()
    }

    /// Swaps each drawing character for an ASCII one, so that no pane has to know of `--ascii`.
    pub fn finish(self, buffer: &mut Buffer) {
        for cell in buffer.content.iter_mut().take_while(|_| self.ascii).filter(|cell| !cell.symbol().is_ascii()) {
            let plain = match cell.symbol() {
                "─" | "━" | "·" | "–" => '-',
                "│" | "┃" | "▌" => '|',
                "╭" | "╮" | "╰" | "╯" | "┏" | "┓" | "┗" | "┛" => '+',
                "♠" => 'S',
                "♥" => 'H',
                "♦" => 'D',
                "♣" => 'C',
                "★" | "↻" => '*',
                "»" => '@',
                "●" => 'o',
                "■" | "▆" | "█" => '#',
                "○" | "□" => '.',
                "▁" => '_',
                "►" | "→" | "›" => '>',
                "←" | "‹" => '<',
                "↑" => '^',
                "↓" => 'v',
                "×" => 'x',
                "÷" => '/',
                "…" => '~',
                _ => continue,
            };
            cell.set_char(plain);
        }
    }
}
