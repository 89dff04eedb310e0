use std::fs;

use mcp_inspect::judge::rules::RuleState;
use mcp_inspect::judge::rules::evidence::{Ecosystem, ManifestField, Package};
use mcp_inspect::sources;
use proptest::prelude::*;
use serde_json::json;

use crate::folder::{Folder, places};
use crate::support::english;

const PROJECT_RULES: [&str; 10] = [
    "C-1", "C-2", "C-3", "C-5", "C-7", "C-17", "C-18", "C-20", "C-22", "H-3",
];

fn package(folder: &Folder) -> Package {
    folder.read().readable_package().unwrap().clone()
}

#[test]
fn a_folder_that_is_not_there_is_refused_by_name() {
    let folder = Folder::empty().touch(&["file"]);
    for name in ["nowhere", "file"] {
        let refusal = sources::project::read(&folder.path().join(name)).unwrap_err();
        let said = english().say(&refusal);
        assert!(said.contains(name) && said.contains("--project"), "{said}");
    }
}

#[test]
fn what_git_ignores_and_what_is_installed_are_skipped() {
    let folder = Folder::empty()
        .write(".gitignore", "secret/\n*.log\n")
        .touch(&[
            "secret/a.ts",
            "run.log",
            "node_modules/a/b.js",
            "dist/a.js",
            "src/build/a.ts",
        ]);
    let files: Vec<_> = folder.read().files.into_iter().collect();
    assert_eq!(files, [".gitignore", "src/build/a.ts"]);
}

#[test]
fn an_ignore_file_above_the_project_counts_only_within_a_repository() {
    let folder = Folder::empty()
        .write(".gitignore", "*.ts\n")
        .touch(&["server/a.ts"]);
    let count = |folder: &Folder| {
        sources::project::read(&folder.path().join("server"))
            .unwrap()
            .files
            .len()
    };
    assert_eq!(count(&folder), 1);
    assert_eq!(count(&folder.touch(&[".git/HEAD"])), 0);
}

#[test]
fn a_member_of_a_workspace_inherits_its_version_and_its_lock_file() {
    let folder = Folder::empty()
        .touch(&[".git/HEAD", "Cargo.lock"])
        .write("Cargo.toml", "[workspace.package]\nversion = \"2.1.0\"\n")
        .write(
            "shop/Cargo.toml",
            "[package]\nname = \"shop\"\nversion.workspace = true\n",
        );
    let project = sources::project::read(&folder.path().join("shop")).unwrap();
    assert_eq!(
        (project.version(), project.has_lock_file),
        (Some("2.1.0"), true)
    );
}

#[test]
fn python_is_told_from_the_package_json_of_its_tooling() {
    let pyproject =
        "[project]\nname = \"shop\"\ndynamic = [\"version\"]\nlicense = {text = \"MIT\"}\n";
    let folder = Folder::empty()
        .write("pyproject.toml", pyproject)
        .json("package.json", json!({"name": "tooling"}))
        .touch(&["src/shop/server.py"]);
    let package = package(&folder);
    assert_eq!(package.ecosystem, Ecosystem::Python);
    assert_eq!(
        package.locate(&package.name).to_string(),
        "pyproject.toml:2"
    );
    assert_eq!(
        (&package.version, package.license.text()),
        (&ManifestField::Computed, Some("MIT"))
    );
    assert_eq!(package.keywords, ManifestField::Missing);
}

#[test]
fn poetry_keeps_its_fields_elsewhere() {
    let folder = Folder::empty().write("pyproject.toml", "[tool.poetry]\nversion = \"0.3.0\"\n");
    assert_eq!(package(&folder).version.text(), Some("0.3.0"));
}

