//! Brings a drawn frame down to what the terminal can show, so that no view has to.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourDepth {
    None,
    Sixteen,
    Indexed,
    True,
}

impl ColourDepth {
    /// Guesses the colour depth from the variables `TERM` and `COLORTERM`.
    pub fn of_terminal(term: &str, colorterm: &str) -> Self {
        let is_direct = ["direct", "kitty", "ghostty", "alacritty"]
            .iter()
            .any(|it| term.contains(it));
        if matches!(colorterm, "truecolor" | "24bit")
            || is_direct
            || (cfg!(windows) && term.is_empty())
        {
            Self::True
        } else if term.contains("256") {
            Self::Indexed
        } else {
            Self::Sixteen
        }
    }

    pub fn reduce(self, buffer: &mut Buffer) {
        let reduce: fn(Color) -> Color = match self {
            Self::True => return,
            Self::Indexed => indexed,
            Self::Sixteen => sixteen,
            Self::None => |_| Color::Reset,
        };
        // Most cells have the colours of their neighbour.
        let is_alike = |one: &Cell, next: &Cell| (one.fg, one.bg) == (next.fg, next.bg);
        for run in buffer.content.chunk_by_mut(is_alike) {
            let was_legible = run[0].fg != run[0].bg;
            let (mut fg, bg) = (reduce(run[0].fg), reduce(run[0].bg));
            if self == Self::Sixteen && was_legible && fg == bg {
                fg = match bg {
                    Color::Gray => Color::DarkGray,
                    _ => Color::Gray,
                };
            }
            for cell in run {
                (cell.fg, cell.bg) = (fg, bg);
            }
        }
    }
}

/// The nearest of xterm's colour cube and grey ramp.
fn indexed(colour: Color) -> Color {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let Color::Rgb(red, green, blue) = colour else {
        return colour;
    };
    let channels = [red, green, blue];
    let error = |other: [u8; 3]| -> u32 {
        channels
            .iter()
            .zip(other)
            .map(|(ours, theirs)| u32::from(ours.abs_diff(theirs)).pow(2))
            .sum()
    };
    let step =
        |channel: u8| (0..6u8).min_by_key(|step| LEVELS[usize::from(*step)].abs_diff(channel));
    let [r, g, b] = channels.map(|channel| step(channel).unwrap_or(0));
    let mean = red / 3 + green / 3 + blue / 3;
    let grey = (mean.saturating_sub(3) / 10).min(23);
    if error([8 + grey * 10; 3]) < error([r, g, b].map(|step| LEVELS[usize::from(step)])) {
        Color::Indexed(232 + grey)
    } else {
        Color::Indexed(16 + 36 * r + 6 * g + b)
    }
}

/// Picks one of the sixteen colours by hue, since picking by distance would turn every pastel grey.
fn sixteen(colour: Color) -> Color {
    const NEAR_GREY: u8 = 48;
    let Color::Rgb(red, green, blue) = colour else {
        return colour;
    };
    let (low, high) = (red.min(green).min(blue), red.max(green).max(blue));
    if high - low < NEAR_GREY {
        return match high {
            ..64 => Color::Black,
            64..150 => Color::DarkGray,
            150..225 => Color::Gray,
            _ => Color::White,
        };
    }
    let is_lit = |channel: u8| channel - low > (high - low) / 5 * 3;
    let [normal, bright] = match (is_lit(red), is_lit(green), is_lit(blue)) {
        (true, true, _) => [Color::Yellow, Color::LightYellow],
        (true, _, true) => [Color::Magenta, Color::LightMagenta],
        (_, true, true) => [Color::Cyan, Color::LightCyan],
        (true, ..) => [Color::Red, Color::LightRed],
        (_, true, _) => [Color::Green, Color::LightGreen],
        _ => [Color::Blue, Color::LightBlue],
    };
    if high > 210 { bright } else { normal }
}

/// Replaces lines, blocks and symbols. Letters stay, accented ones included.
pub fn to_ascii(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        if let Some(plain) = cell.symbol().chars().next().and_then(ascii_for) {
            cell.set_char(plain);
        }
    }
}

fn ascii_for(symbol: char) -> Option<char> {
    Some(match symbol {
        '─' | '╌' | '┄' | '–' | '—' | '−' | '·' => '-',
        '━' | '╸' | '═' | '≡' | '≈' => '=',
        '│' | '┃' | '║' | '▏' | '▎' | '▍' => '|',
        '\u{2500}'..='\u{257f}' | '±' => '+',
        '░' | '…' | '⋯' => '.',
        '\u{2580}'..='\u{259f}' | '■' | '▪' => '#',
        '✓' | '✔' => 'v',
        '✗' | '✘' | '×' | '✕' => 'x',
        '▸' | '▶' | '►' | '→' | '›' | '»' | '≥' | '⇥' | '↳' => '>',
        '◂' | '◀' | '←' | '‹' | '«' | '≤' | '⏎' | '↵' => '<',
        '▾' | '▼' | '↓' => 'v',
        '▴' | '▲' | '↑' => '^',
        '○' | '◇' | '◌' | '□' => 'o',
        '⚠' => '!',
        '’' | '‘' => '\'',
        '“' | '”' => '"',
        '\u{a0}' | '\u{202f}' => ' ',
        '•' | '\u{2190}'..='\u{2bff}' => '*',
        _ => return None,
    })
}
