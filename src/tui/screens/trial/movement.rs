//! How a try differs from the last one of the same prompt.

use ratatui::text::{Line, Span};
use serde_json::Value;

use super::exchange::{EarlierTry, PromptTrial, TrialStep};
use super::transcript::call_lines;
use crate::base::i18n::Message;
use crate::judge::counted_view::title;
use crate::judge::eval::OfferSource;
use crate::protocol::schema::same_value;
use crate::tui::State;
use crate::tui::widgets::spans;
use crate::{msg, t};

const MOST_NAMES: usize = 4;
const MOST_PICKS: usize = 2;

/// Keeps the last try for comparison. If it got no reply, the try before it is kept instead.
pub(super) fn earlier_try(last: PromptTrial, now: &OfferSource) -> Option<EarlierTry> {
    let (picks, source) = match first_step(&last) {
        Some(step) => (picks(step), last.source),
        None => last.earlier.map(|it| (it.picks, it.source))?,
    };
    Some(EarlierTry {
        causes: causes(&source, now),
        picks,
        source,
    })
}

/// The trial's first turn, unless it was cut short, which leaves its picks unknown.
pub(super) fn first_step(trial: &PromptTrial) -> Option<&TrialStep> {
    trial.steps.first().filter(|step| !step.turn.is_cut)
}

fn picks(step: &TrialStep) -> Vec<(String, Value)> {
    let proposals = step.proposals.iter();
    proposals
        .map(|it| (it.name.clone(), it.arguments.clone()))
        .collect()
}

fn causes(before: &OfferSource, now: &OfferSource) -> Vec<Message> {
    let tools = before.changed_tools(&now.catalog);
    let mut causes = Vec::from_iter(match tools.len() {
        0 => None,
        1..=MOST_NAMES => Some(Message::verbatim(tools.join(", "))),
        count => Some(msg!("tools-count", count = count)),
    });
    if before.catalog.server.instructions() != now.catalog.server.instructions() {
        causes.push(msg!("try-cause-instructions"));
    }
    if before.client != now.client {
        let name = |source: &OfferSource| source.client.map_or(msg!("try-no-client"), title);
        causes.push(msg!(
            "try-cause-client",
            before = name(before),
            after = name(now)
        ));
    }
    causes
}

/// Whether the pick has moved, and the sentence that says so.
pub(super) fn verdict(trial: &PromptTrial) -> Option<(bool, Message)> {
    let (before, now) = (&trial.earlier.as_ref()?.picks, picks(first_step(trial)?));
    let pairs = || before.iter().zip(&now);
    let has_same_tools = before.len() == now.len() && pairs().all(|(old, new)| old.0 == new.0);
    Some(match has_same_tools {
        false => (true, msg!("try-other-tool")),
        true if pairs().all(|(old, new)| same_value(&old.1, &new.1)) => (false, msg!("try-same")),
        true => (true, msg!("try-other-arguments")),
    })
}

pub(super) fn lines(state: &State, trial: &PromptTrial, columns: usize) -> Vec<Line<'static>> {
    let (theme, locale) = (&state.theme, &state.locale);
    let Some(earlier) = &trial.earlier else {
        return Vec::new();
    };
    let changed = match earlier.causes.is_empty() {
        true => t!(locale, "try-nothing-changed"),
        false => t!(locale, "try-changed", causes = earlier.causes.clone()),
    };
    let mut lines = spans::paragraph(&changed, theme.dim, columns);
    let Some((has_moved, verdict)) = verdict(trial) else {
        return lines;
    };
    let (symbol, style) = match has_moved {
        true => ("± ", theme.warning),
        false => ("= ", theme.text),
    };
    let verdict = locale.say(&verdict);
    lines.extend(spans::hanging(
        vec![Span::styled(symbol, style)],
        &verdict,
        style,
        columns,
    ));
    if has_moved {
        let lead = Span::styled(format!("  {} ", t!(locale, "try-before")), theme.dim);
        for (name, arguments) in earlier.picks.iter().take(MOST_PICKS) {
            lines.extend(call_lines(
                state,
                lead.clone(),
                (name, arguments),
                (columns, 1),
            ));
        }
        if earlier.picks.is_empty() {
            lines.push(Line::from(vec![lead, t!(locale, "eval-no-tool").into()]));
        }
    }
    lines
}
