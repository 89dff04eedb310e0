use crate::judge::cost::unused_definitions_cost;
use crate::judge::rules::patterns::subschema;
use crate::judge::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "T-2",
    kinds: &[RuleKind::Dynamic],
    parts: &[RulePart::warning(&[Clause::input_schema(check)])],
};

/// How many definitions a finding names. A longer list would drown its message.
const NAMES_SHOWN: usize = 3;

fn check(case: &ToolCase, _: &ToolSchema) -> Outcome {
    Outcome::checked(case.schemas().filter_map(|schema| {
        let unused = schema.schema.unused_definitions();
        let first = unused.first()?;
        let tokens = match schema.key {
            "inputSchema" => unused_definitions_cost(case.tool, case.tokenizer),
            _ => unused
                .iter()
                .map(|it| case.tokenizer.count_json(it.value))
                .sum(),
        };
        let mut names: Vec<_> = unused
            .iter()
            .take(NAMES_SHOWN)
            .map(|it| subschema::name(it, schema.key))
            .collect();
        names.extend((unused.len() > NAMES_SHOWN).then_some("…"));
        let message = msg!(
            "rule-t-2-unused",
            count = unused.len(),
            tokens = tokens,
            names = names
        );
        Some(Finding::new(message).at(schema.keyword_pointer(first.parent()?, first.keyword)))
    }))
}
