//! All that the server did since it started.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{act_lines, allow, ink, offer};
use crate::base::i18n::Message;
use crate::protocol::wire::ledger::Ledger;
use crate::protocol::wire::sandbox::{Act, Allowance, confinement_message};
use crate::tui::keymap::{KeyGroup, MOVE, bind};
use crate::tui::widgets::canvas::{below, cells};
use crate::tui::widgets::{Cursor, Panel, ScrollingList, dialog_columns, spans};
use crate::tui::{Canvas, Motion, Pane, State};
use crate::{msg, t};

const COLUMNS: usize = 110;
/// The rows for a dividing line, then the selected act in full.
const ROWS_OF_SELECTION: usize = 5;

pub(super) static KEYS: KeyGroup = KeyGroup {
    name: "sandbox-dialog",
    bindings: &[bind("sandbox-allow-selected", "+", |state| {
        if let Some(allowance) = selected_offer(state) {
            state.close(&SandboxDialog);
            allow(state, allowance);
        }
    })
    .when(|state| selected_offer(state).is_some())
    .footer()],
};

/// The dialog's rows are fixed when it opens, so that no new act slides under the cursor as a key is pressed.
#[derive(Debug, Default)]
pub struct SandboxModel {
    confinement: Option<Message>,
    rows: Vec<ActRow>,
    cursor: Cursor,
}

#[derive(Debug)]
enum ActRow {
    Heading(Message),
    Act(Act),
    Remark(Message),
}

pub(super) fn open(state: &mut State) {
    let (ledger, mut rows) = (Ledger::of_log(&state.inspection.wire), Vec::new());
    for (period, acts) in &ledger.periods {
        rows.push(ActRow::Heading(period.title()));
        rows.extend(acts.gravest_first().into_iter().cloned().map(ActRow::Act));
        let nothing = acts.is_empty().then(|| msg!("sandbox-nothing"));
        rows.extend(acts.caveats().chain(nothing).map(ActRow::Remark));
    }
    let refusal = rows
        .iter()
        .position(|row| matches!(row, ActRow::Act(act) if act.refused));
    let allowed = super::allowed(state).or(ledger.allowed.as_deref());
    state.screens.sandbox = SandboxModel {
        confinement: allowed.map(confinement_message),
        cursor: Cursor::near_the_top(refusal.unwrap_or_default(), 2),
        rows,
    };
    state.open(&SandboxDialog);
}

fn selected(state: &State) -> Option<&Act> {
    let model = &state.screens.sandbox;
    match model.rows.get(model.cursor.selected)? {
        ActRow::Act(act) => Some(act),
        _ => None,
    }
}

fn selected_offer(state: &State) -> Option<Allowance> {
    offer(state, selected(state)?)
}

fn line(state: &State, row: &ActRow) -> Line<'static> {
    let (theme, locale) = (&state.theme, &state.locale);
    match row {
        ActRow::Heading(title) => Line::styled(locale.say(title), theme.heading),
        ActRow::Remark(text) => Line::styled(format!("  {}", locale.say(text)), theme.dim),
        ActRow::Act(act) => Line::from(vec![
            Span::styled(format!("  {} ", act.symbol()), ink(state, act)),
            Span::styled(locale.say(&act.summary()), theme.text),
        ]),
    }
}

struct SandboxDialog;

impl Pane for SandboxDialog {
    fn draw(&self, state: &State, canvas: &mut Canvas, area: Rect) {
        let (model, theme, locale) = (&state.screens.sandbox, &state.theme, &state.locale);
        let (columns, panel) = (
            dialog_columns(area, COLUMNS),
            Panel::new(t!(locale, "sandbox-title")),
        );
        let unconfined = msg!("sandbox-unconfined");
        let lead = locale.say(model.confinement.as_ref().unwrap_or(&unconfined));
        let mut lead = spans::paragraph(&lead, theme.text, columns);
        lead.truncate(ROWS_OF_SELECTION);
        let has_acts = model.rows.iter().any(|row| matches!(row, ActRow::Act(_)));
        let spare = ROWS_OF_SELECTION * usize::from(has_acts);
        let inside = canvas.dialog(area, panel, columns, lead.len() + model.rows.len() + spare);
        let rest = below(inside, lead.len());
        canvas.lines(inside, lead);

        let listed = usize::from(rest.height).saturating_sub(spare);
        let list = ScrollingList {
            cursor: &model.cursor,
            rows: model.rows.len(),
            select: |state, row| state.screens.sandbox.cursor.selected = row,
        };
        let above = Rect {
            height: cells(listed),
            ..rest
        };
        canvas.list(above, list, |row| line(state, &model.rows[row]));
        let rule = Line::styled("─".repeat(columns), theme.border);
        let whole = selected(state).map(|act| act_lines(state, act, columns));
        canvas.lines(
            below(rest, listed),
            [rule].into_iter().chain(whole.unwrap_or_default()),
        );
    }

    fn keys(&self, _: &State) -> Vec<&'static KeyGroup> {
        vec![&KEYS, &MOVE]
    }

    fn moved(&self, state: &mut State, motion: Motion) {
        let model = &mut state.screens.sandbox;
        model.cursor.moved(motion, model.rows.len());
    }
}
