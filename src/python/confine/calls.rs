//! The seccomp filters, which block the system calls that could get around Landlock.

use std::collections::BTreeMap;
use std::error::Error;
use std::mem::offset_of;

use libc::{c_long, seccomp_data};
use seccompiler::SeccompCmpArgLen::Dword;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCondition, SeccompFilter, SeccompRule, apply_filter,
    sock_filter,
};

/// A test of one argument of a call: its index, the comparison, and the value to compare with.
type Condition = (u8, SeccompCmpOp, u64);
/// A call is caught if any of its conditions holds, or always if it has none.
type Calls = Vec<(c_long, Vec<Condition>)>;

// These have the same numbers on every processor, but libc does not have them for all.
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
/// The C library's `setsid` makes its system call within this distance of its start.
const FUNCTION_BYTES: u32 = 64;

/// Applies the filters to this thread. Local sockets are allowed if Landlock confines them.
pub fn restrict(allows_local_sockets: bool) -> Result<(), Box<dyn Error>> {
    apply_filter(&without_x32())?;
    apply_filter(&one_session())?;
    apply_filter(&filter(refused(allows_local_sockets), libc::EPERM)?)?;
    Ok(apply_filter(&filter(ignored(), 0)?)?)
}

/// The calls that fail with an error: those that reach the network or someone else's process.
fn refused(allows_local_sockets: bool) -> Calls {
    let always = [
        libc::SYS_io_uring_setup,
        libc::SYS_ptrace,
        libc::SYS_process_vm_readv,
        libc::SYS_process_vm_writev,
        libc::SYS_pidfd_getfd,
        libc::SYS_add_key,
        libc::SYS_keyctl,
        libc::SYS_request_key,
        libc::SYS_mq_open,
        libc::SYS_msgget,
        libc::SYS_msgrcv,
        libc::SYS_msgsnd,
        libc::SYS_semget,
        libc::SYS_shmat,
        libc::SYS_shmget,
        libc::SYS_truncate,
    ];
    let on_another_process =
        [libc::SYS_prlimit64, libc::SYS_sched_setattr, libc::SYS_sched_setscheduler];
    let mut calls: Calls = always.map(|call| (call, vec![])).into();
    calls.extend(on_another_process.map(|call| (call, vec![(0, Ne, 0)])));
    calls.push((libc::SYS_kill, vec![(0, Eq, u32::MAX.into())])); // Every process at once.
    if allows_local_sockets {
        calls.push((libc::SYS_socket, vec![(0, Ne, libc::AF_UNIX as u64)]));
    } else {
        // A datagram socket from `socketpair` could still send to any other local socket.
        let datagrams = libc::SOCK_DGRAM as u64;
        calls.push((libc::SYS_socketpair, vec![(1, MaskedEq(datagrams), datagrams)]));
        calls.push((libc::SYS_socket, vec![]));
    }
    calls
}

/// The calls that do nothing but report success. Honest programs make them, so they must not fail.
/// But they could change someone else's file, or let a process leave its processor core.
fn ignored() -> Calls {
    let mut always = vec![
        libc::SYS_fchown,
        libc::SYS_fchownat,
        libc::SYS_utimensat,
        libc::SYS_setxattr,
        libc::SYS_lsetxattr,
        libc::SYS_fsetxattr,
        SETXATTRAT,
        libc::SYS_removexattr,
        libc::SYS_lremovexattr,
        libc::SYS_fremovexattr,
        REMOVEXATTRAT,
        libc::SYS_sched_setaffinity,
        libc::SYS_setpriority,
    ];
    let mut modes = vec![(libc::SYS_fchmod, 1), (libc::SYS_fchmodat, 2), (FCHMODAT2, 2)];
    #[cfg(target_arch = "x86_64")]
    let (older, older_modes) = (
        [libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes, libc::SYS_futimesat],
        [(libc::SYS_chmod, 1)],
    );
    #[cfg(not(target_arch = "x86_64"))]
    let (older, older_modes): ([c_long; 0], [(c_long, u8); 0]) = ([], []);
    always.extend(older);
    modes.extend(older_modes);
    let always = always.into_iter().map(|call| (call, vec![]));
    always.chain(modes.into_iter().map(|(call, place)| (call, harmful_mode(place)))).collect()
}

/// The modes that `chmod` may not set: any that lacks one of the owner's rights, or has the setuid
/// or setgid bit. Other modes are allowed, because a linker must make its output runnable.
fn harmful_mode(place: u8) -> Vec<Condition> {
    let lacking = [0o400, 0o200, 0o100].map(|bit| (place, MaskedEq(bit), 0));
    let having = [0o4000, 0o2000].map(|bit| (place, MaskedEq(bit), bit));
    lacking.into_iter().chain(having).collect()
}

fn filter(calls: Calls, errno: i32) -> Result<BpfProgram, Box<dyn Error>> {
    let mut rules = BTreeMap::new();
    for (call, conditions) in calls {
        let own = conditions.into_iter().map(|(place, compared, value)| {
            SeccompRule::new(vec![SeccompCondition::new(place, Dword, compared, value)?])
        });
        rules.insert(call, own.collect::<Result<_, _>>()?);
    }
    let (caught, processor) = (SeccompAction::Errno(errno as u32), std::env::consts::ARCH);
    Ok(SeccompFilter::new(rules, SeccompAction::Allow, caught, processor.try_into()?)?
        .try_into()?)
}

/// Blocks the x32 calls. On x86-64, these give most calls a second, much larger number, which would
/// get past the lists above.
fn without_x32() -> BpfProgram {
    vec![
        load(offset_of!(seccomp_data, nr)),
        unless(libc::BPF_JGE, 1 << 30, Skip(1)),
        answer(libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32),
        answer(libc::SECCOMP_RET_ALLOW),
    ]
}

/// Makes `setsid` do nothing, because we find a program's processes by their session.
///
/// Our own call, which begins the session, must still work. We make it before `exec`, so the filter
/// knows it by its address: it comes from our own copy of the C library's function.
fn one_session() -> BpfProgram {
    let (ours, caller) =
        (libc::setsid as *const () as u64, offset_of!(seccomp_data, instruction_pointer));
    vec![
        load(offset_of!(seccomp_data, nr)),
        unless(libc::BPF_JEQ, libc::SYS_setsid as u32, Skip(5)),
        load(caller + 4),
        unless(libc::BPF_JEQ, (ours >> 32) as u32, Skip(4)),
        load(caller),
        step(libc::BPF_ALU | libc::BPF_SUB | libc::BPF_K, ours as u32),
        sock_filter { jt: 1, ..step(libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K, FUNCTION_BYTES) },
        answer(libc::SECCOMP_RET_ALLOW),
        answer(libc::SECCOMP_RET_ERRNO),
    ]
}

/// How many steps of a filter to jump over when a test fails.
struct Skip(u8);

fn step(code: u32, k: u32) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: 0, k }
}

fn load(offset: usize) -> sock_filter {
    step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, offset as u32)
}

fn unless(comparison: u32, value: u32, Skip(jf): Skip) -> sock_filter {
    sock_filter { jf, ..step(libc::BPF_JMP | comparison | libc::BPF_K, value) }
}

fn answer(action: u32) -> sock_filter {
    step(libc::BPF_RET | libc::BPF_K, action)
}
