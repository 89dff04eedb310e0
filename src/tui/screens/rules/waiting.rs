//! The rules that are not judged, folded into a line for each thing that would supply their evidence.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::filter::Urgency;
use crate::base::i18n::Message;
use crate::judge::rules::{EvidenceKind, RuleVerdict};
use crate::tui::widgets::{Panel, spans};
use crate::tui::{Canvas, State};
use crate::{msg, t};

/// What an unjudged rule waits for, the easiest to supply first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Supply {
    Asks,
    Calls,
    Project,
    Config,
    LookUp,
    Review,
    /// The served definitions allow no verdict, and each rule says why.
    Other,
}

impl Supply {
    pub fn awaited_by(verdict: &RuleVerdict) -> Self {
        match verdict.awaited(None) {
            Some(EvidenceKind::Ask) => Self::Asks,
            Some(EvidenceKind::Traffic | EvidenceKind::Probe) => Self::Calls,
            Some(EvidenceKind::Project) => Self::Project,
            Some(EvidenceKind::Config) => Self::Config,
            Some(EvidenceKind::Gate) => Self::LookUp,
            Some(EvidenceKind::Review) => Self::Review,
            Some(EvidenceKind::List) | None => Self::Other,
        }
    }

    pub fn title(self, count: usize) -> Message {
        let what = match self {
            Self::Asks => msg!("waiting-asks"),
            Self::Calls => msg!("waiting-calls"),
            Self::Project => msg!("waiting-project"),
            Self::Config => msg!("waiting-config"),
            Self::LookUp => msg!("waiting-look-up"),
            Self::Review => msg!("waiting-review"),
            Self::Other => msg!("waiting-other"),
        };
        msg!("waiting-for", count = count, what = what)
    }

    /// The key or the flag that supplies this evidence, unless the evidence is there already and did not suffice.
    pub fn means(self, state: &State) -> Option<String> {
        let (evidence, can_send) = (&state.inspection.evidence, state.cannot_send().is_none());
        let key = |action| t!(state.locale, "waiting-key", key = state.key_for(action));
        match self {
            Self::Asks if can_send && evidence.asks.is_none() => Some(key("judge-everything")),
            Self::Calls if can_send && evidence.probes.is_none() => Some(key("judge-everything")),
            Self::Calls if can_send => Some(key("rules-probe")),
            Self::Project if evidence.project.is_none() => Some("--project".to_owned()),
            Self::Config if evidence.launch.is_none() => Some("--server".to_owned()),
            Self::LookUp if evidence.gate.is_none() => Some("--gate".to_owned()),
            Self::Review => Some(key("rules-attest")),
            _ => None,
        }
    }
}

pub fn draw_detail(state: &State, supply: Supply, canvas: &mut Canvas, area: Rect) {
    let (theme, locale) = (&state.theme, &state.locale);
    let all = state
        .inspection
        .verdicts()
        .into_iter()
        .flat_map(|it| &it.rules);
    let is_waiting = |it: &&RuleVerdict| {
        Urgency::of(it, None) == Some(Urgency::Unjudged) && Supply::awaited_by(it) == supply
    };
    let rules: Vec<_> = all.filter(is_waiting).map(|verdict| verdict.rule).collect();
    let inside = canvas.panel(area, Panel::new(locale.say(&supply.title(rules.len()))));
    let advice = match supply.means(state) {
        Some(means) if supply != Supply::Review => t!(
            locale,
            "waiting-advice",
            means = means,
            key = state.key_for("rules-jump")
        ),
        _ => t!(
            locale,
            "waiting-advice-unfold",
            key = state.key_for("rules-jump")
        ),
    };
    let mut lines = spans::paragraph(&advice, theme.strong, inside.width.into());
    lines.extend(rules.iter().map(|rule| {
        let title = locale.say(&rule.title());
        Line::styled(format!("{:<5}{title}", rule.id), theme.dim)
    }));
    canvas.lines(inside, lines);
}
