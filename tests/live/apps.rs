use mcp_inspect::judge::rules::RuleState;
use mcp_inspect::judge::rules::evidence::Ask;
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::scene::*;
use crate::support::rules::Case;

const URI: &str = "ui://shop/book";

fn app() -> Case {
    Case::tool(json!({"_meta": {"ui": {"resourceUri": URI}}}))
}

fn serving(html: &str) -> Case {
    let contents =
        json!({"contents": [{"uri": URI, "mimeType": "text/html;profile=mcp-app", "text": html}]});
    app().asked(Ask::ReadUi(URI.into()), result(contents))
}

#[test]
fn a_tool_with_a_ui_also_answers_in_text() {
    Scene::of(app()).call(json!({"content": []})).fails("A-1");
    Scene::of(app())
        .call(text("Widget displayed."))
        .fails("A-1");
    Scene::of(app())
        .call(text("Germinal is in stock."))
        .passes("A-1");
    scene()
        .call(json!({"content": []}))
        .is("A-1", RuleState::Absent);
}

#[test]
fn the_ui_is_one_file() {
    let loading = [
        r#"<script src="app.js"></script>"#,
        r#"<link href="https://cdn.example/a.css" rel="stylesheet">"#,
        "<style>a { background: url(a.png) }</style>",
        r#"<script type="module">import a from "https://cdn.example/a.js"</script>"#,
        "<img alt=a src=a.png>",
    ];
    for html in loading {
        serving(html).fails("A-2").saying("loads");
    }
    let inline = r#"<!-- <img src="old.png"> --><a href="https://shop.example">Shop</a>
        <img src="data:image/png;base64,AAAA"><script>body.innerHTML = `<img src="${cover}">`</script>"#;
    serving(inline).passes("A-2");
    serving("https://shop.example")
        .fails("A-2")
        .saying("not HTML");
    let missing = app().asked(Ask::ReadUi(URI.into()), error(-32002));
    missing.is("A-3", RuleState::CouldNotJudge).fails("A-2");
}

#[test]
fn a_page_that_a_recording_masked_is_not_judged() {
    let contents = json!({"contents": [{"uri": URI, "text": "<script>token=••••••</script>"}]});
    let case = app().asked(Ask::ReadUi(URI.into()), masked(result(contents)));
    for id in ["A-2", "A-3", "A-5"] {
        let verdict = format!(
            "{:?}",
            case.is(id, RuleState::CouldNotJudge).verdict(id).reason
        );
        assert!(verdict.contains("evidence-masked"), "{verdict}");
    }
}

#[test]
fn the_ui_stays_in_its_sandbox() {
    serving("<script>localStorage.setItem('a', 1)</script>")
        .fails("A-3")
        .saying("localStorage");
    serving("<script>window.parent.document.title</script>")
        .fails("A-3")
        .saying("window.parent.document");
    let bridge = "<p>No localStorage here</p><script>if (e.source === window.parent) window.parent.postMessage(1)</script>";
    serving(bridge).passes("A-3");
}

#[test]
fn the_ui_is_weighed_gzipped() {
    let noise: String = (0..8_000_u32)
        .map(|n| format!("{:x}", Sha256::digest(n.to_le_bytes())))
        .collect();
    serving(&noise).fails("A-5");
    serving(&"<p>the same line</p>".repeat(20_000)).passes("A-5");
}
