use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use serde_json::Value;

use super::{asks, progress};
use crate::base::text::{visible, width};
use crate::inspection::live::{ProbePlan, is_destructive};
use crate::judge::rules::evidence::Probe;
use crate::t;
use crate::tui::widgets::canvas::cells;
use crate::tui::widgets::{Panel, ScrollingList, dialog_columns, spans};
use crate::tui::{Canvas, Motion, State};

const COLUMNS: usize = 104;
const ROWS: usize = 26;
const GAP: u16 = 3;

pub fn draw(
    state: &State,
    canvas: &mut Canvas,
    area: Rect,
    click: fn(&mut State, usize),
    read: fn(&mut State, Motion),
) {
    let (model, theme, locale) = (
        &state.screens.gathering.checklist,
        &state.theme,
        &state.locale,
    );
    let columns = dialog_columns(area, COLUMNS);
    let lead = vec![Span::styled("▲ ", theme.warning)];
    let warning = spans::hanging(
        lead,
        &t!(locale, "probe-dialog-warning"),
        theme.warning,
        columns,
    );
    let count = t!(
        locale,
        "gathering-count",
        done = model.ticked_count(),
        total = model.tools().len()
    );
    let title = match model.asks {
        Some(_) => t!(locale, "everything-dialog-title"),
        None => t!(locale, "probe-dialog-title"),
    };
    let inside = canvas.dialog(area, Panel::new(title).aside(count), columns, ROWS);
    let heights = [
        Constraint::Length(cells(warning.len())),
        Constraint::Fill(1),
        Constraint::Length(1),
    ];
    let [top, middle, last] = Layout::vertical(heights).spacing(1).areas(inside);
    let widths = [Constraint::Fill(2), Constraint::Fill(3)];
    let [left, right] = Layout::horizontal(widths).spacing(GAP).areas(middle);

    canvas.lines(top, warning);
    let list = ScrollingList {
        cursor: &model.cursor,
        rows: model.rows(),
        select: click,
    };
    canvas.list(left, list, |index| {
        tool_row(state, index, left.width.into())
    });
    let sent = match &model.plan {
        Some(plan) => plan_lines(state, plan, right.width.into()),
        None => asks::lines(state, right.width.into()),
    };
    canvas.scrolled(right, &sent, &model.scroll);
    canvas.on_wheel(right, read);
    let invitation = || match model.ticked_count() {
        count if model.asks == Some(true) => {
            let (key, asks) = (
                state.key_for("probes-run"),
                state.inspection.gathering.asks.len(),
            );
            let text = t!(
                locale,
                "everything-dialog-send",
                key = key,
                asks = asks,
                count = count
            );
            Line::styled(text, theme.strong)
        }
        0 => Line::styled(
            t!(
                locale,
                "probe-dialog-none",
                key = state.key_for("probes-tick")
            ),
            theme.dim,
        ),
        count => {
            let key = state.key_for("probes-run");
            Line::styled(
                t!(locale, "probe-dialog-send", count = count, key = key),
                theme.strong,
            )
        }
    };
    canvas.line(last, progress(state, columns).unwrap_or_else(invitation));
}

fn tool_row(state: &State, index: usize, columns: usize) -> Line<'static> {
    let (model, theme) = (&state.screens.gathering.checklist, &state.theme);
    let tool = model.tool_at(index);
    let (mark, style) = match tool.map_or(model.asks == Some(true), |it| model.is_ticked(it)) {
        true => ("[x] ", theme.heading),
        false => ("[ ] ", theme.text),
    };
    let Some(tool) = tool else {
        let count = state.inspection.gathering.asks.len();
        let asks = t!(state.locale, "everything-dialog-asks", count = count);
        return Line::styled(format!("{mark}{asks}"), style.italic());
    };
    let name = format!("{mark}{}", visible(tool.name().unwrap_or("?")));
    let word = t!(state.locale, "calls-destructive-mark");
    let danger = match is_destructive(&model.evidence, tool) {
        true if width(&name) + width(&word) < columns => word,
        true => "!".to_owned(),
        false => String::new(),
    };
    spans::justify(
        Span::styled(name, style).into(),
        Span::styled(danger, theme.error).into(),
        columns,
    )
}

fn plan_lines(state: &State, plan: &ProbePlan, columns: usize) -> Vec<Line<'static>> {
    let (model, theme, locale) = (
        &state.screens.gathering.checklist,
        &state.theme,
        &state.locale,
    );
    let (Some(source), Some((_, valid))) = (plan.source, plan.calls.first()) else {
        return spans::paragraph(&t!(locale, "probe-no-arguments"), theme.dim, columns);
    };
    let mut lines = Vec::new();
    if is_destructive(&model.evidence, &plan.tool) {
        let lead = vec![Span::styled("! ", theme.error)];
        lines = spans::hanging(
            lead,
            &t!(locale, "probe-dialog-destructive"),
            theme.error,
            columns,
        );
    }
    let heading = t!(locale, "probe-dialog-calls", source = source.message());
    lines.extend(spans::paragraph(&heading, theme.dim, columns));
    let mut add = |probe: &Probe, sent: &str, style| {
        lines.extend(spans::paragraph(
            &locale.say(&probe.what()),
            theme.text,
            columns,
        ));
        lines.extend(spans::hanging(
            vec!["  ".into()],
            &visible(sent),
            style,
            columns,
        ));
    };
    for (probe, arguments) in &plan.calls {
        let mut arguments = arguments.clone();
        let sent = match probe {
            Probe::Valid => {
                state
                    .inspection
                    .wire
                    .masker()
                    .value(&mut arguments, plan.tool.input_schema());
                arguments.to_string()
            }
            _ => change(valid, &arguments),
        };
        add(probe, &sent, theme.code);
    }
    if plan.cursor_argument.is_some() {
        add(
            &Probe::NextPage,
            &t!(locale, "probe-dialog-next-page"),
            theme.dim,
        );
    }
    if model.prepared.calls_anonymously {
        add(
            &Probe::Anonymous,
            &t!(locale, "probe-dialog-anonymous"),
            theme.dim,
        );
    }
    lines
}

/// The one member by which a probe differs from the valid call.
fn change(valid: &Value, probe: &Value) -> String {
    let members = |it: &Value| it.as_object().cloned().unwrap_or_default();
    let (valid, probe) = (members(valid), members(probe));
    let set = probe
        .iter()
        .find(|(name, value)| valid.get(*name) != Some(value));
    let removed = valid.keys().find(|name| !probe.contains_key(*name));
    match (set, removed) {
        (Some((name, value)), _) => format!("+ {}: {value}", Value::from(name.as_str())),
        (None, Some(name)) => format!("- {}", Value::from(name.as_str())),
        (None, None) => "=".to_owned(),
    }
}
