//! The growing delay after failed sign-ins.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::OwnedMutexGuard;

use crate::app::{Error, Result};
use crate::domain::{Clock, Hash, UserId};

const FREE_FAILURES: u32 = 5;
const LONGEST_DELAY: Duration = Duration::from_secs(15 * 60);

/// Failures are counted for each account, and apart from that for each browser that has signed in
/// to it before.
pub(super) type ThrottleKey = (UserId, Option<Hash>);

#[derive(Default)]
pub(super) struct Throttle(Mutex<HashMap<ThrottleKey, Arc<tokio::sync::Mutex<Failures>>>>);

#[derive(Default)]
struct Failures {
    count: u32,
    /// The clock's uptime at which the next try is allowed.
    next_try: Duration,
}

/// One try, which counts as failed unless it is said to succeed. The next waits until it is dropped.
pub(super) struct Try<'a> {
    throttle: &'a Throttle,
    key: ThrottleKey,
    failures: OwnedMutexGuard<Failures>,
}

impl Throttle {
    /// Tries take turns, so that guesses cannot run side by side, and right ones all get through.
    pub(super) async fn begin_try(&self, key: ThrottleKey, clock: &Clock) -> Result<Try<'_>> {
        let failures = self.0.lock().entry(key).or_default().clone();
        let (mut failures, uptime) = (failures.lock_owned().await, clock.uptime());
        if uptime < failures.next_try {
            let retry_seconds = (failures.next_try - uptime).as_secs_f64().ceil() as u64;
            let text = format!(
                "Too many failed sign-ins to this account. Try again in {retry_seconds} s, use a \
                 browser that has signed in to it before, or ask an admin to lift the delay."
            );
            return Err(Error::TooMany { text, retry_seconds });
        }
        failures.count += 1;
        if let Some(over) = failures.count.checked_sub(FREE_FAILURES) {
            failures.next_try = uptime + Duration::from_secs(5 << over.min(10)).min(LONGEST_DELAY);
        }
        Ok(Try { throttle: self, key, failures })
    }

    pub(super) fn lift(&self, user: UserId) {
        self.0.lock().retain(|(id, _), _| *id != user);
    }
}

impl Try<'_> {
    pub(super) fn succeed(mut self) {
        *self.failures = Failures::default();
        let (mut all, own) = (self.throttle.0.lock(), OwnedMutexGuard::mutex(&self.failures));
        // Unless another try waits, nothing is left to remember.
        if all.get(&self.key).is_some_and(|it| Arc::ptr_eq(it, own)) && Arc::strong_count(own) == 2
        {
            all.remove(&self.key);
        }
    }
}
