//! Codex keeps names short and distinct by ending them with a hash.

use foldhash::{HashMap, HashMapExt};
use ring::digest::{SHA1_FOR_LEGACY_USE_ONLY, digest};

/// The longest that the namespace, the separator and the name may be together.
const LONGEST: usize = 128;
const SEPARATOR: &str = "__";
const SUFFIX_LENGTH: usize = 13;

pub(super) fn whole_name(server: &str, tool: &str) -> String {
    let (namespace, name) = fitted(server, tool, plain(tool));
    [&namespace, SEPARATOR, &name].concat()
}

pub(in crate::judge::views) fn is_entry_name(name: &str) -> bool {
    name.bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"_-.:@/".contains(&byte))
}

/// The tool's name inside the server's namespace.
pub(in crate::judge::views) fn inner_name(server: &str, tool: &str) -> String {
    fitted(server, tool, plain(tool)).1
}

/// Tools that would share a name each get a suffix, unless they were served under the same one.
pub(in crate::judge::views) fn inner_names(server: &str, tools: &[&str]) -> Vec<String> {
    // The served name behind each inner name. It becomes `None` once two served names have led to the same one.
    let mut origins: HashMap<String, Option<&str>> = HashMap::with_capacity(tools.len());
    for tool in tools {
        let origin = origins.entry(plain(tool)).or_insert(Some(tool));
        *origin = origin.filter(|it| it == tool);
    }
    let name = |tool: &&str| {
        let mut name = plain(tool);
        if origins.get(&name) == Some(&None) {
            name += &suffix(server, tool);
        }
        fitted(server, tool, name).1
    };
    tools.iter().map(name).collect()
}

fn plain(name: &str) -> String {
    match name {
        "" => "_".to_owned(),
        _ if name
            .bytes()
            .all(|it| it.is_ascii_alphanumeric() || it == b'_') =>
        {
            name.to_owned()
        }
        _ => name.replace(|it: char| !it.is_ascii_alphanumeric(), "_"),
    }
}

fn fitted(server: &str, tool: &str, mut name: String) -> (String, String) {
    let mut namespace = plain(server);
    if !namespace.starts_with("mcp__") {
        namespace.insert_str(0, "mcp__");
    }
    if namespace.len() + SEPARATOR.len() + name.len() > LONGEST {
        let room = LONGEST - SEPARATOR.len() - SUFFIX_LENGTH;
        namespace.truncate(room);
        name.truncate(room - namespace.len());
        name += &suffix(server, tool);
    }
    (namespace, name)
}

fn suffix(server: &str, tool: &str) -> String {
    let identity = [server, server, "", tool, tool].join("\0");
    let hash = digest(&SHA1_FOR_LEGACY_USE_ONLY, identity.as_bytes());
    let digits = hash.as_ref().iter().take(SUFFIX_LENGTH / 2);
    digits.fold("_".to_owned(), |text, byte| format!("{text}{byte:02x}"))
}
