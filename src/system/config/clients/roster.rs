//! The clients, one row each. `docs/client-configs.md` says where each fact comes from.
//! A bundle's row follows the MCPB specification, and Copilot CLI's also draws on VS Code's port of it.

use std::path::MAIN_SEPARATOR_STR;

use super::client::{
    Base, Builtin, Client, ConfigShape, Fallback, Habit, Passes, Redaction, ReferenceForm, Syntax,
    Unset,
};

/// The clients, in the order in which their servers are listed.
pub static CLIENTS: &[&Client] = &[
    &CLAUDE_CODE,
    &CLAUDE_DESKTOP,
    &CURSOR,
    &VS_CODE,
    &GEMINI_CLI,
    &CODEX,
    &OPENCODE,
    &ZED,
    &GOOSE,
    &WINDSURF,
    &CLINE,
    &COPILOT_CLI,
    &INSPECTOR,
];

const NO_REFERENCES: Syntax = Syntax {
    forms: &[],
    builtins: &[],
    fallback: Fallback::Never,
    unset: Unset::Kept,
};

/// The forms that most clients take, for a client whose own syntax is not known.
const USUAL_REFERENCES: Syntax = Syntax {
    forms: &[
        ReferenceForm::Braced,
        ReferenceForm::Env,
        ReferenceForm::Input,
        ReferenceForm::Editor,
    ],
    builtins: EDITOR_BUILTINS,
    fallback: Fallback::IfUnsetOrEmpty,
    unset: Unset::Refused,
};

const EDITOR_BUILTINS: &[(&str, Builtin)] = &[
    ("workspaceFolder", Builtin::Workspace),
    ("workspaceRoot", Builtin::Workspace),
    ("cwd", Builtin::Workspace),
    ("workspaceFolderBasename", Builtin::WorkspaceName),
    ("userHome", Builtin::Home("")),
    ("pathSeparator", Builtin::Text(MAIN_SEPARATOR_STR)),
    ("/", Builtin::Text(MAIN_SEPARATOR_STR)),
];

/// A client that hands an entry to an official SDK as it is written.
const PLAIN: Client = Client {
    id: "",
    name: "",
    project_files: &[],
    user_files: &[],
    shape: ConfigShape::Shared,
    syntax: NO_REFERENCES,
    passes: Passes::Only(&[]),
    sets: &[],
    refuses: None,
    redirect: None,
    habits: &[],
};

/// For a file that is no known client's.
pub(super) const UNKNOWN: Client = Client {
    shape: ConfigShape::Unwrapped,
    syntax: USUAL_REFERENCES,
    passes: Passes::Unknown,
    // Claude Code's redirect is assumed, since `callbackPort` is its setting.
    redirect: CLAUDE_CODE.redirect,
    habits: &[
        Habit::MaySplitCommand,
        Habit::ReadsEnvFile,
        Habit::EnvFileVariables,
    ],
    ..PLAIN
};

pub(super) const CLAUDE_CODE: Client = Client {
    id: "claude-code",
    name: "Claude Code",
    project_files: &[".mcp.json", ".claude-plugin/plugin.json"],
    user_files: &[(Base::Moved("CLAUDE_CONFIG_DIR", ""), ".claude.json")],
    shape: ConfigShape::Unwrapped,
    syntax: Syntax {
        forms: &[ReferenceForm::Braced],
        fallback: Fallback::IfUnset,
        ..NO_REFERENCES
    },
    passes: Passes::AllBut(&Redaction {
        names: "^OTEL_|^CLAUDE_CODE_OAUTH_TOKEN$",
        values: None,
        spared: None,
        strict_with: None,
        setting: &[],
    }),
    sets: &[
        ("CLAUDECODE", Builtin::Text("1")),
        ("CLAUDE_PROJECT_DIR", Builtin::Workspace),
    ],
    redirect: Some("http://localhost/callback"),
    ..PLAIN
};

