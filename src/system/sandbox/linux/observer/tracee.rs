//! A stopped thread of the server: its registers, its memory and its descriptors.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, IoSliceMut};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use nix::sys::ptrace;
use nix::sys::uio::{RemoteIoVec, process_vm_readv};
use nix::unistd::Pid;
use rustix::process::{PidfdFlags, PidfdGetfdFlags, pidfd_getfd, pidfd_open};

use super::super::syscalls::Named;

const PAGE: u64 = 4096;
/// Most paths are shorter, and are read in one go.
const FIRST_READ: u64 = 256;

pub type SyscallArguments = [u64; 6];

#[derive(Clone, Copy, Debug)]
pub struct Tracee(pub Pid);

pub struct Syscall {
    pub number: i64,
    pub arguments: SyscallArguments,
    /// Meaningful only once the call has ended.
    pub result: i64,
}

/// A file that is kept open, so that a later change to a link cannot swap it for another.
pub struct HeldFile {
    file: File,
    pub path: PathBuf,
}

impl Tracee {
    #[cfg(target_arch = "x86_64")]
    pub fn syscall(self) -> nix::Result<Syscall> {
        let it = ptrace::getregs(self.0)?;
        Ok(Syscall {
            // The kernel and the filter read only the low 32 bits of the number.
            number: i64::from(it.orig_rax as i32),
            arguments: [it.rdi, it.rsi, it.rdx, it.r10, it.r8, it.r9],
            result: it.rax.cast_signed(),
        })
    }

    #[cfg(target_arch = "x86_64")]
    pub fn rewrite(self, arguments: SyscallArguments, result: Option<i64>) -> nix::Result<()> {
        let mut it = ptrace::getregs(self.0)?;
        [it.rdi, it.rsi, it.rdx, it.r10, it.r8, it.r9] = arguments;
        it.rax = result.map_or(it.rax, i64::cast_unsigned);
        ptrace::setregs(self.0, it)
    }

    #[cfg(target_arch = "aarch64")]
    pub fn syscall(self) -> nix::Result<Syscall> {
        let it = ptrace::getregs(self.0)?.regs;
        Ok(Syscall {
            number: i64::from(it[8] as i32),
            arguments: [it[0], it[1], it[2], it[3], it[4], it[5]],
            result: it[0].cast_signed(),
        })
    }

    #[cfg(target_arch = "aarch64")]
    pub fn rewrite(self, arguments: SyscallArguments, result: Option<i64>) -> nix::Result<()> {
        let mut it = ptrace::getregs(self.0)?;
        it.regs[..6].copy_from_slice(&arguments);
        it.regs[0] = result.map_or(it.regs[0], i64::cast_unsigned);
        ptrace::setregs(self.0, it)
    }

    pub fn bytes(self, address: u64, length: usize) -> Option<Vec<u8>> {
        let mut bytes = vec![0; length];
        let remote = RemoteIoVec {
            base: address as usize,
            len: length,
        };
        let read = process_vm_readv(self.0, &mut [IoSliceMut::new(&mut bytes)], &[remote]);
        (read == Ok(length)).then_some(bytes)
    }

    /// The first members of a structure.
    pub fn words<const COUNT: usize>(self, address: u64) -> Option<[u64; COUNT]> {
        let bytes = self.bytes(address, COUNT * size_of::<u64>())?;
        let words = bytes.as_chunks().0.iter().map(|it| u64::from_ne_bytes(*it));
        words.collect::<Vec<_>>().try_into().ok()
    }

    /// Reads no further than a page at a time, since the next may not be there.
    fn text(self, mut address: u64) -> Option<PathBuf> {
        let mut text = Vec::new();
        while text.len() < libc::PATH_MAX as usize {
            let most = if text.is_empty() { FIRST_READ } else { PAGE };
            let length = most.min(PAGE - address % PAGE);
            let bytes = self.bytes(address, length as usize)?;
            let end = memchr::memchr(0, &bytes);
            text.extend(&bytes[..end.unwrap_or(bytes.len())]);
            if end.is_some() {
                return Some(OsString::from_vec(text).into());
            }
            address = address.checked_add(length)?;
        }
        None
    }

    pub fn entry(self, name: &str) -> PathBuf {
        format!("/proc/{}/{name}", self.0).into()
    }

    /// The name of the thread's process.
    pub fn name(self) -> String {
        let status = fs::read_to_string(self.entry("status")).unwrap_or_default();
        let process = status.lines().find_map(|it| it.strip_prefix("Tgid:"));
        let name =
            process.and_then(|it| fs::read_to_string(format!("/proc/{}/comm", it.trim())).ok());
        name.unwrap_or_default()
    }

    /// A path that leads us to the file that the call names.
    pub fn named(self, arguments: &SyscallArguments, named: Named) -> Option<PathBuf> {
        let descriptor = |place: usize| match arguments[place] as i32 {
            libc::AT_FDCWD => self.entry("cwd"),
            number => self.entry(&format!("fd/{number}")),
        };
        Some(match named {
            Named::Descriptor => descriptor(0),
            Named::At(place) if arguments[place + 1] == 0 => descriptor(place),
            Named::At(place) => self.join(descriptor(place), &self.text(arguments[place + 1])?),
            Named::Path(place) => self.join(self.entry("cwd"), &self.text(arguments[place])?),
        })
    }

    pub fn join(self, folder: PathBuf, path: &Path) -> PathBuf {
        let own = [
            ("/proc/self", ""),
            ("/proc/thread-self", ""),
            ("/dev/fd", "fd"),
        ];
        let own = own.into_iter().find_map(|(start, entry)| {
            Some(self.entry(entry).join(path.strip_prefix(start).ok()?))
        });
        match own {
            Some(own) => own,
            None if path.as_os_str().is_empty() => folder,
            None => folder.join(path),
        }
    }

    /// Our own copy of one of the thread's descriptors.
    pub fn borrow(self, descriptor: u64) -> io::Result<OwnedFd> {
        const OF_A_THREAD: PidfdFlags = PidfdFlags::from_bits_retain(libc::O_EXCL.cast_unsigned());
        let pid = rustix::process::Pid::from_raw(self.0.as_raw()).ok_or(io::ErrorKind::NotFound)?;
        Ok(pidfd_getfd(
            pidfd_open(pid, OF_A_THREAD)?,
            descriptor as i32,
            PidfdGetfdFlags::empty(),
        )?)
    }
}

impl HeldFile {
    pub fn open(path: &Path, follows_link: bool) -> io::Result<Self> {
        let flags = libc::O_PATH | if follows_link { 0 } else { libc::O_NOFOLLOW };
        let file = File::options().read(true).custom_flags(flags).open(path)?;
        let path = fs::read_link(format!("/proc/self/fd/{}", file.as_raw_fd()))?;
        Ok(Self { file, path })
    }

    /// A path that leads to this very file.
    pub fn handle(&self) -> PathBuf {
        format!("/proc/self/fd/{}", self.file.as_raw_fd()).into()
    }

    pub fn is_link(&self) -> bool {
        self.file.metadata().is_ok_and(|it| it.is_symlink())
    }
}

/// Where a path leads, with links followed as far as it exists, and whether all of it does.
pub fn locate(path: &Path, follows_link: bool) -> Option<(PathBuf, bool)> {
    if let Ok(held) = HeldFile::open(path, follows_link) {
        return Some((held.path, true));
    }
    let mut folders = path.ancestors().skip(1);
    folders.find_map(|folder| {
        let held = HeldFile::open(folder, true).ok()?;
        Some((held.path.join(path.strip_prefix(folder).ok()?), false))
    })
}
