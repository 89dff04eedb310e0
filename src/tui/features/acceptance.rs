//! Says when a server from a config serves other definitions than those that the operator accepted.

use std::sync::Arc;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::watch;
use crate::base::i18n::Message;
use crate::judge::cost::{CostComparison, Costs, Tokenizer};
use crate::judge::diff::ChangeSubject;
use crate::protocol::catalog::{Catalog, List};
use crate::system::accepted::AcceptedFile;
use crate::tui::keymap::{KeyGroup, MOVE, bind};
use crate::tui::widgets::canvas::{below, row};
use crate::tui::widgets::{Panel, Scroll, dialog_columns, spans};
use crate::tui::{Canvas, Motion, Notice, Pane, State};
use crate::{msg, t};

const COLUMNS: usize = 124;

pub static KEY_GROUPS: &[&KeyGroup] = &[&KEYS];

static KEYS: KeyGroup = KeyGroup {
    name: "acceptance",
    bindings: &[bind("accept-changes", "a", accept).footer()],
};

#[derive(Debug, Default)]
pub struct AcceptanceModel {
    /// The latest list that was sent to be compared.
    checked: Option<Arc<Catalog>>,
    pending: Option<Unaccepted>,
    /// The changes that the dialog was opened on. Only these are accepted, so a server cannot slip in a later one.
    shown: Option<Unaccepted>,
    scroll: Scroll,
}

#[derive(Clone, Debug)]
pub struct Unaccepted {
    file: AcceptedFile,
    /// The served catalog, masked as it will be stored.
    masked: Arc<Catalog>,
    /// The comparison, or why the accepted definitions cannot be read.
    comparison: Result<Arc<CostComparison>, Message>,
}

#[derive(Debug)]
pub enum AcceptanceEffect {
    Compare {
        file: AcceptedFile,
        served: Arc<Catalog>,
        tokenizer: Tokenizer,
        /// Whether a server that was never opened is remembered.
        remembers: bool,
    },
    Accept(AcceptedFile, Arc<Catalog>),
}

#[derive(Debug)]
pub enum AcceptanceEvent {
    Compared(Arc<Catalog>, Option<Unaccepted>),
    Accepted(Result<(), Message>),
}

struct AcceptanceDialog;

impl Unaccepted {
    /// Gives `None` if nothing that a model reads has changed. It is slow, and does no I/O.
    pub fn between(
        file: AcceptedFile,
        accepted: Result<Catalog, Message>,
        masked: Catalog,
        tokenizer: Tokenizer,
    ) -> Option<Self> {
        let comparison = accepted.map(|accepted| {
            let [before, after] = [&accepted, &masked].map(|it| Costs::of(it, tokenizer));
            let mut comparison = CostComparison::between(&accepted, &before, &masked, &after);
            // Resources come and go with the data, and a new version number alone harms nobody.
            comparison
                .diff
                .changes
                .retain(|change| match change.subject {
                    ChangeSubject::Tool(_) | ChangeSubject::Prompt(_) => true,
                    ChangeSubject::Server => change.pointer == "/instructions",
                    ChangeSubject::Resource(_) | ChangeSubject::Template(_) => false,
                });
            Arc::new(comparison)
        });
        let is_same = comparison
            .as_ref()
            .is_ok_and(|it| it.diff.changes.is_empty());
        (!is_same).then(|| Self {
            file,
            masked: Arc::new(masked),
            comparison,
        })
    }
}

impl AcceptanceModel {
    /// As [`Self::summary`], in a word.
    pub fn label(&self) -> Option<Message> {
        Some(match self.pending.as_ref()?.comparison {
            Ok(_) => msg!("setup-row-changed"),
            Err(_) => msg!("setup-row-to-review"),
        })
    }

    /// A sentence on what awaits the operator, if anything does.
    pub fn summary(&self) -> Option<Message> {
        Some(match &self.pending.as_ref()?.comparison {
            Ok(comparison) => msg!("acceptance-changed", count = comparison.diff.changes.len()),
            Err(_) => msg!("acceptance-unknown"),
        })
    }
}

