use std::time::Duration;

use mcp_inspect::base::i18n::{Locales, Message};
use mcp_inspect::system::languages::load_locales;
use mcp_inspect::t;

use crate::support::binary::{Ran, Sandbox};
use crate::support::{english, french};

#[test]
fn numbers_and_plurals_follow_the_language() {
    assert_eq!(t!(english(), "unit-tokens", count = 1_902), "1,902 tokens");
    assert_eq!(
        t!(french(), "unit-tokens", count = 1_902),
        "1\u{a0}902 jetons"
    );
    assert_eq!(t!(english(), "unit-tokens", count = 0), "0 tokens");
    assert_eq!(t!(french(), "unit-tokens", count = 0), "0 jeton");
    assert_eq!(french().say(&Duration::from_millis(3_240).into()), "3,2 s");
    assert_eq!(english().number(-123_456), "-123,456");
    assert_eq!(english().say(&Message::size(10_000_000)), "10.0 MB");
}

#[test]
fn a_variable_cannot_write_to_the_terminal() {
    assert_eq!(
        english().say(&Message::verbatim("\x1b]0;x\x01")),
        "‹ESC›]0;x‹U+0001›"
    );
}

#[test]
fn an_unknown_region_is_dropped() {
    let locales = Locales::built_in();
    for tag in ["fr", "fr-CA", "fr_FR.UTF-8", "FR", "fr_BE@euro"] {
        assert_eq!(locales.find(tag), Some(&french()), "{tag}");
    }
    assert_eq!(locales.find("de"), None);
}

#[test]
fn the_flag_wins_over_the_settings_which_win_over_the_system() {
    let sandbox = Sandbox::new();
    let refusal = |system: &str, flags: &[&str]| {
        Ran::of(
            sandbox
                .command([&["tools"], flags].concat())
                .env("LANGUAGE", system),
        )
        .stderr
    };
    assert!(refusal("fr_FR.UTF-8", &[]).starts_with("erreur"));
    assert!(refusal("ja_JP.UTF-8", &[]).starts_with("error"));
    sandbox.write("home/config.toml", "lang = 'en'");
    assert!(refusal("fr_FR.UTF-8", &[]).starts_with("error"));
    assert!(refusal("en", &["--lang", "fr"]).starts_with("erreur"));
    assert!(refusal("en", &["--lang", "xx"]).contains("Choose among: en, fr"));
}

#[test]
fn a_folder_adds_a_language_and_english_fills_its_gaps() {
    let sandbox = Sandbox::new();
    sandbox.write("home/i18n/de/own.ftl", "label-error = Fehler:");
    let ran = sandbox.run(["tools", "--lang", "de"]).exited(2);
    assert!(
        ran.stderr.starts_with("Fehler: No server was named"),
        "{}",
        ran.stderr
    );

    sandbox.write(
        "home/i18n/de/own.ftl",
        "label-error = Fehler:\n\nno equals sign",
    );
    let ran = sandbox.run(["tools", "--lang", "de"]).exited(2);
    assert!(ran.stderr.contains("own.ftl:3"), "{}", ran.stderr);
}

#[test]
fn an_own_message_quotes_any_other_and_outlasts_the_file_that_it_patches() {
    let sandbox = Sandbox::new();
    sandbox.write("i18n/en/own.ftl", "label-error = Oh, { login-cancelled }");
    let locales = load_locales(&sandbox.path().join("i18n")).unwrap();
    let say = |id| locales.english().say(&Message::new(id));
    assert_eq!(say("label-warning"), "warning:");
    assert_eq!(say("label-error"), "Oh, you cancelled it");
}
