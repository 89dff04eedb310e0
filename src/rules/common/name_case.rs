use crate::rules::prelude::*;

pub static RULE: Rule = Rule {
    id: "C-2",
    kinds: &[Kind::Static],
    parts: &[
        Part::convention(&[Clause::tool(tool_name)]),
        Part::convention(&[Clause::unwritten(Source::Project)]),
    ],
};

fn tool_name(case: &ToolCase) -> Outcome {
    let Some(name) = case.tool.name() else {
        return case.malformed();
    };
    if is_lower_case(name, '_') {
        return Outcome::holds();
    }
    let message = msg!("rule-c-2-tool-name", name = name);
    Finding::new(message).at("/name").into()
}

fn is_lower_case(name: &str, separator: char) -> bool {
    let is_word = |word: &str| {
        !word.is_empty()
            && word
                .bytes()
                .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    };
    name.starts_with(|first: char| first.is_ascii_lowercase()) && name.split(separator).all(is_word)
}
