//! The system's own limits on a process. They are backstops: the helper's watch normally comes
//! first, and names the cause.

use std::io;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::program::plan::{Budget, Kind};

/// Memory that a program may reserve without using it, as for large stacks.
const SPARE_RESERVATION_MIB: u64 = 4096;

/// Limits the calling process, and has it die with the thread that started it. It only makes system
/// calls, so it is safe between `fork` and `exec`.
pub fn limit_this_process(kind: Kind, budget: Budget) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
    let lower = |resource, wanted: u64| {
        let value = Some(wanted.min(getrlimit(resource).maximum.unwrap_or(i64::MAX as u64)));
        setrlimit(resource, Rlimit { current: value, maximum: value })
    };
    lower(Resource::Core, 0)?;
    lower(Resource::Cpu, (budget.cpu_ms / 1000 + 2).min(u32::MAX.into()))?;
    lower(Resource::Fsize, budget.output_bytes.saturating_add(1))?;
    if cfg!(target_os = "linux") {
        let reservation = budget.memory_mib.saturating_add(SPARE_RESERVATION_MIB);
        lower(Resource::Data, reservation.saturating_mul(1 << 20))?;
    }
    if kind == Kind::Program {
        lower(Resource::Nofile, 64)?;
        // Deep recursion is limited by resident size alone. macOS may refuse, and keep its default.
        let maximum = getrlimit(Resource::Stack).maximum;
        let _ = setrlimit(Resource::Stack, Rlimit { current: maximum, maximum });
    }
    Ok(())
}
