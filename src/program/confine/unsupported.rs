//! A system that cannot confine.

use std::io;
use std::path::Path;

use super::plan::{Access, Kind};

const REASON: &str = "confinement needs Linux on x86-64 or AArch64";

pub fn probe() -> Result<String, String> {
    Err(REASON.into())
}

pub enum Guards {}

#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix processes take guards"))]
impl Guards {
    pub fn new(_: Kind, _: &Access, _: &Path) -> io::Result<Self> {
        Err(io::Error::other(REASON))
    }

    pub fn apply(self) -> io::Result<()> {
        match self {}
    }
}
