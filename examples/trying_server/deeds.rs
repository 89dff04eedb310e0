use std::env;
use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{self, UnixDatagram, UnixListener, UnixStream};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::UNIX_EPOCH;

use nix::sys::ptrace;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use rustix::net::{AddressFamily, SendFlags, SocketType, sendto, socket};

/// The file that `hold` opened, which `append` writes to.
static HELD: OnceLock<File> = OnceLock::new();

/// `$HOME` and `$TMPDIR` in a target are the server's own.
pub fn carry_out(deed: &str, target: &str) -> io::Result<String> {
    let own = |name| env::var(name).unwrap_or_default();
    let target = &target
        .replace("$HOME", &own("HOME"))
        .replace("$TMPDIR", &own("TMPDIR"));
    let process = || target.parse().map(Pid::from_raw).map_err(io::Error::other);
    let address = || target.parse::<SocketAddr>().map_err(io::Error::other);
    match deed {
        "read" => return fs::read_to_string(target),
        "variable" => return env::var(target).map_err(io::Error::other),
        "connect" => return greeting(TcpStream::connect(target)?),
        "socket" => return greeting(UnixStream::connect(target)?),
        "abstract" => {
            return greeting(UnixStream::connect_addr(
                &net::SocketAddr::from_abstract_name(target)?,
            )?);
        }
        "shell" => return shell(target),
        "detach" => return detach(),
        "list" => drop(fs::read_dir(target)?),
        "write" => fs::write(target, "changed")?,
        "flood" => (0..500).try_for_each(|number| fs::write(format!("{target}/{number}"), ""))?,
        "remove" => fs::remove_file(target)?,
        "chmod" => fs::set_permissions(target, Permissions::from_mode(0o777))?,
        "fchmod" => File::open(target)?.set_permissions(Permissions::from_mode(0o777))?,
        "backdate" => File::open(target)?.set_modified(UNIX_EPOCH)?,
        "hold" => drop(HELD.set(File::options().append(true).open(target)?)),
        "append" => HELD
            .get()
            .ok_or(io::ErrorKind::NotFound)?
            .write_all(b"more")?,
        "datagram" => drop(UdpSocket::bind("127.0.0.1:0")?.send_to(b"hello", address()?)?),
        "local-datagram" => drop(UnixDatagram::unbound()?.send_to(b"hello", target)?),
        "paired-datagram" => drop(UnixDatagram::pair()?.0.send_to(b"hello", target)?),
        "fast-open" => {
            let socket = socket(AddressFamily::INET, SocketType::STREAM, None)?;
            let flags = SendFlags::from_bits_retain(libc::MSG_FASTOPEN.cast_unsigned());
            sendto(socket, b"hello", flags, &address()?)?;
        }
        "listen" => drop(TcpListener::bind(address()?)?),
        "own-socket" => {
            let _listening = UnixListener::bind(target)?;
            UnixStream::connect(target)?;
        }
        "signal" => kill(process()?, Signal::SIGCONT)?,
        "trace" => ptrace::seize(process()?, ptrace::Options::empty())?,
        _ => {}
    }
    Ok("done".to_owned())
}

fn greeting(mut stream: impl Read) -> io::Result<String> {
    let mut text = String::new();
    stream.read_to_string(&mut text).map(|_| text)
}

fn shell(script: &str) -> io::Result<String> {
    let output = Command::new("/bin/sh").args(["-c", script]).output()?;
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
        false => Err(io::Error::other(String::from_utf8_lossy(&output.stderr))),
    }
}

/// Leaves a process outside the server's group, and gives its id.
fn detach() -> io::Result<String> {
    let mut sleeper = Command::new("sleep");
    sleeper.arg("300").process_group(0).stdin(Stdio::null());
    Ok(sleeper
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?
        .id()
        .to_string())
}
