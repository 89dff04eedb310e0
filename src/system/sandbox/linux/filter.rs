//! The seccomp filters: a system call that Landlock does not cover is refused, or stopped for the observer.
//! The first filter that matches decides. With no observer, a stopped call is refused.

use std::collections::BTreeMap;
use std::env::consts::ARCH;

use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, Error, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, apply_filter, sock_filter,
};

use super::syscalls::{self, Watched};

/// The bits of a socket's type that are not flags.
pub const SOCKET_TYPE: i32 = 0xf;
const SETXATTRAT: i64 = 463;
const REMOVEXATTRAT: i64 = 466;
const FILE_SETATTR: i64 = 469;
const FS_IOC_SETFLAGS: i32 = 0x4008_6602;
const FS_IOC_FSSETXATTR: i32 = 0x401c_5820;
const FS_IOC_ENABLE_VERITY: i32 = 0x4080_6685;

/// Calls that are always refused.
/// Keys, shared memory and queues belong to the whole account, and the others reach into the kernel.
const FORBIDDEN: &[i64] = &[
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_userfaultfd,
    libc::SYS_syslog,
    libc::SYS_setns,
    FILE_SETATTR,
];
/// These calls hide their arguments from a filter, so they seem absent. Libraries fall back when a kernel lacks them.
const ABSENT: &[i64] = &[libc::SYS_clone3, libc::SYS_io_uring_setup];
/// Extended attributes are reported as unsupported, since one can be an access control list.
const UNSUPPORTED: &[i64] = &[
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    SETXATTRAT,
    REMOVEXATTRAT,
];

/// An argument's place, and how it compares with a value.
type ArgumentTest = (u8, SeccompCmpOp, i32);
/// A call matches where all the tests of any one list hold, or always if there is no list.
type Matches = Vec<(i64, Vec<Vec<ArgumentTest>>)>;

/// Filters this thread and all that it starts.
pub fn install() -> Result<(), Error> {
    let always = |calls: &[i64]| {
        calls
            .iter()
            .map(|call| (*call, Vec::new()))
            .collect::<Matches>()
    };
    let fails = |errno: i32| SeccompAction::Errno(errno.cast_unsigned());
    // The observer cannot read a process that is not dumpable, so this call is skipped and reported as a success.
    let hiding = vec![(libc::SYS_prctl, vec![vec![(0, Eq, libc::PR_SET_DUMPABLE)]])];
    let filters = [
        (
            fails(libc::EPERM),
            [always(FORBIDDEN), forbidden_uses()].concat(),
        ),
        (fails(libc::ENOSYS), always(ABSENT)),
        (fails(libc::EOPNOTSUPP), always(UNSUPPORTED)),
        (fails(0), hiding),
        (SeccompAction::Trace(0), watched()),
    ];
    // Installing a filter is slow, so all are joined into one: where one would allow a call, the next begins.
    let mut whole = no_other_numbering();
    for (action, matches) in filters {
        let program = compile(matches, action)?;
        let steps_left = (0..program.len() as u32).rev();
        whole.extend(
            program
                .into_iter()
                .zip(steps_left)
                .map(|(it, left)| match it == allow() {
                    true => step(libc::BPF_JMP | libc::BPF_JA, left, 0),
                    false => it,
                }),
        );
    }
    whole.push(allow());
    apply_filter(&whole)
}

