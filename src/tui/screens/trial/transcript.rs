//! The exchange as lines: what the model said and picked, and what it was told.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use serde_json::Value;

use super::exchange::{PromptTrial, Proposal, ProposalFate, TrialStage, TrialStep};
use crate::base::i18n::Message;
use crate::base::text::{fit, markdown, visible, visible_lines};
use crate::judge::eval::{MOST_CALLS_IN_A_TURN, ModelTurn, ToolResponse};
use crate::msg;
use crate::protocol::content::Reply;
use crate::system::history::Call;
use crate::tui::State;
use crate::tui::features::sandbox;
use crate::tui::screens::history::status_mark;
use crate::tui::widgets::{compact_json, spans};

/// The transcript is laid out for every frame, so each part has a limit.
const LONGEST_TEXT: usize = 32 << 10;
const ARGUMENT_LINES: usize = 4;
const RESULT_LINES: usize = 6;
const REASONING_LINES: usize = 3;
const MOST_REMARKS: usize = 3;
const INDENT: &str = "  ";

struct TrialTranscript<'a> {
    state: &'a State,
    trial: &'a PromptTrial,
    columns: usize,
    lines: Vec<Line<'static>>,
}

pub(super) fn lines(state: &State, trial: &PromptTrial, columns: usize) -> Vec<Line<'static>> {
    let mut transcript = TrialTranscript {
        state,
        trial,
        columns,
        lines: Vec::new(),
    };
    transcript.opening();
    trial.steps.iter().for_each(|step| transcript.step(step));
    transcript.ending();
    transcript.lines
}

/// A tool's name and then its arguments, on at most `height` lines.
pub(super) fn call_lines(
    state: &State,
    lead: Span<'static>,
    (name, arguments): (&str, &Value),
    (columns, height): (usize, usize),
) -> Vec<Line<'static>> {
    let name = format!("{} ", fit(&visible(name), columns / 2));
    let head = Line::from(vec![lead, Span::styled(name, state.theme.strong)]);
    let start = head.width();
    let room = columns.saturating_sub(start);
    let arguments = compact_json::lines(arguments, &state.theme, room, height);
    spans::beside(vec![head], arguments, start)
}

