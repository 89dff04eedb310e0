//! The system calls at which a server is stopped for its observer, and where their arguments are.

use FileChange::{Mode, Owner, Times};
use Links::{Flags, Followed};
use Named::{At, Descriptor, Path};
use Watched::{Entry, HardLink, Metadata, Rename};

/// This call has the same number on every architecture, and is newer than some C libraries.
const FCHMODAT2: i64 = 452;

/// Which arguments name a file.
#[derive(Clone, Copy, Debug)]
pub enum Named {
    /// A path from the working folder.
    Path(usize),
    /// A folder's descriptor, then a path from it.
    At(usize),
    Descriptor,
}

#[derive(Clone, Copy, Debug)]
pub enum Watched {
    /// Opens a file. The number is the index of the argument that holds the flags.
    Open(Named, usize),
    /// `openat2`, whose flags are in a structure.
    OpenHow,
    Truncate,
    /// The call makes or removes this entry of a folder.
    Entry(Named),
    /// The old name, then the new one.
    Rename(Named, Named),
    /// The file, then its new name.
    HardLink(Named, Named),
    Metadata(Named, FileChange, Links),
    Exec(Named),
    Socket,
    Connect,
    SendTo,
    /// The destination address is in the call's first message header.
    SendMessage,
    Bind,
    Listen,
    Kill,
    Trace,
}

/// What a call changes, with the index of the first argument that gives the new value.
#[derive(Clone, Copy, Debug)]
pub enum FileChange {
    Mode(usize),
    Owner(usize),
    Times,
}

/// Whether a path that ends in a link means where that leads.
#[derive(Clone, Copy, Debug)]
pub enum Links {
    Followed,
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    Kept,
    /// A link is followed unless the argument at this index has `AT_SYMLINK_NOFOLLOW`.
    Flags(usize),
}

const EVERYWHERE: &[(i64, Watched)] = &[
    (libc::SYS_openat, Watched::Open(At(0), 2)),
    (libc::SYS_openat2, Watched::OpenHow),
    (libc::SYS_truncate, Watched::Truncate),
    (libc::SYS_mkdirat, Entry(At(0))),
    (libc::SYS_mknodat, Entry(At(0))),
    (libc::SYS_unlinkat, Entry(At(0))),
    (libc::SYS_symlinkat, Entry(At(1))),
    (libc::SYS_linkat, HardLink(At(0), At(2))),
    (libc::SYS_renameat2, Rename(At(0), At(2))),
    (libc::SYS_fchmod, Metadata(Descriptor, Mode(1), Followed)),
    (libc::SYS_fchmodat, Metadata(At(0), Mode(2), Followed)),
    (FCHMODAT2, Metadata(At(0), Mode(2), Flags(3))),
    (libc::SYS_fchown, Metadata(Descriptor, Owner(1), Followed)),
    (libc::SYS_fchownat, Metadata(At(0), Owner(2), Flags(4))),
    (libc::SYS_utimensat, Metadata(At(0), Times, Flags(3))),
    (libc::SYS_execve, Watched::Exec(Path(0))),
    (libc::SYS_execveat, Watched::Exec(At(0))),
    (libc::SYS_socket, Watched::Socket),
    (libc::SYS_connect, Watched::Connect),
    (libc::SYS_sendto, Watched::SendTo),
    (libc::SYS_sendmsg, Watched::SendMessage),
    (libc::SYS_sendmmsg, Watched::SendMessage),
    (libc::SYS_bind, Watched::Bind),
    (libc::SYS_listen, Watched::Listen),
    (libc::SYS_kill, Watched::Kill),
    (libc::SYS_ptrace, Watched::Trace),
];

#[cfg(target_arch = "x86_64")]
const OLDER: &[(i64, Watched)] = &[
    (libc::SYS_open, Watched::Open(Path(0), 1)),
    (libc::SYS_creat, Watched::Truncate),
    (libc::SYS_mkdir, Entry(Path(0))),
    (libc::SYS_mknod, Entry(Path(0))),
    (libc::SYS_rmdir, Entry(Path(0))),
    (libc::SYS_unlink, Entry(Path(0))),
    (libc::SYS_symlink, Entry(Path(1))),
    (libc::SYS_link, HardLink(Path(0), Path(1))),
    (libc::SYS_rename, Rename(Path(0), Path(1))),
    (libc::SYS_renameat, Rename(At(0), At(2))),
    (libc::SYS_chmod, Metadata(Path(0), Mode(1), Followed)),
    (libc::SYS_chown, Metadata(Path(0), Owner(1), Followed)),
    (libc::SYS_lchown, Metadata(Path(0), Owner(1), Links::Kept)),
    (libc::SYS_utime, Metadata(Path(0), Times, Followed)),
    (libc::SYS_utimes, Metadata(Path(0), Times, Followed)),
    (libc::SYS_futimesat, Metadata(At(0), Times, Followed)),
];

/// `renameat`, for which the libc crate has no constant on aarch64.
#[cfg(target_arch = "aarch64")]
const OLDER: &[(i64, Watched)] = &[(38, Rename(At(0), At(2)))];

pub fn watched() -> impl Iterator<Item = (i64, Watched)> {
    EVERYWHERE.iter().chain(OLDER).copied()
}
