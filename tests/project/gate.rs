//! `--gate` against one loopback stand-in, which plays every service.

use std::sync::Arc;
use std::time::Duration;

use mcp_inspect::inspection;
use mcp_inspect::judge::rules::RuleState;
use mcp_inspect::system::config::GateSettings;
use serde_json::{Value, json};

use crate::folder::Folder;
use crate::support::english;
use crate::support::mock::{Mock, Served, Step};
use crate::support::rules::Case;

const REPOSITORY: &str = "/repos/example/bookshelf";
const CRATE: &str = "/api/v1/crates/example-bookshelf";

pub fn get(mock: Mock, path: &str, body: Value) -> Mock {
    mock.on(
        &format!("GET {path}"),
        [Step::Status(200), Step::Body(body.to_string())],
    )
}

/// The `[gate]` table, with every address on the stand-in.
pub fn addresses(served: &Served) -> String {
    let services =
        ["npm", "pypi", "crates", "ci"].map(|it| format!("{it} = \"{}\"\n", served.origin()));
    format!("{}catalogue = \"{}\"\n", services.concat(), served.url)
}

pub fn look_up(folder: &Folder, mock: &Mock) -> Case {
    let served = mock.http();
    let settings: GateSettings = toml::from_str(&addresses(&served)).unwrap();
    let (project, runtime) = (folder.read(), tokio::runtime::Runtime::new().unwrap());
    let gate = runtime.block_on(inspection::look_up(
        &project,
        &settings,
        Duration::from_secs(60),
    ));
    folder
        .case()
        .with(|evidence| evidence.gate = Some(Arc::new(gate)))
}

fn catalogue(mock: Mock, entries: Value) -> Mock {
    let found = json!({"results": entries}).to_string();
    mock.tool("search_components")
        .on_call("search_components", [Step::Text(found)])
}

fn entry() -> Value {
    json!({
        "name": "example-bookshelf",
        "version": "1.0.0",
        "description": "Books",
        "description_fr": "Des livres",
        "repo_url": "https://forge.example/example/bookshelf",
        "npm_url": "https://registry.example/example-bookshelf",
        "keywords": ["books"],
        "auth_type": "none",
        "transport": "stdio",
        "bilingual": true,
    })
}

fn trusted_crate() -> Value {
    let run = json!({"provider": "github", "repository": "example/bookshelf", "sha": "5d1c"});
    json!({"num": "1.0.0", "yanked": false, "checksum": "9f2b41", "trustpub_data": run})
}

/// Every service, as it answers for a project that meets each rule.
pub fn all_well() -> Mock {
    catalogue(
        get(Mock::new(), CRATE, json!({"versions": [trusted_crate()]})),
        json!([entry()]),
    )
}

/// A public repository and an empty catalogue.
pub fn services() -> Mock {
    catalogue(
        get(Mock::new(), REPOSITORY, json!({"private": false})),
        json!([]),
    )
}

pub fn released(mock: Mock, tag: &str) -> Mock {
    let mock = get(
        mock,
        &format!("{REPOSITORY}/git/ref/tags/{tag}"),
        json!({"ref": "refs/tags/"}),
    );
    get(
        mock,
        &format!("{REPOSITORY}/releases/tags/{tag}"),
        json!({"draft": false}),
    )
}

pub fn reason(case: &Case, id: &str) -> String {
    english().say(
        &case
            .is(id, RuleState::CouldNotJudge)
            .verdict(id)
            .reason
            .unwrap(),
    )
}

#[test]
fn a_published_crate_in_the_catalogue_meets_every_rule() {
    let mock = all_well();
    let case = look_up(&Folder::reference(), &mock);
    case.passes("C-14")
        .is("C-7", RuleState::Present)
        .is("C-17", RuleState::Present);
    assert_eq!(
        mock.requests("tools/call")[0]["params"]["arguments"],
        json!({"query": "example-bookshelf"})
    );
    let received = mock.received();
    assert!(
        received
            .iter()
            .all(|it| it.header("user-agent").is_some() && it.header("authorization").is_none())
    );
}

#[test]
fn an_unpublished_or_yanked_version_cannot_be_pinned() {
    let yanked = get(
        services(),
        CRATE,
        json!({"versions": [{"num": "1.0.0", "yanked": true}]}),
    );
    for mock in [services(), yanked] {
        let case = look_up(&Folder::reference(), &mock);
        case.fails("C-7")
            .saying("cannot be installed from crates.io")
            .count(1);
        case.is("C-17", RuleState::CouldNotJudge)
            .fails("C-14")
            .saying("does not find it");
    }
}

#[test]
fn a_version_is_tied_to_its_source_and_has_two_channels() {
    let plain =
        json!({"versions": [{"num": "1.0.0", "checksum": "9f2b41", "trustpub_data": null}]});
    let mock = get(services(), CRATE, plain);
    let case = look_up(&Folder::reference(), &mock);
    case.fails("C-7")
        .saying("ties version 1.0.0")
        .saying("only channel")
        .count(2);
    case.fails("C-17").saying("no provenance on crates.io");
    let with_checksum = Folder::reference().append("CHANGELOG.md", "SHA-256: 9f2b41");
    look_up(&with_checksum, &mock).fails("C-7").count(1);
    look_up(&Folder::reference(), &released(mock, "v1.0.0")).is("C-7", RuleState::Present);
}

