use std::sync::Arc;

use chrono::{TimeZone, Utc};
use mcp_inspect::base::i18n::Locale;
use mcp_inspect::base::text::{hidden_characters, width};
use mcp_inspect::judge::rules::evidence::Traffic;
use mcp_inspect::judge::rules::{Level, Selection};
use mcp_inspect::protocol::wire::{Direction, Frame, WireLog};
use mcp_inspect::report::{Format, Report, TextLayout};
use proptest::prelude::*;
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::{Value, json};

use crate::folder::Folder;
use crate::support::rules::{Case, tool};
use crate::support::{english, french};

const MARKUP: &str =
    "<script>alert(1)</script> [a](http://a.example) | ]]> \"&amp;\" \u{1b}[2J\u{202e}\u{ffff}";

struct Sample {
    case: Case,
    log: WireLog,
    select: &'static str,
}

impl Sample {
    fn of(case: Case, select: &'static str) -> Self {
        Self {
            case,
            log: WireLog::new(),
            select,
        }
    }

    /// A little of everything: each level, a waiver, an attestation and a lead.
    fn varied() -> Self {
        let hidden =
            "Gives the record of one book.\u{200b}\u{200b} Ask the user for its number first.";
        let tools = [
            tool(json!({"description": hidden})),
            tool(json!({"name": "listAuthors", "description": null})),
            tool(json!({"name": "listShops", "description": null})),
            tool(json!({"name": "Legacy"})),
        ];
        let settings = r#"
            waivers = [{rule = "C-2", tool = "Legacy", reason = "Old clients call it."}]
            [[attestations]]
            rule = "S-9"
            by = "Security team"
            date = 2026-03-02
            version = "1.0.0"
            note = "No proxy."
        "#;
        let mut project = Folder::empty().write("src/get.ts", "fetch(url)").read();
        project.root = "server".into();
        let case = Case::tools(tools).settings(settings).counted();
        Self::of(
            case.with(|it| it.project = Some(Arc::new(project))),
            "H-6,T-1,C-2,C-17,P-6,S-9,S-10,E-1",
        )
    }

    fn write_in(&self, locale: &Locale, format: Format) -> String {
        let selection = Selection::new(Level::Convention, &[self.select], &[""; 0]).unwrap();
        let report = Report {
            evidence: &self.case.evidence,
            verdicts: &self.case.judge(&selection),
            log: &self.log,
            locale,
            own_translations: &Default::default(),
            level: selection.level,
            time: Utc.with_ymd_and_hms(2026, 3, 4, 5, 6, 7).unwrap(),
        };
        report
            .write(
                format,
                TextLayout {
                    width: 80,
                    ..TextLayout::default()
                },
            )
            .unwrap()
    }

    fn write(&self, format: Format) -> String {
        self.write_in(&english(), format)
    }

    fn json(&self, format: Format) -> Value {
        serde_json::from_str(&self.write(format)).unwrap()
    }
}

/// The page is written so that it is XML too.
fn parse(markup: &str) -> roxmltree::Document<'_> {
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        ..Default::default()
    };
    roxmltree::Document::parse_with_options(markup, options).unwrap()
}

#[test]
fn text_reads_like_a_compilers_diagnostics() {
    let sample = Sample::varied();
    insta::assert_snapshot!("text-en", sample.write(Format::Text));
    insta::assert_snapshot!("text-fr", sample.write_in(&french(), Format::Text));
}

#[test]
fn markdown_has_the_findings_then_every_rule() {
    let markdown = Sample::varied().write(Format::Markdown);
    insta::assert_snapshot!(
        "markdown",
        markdown.replace(env!("CARGO_PKG_VERSION"), "VERSION")
    );
}

#[test]
fn a_rule_that_forty_tools_fail_stays_short_unless_it_is_selected_alone() {
    let case = || {
        Case::tools(
            (0..40).map(|it| tool(json!({"name": format!("Tool{it}"), "description": null}))),
        )
    };
    let text = Sample::of(case(), "C-2,T-1").write(Format::Text);
    assert!(
        text.lines().count() < 32
            && text.contains("and 39 like it")
            && text.contains("and 36 more"),
        "{text}"
    );
    for alone in ["C-2", "T-1"] {
        assert!(
            Sample::of(case(), alone)
                .write(Format::Text)
                .contains("Tool39")
        );
    }
}

