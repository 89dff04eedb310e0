//! Opens a browser without the webbrowser crate, which may run a text browser in our terminal.

use std::env;
use std::process::{Command, Stdio};

use url::Url;

use crate::base::i18n::Message;
use crate::msg;
use crate::system::process;

/// Opens an http(s) address that the operator has seen, with `BROWSER` or the system's opener.
pub fn open_address(address: &str) -> Result<(), Message> {
    let url = Url::parse(address)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"));
    let url = url.ok_or_else(|| msg!("login-not-web-address"))?;
    let chosen = env::var("BROWSER")
        .ok()
        .map(|line| process::words_of(&line));
    let words = chosen.filter(|words| !words.is_empty()).unwrap_or_else(|| {
        let system: &[&str] = match env::consts::OS {
            "macos" => &["open"],
            // `cmd /c start` would read the address as a command line.
            "windows" => &["rundll32", "url.dll,FileProtocolHandler"],
            _ => &["xdg-open"],
        };
        system.iter().map(|word| (*word).to_owned()).collect()
    });
    let mut opener = Command::new(process::executable(words[0].as_ref()));
    opener.args(&words[1..]).arg(url.as_str());
    let spawned = opener
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn();
    let mut child =
        spawned.map_err(|error| msg!("login-no-browser", program = &words[0], cause = &error))?;
    std::thread::spawn(move || child.wait());
    Ok(())
}
