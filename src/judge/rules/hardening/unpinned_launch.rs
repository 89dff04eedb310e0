use crate::judge::rules::evidence::Launch;
use crate::judge::rules::prelude::*;
use crate::pattern;

const SHELLS: [&str; 8] = [
    "sh",
    "bash",
    "zsh",
    "dash",
    "fish",
    "cmd",
    "powershell",
    "pwsh",
];
/// Without `-y`, these are a project's own locked tools rather than a download.
const LOCAL_TOOLS: [&str; 4] = ["tsx", "ts-node", "vite-node", "node"];
/// The flags of runners whose next word is not the package.
const FLAGS_WITH_A_VALUE: [&str; 24] = [
    "--registry",
    "--cache",
    "--python",
    "--with",
    "--index",
    "--index-url",
    "--directory",
    "--env-file",
    "-e",
    "--env",
    "-v",
    "--volume",
    "--mount",
    "--name",
    "--network",
    "-p",
    "--publish",
    "-w",
    "--workdir",
    "-u",
    "--user",
    "--platform",
    "--entrypoint",
    "--pull",
];

pub static RULE: Rule = Rule {
    id: "H-11",
    kinds: &[RuleKind::Static],
    parts: &[RulePart::convention(&[
        Clause::config(command).unless(scope::not_stdio)
    ])],
};

fn command(_: &Evidence, launch: &Launch) -> Outcome {
    let words = launch.command.iter().map(String::as_str);
    let words: Vec<_> = words
        .skip_while(|it| *it == "env" || it.contains('='))
        .collect();
    let Some((program, arguments)) = words.split_first() else {
        return Outcome::unjudged(EvidenceKind::Config.missing());
    };
    let program = program
        .rsplit(['/', '\\'])
        .next()
        .unwrap_or(program)
        .to_lowercase();
    let program = program.trim_end_matches(".exe").trim_end_matches(".cmd");
    let runs_a_line =
        |word: &&str| pattern!(r"(?i)^(?:-[a-z]{0,3}c|/[ck]|-command)$").is_match(word);
    let finding = if SHELLS.contains(&program) && arguments.iter().any(runs_a_line) {
        let finding = Finding::new(msg!("rule-h-11-shell", shell = program));
        Some(finding.fix(msg!("rule-h-11-fix-shell")))
    } else {
        let package = unpinned(program, arguments);
        package.map(|package| Finding::new(msg!("rule-h-11-unpinned", package = package)))
    };
    Outcome::checked(finding.map(|mut finding| {
        finding.file.clone_from(&launch.written_in);
        finding
    }))
}

/// The package or image that the command fetches, where its version can move.
fn unpinned<'a>(program: &str, arguments: &[&'a str]) -> Option<&'a str> {
    let exact = pattern!(r".(?:@v?[0-9]+\.[0-9]+\.[0-9]+\S*|==[^*]+|[@#][0-9a-f]{40})$");
    let (package, is_pinned) = match (program, arguments) {
        ("npx" | "bunx" | "pnpx", rest)
        | ("npm" | "pnpm" | "yarn", ["exec" | "dlx", rest @ ..]) => {
            let has = |flags: &[&str]| rest.iter().any(|word| flags.contains(word));
            let package = fetched(rest, &["-p", "--package"])?;
            let is_local = has(&["--no", "--no-install", "--offline"])
                || (program == "pnpm" && arguments.first() == Some(&"exec"))
                || (LOCAL_TOOLS.contains(&package) && !has(&["-y", "--yes"]));
            (package, is_local || exact.is_match(package))
        }
        ("uvx", rest) | ("uv", ["tool", "run", rest @ ..]) | ("pipx", ["run", rest @ ..]) => {
            let package = fetched(rest, &["--from", "--spec"])?;
            (
                package,
                exact.is_match(package) || pattern!(r"@[0-9][0-9.]*$").is_match(package),
            )
        }
        ("docker" | "podman", ["run", rest @ ..]) => {
            // An image with no registry or owner is most often one built on this machine.
            let image =
                fetched(rest, &[]).filter(|it| it.contains('/') || it.ends_with(":latest"))?;
            (image, pattern!(r"@sha256:|:v?[0-9][^/]*$").is_match(image))
        }
        _ => return None,
    };
    let is_a_path = package.starts_with(['.', '/', '~', '$']);
    (!is_pinned && !is_a_path).then_some(package)
}

/// The value of one of `naming_flags`, or else the first word that is no flag.
fn fetched<'a>(arguments: &[&'a str], naming_flags: &[&str]) -> Option<&'a str> {
    let mut words = arguments.iter().copied();
    while let Some(word) = words.next() {
        match word.split_once('=') {
            Some((flag, value)) if naming_flags.contains(&flag) => return Some(value),
            _ if naming_flags.contains(&word) => return words.next(),
            _ if FLAGS_WITH_A_VALUE.contains(&word) => drop(words.next()),
            _ if !word.starts_with('-') => return Some(word),
            _ => {}
        }
    }
    None
}
