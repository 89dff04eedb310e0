//! Colours by role. A theme file names a short list of them, and every style derives from those.

mod palette;
mod reduce;
mod themes;

use ratatui::style::{Color, Modifier, Style};

use palette::Palette;
pub use reduce::{ColourDepth, to_ascii};
pub use themes::Themes;

#[derive(Clone, Debug, PartialEq)]
pub struct Theme {
    pub name: String,
    /// The whole screen's text and background colours.
    pub base: Style,
    /// The background of the header, of dialogs and of input fields.
    pub surface: Style,
    /// Laid over the selected row, whose own colours stay.
    pub selected: Style,
    pub text: Style,
    pub strong: Style,
    pub dim: Style,
    pub border: Style,
    pub accent: Style,
    /// A section's heading inside a pane.
    pub heading: Style,
    pub error: Style,
    pub warning: Style,
    pub convention: Style,
    pub good: Style,
    pub unjudged: Style,
    pub code: Style,
    pub link: Style,
    /// The mark of a character that would not be seen.
    pub hidden: Style,
    /// What a search or a filter found.
    pub found: Style,
    pub json_key: Style,
    pub json_string: Style,
    pub json_number: Style,
    pub json_literal: Style,
    chart: Vec<Style>,
}

impl Theme {
    fn new(name: &str, palette: &Palette) -> Self {
        let ink = |colour: palette::Colour| Style::new().fg(colour.0);
        // The terminal's own ink has no dimmer colour, only a dimmer weight.
        let faint = |colour: palette::Colour| match colour.0 {
            Color::Reset => ink(colour).add_modifier(Modifier::DIM),
            _ => ink(colour),
        };
        Self {
            name: name.to_owned(),
            base: ink(palette.text).bg(palette.background.0),
            surface: ink(palette.text).bg(palette.surface.0),
            selected: match palette.selection.0 {
                Color::Reset => Style::new().fg(Color::Reset).reversed().not_dim(),
                colour => Style::new().bg(colour),
            },
            text: ink(palette.text),
            strong: ink(palette.text).bold(),
            dim: faint(palette.dim),
            border: ink(palette.border),
            accent: ink(palette.accent),
            heading: ink(palette.accent).bold(),
            error: ink(palette.error),
            warning: ink(palette.warning),
            convention: ink(palette.convention),
            good: ink(palette.good),
            unjudged: faint(palette.unjudged),
            code: ink(palette.code),
            link: ink(palette.accent).underlined(),
            hidden: ink(palette.error).reversed(),
            found: ink(palette.warning).bold().underlined(),
            json_key: ink(palette.key),
            json_string: ink(palette.string),
            json_number: ink(palette.number),
            json_literal: ink(palette.literal),
            chart: palette.chart.iter().copied().map(ink).collect(),
        }
    }

    /// The colour of a chart's series. The colours repeat when there are more series.
    pub fn series(&self, index: usize) -> Style {
        let position = index.checked_rem(self.chart.len());
        position.map_or(self.accent, |position| self.chart[position])
    }
}
