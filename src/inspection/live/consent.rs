//! What the operator has agreed to. A hint can add caution, and is never consent.

use std::collections::HashSet;

use globset::Glob;

use crate::base::i18n::Message;
use crate::judge::rules::Evidence;
use crate::msg;
use crate::protocol::catalog::Tool;
use crate::protocol::catalog::declarations::Verb;
use crate::system::target::Target;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Chosen {
    /// Indexes into the catalog's tools, one for each name.
    pub tools: Vec<usize>,
    /// Destructive tools that only a wildcard matched.
    pub left_out: Vec<String>,
}

/// Unless the operator says otherwise, wrong requests go only to a server on the operator's own machine.
pub fn may_ask(target: &Target, told: Option<bool>) -> bool {
    told.unwrap_or_else(|| target.is_local())
}

/// Whether the tool is destructive, by its definition or by its entry in the project's manifest.
pub fn is_destructive(evidence: &Evidence, tool: &Tool) -> bool {
    let verb = evidence.declarations(tool).verb();
    tool.says_it_is_destructive() || matches!(verb, Some(Verb::Delete | Verb::BulkWrite))
}

/// A pattern that matches no tool is an error, since it is most likely a slip.
pub fn choose(evidence: &Evidence, patterns: &[String]) -> Result<Chosen, Message> {
    let named = || {
        evidence
            .tools()
            .filter_map(|(index, tool)| Some((index, tool.name()?, tool)))
    };
    let (mut exact, mut matched) = (HashSet::new(), HashSet::new());
    for pattern in patterns {
        if evidence.catalog.tool_named(pattern).is_some() {
            exact.insert(pattern.as_str());
            continue;
        }
        let glob = Glob::new(pattern).map_err(|_| msg!("probe-bad-pattern", pattern = pattern))?;
        let glob = glob.compile_matcher();
        let names: Vec<_> = named()
            .map(|(_, name, _)| name)
            .filter(|it| glob.is_match(it))
            .collect();
        if names.is_empty() {
            return Err(msg!("probe-no-match", pattern = pattern));
        }
        matched.extend(names);
    }
    // Of two tools with one name, the server decides which one runs.
    let destructive =
        named().filter(|(_, name, tool)| matched.contains(name) && is_destructive(evidence, tool));
    let destructive: HashSet<_> = destructive.map(|(_, name, _)| name).collect();
    let (mut chosen, mut seen) = (Chosen::default(), HashSet::new());
    for (index, name, _) in named() {
        if !(exact.contains(name) || matched.contains(name)) || !seen.insert(name) {
            continue;
        }
        if destructive.contains(name) && !exact.contains(name) {
            chosen.left_out.push(name.to_owned());
        } else {
            chosen.tools.push(index);
        }
    }
    Ok(chosen)
}
