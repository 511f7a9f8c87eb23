//! The only place that asks the system for the time, so that tests can control it.

use std::time::{Duration, Instant};

use super::Time;

#[derive(Clone, Debug)]
pub struct Clock(Source);

#[derive(Clone, Debug)]
enum Source {
    System {
        started: Instant,
    },
    #[cfg(test)]
    Manual(std::sync::Arc<parking_lot::Mutex<(Time, Duration)>>),
}

impl Clock {
    pub fn system() -> Self {
        Self(Source::System { started: Instant::now() })
    }

    /// The time of day. It can be set back, so it orders nothing and measures nothing.
    pub fn now(&self) -> Time {
        match &self.0 {
            Source::System { .. } => jiff::Timestamp::now().into(),
            #[cfg(test)]
            Source::Manual(state) => state.lock().0,
        }
    }

    /// The time since this clock was made. It only ever rises.
    pub fn uptime(&self) -> Duration {
        match &self.0 {
            Source::System { started } => started.elapsed(),
            #[cfg(test)]
            Source::Manual(state) => state.lock().1,
        }
    }
}

#[cfg(test)]
impl Clock {
    pub fn manual(now: Time) -> Self {
        Self(Source::Manual(std::sync::Arc::new((now, Duration::ZERO).into())))
    }

    /// A negative number sets the time of day back, while no time passes.
    pub fn advance(&self, seconds: i64) {
        let Source::Manual(state) = &self.0 else { panic!("the system's clock cannot be moved") };
        let (now, uptime) = &mut *state.lock();
        *now = now.plus_seconds(seconds);
        *uptime += Duration::from_secs(seconds.max(0).unsigned_abs());
    }
}
