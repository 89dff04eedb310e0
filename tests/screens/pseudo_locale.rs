//! A third language, made by swapping the English letters for Cyrillic ones. It needs no code, and
//! any Latin word left in it did not come from the bundles.

use std::collections::BTreeSet;
use std::fs;

use mcp_inspect::system::config::Source;
use mcp_inspect::system::languages::load_locales;
use mcp_inspect::system::target::Target;
use regex::Regex;
use serde_json::json;

use crate::support::binary::Sandbox;
use crate::support::mock::Mock;
use crate::support::screen::Inspector;

const TAG: &str = "qaa";
/// Names that no language translates: ours, the protocol's, the tokenizers' and the clients'.
const NAMES: &str = "mcp inspect stdio http Ctrl Alt base QAA UTC minimum gate project \
    Claude Code Codex Gemini CLI opencode";

/// Changes the letters of texts, and leaves ids, variables and variant keys alone.
fn swap_letters(source: &str) -> String {
    let syntax = Regex::new(
        r"(?m)^#.*|^[\w-]+ *=|\$[\w-]+|^ *\*?\[[\w-]+\]|\{ *[\w-]+ *\}|\\u\w{4}|([A-Za-z])",
    )
    .unwrap();
    let swapped = syntax.replace_all(source, |found: &regex::Captures| match found.get(1) {
        Some(letter) => char::from_u32(0x430 + u32::from(letter.as_str().as_bytes()[0] & 31))
            .unwrap()
            .to_string(),
        None => found[0].to_owned(),
    });
    swapped.into_owned()
}

fn install(sandbox: &Sandbox) {
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/i18n/en")).unwrap() {
        let file = file.unwrap();
        let name = format!("home/i18n/{TAG}/{}", file.file_name().display());
        sandbox.write(
            &name,
            swap_letters(&fs::read_to_string(file.path()).unwrap()),
        );
    }
}

/// Its own texts are Greek, so that they cannot pass for ours.
fn server() -> Mock {
    let schema = json!({"type": "object", "properties": {"ν": {"type": "integer", "minimum": 3}}, "required": ["ν"]});
    let tool = json!({"name": "άλφα", "description": "Λόγος.", "inputSchema": schema});
    Mock::new()
        .tools([tool])
        .with(|script| script.server_info = json!({"name": "ωμέγα", "version": "1"}).into())
}

/// The Latin words of `text` that are neither in `NAMES` nor in `data`.
fn untranslated(text: &str, data: &str) -> BTreeSet<String> {
    // A word that is cut short may be the start of a known one.
    let words = Regex::new(r"[A-Za-z]{3,}").unwrap();
    let known: BTreeSet<_> = words
        .find_iter(NAMES)
        .chain(words.find_iter(data))
        .map(|word| word.as_str())
        .collect();
    let is_known = |word: &str| {
        known
            .iter()
            .any(|known| known.starts_with(word) || known.ends_with(word))
    };
    words
        .find_iter(text)
        .map(|word| word.as_str().to_owned())
        .filter(|word| !is_known(word))
        .collect()
}

/// Keywords of the protocol and of the standard, which findings name as they are spelled.
const KEYWORDS: &str = "outputSchema inputSchema additionalProperties readOnlyHint destructiveHint idempotentHint \
    openWorldHint authRead authWrite verb tokens_estime_contexte contextCeiling global perTool \
    tools resources prompts completions logging";

#[test]
fn no_screen_has_a_word_of_its_own() {
    let (sandbox, mock) = (Sandbox::new(), server());
    install(&sandbox);
    let source = Source::Live(Target::command(mock.command()));
    let mut inspector = Inspector::start(Some(source), |start, _| {
        start.locales = load_locales(&sandbox.home().join("i18n")).unwrap();
        start.locale = start.locales.find(TAG).unwrap().clone();
    });
    inspector.size = (160, 60);
    inspector.settle();
    let tour = [
        "1",
        "v",
        "esc enter 1 ctrl+s",
        "esc esc 2",
        "3",
        "4",
        "5",
        "6",
        "7",
        "8",
        "P",
        "right",
        "right",
        "esc ?",
        "esc :",
    ];
    for keys in tour {
        let screen = inspector.press(keys).text();
        let frames = inspector.state.inspection.wire.since(0).frames;
        let served: String = frames.iter().map(|frame| frame.text()).collect();
        let data = format!("{served} {KEYWORDS} English {}", mock.command().join(" "));
        assert_eq!(
            untranslated(&screen, &data),
            BTreeSet::new(),
            "after {keys}:\n{screen}"
        );
    }
}

#[test]
fn no_command_has_a_word_of_its_own() {
    let (sandbox, mock) = (Sandbox::new(), server());
    install(&sandbox);
    let tree = format!(
        "{:?}",
        mcp_inspect::cli::worded_command(&crate::support::english())
    );
    let names = Regex::new(r#"(?:long: Some\(|name: )\s*"([\w-]+)""#).unwrap();
    let flags: Vec<_> = names
        .captures_iter(&tree)
        .map(|found| found[1].to_owned())
        .collect();
    let (flags, served) = (flags.join(" "), json!(mock.script.tools));
    let data = format!(
        "{flags} warning samp {KEYWORDS} {served} {}",
        mock.command().join(" ")
    );
    let lines: [&[&str]; 8] = [
        &["--help"],
        &["check", "--help"],
        &["tools", "--timeout", "0"],
        &["tools"],
        &["call", "άλφα", "--arg", "ν=1"],
        &["check", "--passive"],
        &["check", "--passive", "--format", "markdown"],
        &["rules"],
    ];
    for line in lines {
        let mut words: Vec<String> = line
            .iter()
            .chain(&["--lang", TAG])
            .map(|word| (*word).to_owned())
            .collect();
        if line != ["rules"] {
            words.extend(["--".to_owned()].into_iter().chain(mock.command()));
        }
        let ran = sandbox.run(&words);
        let text = ran.stdout + &ran.stderr;
        assert!(
            text.contains(|letter| ('а'..='я').contains(&letter)),
            "{line:?}: {text}"
        );
        assert_eq!(
            untranslated(&text, &data),
            BTreeSet::new(),
            "{line:?}:\n{text}"
        );
    }
}
