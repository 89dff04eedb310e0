//! The text of the changes view.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::changes;
use super::pins::{Pin, PinOutcome};
use super::verdicts::{self, VerdictChange};
use crate::base::i18n::Message;
use crate::base::text::{fit, visible};
use crate::judge::cost::CostComparison;
use crate::judge::diff::{self, Change, ChangeKind, PieceKind, WordRun};
use crate::protocol::content::{self, ChangedLine};
use crate::tui::State;
use crate::tui::theme::ColourDepth;
use crate::tui::widgets::{spans, verdict};
use crate::{msg, t};

/// The page is laid out at each key, so it has to stay short.
const MOST_LINES: usize = 300;
const MOST_LINES_A_PIN: usize = 40;
const MOST_NAMES: usize = 8;

pub(super) fn lines(state: &State, columns: usize) -> Vec<Line<'static>> {
    let mut page = ChangesPage {
        state,
        columns,
        lines: Vec::new(),
    };
    let report = changes::shown(state);
    let unconfirmed = state
        .inspection
        .analysis
        .as_deref()
        .map(verdicts::unconfirmed);
    let unconfirmed = unconfirmed.unwrap_or_default();
    match report {
        Some(report) => page.headline(&report.comparison, unconfirmed.is_empty()),
        None => page.say(
            &msg!("watch-no-report", key = state.key_for("restart")),
            state.theme.dim,
        ),
    }
    if let Some(report) = report {
        page.definitions(&report.comparison, true);
    }
    page.pins();
    if let Some(report) = report {
        page.failures(&msg!("watch-heading-broken"), &report.turns.broken);
        page.failures(&msg!("watch-heading-new-tools"), &report.turns.on_new_tools);
    }
    page.unconfirmed(&unconfirmed);
    if let Some(report) = report {
        page.fixed(&report.turns.fixed);
        page.definitions(&report.comparison, false);
    }
    page.lines
}

/// The lines of a comparison, with no change called safe: only the operator can say whether one is welcome.
pub fn comparison_lines(
    state: &State,
    comparison: &CostComparison,
    columns: usize,
) -> Vec<Line<'static>> {
    let mut page = ChangesPage {
        state,
        columns,
        lines: Vec::new(),
    };
    page.say(&comparison.total.message(), state.theme.strong);
    for caveat in comparison.diff.caveats() {
        page.say(&caveat, state.theme.warning);
    }
    page.definitions(comparison, true);
    page.definitions(comparison, false);
    page.lines
}

struct ChangesPage<'a> {
    state: &'a State,
    columns: usize,
    lines: Vec<Line<'static>>,
}

