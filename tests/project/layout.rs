//! The rules about which files a project has, and what its manifests say.

use mcp_inspect::judge::rules::RuleState;
use mcp_inspect::protocol::catalog::Listing;
use serde_json::json;

use crate::folder::{Folder, places};
use crate::support::rules::Case;

fn as_app(case: Case) -> Case {
    case.catalog(|it| {
        it.resources = Listing::complete([json!({"uri": "ui://shop/view", "name": "view"})])
    })
}

#[test]
fn the_project_is_described_in_french() {
    let reference = Folder::reference;
    let case = reference()
        .replace("mcp.json", "description_fr", "description_de")
        .case();
    assert_eq!(places(case.fails("C-1")), ["mcp.json:4"]);
    reference()
        .remove("README.fr.md")
        .case()
        .fails("C-1")
        .saying("README.fr.md");
    reference()
        .touch(&["README.fr.md"])
        .case()
        .fails("C-1")
        .saying("is empty");
    let moved = reference()
        .remove("README.fr.md")
        .write("docs/README.fr.md", "# Étagère");
    let moved = moved.replace("mcp.json", "description_fr", "description@fr");
    moved.case().passes("C-1").is("C-1", RuleState::Present);
}

#[test]
fn the_package_name_is_kebab_case_whatever_its_scope() {
    let named = |name| {
        Folder::empty()
            .json("package.json", json!({"name": name}))
            .case()
    };
    assert_eq!(
        places(named("@shop/book_shop").fails("C-2")),
        ["package.json:2"]
    );
    named("@Shop_Inc/book-shop2")
        .passes("C-2")
        .is("C-2", RuleState::Present);
    Folder::empty().case().is("C-2", RuleState::CouldNotJudge);
}

#[test]
fn a_lock_file_counts_only_if_git_keeps_it() {
    Folder::reference()
        .write(".gitignore", "Cargo.lock")
        .case()
        .fails("C-17");
    Folder::empty().touch(&["uv.lock"]).case().passes("C-17");
}

#[test]
fn each_missing_entry_is_named() {
    Folder::reference()
        .case()
        .passes("C-18")
        .is("C-18", RuleState::Present);
    let case = Folder::reference()
        .remove("src/tools")
        .remove("LICENSE")
        .remove("src/main.rs")
        .case();
    assert_eq!(
        places(case.fails("C-18")),
        ["src/main.rs", "src/tools/", "LICENSE"]
    );
    assert_eq!(
        places(Folder::reference().remove("src").case().fails("C-18")),
        ["src/"]
    );
}

#[test]
fn python_may_keep_the_layout_inside_its_package() {
    let pyproject =
        "[project]\nname='shop'\nversion='1.0.0'\ndescription='d'\nkeywords=['k']\nlicense='MIT'";
    let folder = Folder::reference()
        .remove("src")
        .remove("Cargo.toml")
        .write("pyproject.toml", pyproject);
    let folder = folder.touch(&[
        "src/shop/__init__.py",
        "src/shop/server.py",
        "src/shop/tools/a.py",
    ]);
    let folder = folder.touch(&[
        "src/shop/schemas/a.py",
        "src/shop/lib/a.py",
        "src/shop/i18n/en.po",
    ]);
    folder.case().is("C-18", RuleState::Present);
}

#[test]
fn an_app_has_a_ui_in_place_of_two_entries() {
    let folder = Folder::reference()
        .remove("docs/tools.md")
        .remove("src/i18n");
    assert_eq!(
        places(as_app(folder.case()).fails("C-18")),
        ["src/ui/", "docs/ui-spec.md"]
    );
    let folder = folder
        .touch(&["docs/ui-spec.md"])
        .write("src/ui/i18n/en.json", "{}");
    as_app(folder.case())
        .is("C-18", RuleState::Present)
        .fails("C-20")
        .saying("src/ui/i18n/ has no translation for fr");
    as_app(folder.write("src/ui/i18n/fr.json", "{}").case()).passes("C-20");
}

#[test]
fn manifests_have_their_fields_and_agree() {
    let changed = |file, old, new| Folder::reference().replace(file, old, new).case();
    changed("Cargo.toml", "keywords", "categories")
        .fails("C-18")
        .saying("Cargo.toml lacks the field keywords");
    changed("mcp.json", "\"transport\"", "\"via\"")
        .fails("C-18")
        .saying("field transport");
    assert_eq!(
        places(changed("mcp.json", "1.0.0", "1.0.1").fails("C-18")),
        ["mcp.json:3"]
    );
    changed("mcp.json", "2025-06-18", "2025-03-26")
        .fails("C-18")
        .saying("2025-03-26");
    changed("mcp.json", "2025-06-18", "latest").fails("C-18");
    changed("mcp.json", "2025-06-18", "2026-07-28").is("C-18", RuleState::Present);
}

