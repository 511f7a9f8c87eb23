//! The guards: Landlock for files, and seccomp for everything else. `launch` starts a program
//! under them.

mod launch;
mod syscalls;

use std::os::fd::OwnedFd;
use std::path::Path;
use std::{fs, io, thread};

use landlock::{
    ABI, Access as _, AccessFs, LandlockStatus, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, path_beneath_rules,
};

pub use self::launch::Launcher;
use super::plan::{Access, Kind};

/// Rights that an older kernel lacks are left out. The first version, with seccomp, is enough.
const NEWEST: ABI = ABI::V6;

/// Tries the guards on a spare thread, and describes them if they hold.
pub fn probe() -> Result<String, String> {
    let trial = || {
        let ruleset = deny_everything().map_err(|error| format!("Landlock failed: {error}"))?;
        let version = enforce(ruleset).map_err(|error| error.to_string())?;
        if fs::read_dir("/").is_ok() {
            return Err("Landlock is present but does not keep files closed".to_owned());
        }
        syscalls::bind_launching_thread().map_err(|error| format!("seccomp failed: {error}"))?;
        Ok(format!("Landlock (version {version}) and seccomp"))
    };
    let thread = thread::Builder::new().spawn(trial).map_err(|error| error.to_string())?;
    thread.join().unwrap_or_else(|_| Err("the trial of the guards failed".into()))
}

/// The files that one run may open, as a Landlock ruleset.
fn ruleset(kind: Kind, access: &Access, folder: &Path) -> io::Result<OwnedFd> {
    // Landlock passes over a file that it cannot open just now, and a checker that is then shut out
    // of it would blame the user.
    access.read.iter().try_for_each(|path| fs::File::open(path).map(drop))?;
    let ruleset: Option<OwnedFd> = allow(kind, access, folder).map_err(io::Error::other)?.into();
    ruleset.ok_or_else(|| io::Error::other("Landlock is no longer available"))
}

fn deny_everything() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()
}

fn allow(kind: Kind, access: &Access, folder: &Path) -> Result<RulesetCreated, RulesetError> {
    let read = AccessFs::ReadFile | AccessFs::ReadDir;
    let write = AccessFs::WriteFile | AccessFs::Truncate;
    // No links, pipes or devices: the runner reads this folder afterwards, unconfined.
    let mut own = read | write | AccessFs::MakeReg | AccessFs::RemoveFile;
    if kind == Kind::Compiler {
        own |= AccessFs::MakeDir | AccessFs::RemoveDir | AccessFs::Refer;
    }
    deny_everything()?
        .add_rules(path_beneath_rules([folder], own))?
        .add_rules(path_beneath_rules(["/dev/null"], read | write))?
        .add_rules(path_beneath_rules(["/dev/urandom"], read))?
        .add_rules(path_beneath_rules(&access.read, read))?
        .add_rules(path_beneath_rules(&access.execute, read | AccessFs::Execute))
}

/// Returns the version of Landlock in force. The crate's own default is to go on without it.
fn enforce(ruleset: RulesetCreated) -> io::Result<i32> {
    let status = ruleset.restrict_self().map_err(io::Error::other)?;
    match status.landlock {
        LandlockStatus::Available { effective_abi, kernel_abi }
            if status.ruleset != RulesetStatus::NotEnforced =>
        {
            Ok(kernel_abi.unwrap_or(effective_abi as i32))
        }
        LandlockStatus::NotEnabled => {
            Err(io::Error::other("Landlock is turned off in this kernel"))
        }
        _ => Err(io::Error::other("this system has no Landlock, which came with Linux 5.13")),
    }
}
