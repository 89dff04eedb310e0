//! The list of the overview.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::client;
use super::member::{ListedTools, MemberModel};
use super::rows::SetupRow;
use crate::base::text::{bar, pad, visible, width};
use crate::inspection::Status;
use crate::judge::rules::{Badge, Level, Verdicts};
use crate::t;
use crate::tui::widgets::canvas::{below, row};
use crate::tui::widgets::{Panel, ScrollingList, spans, verdict};
use crate::tui::{Canvas, State};

/// The columns of the fold mark, the tick and the state.
const LEAD: usize = 8;
const FIGURE: usize = 8;
const FINDINGS: usize = 13;
const WIDEST_NAME: usize = 32;
const LONGEST_BAR: usize = 48;

#[derive(Clone, Copy)]
struct ListColumns {
    name: usize,
    /// The width of the longest server name. A sentence that replaces a row's figures starts after it.
    servers: usize,
    bar: usize,
    /// The tokens of a full bar.
    dearest: usize,
}

pub fn draw(state: &State, canvas: &mut Canvas, area: Rect) {
    let (model, locale) = (&state.setup, &state.locale);
    let panel = Panel::new(title(state)).aside(joint_badge(state));
    let mut inside = canvas.panel(area, panel.focused(true));
    let columns = ListColumns::of(state, inside.width.into());
    if !model.shows_findings {
        match model.is_searching || model.has_query() {
            true => draw_query(state, canvas, row(inside, 0)),
            false => canvas.line(inside, headings(state, columns)),
        }
        inside = below(inside, 1);
    }
    if model.rows.is_empty() {
        return canvas.empty(
            inside,
            &t!(locale, "setup-no-match", key = state.key_for("back")),
        );
    }
    let list = ScrollingList {
        cursor: &model.cursor,
        rows: model.rows.len(),
        select: |state, row| (state.setup.cursor.selected, state.setup.is_searching) = (row, false),
    };
    canvas.list(inside, list, |index| {
        line(state, model.rows[index], columns).unwrap_or_default()
    });
}

impl ListColumns {
    fn of(state: &State, columns: usize) -> Self {
        let members = &state.setup.members;
        let figures = FIGURE * (2 + usize::from(client(state).is_some()));
        let room = columns.saturating_sub(LEAD + figures + FINDINGS + 2);
        let name = (room * 2 / 3).min(WIDEST_NAME);
        let declared = &state.setup.declared;
        let names = declared
            .members
            .iter()
            .chain(&declared.disabled)
            .map(|it| width(&visible(&it.name)));
        let totals = members
            .iter()
            .flat_map(|it| &it.listed)
            .map(|it| it.costs.total());
        Self {
            name,
            servers: names.max().unwrap_or(0).min(name),
            bar: (room - name).min(LONGEST_BAR),
            dearest: totals.max().unwrap_or(0),
        }
    }
}

fn title(state: &State) -> Line<'static> {
    let (model, theme, locale) = (&state.setup, &state.theme, &state.locale);
    let style = |is_shown| {
        if is_shown {
            theme.heading
        } else {
            theme.dim.not_bold()
        }
    };
    Line::from(vec![
        Span::styled(
            t!(locale, "setup-servers-title"),
            style(!model.shows_findings),
        ),
        Span::styled(" │ ", theme.border),
        Span::styled(
            t!(locale, "setup-findings-title"),
            style(model.shows_findings),
        ),
    ])
}

/// `W-1 ✓  W-2 ▲3`: how each rule about the set-up stands.
fn joint_badge(state: &State) -> Line<'static> {
    let mut line = Line::default();
    for joint in &state.setup.judging.verdicts.rules {
        let gap = if line.spans.is_empty() { "" } else { "  " };
        let mark = verdict::state_mark(joint.state, joint.failing_level(), &state.theme);
        let count = Some(joint.failing().count()).filter(|count| *count > 0);
        let count = Span::styled(
            count.map(|it| it.to_string()).unwrap_or_default(),
            mark.style,
        );
        line.extend([Span::raw(format!("{gap}{} ", joint.rule.id)), mark, count]);
    }
    line
}

