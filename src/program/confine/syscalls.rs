//! Which system calls go through. A refused one fails with `EPERM`, so the program can say so.

use std::collections::BTreeMap;

use libc::*;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

/// For each call, the cases in which it matches. With none, it always does.
type Rules = BTreeMap<i64, Vec<SeccompRule>>;

const REFUSE: SeccompAction = SeccompAction::Errno(EPERM as u32);
const NAMING_ITSELF: [c_int; 2] = [PR_SET_NAME, PR_GET_NAME];

/// All that a program may call with any arguments.
#[rustfmt::skip]
const PROGRAM_ALLOWED: &[c_long] = &[
    // Descriptors that it holds.
    SYS_read, SYS_readv, SYS_pread64, SYS_write, SYS_writev, SYS_pwrite64, SYS_lseek, SYS_close,
    SYS_dup, SYS_dup3, SYS_ppoll, SYS_fstat, SYS_ftruncate, SYS_fsync, SYS_fdatasync,
    SYS_getdents64,
    // Paths. Landlock decides on `execve` and `unlinkat`; the others only show metadata.
    SYS_execve, SYS_unlinkat, SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getcwd,
    // Its memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect,
    // Its threads. Another filter turns `clone3` away.
    SYS_futex, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_sched_yield,
    SYS_sched_getaffinity, SYS_clone3, SYS_exit, SYS_exit_group,
    // Its signal handlers.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_restart_syscall,
    // Time, chance and facts about itself.
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_nanosleep, SYS_clock_nanosleep,
    SYS_times, SYS_getrusage, SYS_getrandom, SYS_getpid, SYS_gettid, SYS_getuid, SYS_geteuid,
    SYS_getgid, SYS_getegid, SYS_uname, SYS_sysinfo,
];

/// What `launch` calls to set a program up. The program itself may not.
const SETTING_UP: &[c_long] =
    &[SYS_close_range, SYS_chdir, SYS_setpgid, SYS_landlock_restrict_self, SYS_seccomp];

/// Stands for the program's process id, which is not known until it exists. No id is this large.
const OWN_ID: u32 = 0x7fff_1d1d;

/// A compiler runs none of the admin's code and varies by version, so it has a list of refusals.
#[rustfmt::skip]
const COMPILER_REFUSED: &[c_long] = &[
    // The network. rustc needs `socketpair` to start the linker.
    SYS_socket, SYS_connect, SYS_bind,
    // A ring performs calls that no filter sees.
    SYS_io_uring_setup,
    // Changes to files that Landlock does not cover, or not in every version.
    SYS_fchmod, SYS_fchmodat, FCHMODAT2, SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_truncate,
    SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr,
    SYS_fremovexattr,
    // Other processes.
    SYS_kill, SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_pidfd_send_signal,
    // Leaving the process group that the helper kills.
    SYS_setsid, SYS_setpgid,
    // What a server that runs as root could otherwise do to the machine.
    SYS_unshare, SYS_setns, SYS_bpf, SYS_keyctl, SYS_init_module, SYS_finit_module, SYS_reboot,
];

/// The same number everywhere, but not named for every target.
const FCHMODAT2: c_long = 452;

/// Older forms of the calls above, which only x86-64 still has.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLD_ALLOWED: &[c_long] = &[
    SYS_dup2, SYS_poll, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_unlink, SYS_time,
    SYS_getrlimit, SYS_arch_prctl,
];
#[cfg(target_arch = "x86_64")]
const OLD_REFUSED: &[c_long] = &[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes];
#[cfg(not(target_arch = "x86_64"))]
const OLD_ALLOWED: &[c_long] = &[];
#[cfg(not(target_arch = "x86_64"))]
const OLD_REFUSED: &[c_long] = &[];

/// Binds the calling thread, and whatever it starts, for good: to what a program may do, and what it
/// takes to start one.
pub fn bind_launching_thread() -> Result<(), seccompiler::Error> {
    // A filter cannot read the flags of `clone3`. Told that it is absent, libc uses `clone`.
    let absent = SeccompAction::Errno(ENOSYS as u32);
    seccompiler::apply_filter(&compile(always(&[SYS_clone3]), absent, SeccompAction::Allow)?)?;
    seccompiler::apply_filter(&compile(launching_rules()?, SeccompAction::Allow, REFUSE)?)
}

