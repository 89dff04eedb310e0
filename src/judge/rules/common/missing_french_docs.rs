use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::judge::rules::evidence::{Project, Prose};
use crate::judge::rules::prelude::*;
use crate::judge::rules::project_files::{has_french_description, may_be_french};

pub static RULE: Rule = Rule {
    id: "C-1",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::convention(&[
        Clause::project(description),
        Clause::project(readme),
    ])],
};

fn description(_: &Evidence, project: &Project) -> Outcome {
    project.judge_manifest(|manifest| {
        if has_french_description(&manifest.value) {
            return Outcome::holds();
        }
        let message = msg!("rule-c-1-description", file = &manifest.file);
        manifest.locate("/description").finding(message).into()
    })
}

fn readme(_: &Evidence, project: &Project) -> Outcome {
    project.judge_document(&project.french_readme, "README.fr.md", |readme| {
        let is_a_copy = project
            .readme
            .read()
            .is_some_and(|it| it.text == readme.text);
        let message = if readme.text.trim().is_empty() {
            msg!("project-file-empty", file = &readme.file)
        } else if is_a_copy || !may_be_french(&sentences(readme)) {
            msg!("rule-c-1-not-french", file = &readme.file)
        } else {
            return Outcome::holds();
        };
        let finding = Finding::new(message).in_file(&readme.file, None);
        finding.fix(msg!("rule-c-1-fix-readme")).into()
    })
}

/// The README's text without the code, badges and tags, which are English in any README.
fn sentences(readme: &Prose) -> String {
    let mut is_left_out = false;
    let mut text = String::new();
    for event in Parser::new(&readme.text) {
        match event {
            Event::Start(Tag::CodeBlock(_) | Tag::Image { .. }) => is_left_out = true,
            Event::End(TagEnd::CodeBlock | TagEnd::Image) => is_left_out = false,
            Event::Text(piece) if !is_left_out => text.extend([&piece, " "]),
            _ => {}
        }
    }
    text
}
