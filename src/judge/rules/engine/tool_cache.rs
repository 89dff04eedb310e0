//! The outcomes of the per-tool clauses, kept by each tool's fingerprint.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use crate::judge::rules::rule::Check;
use crate::judge::rules::{Evidence, Outcome, ToolCase};
use crate::protocol::catalog::{Tool, in_shares};

/// Each check runs on this many tools in a row, while its code is still in the processor's cache.
const TOOLS_A_BATCH: usize = 16;

/// A tool's outcome for each per-tool clause.
pub type ToolOutcomes = Arc<[Arc<Outcome>]>;

pub struct ToolCache {
    checks: Vec<Check>,
    rows: HashMap<u64, ToolOutcomes>,
    /// The evidence that the rows were judged under. Its lists are not compared.
    context: Option<Evidence>,
}

impl ToolCache {
    pub fn new(checks: impl Iterator<Item = Check>) -> Self {
        Self {
            checks: checks.filter(|check| check.is_per_tool()).collect(),
            rows: HashMap::default(),
            context: None,
        }
    }

    /// A row for each tool, in the catalog's order. The rows of tools that are gone are let go.
    pub fn refresh(&mut self, evidence: &Evidence) -> Vec<ToolOutcomes> {
        let mut old = std::mem::take(&mut self.rows);
        let context = self.context.replace(evidence.clone());
        if !context.is_some_and(|context| is_same_context(&context, evidence)) {
            old.clear();
        }
        let mut unknown = Vec::new();
        for (_, tool) in evidence.tools() {
            match old.get(&tool.fingerprint()) {
                Some(row) => drop(self.rows.insert(tool.fingerprint(), Arc::clone(row))),
                None => unknown.push(tool),
            }
        }
        self.rows.extend(in_shares(&unknown, |share| {
            judge_all(&self.checks, evidence, share)
        }));
        let row = |(_, tool): (usize, &Tool)| self.rows.get(&tool.fingerprint()).cloned();
        evidence.tools().filter_map(row).collect()
    }
}

/// Whether both agree on everything that a [`ToolCase`] offers beside the tool.
fn is_same_context(one: &Evidence, other: &Evidence) -> bool {
    one.server() == other.server()
        && one.entry_name() == other.entry_name()
        && one.listed == other.listed
        && one.tokenizer == other.tokenizer
        && one.settings.reserved_prefixes == other.settings.reserved_prefixes
        && one.settings.limits == other.settings.limits
        && one.ceiling() == other.ceiling()
        && one.project.as_ref().and_then(|project| project.mcp_json())
            == other
                .project
                .as_ref()
                .and_then(|project| project.mcp_json())
}

fn judge_all(checks: &[Check], evidence: &Evidence, tools: &[&Tool]) -> Vec<(u64, ToolOutcomes)> {
    let (mut shared, mut judged) = (Interner::default(), Vec::with_capacity(tools.len()));
    let mut previous = Vec::from_iter(checks.iter().map(|_| Arc::new(Outcome::skip())));
    for batch in tools.chunks(TOOLS_A_BATCH) {
        let cases = Vec::from_iter(batch.iter().map(|tool| ToolCase::new(evidence, tool)));
        let mut rows = Vec::from_iter(batch.iter().map(|_| Vec::with_capacity(checks.len())));
        for (check, previous) in checks.iter().zip(&mut previous) {
            for (case, row) in cases.iter().zip(&mut rows) {
                let outcome = outcome_of(*check, case);
                // Comparing with the tool before is cheaper than hashing, and nearly always enough.
                if **previous != outcome {
                    *previous = shared.intern(outcome);
                }
                row.push(Arc::clone(previous));
            }
        }
        let fingerprints = batch.iter().map(|tool| tool.fingerprint());
        judged.extend(fingerprints.zip(rows.into_iter().map(Arc::from)));
    }
    judged
}

fn outcome_of(check: Check, case: &ToolCase) -> Outcome {
    match (check, &case.input) {
        (Check::Tool(check), _) if case.tool.definition().is_object() => check(case),
        (Check::Entry(check), _) => check(case),
        (Check::InputSchema(check), Some(schema)) => check(case, schema),
        _ => case.malformed(),
    }
}

/// Most tools of a server get the very same outcomes, which are then stored once.
#[derive(Default)]
struct Interner(HashSet<Arc<Outcome>>);

impl Interner {
    fn intern(&mut self, outcome: Outcome) -> Arc<Outcome> {
        if let Some(known) = self.0.get(&outcome) {
            return Arc::clone(known);
        }
        let new = Arc::new(outcome);
        self.0.insert(Arc::clone(&new));
        new
    }
}
