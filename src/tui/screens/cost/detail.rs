//! The right pane: one tool's parts or its slimmed definition, or what one saving is.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::chart::Chart;
use super::list::tool_name;
use super::outline::{CostOutline, CostSubject, OutlineBranch};
use super::overview;
use super::rows::CostRow;
use super::work;
use crate::base::i18n::Message;
use crate::base::text::{markdown, visible};
use crate::judge::cost::{Costs, Cut, Movement, PartKind, Share, percent};
use crate::judge::counted_view::drop_notice;
use crate::judge::diff::{PieceKind, WordRun};
use crate::tui::widgets::{Panel, Side, spans};
use crate::tui::{Canvas, State};
use crate::{msg, t};

const WIDEST_PART: usize = 42;

pub(super) fn draw(state: &State, costs: &Costs, canvas: &mut Canvas, area: Rect) {
    canvas.on_wheel(area, |state, motion| {
        state.screens.cost.scroll.moved(motion)
    });
    canvas.on_press(area, |state| state.screens.cost.focus = Side::Right);
    let mut pane = CostDetail {
        state,
        costs,
        canvas,
        area,
    };
    match (state.screens.cost.selected(), work::outline(state)) {
        (Some(CostRow::Saving(cut)), _) => pane.saving(cut),
        (Some(CostRow::Indentation), _) => pane.indentation(),
        (Some(CostRow::Instructions), _) => pane.instructions(),
        (Some(CostRow::Tool(index)), _) if drop_cause(state, index).is_some() => {
            pane.dropped(index)
        }
        (_, Some((subject, outline))) => match &outline.diff {
            Some(diff) => pane.diff(subject, diff),
            None => pane.tool(subject, outline),
        },
        _ => {
            let inside = pane.panel(String::new(), Message::verbatim(""));
            pane.canvas
                .empty(inside, &t!(state.locale, "cost-counting"));
        }
    }
}

fn drop_cause(state: &State, index: usize) -> Option<Message> {
    drop_notice(&state.seen()?.view, index)
}

struct CostDetail<'a, 'c> {
    state: &'a State,
    costs: &'a Costs,
    canvas: &'a mut Canvas<'c>,
    area: Rect,
}

impl CostDetail<'_, '_> {
    fn panel(&mut self, title: String, aside: Message) -> Rect {
        let panel = Panel::new(title).aside(self.state.locale.say(&aside));
        self.canvas.panel(
            self.area,
            panel.focused(self.state.screens.cost.focus == Side::Right),
        )
    }

    /// `head`, then `rows` more lines of which only the visible ones are built.
    fn show(
        &mut self,
        inside: Rect,
        head: &[Line<'static>],
        rows: usize,
        row: impl Fn(usize) -> Line<'static>,
    ) {
        let all = head.len() + rows;
        let window = self
            .state
            .screens
            .cost
            .scroll
            .window(all, inside.height.into());
        let line = |index: usize| {
            head.get(index)
                .cloned()
                .unwrap_or_else(|| row(index - head.len()))
        };
        self.canvas.lines(inside, window.clone().map(line));
        self.canvas.scrollbar(inside, window, all);
    }

    fn paragraphs(&self, inside: Rect, paragraphs: &[Message]) -> Vec<Line<'static>> {
        let (theme, locale) = (&self.state.theme, &self.state.locale);
        let mut lines = Vec::new();
        for (index, message) in paragraphs.iter().enumerate() {
            let ink = if index == 0 { theme.strong } else { theme.text };
            lines.extend(spans::paragraph(
                &locale.say(message),
                ink,
                inside.width.into(),
            ));
        }
        lines.push(Line::default());
        lines
    }

