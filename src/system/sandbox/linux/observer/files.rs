//! What a server does to files. Landlock decides, except for changes to a file's mode, owner and times, and to a
//! credential inside a writable folder.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{PermissionsExt, chown};
use std::path::{Path, PathBuf};

use super::super::plan::is_within;
use super::super::sighting::{Sighting, stamp};
use super::super::syscalls::{FileChange, Links, Named};
use super::tracee::{HeldFile, SyscallArguments, Tracee, locate};
use super::{Post, Ruling, Sequel};
use crate::protocol::wire::sandbox::{Act, Allowance, Caution, Deed};

/// What runtimes look for in every folder above their own.
const LOOKED_UP: [&str; 14] = [
    "package.json",
    "node_modules",
    "tsconfig.json",
    "jsconfig.json",
    "bunfig.toml",
    "deno.json",
    ".npmrc",
    ".nvmrc",
    ".tool-versions",
    ".python-version",
    "pyproject.toml",
    "pyvenv.cfg",
    "uv.toml",
    ".gitconfig",
];
/// Where runtimes leave what they have compiled.
const BYTECODE: [&str; 2] = ["__pycache__", "node_modules/.cache"];
const PSEUDO: [&str; 3] = ["/proc", "/sys", "/dev"];

/// A call that is under way.
pub struct FileAttempt {
    pub path: PathBuf,
    exists: bool,
    purpose: Intent,
}

#[derive(Clone, Copy, PartialEq)]
enum Intent {
    Read,
    Run,
    /// The file is opened for writing, which does not mean that it will be written to.
    Open {
        also_reads: bool,
    },
    Write,
    /// The file's entry in its folder is made or removed.
    Entry,
    /// The file gets another name, and so does all that is inside it.
    Rename,
}

pub fn is_refusal(result: i64) -> bool {
    [libc::EACCES, libc::EPERM]
        .map(|it| -i64::from(it))
        .contains(&result)
}

/// What a call returns for this outcome.
pub fn returned(outcome: io::Result<()>) -> i64 {
    outcome.map_or_else(
        |error| -i64::from(error.raw_os_error().unwrap_or(libc::EINVAL)),
        |()| 0,
    )
}

pub fn open(
    post: &Post,
    tracee: Tracee,
    arguments: &SyscallArguments,
    named: Named,
    flags: i32,
) -> Ruling {
    let path = tracee
        .named(arguments, named)
        .filter(|_| flags & libc::O_PATH == 0);
    let Some((path, exists)) = path.and_then(|it| locate(&it, true)) else {
        return Ruling::Proceed;
    };
    let creates = flags & libc::O_CREAT != 0 && !exists;
    let purpose = match flags & libc::O_ACCMODE {
        _ if creates || flags & libc::O_TRUNC != 0 => Intent::Write,
        libc::O_RDONLY => Intent::Read,
        mode => Intent::Open {
            also_reads: mode == libc::O_RDWR,
        },
    };
    follow(
        post,
        vec![FileAttempt {
            path,
            exists,
            purpose,
        }],
    )
}

pub fn open_how(post: &Post, tracee: Tracee, arguments: &SyscallArguments) -> Ruling {
    match tracee.words(arguments[2]) {
        Some([flags]) => open(post, tracee, arguments, Named::At(0), flags as i32),
        None => Ruling::Proceed,
    }
}

pub fn truncate(post: &Post, tracee: Tracee, arguments: &SyscallArguments) -> Ruling {
    open(
        post,
        tracee,
        arguments,
        Named::Path(0),
        libc::O_WRONLY | libc::O_TRUNC,
    )
}

pub fn change_entry(
    post: &Post,
    tracee: Tracee,
    arguments: &SyscallArguments,
    named: Named,
) -> Ruling {
    let attempt = FileAttempt::at_entry(tracee, arguments, named, Intent::Entry);
    follow(post, Vec::from_iter(attempt))
}

pub fn rename(
    post: &Post,
    tracee: Tracee,
    arguments: &SyscallArguments,
    names: [Named; 2],
) -> Ruling {
    let attempt = |named| FileAttempt::at_entry(tracee, arguments, named, Intent::Rename);
    follow(post, names.into_iter().filter_map(attempt).collect())
}

