//! The server's side of its helpers: starting them, keeping them between runs, and ending them.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdin, Stdio};

use parking_lot::Mutex;

use super::failure::{Failure, with_message};
use super::idle::Idle;
use super::itself::Itself;
use super::plan::{Plan, Report};
use super::{host, process};

pub struct Helpers {
    idle: Idle<Helper>,
    /// The standard input of each helper that is at work, by process id; `None` once stopped.
    lifelines: Mutex<Option<HashMap<u32, ChildStdin>>>,
}

struct Helper {
    /// It holds the standard input while the helper is idle.
    child: Child,
    replies: BufReader<ChildStderr>,
    /// That of the thread which started it, and so of its programs.
    priority: i32,
}

impl Default for Helpers {
    fn default() -> Self {
        Self { idle: Idle::default(), lifelines: Mutex::new(Some(HashMap::new())) }
    }
}

impl Helpers {
    /// Kills the running programs, and makes every later call fail.
    pub fn stop(&self) {
        *self.lifelines.lock() = None;
        self.idle.clear();
    }

    pub fn ensure_running(&self) -> Result<(), Failure> {
        let shutting_down = || Failure::System("the judge is shutting down".into());
        self.lifelines.lock().as_ref().map(drop).ok_or_else(shutting_down)
    }

    /// The program runs at the priority of the calling thread.
    pub fn ask(&self, plan: &Plan, itself: &Itself, scratch: &Path) -> Result<Report, Failure> {
        self.ensure_running()?;
        let mut order = serde_json::to_vec(plan).map_err(io::Error::from)?;
        order.push(b'\n');
        let priority = host::priority();
        // One that was killed while it was idle takes no order.
        let kept = std::iter::from_fn(|| self.idle.take(|helper| helper.priority == priority))
            .find_map(|mut helper| helper.send(&order).is_ok().then_some(helper));
        let mut helper = match kept {
            Some(helper) => helper,
            None => {
                let mut helper = Helper::start(itself, scratch, priority)?;
                // Its reply says why it failed.
                let _ = helper.send(&order);
                helper
            }
        };

        let reply = self.hear(&mut helper)?;
        let Ok(report) = serde_json::from_str::<Result<Report, String>>(&reply) else {
            let clause = format!("its helper ended with {}", helper.child.wait()?);
            return Err(io::Error::other(with_message(clause, reply.trim())).into());
        };
        if helper.child.stdin.is_some() {
            self.idle.put(helper);
        }
        Ok(report.map_err(io::Error::other)?)
    }

    /// Meanwhile the helper's standard input is where `stop` can close it.
    fn hear(&self, helper: &mut Helper) -> io::Result<String> {
        let (id, lifeline) = (helper.child.id(), helper.child.stdin.take());
        if let Some((lifelines, lifeline)) = self.lifelines.lock().as_mut().zip(lifeline) {
            lifelines.insert(id, lifeline);
        }
        let mut reply = String::new();
        let heard = helper.replies.read_line(&mut reply);
        helper.child.stdin = self.lifelines.lock().as_mut().and_then(|all| all.remove(&id));
        heard.map(|_| reply)
    }
}

impl Helper {
    fn start(itself: &Itself, scratch: &Path, priority: i32) -> io::Result<Self> {
        let mut command = itself.invocation(&["confine"], scratch)?.command();
        process::detach(command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()));
        let mut child = command.spawn()?;
        let replies = child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self { child, replies: BufReader::new(replies), priority })
    }

    fn send(&mut self, order: &[u8]) -> io::Result<()> {
        self.child.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write_all(order)
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        // The wait closes its standard input first, which ends it.
        let _ = self.child.wait();
    }
}