impl TrialTranscript<'_> {
    fn opening(&mut self) {
        let theme = &self.state.theme;
        let lead = vec![Span::styled("› ", theme.accent)];
        let prompt = visible(start_of(&self.trial.prompt, LONGEST_TEXT));
        (self.lines).extend(spans::hanging(lead, &prompt, theme.text, self.columns));
        let Some(offer) = &self.trial.offer else {
            return;
        };
        self.remarks("▲", &offer.adjustments, theme.warning);
    }

    fn step(&mut self, TrialStep { turn, proposals }: &TrialStep) {
        self.words(turn);
        for proposal in proposals.iter().take(MOST_CALLS_IN_A_TURN) {
            self.proposal(proposal);
        }
        if proposals.len() > MOST_CALLS_IN_A_TURN {
            let fault = msg!("attempt-too-many-calls", limit = MOST_CALLS_IN_A_TURN);
            self.remark("✗", &fault, self.state.theme.error);
        }
    }

    fn words(&mut self, turn: &ModelTurn) {
        let (theme, masker) = (&self.state.theme, self.state.inspection.wire.masker());
        let room = self.columns.saturating_sub(INDENT.len()).max(1);
        let reasoning = turn.reasoning.trim();
        let from = reasoning.len().saturating_sub(2 * REASONING_LINES * room);
        let latest = masker.credentials(&reasoning[reasoning.floor_char_boundary(from)..]);
        if !latest.is_empty() {
            let latest = latest.split_whitespace().collect::<Vec<_>>().join(" ");
            let mut rows = spans::paragraph(&visible(&latest), theme.dim.italic(), room);
            let rows = rows.split_off(rows.len().saturating_sub(REASONING_LINES));
            self.block(Span::styled("…", theme.dim), rows);
        }
        let text = masker.credentials(start_of(turn.text.trim(), LONGEST_TEXT));
        if !text.is_empty() {
            let rows = markdown::layout(&text, room);
            let mut rows: Vec<_> = rows
                .iter()
                .map(|it| spans::markdown_line(it, theme))
                .collect();
            rows.extend((turn.text.trim().len() > LONGEST_TEXT).then(|| Line::from("…")));
            self.block(Span::styled("●", theme.accent), rows);
        }
    }

    fn block(&mut self, mark: Span<'static>, rows: Vec<Line<'static>>) {
        self.lines.push(Line::default());
        (self.lines).extend(spans::beside(vec![mark.into()], rows, INDENT.len()));
    }

    fn proposal(&mut self, proposal: &Proposal) {
        let (state, theme) = (self.state, &self.state.theme);
        let (lead, room) = (
            Span::styled("◆ ", theme.accent),
            (self.columns, ARGUMENT_LINES),
        );
        self.lines.push(Line::default());
        let call = (proposal.name.as_str(), &proposal.arguments);
        self.lines.extend(call_lines(state, lead, call, room));
        self.remarks("✗", &proposal.faults, theme.error);
        if let Some(arguments) = proposal.amended() {
            let (lead, label) = (Span::raw(INDENT), state.locale.say(&msg!("try-amended")));
            (self.lines).extend(call_lines(state, lead, (&label, arguments), room));
        }
        let is_its_turn = self
            .trial
            .waiting()
            .is_some_and(|it| std::ptr::eq(it, proposal));
        match &proposal.fate {
            ProposalFate::Made(call) => {
                self.result(call, proposal.response.as_ref());
                let room = self.columns.saturating_sub(INDENT.len()).max(1);
                let acts = sandbox::summary_lines(state, call, room);
                (self.lines).extend(spans::beside(Vec::new(), acts, INDENT.len()));
            }
            ProposalFate::Running(_) => self.remark("◌", &msg!("try-running"), theme.warning),
            ProposalFate::Unusable => {}
            ProposalFate::Declined => self.remark("–", &msg!("try-declined"), theme.dim),
            _ if is_its_turn => {
                let (open, decline) = (state.key_for("try-open"), state.key_for("try-decline"));
                let hint = match state.screens.trial.is_reading {
                    true => msg!("try-waiting", open = open, decline = decline),
                    false => msg!("try-unsent"),
                };
                self.remark("○", &hint, theme.warning);
            }
            _ => self.remark("○", &msg!("try-unsent"), theme.dim),
        }
    }

    /// The start of what the model is told, which is not always all that the server sent.
    fn result(&mut self, call: &Call, response: Option<&ToolResponse>) {
        let (theme, locale) = (&self.state.theme, &self.state.locale);
        let words = [call.status.message(), call.duration.into()].map(|it| locale.say(&it));
        self.lines.push(Line::from(vec![
            INDENT.into(),
            status_mark(call.status, theme),
            Span::styled(words.join(" · "), theme.dim),
        ]));
        if let Some(Reply::Failed(cause)) = call.reply.as_deref() {
            return self.remark(" ", cause, theme.text);
        }
        let Some(response) = response else { return };
        if let Some(refusal) = &response.refusal {
            return self.remark("✗", refusal, theme.error);
        }
        let room = self.columns.saturating_sub(2 * INDENT.len()).max(1);
        let start = start_of(&response.text, 4 * room * (RESULT_LINES + 1));
        let mut rows = spans::paragraph(&visible_lines(start), theme.text, room);
        if rows.len() > RESULT_LINES || start.len() < response.text.len() {
            rows.truncate(RESULT_LINES - 1);
            rows.push(Line::styled("…", theme.dim));
        }
        let bar = vec![Line::styled("  │", theme.border); rows.len()];
        (self.lines).extend(spans::beside(bar, rows, 2 * INDENT.len()));
    }

    fn ending(&mut self) {
        let (state, theme) = (self.state, &self.state.theme);
        let (symbol, sentence, style) = match &self.trial.stage {
            TrialStage::Asking {
                since,
                so_far,
                delay,
            } => {
                self.streaming(so_far);
                let seconds = state.now.saturating_duration_since(*since).as_secs();
                let waiting = match *so_far == ModelTurn::default() {
                    true => msg!("try-asking", seconds = seconds),
                    false => msg!("try-writing", seconds = seconds),
                };
                ("◌", delay.clone().unwrap_or(waiting), theme.warning)
            }
            TrialStage::Failed(problem) => ("✗", problem.clone(), theme.error),
            TrialStage::Stopped => ("–", msg!("try-stopped"), theme.dim),
            TrialStage::Answered if self.trial.steps.len() == 1 => {
                ("○", msg!("try-no-pick"), theme.warning)
            }
            TrialStage::Answered | TrialStage::Calling => return,
        };
        let rows = spans::paragraph(
            &state.locale.say(&sentence),
            style,
            self.columns.saturating_sub(INDENT.len()),
        );
        self.block(Span::styled(symbol, style), rows);
    }

    fn streaming(&mut self, turn: &ModelTurn) {
        self.words(turn);
        let (theme, offer) = (&self.state.theme, self.trial.offer.as_ref());
        for call in turn.calls.iter().take(MOST_CALLS_IN_A_TURN) {
            let name = offer.map_or(call.name.as_str(), |it| it.served_name(&call.name));
            let [name, arguments] = [name, &call.arguments].map(|it| fit(it, self.columns));
            let row = Line::from(vec![
                Span::styled(format!("{} ", visible(&name)), theme.strong),
                Span::styled(visible(&arguments).into_owned(), theme.dim),
            ]);
            self.block(Span::styled("◆", theme.accent), vec![row]);
        }
    }

    fn remarks(&mut self, symbol: &str, remarks: &[Message], style: Style) {
        for remark in remarks.iter().take(MOST_REMARKS) {
            self.remark(symbol, remark, style);
        }
        if let count @ 1.. = remarks.len().saturating_sub(MOST_REMARKS) {
            self.remark(" ", &msg!("try-more", count = count), style);
        }
    }

    fn remark(&mut self, symbol: &str, remark: &Message, style: Style) {
        let lead = vec![Span::styled(format!("{INDENT}{symbol} "), style)];
        let text = self.state.locale.say(remark);
        (self.lines).extend(spans::hanging(lead, &text, style, self.columns));
    }
}

fn start_of(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}