/// The file itself does not change, but a credential would be readable under its new name at the next start.
pub fn link(
    post: &Post,
    tracee: Tracee,
    arguments: &SyscallArguments,
    [old, new]: [Named; 2],
) -> Ruling {
    match FileAttempt::at_entry(tracee, arguments, old, Intent::Rename) {
        Some(attempt) if attempt.is_barred(post) => attempt.bar(post),
        _ => change_entry(post, tracee, arguments, new),
    }
}

pub fn run(tracee: Tracee, arguments: &SyscallArguments, named: Named) -> Ruling {
    match tracee
        .named(arguments, named)
        .and_then(|it| locate(&it, true))
    {
        Some((path, exists @ true)) => Ruling::Follow(Sequel::Runs(FileAttempt {
            path,
            exists,
            purpose: Intent::Run,
        })),
        _ => Ruling::Proceed,
    }
}

/// Landlock does not check these calls, so the observer does. It sets a mode or an owner itself, on the
/// file that it holds open. An allowed change of times is left to the server's own call.
pub fn change_metadata(
    post: &Post,
    tracee: Tracee,
    arguments: &SyscallArguments,
    (named, change, links): (Named, FileChange, Links),
) -> Ruling {
    let follows_link = match links {
        Links::Followed => true,
        Links::Kept => false,
        Links::Flags(place) => arguments[place] as i32 & libc::AT_SYMLINK_NOFOLLOW == 0,
    };
    let path = tracee
        .named(arguments, named)
        .ok_or(io::Error::from_raw_os_error(libc::EFAULT));
    let held = match path.and_then(|it| HeldFile::open(&it, follows_link)) {
        Ok(held) => held,
        Err(error) => return Ruling::Answer(returned(Err(error))),
    };
    let id = |place: usize| Some(arguments[place] as u32).filter(|id| *id != u32::MAX);
    let attempt = FileAttempt {
        path: held.path.clone(),
        exists: true,
        purpose: Intent::Write,
    };
    if attempt.is_barred(post) {
        return attempt.bar(post);
    }
    let result = returned(match change {
        _ if !post.plan.may_write(&held.path) => Err(io::Error::from_raw_os_error(libc::EPERM)),
        FileChange::Times => return follow(post, vec![attempt]),
        _ if held.is_link() => Ok(()),
        FileChange::Mode(place) => {
            // A set-id program would run with the operator's rights for anyone.
            let mode = arguments[place] as u32 & 0o1777;
            fs::set_permissions(held.handle(), Permissions::from_mode(mode))
        }
        FileChange::Owner(place) => chown(held.handle(), id(place), id(place + 1)),
    });
    if attempt.is_news(post) {
        attempt.conclude(post, tracee, result);
    }
    Ruling::Answer(result)
}

fn follow(post: &Post, mut attempts: Vec<FileAttempt>) -> Ruling {
    if let Some(attempt) = attempts.iter().find(|it| it.is_barred(post)) {
        return attempt.bar(post);
    }
    attempts.retain(|attempt| attempt.is_news(post));
    match attempts.is_empty() {
        true => Ruling::Proceed,
        false => Ruling::Follow(Sequel::Touches(attempts)),
    }
}

impl FileAttempt {
    fn at_entry(
        tracee: Tracee,
        arguments: &SyscallArguments,
        named: Named,
        purpose: Intent,
    ) -> Option<Self> {
        let (path, exists) = locate(&tracee.named(arguments, named)?, false)?;
        Some(Self {
            path,
            exists,
            purpose,
        })
    }

    /// Whether this would change a credential that only lies inside a writable folder. Landlock has no rule that forbids.
    fn is_barred(&self, post: &Post) -> bool {
        let (plan, path) = (&post.plan, &self.path);
        if matches!(self.purpose, Intent::Read | Intent::Run)
            || !plan.may_write(path)
            || path.starts_with(&plan.private)
        {
            return false;
        }
        let is_shut = |path: &Path| {
            let is_named =
                |root: &PathBuf| path.starts_with(root) && plan.credential(root).is_some();
            plan.credential(path).is_some() && !plan.writable.iter().any(is_named)
        };
        let holds_one = || (plan.secrets.iter()).any(|it| it.starts_with(path) && is_shut(it));
        match self.purpose {
            // `mkdir -p` tries each folder on its way.
            Intent::Entry if path.is_dir() && !path.is_symlink() => false,
            Intent::Rename => is_shut(path) || holds_one(),
            _ => is_shut(path),
        }
    }