    /// Bars for what each tool would save, the most first.
    fn ranking(
        &mut self,
        inside: Rect,
        head: &[Line<'static>],
        rows: usize,
        row: impl Fn(usize) -> (String, usize),
    ) {
        let (theme, locale) = (&self.state.theme, &self.state.locale);
        let most = if rows > 0 { row(0).1 } else { 0 };
        let chart = Chart::new(
            self.state,
            inside,
            self.state.screens.cost.widest_label,
            most,
            most,
        );
        self.show(inside, head, rows, |index| {
            let (name, tokens) = row(index);
            let figure = locale.say(
                &Movement {
                    before: tokens,
                    after: 0,
                }
                .difference(),
            );
            chart.line(
                vec![Span::styled(name, theme.text)],
                Span::styled(figure, theme.good),
                tokens,
                theme.warning,
            )
        });
    }

    fn saving(&mut self, cut: Cut) {
        let state = self.state;
        let mut savings = work::study(state).into_iter().flat_map(|it| &it.savings);
        let Some(saving) = savings.find(|it| it.cut == cut) else {
            return;
        };
        let inside = self.panel(state.locale.say(&cut.title()), msg!("cost-recounted"));
        let share = percent(saving.tokens, self.costs.total());
        let tokens = msg!("unit-tokens", count = saving.tokens);
        let figure = msg!(
            "tools-saving",
            tokens = tokens,
            percent = share,
            count = saving.tools
        );
        let head = self.paragraphs(inside, &[figure, cut.advice()]);
        self.ranking(inside, &head, saving.by_tool.len(), |index| {
            let (tool, tokens) = saving.by_tool[index];
            (tool_name(state, tool), tokens)
        });
    }

    fn indentation(&mut self) {
        let spending = &self.state.screens.cost.spending;
        let inside = self.panel(
            t!(self.state.locale, "cost-indentation"),
            msg!("cost-recounted"),
        );
        let (saved, share) = (
            spending.all.indentation,
            percent(spending.all.indentation, spending.all.tokens),
        );
        let figure = msg!(
            "cost-indentation-figure",
            tokens = msg!("unit-tokens", count = saved),
            percent = share
        );
        let head = self.paragraphs(inside, &[figure, msg!("cost-indentation-advice")]);
        let mut tools: Vec<_> = spending
            .by_tool
            .iter()
            .filter(|(_, it)| it.indentation > 0)
            .collect();
        tools.sort_by_key(|(name, spent)| (std::cmp::Reverse(spent.indentation), *name));
        self.ranking(inside, &head, tools.len(), |index| {
            (
                visible(tools[index].0).into_owned(),
                tools[index].1.indentation,
            )
        });
    }

    fn dropped(&mut self, index: usize) {
        let (state, theme) = (self.state, &self.state.theme);
        let inside = self.panel(tool_name(state, index), msg!("seen-dropped"));
        let cause = drop_cause(state, index).map(|cause| state.locale.say(&cause));
        let lead = vec![Span::styled("✗ ", theme.error)];
        let lines = spans::hanging(
            lead,
            &cause.unwrap_or_default(),
            theme.text,
            inside.width.into(),
        );
        self.show(inside, &lines, 0, |_| Line::default());
    }

    fn instructions(&mut self) {
        let state = self.state;
        let cost = msg!("unit-tokens", count = self.costs.instructions);
        let inside = self.panel(t!(state.locale, "tools-instructions"), cost);
        let text = match state.seen() {
            Some(counted) => counted.view.instructions.seen.as_deref(),
            None => state.inspection.catalog.server.instructions(),
        };
        let lines = markdown::layout(text.unwrap_or_default(), inside.width.into());
        self.show(inside, &[], lines.len(), |index| {
            spans::markdown_line(&lines[index], &state.theme)
        });
    }

    fn tool(&mut self, subject: &CostSubject, outline: &CostOutline) {
        let state = self.state;
        let inside = self.panel(
            tool_name(state, subject.index),
            msg!("unit-tokens", count = outline.tokens),
        );
        let mut head = self.facts(subject, outline.tokens, inside.width.into());
        head.push(Line::default());
        let shown: Vec<_> = outline
            .branches
            .iter()
            .filter(|it| it.depth <= state.screens.cost.depth)
            .collect();
        let chart = Chart::new(state, inside, WIDEST_PART, outline.tokens, outline.tokens);
        self.show(inside, &head, shown.len(), |index| {
            branch(state, &chart, shown[index])
        });
    }

    fn facts(&self, subject: &CostSubject, tokens: usize, columns: usize) -> Vec<Line<'static>> {
        let (state, index) = (self.state, subject.index);
        let (theme, locale) = (&state.theme, &state.locale);
        let mut facts = vec![(
            msg!("cost-fact-share"),
            msg!("unit-percent", value = percent(tokens, self.costs.total())),
            theme.text,
        )];
        let number = |count: usize| msg!("verbatim", text = count);
        let against = |count: usize| {
            let difference = Movement {
                before: tokens,
                after: count,
            }
            .difference();
            msg!("cost-against", count = count, difference = difference)
        };
        let line = |(label, value, ink): (Message, Message, _)| {
            let (label, value) = (
                Span::styled(locale.say(&label), theme.dim),
                Span::styled(locale.say(&value), ink),
            );
            spans::justify(label.into(), value.into(), columns.min(WIDEST_PART))
        };
        // Estimates, ceilings and savings are about the served definition, so a client's view shows none of them.
        if let Some(served) = state
            .inspection
            .costs
            .as_ref()
            .filter(|_| subject.seen.is_some())
        {
            facts.push((
                msg!("seen-as-served"),
                against(served.tool(index)),
                theme.text,
            ));
            return facts.into_iter().map(line).collect();
        }
        if let Some(most) = state.inspection.evidence.ceiling().per_tool {
            facts.push(if tokens > most {
                (
                    msg!("cost-fact-ceiling"),
                    msg!("cost-ceiling-passed", count = most),
                    theme.error,
                )
            } else {
                (msg!("cost-fact-ceiling"), number(most), theme.text)
            });
        }
        facts.push(
            match state
                .inspection
                .evidence
                .declarations(&subject.tool)
                .estimated_tokens()
            {
                Some(estimate) if estimate < tokens => {
                    (msg!("cost-fact-estimate"), against(estimate), theme.warning)
                }
                Some(estimate) => (msg!("cost-fact-estimate"), against(estimate), theme.text),
                None => (
                    msg!("cost-fact-estimate"),
                    msg!("cost-no-estimate"),
                    theme.dim,
                ),
            },
        );
        let whole = work::study(state).and_then(|it| it.as_served.get(index));
        facts.extend(whole.map(|it| (msg!("cost-as-served"), against(*it), theme.text)));
        let slimmed = work::slim(state)
            .map(|it| it.costs.tool(index))
            .filter(|it| *it != tokens);
        facts.extend(slimmed.map(|it| (msg!("cost-slimmed"), against(it), theme.good)));
        let spending = &state.screens.cost.spending;
        let spent = subject
            .tool
            .name()
            .and_then(|name| spending.by_tool.get(name));
        facts.extend(spent.map(|it| {
            (
                msg!("cost-results"),
                spending.figure(*it, subject.tokenizer),
                theme.text,
            )
        }));
        facts.into_iter().map(line).collect()
    }

