//! The page that a reviewer is sent.

use mcp_inspect::base::text::without_flags;
use regex::Regex;

use crate::support::binary::Sandbox;
use crate::{against, invoicer, send_invoice};

/// The text of each row of the catalogue, with `|` between cells.
fn rows(html: &str) -> Vec<String> {
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        ..Default::default()
    };
    let page = roxmltree::Document::parse_with_options(html, options).unwrap();
    let catalogue = page
        .descendants()
        .find(|it| it.attribute("id") == Some("catalogue"));
    let text = |cell: roxmltree::Node| {
        let pieces = cell.descendants().filter(|it| it.is_text());
        pieces
            .filter_map(|it| it.text())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let rows = catalogue
        .unwrap()
        .descendants()
        .filter(|it| it.has_tag_name("tr"));
    rows.map(|row| row.children().map(text).collect::<Vec<_>>().join("|"))
        .collect()
}

#[test]
fn the_catalogue_is_in_both_languages_and_marks_what_is_missing() {
    let mut tool = send_invoice();
    tool["_meta"] = serde_json::json!({"description@fr": "Envoie une facture au client."});
    let (sandbox, mock) = (Sandbox::new(), invoicer([tool]));
    sandbox.write(
        "own/fr.ftl",
        "argument--send_invoice--Address--city = Le nom de la <b>ville",
    );
    let rows = rows(
        &sandbox
            .run(against(&mock, "check --format html --descriptions own"))
            .stdout,
    );
    let expected = [
        "|English|French",
        "Instructions|Look for the customer first.|not translated",
        "Description|Sends an invoice to the customer.|Envoie une facture au client.",
        "Description|The rates of the year|not translated",
        "tone|The tone of the letter|not translated",
    ];
    for row in expected.map(str::to_owned) {
        assert!(rows.contains(&row), "{row} in {rows:#?}");
    }
    let city = rows.iter().find(|it| it.starts_with("to.city")).unwrap();
    assert!(
        city.contains("<b>") && city.ends_with("not by the server"),
        "{city}"
    );
}

#[test]
fn the_page_names_no_flag() {
    let flag = Regex::new(r"--[a-z]+").unwrap();
    for language in ["en", "fr"] {
        let html = Sandbox::new()
            .run([
                "check",
                "--demo",
                "--passive",
                "--format",
                "html",
                "--lang",
                language,
            ])
            .stdout;
        let (_, body) = html.split_once("<body>").unwrap();
        assert_eq!(flag.find(body).map(|it| it.as_str()), None);
    }
}

#[test]
fn a_sentence_loses_its_flags_and_keeps_its_sense() {
    let cases = [
        (
            "needs a probe of the tool (--probe NAME)",
            "needs a probe of the tool",
        ),
        (
            "it was not tried; connect with --protocol auto",
            "it was not tried",
        ),
        (
            "rien n’a été tenté\u{a0}; ajoutez --ask",
            "rien n’a été tenté",
        ),
        (
            "Publish from CI; on npm, with --provenance. Then tag it.",
            "Publish from CI. Then tag it.",
        ),
        ("Pin it. Or pass --frozen.", "Pin it."),
        (
            "A dash -- or two (a--b) stays.",
            "A dash -- or two (a--b) stays.",
        ),
    ];
    for (sentence, expected) in cases {
        assert_eq!(without_flags(sentence), expected);
    }
}
