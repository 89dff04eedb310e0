//! What the server offers, in English and in a second language, side by side.

use serde_json::Value;

use super::Section;
use crate::base::i18n::Message;
use crate::base::text::{fit, markdown};
use crate::protocol::catalog::translation::{
    ShownText, SubjectKind, TextOrigin, TextOwner, TextPart, Translator,
};
use crate::protocol::catalog::{List, prompt};
use crate::protocol::schema::{Schema, pointer};
use crate::report::Report;
use crate::report::markup::{Markup, element};
use crate::{msg, t};

const MOST_ENTRIES: usize = 200;
const MOST_ARGUMENTS: usize = 60;
const LONGEST_TEXT: usize = 4_000;

struct Catalogue<'a> {
    report: &'a Report<'a>,
    /// The two languages, the report's own first.
    languages: [&'a str; 2],
}

/// One line of an entry's table.
struct EntryRow {
    label: Markup,
    /// One for each language.
    texts: [Option<ShownText>; 2],
}

struct ArgumentTexts<'a> {
    /// The argument's JSON pointer.
    pointer: String,
    is_required: bool,
    label: Option<Message>,
    description: Option<&'a str>,
}

pub fn section(report: &Report) -> Option<Section> {
    let languages = match report.locale.language() {
        "en" => ["en", "fr"],
        other => [other, "en"],
    };
    let catalogue = Catalogue { report, languages };
    let catalog = &report.evidence.catalog;
    let mut body = Vec::from_iter(catalogue.server(TextOwner::server(&catalog.server)));
    let groups: [(Message, &[List]); 3] = [
        (msg!("screen-tools"), &[List::Tools]),
        (msg!("screen-prompts"), &[List::Prompts]),
        (
            msg!("screen-resources"),
            &[List::Resources, List::Templates],
        ),
    ];
    for (heading, lists) in groups {
        let subjects: Vec<_> = lists
            .iter()
            .flat_map(|it| TextOwner::listed_in(catalog, *it))
            .collect();
        body.extend((!subjects.is_empty()).then(|| element("h3").text(report.say(&heading))));
        let shown = subjects.iter().take(MOST_ENTRIES).enumerate();
        body.extend(shown.map(|(index, subject)| catalogue.entry(*subject, index)));
        body.extend(catalogue.more(subjects.len(), MOST_ENTRIES));
    }
    (!body.is_empty()).then(|| Section {
        id: "catalogue",
        heading: t!(report.locale, "report-heading-catalogue"),
        body,
    })
}