    fn diff(&mut self, subject: &CostSubject, diff: &[Option<WordRun>]) {
        let (state, theme) = (self.state, &self.state.theme);
        let before = self.costs.tool(subject.index);
        let after = work::slim(state).map_or(before, |it| it.costs.tool(subject.index));
        let inside = self.panel(
            tool_name(state, subject.index),
            Movement { before, after }.message(),
        );
        if diff.is_empty() {
            let key = state.key_for("cost-diff");
            return self
                .canvas
                .empty(inside, &t!(state.locale, "cost-nothing-to-cut", key = key));
        }
        self.show(inside, &[], diff.len(), |index| match &diff[index] {
            None => Line::styled("  …", theme.border),
            Some(line) => {
                let (sign, ink) = match line.kind {
                    PieceKind::Kept => (' ', theme.dim),
                    PieceKind::Removed => ('-', theme.error),
                    PieceKind::Added => ('+', theme.good),
                };
                Line::styled(format!("{sign} {}", visible(&line.text)), ink)
            }
        });
    }
}

fn branch(state: &State, chart: &Chart, branch: &OutlineBranch) -> Line<'static> {
    let (theme, locale) = (&state.theme, &state.locale);
    let share = match branch.member {
        _ if branch.is_unused => Share::UnusedDefinitions,
        PartKind::Name => Share::Names,
        PartKind::Description => Share::Descriptions,
        _ => Share::Schemas,
    };
    let ink = match branch.kind {
        PartKind::Structure => theme.dim.italic(),
        _ if branch.depth == 1 => theme.strong,
        PartKind::Field(_) | PartKind::Definition(_) => theme.text,
        _ => theme.dim,
    };
    let mut label = vec![
        Span::styled(branch.guide.clone(), theme.border),
        Span::styled(locale.say(&branch.kind.label()), ink),
    ];
    if branch.is_unused && matches!(branch.kind, PartKind::Definition(_)) {
        label.push(Span::styled(
            format!(" {}", t!(locale, "cost-unused")),
            theme.warning,
        ));
    }
    if branch.has_parts && branch.depth == state.screens.cost.depth {
        label.push(Span::styled(" …", theme.dim));
    }
    let figure = Span::styled(locale.number(branch.tokens), ink.not_italic());
    chart.line(label, figure, branch.tokens, overview::style(share, theme))
}
