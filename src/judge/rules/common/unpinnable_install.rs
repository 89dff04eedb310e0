use crate::judge::rules::evidence::{Gate, Project, Release};
use crate::judge::rules::prelude::*;
use crate::pattern;

const FEWEST_CHANNELS: usize = 2;
const WITHDRAWN_SHOWN: usize = 5;

pub static RULE: Rule = Rule {
    id: "C-7",
    kinds: &[RuleKind::Static, RuleKind::Gate],
    parts: &[
        RulePart::convention(&[Clause::project(install_command)]),
        RulePart::convention(&[Clause::gate(publication)]),
    ],
};

fn install_command(_: &Evidence, project: &Project) -> Outcome {
    let name = project.package.read().and_then(|it| it.name.text());
    project.judge_document(&project.readme, "README.md", |readme| {
        let mut lines = readme.code.iter().flat_map(|code| code.text.lines());
        if lines.any(|line| installs(line, name) || installs_elsewhere(line)) {
            return Outcome::holds();
        }
        Finding::new(msg!("rule-c-7-no-install"))
            .in_file(&readme.file, None)
            .into()
    })
}

/// Whether the line installs the package. A bare `npm install` does not: it fetches the dependencies of a clone.
fn installs(line: &str, name: Option<&str>) -> bool {
    let installer = pattern!(
        r"(?x) \b (?: npx | bunx | uvx | (?:npm|pnpm|yarn|bun) \s+ (?:i|install|add|dlx|exec)
            | yarn \s+ global \s+ add | pip[3x]? \s+ (?:install|run)
            | uv \s+ (?:add|tool\s+(?:install|run)) | cargo \s+ b?install ) \s+ ([^&|;\#]*)"
    );
    let plain = |name: &str| name.to_lowercase().replace(['_', '.'], "-");
    installer.captures_iter(line).any(|found| {
        let words: Vec<_> = found[1].split_whitespace().collect();
        let from_source = ["--git", "--path", "-e", "-r"]
            .iter()
            .any(|it| words.contains(it));
        let mut packages = words.iter().filter_map(|word| package_name(word));
        !from_source && packages.any(|found| name.is_none_or(|name| plain(found) == plain(name)))
    })
}

/// The package's name, without its quotes, extras or version.
fn package_name(word: &str) -> Option<&str> {
    let spec = pattern!(r#"^["']?((?:@[\w.-]+/)?\w[\w.-]*)(?:[@=<>~\["']|$)"#);
    Some(spec.captures(word)?.get(1)?.as_str())
}

/// Whether the line installs from an image registry or a system's package manager, where the name may differ.
fn installs_elsewhere(line: &str) -> bool {
    let image =
        pattern!(r"\b(?:docker|podman)\s+(?:run|pull)\b.*\s[\w.-]+/[\w./-]+(?:[:@]\S+)?\s*$");
    image.is_match(line) || pattern!(r"\bbrew\s+install\s+\S+/\S+/\S").is_match(line)
}

fn publication(evidence: &Evidence, gate: &Gate) -> Outcome {
    let publication = match &gate.publication {
        Ok(publication) => publication,
        Err(cause) => return Outcome::unjudged(cause.clone()),
    };
    let finding = |message| Finding::new(message).fix(msg!("rule-c-7-fix-publish"));
    let (registry, version) = (publication.registry, &publication.version);
    let withdrawn = (!publication.withdrawn.is_empty()).then(|| {
        let latest = publication.withdrawn.iter().rev().take(WITHDRAWN_SHOWN);
        let (count, versions) = (publication.withdrawn.len(), latest.collect::<Vec<_>>());
        Finding::new(msg!(
            "rule-c-7-withdrawn",
            count = count,
            versions = versions
        ))
        .fix(msg!("rule-c-7-fix-withdrawn"))
    });
    Outcome::checked(withdrawn).and(match &publication.release {
        None => finding(msg!(
            "rule-c-7-unpublished",
            registry = registry,
            version = version
        ))
        .into(),
        Some(release) => {
            let project = evidence.project.as_deref();
            let tie = match (&gate.tagged, names_its_source(release, project)) {
                (Ok(true), _) | (_, true) => Outcome::holds(),
                (Ok(false), false) => finding(msg!("rule-c-7-untied", version = version)).into(),
                (Err(cause), false) => Outcome::unjudged(cause.clone()),
            };
            tie.and(channels(gate, registry, project))
        }
    })
}

/// Whether the release can be traced to its source. A registry has a checksum of everything, so a checksum counts only
/// if the project's own text quotes it.
fn names_its_source(release: &Release, project: Option<&Project>) -> bool {
    let mut documents = project.into_iter().flat_map(Project::prose);
    release.has_provenance
        || release.commit.is_some()
        || documents.any(|prose| release.checksums.iter().any(|sum| prose.text.contains(sum)))
}

/// The registry is one channel; a release on the repository and the catalogue are the others.
fn channels(gate: &Gate, registry: &str, project: Option<&Project>) -> Outcome {
    let listed = gate
        .catalogue
        .as_ref()
        .map(|entry| entry.as_ref().map(Option::is_some));
    let others = [gate.released.as_ref().copied(), listed.unwrap_or(Ok(false))];
    if 1 + others.iter().filter(|it| **it == Ok(true)).count() >= FEWEST_CHANNELS {
        return Outcome::holds();
    }
    if let Some(cause) = others.into_iter().find_map(Result::err) {
        return Outcome::unjudged(cause.clone());
    }
    let readme = project.and_then(|project| project.readme.read());
    let code = readme.into_iter().flat_map(|readme| &readme.code);
    if code
        .flat_map(|code| code.text.lines())
        .any(installs_elsewhere)
    {
        return Outcome::unjudged(msg!("rule-c-7-other-channel"));
    }
    Finding::new(msg!("rule-c-7-one-channel", registry = registry))
        .fix(msg!("rule-c-7-fix-channel"))
        .into()
}
