//! What code checks of a prompt case, and what the model grades.

use serde_json::json;

use crate::endpoint::{calls, chunks, grades, says};
use crate::shop::{BOOK, SEARCH, Shop, assert_says, case, right_call};
use crate::support::binary::Sandbox;
use crate::support::mock::{Mock, Step};

#[test]
fn the_standards_case_is_called_then_graded() {
    let prose = json!({
        "expected_output": "The author's name",
        "expectations": ["tool 'get_book' was called", "the author is named"],
    });
    let script = [
        right_call(),
        says("It is Verne."),
        grades(true, "A name."),
        grades(true, "Verne is."),
    ];
    let shop = Shop::new([case(prose)], script);
    let judged = shop.judged(&["--audit-log", "audit.jsonl"], 0);
    assert_eq!(
        ["state", "runs", "passes", "picked", "model_judged"].map(|key| judged[key].clone()),
        [
            json!("passed"),
            json!(1),
            json!(1),
            json!(["get_book"]),
            json!(true)
        ]
    );
    assert_eq!(
        judged["reasons"][1],
        "model-judged, met: “the author is named”: Verne is."
    );
    assert_eq!(
        shop.mock.requests("tools/call")[0]["params"]["arguments"],
        json!({"isbn": "19"})
    );
    assert_says(&shop.sandbox.read("audit.jsonl"), r#""via":"eval""#);

    let sent = shop.endpoint.received();
    assert_eq!(sent.len(), 4);
    assert_eq!(sent[0].body["tools"].as_array().unwrap().len(), 3);
    let result = json!({"role": "tool", "tool_call_id": "id0", "content": "By Jules Verne"});
    assert_eq!(
        sent[1].body["messages"].as_array().unwrap().last(),
        Some(&result)
    );
    assert_eq!(sent[3].body.get("tools"), None);
    assert_says(&sent[3].text, "It is Verne.");
    assert_says(&sent[3].text, "Expectation: the author is named");
}

#[test]
fn only_a_whole_readable_grade_passes() {
    let pass = r#"{"reason": "Yes.", "pass": true}"#;
    for (grade, code) in [
        (
            says(&format!("<think>{{hm}}</think>\n```json\n{pass}\n```")),
            0,
        ),
        (grades(false, "No."), 1),
        (says("PASS"), 5),
        (says(r#"{"reason": "Yes.", "pass": "true"}"#), 5),
        (says(r#"{"pass": true}"#), 5),
        (says(&format!("The result says {pass}, which is wrong.")), 5),
        (chunks([json!({"content": pass})], "length"), 5),
    ] {
        let shop = Shop::new(
            [case(json!({"expectations": "named"}))],
            [right_call(), says("Verne"), grade],
        );
        let judged = shop.judged(&[], code);
        assert_eq!(judged["passes"], u8::from(code == 0));
        assert_says(&judged["reasons"], "model-judged");
    }
}

#[test]
fn each_check_in_code_can_fail_a_run_and_spares_the_grader() {
    for (more, first, reason, is_sent) in [
        (
            json!({}),
            says("Verne, I think."),
            "answered without calling get_book",
            false,
        ),
        (
            json!({}),
            calls(&[SEARCH]),
            "picked search in place of get_book",
            false,
        ),
        (
            json!({}),
            calls(&[("get_book", r#"{"isbn": "#)]),
            "not a JSON object",
            false,
        ),
        (
            json!({}),
            calls(&[("get_book", r#"{"isbn": 19}"#)]),
            "break its schema: /isbn",
            false,
        ),
        (
            json!({}),
            calls(&[BOOK, ("made_up", "{}")]),
            "made_up, which it was not given",
            true,
        ),
        (
            json!({"expect": {"contains": "Hugo"}}),
            right_call(),
            "“Hugo” is not in the text",
            true,
        ),
        (
            json!({"expect": {"arguments": {"isbn": "26"}}}),
            right_call(),
            "the argument isbn is",
            true,
        ),
        (
            json!({"expectations": ["tool 'search' was called"]}),
            right_call(),
            "never picked search",
            true,
        ),
        (
            json!({"tool": null}),
            right_call(),
            "where no tool should be called",
            false,
        ),
    ] {
        let mut case = case(more);
        case["expected_output"] = "An author".into();
        let shop = Shop::new([case], [first, says("Done.")]);
        let judged = shop.judged(&[], 1);
        assert_says(&judged["reasons"][0], reason);
        assert_eq!(
            (judged["model_judged"].as_bool(), shop.called().len()),
            (Some(false), is_sent.into())
        );
    }
}

#[test]
fn a_case_can_want_no_tool_or_an_error() {
    let quiet = Shop::new([case(json!({"tool": null}))], [says("Hello.")]);
    assert_eq!(quiet.judged(&[], 0)["picked"], json!([]));

    let failing = || {
        let tool =
            json!({"name": "get_book", "inputSchema": {"type": "object", "required": ["isbn"]}});
        Mock::new()
            .tools([tool])
            .on_call("get_book", [Step::Patch(json!({"isError": true}))])
    };
    let refused = [case(json!({"expect": {"error": true}}))];
    let shop = Shop::new(refused, [calls(&[("get_book", "")]), says("Sorry.")]).serving(failing());
    assert_eq!(shop.judged(&[], 0)["state"], "passed");
    let shop = Shop::asking([right_call(), says("Sorry.")]).serving(failing());
    assert_says(
        &shop.judged(&[], 1)["reasons"],
        "expected a result, but got an error",
    );
}

#[test]
fn a_result_must_fit_its_output_schema() {
    let tool = json!({"name": "get_book", "inputSchema": {"type": "object"}, "outputSchema": {"required": ["author"]}});
    for (structured, code) in [(json!({"author": "Verne"}), 0), (json!({}), 1)] {
        let result = Step::Patch(json!({"structuredContent": structured}));
        let mock = Mock::new()
            .tools([tool.clone()])
            .on_call("get_book", [result]);
        Shop::asking([right_call(), says("Done.")])
            .serving(mock)
            .judged(&[], code);
    }
}

#[test]
fn a_case_that_cannot_be_read_whole_asks_nothing() {
    for (more, reason) in [
        (json!({"prompt": {"en": 1}}), "a text for each language"),
        (
            json!({"expectations": [{"text": "named"}]}),
            "a list of texts",
        ),
        (json!({"expect": {"contain": "x"}}), "unknown key"),
        (
            json!({"tool": null, "expect": {"contains": "x"}}),
            "names no tool",
        ),
    ] {
        let shop = Shop::new([case(more)], []);
        assert_says(&shop.judged(&[], 5)["reasons"], reason);
        assert_eq!(shop.endpoint.received().len(), 0);
    }
}

#[test]
fn with_no_model_a_prompt_is_not_run_and_an_input_still_is() {
    let expect = json!({"contains": "Verne"});
    let cases = [
        case(json!({})),
        case(json!({"expect": expect})),
        case(json!({"expect": expect, "input": {"isbn": "19"}})),
    ];
    let shop = Shop::new(cases, []);
    let words = ["eval", "--format", "json", "--"].map(String::from);
    let report = shop
        .sandbox
        .run([&words[..], &shop.mock.command()].concat())
        .exited(5)
        .json();
    assert_eq!(
        report["summary"],
        json!({"passed": 1, "failed": 0, "not-run": 2})
    );
    assert_says(&report["cases"][1]["reasons"], "--model");
    assert_eq!(
        (report.get("model"), report["cases"][2].get("runs")),
        (None, None)
    );
    assert_eq!(shop.called(), ["get_book"]);
}

#[test]
fn the_demo_brings_cases_that_a_good_model_passes() {
    let sandbox = Sandbox::new();
    let book = || calls(&[("get_book", r#"{"isbn": "9780000000019"}"#)]);
    let author = || {
        [
            book(),
            says("Jules Verne"),
            grades(true, "Yes."),
            grades(true, "Yes."),
        ]
    };
    let search = || {
        [
            calls(&[("search_books", r#"{"query": "Verne"}"#)]),
            says("These."),
        ]
    };
    let cover = calls(&[("draw_cover", r#"{"isbn": "9780000000026"}"#)]);
    let rest = [
        cover,
        says("Here."),
        calls(&[("listAuthors", "{}")]),
        says("These."),
        says("Bye."),
        says("Au revoir."),
    ];
    let endpoint = crate::endpoint::Endpoint::new(
        [&author()[..], &author(), &search(), &search(), &rest].concat(),
    );
    let ran = sandbox.run([
        "eval",
        "--demo",
        "--model",
        "m",
        "--model-url",
        &endpoint.url,
    ]);
    assert_says(&ran.exited(0).stdout, "6 passed, 0 failed, 0 not run");
    assert_says(
        &endpoint.received()[13].text,
        "[image/png content, not shown]",
    );
}
