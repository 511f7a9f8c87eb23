//! Limits on how often something may be done, and on how much a user may have stored.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::locale::Text;

/// Two servers' readings of the clock can arrive out of order, but not by this many milliseconds.
const LEEWAY: u64 = 10_000;

#[derive(Clone, Copy, Debug)]
pub struct Rate {
    /// 0 means no limit.
    pub most: u32,
    pub within: Duration,
    /// As in "60 submissions a minute".
    pub in_words: fn(u32) -> Text,
}

#[derive(Clone, Copy, Debug)]
pub enum Refusal {
    TooOften { rate: Rate, retry_seconds: u64 },
    OverQuota(u64),
    Barred,
}

/// When somebody last did it, in milliseconds of the clock's uptime.
#[derive(Default, Serialize, Deserialize)]
pub struct Recent(VecDeque<u64>);

impl Recent {
    /// Fails as `count` would.
    pub fn check(&mut self, rate: Rate, uptime: Duration) -> Result<(), Refusal> {
        let (now, within) = (uptime.as_millis() as u64, rate.within.as_millis() as u64);
        while self.0.pop_front_if(|at| *at + within <= now || *at > now + LEEWAY).is_some() {}
        match self.0.front().filter(|_| rate.most > 0 && self.0.len() >= rate.most as usize) {
            None => Ok(()),
            Some(oldest) => Err(Refusal::TooOften {
                rate,
                retry_seconds: (oldest + within - now).div_ceil(1000),
            }),
        }
    }

    pub fn count(&mut self, rate: Rate, uptime: Duration) -> Result<(), Refusal> {
        self.check(rate, uptime)?;
        self.0.extend((rate.most > 0).then_some(uptime.as_millis() as u64));
        Ok(())
    }

    pub fn take_back(&mut self) {
        self.0.pop_back();
    }
}

/// One submission, and the limits that it has to keep within.
#[derive(Clone, Copy, Debug)]
pub struct Charge {
    pub bytes: u64,
    pub quota: u64,
    pub rate: Rate,
    pub uptime: Duration,
}

/// What one user's submissions count for.
#[derive(Default)]
pub struct Spending {
    pub stored_bytes: u64,
    pub submissions: Recent,
    /// They have been erased. An upload that is still under way must not bring their files back.
    pub is_barred: bool,
}

impl Spending {
    pub fn charge(&mut self, Charge { bytes, quota, rate, uptime }: Charge) -> Result<(), Refusal> {
        if self.is_barred {
            return Err(Refusal::Barred);
        }
        if self.stored_bytes + bytes > quota {
            return Err(Refusal::OverQuota(quota));
        }
        self.submissions.count(rate, uptime)?;
        self.stored_bytes += bytes;
        Ok(())
    }
}
