//! `--gate` asks the right service about the right name, and reads its refusals.

use std::time::Duration;

use mcp_inspect::inspection;
use mcp_inspect::judge::rules::RuleState;
use mcp_inspect::system::config::GateSettings;
use serde_json::json;

use crate::folder::Folder;
use crate::gate::{get, look_up, reason, released, services};
use crate::support::english;
use crate::support::mock::{Mock, Step};

fn python(version: &str, urls: &str) -> Folder {
    let project =
        format!("[project]\nname = 'Book._Shop'\nversion = '{version}'\n[project.urls]\n{urls}");
    let folder = Folder::empty().write("pyproject.toml", project);
    folder.write("README.md", "`uvx Book._Shop`")
}

fn index(version: &str) -> Mock {
    let files = json!([{"filename": format!("book_shop-{version}.tar.gz")}]);
    let mock = get(services(), "/simple/book-shop/", json!({"files": files}));
    released(mock, &format!("v{version}"))
}

#[test]
fn a_python_version_is_read_as_pep_440_says() {
    let source = "Source = 'example/bookshelf'";
    for (written, published) in [
        ("2026.01.05", "2026.1.5"),
        ("2.0.0rc", "2.0.0rc0"),
        ("3.0.0-1", "3.0.0.post1"),
        ("1.0-preview.2", "1.0rc2"),
    ] {
        look_up(&python(written, source), &index(published)).is("C-7", RuleState::Present);
    }
    look_up(&python("3.0.0-1", source), &index("3.0.0"))
        .fails("C-7")
        .saying("cannot be installed");
}

#[test]
fn the_source_is_found_under_any_usual_label() {
    for label in ["GitHub", "'Source Code'", "source-code", "REPOSITORY"] {
        let urls = format!(
            "Issues = 'https://github.com/other/one'\n{label} = 'https://github.com/example/bookshelf'"
        );
        look_up(&python("1.0", &urls), &index("1.0")).is("C-7", RuleState::Present);
    }
    let issues_only = python("1.0", "Issues = 'https://github.com/example/bookshelf'");
    assert!(reason(&look_up(&issues_only, &index("1.0")), "C-7").contains("names no repository"));
}

#[test]
fn a_repository_on_another_host_is_named_to_nobody() {
    for address in [
        "https://github.corp.example/example/bookshelf",
        "git@github.corp.example:example/bookshelf.git",
        "git+ssh://git@github.corp.example:22/example/bookshelf.git",
        "github.corp.example/example/bookshelf",
    ] {
        let quote = "12/12 tests (https://github.corp.example/example/bookshelf/actions/runs/7001)";
        let folder = python("1.0", &format!("Source = '{address}'")).write("CHANGELOG.md", quote);
        let mock = index("1.0");
        let case = look_up(&folder, &mock);
        for rule in ["C-7", "C-22"] {
            assert!(
                reason(&case, rule).contains("is on github.corp.example"),
                "{address}"
            );
        }
        let mut routes = mock.received().into_iter().filter_map(|it| it.route);
        assert!(!routes.any(|route| route.contains("/repos/")), "{address}");
    }
}

#[test]
fn an_enterprise_service_is_asked_only_about_its_own_repositories() {
    let tag = "/api/v3/repos/example/bookshelf/git/ref/tags/v1.0";
    let mock = get(Mock::new(), tag, json!({}));
    let served = mock.http();
    let origin = served.origin();
    let settings = format!("ci = '{origin}/api/v3'\npypi = '{origin}'");
    let settings: GateSettings = toml::from_str(&settings).unwrap();
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let tagged = |site: &str| {
        let project = python("1.0", &format!("Source = '{site}/example/bookshelf'")).read();
        let asking = inspection::look_up(&project, &settings, Duration::from_secs(60));
        runtime.block_on(asking).tagged
    };
    assert_eq!(tagged(origin), Ok(true));
    let refusal = tagged("https://github.com").unwrap_err();
    assert!(english().say(&refusal).contains("is on github.com"));
}

#[test]
fn a_package_names_a_registry_of_its_own() {
    let of = |folder: Folder| folder.read().package.read().unwrap().other_registry.clone();
    let npm = |registry| {
        let package = json!({"name": "a", "publishConfig": {"registry": registry}});
        of(Folder::empty().json("package.json", package))
    };
    let cargo =
        |list| of(Folder::empty().write("Cargo.toml", format!("[package]\npublish = {list}")));
    assert_eq!(
        npm("https://me:secret@npm.corp.example/").unwrap(),
        "npm.corp.example"
    );
    assert_eq!(cargo("['corp']").unwrap(), "corp");
    assert_eq!(npm("https://registry.npmjs.org/"), None);
    assert_eq!(cargo("['corp', 'crates-io']"), None);
}

#[test]
fn a_rate_limit_is_told_from_another_refusal() {
    let header = |name: &str, value: &str| Some(Step::Header(name.into(), value.into()));
    let folder = Folder::reference().append("CHANGELOG.md", "12/12 tests (run 7001)");
    for (status, header, body, said) in [
        (
            403,
            header("x-ratelimit-remaining", "0"),
            "{}",
            "rate limit is reached",
        ),
        (403, header("retry-after", "120"), "{}", "try again in 2"),
        (
            403,
            header("retry-after", "Fri, 01 Jan 2100 00:00:00 GMT"),
            "{}",
            "try again in",
        ),
        (
            403,
            None,
            "You have exceeded a secondary rate limit",
            "rate limit is reached",
        ),
        (429, None, "{}", "rate limit is reached"),
        (
            403,
            header("x-ratelimit-remaining", "59"),
            "{}",
            "HTTP status 403",
        ),
    ] {
        let steps = header
            .into_iter()
            .chain([Step::Status(status), Step::Body(body.into())]);
        let route = "GET /repos/example/bookshelf/actions/runs/7001";
        let mock = Mock::new().on(route, steps.collect::<Vec<_>>());
        let reason = reason(&look_up(&folder, &mock), "C-22");
        assert!(reason.contains(said), "{reason}");
    }
}