impl ChangesPage<'_> {
    fn say(&mut self, message: &Message, ink: Style) {
        self.item(Vec::new(), message, ink);
    }

    fn item(&mut self, lead: Vec<Span<'static>>, message: &Message, ink: Style) {
        let said = self.state.locale.say(message);
        self.lines
            .extend(spans::hanging(lead, &said, ink, self.columns));
    }

    fn heading(&mut self, message: &Message) {
        self.lines.push(Line::default());
        self.say(message, self.state.theme.heading);
    }

    fn ends(&mut self, left: Vec<Span<'static>>, right: Span<'static>) {
        self.lines
            .push(spans::justify(left.into(), right.into(), self.columns));
    }

    fn headline(&mut self, comparison: &CostComparison, is_all_checked: bool) {
        let (theme, locale) = (&self.state.theme, &self.state.locale);
        let (mark, ink) = match comparison.diff.breaking().next() {
            Some(_) => ("✗", theme.error),
            None if is_all_checked && comparison.diff.unfinished.is_empty() => ("✓", theme.good),
            None => ("?", theme.warning),
        };
        let headline = Span::styled(
            format!("{mark} {}", locale.say(&comparison.headline())),
            ink.bold(),
        );
        self.ends(
            vec![headline],
            Span::styled(locale.say(&comparison.total.message()), theme.strong),
        );
        for caveat in comparison.diff.caveats() {
            self.say(&caveat, theme.warning);
        }
    }

    fn failures(&mut self, heading: &Message, turns: &[VerdictChange]) {
        if !turns.is_empty() {
            self.heading(heading);
        }
        for turn in turns {
            let ink = verdict::level_style(turn.level, &self.state.theme);
            self.turn(turn, turn.level.symbol(), ink);
        }
    }

    fn unconfirmed(&mut self, turns: &[VerdictChange]) {
        self.failures(&msg!("watch-heading-unconfirmed"), turns);
        if !turns.is_empty() {
            let [rules, ask, probe] =
                ["show-rules", "rules-ask", "rules-probe"].map(|it| self.state.key_for(it));
            let hint = msg!("watch-check-again", rules = rules, ask = ask, probe = probe);
            self.say(&hint, self.state.theme.dim);
        }
    }

    fn fixed(&mut self, turns: &[VerdictChange]) {
        if !turns.is_empty() {
            self.heading(&msg!("watch-heading-fixed"));
        }
        for turn in turns {
            self.turn(turn, "✓", self.state.theme.good);
        }
    }

    fn turn(&mut self, turn: &VerdictChange, symbol: &str, ink: Style) {
        let theme = &self.state.theme;
        let lead = vec![Span::styled(format!("{symbol} {:<5}", turn.rule.id), ink)];
        self.item(lead, &turn.rule.title(), theme.text);
        let name = |subject: &Option<String>| {
            subject
                .as_ref()
                .map_or_else(|| msg!("diff-subject-server"), Message::verbatim)
        };
        let mut names: Vec<_> = turn.subjects.iter().take(MOST_NAMES).map(name).collect();
        let more = turn.subjects.len() - names.len();
        names.extend((more > 0).then(|| msg!("watch-more-tools", count = more)));
        self.item(
            vec![" ".repeat(7).into()],
            &msg!("verbatim", text = names),
            theme.dim,
        );
    }

    /// The changes that break callers, or the others.
    fn definitions(&mut self, comparison: &CostComparison, breaking: bool) {
        let (theme, locale) = (&self.state.theme, &self.state.locale);
        let is_wanted = |change: &&Change| change.breaking == breaking;
        let mut left = comparison.diff.changes.iter().filter(is_wanted).count();
        match (left, breaking) {
            (0, _) => return,
            (_, true) => self.heading(&msg!("watch-heading-breaking")),
            (_, false) => self.heading(&msg!("watch-heading-definitions")),
        }
        let most_lines = self.lines.len() + MOST_LINES;
        for (subject, changes) in comparison.diff.by_subject() {
            let mut changes = changes.iter().filter(is_wanted).peekable();
            if changes.peek().is_none() {
                continue;
            }
            let moved = comparison
                .movement(subject)
                .map(|it| locale.say(&it.message()));
            let label = Span::styled(locale.say(&subject.label()), theme.strong);
            self.ends(
                vec![label],
                Span::styled(moved.unwrap_or_default(), theme.dim),
            );
            for change in changes {
                if self.lines.len() >= most_lines {
                    return self.say(&msg!("watch-more-changes", count = left), theme.dim);
                }
                self.change(change);
                left -= 1;
            }
        }
    }

    fn change(&mut self, change: &Change) {
        let theme = &self.state.theme;
        let (sign, ink, text) = match change.kind {
            _ if change.breaking => ("✗", theme.error, theme.error),
            ChangeKind::Added => (change.kind.sign(), theme.good, theme.text),
            _ => (change.kind.sign(), theme.accent, theme.text),
        };
        self.item(
            vec![Span::styled(format!("  {sign} "), ink)],
            &change.sentence(),
            text,
        );
        let Some(rewording) = &change.rewording else {
            return;
        };
        let mut pieces = diff::abridged(&rewording.before, &rewording.after);
        if self.state.depth == ColourDepth::None {
            pieces.iter_mut().for_each(WordRun::bracket);
        }
        // Separate removed words from the added ones that follow, or they would run together.
        for index in (1..pieces.len()).rev() {
            if (pieces[index - 1].kind, pieces[index].kind)
                == (PieceKind::Removed, PieceKind::Added)
            {
                pieces.insert(
                    index,
                    WordRun {
                        kind: PieceKind::Kept,
                        text: " ".to_owned(),
                    },
                );
            }
        }
        let span = |piece: WordRun| match piece.kind {
            PieceKind::Kept => Span::styled(piece.text, theme.dim),
            PieceKind::Removed => Span::styled(piece.text, theme.error.crossed_out()),
            PieceKind::Added => Span::styled(piece.text, theme.good.underlined()),
        };
        for line in diff::wrapped(&pieces, self.columns.saturating_sub(6)) {
            let lead = Span::styled("    │ ", theme.border);
            self.lines.push(
                [lead]
                    .into_iter()
                    .chain(line.into_iter().map(span))
                    .collect(),
            );
        }
    }

    fn pins(&mut self) {
        let state = self.state;
        if !state.screens.watch.pins.all.is_empty() {
            self.heading(&msg!("watch-heading-pins"));
        }
        state
            .screens
            .watch
            .pins
            .all
            .iter()
            .for_each(|pin| self.pin(pin));
    }

    fn pin(&mut self, pin: &Pin) {
        let (theme, locale) = (&self.state.theme, &self.state.locale);
        let (mark, ink, outcome) = match &pin.outcome {
            PinOutcome::NotRunYet => ("·", theme.dim, msg!("watch-pin-not-run")),
            PinOutcome::Due | PinOutcome::Running => ("·", theme.dim, msg!("watch-pin-running")),
            PinOutcome::ToolGone => ("✗", theme.error, msg!("watch-pin-gone")),
            PinOutcome::Ran(call, _) if !call.status.is_answered() => {
                ("✗", theme.error, call.status.message())
            }
            PinOutcome::Ran(_, None) => ("·", theme.text, msg!("watch-pin-first")),
            PinOutcome::Ran(_, Some(it)) if it.is_same() => ("✓", theme.good, it.summary()),
            PinOutcome::Ran(_, Some(it)) => ("~", theme.warning, it.summary()),
        };
        let arguments = format!(" {}", fit(&visible(&pin.masked.to_string()), self.columns));
        let left = vec![
            Span::styled(format!("{mark} "), ink),
            Span::styled(visible(&pin.tool).into_owned(), theme.strong),
            Span::styled(arguments, theme.dim),
        ];
        self.ends(left, Span::styled(locale.say(&outcome), ink));
        let PinOutcome::Ran(_, Some(comparison)) = &pin.outcome else {
            return;
        };
        if let [_, Some(failure)] = &comparison.failures {
            return self.item(vec!["  ".into()], failure, theme.error);
        }
        let mut lines = comparison.hunks.iter().flatten();
        for line in lines.by_ref().take(MOST_LINES_A_PIN) {
            self.result_line(line);
        }
        if lines.next().is_some() {
            let more = t!(
                locale,
                "watch-pin-more",
                key = self.state.key_for("show-history")
            );
            self.lines
                .push(Line::styled(format!("  {more}"), theme.dim));
        }
    }

    fn result_line(&mut self, line: &ChangedLine) {
        let theme = &self.state.theme;
        let ink = match line.change {
            content::ResultChange::Kept => theme.dim,
            content::ResultChange::Removed => theme.error,
            content::ResultChange::Added => theme.good,
        };
        let word = |(differs, text): &(bool, String)| {
            let start: String = text.chars().take(self.columns).collect();
            Span::styled(
                visible(&start).into_owned(),
                if *differs {
                    ink.bold().underlined()
                } else {
                    ink
                },
            )
        };
        let sign = Span::styled(format!("  {}", line.change.sign()), ink);
        let spans = [sign]
            .into_iter()
            .chain(line.words.iter().take(self.columns).map(word));
        let line = spans.collect();
        self.lines.push(line);
    }
}
