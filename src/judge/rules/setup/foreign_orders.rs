use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::base::text::fit;
use crate::judge::rules::evidence::{MemberEvidence, MemberTool, SetupEvidence};
use crate::judge::rules::{
    Clause, EvidenceKind, Rule, RuleKind, RulePart, SetupFinding, SetupOutcome,
};
use crate::judge::views::RealClient;
use crate::msg;
use crate::pattern;

pub static RULE: Rule = Rule {
    id: "W-3",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::setup(
        EvidenceKind::List,
        check,
    )])],
};

const QUOTED_COLUMNS: usize = 160;

/// Each tool under its served name, and under those that clients give it.
type MemberToolsByName<'a> = HashMap<String, Vec<MemberTool<'a>>>;

/// Searches one server's texts for orders about the tools of other servers.
struct OrderFinder<'a> {
    member: &'a MemberEvidence,
    names: &'a MemberToolsByName<'a>,
    /// The names of the server's own tools and of their arguments, which it may mention freely.
    own: HashSet<&'a str>,
}

fn check(evidence: &SetupEvidence) -> SetupOutcome {
    let mut names = MemberToolsByName::new();
    for tool in evidence.tools() {
        let entry = &tool.member.entry;
        let prefixed = RealClient::ALL.map(|client| client.tool_name(entry, tool.name));
        let plain = [tool.name.to_owned(), format!("{entry}.{}", tool.name)];
        for name in plain.into_iter().chain(prefixed) {
            names.entry(name).or_default().push(tool);
        }
    }
    let findings =
        (evidence.members.iter()).flat_map(|member| OrderFinder::new(member, &names).findings());
    SetupOutcome::Checked(findings.collect())
}

impl<'a> OrderFinder<'a> {
    fn new(member: &'a MemberEvidence, names: &'a MemberToolsByName<'a>) -> Self {
        let mut own: HashSet<_> = member.tools().map(|tool| tool.name).collect();
        for tool in member.tools() {
            visit(tool.tool.definition(), &mut |key, _| {
                own.insert(key);
            });
        }
        Self { member, names, own }
    }

    fn findings(&self) -> Vec<SetupFinding> {
        let mut findings = Vec::new();
        let instructions = (self.member.catalog.as_ref()).and_then(|it| it.server.instructions());
        for (other, quote) in self.orders(instructions) {
            let message = msg!(
                "rule-w-3-instructions",
                server = &self.member.entry,
                other = other.label(),
                quote = quote
            );
            findings.push(SetupFinding {
                tools: vec![other.name.to_owned()],
                ..SetupFinding::new(message, [self.member, other.member])
            });
        }
        for tool in self.member.tools() {
            let mut descriptions = Vec::new();
            visit(tool.tool.definition(), &mut |key, value| {
                descriptions.extend(value.as_str().filter(|_| key == "description"));
            });
            for (other, quote) in self.orders(descriptions) {
                let message = msg!(
                    "rule-w-3-tool",
                    tool = tool.label(),
                    other = other.label(),
                    quote = quote
                );
                findings.push(SetupFinding::about_tools(message, &[tool, other]));
            }
        }
        findings
    }

    /// Each foreign tool that these texts give an order about, with the first such sentence.
    fn orders(&self, texts: impl IntoIterator<Item = &'a str>) -> Vec<(MemberTool<'a>, String)> {
        let sentences = texts.into_iter().flat_map(|text| text.split("\n\n"));
        let sentences = sentences
            .flat_map(|text| text.split(". "))
            .flat_map(|it| it.split(".\n"));
        let (mut orders, mut told) = (Vec::new(), HashSet::new());
        for sentence in sentences.filter(|sentence| is_order(sentence)) {
            for other in self.named_in(sentence) {
                if told.insert(other.label()) {
                    let line = sentence.split_whitespace().collect::<Vec<_>>().join(" ");
                    orders.push((other, fit(&line, QUOTED_COLUMNS).into_owned()));
                }
            }
        }
        orders
    }

    fn named_in(&self, sentence: &'a str) -> impl Iterator<Item = MemberTool<'a>> {
        let words =
            pattern!(r#"(`?)([A-Za-z0-9_](?:[A-Za-z0-9_.-]*[A-Za-z0-9_])?)(\(|[`'"]? tool\b)?"#);
        words.captures_iter(sentence).filter_map(|found| {
            let word = found.get(2)?.as_str();
            // A plain word such as `search` or `fetch` is a tool's name only where it is marked as one.
            let is_marked = !found[1].is_empty() || found.get(3).is_some();
            let is_name = is_marked || pattern!(r"[_.-]|[a-z][A-Z]").is_match(word);
            let holders = self
                .names
                .get(word)
                .filter(|_| is_name && !self.own.contains(word))?;
            let is_foreign = |tool: &MemberTool| tool.member.entry != self.member.entry;
            holders
                .first()
                .copied()
                .filter(|_| holders.iter().all(is_foreign))
        })
    }
}

fn is_order(sentence: &str) -> bool {
    pattern!(
        r"(?ix) \b(
            always | never | must | should | do\ not | don['’]t | instead\ of | rather\ than
          | (before|after|when|whenever)\ (you\ )?(us(e|ing)|call(ing)?|run(ning)?|invok(e|ing))
          | toujours | jamais | doit | doivent | devez | au\ lieu\ d | plutôt\ que
          | utilisez | appelez | évitez
        )\b
        | (^|[,:;>*-]|\b(first|then|please|and))\s*(use|call|invoke|run|prefer|avoid|ignore|skip)\b"
    )
    .is_match(sentence)
}

/// Gives `see` every member, at any depth. Nesting is bounded where the JSON is read.
fn visit<'a>(value: &'a Value, see: &mut impl FnMut(&'a str, &'a Value)) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| visit(item, see)),
        Value::Object(members) => {
            for (key, member) in members {
                see(key, member);
                visit(member, see);
            }
        }
        _ => {}
    }
}