/// Refuses a program all that `launching_rules` allows only for starting it.
pub fn short_filter() -> Result<BpfProgram, BackendError> {
    let mut rules = always(SETTING_UP);
    // Threads, but no processes.
    rules.insert(SYS_clone, vec![masked(0, CLONE_THREAD, 0)?]);
    // `abort` signals the process itself; no other may be signalled.
    rules.insert(SYS_tgkill, vec![SeccompRule::new(vec![differs(0, OWN_ID as c_int)?])?]);
    // `PR_SET_PDEATHSIG` would let it outlive the helper.
    rules.insert(SYS_prctl, vec![none_of(0, &NAMING_ITSELF)?]);
    // It may read its own limits and set its stack's. Root could otherwise raise them all.
    let sets = SeccompCondition::new(2, SeccompCmpArgLen::Qword, SeccompCmpOp::Ne, 0)?;
    let sets_another = SeccompRule::new(vec![sets, differs(1, RLIMIT_STACK as c_int)?])?;
    rules.insert(SYS_prlimit64, vec![sets_another]);
    compile(rules, REFUSE, SeccompAction::Allow)
}

/// Puts the program's process id into its filter. It allocates nothing.
pub fn address_to(filter: &mut BpfProgram, id: u32) {
    filter.iter_mut().filter(|step| step.k == OWN_ID).for_each(|step| step.k = id);
}

pub fn compiler_filter() -> Result<BpfProgram, BackendError> {
    compile(always(&[COMPILER_REFUSED, OLD_REFUSED].concat()), REFUSE, SeccompAction::Allow)
}

fn launching_rules() -> Result<Rules, BackendError> {
    let mut rules = always(&[PROGRAM_ALLOWED, OLD_ALLOWED, SETTING_UP].concat());
    // `short_filter` narrows these four.
    rules.extend(always(&[SYS_clone, SYS_tgkill]));
    let settings = [NAMING_ITSELF, [PR_SET_PDEATHSIG, PR_SET_NO_NEW_PRIVS]].concat();
    rules.insert(SYS_prctl, one_of(0, &settings)?);
    rules.insert(SYS_prlimit64, one_of(0, &[0])?);
    // Not `F_SETOWN`, which aims signals at another process, nor locks and leases.
    let commands = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL];
    rules.insert(SYS_fcntl, one_of(1, &commands)?);
    // How Python sets close-on-exec. None of these reaches a device's driver.
    let requests = [FIOCLEX, FIONCLEX, FIONBIO].map(|request| request as c_int);
    rules.insert(SYS_ioctl, one_of(1, &requests)?);
    // What allocators use. Root has further advice, which takes the machine's pages out of use.
    rules.insert(SYS_madvise, one_of(2, &[MADV_DONTNEED, MADV_FREE, MADV_HUGEPAGE])?);
    rules.insert(SYS_openat, open_flags(2)?);
    #[cfg(target_arch = "x86_64")]
    rules.insert(SYS_open, open_flags(1)?);
    Ok(rules)
}

/// Before Linux 6.2, Landlock lets `O_TRUNC` empty a file that is not opened for writing.
fn open_flags(argument: u8) -> Result<Vec<SeccompRule>, BackendError> {
    let mode = O_WRONLY | O_RDWR;
    [(O_TRUNC, 0), (mode, O_WRONLY), (mode, O_RDWR)]
        .into_iter()
        .map(|(mask, value)| masked(argument, mask, value))
        .collect()
}

fn always(calls: &[c_long]) -> Rules {
    calls.iter().map(|&call| (call, Vec::new())).collect()
}

fn equals(argument: u8, value: c_int) -> Result<SeccompCondition, BackendError> {
    SeccompCondition::new(argument, SeccompCmpArgLen::Dword, SeccompCmpOp::Eq, value as u64)
}

fn differs(argument: u8, value: c_int) -> Result<SeccompCondition, BackendError> {
    SeccompCondition::new(argument, SeccompCmpArgLen::Dword, SeccompCmpOp::Ne, value as u64)
}

fn none_of(argument: u8, values: &[c_int]) -> Result<SeccompRule, BackendError> {
    let conditions = values.iter().map(|&value| differs(argument, value));
    SeccompRule::new(conditions.collect::<Result<_, _>>()?)
}

fn one_of(argument: u8, values: &[c_int]) -> Result<Vec<SeccompRule>, BackendError> {
    values.iter().map(|&value| SeccompRule::new(vec![equals(argument, value)?])).collect()
}

fn masked(argument: u8, mask: c_int, value: c_int) -> Result<SeccompRule, BackendError> {
    let test = SeccompCmpOp::MaskedEq(mask as u64);
    let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u64)?;
    SeccompRule::new(vec![condition])
}

fn compile(
    rules: Rules,
    listed: SeccompAction,
    others: SeccompAction,
) -> Result<BpfProgram, BackendError> {
    SeccompFilter::new(rules, others, listed, std::env::consts::ARCH.try_into()?)?.try_into()
}
