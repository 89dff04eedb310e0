//! A made-up home folder, with a project in it.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::support::binary::{Ran, Sandbox, example};

pub struct Site(pub Sandbox);

pub fn server() -> String {
    example("trying_server").display().to_string()
}

impl Site {
    pub fn new() -> Self {
        let home = Sandbox::new();
        home.write("project/own.txt", "the project's");
        home.write("notes/diary.txt", "private");
        home.write(".ssh/id_test", "made-up key");
        home.write("home/logins/server.json", "made-up login");
        fs::create_dir(home.path().join("tmp")).unwrap();
        Self(home)
    }

    pub fn path(&self, name: &str) -> String {
        let path = self.0.path().canonicalize().unwrap().join(name);
        path.display().to_string().trim_end_matches('/').to_owned()
    }

    /// It runs in the project.
    pub fn command(&self, words: &[&str]) -> Command {
        let mut command = self.0.command(words);
        command
            .current_dir(self.path("project"))
            .env("TMPDIR", self.path("tmp"));
        command
    }

    pub fn run(&self, words: &[&str]) -> Ran {
        Ran::of(&mut self.command(words))
    }

    pub fn calling(&self, tool: &str, flags: &[&str], deed: &str, target: &str) -> Command {
        let arguments = json!({"deed": deed, "target": target}).to_string();
        let mut command = self.command(&["call", tool, "--json", &arguments]);
        command.args(flags).args(["--", &server()]);
        command
    }

    pub fn unconfined(&self, deed: &str, target: &str) -> Ran {
        Ran::of(&mut self.calling("act", &[], deed, target))
    }

    pub fn confined(&self, flags: &[&str], deed: &str, target: &str) -> Ran {
        Ran::of(&mut self.calling("act", &[&["--sandbox"], flags].concat(), deed, target))
    }

    /// The deed fails in the sandbox and then succeeds outside it. Gives what the sandbox told.
    #[track_caller]
    pub fn refuses(&self, deed: &str, target: &str) -> String {
        let told = self.confined(&[], deed, target).exited(1).stderr;
        self.unconfined(deed, target).exited(0);
        told
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
