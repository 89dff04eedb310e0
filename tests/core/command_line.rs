use mcp_inspect::cli::worded_command;

use crate::support::binary::Sandbox;
use crate::support::{english, french};

#[test]
fn every_command_and_flag_has_its_own_help_in_each_language() {
    let (english, french) = (worded_command(&english()), worded_command(&french()));
    let pairs = english.get_subcommands().zip(french.get_subcommands());
    for (english, french) in pairs
        .chain([(&english, &french)])
        .filter(|(it, _)| !it.is_hide_set())
    {
        assert_ne!(english.get_about(), french.get_about());
        for (english, french) in english.get_arguments().zip(french.get_arguments()) {
            assert_ne!(
                english.get_help(),
                french.get_help(),
                "{}",
                english.get_id()
            );
        }
    }
}

#[test]
fn french_help_has_none_of_claps_english() {
    let help = Sandbox::new()
        .run(["tools", "--lang", "fr", "--help"])
        .exited(0)
        .stdout;
    assert!(help.contains("Utilisation"), "{help}");
    for english in [
        "Usage",
        "Print help",
        "default",
        "possible values",
        "<FILE>",
    ] {
        assert!(!help.contains(english), "{english} in {help}");
    }
}

#[test]
fn a_mistyped_flag_names_the_nearest_one() {
    let ran = Sandbox::new()
        .run(["tools", "--fromat", "json", "--lang=fr"])
        .exited(2);
    assert!(
        ran.stderr.contains("Vouliez-vous dire --format"),
        "{}",
        ran.stderr
    );
}

#[test]
fn a_wrong_value_says_what_the_flag_takes() {
    for wrong in ["soon", "0", "NaN"] {
        let ran = Sandbox::new()
            .run(["tools", "--demo", "--timeout", wrong])
            .exited(2);
        assert!(ran.stderr.contains("above 0"), "{}", ran.stderr);
    }
}

#[test]
fn completions_and_the_man_page_know_the_commands() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox
            .run(["completions", "zsh"])
            .exited(0)
            .stdout
            .contains("--clean-env")
    );
    let page = sandbox.run(["man", "--lang", "fr"]).exited(0).stdout;
    assert!(page.contains(".SS snapshot") && page.is_ascii(), "{page}");
}

#[test]
fn a_flag_before_its_command_is_never_ignored() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run(["--budget", "5", "tools", "--demo"]).exited(2);
    assert!(
        ran.stderr.contains("Put it after “tools”"),
        "{}",
        ran.stderr
    );
    sandbox.run(["--lang", "fr", "rules"]).exited(0);
}

#[test]
fn a_mistyped_command_names_the_nearest_one() {
    let ran = Sandbox::new().run(["chek", "--demo"]).exited(2);
    assert!(ran.stderr.contains("Did you mean check?"), "{}", ran.stderr);
}
