//! A system that cannot confine.

const REASON: &str = "confinement needs Linux on x86-64 or AArch64";

pub fn probe() -> Result<String, String> {
    Err(REASON.into())
}

#[cfg(unix)]
pub enum Launcher {}

#[cfg(unix)]
impl Launcher {
    pub fn new() -> std::io::Result<Self> {
        Err(std::io::Error::other(REASON))
    }

    pub fn start(
        &self,
        _: &super::plan::Plan,
        _: &super::plan::Access,
        _: [std::os::fd::BorrowedFd; 3],
    ) -> std::io::Result<rustix::process::Pid> {
        match *self {}
    }
}