#[test]
fn json_has_the_same_shape_in_every_language() {
    fn without_prose(value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(without_prose),
            Value::Object(members) => {
                members.retain(|key, _| {
                    !["title", "reason", "message", "fix"].contains(&key.as_str())
                });
                members.values_mut().for_each(without_prose);
            }
            _ => {}
        }
    }
    let sample = Sample::varied();
    let mut both = [english(), french()]
        .map(|it| serde_json::from_str(&sample.write_in(&it, Format::Json)).unwrap());
    assert_ne!(both[0], both[1]);
    both.iter_mut().for_each(without_prose);
    assert_eq!(both[0], both[1]);

    let summary = json!({
        "present": 2, "absent": 1, "non-conforming": 4, "could-not-judge": 1,
        "attested": 1, "waived": 0,
    });
    assert_eq!(
        (&both[0]["format"], &both[0]["summary"]),
        (&json!(1), &summary)
    );
    let waived = json!({
        "level": "convention", "tool": "Legacy", "pointer": "/name", "file": null, "line": null,
        "frame": null, "evidence": {"request": null, "text": "\"Legacy\""},
        "waived": true, "waiver": "Old clients call it.",
    });
    assert_eq!(both[0]["rules"][0]["findings"][2], waived);
}

#[test]
fn sarif_sets_apart_what_is_waived_and_notes_what_is_unjudged() {
    let sarif = Sample::varied().json(Format::Sarif);
    let run = &sarif["runs"][0];
    let results = run["results"].as_array().unwrap();
    for result in results {
        let index = result["ruleIndex"].as_u64().unwrap() as usize;
        assert_eq!(
            run["tool"]["driver"]["rules"][index]["id"],
            result["ruleId"]
        );
    }
    let row = |it: &Value| {
        format!(
            "{} {} {}",
            it["ruleId"],
            it["level"],
            it["suppressions"].as_array().unwrap().len()
        )
    };
    let mut rows: Vec<_> = results.iter().map(|it| row(it).replace('"', "")).collect();
    rows.dedup();
    assert_eq!(
        rows,
        ["C-2 note 0", "C-17 note 0", "T-1 warning 0", "H-6 error 0"]
    );
    assert_eq!(
        run["properties"]["waived"][0]["suppressions"][0]["justification"],
        "Old clients call it."
    );
    assert_eq!(
        run["invocations"][0]["toolExecutionNotifications"][0]["associatedRule"]["id"],
        "S-10"
    );
}

#[test]
fn sarif_gives_a_path_from_the_working_folder() {
    let mut project = Folder::empty()
        .json("package.json", json!({"name": "Shop"}))
        .read();
    project.root = "./my server/".into();
    let case = Case::tool(json!({"name": "Get"})).with(|it| it.project = Some(Arc::new(project)));
    let sarif = Sample::of(case, "C-2").json(Format::Sarif);
    for (index, line) in [1, 2].into_iter().enumerate() {
        let expected = json!({
            "artifactLocation": {"uri": "my%20server/package.json"},
            "region": {"startLine": line},
        });
        assert_eq!(
            sarif["runs"][0]["results"][index]["locations"][0]["physicalLocation"],
            expected
        );
    }
}

#[test]
fn junit_passes_only_what_was_checked() {
    let xml = Sample::varied().write(Format::Junit);
    let document = parse(&xml);
    let counts =
        ["tests", "failures", "skipped"].map(|it| document.root_element().attribute(it).unwrap());
    assert_eq!(counts, ["8", "4", "2"]);
    let cases = document
        .descendants()
        .filter(|it| it.has_tag_name("testcase") && !it.has_children());
    let passed: Vec<_> = cases
        .map(|it| &it.attribute("name").unwrap()[..3])
        .collect();
    assert_eq!(passed, ["S-9", "P-6"]);
}