fn forbidden_uses() -> Matches {
    let has = |place, flag: i32| vec![(place, MaskedEq(flag.cast_unsigned().into()), flag)];
    let of_type = |kind| (1, MaskedEq(SOCKET_TYPE.cast_unsigned().into()), kind);
    let of_family = |family| (0, Eq, family);
    // A local datagram socket can send to any daemon, with no `connect` to stop at.
    let local = |kind| vec![of_family(libc::AF_UNIX), of_type(kind)];
    let families = [
        libc::AF_UNIX,
        libc::AF_INET,
        libc::AF_INET6,
        libc::AF_NETLINK,
    ];
    let mut sockets = vec![
        families.map(|family| (0, Ne, family)).into(),
        local(libc::SOCK_DGRAM),
        local(libc::SOCK_RAW),
        vec![of_family(libc::AF_NETLINK), (2, Ne, libc::NETLINK_ROUTE)],
    ];
    let pairs = vec![
        vec![(0, Ne, libc::AF_UNIX)],
        local(libc::SOCK_DGRAM),
        local(libc::SOCK_RAW),
    ];
    for family in [libc::AF_INET, libc::AF_INET6] {
        let others = [libc::SOCK_RAW, libc::SOCK_SEQPACKET, libc::SOCK_RDM];
        sockets.extend(others.map(|kind| vec![of_family(family), of_type(kind)]));
        let protocols = [0, libc::IPPROTO_TCP, libc::IPPROTO_UDP].map(|it| (2, Ne, it));
        sockets.push([of_family(family)].into_iter().chain(protocols).collect());
    }
    let typing = [libc::TIOCSTI as i32, libc::TIOCLINUX as i32];
    let requests =
        typing
            .into_iter()
            .chain([FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR, FS_IOC_ENABLE_VERITY]);
    vec![
        (libc::SYS_socket, sockets),
        (libc::SYS_socketpair, pairs),
        // `MSG_FASTOPEN` opens a connection without a call to `connect`.
        (libc::SYS_sendto, vec![has(3, libc::MSG_FASTOPEN)]),
        (libc::SYS_sendmsg, vec![has(2, libc::MSG_FASTOPEN)]),
        (libc::SYS_sendmmsg, vec![has(3, libc::MSG_FASTOPEN)]),
        (
            libc::SYS_ioctl,
            requests.map(|it| vec![(1, Eq, it)]).collect(),
        ),
        (
            libc::SYS_clone,
            vec![has(0, libc::CLONE_UNTRACED), has(0, libc::CLONE_NEWUSER)],
        ),
        (libc::SYS_unshare, vec![has(0, libc::CLONE_NEWUSER)]),
        // A seccomp listener of the server's own would answer in the observer's place.
        (
            libc::SYS_seccomp,
            vec![has(1, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER as i32)],
        ),
        // A limit on another process can kill it.
        (libc::SYS_prlimit64, vec![vec![(0, Ne, 0)]]),
    ]
}

fn watched() -> Matches {
    let when = |watched| match watched {
        Watched::Socket => [libc::AF_INET, libc::AF_INET6]
            .map(|it| vec![(0, Eq, it)])
            .into(),
        Watched::SendTo => vec![vec![(5, Ne, 0)]],
        Watched::Kill => vec![vec![(1, Ne, 0)]],
        _ => Vec::new(),
    };
    syscalls::watched()
        .map(|(call, watched)| (call, when(watched)))
        .collect()
}

fn compile(matches: Matches, action: SeccompAction) -> Result<BpfProgram, Error> {
    // The kernel reads each of these arguments as 32 bits, whatever the rest holds.
    let condition = |(place, comparison, value): ArgumentTest| {
        SeccompCondition::new(
            place,
            SeccompCmpArgLen::Dword,
            comparison,
            value.cast_unsigned().into(),
        )
    };
    let rule = |tests: Vec<ArgumentTest>| {
        SeccompRule::new(tests.into_iter().map(condition).collect::<Result<_, _>>()?)
    };
    let mut rules = BTreeMap::new();
    for (call, lists) in matches {
        rules.insert(call, lists.into_iter().map(rule).collect::<Result<_, _>>()?);
    }
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, action, ARCH.try_into()?)?;
    Ok(filter.try_into()?)
}

/// x32 programs name the same calls by other numbers, which the compiled filters would let through.
fn no_other_numbering() -> BpfProgram {
    const X32: u32 = 0x4000_0000;
    vec![
        step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0),
        step(libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K, X32, 1),
        step(
            libc::BPF_RET,
            libc::SECCOMP_RET_ERRNO | libc::ENOSYS.cast_unsigned(),
            0,
        ),
    ]
}

fn allow() -> sock_filter {
    step(libc::BPF_RET, libc::SECCOMP_RET_ALLOW, 0)
}

/// A comparison that fails skips `otherwise` steps.
fn step(code: u32, k: u32, otherwise: u8) -> sock_filter {
    sock_filter {
        code: code as u16,
        jt: 0,
        jf: otherwise,
        k,
    }
}