fn draw_query(state: &State, canvas: &mut Canvas, area: Rect) {
    let (model, locale) = (&state.setup, &state.locale);
    let count = model
        .has_query()
        .then(|| t!(locale, "report-tools", count = model.rows.len()));
    let count = Span::styled(count.unwrap_or_default(), state.theme.dim);
    let field = Rect {
        x: area.x + 2,
        width: area.width.saturating_sub(16),
        ..area
    };
    canvas.ends(area, Span::styled("/", state.theme.heading), count);
    canvas.text_input(
        field,
        &model.query,
        &t!(locale, "setup-search-placeholder"),
        model.is_searching,
    );
}

fn figure(text: &str) -> String {
    format!("{}{text}", " ".repeat(FIGURE.saturating_sub(width(text))))
}

fn headings(state: &State, columns: ListColumns) -> Line<'static> {
    let locale = &state.locale;
    let seen = client(state).map(|_| figure(&t!(locale, "setup-column-seen")));
    let order = if state.setup.is_by_cost { "▾" } else { "" };
    let cells = [
        " ".repeat(LEAD),
        pad(&t!(locale, "setup-column-server"), columns.name),
        figure(&t!(locale, "setup-column-tools")),
        figure(&t!(locale, "setup-column-tokens")),
        pad(order, columns.bar + 1),
        seen.unwrap_or_default(),
        format!("  {}", t!(locale, "setup-column-findings")),
    ];
    Line::styled(cells.concat(), state.theme.dim)
}

fn line(state: &State, row: SetupRow, columns: ListColumns) -> Option<Line<'static>> {
    let (model, theme, locale) = (&state.setup, &state.theme, &state.locale);
    let rules = &model.judging.verdicts.rules;
    Some(match row {
        SetupRow::Server(member) => server(state, model.members.get(member)?, columns)?,
        SetupRow::Tool(member, index) => tool(state, model.members.get(member)?, index, columns)?,
        SetupRow::Disabled(index) => {
            let name = pad(
                &visible(&model.declared.disabled.get(index)?.name),
                columns.servers,
            );
            let said = format!(
                "{:>LEAD$}{name}  {}",
                "– ",
                t!(locale, "setup-row-disabled")
            );
            Span::styled(said, theme.dim).into()
        }
        SetupRow::Rule(index) => {
            let joint = rules.get(index)?;
            Line::from(vec![
                verdict::state_mark(joint.state, joint.failing_level(), theme),
                Span::styled(format!(" {}  ", joint.rule.id), theme.accent),
                Span::styled(locale.say(&joint.rule.title()), theme.strong),
            ])
        }
        SetupRow::Finding(rule, index) => {
            let found = rules.get(rule)?.findings.get(index)?;
            let style = found.waiver.as_ref().map_or(theme.text, |_| theme.dim);
            Span::styled(format!("{:7}{}", "", locale.say(&found.message)), style).into()
        }
    })
}

fn server(state: &State, member: &MemberModel, columns: ListColumns) -> Option<Line<'static>> {
    let (theme, locale) = (&state.theme, &state.locale);
    let (inspection, screens) = (state.inspection_of(member.id)?, state.screens_of(member.id));
    let key = || state.key_for("setup-open");
    let (symbol, style, why) = match &inspection.status {
        Status::Down(fault) => ("✗", theme.error, locale.say(&fault.message)),
        _ if member.needs_input => (
            "?",
            theme.warning,
            t!(locale, "setup-row-input", key = key()),
        ),
        _ if screens.login.awaits_operator() => (
            "?",
            theme.warning,
            t!(locale, "setup-row-login", key = key()),
        ),
        Status::Connected => ("●", theme.good, t!(locale, "setup-row-listing")),
        _ => ("◌", theme.warning, t!(locale, "status-connecting")),
    };
    let fold = match (&member.listed, member.is_unfolded) {
        (None, _) => " ",
        (Some(_), true) => "−",
        (Some(_), false) => "+",
    };
    let tick = match member
        .listed
        .as_ref()
        .is_some_and(|it| it.ticked.contains(&false))
    {
        _ if !member.is_on => "[ ]",
        true => "[~]",
        false => "[x]",
    };
    let name_columns = member
        .listed
        .as_ref()
        .map_or(columns.servers, |_| columns.name);
    let ink = if member.is_on {
        theme.strong
    } else {
        theme.dim
    };
    let mut line = Line::from(vec![
        Span::styled(format!("{fold} "), theme.dim),
        Span::styled(tick, theme.accent),
        Span::styled(format!(" {symbol} "), style),
        Span::styled(pad(&visible(&member.entry.name), name_columns), ink),
    ]);
    let Some(listed) = &member.listed else {
        let style = if symbol == "●" { theme.dim } else { style };
        line.push_span(Span::styled(format!("  {why}"), style));
        return Some(line);
    };
    line.extend(figures(state, member, listed, columns));
    match screens.acceptance.label() {
        Some(label) => line.push_span(Span::styled(
            format!(" ▲ {}", locale.say(&label)),
            theme.warning.bold(),
        )),
        None => line.extend(
            inspection
                .verdicts()
                .into_iter()
                .flat_map(|it| badge(state, it)),
        ),
    }
    Some(line)
}

