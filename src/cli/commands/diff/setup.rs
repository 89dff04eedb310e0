//! `diff OLD --all`: what changed in each of a client's servers, and which came or went.

use std::sync::Arc;

use serde::Serialize;

use super::{DiffArgs, DiffOutput, compare, exit, markdown, text, title};
use crate::base::i18n::Message;
use crate::base::text::{markdown_literal, pad, visible, width};
use crate::cli::setup::{SetupMember, gravest};
use crate::cli::{CommandFailure, CommandResult, Context, Exit, Format, served};
use crate::inspection::{Inspection, InspectionPlan};
use crate::judge::cost::{CostComparison, Costs, Movement, Tokenizer};
use crate::judge::diff::ChangeKind;
use crate::msg;
use crate::protocol::catalog::setup_snapshot::{MemberJson, StoredMember};
use crate::protocol::catalog::{Catalog, Listing, Tool};
use crate::protocol::json::Parsed;
use crate::report::TextLayout;
use crate::sources::recording;

struct MemberDiff<'a> {
    entry: &'a str,
    /// The comparison, or why the two sides could not be compared.
    compared: Result<ComparedMember, String>,
    exit: Exit,
}

struct ComparedMember {
    title: Message,
    comparison: CostComparison,
    /// Set when the whole server was added or removed.
    change: Option<ChangeKind>,
}

#[derive(Serialize)]
struct SetupDiffOutput<'a> {
    format: u32,
    tokenizer: Tokenizer,
    tokens: Movement,
    servers: Vec<MemberJson<'a, MemberDiffOutput<'a>>>,
}

#[derive(Serialize)]
struct MemberDiffOutput<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    change: Option<ChangeKind>,
    #[serde(flatten)]
    output: DiffOutput<'a>,
}

pub async fn run(args: &DiffArgs, format: Format, context: &Context) -> CommandResult {
    let old = recording::open_setup(&args.old)?;
    let setup = args.setup.resolve(&args.target, &[], context)?;
    let context = &setup.context;
    let inspected = setup.inspect(&InspectionPlan::listing_everything()).await;
    let present = setup
        .members
        .iter()
        .zip(inspected)
        .map(|(member, inspection)| {
            let stored = old.iter().find(|it| it.entry == member.entry.name);
            MemberDiff::of_present(member, inspection, stored)
        });
    let is_gone =
        |stored: &&StoredMember| !setup.members.iter().any(|it| it.entry.name == stored.entry);
    let gone = old
        .iter()
        .filter(is_gone)
        .map(|it| MemberDiff::of_gone(it, context));
    let members: Vec<_> = present.chain(gone).collect();
    let compared = || members.iter().flat_map(|it| &it.compared);
    let tokens = Movement {
        before: compared().map(|it| it.comparison.total.before).sum(),
        after: compared().map(|it| it.comparison.total.after).sum(),
    };
    let tokenizer = context.settings.tokenizer;
    let title = msg!("setup-title", name = setup.declared.title());
    let total = msg!(
        "diff-total",
        moved = tokens.message(),
        tokenizer = tokenizer.name()
    );
    match format {
        Format::Text => context.emit(&text_page(&title, &total, &members, context)),
        Format::Markdown => context.emit(&markdown_page(&title, &total, &members, context)),
        _ => context.emit_json(&SetupDiffOutput {
            format: 1,
            tokenizer,
            tokens,
            servers: members.iter().map(|it| it.json(context)).collect(),
        }),
    }?;
    Ok(gravest(members.iter().map(|it| it.exit)))
}

impl<'a> MemberDiff<'a> {
    fn of_present(
        member: &'a SetupMember,
        inspection: Result<Inspection, CommandFailure>,
        stored: Option<&StoredMember>,
    ) -> Self {
        let context = &member.context;
        let new = inspection.map(|it| served::masked(&it.catalog, context));
        let compared = match (&new, stored.map(|it| &it.catalog)) {
            (Err(failure), _) => Err(member.cause(failure)),
            (Ok(_), Some(Err(_))) => Err(context.say_masked(&msg!("setup-diff-not-stored"))),
            (Ok(new), None) => Ok(ComparedMember::whole(new, ChangeKind::Added, context)),
            (Ok(new), Some(Ok(old))) => {
                let old = context.joint_masker.catalog(old);
                Ok(ComparedMember {
                    title: title(&old, new),
                    comparison: compare(&old, new, context),
                    change: None,
                })
            }
        };
        let exit = |new| {
            compared
                .as_ref()
                .map_or(Exit::Unjudged, |it| exit(&it.comparison, new, context))
        };
        Self {
            entry: &member.entry.name,
            exit: member.conclude(new.as_ref().map(exit)),
            compared,
        }
    }