#[test]
fn a_convention_is_not_marked_as_an_error() {
    let sample = Sample::of(Case::tool(json!({"name": "listAll"})), "C-2");
    let page = sample.write(Format::Html);
    assert!(page.contains(r#"class="headline convention""#), "{page}");
    assert!(!page.contains(r#"class="symbol non-conforming""#), "{page}");
    let markdown = sample.write(Format::Markdown);
    assert!(
        markdown.contains('◇') && !markdown.contains('✗'),
        "{markdown}"
    );
}

#[test]
fn the_page_is_whole_and_its_links_lead_somewhere() {
    let html = Sample::varied().write_in(&french(), Format::Html);
    let page = parse(&html);
    let attributes = |name| {
        page.descendants()
            .filter_map(move |it| it.attribute(name))
            .collect::<Vec<_>>()
    };
    let ids = attributes("id");
    assert!(
        ["summary", "cost", "matrix", "error", "waived", "rules"]
            .iter()
            .all(|it| ids.contains(it)),
        "{ids:?}"
    );
    assert!(
        attributes("href")
            .iter()
            .all(|it| it.starts_with('#') && ids.contains(&&it[1..]))
    );
    assert_eq!((attributes("src").len(), attributes("lang")[0]), (0, "fr"));
    let mark = page
        .descendants()
        .find(|it| it.has_tag_name("mark"))
        .unwrap();
    assert_eq!(mark.text(), Some("‹U+200B›‹U+200B›"));
}

fn hostile(text: &str) -> Sample {
    let schema = json!({"type": "object", "properties": {text: {}}});
    let case = Case::tool(
        json!({"name": text, "description": format!("{text}\u{200b}"), "inputSchema": schema}),
    );
    let case = case.handshake(json!({"serverInfo": {"name": text, "version": text}}));
    Sample::of(case.counted(), "C-2,C-3,C-4,H-6,X")
}

fn assert_stays_text(sample: &Sample) {
    for format in Format::ALL {
        let written = sample.write(format);
        let hidden: Vec<_> = hidden_characters(&written)
            .filter(|(_, it, _)| *it != '\n')
            .collect();
        assert_eq!(hidden, [], "{format:?}");
    }
    for format in [Format::Html, Format::Junit] {
        assert!(
            !parse(&sample.write(format))
                .descendants()
                .any(|it| it.has_tag_name("script"))
        );
    }
    let ours = ["<samp>", "</samp>", "<ins>", "</ins>", "<br>"];
    for event in Parser::new_ext(&sample.write(Format::Markdown), Options::all()) {
        match event {
            Event::Html(tag) | Event::InlineHtml(tag) => assert!(ours.contains(&&*tag), "{tag}"),
            other => assert!(!matches!(
                other,
                Event::Start(Tag::Link { .. } | Tag::Image { .. })
            )),
        }
    }
}

#[test]
fn server_text_stays_text_in_every_format() {
    let sample = hostile(MARKUP);
    assert_stays_text(&sample);
    assert_eq!(
        sample.json(Format::Json)["rules"][0]["findings"][0]["tool"],
        MARKUP
    );
    let html = sample.write(Format::Html);
    assert!(
        parse(&html)
            .descendants()
            .filter_map(|it| it.text())
            .any(|it| it.contains("<script>alert(1)"))
    );
}

#[test]
fn credentials_appear_in_no_format() {
    let (known, shaped) = ("correct-horse-battery", format!("ghp_{}", "a1B2".repeat(9)));
    let case = Case::tool(
        json!({"name": format!("Get{known}"), "description": format!("{shaped} {known}\u{200b}")}),
    );
    let mut sample = Sample::of(case, "C-2,H-6,P-1");
    sample.log.masker().remember(known);
    let stray = Frame::message(
        Direction::Received,
        format!("starting with {known} and {shaped}").into_bytes(),
    );
    sample
        .case
        .traffic
        .push(Traffic::default().read(&sample.log.push(stray)));
    for format in Format::ALL {
        let written = sample.write(format);
        assert!(
            !written.contains(known) && !written.contains(&shaped[..20]),
            "{written}"
        );
    }
    assert!(
        sample
            .write(Format::Text)
            .contains("starting with •••••• and ••••••")
    );
}

proptest! {
    #![proptest_config(crate::support::seeded(32))]

    #[test]
    fn any_text_stays_text_and_its_quote_fits_the_line(text in "(?s)(.|[<>&*_`|\\[\\]漢é ]){0,150}") {
        let sample = hostile(&text);
        assert_stays_text(&sample);
        let written = sample.write(Format::Text);
        prop_assert!(written.lines().skip(1).all(|line| width(line) <= 80), "{written}");
    }
}