impl Catalogue<'_> {
    fn translators(&self) -> [Translator<'_>; 2] {
        let Report {
            evidence,
            own_translations,
            ..
        } = self.report;
        self.languages
            .map(|it| Translator::new(it, &evidence.listed, own_translations))
    }

    fn row(&self, label: &Message, text: impl Fn(Translator) -> Option<ShownText>) -> EntryRow {
        EntryRow {
            label: Markup::text(&self.report.say(label)),
            texts: self.translators().map(text),
        }
    }

    fn own_rows(&self, subject: TextOwner) -> Vec<EntryRow> {
        let mut rows = vec![
            self.row(&msg!("server-title"), |it| it.title(subject)),
            self.row(&msg!("server-description"), |it| it.description(subject)),
        ];
        if subject.kind == SubjectKind::Server {
            rows.push(self.row(&msg!("server-instructions"), |it| it.instructions(subject)));
        }
        rows.retain(|row| row.texts.iter().any(Option::is_some));
        rows
    }

    fn server(&self, subject: TextOwner) -> Option<Markup> {
        let table = self.table(self.own_rows(subject))?;
        let heading = element("h4").text(self.report.server_title());
        Some(element("article").class("entry").lines([heading, table]))
    }

    fn entry(&self, subject: TextOwner, index: usize) -> Markup {
        let report = self.report;
        let is_tool = subject.kind == SubjectKind::Entry(List::Tools);
        let name = match subject.key() {
            _ if is_tool => report.tool_label(index),
            Some(key) => report.quote(key),
            None => t!(report.locale, "browser-unnamed"),
        };
        let facts = is_tool.then(|| element("small").text(self.tool_facts(index)));
        let heading = element("h4").holding([element("code").text(name)].into_iter().chain(facts));

        let arguments = arguments(subject);
        let glossaries = self
            .translators()
            .map(|it| it.glossary(subject, TextPart::Argument));
        let mut rows = self.own_rows(subject);
        rows.extend(arguments.iter().take(MOST_ARGUMENTS).map(|argument| {
            EntryRow {
                label: self.argument_label(argument),
                texts: glossaries
                    .each_ref()
                    .map(|it| it.shown(&argument.pointer, argument.description)),
            }
        }));
        let undescribed = (is_tool
            && self
                .translators()
                .iter()
                .all(|it| it.description(subject).is_none()))
        .then(|| {
            element("p")
                .class("muted")
                .text(t!(report.locale, "toolbox-no-description"))
        });
        let content = [
            Some(heading),
            undescribed,
            self.table(rows),
            self.more(arguments.len(), MOST_ARGUMENTS),
        ];
        element("article")
            .class("entry")
            .lines(content.into_iter().flatten())
    }

    /// `writes · destructive · 120 tokens`.
    fn tool_facts(&self, index: usize) -> String {
        let evidence = self.report.evidence;
        let tool = &evidence.catalog.tools.entries[index];
        let facts = [
            evidence
                .declarations(tool)
                .effect(tool)
                .map(|it| it.label()),
            tool.says_it_is_destructive()
                .then(|| msg!("toolbox-destructive")),
            evidence
                .costs
                .as_ref()
                .map(|it| msg!("unit-tokens", count = it.tool(index))),
        ];
        let facts: Vec<_> = facts
            .iter()
            .flatten()
            .map(|it| self.report.say(it))
            .collect();
        facts.join(" · ")
    }

    fn argument_label(&self, argument: &ArgumentTexts) -> Markup {
        let names: Vec<_> = pointer::segments(&argument.pointer).collect();
        let required = argument.is_required.then(|| msg!("form-required"));
        let facts: Vec<_> = argument
            .label
            .iter()
            .chain(&required)
            .map(|it| self.report.say(it))
            .collect();
        let name = element("code").text(self.report.quote(&names.join(".")));
        [name, element("small").text(facts.join(" · "))]
            .into_iter()
            .collect()
    }

    fn table(&self, rows: Vec<EntryRow>) -> Option<Markup> {
        let name = |language: &str| match language {
            "en" => t!(self.report.locale, "report-language-english"),
            other if other == self.report.locale.language() => {
                t!(self.report.locale, "language-name")
            }
            _ => t!(self.report.locale, "report-language-french"),
        };
        let names = self.languages.map(|it| element("th").text(name(it)));
        let head = element("tr").holding([element("td").text("")].into_iter().chain(names));
        let is_empty = rows.is_empty();
        let rows = rows.into_iter().map(|EntryRow { label, texts }| {
            // The original is shown once: in its own column, or in the first if it is in neither language.
            let is_nowhere = texts
                .iter()
                .flatten()
                .all(|it| it.origin == TextOrigin::Untranslated);
            let cells = [0, 1].map(|it| {
                self.cell(
                    self.languages[it],
                    texts[it].as_ref(),
                    is_nowhere && it == 0,
                )
            });
            element("tr").holding([element("th").holding([label])].into_iter().chain(cells))
        });
        let parts = [
            element("thead").holding([head]),
            element("tbody").lines(rows),
        ];
        (!is_empty).then(|| element("table").lines(parts))
    }

    fn cell(&self, language: &str, shown: Option<&ShownText>, shows_original: bool) -> Markup {
        let Some(shown) = shown else {
            return element("td").text("");
        };
        let text = match shown.origin {
            TextOrigin::Untranslated if shows_original => {
                Some(element("p").holding(self.prose(&shown.text)))
            }
            TextOrigin::Untranslated => None,
            _ => Some(
                element("p")
                    .set("lang", language)
                    .holding(self.prose(&shown.text)),
            ),
        };
        let own = (shown.origin == TextOrigin::Own).then(|| msg!("report-own-translation"));
        let class = if own.is_some() {
            "muted"
        } else {
            "untranslated"
        };
        let mark = shown
            .mark()
            .or(own)
            .map(|it| element("small").class(class).text(self.report.say(&it)));
        element("td").holding(text.into_iter().chain(mark))
    }

    /// Renders Markdown's emphasis and code. Links and HTML stay text.
    fn prose(&self, text: &str) -> Vec<Markup> {
        let masked = self.report.masked(text.trim());
        let mut pieces = Vec::new();
        for line in markdown::unwrapped(&fit(&masked, LONGEST_TEXT)) {
            pieces.extend((!pieces.is_empty()).then(|| Markup::text("\n")));
            pieces.extend(line.pieces.iter().map(|piece| match piece.style {
                style if style.role == markdown::MarkdownRole::Code => {
                    element("code").text(&piece.text)
                }
                style if style.bold || style.role == markdown::MarkdownRole::Heading => {
                    element("b").text(&piece.text)
                }
                style if style.italic => element("i").text(&piece.text),
                _ => Markup::text(&piece.text),
            }));
        }
        pieces
    }

    fn more(&self, count: usize, shown: usize) -> Option<Markup> {
        let more = count.checked_sub(shown).filter(|it| *it > 0)?;
        Some(
            element("p")
                .class("muted")
                .text(t!(self.report.locale, "report-more", count = more)),
        )
    }
}

fn arguments(subject: TextOwner<'_>) -> Vec<ArgumentTexts<'_>> {
    let definition: &Value = subject.definition;
    match subject.kind {
        SubjectKind::Entry(List::Tools) => {
            let fields = Schema::new(&definition["inputSchema"]).fields().into_iter();
            let arguments = fields.map(|field| ArgumentTexts {
                is_required: field.required,
                label: Some(field.view.label()),
                description: field.view.text("description"),
                pointer: field.pointer,
            });
            arguments.collect()
        }
        SubjectKind::Entry(List::Prompts) => {
            let arguments =
                prompt::arguments(definition).map(|(name, is_required, argument)| ArgumentTexts {
                    pointer: pointer::join("", name),
                    is_required,
                    label: None,
                    description: argument["description"].as_str(),
                });
            arguments.collect()
        }
        _ => Vec::new(),
    }
}
