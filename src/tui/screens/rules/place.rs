//! The findings and leads of a rule, as places that the operator can go to.

use super::overlay::Overlay;
use super::{RulesEffect, browser, browser_mut, source};
use crate::base::i18n::Message;
use crate::judge::rules::{FileLine, Lead, PlacedFinding, RuleVerdict};
use crate::report::Excerpt;
use crate::tui::widgets::Side;
use crate::tui::{Screen, State};
use crate::{msg, t};

/// A larger frame is not quoted, since a quote is made anew for each drawing. The Wire screen has it.
const LARGEST_QUOTED_FRAME: usize = 128 << 10;
const COPIED_COLUMNS: usize = 200;

#[derive(Clone, Copy)]
pub enum FindingPlace<'a> {
    Finding(&'a PlacedFinding),
    Lead(Option<usize>, &'a Lead),
}

enum Destination {
    Frame(u64),
    File(FileLine),
    Tool(usize, Option<String>),
    Handshake,
}

pub fn findings(
    verdict: &RuleVerdict,
    tool: Option<usize>,
) -> Box<dyn Iterator<Item = &PlacedFinding> + '_> {
    match tool {
        Some(tool) => Box::new(verdict.findings_of(tool)),
        None => Box::new(verdict.shown_findings()),
    }
}

pub fn finding_count(verdict: &RuleVerdict, tool: Option<usize>) -> usize {
    tool.map_or_else(
        || verdict.shown_count(),
        |tool| verdict.findings_of(tool).count(),
    )
}

fn leads(verdict: &RuleVerdict, tool: Option<usize>) -> impl Iterator<Item = FindingPlace<'_>> {
    let leads = verdict
        .leads()
        .filter(move |(about, _)| tool.is_none() || *about == tool);
    leads.map(|(tool, lead)| FindingPlace::Lead(tool, lead))
}

pub fn all(verdict: &RuleVerdict, tool: Option<usize>) -> impl Iterator<Item = FindingPlace<'_>> {
    findings(verdict, tool)
        .map(FindingPlace::Finding)
        .chain(leads(verdict, tool))
}

pub fn count(verdict: &RuleVerdict, tool: Option<usize>) -> usize {
    finding_count(verdict, tool) + leads(verdict, tool).count()
}

/// The place under the detail's cursor.
pub fn selected(state: &State) -> Option<FindingPlace<'_>> {
    let browser = browser(state);
    let verdict = browser.verdict(state)?;
    all(verdict, browser.tool).nth(browser.detail.selected(count(verdict, browser.tool)))
}

pub fn tool_name(state: &State, tool: usize) -> Message {
    match state
        .inspection
        .catalog
        .tools
        .entries
        .get(tool)
        .and_then(|tool| tool.name())
    {
        Some(name) if !name.is_empty() => Message::verbatim(name),
        _ => msg!("rules-unnamed-tool", position = tool + 1),
    }
}

impl<'a> FindingPlace<'a> {
    pub fn tool(self) -> Option<usize> {
        match self {
            Self::Finding(found) => found.tool,
            Self::Lead(tool, _) => tool,
        }
    }

    pub fn statement(self) -> Message {
        match self {
            Self::Finding(found) => found.statement(),
            Self::Lead(_, lead) => msg!("rules-lead", lead = &lead.message),
        }
    }

