//! The left pane: a row for each tool, and the total against the ceiling.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::{move_in_list, select};
use crate::base::text::{fit, visible, width};
use crate::inspection::Status;
use crate::judge::cost::Costs;
use crate::judge::counted_view::ServedItem;
use crate::judge::views::{Fate, ToolView};
use crate::t;
use crate::tui::features::{tap, watch};
use crate::tui::widgets::canvas::{below, cells};
use crate::tui::widgets::{Fuzzy, Panel, ScrollingList, Side, fate, spans, verdict};
use crate::tui::{Canvas, State};

/// The columns that the borders and margins, a cost, a short bar and a badge take.
const BESIDE_THE_NAME: usize = 21;
const TOTAL_ROWS: u16 = 4;

pub fn wanted_width(state: &State, available: u16) -> u16 {
    let available = usize::from(available);
    let wanted = longest_name(state) + BESIDE_THE_NAME + available.saturating_sub(80) / 8;
    cells((wanted.max(34) + watch::marker_room(state) + tap::marker_room(state)).min(available / 2))
}

pub fn draw(state: &State, canvas: &mut Canvas, area: Rect) {
    let (model, locale) = (&state.screens.tools, &state.locale);
    let (shown, all) = (
        model.order.tools.len(),
        state.inspection.catalog.tools.entries.len(),
    );
    let title = match (model.is_filtered(), state.inspection.listed) {
        (_, None) => t!(locale, "screen-tools"),
        (true, _) => t!(locale, "toolbox-title-filtered", shown = shown, all = all),
        (false, _) => t!(locale, "toolbox-title", count = all),
    };
    let aside = model.kind.label().or((all > 1).then(|| model.sort.label()));
    let aside = aside.map(|aside| locale.say(&aside)).unwrap_or_default();
    let mut inside = canvas.panel(
        area,
        Panel::new(title)
            .aside(aside)
            .focused(model.focus == Side::Left),
    );
    canvas.on_wheel(area, move_in_list);
    if model.is_filtering || !model.filter.text().is_empty() {
        let [slash, field] =
            Layout::horizontal([Constraint::Length(2), Constraint::Fill(1)]).areas(inside);
        canvas.line(slash, Span::styled("/", state.theme.heading));
        canvas.text_input(
            field,
            &model.filter,
            &t!(locale, "toolbox-filter-placeholder"),
            model.is_filtering,
        );
        inside = below(inside, 1);
    }
    if shown == 0 {
        return canvas.empty(inside, &why_empty(state));
    }
    let total_rows = if inside.height >= 3 * TOTAL_ROWS {
        TOTAL_ROWS
    } else {
        0
    };
    let [rows, total] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(total_rows)]).areas(inside);
    draw_rows(state, canvas, rows);
    if let Some(costs) = state.shown_costs() {
        canvas.lines(total, total_lines(state, costs, total.width.into()));
    }
}

fn why_empty(state: &State) -> String {
    let (locale, connection) = (&state.locale, &state.inspection);
    match connection.status {
        Status::Idle => t!(
            locale,
            "toolbox-no-server",
            key = state.key_for("switch-server")
        ),
        _ if connection.listed.is_none() => {
            t!(
                locale,
                "toolbox-waiting",
                target = &connection.label,
                key = state.key_for("show-wire")
            )
        }
        _ if state.screens.tools.is_filtered() => {
            t!(locale, "toolbox-no-match", key = state.key_for("back"))
        }
        _ if connection.evidence.unasked_tools().is_some() => {
            t!(
                locale,
                "following-never-listed",
                key = state.key_for("show-wire")
            )
        }
        _ if tap::is_tapped(state) => t!(
            locale,
            "following-no-tools",
            key = state.key_for("show-wire")
        ),
        _ => t!(
            locale,
            "toolbox-none",
            reload = state.key_for("reload"),
            server = state.key_for("show-server")
        ),
    }
}

