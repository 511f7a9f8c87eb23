//! Whether the server can judge.

use std::sync::atomic::{AtomicBool, Ordering};

use super::Operations;
use crate::app::{Error, Result};
use crate::store::Outlook;

/// Whether the database has shown damage since it last stored a verdict.
#[derive(Default)]
pub struct DamageWatch(AtomicBool);

impl DamageWatch {
    pub fn note_failure(&self, error: &Error) {
        if error.outlook() == Outlook::Damaged {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    pub fn note_verdict(&self) {
        self.0.store(false, Ordering::Relaxed);
    }
}

impl Operations {
    /// The error says why nothing can be judged, in words that anyone may read.
    pub async fn check_health(&self) -> Result<(), &'static str> {
        let probed = self.store.probe().await;
        if probed.is_err_and(|error| error.outlook() == Outlook::Damaged)
            || self.health.0.load(Ordering::Relaxed)
        {
            return Err("the database is damaged: see the log, and run `outjudge doctor`");
        }
        match self.queue.ready.load(Ordering::Relaxed) {
            true => Ok(()),
            false => Err("preparing the built-in problems"),
        }
    }
}
