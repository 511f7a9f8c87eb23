//! The growing delay after failed sign-ins.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::app::{Error, Result};
use crate::domain::{Clock, Hash, UserId};
use crate::locale::text;
use crate::store::{Lock, Store};

const FREE_FAILURES: u32 = 5;
const LONGEST_DELAY: Duration = Duration::from_mins(15);
const REMEMBERED_FOR: Duration = Duration::from_hours(7 * 24);

#[derive(Default, Serialize, Deserialize)]
struct Failures {
    count: u32,
    /// The clock's uptime at which the next try is allowed.
    next_try: Duration,
}

/// One try, which counts as failed unless it is said to succeed. The next waits until it is dropped.
pub(super) struct Try<'a> {
    store: &'a Store,
    key: String,
    _turn: Lock,
}

fn keys_of(user: UserId) -> String {
    format!("sign-in/{}/", user.0)
}

impl<'a> Try<'a> {
    /// Failures are counted for each account, and apart from that for each `device` that has signed
    /// in to it before. Tries take turns, so that guesses cannot run side by side, and right ones
    /// all get through.
    pub(super) async fn begin(
        store: &'a Store,
        clock: &Clock,
        (user, device): (UserId, Option<Hash>),
    ) -> Result<Self> {
        let key = keys_of(user) + &device.map_or("any".into(), |it| it.to_string());
        let _turn = store.lock(&key).await?;
        let mut failures: Failures = store.memos.get(&key).await?.unwrap_or_default();
        let (uptime, left) = (clock.uptime(), failures.next_try.saturating_sub(clock.uptime()));
        // A longer one has seen the database's clock set back.
        if !left.is_zero() && left <= LONGEST_DELAY {
            let retry_seconds = left.as_secs_f64().ceil() as u64;
            let text = text!("sign-in-throttled", retry_seconds);
            return Err(Error::TooMany { text, retry_seconds });
        }
        failures.count += 1;
        if let Some(over) = failures.count.checked_sub(FREE_FAILURES) {
            failures.next_try = uptime + Duration::from_secs(5 << over.min(10)).min(LONGEST_DELAY);
        }
        store.memos.put(&key, &failures, REMEMBERED_FOR).await?;
        Ok(Self { store, key, _turn })
    }

    pub(super) async fn succeed(self) -> Result<()> {
        Ok(self.store.memos.forget(&self.key).await?)
    }
}

pub(super) async fn lift(store: &Store, user: UserId) -> Result<()> {
    Ok(store.memos.forget(&keys_of(user)).await?)
}
