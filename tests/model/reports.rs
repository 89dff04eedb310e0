//! Pass rates, wrong picks, tokens, baselines and interruption.

use serde_json::json;

use crate::endpoint::{Reply, calls, grades, says};
use crate::shop::{SEARCH, Shop, assert_says, case, right_call};

/// Two runs in each language, of which the French ones miss.
fn mixed() -> Shop {
    let good = || vec![right_call(), says("Verne."), grades(true, "It is.")];
    let script: Vec<Reply> = [
        good(),
        vec![calls(&[SEARCH])],
        good(),
        vec![says("Aucune idée.")],
    ]
    .concat();
    let more =
        json!({"prompt": {"en": "Who?", "fr": "Qui ?"}, "expectations": ["the author is named"]});
    Shop::new([case(more)], script)
}

#[test]
fn json_gives_rates_by_language_wrong_picks_and_tokens() {
    let shop = mixed();
    let ran = shop.eval(&["--repeat", "2", "--format", "json"]).exited(1);
    let report = ran.json();
    let judged = &report["cases"][0];
    assert_eq!([&judged["runs"], &judged["passes"]], [4, 2]);
    assert_eq!(
        judged["languages"],
        json!({"en": {"runs": 2, "passes": 2}, "fr": {"runs": 2, "passes": 0}})
    );
    let confusion = |picked| json!({"expected": "get_book", "picked": picked, "runs": 1});
    assert_eq!(
        report["confusions"],
        json!([confusion(Some("search")), confusion(None)])
    );
    assert_eq!(
        [&report["usage"]["input"], &report["grading_usage"]["input"]],
        [600, 200]
    );
    assert_says(&shop.endpoint.received()[3].text, "Qui ?");
    assert_says(&ran.stderr, "Run 4 of 4: author");
}

#[test]
fn text_and_junit_say_the_same() {
    let text = mixed().eval(&["--repeat", "2"]).exited(1).stdout;
    for wanted in [
        "✗ author (get_book)  2/4 runs passed · en 2/2 · fr 0/2 · model-judged",
        "    1/4 runs: picked search in place of get_book",
        "    2/4 runs: model-judged, met: “the author is named”: It is.",
        "  no tool in place of get_book, once",
        "Tokens of m, as its provider counted them: 600 in, 60 out",
    ] {
        assert_says(&text, wanted);
    }
    let failed = mixed()
        .eval(&["--repeat", "2", "--format", "junit"])
        .exited(1)
        .stdout;
    assert_says(&failed, "2/4 runs passed");
    let shop = Shop::new(
        [case(json!({"expectations": "named"}))],
        [right_call(), says("V."), grades(true, "<Yes>")],
    );
    let passed = shop.eval(&["--format", "junit"]).exited(0).stdout;
    let passed = roxmltree::Document::parse(&passed).unwrap();
    let note = passed
        .descendants()
        .find(|it| it.has_tag_name("system-out"));
    assert_says(
        &note.unwrap().text().unwrap(),
        "model-judged, met: “named”: <Yes>",
    );
}

#[test]
fn a_baseline_shows_what_moved() {
    let earlier =
        |id, runs, passes| json!({"id": id, "state": "failed", "runs": runs, "passes": passes});
    let named = |id| case(json!({"id": id, "tool": null}));
    let script = [
        says("Hi."),
        says("Hi."),
        says("Hi."),
        right_call(),
        says("Hi."),
        right_call(),
        says("Hi."),
        says("Hi."),
    ];
    let shop = Shop::new(["up", "same", "down", "new"].map(named), script);
    let cases = [
        earlier("up", 2, 1),
        earlier("same", 10, 5),
        earlier("down", 4, 3),
        earlier("old", 1, 0),
    ];
    shop.sandbox.write(
        "before.json",
        format!("\u{feff}{}", json!({"format": 1, "cases": cases})),
    );
    let text = shop
        .eval(&["--repeat", "2", "--baseline", "before.json"])
        .exited(1)
        .stdout;
    assert_says(
        &text,
        "baseline\n  ↑ up  1/2 → 2/2\n  ↓ down  3/4 → 1/2\n  + new  absent → 2/2\n  - old  0/1 → absent\n",
    );

    shop.sandbox
        .write("other.json", r#"{"format": 1, "tools": []}"#);
    assert_says(
        &shop.eval(&["--baseline", "other.json"]).exited(2).stderr,
        "not a report of",
    );
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_reports_what_it_has() {
    use nix::sys::signal::{Signal, kill};

    let stalled = crate::endpoint::events([]).stalling();
    let script = [says("Hi."), says("Hi."), says("Hi."), stalled];
    let shop = Shop::new(vec![case(json!({"tool": null})); 3], script);
    let flags = [
        "--repeat",
        "2",
        "--format",
        "json",
        "--output",
        "report.json",
    ];
    let mut child = shop.command("eval", &flags).spawn().unwrap();
    shop.endpoint.wait_for(4);
    kill(
        nix::unistd::Pid::from_raw(child.id().cast_signed()),
        Signal::SIGINT,
    )
    .unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let report: serde_json::Value =
        serde_json::from_str(&shop.sandbox.read("report.json")).unwrap();
    assert_eq!(
        report["summary"],
        json!({"passed": 1, "failed": 0, "not-run": 2})
    );
    assert_eq!(
        (&report["interrupted"], &report["cases"][1]["passes"]),
        (&json!(true), &json!(1))
    );
}