fn draw_rows(state: &State, canvas: &mut Canvas, area: Rect) {
    let (model, theme, locale) = (&state.screens.tools, &state.theme, &state.locale);
    let window = model
        .cursor
        .window(model.order.tools.len(), area.height.into());
    let badge = |index: &usize| {
        if state.client.is_some() {
            return fate_badge(state, *index);
        }
        let mut known = model.badges.borrow_mut();
        let badge = state.inspection.verdicts().map(|verdicts| {
            *known
                .entry(*index)
                .or_insert_with(|| verdicts.badge(*index))
        });
        let badge = badge.map(|badge| verdict::badge(badge, theme));
        Line::from(badge.unwrap_or_default())
    };
    let badges: Vec<_> = model.order.tools[window.clone()]
        .iter()
        .map(badge)
        .collect();
    let marker = |index: &usize| {
        let tool = &state.inspection.catalog.tools.entries[*index];
        watch::marker(state, tool).or_else(|| tap::marker(state, tool))
    };
    let markers: Vec<_> = model.order.tools[window.clone()]
        .iter()
        .map(marker)
        .collect();
    let dearest = state
        .shown_costs()
        .and_then(|costs| costs.tools.iter().copied().max())
        .unwrap_or(0);
    let per_tool = state.inspection.evidence.ceiling().per_tool;

    // The name takes what it needs, and the bar what is left, down to a stub.
    let cost_columns = width(&locale.number(dearest)).max(3) + 1;
    let badge_columns = badges.iter().map(Line::width).max().unwrap_or(0);
    let badge_columns = badge_columns.max(if state.client.is_some() { 4 } else { 6 });
    let marker_columns = markers
        .iter()
        .flatten()
        .map(|it| it.width() + 1)
        .max()
        .unwrap_or(0);
    let room =
        usize::from(area.width).saturating_sub(cost_columns + marker_columns + badge_columns + 1);
    let bar_columns = room
        .saturating_sub(longest_name(state))
        .clamp(3, 24)
        .min(room / 2);
    let name_columns = room - bar_columns;

    let mut fuzzy = Some(model.filter.text())
        .filter(|query| !query.is_empty())
        .map(Fuzzy::new);
    let list = ScrollingList {
        cursor: &model.cursor,
        rows: model.order.tools.len(),
        select: |state, row| {
            state.screens.tools.focus = Side::Left;
            select(state, row);
        },
    };
    canvas.list(area, list, |row| {
        let index = model.order.tools[row];
        let mut line = name(state, index, fuzzy.as_mut(), name_columns);
        let cost = state.shown_costs().map(|costs| costs.tool(index));
        let figure = cost.map_or_else(|| "…".to_owned(), |cost| locale.number(cost));
        line.push_span(
            " ".repeat((name_columns + cost_columns).saturating_sub(line.width() + width(&figure))),
        );
        line.push_span(Span::styled(
            figure,
            if cost.is_some() {
                theme.text
            } else {
                theme.dim
            },
        ));
        let is_over = cost
            .zip(per_tool)
            .is_some_and(|(cost, ceiling)| cost > ceiling);
        let share = cost.unwrap_or(0) as f64 / dearest.max(1) as f64;
        let style = if is_over {
            theme.warning
        } else {
            theme.series(0)
        };
        line.push_span(" ");
        line.extend(spans::gauge(share, bar_columns, style, theme));
        let marker = markers[row - window.start].clone().unwrap_or_default();
        line.push_span(" ".repeat(marker_columns - marker.width()));
        line.push_span(marker);
        line.extend(badges[row - window.start].spans.iter().cloned());
        line
    });
}