    fn of_gone(stored: &'a StoredMember, context: &Context) -> Self {
        let old = stored
            .catalog
            .as_ref()
            .map(|it| context.joint_masker.catalog(it));
        Self {
            entry: &stored.entry,
            compared: Ok(ComparedMember::whole(
                &old.unwrap_or_default(),
                ChangeKind::Removed,
                context,
            )),
            exit: Exit::FellShort,
        }
    }

    fn json(&self, context: &Context) -> MemberJson<'_, MemberDiffOutput<'_>> {
        let output = self.compared.as_ref().map(|it| MemberDiffOutput {
            change: it.change,
            output: DiffOutput::of(&it.comparison, context),
        });
        MemberJson::new(self.entry, output.map_err(Clone::clone))
    }

    /// The comparison, unless the summary says all there is to say.
    fn details(&self) -> Option<&ComparedMember> {
        let compared = self.compared.as_ref().ok()?;
        let diff = &compared.comparison.diff;
        let is_empty = diff.changes.is_empty() && diff.unfinished.is_empty();
        (compared.change.is_none() && !is_empty).then_some(compared)
    }

    fn symbol(&self) -> &'static str {
        match self.exit {
            Exit::Done => "✓",
            Exit::FellShort => "✗",
            _ => "?",
        }
    }

    fn summary(&self, context: &Context) -> String {
        let compared = match &self.compared {
            Ok(compared) => compared,
            Err(cause) => return cause.clone(),
        };
        let what = match compared.change {
            Some(ChangeKind::Added) => msg!("setup-diff-added"),
            Some(_) => msg!("setup-diff-removed"),
            None => compared.comparison.headline(),
        };
        [what, compared.comparison.total.message()]
            .map(|it| context.locale.say(&it))
            .join(" · ")
    }
}

impl ComparedMember {
    /// Compares `catalog` with an empty one, so that each entry is listed as added or removed.
    fn whole(catalog: &Catalog, change: ChangeKind, context: &Context) -> Self {
        let nothing = || Listing::<Parsed>::complete(Vec::<Parsed>::new());
        let empty = Catalog {
            server: Arc::clone(&catalog.server),
            tools: Listing::complete(Vec::<Tool>::new()),
            resources: nothing(),
            templates: nothing(),
            prompts: nothing(),
        };
        let (costs, free) = (
            Costs::of(catalog, context.settings.tokenizer),
            Costs::default(),
        );
        Self {
            title: catalog.server.title(),
            comparison: match change {
                ChangeKind::Added => CostComparison::between(&empty, &free, catalog, &costs),
                _ => CostComparison::between(catalog, &costs, &empty, &free),
            },
            change: Some(change),
        }
    }
}

fn text_page(
    title: &Message,
    total: &Message,
    members: &[MemberDiff],
    context: &Context,
) -> String {
    let (locale, paint) = (&context.locale, context.paint());
    let layout = TextLayout {
        paint,
        width: context.width(),
    };
    let mut lines = Vec::new();
    for (entry, it) in members
        .iter()
        .filter_map(|it| Some((it.entry, it.details()?)))
    {
        lines.extend([
            layout.divider(&visible(entry)),
            text::page(&it.title, &it.comparison, context),
            String::new(),
        ]);
    }
    lines.push(layout.divider(&locale.say(title)));
    let names = members
        .iter()
        .map(|it| width(&visible(it.entry)))
        .max()
        .unwrap_or(0);
    for member in members {
        let symbol = match member.exit {
            Exit::Done => paint.good(member.symbol()),
            Exit::FellShort => paint.error(member.symbol()),
            _ => paint.warning(member.symbol()),
        };
        let lead = format!(
            "{symbol} {}  ",
            paint.strong(pad(&visible(member.entry), names))
        );
        lines.push(layout.hanging(&lead, names + 4, &member.summary(context)));
    }
    lines.extend([String::new(), locale.say(total)]);
    lines.join("\n")
}

fn markdown_page(
    title: &Message,
    total: &Message,
    members: &[MemberDiff],
    context: &Context,
) -> String {
    let say = |message: &Message| markdown_literal(&context.locale.say(message));
    let item = |it: &MemberDiff| {
        let (entry, summary) = (
            say(&Message::verbatim(it.entry)),
            markdown_literal(&it.summary(context)),
        );
        format!("- {} {entry} · {summary}", it.symbol())
    };
    let items: Vec<_> = members.iter().map(item).collect();
    let mut blocks = vec![format!("# {}", say(title)), say(total), items.join("\n")];
    for (entry, it) in members
        .iter()
        .filter_map(|it| Some((it.entry, it.details()?)))
    {
        let title = msg!("report-pair", label = entry, text = &it.title);
        blocks.push(markdown::page(&title, &it.comparison, context));
    }
    blocks.join("\n\n")
}
