//! The growing delay after failed sign-ins.

use std::collections::HashMap;
use std::time::Duration;

use parking_lot::Mutex;

use crate::app::{Error, Result};
use crate::domain::{Hash, UserId};

const FREE_FAILURES: u32 = 5;
const LONGEST_DELAY: Duration = Duration::from_secs(15 * 60);

/// Failures are counted for each account, and apart from that for each browser that has signed in
/// to it before.
pub(super) type ThrottleKey = (UserId, Option<Hash>);

/// Failures so far, and the clock's uptime at which the next try is allowed.
#[derive(Default)]
pub(super) struct Throttle(Mutex<HashMap<ThrottleKey, (u32, Duration)>>);

impl Throttle {
    /// Counts a try as failed before it is checked, so that guesses cannot run side by side.
    pub(super) fn begin_try(&self, key: ThrottleKey, uptime: Duration) -> Result<()> {
        let mut failures = self.0.lock();
        let (count, next_try) = failures.entry(key).or_default();
        if uptime < *next_try {
            let retry_seconds = (*next_try - uptime).as_secs_f64().ceil() as u64;
            let text = format!(
                "Too many failed sign-ins to this account. Try again in {retry_seconds} s, use a \
                 browser that has signed in to it before, or ask an admin to lift the delay."
            );
            return Err(Error::TooMany { text, retry_seconds });
        }
        *count += 1;
        if let Some(over) = count.checked_sub(FREE_FAILURES) {
            *next_try = uptime + Duration::from_secs(5 << over.min(10)).min(LONGEST_DELAY);
        }
        Ok(())
    }

    pub(super) fn note_success(&self, key: ThrottleKey) {
        self.0.lock().remove(&key);
    }

    pub(super) fn lift(&self, user: UserId) {
        self.0.lock().retain(|(id, _), _| *id != user);
    }
}