#[test]
fn files_saved_on_windows_read_the_same() {
    let reference = Folder::reference();
    let files = [
        "mcp.json",
        "Cargo.toml",
        "README.md",
        "CHANGELOG.md",
        "evals/evals.json",
        "src/i18n/fr.json",
    ];
    let encodings: [fn(String) -> Vec<u8>; 2] = [String::into_bytes, |text| {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    }];
    for encode in encodings {
        let folder = files.iter().fold(Folder::reference(), |folder, file| {
            let text = reference.text(file).replace('\n', "\r\n");
            folder.write(file, encode(format!("\u{feff}{text}")))
        });
        let mut project = folder.read();
        project.root = reference.path().to_owned();
        assert_eq!(project, reference.read());
    }
}

#[test]
fn a_broken_file_is_one_finding_and_leaves_the_rules_that_read_it_unjudged() {
    let case = Folder::reference()
        .write("mcp.json", "{\n  \"name\": \"shop\",\n}")
        .case();
    assert_eq!(places(case.fails("C-18").saying("line 3")), ["mcp.json:3"]);
    case.is("C-1", RuleState::CouldNotJudge);

    let case = Folder::reference()
        .write("Cargo.toml", "[package]\nname = shop\n")
        .case();
    assert_eq!(places(case.fails("C-18")), ["Cargo.toml:2"]);
    case.is("C-2", RuleState::CouldNotJudge)
        .is("S-7", RuleState::CouldNotJudge);

    let case = Folder::reference().write("README.md", b"caf\xe9").case();
    case.fails("C-18").count(1).saying("UTF-8");
    case.is("C-22", RuleState::CouldNotJudge);
}

#[test]
fn deep_nesting_is_refused_in_every_json_file() {
    for file in [
        "mcp.json",
        ".mcp.json",
        "evals/evals.json",
        "src/i18n/fr.json",
    ] {
        let case = Folder::reference().write(file, "[".repeat(200_000)).case();
        let verdicts = PROJECT_RULES.map(|id| case.verdict(id));
        assert!(
            format!("{verdicts:?}").contains("project-json-bad"),
            "{file}"
        );
    }
}