fn figures(
    state: &State,
    member: &MemberModel,
    listed: &ListedTools,
    columns: ListColumns,
) -> Vec<Span<'static>> {
    let (theme, locale) = (&state.theme, &state.locale);
    let (costs, all) = (&listed.offered.costs, listed.ticked.len());
    let tools = match costs.tools.len() {
        count if count == all => locale.number(all),
        count => format!("{count}/{all}"),
    };
    let seen = client(state).map(|client| {
        let bill = state.setup.judging.seen(member, client);
        figure(&bill.map(|it| locale.number(it.total())).unwrap_or_default())
    });
    let ink = if member.is_on { theme.text } else { theme.dim };
    let mut spans = vec![Span::styled(figure(&tools), ink)];
    spans.extend(cost(state, costs.total(), member.is_on, columns));
    spans.push(Span::styled(seen.unwrap_or_default() + " ", ink));
    spans
}

fn cost(state: &State, tokens: usize, is_on: bool, columns: ListColumns) -> [Span<'static>; 2] {
    let theme = &state.theme;
    let (ink, paint) = if is_on {
        (theme.text, theme.accent)
    } else {
        (theme.dim, theme.border)
    };
    [
        Span::styled(figure(&state.locale.number(tokens)), ink),
        Span::styled(
            format!(
                " {}",
                pad(&bar(tokens, columns.dearest, columns.bar), columns.bar)
            ),
            paint,
        ),
    ]
}

/// The rules that fail, by level. With none, those that were not judged stay in sight.
fn badge(state: &State, verdicts: &Verdicts) -> Vec<Span<'static>> {
    let [errors, warnings, conventions] = Level::ALL.map(|level| verdicts.failing_at(level));
    let unjudged = verdicts.summary().could_not_judge;
    verdict::badge(
        Badge {
            errors,
            warnings,
            conventions,
            unjudged,
        },
        &state.theme,
    )
}

fn tool(
    state: &State,
    member: &MemberModel,
    index: usize,
    columns: ListColumns,
) -> Option<Line<'static>> {
    let (theme, locale, listed) = (&state.theme, &state.locale, member.listed.as_ref()?);
    let is_on = member.is_on && *listed.ticked.get(index)?;
    let name = listed.name(index);
    let shown = name.map_or_else(|| t!(locale, "diff-unnamed"), |it| visible(it).into_owned());
    let ink = if is_on { theme.text } else { theme.dim };
    let mut label = Line::from(Span::styled(shown, ink));
    if state.setup.has_query() {
        label.push_span(Span::styled(
            format!("  {}", visible(&member.entry.name)),
            theme.accent,
        ));
    }
    let mut line = Line::from(Span::styled(
        format!("    [{}] ", if is_on { "x" } else { " " }),
        theme.accent,
    ));
    line.extend(spans::justify(label, Line::default(), columns.name + FIGURE).spans);
    line.extend(cost(state, listed.costs.tool(index), is_on, columns));
    let usage = member
        .tapped
        .as_ref()
        .map(|it| (it, name.and_then(|name| it.usage.get(name))));
    line.extend(match usage {
        _ if !*listed.configured.get(index)? => Some(Span::styled(
            format!("  {}", t!(locale, "setup-row-off")),
            theme.dim,
        )),
        Some((_, Some(usage))) => Some(Span::styled(
            format!("  {}", t!(locale, "setup-row-calls", count = usage.calls)),
            theme.text,
        )),
        Some((tapped, None)) => Some(Span::styled(
            format!("  {}", locale.say(&tapped.no_calls())),
            theme.warning,
        )),
        None => None,
    });
    Some(line)
}
