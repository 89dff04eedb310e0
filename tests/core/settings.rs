use std::time::Duration;

use mcp_inspect::judge::cost::Tokenizer;
use mcp_inspect::system::config::{Settings, env_file, source};
use mcp_inspect::system::storage::Home;
use mcp_inspect::system::target::Target;

use crate::support::binary::Sandbox;
use crate::support::english;

fn load(user: &str, folder: &str) -> Result<Settings, String> {
    let sandbox = Sandbox::new();
    sandbox.write("home/config.toml", user);
    sandbox.write("mcp-inspect.toml", folder);
    Settings::load(Some(&Home::at(sandbox.home())), sandbox.path())
        .map_err(|problem| english().say(&problem))
}

#[test]
fn the_folder_wins_key_by_key() {
    let settings = load(
        "timeout = 5\nlang = 'fr'\n[keys]\nquit = 'Q'",
        "timeout = 0.5\n[keys]\nhelp = 'H'",
    )
    .unwrap();
    assert_eq!(settings.timeout, Duration::from_millis(500));
    assert_eq!(settings.lang.as_deref(), Some("fr"));
    assert_eq!(settings.keys.len(), 2);
}

#[test]
fn the_sample_of_every_key_opens_whole() {
    let settings = load(include_str!("../samples/config.toml"), "").unwrap();
    assert_eq!(settings.tokenizer, Tokenizer::Cl100k);
    assert_eq!(settings.max_timeout, Duration::from_secs(900));
    assert_eq!(settings.rules.ceiling.per_tool, Some(600));
    assert_eq!(
        (
            settings.rules.waivers.len(),
            settings.rules.attestations.len()
        ),
        (1, 1)
    );
}

#[test]
fn a_fault_names_its_file_its_line_and_what_to_write() {
    for (text, expected) in [
        (
            "\ntimout = 5",
            "mcp-inspect.toml:2: unknown key “timout”. The nearest valid key is “timeout”.",
        ),
        (
            "[rules.ceiling]\nglobl = 5",
            ":2: unknown key “globl”. The nearest valid key is “global”.",
        ),
        (
            "mouse = 'yes'",
            ":1: wrong value in “mouse = 'yes'”. Write true or false.",
        ),
        ("timeout = -1", "Write a number of seconds above 0"),
        (
            "tokenizer = 'gpt'",
            "Choose among: o200k_base, cl100k_base.",
        ),
        ("lang = 'fr'\ntheme = dark", ":2: this is not valid TOML"),
        (
            "\n\naudit_log = 'x'",
            ":3: “audit_log” cannot be set from a folder's file",
        ),
        ("[gate]", ":1: “gate” cannot be set from a folder's file"),
    ] {
        let problem = load("", text).unwrap_err();
        assert!(problem.contains(expected), "{problem}");
    }
}

#[test]
fn an_env_file_keeps_its_values_as_written() {
    let sandbox = Sandbox::new();
    let text =
        "# note\r\nexport A=1 # one\r\nB = 'two #2' \r\nC=\"x\\ny\r\nz\"\r\nD=\r\nE=a=b#c$HOME";
    let read = env_file::read(&sandbox.write(".env", text)).unwrap();
    let read: Vec<_> = read
        .iter()
        .map(|(name, value)| format!("{name}={value}"))
        .collect();
    assert_eq!(read, ["A=1", "B=two #2", "C=x\ny\nz", "D=", "E=a=b#c$HOME"]);

    let problem =
        english().say(&env_file::read(&sandbox.write(".env", "A=1\nKEY=\"hunter2")).unwrap_err());
    assert!(
        problem.contains(".env:2") && !problem.contains("hunter2"),
        "{problem}"
    );
}

#[test]
fn bare_words_are_an_address_or_a_command() {
    let target =
        |line: &str| source::target_of(&line.split(' ').map(Into::into).collect::<Vec<_>>());
    for (typed, address) in [
        ("localhost:3000/mcp", "http://localhost:3000/mcp"),
        ("[::1]:8/mcp", "http://[::1]:8/mcp"),
        ("https://example.test/mcp", "https://example.test/mcp"),
    ] {
        assert_eq!(target(typed), Ok(Target::url(address.parse().unwrap())));
    }
    for typed in [
        "node server.js",
        "./server.sh",
        "C:\\server.exe",
        "bin/server",
    ] {
        assert_eq!(target(typed), Ok(Target::command(typed.split(' '))));
    }
    assert_eq!(
        target("ftp://example.test").unwrap_err().id,
        "target-bad-address"
    );
    assert_eq!(
        target("localhost:1 extra").unwrap_err().id,
        "target-after-address"
    );
}