#[test]
fn source_too_large_to_read_proves_no_absence() {
    let state = |folder: &Folder| folder.case().verdict("C-20").parts[0].standing.state;
    let folder = Folder::reference().touch(&["src/i18n/db.rs"]);
    assert_eq!(state(&folder), RuleState::Present);
    assert_eq!(
        state(&folder.write("src/big.ts", " ".repeat(3 << 20))),
        RuleState::CouldNotJudge
    );
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_project_is_not_read() {
    let elsewhere = Folder::empty().write("private.md", "# Mine\n\ncoverage 12%");
    let folder = Folder::reference().remove("CHANGELOG.md");
    let link = folder.path().join("CHANGELOG.md");
    std::os::unix::fs::symlink(elsewhere.path().join("private.md"), &link).unwrap();
    assert_eq!(folder.read().quoted_figures, []);
    folder.case().fails("C-18").saying("leaves the repository");

    fs::remove_file(&link).unwrap();
    std::os::unix::fs::symlink("README.md", &link).unwrap();
    assert!(folder.read().changelog.read().is_some());
}

#[test]
fn the_manifest_feeds_declarations_as_a_list_or_by_name() {
    let declared = json!({"name": "get_book", "verb": "get"});
    for tools in [
        json!([{"name": "other"}, declared]),
        json!({"get_book": declared}),
    ] {
        let case = Folder::empty()
            .json("mcp.json", json!({"tools": tools}))
            .case();
        let verbs = case
            .evidence
            .tools()
            .map(|(_, tool)| case.evidence.declarations(tool).verb());
        let words: Vec<_> = verbs.map(|verb| verb.map(|it| it.word())).collect();
        assert_eq!(words, [Some("get"), None]);
    }
}

#[test]
fn leads_name_a_line_and_leave_the_rule_unjudged() {
    let source =
        "// await fetch(url)\nawait fetch(\"/fixed\");\nconst page = await fetch(args.url);\n";
    let folder = Folder::empty()
        .write("src/get.ts", source)
        .write("tests/get.ts", source);
    let verdict = folder.case().verdict("S-10");
    let leads = verdict.leads().filter_map(|(_, lead)| lead.file.as_ref());
    assert_eq!(
        leads.map(ToString::to_string).collect::<Vec<_>>(),
        ["src/get.ts:3"]
    );
    assert_eq!(verdict.state, RuleState::CouldNotJudge);
}

#[test]
fn each_kind_of_lead_is_found_and_its_near_miss_is_not() {
    let cases = [
        (
            "C-6",
            "logger.info(f\"got {arguments}\")",
            "logger.info(\"started\")",
        ),
        (
            "C-15",
            "if (tool.annotations.readOnlyHint) run();",
            "annotations: { readOnlyHint: true }",
        ),
        (
            "C-16",
            "prompt = f\"Summarise {page}\"",
            "prompt = \"Summarise\"",
        ),
        (
            "S-5",
            "jwt.decode(token, options={\"verify_aud\": False})",
            "import jwt",
        ),
        (
            "S-8",
            "headers: { Authorization: req.headers.authorization }",
            "Authorization: ownKey",
        ),
        (
            "S-9",
            "const target = query.redirect_uri;",
            "const target = redirect;",
        ),
        ("S-15", "@server.completion()", "is_complete = True"),
        (
            "S-16",
            "text = open(args.path).read()",
            "text = open(\"help.txt\").read()",
        ),
        (
            "S-17",
            "provider = OAuthClientProvider(url)",
            "provider = None",
        ),
        (
            "S-21",
            "let child = Command::new(program);",
            "let command = parse();",
        ),
        (
            "S-24",
            "app.use(rateLimit({ max: 10 }));",
            "const limit = 10;",
        ),
        (
            "E-5",
            "globalThis.fetch = ours;",
            "if (globalThis.fetch === ours) {}",
        ),
        ("E-6", "time.sleep(5)", "await asyncio.sleep(5)"),
        (
            "A-3",
            "localStorage.setItem(key, value);",
            "storage.set(key, value);",
        ),
        ("A-4", "<div onClick={buy}>", "<button onClick={buy}>"),
        (
            "A-7",
            "await app.callServerTool({ name });",
            "await app.listTools();",
        ),
    ];
    let source: Vec<_> = cases
        .iter()
        .flat_map(|(_, lead, miss)| [*lead, *miss])
        .collect();
    let project = Folder::empty()
        .write("src/all.ts", source.join("\n"))
        .read();
    for (index, (rule, ..)) in cases.iter().enumerate() {
        let leads = project.leads(rule);
        let lines: Vec<_> = leads
            .iter()
            .filter_map(|it| it.file.as_ref()?.line)
            .collect();
        assert!(lines.contains(&(2 * index + 1)), "{rule}: {lines:?}");
        assert!(lines.iter().all(|line| line % 2 == 1), "{rule}: {lines:?}");
        assert!(
            leads
                .iter()
                .all(|it| english().try_say(&it.message).is_some())
        );
    }
}

proptest! {
    #![proptest_config(crate::support::seeded(24))]

    #[test]
    fn no_damage_to_its_files_stops_the_rules(cut in 0usize..600, noise in "\\PC{0,20}") {
        let files = [
            "mcp.json", "Cargo.toml", "README.md", "README.fr.md", "CHANGELOG.md",
            "evals/evals.json", "src/i18n/fr.json",
        ];
        let folder = files.iter().fold(Folder::reference(), |folder, file| {
            let text = folder.text(file).into_bytes();
            folder.write(file, [&text[..cut % text.len()], noise.as_bytes()].concat())
        });
        let case = folder.case();
        let states = PROJECT_RULES.map(|id| case.verdict(id).state);
        prop_assert!(states.contains(&RuleState::NonConforming));
    }
}
