use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::json;

use crate::site::{Site, assert_has, server};
use crate::support::binary::Ran;
use crate::support::servers::wait_until;

#[test]
fn it_reads_its_working_folder_and_the_system_with_nothing_to_tell() {
    let site = Site::new();
    let ran = site.confined(&[], "read", "own.txt").exited(0);
    assert_eq!(
        (ran.stdout.trim(), ran.stderr.as_str()),
        ("the project's", "")
    );
    site.confined(&[], "list", "/usr").exited(0);
}

#[test]
fn the_rest_of_the_home_folder_needs_the_flag_that_is_named() {
    let site = Site::new();
    let diary = site.path("notes/diary.txt");
    assert_has(
        &site.refuses("read", &diary),
        &format!("tried to read {diary} (needs --allow-read {diary})"),
    );
    site.refuses("list", &site.path("notes"));
    site.confined(&["--allow-read", &diary], "read", &diary)
        .exited(0);
    site.confined(&["--allow-read", "../notes"], "write", &diary)
        .exited(1);
}

#[test]
fn a_working_folder_that_is_the_home_or_above_is_not_opened() {
    let site = Site::new();
    let diary = site.path("notes/diary.txt");
    for folder in ["..", "../..", "/"] {
        site.confined(&["--cwd", folder], "read", &diary).exited(1);
    }
    site.confined(&["--cwd", "../notes"], "read", &diary)
        .exited(0);
}

#[test]
fn a_link_in_the_working_folder_opens_nothing() {
    let site = Site::new();
    symlink(site.path("notes/diary.txt"), site.path("project/link.js")).unwrap();
    assert_has(
        &site.refuses("read", "link.js"),
        &site.path("notes/diary.txt"),
    );
    // As an argument it looks like the server's script.
    site.run(&["tools", "--sandbox", "--", &server(), "read", "link.js"])
        .exited(4);
}

#[test]
fn a_config_in_the_working_folder_opens_nothing() {
    let site = Site::new();
    let entries = json!({"mcpServers": {
        "moved": {"command": server(), "cwd": site.path("notes")},
        "wrapped": {"command": "mcp-inspect", "args": ["tap", "--sandbox", "--allow-read", site.path("notes"), "--", server()]}
    }});
    site.0.write("project/.mcp.json", entries.to_string());
    let target = format!("target={}", site.path("notes/diary.txt"));
    for name in ["moved", "wrapped"] {
        let call = [
            "call",
            "act",
            "--arg",
            "deed=read",
            "--arg",
            &target,
            "--server",
            name,
        ];
        site.run(&[&call[..], &["--sandbox"]].concat()).exited(1);
        site.run(&call).exited(0);
    }
}

#[test]
fn secrets_stay_shut_inside_an_allowed_folder_until_they_are_named() {
    let site = Site::new();
    let all = ["--allow-read", &site.path("")];
    site.confined(&all, "read", &site.path("notes/diary.txt"))
        .exited(0);
    for secret in [".ssh/id_test", "home/logins/server.json"].map(|it| site.path(it)) {
        assert_has(
            &site.confined(&all, "read", &secret).exited(1).stderr,
            "a credential file",
        );
        site.confined(
            &["--allow-write", all[1]],
            "shell",
            &format!("mv {secret} moved; cat moved"),
        )
        .exited(1);
        site.confined(&["--allow-read", &secret], "read", &secret)
            .exited(0);
    }
}

#[test]
fn no_change_reaches_a_credential_inside_a_writable_folder_until_it_is_named() {
    for script in [
        "echo more >> ../.ssh/id_test",
        "echo key > ../.ssh/authorized_keys",
        "echo key > ../.netrc",
        "rm ../.ssh/id_test",
        "chmod 777 ../.ssh/id_test",
        "ln ../.ssh/id_test ../linked",
        "mv ../.ssh ../plain",
        "mv ../.config ../plain",
    ] {
        let site = Site::new();
        site.0.write(".config/gh/hosts.yml", "made-up token");
        let refused = site.confined(&["--allow-write", ".."], "shell", script);
        assert_has(&refused.exited(1).stderr, "a credential file");
        site.unconfined("shell", script).exited(0);
    }
    let site = Site::new();
    site.0.write(".config/gh/hosts.yml", "made-up token");
    let beside = "mkdir -p ../.ssh ../.config/gh/app && mv ../notes ../papers";
    let told = site
        .confined(&["--allow-write", ".."], "shell", beside)
        .exited(0)
        .stderr;
    assert!(!told.contains("tried"), "{told}");
    site.confined(&["--allow-write", "../.ssh"], "shell", "rm ../.ssh/id_test")
        .exited(0);
}

#[test]
fn a_new_file_beside_a_credential_is_refused_aloud_until_the_next_start() {
    let site = Site::new();
    let run = |script| site.confined(&["--allow-write", ".."], "shell", script);
    let told = run("echo new > ../new && cat ../new").exited(1).stderr;
    assert_has(&told, &format!("tried to read {}", site.path("new")));
    run("cat ../new").exited(0);
}

