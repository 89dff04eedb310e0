//! How a server is launched, in words fit to show or to keep.

use crate::judge::rules::evidence::Launch;
use crate::protocol::wire::Masker;

/// The command line or the address, with whatever looks like a credential masked.
pub fn label(launch: &Launch) -> String {
    let words = match &launch.url {
        Some(address) => std::slice::from_ref(address),
        None => &launch.command,
    };
    // A value that is named as a secret in one place may stand unnamed in another.
    let masker = Masker::default();
    for (name, value) in &launch.env {
        masker.remember_variable(name, value);
    }
    for (name, value) in &launch.headers {
        masker.remember_header(name, value);
    }
    let shown = masker.command(words).into_iter().map(|word| {
        // Only what would otherwise be misread is quoted: this is for people, not for a shell.
        match word.is_empty() || word.contains(char::is_whitespace) {
            true => shell_words::quote(&word).into_owned(),
            false => word,
        }
    });
    shown.collect::<Vec<_>>().join(" ")
}