pub fn is_pending(state: &State) -> bool {
    state.screens.acceptance.pending.is_some()
}

pub fn notice(state: &mut State, notice: &Notice) {
    if matches!(notice, Notice::Analysed(_)) {
        compare(state);
    }
}

fn compare(state: &mut State) {
    let (inspection, served) = (&state.inspection, Arc::clone(&state.inspection.catalog));
    let is_new =
        (state.screens.acceptance.checked.as_ref()).is_none_or(|it| !Arc::ptr_eq(it, &served));
    if !(is_new
        && inspection.is_connected()
        && inspection.is_settled()
        && served.is_whole(List::Tools))
    {
        return;
    }
    let place = inspection.evidence.launch.as_ref().zip(state.home.as_ref());
    let Some(file) =
        place.and_then(|(launch, home)| AcceptedFile::of(launch, home, &state.picker.surroundings))
    else {
        return;
    };
    let (tokenizer, remembers) = (inspection.evidence.tokenizer, state.settings.history);
    state.screens.acceptance.checked = Some(Arc::clone(&served));
    state.request(AcceptanceEffect::Compare {
        file,
        served,
        tokenizer,
        remembers,
    });
}

pub fn update(state: &mut State, event: AcceptanceEvent) {
    let model = &mut state.screens.acceptance;
    match event {
        AcceptanceEvent::Compared(served, pending) => {
            if model
                .checked
                .as_ref()
                .is_some_and(|it| Arc::ptr_eq(it, &served))
            {
                model.pending = pending;
            }
        }
        AcceptanceEvent::Accepted(Ok(())) => {
            // Compare again, since what is served now may be newer than what was accepted.
            (model.checked, model.pending) = (None, None);
            compare(state);
            state.tell(msg!("acceptance-done"));
        }
        AcceptanceEvent::Accepted(Err(problem)) => state.warn(problem),
    }
}

pub fn open(state: &mut State) {
    let model = &mut state.screens.acceptance;
    (model.shown, model.scroll) = (model.pending.clone(), Scroll::default());
    state.open(&AcceptanceDialog);
}

fn accept(state: &mut State) {
    state.close(&AcceptanceDialog);
    if let Some(shown) = state.screens.acceptance.shown.take() {
        state.request(AcceptanceEffect::Accept(shown.file, shown.masked));
    }
}

/// Draws the warning about changed definitions, if any, and returns the area that is left for the screen.
pub fn draw_above(state: &State, canvas: &mut Canvas, area: Rect) -> Rect {
    let Some(summary) = state.screens.acceptance.summary().filter(|_| !state.zoomed) else {
        return area;
    };
    let (theme, locale) = (&state.theme, &state.locale);
    let said = Span::styled(format!(" ▲ {}", locale.say(&summary)), theme.warning.bold());
    let key = Line::from(vec![
        Span::styled(state.key_for("review-changes"), theme.heading),
        Span::styled(format!(" {} ", t!(locale, "acceptance-review")), theme.dim),
    ]);
    canvas.ends(area, said, key);
    canvas.on_press(row(area, 0), open);
    below(area, 1)
}

impl Pane for AcceptanceDialog {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let (model, locale) = (&state.screens.acceptance, &state.locale);
        let columns = dialog_columns(area, COLUMNS);
        let lines = match model.shown.as_ref().map(|it| &it.comparison) {
            Some(Ok(comparison)) => watch::comparison_lines(state, comparison, columns),
            Some(Err(cause)) => {
                let said = t!(locale, "acceptance-unreadable", cause = cause);
                spans::paragraph(&said, state.theme.text, columns)
            }
            None => return,
        };
        let inside = canvas.dialog(
            area,
            Panel::new(t!(locale, "acceptance-title")),
            columns,
            lines.len(),
        );
        canvas.scrolled(inside, &lines, &model.scroll);
    }

    fn keys(&self, _: &State) -> Vec<&'static KeyGroup> {
        vec![&KEYS, &MOVE]
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        state.screens.acceptance.scroll.moved(motion);
    }
}