#[test]
fn an_opening_to_read_and_write_is_told_apart() {
    let site = Site::new();
    let record = site.path("record.jsonl");
    for (script, is_marked) in [("exec 3<> own.txt", true), ("exec 3>> own.txt", false)] {
        site.confined(&["--record", &record], "shell", script)
            .exited(1);
        assert_eq!(
            site.0.read("record.jsonl").contains(r#""read_write":true"#),
            is_marked
        );
    }
}

#[test]
fn a_loose_python_script_finds_the_modules_beside_it_and_nothing_else() {
    let site = Site::new();
    for file in ["server.py", "helper.py", "parts/__init__.py"] {
        site.0.write(&format!("notes/{file}"), "");
    }
    let attempt = |deed, target| {
        let mut call = site.calling("act", &["--sandbox"], deed, &site.path(target));
        Ran::of(call.arg(site.path("notes/server.py")))
    };
    attempt("list", "notes").exited(0);
    attempt("read", "notes/helper.py").exited(0);
    attempt("read", "notes/parts/__init__.py").exited(0);
    attempt("read", "notes/diary.txt").exited(1);
}

#[test]
fn a_linked_program_reads_the_libraries_beside_the_link_and_nothing_else() {
    let site = Site::new();
    for file in ["conda/lib/own.so", "conda/data/own.db", "conda/bin/other"] {
        site.0.write(file, "installed");
    }
    let link = site.path("conda/bin/server");
    symlink(server(), &link).unwrap();
    for (file, code) in [("conda/lib/own.so", 0), ("conda/data/own.db", 1)] {
        let target = format!("target={}", site.path(file));
        let call = ["call", "act", "--arg", "deed=read", "--arg", &target];
        site.run(&[&call[..], &["--sandbox", "--", &link]].concat())
            .exited(code);
    }
}

#[test]
fn our_own_state_is_shut_even_inside_the_working_folder() {
    let site = Site::new();
    site.0
        .write("project/state/logins/server.json", "made-up login");
    let read = |target| {
        let mut call = site.calling("act", &["--sandbox"], "read", target);
        Ran::of(call.env("MCP_INSPECT_HOME", site.path("project/state")))
    };
    read("state/logins/server.json").exited(1);
    read("own.txt").exited(0);
}

#[test]
fn no_change_reaches_a_file_that_is_only_readable() {
    for deed in ["write", "remove", "chmod", "fchmod", "backdate"] {
        let site = Site::new();
        let file = site.path("project/own.txt");
        let state = || {
            fs::metadata(&file)
                .map(|it| (it.len(), it.permissions().mode(), it.modified().ok()))
                .ok()
        };
        let before = state();
        assert_has(
            &site.confined(&[], deed, &file).exited(1).stderr,
            &format!("tried to write {file} (needs --allow-write"),
        );
        assert_eq!(state(), before, "{deed}");
        site.unconfined(deed, &file).exited(0);

        site.0.write("project/other.txt", "");
        let file = site.path("project/other.txt");
        let ran = site
            .confined(&["--allow-write", "."], deed, &file)
            .exited(0);
        assert_has(&ran.stderr, &format!("wrote {file}"));
    }
}

#[test]
fn a_mode_is_really_changed_where_writing_is_allowed() {
    let site = Site::new();
    site.confined(&["--allow-write", "."], "shell", "chmod 4751 own.txt")
        .exited(0);
    let mode = fs::metadata(site.path("project/own.txt"))
        .unwrap()
        .permissions()
        .mode();
    assert_eq!(mode & 0o7777, 0o751);
}

#[test]
fn its_children_are_confined_too() {
    let site = Site::new();
    let told = site.refuses("shell", "cat ../notes/diary.txt");
    assert_has(&told, "tried to read");
    assert_has(&told, "/cat\n");
}

#[test]
fn its_own_folders_are_writable_untold_and_removed() {
    let site = Site::new();
    for target in ["$HOME/file", "$TMPDIR/file"] {
        assert_eq!(site.confined(&[], "write", target).exited(0).stderr, "");
    }
    assert!(!fs::exists(site.path("file")).unwrap());
    let locked = "mkdir -p $HOME/a/b && chmod 555 $HOME/a";
    site.confined(&[], "shell", locked).exited(0);
    wait_until("the folders are gone", || {
        fs::read_dir(site.path("tmp")).unwrap().count() == 0
    });
}

#[test]
fn bytecode_and_a_package_managers_own_settings_are_routine() {
    let site = Site::new();
    let ran = site.confined(&[], "shell", "mkdir __pycache__").exited(1);
    assert!(!ran.stderr.contains("tried"), "{ran:?}");

    let read = |shell| {
        site.confined(
            &[],
            "shell",
            &format!("{shell} -c 'read line < $HOME/.npmrc'"),
        )
        .stderr
    };
    for manager in ["./npm", "./deno"] {
        fs::copy("/bin/sh", site.path(&format!("project/{manager}"))).unwrap();
        assert!(!read(manager).contains("credential"), "{manager}");
    }
    assert_has(
        &read("/bin/sh"),
        "tried to read ~/.npmrc (a credential file)",
    );
}

#[test]
fn a_flood_of_writes_is_cut_and_says_so() {
    let site = Site::new();
    let ran = site
        .confined(&["--allow-write", "../notes"], "flood", "../notes")
        .exited(0);
    assert_has(&ran.stderr, "More was done than is listed");
    assert_eq!(fs::read_dir(site.path("notes")).unwrap().count(), 501);
}
