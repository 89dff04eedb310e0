//! Runs the real binary with a scratch home and working folder.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_mcp-inspect");

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// The working folder, which also stands for `HOME`.
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// `MCP_INSPECT_HOME`.
    pub fn home(&self) -> PathBuf {
        self.path().join("home")
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn variables(&self) -> Vec<(&'static str, PathBuf)> {
        vec![
            ("MCP_INSPECT_HOME", self.home()),
            ("HOME", self.path().to_owned()),
            ("XDG_CONFIG_HOME", self.path().join(".config")),
            ("APPDATA", self.path().join(".config")),
            ("CLAUDE_CONFIG_DIR", "".into()),
            ("CODEX_HOME", "".into()),
            ("COPILOT_HOME", "".into()),
            ("GEMINI_CLI_HOME", "".into()),
            ("OPENCODE_CONFIG", "".into()),
            ("MCP_CATALOG_PATH", "".into()),
            ("LANGUAGE", "en".into()),
            ("NO_COLOR", "".into()),
        ]
    }

    pub fn command(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments).current_dir(self.path());
        command.envs(self.variables()).stdin(Stdio::null());
        command
    }

    pub fn run(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Ran {
        Ran::of(&mut self.command(arguments))
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn exited(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

/// `cargo test` builds the examples but `cargo test --test NAME` does not, so one is built here
/// when it is missing or older than its source.
pub fn example(name: &str) -> PathBuf {
    let profile_folder = Path::new(BINARY).parent().unwrap();
    let program = profile_folder.join(format!("examples/{name}{}", env::consts::EXE_SUFFIX));
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let modified = |path: &Path| fs::metadata(path).and_then(|found| found.modified()).ok();
    let entries = ignore::Walk::new(root.join("examples").join(name)).flatten();
    let sources = entries.filter(|it| {
        it.path()
            .extension()
            .is_some_and(|end| end == "rs" || end == "json")
    });
    if modified(&program) < sources.filter_map(|it| modified(it.path())).max() {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .current_dir(root)
            .args(["build", "--quiet", "--example", name]);
        if let Some(profile) = profile_folder.file_name().filter(|it| *it != "debug") {
            cargo.arg("--profile").arg(profile);
        }
        // Build scripts watch these, and would run again on seeing this package's values.
        let is_own = |variable: &String| {
            ["CARGO_PKG_", "CARGO_MANIFEST_", "OUT_DIR"]
                .iter()
                .any(|own| variable.starts_with(own))
        };
        let inherited = env::vars_os().filter_map(|(variable, _)| variable.into_string().ok());
        for variable in inherited.filter(is_own) {
            cargo.env_remove(variable);
        }
        assert!(cargo.status().unwrap().success(), "{name} does not build");
    }
    program
}
