use crate::rules::evidence::{Document, Project};
use crate::rules::prelude::*;
use crate::rules::project_files::has_french_description;

pub static RULE: Rule = Rule {
    id: "C-1",
    kinds: &[Kind::Static],
    parts: &[Part::convention(&[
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
    match &project.french_readme {
        Document::Missing => project.lacks_file("README.fr.md"),
        Document::Read(readme) if readme.text.trim().is_empty() => {
            let message = msg!("project-file-empty", file = &readme.file);
            Finding::new(message).in_file(&readme.file, None).into()
        }
        Document::Broken(_) | Document::Read(_) => Outcome::holds(),
    }
}
