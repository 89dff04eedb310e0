//! Which rules are listed, and under which headings.

use crate::base::i18n::{Locale, Message};
use crate::base::text::words;
use crate::judge::rules::{self, Family, Level, RuleVerdict};
use crate::tui::widgets::TextInput;
use crate::{msg, t};

/// How a rule stands for the server or for one tool. Ordered worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    Error,
    Warning,
    Convention,
    Waived,
    Unjudged,
    Holds,
    Absent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RuleSection {
    Gravity(Urgency),
    Family(Family),
}

#[derive(Debug, Default)]
pub struct RuleFilter {
    pub state: Option<rules::RuleState>,
    /// The lowest level that is shown.
    pub level: Level,
    pub query: TextInput,
}

impl Urgency {
    /// `None` where the rule does not concern that tool.
    pub fn of(verdict: &RuleVerdict, tool: Option<usize>) -> Option<Self> {
        let (state, failing) = match tool {
            None => (verdict.state, verdict.failing_level()),
            Some(tool) => {
                let levels = verdict
                    .parts
                    .iter()
                    .filter_map(|part| part.failing_level(Some(tool)));
                (verdict.standing_of(tool)?.state, levels.max())
            }
        };
        Some(match (state, failing) {
            (_, Some(Level::Error)) => Self::Error,
            (_, Some(Level::Warning)) => Self::Warning,
            (_, Some(Level::Convention)) => Self::Convention,
            (rules::RuleState::NonConforming, None) => Self::Waived,
            (rules::RuleState::CouldNotJudge, None) => Self::Unjudged,
            (rules::RuleState::Present, None) => Self::Holds,
            (rules::RuleState::Absent, None) => Self::Absent,
        })
    }

    pub fn state(self) -> rules::RuleState {
        match self {
            Self::Error | Self::Warning | Self::Convention | Self::Waived => {
                rules::RuleState::NonConforming
            }
            Self::Unjudged => rules::RuleState::CouldNotJudge,
            Self::Holds => rules::RuleState::Present,
            Self::Absent => rules::RuleState::Absent,
        }
    }

    pub fn level(self) -> Option<Level> {
        match self {
            Self::Error => Some(Level::Error),
            Self::Warning => Some(Level::Warning),
            Self::Convention => Some(Level::Convention),
            _ => None,
        }
    }
}

impl RuleSection {
    pub fn title(self) -> Message {
        match self {
            Self::Family(family) => family.title(),
            Self::Gravity(Urgency::Error) => msg!("rules-section-errors"),
            Self::Gravity(Urgency::Warning) => msg!("rules-section-warnings"),
            Self::Gravity(Urgency::Convention) => msg!("rules-section-conventions"),
            Self::Gravity(Urgency::Waived) => msg!("rules-section-waived"),
            Self::Gravity(Urgency::Unjudged) => msg!("rules-section-unjudged"),
            Self::Gravity(Urgency::Holds) => msg!("rules-section-present"),
            Self::Gravity(Urgency::Absent) => msg!("rules-section-absent"),
        }
    }
}

impl RuleFilter {
    pub fn is_set(&self) -> bool {
        self.state.is_some() || self.level != Level::default() || !self.query.text().is_empty()
    }

    pub fn admits(&self, verdict: &RuleVerdict, urgency: Urgency, locale: &Locale) -> bool {
        self.state.is_none_or(|state| state == urgency.state())
            && urgency.level().unwrap_or_else(|| verdict.rule.level()) >= self.level
            && self.finds(verdict, locale)
    }

    /// Whether the query starts the rule's id or has words of its title. Fuzzy matching would find most titles.
    fn finds(&self, verdict: &RuleVerdict, locale: &Locale) -> bool {
        let query = self.query.text().trim();
        if query.is_empty() || verdict.rule.id.starts_with(&query.to_ascii_uppercase()) {
            return true;
        }
        let is_an_id = query.get(1..2).is_none_or(|second| second == "-");
        let (title, wanted) = (
            locale.say(&verdict.rule.title()).to_lowercase(),
            words(query),
        );
        !is_an_id && !wanted.is_empty() && wanted.iter().all(|word| title.contains(word))
    }

    /// The filters in force, worded for a panel's border.
    pub fn labels(&self, locale: &Locale) -> Vec<String> {
        let level = match self.level {
            Level::Error => Some(t!(locale, "rules-only-errors")),
            Level::Warning => Some(t!(locale, "rules-no-conventions")),
            Level::Convention => None,
        };
        let state = self.state.map(|state| locale.say(&state.label()));
        state.into_iter().chain(level).collect()
    }
}