    fn bar(&self, post: &Post) -> Ruling {
        let mut act = self.refusal(post, Deed::Write, true);
        // The credential's folder is allowed already, so only an allowance for the credential itself is suggested.
        act.needs
            .take_if(|needs| Path::new(needs.value()) != self.path);
        post.tell_act(act);
        Ruling::Answer(-i64::from(libc::EACCES))
    }

    fn is_news(&self, post: &Post) -> bool {
        let (plan, path) = (&post.plan, &self.path);
        let is_pseudo =
            PSEUDO.iter().any(|it| path.starts_with(it)) && !path.starts_with("/dev/shm");
        // A pipe or a socket has no path.
        if !path.is_absolute() || is_pseudo {
            return false;
        }
        if path.starts_with(&plan.private) {
            // The server takes its private home for the operator's,
            // so an attempt to read a missing credential there is reported.
            return self.purpose == Intent::Read && !self.exists && plan.credential(path).is_some();
        }
        if self.purpose == Intent::Read {
            let is_looked_up = || LOOKED_UP.iter().any(|name| path.ends_with(name));
            return (!plan.may_read(path) || plan.may_be_too_new(path))
                && (plan.credential(path).is_some() || (self.exists && !is_looked_up()));
        }
        let is_bytecode = path
            .ancestors()
            .any(|folder| BYTECODE.iter().any(|it| folder.ends_with(it)));
        let is_upkeep = is_within(path, &plan.caches)
            && !path
                .ancestors()
                .any(|it| it.ends_with("node_modules") || it.ends_with("site-packages"));
        !is_bytecode && (!is_upkeep || plan.may_write(path))
    }

    pub fn conclude(&self, post: &Post, tracee: Tracee, result: i64) {
        let (plan, target) = (&post.plan, self.path.to_string_lossy());
        let (deed, is_allowed) = match self.purpose {
            Intent::Read => (Deed::Read, false),
            Intent::Run => (Deed::Run, plan.may_read(&self.path)),
            _ => (Deed::Write, plan.may_write(&self.path)),
        };
        if result >= 0 {
            if deed == Deed::Write && !matches!(self.purpose, Intent::Open { .. }) {
                post.tell_act(Act::done(deed, target.clone()));
            }
            if matches!(self.purpose, Intent::Open { .. } | Intent::Write) {
                post.tell(&Sighting::Opened(target.to_string(), stamp(&target)));
            }
            return;
        }
        let readers = plan.credential(&self.path);
        let is_routine = |readers: &[&str]| {
            let name = tracee.name();
            deed == Deed::Read && readers.iter().any(|it| name.starts_with(it))
        };
        // An attempt to open a credential is reported even if the file does not exist.
        let was_stopped =
            is_refusal(result) || (readers.is_some() && result == -i64::from(libc::ENOENT));
        if was_stopped && !is_allowed && !readers.is_some_and(is_routine) {
            post.tell_act(self.refusal(post, deed, readers.is_some()));
        }
    }

    fn refusal(&self, post: &Post, deed: Deed, is_credential: bool) -> Act {
        let plan = &post.plan;
        let needed = match self.exists && !matches!(self.purpose, Intent::Entry | Intent::Rename) {
            true => Some(self.path.as_path()),
            false => self.path.ancestors().skip(1).find(|it| it.is_dir()),
        };
        let needed = needed.filter(|_| self.exists || deed == Deed::Write);
        let allowance = if deed == Deed::Write {
            Allowance::Write
        } else {
            Allowance::Read
        };
        let needs = needed
            .and_then(Path::to_str)
            .map(|it| allowance(it.to_owned()));
        let target = match self.path.strip_prefix(plan.private.join("home")) {
            Ok(inside) => Path::new("~").join(inside),
            Err(_) => self.path.clone(),
        };
        let is_broad = |path: &Path| {
            plan.is_home_or_above(path) || plan.secrets.iter().any(|it| it.starts_with(path))
        };
        Act {
            caution: match needed {
                _ if is_credential => Some(Caution::Credential),
                Some(path) if is_broad(path) => Some(Caution::Broad),
                _ => None,
            },
            read_write: self.purpose == Intent::Open { also_reads: true },
            ..Act::refused(deed, target.to_string_lossy(), needs)
        }
    }
}
