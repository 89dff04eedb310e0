//! What a path leads to: a file, which is replaced, or a stream, which is only ever added to.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::real_path;

/// The number of links after which Linux too takes a chain for a loop.
const MOST_LINKS: usize = 40;

/// A device, a pipe, or a file that the shell opened for us, as with `/dev/stdout` and `/dev/fd/3`.
pub fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| {
        let is_opened = || own_output(&found).is_some() || descriptor(path).is_some();
        !found.is_dir() && (!found.is_file() || is_opened())
    })
}

pub fn open_stream(path: &Path) -> io::Result<File> {
    check_direction(path)?;
    // Our own descriptor shares its position with the shell, and works for a socket too.
    own_output(&fs::metadata(path)?).map_or_else(|| File::options().append(true).open(path), Ok)
}

/// Refuses a descriptor that the shell gave us to read, such as `/dev/stdin`: Linux would reopen it for writing.
pub(super) fn check_direction(path: &Path) -> io::Result<()> {
    match descriptor(path).map(fs::symlink_metadata) {
        Some(Ok(link)) if link.permissions().readonly() => {
            Err(io::ErrorKind::PermissionDenied.into())
        }
        _ => Ok(()),
    }
}

/// Whether two paths name one file, existing or to come, under any link. A device never counts: it may be named twice.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let has_one_name = || real_path(one).is_ok_and(|it| real_path(other).ok() == Some(it));
    match (fs::metadata(one), fs::metadata(other)) {
        (Ok(one), Ok(other)) => {
            one.is_file() && has_one_inode(&one, &other).unwrap_or_else(has_one_name)
        }
        (Err(_), Err(_)) => has_one_name(),
        _ => false,
    }
}

/// The path, then what each link leads to.
pub(super) fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS)
}

/// The entry of `/dev/fd` or of `/proc/PID/fd` that the path goes through.
fn descriptor(path: &Path) -> Option<PathBuf> {
    link_chain(path).find(|step| {
        let folder = step.parent().and_then(|it| fs::canonicalize(it).ok());
        folder.is_some_and(|it| {
            it.ends_with("fd") && (it.starts_with("/proc") || it == Path::new("/dev/fd"))
        })
    })
}

#[cfg(unix)]
fn own_output(file: &fs::Metadata) -> Option<File> {
    use std::os::fd::AsFd;

    let (stdout, stderr) = (io::stdout(), io::stderr());
    [stdout.as_fd(), stderr.as_fd()].into_iter().find_map(|it| {
        let own = File::from(it.try_clone_to_owned().ok()?);
        has_one_inode(file, &own.metadata().ok()?)?.then_some(own)
    })
}

#[cfg(unix)]
fn has_one_inode(one: &fs::Metadata, other: &fs::Metadata) -> Option<bool> {
    use std::os::unix::fs::MetadataExt;

    Some((one.dev(), one.ino()) == (other.dev(), other.ino()))
}

#[cfg(not(unix))]
fn own_output(_: &fs::Metadata) -> Option<File> {
    None
}

#[cfg(not(unix))]
fn has_one_inode(_: &fs::Metadata, _: &fs::Metadata) -> Option<bool> {
    None
}
