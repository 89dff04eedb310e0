//! The symbol and the colour of each state and level. Neither ever goes without the other.

use ratatui::style::Style;
use ratatui::text::Span;

use crate::judge::rules::{Badge, Level, RuleState};
use crate::tui::theme::Theme;

pub fn level_style(level: Level, theme: &Theme) -> Style {
    match level {
        Level::Error => theme.error,
        Level::Warning => theme.warning,
        Level::Convention => theme.convention,
    }
}

/// `failing` is the gravest level that is not waived.
pub fn state_mark(state: RuleState, failing: Option<Level>, theme: &Theme) -> Span<'static> {
    match (state, failing) {
        (RuleState::NonConforming, Some(level)) => {
            Span::styled(level.symbol(), level_style(level, theme))
        }
        (RuleState::NonConforming, None) => Span::styled("✗", theme.dim),
        (RuleState::CouldNotJudge, _) => Span::styled("?", theme.unjudged),
        (RuleState::Present, _) => Span::styled("✓", theme.good),
        (RuleState::Absent, _) => Span::styled("–", theme.dim),
    }
}

/// `✗1 ▲2 ◇5`, or `✓ ?9` where nothing was found among the parts judged.
pub fn badge(badge: Badge, theme: &Theme) -> Vec<Span<'static>> {
    let counts = [
        (Level::Error, badge.errors, theme.error.bold()),
        (Level::Warning, badge.warnings, theme.warning.bold()),
        (Level::Convention, badge.conventions, theme.dim),
    ];
    let found = counts.into_iter().filter(|(_, count, _)| *count > 0);
    let mut spans: Vec<_> = found
        .map(|(level, count, style)| Span::styled(format!(" {}{count}", level.symbol()), style))
        .collect();
    if spans.is_empty() {
        spans.push(Span::styled(" ✓", theme.good));
        let unjudged = Span::styled(format!(" ?{}", badge.unjudged), theme.unjudged);
        spans.extend((badge.unjudged > 0).then_some(unjudged));
    }
    spans
}

/// The colour of a cost that takes this share of its ceiling.
pub fn share_style(share: f64, theme: &Theme) -> Style {
    match share {
        ..0.8 => theme.accent,
        0.8..=1.0 => theme.warning,
        _ => theme.error,
    }
}
