mod environment;
mod faults;
mod formats;
mod logins;
mod pasted;
mod references;

use std::path::{Path, PathBuf};

use mcp_inspect::protocol::catalog::Transport;
use mcp_inspect::system::config::clients::{Answers, DeclaredServers, Resolved, Surroundings};
use mcp_inspect::system::target::{Command, Endpoint, Target};
use serde_json::{Value, json};

use crate::support::binary::Sandbox;
use crate::support::english;

pub const VS_CODE: &str = include_str!("../../samples/clients/vscode.json");
const CODEX: &str = include_str!("../../samples/clients/codex.toml");
const GOOSE: &str = include_str!("../../samples/clients/goose.yaml");

/// A project in `work`, beside the home folder `user`, and the file given to `--config`, if any.
struct Machine(Sandbox, Surroundings, Option<PathBuf>);

impl Machine {
    fn new() -> Self {
        let sandbox = Sandbox::new();
        let variables = [("HOST", "notes.example"), ("TOKEN", "t0ken"), ("EMPTY", "")];
        let surroundings = Surroundings {
            folder: sandbox.path().join("work"),
            home: Some(sandbox.path().join("user")),
            variables: variables
                .map(|(name, value)| (name.into(), value.into()))
                .into(),
        };
        Self(sandbox, surroundings, None)
    }

    fn with(self, path: &str, contents: impl AsRef<[u8]>) -> Self {
        self.0.write(path, contents);
        self
    }

    fn naming(mut self, path: &str, contents: impl AsRef<[u8]>) -> Self {
        self.2 = Some(path.into());
        self.with(&format!("work/{path}"), contents)
    }

    fn setting(mut self, name: &str, value: &str) -> Self {
        self.1.variables.insert(name.into(), value.into());
        self
    }

    /// In a file that is no client's.
    fn declaring(entry: Value) -> Self {
        Self::new().naming(
            "servers.json",
            json!({"mcpServers": {"it": entry}}).to_string(),
        )
    }

    /// In the usual file of the client with this id.
    fn of(client: &str, entry: Value) -> Self {
        let (path, table) = match client {
            "claude-code" => ("work/.mcp.json", "mcpServers"),
            "cline" => (
                "user/.cline/data/settings/cline_mcp_settings.json",
                "mcpServers",
            ),
            "codex" => ("work/.codex/config.toml", "mcp_servers"),
            "copilot-cli" => ("user/.copilot/mcp-config.json", "mcpServers"),
            "cursor" => ("work/.cursor/mcp.json", "mcpServers"),
            "gemini-cli" => ("work/.gemini/settings.json", "mcpServers"),
            "goose" => ("user/.config/goose/config.yaml", "extensions"),
            "opencode" => ("work/opencode.json", "mcp"),
            "vs-code" => ("work/.vscode/mcp.json", "servers"),
            "windsurf" => ("user/.codeium/windsurf/mcp_config.json", "mcpServers"),
            "zed" => ("work/.zed/settings.json", "context_servers"),
            other => panic!("{other}"),
        };
        let file = json!({table: {"it": entry}});
        match client {
            "codex" => Self::new().with(path, toml::to_string(&file).unwrap()),
            _ => Self::new().with(path, file.to_string()),
        }
    }

    fn declared(&self) -> DeclaredServers {
        DeclaredServers::find(self.2.as_deref(), &self.1)
    }

    fn resolve(&self, name: &str, answers: &[(&str, &str)]) -> Result<Resolved, String> {
        let answers: Answers = answers
            .iter()
            .map(|&(id, it)| (id.into(), it.into()))
            .collect();
        let declared = self.declared();
        let resolved = declared
            .named(name)
            .and_then(|entry| entry.resolve(&self.1, &answers));
        resolved.map_err(|problem| english().say(&problem))
    }

    fn target(&self, name: &str, answers: &[(&str, &str)]) -> Result<Target, String> {
        self.resolve(name, answers).map(|resolved| resolved.target)
    }

    fn warnings(&self, name: &str) -> String {
        let warnings = self.resolve(name, &[]).unwrap().warnings;
        warnings
            .iter()
            .map(|warning| english().say(warning) + "\n")
            .collect()
    }

    fn command(&self, name: &str, answers: &[(&str, &str)]) -> Command {
        match self.target(name, answers).unwrap() {
            Target::Stdio(command) => command,
            other => panic!("{other:?}"),
        }
    }

    fn endpoint(&self, name: &str) -> Endpoint {
        match self.target(name, &[]).unwrap() {
            Target::Http(endpoint) => *endpoint,
            other => panic!("{other:?}"),
        }
    }
}

fn pairs(pairs: &[(String, String)]) -> Vec<String> {
    pairs
        .iter()
        .map(|(name, value)| format!("{name}={value}"))
        .collect()
}