    fn file(self) -> Option<&'a FileLine> {
        match self {
            Self::Finding(found) => found.file.as_ref(),
            Self::Lead(_, lead) => lead.file.as_ref(),
        }
    }

    fn finding(self) -> Option<&'a PlacedFinding> {
        match self {
            Self::Finding(found) => Some(found),
            Self::Lead(..) => None,
        }
    }

    pub fn excerpt(self, state: &State, columns: usize) -> Option<Excerpt> {
        let found = self.finding()?;
        let frame = found
            .frame
            .and_then(|number| state.inspection.wire.get(number));
        if frame.is_some_and(|frame| frame.bytes.len() > LARGEST_QUOTED_FRAME) {
            return None;
        }
        Excerpt::of(
            found,
            &state.inspection.catalog,
            &state.inspection.wire,
            columns,
        )
    }

    /// The place's tool, frame, file and pointer, from the widest to the narrowest.
    pub fn address(self, state: &State) -> Vec<String> {
        let (locale, found) = (&state.locale, self.finding());
        let frame = |number: u64| msg!("rules-frame", number = number.to_string());
        let pointer = found
            .and_then(|it| it.pointer.as_ref())
            .filter(|it| !it.is_empty());
        let steps = [
            self.tool().map(|tool| tool_name(state, tool)),
            found.and_then(|it| it.frame).map(frame),
            self.file().map(|file| Message::verbatim(file.to_string())),
            pointer.map(Message::verbatim),
        ];
        let mut steps: Vec<_> = steps
            .iter()
            .flatten()
            .map(|step| locale.say(step))
            .collect();
        if steps.is_empty() {
            steps.push(t!(locale, "rules-the-server"));
        }
        steps
    }

    fn destination(self) -> Option<Destination> {
        let found = self.finding();
        let pointer = found.and_then(|it| it.pointer.clone());
        match (found.and_then(|it| it.frame), self.file(), self.tool()) {
            (Some(frame), ..) => Some(Destination::Frame(frame)),
            (_, Some(file), _) => Some(Destination::File(file.clone())),
            (_, _, Some(tool)) => Some(Destination::Tool(tool, pointer)),
            _ if found?.server_wide => Some(Destination::Tool(0, pointer)),
            _ => pointer.map(|_| Destination::Handshake),
        }
    }
}

/// Goes to the selected place. A rule that has none opens its detail, and a group folds or unfolds.
pub fn jump(state: &mut State) {
    browser_mut(state).keep_selection();
    if let Some(supply) = browser(state).selected_supply() {
        let unfolded = &mut browser_mut(state).unfolded;
        if !unfolded.remove(&supply) {
            unfolded.insert(supply);
        }
        return super::refresh(state);
    }
    let Some(destination) = selected(state).and_then(FindingPlace::destination) else {
        browser_mut(state).focus = Side::Right;
        return;
    };
    if !matches!(destination, Destination::File(_)) {
        state.close(&Overlay);
    }
    match destination {
        Destination::Frame(number) => state.show_frame(number),
        Destination::Tool(tool, pointer) => state.show_tool(tool, pointer.as_deref()),
        Destination::Handshake => state.show(Screen::Server),
        Destination::File(file) => {
            let request = source::SourceRequest::new(state, file);
            state.request(RulesEffect::ReadSource(request));
        }
    }
}

/// The selected finding with its evidence and its fix, or else the rule, as text to paste in a ticket.
pub fn copy(state: &mut State) {
    let Some((rule, _)) = browser(state).selected() else {
        return;
    };
    let (locale, place) = (&state.locale, selected(state));
    let mut lines = vec![format!("{} {}", rule.id, locale.say(&rule.title()))];
    lines.extend(
        place
            .iter()
            .flat_map(|it| [it.address(state).join(" "), locale.say(&it.statement())]),
    );
    let excerpt = place.and_then(|it| it.excerpt(state, COPIED_COLUMNS));
    lines.extend(excerpt.iter().flat_map(Excerpt::lines));
    let (fix, example) = match place.and_then(FindingPlace::finding) {
        Some(found) => (found.fix(), found.example()),
        None => (
            rule.fix(),
            browser(state).verdict(state).and_then(RuleVerdict::example),
        ),
    };
    lines.push(locale.say(&fix));
    if let Some(example) = example {
        lines.extend([
            locale.say(&example.introduction()),
            example.code().to_owned(),
        ]);
    }
    let text = lines.join("\n");
    state.copy(
        state
            .inspection
            .wire
            .masker()
            .credentials(&text)
            .into_owned(),
    );
}
