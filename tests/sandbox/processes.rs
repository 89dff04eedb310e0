use std::fs;
use std::process::{Command, Stdio};

use crate::site::{Site, assert_has, server};
use crate::support::binary::{BINARY, Ran};
use crate::support::servers::wait_until;
use crate::support::terminal::Terminal;

#[test]
fn an_outside_process_is_out_of_reach() {
    let site = Site::new();
    let mut outside = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let pid = outside.id().to_string();
    assert_has(
        &site.refuses("signal", &pid),
        &format!("tried to signal process {pid}"),
    );
    site.refuses("read", &format!("/proc/{pid}/maps"));
    assert_has(
        &site.confined(&[], "trace", &pid).exited(1).stderr,
        "tried to trace",
    );
    // Yama refuses this by itself, where it is on.
    let yama = fs::read_to_string("/proc/sys/kernel/yama/ptrace_scope");
    if !yama.is_ok_and(|scope| scope.trim() != "0") {
        site.unconfined("trace", &pid).exited(0);
    }
    outside.kill().unwrap();
    outside.wait().unwrap();
    site.confined(&[], "shell", "sleep 300 & kill $!").exited(0);
}

#[test]
fn it_cannot_open_our_terminal() {
    let site = Site::new();
    for (flag, code) in [("--sandbox", 1), ("--clean-env", 0)] {
        let call = [
            BINARY,
            "call",
            "act",
            "--arg",
            "deed=hold",
            "--arg",
            "target=/dev/tty",
            flag,
            "--",
            &server(),
        ];
        assert_eq!(Terminal::start(&site.0, &call, (80, 24)).exit_code(), code);
    }
}

#[test]
fn a_descriptor_that_our_shell_left_open_is_closed() {
    let site = Site::new();
    for (flag, code) in [("--sandbox", 1), ("--clean-env", 0)] {
        let script = r#"exec "$0" call act --arg deed=shell --arg 'target=cat <&7' "$1" -- "$2" 7<notes/diary.txt"#;
        let mut shell = Command::new("/bin/sh");
        shell
            .args(["-c", script, BINARY, flag, &server()])
            .current_dir(site.path(""));
        Ran::of(shell.envs(site.0.variables())).exited(code);
    }
}

#[test]
fn it_gets_the_short_environment_and_what_is_set_for_it() {
    let site = Site::new();
    let read = |flags| {
        Ran::of(
            site.calling("act", flags, "variable", "COLOUR")
                .env("COLOUR", "teal"),
        )
    };
    read(&["--sandbox"]).exited(1);
    read(&[]).exited(0);
    assert_eq!(
        read(&["--sandbox", "-e", "COLOUR"]).exited(0).stdout.trim(),
        "teal"
    );
}

#[test]
fn java_is_told_of_the_private_folders() {
    let site = Site::new();
    let told = r#"echo "$JAVA_TOOL_OPTIONS" | grep -F -- "-Duser.home=\"$HOME\" -Djava.io.tmpdir=\"$TMPDIR\"""#;
    site.confined(&[], "shell", told).exited(0);
    site.unconfined("shell", told).exited(1);
}

#[test]
fn its_variables_do_not_act_before_it_is_confined() {
    let site = Site::new();
    // The loader of every program that has these variables writes a file.
    let output = format!("LD_DEBUG_OUTPUT={}", site.path("notes/loaded"));
    let flags = ["-e", "LD_DEBUG=libs", "-e", &output];
    let files = || fs::read_dir(site.path("notes")).unwrap().count();
    site.confined(&flags, "nothing", "");
    assert_eq!(files(), 1);
    Ran::of(&mut site.calling("act", &flags, "nothing", ""));
    assert_eq!(files(), 2);
}

#[test]
fn it_has_no_privilege() {
    let ran = Site::new()
        .confined(&[], "read", "/proc/self/status")
        .exited(0);
    let value = |name| {
        ran.stdout
            .lines()
            .find_map(|it| it.strip_prefix(name))
            .unwrap()
            .trim()
    };
    assert_eq!(
        (value("CapPrm:"), value("NoNewPrivs:")),
        ("0000000000000000", "1")
    );
}

#[test]
fn a_process_that_left_its_group_ends_with_it() {
    let ran = Site::new().confined(&[], "detach", "").exited(0);
    let status = format!("/proc/{}/status", ran.stdout.trim());
    wait_until("it has ended", || {
        !fs::read_to_string(&status).is_ok_and(|it| !it.contains("zombie"))
    });
}
