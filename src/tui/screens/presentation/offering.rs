//! What a server offers beside its tools: its instructions, its prompts and its resources.

use ratatui::text::{Line, Span};

use super::Slide;
use crate::base::i18n::Locale;
use crate::base::text::visible;
use crate::protocol::catalog::translation::{TextOwner, TextPart};
use crate::protocol::catalog::{Catalog, List, prompt};
use crate::protocol::schema::pointer;
use crate::t;
use crate::tui::State;
use crate::tui::widgets::spans;

/// The entries are limited, since a slide is laid out anew for every frame drawn.
const MOST_ENTRIES: usize = 50;
const MOST_ARGUMENTS: usize = 20;
const LONGEST_INSTRUCTIONS: usize = 16 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offering {
    Instructions,
    Prompts,
    Resources,
}

impl Offering {
    /// The offerings that this server has.
    pub fn all_in(catalog: &Catalog) -> Vec<Self> {
        let has_resources =
            !(catalog.resources.entries.is_empty() && catalog.templates.entries.is_empty());
        let has_instructions = catalog
            .server
            .instructions()
            .is_some_and(|it| !it.trim().is_empty());
        let offerings = [
            has_instructions.then_some(Self::Instructions),
            (!catalog.prompts.entries.is_empty()).then_some(Self::Prompts),
            has_resources.then_some(Self::Resources),
        ];
        offerings.into_iter().flatten().collect()
    }

    pub(super) fn slide(self, state: &State, locale: &Locale, columns: usize) -> Slide {
        let (title, lines) = match self {
            Self::Instructions => (
                t!(locale, "server-instructions"),
                instructions(state, locale, columns),
            ),
            Self::Prompts => (
                t!(locale, "screen-prompts"),
                entries(state, &[List::Prompts], locale, columns),
            ),
            Self::Resources => {
                let lists = [List::Resources, List::Templates];
                (
                    t!(locale, "screen-resources"),
                    entries(state, &lists, locale, columns),
                )
            }
        };
        Slide {
            title: title.into(),
            aside: String::new(),
            lines,
        }
    }
}

fn instructions(state: &State, locale: &Locale, columns: usize) -> Vec<Line<'static>> {
    let (translator, server) = (
        state.translator(locale),
        TextOwner::server(&state.inspection.catalog.server),
    );
    let noted = |shown, style| state.noted(&shown, locale, style, 0, columns);
    let blocks = [
        translator
            .title(server)
            .map(|it| noted(it, state.theme.strong)),
        translator
            .description(server)
            .map(|it| noted(it, state.theme.text)),
        translator
            .instructions(server)
            .map(|it| state.prose(&it, locale, LONGEST_INSTRUCTIONS, columns)),
    ];
    let blocks: Vec<_> = blocks.into_iter().flatten().collect();
    blocks.join(&Line::default())
}

fn entries(state: &State, lists: &[List], locale: &Locale, columns: usize) -> Vec<Line<'static>> {
    let subjects = lists
        .iter()
        .flat_map(|it| TextOwner::listed_in(&state.inspection.catalog, *it));
    let subjects: Vec<_> = subjects.collect();
    let shown = subjects.iter().take(MOST_ENTRIES);
    let mut blocks: Vec<_> = shown.map(|it| entry(state, *it, locale, columns)).collect();
    if let more @ 1.. = subjects.len().saturating_sub(MOST_ENTRIES) {
        blocks.push(vec![Line::styled(
            t!(locale, "slide-more", count = more),
            state.theme.dim,
        )]);
    }
    blocks.join(&Line::default())
}

fn entry(state: &State, subject: TextOwner, locale: &Locale, columns: usize) -> Vec<Line<'static>> {
    let (theme, translator) = (&state.theme, state.translator(locale));
    let key = subject.key().map_or_else(
        || t!(locale, "browser-unnamed"),
        |it| visible(it).into_owned(),
    );
    let mut lines = spans::paragraph(&key, theme.code, columns);
    let texts = [
        (translator.title(subject), theme.strong),
        (translator.description(subject), theme.text),
    ];
    for (shown, style) in texts {
        lines.extend(
            shown
                .iter()
                .flat_map(|it| state.noted(it, locale, style, 2, columns)),
        );
    }
    let glossary = translator.glossary(subject, TextPart::Argument);
    for (name, is_required, argument) in prompt::arguments(subject.definition).take(MOST_ARGUMENTS)
    {
        lines.push(Line::from(vec![
            Span::styled(format!("  · {}", visible(name)), theme.text),
            Span::styled(if is_required { " *" } else { "" }, theme.warning),
        ]));
        let shown = glossary.shown(&pointer::join("", name), argument["description"].as_str());
        lines.extend(
            shown
                .iter()
                .flat_map(|it| state.noted(it, locale, theme.dim, 4, columns)),
        );
    }
    lines
}
