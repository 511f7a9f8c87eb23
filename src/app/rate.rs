//! Limits on how often something may be done.

use std::collections::VecDeque;
use std::time::Duration;

use super::{Error, Result};

#[derive(Clone, Copy)]
pub struct Rate {
    /// 0 means no limit.
    pub most: u32,
    pub within: Duration,
    /// As in "submissions a minute (--submissions-per-minute)".
    pub of_what: &'static str,
}

/// When somebody last did it, by the clock's uptime.
#[derive(Default)]
pub struct Recent(VecDeque<Duration>);

impl Recent {
    /// Fails as `count` would.
    pub fn check(&mut self, rate: Rate, uptime: Duration) -> Result<()> {
        let Rate { most, within, of_what } = rate;
        while self.0.pop_front_if(|at| *at + within <= uptime).is_some() {}
        let Some(oldest) = self.0.front().filter(|_| self.0.len() >= most as usize) else {
            return Ok(());
        };
        let retry_seconds = (*oldest + within - uptime).as_secs_f64().ceil() as u64;
        let text = format!("The limit is {most} {of_what}. Try again in {retry_seconds} s.");
        Err(Error::TooMany { text, retry_seconds })
    }

    pub fn count(&mut self, rate: Rate, uptime: Duration) -> Result<()> {
        self.check(rate, uptime)?;
        self.0.extend((rate.most > 0).then_some(uptime));
        Ok(())
    }

    pub fn take_back(&mut self) {
        self.0.pop_back();
    }

    pub fn has_lapsed(&self, rate: Rate, uptime: Duration) -> bool {
        self.0.back().is_none_or(|last| *last + rate.within <= uptime)
    }
}
