//! An image at full resolution, on a terminal that draws graphics.
//!
//! The terminal is known by its variables, since asking it would delay the start. The image has a
//! dialog to itself, because a terminal cannot be trusted to scroll or cover one with the text.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};
use std::{env, fmt};

use ratatui::layout::{Constraint, Rect};
use ratatui_image::Image;
use ratatui_image::picker::ProtocolType;
use ratatui_image::protocol::Protocol;

use super::{ViewerEffect, focused};
use crate::base::i18n::Message;
use crate::protocol::content::{Body, Medium};
use crate::report::document::PartRole;
use crate::t;
use crate::tui::keymap::KeyGroup;
use crate::tui::widgets::Panel;
use crate::tui::{Canvas, Pane, State};

#[derive(Debug)]
pub struct GraphicsModel {
    pub protocol: Option<ProtocolType>,
    shown: Option<(Message, Arc<Encoded>)>,
}

/// Empty until the runtime has encoded the image.
#[derive(Default)]
pub struct Encoded(pub OnceLock<Result<Protocol, Message>>);

struct FullImage;

/// The graphics protocol of the terminal that sets these variables. A multiplexer hides the terminal, so has none.
pub fn protocol_of(variable: impl Fn(&str) -> Option<String>) -> Option<ProtocolType> {
    let [term, program] = ["TERM", "TERM_PROGRAM"].map(|name| variable(name).unwrap_or_default());
    if ["TMUX", "STY", "ZELLIJ"]
        .iter()
        .any(|name| variable(name).is_some())
    {
        return None;
    }
    match (term.as_str(), program.as_str()) {
        (term, _) if term.starts_with("tmux") || term.starts_with("screen") => None,
        (_, "tmux") => None,
        ("xterm-kitty" | "xterm-ghostty", _) | (_, "ghostty") => Some(ProtocolType::Kitty),
        (_, "iTerm.app" | "WezTerm") => Some(ProtocolType::Iterm2),
        ("foot" | "foot-extra" | "mlterm", _) => Some(ProtocolType::Sixel),
        _ => None,
    }
}

pub fn can_show(state: &State) -> bool {
    let is_drawable = state.screens.viewer.graphics.protocol.is_some() && !state.settings.ascii;
    is_drawable && image_under_cursor(state).is_some()
}

pub fn show(state: &mut State) {
    let (Some((heading, base64)), Some(protocol)) = (
        image_under_cursor(state),
        state.screens.viewer.graphics.protocol,
    ) else {
        return;
    };
    let (base64, slot) = (base64.into_owned(), Arc::<Encoded>::default());
    state.screens.viewer.graphics.shown = Some((heading, Arc::clone(&slot)));
    state.request(ViewerEffect::Encode {
        base64,
        protocol,
        slot,
    });
    state.open(&FullImage);
}

fn image_under_cursor(state: &State) -> Option<(Message, Cow<'_, str>)> {
    let viewer = focused(state)?;
    let (section, _) = viewer
        .section()
        .filter(|(_, role)| *role == PartRole::Binary)?;
    let part = viewer.loaded()?.subject.part(section)?;
    let heading = part.heading();
    match part.body {
        Body::Binary(binary) if binary.medium == Medium::Image => Some((heading, binary.base64)),
        _ => None,
    }
}

impl Pane for FullImage {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let Some((heading, encoded)) = &state.screens.viewer.graphics.shown else {
            return;
        };
        let panel = Panel::new(state.locale.say(heading));
        let inside = canvas.dialog(area, panel, area.width.into(), area.height.into());
        match encoded.0.get() {
            None => canvas.empty(inside, &t!(state.locale, "viewer-waiting")),
            Some(Err(problem)) => canvas.empty(inside, &state.locale.say(problem)),
            Some(Ok(_)) if state.focused_pane().name() != self.name() => {}
            Some(Ok(image)) => {
                let size = image.size();
                if size.width > inside.width || size.height > inside.height {
                    return canvas.empty(inside, &t!(state.locale, "viewer-image-resized"));
                }
                let [width, height] = [size.width, size.height].map(Constraint::Length);
                canvas.render(Image::new(image), inside.centered(width, height));
            }
        }
    }

    fn keys(&self, _: &State) -> Vec<&'static KeyGroup> {
        Vec::new()
    }

    fn back(&self, state: &mut State) {
        state.screens.viewer.graphics.shown = None;
        state.close(self);
    }
}

impl Default for GraphicsModel {
    fn default() -> Self {
        Self {
            protocol: protocol_of(|name| env::var(name).ok()),
            shown: None,
        }
    }
}

impl fmt::Debug for Encoded {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Encoded")
    }
}