#[test]
fn npm_shows_an_unpublished_version_by_its_date_alone() {
    let repository = json!({"url": "git+https://github.com/example/bookshelf.git"});
    let package = json!({"name": "@shop/books", "version": "1.2.0", "repository": repository});
    let folder = Folder::empty()
        .json("package.json", package)
        .touch(&["yarn.lock"]);
    let folder = folder.write("README.md", "`npx @shop/books`");
    let packument = |dated: &str| {
        let dist =
            json!({"shasum": "ab12", "attestations": {"provenance": {"predicateType": "slsa"}}});
        let time = json!({"created": "2026", "modified": "2026", "1.2.0": "2026", dated: "2026"});
        let packument =
            json!({"name": "@shop/books", "versions": {"1.2.0": {"dist": dist}}, "time": time});
        released(get(services(), "/@shop%2Fbooks", packument), "1.2.0")
    };
    look_up(&folder, &packument("1.1.0"))
        .fails("C-7")
        .saying("withdrawn: 1.1.0")
        .count(1);
    look_up(&folder, &packument("1.10.0"))
        .is("C-7", RuleState::Present)
        .is("C-17", RuleState::Present);
}

#[test]
fn pypi_lists_files_under_the_normalized_name() {
    let pyproject = "[project]
        name = 'Book_Shop'
        version = '1.0.0-rc.1'
        urls.Source = 'example/bookshelf'";
    let folder = Folder::empty()
        .write("pyproject.toml", pyproject)
        .touch(&["uv.lock"]);
    let folder = folder.write("README.md", "`uvx book-shop`");
    let index = |provenance: Value, yanked: Value| {
        let files = json!([
            {"filename": "book_shop-0.9.tar.gz", "yanked": yanked},
            {"filename": "book_shop-1.0.0rc1-py3-none-any.whl", "provenance": provenance},
        ]);
        released(
            get(services(), "/simple/book-shop/", json!({"files": files})),
            "v1.0.0-rc.1",
        )
    };
    let case = look_up(&folder, &index(Value::Null, json!("broken")));
    case.fails("C-7").saying("withdrawn: 0.9").count(1);
    case.fails("C-17").saying("PyPI");
    let case = look_up(
        &folder,
        &index(json!("https://index.example/provenance"), json!(false)),
    );
    case.is("C-7", RuleState::Present)
        .is("C-17", RuleState::Present);
}

#[test]
fn a_catalogue_entry_has_every_field() {
    let mut entry = entry();
    entry["keywords"] = json!([]);
    entry["bilingual"] = json!("yes");
    let mock = catalogue(
        Mock::new(),
        json!([{"name": "example-bookshelf-fork"}, entry]),
    );
    look_up(&Folder::reference(), &mock)
        .fails("C-14")
        .saying("lacks keywords, bilingual: true");
}

#[test]
fn a_quoted_run_resolves() {
    let quoting =
        |run: &str| Folder::reference().append("CHANGELOG.md", &format!("12/12 tests ({run})"));
    let mock = get(
        services(),
        &format!("{REPOSITORY}/actions/runs/7001"),
        json!({"id": 7001}),
    );
    look_up(&quoting("run 7001"), &mock).is("C-22", RuleState::Present);
    let deleted = look_up(&quoting("run 7002"), &mock);
    assert!(reason(&deleted, "C-22").contains("no run 7002, but it deletes old ones"));
    let private = look_up(
        &quoting("https://github.com/other/private/actions/runs/7001"),
        &mock,
    );
    assert!(reason(&private, "C-22").contains("other/private is private"));
    let elsewhere = look_up(
        &quoting("https://forge.example/shelf/-/pipelines/7001"),
        &mock,
    );
    assert!(reason(&elsewhere, "C-22").contains("other than GitHub Actions"));
}

#[test]
fn a_service_that_fails_gives_no_verdict() {
    let faults = [
        (
            vec![Step::Status(503), Step::Body("busy".into())],
            "HTTP status 503",
        ),
        (
            vec![Step::Status(200), Step::Body("<html>".into())],
            "not the JSON",
        ),
        (
            vec![Step::Status(200), Step::Body("{}".into())],
            "not the JSON",
        ),
        (vec![Step::Drop], "no usable answer"),
    ];
    for (steps, cause) in faults {
        let case = look_up(
            &Folder::reference(),
            &Mock::new().on(&format!("GET {CRATE}"), steps),
        );
        assert!(
            reason(&case, "C-17").contains(cause),
            "{}",
            reason(&case, "C-17")
        );
        case.is("C-7", RuleState::CouldNotJudge)
            .is("C-14", RuleState::CouldNotJudge);
    }
}

#[test]
fn an_address_is_http_or_https() {
    assert!(toml::from_str::<GateSettings>("npm = \"file:///registry\"").is_err());
    assert!(toml::from_str::<GateSettings>("npm = \"http://127.0.0.1:4873/npm/\"").is_ok());
}
