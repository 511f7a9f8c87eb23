//! Keeping what a program prints. The helper writes the file itself, because most programs never
//! notice a write that fails, and would leave half an answer.

use std::fs::File;
use std::io::{self, Write};
use std::time::Duration;

use super::excerpt::Excerpt;
use super::plan::Plan;
use crate::archive::SMALL_WRITE;

/// An unconfined program can leave a process behind that holds a pipe open for ever.
pub const LONGEST_DRAIN: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Output,
    Error,
}

pub struct Printed<'a> {
    plan: &'a Plan,
    file: File,
    /// Of standard output, with any that was over the budget and is not in the file.
    pub bytes: u64,
    errors: Excerpt,
}

impl<'a> Printed<'a> {
    pub fn new(plan: &'a Plan) -> io::Result<Self> {
        // ext4 writes a file to disk at once if it was emptied on opening.
        let file = File::options().write(true).create(true).truncate(false).open(&plan.stdout)?;
        Ok(Self { plan, file, bytes: 0, errors: Excerpt::default() })
    }

    pub fn take(&mut self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        if stream == Stream::Error {
            return self.errors.write_all(bytes);
        }
        let before = self.bytes;
        self.bytes += bytes.len() as u64;
        if self.is_over_budget() {
            return Ok(());
        }
        if before / SMALL_WRITE != self.bytes / SMALL_WRITE {
            self.plan.reserve.check(&self.plan.folder, self.bytes, SMALL_WRITE)?;
        }
        self.file.write_all(bytes)
    }

    pub fn is_over_budget(&self) -> bool {
        self.bytes > self.plan.budget.output_bytes
    }

    /// Cuts off what an earlier run left in the file, and gives an excerpt of standard error.
    pub fn finish(self) -> io::Result<String> {
        if self.file.metadata()?.len() > self.bytes {
            self.file.set_len(self.bytes)?;
        }
        Ok(self.errors.text())
    }
}

pub fn unsaved_in_time() -> io::Error {
    io::Error::other("its output could not be saved in time")
}