const PLUGIN_FOLDERS: &[(&str, Builtin)] = &[
    ("CLAUDE_PLUGIN_ROOT", Builtin::Package),
    ("CLAUDE_PROJECT_DIR", Builtin::Workspace),
];

pub(super) const CLAUDE_PLUGIN: Client = Client {
    syntax: Syntax {
        forms: &[ReferenceForm::Braced, ReferenceForm::UserConfig],
        builtins: PLUGIN_FOLDERS,
        ..CLAUDE_CODE.syntax
    },
    sets: PLUGIN_FOLDERS,
    ..CLAUDE_CODE
};

const CLAUDE_DESKTOP: Client = Client {
    id: "claude-desktop",
    name: "Claude Desktop",
    user_files: &[
        // Where Windows redirects the files of its MSIX package.
        (
            Base::Moved("LOCALAPPDATA", "AppData/Local"),
            "Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude_desktop_config.json",
        ),
        (Base::Applications, "Claude/claude_desktop_config.json"),
    ],
    ..PLAIN
};

pub(super) const BUNDLE: Client = Client {
    shape: ConfigShape::Manifest,
    syntax: Syntax {
        forms: &[ReferenceForm::UserConfig],
        builtins: &[
            ("__dirname", Builtin::Package),
            ("HOME", Builtin::Home("")),
            ("DESKTOP", Builtin::Home("Desktop")),
            ("DOCUMENTS", Builtin::Home("Documents")),
            ("DOWNLOADS", Builtin::Home("Downloads")),
            ("pathSeparator", Builtin::Text(MAIN_SEPARATOR_STR)),
            ("/", Builtin::Text(MAIN_SEPARATOR_STR)),
        ],
        ..NO_REFERENCES
    },
    ..CLAUDE_DESKTOP
};

const CURSOR: Client = Client {
    id: "cursor",
    name: "Cursor",
    project_files: &[".cursor/mcp.json"],
    user_files: &[(Base::Home, ".cursor/mcp.json")],
    syntax: Syntax {
        forms: &[ReferenceForm::Env],
        builtins: EDITOR_BUILTINS,
        fallback: Fallback::Never,
        unset: Unset::Refused,
    },
    passes: Passes::Unknown,
    habits: &[Habit::MaySplitCommand, Habit::ReadsEnvFile],
    ..PLAIN
};

const VS_CODE: Client = Client {
    id: "vs-code",
    name: "VS Code",
    project_files: &[".vscode/mcp.json"],
    user_files: &[
        (Base::Applications, "Code/User/mcp.json"),
        (Base::Applications, "Code/User/settings.json"),
        (Base::Applications, "Code - Insiders/User/mcp.json"),
    ],
    syntax: Syntax {
        forms: &[
            ReferenceForm::Env,
            ReferenceForm::Input,
            ReferenceForm::Editor,
        ],
        builtins: EDITOR_BUILTINS,
        fallback: Fallback::Never,
        unset: Unset::Empty,
    },
    passes: Passes::All,
    habits: &[
        Habit::ReadsEnvFile,
        Habit::HomeInArguments,
        Habit::AppendsPath,
    ],
    ..PLAIN
};

