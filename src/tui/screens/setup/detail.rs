//! More about the selected row.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::member::MemberModel;
use super::rows::SetupRow;
use crate::base::text::{fit, visible};
use crate::inspection::Status;
use crate::judge::rules::SetupVerdict;
use crate::system::config::clients::ConfigEntry;
use crate::t;
use crate::tui::features::sandbox;
use crate::tui::screens::picker;
use crate::tui::widgets::{Panel, spans};
use crate::tui::{Canvas, State};

/// More text than the pane can hold.
const LONGEST_DESCRIPTION: usize = 1_500;

/// A title, and paragraphs whose hidden characters are already made visible.
type Details = (String, Vec<(String, Style)>);

pub fn draw(state: &State, canvas: &mut Canvas, area: Rect) {
    let (title, paragraphs) = details(state).unwrap_or_default();
    let inside = canvas.panel(area, Panel::new(title));
    let wrapped =
        |(text, style): &(String, Style)| spans::paragraph(text, *style, inside.width.into());
    let mut lines: Vec<Line> = paragraphs.iter().flat_map(wrapped).collect();
    if lines.len() > inside.height.into() {
        lines.truncate(inside.height.into());
        lines
            .last_mut()
            .into_iter()
            .for_each(|last| last.push_span(Span::styled(" …", state.theme.dim)));
    }
    canvas.lines(inside, lines);
}

fn details(state: &State) -> Option<Details> {
    let model = &state.setup;
    let rules = &model.judging.verdicts.rules;
    match model.selected()? {
        SetupRow::Server(member) => server(state, model.members.get(member)?),
        SetupRow::Tool(member, index) => tool(state, model.members.get(member)?, index),
        SetupRow::Disabled(index) => {
            let entry = model.declared.disabled.get(index)?;
            Some((visible(&entry.name).into_owned(), declaration(state, entry)))
        }
        SetupRow::Rule(index) => Some(rule(state, rules.get(index)?, None)),
        SetupRow::Finding(index, found) => Some(rule(state, rules.get(index)?, Some(found))),
    }
}

fn server(state: &State, member: &MemberModel) -> Option<Details> {
    let (theme, locale) = (&state.theme, &state.locale);
    let inspection = state.inspection_of(member.id)?;
    let mut paragraphs = Vec::new();
    if let Status::Down(fault) = &inspection.status {
        paragraphs.push((locale.say(&fault.message), theme.error));
        paragraphs.extend(
            fault
                .output
                .last()
                .map(|line| (format!("│ {}", visible(line)), theme.code)),
        );
        paragraphs.extend(fault.advice.as_ref().map(|it| (locale.say(it), theme.text)));
    }
    let changed = state.screens_of(member.id).acceptance.summary();
    let warnings = changed.iter().chain(&member.warnings);
    paragraphs.extend(warnings.map(|it| (format!("▲ {}", locale.say(it)), theme.warning)));
    if let Some(tapped) = &member.tapped {
        let calls = tapped.usage.total().calls;
        let said = t!(
            locale,
            "setup-tapped",
            name = &tapped.name,
            calls = calls,
            connections = tapped.connections
        );
        paragraphs.push((said, theme.text));
    }
    paragraphs.extend(declaration(state, &member.entry));
    let mut title = vec![visible(&member.entry.name).into_owned()];
    title.extend(inspection.server.iter().map(|it| locale.say(&it.title())));
    title.extend(sandbox::allowed_in(inspection).map(|_| t!(locale, "sandbox-badge")));
    Some((title.join(" · "), paragraphs))
}

fn declaration(state: &State, entry: &ConfigEntry) -> Vec<(String, Style)> {
    let label = entry
        .definition
        .iter()
        .map(|it| (visible(&it.label()).into_owned(), state.theme.code));
    label
        .chain([(
            picker::entry_remarks(state, entry).join(" · "),
            state.theme.dim,
        )])
        .collect()
}

fn tool(state: &State, member: &MemberModel, index: usize) -> Option<Details> {
    let tool = member.listed.as_ref()?.served.tools.entries.get(index)?;
    let (entry, name) = (&member.entry.name, tool.name().unwrap_or_default());
    let seen = super::client(state).map(|client| client.tool_name(entry, name));
    let title = seen.unwrap_or_else(|| format!("{entry} › {name}"));
    let description = fit(tool.description().unwrap_or_default(), LONGEST_DESCRIPTION);
    let description = description.split_whitespace().collect::<Vec<_>>().join(" ");
    Some((
        visible(&title).into_owned(),
        vec![(visible(&description).into_owned(), state.theme.text)],
    ))
}

fn rule(state: &State, verdict: &SetupVerdict, found: Option<usize>) -> Details {
    let (rule, theme, locale) = (verdict.rule, &state.theme, &state.locale);
    let mut paragraphs = Vec::new();
    match found.and_then(|index| verdict.findings.get(index)) {
        Some(found) => {
            paragraphs.push((locale.say(&found.message), theme.strong));
            let waiver = found
                .waiver
                .iter()
                .map(|it| t!(locale, "report-waiver", reason = it));
            paragraphs.extend(waiver.map(|it| (it, theme.dim)));
        }
        None => {
            paragraphs.extend(
                verdict
                    .reason
                    .iter()
                    .map(|it| (locale.say(it), theme.strong)),
            );
            paragraphs.push((locale.say(&rule.reason()), theme.text));
        }
    }
    let fix = || format!("{} {}", t!(locale, "report-fix"), locale.say(&rule.fix()));
    paragraphs.extend(verdict.failing_level().map(|_| (fix(), theme.dim)));
    (
        format!("{} · {}", rule.id, locale.say(&verdict.state.label())),
        paragraphs,
    )
}
