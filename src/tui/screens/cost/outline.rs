//! One tool's breakdown as rows of a tree, the dearest part first at each level.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::judge::cost::{self, CostPart, PartKind, Tokenizer};
use crate::judge::diff::WordRun;
use crate::protocol::schema::Schema;
use std::sync::Arc;

use crate::judge::counted_view::CountedView;
use crate::protocol::catalog::Tool;

#[derive(Clone, Debug)]
pub struct CostSubject {
    pub(super) index: usize,
    pub(super) tool: Arc<Tool>,
    /// The view of the chosen client, whose version of the tool is the one to outline.
    pub(super) seen: Option<Arc<CountedView>>,
    /// The slimmed tool, only while the diff is shown.
    pub(super) slim: Option<Arc<Tool>>,
    pub(super) tokenizer: Tokenizer,
}

impl PartialEq for CostSubject {
    fn eq(&self, other: &Self) -> bool {
        let identity = |it: &Self| {
            let slim = it.slim.as_ref().map(|slim| slim.fingerprint());
            let seen = it.seen.as_ref().map(Arc::as_ptr);
            (it.index, it.tool.fingerprint(), slim, seen, it.tokenizer)
        };
        identity(self) == identity(other)
    }
}

#[derive(Debug)]
pub struct CostOutline {
    pub(super) tokens: usize,
    pub(super) branches: Vec<OutlineBranch>,
    /// What slimming takes out, where it was asked for. `None` stands between two hunks.
    pub(super) diff: Option<Vec<Option<WordRun>>>,
}

#[derive(Debug)]
pub(super) struct OutlineBranch {
    /// The depth, from 1. Definitions have the same depth as their `$defs`, whose row would say nothing by itself.
    pub depth: usize,
    /// The tree lines that tie this branch to its parent.
    pub guide: String,
    pub kind: PartKind,
    /// Which top-level member of the tool this branch lies in.
    pub member: PartKind,
    pub tokens: usize,
    pub is_unused: bool,
    pub has_parts: bool,
}

impl CostOutline {
    pub(super) fn of(subject: &CostSubject) -> Self {
        let seen = subject.seen.as_ref().and_then(|it| it.tool(subject.index));
        let tool = seen.as_ref().unwrap_or(&subject.tool);
        let whole = cost::breakdown(tool, subject.tokenizer);
        let schema = tool.input_schema().map(Schema::new);
        let unused = schema.iter().flat_map(Schema::unused_definitions);
        let mut builder = OutlineBuilder {
            unused: unused
                .map(|it| format!("/inputSchema{}", it.pointer()))
                .collect(),
            branches: Vec::new(),
        };
        let tokens = whole.tokens;
        builder.add(whole.parts, None, "");
        let diff = subject.slim.as_ref().map(|slim| {
            let hunks = cost::slimming(&subject.tool, slim).into_iter();
            let lines = hunks.flat_map(|hunk| [None].into_iter().chain(hunk.into_iter().map(Some)));
            lines.skip(1).collect()
        });
        Self {
            tokens,
            branches: builder.branches,
            diff,
        }
    }

    pub(super) fn deepest(&self) -> usize {
        self.branches.iter().map(|it| it.depth).max().unwrap_or(1)
    }
}

fn is_definitions(kind: &PartKind) -> bool {
    matches!(kind, PartKind::Keyword(keyword) if keyword == "$defs" || keyword == "definitions")
}

struct OutlineBuilder {
    unused: HashSet<String>,
    branches: Vec<OutlineBranch>,
}

impl OutlineBuilder {
    /// `parent` is the index of a branch already added, and `trunk` the guides above its parts.
    fn add(&mut self, mut parts: Vec<CostPart>, parent: Option<usize>, trunk: &str) {
        parts.retain(|part| part.tokens > 0);
        parts.sort_by_key(|part| (part.kind == PartKind::Structure, Reverse(part.tokens)));
        let count = parts.len();
        for (position, part) in parts.into_iter().enumerate() {
            let above = parent.and_then(|index| self.branches.get(index));
            let (tie, further) = match (above, position + 1 == count) {
                (None, _) => ("", ""),
                (_, false) => ("├ ", "│ "),
                (_, true) => ("╰ ", "  "),
            };
            let is_unused = |part: &CostPart| self.unused.contains(&part.pointer);
            let mut inner = part
                .parts
                .iter()
                .filter(|it| it.kind != PartKind::Structure)
                .peekable();
            let holds_only_unused = inner.peek().is_some() && inner.all(is_unused);
            let branch = OutlineBranch {
                depth: above.map_or(1, |it| it.depth + usize::from(!is_definitions(&it.kind))),
                guide: format!("{trunk}{tie}"),
                member: above.map_or(&part.kind, |it| &it.member).clone(),
                is_unused: above.is_some_and(|it| it.is_unused)
                    || is_unused(&part)
                    || holds_only_unused,
                has_parts: !part.parts.is_empty() && !is_definitions(&part.kind),
                tokens: part.tokens,
                kind: part.kind,
            };
            self.branches.push(branch);
            self.add(
                part.parts,
                Some(self.branches.len() - 1),
                &format!("{trunk}{further}"),
            );
        }
    }
}