fn name(state: &State, index: usize, fuzzy: Option<&mut Fuzzy>, columns: usize) -> Line<'static> {
    let theme = &state.theme;
    let Some(name) = state.inspection.catalog.tools.entries[index].name() else {
        let label = t!(state.locale, "toolbox-nameless", position = index + 1);
        return Span::styled(fit(&label, columns).into_owned(), theme.dim.italic()).into();
    };
    let view = state.seen().and_then(|it| it.view.tools.get(index));
    let (prefix, name, ink) = match view.map(|it| &**it) {
        None => (String::new(), name, theme.text),
        Some(ToolView { seen: None, .. }) => (String::new(), name, theme.dim.crossed_out()),
        Some(ToolView {
            seen: Some(seen), ..
        }) => {
            let prefix = client_prefix(state);
            match seen
                .name()
                .strip_prefix(&prefix)
                .filter(|_| !prefix.is_empty())
            {
                // When names do not fit, their shared prefix becomes an ellipsis, to leave room for
                // what tells them apart.
                Some(own) if longest_name(state) > columns => ("…".to_owned(), own, theme.text),
                Some(own) => (visible(&prefix).into_owned(), own, theme.text),
                None => (String::new(), seen.name(), theme.text),
            }
        }
    };
    let name = fit(&visible(name), columns.saturating_sub(width(&prefix))).into_owned();
    let found = fuzzy.map(|fuzzy| fuzzy.ranges(&name)).unwrap_or_default();
    let own = spans::highlight(&name, &found, ink, theme.found);
    [Span::styled(prefix, theme.dim)]
        .into_iter()
        .chain(own)
        .collect()
}

/// What the chosen client puts in front of every name that the model sees.
fn client_prefix(state: &State) -> String {
    let prefix = state.seen().and_then(|counted| {
        let view = &counted.view;
        let prefix = view.client.tool_name(&view.server, "");
        let (_, first) = view.seen().next()?;
        first.name().starts_with(&prefix).then_some(prefix)
    });
    prefix.unwrap_or_default()
}

fn longest_name(state: &State) -> usize {
    state.screens.tools.order.longest_name + width(&client_prefix(state))
}

/// `≠3`: what the chosen client does to a tool, and in how many places.
fn fate_badge(state: &State, index: usize) -> Line<'static> {
    let Some(counted) = state.seen() else {
        return Line::default();
    };
    let passage = counted.passage(ServedItem::Tool(index));
    let mark = fate::mark(passage.fate, counted.client(), &state.theme);
    let count = match passage.fate {
        Fate::Altered => passage.notable().count().to_string(),
        Fate::Intact | Fate::Dropped => String::new(),
    };
    Span::styled(format!(" {}{count}", mark.content), mark.style.bold()).into()
}

fn total_lines(
    state: &State,
    costs: &Costs,
    columns: usize,
) -> [Line<'static>; TOTAL_ROWS as usize] {
    let (theme, locale) = (&state.theme, &state.locale);
    let row = |label: String, figure: String, style| {
        spans::justify(
            Span::styled(label, theme.dim).into(),
            Span::styled(figure, style).into(),
            columns,
        )
    };
    let share = costs.total() as f64 / state.inspection.ceiling().max(1) as f64;
    let label = match state.inspection.evidence.ceiling().global {
        Some(_) => t!(locale, "toolbox-ceiling"),
        None => t!(locale, "toolbox-default-ceiling"),
    };
    let against = format!(
        "{} / {}",
        locale.number(costs.total()),
        locale.number(state.inspection.ceiling())
    );
    let tokenizer = costs.tokenizer.name();
    let rule = "─".repeat(columns.saturating_sub(tokenizer.len() + 1));
    [
        Line::from(vec![
            Span::styled(rule, theme.border),
            Span::styled(format!(" {tokenizer}"), theme.dim),
        ]),
        row(
            t!(locale, "toolbox-total-tools"),
            locale.number(costs.tools_total),
            theme.text,
        ),
        row(
            t!(locale, "toolbox-total-instructions"),
            locale.number(costs.instructions),
            theme.text,
        ),
        row(label, against, verdict::share_style(share, theme).bold()),
    ]
}
