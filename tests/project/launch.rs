//! The rules about client configs and the launch command.

use std::sync::Arc;

use mcp_inspect::judge::rules::evidence::Launch;
use mcp_inspect::judge::rules::{FileLine, RuleState};
use serde_json::json;

use crate::folder::{Folder, places};
use crate::support::rules::Case;

const SECRET: &str = "k7Qm2Zp9Lw4Xv8Rt";

fn configured(change: impl FnOnce(&mut Launch)) -> Case {
    let mut launch = Launch {
        written_in: Some(FileLine::new(".mcp.json", Some(3))),
        ..Launch::default()
    };
    change(&mut launch);
    Case::tools([]).with(|evidence| evidence.launch = Some(Arc::new(launch)))
}

fn command(line: &str) -> Case {
    configured(|launch| launch.command = line.split(' ').map(str::to_owned).collect())
}

fn variable(name: &str, value: &str) -> Case {
    configured(|launch| launch.env = vec![(name.into(), value.into())])
}

#[test]
fn a_credential_in_a_config_is_named_and_never_quoted() {
    let cases = [
        variable("SHOP_API_KEY", SECRET),
        variable("DATABASE", &format!("postgres://shop:{SECRET}@db/shop")),
        configured(|it| it.headers = vec![("Authorization".into(), format!("Bearer {SECRET}"))]),
        configured(|it| it.url = Some(format!("https://shop.example/mcp?api_key={SECRET}"))),
        command(&format!("shop --api-key {SECRET}")),
        command(&format!("docker run -e SHOP_TOKEN={SECRET} shop")),
    ];
    for case in cases {
        let findings = case.fails("H-3");
        assert!(!format!("{findings:?}").contains(SECRET));
        assert_eq!(places(findings), [".mcp.json:3"]);
    }
}

#[test]
fn a_variable_a_path_or_a_stand_in_is_no_credential() {
    let values = [
        "${SHOP_KEY}",
        "${input:key}",
        "$SHOP_KEY",
        "%SHOP_KEY%",
        "your-key-here",
        "/run/secrets/key",
        "",
    ];
    for value in values {
        variable("SHOP_API_KEY", value).passes("H-3");
    }
    variable("MAX_TOKENS", "1000000").passes("H-3");
    configured(|it| it.headers = vec![("Authorization".into(), "Bearer ${TOKEN}".into())])
        .passes("H-3");
    command("shop --no-token --verbose --name bookshop").passes("H-3");
}

#[test]
fn the_manifests_of_a_project_are_searched_too() {
    let config = format!(
        "{{ // ours\n\"servers\": {{\"shop\": {{\n\"env\": {{\"TOKEN\": \"{SECRET}\"}},}}}}}}"
    );
    let folder = Folder::reference().write(".vscode/mcp.json", config);
    assert_eq!(places(folder.case().fails("H-3")), [".vscode/mcp.json:3"]);
    let described = json!({
        "env": {"API_KEY": "The key from the shop's dashboard"},
        "auth": {"token": "required"},
    });
    Folder::empty()
        .json("mcp.json", described)
        .case()
        .passes("H-3");
}

#[test]
fn the_entry_in_use_is_reported_once_and_hides_no_other() {
    let entry = |name: &str| json!({"env": {name: SECRET}});
    let config = json!({"mcpServers": {"shop": entry("SHOP_TOKEN"), "mail": entry("MAIL_TOKEN")}});
    let mut project = Folder::empty().json(".mcp.json", config).read();
    project.root = ".".into();
    let case = variable("SHOP_TOKEN", SECRET).with(|it| it.project = Some(Arc::new(project)));
    case.fails("H-3")
        .saying("SHOP_TOKEN")
        .saying("MAIL_TOKEN")
        .count(2);
}

#[test]
fn a_fetched_package_has_an_exact_version() {
    let unpinned = [
        "npx -y shop",
        "npx -y @shop/books@latest",
        "/usr/bin/npx shop@^1.2.0",
        "env DEBUG=1 pnpm dlx shop@1",
        "npx -y -p shop serve@1.0.0",
        "uvx --python 3.12 shop",
        "docker run -i -e TOKEN shop/books",
        "docker run registry.example:5000/books:latest",
    ];
    for line in unpinned {
        command(line).fails("H-11").saying("no exact version");
    }
    let pinned = [
        "npx -y @shop/books@2026.8.31 --latest",
        "npx tsx src/index.ts",
        "npx -y ./books",
        "uvx --from shop==1.4.0 serve",
        "uvx shop@1.4",
        "docker run --rm -p 80:80 shop/books:1.4.0",
        "node server.js",
    ];
    for line in pinned {
        command(line).passes("H-11");
    }
}

#[test]
fn no_shell_stands_between_the_client_and_the_server() {
    command("bash -lc serve")
        .fails("H-11")
        .saying("through bash");
    command("C:\\Windows\\cmd.exe /c serve")
        .fails("H-11")
        .saying("through cmd");
    command("bash --norc serve.sh").passes("H-11");
    command("python -c serve()").passes("H-11");
    Case::tools([]).is("H-11", RuleState::CouldNotJudge);
    Case::tools([])
        .http("https://shop.example/mcp")
        .is("H-11", RuleState::Absent);
}
