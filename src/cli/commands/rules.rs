use serde::Serialize;

use crate::base::i18n::{Locale, Message};
use crate::base::text::{Paint, markdown_literal, pad, width, wrap};
use crate::cli::{CommandResult, Context, Exit, Format};
use crate::judge::rules::{self, EvidenceKind, Family, Level, Rule, RuleKind, RulePart};
use crate::{msg, t};

const ID_COLUMNS: usize = 6;
/// Prose is hard to read on longer lines.
const WIDEST: usize = 100;

#[derive(Debug, clap::Args)]
pub struct RulesArgs {
    #[arg(value_name = "id")]
    id: Option<String>,
}

pub fn run(args: &RulesArgs, context: &Context) -> CommandResult {
    let format = context.format(&[Format::Text, Format::Json, Format::Markdown])?;
    let all = rules::every_rule();
    let chosen: Vec<_> = match args.id.as_deref().map(|id| (id, Family::parse(id))) {
        None => all.collect(),
        Some((_, Some(family))) => all.filter(|rule| rule.family() == family).collect(),
        Some((id, None)) => vec![rules::find(id)?],
    };
    let (locale, paint) = (&context.locale, context.paint());
    match (format, chosen.as_slice()) {
        (Format::Json, _) => context.emit_json(&RulesOutput::new(&chosen, locale))?,
        (Format::Markdown, _) => context.emit(&page(&chosen, locale))?,
        (_, [rule]) => context.emit(&explain(rule, locale, paint, context.width().min(WIDEST)))?,
        _ => context.emit(&list(&chosen, locale, paint))?,
    }
    Ok(Exit::Done)
}

fn families<'a>(rules: &'a [&'static Rule]) -> impl Iterator<Item = (Family, &'a [&'static Rule])> {
    let groups = rules.chunk_by(|one, next| one.family() == next.family());
    groups.filter_map(|group| Some((group.first()?.family(), group)))
}

fn painted(paint: Paint, level: Level, text: &str) -> String {
    match level {
        Level::Error => paint.error(text),
        Level::Warning => paint.warning(text),
        Level::Convention => paint.dim(text),
    }
}

fn list(rules: &[&'static Rule], locale: &Locale, paint: Paint) -> String {
    let labels = Level::ALL.map(|level| width(&locale.say(&level.label())));
    let level_columns = labels.into_iter().max().unwrap_or_default();
    let mut lines = Vec::new();
    for (family, rules) in families(rules) {
        lines.push(paint.strong(format!(
            "{}  {}",
            family.letter(),
            locale.say(&family.title())
        )));
        lines.extend(rules.iter().map(|rule| {
            let id = paint.accent(pad(rule.id, ID_COLUMNS));
            let level = pad(&locale.say(&rule.level().label()), level_columns);
            format!(
                "  {id}{}  {}",
                painted(paint, rule.level(), &level),
                locale.say(&rule.title())
            )
        }));
        lines.push(String::new());
    }
    lines.push(paint.dim(t!(locale, "rules-command-total", count = rules.len())));
    lines.join("\n") + "\n"
}

fn explain(rule: &Rule, locale: &Locale, paint: Paint, columns: usize) -> String {
    let indented = |message: Message| {
        let text = locale.say(&message);
        let lines = wrap(&text, columns.saturating_sub(2).max(20)).into_iter();
        lines
            .map(|line| format!("  {line}"))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let mut lines = vec![
        format!(
            "{}  {}",
            paint.accent(rule.id),
            paint.strong(locale.say(&rule.title()))
        ),
        paint.dim(format!(
            "{} · {}",
            locale.say(&rule.family().title()),
            kinds(rule, locale)
        )),
        String::new(),
        paint.strong(t!(locale, "rules-why")),
        indented(rule.reason()),
        String::new(),
        paint.strong(t!(locale, "rules-checks")),
    ];
    for (index, part) in rule.parts.iter().enumerate() {
        lines.push(indented(rule.part_title(index)));
        let level = painted(paint, part.level, &locale.say(&part.level_label()));
        lines.push(format!(
            "    {level} · {}",
            paint.dim(locale.say(&part.source_label()))
        ));
    }
    lines.extend([
        String::new(),
        paint.strong(t!(locale, "rules-fix")),
        indented(rule.fix()),
    ]);
    lines.join("\n") + "\n"
}

fn kinds(rule: &Rule, locale: &Locale) -> String {
    let kinds: Vec<_> = rule
        .kinds
        .iter()
        .map(|kind| locale.say(&kind.label()))
        .collect();
    kinds.join(" + ")
}

/// The rules as a Markdown page. In English, it is `docs/rules.md`.
fn page(rules: &[&'static Rule], locale: &Locale) -> String {
    let say = |message: Message| markdown_literal(&locale.say(&message)).to_string();
    let mut blocks = vec![
        format!("# {}", say(msg!("rules-page-title"))),
        t!(locale, "rules-page-introduction"),
    ];
    for (family, rules) in families(rules) {
        blocks.push(format!("## {} · {}", family.letter(), say(family.title())));
        for rule in rules {
            blocks.push(format!("### {}", rule.id));
            blocks.push(format!(
                "**{}** ({})",
                say(rule.title()),
                kinds(rule, locale)
            ));
            blocks.push(say(rule.reason()));
            let parts = rule.parts.iter().enumerate().map(|(index, part)| {
                let (level, sources) = (say(part.level_label()), say(part.source_label()));
                match rule.parts {
                    [_] => format!("- {level} · {sources}"),
                    _ => format!("- {level} · {sources} · {}", say(rule.part_title(index))),
                }
            });
            blocks.push(parts.collect::<Vec<_>>().join("\n"));
            blocks.push(format!(
                "**{}.** {}",
                say(msg!("rules-fix")),
                say(rule.fix())
            ));
        }
    }
    blocks.join("\n\n") + "\n"
}

#[derive(Serialize)]
struct RulesOutput {
    format: u32,
    rules: Vec<RuleEntry>,
}

#[derive(Serialize)]
struct RuleEntry {
    id: &'static str,
    family: &'static str,
    title: String,
    kind: &'static [RuleKind],
    level: Level,
    reason: String,
    fix: String,
    parts: Vec<PartEntry>,
}

#[derive(Serialize)]
struct PartEntry {
    title: String,
    level: Level,
    other_level: Option<Level>,
    evidence: Vec<EvidenceKind>,
}

impl RulesOutput {
    fn new(rules: &[&'static Rule], locale: &Locale) -> Self {
        let entry = |rule: &&'static Rule| {
            let part = |(index, part): (usize, &RulePart)| PartEntry {
                title: locale.say(&rule.part_title(index)),
                level: part.level,
                other_level: part.other_level,
                evidence: part.sources(),
            };
            RuleEntry {
                id: rule.id,
                family: rule.family().letter(),
                title: locale.say(&rule.title()),
                kind: rule.kinds,
                level: rule.level(),
                reason: locale.say(&rule.reason()),
                fix: locale.say(&rule.fix()),
                parts: rule.parts.iter().enumerate().map(part).collect(),
            }
        };
        Self {
            format: 1,
            rules: rules.iter().map(entry).collect(),
        }
    }
}