const GEMINI_CLI: Client = Client {
    id: "gemini-cli",
    name: "Gemini CLI",
    project_files: &[".gemini/settings.json"],
    user_files: &[(Base::Moved("GEMINI_CLI_HOME", ""), ".gemini/settings.json")],
    syntax: Syntax {
        forms: &[ReferenceForm::Bare, ReferenceForm::Braced],
        builtins: &[],
        fallback: Fallback::IfUnsetOrEmpty,
        unset: Unset::EmptyInSettings,
    },
    passes: Passes::AllBut(&Redaction {
        names: r"TOKEN | SECRET | PASSW(OR)?D | KEY | AUTH | CRED(ENTIAL|S) | PRIVATE | CERT
            | ^( (AZURE_)?CLIENT_ID | AZURE_TENANT_ID | DB_URI | DATABASE_URL | CONNECTION_STRING | AWS_DEFAULT_REGION
               | SLACK_WEBHOOK_URL | TWILIO_ACCOUNT_SID | GOOGLE_CLOUD_(PROJECT|ACCOUNT) | FIREBASE_PROJECT_ID )$",
        values: Some(
            r"-----BEGIN\ ((RSA|OPENSSH|EC|PGP)\ PRIVATE\ KEY|CERTIFICATE)----- | (https?|ftp|smtp)://[^:\s]+:[^@\s]+@
            | (gh[pousr]|github_pat)_\w{36} | AIzaSy[\w-]{33} | AKIA[A-Z0-9]{16} | eyJ[\w-]*\.[\w-]*\.
            | [sr]k_(live|test)_[A-Z0-9]{24} | xox[abpr]-[A-Z0-9-]",
        ),
        spared: Some(r"^(GEMINI_CLI_|GIT_CONFIG_) | ^(LANG|TMPDIR|TMP|COLORTERM|COMSPEC|WINDIR)$"),
        strict_with: Some("GITHUB_SHA"),
        setting: &["security", "environmentVariableRedaction", "blocked"],
    }),
    sets: &[("GEMINI_CLI", Builtin::Text("1"))],
    refuses: Some(
        r"^( NODE_(OPTIONS|CLI_FLAGS|PATH) | _FORCE_NODE_OPTIONS | ELECTRON_RUN_AS_NODE | PYTHON(PATH|STARTUP) | RUBY(OPT|LIB)
           | PERL5(OPT|LIB|DB) | LD_(PRELOAD|AUDIT|DEBUG|PROFILE|LIBRARY_PATH) | (BASH_)?ENV | CLASSPATH
           | DYLD_(INSERT_LIBRARIES|FORCE_FLAT_NAMESPACE|(FALLBACK_)?(LIBRARY|FRAMEWORK)_PATH) | JAVA_TOOL_OPTIONS | _JAVA_OPTIONS
           | DOTNET_STARTUP_HOOKS | CORECLR_(PROFILER_PATH|ENABLE_PROFILING) )$",
    ),
    habits: &[Habit::LoadsDotEnv(".gemini")],
    ..PLAIN
};

pub(super) const CODEX: Client = Client {
    id: "codex",
    name: "Codex",
    project_files: &[".codex/config.toml"],
    user_files: &[(Base::Moved("CODEX_HOME", ".codex"), "config.toml")],
    passes: Passes::Only(&[
        "LANG",
        "LC_ALL",
        "TMPDIR",
        "TZ",
        "__CF_USER_TEXT_ENCODING",
        "TMP",
        "USERDOMAIN",
        "BUNDLE_SSL_CA_CERT",
        "CARGO_HTTP_CAINFO",
        "CODEX_CA_CERTIFICATE",
        "CURL_CA_BUNDLE",
        "GIT_SSL_CAINFO",
        "NODE_EXTRA_CA_CERTS",
        "NPM_CONFIG_CAFILE",
        "npm_config_cafile",
        "PIP_CERT",
        "REQUESTS_CA_BUNDLE",
        "SSL_CERT_FILE",
    ]),
    ..PLAIN
};

const OPENCODE: Client = Client {
    id: "opencode",
    name: "opencode",
    project_files: &[
        "opencode.json",
        "opencode.jsonc",
        ".opencode/opencode.json",
        ".opencode/opencode.jsonc",
    ],
    user_files: &[
        (Base::Xdg, "opencode/opencode.json"),
        (Base::Xdg, "opencode/opencode.jsonc"),
        (Base::Xdg, "opencode/config.json"),
        (
            Base::Moved("OPENCODE_CONFIG", ".opencode/opencode.json"),
            "",
        ),
    ],
    shape: ConfigShape::Table("mcp"),
    syntax: Syntax {
        forms: &[ReferenceForm::Dollarless],
        unset: Unset::Empty,
        ..NO_REFERENCES
    },
    passes: Passes::All,
    sets: &[("OPENCODE", Builtin::Text("1"))],
    redirect: Some("http://127.0.0.1:19876/mcp/oauth/callback"),
    ..PLAIN
};

