//! Draining a program's output. The helper writes the file itself, because most programs never
//! notice a write that fails, and would leave half an answer.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use super::excerpt::Excerpt;
use super::plan::Plan;
use crate::archive::{Reserve, SMALL_WRITE};

/// An unconfined program can leave a process behind that holds a pipe open for ever.
const LONGEST_DRAIN: Duration = Duration::from_secs(5);

/// Copies standard output to `file` in the background. The closure says whether it is whole.
pub fn save_stdout(
    child: &mut Child,
    file: File,
    plan: &Plan,
) -> io::Result<impl FnOnce() -> io::Result<()> + use<>> {
    let pipe = child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
    let (limit, folder, reserve) = (plan.budget.output_bytes, plan.folder.clone(), plan.reserve);
    let (done, outcome) = mpsc::channel();
    thread::Builder::new().spawn(move || done.send(copy(pipe, file, limit, (folder, reserve))))?;
    let unfinished = |_| Err(io::Error::other("its output could not be saved in time"));
    Ok(move || outcome.recv_timeout(LONGEST_DRAIN).unwrap_or_else(unfinished))
}

/// One byte over `limit` is kept, so that the file's size shows the excess.
fn copy(
    pipe: ChildStdout,
    mut file: File,
    limit: u64,
    (folder, reserve): (PathBuf, Reserve),
) -> io::Result<()> {
    let (mut pipe, mut written) = (pipe.take(limit.saturating_add(1)), 0);
    loop {
        let copied = io::copy(&mut pipe.by_ref().take(SMALL_WRITE), &mut file)?;
        if copied < SMALL_WRITE {
            return Ok(());
        }
        written += copied;
        reserve.check(&folder, written, SMALL_WRITE)?;
    }
}

/// Drains standard error in the background. The closure gives its excerpt.
pub fn collect_stderr(child: &mut Child) -> io::Result<impl FnOnce() -> String + use<>> {
    let mut pipe = child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;
    let excerpt = Arc::new(Mutex::new(Excerpt::default()));
    let (filled, (reading, finished)) = (Arc::clone(&excerpt), mpsc::channel::<()>());
    thread::Builder::new().spawn(move || {
        let _reading = reading;
        let mut buffer = [0; 16 << 10];
        while let Ok(read @ 1..) = pipe.read(&mut buffer) {
            let mut excerpt = filled.lock().unwrap_or_else(PoisonError::into_inner);
            let _ = excerpt.write_all(&buffer[..read]);
        }
    })?;
    Ok(move || {
        let _ = finished.recv_timeout(LONGEST_DRAIN);
        excerpt.lock().unwrap_or_else(PoisonError::into_inner).text()
    })
}
