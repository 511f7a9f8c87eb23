//! The only place that asks the system for the time, so that tests can control it.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{Duration, Instant};

use super::Time;

#[derive(Clone, Debug)]
pub struct Clock(Source);

#[derive(Clone, Debug)]
enum Source {
    System {
        started: Instant,
        /// When that was by the clock that this one follows, in microseconds since 1970. 0 if it
        /// follows none.
        followed: Arc<AtomicI64>,
    },
    #[cfg(test)]
    Manual(Arc<parking_lot::Mutex<(Time, Duration)>>),
}

impl Clock {
    pub fn system() -> Self {
        Self(Source::System { started: Instant::now(), followed: Arc::default() })
    }

    /// The time of day. It can be set back, so it orders nothing and measures nothing.
    pub fn now(&self) -> Time {
        match &self.0 {
            Source::System { followed, .. } => match followed.load(Ordering::Relaxed) {
                0 => jiff::Timestamp::now().into(),
                _ => Time(self.uptime().as_millis() as i64),
            },
            #[cfg(test)]
            Source::Manual(state) => state.lock().0,
        }
    }

    /// The time since this clock was made. It only ever rises. Once it follows another, this is the
    /// time since 1970 by that one, so that all its followers agree.
    pub fn uptime(&self) -> Duration {
        match &self.0 {
            Source::System { started, followed } => {
                started.elapsed()
                    + Duration::from_micros(followed.load(Ordering::Relaxed).unsigned_abs())
            }
            #[cfg(test)]
            Source::Manual(state) => state.lock().1,
        }
    }

    /// Another clock showed `micros` at some moment between `asked_at` and now. This one moves as
    /// little as agrees with that, so that a slow reply does not set it back.
    pub fn follow(&self, micros: i64, asked_at: Instant) {
        match &self.0 {
            Source::System { started, followed } => {
                let start_if = |read_at: Instant| micros - (read_at - *started).as_micros() as i64;
                let (earliest, latest) = (start_if(Instant::now()), start_if(asked_at));
                followed.store(
                    followed.load(Ordering::Relaxed).clamp(earliest, latest),
                    Ordering::Relaxed,
                );
            }
            #[cfg(test)]
            Source::Manual(_) => {}
        }
    }

    /// How far this machine's own time of day is ahead.
    pub fn ahead_ms(&self) -> i64 {
        jiff::Timestamp::now().as_millisecond() - self.now().0
    }
}

#[cfg(test)]
impl Clock {
    pub fn manual(now: Time) -> Self {
        Self(Source::Manual(Arc::new((now, Duration::ZERO).into())))
    }

    /// A negative number sets the time of day back, while no time passes.
    pub fn advance(&self, seconds: i64) {
        let Source::Manual(state) = &self.0 else { panic!("the system's clock cannot be moved") };
        let (now, uptime) = &mut *state.lock();
        *now = now.plus_seconds(seconds);
        *uptime += Duration::from_secs(seconds.max(0).unsigned_abs());
    }
}