/// Entries of opencode, without the table that holds them in its own files.
pub(super) const OPENCODE_EXCERPT: Client = Client {
    shape: ConfigShape::Unwrapped,
    ..OPENCODE
};

const ZED: Client = Client {
    id: "zed",
    name: "Zed",
    project_files: &[".zed/settings.json"],
    user_files: &[
        (Base::Xdg, "zed/settings.json"),
        (Base::Applications, "Zed/settings.json"),
    ],
    shape: ConfigShape::Table("context_servers"),
    passes: Passes::All,
    habits: &[Habit::MaySplitCommand],
    ..PLAIN
};

const GOOSE: Client = Client {
    id: "goose",
    name: "Goose",
    user_files: &[
        (Base::Xdg, "goose/config.yaml"),
        (Base::Applications, "Block/goose/config/config.yaml"),
    ],
    shape: ConfigShape::Table("extensions"),
    syntax: Syntax {
        forms: &[ReferenceForm::Bare, ReferenceForm::Braced],
        ..NO_REFERENCES
    },
    passes: Passes::All,
    refuses: Some(
        r"^( PATH | PATHEXT | SYSTEMROOT | WINDIR | COMSPEC | APPINIT_DLLS | PYTHON(PATH|HOME) | NODE_OPTIONS | RUBYOPT
           | GEM_(PATH|HOME) | CLASSPATH | GO111MODULE | GOROOT | LD_(LIBRARY_PATH|PRELOAD|AUDIT|DEBUG|BIND_NOW|ASSUME_KERNEL)
           | DYLD_(LIBRARY_PATH|INSERT_LIBRARIES|FRAMEWORK_PATH) )$",
    ),
    habits: &[Habit::OwnVariablesOnly],
    ..PLAIN
};

const WINDSURF: Client = Client {
    id: "windsurf",
    name: "Windsurf",
    user_files: &[(Base::Home, ".codeium/windsurf/mcp_config.json")],
    syntax: Syntax {
        forms: &[ReferenceForm::Env, ReferenceForm::File],
        unset: Unset::Refused,
        ..NO_REFERENCES
    },
    passes: Passes::Unknown,
    habits: &[Habit::MaySplitCommand],
    ..PLAIN
};

const CLINE: Client = Client {
    id: "cline",
    name: "Cline",
    user_files: &[
        (
            Base::Applications,
            "Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json",
        ),
        (Base::Home, ".cline/data/settings/cline_mcp_settings.json"),
    ],
    syntax: Syntax {
        forms: &[ReferenceForm::Env],
        ..NO_REFERENCES
    },
    ..PLAIN
};

const COPILOT_CLI: Client = Client {
    id: "copilot-cli",
    name: "Copilot CLI",
    project_files: &[".github/mcp.json"],
    user_files: &[(Base::Moved("COPILOT_HOME", ".copilot"), "mcp-config.json")],
    shape: ConfigShape::Unwrapped,
    syntax: Syntax {
        forms: &[ReferenceForm::Bare, ReferenceForm::Braced],
        fallback: Fallback::IfUnset,
        ..NO_REFERENCES
    },
    ..PLAIN
};

const INSPECTOR: Client = Client {
    id: "inspector",
    name: "MCP Inspector",
    user_files: &[(
        Base::Moved("MCP_CATALOG_PATH", ".mcp-inspector/mcp.json"),
        "",
    )],
    syntax: USUAL_REFERENCES,
    passes: Passes::Unknown,
    habits: UNKNOWN.habits,
    ..PLAIN
};
