//! An entry's address, turned towards a tap on this machine.
//!
//! `https://example.com/mcp?key=K` becomes `http://127.0.0.1:7000/mcp?key=K#mcp-inspect-tap=https://example.com`.
//! Clients never send a fragment, so the entry itself can keep the real origin, and nothing is stored elsewhere.
//! Credentials and variables stay where they were, for the client to send through the tap.
//!
//! The patterns read a value, or its literal in a file: that has quotes, and may escape its slashes.

use crate::pattern;

pub(super) struct TapAddress {
    /// The tap's host and port.
    pub listen: String,
    /// The address as it was written before.
    pub server: String,
}

impl TapAddress {
    /// `None` unless the scheme, the host and the port are spelled out, with no variable.
    pub fn write(server: &str, listen: &str) -> Option<String> {
        let parts = pattern!(
            r#"(?x) ^ (?<open> ["'\s]* ) (?<scheme> (?i:https?) ) (?<slashes> :(?:\\?/){2} ) (?<user> [^/?\#]*@ )?
            (?<host> [\w.:\[\]-]+ ) (?<rest> (?: \\?/ | [?\#] ) .*? )? (?<close> ["'\s]* ) $"#
        );
        let (parts, mut wrapped) = (parts.captures(server)?, String::new());
        parts.expand("${open}http${slashes}${user}", &mut wrapped);
        wrapped.push_str(listen);
        parts.expand(
            "${rest}#mcp-inspect-tap=${scheme}${slashes}${host}${close}",
            &mut wrapped,
        );
        Some(wrapped)
    }

    pub fn read(wrapped: &str) -> Option<Self> {
        // Most entries are not wrapped, and need not wait for a pattern to compile.
        if !wrapped.contains("#mcp-inspect-tap=") {
            return None;
        }
        let parts = pattern!(
            r#"(?x) ^ (?<open> ["'\s]* ) http :(?:\\?/){2} (?<user> [^/?\#]*@ )?
            (?<listen> [\w.:\[\]-]+ ) (?<rest> (?: \\?/ | [?\#] ) .* )?
            \#mcp-inspect-tap= (?<scheme> (?i:https?) :(?:\\?/){2} ) (?<host> [\w.:\[\]-]+ ) (?<close> ["'\s]* ) $"#
        );
        let (parts, mut server) = (parts.captures(wrapped)?, String::new());
        parts.expand("${open}${scheme}${user}${host}${rest}${close}", &mut server);
        Some(Self {
            listen: parts.name("listen")?.as_str().to_owned(),
            server,
        })
    }
}