#[test]
fn each_tool_is_named_by_a_unit_test() {
    let folder = Folder::reference().replace("tests/unit/tools.rs", "list_books", "list_books_v2");
    assert_eq!(folder.case().fails("C-18").count(1).0[0].tool, Some(1));
    folder
        .touch(&["tests/unit/test_list_books.py"])
        .case()
        .is("C-18", RuleState::Present);
}

#[test]
fn locales_have_the_same_keys() {
    let reference = Folder::reference;
    reference()
        .remove("src/i18n/fr.json")
        .case()
        .fails("C-20")
        .saying("for fr");
    let case = reference()
        .replace("src/i18n/fr.json", "book-4", "book-5")
        .case();
    assert_eq!(
        places(
            case.fails("C-20")
                .saying("fr lacks a key that another locale has: book-4")
        )
        .len(),
        2
    );
    reference()
        .json("src/i18n/fr-CA.json", json!({"book-1": "…"}))
        .case()
        .passes("C-20");
}

#[test]
fn keys_are_read_in_each_format() {
    let formats = [
        ("ftl", "hello = Hi\nbye = Bye\n"),
        ("yaml", "hello: Hi\nbye: Bye\n"),
        ("toml", "hello = 'Hi'\nbye = 'Bye'\n"),
        (
            "po",
            "msgid \"hello\"\nmsgstr \"Hi\"\nmsgid \"bye\"\nmsgstr \"Bye\"\n",
        ),
        (
            "ts",
            "export default {\n  hello: \"Error: hi\",\n  'bye': \"Bye\",\n};\n",
        ),
    ];
    for (extension, text) in formats {
        let (english, french) = (
            format!("src/i18n/en.{extension}"),
            format!("src/i18n/fr.{extension}"),
        );
        let folder = Folder::empty()
            .write(&english, text)
            .write(&french, text.replace("Hi", "Salut"));
        folder.case().passes("C-20");
        folder
            .replace(&french, "bye", "adieu")
            .case()
            .fails("C-20")
            .saying("bye");
    }
    let opaque = Folder::empty()
        .write("src/i18n/en.ts", "load()")
        .write("src/i18n/fr.ts", "load()");
    assert_eq!(
        opaque.case().verdict("C-20").parts[0].standing.state,
        RuleState::CouldNotJudge
    );
}

#[test]
fn the_source_holds_no_list_of_locales() {
    let with = |line| Folder::reference().write("src/lib/locale.ts", line).case();
    assert_eq!(
        places(with("\nz.enum([\"en\", \"fr\"])").fails("C-20")),
        ["src/lib/locale.ts:2"]
    );
    with("type Locale = 'fr' | 'de' | 'en';").fails("C-20");
    with("// Once [\"en\", \"fr\"].\nconst fallback = pick(\"en\", files);").passes("C-20");
}

#[test]
fn stdio_is_seen_or_declared() {
    Case::tools([]).passes("S-1").is("S-1", RuleState::Present);
    let offering = |transport| {
        let folder = Folder::empty().json("mcp.json", json!({"transport": transport}));
        folder.case().http("http://localhost/mcp")
    };
    offering(json!(["http"])).fails("S-1");
    offering(json!({"stdio": false, "http": true})).fails("S-1");
    offering(json!([{"type": "stdio"}, {"type": "http"}])).is("S-1", RuleState::Present);
    Folder::empty()
        .case()
        .http("http://localhost/mcp")
        .is("S-1", RuleState::CouldNotJudge);
}

#[test]
fn the_served_version_is_the_packages() {
    let serving = |info| {
        Folder::reference()
            .case()
            .handshake(json!({"serverInfo": info}))
    };
    serving(json!({"name": "shop"})).fails("S-7").count(1);
    assert_eq!(
        places(serving(json!({"version": "0.9.0"})).fails("S-7")),
        ["Cargo.toml:3"]
    );
    serving(json!({"version": "1.0.0"}))
        .passes("S-7")
        .is("S-7", RuleState::Present);
}

#[test]
fn a_tool_module_has_all_its_pieces() {
    Folder::reference().case().is("T-14", RuleState::Absent);
    let module = "app/mcp_modules/billing/module.py";
    let folder = Folder::empty().write(module, "# register_tools\ndef setup(): pass");
    folder
        .case()
        .fails("T-14")
        .saying("__init__.py, register_tools, schemas.py, tests/, README.md");
    let folder = folder
        .write(module, "def register_tools(mcp): pass")
        .touch(&[
            "app/mcp_modules/__init__.py",
            "app/mcp_modules/billing/__init__.py",
            "app/mcp_modules/billing/schemas.py",
            "app/mcp_modules/billing/README.md",
            "tests/test_billing.py",
        ]);
    folder.case().passes("T-14").is("T-14", RuleState::Present);
}