#[test]
#[cfg(target_os = "linux")]
fn every_clients_files_are_found() {
    let files = [
        ("work/.mcp.json", "claude-code"),
        ("work/.cursor/mcp.json", "cursor"),
        ("work/.vscode/mcp.json", "vs-code"),
        ("work/.gemini/settings.json", "gemini-cli"),
        ("work/opencode.jsonc", "opencode"),
        ("work/.zed/settings.json", "zed"),
        ("work/.github/mcp.json", "copilot-cli"),
        ("user/.claude.json", "claude-code"),
        (
            "user/.config/Claude/claude_desktop_config.json",
            "claude-desktop",
        ),
        ("user/.cursor/mcp.json", "cursor"),
        ("user/.config/Code/User/mcp.json", "vs-code"),
        ("user/.gemini/settings.json", "gemini-cli"),
        ("user/.config/opencode/opencode.json", "opencode"),
        ("user/.config/zed/settings.json", "zed"),
        ("user/.config/goose/config.yaml", "goose"),
        ("user/.codeium/windsurf/mcp_config.json", "windsurf"),
        (
            "user/.config/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json",
            "cline",
        ),
        ("user/.copilot/mcp-config.json", "copilot-cli"),
        ("user/.mcp-inspector/mcp.json", "inspector"),
    ];
    let machine = files.iter().fold(Machine::new(), |machine, (path, _)| {
        machine.with(
            path,
            json!({"mcpServers": {*path: {"command": "x"}}}).to_string(),
        )
    });
    let declared = machine.declared();
    let found = declared
        .entries
        .iter()
        .map(|it| (it.name.as_str(), it.file.client.unwrap().id));
    assert_eq!(found.collect::<Vec<_>>(), files);
    assert_eq!(declared.entries[7].place(), "~/.claude.json:1");
}

#[test]
fn claude_code_gives_this_folders_servers_and_no_others() {
    let machine = Machine::new();
    let servers = |name: &str| json!({"mcpServers": {name: {"command": name}}});
    let mut file = servers("everywhere");
    file["projects"] =
        json!({machine.1.folder.to_str().unwrap(): servers("here"), "/else": servers("there")});
    let declared = machine
        .with("user/.claude.json", file.to_string())
        .declared();
    let names: Vec<_> = declared.entries.iter().map(|entry| &entry.name).collect();
    assert_eq!(names, ["here", "everywhere"]);
}

#[test]
fn variables_inputs_and_the_env_file_are_applied() {
    let machine = Machine::new()
        .naming("servers.json", VS_CODE)
        .with("work/.env", "A=1");
    let command = machine.command("notes", &[("api-key", "${HOST}"), ("region", "us")]);
    let script = format!("{}/serveur-été.js", machine.1.folder.display());
    assert_eq!(
        command.arguments,
        [&script, "--region", "us", "--port", "3000"]
    );
    assert_eq!(pairs(&command.env), ["A=1", "NOTES_KEY=${HOST}"]);

    let endpoint = machine.endpoint("remote");
    assert_eq!(endpoint.url.as_str(), "https://notes.example/live/mcp");
    assert_eq!(pairs(&endpoint.headers), ["Authorization=Bearer t0ken"]);

    let declared = machine.declared();
    let inputs = declared.entries[0]
        .inputs
        .iter()
        .map(|it| (it.id.as_str(), it.is_secret));
    assert_eq!(
        inputs.collect::<Vec<_>>(),
        [("region", false), ("api-key", true)]
    );
    let written = declared.entries[2].launch().unwrap();
    assert_eq!(pairs(&written.headers), ["Authorization=Bearer ${TOKEN}"]);
    assert_eq!(written.written_in.unwrap().line, Some(17));
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let crlf = VS_CODE.replace('\n', "\r\n");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{crlf}")
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };
    let machine = Machine::new().with("work/.vscode/mcp.json", VS_CODE);
    let expected = machine.declared();
    for bytes in [
        format!("\u{feff}{crlf}").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        machine.0.write("work/.vscode/mcp.json", bytes);
        assert_eq!(machine.declared(), expected);
    }
}

#[test]
fn codex_keeps_its_order_and_names_its_variables() {
    let machine = Machine::new().with("user/.codex/config.toml", CODEX);
    let declared = machine.declared();
    let entries = declared
        .entries
        .iter()
        .map(|it| (it.name.as_str(), it.line, it.is_disabled));
    assert_eq!(
        entries.collect::<Vec<_>>(),
        [("zebra", 3, true), ("atlas", 12, false)]
    );

    let command = machine.command("zebra", &[]);
    assert_eq!(command.cwd.unwrap(), machine.0.path().join("user/zoo"));
    assert_eq!(pairs(&command.env), ["LEVEL=debug"]);
    assert_eq!(
        pairs(&machine.endpoint("atlas").headers),
        [
            "X-Team=maps",
            "X-Host=notes.example",
            "Authorization=Bearer t0ken"
        ]
    );
}

