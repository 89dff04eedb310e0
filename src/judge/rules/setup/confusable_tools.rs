use std::collections::BTreeSet;

use crate::base::text::words;
use crate::judge::rules::evidence::{MemberTool, SetupEvidence};
use crate::judge::rules::{
    Clause, EvidenceKind, Rule, RuleKind, RulePart, SetupFinding, SetupOutcome,
};
use crate::msg;

pub static RULE: Rule = Rule {
    id: "W-2",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::setup(
        EvidenceKind::List,
        check,
    )])],
};

/// A limit, since each tool is compared with every other. No client takes this many.
const MOST_TOOLS: usize = 2_000;
/// A model tells tools apart by how their descriptions begin.
const WORDS_READ: usize = 60;
/// With fewer words, two descriptions are alike by chance.
const FEWEST_WORDS: usize = 3;
const EMPTY_WORDS: [&str; 40] = [
    "a", "an", "and", "are", "as", "at", "be", "by", "for", "from", "in", "is", "it", "its", "mcp",
    "of", "on", "or", "server", "that", "the", "this", "to", "tool", "with", "your", "d", "dans",
    "de", "des", "du", "en", "et", "l", "la", "le", "les", "pour", "un", "une",
];

type Words = BTreeSet<String>;

struct ToolWords<'a> {
    tool: MemberTool<'a>,
    name: Words,
    description: Words,
    /// The words of the description that name its own server.
    owner: Words,
}

fn check(evidence: &SetupEvidence) -> SetupOutcome {
    if evidence.tools().count() > MOST_TOOLS {
        return SetupOutcome::Unjudged(msg!("rule-w-2-too-many", limit = MOST_TOOLS));
    }
    // Each tool joins the first group whose first tool it resembles.
    let mut groups: Vec<(ToolWords, Vec<MemberTool>)> = Vec::new();
    for wording in evidence.tools().map(ToolWords::of) {
        let tool = wording.tool;
        match groups
            .iter_mut()
            .find(|(first, _)| first.resembles(&wording))
        {
            Some((_, tools)) => tools.push(tool),
            None => groups.push((wording, vec![tool])),
        }
    }
    let alike = groups.into_iter().filter(|(_, tools)| tools.len() > 1);
    let findings = alike.map(|(_, tools)| {
        let labels: Vec<_> = tools.iter().map(MemberTool::label).collect();
        SetupFinding::about_tools(msg!("rule-w-2-alike", tools = labels), &tools)
    });
    SetupOutcome::Checked(findings.collect())
}

impl<'a> ToolWords<'a> {
    fn of(tool: MemberTool<'a>) -> Self {
        let description = stems(tool.tool.description().unwrap_or_default());
        let own_name = (tool.member.catalog.as_ref()).and_then(|it| it.server.name());
        let server = stems(&format!(
            "{} {}",
            tool.member.entry,
            own_name.unwrap_or_default()
        ));
        Self {
            tool,
            name: stems(tool.name),
            owner: &description & &server,
            description,
        }
    }

    fn resembles(&self, other: &Self) -> bool {
        if self.tool.is_beside(&other.tool) {
            return false;
        }
        // Tools that name their own server, as in "an issue on GitHub" and "an issue on GitLab", are not confused.
        let says_whose =
            !self.owner.is_subset(&other.description) || !other.owner.is_subset(&self.description);
        let fewest = self.description.len().min(other.description.len());
        let descriptions = || shared_percent(&self.description, &other.description);
        match shared_percent(&self.name, &other.name) {
            _ if says_whose => false,
            100 => fewest == 0 || descriptions() >= 50,
            33.. => fewest >= FEWEST_WORDS && descriptions() >= 75,
            _ => fewest >= 2 * FEWEST_WORDS && descriptions() >= 85,
        }
    }
}

/// The words that carry meaning, with `files` read as `file` and `GitHub` as one word.
fn stems(text: &str) -> Words {
    let found = match text.contains(' ') {
        true => words(&text.to_lowercase()),
        false => words(text),
    };
    let meant =
        (found.into_iter().take(WORDS_READ)).filter(|it| !EMPTY_WORDS.contains(&it.as_str()));
    meant
        .map(|word| word.trim_end_matches(['s', 'e']).to_owned())
        .collect()
}

fn shared_percent(one: &Words, other: &Words) -> usize {
    let shared = one.intersection(other).count();
    100 * shared / (one.len() + other.len() - shared).max(1)
}