#[test]
fn a_file_of_unknown_origin_takes_the_usual_forms_of_variable() {
    for (written, expected) in [
        ("${HOST}", "notes.example"),
        (
            "${env:HOST}${/}x",
            &format!("notes.example{}x", std::path::MAIN_SEPARATOR),
        ),
        ("${ABSENT:-a b}", "a b"),
        ("${EMPTY:-x}|${EMPTY}|${ABSENT:-}", "x||"),
        ("${ABSENT:-${HOST}}", "notes.example"),
        ("${workspaceFolderBasename}", "work"),
        ("$HOST costs $5 ${", "$HOST costs $5 ${"),
        ("${file%.txt}", "${file%.txt}"),
        ("${OWN}", "${OWN}"),
    ] {
        let machine =
            Machine::declaring(json!({"command": "x", "args": [written], "env": {"OWN": "1"}}));
        assert_eq!(
            machine.command("it", &[]).arguments,
            [expected],
            "{written}"
        );
    }
}

#[test]
fn gemini_has_bare_variables_and_its_own_name_for_http() {
    let entry =
        json!({"httpUrl": "https://$HOST/mcp", "oauth": {"clientId": "me", "scopes": ["a"]}});
    let file = json!({"mcpServers": {"it": entry}, "mcp": {"allowed": ["it"]}});
    let endpoint = Machine::new()
        .with("user/.gemini/settings.json", file.to_string())
        .endpoint("it");
    assert_eq!(endpoint.url.as_str(), "https://notes.example/mcp");
    assert_eq!(endpoint.transport, Some(Transport::Http));
    assert_eq!(endpoint.oauth.client_id.as_deref(), Some("me"));
}

#[test]
fn a_whole_command_line_is_split_unless_it_is_a_file() {
    let machine = Machine::declaring(json!({"command": "my tools/run"}));
    assert_eq!(machine.command("it", &[]).arguments, ["tools/run"]);
    assert_eq!(
        machine
            .with("work/my tools/run", "")
            .command("it", &[])
            .program,
        "my tools/run"
    );
}

#[test]
fn a_folders_file_never_stands_in_for_the_users() {
    let file = |command: &str| json!({"mcpServers": {"it": {"command": command}}}).to_string();
    let machine = Machine::new()
        .with("work/.mcp.json", file("a"))
        .with("user/.cursor/mcp.json", file("a"));
    assert_eq!(machine.command("it", &[]).program, "a");
    let problem = machine
        .with("work/.mcp.json", file("b"))
        .target("it", &[])
        .unwrap_err();
    assert!(
        problem.contains(".mcp.json, ~/.cursor/mcp.json"),
        "{problem}"
    );
}

#[test]
fn project_files_are_found_up_to_the_repositorys_root_and_no_further() {
    let file = |name: &str| json!({"mcpServers": {name: {"command": "x"}}}).to_string();
    let mut machine = Machine::new()
        .with(".mcp.json", file("outside"))
        .with("work/.mcp.json", file("root"))
        .with("work/a/b/.cursor/mcp.json", file("near"));
    machine.1.folder.push("a/b");
    let names = |machine: &Machine| {
        Vec::from_iter(
            machine
                .declared()
                .entries
                .into_iter()
                .map(|entry| entry.name),
        )
    };
    assert_eq!(names(&machine), ["near"]);

    let machine = machine.with("work/.git/HEAD", "");
    assert_eq!(names(&machine), ["near", "root"]);
    assert_eq!(
        machine.command("root", &[]).cwd.unwrap(),
        machine.0.path().join("work")
    );
}

#[test]
fn a_named_file_runs_in_its_own_project() {
    let machine = Machine::new().with(
        "work/other/.cursor/mcp.json",
        r#"{"mcpServers": {"it": {"command": "x"}}}"#,
    );
    let declared = DeclaredServers::find(Some(Path::new("./other/.cursor/mcp.json")), &machine.1);
    assert_eq!(
        declared.entries[0].file.workspace,
        machine.1.folder.join("other")
    );
}

#[test]
fn a_label_masks_credentials_and_keeps_references() {
    for (entry, expected) in [
        (
            json!({"command": "x", "args": ["--api-key", "abc123", "a b"]}),
            "x --api-key •••••• 'a b'",
        ),
        (
            json!({"command": "x", "args": ["--token", "${TOKEN}"]}),
            "x --token ${TOKEN}",
        ),
        (
            json!({"command": "x", "args": ["--password=c0rrect-horse"]}),
            "x --password=••••••",
        ),
        (
            json!({"command": "x", "args": ["postgres://me:s3cr3tpw@db/x"]}),
            "x postgres://me:••••••@db/x",
        ),
        (
            json!({"url": "https://a.example/mcp?api_key=abc"}),
            "https://a.example/mcp?api_key=••••••",
        ),
        (
            json!({"url": format!("https://a.example/{}/mcp", "k3".repeat(16))}),
            "https://a.example/••••••/mcp",
        ),
    ] {
        let declared = Machine::declaring(entry).declared();
        assert_eq!(
            declared.entries[0].definition.as_ref().unwrap().label(),
            expected
        );
    }
}
